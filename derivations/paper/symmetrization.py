"""Equations (11) to (14): the algebra of the second experiment and of the cutoff, then verdicts."""

from functools import cache, partial

from vcforget import proofs
from vcforget.library import sauer
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    derive,
    eq,
    exp,
    forall,
    iff,
    number,
    rules,
    series,
    sqrt,
    sup,
    total,
)

from .. import setting
from ..general import x, y
from ..repaired import statements as repairs
from ..setting import Pr, R, R_cut, R_emp, R_emp1, R_emp2, X, first_run, risk, second_run, theorem
from ..symbols import (
    alpha,
    alpha_0,
    cutoff,
    epsilon,
    h,
    i,
    kappa,
    n,
    omega,
    omega_1,
    omega_2,
    w,
    w_0,
    z,
)
from . import normal, printed, statements, variance, weights, witnesses
from .derived import OLDER, VARIANCE, closed_form, in_deviations, p_
from .normal import at_least_normal, never_small_enough, within_supremum
from .printed import KAPPA_PRIME, SLACK, THRESHOLD

v = proofs.variable("v", meaning="a variance")
DROPPED = series(setting.weight(i), i, cutoff + 1)


@theorem(
    "repaired.difference_variance",
    eq(first_run.E(second_run.E((R_emp1 - R_emp2) ** 2)), 2 * VARIANCE),
    given=setting.RATE,
)
def difference_variance(p: Proof) -> Lemma:
    """The difference of two experiments has twice the variance"""
    first, squared = R_emp1 - R, second_run.E((R_emp1 - R_emp2) ** 2)
    over_second = (
        p.calc(squared)
        .eq(first**2 - 2 * first * (second_run.E(R_emp2) - R) + second_run.E((R_emp2 - R) ** 2))
        .eq(first**2 + VARIANCE, by=variance.unbiased)
    )
    q = p.supposing(eq(v, VARIANCE))  # a name keeps the variance out of the mean that is opened
    return q.have(eq(first_run.E(squared), first_run.E(first**2) + v), by=over_second).at(
        v=VARIANCE
    )


def _equally_many_deviations(threshold: Term) -> Term:
    """The threshold for the difference is as many deviations out as κ is for one experiment."""
    return eq(threshold / sqrt(2 * v), kappa / sqrt(v))


@cache
def derived_threshold() -> Term:
    return derive.roots(_equally_many_deviations(x), x)[0]


printed_threshold = proofs.refutation(
    "paper.threshold",
    _equally_many_deviations(THRESHOLD),
    given=[v > 0, kappa > 0],
    at={v: 1, kappa: 1},
    title="The threshold of (11) as printed, for a variance v",
)
threshold = theorem(
    "repaired.threshold",
    lambda: _equally_many_deviations(derived_threshold()),
    given=[v > 0, kappa > 0],
    title="The threshold that the normal approximation gives",
)


def dropped_weight() -> Term:
    """The weight that (12) leaves out."""
    return closed_form(OLDER).where({n: cutoff + 1})


printed_truncation = proofs.refutation(
    "paper.truncation",
    DROPPED <= SLACK,
    given=[*setting.RATE, cutoff >= 0],
    at=proofs.Witness(
        {alpha: "1/10", cutoff: 10}, shows={"the dropped weight": DROPPED, "the slack": SLACK}
    ),
    title="The slack in (13) covers the weight that (12) drops",
)


@theorem(
    "repaired.truncation",
    lambda: (R_cut <= R_emp) & (R_emp <= R_cut + dropped_weight()),
    given=[*setting.RATE, cutoff >= 0],
)
def truncation(p: Proof) -> None:
    """What the cutoff really drops"""
    rest = series(setting.weight(i) * setting.loss(w, omega(i)), i, cutoff + 1)
    p.have(eq(R_emp, R_cut + rest), by=rules.series_split)
    p.calc(0).le(rest)
    p.calc(rest).le(DROPPED).eq(dropped_weight(), by=weights.tail)


