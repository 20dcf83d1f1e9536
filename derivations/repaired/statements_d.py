"""Lemma I and Theorem D. No proof is here.

Theorem D ends in the inequality Σ g(λ·a(i), R_i) ≤ λ·R_emp + Λ. Lemma I reads it as a bound on the
weighted risk in three ways. Chance plays no part in that, so the least of them is free.
"""

from vcforget.proofs import forall, log, maximum, summable

from ..general import SIGN, SQUARES_WITHIN_V, WEIGHTS, Pr, V, a, recent_sum, x, y
from ..setting import CONFIDENCE, RATE, VC_AT_MOST
from ..symbols import delta, h, i, n
from . import tilting
from .any_loss import ANY_LOSS, for_f, special_case
from .definitions import BELOW_LARGEST, HISTORY, exponential, finite, largest, some_exceeds
from .growth import with_one_pattern
from .tilting import ALLOWANCE, COST, RISKS, Q, R, S, cost, is_risk, lam, mu, r, theorem, whole_sum

_ONE_TERM = (x >= 0, is_risk(R))
cost_range = theorem(
    "cost.range",
    (0 <= cost(x, R)) & (cost(x, R) <= x * R),
    given=_ONE_TERM,
    title="g lies between 0 and its tangent at x = 0",
)
cost_quadratic = theorem(
    "cost.quadratic",
    x * R - x * y * R / 2 - maximum(x - y, 0) ** 2 / 8 <= cost(x, R),
    given=[*_ONE_TERM, y >= 0],
    title="g above a family of parabolas, of which y = 0 is Hoeffding's",
)
cost_concave = theorem(
    "cost.concave",
    x / y * cost(y, R) <= cost(x, R),
    given=[*_ONE_TERM, x <= y, y > 0],
    title="g is concave in x",
)
cost_tangent = theorem(
    "cost.tangent",
    cost(x, S) + (R - S) * tilting.cost_slope(x, S) <= cost(x, R),
    given=[*_ONE_TERM, is_risk(S)],
    title="g is convex in the risk",
)

_MEAN = whole_sum(a(i) * r(i))
_FOR_I = (*WEIGHTS, RISKS, lam > 0, whole_sum(COST) <= ALLOWANCE)
_LARGEST = (BELOW_LARGEST, largest > 0)

lemma_i1 = theorem(
    "repaired.lemma_i1",
    (1 - lam * mu / 2) * _MEAN <= tilting.BOUND_I1,
    given=[
        *_FOR_I,
        mu >= 0,
        summable(tilting.EXCESS_SQUARED, i),
        whole_sum(tilting.EXCESS_SQUARED) <= Q,
    ],
    title="Lemma I1: a bound that is linear in R_emp, for each μ",
)
lemma_i_hoeffding = theorem(
    "repaired.lemma_i_hoeffding",
    _MEAN <= tilting.BOUND_HOEFFDING,
    given=[*_FOR_I, *SQUARES_WITHIN_V],
    title="Lemma I1 at μ = 0, which is Hoeffding's form",
)
lemma_i2 = theorem(
    "repaired.lemma_i2",
    _MEAN <= tilting.BOUND_I2,
    given=[*_FOR_I, *_LARGEST],
    title="Lemma I2: a bound by the largest weight",
)
lemma_i3 = theorem(
    "repaired.lemma_i3",
    R <= S,
    given=[
        *(*WEIGHTS, is_risk(R), is_risk(S), lam > 0),
        whole_sum(cost(lam * a(i), R)) <= ALLOWANCE,
        ALLOWANCE <= whole_sum(cost(lam * a(i), S)),
    ],
    example=tilting.EXAMPLE.at({tilting.Level: 0, S: 0}),
    title="Lemma I3: a risk that does not change is at most the root",
)

_RECENT_MEAN = recent_sum(a(i) * r(i))
_FOR_FINITE_I = (n >= 0, forall(i, a(i) >= 0), RISKS, lam > 0, recent_sum(COST) <= ALLOWANCE)

