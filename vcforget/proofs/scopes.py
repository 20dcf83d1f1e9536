"""The bookkeeping of a proof: the hypotheses in force, the lines so far, and their record."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, conjuncts
from vcforget.kernel.sorts import Sort
from vcforget.kernel.terms import Term
from vcforget.proofs.lemmas import Applied, Lemma, reasons_from, source_of
from vcforget.proofs.vocabulary import Definition
from vcforget.syntax.declarations import listed
from vcforget.syntax.matching import as_boundedness, same
from vcforget.syntax.printing import as_text
from vcforget.syntax.reading import Reading
from vcforget.tactics import clock
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError, eliminate
from vcforget.tactics.lines.justifying import SEARCH, Justifier, Notes
from vcforget.tactics.lines.reasons import Instance, Reason
from vcforget.tactics.sequences.indices import is_about_functions

_FOR_A_LINE = 8000  # of the budget, for each attempt


@dataclass(frozen=True)
class Line:
    """What a listing shows of one line."""

    depth: int
    word: str  # suppose, obtain, have, or so (the next link of a chain)
    claim: Term
    reasons: tuple[str | int, ...] = ()  # steps and rules by name, and lines by number from 1
    method: str = ""
    names: tuple[Term, ...] = ()  # the variables that it obtains


@dataclass
class LineError(Exception):
    """A line was not proved."""

    claim: Term
    given: tuple[Term, ...]
    stuck: StuckError | None  # None if the budget ran out
    notes: Notes
    reasons: Sequence[Reason]
    role: str = ""  # what the line is, if the author did not write it out


@dataclass
class Record:
    """What all the parts of one step's proof share."""

    reading: Reading
    lines: list[Line] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    used: list[Lemma] = field(default_factory=list)
    budget: Budget = field(default_factory=lambda: Budget(_FOR_A_LINE))


@dataclass(frozen=True, eq=False)
class Obtained:
    outside: Context
    existence: Fact
    name: Term


class Shown(Lemma):
    """A line that has been proved. A `general` one supposes nothing of the proof around it."""

    def __init__(
        self, fact: Fact | None, number: int, obtained: Sequence[Obtained], general: bool = False
    ) -> None:
        self._number, self._obtained, self._general = number, tuple(obtained), general
        if fact is not None:
            self._fact = fact

    @cached_property
    def _fact(self) -> Fact:
        raise NotImplementedError

    @property
    def _name(self) -> str:
        return f"the line {self!r}"

    def _facts(self, *samples: Sort) -> list[Fact]:
        return [self._fact]

    def __repr__(self) -> str:
        return as_text(self._fact.claim)


