"""Steps: statements with the verdict that their author expects, judged only when asked."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.facts import Fact
from vcforget.kernel.sorts import Sort
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs import cells, stored, support
from vcforget.proofs.constants import refuse_constant_as_variable
from vcforget.proofs.fingerprints import Fingerprint
from vcforget.proofs.judging import Outcome
from vcforget.proofs.lemmas import Lemma, for_samples
from vcforget.proofs.markdown import step_as_markdown
from vcforget.proofs.scopes import Shown
from vcforget.proofs.tagging import Visible
from vcforget.proofs.vocabulary import Definition, Vocabulary
from vcforget.proofs.witnessing import Witness
from vcforget.proofs.writing import Proof
from vcforget.syntax.reading import Reading, read
from vcforget.syntax.sympy_bridge import as_sympy
from vcforget.syntax.sympy_constructs import is_about_numbers
from vcforget.tactics.lines.reasons import names_in

Argument = Callable[[Proof], Any]
# A proof judges each lemma as it comes to it. These are the steps that wait to begin again, and
# those whose proofs are running, one inside the other.
_under_way: ContextVar[tuple[list[Step], tuple[Step, ...]]] = ContextVar("under way")
_MOST_NESTED = 12


class _TooDeep(BaseException):
    """Unwinds the proofs above a lemma, so that no chain of lemmas exhausts Python's stack."""


def is_lazy(value: Any) -> bool:
    """A claim is a function of no arguments if SymPy has to derive part of it."""
    return inspect.isroutine(value) or isinstance(value, partial)


@dataclass(eq=False, repr=False)
class Step(Lemma):
    """A theorem, refutation, assumption or citation. Asking for its `status` judges it."""

    id: str
    title: str
    expected: str
    hypotheses: Any
    conclusion: Any
    argument: Argument | None = None  # the function that writes its proof
    note: str = ""  # how the claim is read, or for a cited lemma its source
    example: Witness | None = None  # of its hypotheses, or for a refutation the witness
    integers: Sequence[Any] = ()
    using: Sequence[Lemma] = ()
    via: Sequence[Any] = ()
    despite: Sequence[Step] = ()  # the refuted steps that it may rest on
    timeout: float | None = None  # seconds for each line, if not the usual
    file: Path = Path()
    line: int = 0
    is_ours: bool = True
    visible: Visible = field(default_factory=Visible.here)  # the tagged lemmas that it may use
    _fingerprint: Fingerprint | None = field(default=None, init=False)

    def proof(self, argument: Argument) -> Step:
        """A decorator that gives the step its proof, which may stand in another file."""
        if not callable(argument) or isinstance(argument, Term | Lemma):
            raise InputError(f"to give {self.id} values, write .at(name=value)")
        if self.expected in ("assumed", "cited"):
            raise InputError(f"{self.id} is {self.expected}, so it takes no proof")
        if self.argument is not None or "outcome" in vars(self):
            raise InputError(f"{self.id} already has a proof, or has been judged without one")
        self.argument, self._fingerprint = argument, None
        return self

    def __call__(self, argument: Any = None, /, **values: Any) -> Step:
        return self.proof(argument)

    @cached_property
    def reading(self) -> Reading:
        claim, given = (x() if is_lazy(x) else x for x in (self.conclusion, self.hypotheses))
        refuse_constant_as_variable(reading := read(claim, given, self.integers))
        return reading

    @property
    def statement(self) -> Statement:
        """Its `given` and `claim` as terms."""
        return self.reading.statement

    @property
    def given(self) -> list[Any]:
        """The hypotheses in SymPy, as written."""
        return [*map(self._in_sympy, self.statement.given)]

    @property
    def claim(self) -> Any:
        """The claim in SymPy, as written."""
        return self._in_sympy(self.statement.claim)

    def _in_sympy(self, part: Term) -> Any:
        return as_sympy(part, indexed=is_about_numbers(self.statement.variables))

    @property
    def typed(self) -> Mapping[Term, str]:
        return self.reading.typed

    @property
    def is_stated(self) -> bool:
        """False if SymPy, or a step that the claim is built from, failed to give the claim."""
        try:
            return self.statement is not None
        except Exception:
            return False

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
            with self.visible.handed():
                return stored.judge(self)
        finally:
            _under_way.reset(token)

    @property
    def status(self) -> str:
        """proved, refuted, undefined, unknown, cited or assumed. See `conditional_on` too."""
        return self.outcome.status

    @property
    def rests_on(self) -> list[str]:
        """The ids of the steps that its proof used directly."""
        return [step.id for step in self.outcome.rests_on]

    @property
    def conditional_on(self) -> list[str]:
        """What keeps it from being established: the assumed or refuted steps anywhere beneath it,
        and your own citations."""
        return [step.id for step in self.outcome.conditional_on]

    @property
    def ok(self) -> bool:
        return self.status == self.expected

    @property
    def place(self) -> str:
        return cells.place(self.file, self.line) if self.line else self.id

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary(self.outcome.definitions, self.outcome.rests_on)

    def _vocabulary(
        self, local: Sequence[Definition] = (), used: Sequence[Step] = ()
    ) -> Vocabulary:
        code = getattr(self.argument, "__code__", None)
        files = [self.file, *([Path(code.co_filename).resolve()] if code else [])]
        taken = [v.value for v in self.statement.variables] if self.is_stated else []
        return Vocabulary(files, {step.is_ours for step in (self, *used)}, local, taken)

    @cached_property
    def fact(self) -> Fact:
        """The statement, for other proofs to use. If it is not proved, it taints them."""
        return support.claim_of(self)

    @property
    def _name(self) -> str:
        return self.id

    def _facts(self, *samples: Sort) -> list[Fact]:
        fact = self.fact  # an assumption may hold of one sort of sample alone
        is_general = self.expected == "proved" and not self.outcome.conditional_on
        return for_samples(fact, *samples) if is_general else [fact]

    @property
    def _variables(self) -> dict[str, Term]:
        return names_in(self.statement.given, self.statement.claim)

    def _definedness(self) -> Lemma | None:
        return self._domain if self.expected == "proved" else None

    @cached_property
    def _domain(self) -> Lemma:
        return Shown(support.definedness_of(self), 0, (), general=True)

    def _example(self) -> Witness | None:
        return self.outcome.example

    def __repr__(self) -> str:
        return f"<step {self.id}>"

    def _repr_markdown_(self) -> str:
        return step_as_markdown(self)
