"""The sentence on the central limit theorem: the mean and variance of the weighted risk."""

from functools import cache

from vcforget.derivations import lemmas
from vcforget.derivations.paper import weights
from vcforget.derivations.setting import (
    HALF,
    RATE,
    SAMPLES,
    P,
    R,
    R_emp,
    alpha,
    coin,
    i,
    j,
    loss,
    mean,
    omega,
    theorem,
    w,
    weight,
    z,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, expect, function, indicator, ne, series
from vcforget.kernel.terms import Term, variable
from vcforget.steps import refutation
from vcforget.tactics import derive
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, termwise
from vcforget.witnessing import Witness

VARIANCE, SPREAD = mean((R_emp - R) ** 2), R * (1 - R)
LAWS, CENTRED = SAMPLES.args[0], function(z, loss(w, z) - R)
DEVIATION = series(weight(i) * CENTRED(omega(i)), i)


def _mean_inside(lag: Term, part: Term) -> Fact:
    """The mean of a weighted series is the weighted series of the means."""
    terms = function(lag, function(omega, part))
    return axiom("expectation_series", law=SAMPLES, G=function(i, weight(i)), T=terms, m=0)


@theorem("paper.mean", "The weighted risk has mean R", given=RATE, claim=eq(mean(R_emp), R))
def unbiased(p: Proof) -> Fact:
    one_sample = axiom("marginal", laws=LAWS, X=function(z, loss(w, z)), n=i)
    return (
        p.calc(mean(R_emp))
        .eq(series(weight(i) * mean(loss(w, omega(i))), i), _mean_inside(i, loss(w, omega(i))))
        .eq(weights.TOTAL * R, one_sample, by=termwise)
        .eq(R, weights.normalisation())
    ).fact


@refutation(
    "paper.clt_variance",
    "The variance as printed",
    given=RATE,
    claim=eq(VARIANCE, SPREAD),
)
def printed_variance(p: Proof) -> Witness:
    shows = {"the variance": VARIANCE, "the printed value": SPREAD}
    return Witness(
        {alpha: HALF, w: 0}, coin(HALF, 8), "a classifier that errs on a fair coin", shows
    )


@theorem(
    "variance.centred", "The deviation as one series", given=RATE, claim=eq(R_emp - R, DEVIATION)
)
def centred(p: Proof) -> list[Fact]:
    return [p.have(eq(R_emp - weights.TOTAL * R, DEVIATION), by=termwise), weights.normalisation()]


@theorem(
    "variance.one_loss",
    "The moments of one loss",
    claim=eq(expect(P, z, CENTRED(z)), 0)
    & eq(expect(P, z, CENTRED(z) ** 2), SPREAD)
    & eq(expect(P, z, abs(CENTRED(z)) ** 3), SPREAD * (R**2 + (1 - R) ** 2)),
)
def one_loss(p: Proof) -> list[Fact]:
    x, centre = variable("x"), variable("centre")
    moments = [p.have((R >= 0) & (R <= 1))]
    for power in (x, x**2, abs(x) ** 3):
        f = function(x, power)
        right, wrong = f(0 - centre), f(1 - centre)
        by_cases = eq(expect(P, z, f(loss(w, z) - centre)), right + R * (wrong - right))
        moments.append(at(p.have(by_cases, by=termwise), centre=R))
    return moments


_PAIR = CENTRED(omega(i)) * CENTRED(omega(j))


@theorem(
    "variance.covariance",
    "Losses at different lags are uncorrelated",
    claim=eq(mean(_PAIR), indicator(eq(j, i)) * SPREAD),
)
def covariance(p: Proof) -> list[Fact]:
    together = p.supposing(eq(j, i)).have(
        eq(mean(_PAIR), mean(CENTRED(omega(i)) ** 2)), by=termwise
    )
    square = axiom("marginal", laws=LAWS, X=function(z, CENTRED(z) ** 2), n=i)
    factors = axiom("independent_pair", laws=LAWS, X=CENTRED, Y=CENTRED, m=i, n=j)
    first = axiom("marginal", laws=LAWS, X=CENTRED, n=i)
    apart = p.supposing(ne(j, i)).have(eq(mean(_PAIR), 0), factors, first, one_loss())
    return [together, square, apart, one_loss()]


@theorem(
    "repaired.variance",
    "The variance is smaller by the factor V",
    given=RATE,
    claim=lambda: eq(VARIANCE, SPREAD * weights.variance_factor()),
)
def variance(p: Proof) -> Fact:
    this, whole = CENTRED(omega(i)), series(weight(j) * CENTRED(omega(j)), j)
    spread_out = p.have(eq(this * whole, series(weight(j) * _PAIR, j)), by=termwise)
    share = weight(i) * SPREAD
    only_term = lemmas.single_term(j=i, c=share)
    q = p.supposing(i >= 0)
    diagonal = q.have(eq(weight(j) * mean(_PAIR), indicator(eq(j, i)) * share), covariance())
    with_whole = (
        q.calc(mean(this * whole))
        .eq(mean(series(weight(j) * _PAIR, j)), spread_out, by=termwise)
        .eq(series(weight(j) * mean(_PAIR), j), _mean_inside(j, _PAIR))
        .eq(series(indicator(eq(j, i)) * share, j), diagonal, only_term, by=termwise)
        .eq(share, only_term)
    ).fact
    squared = series(weight(i) * (this * whole), i)
    expanded = p.have(eq(DEVIATION * whole, squared), by=termwise)
    return (
        p.calc(VARIANCE)
        .eq(mean(squared), centred(), expanded, by=termwise)
        .eq(series(weight(i) * mean(this * whole), i), _mean_inside(i, this * whole))
        .eq(weights.SQUARES * SPREAD, with_whole, weights.squares(), by=termwise)
        .eq(SPREAD * weights.variance_factor(), weights.squares())
    ).fact


@cache
def effective_size() -> Term:
    """So many equally weighted samples have the same variance."""
    size = variable("size")
    (root,) = derive.roots(eq(1 / size, weights.variance_factor()), size)
    return root


@theorem(
    "repaired.effective_size",
    "The effective sample size",
    given=RATE,
    claim=lambda: eq(VARIANCE, SPREAD / effective_size()),
)
def effective_sample_size(p: Proof) -> list[Fact]:
    return [variance()]
