"""What holds in place of the paper's links, and the repaired theorems. No proof is here.

A theorem's id is its setting and then its letter: `repaired` is for any weights, `exponential`
for the paper's, and `finite` for those after T samples. These are about the 0/1 loss, and follow
from `loss`, which is for any weights and any loss between 0 and 1.
"""

from vcforget.derivations import setting
from vcforget.derivations.general import (
    SEQUENCE,
    SIGN,
    SQUARES_WITHIN_V,
    WEIGHTS,
    A,
    K,
    L,
    Pr,
    R_bar,
    R_emp,
    V,
    a,
    empirical_risk,
    k,
    laws,
    picks,
    process,
    risk_at,
    weighted_risk,
    x,
    y,
)
from vcforget.derivations.paper.derived import (
    ABSOLUTE,
    RELATIVE,
    SPREAD,
    VARIANCE,
    mean_lag,
    variance_factor,
)
from vcforget.derivations.paper.printed import DEVIATES, SIZE_OF_W
from vcforget.derivations.repaired.any_loss import ANY_LOSS, for_f, special_case
from vcforget.derivations.repaired.definitions import (
    DRIFT,
    EXAMPLE,
    FOR_A,
    FOR_B,
    HISTORY,
    INFLATED,
    SOME_LARGE_SUM,
    WIDTH_C,
    Delta,
    G,
    Values,
    best_rate,
    bound_b,
    c,
    capacity,
    drift_bound,
    exponential,
    exponential_width_c,
    finite,
    for_theorem_a,
    for_theorem_b,
    g,
    identical,
    m,
    single_width,
    some_exceeds,
    theorem,
    width_a,
)
from vcforget.derivations.setting import (
    CONFIDENCE,
    HALF,
    NEVER_ERRS,
    RATE,
    VC_AT_MOST,
    P,
    R,
    alpha,
    cutoff,
    delta,
    h,
    i,
    kappa,
    n,
    omega,
    sauer_sum,
    w,
    w_0,
    w_emp,
    weight,
)
from vcforget.proofs import (
    Term,
    all_of,
    eq,
    exists,
    exp,
    forall,
    function,
    sqrt,
    substitute,
    sup,
    variable,
)

variance = theorem(
    "repaired.variance",
    title="The variance is smaller by the factor V",
    given=RATE,
    claim=lambda: eq(VARIANCE, SPREAD * variance_factor()),
)

SMALL_ON_EVERY_ARRAY = forall(A, picks.E(sup(w, exp(process(INFLATED) - x))) <= K)
any_symmetrization = theorem(
    "loss.symmetrization",
    title="Symmetrization: the whole class deviates no more often than it does on fixed arrays",
    given=[*ANY_LOSS, n >= 0, forall(i, k(i) >= 1), SMALL_ON_EVERY_ARRAY],
    claim=for_f(SOME_LARGE_SUM <= K),
    example=EXAMPLE.at({n: 1, K: 100}),
)
symmetrization = special_case(any_symmetrization, "repaired.symmetrization")

growth = theorem(
    "repaired.growth",
    title="The size of W is at most Sauer's sum for all the points that (12) uses",
    given=[*VC_AT_MOST, cutoff >= 0],
    claim=(SIZE_OF_W >= 0) & (SIZE_OF_W <= sauer_sum(2 * cutoff + 2, h)),
)

tail = theorem(
    "repaired.tail",
    title="The tail of one classifier",
    given=[*RATE, kappa > 0],
    claim=lambda: setting.Pr(DEVIATES) <= 2 * exp(ABSOLUTE.with_forgetting),
    note="Half the printed exponent, and a factor 2 for the two sides.",
)

FALLS_SHORT_RELATIVELY = (R - setting.R_emp) / sqrt(R) > kappa
relative_tail = theorem(
    "repaired.relative_tail",
    title="The relative tail of one classifier, on the side that matters",
    given=[*RATE, kappa > 0, R > 0],
    claim=lambda: setting.Pr(FALLS_SHORT_RELATIVELY) <= exp(RELATIVE.with_forgetting),
    note="Half the printed exponent, and one side only: the upper tail is not Gaussian.",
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
    title="Theorem A for any weights, with κ solved as (17) was",
    given=[*ANY_LOSS, *FOR_A, L >= 0, *CONFIDENCE],
    claim=lambda: for_f(Pr(some_exceeds(width_a())) <= delta),
    note=_N_AND_C,
)
theorem_a = special_case(any_a, "repaired.theorem_a")
any_b = theorem(
    "loss.theorem_b",
    title="Theorem B for any weights, in the shape of (8)",
    given=[*ANY_LOSS, *map(for_f, FOR_B), setting.growth((m + 1) * n) <= exp(L), *CONFIDENCE],
    claim=lambda: for_f(Pr(exists(w, R_bar > bound_b())) <= delta),
    note="v is at most the largest weight, and is V if the samples have one distribution. "
    + _N_AND_M,
)
theorem_b = special_case(any_b, "repaired.theorem_b")
any_c = theorem(
    "loss.theorem_c",
    title="Theorem C for any weights",
    given=[*ANY_LOSS, *WEIGHTS, *SQUARES_WITHIN_V, SIGN, *VC_AT_MOST, h >= 1, *CONFIDENCE],
    claim=for_f(Pr(some_exceeds(WIDTH_C)) <= delta),
)
theorem_c = special_case(any_c, "repaired.theorem_c")

