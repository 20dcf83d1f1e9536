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
from vcforget.proofs import derive
from vcforget.proofs.legacy import refutation
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, termwise

VARIANCE, SPREAD = mean((R_emp - R) ** 2), R * (1 - R)
LAWS, CENTRED = SAMPLES.args[0], function(z, loss(w, z) - R)
DEVIATION = series(weight(i) * CENTRED(omega(i)), i)


def mean_inside(lag: Term, part: Term) -> Fact:
    """The mean of a weighted series is the weighted series of the means."""
    terms = function(lag, function(omega, part))
    return axiom("expectation_series", law=SAMPLES, G=function(i, weight(i)), T=terms, m=0)


@theorem("paper.mean", "The weighted risk has mean R", given=RATE, claim=eq(mean(R_emp), R))
def unbiased(p: Proof) -> Fact:
    one_sample = axiom("marginal", laws=LAWS, X=function(z, loss(w, z)), n=i)
    return (
        p.calc(mean(R_emp))
        .eq(series(weight(i) * mean(loss(w, omega(i))), i), mean_inside(i, loss(w, omega(i))))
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


def product(centred: Term) -> Term:
    return centred(omega(i)) * centred(omega(j))


def uncorrelated(p: Proof, centred: Term, moments: Fact) -> list[Fact]:
    """Reasons for the mean of `product`, where `moments` gives the mean 0 and the variance."""
    pair = mean(product(centred))
    together = p.supposing(eq(j, i)).have(eq(pair, mean(centred(omega(i)) ** 2)), by=termwise)
    square = axiom("marginal", laws=LAWS, X=function(z, centred(z) ** 2), n=i)
    factors = axiom("independent_pair", laws=LAWS, X=centred, Y=centred, m=i, n=j)
    first = axiom("marginal", laws=LAWS, X=centred, n=i)
    apart = p.supposing(ne(j, i)).have(eq(pair, 0), factors, first, moments)
    return [together, p.use(square), apart, moments]


@theorem(
    "variance.covariance",
    "Losses at different lags are uncorrelated",
    claim=eq(mean(product(CENTRED)), indicator(eq(j, i)) * SPREAD),
)
def covariance(p: Proof) -> list[Fact]:
    return uncorrelated(p, CENTRED, one_loss())


def mean_square(p: Proof, centred: Term, spread: Term, covariances: Fact) -> Fact:
    """The mean square of a weighted series of uncorrelated terms is spread·V."""
    this, whole = centred(omega(i)), series(weight(j) * centred(omega(j)), j)
    pair, deviation = product(centred), series(weight(i) * this, i)
    spread_out = p.have(eq(this * whole, series(weight(j) * pair, j)), by=termwise)
    share = weight(i) * spread
    only_term = lemmas.single_term(j=i, c=share)
    q = p.supposing(i >= 0)
    diagonal = q.have(eq(weight(j) * mean(pair), indicator(eq(j, i)) * share), covariances)
    with_whole = (
        q.calc(mean(this * whole))
        .eq(mean(series(weight(j) * pair, j)), spread_out, by=termwise)
        .eq(series(weight(j) * mean(pair), j), mean_inside(j, pair))
        .eq(series(indicator(eq(j, i)) * share, j), diagonal, only_term, by=termwise)
        .eq(share, only_term)
    ).fact
    squared = series(weight(i) * (this * whole), i)
    expanded = p.have(eq(deviation * whole, squared), by=termwise)
    return (
        p.calc(mean(deviation**2))
        .eq(mean(squared), expanded, by=termwise)
        .eq(series(weight(i) * mean(this * whole), i), mean_inside(i, this * whole))
        .eq(weights.SQUARES * spread, with_whole, weights.squares(), by=termwise)
        .eq(spread * weights.variance_factor(), weights.squares())
    ).fact


@theorem(
    "repaired.variance",
    "The variance is smaller by the factor V",
    given=RATE,
    claim=lambda: eq(VARIANCE, SPREAD * weights.variance_factor()),
)
def variance(p: Proof) -> list[Fact]:
    same = p.have(eq(VARIANCE, mean(DEVIATION**2)), centred(), by=termwise)
    return [same, mean_square(p, CENTRED, SPREAD, covariance())]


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