@dataclass
class Scope:
    record: Record
    context: Context
    outer: Scope | None = None
    depth: int = 0
    shown: list[Shown] = field(default_factory=list)
    obtained: list[Obtained] = field(default_factory=list)

    def supposing(self, hypotheses: Sequence[Term]) -> Scope:
        self.record.lines += [Line(self.depth, "suppose", p) for p in hypotheses]
        deeper = self.depth + bool(hypotheses)
        inherited = [*self.obtained]
        return Scope(self.record, self.context.supposing(*hypotheses), self, deeper, [], inherited)

    def earlier(self) -> list[Shown]:
        return [*(self.outer.earlier() if self.outer else ()), *self.shown]

    def written(
        self, fact: Fact, reasons: Iterable[Lemma], method: str = "", word: str = "have"
    ) -> Shown:
        self.note(fact.claim, reasons, method, word)
        return Shown(fact, len(self.record.lines), self.obtained)

    def note(
        self, claim: Term, reasons: Iterable[Lemma], method: str, word: str = "have", *names: Term
    ) -> None:
        sources = map(source_of, reasons)
        labels = [each._number if isinstance(each, Shown) else each._name for each in sources]
        cited = tuple(dict.fromkeys(filter(None, labels)))
        self.record.lines.append(Line(self.depth, word, claim, cited, method, names))

    def kept(self, line: Shown) -> Shown:
        """Offer the line to all later ones."""
        self.shown.append(line)
        if any(map(_is_standing, conjuncts(line._fact.claim))):
            self.context = self.context.knowing(line._fact)
        return line

    def lemmas(self, by: Any) -> list[Lemma]:
        """A claim among the reasons becomes a line, by the reasons that are not claims."""
        reasons = listed(by)
        others = [each for each in reasons if isinstance(each, Lemma)]
        self.record.used += others
        return [
            each if isinstance(each, Lemma) else self.line(self._claim_of(each), others)
            for each in reasons
        ]

    def _claim_of(self, reason: Any) -> Term:
        try:
            return self.record.reading.proposition(reason)
        except InputError as error:
            raise InputError(f"a reason is a step, a rule, a line or a claim: {error}") from None

    def fact_of(self, line: Shown) -> Fact:
        """Without the names that were obtained for the line and mean nothing here."""
        fact = line._fact
        for each in reversed(line._obtained):
            if each in self.obtained or each.name in fact.claim.free:
                break
            # That the hypotheses are defined is supposed last, after the name was obtained.
            later = (p for p in fact.given if p in self.record.reading.statement.hypotheses)
            outside = each.outside.supposing(*(p for p in later if each.name not in p.free))
            freed = eliminate(outside, each.existence.claim, each.name, fact.claim, fact)
            fact = outside.conclude(fact.claim, freed, each.existence)
        return fact

    def reasons(self, lemmas: Iterable[Lemma], goal: Term) -> list[Reason]:
        found = []
        for lemma in lemmas:
            source, fixed = source_of(lemma), None
            if isinstance(source, Shown) and not source._general:
                fixed = all_of(*self.context.given).free
                freed = Shown(self.fact_of(source), source._number, ())
                lemma = (
                    Applied(freed, lemma.values, lemma.named)
                    if isinstance(lemma, Applied)
                    else freed
                )
            found += reasons_from(lemma, goal, self.record.reading.number, fixed)
        shown = (*(each.fact for each in found), *(line._fact for line in self.earlier()))
        known = (*self.context.given, *(fact.claim for fact in shown))
        return [replace(each, known=known) for each in found]

    def attempted(
        self,
        claim: Term,
        reasons: Sequence[Reason],
        run: Callable[[Justifier], Fact],
        choices: Mapping[str, Term] | None = None,
        most: int = SEARCH,
    ) -> tuple[Fact, Notes]:
        earlier = [line._fact for line in self.earlier()]
        justifier, stuck = Justifier(reasons, earlier, choices or {}), None
        notes = justifier.notes
        clock.restart()  # each line has the whole time, so that a long proof needs no more

        def attempt(prove: Justifier) -> Fact:
            self.record.budget.left = _FOR_A_LINE
            return run(prove)

        try:
            indexed = is_about_functions(claim, *self.context.given)
            return justifier.escalating(attempt, most, indexed=indexed), notes
        except (StuckError, OutOfBudgetError, RecursionError) as error:
            stuck = error if isinstance(error, StuckError) else None
        raise LineError(claim, self.context.given, stuck, notes, reasons)

    def proved(
        self,
        claim: Term,
        lemmas: Iterable[Lemma],
        choices: Mapping[str, Term] | None = None,
        most: int = SEARCH,
    ) -> tuple[Fact, str]:
        """The claim under this scope's hypotheses, and the method in words."""
        context, reasons = self.context, self.reasons(lemmas, claim)
        fact, notes = self.attempted(
            claim, reasons, lambda prove: prove(context, claim), choices, most
        )
        if fact.claim is not claim or any(p not in context.given for p in fact.given):
            fact = context.conclude(claim, fact)
        return fact, ", ".join(notes.methods(fact))

    def line(self, claim: Term, by: Any, choices: Mapping[str, Term] | None = None) -> Shown:
        parts = tuple(conjuncts(claim))
        if all(any(same(part, p) for p in self.context.given) for part in parts):
            return Shown(Context(parts).conclude(claim), 0, self.obtained)
        lemmas = self.lemmas(by)
        fact, method = self.proved(claim, lemmas, choices)
        return self.written(fact, lemmas, method)

    def concluded(self, lemma: Lemma, others: Sequence[Lemma]) -> Fact:
        """The claim of a lemma as it stands, with its hypotheses proved from the others."""
        context, own = self.context, self.reasons([lemma], TRUE)[0]
        self.record.used.append(lemma)
        fact = own.as_it_stands(all_of(self.record.reading.statement.claim, *context.given).free)
        reasons = self.reasons(others, all_of(*fact.given, fact.claim))
        return self.discharged(Instance(fact, own), reasons)

    def discharged(self, instance: Instance, reasons: Sequence[Reason]) -> Fact:
        claim, context = instance.fact.claim, self.context
        return self.attempted(claim, reasons, lambda by: by.discharged(context, instance))[0]


def _is_standing(claim: Term) -> bool:
    """Whether side conditions and definedness may need it: a sign, a bound or convergence."""
    if claim.op in ("lt", "le", "gt", "ge", "ne"):
        return not all(side.free for side in claim.args)
    return claim.op in ("summable", "integrable", "forall") or as_boundedness(claim) is not None
