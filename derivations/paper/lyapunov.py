"""Why the central limit theorem applies: Lyapunov's ratio vanishes with α."""

from functools import cache

from vcforget.derivations.paper import variance, weights
from vcforget.derivations.paper.derived import (
    CUBES,
    SPREAD,
    SQUARES,
    VARIANCE,
    closed_form,
    p_,
    variance_factor,
)
from vcforget.derivations.setting import (
    RATE,
    R,
    alpha,
    alpha_0,
    epsilon,
    for_small_alpha,
    i,
    theorem,
    weight,
)
from vcforget.proofs import Lemma, Proof, Term, derive, eq, function, minimum, number, series, sqrt

THIRD_MOMENTS = series(weight(i) ** 3 * variance.THIRD_MOMENT, i)
RATIO = THIRD_MOMENTS / sqrt(VARIANCE) ** 3
skew = function(p_, (p_**2 + (1 - p_) ** 2) / sqrt(p_ * (1 - p_)))
SMALL = number("1/5")


@cache
def _squared_share() -> Term:
    return derive.simplified(closed_form(CUBES) ** 2 / variance_factor() ** 3)


def ratio_of_weights() -> Term:
    return sqrt(_squared_share())


of_weights = theorem(
    "lyapunov.weights",
    title="The weights' share of Lyapunov's ratio",
    given=RATE,
    claim=lambda: eq(CUBES / sqrt(SQUARES) ** 3, ratio_of_weights()),
)


@theorem(
    "lyapunov.ratio",
    title="Lyapunov's ratio",
    given=[*RATE, R > 0, R < 1],
    claim=lambda: eq(RATIO, skew(R) * ratio_of_weights()),
)
def ratio(p: Proof) -> Lemma:
    p.use(weights.cubes)
    p.have((SQUARES > 0) & (SPREAD > 0), by=p.use(weights.squares))
    scaled = p.have(eq(VARIANCE, SPREAD * SQUARES), by=[variance.variance, weights.squares])
    deviation = p.have(eq(sqrt(VARIANCE), sqrt(SPREAD) * sqrt(SQUARES)), by=scaled)
    p.have(VARIANCE > 0, by=scaled)
    third = SPREAD * (R**2 + (1 - R) ** 2)
    top = p.calc(THIRD_MOMENTS).eq(CUBES * variance.THIRD_MOMENT)
    top = top.eq(CUBES * third, by=variance.one_loss)
    return (
        p.calc(RATIO)
        .eq(CUBES * third / (sqrt(SPREAD) * sqrt(SQUARES)) ** 3, by=[top, deviation])
        .eq(skew(R) * (CUBES / sqrt(SQUARES) ** 3))
        .eq(skew(R) * ratio_of_weights(), by=of_weights)
    )


bound = theorem(
    "lyapunov.bound",
    title="It is of order √α",
    given=[alpha > 0, alpha <= SMALL],
    claim=lambda: (ratio_of_weights() >= 0) & (ratio_of_weights() <= sqrt(alpha)),
)


@theorem(
    "lyapunov.limit",
    title="Its part that depends on α, and so the ratio, tends to 0",
    given=[epsilon > 0],
    claim=lambda: for_small_alpha(
        abs(ratio_of_weights() - derive.limit_at_zero(ratio_of_weights(), alpha)) < epsilon
    ),
)
def limit(p: Proof) -> Lemma:
    return p.have(p.goal, by=bound, choosing={alpha_0: minimum(SMALL, epsilon**2)})
