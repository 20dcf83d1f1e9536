"""The paper's probability claims as printed, each under a stated reading."""

from vcforget.derivations.paper.exponents import PRINTED_EXPONENT, PRINTED_RELATIVE_EXPONENT
from vcforget.derivations.paper.symmetrization import KAPPA_PRIME, PRINTED_SLACK, PRINTED_THRESHOLD
from vcforget.derivations.setting import (
    R,
    R_emp,
    R_emp1,
    R_emp2,
    X,
    chance,
    chance_in_two_experiments,
    i,
    kappa,
    omega_1,
    omega_2,
    partial_risk,
    r_emp,
    w,
)
from vcforget.kernel.language import choose, eq, exists, exp, forall, function, sqrt, sup
from vcforget.kernel.terms import Term, substitute

FIRST, SECOND = partial_risk(w, omega_1), partial_risk(w, omega_2)
# The size of W: how many values the pair of partial sums takes over the class.
PAIRS = Term("patterns", function(w, function(i, choose(eq(i, 0), FIRST, SECOND))), 2)

RIGHT_OF_11 = chance_in_two_experiments(sup(w, abs(R_emp1 - R_emp2)) > PRINTED_THRESHOLD)
TERM_OF_13 = chance_in_two_experiments(abs(FIRST - SECOND) > PRINTED_THRESHOLD - PRINTED_SLACK)
TERM_OF_14 = chance(abs(R_emp - R) > KAPPA_PRIME)
LEFT_OF_16, RIGHT_OF_16 = chance(abs(R_emp - R) > kappa), exp(-(PRINTED_EXPONENT * kappa**2))
LEFT_OF_18 = chance(abs(R_emp - R) / sqrt(R) > kappa)
RIGHT_OF_18 = exp(-(PRINTED_RELATIVE_EXPONENT * kappa**2))

SUM_OVER_W = (
    "W depends on the samples, so we grant the best samples and put the largest term for every "
    "term. Any other reading is a stronger claim."
)


def below_sum_over_w(each: Term) -> Term:
    return exists(omega_1, exists(omega_2, X < PAIRS * sup(w, each)))


def coverage(bound: Term) -> Term:
    """The chance that a bound, written with r_emp, holds for every member."""
    return chance(forall(w, R < substitute(bound, {r_emp: R_emp})))
