"""The printed (11), (13) and (14), judged."""

from fractions import Fraction

from vcforget.derivations.paper import normal, patterns, variance, weights, witnesses
from vcforget.derivations.paper.claims import (
    PAIRS,
    RIGHT_OF_11,
    SUM_OVER_W,
    TERM_OF_13,
    TERM_OF_14,
    below_sum_over_w,
)
from vcforget.derivations.paper.normal import p_, x
from vcforget.derivations.paper.small_rates import (
    at_least_normal,
    never_small_enough,
    within_supremum,
)
from vcforget.derivations.paper.symmetrization import KAPPA_PRIME, PRINTED_SLACK, PRINTED_THRESHOLD
from vcforget.derivations.repaired import forgetting
from vcforget.derivations.setting import (
    HALF,
    RATE,
    VC_AT_MOST,
    VC_EXACTLY,
    R,
    R_emp,
    R_emp1,
    R_emp2,
    X,
    alpha,
    alpha_0,
    chance,
    cutoff,
    empirical_risk,
    epsilon,
    for_small_alpha,
    h,
    i,
    kappa,
    loss,
    omega,
    omega_1,
    omega_2,
    partial_risk,
    risk,
    theorem,
    w,
    z,
)
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    eq,
    exp,
    forall,
    function,
    indicator,
    sqrt,
    sup,
    total,
)
from vcforget.kernel.sorts import MEMBER
from vcforget.kernel.terms import Operand, Term, substitute, variable
from vcforget.proofs.legacy import Step, refutation
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, in_isolation, inside, instance, termwise

w_0 = variable("w_0", MEMBER)
UP_TO = Fraction(1, 10**4)
_FAIR: dict[Term, Operand] = {alpha_0: UP_TO, p_: HALF, w: w_0}
_ONLY_ONE = forall(w, forall(z, eq(loss(w, z), loss(w_0, z))))


def in_deviations(t: Term, multiple: Operand) -> Term:
    """`t` at κ = multiple·√V, the scale on which the central limit theorem speaks."""
    return substitute(t, {kappa: multiple * sqrt(weights.variance_factor())})


_GAP = Fraction(4, 1000)


@theorem(
    "paper.eq11_family",
    "The two sides of (11) stay apart at every small α, even for one classifier",
    given=[alpha > 0, alpha <= UP_TO, _ONLY_ONE, eq(risk(w_0), HALF)],
    claim=lambda: in_deviations(X + _GAP < RIGHT_OF_11, 2),
    example=witnesses.ONE_COIN.but({alpha: UP_TO, w_0: 0}),
)
def eq11_family(p: Proof) -> list[Fact]:
    level, own = in_deviations(kappa, 2), abs(empirical_risk(w_0) - risk(w_0))
    alike = [
        p.have(eq(R_emp, empirical_risk(w_0)), instance(_ONLY_ONE, w, omega(i)), by=termwise),
        p.have(eq(R, risk(w_0)), instance(_ONLY_ONE, w, z), by=termwise),
    ]
    largest = p.use(axiom("supremum_least", H=function(w, abs(R_emp - R)), c=own), *alike)
    tail = p.use(forgetting.tail(w=w_0, kappa=level))
    exponent = p.have(eq(tail.claim.args[1].args[1].args[0], -8))
    left = (
        p.calc(in_deviations(X, 2))
        .le(tail.claim.args[0], largest, by=termwise)
        .le(2 * exp(-8), tail, exponent)
    )

    # If one experiment is 1.42 deviations low and the other as high, they are far enough apart.
    out = Fraction(142, 100)
    below, not_above = (
        p.use(facts.instantiate(normal.approximation(), {**_FAIR, x: side * out}))
        for side in (1, -1)
    )
    first, second = (
        substitute(normal.is_low(), {**_FAIR, x: side * out, omega: path})
        for side, path in ((1, omega_1), (-1, omega_2))
    )
    far = p.have(
        2 * out * substitute(normal.deviation(), _FAIR) >= in_deviations(PRINTED_THRESHOLD, 2)
    )
    among = axiom("supremum_upper", H=function(w, abs(R_emp1 - R_emp2)), w=w_0)
    whole, rest = in_deviations(RIGHT_OF_11, 2), variable("q")
    inner = p.have(
        indicator(first) * (1 - chance(second, omega_2)) <= whole.args[1](omega_1),
        far,
        among,
        by=termwise,
    )
    q = p.supposing(eq(rest, 1 - chance(second, omega_2)))
    both = at(
        q.have(chance(first, omega_1) * rest <= whole, inner, by=termwise),
        q=1 - chance(second, omega_2),
    )
    numbers = p.have(
        (chance(first, omega_1) >= Fraction(7, 100))
        & (1 - chance(second, omega_2) >= Fraction(7, 100)),
        below,
        not_above,
    )
    right = p.have(whole >= Fraction(49, 10000), p.use(both), numbers, by=in_isolation)
    return [left.fact, right]


