"""The paper's claims as printed, each with the verdict that we expect. No proof is here."""

from typing import Any

from vcforget.proofs import Step, Term, eq, forall, function, iff, refutation

from .. import setting
from ..general import x
from ..setting import RATE, VC_EXACTLY, Pr, R, R_emp, X, for_small_alpha, risk, theorem, weight
from ..symbols import cutoff, delta, epsilon, h, i, kappa, omega, r_emp, w, w_0, w_emp
from . import derived, printed
from .derived import adds_up, closed_form, in_deviations, inverted_18, kappa_at_h, solved_kappa

DOMAIN = (*RATE, *setting.CONFIDENCE, h >= 1)
CUT_CLASS = (*RATE, *VC_EXACTLY, cutoff >= h)
_SUM_OVER_W = (
    "W depends on the samples, so we grant the best samples and put the largest term for every "
    "term. Any other reading is a stronger claim."
)

normalisation = theorem(
    "paper.normalisation",
    lambda: eq(derived.UNNORMALISED, closed_form(derived.UNNORMALISED)) & adds_up(weight(i)),
    given=RATE,
    title="The normaliser A is as printed, and the weights add up to 1",
)

MINIMISES = forall(omega, w, setting.empirical_risk(w_emp(omega)) <= R_emp)
EXCESS = risk(w_emp(omega)) - risk(w_0)
eq6 = theorem(
    "paper.eq6",
    Pr(EXCESS > 2 * kappa) < delta,
    given=[*RATE, MINIMISES, X < delta],
    example=setting.TYPICAL.at({w_emp: function(omega, w)}, model=setting.NEVER_ERRS),
    title="(5) implies (6), where the minimisers exist",
    note="It holds for every w₀, so for the minimiser of R if there is one. It needs both sides "
    "of (5), where the paper's theorems state one.",
)

clt_variance = refutation(
    "paper.clt_variance",
    eq(derived.VARIANCE, derived.SPREAD),
    given=RATE,
    title="The variance as printed",
)

eq11 = refutation(
    "paper.eq11",
    lambda: for_small_alpha(in_deviations(abs(X - printed.RIGHT_OF_11) < epsilon, x)),
    given=[x > 0, epsilon > 0],
    title="(11) as printed",
    note="We read ≃ as: at κ = x·√V the two sides come together as α → 0.",
)

eq13 = refutation(
    "paper.eq13",
    printed.below_sum_over_w(printed.TERM_OF_13),
    given=[*CUT_CLASS, kappa > 0],
    title="(13) as printed",
    note=_SUM_OVER_W,
)

eq14 = refutation(
    "paper.eq14",
    printed.below_sum_over_w(printed.TERM_OF_14),
    given=[*CUT_CLASS, printed.KAPPA_PRIME > 0],
    title="(14) as printed",
    note=_SUM_OVER_W,
)

eq15 = refutation(
    "paper.eq15",
    printed.SIZE_OF_W < printed.COUNT,
    given=CUT_CLASS,
    title="(15) as printed",
    note="It counts 2l points, and the two partial sums use 2l + 2.",
)

eq16 = refutation(
    "paper.eq16",
    Pr(printed.DEVIATES) < printed.RIGHT_OF_16,
    given=[*RATE, kappa > 0],
    title="(16) as printed",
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
    Pr(printed.DEVIATES_RELATIVELY) < printed.RIGHT_OF_18,
    given=[*RATE, kappa > 0, R > 0],
    title="(18) as printed",
)

solved = theorem(
    "paper.kappa",
    lambda: iff(
        eq(printed.RIGHT_OF_17, delta) & (printed.KAPPA_PRIME > 0), eq(kappa, solved_kappa())
    ),
    given=[*DOMAIN, cutoff >= 1, printed.COUNT > delta],
    title="κ, solved from (17) = δ on the branch κ′ > 0",
    note="The root is right. The inequality (17) that it comes from is another matter.",
)

eq7_algebra = theorem(
    "paper.eq7_algebra",
    lambda: kappa_at_h() < printed.WIDTH_7,
    given=DOMAIN,
    title="With the factorial step, κ at l = h gives the width in (7)",
)

eq8_algebra = refutation(
    "paper.eq8_algebra",
    lambda: eq(inverted_18(), printed.CORE_8),
    given=[*DOMAIN, r_emp >= 0],
    title="(8) as printed is that solution",
    note="Our copy is a transcription, so the missing α may not be the author's.",
)

COVERAGE_7 = Pr(printed.holds_for_all(printed.BOUND_7))
_AS_7: dict[str, Any] = {
    "given": [*RATE, *setting.CONFIDENCE, *VC_EXACTLY],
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
        for_small_alpha(Pr(printed.holds_for_all(bound)) >= 1 - delta),
        given=[*setting.CONFIDENCE, *VC_EXACTLY],
        title=title,
        note="The threshold for α may depend on the class, the distribution and δ.",
    )


theorem1 = _for_small_rates("paper.theorem1", "Theorem 1 as printed", printed.BOUND_7)
theorem2 = _for_small_rates("paper.theorem2", "Theorem 2 as printed", printed.BOUND_8)
theorem2_restored = _for_small_rates(
    "paper.theorem2_restored", "Theorem 2 with the α of (8) restored", printed.RESTORED_BOUND_8
)
