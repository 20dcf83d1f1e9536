"""Interval arithmetic on ever smaller boxes. It cannot succeed where the two sides touch."""

from collections.abc import Sequence
from fractions import Fraction

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import parts
from vcforget.tactics.context import Context
from vcforget.tactics.reals import ranges

_MAX_HALVINGS = 24  # of each side
_MAX_GLUED = 16
_Box = dict[Term, tuple[Fraction, Fraction]]


def by_bisection(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    box: _Box = {}
    for x in goal.free:
        if x.sort not in (INT, REAL) or (ends := ranges.interval(context, x)) is None:
            raise context.stuck(goal)
        box[x] = ends
    claim = implies(all_of(*(p for p in context.given if {*p.free} <= {*box})), goal)
    price = 1 + len(parts(claim)) // 25

    def covering(box: _Box, depth: int) -> list[Fact]:
        context.budget.spend(price)
        sides = [(term(low), x, term(high)) for x, (low, high) in box.items()]
        try:
            return [facts.evaluate(claim, 64, sides)]
        except RefusedError:
            wide = [x for x, (low, high) in box.items() if low < high]
            if not wide or depth >= _MAX_HALVINGS * len(box):
                raise context.stuck(goal) from None
        x = wide[depth % len(wide)]
        halves = _halves(*box[x], whole=x.sort == INT)
        shown = [fact for half in halves for fact in covering({**box, x: half}, depth + 1)]
        if len(shown) <= _MAX_GLUED:
            return shown
        inside = tuple((low <= x) & (x <= high) for low, x, high in sides)
        return [Context(inside, context.budget).conclude(claim, *shown)]

    return context.conclude(goal, *covering(box, 0))


def _halves(low: Fraction, high: Fraction, *, whole: bool) -> list[tuple[Fraction, Fraction]]:
    middle = Fraction((low + high) // 2) if whole else (low + high) / 2
    return [(low, middle), (middle + whole, high)]
