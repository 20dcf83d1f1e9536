"""From a step to its outcome: the proof is run, and the kernel certifies what it gives."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakSet

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import SPACE, TRUE
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.proofs import explaining, support
from vcforget.proofs.declared import Declared, Outcome
from vcforget.proofs.guessing import guess, refuse_wrong_example
from vcforget.proofs.lemmas import Applied, Lemma, source_of
from vcforget.proofs.rehearsal import UnreadableLineError, rehearse
from vcforget.proofs.scopes import Line, LineError, Record, Scope, Shown
from vcforget.proofs.vocabulary import Definition
from vcforget.proofs.witness_reading import completed, fault
from vcforget.proofs.witnessing import Witness
from vcforget.proofs.writing import Proof
from vcforget.syntax.matching import same
from vcforget.syntax.printing import as_text
from vcforget.syntax.tables import is_random_variable
from vcforget.tactics.clock import Clock, OutOfTimeError, restart
from vcforget.tactics.context import Context, OutOfBudgetError, StuckError
from vcforget.tactics.deciding import BudgetedSearch, ContradictionError, Undecided, decide
from vcforget.tactics.lines.justifying import NORMAL_FORMS, PLAIN, SEARCH, SEQUENCES
from vcforget.tactics.lines.reasons import Instance
from vcforget.tactics.sequences.indices import is_about_sequences
from vcforget.tactics.witnesses.replaying import replay
from vcforget.tactics.witnesses.sketches import can_sketch

_FEW_LEMMAS = 4
_read_through: WeakSet[Declared] = WeakSet()


def refuse_slips(step: Declared) -> None:
    """Raises if a user's proof has an unreadable line. Judging meets any other fault again."""

    def read_through() -> None:
        if step.argument and step.is_stated:
            rehearse(step.argument, step.reading)

    if step.argument and not step.is_ours and step not in _read_through:
        with suppress(OutOfTimeError, SystemExit):
            Clock(step.timeout).run(read_through)
        _read_through.add(step)


def judge(step: Declared) -> Outcome:
    refuse_slips(step)
    judge, clock = Judge(step), Clock(step.timeout)
    try:
        outcome = clock.run(partial(_explained, judge))
    except OutOfTimeError as error:
        lines, names = (judge.record.lines, judge.record.definitions) if judge.record else ((), ())
        failure = explaining.failure(error, step.place, ())
        return Outcome("unknown", failure=failure, lines=lines, definitions=names)
    is_unknown = outcome.status == "unknown"
    return replace(outcome, failure=outcome.failure + clock.remark) if is_unknown else outcome


def _explained(judge: Judge) -> Outcome:
    step = judge.step
    try:
        return judge.attempt()
    except UnreadableLineError:
        raise
    except ContradictionError as error:
        return Outcome("unknown", failure=step.reading.contradiction(error.culprits))
    except Exception as error:  # a proof is the author's code, and no fault in it may end the run
        lines, names = (judge.record.lines, judge.record.definitions) if judge.record else ((), ())
        restart()  # or a slow failure would leave no time to explain it
        failure = explaining.failure(error, step.place, step._vocabulary(names).notations)
        found = _counterexample(step) or Outcome("unknown")
        return replace(found, failure=failure, lines=lines, definitions=names)


