"""The sentence on the central limit theorem: the weighted risk's moments, and Lyapunov's ratio."""

from functools import cache

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, Term, derive, eq, function, ne, rules, series, sqrt

from ..general import x, y
from ..repaired import statements as repairs
from ..repaired.statements import LAGS, WEIGHT
from ..setting import HALF, RATE, E, R, R_emp, for_small_alpha, loss, one_sample, theorem, weight
from ..symbols import alpha, alpha_0, epsilon, i, j, omega, w, z
from . import derived, statements, weights
from .derived import CUBES, SPREAD, SQUARES, TOTAL, VARIANCE, closed_form, p_, variance_factor

CENTRED = function(z, loss(w, z) - R)
CENTRED_SERIES = series(weight(i) * CENTRED(omega(i)), i)
THIRD_MOMENT = one_sample.E(abs(CENTRED(z)) ** 3)


@theorem("paper.mean", eq(E(R_emp), R), given=RATE)
def unbiased(p: Proof) -> Lemma:
    """The weighted risk has mean R"""
    return (
        p.calc(E(R_emp))
        .eq(series(weight(i) * E(loss(w, omega(i))), i), by=rules.expectation_series)
        .eq(TOTAL * R, by=rules.marginal)
        .eq(R, by=weights.normalisation)
    )


@statements.clt_variance.proof
def printed_variance(p: Proof) -> proofs.Witness:
    coin = proofs.finite_model(
        [HALF, HALF], horizon=8, about="a classifier that errs on a fair coin"
    )
    return coin.at(
        {alpha: HALF, w: 0}, shows={"the variance": VARIANCE, "the printed value": SPREAD}
    )


@theorem("variance.centred", eq(R_emp - R, CENTRED_SERIES), given=RATE)
def centred(p: Proof) -> Lemma:
    """The deviation as one series"""
    return p.calc(R_emp - R).eq(R_emp - TOTAL * R, by=weights.normalisation).eq(CENTRED_SERIES)


@theorem(
    "variance.one_loss",
    eq(one_sample.E(CENTRED(z)), 0)
    & eq(one_sample.E(CENTRED(z) ** 2), SPREAD)
    & eq(THIRD_MOMENT, SPREAD * (R**2 + (1 - R) ** 2)),
)
def one_loss(p: Proof) -> list[Lemma]:
    """The moments of one loss"""
    moments = []
    for f in (function(x, x), function(x, x**2), function(x, abs(x) ** 3)):
        if_right, if_wrong = f(0 - y), f(1 - y)
        by_cases = eq(one_sample.E(f(loss(w, z) - y)), if_right + R * (if_wrong - if_right))
        moments.append(p.have(by_cases))
    return moments


_THIS, _THAT = CENTRED(omega(i)), CENTRED(omega(j))


@theorem("variance.covariance", eq(E(_THIS * _THAT), proofs.indicator(eq(j, i)) * SPREAD))
def covariance(p: Proof) -> list[Lemma]:
    """Losses at different lags are uncorrelated"""
    same = p.supposing(eq(j, i)).calc(E(_THIS * _THAT)).eq(E(_THIS**2))
    same = same.eq(one_sample.E(CENTRED(z) ** 2), by=rules.marginal).eq(SPREAD, by=one_loss)
    apart = p.supposing(ne(j, i)).calc(E(_THIS * _THAT))
    apart = apart.eq(E(_THIS) * E(_THAT), by=rules.independent_pair)
    return [
        same,
        apart.eq(one_sample.E(CENTRED(z)) * E(_THAT), by=rules.marginal).eq(0, by=one_loss),
    ]


