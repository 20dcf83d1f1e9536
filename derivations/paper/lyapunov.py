"""Why the central limit theorem applies: Lyapunov's ratio vanishes with α."""

from fractions import Fraction
from functools import cache

from vcforget.derivations.paper import variance, weights
from vcforget.derivations.setting import (
    RATE,
    P,
    R,
    alpha,
    epsilon,
    for_small_alpha,
    i,
    theorem,
    weight,
    z,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, expect, minimum, series, sqrt
from vcforget.kernel.terms import Term
from vcforget.proofs import derive
from vcforget.tactics.proof import Proof, choosing, in_isolation, termwise

THIRD_MOMENT = expect(P, z, abs(variance.CENTRED(z)) ** 3)
RATIO = series(weight(i) ** 3 * THIRD_MOMENT, i) / sqrt(variance.VARIANCE) ** 3
SKEW = (R**2 + (1 - R) ** 2) / sqrt(variance.SPREAD)


@cache
def ratio_of_weights() -> Term:
    cubes = weights.closed_form(weights.CUBES)
    return sqrt(derive.simplified(cubes**2 / weights.variance_factor() ** 3))


@theorem(
    "lyapunov.weights",
    "The weights' share of Lyapunov's ratio",
    given=RATE,
    claim=lambda: eq(weights.CUBES / sqrt(weights.SQUARES) ** 3, ratio_of_weights()),
)
def of_weights(p: Proof) -> list[Fact]:
    p.keep(weights.cubes(), weights.squares())
    cubes, squares, square = weights.CUBES, weights.SQUARES, ratio_of_weights().args[0]
    squared = p.have(eq(cubes**2 / squares**3, square) & (cubes > 0) & (squares > 0))
    return [p.have(of_weights.statement.claim, squared, by=in_isolation)]


@theorem(
    "lyapunov.ratio",
    "Lyapunov's ratio",
    given=[*RATE, R > 0, R < 1],
    claim=lambda: eq(RATIO, SKEW * ratio_of_weights()),
)
def ratio(p: Proof) -> Fact:
    cubes, squares, spread = weights.CUBES, weights.SQUARES, variance.SPREAD
    p.keep(weights.cubes(), weights.squares())
    top = p.have(eq(RATIO.args[0], cubes * THIRD_MOMENT), by=termwise)
    signs = p.have((squares > 0) & (spread > 0))
    scaled = p.have(eq(variance.VARIANCE, spread * squares), variance.variance())
    deviation = p.have(
        eq(sqrt(variance.VARIANCE), sqrt(spread) * sqrt(squares)), scaled, signs, by=in_isolation
    )
    third = p.have(eq(THIRD_MOMENT, spread * (R**2 + (1 - R) ** 2)), variance.one_loss())
    p.keep(p.have(variance.VARIANCE > 0, scaled, signs, by=in_isolation))
    return (
        p.calc(RATIO)
        .eq(
            cubes * third.claim.args[1] / (sqrt(spread) * sqrt(squares)) ** 3, top, third, deviation
        )
        .eq(SKEW * (cubes / sqrt(squares) ** 3), signs, by=in_isolation)
        .eq(SKEW * ratio_of_weights(), of_weights())
    ).fact


SMALL = Fraction(1, 5)


@theorem(
    "lyapunov.bound",
    "It is of order √α",
    given=[alpha > 0, alpha <= SMALL],
    claim=lambda: (ratio_of_weights() >= 0) & (ratio_of_weights() <= sqrt(alpha)),
)
def bound(p: Proof) -> list[Fact]:
    return []


def _near_limit() -> Term:
    near = abs(ratio_of_weights() - derive.limit_at_zero(ratio_of_weights(), alpha)) < epsilon
    return for_small_alpha(near)


@theorem(
    "lyapunov.limit",
    "Its part that depends on α, and so the ratio, tends to 0",
    given=[epsilon > 0],
    claim=_near_limit,
)
def limit(p: Proof) -> Fact:
    return p.have(limit.statement.claim, bound(), by=choosing(minimum(SMALL, epsilon**2)))
