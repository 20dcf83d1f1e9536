"""The sentence on the central limit theorem: the mean and variance of the weighted risk."""

from vcforget import library
from vcforget.derivations.general import x, y
from vcforget.derivations.paper import statements, weights
from vcforget.derivations.paper.derived import (
    SPREAD,
    SQUARES,
    TOTAL,
    VARIANCE,
    effective_size,
    variance_factor,
)
from vcforget.derivations.repaired import statements as repairs
from vcforget.derivations.setting import (
    HALF,
    RATE,
    E,
    R,
    R_emp,
    alpha,
    i,
    j,
    loss,
    omega,
    one_sample,
    theorem,
    w,
    weight,
    z,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    Witness,
    eq,
    finite_model,
    function,
    indicator,
    ne,
    rules,
    series,
)

CENTRED = function(z, loss(w, z) - R)
CENTRED_SERIES = series(weight(i) * CENTRED(omega(i)), i)
THIRD_MOMENT = one_sample.E(abs(CENTRED(z)) ** 3)


@theorem("paper.mean", title="The weighted risk has mean R", given=RATE, claim=eq(E(R_emp), R))
def unbiased(p: Proof) -> Lemma:
    return (
        p.calc(E(R_emp))
        .eq(series(weight(i) * E(loss(w, omega(i))), i), by=rules.expectation_series)
        .eq(TOTAL * R, by=rules.marginal)
        .eq(R, by=weights.normalisation)
    )


@statements.clt_variance.proof
def printed_variance(p: Proof) -> Witness:
    coin = finite_model([HALF, HALF], horizon=8, about="a classifier that errs on a fair coin")
    return coin.at(
        {alpha: HALF, w: 0}, shows={"the variance": VARIANCE, "the printed value": SPREAD}
    )


@theorem(
    "variance.centred",
    title="The deviation as one series",
    given=RATE,
    claim=eq(R_emp - R, CENTRED_SERIES),
)
def centred(p: Proof) -> Lemma:
    return p.calc(R_emp - R).eq(R_emp - TOTAL * R, by=weights.normalisation).eq(CENTRED_SERIES)


@theorem(
    "variance.one_loss",
    title="The moments of one loss",
    claim=eq(one_sample.E(CENTRED(z)), 0)
    & eq(one_sample.E(CENTRED(z) ** 2), SPREAD)
    & eq(THIRD_MOMENT, SPREAD * (R**2 + (1 - R) ** 2)),
)
def one_loss(p: Proof) -> list[Lemma]:
    moments = []
    for f in (function(x, x), function(x, x**2), function(x, abs(x) ** 3)):
        if_right, if_wrong = f(0 - y), f(1 - y)
        by_cases = eq(one_sample.E(f(loss(w, z) - y)), if_right + R * (if_wrong - if_right))
        moments.append(p.have(by_cases))
    return moments


def product(centred: Term) -> Term:
    return centred(omega(i)) * centred(omega(j))


def uncorrelated(p: Proof, centred: Term, spread: Term, moments: Lemma) -> Lemma:
    """`moments` says that `centred`, a function of a sample, has mean 0 and variance `spread`."""
    now, then, both = centred(omega(i)), centred(omega(j)), E(product(centred))
    together = p.supposing(eq(j, i)).calc(both).eq(E(now**2))
    together = together.eq(one_sample.E(centred(z) ** 2), by=rules.marginal).eq(spread, by=moments)
    separately = (
        p.supposing(ne(j, i))
        .calc(both)
        .eq(E(now) * E(then), by=rules.independent_pair)
        .eq(one_sample.E(centred(z)) * E(then), by=rules.marginal)
        .eq(0, by=moments)
    )
    return p.have(eq(both, indicator(eq(j, i)) * spread), by=[together, separately])


@theorem(
    "variance.covariance",
    title="Losses at different lags are uncorrelated",
    claim=eq(E(product(CENTRED)), indicator(eq(j, i)) * SPREAD),
)
def covariance(p: Proof) -> Lemma:
    return uncorrelated(p, CENTRED, SPREAD, one_loss)


def mean_square(p: Proof, centred: Term, spread: Term, covariances: Lemma) -> Lemma:
    """The mean square of a weighted series of uncorrelated terms is spread·V."""
    this, whole = centred(omega(i)), series(weight(j) * centred(omega(j)), j)
    q, share = p.supposing(i >= 0), weight(i) * spread
    only_term = q.use(library.single_term.at(j=i, c=share))
    with_whole = (
        q.calc(E(this * whole))
        .eq(E(series(weight(j) * product(centred), j)))
        .eq(series(weight(j) * E(product(centred)), j), by=rules.expectation_series)
        .eq(series(indicator(eq(j, i)) * share, j), by=covariances)
        .eq(share, by=only_term)
    )
    spread_out = series(weight(i) * (this * whole), i)
    return (
        p.calc(E(series(weight(i) * this, i) ** 2))
        .eq(E(spread_out), by=eq(series(weight(i) * this, i) * whole, spread_out))
        .eq(series(weight(i) * E(this * whole), i), by=rules.expectation_series)
        .eq(SQUARES * spread, by=[with_whole, weights.squares])
        .eq(spread * variance_factor(), by=weights.squares)
    )


@repairs.variance.proof
def variance(p: Proof) -> None:
    p.have(eq(VARIANCE, E(CENTRED_SERIES**2)), by=centred)
    mean_square(p, CENTRED, SPREAD, covariance)


effective_sample_size = theorem(
    "repaired.effective_size",
    title="The effective sample size",
    given=RATE,
    claim=lambda: eq(VARIANCE, SPREAD / effective_size()),
    using=variance,
)
