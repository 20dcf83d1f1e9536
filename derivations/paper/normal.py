"""How close the weighted risk is to normal, and how that refutes a claim for every small α."""

from typing import Any

from vcforget import proofs
from vcforget.proofs import Lemma, Proof, eq, exists, forall, implies, rules, series, sqrt, total

from .. import cited, setting
from ..general import x, y
from ..setting import HALF, RATE, E, Pr, R, R_emp, empirical_risk, one_sample, risk, theorem, weight
from ..symbols import alpha, alpha_0, errs, i, j, n, omega, w, z
from . import variance, weights
from .derived import CUBES, SQUARES, VARIANCE, p_, variance_factor

SMALL = (alpha > 0, alpha <= alpha_0, alpha_0 <= variance.SMALL, p_ > 0, p_ < 1)
ERROR = cited.BERRY_ESSEEN_CONSTANT * sqrt(alpha_0) * variance.skew(p_)
LOW, HIGH = proofs.normal_tail(x) - ERROR, proofs.normal_tail(x) + ERROR
_EXAMPLE = setting.TYPICAL.at({alpha_0: variance.SMALL, p_: HALF, x: 1, y: 0})


def deviation() -> proofs.Term:
    """The standard deviation of the weighted risk, for a risk p."""
    return sqrt(p_ * (1 - p_) * variance_factor())


def is_low(estimate: proofs.Term = R_emp) -> proofs.Term:
    """The weighted risk is x standard deviations or more below p."""
    return estimate <= p_ - x * deviation()


@theorem(
    "normal.approximation",
    lambda: (LOW <= Pr(is_low())) & (Pr(is_low()) <= HIGH),
    given=[*SMALL, eq(R, p_)],
    example=_EXAMPLE,
)
def approximation(p: Proof) -> None:
    """The normal approximation, with one error for every α up to α₀"""
    g, spread, mean = proofs.function(z, -variance.CENTRED(z)), sqrt(VARIANCE), one_sample.E
    for known in (weights.squares, weights.cubes, variance.one_loss, variance.bound):
        p.use(known)
    p.have(eq(mean(g(z)), -mean(variance.CENTRED(z))))
    p.have(eq(mean(g(z) ** 2), mean(variance.CENTRED(z) ** 2)))
    third = p.have(eq(mean(abs(g(z)) ** 3), variance.THIRD_MOMENT))
    same = p.have(eq(spread, deviation()), by=variance.variance)
    p.have(eq(spread**2, SQUARES * mean(g(z) ** 2)), by=[same, variance.one_loss, weights.squares])
    whole, share = series(weight(i) * g(omega(i)), i), variance.ratio_of_weights()
    p.calc(whole).eq(-variance.CENTRED_SERIES).eq(R - R_emp, by=variance.centred)
    top = p.have(eq(variance.THIRD_MOMENTS, CUBES * variance.THIRD_MOMENT))
    constant = cited.BERRY_ESSEEN_CONSTANT
    (
        p.calc(abs(Pr(is_low()) - proofs.normal_tail(x)))
        .eq(abs(Pr(whole >= x * spread) - proofs.normal_tail(x)))
        .le(constant * (CUBES * mean(abs(g(z)) ** 3) / spread**3), by=cited.berry_esseen)
        .eq(constant * (variance.skew(p_) * share), by=[top, third, variance.ratio])
        .le(ERROR, by=share <= sqrt(alpha_0))
    )


member = proofs.variable("member", (proofs.INTEGER, proofs.MEMBER), "a list of classifiers")
N = proofs.variable("N", proofs.INTEGER, "the length of that list")
low, high = proofs.variables("low high")
_among = proofs.function(n, j, proofs.all_of(0 <= j, j <= n - 1))
_lucky = proofs.define(
    "lucky", proofs.function(j, empirical_risk(member(j)) <= y), "member j's R_emp is at most y"
)
_any_of = proofs.function(n, exists(j, _among(n, j) & _lucky(j)))
_TOGETHER = one_sample.Pr(errs(member(j), z) & errs(member(n), z))
_WITH_EARLIER = forall(j, implies(_among(n, j), _TOGETHER <= risk(member(j)) * risk(member(n))))
UNCORRELATED = forall(n, implies(_among(N, n), _WITH_EARLIER))
_CHANCES = forall(j, implies(_among(N, j), (low <= Pr(_lucky(j))) & (Pr(_lucky(j)) <= high)))
bonferroni = proofs.function(N, low, high, N * low * (1 - (N - 1) * high / 2))


