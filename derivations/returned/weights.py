"""Exponential weights, with or without an end, and all that the bounds need to know of them."""

from dataclasses import dataclass
from functools import reduce

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, Term, eq, exp, function, log, rules, series, total

from ..general import TAIL, WEIGHTS, a, recent_sum, s, x, y
from ..paper import weights
from ..repaired import drift
from ..repaired.definitions import FINITE_WEIGHT, T, Values
from ..setting import RATE, weight
from ..symbols import alpha, i, n
from . import summaries
from .summaries import POWERS, WITHIN_MEAN_LAG, cubes, has_sum, largest, mean_lag, samples, variance
from .tilts import theorem

CONDITIONS = (
    *WEIGHTS,
    *summaries.HAS_VARIANCE,
    *summaries.HAS_CUBES,
    *has_sum(4),
    *summaries.HAS_LARGEST,
    WITHIN_MEAN_LAG,
)
KEPT = 1 - alpha


@dataclass(frozen=True)
class Family:
    """Weights with closed forms, and the steps that prove them."""

    name: str
    words: str
    given: tuple[Term, ...]
    values: Values
    conditions: proofs.Step
    tail: Term  # the weight from lag n on
    cutoff: tuple[Term, ...]  # what n must meet for that
    tail_step: proofs.Step


def _faded(steps: Term) -> Term:
    return exp(steps * log(KEPT))


def _geometric(ratio: Term, terms: int) -> Term:
    """1 + ratio + … The quotient that equals it would lose digits for a ratio near 1."""
    return reduce(lambda rest, _: 1 + ratio * rest, range(terms - 2), 1 + ratio)


def _raised(base: Term, power: int) -> Term:
    return base if power == 1 else base**power


_ENDLESS = {a: weight, largest: alpha, mean_lag: KEPT / alpha} | {
    total_: _raised(alpha, power - 1) / _geometric(KEPT, power) for power, total_ in POWERS.items()
}


@theorem("weights.endless", proofs.all_of(*CONDITIONS).where(_ENDLESS), given=RATE)
def endless(p: Proof) -> None:
    """The paper's weights, as the returned bounds need them"""
    for known in (weights.normalisation, weights.squares, weights.cubes):
        p.use(known)
    p.have(WITHIN_MEAN_LAG.where(_ENDLESS), by=drift.partial_lag)


endless_tail = theorem(
    "weights.endless_tail",
    TAIL.where(_ENDLESS) <= _faded(n),
    given=[*RATE, n >= 0],
    using=weights.tail,
    title="Their weight from lag n on",
)

ENDLESS = Family(
    "exponential",
    "with exponential weights",
    *(RATE, _ENDLESS, endless, _faded(n), (), endless_tail),
)

# At α = 0 the closed forms would be 0/0, and this indicator puts in their limits.
_EQUAL = proofs.indicator(eq(alpha, 0))
_HISTORY = (alpha >= 0, alpha < 1, samples >= 1)
_UNSEEN = _faded(samples)
_SEEN = 1 - _UNSEEN + samples * _EQUAL
NEWEST = proofs.define(
    "newest",
    function(alpha, samples, (alpha + _EQUAL) / _SEEN),
    "the newest sample's weight: α/(1 − (1 − α)^samples), or 1/samples at α = 0",
)(alpha, samples)
_WEIGHT = proofs.indicator(i < samples) * (NEWEST * KEPT**i)


def _finite_sum(power: int, newest: Term = NEWEST, unseen: Term = _UNSEEN) -> Term:
    if power == 1:
        return proofs.number(1)
    return _raised(newest, power - 1) * _geometric(unseen, power) / _geometric(KEPT, power)


_FINITE = {
    a: function(i, _WEIGHT),
    largest: NEWEST,
    mean_lag: proofs.minimum(
        (KEPT + samples * _EQUAL) / (alpha + _EQUAL), (samples - 1) / (1 + _EQUAL)
    ),
} | {total_: _finite_sum(power) for power, total_ in POWERS.items()}
_FINITE_TAIL = (_faded(n) * (1 - _faded(samples - n)) + (samples - n) * _EQUAL) / _SEEN


seen = theorem(
    "weights.seen",
    proofs.all_of(
        *(_SEEN > 0, NEWEST > 0, _UNSEEN > 0, eq(KEPT**samples, _UNSEEN)),
        proofs.implies(eq(alpha, 0), eq(_UNSEEN, 1)),
        proofs.implies(alpha > 0, _UNSEEN < 1),
    ),
    given=_HISTORY,
    title="The weights of a finite history can be scaled to sum to 1",
)


