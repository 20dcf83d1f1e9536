"""Values for a statement's sequences, functions and random variables, with unknown numbers in them.

At a sketch the statement is one about numbers alone.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import (
    FALSE,
    OUTCOME,
    TRUE,
    all_of,
    choose,
    eq,
    exp,
    function,
    integral,
    total,
)
from vcforget.kernel.laws import LAWS, k
from vcforget.kernel.sorts import BOOL, INT, POINT, REAL, Law
from vcforget.kernel.spaces import Draws, Table, TableWriter
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.kernel.writing_out import ONE, ZERO, Writer
from vcforget.syntax.matching import replace
from vcforget.syntax.probability import head
from vcforget.syntax.tables import by_place
from vcforget.tactics.witnesses.climbing import Point
from vcforget.tactics.witnesses.dice import CONSTANT, Dice
from vcforget.tactics.witnesses.uses import NamedLaw, Uses, is_random, signature

Space = Table | Draws
_PARTS_A_UNIT = 80
Curve = Callable[[Term, Term, Term], Term]  # of x, with a size and a place, up to a constant
CURVES: list[Curve] = [
    lambda x, a, _: a * x,
    lambda x, a, c: a * abs(x + c),
    lambda x, a, c: a * (x + c) ** 2,
    lambda x, a, c: choose(x < c, 0, a),
    lambda x, a, c: a * exp(c * x),
]


def can_sketch(v: Term) -> bool:
    *arguments, result = signature(v.sort)
    is_function = result in (INT, REAL, BOOL) and {*arguments} <= {INT, REAL, POINT}
    return is_function or v.sort in (POINT, Law(POINT))


class _Generic(TableWriter):
    """Unknowns are taken to differ, so that the past tells which faces the dice have shown."""

    def equal(self, x: Term, y: Term) -> Term:
        return TRUE if x is y else FALSE


@dataclass
class Sketch:
    """Each entry that is used has unknowns of its own. The others are 0 if nothing is said of
    them, and otherwise one multiple of the `tail`. With no `dice`, named laws are drawn from."""

    variables: Sequence[Term]
    uses: Uses
    dice: Dice | None = CONSTANT
    curve: Curve = CURVES[0]
    tail: Term = ONE
    work: float = 0  # that it took to write its problem out
    _unknowns: dict[Hashable, Term] = field(default_factory=dict)

    def _unknown(self, *key: Hashable) -> Term:
        is_whole = isinstance(key[0], Term) and signature(key[0].sort)[-1] == INT
        name = f"({len(self._unknowns)})"
        return self._unknowns.setdefault(key, variable(name, INT if is_whole else REAL))

    @cached_property
    def _table(self) -> tuple[list[Term], dict[Term, list[Term]]]:
        return ([ONE], {}) if self.dice is None else self.dice.table(self.uses, self._unknown)

    def _point(self, columns: Mapping[Term, list[Term]], plain: Callable[[Term], Term]) -> Point:
        drawn = {head(draw)[0] for draw in self.uses.laws if self.dice is None}
        others = (v for v in self.variables if isinstance(v.sort, tuple) or v.sort == BOOL)
        return {v: self._value(v, columns, plain) for v in others if v not in drawn}

    def _value(
        self, v: Term, columns: Mapping[Term, list[Term]], plain: Callable[[Term], Term]
    ) -> Term:
        *sorts, result = signature(v.sort)
        names = {INT: "ijk", REAL: "xyz", POINT: [OUTCOME.value]}
        arguments = [
            variable(f"{names[sort][0]}{n}" if n >= len(names[sort]) else names[sort][n], sort)
            for place, sort in enumerate(sorts)
            for n in [sorts[:place].count(sort)]
        ]

        def at(entry: Term, key: Hashable) -> Term:
            body = by_place(columns[entry]) if key in columns else plain(self._unknown(entry, key))
            for x in (x for x in arguments if x.sort == REAL and result != INT):
                shape = self.curve(x, self._unknown(entry, key, x), self._unknown(x, entry, key))
                body = plain(shape) if body is ZERO else plain(shape) + body
            return body

        if INT not in sorts[:1]:
            body = at(v, v)
        else:
            is_said = v in self.uses.endless
            body = rest = Writer().made("mul", at(v, None), self.tail) if is_said else ZERO
            for entry in reversed(self.uses.of(v)):
                guard = all_of(*map(eq, arguments, head(entry)[1]))
                body = body if at(entry, entry) is rest else choose(guard, at(entry, entry), body)
        body = body > 0 if result == BOOL else body
        for x in reversed(arguments):
            body = function(x, body)
        return body

    def _laws(self, point: Point) -> dict[Term, NamedLaw]:
        write = Writer().write
        return {
            draw: (op, tuple(write(substitute(x, point)) for x in given))
            for draw, (op, given) in self.uses.laws.items()
        }

    def problem(self, given: Sequence[Term], sought: Term) -> tuple[tuple[Term, ...], Term]:
        """The hypotheses and what is sought, as they are at the sketch."""
        chances, columns = self._table
        point = self._point(columns, lambda t: t)
        chances = [Writer().write(substitute(p, point)) for p in chances]
        writer = _Integrating(self._laws(point)) if self.dice is None else _Generic(chances)
        sought, *given = (writer.write(substitute(p, point)) for p in (sought, *given))
        self.work = len(writer.written) / _PARTS_A_UNIT
        is_loose = bool(self.uses.laws)  # a law may leave a face no chance
        signs = (p >= 0 if is_loose else p > 0 for t in chances for p in _factors(t) if p.free)
        return tuple(dict.fromkeys([*given, *signs])), sought

    def at(self, values: Point) -> tuple[Point, Space | None]:
        """The witness that has these numbers, in which no two outcomes are alike."""
        writer, (chances, columns) = Writer(), self._table
        sketched = self._point(columns, lambda t: t)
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
        is_chancy = any(v.sort in (POINT, Law(POINT)) or is_random(v) for v in self.variables)
        return point, Table(tuple(rows.values())) if is_chancy else None


def _factors(t: Term) -> list[Term]:
    return [x for arg in t.args for x in _factors(arg)] if t.op == "mul" else [t]


_U = variable("(u)")
# A draw as a function of its parameters and of u between 0 and 1, and how likely each u is.
_STANDARD: dict[str, tuple[Callable[..., Term], Term]] = {
    "is_uniform": (lambda a, b: a + (b - a) * _U, ONE),
    "is_exponential": (lambda rate: 64 * _U**3 / rate, _U**2 * exp(-64 * _U**3)),
    "is_normal": (lambda mean, sd: mean + sd * (20 * _U - 10), exp(-((20 * _U - 10) ** 2) / 2)),
}


class _Integrating(Writer):
    """A mean becomes an integral or a sum over each draw, roughly."""

    def __init__(self, laws: Mapping[Term, NamedLaw]) -> None:
        super().__init__()
        self.laws = laws

    def made(self, op: str, *args: Term) -> Term:
        if op in LAWS:
            return self.write(LAWS[op].allows(*args[2:]))
        if op in ("integrable", "are_independent"):
            return TRUE
        if op != "expect":
            return super().made(op, *args)
        z, body = args[1].args
        for x in dict.fromkeys(t for t in subterms(body) if t.args[1:] == (z,)):
            if (law := self.laws.get(x.args[0], self.laws.get(head(x)[0]))) is None:
                body = replace(body, x, ZERO)
            elif law[0] in _STANDARD:
                u, (value, weight) = variable(f"u of {x}"), _STANDARD[law[0]]
                drawn, weight = (substitute(t, {_U: u}) for t in (value(*law[1]), weight))
                body = integral(weight * replace(body, x, drawn), u, 0, 1) / integral(
                    weight, u, 0, 1
                )
            else:
                n, named = variable(f"k of {x}", INT), LAWS[law[0]]
                values = {k: n, **dict(zip(named.parameters, law[1], strict=True))}
                last = choose(ONE * law[1][0] < 10, 47, 10**6) if law[0] == "is_poisson" else ONE
                last = law[1][0] if law[0] == "is_binomial" else last
                body = total(substitute(named.chance, values) * replace(body, x, n), n, 0, last)
        return body
