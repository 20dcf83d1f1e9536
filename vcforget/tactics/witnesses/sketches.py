"""Values for a statement's sequences, functions and random variables, with unknown numbers in them.

At a sketch the statement is one about numbers alone.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import FALSE, OUTCOME, TRUE, choose, exp, sqrt
from vcforget.kernel.sorts import BOOL, INT, POINT, REAL, SEQUENCE, Law
from vcforget.kernel.spaces import Draws, Table, TableWriter
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.kernel.verdicts import Statement
from vcforget.kernel.writing_out import ONE, ZERO, Writer
from vcforget.syntax import tables
from vcforget.syntax.declarations import signature
from vcforget.syntax.probability import head
from vcforget.syntax.tables import INDEX, is_random_variable
from vcforget.tactics.context import Budget
from vcforget.tactics.sequences.indices import is_recursion
from vcforget.tactics.witnesses import dice, tails
from vcforget.tactics.witnesses.climbing import Point
from vcforget.tactics.witnesses.integrating import Integrating
from vcforget.tactics.witnesses.uses import NamedLaw, Uses, indices

Space = Table | Draws
Columns = Mapping[Term, list[Term]]
Curve = Callable[[Term, Term, Term], Term]  # of x, with a size and a place, up to a constant
_CURVES: list[Curve] = [
    lambda x, a, _: a * x,
    lambda x, a, c: a * abs(x - c),
    lambda x, a, c: a * (x - c) ** 2,
    lambda x, a, c: choose(x < c, 0, a),
    lambda x, a, c: a * exp(c * x),
]
_FORMULAS = [ONE, tails.HALVING, INDEX, term(-1) ** INDEX]
_FORMULAS += [choose(INDEX >= 1, 1 / growing, 0) for growing in (INDEX, sqrt(INDEX))]
_PARTS_A_UNIT = 80


def can_sketch(v: Term) -> bool:
    *arguments, result = signature(v.sort)
    is_function = result in (INT, REAL, BOOL) and {*arguments} <= {INT, REAL, POINT}
    return is_function or v.sort in (POINT, Law(POINT))


class _Generic(TableWriter):
    """Unknowns are taken to differ, so that the past tells which faces the dice have shown."""

    def equal(self, x: Term, y: Term) -> Term:
        return TRUE if x is y else FALSE


@dataclass(frozen=True)
class Sketch:
    """Each entry that is used has unknowns of its own. The others are 0 if nothing is said of
    them, and otherwise one multiple of the `formula`. With no `dice`, named laws are drawn from."""

    variables: Sequence[Term]
    sizes: Point
    given: Sequence[Term]
    sought: Term
    uses: Uses
    dice: dice.Dice | None = dice.CONSTANT
    curve: Curve = _CURVES[0]
    formula: Term = ONE
    cut: Sequence[Term] = ()  # the endless claims of which only the first cases are kept
    copies: Point = field(default_factory=dict)  # variables each of whose terms is this one draw

    @staticmethod
    def of(
        variables: Sequence[Term], sizes: Point, given: Sequence[Term], claim: Term, sought: Term
    ) -> Sketch:
        return Sketch(variables, sizes, given, sought, Uses.of(given, claim))

    @property
    def is_rich(self) -> bool:
        """Whether it is worth only a thorough search."""
        return self.dice in dice.RICHER or self.formula in _FORMULAS[2:]

    def varied(self, constants_first: bool) -> Iterator[Sketch]:
        """With each kind of table and of function, the plainest first."""
        is_chancy = any(map(is_random_variable, self.variables))
        kinds = dice.kinds(self.uses, constants_first) if is_chancy else [dice.CONSTANT]
        has_curves = any(REAL in signature(v.sort)[:-1] for v in self.variables)
        pairs = itertools.product(enumerate(kinds), enumerate(_CURVES[: None if has_curves else 1]))
        for (_, kind), (_, curve) in sorted(pairs, key=lambda pair: pair[0][0] + pair[1][0]):
            yield replace(self, dice=kind, curve=curve)
            if kind is None:
                yield replace(self._with_copies(), dice=None, curve=curve)
        if not is_chancy:
            yield from self._cut_short()

    def by_formulas(self) -> Iterator[Sketch]:
        """For sizes that are left open, and so may be large."""
        if self.uses.endless and not any(map(is_random_variable, self.variables)):
            yield from (replace(self, formula=formula) for formula in _FORMULAS)

    def _with_copies(self) -> Sketch:
        """What has one law, and is not said to be independent, is one draw."""
        laws, first = self.uses.laws, dict[NamedLaw, Term]()
        for draw in (draw for draw in laws if draw in self.uses.entries):
            first.setdefault(laws[draw], draw)
        own = {
            head(draw)[0]: {laws[x] for x in laws if head(x)[0] is head(draw)[0]} for draw in laws
        }
        single = {v: law for v, (law, *more) in own.items() if not more and law in first}
        copies = {v: first[law] for v, law in single.items() if v not in self.uses.independent}
        kept = {x: laws[x] for x in laws if copies.get(head(x)[0], x) is x}
        copies = {v: draw for v, draw in copies.items() if v is not draw}
        return replace(self, uses=replace(self.uses, laws=kept), copies=copies)

    def _cut_short(self) -> Iterator[Sketch]:
        """With a few more terms listed, in case no constant meets an endless hypothesis."""
        if not (endless := tails.endless(*self.given)):
            return
        last = max((n for entry in self.uses.entries for n in indices(entry)), default=0)
        given = [Writer().write(tails.cut(p, last + 3)) for p in self.given]
        listed = Uses.of(given, self.sought)
        listed.entries.update(self.uses.entries)
        recursive = {a for p in endless for a in is_recursion(p)}
        own = [e for e in listed.entries if e in self.uses.entries or head(e)[0] in recursive]
        steady = replace(listed, entries=dict.fromkeys(own), endless=self.uses.endless - recursive)
        for uses in (steady, listed) if recursive else (listed,):
            yield replace(self, given=given, uses=uses, cut=endless)

    @cached_property
    def _unknowns(self) -> dict[Hashable, Term]:
        return {}

    def _unknown(self, *key: Hashable) -> Term:
        is_whole = isinstance(key[0], Term) and signature(key[0].sort)[-1] == INT
        name = f"({len(self._unknowns)})"
        return self._unknowns.setdefault(key, variable(name, INT if is_whole else REAL))

    @cached_property
    def _table(self) -> tuple[list[Term], Columns]:
        return ([ONE], {}) if self.dice is None else self.dice.table(self.uses, self._unknown)

    def _point(self, columns: Columns, plain: Callable[[Term], Term]) -> Point:
        drawn = {head(draw)[0] for draw in self.uses.laws if self.dice is None}
        others = (v for v in self.variables if isinstance(v.sort, tuple) or v.sort == BOOL)
        own = (v for v in others if v not in drawn and v not in self.copies)
        copies = {v: tables.tabulated(v.sort, {}, x(OUTCOME)) for v, x in self.copies.items()}
        return {v: self._value(v, columns, plain) for v in own} | copies

    def _value(self, v: Term, columns: Columns, plain: Callable[[Term], Term]) -> Term:
        *sorts, result = signature(v.sort)

        def at(entry: Term, formula: Term = ONE) -> Term:
            is_tabled = entry in columns
            body = tables.by_place(columns[entry]) if is_tabled else plain(self._unknown(entry))
            for x in (x for x in tables.arguments(v.sort) if x.sort == REAL and result != INT):
                shape = plain(self.curve(x, self._unknown(entry, x), self._unknown(x, entry)))
                body = shape if body is ZERO else shape + body
            return body > 0 if result == BOOL else Writer().made("mul", body, formula)

        if INT not in sorts[:1]:
            return tables.tabulated(v.sort, {}, at(v))
        listed = {tuple(indices(entry)): at(entry) for entry in self.uses.entries_of(v)}
        formula = self.formula if result == REAL else ONE
        others = at(v, formula) if v in self.uses.endless or result == BOOL else ZERO
        shown = {at: x for at, x in listed.items() if x is not others or is_random_variable(v)}
        return tables.tabulated(v.sort, shown, others)

    def _laws(self, point: Point) -> dict[Term, NamedLaw]:
        write = Writer().write
        return {
            draw: (op, tuple(write(substitute(x, point)) for x in given))
            for draw, (op, given) in self.uses.laws.items()
        }

    def problem(self, budget: Budget) -> Statement | None:
        """The hypotheses and what is sought, as they are at the sketch, if they may hold there."""
        with suppress(RefusedError):
            return self._written_out(budget)
        return None

    def _written_out(self, budget: Budget) -> Statement | None:
        writer = Writer()
        try:
            chances, columns = self._table
            point = self._point(columns, lambda t: t)
            chances = [writer.write(substitute(p, point)) for p in chances]
            writer = Integrating(self._laws(point)) if self.dice is None else _Generic(chances)
            given = [writer.write(substitute(p, point)) for p in self.given]
            exact = writer if self.dice is None else TableWriter(chances)
            sought = exact.write(substitute(self.sought, point))
        finally:
            budget.spend(2 * len(writer.written) / _PARTS_A_UNIT)
        is_loose = bool(self.uses.laws)  # a law may leave a face no chance
        given += [p >= 0 if is_loose else p > 0 for t in chances for p in _factors(t) if p.free]
        return None if FALSE in (sought, *given) else Statement((*dict.fromkeys(given),), sought)

    def at(self, values: Point) -> tuple[Point, Space | None]:
        """The witness that has these numbers, in which no two outcomes are alike."""
        writer, (chances, columns) = Writer(), self._table
        sketched, values = self._point(columns, lambda t: t), values | self.sizes
        point = {v: values.get(v, ONE) for v in self.variables if v.sort in (INT, REAL)}
        numbers = dict.fromkeys(self._unknowns.values(), ZERO) | values | point

        def plain(t: Term) -> Term:
            return writer.write(substitute(substitute(t, sketched), numbers))

        rows: dict[tuple[Term, ...], Fraction] = {}
        for chance, *row in zip(map(plain, chances), *columns.values(), strict=True):
            if chance.op != "number":
                raise RefusedError("a chance is not a fraction")
            if chance.value:
                alike = tuple(map(plain, row))
                rows[alike] = rows.get(alike, 0) + chance.value
        merged = {entry: [row[place] for row in rows] for place, entry in enumerate(columns)}
        point |= self._point(merged, plain)
        if self.dice is None:
            return point, Draws(self._laws(point))
        is_chancy = any(
            v.sort in (POINT, Law(POINT)) or is_random_variable(v) for v in self.variables
        )
        return point, Table(tuple(rows.values())) if is_chancy else None

    def listed(self, point: Point) -> dict[Term, dict[int, Term]]:
        """The terms of each sequence that has no value yet for the others."""
        open_ended = (
            a for a in self.variables if a.sort == SEQUENCE and a not in self.uses.endless
        )
        return {
            a: {
                indices(e)[0]: Writer().write(substitute(e, point)) for e in self.uses.entries_of(a)
            }
            for a in open_ended
        }


def _factors(t: Term) -> list[Term]:
    return [x for arg in t.args for x in _factors(arg)] if t.op == "mul" else [t]
