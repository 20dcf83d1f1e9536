"""The general theorems at the paper's weights: the tails, and Theorems A to D."""

from vcforget.derivations import setting
from vcforget.derivations.general import DEVIATION, Pr, R_bar, V, sign
from vcforget.derivations.paper import weights
from vcforget.derivations.paper.derived import ABSOLUTE, SQUARES, TOTAL, variance_factor
from vcforget.derivations.paper.printed import DEVIATES
from vcforget.derivations.repaired import growth, statements, statements_d, tails, theorem_b
from vcforget.derivations.repaired.any_loss import ForLoss, zero_one
from vcforget.derivations.repaired.definitions import (
    ALL_CONDITIONS,
    WEIGHTED_SQUARES,
    c,
    exponential,
    for_theorem_a,
    for_theorem_b,
    hoeffding_exponent,
    identical,
    m,
    theorem,
)
from vcforget.derivations.setting import RATE, R, i, kappa, n, weight
from vcforget.proofs import Lemma, Proof, eq, exp, series, sqrt, substitute

conditions = theorem(
    "forgetting.weights",
    title="The paper's weights meet the general conditions",
    given=[*RATE, n >= 0],
    claim=lambda: substitute(ALL_CONDITIONS, exponential()),
    using=[weights.normalisation, weights.squares, weights.tail],
)


@theorem(
    "forgetting.same_risk",
    title="With one distribution, the weighted past risk is the risk",
    given=RATE,
    claim=lambda: substitute(eq(R_bar, R) & eq(WEIGHTED_SQUARES, V * R), identical()),
)
def same_risk(p: Proof, for_loss: ForLoss = zero_one) -> None:
    risk = for_loss(R)
    p.use(weights.squares)
    p.calc(series(weight(i) * risk, i)).eq(TOTAL * risk).eq(risk, by=weights.normalisation)
    p.calc(series(weight(i) ** 2 * risk, i)).eq(SQUARES * risk).eq(variance_factor() * risk)


@statements.tail.proof
def tail(p: Proof) -> Lemma:
    p.use(conditions.at(n=0))
    below, above = (
        substitute(Pr(DEVIATION > kappa), {**identical(), sign: side}) for side in (1, -1)
    )
    sides = [tails.hoeffding.at(identical(), sigma=side, y=kappa) for side in (1, -1)]
    return (
        p.calc(setting.Pr(DEVIATES))
        .le(below + above, by=same_risk)
        .le(2 * exp(hoeffding_exponent(kappa, variance_factor())), by=sides)
        .eq(2 * exp(ABSOLUTE.with_forgetting))
    )


@statements.relative_tail.proof
def relative_tail(p: Proof) -> list[Lemma]:
    p.use(conditions.at(n=0))
    return [tails.lower_tail.at(identical(), v=variance_factor() * R, y=kappa * sqrt(R)), same_risk]


@statements.exponential_a.proof
def version_a(p: Proof, for_loss: ForLoss = zero_one) -> Lemma:
    p.use(conditions)
    p.use(growth.by_dimension.at(N=2 * n + c))
    return for_loss(statements.theorem_a).at(for_theorem_a(exponential()))


@statements.exponential_b.proof
def version_b(p: Proof, for_loss: ForLoss = zero_one) -> list[Lemma]:
    p.use(conditions)
    p.use(growth.by_dimension.at(N=(m + 1) * n))
    values = for_theorem_b(exponential())
    return [
        for_loss(each).at(values) for each in (statements.theorem_b, theorem_b.squares_by_largest)
    ]


@statements.exponential_b_identical.proof
def version_b_identical(p: Proof, for_loss: ForLoss = zero_one) -> list[Lemma]:
    p.use(conditions)
    p.use(growth.by_dimension.at(N=(m + 1) * n))
    return [for_loss(statements.theorem_b).at(for_theorem_b(identical(), V)), for_loss(same_risk)]


@statements.exponential_c.proof
def version_c(p: Proof, for_loss: ForLoss = zero_one) -> Lemma:
    p.use(conditions.at(n=0))
    return for_loss(statements.theorem_c).at(exponential())


@statements_d.exponential_d.proof
def version_d(p: Proof) -> Lemma:
    p.use(conditions.at(n=0))
    return statements_d.theorem_d.at(exponential())


@statements_d.exponential_width_d.proof
def width_d(p: Proof) -> Lemma:
    p.use(conditions.at(n=0))
    return statements_d.width_d.at(exponential())
