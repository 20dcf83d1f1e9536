"""The paper's claims as printed, each with the verdict that we expect. No proof is here."""

from typing import Any

from vcforget.derivations.general import x
from vcforget.derivations.paper import printed
from vcforget.derivations.paper.derived import (
    SPREAD,
    UNNORMALISED,
    VARIANCE,
    adds_up,
    closed_form,
    in_deviations,
    inverted_18,
    kappa_at_h,
    solved_kappa,
)
from vcforget.derivations.setting import (
    CONFIDENCE,
    NEVER_ERRS,
    RATE,
    TYPICAL,
    VC_EXACTLY,
    Pr,
    R,
    R_emp,
    X,
    cutoff,
    delta,
    empirical_risk,
    epsilon,
    for_small_alpha,
    h,
    i,
    kappa,
    omega,
    r_emp,
    risk,
    theorem,
    w,
    w_0,
    w_emp,
    weight,
)
from vcforget.proofs import Step, Term, eq, forall, function, iff, refutation

DOMAIN = (*RATE, *CONFIDENCE, h >= 1)
CUT_CLASS = (*RATE, *VC_EXACTLY, cutoff >= h)
_SUM_OVER_W = (
    "W depends on the samples, so we grant the best samples and put the largest term for every "
    "term. Any other reading is a stronger claim."
)

normalisation = theorem(
    "paper.normalisation",
    title="The normaliser A is as printed, and the weights add up to 1",
    given=RATE,
    claim=lambda: eq(UNNORMALISED, closed_form(UNNORMALISED)) & adds_up(weight(i)),
)

MINIMISES = forall(omega, w, empirical_risk(w_emp(omega)) <= R_emp)
EXCESS = risk(w_emp(omega)) - risk(w_0)
eq6 = theorem(
    "paper.eq6",
    title="(5) implies (6), where the minimisers exist",
    given=[*RATE, MINIMISES, X < delta],
    claim=Pr(EXCESS > 2 * kappa) < delta,
    note="It holds for every w₀, so for the minimiser of R if there is one. It needs both sides "
    "of (5), where the paper's theorems state one.",
    example=TYPICAL.at({w_emp: function(omega, w)}, model=NEVER_ERRS),
)

clt_variance = refutation(
    "paper.clt_variance", title="The variance as printed", given=RATE, claim=eq(VARIANCE, SPREAD)
)

eq11 = refutation(
    "paper.eq11",
    title="(11) as printed",
    given=[x > 0, epsilon > 0],
    claim=lambda: for_small_alpha(in_deviations(abs(X - printed.RIGHT_OF_11) < epsilon, x)),
    note="We read ≃ as: at κ = x·√V the two sides come together as α → 0.",
)

eq13 = refutation(
    "paper.eq13",
    title="(13) as printed",
    given=[*CUT_CLASS, kappa > 0],
    claim=printed.below_sum_over_w(printed.TERM_OF_13),
    note=_SUM_OVER_W,
)

eq14 = refutation(
    "paper.eq14",
    title="(14) as printed",
    given=[*CUT_CLASS, printed.KAPPA_PRIME > 0],
    claim=printed.below_sum_over_w(printed.TERM_OF_14),
    note=_SUM_OVER_W,
)

eq15 = refutation(
    "paper.eq15",
    title="(15) as printed",
    given=CUT_CLASS,
    claim=printed.SIZE_OF_W < printed.COUNT,
    note="It counts 2l points, and the two partial sums use 2l + 2.",
)

eq16 = refutation(
    "paper.eq16",
    title="(16) as printed",
    given=[*RATE, kappa > 0],
    claim=Pr(printed.DEVIATES) < printed.RIGHT_OF_16,
)

_AS_17: dict[str, Any] = {
    "given": [*CUT_CLASS, printed.KAPPA_PRIME > 0],
    "claim": X < printed.RIGHT_OF_17,
}
eq17 = refutation("paper.eq17", title="(17) as printed", **_AS_17)
eq17_follows = theorem(
    "paper.eq17_follows",
    title="(17) does follow from (14), (15) and (16)",
    despite=[eq14, eq15, eq16],
    **_AS_17,
)

eq18 = refutation(
    "paper.eq18",
    title="(18) as printed",
    given=[*RATE, kappa > 0, R > 0],
    claim=Pr(printed.DEVIATES_RELATIVELY) < printed.RIGHT_OF_18,
)

solved = theorem(
    "paper.kappa",
    title="κ, solved from (17) = δ on the branch κ′ > 0",
    given=[*DOMAIN, cutoff >= 1, printed.COUNT > delta],
    claim=lambda: iff(
        eq(printed.RIGHT_OF_17, delta) & (printed.KAPPA_PRIME > 0), eq(kappa, solved_kappa())
    ),
    note="The root is right. The inequality (17) that it comes from is another matter.",
)

eq7_algebra = theorem(
    "paper.eq7_algebra",
    title="With the factorial step, κ at l = h gives the width in (7)",
    given=DOMAIN,
    claim=lambda: kappa_at_h() < printed.WIDTH_7,
)

eq8_algebra = refutation(
    "paper.eq8_algebra",
    title="(8) as printed is that solution",
    given=[*DOMAIN, r_emp >= 0],
    claim=lambda: eq(inverted_18(), printed.CORE_8),
    note="Our copy is a transcription, so the missing α may not be the author's.",
)

COVERAGE_7 = Pr(printed.holds_for_all(printed.BOUND_7))
_AS_7: dict[str, Any] = {
    "given": [*RATE, *CONFIDENCE, *VC_EXACTLY],
    "claim": COVERAGE_7 >= 1 - delta,
}
theorem1_follows = theorem(
    "paper.theorem1_follows",
    title="Theorem 1 does follow from (17)",
    despite=eq17_follows.despite,
    **_AS_7,
)
theorem1_at_alpha = refutation(
    "paper.theorem1_at_alpha",
    title="Theorem 1 at one stated α",
    note='On its own this does not refute "for a sufficiently small α".',
    **_AS_7,
)


def _for_small_rates(name: str, title: str, bound: Term) -> Step:
    return refutation(
        name,
        title=title,
        given=[*CONFIDENCE, *VC_EXACTLY],
        claim=for_small_alpha(Pr(printed.holds_for_all(bound)) >= 1 - delta),
        note="The threshold for α may depend on the class, the distribution and δ.",
    )


theorem1 = _for_small_rates("paper.theorem1", "Theorem 1 as printed", printed.BOUND_7)
theorem2 = _for_small_rates("paper.theorem2", "Theorem 2 as printed", printed.BOUND_8)
theorem2_restored = _for_small_rates(
    "paper.theorem2_restored", "Theorem 2 with the α of (8) restored", printed.RESTORED_BOUND_8
)
