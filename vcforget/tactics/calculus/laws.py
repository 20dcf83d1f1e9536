"""The laws of limits, each as an inequality: how near the arguments must be, for a given ε."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    TRUE,
    all_of,
    exp,
    floor,
    implies,
    log,
    maximum,
    minimum,
    normal_tail,
    sqrt,
)
from vcforget.kernel.terms import Operand, Term, term, variable
from vcforget.syntax.constructs import ABOVE, BELOW, End
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context

EPSILON = e = variable("ε°")  # no user's variable can have this name
u, v, a, b = map(variable, "uvab")
_ZERO = term(0)


def near(t: Term, value: End, within: Operand) -> Term:
    """For every positive `within`, this holds eventually if `t` tends to the value."""
    if isinstance(value, Term):
        return abs(t - value) <= within
    return t >= within if value is ABOVE else t <= -term(within)


@dataclass(frozen=True)
class Law:
    """If u and v are within `delta` of their limits, `result` is within ε of its own.

    A limit is a or b if it may be any number, or else 0 or infinite.
    """

    result: Term
    limits: tuple[End, ...]
    value: End
    delta: Term
    provided: Term = TRUE  # of the limits
    eventually: Term = TRUE  # of u and v
    reasons: Callable[[], Sequence[Fact]] = tuple
    rough: Term | None = None  # how near v must be, if not within `delta`

    @property
    def deltas(self) -> tuple[Term, ...]:
        return (self.delta, self.delta if self.rough is None else self.rough)[: len(self.limits)]

    @cached_property
    def fact(self) -> Fact:
        close = map(near, (u, v), self.limits, self.deltas)
        step = implies(all_of(*close, self.eventually), near(self.result, self.value, e))
        context = Context().supposing(e > 0, self.provided)
        positive = (delta > 0 for delta in self.deltas)
        return context.solve(all_of(*positive, step), *self.reasons(), effort=4_000_000)


def _exp_near() -> list[Fact]:
    return [*(lemmas.exp_convex(x=x, y=y) for x, y in ((a, u), (u, a))), *_exp_signs()]


def _exp_signs() -> list[Fact]:
    return [lemmas.axiom("exp_positive", x=x) for x in (a, u)]


def _exp_far() -> list[Fact]:
    tangents = [lemmas.exp_convex(x=u, y=0), lemmas.exp_tangent(x=u)]
    return [*tangents, lemmas.axiom("exp_zero"), lemmas.axiom("exp_positive", x=u)]


def _log_near() -> list[Fact]:
    return [lemmas.log_concave(x=a, y=u), lemmas.log_concave(x=u, y=a)]


def _log_far(power: Term) -> Callable[[], list[Fact]]:
    return lambda: [
        lemmas.log_order(x=u, y=exp(power)),
        lemmas.log_exp(x=power),
        lemmas.axiom("exp_positive", x=power),
    ]


def _roots() -> list[Fact]:
    return [lemmas.axiom("square_root", x=x) for x in (a, u)]


def _tails() -> list[Fact]:
    return [lemmas.axiom("normal_tail", x=x) for x in (u, -u)]


def _infinite(end: End, other: End) -> list[Law]:
    """Beside an infinite limit, a finite one need only keep its term away from ∞, or from 0."""
    return [
        Law(-u, (end,), other, e),
        Law(u + v, (end, end), end, e),
        Law(u + v, (end, b), end, e + abs(b) + 1, rough=term(1)),
        Law(u * v, (end, end), ABOVE, e + 1),
        Law(u * v, (end, other), BELOW, e + 1),
        Law(u * v, (end, b), end, 2 * e / b, provided=b > 0, rough=b / 2),
        Law(u * v, (end, b), other, -2 * e / b, provided=b < 0, rough=-b / 2),
        Law(1 / u, (end,), _ZERO, 1 / e),
        Law(floor(u), (end,), end, e + 1, reasons=lambda: [lemmas.axiom("floor", x=u)]),
    ]


LAWS = (
    Law(-u, (a,), -a, e),
    Law(u + v, (a, b), a + b, e / 2),
    Law(u * v, (a, b), a * b, minimum(1, e / (abs(a) + abs(b) + 1))),
    Law(1 / u, (a,), 1 / a, minimum(abs(a), e * a**2) / 2, provided=abs(a) > 0),
    Law(1 / u, (_ZERO,), ABOVE, 1 / e, eventually=u > 0),
    Law(1 / u, (_ZERO,), BELOW, 1 / e, eventually=u < 0),
    Law(exp(u), (a,), exp(a), minimum(1, e / exp(a)) / 2, reasons=_exp_near),
    Law(exp(u), (ABOVE,), ABOVE, e, reasons=_exp_far),
    Law(exp(u), (BELOW,), _ZERO, 1 / e, reasons=_exp_far),
    Law(log(u), (a,), log(a), minimum(1, e) * a / 2, provided=a > 0, reasons=_log_near),
    Law(log(u), (ABOVE,), ABOVE, exp(e), reasons=_log_far(e)),
    Law(log(u), (_ZERO,), BELOW, exp(-e), eventually=u > 0, reasons=_log_far(-e)),
    Law(sqrt(u), (a,), sqrt(a), e**2, provided=a >= 0, eventually=u >= 0, reasons=_roots),
    Law(sqrt(u), (ABOVE,), ABOVE, e**2, reasons=_roots),
    Law(normal_tail(u), (ABOVE,), _ZERO, 1 / e, reasons=_tails),
    Law(normal_tail(u), (BELOW,), term(1), 1 / e, reasons=_tails),
    Law(maximum(u, v), (a, b), maximum(a, b), e),
    *_infinite(ABOVE, BELOW),
    *_infinite(BELOW, ABOVE),
)
