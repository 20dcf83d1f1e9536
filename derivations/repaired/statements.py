"""What holds in place of the paper's links, and the repaired theorems. No proof is here.

A theorem's id is its setting and then its letter: `repaired` is for any weights, `exponential`
for the paper's, and `finite` for those after T samples. These are about the 0/1 loss, and follow
from `loss`, which is for any weights and any loss between 0 and 1.
"""

from vcforget import proofs
from vcforget.library.sauer import S as sauer_sum
from vcforget.proofs import Term, all_of, eq, exists, exp, forall, function, section, sqrt, sup

from .. import general, setting
from ..arrays import A, k, picks, process
from ..general import SIGN, K, L, Pr, R_bar, R_emp, V, a, laws, risk_at, weighted_risk, x, y
from ..paper.derived import ABSOLUTE, RELATIVE, SPREAD, VARIANCE, mean_lag, variance_factor
from ..paper.printed import DEVIATES, SIZE_OF_W
from ..setting import CONFIDENCE, HALF, NEVER_ERRS, RATE, VC_AT_MOST, weight
from ..symbols import P, alpha, cutoff, delta, h, i, kappa, n, omega, w, w_0, w_emp
from . import definitions, widths
from .any_loss import ANY_LOSS, for_f, special_case
from .definitions import Delta, G, c, exponential, finite, g, identical, m, some_exceeds, theorem
from .widths import FOR_B, best_rate, exponential_width_c, for_theorem_b, single_width, width_a

variance = theorem(
    "repaired.variance",
    lambda: eq(VARIANCE, SPREAD * variance_factor()),
    given=RATE,
    title="The variance is smaller by the factor V",
)

SMALL_ON_EVERY_ARRAY = forall(A, picks.E(sup(w, exp(process(widths.INFLATED) - x))) <= K)
any_symmetrization = theorem(
    "loss.symmetrization",
    for_f(widths.SOME_LARGE_SUM <= K),
    given=[*ANY_LOSS, n >= 0, forall(i, k(i) >= 1), SMALL_ON_EVERY_ARRAY],
    example=definitions.EXAMPLE.at({n: 1, K: 100}),
    title="Symmetrization: the whole class deviates no more often than it does on fixed arrays",
)
symmetrization = special_case(any_symmetrization, "repaired.symmetrization")

growth = theorem(
    "repaired.growth",
    (SIZE_OF_W >= 0) & (SIZE_OF_W <= sauer_sum(2 * cutoff + 2, h)),
    given=[*VC_AT_MOST, cutoff >= 0],
    title="The size of W is at most Sauer's sum for all the points that (12) uses",
)

tail = theorem(
    "repaired.tail",
    lambda: setting.Pr(DEVIATES) <= 2 * exp(ABSOLUTE.with_forgetting),
    given=[*RATE, kappa > 0],
    title="The tail of one classifier",
    note="Half the printed exponent, and a factor 2 for the two sides.",
)

FALLS_SHORT_RELATIVELY = (setting.R - setting.R_emp) / sqrt(setting.R) > kappa
relative_tail = theorem(
    "repaired.relative_tail",
    lambda: setting.Pr(FALLS_SHORT_RELATIVELY) <= exp(RELATIVE.with_forgetting),
    given=[*RATE, kappa > 0, setting.R > 0],
    title="The relative tail of one classifier, on the side that matters",
    note="Half the printed exponent, and one side only: the upper tail is not Gaussian.",
)

