"""The general theorems at the paper's weights: the tails, and Theorems A to D."""

from vcforget import library
from vcforget.proofs import Lemma, Proof, Step, eq, exp, series, sqrt

from .. import setting
from ..general import DEVIATION, Pr, R_bar, V, sign
from ..paper import weights
from ..paper.derived import ABSOLUTE, SQUARES, TOTAL, variance_factor
from ..paper.printed import DEVIATES
from ..setting import RATE, R, weight
from ..symbols import i, kappa, n
from . import growth, statements, statements_d, tails, theorem_b
from .any_loss import UNIT_LOSS, for_f, special_case
from .definitions import ALL_CONDITIONS, c, exponential, identical, m, theorem
from .statements import LAGS, WEIGHT
from .widths import WEIGHTED_SQUARES, for_theorem_a, for_theorem_b, hoeffding_exponent

conditions = theorem(
    "forgetting.weights",
    lambda: ALL_CONDITIONS.where(exponential()),
    given=[*RATE, n >= 0],
    using=[weights.normalisation, weights.squares, weights.tail],
    title="The paper's weights meet the general conditions",
)


@theorem(
    "loss.same_risk",
    lambda: for_f((eq(R_bar, R) & eq(WEIGHTED_SQUARES, V * R)).where(identical())),
    given=[*UNIT_LOSS, *RATE],
)
def any_risk(p: Proof) -> None:
    """With one distribution, the weighted past risk is the risk"""
    risk = for_f(R)
    p.use(weights.squares)
    p.calc(series(weight(i) * risk, i)).eq(TOTAL * risk).eq(risk, by=weights.normalisation)
    p.calc(series(weight(i) ** 2 * risk, i)).eq(SQUARES * risk).eq(variance_factor() * risk)


same_risk = special_case(any_risk, "forgetting.same_risk")


@statements.tail.proof
def tail(p: Proof) -> Lemma:
    p.use(conditions.at(n=0))
    below, above = (Pr(DEVIATION > kappa).where({**identical(), sign: side}) for side in (1, -1))
    sides = [tails.tail_of_mistakes.at(identical(), sigma=side, y=kappa) for side in (1, -1)]
    return (
        p.calc(setting.Pr(DEVIATES))
        .le(below + above, by=same_risk)
        .le(2 * exp(hoeffding_exponent(kappa, variance_factor())), by=sides)
        .eq(2 * exp(ABSOLUTE.with_forgetting))
    )


@statements.tail_of_sum.proof
def tail_of_sum(p: Proof) -> Lemma:
    deviation, proxy = f"Abs(Sum({WEIGHT}*(Z[i] - E[Z[i]]), {LAGS}))", "(alpha/(2 - alpha))"
    squares = p.have(f"Sum(({WEIGHT})**2, {LAGS}) <= {proxy}")
    return (
        p.calc(f"Pr({deviation} > kappa)")
        .le(f"Pr({deviation} >= kappa)")
        .le(f"2*exp(-2*kappa**2/{proxy})", by=[library.hoeffding_weighted, squares])
        .eq("2*exp(-2*kappa**2*(2 - alpha)/alpha)")
    )


@statements.relative_tail.proof
def relative_tail(p: Proof) -> list[Lemma]:
    p.use(conditions.at(n=0))
    return [
        tails.lower_tail_of_mistakes.at(identical(), v=variance_factor() * R, y=kappa * sqrt(R)),
        same_risk,
    ]


def at_rate(p: Proof, general: Step) -> Lemma:
    """A theorem for any weights, at the paper's."""
    p.use(conditions.at(n=0))
    return general.at(exponential())


def a_at_rate(p: Proof, general: Step) -> Lemma:
    p.use(conditions)
    p.use(growth.by_dimension.at(N=2 * n + c))
    return general.at(for_theorem_a(exponential()))


def b_at_rate(p: Proof, general: Step, squares: Step, is_identical: bool = False) -> list[Lemma]:
    p.use(conditions)
    p.use(growth.by_dimension.at(N=(m + 1) * n))
    values = for_theorem_b(identical(), V) if is_identical else for_theorem_b(exponential())
    return [general.at(values), squares.at(values)]


version_a = statements.exponential_a.proof(lambda p: a_at_rate(p, statements.theorem_a))
version_b = statements.exponential_b.proof(
    lambda p: b_at_rate(p, statements.theorem_b, theorem_b.squares_by_largest)
)
version_b_identical = statements.exponential_b_identical.proof(
    lambda p: b_at_rate(p, statements.theorem_b, same_risk, is_identical=True)
)
version_c = statements.exponential_c.proof(lambda p: at_rate(p, statements.theorem_c))
version_d = statements_d.exponential_d.proof(lambda p: at_rate(p, statements_d.theorem_d))
width_d = statements_d.exponential_width_d.proof(lambda p: at_rate(p, statements_d.width_d))
