"""Lemma I: from bounds on one term g(x, R) to bounds on the weighted risk."""

from vcforget import library
from vcforget.proofs import Lemma, Proof, Term, exp, forall, function, log, maximum, rules, summable

from ..general import WEIGHTS, a, recent_sum, x, y
from ..setting import HALF
from ..symbols import i, j
from . import statements_d as stated
from . import tilting
from .definitions import largest
from .tilting import COST, R, S, Sum, cost, cost_slope, is_risk, lam, mu, r, theorem, whole_sum

kept = function(x, R, 1 - R + R * exp(-x))
kept_range = theorem(
    "cost.argument",
    (kept(x, R) > 0) & (kept(x, R) <= 1),
    given=[x >= 0, is_risk(R)],
    title="What g takes the logarithm of",
)


@stated.cost_range.proof
def cost_range(p: Proof) -> None:
    p.use(kept_range)
    p.have(0 <= cost(x, R))
    chord = p.have(exp(-(x * R)) <= kept(x, R), by=library.convexity.at(c=R, x=0, y=-x))
    p.calc(-(x * R)).eq(log(exp(-(x * R)))).le(log(kept(x, R)), by=chord)


light_side = theorem(
    "cost.small_risk",
    x * R - x**2 * R * (1 - R) / 2 <= cost(x, R),
    given=[x >= 0, 0 <= R, R <= HALF],
    title="Tilting lowers a risk, and so below 1/2 it lowers the variance too",
)


@stated.cost_quadratic.proof
def cost_quadratic(p: Proof) -> list[Lemma]:
    p.use(kept_range)
    loss = x * y * R / 2 + maximum(x - y, 0) ** 2 / 8
    small, large = p.supposing(R <= HALF), p.supposing(R >= HALF)
    small.have(x**2 * R * (1 - R) / 2 <= loss)
    large.have(x**2 / 8 <= loss)
    exponent = R * -x + (-x) ** 2 / 8
    large.calc(log(kept(x, R))).le(log(exp(exponent)), by=library.two_points).eq(exponent)
    return [small.have(p.goal, by=light_side), large.have(p.goal)]


@stated.cost_concave.proof
def cost_concave(p: Proof) -> Lemma:
    share, whole = x / y, cost(y, R)
    p.have(
        exp(share * whole) <= 1 - share + share / kept(y, R),
        by=library.convexity.at(c=share, x=0, y=whole),
    )
    p.have(
        exp(-x) * exp(share * whole) <= 1 - share + share * exp(-y) / kept(y, R),
        by=library.convexity.at(c=share, x=0, y=whole - y),
    )
    return p.have(p.goal, by=log(kept(x, R) * exp(share * whole)) <= 0)


@stated.cost_tangent.proof
def cost_tangent(p: Proof) -> Lemma:
    return rules.log_concave.at(x=kept(x, S), y=kept(x, R))


@theorem(
    "cost.summable",
    summable(COST, i) & summable(a(i) * r(i), i) & forall(i, kept(lam * a(i), r(i)) > 0),
    given=[*WEIGHTS, tilting.RISKS, lam > 0],
)
def cost_summable(p: Proof) -> None:
    """The series of Lemma I converge"""
    below = p.have(abs(COST) <= a(i) * lam, by=stated.cost_range)
    p.have(summable(COST, i), by=[rules.series_dominated, below])
    p.have(summable(a(i) * r(i), i), by=rules.series_dominated.at(G=a))


def _by_parabolas(p: Proof, added: Sum, level: Term | int, squared: Term) -> Lemma:
    """Lemma I1 times λ. `squared` is the square of a weight's excess over `level`."""
    if added is whole_sum:
        p.use(cost_summable)
    share = lam * (1 - lam * level / 2)
    each = p.have(
        share * (a(i) * r(i)) - lam**2 / 8 * squared <= COST,
        by=stated.cost_quadratic.at(x=lam * a(i), y=lam * level, R=r(i)),
    )
    return p.calc(share * added(a(i) * r(i)) - lam**2 / 8 * added(squared)).le(added(COST), by=each)