WEIGHT, LAGS = "alpha*(1 - alpha)**i", "(i, 0, n - 1)"
with proofs.section(
    given=["0 < alpha < 1", "n >= 1", "Independent(Z)"], integers=["i", "n"], random="Z"
):
    variance_of_sum = proofs.theorem(
        "repaired.variance_of_sum",
        f"Var[Sum({WEIGHT}*Z[i], {LAGS})] == R*(1 - R)*Sum(({WEIGHT})**2, {LAGS})",
        given=["0 <= R <= 1", f"ForAll(Z[i] ~ Bernoulli(R), {LAGS})"],
        title="The variance of the weighted sum of the latest n losses",
    )
    tail_of_sum = proofs.theorem(
        "repaired.tail_of_sum",
        f"Pr(Abs(Sum({WEIGHT}*(Z[i] - E[Z[i]]), {LAGS})) > kappa)"
        " <= 2*exp(-2*kappa**2*(2 - alpha)/alpha)",
        given=["kappa > 0", f"ForAll(0 <= Z[i] <= 1, {LAGS})"],
        title="The tail of the weighted sum of the latest n losses",
    )

_N_AND_C = (
    "The proof looks at the latest n samples, and compares them with about c ghosts: imagined "
    "fresh samples. n and c may be anything that is fixed before the data are seen."
)
_N_AND_M = (
    "The proof looks at the latest n samples, and compares each with m ghosts: imagined fresh "
    "samples. n and m may be anything that is fixed before the data are seen."
)
any_a = theorem(
    "loss.theorem_a",
    lambda: for_f(Pr(some_exceeds(width_a())) <= delta),
    given=[*ANY_LOSS, *widths.FOR_A, L >= 0, *CONFIDENCE],
    title="Theorem A for any weights, with κ solved as (17) was",
    note=_N_AND_C,
)
theorem_a = special_case(any_a, "repaired.theorem_a")
any_b = theorem(
    "loss.theorem_b",
    lambda: for_f(Pr(exists(w, R_bar > widths.bound_b())) <= delta),
    given=[*ANY_LOSS, *map(for_f, FOR_B), setting.growth((m + 1) * n) <= exp(L), *CONFIDENCE],
    title="Theorem B for any weights, in the shape of (8)",
    note="v is at most the largest weight, and is V if the samples have one distribution. "
    + _N_AND_M,
)
theorem_b = special_case(any_b, "repaired.theorem_b")
any_c = theorem(
    "loss.theorem_c",
    for_f(Pr(some_exceeds(widths.WIDTH_C)) <= delta),
    given=[
        *ANY_LOSS,
        *general.WEIGHTS,
        *general.SQUARES_WITHIN_V,
        SIGN,
        *VC_AT_MOST,
        h >= 1,
        *CONFIDENCE,
    ],
    title="Theorem C for any weights",
)
theorem_c = special_case(any_c, "repaired.theorem_c")

_CLASS = (*CONFIDENCE, *VC_AT_MOST)
_IN_B = f"R̄ is the weighted average of the samples' risks. {_N_AND_M}"

exponential_a = theorem(
    "exponential.theorem_a",
    lambda: theorem_a.statement.claim.where(widths.for_theorem_a(exponential())),
    given=[*RATE, *_CLASS, SIGN, n >= 0, c >= 1],
    title="Theorem A, which repairs Theorem 1",
    note="The samples need only be independent. R̄ is the weighted average of their risks. "
    + _N_AND_C,
)
with section(given=[*RATE, *_CLASS, n >= 0, m >= 1]):
    exponential_b = theorem(
        "exponential.theorem_b",
        lambda: theorem_b.statement.claim.where(for_theorem_b(exponential())),
        title="Theorem B, which repairs Theorem 2",
        note=_IN_B,
    )
    exponential_b_identical = theorem(
        "exponential.theorem_b_identical",
        lambda: theorem_b.statement.claim.where(for_theorem_b(identical(), V)),
        title="Theorem B for samples from one distribution",
        note=_IN_B,
    )
exponential_c = theorem(
    "exponential.theorem_c",
    lambda: theorem_c.statement.claim.where(exponential()),
    given=[*RATE, *_CLASS, h >= 1, SIGN],
    title="Theorem C, which rescues the abstract's O(√(hα))",
)