def _break_even() -> Term:
    return derive.roots(eq(derive.simplified(dropped_weight() / SLACK), 1), alpha)[0]


truncation_range = theorem(
    "paper.truncation_range",
    lambda: iff(dropped_weight() <= SLACK, alpha >= _break_even()),
    given=[*setting.RATE, cutoff >= 0],
    using=rules.power_next,
    title="The printed slack is enough only for a large α",
)


def _there_and_back(threshold: Term, slack: Term) -> Term:
    """To two experiments, cut off and restored at `slack` each time, and back to one."""
    return (threshold - 2 * slack) * (kappa / threshold)


printed_kappa_prime = theorem(
    "paper.kappa_prime",
    eq(_there_and_back(THRESHOLD, SLACK), KAPPA_PRIME),
    given=[*setting.RATE, cutoff >= 0, kappa > 0],
    title="κ′ does follow from the printed threshold and slack",
)


def _true_kappa_prime() -> Term:
    route = _there_and_back(derived_threshold(), dropped_weight())
    return eq(route, derive.expanded(route, whole=[dropped_weight()]))


kappa_prime = theorem(
    "repaired.kappa_prime",
    _true_kappa_prime,
    given=[*setting.RATE, cutoff >= 0, kappa > 0],
    title="κ′ by the same route, from the derived threshold and tail",
    note="This is algebra alone: the route still rests on a normal approximation.",
)

UP_TO, _GAP = number("1e-4"), number("0.004")
_LEFT_OF_11, _RIGHT_OF_11, _OUT_FOR_13 = 2 * exp(-8), number("0.0049"), number("2.1")
_FAIR = {alpha_0: UP_TO, p_: setting.HALF, w: w_0}
_IS_FAIR = eq(risk(w_0), setting.HALF)
_ONLY_ONE = forall(w, z, eq(setting.loss(w, z), setting.loss(w_0, z)))


@theorem(
    "paper.eq11_family",
    lambda: in_deviations(X + _GAP < printed.RIGHT_OF_11, 2),
    given=[alpha > 0, alpha <= UP_TO, _ONLY_ONE, _IS_FAIR],
    example=witnesses.ONE_COIN.at({alpha: UP_TO, w_0: 0}),
)
def eq11_family(p: Proof) -> None:
    """The two sides of (11) stay apart at every small α, even for one classifier"""
    own = abs(setting.empirical_risk(w_0) - risk(w_0))
    p.have(eq(R_emp, setting.empirical_risk(w_0)) & eq(R, risk(w_0)), by=_ONLY_ONE)
    largest = p.have(sup(w, abs(R_emp - R)) <= own)
    (
        p.calc(in_deviations(X, 2))
        .le(Pr(in_deviations(own > kappa, 2)), by=largest)
        .le(_LEFT_OF_11, by=repairs.tail)
    )
    # If one experiment is 1.42 deviations low and the other as high, they are far enough apart.
    out = number("1.42")
    first, second = (
        normal.is_low().where({**_FAIR, x: side, omega: path})
        for side, path in ((out, omega_1), (-out, omega_2))
    )
    low, high = first_run.Pr(first), 1 - second_run.Pr(second)
    p.have(low >= number("0.07"), by=normal.approximation.at(_FAIR, x=out))
    p.have(high >= number("0.07"), by=normal.approximation.at(_FAIR, x=-out))
    p.have(2 * out * normal.deviation().where(_FAIR) >= in_deviations(printed.THRESHOLD, 2))
    differ = second_run.Pr(in_deviations(printed.RUNS_DIFFER, 2))
    given_first = p.have(
        proofs.indicator(first) * high <= differ,
        by=rules.supremum_upper.at(H=proofs.function(w, abs(R_emp1 - R_emp2)), w=w_0),
    )
    q = p.supposing(eq(y, high))  # a name keeps it out of the mean that is opened
    both = q.have(low * y <= first_run.E(differ), by=given_first)
    p.calc(_RIGHT_OF_11).le(low * high).le(first_run.E(differ), by=both)


