"""Theorem D's random number of ghost samples, and the mean of the growth function at it."""

from vcforget import library, proofs
from vcforget.library import geometric, sauer
from vcforget.library.geometric import capped, capped_geometric, size
from vcforget.proofs import Lemma, Proof, Term, define, eq, exp, floor, forall, function, log, rules

from .. import cited
from ..general import RECENT, N, V, a, recent_sum, x
from ..setting import VC_AT_MOST, growth
from ..symbols import h, i, n
from . import tilting
from .definitions import largest, m
from .growth import with_one_pattern
from .tilting import FOR_D, LOG_COUNT_VC, MEAN_GHOSTS, SPREAD, base, lam, per_point, theorem

sizes = proofs.variable(
    "K", (proofs.INTEGER, proofs.INTEGER), "the number of ghost samples for each lag"
)
TILT = function(i, 1 - exp(-(lam * a(i))))
over_sizes = proofs.Draw(sizes, proofs.independent(i, capped_geometric(TILT(i), m))).E
GHOSTS = define("N", floor(recent_sum(capped(sizes(i), m))), "the number of ghost samples in all")
# The growth function may not stand under E, so each kind of class has a count that bounds it.
COUNT_LINEAR = function(N, base + per_point * N)
COUNT_VC = function(N, exp(log(1 + 1 / SPREAD) * N) * SPREAD**h)


def _is_count(count: Term, log_mean: Term) -> Term:
    return (growth(GHOSTS) <= count(GHOSTS)) & (over_sizes(count(GHOSTS)) <= exp(log_mean))


ROW_LENGTH = proofs.maximum(0, proofs.minimum(sizes(i), m + 1))
_ALL_CAPPED = recent_sum(capped(sizes(i), m))


@theorem(
    "geometric.ghosts",
    proofs.all_of(eq(GHOSTS, _ALL_CAPPED), eq(GHOSTS, recent_sum(ROW_LENGTH)), GHOSTS >= 0),
    given=[n >= 0, m >= 0],
)
def ghosts(p: Proof) -> None:
    """The ghosts of all lags"""
    p.have(eq(_ALL_CAPPED, recent_sum(ROW_LENGTH)), by=geometric.capped_count)
    p.use(library.whole_sum.at(k=function(i, ROW_LENGTH)))
    p.have(recent_sum(ROW_LENGTH) >= 0)


TILTED = (forall(i, a(i) >= 0), lam > 0)


@theorem(
    "geometric.tilts",
    forall(i, proofs.all_of(0 <= TILT(i), TILT(i) < 1, geometric.is_law(TILT(i)))),
    given=[*TILTED, m >= 0],
)
def laws_exist(p: Proof) -> Lemma:
    """Each lag has such a law"""
    return p.use(geometric.law.at(x=TILT(i)))


_ODDS = exp(lam * a(i)) - 1  # the mean number of ghosts for lag i, if there were no cap


with proofs.section(given=FOR_D):

    @theorem("geometric.odds", (recent_sum(_ODDS) <= MEAN_GHOSTS) & (MEAN_GHOSTS > 0), given=n >= 0)
    def odds(p: Proof) -> Lemma:
        """The mean numbers of ghosts add up to at most M"""
        curvature = (exp(lam * largest) - 1 - lam * largest) / largest**2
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

    _own_size = proofs.Draw(size, capped_geometric(TILT(i), m))

    @theorem(
        "count.linear",
        _is_count(COUNT_LINEAR, tilting.LOG_COUNT_LINEAR),
        given=[*tilting.LINEAR_GROWTH, n >= 0, m >= 0],
        example=with_one_pattern(tilting.EXAMPLE),
    )
    def linear(p: Proof) -> Lemma:
        """The mean count, for a growth function below a line"""
        for known in (laws_exist, ghosts, odds):
            p.use(known)
        one = (
            p.calc(over_sizes(capped(sizes(i), m)))
            .eq(_own_size.E(capped(size, m)), by=rules.marginal)
            .le(TILT(i) / (1 - TILT(i) * 1), by=geometric.discounted)
            .eq(_ODDS)
        )
        mean = (
            p.calc(over_sizes(_ALL_CAPPED))
            .eq(recent_sum(over_sizes(capped(sizes(i), m))), by=rules.expectation_sum)
            .le(recent_sum(_ODDS), by=one)
            .le(MEAN_GHOSTS)
        )
        return (
            p.calc(over_sizes(COUNT_LINEAR(GHOSTS)))
            .eq(base + per_point * over_sizes(_ALL_CAPPED), by=ghosts)
            .le(base + per_point * MEAN_GHOSTS, by=mean)
            .eq(exp(tilting.LOG_COUNT_LINEAR))
        )

    @theorem(
        "count.vc", _is_count(COUNT_VC, LOG_COUNT_VC), given=[*VC_AT_MOST, h >= 1, n >= 0, m >= 0]
    )
    def by_dimension(p: Proof) -> list[Lemma]:
        """The mean count, for a class of VC dimension h"""
        for known in (laws_exist, ghosts, odds):
            p.use(known)
        p.have(SPREAD >= 1)
        q = p.supposing(x >= 1, eq(x, SPREAD))
        rate = log(1 + 1 / x)
        within = (
            q.calc(growth(GHOSTS))
            .le(sauer.S(GHOSTS, h), by=cited.sauer_shelah)
            .le(exp(rate * GHOSTS) * x**h, by=sauer.chernoff)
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
            .eq(exp(h * log(proofs.EULER * x)))
        )
        return [within, mean]
