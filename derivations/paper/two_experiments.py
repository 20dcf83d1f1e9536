"""The printed (11), (13) and (14), judged."""

from functools import partial

from vcforget.derivations.general import x, y
from vcforget.derivations.paper import normal, printed, statements, witnesses
from vcforget.derivations.paper.derived import VARIANCE, in_deviations, p_
from vcforget.derivations.paper.small_rates import (
    at_least_normal,
    never_small_enough,
    within_supremum,
)
from vcforget.derivations.repaired import statements as repairs
from vcforget.derivations.setting import (
    HALF,
    SOME_DEVIATES,
    VC_AT_MOST,
    Pr,
    R,
    R_cut,
    R_emp,
    R_emp1,
    R_emp2,
    X,
    alpha,
    alpha_0,
    cutoff,
    empirical_risk,
    epsilon,
    first_run,
    h,
    i,
    kappa,
    loss,
    omega,
    omega_1,
    omega_2,
    risk,
    second_run,
    theorem,
    w,
    w_0,
    z,
)
from vcforget.proofs import (
    Proof,
    Term,
    Witness,
    eq,
    exp,
    forall,
    function,
    indicator,
    memoriser,
    number,
    rules,
    substitute,
    sup,
    total,
)

UP_TO, _GAP = number("1e-4"), number("0.004")
_FAIR = {alpha_0: UP_TO, p_: HALF, w: w_0}
_IS_FAIR = eq(risk(w_0), HALF)
_ONLY_ONE = forall(w, z, eq(loss(w, z), loss(w_0, z)))


@theorem(
    "paper.eq11_family",
    title="The two sides of (11) stay apart at every small α, even for one classifier",
    given=[alpha > 0, alpha <= UP_TO, _ONLY_ONE, _IS_FAIR],
    claim=lambda: in_deviations(X + _GAP < printed.RIGHT_OF_11, 2),
    example=witnesses.ONE_COIN.at({alpha: UP_TO, w_0: 0}),
)
def eq11_family(p: Proof) -> None:
    own = abs(empirical_risk(w_0) - risk(w_0))
    p.have(eq(R_emp, empirical_risk(w_0)) & eq(R, risk(w_0)), by=_ONLY_ONE)
    largest = p.have(sup(w, abs(R_emp - R)) <= own)
    (
        p.calc(in_deviations(X, 2))
        .le(Pr(in_deviations(own > kappa, 2)), by=largest)
        .le(2 * exp(-8), by=repairs.tail)
    )
    # If one experiment is 1.42 deviations low and the other as high, they are far enough apart.
    out = number("1.42")
    first, second = (
        substitute(normal.is_low(), {**_FAIR, x: side, omega: path})
        for side, path in ((out, omega_1), (-out, omega_2))
    )
    low, high = first_run.Pr(first), 1 - second_run.Pr(second)
    p.have(low >= number("0.07"), by=normal.approximation.at(_FAIR, x=out))
    p.have(high >= number("0.07"), by=normal.approximation.at(_FAIR, x=-out))
    p.have(2 * out * substitute(normal.deviation(), _FAIR) >= in_deviations(printed.THRESHOLD, 2))
    differ = second_run.Pr(in_deviations(printed.RUNS_DIFFER, 2))
    given_first = p.have(
        indicator(first) * high <= differ,
        by=rules.supremum_upper.at(H=function(w, abs(R_emp1 - R_emp2)), w=w_0),
    )
    q = p.supposing(eq(y, high))  # a name keeps it out of the mean that is opened
    both = q.have(low * y <= first_run.E(differ), by=given_first)
    p.calc(number("0.0049")).le(low * high).le(first_run.E(differ), by=both)


@statements.eq11.proof
def eq11(p: Proof) -> Witness:
    values, q = {x: number(2), epsilon: _GAP}, p.supposing(_ONLY_ONE, _IS_FAIR)
    never = never_small_enough(q, substitute(p.goal, values), eq11_family, UP_TO)
    return witnesses.ONE_COIN.at({**values, alpha_0: UP_TO, w_0: 0}, by=never)


def _at_13(t: Term) -> Term:
    return in_deviations(substitute(t, {cutoff: 2}), 1)


@theorem(
    "paper.eq13_family",
    title="At every small α the terms of (13) are 0 while X is not",
    given=[alpha > 0, alpha <= UP_TO, _IS_FAIR],
    claim=lambda: _at_13(eq(sup(w, printed.TERM_OF_13), 0) & (X > number("0.01"))),
    note="The cutoff drops far more weight than the printed slack allows for.",
    example=witnesses.OPPOSITES.at({alpha: UP_TO, w_0: 0}),
)
def eq13_family(p: Proof) -> None:
    most = p.calc(_at_13(R_cut)).le(total(alpha, i, 0, 2)).eq(3 * alpha)
    least = p.have(_at_13(R_cut) >= 0)
    p.have(_at_13(3 * alpha <= printed.THRESHOLD - printed.SLACK))
    never = p.have(eq(_at_13(printed.TERM_OF_13), 0), by=[most, least])
    p.have(sup(w, _at_13(printed.TERM_OF_13)) <= 0, by=never)
    out = number("2.1")
    far = out * substitute(normal.deviation(), _FAIR) > _at_13(kappa)
    at_least_normal(
        p, _at_13(SOME_DEVIATES), {**_FAIR, x: out}, by=[far, within_supremum.at(w=w_0)]
    )


@statements.eq13.proof
def eq13(p: Proof) -> Witness:
    level = substitute(in_deviations(kappa, 1), {alpha: UP_TO})
    values, q = {alpha: UP_TO, h: number(1), cutoff: number(2), kappa: level}, p.supposing(_IS_FAIR)
    never = q.have(~substitute(p.goal, values), by=q.use(eq13_family.at(alpha=UP_TO)))
    return witnesses.OPPOSITES.at({**values, w_0: 0}, by=never)


@statements.eq14.proof
def eq14(p: Proof) -> Witness:
    size, points = 6, 10**6
    values = {alpha: HALF, h: number(size), cutoff: number(7), kappa: HALF}
    there = partial(substitute, values=values)
    nearly_always_wrong = forall(w, R >= number(f"{points - size}/{points}"))
    q = p.supposing(nearly_always_wrong, there(eq(X, 1)), *map(there, VC_AT_MOST))
    rare, term = number(f"{2 * size}/{points}"), there(printed.TERM_OF_14)
    chebyshev = q.calc(term).le(
        there(5 * VARIANCE), by=there(printed.KAPPA_PRIME) >= number("0.45")
    )
    each = chebyshev.le(rare, by=[repairs.variance, nearly_always_wrong])
    largest, few = q.have(sup(w, term) <= rare, by=each), q.use(repairs.growth.at(values))
    product = q.have(there(printed.SIZE_OF_W) * sup(w, term) <= 1, by=[largest, few])
    never = q.have(~there(p.goal), by=product)
    return memoriser(points, size).at(values, by=never, shows={"X": X})