@theorem(
    "normal.bonferroni",
    Pr(_any_of(N)) >= bonferroni(N, low, high),
    given=[*RATE, UNCORRELATED, _CHANCES, N >= 0, N * high <= 1, high >= 0],
    example=_EXAMPLE.at({N: 0, low: 0, high: 0}),
)
def some_member(p: Proof) -> Lemma:
    """Members whose mistakes are not positively correlated are seldom lucky together"""
    q, new, both = p.supposing(n >= 0, n + 1 <= N), Pr(_lucky(n)), _lucky(j) & _lucky(n)
    overlaps = total(proofs.indicator(both), j, 0, n - 1)
    r = q.supposing(_any_of(n))
    r.obtain(j, by=_any_of(n))
    earlier = r.have(
        _any_of(n + 1) & (overlaps >= proofs.indicator(_lucky(n))), by=rules.sum_term.at(k=j)
    )
    latest = q.supposing(_lucky(n)).have(_any_of(n + 1), choosing={j: n})
    grows = q.have(
        Pr(_any_of(n + 1)) >= Pr(_any_of(n)) + new - E(overlaps),
        by=[earlier, latest, overlaps >= 0],
    )
    pair = cited.lehmann
    r = q.supposing(_among(n, j))
    rare = (
        r.calc(Pr(both))
        .le(Pr(_lucky(j)) * new, by=[pair, UNCORRELATED])
        .le(high * new, by=_CHANCES)
    )
    overlap = (
        q.calc(E(overlaps))
        .eq(total(Pr(both), j, 0, n - 1), by=rules.expectation_sum)
        .le(total(high * new, j, 0, n - 1), by=rare)
        .eq(n * (high * new))
    )
    enough = proofs.function(n, Pr(_any_of(n)) >= bonferroni(n, low, high))
    step = q.supposing(enough(n)).have(enough(n + 1), by=[grows, overlap, _CHANCES, n * high <= 1])
    return p.induction(implies(n <= N, enough(n)), on=n, start=0, step=step)


EQUAL_RISKS = forall(j, implies(_among(N, j), eq(risk(member(j)), p_)))


@theorem(
    "normal.family",
    lambda: Pr(exists(w, eq(R, p_) & is_low())) >= bonferroni(N, LOW, HIGH),
    given=[*SMALL, EQUAL_RISKS, UNCORRELATED, N >= 0, N * HIGH <= 1, HIGH >= 0],
    example=_EXAMPLE.at({N: 1}),
)
def family(p: Proof) -> Lemma:
    """The chance that some one of N such members with risk p looks that much better"""
    level, some = p_ - x * deviation(), exists(w, eq(R, p_) & is_low())
    in_list = _any_of(N).where({y: level})
    each = p.supposing(_among(N, j)).use(approximation.at(w=member(j)), by=EQUAL_RISKS)
    found = p.have(implies(in_list, some), by=EQUAL_RISKS, choosing={w: member(j)})
    return (
        p.calc(Pr(some))
        .ge(Pr(in_list), by=found)
        .ge(bonferroni(N, LOW, HIGH), by=[some_member, each])
    )


def never_small_enough(
    p: Proof, claim: proofs.Term, family: Lemma, threshold: proofs.Term
) -> Lemma:
    """Not `claim`, which is for_small_alpha(...), as `family` denies it up to the threshold."""
    q, granted = p.supposing(claim), proofs.variable("alpha_1")
    both = proofs.minimum(threshold, granted / 2)
    holds = q.obtain(granted, by=claim)
    return p.have(~claim, by=q.have(proofs.FALSE, by=[holds.at(alpha=both), family.at(alpha=both)]))


def at_least_normal(
    p: Proof, event: proofs.Term, values: dict[proofs.Term, proofs.Term], by: list[Any]
) -> Lemma:
    """An event that follows from being x deviations low is no rarer than that."""
    return (
        p.calc(Pr(event))
        .ge(Pr(is_low().where(values)), by=by)
        .ge(LOW.where(values), by=approximation)
    )


within_supremum = rules.supremum_upper.at(H=proofs.function(w, abs(R_emp - R)))
