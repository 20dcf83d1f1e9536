"""Steps: statements with the verdict that their author expects, judged only when asked."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.facts import Fact
from vcforget.kernel.sorts import Sort
from vcforget.kernel.terms import Term
from vcforget.proofs import stored, support
from vcforget.proofs.declared import Argument, Declared, Outcome
from vcforget.proofs.lemmas import Lemma, for_samples
from vcforget.proofs.markdown import step_as_markdown
from vcforget.proofs.scopes import Shown
from vcforget.proofs.tagging import Visible

# A proof judges each lemma as it comes to it. These are the steps that wait to begin again, and
# those whose proofs are running, one inside the other.
_under_way: ContextVar[tuple[list[Step], tuple[Step, ...]]] = ContextVar("under way")
_MOST_NESTED = 12


class _TooDeep(BaseException):
    """Unwinds the proofs above a lemma, so that no chain of lemmas exhausts Python's stack."""


@dataclass(eq=False, repr=False)
class Step(Declared):
    """A theorem, refutation, assumption or citation. Asking for its `status` judges it."""

    visible: Visible = field(default_factory=Visible.here)

    def proof(self, argument: Argument) -> Step:
        """A decorator that gives the step its proof, which may stand in another file."""
        if not callable(argument) or isinstance(argument, Term | Lemma):
            raise InputError(f"to give {self.id} values, write .at(name=value)")
        if self.expected in ("assumed", "cited"):
            raise InputError(f"{self.id} is {self.expected}, so it takes no proof")
        if self.argument is not None or "outcome" in vars(self):
            raise InputError(f"{self.id} already has a proof, or has been judged without one")
        self.argument, self._fingerprint = argument, None
        if self.is_ours and self.title == self.id:  # a user's step is headed by its claim instead
            self.title = argument.__doc__ or self.title
        return self

    def __call__(self, argument: Any = None, /, **values: Any) -> Step:
        return self.proof(argument)

    @cached_property
    def outcome(self) -> Outcome:
        waiting, nested = _under_way.get(([], ()))
        if self in (*waiting, *nested):
            raise support.UnavailableError(f"the proof of {self.id} uses {self.id} itself")
        if len(nested) == _MOST_NESTED:
            raise _TooDeep(self)
        if nested:
            return self._judged(waiting, nested)
        waiting.append(self)
        while waiting:
            try:
                vars(waiting[-1])["outcome"] = outcome = waiting[-1]._judged(waiting, ())
                waiting.pop()
            except _TooDeep as deeper:
                waiting.append(*deeper.args)
        return outcome

    def _judged(self, waiting: list[Step], nested: tuple[Step, ...]) -> Outcome:
        token = _under_way.set((waiting, (*nested, self)))
        try:
            with self.visible.beside(self.using).handed():
                return stored.judge(self)
        finally:
            _under_way.reset(token)

    @cached_property
    def fact(self) -> Fact:
        """The statement, for other proofs to use. If it is not proved, it taints them."""
        return support.claim_of(self)

    def _facts(self, *samples: Sort) -> list[Fact]:
        fact = self.fact  # an assumption may hold of one sort of sample alone
        is_general = self.expected == "proved" and not self.outcome.conditional_on
        return for_samples(fact, *samples) if is_general else [fact]

    def _definedness(self) -> Lemma | None:
        return self._domain if self.expected == "proved" else None

    @cached_property
    def _domain(self) -> Lemma:
        return Shown(support.definedness_of(self), 0, (), general=True)

    def _repr_markdown_(self) -> str:
        return step_as_markdown(self)