def _sum_of_powers(power: int) -> proofs.Step:
    each, plain = _raised(_WEIGHT, power), _raised(KEPT**i, power)

    @theorem(
        f"weights.finite_power{power}",
        proofs.summable(each, i) & eq(series(each, i), _finite_sum(power)),
        given=_HISTORY,
        title=f"The sum of those weights to the power {power}",
    )
    def step(p: Proof) -> Lemma:
        p.use(seen)
        ends = p.use(library.finite_series.at(F=function(i, each), n=samples))
        ratio, scale, whole = _raised(KEPT, power), _raised(NEWEST, power), _over_history(plain)
        onwards = p.supposing(i >= 0).have(eq(KEPT ** (i + 1), KEPT**i * KEPT))
        summed = p.use(
            library.geometric_sum.at(F=function(i, plain), x=ratio, n=samples), by=onwards
        )
        faded = [eq((1 - ratio) * s, 1 - _raised(x, power)), eq(y * (1 - x), alpha)]
        equal = [eq(alpha, 0), eq(x, 1), eq(s, samples), eq(y * samples, 1)]
        closed = eq(_raised(y, power) * s, _finite_sum(power, y, x))
        values = {s: whole, x: _UNSEEN, y: NEWEST}
        cases = []
        for given in ([alpha > 0, alpha < 1, *faded], equal):
            q = p.supposing(given[0])
            for needed in given[1:]:
                q.have(needed.where(values), by=summed)
            cases.append(q.use(p.lemma(closed, given).at(values)))
        within = p.supposing(i >= 0, i <= samples - 1)
        apart = p.lemma(
            eq(_raised(s * (x * y), power), _raised(x, power) * _raised(y, power)), [eq(s, 1)]
        )
        factored = within.use(apart.at(s=proofs.indicator(i < samples), x=NEWEST, y=KEPT**i))
        return (
            p.calc(series(each, i))
            .eq(_over_history(each), by=ends)
            .eq(_over_history(scale * plain), by=factored)
            .eq(scale * whole)
            .eq(_finite_sum(power), by=cases)
        )

    return step


def _over_history(body: Term) -> Term:
    return total(body, i, 0, samples - 1)


finite_total, finite_squares, finite_cubes, finite_fourths = map(_sum_of_powers, (1, 2, 3, 4))


with proofs.section(given=_HISTORY):

    @theorem("weights.finite_lag", recent_sum(i * _WEIGHT) <= _FINITE[mean_lag], given=n >= 0)
    def finite_lag(p: Proof) -> list[Lemma]:
        """Their mean age"""
        p.use(seen)
        aged, ages, used = (
            recent_sum(i * _WEIGHT),
            recent_sum(i * proofs.indicator(i < samples)),
            proofs.minimum(n, samples),
        )
        fading = p.supposing(alpha > 0).calc(aged)
        fading = fading.eq(recent_sum(i * FINITE_WEIGHT).where({T: samples}))
        fading = fading.le(_FINITE[mean_lag], by=drift.lag_after)
        counted = p.induction(
            eq(2 * ages, used * (used - 1)), on=n, start=0, step=rules.sum_next.at(n=n - 1)
        )
        equal = (
            p.supposing(eq(alpha, 0))
            .calc(aged)
            .eq(ages / samples)
            .le(_FINITE[mean_lag], by=counted)
        )
        return [fading, equal]

    @theorem("weights.finite", proofs.all_of(*CONDITIONS).where(_FINITE))
    def finite(p: Proof) -> None:
        """The weights of a finite history, as the returned bounds need them"""
        for known in (seen, finite_total, finite_squares, finite_cubes, finite_fourths):
            p.use(known)
        p.have(WITHIN_MEAN_LAG.where(_FINITE), by=finite_lag)
        p.have(proofs.all_of(WEIGHTS[0], *summaries.HAS_LARGEST).where(_FINITE))
        p.have(((variance > 0) & (cubes > 0)).where(_FINITE))

    @theorem(
        "weights.finite_tail", TAIL.where(_FINITE) <= _FINITE_TAIL, given=[n >= 0, n <= samples]
    )
    def finite_tail(p: Proof) -> Lemma:
        """Their weight from lag n on"""
        for known in (seen, finite_total, library.partial_sum.at(F=_FINITE[a])):
            p.use(known)
        powers = recent_sum(KEPT**i)
        summed = p.use(library.geometric_sum.at(F=function(i, KEPT**i), x=KEPT))
        split = p.have(eq(_faded(n) * _faded(samples - n), _UNSEEN) & eq(_faded(n), KEPT**n))
        return (
            p.calc(series(_WEIGHT, i, n))
            .eq(1 - recent_sum(_WEIGHT))
            .eq(1 - NEWEST * powers)
            .eq(_FINITE_TAIL, by=[summed, split])
        )


FINITE = Family(
    "finite",
    "after so many samples",
    *(_HISTORY, _FINITE, finite, _FINITE_TAIL, (n <= samples,), finite_tail),
)