finite_a = theorem(
    "finite.theorem_a",
    lambda: theorem_a.statement.claim.where(widths.for_theorem_a(finite())),
    given=[*definitions.HISTORY, *_CLASS, SIGN, n >= 0, c >= 1],
    title="Theorem A after T samples",
    note=_N_AND_C,
)
finite_b = theorem(
    "finite.theorem_b",
    lambda: theorem_b.statement.claim.where(for_theorem_b(finite())),
    given=[*definitions.HISTORY, *_CLASS, n >= 0, m >= 1],
    title="Theorem B after T samples",
    note=_N_AND_M,
)
finite_c = theorem(
    "finite.theorem_c",
    lambda: theorem_c.statement.claim.where(finite()),
    given=[*definitions.HISTORY, *_CLASS, SIGN, h >= 1],
    title="Theorem C after T samples",
)


def at_half_delta(width: Term) -> Term:
    return width.where(widths.for_theorem_a(exponential())).where({delta: delta / 2})


EITHER_SIDE = exists(w, abs(R_bar - R_emp) > y)
two_sided = theorem(
    "repaired.two_sided",
    lambda: (Pr(EITHER_SIDE) <= delta).where({**exponential(), y: at_half_delta(width_a())}),
    given=[*RATE, *_CLASS, n >= 0, c >= 1],
    title="Theorem A on both sides, at δ/2 each",
)

MINIMISES = forall(omega, w, general.empirical_risk(w_emp(omega)) <= R_emp)
EXCESS = weighted_risk(w_emp(omega)) - weighted_risk(w_0)
ONE_MEMBER = definitions.EXAMPLE.at({w_emp: function(omega, w)}, model=NEVER_ERRS)


def for_excess() -> definitions.Values:
    return {**exponential(), x: at_half_delta(width_a()), y: at_half_delta(single_width())}


excess_risk = theorem(
    "repaired.excess_risk",
    lambda: (Pr(EXCESS > x + y) <= delta).where(for_excess()),
    given=[*RATE, *_CLASS, n >= 0, c >= 1, MINIMISES.where({a: weight})],
    example=ONE_MEMBER,
    title="The excess risk of (6), by Theorem A",
)

rate = proofs.variable("alpha", general.SEQUENCE, "the rates of the grid")


def fails_at_rate() -> Term:
    fails = some_exceeds(widths.WIDTH_C).where(exponential())
    return fails.where({alpha: rate(g), delta: delta / G})


grid = theorem(
    "repaired.grid",
    lambda: Pr(exists(g, all_of(0 <= g, g <= G - 1, fails_at_rate()))) <= delta,
    given=[forall(g, (rate(g) > 0) & (rate(g) < 1)), G >= 1, *_CLASS, h >= 1, SIGN],
    example=definitions.EXAMPLE.at({rate: function(g, HALF)}),
    title="What (9) needs: Theorem C at every rate of a grid that is fixed in advance",
    note="It certifies the weighted past risk at the chosen rate, not the current risk.",
)


def current_risk_exceeds() -> Term:
    return exists(w, risk_at(0, w) > setting.R_emp + (exponential_width_c() + Delta * mean_lag()))


NO_DRIFT = definitions.EXAMPLE.at({laws: function(i, P)})
drift = theorem(
    "repaired.drift",
    lambda: Pr(current_risk_exceeds()) <= delta,
    given=[*RATE, *_CLASS, h >= 1, Delta >= 0, widths.DRIFT],
    example=NO_DRIFT,
    title="The bound on the current risk R₀",
    note="Δ must be known, and the distributions must not react to past samples.",
)
best = theorem(
    "repaired.best_rate",
    lambda: all_of(
        best_rate() > 0,
        best_rate() < 1,
        widths.drift_bound(best_rate()) <= widths.drift_bound(alpha),
    ),
    given=[*RATE, Delta > 0, Delta**2 < definitions.capacity],
    example={alpha: HALF, Delta: 1, definitions.capacity: 8},
    title="The α at which that bound is least, for the capacity A of Theorem C",
)
