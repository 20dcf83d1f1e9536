"""Witnesses as their authors give them, and the replay that the kernel asks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, reduce
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, function, indicator
from vcforget.kernel.models import FiniteModel, Memoriser
from vcforget.kernel.semantics import Model, Scene
from vcforget.kernel.sorts import CLASS, INT, MEMBER, POINT, REAL
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.kernel.verdicts import Certificate, Statement
from vcforget.proofs.terms import number
from vcforget.syntax import tables
from vcforget.syntax.printing import as_text
from vcforget.syntax.witness_values import value_as_text
from vcforget.tactics.context import Context
from vcforget.tactics.deciding import BudgetedSearch
from vcforget.tactics.lines.justifying import NORMAL_FORMS, Justifier
from vcforget.tactics.witnesses.replaying import replay

_ONE_POINT = FiniteModel(((False,),), ((1,),), horizon=0)
# A scene gives these the model's table and its rows, whatever they are called.
_TABLE, _ROW = variable("table", CLASS), variable("row", (INT, MEMBER))


@dataclass(frozen=True)
class Witness:
    """Values for a statement's variables, perhaps in a model.

    A value is a number or a term. A sequence may be a list that starts at 0 or a dictionary by
    index, and is 0 elsewhere. A function of a point lists its values. A member is its row, and a
    path lists its points.

    By names, a table of outcomes is written as a verdict shows it, {"Pr": ["1/2", "1/2"], "X[1]":
    [-1, 1]}, an array as {(1, 2): 5}, and a function as a formula in x and y. Variables with named
    laws need no values.
    """

    values: Mapping[Term, Any] = field(default_factory=dict)
    model: Model | None = None
    about: str = ""  # the model, in words
    shows: Mapping[str, Term] = field(default_factory=dict)  # quantities to evaluate for a reader
    by: Any = ()  # lines or steps that show what evaluation alone cannot

    @staticmethod
    def of(certificate: Certificate) -> Witness:
        return Witness(certificate.point, certificate.scene.model if certificate.scene else None)

    @property
    def space(self) -> Table | Draws | None:
        return self.model if isinstance(self.model, Table | Draws) else None

    @property
    def plain(self) -> dict[Term, Any]:
        """The values but for those of the random variables of its space."""
        own = (v for v in self.values if not self.space or not tables.is_random_variable(v))
        return {v: self.values[v] for v in own}

    @property
    def columns(self) -> dict[str, list[str]]:
        """Its table of outcomes, if it has one."""
        found = tables.columns(self.model, self.values) if isinstance(self.model, Table) else {}
        return {name: [*map(as_text, column)] for name, column in found.items()}

    def model_in_words(self, *, with_table: bool = True) -> str:
        if isinstance(self.model, Draws):
            laws = tables.laws(self.model, self.values).items()
            signs = ["~"] * len(self.model.laws) + ["="] * len(self.values)
            words = [f"{name} {sign} {law}" for (name, law), sign in zip(laws, signs, strict=False)]
            return ", ".join(words) + ", all independent" * (len(self.model.laws) > 1)
        listed = (f"{name} = ({', '.join(x)})" for name, x in self.columns.items() if with_table)
        return ", ".join(listed) or self.about

    def at(self, values: Mapping[Term, Any], **changes: Any) -> Witness:
        """With more values, or other ones, and perhaps other `shows` or `by`."""
        exact = {v: _plain(value) for v, value in values.items()}
        return replace(self, values={**self.values, **exact}, **changes)

    def __str__(self) -> str:
        def shown(x: Any) -> str:
            return (
                f"[{', '.join(map(shown, x))}]"
                if isinstance(x, list | tuple)
                else value_as_text(number(x))
            )

        values = ", ".join(f"{as_text(v)} = {shown(x)}" for v, x in self.plain.items())
        return "; ".join(filter(None, [values, self.model_in_words()])) or "the witness"

    def point(self, variables: Sequence[Term]) -> dict[Term, Term]:
        listed = [v for v in variables if v in self.values and not self._is_in_model(v)]
        return {v: self._as_term(v) for v in listed}

    def _is_in_model(self, v: Term) -> bool:
        value = self.values[v]
        if isinstance(value, tuple | list):
            return v.sort in ((INT, POINT), (INT, (INT, POINT)))
        return v.sort == MEMBER and isinstance(value, int)

    def _as_term(self, v: Term) -> Term:
        if not isinstance(value := self.values[v], tuple | list):
            return number(value)
        if v.sort in ((INT, REAL), (INT, INT)):
            x = variable("i", INT)
            cases = [eq(x, place) for place in range(len(value))]
        elif v.sort in ((POINT, REAL), (POINT, INT)) and self._names_its_points(len(value)):
            x = variable("z", POINT)
            cases = [_TABLE(_ROW(place), x) for place in range(len(value))]
        else:
            raise InputError(
                f"{v} can be a list only if it is a sequence, or has a value for each point of a "
                "finite_model that was given no mistakes"
            )
        parts = [indicator(case) * number(entry) for case, entry in zip(cases, value, strict=True)]
        return function(x, reduce(Term.__add__, parts or [term(0)]))

    def _names_its_points(self, count: int) -> bool:
        return isinstance(self.model, FiniteModel) and self.model.table == _one_each(count)

    @property
    def scene(self) -> Scene:
        in_model = {v: x for v, x in self.values.items() if self._is_in_model(v)}
        return Scene(
            self.model or _ONE_POINT,
            {v: x if isinstance(x, int) else tuple(x) for v, x in in_model.items()},
        )

    def evaluate(self, t: Term) -> Any:
        return self.scene.evaluate(substitute(t, self.point(t.free)))

    def shows_true(self, claim: Term) -> bool:
        with suppress(MalformedError):  # a variable has no value, so it is for a proof
            return self.evaluate(claim) is True
        return False

    def replay(
        self, statement: Statement, status: str, facts: Sequence[Fact] = ()
    ) -> tuple[dict[Term, Term], Fact]:
        """The point, and the fact that it shows the status if some evaluations come out true."""
        point = self.point(statement.variables)
        if self.space is not None:
            budget = BudgetedSearch().budget
            return point, replay(statement, status, point, budget, self.space, facts)
        goal = statement.showing(status, point)
        supposed = [part for fact in facts for p in fact.given for part in conjuncts(p)]
        evaluated = [p for p in dict.fromkeys([*conjuncts(goal), *supposed]) if self.shows_true(p)]
        context = Context(tuple(evaluated), known=tuple(facts))
        rest = [p for p in conjuncts(goal) if p not in evaluated]
        prove = Justifier(earlier=facts, reach=NORMAL_FORMS)
        shown = [prove(context, p) if p.free or facts else _closed(p) for p in rest]
        return point, context.conclude(goal, *shown)


def _plain(value: Any) -> Any:
    """A number as a fraction, which reports show as one, and listed terms as their sequence."""
    if isinstance(value, Mapping):
        if any(isinstance(x, list | tuple) for entry in value.items() for x in entry):
            return value  # of an array or a random sequence, which is read with its variable
        if odd := [index for index in value if type(index) is not int]:
            raise InputError(f"a sequence is listed by whole indices, and {odd[0]!r} is not one")
        return tables.listing({index: number(x) for index, x in value.items()}, term(0))
    with suppress(InputError):
        if isinstance(value, str) or (isinstance(value, Term) and value.op == "number"):
            return number(value).value
    return value


@cache
def _closed(claim: Term) -> Fact:
    """Many examples share their hypotheses."""
    return Justifier(reach=NORMAL_FORMS)(Context(), claim)


def _one_each(points: int) -> tuple[tuple[bool, ...], ...]:
    return tuple(tuple(w == z for z in range(points)) for w in range(points))


def finite_model(
    chances: Sequence[Any],
    *,
    mistakes: Sequence[Sequence[bool]] | None = None,
    horizon: int = 5,
    about: str = "",
) -> Witness:
    """A witness in which every law gives the points 0, 1, … these chances.

    mistakes[w][z] says whether member w errs at point z; by default each errs at its own point.
    A series is added up to the horizon, and the rest of it is bounded.
    """
    exact = [number(chance).value for chance in chances]
    if not exact or not all(isinstance(chance, Fraction) for chance in exact):
        raise InputError('the chances are exact numbers, such as ["1/2", "1/2"]')
    table = _one_each(len(exact)) if mistakes is None else tuple(map(tuple, mistakes))
    about = about or f"points with chances {', '.join(map(str, exact))}"
    return Witness({}, FiniteModel(table, (tuple(exact),), horizon), about)


def memoriser(points: int, size: int) -> Witness:
    """Equally likely points, and for each set of up to `size` of them a member right only there."""
    about = (
        f"x uniform on {points:,} points, y = 1, and a classifier for each set of {size} or fewer"
    )
    return Witness({}, Memoriser(points, size), about)