@refutation(
    "paper.eq11",
    "(11) as printed",
    given=[x > 0, epsilon > 0],
    claim=lambda: for_small_alpha(in_deviations(abs(X - RIGHT_OF_11) < epsilon, x)),
    note="We read ≃ as: at κ = x·√V the two sides come together as α → 0.",
)
def eq11(p: Proof) -> Witness:
    values: dict[Term, Operand] = {x: 2, epsilon: _GAP}
    never = never_small_enough(p, substitute(eq11.statement.claim, values), eq11_family(), UP_TO)
    return witnesses.ONE_COIN.but({**values, alpha_0: UP_TO, w_0: 0}, facts=[never])


_AT_13: dict[Term, Operand] = {cutoff: 2}


@theorem(
    "paper.eq13_family",
    "At every small α the terms of (13) are 0 while X is not",
    given=[alpha > 0, alpha <= UP_TO, eq(risk(w_0), HALF)],
    claim=lambda: in_deviations(
        substitute(eq(sup(w, TERM_OF_13), 0) & (X > Fraction(1, 100)), _AT_13), 1
    ),
    note="The cutoff drops far more weight than the printed slack allows for.",
    example=witnesses.OPPOSITES.but({alpha: UP_TO, w_0: 0}),
)
def eq13_family(p: Proof) -> list[Fact]:
    def own(t: Term) -> Term:
        return in_deviations(substitute(t, _AT_13), 1)

    small = p.have(
        own((partial_risk() >= 0) & (partial_risk() <= total(alpha, i, 0, cutoff))), by=termwise
    )
    bounds = [
        *(at(small, omega=path) for path in (omega_1, omega_2)),
        sum_constant(m=0, n=2, c=alpha),
    ]
    out_of_reach = p.have(own(3 * alpha <= PRINTED_THRESHOLD - PRINTED_SLACK))
    never = p.have(eq(own(TERM_OF_13), 0), *bounds, out_of_reach, by=inside(2))
    terms = function(w, own(TERM_OF_13))
    extremes = [
        p.use(axiom("supremum_least", H=terms, c=0), never),
        axiom("supremum_upper", H=terms, w=w),
    ]
    out = Fraction(21, 10)
    far = p.have(out * substitute(normal.deviation(), _FAIR) > own(kappa))
    often = at_least_normal(
        p, own(X).args[1](omega).args[0], {**_FAIR, x: out}, far, within_supremum(w_0)
    )
    return [never, *extremes, often]


_CUT = (*RATE, *VC_EXACTLY, cutoff >= h)


@refutation(
    "paper.eq13",
    "(13) as printed",
    given=[*_CUT, kappa > 0],
    claim=below_sum_over_w(TERM_OF_13),
    note=SUM_OVER_W,
)
def eq13(p: Proof) -> Witness:
    values = {
        alpha: UP_TO,
        h: 1,
        **_AT_13,
        kappa: substitute(in_deviations(kappa, 1), {alpha: UP_TO}),
    }
    q = p.supposing(eq(risk(w_0), HALF))
    return witnesses.OPPOSITES.but(
        {**values, w_0: 0},
        facts=[_no_samples_help(q, eq13, values, q.use(eq13_family(alpha=UP_TO)))],
    )


def _no_samples_help(p: Proof, step: Step, values: dict[Term, Operand], *reasons: Fact) -> Fact:
    claim = substitute(step.statement.claim, values)
    q = p.supposing(claim)
    q.take(claim, omega_1, omega_2)
    return p.have(~claim, q.conclude(q.have(FALSE, *reasons)))


@refutation(
    "paper.eq14",
    "(14) as printed",
    given=[*_CUT, KAPPA_PRIME > 0],
    claim=below_sum_over_w(TERM_OF_14),
    note=SUM_OVER_W,
)
def eq14(p: Proof) -> Witness:
    size, points = 6, 10**6
    values: dict[Term, Operand] = {alpha: HALF, h: size, cutoff: 7, kappa: HALF}

    def own(t: Term) -> Term:
        return substitute(t, values)

    nearly_always_wrong = forall(w, R >= 1 - Fraction(size, points))
    q, rare = (
        p.supposing(nearly_always_wrong, own(eq(X, 1)), *map(own, VC_AT_MOST)),
        Fraction(2 * size, points),
    )
    beyond = q.have(own(KAPPA_PRIME) >= Fraction(9, 20))
    chebyshev = q.have(own(TERM_OF_14 <= 5 * variance.VARIANCE), beyond, by=termwise)
    each = q.have(
        own(TERM_OF_14) <= rare,
        chebyshev,
        q.use(variance.variance(alpha=HALF)),
        instance(nearly_always_wrong, w),
    )
    largest = q.use(axiom("supremum_least", H=function(w, own(TERM_OF_14)), c=rare), each)
    few = q.use(patterns.size_of_w(alpha=HALF, h=size, l=7))
    product = q.have(own(PAIRS * sup(w, TERM_OF_14)) <= 1, largest, few, by=in_isolation)
    return witnesses.memoriser(points, size).but(
        values, facts=[_no_samples_help(q, eq14, values, product)], shows={"X": X}
    )
