"""A user's step, which the search proves from its hypotheses and the lemmas that it names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate, certify
from vcforget.proofs.steps import Outcome, Step, UnavailableError
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.printing import as_text, named_values
from vcforget.syntax.reading import Reading
from vcforget.tactics.context import Context, OutOfBudgetError, StuckError
from vcforget.tactics.search import witnesses
from vcforget.tactics.search.deciding import ContradictionError, Effort, Undecided, decide
from vcforget.tactics.search.strategy import search

_FOR_A_HYPOTHESIS = 1000  # of the budget


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class OwnStep(Step):
    reading: Reading
    file: Path
    line: int
    using: tuple[tuple[OwnStep, Mapping[Term, Term]], ...] = ()
    via: tuple[Term, ...] = ()
    point: Mapping[Term, Term] | None = None

    @property
    def place(self) -> str:
        return f"{self.file.name}, line {self.line}"

    @property
    def _premises(self) -> tuple[Term, ...]:
        """A user's statement says nothing of a point at which a hypothesis is undefined."""
        return (*map(defined, self.statement.given), *self.statement.given)

    @cached_property
    def outcome(self) -> Outcome:
        try:
            return self._tested() if self.expected == "assumed" else self._judged()
        except ContradictionError as error:
            return Outcome("unknown", failure=self.reading.contradiction(error.culprits))
        except (UnavailableError, RefusedError) as error:
            return self._failed(str(error))

    def _tested(self) -> Outcome:
        """An assumption needs no proof, but one that is found to be false is no longer assumed."""
        Effort().example(self.statement)
        failed = self._failed("")
        return Outcome("assumed") if failed.status == "unknown" else failed

    def _judged(self) -> Outcome:
        if self.point is not None:
            return self._certified(self._replayed(self.point))
        remarks: list[str] = []
        hints = [self._instance(*use, remarks) for use in self.using]
        for claim in self.via:
            hints.append(self._intermediate(claim, hints))
        found = decide(self.statement, hints)
        if isinstance(found, Undecided):
            return Outcome("unknown", failure="; ".join([str(found), *remarks]))
        return self._certified(found)

    def _certified(self, certificate: Certificate) -> Outcome:
        witness = None if certificate.status == "proved" else Witness(certificate.point)
        return self._supported(Outcome(certificate.status, certificate, witness))

    def _replayed(self, point: Mapping[Term, Term]) -> Certificate:
        try:
            shown = witnesses.replay(self.statement, self.expected, point, Effort().budget)
        except (StuckError, OutOfBudgetError):
            raise RefusedError(f"{named_values(point)} does not show it {self.expected}") from None
        return certify(self.statement, self.expected, point, shown)

    def _instance(self, lemma: OwnStep, values: Mapping[Term, Term], remarks: list[str]) -> Fact:
        """A hypothesis of the lemma that is not proved stays as a condition."""
        fact, effort = facts.instantiate(lemma.fact, values), Effort()
        shown, unmet = [], []
        for hypothesis in fact.given:
            found = effort.proof(self.statement, hypothesis, search, _FOR_A_HYPOTHESIS)
            if isinstance(found, Fact):
                shown.append(found)
            else:
                unmet.append(hypothesis)
                remarks.append(f"{lemma.id} needs {as_text(hypothesis)}, which was not proved")
        context = Context().supposing(*self.statement.hypotheses, *unmet)
        return context.glue(fact.claim, fact, *shown)

    def _intermediate(self, claim: Term, hints: list[Fact]) -> Fact:
        found = Effort().settle(replace(self.statement, claim=claim), claim, "refuted", hints)
        if isinstance(found, Certificate):
            where = f" at {named_values(found.point)}" if found.point else ""
            raise RefusedError(f"the line {as_text(claim)} is false{where}")
        if isinstance(found, Undecided):
            raise RefusedError(f"for the line {as_text(claim)}, {found}")
        return Context().supposing(*self.statement.hypotheses).glue(claim, found)