@dataclass
class Judge:
    step: Declared
    record: Record | None = None

    def attempt(self) -> Outcome:
        """The outcome if all goes as its author says, and otherwise an exception."""
        step, statement = self.step, self.step.statement
        if step.example and step.expected == "proved":
            refuse_wrong_example(step.example, statement)
        is_unaided = step.argument is None and _is_numeric(statement)
        if step.expected in support.ON_TRUST:
            if is_unaided or (_is_indexed(statement) and not step.is_ours):
                BudgetedSearch().example(statement)
            return _counterexample(step) or Outcome(step.expected)
        is_bare = not (step.argument or step.example or step.using or step.via)
        is_sketched = not _is_numeric(statement) and all(map(can_sketch, statement.variables))
        is_for_search = _is_indexed(statement) or (is_sketched and step.expected != "proved")
        is_for_search |= SPACE in statement.variables  # as in `check`
        if is_bare and is_for_search and (found := self._searched()).status != "unknown":
            return found
        if step.expected != "proved" and (step.example or not is_unaided):
            return self._witnessed()
        if is_unaided:
            return self._searched()
        try:
            return self._written(statement.given)
        except LineError:
            if {*statement.hypotheses} <= {*statement.given}:
                raise
        # To suppose that the hypotheses are defined burdens whoever uses the step: it comes second.
        return self._written(statement.hypotheses)

    def _scope(self, given: Sequence[Term]) -> Scope:
        self.record = Record(self.step.reading)
        return Scope(self.record, Context(budget=self.record.budget).supposing(*given))

    def _helps(self, scope: Scope) -> list[Lemma]:
        return [*self.step.using, *(Proof(scope).have(p, self.step.using) for p in self.step.via)]

    def _searched(self) -> Outcome:
        """With no written proof, the search of `check` gets the lemmas and the lines as hints."""
        statement, hints, remarks = self.step.statement, [], []
        scope = self._scope(statement.hypotheses)
        for reason in (reasons := scope.reasons(helps := self._helps(scope), statement.claim)):
            plain = Instance(reason.as_it_stands(statement.variables), reason)
            matched = (
                [] if reason.values else reason.instances(statement.claim, statement.variables)
            )
            for each in {each.fact: each for each in (plain, *matched)}.values():
                try:
                    hints.append(scope.discharged(each, []))
                except LineError as error:
                    hints.append(each.fact)
                    unmet = (need for _, need in error.notes.unmet)
                    remarks += [
                        f"{reason.name} needs {as_text(p)}, which was not proved" for p in unmet
                    ]
        found = decide(statement, hints)
        if isinstance(found, Undecided):
            remarks += explaining.mismatches(statement.claim, reasons)
            return Outcome("unknown", failure="; ".join([str(found), *remarks]))
        if found.status == "proved":
            scope.note(statement.claim, helps, "search")
        return self._outcome(found, Witness.of(found), scope.record)

    def _written(self, given: Sequence[Term]) -> Outcome:
        step, statement, scope = self.step, self.step.statement, self._scope(given)
        helps = self._helps(scope)
        returned = step.argument(Proof(scope)) if step.argument else None
        try:
            claim = _reached(scope, statement.claim, [*helps, *scope.lemmas(returned)])
        except LineError as error:
            error.role = "the claim, after the last line,"
            raise
        outside = Scope(scope.record, Context(budget=scope.record.budget).supposing(*given))
        fact = Context(tuple(given)).conclude(statement.claim, outside.fact_of(claim))
        scope.kept(claim)
        domain = Context(statement.hypotheses).conclude(
            defined(statement.claim), outside.fact_of(_in_range(scope, statement))
        )
        example, point, shown = _example(step, scope)
        found = certify(statement, "proved", point, fact, domain, shown, scene=example.scene)
        return self._outcome(found, example, scope.record)

    def _witnessed(self) -> Outcome:
        step, statement, status = self.step, self.step.statement, self.step.expected
        scope = self._scope(())
        witness: Any = step.argument(Proof(scope)) if step.argument else step.example
        if witness is None and step.argument is None:
            if (guessed := guess(statement, status)) is None:
                raise RefusedError("no witness was found: give one as `at`")
            witness = guessed[0]
        if not isinstance(witness, Witness):
            raise RefusedError(f"the proof of a refutation returns a Witness, not {witness!r}")
        if witness.model is None and SPACE in statement.variables:
            witness = completed(witness, statement, status)
        try:
            point, shown = witness.replay(statement, status, _helping(witness, scope))
        except (StuckError, OutOfBudgetError) as error:
            point = witness.point(statement.variables)
            try:
                shown = replay(statement, status, point, BudgetedSearch().budget, witness.space)
            except (StuckError, OutOfBudgetError):
                stuck = f"; stuck on {as_text(error.goal)}" if isinstance(error, StuckError) else ""
                stuck = fault(witness, statement) if witness.space else stuck
                raise RefusedError(f"{witness} does not show it {status}{stuck}") from None
        found = certify(statement, status, point, shown, scene=witness.scene)
        return self._outcome(found, witness, scope.record)

    def _outcome(self, certificate: Certificate, witness: Witness, record: Record) -> Outcome:
        return concluded(self.step, certificate, witness, record.lines, record.definitions)


def concluded(
    step: Declared,
    certificate: Certificate,
    witness: Witness,
    lines: Sequence[Line],
    definitions: Sequence[Definition],
) -> Outcome:
    """Reads off a certificate what it rests on, and refuses what it may not."""
    *general, shown = certificate.facts
    rests_on, rules = support.support(general or [shown])
    if unproved := support.conditions(support.support([shown])[0]):
        raise support.UnavailableError(
            f"a witness cannot rest on {unproved[0].id}, which is {unproved[0].expected}"
        )
    conditional_on = support.conditions(rests_on)
    for premise in conditional_on:
        if premise.expected not in support.ON_TRUST and premise not in step.despite:
            raise support.UnavailableError(
                f"it rests on {premise.id}, which is {premise.expected}. To show only what "
                "would follow from it, list it in `despite`"
            )
    if shown.given and not general:
        rules = (*rules, "finite_model" if witness.model else "arb")
    return Outcome(
        *(certificate.status, certificate, None if general else witness, lines),
        *(rests_on, tuple(sorted(set(rules))), conditional_on),
        definitions=definitions,
        example=witness if general else None,
    )


