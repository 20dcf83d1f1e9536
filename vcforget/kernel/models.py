"""Concrete classes and distributions, in which a statement can be evaluated."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError

Outcomes = list[tuple[Enclosure, Any]]  # the cases of a draw: each one's probability, and it
ANY_POINT = object()


@dataclass(frozen=True)
class FiniteModel:
    """A class given by its table of mistakes. A series is added up to the horizon, then bounded."""

    table: tuple[tuple[bool, ...], ...]  # table[w][z]: whether member w errs at point z
    laws: tuple[tuple[Fraction | int, ...], ...]  # by lag, the last for all later lags
    horizon: int

    def __post_init__(self) -> None:
        if not self.table or not self.laws or len({*map(len, (*self.table, *self.laws))}) != 1:
            raise MalformedError("members and laws each need one entry for each point")
        if any(type(entry) is not bool for row in self.table for entry in row) or self.horizon < 0:
            raise MalformedError("mistakes are True or False, and the horizon is not negative")
        for law in self.laws:
            if any(type(p) not in (int, Fraction) or p < 0 for p in law) or sum(law) != 1:
                raise MalformedError(f"{law} is not a distribution in exact fractions")

    def law(self, lag: int) -> tuple[Fraction | int, ...]:
        return self.laws[min(max(lag, 0), len(self.laws) - 1)]

    def errs(self, member: int, point: Any) -> bool | None:
        row = self.table[member]
        return row[point] if point is not ANY_POINT else row[0] if len(set(row)) == 1 else None

    def members(self, paths: Sequence[Callable[[int], Any]] = ()) -> Sequence[int]:
        return range(len(self.table))

    def points(self, law: Any, members: Sequence[Any]) -> Outcomes:
        """The cases of a draw from `law`, or with no law, every point."""
        chances = [1] * len(self.table[0]) if law is None else law
        return [(Enclosure.of(p), z) for z, p in enumerate(chances) if p]

    def growth(self, errs: Callable[[Any], Callable[[Any], bool | None]], n: int) -> int:
        points = range(len(self.table[0]))
        rows = [[errs(w)(z) for z in points] for w in self.members()]
        if any(None in row for row in rows):
            raise RefusedError("the table is not known")
        subsets = itertools.combinations(points, min(n, len(points)))
        return max(len({tuple(row[z] for z in subset) for row in rows}) for subset in subsets)


@dataclass(frozen=True)
class Memoriser:
    """Equally likely points, and for each set of at most `size` of them a member right only there.

    There are too many paths and members to list. So a point is a name that could be any point,
    a member is a set of names, and what is computed of names holds whatever they stand for.
    A pair (member, name) is a point that lies outside that member.
    """

    count: int
    size: int

    def __post_init__(self) -> None:
        if {type(self.count), type(self.size)} != {int} or not 0 < self.size <= self.count:
            raise MalformedError("a memoriser needs whole numbers with 0 < size <= count")

    @property
    def horizon(self) -> int:
        return self.size

    def law(self, lag: int) -> str:
        return "uniform"

    def errs(self, member: frozenset[Any], point: Any) -> bool | None:
        if point is not ANY_POINT and point in member:
            return False
        return True if isinstance(point, tuple) and point[0] == member else None

    def members(self, paths: Sequence[Callable[[int], Any]]) -> Sequence[frozenset[Any]]:
        """For each path the member that holds its latest points, then one that could be any."""
        latest = ({*map(path, range(self.size))} for path in paths)
        return [frozenset({*names, object()}) for names in (*latest, ())]

    def points(self, law: Any, members: Sequence[Any]) -> Outcomes:
        if law is None or not members:
            return [(Enclosure.of(1), object())]
        inside = Enclosure(Enclosure.of(0).low, Enclosure.of(Fraction(self.size, self.count)).high)
        return [(inside, object()), (Enclosure.of(1) + -inside, (members[0], object()))]

    def growth(self, errs: Any, n: int) -> int:
        if errs != Mistakes(self):
            raise RefusedError("only the model's own class is known")
        return sum(math.comb(min(n, self.count), held) for held in range(self.size + 1))


@dataclass(frozen=True)
class Mistakes:
    """The value of a variable that says whether a member errs at a point."""

    model: FiniteModel | Memoriser = field(hash=False)  # its fractions are slow to hash

    def __call__(self, member: Any) -> Callable[[Any], bool | None]:
        return lambda point: self.model.errs(member, point)