lemma_i1 = stated.lemma_i1.proof(lambda p: _by_parabolas(p, whole_sum, mu, tilting.EXCESS_SQUARED))
finite_i1 = stated.finite_i1.proof(
    lambda p: _by_parabolas(p, recent_sum, mu, tilting.EXCESS_SQUARED)
)
hoeffding = stated.lemma_i_hoeffding.proof(lambda p: _by_parabolas(p, whole_sum, 0, a(i) ** 2))
finite = stated.finite_i_hoeffding.proof(lambda p: _by_parabolas(p, recent_sum, 0, a(i) ** 2))


_STRONGEST = lam * largest
_AT_ZERO = cost(_STRONGEST, S) - S * cost_slope(_STRONGEST, S)


@theorem(
    "cost.by_largest",
    _AT_ZERO * y + cost_slope(_STRONGEST, S) * (y * R) <= largest * cost(lam * y, R),
    given=[0 <= y, y <= largest, largest > 0, lam > 0, is_risk(R), is_risk(S)],
)
def by_largest(p: Proof) -> Lemma:
    """One term above a tangent at the largest weight"""
    p.use(kept_range.at(x=_STRONGEST, R=S))
    return (
        p.calc(_AT_ZERO * y + cost_slope(_STRONGEST, S) * (y * R))
        .eq(y * (cost(_STRONGEST, S) + (R - S) * cost_slope(_STRONGEST, S)))
        .le(y * cost(_STRONGEST, R), by=stated.cost_tangent)
        .eq(largest * (lam * y / _STRONGEST * cost(_STRONGEST, R)))
        .le(largest * cost(lam * y, R), by=stated.cost_concave)
    )


@theorem(
    "cost.solved",
    S <= tilting.BOUND_I2,
    given=[
        *(y <= 1, largest > 0, lam > 0, is_risk(S)),
        _AT_ZERO * y + cost_slope(_STRONGEST, S) * S <= largest * tilting.ALLOWANCE,
    ],
)
def solved(p: Proof) -> None:
    """That tangent, at weights that sum to y ≤ 1, solved for the risk"""
    p.have(_AT_ZERO <= 0, by=stated.cost_tangent.at(x=_STRONGEST, R=0))
    p.calc(exp(-(largest * tilting.ALLOWANCE))).le(exp(log(kept(_STRONGEST, S)))).eq(
        kept(_STRONGEST, S)
    )


def _by_tangent(p: Proof, added: Sum) -> Lemma:
    if added is whole_sum:
        p.use(cost_summable)
    mean = added(a(i) * r(i))
    p.calc(0).le(mean)
    p.calc(mean).le(added(a(i))).le(1)
    tangent = _AT_ZERO * added(a(i)) + cost_slope(_STRONGEST, S) * mean
    below = (
        p.supposing(is_risk(S))
        .calc(tangent)
        .le(largest * added(COST), by=by_largest)
        .le(largest * tilting.ALLOWANCE)
    )
    return p.use(solved.at(S=mean, y=added(a(i))), by=below)


lemma_i2 = stated.lemma_i2.proof(lambda p: _by_tangent(p, whole_sum))
finite_i2 = stated.finite_i2.proof(lambda p: _by_tangent(p, recent_sum))


@theorem("weights.at_most_one", a(j) <= 1, given=[*WEIGHTS, j >= 0])
def at_most_one(p: Proof) -> None:
    """No weight exceeds 1"""
    p.use(library.partial_sum.at(F=a, n=j + 1))
    p.use(rules.sum_term.at(F=a, m=0, n=j + 1 - 1, k=j))


@stated.lemma_i3.proof
def lemma_i3(p: Proof) -> Lemma:
    for risk in (R, S):
        p.use(cost_summable.at(r=function(i, risk)))
    rise = (R - S) * (1 - exp(-lam))
    q, tilt = p.supposing(R > S), lam * a(i)
    lag = q.supposing(i >= 0)
    lag.use(at_most_one.at(j=i))
    chord = library.convexity.at(c=a(i), x=0, y=-lam)
    steep = lag.calc(a(i) * (1 - exp(-lam))).le(1 - exp(-tilt), by=chord).le(cost_slope(tilt, S))
    each = lag.have(cost(tilt, S) + rise * a(i) <= cost(tilt, R), by=[stated.cost_tangent, steep])
    q.have(whole_sum(cost(tilt, S)) + rise * whole_sum(a(i)) <= whole_sum(cost(tilt, R)), by=each)
    return q.have(R <= S)
