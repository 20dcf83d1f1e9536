"""The printed Theorems 1 and 2, judged."""

from fractions import Fraction

from vcforget.derivations.paper import families, solving, tails, weights, witnesses
from vcforget.derivations.paper.claims import coverage
from vcforget.derivations.paper.small_rates import never_small_enough, within_supremum
from vcforget.derivations.paper.solving import WIDTH_7
from vcforget.derivations.setting import (
    CONFIDENCE,
    RATE,
    VC_EXACTLY,
    R,
    R_emp,
    X,
    alpha,
    alpha_0,
    chance,
    cutoff,
    delta,
    errs,
    for_small_alpha,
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
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    series,
    sqrt,
    summable,
    total,
)
from vcforget.kernel.terms import substitute, variable
from vcforget.proofs.legacy import Step, refutation
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, instance, termwise

COVERAGE_7 = coverage(r_emp + WIDTH_7)
AT_THIS_RATE = (*RATE, *CONFIDENCE, *VC_EXACTLY)


@theorem(
    "paper.theorem1_follows",
    "Theorem 1 does follow from (17)",
    given=AT_THIS_RATE,
    claim=COVERAGE_7 >= 1 - delta,
)
def theorem1_follows(p: Proof) -> list[Fact]:
    level = solving.kappa_at_h()
    at_h = {cutoff: h, kappa: level}
    solved = [facts.instantiate(solving.solved(), at_h), solving.count_exceeds_one(l=h)]
    rare = p.have(
        substitute(X, at_h) < delta, *solved, facts.instantiate(tails.eq17_follows(), at_h)
    )
    holds, within = COVERAGE_7.args[1](omega).args[0], ~substitute(X, at_h).args[1](omega).args[0]
    covered = p.supposing(within).have(holds, within_supremum(), solving.width_7())
    p.keep(p.have(solving.CAPACITY > 0))
    return [rare, p.have(COVERAGE_7 >= 1 - substitute(X, at_h), covered, by=termwise)]


@theorem(
    "paper.theorem2_follows",
    "(8), with its α restored, does follow from (18) for each one classifier",
    given=[*RATE, *CONFIDENCE, h >= 1, R > 0],
    claim=lambda: (
        chance(R > substitute(solving.inverted_18(), {r_emp: R_emp})) < exp(-solving.CAPACITY)
    ),
    note="The right side is δ/(2e)ʰ. The paper leaves the step to the whole class to the reader.",
)
def theorem2_follows(p: Proof) -> list[Fact]:
    squared = solving.kappa_squared_for_18()
    p.keep(
        in_range := instance(p.use(weights.average()), omega, w), positive := p.have(squared > 0)
    )
    p.keep(p.use(weights.average()))
    tail = p.use(tails.eq18(kappa=sqrt(squared)))
    q = p.apart(solving.B > 0, R > 0, R - R_emp > sqrt(solving.B * R))
    relative = q.have(abs(R_emp - R) / sqrt(R) > sqrt(solving.B))
    reasons = [
        solving.inversion(B=squared, R_emp=R_emp, R=R),
        at(relative, B=squared),
        in_range,
        positive,
    ]
    included = p.have(
        theorem2_follows.statement.claim.args[0] <= tail.claim.args[0], *reasons, by=termwise
    )
    return [tail, included, p.have(eq(tail.claim.args[1].args[0], -solving.CAPACITY))]


least = variable("r")
_REMEMBERS = forall(i, implies((0 <= i) & (i <= h - 1), ~errs(w, omega(i))))
_MEMORISES = forall(omega, exists(w, (R >= least) & _REMEMBERS))
_SURE = {alpha: Fraction(1, 5), h: 9, delta: Fraction(1, 20)}
_POINTS = 10**4


@theorem(
    "paper.sure_failure",
    "A class that can memorise the latest h samples breaks (7) on every path",
    given=[*RATE, *CONFIDENCE, h >= 1, _MEMORISES, least - (1 - alpha) ** h >= WIDTH_7],
    claim=forall(omega, exists(w, R - R_emp >= WIDTH_7)),
    note="No probability is needed. The member that is right on just those samples has risk at "
    "least r, and its weighted risk is at most the weight of the older ones, (1 − α)ʰ.",
    example=witnesses.memoriser(_POINTS, 9).but({**_SURE, least: 1 - Fraction(9, _POINTS)}),
)
def sure_failure(p: Proof) -> Fact:
    terms, q = function(i, weight(i) * loss(w, omega(i))), p.supposing((R >= least) & _REMEMBERS)
    recent = q.have(eq(total(terms(i), i, 0, h - 1), 0), instance(_REMEMBERS, i), by=termwise)
    older = q.have(series(terms(i), i, h) <= series(weight(i), i, h), by=termwise)
    split = [axiom("series_split", F=terms, m=0, n=h - 1), q.have(summable(terms(i), i))]
    gap = q.have(R - R_emp >= WIDTH_7, recent, older, *split, weights.tail(n=h))
    some = p.for_some(_MEMORISES.args[0](omega), exists(w, R - R_emp >= WIDTH_7), gap)
    return p.have(sure_failure.statement.claim, some, instance(_MEMORISES, omega))


@refutation(
    "paper.theorem1_at_alpha",
    "Theorem 1 at one stated α",
    given=AT_THIS_RATE,
    claim=COVERAGE_7 >= 1 - delta,
    note='On its own this does not refute "for a sufficiently small α".',
)
def theorem1_at_alpha(p: Proof) -> Witness:
    shows = {"the chance that (7) holds": COVERAGE_7, "the width in (7)": WIDTH_7}
    return witnesses.memoriser(_POINTS, 9).but(_SURE, shows=shows)


def _for_small_rates(id: str, title: str, family: families.Family, proved: Step) -> Step:
    @refutation(
        id,
        title,
        given=[*CONFIDENCE, *VC_EXACTLY],
        claim=for_small_alpha(coverage(family.bound) >= 1 - delta),
        note="The threshold for α may depend on the class, the distribution and δ.",
    )
    def step(p: Proof) -> Witness:
        claim, up_to = family.own(step.statement.claim), family.values[alpha_0]
        never = never_small_enough(p, claim, proved(), up_to)
        shows = {"a lower bound on the chance of failure at every α ≤ α₀": family.failure}
        return family.witness.but(
            {**families.SETTING, alpha_0: up_to}, facts=[never, weights.average()], shows=shows
        )

    return step


theorem1 = _for_small_rates(
    "paper.theorem1", "Theorem 1 as printed", families.THEOREM_1, families.theorem1
)
theorem2 = _for_small_rates(
    "paper.theorem2", "Theorem 2 as printed", families.THEOREM_2, families.theorem2
)
theorem2_restored = _for_small_rates(
    "paper.theorem2_restored",
    "Theorem 2 with the α of (8) restored",
    families.THEOREM_2_RESTORED,
    families.theorem2_restored,
)
