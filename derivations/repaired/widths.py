"""The hypotheses and widths of Theorems A, B and C, and the bound under drift."""

from functools import cache

from vcforget import proofs
from vcforget.library.sauer import power_bound
from vcforget.proofs import Term, derive, eq, exists, exp, forall, log, number, series, sqrt

from .. import general
from ..arrays import k
from ..general import TAIL, WEIGHTS, L, Pr, R_bar, R_emp, V, a, recent_sum, risk_at, t, u, x, y
from ..paper.derived import ABSOLUTE, B, mean_lag, quadratic_root, variance_factor
from ..setting import growth
from ..symbols import alpha, delta, h, i, kappa, n, r_emp, w
from . import definitions
from .definitions import Delta, Values, c, capacity, exponential, largest, level, m, v


def log_growth(points: Term) -> Term:
    """A bound on the logarithm of the growth function, by the VC dimension."""
    return log(power_bound(points + h + 1))


def hoeffding_exponent(deviation: Term, variance: Term = V) -> Term:
    return ABSOLUTE.least.where({V: variance, kappa: deviation})


@cache
def single_width() -> Term:
    return derive.roots(eq(hoeffding_exponent(y), log(delta)), y)[0]


# Symmetrization: lag i has k(i) ghosts, which costs a factor 1 + 1/k(i).
INFLATED = proofs.function(i, u(i) * (1 + 1 / k(i)))
SOME_LARGE_SUM = Pr(exists(w, recent_sum(u(i) * general.SHORTFALL) > x))

# Theorem A
GHOST_VARIANCE = V + (2 + n / c) / c
FOR_A = (
    *WEIGHTS,
    *general.SQUARES_WITHIN_V,
    general.SIGN,
    n >= 0,
    c >= 1,
    TAIL <= t,
    growth(2 * n + c) <= exp(L),
)


def exponent_a() -> Term:
    return L + hoeffding_exponent(x, GHOST_VARIANCE)


@cache
def root_a() -> Term:
    """The x at which the tail exp(exponent_a) is δ."""
    return derive.roots(eq(exponent_a(), log(delta)), x, whole=[GHOST_VARIANCE])[0]


def width_a() -> Term:
    return root_a() + t


def for_theorem_a(weights: Values) -> Values:
    return {**weights, L: log_growth(2 * n + c)}


# Theorem B
WEIGHTED_SQUARES = series(a(i) ** 2 * risk_at(i, w), i)
SQUARES_WITHIN_RISK = forall(w, WEIGHTED_SQUARES <= v * R_bar)
SQUARES_CONVERGE = proofs.summable(a(i) ** 2, i)
FOR_B = (
    *(*WEIGHTS, SQUARES_CONVERGE, definitions.BELOW_LARGEST, SQUARES_WITHIN_RISK),
    *(largest > 0, v >= 0, m >= 1, n >= 0, TAIL <= t),
)
LEVEL = proofs.maximum(1, L - log(delta))
scale_b = proofs.function(level, 2 * level * (m + 1) * (m * v + largest) / m**2)


def bound_b(estimate: Term = R_emp, at_level: Term = LEVEL) -> Term:
    """The larger root of the quadratic that (18) led to."""
    return quadratic_root().where({B: scale_b(at_level), r_emp: estimate + t})


def for_theorem_b(weights: Values, ratio: Term = largest) -> Values:
    return {**weights, v: weights[ratio], L: log_growth((m + 1) * n)}


# Theorem C
PER_DIMENSION, PER_LOG = number("7.13"), number("0.61")
CAPACITY_C = PER_DIMENSION * h + PER_LOG * (log(proofs.EULER * (h + 1)) - log(delta))
WIDTH_C = sqrt(V * CAPACITY_C)


def exponential_width_c() -> Term:
    return WIDTH_C.where(exponential())


# Drift
DRIFT = forall(w, i, proofs.implies(i >= 0, abs(risk_at(i, w) - risk_at(0, w)) <= i * Delta))


def drift_bound(rate: Term) -> Term:
    return (sqrt(capacity * variance_factor()) + Delta * mean_lag()).where({alpha: rate})


@cache
def rate_for_variance() -> Term:
    return derive.roots(eq(variance_factor(), V), alpha)[0]


@cache
def trade_off() -> Term:
    """The drift bound as a function of V."""
    lag = derive.simplified(mean_lag().where({alpha: rate_for_variance()}))
    return sqrt(capacity * V) + Delta * lag


@cache
def best_variance() -> Term:
    return derive.roots(eq(derive.slope(trade_off(), V), 0), V)[0]


def best_rate() -> Term:
    return rate_for_variance().where({V: best_variance()})
