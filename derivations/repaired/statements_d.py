"""Lemma I and Theorem D. No proof is here.

Theorem D ends in the inequality Σ g(λ·a(i), R_i) ≤ λ·R_emp + Λ. Lemma I reads it as a bound on the
weighted risk in three ways. Chance plays no part in that, so the least of them is free.
"""

from vcforget.derivations.general import SIGN, SQUARES_WITHIN_V, WEIGHTS, Pr, V, a, recent_sum, x, y
from vcforget.derivations.repaired import tilting
from vcforget.derivations.repaired.any_loss import ANY_LOSS, for_f, special_case
from vcforget.derivations.repaired.definitions import (
    BELOW_LARGEST,
    HISTORY,
    exponential,
    finite,
    largest,
    some_exceeds,
)
from vcforget.derivations.repaired.growth import with_one_pattern
from vcforget.derivations.repaired.tilting import (
    ALLOWANCE,
    BOUND_HOEFFDING,
    BOUND_I1,
    BOUND_I2,
    COST,
    EXAMPLE,
    EXCESS_SQUARED,
    FOR_D,
    LINEAR_GROWTH,
    LOG_COUNT_LINEAR,
    LOG_COUNT_VC,
    RISKS,
    Level,
    Q,
    R,
    S,
    cost,
    cost_slope,
    is_risk,
    lam,
    mu,
    r,
    some_fails,
    theorem,
    whole_sum,
)
from vcforget.derivations.setting import CONFIDENCE, RATE, VC_AT_MOST, delta, h, i, n
from vcforget.proofs import forall, log, maximum, substitute, summable

_ONE_TERM = (x >= 0, is_risk(R))
cost_range = theorem(
    "cost.range",
    title="g lies between 0 and its tangent at x = 0",
    given=_ONE_TERM,
    claim=(0 <= cost(x, R)) & (cost(x, R) <= x * R),
)
cost_quadratic = theorem(
    "cost.quadratic",
    title="g above a family of parabolas, of which y = 0 is Hoeffding's",
    given=[*_ONE_TERM, y >= 0],
    claim=x * R - x * y * R / 2 - maximum(x - y, 0) ** 2 / 8 <= cost(x, R),
)
cost_concave = theorem(
    "cost.concave",
    title="g is concave in x",
    given=[*_ONE_TERM, x <= y, y > 0],
    claim=x / y * cost(y, R) <= cost(x, R),
)
cost_tangent = theorem(
    "cost.tangent",
    title="g is convex in the risk",
    given=[*_ONE_TERM, is_risk(S)],
    claim=cost(x, S) + (R - S) * cost_slope(x, S) <= cost(x, R),
)
cost_increasing = theorem(
    "cost.increasing",
    title="g increases with the risk",
    given=[*_ONE_TERM, is_risk(S), R <= S],
    claim=cost(x, R) <= cost(x, S),
)

_MEAN = whole_sum(a(i) * r(i))
_FOR_I = (*WEIGHTS, RISKS, lam > 0, whole_sum(COST) <= ALLOWANCE)
_LARGEST = (BELOW_LARGEST, largest > 0)

lemma_i1 = theorem(
    "repaired.lemma_i1",
    title="Lemma I1: a bound that is linear in R_emp, for each μ",
    given=[*_FOR_I, mu >= 0, summable(EXCESS_SQUARED, i), whole_sum(EXCESS_SQUARED) <= Q],
    claim=(1 - lam * mu / 2) * _MEAN <= BOUND_I1,
)
lemma_i_hoeffding = theorem(
    "repaired.lemma_i_hoeffding",
    title="Lemma I1 at μ = 0, which is Hoeffding's form",
    given=[*_FOR_I, *SQUARES_WITHIN_V],
    claim=_MEAN <= BOUND_HOEFFDING,
)
lemma_i2 = theorem(
    "repaired.lemma_i2",
    title="Lemma I2: a bound by the largest weight",
    given=[*_FOR_I, *_LARGEST],
    claim=_MEAN <= BOUND_I2,
)
lemma_i3 = theorem(
    "repaired.lemma_i3",
    title="Lemma I3: a risk that does not change is at most the root",
    given=[
        *(*WEIGHTS, is_risk(R), is_risk(S), lam > 0),
        whole_sum(cost(lam * a(i), R)) <= ALLOWANCE,
        ALLOWANCE <= whole_sum(cost(lam * a(i), S)),
    ],
    claim=R <= S,
    example=EXAMPLE.at({Level: 0, S: 0}),
)

