"""Declares your own steps, for `vcforget verify FILE` or pytest to check.

Declaring a step reads it and proves nothing. Claims are as for `vcforget.check`.
"""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.sorts import fits
from vcforget.kernel.terms import Term
from vcforget.proofs import proof_files
from vcforget.proofs.constants import refuse_constant_as_variable
from vcforget.proofs.own_steps import OwnStep
from vcforget.syntax.reading import Reading, listed, read

__all__ = ["Lemma", "assumption", "refutation", "theorem"]


@dataclass(frozen=True)
class Lemma:
    """A declared theorem or assumption, for the `using` of a later theorem."""

    _step: OwnStep
    _values: Mapping[str, Any]

    def at(self, /, **values: Any) -> "Lemma":
        """The lemma with these expressions for its variables. The others keep their names."""
        return Lemma(self._step, {**self._values, **values})

    def __bool__(self) -> bool:
        raise TypeError("declaring a step checks nothing: run vcforget verify or pytest on it")


def theorem(
    name: str,
    claim: Any,
    *,
    given: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    using: Iterable[Lemma] = (),
    via: Iterable[Any] = (),
) -> Lemma:
    """A claim that must be proved, with earlier lemmas and the intermediate claims `via`."""
    reading = read(claim, given, integers)
    lines = tuple(map(reading.proposition, listed(via)))
    uses = tuple(_use(lemma, reading) for lemma in listed(using))
    return Lemma(_declare(name, "proved", reading, using=uses, via=lines), {})


def assumption(
    name: str, claim: Any, *, given: Iterable[Any] = (), integers: Iterable[Any] = ()
) -> Lemma:
    """A claim taken on trust. Whatever uses it is conditional, and a counterexample fails it."""
    return Lemma(_declare(name, "assumed", read(claim, given, integers)), {})


def refutation(
    name: str,
    claim: Any,
    *,
    given: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    at: Mapping[Any, Any] | None = None,
    undefined: bool = False,
) -> None:
    """A claim that must be false somewhere, or `undefined` somewhere. `at` may say where."""
    reading = read(claim, given, integers)
    point = None if at is None else _values(reading, at, reading, name)
    if point is not None:
        missing = [v.value for v in reading.statement.variables if v not in point or point[v].free]
        if missing:
            raise InputError(f"`at` needs a number for {', '.join(missing)}")
    _declare(name, "undefined" if undefined else "refuted", reading, point=point)


def _use(lemma: Lemma, reading: Reading) -> tuple[OwnStep, dict[Term, Term]]:
    if not isinstance(lemma, Lemma):
        raise InputError(f"`using` lists what theorem or assumption returned, not {lemma!r}")
    step, ours = lemma._step, {v.value: v for v in reading.statement.variables}
    alike = {v: ours[v.value] for v in step.statement.variables if v.value in ours}
    kept = {v: other for v, other in alike.items() if fits(other.sort, v.sort)}
    return step, kept | _values(step.reading, lemma._values, reading, step.id)


def _values(of: Reading, values: Mapping[Any, Any], within: Reading, name: str) -> dict[Term, Term]:
    variables, found = {v.value: v for v in of.statement.variables}, {}
    for key, value in values.items():
        if (v := variables.get(str(key))) is None:
            raise InputError(f"{name} has no variable {key}: it has {', '.join(variables)}")
        found[v] = within.number(value)
        if not fits(found[v].sort, v.sort):
            raise InputError(f"{key} is an integer in {name}, and {value} may not be one")
    return found


def _declare(name: str, expected: str, reading: Reading, **details: Any) -> OwnStep:
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise InputError(f"a step needs a name on one line, not {name!r}")
    refuse_constant_as_variable(reading)
    frame = inspect.currentframe()
    while frame is not None and frame.f_back is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    assert frame is not None
    statement = reading.statement
    step = OwnStep(
        *(name, reading.typed[statement.claim], expected, statement.given, statement.claim),
        reading=reading,
        file=Path(frame.f_code.co_filename).resolve(),
        line=frame.f_lineno,
        **details,
    )
    proof_files.unclaimed.append(step)
    return step