@statements.eq11.proof
def eq11(p: Proof) -> proofs.Witness:
    values, q = {x: number(2), epsilon: _GAP}, p.supposing(_ONLY_ONE, _IS_FAIR)
    never = never_small_enough(q, p.goal.where(values), eq11_family, UP_TO)
    shows = {
        "an upper bound on X at every α ≤ α₀": _LEFT_OF_11,
        "a lower bound on the right side": _RIGHT_OF_11,
    }
    return witnesses.ONE_COIN.at({**values, alpha_0: UP_TO, w_0: 0}, by=never, shows=shows)


def _at_13(t: Term) -> Term:
    return in_deviations(t.where({cutoff: 2}), 1)


@theorem(
    "paper.eq13_family",
    lambda: _at_13(eq(sup(w, printed.TERM_OF_13), 0) & (X > number("0.01"))),
    given=[alpha > 0, alpha <= UP_TO, _IS_FAIR],
    example=witnesses.OPPOSITES.at({alpha: UP_TO, w_0: 0}),
    note="The cutoff drops far more weight than the printed slack allows for.",
)
def eq13_family(p: Proof) -> None:
    """At every small α the terms of (13) are 0 while X is not"""
    most = p.calc(_at_13(R_cut)).le(total(alpha, i, 0, 2)).eq(3 * alpha)
    least = p.have(_at_13(R_cut) >= 0)
    p.have(_at_13(3 * alpha <= printed.THRESHOLD - printed.SLACK))
    never = p.have(eq(_at_13(printed.TERM_OF_13), 0), by=[most, least])
    p.have(sup(w, _at_13(printed.TERM_OF_13)) <= 0, by=never)
    far = _OUT_FOR_13 * normal.deviation().where(_FAIR) > _at_13(kappa)
    at_least_normal(
        p,
        _at_13(setting.SOME_DEVIATES),
        {**_FAIR, x: _OUT_FOR_13},
        by=[far, within_supremum.at(w=w_0)],
    )


@statements.eq13.proof
def eq13(p: Proof) -> proofs.Witness:
    level = in_deviations(kappa, 1).where({alpha: UP_TO})
    values, q = {alpha: UP_TO, h: number(1), cutoff: number(2), kappa: level}, p.supposing(_IS_FAIR)
    never = q.have(~p.goal.where(values), by=q.use(eq13_family.at(alpha=UP_TO)))
    shows = {
        "a lower bound on X": normal.LOW.where({**_FAIR, x: _OUT_FOR_13}),
        "the largest term of the sum": sup(w, printed.TERM_OF_13),
    }
    return witnesses.OPPOSITES.at({**values, w_0: 0}, by=never, shows=shows)


@statements.eq14.proof
def eq14(p: Proof) -> proofs.Witness:
    size, points = 6, 10**6
    values = {alpha: setting.HALF, h: number(size), cutoff: number(7), kappa: setting.HALF}
    there = partial(proofs.substitute, values=values)
    nearly_always_wrong = forall(w, R >= number(f"{points - size}/{points}"))
    q = p.supposing(nearly_always_wrong, there(eq(X, 1)), *map(there, setting.VC_AT_MOST))
    rare, term = number(f"{2 * size}/{points}"), there(printed.TERM_OF_14)
    chebyshev = q.calc(term).le(
        there(5 * VARIANCE), by=there(printed.KAPPA_PRIME) >= number("0.45")
    )
    each = chebyshev.le(rare, by=[repairs.variance, nearly_always_wrong])
    largest, few = q.have(sup(w, term) <= rare, by=each), q.use(repairs.growth.at(values))
    product = q.have(there(printed.SIZE_OF_W) * sup(w, term) <= 1, by=[largest, few])
    never = q.have(~there(p.goal), by=product)
    shows = {"X": X, "an upper bound on the sum": sauer.S(2 * cutoff + 2, h) * rare}
    return proofs.memoriser(points, size).at(values, by=never, shows=shows)
