"""The paper's formulas and events as printed, each under a stated reading."""

from vcforget import proofs
from vcforget.library.sauer import power_bound
from vcforget.proofs import EULER, Term, count_vectors, eq, exists, exp, forall, log, sqrt, sup

from ..setting import Pr, R, R_cut1, R_cut2, R_emp, R_emp1, R_emp2, X, first_run, second_run
from ..symbols import alpha, cutoff, delta, h, i, kappa, omega_1, omega_2, r_emp, w

# (11) to (14): two experiments and a cutoff.
THRESHOLD = kappa / sqrt(2)
SLACK = 2 * alpha * (1 - alpha) ** cutoff
SHIFT = 4 * sqrt(2) * alpha * (1 - alpha) ** cutoff
KAPPA_PRIME = kappa - SHIFT
PAIR = proofs.if_else(eq(i, 0), R_cut1, R_cut2)
SIZE_OF_W = proofs.define(
    "|W|", count_vectors(w, i, PAIR, 2), "how many pairs of sums (12) the class gives", latex="|W|"
)
RUNS_DIFFER = sup(w, abs(R_emp1 - R_emp2)) > THRESHOLD
RIGHT_OF_11 = first_run.E(second_run.Pr(RUNS_DIFFER))
TERM_OF_13 = first_run.E(second_run.Pr(abs(R_cut1 - R_cut2) > THRESHOLD - SLACK))
TERM_OF_14 = Pr(abs(R_emp - R) > KAPPA_PRIME)


def below_sum_over_w(each: Term) -> Term:
    return exists(omega_1, omega_2, X < SIZE_OF_W * sup(w, each))


# (15): the count.


def vapnik_bound(points: Term | int, dimension: Term | int = h) -> Term:
    return proofs.number("3/2") * power_bound(points, dimension)


COUNT = vapnik_bound(2 * cutoff)

# (16) to (18): the tails.
EXPONENT, RELATIVE_EXPONENT = 4 * (2 - alpha) / alpha, (2 - alpha) / alpha
DEVIATES, DEVIATES_RELATIVELY = abs(R_emp - R) > kappa, abs(R_emp - R) / sqrt(R) > kappa
RIGHT_OF_16 = exp(-(EXPONENT * kappa**2))
RIGHT_OF_17 = COUNT * exp(-(EXPONENT * KAPPA_PRIME**2))
RIGHT_OF_18 = exp(-(RELATIVE_EXPONENT * kappa**2))

# (7) and (8): the theorems.
CAPACITY = h * log(2 * EULER) - log(delta)
SHIFT_AT_H = SHIFT.where({cutoff: h})
WIDTH_7 = sqrt(CAPACITY / (4 * (2 - alpha)) * alpha) + SHIFT_AT_H


def _shape_of_8(under_root: Term) -> Term:
    return r_emp + CAPACITY / (2 * (2 - alpha)) * alpha * (1 + sqrt(1 + under_root * r_emp))


CORE_8 = _shape_of_8(4 * (2 - alpha) / CAPACITY)
RESTORED_CORE_8 = _shape_of_8(4 * (2 - alpha) / (alpha * CAPACITY))
BOUND_7 = r_emp + WIDTH_7
BOUND_8, RESTORED_BOUND_8 = CORE_8 + SHIFT_AT_H, RESTORED_CORE_8 + SHIFT_AT_H


def holds_for_all(bound: Term) -> Term:
    """A bound, written with r_emp, holds for every member."""
    return forall(w, R < bound.where({r_emp: R_emp}))