_RECENT_MEAN = recent_sum(a(i) * r(i))
_FOR_FINITE_I = (n >= 0, forall(i, a(i) >= 0), RISKS, lam > 0, recent_sum(COST) <= ALLOWANCE)

finite_i1 = theorem(
    "finite.lemma_i1",
    title="Lemma I1 for n weights",
    given=[*_FOR_FINITE_I, mu >= 0, recent_sum(EXCESS_SQUARED) <= Q],
    claim=(1 - lam * mu / 2) * _RECENT_MEAN <= BOUND_I1,
)
finite_i_hoeffding = theorem(
    "finite.lemma_i_hoeffding",
    title="Hoeffding's form for n weights",
    given=[*_FOR_FINITE_I, recent_sum(a(i) ** 2) <= V],
    claim=_RECENT_MEAN <= BOUND_HOEFFDING,
)
finite_i2 = theorem(
    "finite.lemma_i2",
    title="Lemma I2 for n weights",
    given=[*_FOR_FINITE_I, *_LARGEST, recent_sum(a(i)) <= 1],
    claim=_RECENT_MEAN <= BOUND_I2,
)

_BY_DIMENSION = (*ANY_LOSS, *FOR_D, *CONFIDENCE, *VC_AT_MOST, h >= 1)
_BY_LINE = (*ANY_LOSS, *FOR_D, *CONFIDENCE, *LINEAR_GROWTH)

any_d = theorem(
    "loss.theorem_d",
    title="Theorem D for any weights: Chernoff's bound for a whole class",
    given=_BY_DIMENSION,
    claim=for_f(Pr(some_fails(LOG_COUNT_VC - log(delta))) <= delta),
    note="Fix λ before seeing the data. Lemma I turns the inequality into bounds on R̄.",
)
theorem_d = special_case(any_d, "repaired.theorem_d")
any_width = theorem(
    "loss.width_d",
    title="The width of Theorem D for any weights, on either side",
    given=[*_BY_DIMENSION, SIGN],
    claim=for_f(Pr(some_exceeds(tilting.width_d(LOG_COUNT_VC))) <= delta),
)
width_d = special_case(any_width, "repaired.width_d")
any_d_linear = theorem(
    "loss.theorem_d_linear",
    title="Theorem D for a growth function below a line, as for a finite class or for stumps",
    given=_BY_LINE,
    claim=for_f(Pr(some_fails(LOG_COUNT_LINEAR - log(delta))) <= delta),
    example=with_one_pattern(EXAMPLE),
)
theorem_d_linear = special_case(any_d_linear, "repaired.theorem_d_linear")
any_width_linear = theorem(
    "loss.width_d_linear",
    title="Its width, on either side",
    given=[*_BY_LINE, SIGN],
    claim=for_f(Pr(some_exceeds(tilting.width_d(LOG_COUNT_LINEAR))) <= delta),
    example=with_one_pattern(EXAMPLE),
)
width_d_linear = special_case(any_width_linear, "repaired.width_d_linear")

_CLASS = (*CONFIDENCE, *VC_AT_MOST, h >= 1, lam > 0)

exponential_d = theorem(
    "exponential.theorem_d",
    title="Theorem D: Chernoff's bound for a whole class",
    given=[*RATE, *_CLASS],
    claim=lambda: substitute(theorem_d.statement.claim, exponential()),
    note=theorem_d.note,
)
exponential_width_d = theorem(
    "exponential.width_d",
    title="The width of Theorem D, on either side",
    given=[*RATE, *_CLASS, SIGN],
    claim=lambda: substitute(width_d.statement.claim, exponential()),
    note="Fix λ before seeing the data.",
)
finite_d = theorem(
    "finite.theorem_d",
    title="Theorem D after T samples",
    given=[*HISTORY, *_CLASS],
    claim=lambda: substitute(theorem_d.statement.claim, finite()),
)
finite_width_d = theorem(
    "finite.width_d",
    title="Its width after T samples",
    given=[*HISTORY, *_CLASS, SIGN],
    claim=lambda: substitute(width_d.statement.claim, finite()),
)