_CLASS = (*CONFIDENCE, *VC_AT_MOST)
_IN_B = f"R̄ is the weighted average of the samples' risks. {_N_AND_M}"

exponential_a = theorem(
    "exponential.theorem_a",
    title="Theorem A, which repairs Theorem 1",
    given=[*RATE, *_CLASS, SIGN, n >= 0, c >= 1],
    claim=lambda: substitute(theorem_a.statement.claim, for_theorem_a(exponential())),
    note="The samples need only be independent. R̄ is the weighted average of their risks. "
    + _N_AND_C,
)
exponential_b = theorem(
    "exponential.theorem_b",
    title="Theorem B, which repairs Theorem 2",
    given=[*RATE, *_CLASS, n >= 0, m >= 1],
    claim=lambda: substitute(theorem_b.statement.claim, for_theorem_b(exponential())),
    note=_IN_B,
)
exponential_b_identical = theorem(
    "exponential.theorem_b_identical",
    title="Theorem B for samples from one distribution",
    given=[*RATE, *_CLASS, n >= 0, m >= 1],
    claim=lambda: substitute(theorem_b.statement.claim, for_theorem_b(identical(), V)),
    note=_IN_B,
)
exponential_c = theorem(
    "exponential.theorem_c",
    title="Theorem C, which rescues the abstract's O(√(hα))",
    given=[*RATE, *_CLASS, h >= 1, SIGN],
    claim=lambda: substitute(theorem_c.statement.claim, exponential()),
)

finite_a = theorem(
    "finite.theorem_a",
    title="Theorem A after T samples",
    given=[*HISTORY, *_CLASS, SIGN, n >= 0, c >= 1],
    claim=lambda: substitute(theorem_a.statement.claim, for_theorem_a(finite())),
    note=_N_AND_C,
)
finite_b = theorem(
    "finite.theorem_b",
    title="Theorem B after T samples",
    given=[*HISTORY, *_CLASS, n >= 0, m >= 1],
    claim=lambda: substitute(theorem_b.statement.claim, for_theorem_b(finite())),
    note=_N_AND_M,
)
finite_c = theorem(
    "finite.theorem_c",
    title="Theorem C after T samples",
    given=[*HISTORY, *_CLASS, SIGN, h >= 1],
    claim=lambda: substitute(theorem_c.statement.claim, finite()),
)


def at_half_delta(width: Term) -> Term:
    return substitute(substitute(width, for_theorem_a(exponential())), {delta: delta / 2})


EITHER_SIDE = exists(w, abs(R_bar - R_emp) > y)
two_sided = theorem(
    "repaired.two_sided",
    title="Theorem A on both sides, at δ/2 each",
    given=[*RATE, *_CLASS, n >= 0, c >= 1],
    claim=lambda: substitute(
        Pr(EITHER_SIDE) <= delta, {**exponential(), y: at_half_delta(width_a())}
    ),
)

MINIMISES = forall(omega, w, empirical_risk(w_emp(omega)) <= R_emp)
EXCESS = weighted_risk(w_emp(omega)) - weighted_risk(w_0)
ONE_MEMBER = EXAMPLE.at({w_emp: function(omega, w)}, model=NEVER_ERRS)


def for_excess() -> Values:
    return {**exponential(), x: at_half_delta(width_a()), y: at_half_delta(single_width())}


excess_risk = theorem(
    "repaired.excess_risk",
    title="The excess risk of (6), by Theorem A",
    given=[*RATE, *_CLASS, n >= 0, c >= 1, substitute(MINIMISES, {a: weight})],
    claim=lambda: substitute(Pr(EXCESS > x + y) <= delta, for_excess()),
    example=ONE_MEMBER,
)

rate = variable("alpha", SEQUENCE, "the rates of the grid")


def fails_at_rate() -> Term:
    fails = substitute(some_exceeds(WIDTH_C), exponential())
    return substitute(fails, {alpha: rate(g), delta: delta / G})


grid = theorem(
    "repaired.grid",
    title="What (9) needs: Theorem C at every rate of a grid that is fixed in advance",
    given=[forall(g, (rate(g) > 0) & (rate(g) < 1)), G >= 1, *_CLASS, h >= 1, SIGN],
    claim=lambda: Pr(exists(g, all_of(0 <= g, g <= G - 1, fails_at_rate()))) <= delta,
    note="It certifies the weighted past risk at the chosen rate, not the current risk.",
    example=EXAMPLE.at({rate: function(g, HALF)}),
)


def current_risk_exceeds() -> Term:
    return exists(w, risk_at(0, w) > setting.R_emp + (exponential_width_c() + Delta * mean_lag()))


NO_DRIFT = EXAMPLE.at({laws: function(i, P)})
drift = theorem(
    "repaired.drift",
    title="The bound on the current risk R₀",
    given=[*RATE, *_CLASS, h >= 1, Delta >= 0, DRIFT],
    claim=lambda: Pr(current_risk_exceeds()) <= delta,
    note="Δ must be known, and the distributions must not react to past samples.",
    example=NO_DRIFT,
)
best = theorem(
    "repaired.best_rate",
    title="The α at which that bound is least, for the capacity A of Theorem C",
    given=[*RATE, Delta > 0, Delta**2 < capacity],
    claim=lambda: all_of(
        best_rate() > 0, best_rate() < 1, drift_bound(best_rate()) <= drift_bound(alpha)
    ),
    example={alpha: HALF, Delta: 1, capacity: 8},
)
