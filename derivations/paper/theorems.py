"""The printed Theorems 1 and 2, judged."""

from functools import partial

from vcforget.derivations.general import x, y
from vcforget.derivations.paper import families, printed, solving, statements, weights
from vcforget.derivations.paper.derived import B, inverted_18, kappa_at_h, kappa_squared_for_18
from vcforget.derivations.paper.small_rates import within_supremum
from vcforget.derivations.setting import (
    CONFIDENCE,
    RATE,
    SOME_DEVIATES,
    Pr,
    R,
    R_emp,
    alpha,
    cutoff,
    delta,
    errs,
    h,
    i,
    kappa,
    loss,
    omega,
    r_emp,
    theorem,
    w,
    weight,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    Witness,
    eq,
    exists,
    exp,
    forall,
    implies,
    memoriser,
    rules,
    series,
    sqrt,
    substitute,
    total,
    variable,
)


@statements.theorem1_follows.proof
def theorem1_follows(p: Proof) -> Lemma:
    at_h = {cutoff: h, kappa: kappa_at_h()}
    some_deviates = substitute(SOME_DEVIATES, at_h)
    p.have(printed.CAPACITY > 0)
    solved = p.use(statements.solved.at(at_h), by=solving.count_exceeds_one.at(l=h))
    p.have(Pr(some_deviates) < delta, by=[solved, statements.eq17_follows.at(at_h)])
    covered = p.supposing(~some_deviates).have(
        printed.holds_for_all(printed.BOUND_7), by=[within_supremum, statements.eq7_algebra]
    )
    return p.calc(statements.COVERAGE_7).ge(1 - Pr(some_deviates), by=covered).ge(1 - delta)


def _breaks_18() -> Term:
    return R > substitute(inverted_18(), {r_emp: R_emp})


@theorem(
    "paper.theorem2_follows",
    title="(8), with its α restored, does follow from (18) for each one classifier",
    given=[*RATE, *CONFIDENCE, h >= 1, R > 0],
    claim=lambda: Pr(_breaks_18()) < exp(-printed.CAPACITY),
    note="The right side is δ/(2e)ʰ. The paper leaves the step to the whole class to the reader.",
    despite=statements.eq18,
)
def theorem2_follows(p: Proof) -> Lemma:
    squared = kappa_squared_for_18()
    p.have(squared > 0)
    p.have(R_emp >= 0, by=p.use(weights.average))
    inverted = p.use(solving.inversion.at(B=squared, R_emp=R_emp, R=R))
    relative = p.lemma(abs(x - y) / sqrt(y) > sqrt(B), given=[B > 0, y > 0, y - x > sqrt(B * y)])
    at_root = partial(substitute, values={kappa: sqrt(squared)})
    return (
        p.calc(Pr(_breaks_18()))
        .le(Pr(at_root(printed.DEVIATES_RELATIVELY)), by=[inverted, relative])
        .lt(at_root(printed.RIGHT_OF_18), by=statements.eq18)
        .eq(exp(-printed.CAPACITY))
    )


least = variable("r", meaning="a lower bound on a risk")
_REMEMBERS = (R >= least) & forall(i, implies((0 <= i) & (i <= h - 1), ~errs(w, omega(i))))
_MEMORISES = forall(omega, exists(w, _REMEMBERS))
_SURE, _POINTS = {alpha: "1/5", h: 9, delta: "1/20"}, 10**4


@theorem(
    "paper.sure_failure",
    title="A class that can memorise the latest h samples breaks (7) on every path",
    given=[*RATE, *CONFIDENCE, h >= 1, _MEMORISES, least - (1 - alpha) ** h >= printed.WIDTH_7],
    claim=forall(omega, exists(w, R - R_emp >= printed.WIDTH_7)),
    note="No probability is needed. The member that is right on just those samples has risk at "
    "least r, and its weighted risk is at most the weight of the older ones, (1 − α)ʰ.",
    example=memoriser(_POINTS, 9).at({**_SURE, least: f"{_POINTS - 9}/{_POINTS}"}),
)
def sure_failure(p: Proof) -> Lemma:
    q, each = p.supposing(), weight(i) * loss(w, omega(i))
    remembers = q.obtain(w, by=q.have(_MEMORISES).at(omega=omega))
    (
        q.calc(R_emp)
        .eq(total(each, i, 0, h - 1) + series(each, i, h), by=rules.series_split)
        .eq(series(each, i, h), by=[eq(total(each, i, 0, h - 1), 0), remembers])
        .le(series(weight(i), i, h))
        .eq((1 - alpha) ** h, by=weights.tail)
    )
    return q.have(exists(w, R - R_emp >= printed.WIDTH_7))


@statements.theorem1_at_alpha.proof
def theorem1_at_alpha(p: Proof) -> Witness:
    shows = {
        "the chance that (7) holds": statements.COVERAGE_7,
        "the width in (7)": printed.WIDTH_7,
    }
    return memoriser(_POINTS, 9).at(_SURE, shows=shows)


theorem1 = statements.theorem1.proof(families.AGAINST_7.refuting)
theorem2 = statements.theorem2.proof(families.AGAINST_8.refuting)
theorem2_restored = statements.theorem2_restored.proof(families.AGAINST_RESTORED_8.refuting)
