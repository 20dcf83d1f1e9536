"""Theorem D's random number of ghost samples, and the mean of the growth function at it."""

from vcforget import library
from vcforget.derivations import cited
from vcforget.derivations.general import RECENT, N, V, a, recent_sum, x, y
from vcforget.derivations.paper import counting
from vcforget.derivations.repaired import geometric
from vcforget.derivations.repaired.definitions import largest, m
from vcforget.derivations.repaired.geometric import capped, capped_geometric, size
from vcforget.derivations.repaired.growth import with_one_pattern
from vcforget.derivations.repaired.tilting import (
    BELOW_LINE,
    EXAMPLE,
    FOR_D,
    LINEAR_GROWTH,
    LOG_COUNT_LINEAR,
    LOG_COUNT_VC,
    MEAN_GHOSTS,
    SPREAD,
    base,
    lam,
    per_point,
    theorem,
)
from vcforget.derivations.setting import VC_AT_MOST, growth, h, i, n, sauer_sum
from vcforget.proofs import (
    EULER,
    INTEGER,
    Draw,
    Lemma,
    Proof,
    Term,
    all_of,
    define,
    eq,
    exp,
    floor,
    forall,
    function,
    independent,
    log,
    maximum,
    minimum,
    rules,
    substitute,
    variable,
)

sizes = variable("K", (INTEGER, INTEGER), "the number of ghost samples for each lag")
TILT = function(i, 1 - exp(-(lam * a(i))))
over_sizes = Draw(sizes, independent(i, capped_geometric(TILT(i), m))).E
GHOSTS = define("N", floor(recent_sum(capped(sizes(i), m))), "the number of ghost samples in all")
# The growth function may not stand under E, so each kind of class has a count that bounds it.
COUNT_LINEAR = function(N, base + per_point * N)
COUNT_VC = function(N, exp(log(1 + 1 / SPREAD) * N) * SPREAD**h)


def _is_count(count: Term, log_mean: Term) -> Term:
    return (growth(GHOSTS) <= count(GHOSTS)) & (over_sizes(count(GHOSTS)) <= exp(log_mean))


ROW_LENGTH = maximum(0, minimum(sizes(i), m + 1))
_ALL_CAPPED = recent_sum(capped(sizes(i), m))


@theorem(
    "geometric.ghosts",
    title="The ghosts of all lags",
    given=[n >= 0, m >= 0],
    claim=all_of(eq(GHOSTS, _ALL_CAPPED), eq(GHOSTS, recent_sum(ROW_LENGTH)), GHOSTS >= 0),
)
def ghosts(p: Proof) -> None:
    p.have(eq(_ALL_CAPPED, recent_sum(ROW_LENGTH)), by=geometric.capped_count)
    p.use(library.whole_sum.at(k=function(i, ROW_LENGTH)))
    p.have(recent_sum(ROW_LENGTH) >= 0)


TILTED = (forall(i, a(i) >= 0), lam > 0)


@theorem(
    "geometric.tilts",
    title="Each lag has such a law",
    given=[*TILTED, m >= 0],
    claim=forall(i, all_of(0 <= TILT(i), TILT(i) < 1, geometric.is_law(TILT(i)))),
)
def laws_exist(p: Proof) -> Lemma:
    p.have((0 <= TILT(i)) & (TILT(i) < 1))
    return p.use(geometric.law.at(x=TILT(i)))


_ODDS = exp(lam * a(i)) - 1  # the mean number of ghosts for lag i, if there were no cap


@theorem(
    "geometric.odds",
    title="The mean numbers of ghosts add up to at most M",
    given=[*FOR_D, n >= 0],
    claim=(recent_sum(_ODDS) <= MEAN_GHOSTS) & (MEAN_GHOSTS > 0),
)
def odds(p: Proof) -> Lemma:
    curvature = (exp(lam * largest) - 1 - lam * largest) / largest**2
    p.have(curvature >= 0, by=rules.exp_tangent)
    p.have(MEAN_GHOSTS > 0)
    each = p.supposing(*RECENT).have(
        _ODDS <= lam * a(i) + curvature * a(i) ** 2,
        by=library.exp_excess.at(x=lam * largest, c=a(i) / largest),
    )
    p.have(recent_sum(a(i)) <= 1, by=library.partial_sum)
    p.have(recent_sum(a(i) ** 2) <= V, by=library.partial_sum)
    added = p.calc(recent_sum(_ODDS))
    return added.le(lam * recent_sum(a(i)) + curvature * recent_sum(a(i) ** 2), by=each).le(
        MEAN_GHOSTS
    )


