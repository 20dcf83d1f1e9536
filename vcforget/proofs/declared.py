"""What the author of a step declared, and the outcome of judging it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from vcforget.certificates.store import Entry
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate, Statement
from vcforget.proofs import cells
from vcforget.proofs.constants import refuse_constant_as_variable
from vcforget.proofs.lemmas import Lemma
from vcforget.proofs.scopes import Line
from vcforget.proofs.vocabulary import Definition, Vocabulary
from vcforget.proofs.witnessing import Witness
from vcforget.proofs.writing import Proof
from vcforget.syntax.reading import Reading, read
from vcforget.syntax.sympy_bridge import as_sympy
from vcforget.syntax.sympy_constructs import is_about_numbers
from vcforget.tactics.lines.reasons import names_in

Argument = Callable[[Proof], Any]
AnyStep = TypeVar("AnyStep", bound="Declared")


def is_lazy(value: Any) -> bool:
    """A claim is a function of no arguments if SymPy has to derive part of it."""
    return inspect.isroutine(value) or isinstance(value, partial)


@dataclass(frozen=True)
class Outcome:
    status: str
    certificate: Certificate | None = None
    witness: Witness | None = None  # of a refutation
    lines: Sequence[Line] = ()
    rests_on: tuple[Any, ...] = ()  # steps
    rules: tuple[str, ...] = ()
    conditional_on: tuple[Any, ...] = ()  # the unproved steps anywhere beneath it
    failure: str = ""
    definitions: Sequence[Definition] = ()  # those that the proof made
    example: Witness | None = None  # of the hypotheses of a proved step
    stored: Entry | None = None  # the proof, if it was replayed
    unused: str = ""  # why it was not, if there is a file of stored proofs


@dataclass(eq=False, repr=False)
class Declared(Lemma):
    """All of a step but the way to its outcome, for the code that finds or shows that."""

    id: str
    title: str
    expected: str
    hypotheses: Any
    conclusion: Any
    argument: Argument | None = None  # the function that writes its proof
    note: str = ""  # how the claim is read, or for a cited lemma its source
    example: Witness | None = None  # of its hypotheses, or for a refutation the witness
    integers: Sequence[Any] = ()
    random: Sequence[Any] = ()
    functions: Sequence[Any] = ()
    using: Sequence[Lemma] = ()
    via: Sequence[Any] = ()
    despite: Sequence[Any] = ()  # the refuted steps that it may rest on
    timeout: float | None = None  # seconds for each line, if not the usual
    file: Path = Path()
    line: int = 0
    is_ours: bool = True
    visible: Any = None  # the tagged lemmas that it may use
    _fingerprint: Any = field(default=None, init=False)  # kept here by `stored`

    @cached_property
    def reading(self) -> Reading:
        claim, given = (x() if is_lazy(x) else x for x in (self.conclusion, self.hypotheses))
        reading = read(claim, given, self.integers, self.random, self.functions)
        refuse_constant_as_variable(reading)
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
        raise NotImplementedError

    @cached_property
    def fact(self) -> Fact:
        raise NotImplementedError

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
        self, local: Sequence[Definition] = (), used: Sequence[Declared] = ()
    ) -> Vocabulary:
        code = getattr(self.argument, "__code__", None)
        files = [self.file, *([Path(code.co_filename).resolve()] if code else [])]
        taken = [v.value for v in self.statement.variables] if self.is_stated else []
        return Vocabulary(files, {step.is_ours for step in (self, *used)}, local, taken)

    @property
    def _name(self) -> str:
        return self.id

    @property
    def _variables(self) -> dict[str, Term]:
        return names_in(self.statement.given, self.statement.claim)

    def _example(self) -> Witness | None:
        return self.outcome.example

    def __repr__(self) -> str:
        return f"<step {self.id}>"
