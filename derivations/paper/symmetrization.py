"""Equations (11) to (14): the algebra of the second experiment and of the cutoff."""

from fractions import Fraction
from functools import cache

from vcforget.derivations.paper import variance, weights
from vcforget.derivations.setting import (
    RATE,
    R,
    R_emp,
    R_emp1,
    R_emp2,
    alpha,
    cutoff,
    i,
    kappa,
    loss,
    mean,
    n,
    omega,
    omega_1,
    omega_2,
    partial_risk,
    theorem,
    w,
    weight,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, iff, series, sqrt, summable
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.proofs.legacy import refutation
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, termwise

PRINTED_THRESHOLD = kappa / sqrt(2)
PRINTED_SLACK = 2 * alpha * (1 - alpha) ** cutoff
PRINTED_SHIFT = 4 * sqrt(2) * alpha * (1 - alpha) ** cutoff
KAPPA_PRIME = kappa - PRINTED_SHIFT
DIFFERENCE_VARIANCE = mean(mean((R_emp1 - R_emp2) ** 2, omega_2), omega_1)


@theorem(
    "repaired.difference_variance",
    "The difference of two experiments has twice the variance",
    given=RATE,
    claim=eq(DIFFERENCE_VARIANCE, 2 * variance.VARIANCE),
)
def difference_variance(p: Proof) -> Fact:
    first, second = R_emp1 - R, R_emp2 - R
    spread = mean(second**2, omega_2)
    expanded = first**2 - 2 * first * (mean(R_emp2, omega_2) - R) + spread
    over_second = p.have(eq(mean((R_emp1 - R_emp2) ** 2, omega_2), expanded), by=termwise)
    v = variable("v")
    with_variance = p.supposing(eq(v, spread)).have(
        eq(DIFFERENCE_VARIANCE, mean(first**2, omega_1) + v),
        over_second,
        variance.unbiased(),
        by=termwise,
    )
    return p.have(difference_variance.statement.claim, at(with_variance, v=spread))


def _equally_many_deviations(threshold: Term) -> Term:
    """The threshold for the difference is as many deviations out as κ is for one experiment."""
    return eq(threshold / sqrt(2 * _v), kappa / sqrt(_v))


_v = variable("v")


@cache
def derived_threshold() -> Term:
    t = variable("t")
    (root,) = derive.roots(_equally_many_deviations(t), t)
    return root


@refutation(
    "paper.threshold",
    "The threshold of (11) as printed, for a variance v",
    given=[_v > 0, kappa > 0],
    claim=_equally_many_deviations(PRINTED_THRESHOLD),
)
def printed_threshold(p: Proof) -> Witness:
    return Witness({_v: 1, kappa: 1})


@theorem(
    "repaired.threshold",
    "The threshold that the normal approximation gives",
    given=[_v > 0, kappa > 0],
    claim=lambda: _equally_many_deviations(derived_threshold()),
)
def threshold(p: Proof) -> list[Fact]:
    return []


def dropped_weight() -> Term:
    """The weight that (12) leaves out."""
    return substitute(weights.closed_form(weights.TAIL), {n: cutoff + 1})


@refutation(
    "paper.truncation",
    "The slack in (13) covers the weight that (12) drops",
    given=[*RATE, cutoff >= 0],
    claim=series(weight(i), i, cutoff + 1) <= PRINTED_SLACK,
)
def printed_truncation(p: Proof) -> Witness:
    shows = {"the dropped weight": series(weight(i), i, cutoff + 1), "the slack": PRINTED_SLACK}
    return Witness({alpha: Fraction(1, 10), cutoff: 10}, shows=shows)


@theorem(
    "repaired.truncation",
    "What the cutoff really drops",
    given=[*RATE, cutoff >= 0],
    claim=lambda: (partial_risk() <= R_emp) & (R_emp <= partial_risk() + dropped_weight()),
)
def truncation(p: Proof) -> list[Fact]:
    terms = function(i, weight(i) * loss(w, omega(i)))
    rest = series(terms(i), i, cutoff + 1)
    tail = weights.tail(n=cutoff + 1)
    between = p.have((rest >= 0) & (rest <= series(weight(i), i, cutoff + 1)), by=termwise)
    converges = p.have(summable(terms(i), i))
    return [between, tail, converges, axiom("series_split", F=terms, m=0, n=cutoff)]


@theorem(
    "paper.truncation_range",
    "The printed slack is enough only for a large α",
    given=[*RATE, cutoff >= 0],
    claim=lambda: iff(dropped_weight() <= PRINTED_SLACK, alpha >= _break_even()),
)
def truncation_range(p: Proof) -> list[Fact]:
    return [axiom("power_next", x=1 - alpha, n=cutoff)]


def _break_even() -> Term:
    ratio = derive.simplified(dropped_weight() / PRINTED_SLACK)
    (root,) = derive.roots(eq(ratio, 1), alpha)
    return root


def _there_and_back(threshold: Term, slack: Term) -> Term:
    """To two experiments, cut off and restored at `slack` each time, and back to one."""
    return (threshold - 2 * slack) * (kappa / threshold)


@theorem(
    "paper.kappa_prime",
    "κ′ does follow from the printed threshold and slack",
    given=[*RATE, cutoff >= 0, kappa > 0],
    claim=eq(_there_and_back(PRINTED_THRESHOLD, PRINTED_SLACK), KAPPA_PRIME),
)
def printed_kappa_prime(p: Proof) -> list[Fact]:
    return []


def _true_kappa_prime() -> Term:
    dropped = dropped_weight()
    route = _there_and_back(derived_threshold(), dropped)
    return eq(route, derive.expanded(route, whole=[dropped]))


@theorem(
    "repaired.kappa_prime",
    "κ′ by the same route, from the derived threshold and tail",
    given=[*RATE, cutoff >= 0, kappa > 0],
    claim=_true_kappa_prime,
    note="This is algebra alone: the route still rests on a normal approximation.",
)
def kappa_prime(p: Proof) -> list[Fact]:
    return []
