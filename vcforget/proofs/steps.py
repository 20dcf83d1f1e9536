"""Steps: statements with the verdict that their author expects, judged only when asked."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Operand, Term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.printing import as_text, named_values
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context, OutOfBudgetError, StuckError
from vcforget.tactics.proof import Line, Proof, directly
from vcforget.tactics.search.deciding import Effort

Lazy: TypeAlias = "Term | Callable[[], Term]"  # a function, if SymPy has to derive part of it
_owners: dict[Fact, Step] = {}


class UnavailableError(Exception):
    """A proof used a step that did not get its expected verdict."""


_FAILURES = (RefusedError, MalformedError, UnavailableError, UntranslatableError)


@dataclass(frozen=True)
class Outcome:
    status: str
    certificate: Certificate | None = None
    witness: Witness | None = None  # of a refutation
    lines: Sequence[Line] = ()
    rests_on: tuple[Step, ...] = ()
    rules: tuple[str, ...] = ()
    conditional_on: tuple[Step, ...] = ()  # the assumed or refuted steps anywhere beneath it
    failure: str = ""


@dataclass(frozen=True, eq=False)
class Step:
    id: str
    title: str
    expected: str
    given: Sequence[Lazy]
    claim: Lazy
    argument: Callable[[Proof], Any] | None = None
    note: str = ""  # how the claim is read, or for a cited lemma its source
    example: Witness = field(default_factory=Witness)  # shows that the hypotheses can hold

    @cached_property
    def statement(self) -> Statement:
        *given, claim = (t if isinstance(t, Term) else t() for t in (*self.given, self.claim))
        return Statement(tuple(given), claim)

    @cached_property
    def outcome(self) -> Outcome:
        if self.argument is None:
            return Outcome("cited" if self.expected == "cited" else "assumed")
        try:
            return self._supported(self._argued(self.argument))
        except StuckError as stuck:
            return self._failed(_where(stuck) + _explained(stuck))
        except OutOfBudgetError as error:
            return self._failed(_where(error) + "the search used up its budget")
        except _FAILURES as error:
            return self._failed(_where(error) + str(error))

    @property
    def is_stated(self) -> bool:
        """False if SymPy, or a step that the claim is built from, failed to give the claim."""
        try:
            return self.statement is not None
        except _FAILURES:
            return False

    @property
    def ok(self) -> bool:
        return self.outcome.status == self.expected

    @cached_property
    def fact(self) -> Fact:
        """The statement, for other proofs to use. If it is not proved, it taints them."""
        if self.expected != "proved":
            fact = facts.assume(self.id, self._premises, self.statement.claim)
        elif self.ok and self.outcome.certificate is not None:
            fact = facts.named(self.id, self.outcome.certificate.facts[0])
        else:
            raise UnavailableError(f"it rests on {self.id}, which is {self.outcome.status}")
        _owners[fact] = self
        return fact

    @property
    def _premises(self) -> tuple[Term, ...]:
        """Under which the claim is taken on trust."""
        return self.statement.given

    def __call__(self, **values: Operand) -> Fact:
        return lemmas.at(self.fact, **values) if values else self.fact

    def __repr__(self) -> str:
        return f"<step {self.id}>"

    def _repr_markdown_(self) -> str:
        from vcforget.report.markdown import step_as_markdown  # which imports this module

        return step_as_markdown(self)

    def _argued(self, argument: Callable[[Proof], Any]) -> Outcome:
        statement = self.statement
        if self.expected != "proved":
            proof = Proof(Context())
            witness: Witness = argument(proof)
            point, shown = witness.replay(statement, self.expected)
            certificate = certify(statement, self.expected, point, shown, scene=witness.scene)
            return Outcome(certificate.status, certificate, witness, proof.lines)
        outer = Context(statement.given)
        proof = Proof(Context().supposing(*statement.given))
        reached = argument(proof)
        if isinstance(reached, Sequence):
            reached = proof.have(statement.claim, *reached)
        claim = outer.glue(statement.claim, proof.conclude(reached))
        domain = defined(statement.claim)
        supposed = proof.context.supposing(*statement.hypotheses)
        in_range = directly(supposed.knowing(claim), domain, ())
        domain_fact = Context(statement.hypotheses).glue(domain, in_range)
        point, shown = self._exemplified()
        evidence = (claim, domain_fact, shown)
        certificate = certify(statement, "proved", point, *evidence, scene=self.example.scene)
        return Outcome(certificate.status, certificate, lines=proof.lines)

    def _exemplified(self) -> tuple[dict[Term, Term], Fact]:
        try:
            return self.example.replay(self.statement, "proved")
        except StuckError as stuck:
            if (found := Effort().witness(self.statement, "proved")) is None:
                unmet = as_text(stuck.goal)
                raise RefusedError(f"no example meets the hypotheses; stuck on {unmet}") from None
            return found

    def _supported(self, outcome: Outcome) -> Outcome:
        """The outcome with what it rests on, read off its facts."""
        assert outcome.certificate is not None
        *general, shown = outcome.certificate.facts
        rests_on, rules = support(general or [shown])
        if shown.given and not general:
            rules = (*rules, "finite_model" if outcome.witness and outcome.witness.model else "arb")
        conditional = _conditions(rests_on)
        if _conditions(support([shown])[0]):
            raise UnavailableError("a witness cannot rest on an assumed or refuted step")
        rules = tuple(sorted(set(rules)))
        return replace(outcome, rests_on=rests_on, rules=rules, conditional_on=conditional)

    def _failed(self, reason: str) -> Outcome:
        """Unknown, unless a search shows that the statement itself is wrong."""
        if self.is_stated:
            for status in ("undefined", "refuted"):
                found = Effort().counterexample(self.statement, status)
                if found is not None and status != self.expected:
                    return Outcome(status, found, Witness(found.point), failure=reason)
        return Outcome("unknown", failure=reason)


def support(conclusions: Iterable[Fact]) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    """The steps that these facts use directly, and the kernel rules that they apply."""
    steps: dict[Step, None] = {}
    rules: dict[str, None] = {}
    for fact in (f for conclusion in conclusions for f in conclusion.history(past_labels=False)):
        if fact in _owners:
            steps[_owners[fact]] = None
        elif fact.label or fact.rule == "assumption":
            raise UnavailableError(f"it rests on {fact.label!r}, which is not a declared step")
        else:
            rules[fact.rule] = None
    return tuple(steps), tuple(rules)


def _conditions(steps: Iterable[Step]) -> tuple[Step, ...]:
    found: list[Step] = []
    for step in steps:
        if step.expected == "proved":
            found += step.outcome.conditional_on
        elif step.expected != "cited":
            found.append(step)
    return tuple(dict.fromkeys(found))


def _where(error: Exception) -> str:
    """The innermost line of a proof, as opposed to the machinery, that led to an error."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if "derivations" in path.parts[-3:]:
            return f"{path.name}, line {frame.lineno}: "
    return ""


def _explained(stuck: StuckError) -> str:
    found = Effort().counterexample(Statement(stuck.given, stuck.goal), "refuted")
    verdict = "unproved" if found is None else f"false at {named_values(found.point)}"
    given = "".join(f"\n  given {as_text(hypothesis)}" for hypothesis in stuck.given)
    return f"this is {verdict}: {as_text(stuck.goal)}{given}"


def _declaring(expected: str) -> Callable[..., Callable[[Callable[[Proof], Any]], Step]]:
    def declare(
        id: str, title: str, *, given: Sequence[Lazy] = (), claim: Lazy, **details: Any
    ) -> Callable[[Callable[[Proof], Any]], Step]:
        return lambda argument: Step(id, title, expected, given, claim, argument, **details)

    return declare


# The decorated function gives the fact or the reasons for it, or for a refutation a Witness.
theorem, refutation = _declaring("proved"), _declaring("refuted")


def assumption(id: str, title: str, *, given: Sequence[Lazy], claim: Lazy, note: str = "") -> Step:
    return Step(id, title, "assumed", given, claim, note=note)


def citation(id: str, title: str, *, given: Sequence[Lazy], claim: Lazy, source: str) -> Step:
    return Step(id, title, "cited", given, claim, note=source)
