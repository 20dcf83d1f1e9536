"""Equations (11) to (14): the algebra of the second experiment and of the cutoff."""

from functools import cache

from vcforget.derivations.general import x
from vcforget.derivations.paper import variance, weights
from vcforget.derivations.paper.derived import OLDER, VARIANCE, closed_form
from vcforget.derivations.paper.printed import KAPPA_PRIME, SLACK, THRESHOLD
from vcforget.derivations.setting import (
    RATE,
    R,
    R_cut,
    R_emp,
    R_emp1,
    R_emp2,
    alpha,
    cutoff,
    first_run,
    i,
    kappa,
    loss,
    n,
    omega,
    second_run,
    theorem,
    w,
    weight,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    Witness,
    derive,
    eq,
    iff,
    refutation,
    rules,
    series,
    sqrt,
    substitute,
    variable,
)

v = variable("v", meaning="a variance")
DROPPED = series(weight(i), i, cutoff + 1)


@theorem(
    "repaired.difference_variance",
    title="The difference of two experiments has twice the variance",
    given=RATE,
    claim=eq(first_run.E(second_run.E((R_emp1 - R_emp2) ** 2)), 2 * VARIANCE),
)
def difference_variance(p: Proof) -> Lemma:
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


printed_threshold = refutation(
    "paper.threshold",
    title="The threshold of (11) as printed, for a variance v",
    given=[v > 0, kappa > 0],
    claim=_equally_many_deviations(THRESHOLD),
    at={v: 1, kappa: 1},
)
threshold = theorem(
    "repaired.threshold",
    title="The threshold that the normal approximation gives",
    given=[v > 0, kappa > 0],
    claim=lambda: _equally_many_deviations(derived_threshold()),
)


def dropped_weight() -> Term:
    """The weight that (12) leaves out."""
    return substitute(closed_form(OLDER), {n: cutoff + 1})


printed_truncation = refutation(
    "paper.truncation",
    title="The slack in (13) covers the weight that (12) drops",
    given=[*RATE, cutoff >= 0],
    claim=DROPPED <= SLACK,
    at=Witness(
        {alpha: "1/10", cutoff: 10}, shows={"the dropped weight": DROPPED, "the slack": SLACK}
    ),
)


@theorem(
    "repaired.truncation",
    title="What the cutoff really drops",
    given=[*RATE, cutoff >= 0],
    claim=lambda: (R_cut <= R_emp) & (R_emp <= R_cut + dropped_weight()),
)
def truncation(p: Proof) -> None:
    rest = series(weight(i) * loss(w, omega(i)), i, cutoff + 1)
    p.have(eq(R_emp, R_cut + rest), by=rules.series_split)
    p.calc(0).le(rest)
    p.calc(rest).le(DROPPED).eq(dropped_weight(), by=weights.tail)


def _break_even() -> Term:
    return derive.roots(eq(derive.simplified(dropped_weight() / SLACK), 1), alpha)[0]


truncation_range = theorem(
    "paper.truncation_range",
    title="The printed slack is enough only for a large α",
    given=[*RATE, cutoff >= 0],
    claim=lambda: iff(dropped_weight() <= SLACK, alpha >= _break_even()),
    using=rules.power_next,
)


def _there_and_back(threshold: Term, slack: Term) -> Term:
    """To two experiments, cut off and restored at `slack` each time, and back to one."""
    return (threshold - 2 * slack) * (kappa / threshold)


printed_kappa_prime = theorem(
    "paper.kappa_prime",
    title="κ′ does follow from the printed threshold and slack",
    given=[*RATE, cutoff >= 0, kappa > 0],
    claim=eq(_there_and_back(THRESHOLD, SLACK), KAPPA_PRIME),
)


def _true_kappa_prime() -> Term:
    route = _there_and_back(derived_threshold(), dropped_weight())
    return eq(route, derive.expanded(route, whole=[dropped_weight()]))


kappa_prime = theorem(
    "repaired.kappa_prime",
    title="κ′ by the same route, from the derived threshold and tail",
    given=[*RATE, cutoff >= 0, kappa > 0],
    claim=_true_kappa_prime,
    note="This is algebra alone: the route still rests on a normal approximation.",
)
