"""Fitting the mean of a Gaussian, where AIC's penalty is exact at every α."""

from vcforget import proofs
from vcforget.proofs import Lemma, Proof, Term, bounded, eq, function, rules, series, total

from ..general import SEQUENCE
from ..paper import variance, weights
from ..paper.derived import TOTAL, variance_factor
from ..setting import RATE, E, one_sample, weight
from ..symbols import i, j, omega, z
from . import definitions, statements
from .definitions import FITTED, OPTIMISM, X, c, d, log_loss, mu, theorem, theta, v, weighted

F, M = proofs.variable("F", SEQUENCE), proofs.variable("M")
_BOUNDED, _CENTRED = bounded(X(z), z), function(z, X(z) - mu)


@theorem(
    "gaussian.converges",
    proofs.summable(weight(i) * F(i), i),
    given=[*RATE, bounded(F(i), i)],
    example=definitions.EXAMPLE.at({F: function(i, 1)}),
)
def converges(p: Proof) -> list[Lemma]:
    """The weighted series of a bounded sequence converges"""
    within = p.obtain(M, by=bounded(F(i), i))
    return [rules.series_dominated.at(G=function(i, M * weight(i))), within, p.have(weight(i) > 0)]


def _converging(p: Proof, *bodies: Term) -> None:
    """Each weighted series converges, for a body that is bounded in the lag j."""
    for body in bodies:
        p.use(converges.at(F=function(j, body)))


@theorem(
    "gaussian.fit",
    eq(weighted(log_loss(theta)), weighted(log_loss(FITTED)) + (theta - FITTED) ** 2 / (2 * v)),
    given=[*RATE, _BOUNDED, v > 0],
)
def fit(p: Proof) -> list[Lemma]:
    """The weighted mean minimises the weighted log-loss"""
    _converging(p, X(omega(j)), *(log_loss(centre, omega(j)) for centre in (theta, mu, FITTED)))
    slope, level = (mu - theta) / v, (theta**2 - mu**2) / (2 * v)
    change = weighted(log_loss(theta)) - weighted(log_loss(mu))
    return [p.have(eq(change, slope * FITTED + level * TOTAL)).at(m=FITTED), weights.normalisation]


with proofs.section(given=[*RATE, _BOUNDED, definitions.HAS_MEAN, definitions.HAS_VARIANCE]):

    @theorem("gaussian.error", lambda: eq(E((FITTED - mu) ** 2), v * variance_factor()))
    def error(p: Proof) -> None:
        """The weighted mean has variance v·V"""
        this, whole, pair = _CENTRED(omega(j)), weighted(_CENTRED), variance.product(_CENTRED)
        _converging(p, X(omega(j)), this, pair, E(pair), this * whole, E(this * whole))
        no_mean = p.calc(one_sample.E(_CENTRED(z))).eq(one_sample.E(X(z)) - mu).eq(0)
        centred = p.calc(FITTED - mu).eq(FITTED - mu * TOTAL, by=weights.normalisation).eq(whole)
        p.have(eq(E((FITTED - mu) ** 2), E(whole**2)), by=centred)
        variance.mean_square(p, _CENTRED, v, variance.uncorrelated(p, _CENTRED, v, no_mean))

    @theorem("gaussian.one_coordinate", lambda: eq(E(OPTIMISM), variance_factor()), given=v > 0)
    def one_coordinate(p: Proof) -> Lemma:
        """The optimism of one fitted mean"""
        true, mean = log_loss(mu), one_sample.E
        _converging(p, X(omega(j)), log_loss(FITTED, omega(j)), true(omega(j)), E(true(omega(j))))
        least, miss = mean(true(z)), (FITTED - mu) ** 2
        linear = least + (mu - theta) / v * mean(X(z)) + (theta**2 - mu**2) / (2 * v)
        risk = p.have(eq(mean(log_loss(theta, z)), linear))
        split = p.have(eq(OPTIMISM, least - weighted(true) + miss / v), by=[risk, fit])
        unbiased = (
            p.calc(E(weighted(true)))
            .eq(series(weight(j) * E(true(omega(j))), j), by=rules.expectation_series)
            .eq(TOTAL * least, by=rules.marginal)
            .eq(least, by=weights.normalisation)
        )
        return (
            p.calc(E(OPTIMISM))
            .eq(least - E(weighted(true)) + E(miss) / v, by=split)
            .eq(variance_factor(), by=[unbiased, error])
        )


@statements.aic_gaussian.proof
def exact(p: Proof) -> Lemma:
    bodies = (X(omega(j)), log_loss(FITTED, omega(j)))
    _converging(p, *(body.where(definitions.AT_COORDINATE) for body in bodies))
    return (
        p.calc(E(total(statements.EACH_OPTIMISM, c, 1, d)))
        .eq(total(E(statements.EACH_OPTIMISM), c, 1, d), by=rules.expectation_sum)
        .eq(
            total(variance_factor(), c, 1, d),
            by=[one_coordinate.at(definitions.AT_COORDINATE), definitions.KNOWN_VARIANCES],
        )
        .eq(variance_factor() * d)
    )


aic, bic = statements.aic, statements.bic
