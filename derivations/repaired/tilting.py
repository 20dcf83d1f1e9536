"""The terms of Lemma I and Theorem D, which tilt each sample's chances by exp(−λ·weight·loss)."""

from collections.abc import Callable
from functools import partial

from vcforget import proofs
from vcforget.proofs import EULER, Term, exists, exp, forall, function, log, series, sqrt, variable

from ..general import SEQUENCE, SQUARES_WITHIN_V, WEIGHTS, N, R_emp, V, a, risk_at, x
from ..setting import HALF, growth
from ..symbols import delta, h, i, r_emp, w
from . import definitions
from .definitions import BELOW_LARGEST, exponential, largest

lam = variable("lambda", meaning="the strength of the tilt, fixed before the data are seen")
mu = variable("mu", meaning="a level for the weights, which may depend on the data")
Level = variable("Lambda", meaning="the logarithm of a count, less that of a chance")
Q = variable("Q", meaning="a bound on the sum of the squared excesses of the weights over μ")
R, S = (variable(name, meaning="a risk") for name in "RS")
r = variable("r", SEQUENCE, "a risk for each lag")

cost = proofs.define(
    "g",
    function(x, R, -log(1 - R + R * exp(-x))),
    "−log of the mean of exp(−x·loss), for a 0/1 loss with mean R",
)
cost_slope = function(x, R, (1 - exp(-x)) / (1 - R + R * exp(-x)))  # in R


def is_risk(value: Term) -> Term:
    return (0 <= value) & (value <= 1)


Sum = Callable[[Term], Term]  # over the lags i: all of them, or the latest n


def whole_sum(body: Term) -> Term:
    return series(body, i)


RISKS = forall(i, is_risk(r(i)))
COST = cost(lam * a(i), r(i))
ALLOWANCE = lam * r_emp + Level
EXCESS_SQUARED = proofs.maximum(a(i) - mu, 0) ** 2
BOUND_I1 = r_emp + Level / lam + lam * Q / 8
BOUND_HOEFFDING = r_emp + lam * V / 8 + Level / lam
BOUND_I2 = (1 - exp(-(largest * ALLOWANCE))) / (1 - exp(-(lam * largest)))

# Theorem D
MEAN_GHOSTS = proofs.define(
    "M",
    lam + V / largest**2 * (exp(lam * largest) - 1 - lam * largest),
    "a bound on the mean number of ghost samples",
)
base = variable("base", meaning="a bound on the number of patterns on no points")
per_point = variable("per_point", meaning="a bound on the patterns that each point adds")
SPREAD = MEAN_GHOSTS / h + exp(lam * largest)
LOG_COUNT_VC = h * log(EULER * SPREAD)
LOG_COUNT_LINEAR = log(base + per_point * MEAN_GHOSTS)
BELOW_LINE = forall(N, proofs.implies(N >= 0, growth(N) <= base + per_point * N))
LINEAR_GROWTH = (BELOW_LINE, base >= 1, per_point >= 0)
FOR_D = (*WEIGHTS, *SQUARES_WITHIN_V, BELOW_LARGEST, largest > 0, lam > 0)


def fails(level: Term) -> Term:
    """That the classifier w breaks the inequality from which Lemma I starts."""
    return whole_sum(cost(lam * a(i), risk_at(i, w))) > lam * R_emp + level


def some_fails(level: Term) -> Term:
    return exists(w, fails(level))


def width_d(log_count: Term) -> Term:
    return lam * V / 8 + (log_count - log(delta)) / lam


# The λ that would be best for a fixed count, at an estimate of the count. Any λ > 0 is valid.
ROUGH_LEVEL = h * log(EULER * (1 + sqrt(8 / h) / sqrt(V))) - log(delta)
GOOD_TILT = proofs.minimum(sqrt(8 * ROUGH_LEVEL) / sqrt(V), 4 / largest)


def exponential_width_d() -> Term:
    at_good_tilt = width_d(LOG_COUNT_VC).where({lam: GOOD_TILT})
    return at_good_tilt.where(exponential())


EXAMPLE = definitions.EXAMPLE.at(
    {lam: 1, mu: 0, Level: 2, Q: 1, R: 0, S: HALF, r: function(i, 0), base: 2, per_point: 0}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