@repairs.variance.proof
def variance(p: Proof) -> Lemma:
    whole, q, share = series(weight(j) * _THAT, j), p.supposing(i >= 0), weight(i) * SPREAD
    only_term = q.use(library.single_term.at(j=i, c=share))
    with_whole = (
        q.calc(E(_THIS * whole))
        .eq(E(series(weight(j) * (_THIS * _THAT), j)))
        .eq(series(weight(j) * E(_THIS * _THAT), j), by=rules.expectation_series)
        .eq(series(proofs.indicator(eq(j, i)) * share, j), by=covariance)
        .eq(share, by=only_term)
    )
    spread_out = series(weight(i) * (_THIS * whole), i)
    return (
        p.calc(VARIANCE)
        .eq(E(CENTRED_SERIES**2), by=centred)
        .eq(E(spread_out), by=eq(CENTRED_SERIES * whole, spread_out))
        .eq(series(weight(i) * E(_THIS * whole), i), by=rules.expectation_series)
        .eq(SQUARES * SPREAD, by=[with_whole, weights.squares])
        .eq(SPREAD * variance_factor(), by=weights.squares)
    )


@repairs.variance_of_sum.proof
def of_sum(p: Proof) -> Lemma:
    each = p.supposing("0 <= i <= n - 1").have("And(E[Z[i]**2] < oo, Var[Z[i]] == R*(1 - R))")
    return (
        p.calc(f"Var[Sum({WEIGHT}*Z[i], {LAGS})]")
        .eq(f"Sum(({WEIGHT})**2*Var[Z[i]], {LAGS})", by=[library.variance_of_sum, each])
        .eq(f"R*(1 - R)*Sum(({WEIGHT})**2, {LAGS})", by=each)
    )


effective_sample_size = theorem(
    "repaired.effective_size",
    lambda: eq(VARIANCE, SPREAD / derived.effective_size()),
    given=RATE,
    using=variance,
    title="The effective sample size",
)

THIRD_MOMENTS = series(weight(i) ** 3 * THIRD_MOMENT, i)
RATIO = THIRD_MOMENTS / sqrt(VARIANCE) ** 3
skew = function(p_, (p_**2 + (1 - p_) ** 2) / sqrt(p_ * (1 - p_)))
SMALL = proofs.number("1/5")


@cache
def _squared_share() -> Term:
    return derive.simplified(closed_form(CUBES) ** 2 / variance_factor() ** 3)


def ratio_of_weights() -> Term:
    return sqrt(_squared_share())


of_weights = theorem(
    "lyapunov.weights",
    lambda: eq(CUBES / sqrt(SQUARES) ** 3, ratio_of_weights()),
    given=RATE,
    title="The weights' share of Lyapunov's ratio",
)


@theorem(
    "lyapunov.ratio", lambda: eq(RATIO, skew(R) * ratio_of_weights()), given=[*RATE, R > 0, R < 1]
)
def ratio(p: Proof) -> Lemma:
    """Lyapunov's ratio"""
    p.use(weights.cubes)
    p.have((SQUARES > 0) & (SPREAD > 0), by=p.use(weights.squares))
    scaled = p.have(eq(VARIANCE, SPREAD * SQUARES), by=[variance, weights.squares])
    deviation = p.have(eq(sqrt(VARIANCE), sqrt(SPREAD) * sqrt(SQUARES)), by=scaled)
    p.have(VARIANCE > 0, by=scaled)
    third = SPREAD * (R**2 + (1 - R) ** 2)
    top = p.calc(THIRD_MOMENTS).eq(CUBES * THIRD_MOMENT)
    top = top.eq(CUBES * third, by=one_loss)
    return (
        p.calc(RATIO)
        .eq(CUBES * third / (sqrt(SPREAD) * sqrt(SQUARES)) ** 3, by=[top, deviation])
        .eq(skew(R) * (CUBES / sqrt(SQUARES) ** 3))
        .eq(skew(R) * ratio_of_weights(), by=of_weights)
    )


bound = theorem(
    "lyapunov.bound",
    lambda: (ratio_of_weights() >= 0) & (ratio_of_weights() <= sqrt(alpha)),
    given=[alpha > 0, alpha <= SMALL],
    title="It is of order √α",
)


@theorem(
    "lyapunov.limit",
    lambda: for_small_alpha(
        abs(ratio_of_weights() - derive.limit_at_zero(ratio_of_weights(), alpha)) < epsilon
    ),
    given=[epsilon > 0],
)
def limit(p: Proof) -> Lemma:
    """Its part that depends on α, and so the ratio, tends to 0"""
    return p.have(p.goal, by=bound, choosing={alpha_0: proofs.minimum(SMALL, epsilon**2)})
