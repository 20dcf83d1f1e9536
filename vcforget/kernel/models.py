"""What a probabilistic statement means on a concrete class and distribution.

Evaluation here can refute a statement. It never proves one.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, Values
from vcforget.kernel.sorts import MEMBER
from vcforget.kernel.terms import Term

Law = tuple[Fraction, ...]  # the probability of each point
Cases = Iterator[tuple[Enclosure, Any]]  # a partition of the paths: each part's probability, and it
MAX_PATHS = 10**5
_LATER = object()  # any lag past the horizon


@dataclass(frozen=True)
class Path:
    """The latest samples, newest first. None is a sample that could be any point."""

    points: tuple[Any, ...]

    def __call__(self, lag: Any) -> Any:
        known = lag is not _LATER and 0 <= lag.integer() < len(self.points)
        return self.points[lag.integer()] if known else None


@dataclass(frozen=True)
class FiniteModel:
    """A class given by its table of mistakes, with every path up to the horizon enumerated."""

    table: tuple[tuple[bool, ...], ...]  # table[w][z]: whether member w errs at point z
    law: Law
    horizon: int
    lists_all_members = True

    def __post_init__(self) -> None:
        if not self.table or any(len(row) != len(self.law) for row in self.table):
            raise MalformedError("a class needs at least one member, with one entry for each point")
        if any(type(entry) is not bool for row in self.table for entry in row) or self.horizon < 0:
            raise MalformedError("mistakes are True or False, and the horizon is not negative")

    def errs(self, member: int, point: int | None) -> bool | None:
        row = self.table[member]
        return row[point] if point is not None else row[0] if len(set(row)) == 1 else None

    def members(self, _: Sequence[Any]) -> Sequence[int]:
        return range(len(self.table))

    def cases(self, laws: list[Law], _: Sequence[Any]) -> Cases:
        for law in laws:
            if len(law) != len(self.law) or sum(law) != 1 or min(law) < 0:
                raise MalformedError(f"{law} is not a distribution on the model's points")
        if len(self.law) ** self.horizon > MAX_PATHS:
            raise RefusedError(f"more than {MAX_PATHS} paths")
        for points in itertools.product(range(len(self.law)), repeat=self.horizon):
            chance = math.prod(law[z] for law, z in zip(laws, points, strict=True))
            yield Enclosure.of(chance), Path(points)

    def shatters(self, errs: Callable[[int], Callable[[int], bool | None]], n: int) -> bool:
        rows = [[errs(w)(z) for z in range(len(self.law))] for w in self.members(())]
        if n < 0 or any(None in row for row in rows):
            raise RefusedError("the table is not known")
        subsets = itertools.combinations(range(len(self.law)), n)
        return any(len({tuple(row[z] for z in subset) for row in rows}) == 2**n for subset in subsets)


@dataclass(frozen=True)
class Memoriser:
    """Equally likely points, and for each set of at most `size` of them a member right only there.

    The paths are too many to list, so a path is symbolic: its points are names, not values, and
    a pair (name, member) is a point outside that member. The only member looked at is the set of
    a path's latest `size` points.
    """

    points: int
    size: int
    lists_all_members = False
    law = "uniform"

    def __post_init__(self) -> None:
        if type(self.points) is not int or not 0 < self.size <= self.points:
            raise MalformedError("a memoriser needs 0 < size <= points")

    @property
    def horizon(self) -> int:
        return self.size

    def errs(self, member: frozenset[Any], point: Any) -> bool | None:
        outside = isinstance(point, tuple) and point[1] == member
        return False if point in member else True if outside else None

    def members(self, in_scope: Sequence[Any]) -> Sequence[frozenset[Any]]:
        paths = [value for value in in_scope if isinstance(value, Path)]
        return [frozenset(path.points) - {None} for path in paths]

    def cases(self, laws: list[Any], in_scope: Sequence[Any]) -> Cases:
        if any(law != self.law for law in laws):
            raise RefusedError("a memoriser has the uniform law only")
        held = [value for value in in_scope if isinstance(value, frozenset)]
        if not held:
            yield Enclosure.of(1), Path(tuple(object() for _ in range(self.size)))
            return
        # A new point falls among the names of a member, which may coincide, or outside them.
        inside = Enclosure(Enclosure.of(0).low, Enclosure.of(Fraction(self.size, self.points)).high)
        yield inside, Path(())
        yield Enclosure.of(1) + -inside, Path(((object(), held[0]),))

    def shatters(self, errs: Any, n: int) -> bool:
        if errs != Mistakes(self) or n < 0:
            raise RefusedError("only the model's own class is known")
        return n <= self.size  # to be right on all of n points, a member must hold them all


@dataclass(frozen=True)
class Mistakes:
    """The value of a variable that says whether a member errs at a point."""

    model: FiniteModel | Memoriser

    def __call__(self, member: Any) -> Callable[[Any], bool | None]:
        return lambda point: self.model.errs(member, point)


class ModelEvaluator(Evaluator):
    """Encloses expectations and suprema. Lags past the horizon widen the enclosure."""

    def __init__(self, model: FiniteModel | Memoriser) -> None:
        super().__init__(max_terms=100 * MAX_PATHS)
        self.model: Any = model

    def _compute(self, t: Term, values: Values) -> Any:
        in_scope = [values[v] for v in t.free]
        if t.op == "variable" and values[t] is _LATER:
            raise RefusedError("a lag past the horizon has no one value")
        if t.op == "apply" and values.get(t.args[1]) is _LATER:
            if not isinstance(path := self.value(t.args[0], values), Path):
                raise RefusedError("only a path takes a lag past the horizon")
            return path(_LATER)
        if t.op == "series":
            return self._series(t, values)
        if t.op not in ("expect", "forall", "sup", "patterns", "shatters"):
            return super()._compute(t, values)
        first, last = self.value(t.args[0], values), self.value(t.args[-1], values)
        if t.op == "expect":
            laws = [first(Enclosure.of(lag)) for lag in range(self.model.horizon)]
            parts = (chance * last(path) for chance, path in self.model.cases(laws, in_scope))
            return reduce(Enclosure.__add__, parts)
        if t.op == "shatters":
            return self.model.shatters(self._uncurried(t.args[0], values), last.integer())
        if t.args[0].args[0].sort != MEMBER:
            raise RefusedError("only the members of the class are enumerated")
        results = [first(member) for member in self.model.members(in_scope)]
        if t.op == "forall" and False in results:
            return False
        if not self.model.lists_all_members:
            raise RefusedError("the class is too large to list")
        if t.op == "forall":
            return None if None in results else True
        if t.op == "sup":
            return reduce(Enclosure.maximum, results)
        vectors = {tuple(f(Enclosure.of(i)).exact for i in range(last.integer())) for f in results}
        if last.integer() < 0 or any(None in vector for vector in vectors):
            raise RefusedError("the patterns are not known exactly")
        return Enclosure.of(len(vectors))

    def _uncurried(self, f: Term, values: Values) -> Any:
        """The value of `f`, as that of a variable if `f` only passes its argument on to one."""
        member, body = f.args
        if body.op == "apply" and body.args[1] == member and member not in body.args[0].free:
            return self.value(body.args[0], values)
        return self.value(f, values)

    def _series(self, t: Term, values: Values) -> Enclosure:
        """The terms up to the horizon, and a geometric bound on the rest."""
        (i, body), start = t.args[0].args, self.value(t.args[1], values).integer()
        stop = max(start, self.model.horizon)
        ratio, scale = Enclosure.of(1), Enclosure.of(1)
        for factor in _factors(body):
            if factor.op == "pow" and factor.args[1] == i and i not in factor.args[0].free:
                ratio *= self.value(factor.args[0], values)
            else:
                scale *= self.value(factor, {**values, i: _LATER})
        if ratio.low < 0 or ratio.high >= 1 or start < 0:
            raise RefusedError("no geometric bound on the tail")
        tail = scale * ratio.power(Enclosure.of(stop), self.bits) / (Enclosure.of(1) + -ratio)
        return self._add_up(self.value(t.args[0], values), start, stop) + tail


def _factors(t: Term) -> list[Term]:
    return [f for arg in t.args for f in _factors(arg)] if t.op == "mul" else [t]
