"""Fitting the mean of a Gaussian, where AIC's penalty is exact at every α."""

from functools import partial

from vcforget.derivations.paper import variance, weights
from vcforget.derivations.setting import (
    HALF,
    RATE,
    SAMPLES,
    TYPICAL,
    P,
    i,
    j,
    loss,
    mean,
    omega,
    w,
    weight,
    z,
)
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    PI,
    bounded,
    eq,
    expect,
    forall,
    function,
    implies,
    indicator,
    log,
    series,
    summable,
    total,
)
from vcforget.kernel.sorts import INT, POINT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import legacy as steps
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

F, X = variable("F", SEQUENCE), variable("X", (POINT, REAL))
M, mu, v, theta = map(variable, ["M", "m", "v", "theta"])
d, c = variable("d", INT), variable("c", INT)
coordinate, variances = variable("x", (INT, X.sort)), variable("v", SEQUENCE)
_COIN = function(z, loss(w, z))
_EXAMPLE = TYPICAL.but(
    {F: function(i, 1), X: _COIN, v: HALF**2, mu: HALF}
    | {coordinate: function(c, _COIN), variances: function(c, HALF**2), d: 2}
)
theorem = partial(steps.theorem, example=_EXAMPLE)


@theorem(
    "gaussian.converges",
    "The weighted series of a bounded sequence converges",
    given=[*RATE, bounded(F(i), i)],
    claim=summable(weight(i) * F(i), i),
)
def converges(p: Proof) -> Fact:
    p.take(bounded(F(i), i), M)
    above = function(i, M * weight(i))
    sizes = [instance(p.context.given[-1], i), p.have(weight(i) > 0)]
    each = p.have(abs(weight(i) * F(i)) <= above(i), *sizes, by=in_isolation)
    rule = axiom("series_dominated", F=function(i, weight(i) * F(i)), G=above, m=0)
    return p.use(rule, each, p.have(summable(above(i), i)))


def _converging(p: Proof, *bodies: Term) -> list[Fact]:
    """That each weighted series converges, for a body that is bounded in the lag j."""
    return [p.use(converges(F=function(j, body))) for body in bodies]


def weighted(f: Term) -> Term:
    return series(weight(j) * f(omega(j)), j)


def log_loss(centre: Term) -> Term:
    """−log of the density at X(z) of a Gaussian with this mean and variance v."""
    return function(z, (X(z) - centre) ** 2 / (2 * v) + log(2 * PI * v) / 2)


FITTED = series(weight(i) * X(omega(i)), i)
_BOUNDED, _CENTRED = bounded(X(z), z), function(z, X(z) - mu)
_MOMENTS = (eq(expect(P, z, X(z)), mu), eq(expect(P, z, _CENTRED(z) ** 2), v))


@theorem(
    "gaussian.fit",
    "The weighted mean minimises the weighted log-loss",
    given=[*RATE, _BOUNDED, v > 0],
    claim=eq(
        weighted(log_loss(theta)), weighted(log_loss(FITTED)) + (theta - FITTED) ** 2 / (2 * v)
    ),
)
def fit(p: Proof) -> list[Fact]:
    p.keep(*_converging(p, X(omega(j)), *(log_loss(x)(omega(j)) for x in (theta, mu, FITTED))))
    slope, level = (mu - theta) / v, (theta**2 - mu**2) / (2 * v)
    apart = weighted(log_loss(theta)) - weighted(log_loss(mu))
    linear = p.have(eq(apart, slope * FITTED + level * weights.TOTAL), by=termwise)
    return [at(linear, m=FITTED), weights.normalisation()]


@theorem(
    "gaussian.error",
    "The weighted mean has variance v·V",
    given=[*RATE, _BOUNDED, *_MOMENTS],
    claim=lambda: eq(mean((FITTED - mu) ** 2), v * weights.variance_factor()),
)
def error(p: Proof) -> list[Fact]:
    this, whole, pair = _CENTRED(omega(j)), weighted(_CENTRED), variance.product(_CENTRED)
    with_whole = mean(this * whole)
    bodies = (X(omega(j)), this, pair, mean(pair), this * whole, with_whole)
    p.keep(*_converging(p, *bodies))
    shift = p.have(eq(expect(P, z, _CENTRED(z)), expect(P, z, X(z)) - mu), by=termwise)
    moments = p.have(eq(shift.claim.args[0], 0) & _MOMENTS[1], shift)
    covariances = p.have(
        eq(mean(pair), indicator(eq(j, i)) * v), *variance.uncorrelated(p, _CENTRED, moments)
    )
    centred = p.have(eq(FITTED - mu * weights.TOTAL, whole), by=termwise)
    square = variance.mean_square(p, _CENTRED, v, covariances)
    same = eq(mean((FITTED - mu) ** 2), square.claim.args[0])
    return [square, p.have(same, centred, weights.normalisation(), by=termwise)]


