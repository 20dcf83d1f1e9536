"""The symbols, and the definitions that every statement is made of."""

from fractions import Fraction
from functools import partial

from vcforget.kernel.language import (
    all_of,
    binomial,
    eq,
    exists,
    expect,
    forall,
    function,
    implies,
    independent,
    indicator,
    series,
    sup,
    total,
)
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.sorts import CLASS, INT, MEMBER, PATH, POINT, Law
from vcforget.kernel.terms import Operand, Term, variable
from vcforget.proofs import legacy as steps
from vcforget.proofs.witnessing import Witness

alpha, delta, kappa, epsilon = map(variable, ["alpha", "delta", "kappa", "epsilon"])
alpha_0, r_emp = variable("alpha_0"), variable("R_emp")
h, cutoff, i, j, n = (variable(name, INT) for name in "hlijn")  # the paper's l is the cutoff

# A point z is a labelled sample (x, y), and errs(w, z) says that f(x, w) is not y. The class of
# mistakes has the same VC dimension and growth function as the class of classifiers.
z, w = variable("z", POINT), variable("w", MEMBER)
errs, P = variable("errs", CLASS), variable("P", Law(POINT))
omega, omega_1, omega_2 = (variable(name, PATH) for name in ("omega", "omega_1", "omega_2"))

RATE = (alpha > 0, alpha < 1)
CONFIDENCE = (delta > 0, delta < 1)
SAMPLES = independent(i, P)  # omega(i) is the sample from i steps ago


def loss(member: Term, point: Term) -> Term:
    return indicator(errs(member, point))


def weight(lag: Operand) -> Term:
    return alpha * (1 - alpha) ** lag


def risk(member: Term = w) -> Term:
    """R, equation (1)."""
    return expect(P, z, loss(member, z))


def empirical_risk(member: Term = w, path: Term = omega) -> Term:
    """The weighted empirical risk, equation (4)."""
    return series(weight(i) * loss(member, path(i)), i)


def partial_risk(member: Term = w, path: Term = omega) -> Term:
    """Its terms up to the cutoff, equation (12)."""
    return total(weight(i) * loss(member, path(i)), i, 0, cutoff)


def mean(body: Operand, path: Term = omega) -> Term:
    return expect(SAMPLES, path, body)


def chance(event: Term, path: Term = omega) -> Term:
    return mean(indicator(event), path)


def chance_in_two_experiments(event: Term) -> Term:
    return mean(chance(event, omega_2), omega_1)


R, R_emp = risk(), empirical_risk()
R_emp1, R_emp2 = empirical_risk(w, omega_1), empirical_risk(w, omega_2)
X = chance(sup(w, abs(R_emp - R)) > kappa)  # equation (10)


def for_small_alpha(claim: Term) -> Term:
    """The claim for every α below some threshold, which may depend on all else."""
    below = forall(alpha, implies(all_of(*RATE, alpha < alpha_0), claim))
    return exists(alpha_0, (alpha_0 > 0) & below)


def growth(points: Operand) -> Term:
    """The most patterns of mistakes that the class makes on so many points."""
    return Term("growth", function(w, errs(w)), points)


def sauer_sum(points: Operand, dimension: Operand = h) -> Term:
    return total(binomial(points, j), j, 0, dimension)


VC_AT_MOST = (h >= 0, growth(h + 1) < 2 ** (h + 1))  # no h + 1 points are shattered
VC_EXACTLY = (h >= 1, eq(growth(h), 2**h), VC_AT_MOST[1])


def coin(p: Fraction, horizon: int = 5) -> FiniteModel:
    """A classifier that errs with probability p, and its opposite."""
    return FiniteModel(((True, False), (False, True)), ((p, 1 - p),), horizon)


HALF = Fraction(1, 2)
TYPICAL = Witness(
    {alpha: Fraction(1, 10), delta: Fraction(1, 20), kappa: 5, epsilon: 1, r_emp: 0}
    | {h: 1, cutoff: 3, n: 3, w: 0},
    coin(HALF, horizon=2),
)
theorem = partial(steps.theorem, example=TYPICAL)