finite_i1 = theorem(
    "finite.lemma_i1",
    (1 - lam * mu / 2) * _RECENT_MEAN <= tilting.BOUND_I1,
    given=[*_FOR_FINITE_I, mu >= 0, recent_sum(tilting.EXCESS_SQUARED) <= Q],
    title="Lemma I1 for n weights",
)
finite_i_hoeffding = theorem(
    "finite.lemma_i_hoeffding",
    _RECENT_MEAN <= tilting.BOUND_HOEFFDING,
    given=[*_FOR_FINITE_I, recent_sum(a(i) ** 2) <= V],
    title="Hoeffding's form for n weights",
)
finite_i2 = theorem(
    "finite.lemma_i2",
    _RECENT_MEAN <= tilting.BOUND_I2,
    given=[*_FOR_FINITE_I, *_LARGEST, recent_sum(a(i)) <= 1],
    title="Lemma I2 for n weights",
)

_BY_DIMENSION = (*ANY_LOSS, *tilting.FOR_D, *CONFIDENCE, *VC_AT_MOST, h >= 1)
_BY_LINE = (*ANY_LOSS, *tilting.FOR_D, *CONFIDENCE, *tilting.LINEAR_GROWTH)

any_d = theorem(
    "loss.theorem_d",
    for_f(Pr(tilting.some_fails(tilting.LOG_COUNT_VC - log(delta))) <= delta),
    given=_BY_DIMENSION,
    title="Theorem D for any weights: Chernoff's bound for a whole class",
    note="Fix λ before seeing the data. Lemma I turns the inequality into bounds on R̄.",
)
theorem_d = special_case(any_d, "repaired.theorem_d")
any_width = theorem(
    "loss.width_d",
    for_f(Pr(some_exceeds(tilting.width_d(tilting.LOG_COUNT_VC))) <= delta),
    given=[*_BY_DIMENSION, SIGN],
    title="The width of Theorem D for any weights, on either side",
)
width_d = special_case(any_width, "repaired.width_d")
any_d_linear = theorem(
    "loss.theorem_d_linear",
    for_f(Pr(tilting.some_fails(tilting.LOG_COUNT_LINEAR - log(delta))) <= delta),
    given=_BY_LINE,
    example=with_one_pattern(tilting.EXAMPLE),
    title="Theorem D for a growth function below a line, as for a finite class or for stumps",
)
theorem_d_linear = special_case(any_d_linear, "repaired.theorem_d_linear")
any_width_linear = theorem(
    "loss.width_d_linear",
    for_f(Pr(some_exceeds(tilting.width_d(tilting.LOG_COUNT_LINEAR))) <= delta),
    given=[*_BY_LINE, SIGN],
    example=with_one_pattern(tilting.EXAMPLE),
    title="Its width, on either side",
)
width_d_linear = special_case(any_width_linear, "repaired.width_d_linear")

_CLASS = (*CONFIDENCE, *VC_AT_MOST, h >= 1, lam > 0)

exponential_d = theorem(
    "exponential.theorem_d",
    lambda: theorem_d.statement.claim.where(exponential()),
    given=[*RATE, *_CLASS],
    title="Theorem D: Chernoff's bound for a whole class",
    note=theorem_d.note,
)
exponential_width_d = theorem(
    "exponential.width_d",
    lambda: width_d.statement.claim.where(exponential()),
    given=[*RATE, *_CLASS, SIGN],
    title="The width of Theorem D, on either side",
    note="Fix λ before seeing the data.",
)
finite_d = theorem(
    "finite.theorem_d",
    lambda: theorem_d.statement.claim.where(finite()),
    given=[*HISTORY, *_CLASS],
    title="Theorem D after T samples",
)
finite_width_d = theorem(
    "finite.width_d",
    lambda: width_d.statement.claim.where(finite()),
    given=[*HISTORY, *_CLASS, SIGN],
    title="Its width after T samples",
)