_own_size = Draw(size, capped_geometric(TILT(i), m))


@theorem(
    "count.linear",
    title="The mean count, for a growth function below a line",
    given=[*FOR_D, *LINEAR_GROWTH, n >= 0, m >= 0],
    claim=_is_count(COUNT_LINEAR, LOG_COUNT_LINEAR),
    example=with_one_pattern(EXAMPLE),
)
def linear(p: Proof) -> Lemma:
    for known in (laws_exist, ghosts, odds):
        p.use(known)
    one = (
        p.calc(over_sizes(capped(sizes(i), m)))
        .eq(_own_size.E(capped(size, m)), by=rules.marginal)
        .eq(_own_size.E(substitute(geometric.DISCOUNTED, {y: 1})))
        .le(TILT(i) / (1 - TILT(i) * 1), by=geometric.discounted)
        .eq(_ODDS)
    )
    mean = (
        p.calc(over_sizes(_ALL_CAPPED))
        .eq(recent_sum(over_sizes(capped(sizes(i), m))), by=rules.expectation_sum)
        .le(recent_sum(_ODDS), by=one)
        .le(MEAN_GHOSTS)
    )
    p.have(growth(GHOSTS) <= COUNT_LINEAR(GHOSTS), by=BELOW_LINE)
    return (
        p.calc(over_sizes(COUNT_LINEAR(GHOSTS)))
        .eq(base + per_point * over_sizes(_ALL_CAPPED), by=ghosts)
        .le(base + per_point * MEAN_GHOSTS, by=mean)
        .eq(exp(LOG_COUNT_LINEAR))
    )


@theorem(
    "sauer.chernoff",
    title="Chernoff's bound on Sauer's sum",
    given=[n >= 0, h >= 0, x >= 1],
    claim=sauer_sum(n, h) <= exp(log(1 + 1 / x) * n) * x**h,
)
def sauer(p: Proof) -> None:
    counting.by_pascal(p, sauer_sum(n, h) <= (1 + 1 / x) ** n * x**h, step=[rules.power_next])
    p.have(eq((1 + 1 / x) ** n, exp(log(1 + 1 / x) * n)))


@theorem(
    "count.vc",
    title="The mean count, for a class of VC dimension h",
    given=[*FOR_D, *VC_AT_MOST, h >= 1, n >= 0, m >= 0],
    claim=_is_count(COUNT_VC, LOG_COUNT_VC),
)
def by_dimension(p: Proof) -> list[Lemma]:
    for known in (laws_exist, ghosts, odds):
        p.use(known)
    p.have(SPREAD >= 1)
    q = p.supposing(x >= 1, eq(x, SPREAD))
    rate = log(1 + 1 / x)
    within = (
        q.calc(growth(GHOSTS))
        .le(sauer_sum(GHOSTS, h), by=cited.sauer_shelah)
        .le(exp(rate * GHOSTS) * x**h, by=sauer)
    )
    lag = q.supposing(*RECENT)
    lag.have((0 <= _ODDS) & (_ODDS <= exp(lam * largest)))
    lag.have((MEAN_GHOSTS / h <= x - _ODDS) & (_ODDS < x))
    exponent, share = rate * capped(size, m), h / MEAN_GHOSTS * _ODDS
    one = (
        lag.calc(_own_size.E(exp(exponent)))
        .le(exp(_ODDS / (x - _ODDS)), by=geometric.generating)
        .le(exp(share))
    )
    shares = q.calc(recent_sum(share)).eq(h / MEAN_GHOSTS * recent_sum(_ODDS)).le(h)
    exponents = recent_sum(rate * capped(sizes(i), m))
    added = q.calc(rate * GHOSTS).eq(rate * _ALL_CAPPED).eq(exponents)
    mean = (
        q.calc(over_sizes(exp(rate * GHOSTS) * x**h))
        .eq(over_sizes(exp(exponents)) * x**h, by=added)
        .le(exp(recent_sum(share)) * x**h, by=[library.exp_sum, one])
        .le(exp(h) * x**h, by=shares)
        .eq(exp(h * log(EULER * x)))
    )
    return [within, mean]
