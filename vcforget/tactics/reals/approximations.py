"""Taylor and Padé bounds, proved on first use.

Each compares a point (x, y) on or under the graph of exp with a point (u, v) on or over it. Read
from the side, that graph is the graph of log, so the same lemmas bound both functions both ways.
"""

import math
from fractions import Fraction
from functools import cache, partial

from flint import fmpz_poly

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import exp, function, log
from vcforget.kernel.terms import Term, term, variable
from vcforget.tactics import analysis, lemmas, prover
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import at, axiom, u, v, x, y

ORDERS = (1, 2, 3, 4, 5)  # at order n the error is of the size of the distance to the power 2n
_SIDES = (y > 0, y <= exp(x), exp(u) <= v)
_t = variable("t")


def _polynomial(degree: int, t: Term) -> Term:
    return sum((t**k * Fraction(1, math.factorial(k)) for k in range(1, degree + 1)), term(1))


def taylor_claim(order: int) -> Term:
    return y * _polynomial(2 * order - 1, u - x) <= v


@cache
def _under_exp(order: int) -> Fact:
    """exp(-t) times the polynomial has the slope of -t**(2n), so it is greatest at 0."""
    polynomial = _polynomial(2 * order - 1, _t)

    def slope_by(context: Context, claim: Term, hints: object) -> Fact:
        return prover.by_factors(context, claim, (), prover.comparison)

    goal = polynomial * exp(-_t) <= 1
    return analysis.from_anchor(Context(), goal, (), x=_t, anchor=term(0), slope_by=slope_by)


@cache
def taylor(order: int) -> Fact:
    p, shrink = variable("p"), exp(-(u - x))
    moved = facts.congruence(function(_t, exp(_t)), u + -(u - x), x)
    reasons = [moved, axiom("exp_sum", x=u, y=-(u - x)), axiom("exp_positive", x=u)]
    scaled = Context((*_SIDES, p * shrink <= 1)).solve(y * p <= v, *reasons)
    bounded = at(scaled, p=_polynomial(2 * order - 1, u - x))
    return Context(_SIDES).conclude(taylor_claim(order), bounded, at(_under_exp(order), t=u - x))


@cache
def _convergent(order: int) -> tuple[list[int], list[int]]:
    """The coefficients in t of an odd convergent of the continued fraction for log(t)."""
    step, one = fmpz_poly([-1, 1]), fmpz_poly([1])
    top, bottom = (0 * one, step), (one, one)
    for k in range(2, 2 * order):
        top, bottom = ((last, k * last + (k // 2) ** 2 * step * old) for old, last in (top, bottom))
    common = top[1].content().gcd(bottom[1].content())
    return [int(c // common) for c in top[1]], [int(c // common) for c in bottom[1]]


def _sides(order: int, a: Term, b: Term) -> tuple[Term, Term]:
    """The convergent at a/b, as two homogeneous polynomials."""
    top, bottom = (
        sum((c * (a**k * b ** (order - k)) for k, c in enumerate(coefficients)), term(0))
        for coefficients in _convergent(order)
    )
    return top, bottom


def pade_claim(order: int) -> Term:
    top, bottom = _sides(order, v, y)
    return (u - x) * bottom <= top


@cache
def _over_log(order: int) -> Fact:
    top, bottom = _sides(order, _t, term(1))
    slope_by = partial(prover.by_factors, rest=prover.comparison)
    goal = log(_t) <= top / bottom
    return analysis.from_anchor(
        Context((_t > 0,)), goal, (), x=_t, anchor=term(1), slope_by=slope_by
    )


@cache
def pade(order: int) -> Fact:
    context, ratio = Context((*_SIDES, v > 0)), at(_over_log(order), t=v / y)
    top, bottom = _sides(order, v, y)
    logs = [lemmas.log_order(x=y, y=exp(x)), lemmas.log_order(x=exp(u), y=v)]
    logs += [fact for t in (x, u) for fact in (lemmas.log_exp(x=t), axiom("exp_positive", x=t))]
    positive = Context((y > 0, v > 0))
    signs = [positive.solve(v / y > 0), positive.solve(bottom > 0)]
    split = prover.prove(positive, log(v) - log(y) <= log(v / y))
    same = facts.algebra(ratio.claim.args[1], top / bottom)
    signs += [positive.solve(nonzero) for nonzero in same.given]
    divided = context.conclude(u - x <= top / bottom, ratio, split, same, *logs, *signs)
    a, b = variable("a"), variable("b")
    cleared = Context((b > 0, _t <= a / b)).solve(_t * b <= a)
    shown = [divided, *signs, at(cleared, t=u - x, a=top, b=bottom), axiom("exp_positive", x=u)]
    return Context(_SIDES).conclude(pade_claim(order), *shown)