OPTIMISM = expect(P, z, log_loss(FITTED)(z)) - weighted(log_loss(FITTED))


@theorem(
    "gaussian.one_coordinate",
    "The optimism of one fitted mean",
    given=[*RATE, _BOUNDED, *_MOMENTS, v > 0],
    claim=lambda: eq(mean(OPTIMISM), weights.variance_factor()),
)
def one_coordinate(p: Proof) -> Fact:
    true = log_loss(mu)
    p.keep(
        *_converging(
            p, X(omega(j)), log_loss(FITTED)(omega(j)), true(omega(j)), mean(true(omega(j)))
        )
    )
    least, slope = expect(P, z, true(z)), (mu - theta) / v
    linear = least + slope * expect(P, z, X(z)) + (theta**2 - mu**2) / (2 * v)
    risk = p.have(eq(expect(P, z, log_loss(theta)(z)), linear), by=termwise)
    miss = (FITTED - mu) ** 2
    split = p.have(
        eq(OPTIMISM, least - weighted(true) + miss / v),
        at(risk, theta=FITTED),
        p.use(fit(theta=mu)),
    )
    one_sample = p.use(axiom("marginal", laws=variance.LAWS, X=true, n=j))
    unbiased = (
        p.calc(mean(weighted(true)))
        .eq(series(weight(j) * mean(true(omega(j))), j), variance.mean_inside(j, true(omega(j))))
        .eq(series(weight(j), j) * least, one_sample, by=termwise)
        .eq(least, weights.normalisation())
    ).fact
    return (
        p.calc(mean(OPTIMISM))
        .eq(least - mean(weighted(true)) + mean(miss) / v, split, by=termwise)
        .eq(weights.variance_factor(), unbiased, p.use(error()))
    ).fact


_AT_COORDINATE = {X: coordinate(c), v: variances(c), mu: expect(P, z, coordinate(c, z))}
FITTED_COORDINATE = substitute(FITTED, _AT_COORDINATE)
_EACH = substitute(OPTIMISM, _AT_COORDINATE)
_IN_USE = (1 <= c) & (c <= d)
_KNOWN_VARIANCES = forall(c, implies(_IN_USE, substitute(_MOMENTS[1] & (v > 0), _AT_COORDINATE)))


@theorem(
    "future.aic_gaussian",
    "For the mean of a Gaussian in d dimensions, the optimism is exactly V·d",
    given=[*RATE, d >= 0, bounded(coordinate(c, z), c, z), _KNOWN_VARIANCES],
    claim=lambda: eq(mean(total(_EACH, c, 1, d)), weights.variance_factor() * d),
    note="The model is Gaussian with known variances v(c), so its log-loss is a sum over the "
    "coordinates x(c, z). The claim is the mean of risk less weighted risk at the best fit, which "
    "is the weighted mean and wears a hat. The samples have any one bounded law with those "
    "variances: the kernel has no mean of an unbounded variable, so Gaussian samples are not "
    "covered.",
)
def exact(p: Proof) -> Fact:
    bodies = (X(omega(j)), log_loss(FITTED)(omega(j)))
    p.keep(*_converging(p, *(substitute(body, _AT_COORDINATE) for body in bodies)))
    one = facts.instantiate(one_coordinate(), _AT_COORDINATE)
    each = p.supposing(_IN_USE).use(one, instance(_KNOWN_VARIANCES, c))
    terms, factor = function(c, function(omega, _EACH)), weights.variance_factor()
    return (
        p.calc(mean(total(_EACH, c, 1, d)))
        .eq(total(mean(_EACH), c, 1, d), axiom("expectation_sum", law=SAMPLES, T=terms, m=1, n=d))
        .eq(total(factor, c, 1, d), each, by=termwise)
        .eq(factor * d, sum_constant(m=1, n=d, c=factor))
    ).fact