def _is_numeric(statement: Statement) -> bool:
    return all(v.sort in (REAL, INT) for v in statement.variables)


def _is_indexed(statement: Statement) -> bool:
    return not _is_numeric(statement) and is_about_sequences(statement.claim, *statement.given)


def _reached(scope: Scope, claim: Term, reasons: Sequence[Lemma]) -> Shown:
    """The line that is the claim, which is written now if the author has not written it."""
    lines = [each for each in (*reasons, *scope.shown[-1:]) if isinstance(each, Shown)]
    for line in lines if len(reasons) <= 1 else ():
        fact = scope.fact_of(line)
        if same(fact.claim, claim) and all(p in scope.context.given for p in fact.given):
            return line
    fact, method = scope.proved(claim, reasons)
    return scope.written(fact, reasons, method)


def _in_range(scope: Scope, statement: Statement) -> Shown:
    """That the claim is defined. The steps that the proof used have shown theirs to be."""
    scope.context, domain = scope.context.supposing(*statement.hypotheses), defined(statement.claim)
    shown: list[Lemma] = []
    for lemma in scope.record.used:
        if (own := source_of(lemma)._definedness()) is not None:
            shown.append(lemma.of(own) if isinstance(lemma, Applied) else own)
    try:
        unaided = SEQUENCES if _is_indexed(statement) else NORMAL_FORMS
        unaided = SEARCH if SPACE in domain.free else unaided  # tagged lemmas show means finite
        # A proof that passes on a lemma or two inherits their domain. With many, matching is slow.
        inherited = [(shown, PLAIN)] if len(shown) <= _FEW_LEMMAS else []
        for reasons, most in (([], PLAIN), *inherited, ([], unaided)):
            with suppress(LineError):
                return Shown(scope.proved(domain, reasons, most=most)[0], 0, scope.obtained)
        return Shown(scope.proved(domain, shown)[0], 0, scope.obtained)
    except LineError as error:
        error.claim = error.stuck.goal if error.stuck else error.claim
        error.role = "that each part of the claim is defined"
        raise


def _helping(witness: Witness, scope: Scope) -> list[Fact]:
    """What shows the parts of a statement that cannot be evaluated at the witness."""
    return [each.as_it_stands() for each in scope.reasons(scope.lemmas(witness.by), TRUE)]


def _example(step: Declared, scope: Scope) -> tuple[Witness, dict[Term, Term], Fact]:
    """A point that meets the hypotheses, since contradictory ones would prove anything."""
    statement = step.statement
    borrowed = [source_of(each)._example() for each in scope.record.used]
    own = step.example
    left = [v for v in statement.variables if own and v not in own.values]
    if own and own.model is None and any(map(is_random_variable, left)):
        own = completed(own, statement, "proved")
    for example in filter(None, [own] if own else borrowed):
        with suppress(StuckError, OutOfBudgetError):
            point, shown = example.replay(statement, "proved", _helping(example, scope))
            return example, point, shown
    is_searchable = all(map(can_sketch, statement.variables))
    if is_searchable and (found := BudgetedSearch().example(statement)) is not None:
        return Witness(found.point, found.space), found.point, found.shown
    if (guessed := guess(statement, "proved", step.example)) is not None:
        return guessed
    raise RefusedError(
        "no example was found that meets the hypotheses, which may contradict each other: "
        "give one as example={variable: value, …}"
    )


def _counterexample(step: Declared) -> Outcome | None:
    """A verdict other than the expected one, if the statement itself is found to be wrong."""
    if not step.is_stated:
        return None
    statement = step.statement
    # What we take on trust is tried on every run of `verify`, so a glance must do.
    thoroughly = not (step.is_ours and step.expected in support.ON_TRUST) or _is_numeric(statement)
    for status in (each for each in ("undefined", "refuted") if each != step.expected):
        found = BudgetedSearch().counterexample(statement, status, thoroughly=thoroughly)
        if found is not None:
            return Outcome(status, found, Witness.of(found))
    if step.expected == "refuted" or _is_numeric(statement):
        return None
    if (guessed := guess(statement, "refuted")) is None:
        return None
    witness, point, shown = guessed
    found = certify(statement, "refuted", point, shown, scene=witness.scene)
    return Outcome("refuted", found, witness)
