"""The general theorems at the paper's weights: the tails, the count and Theorems A, B and C."""

from collections.abc import Callable
from functools import partial

from vcforget.derivations import cited, general
from vcforget.derivations import setting as paper
from vcforget.derivations.general import EXAMPLE, SIGN, L, N, V, a, laws, sign, t, y
from vcforget.derivations.paper import exponents, weights
from vcforget.derivations.paper.counting import power_bound
from vcforget.derivations.repaired import growth, tails, theorem_a, theorem_b, theorem_c
from vcforget.derivations.repaired.any_loss import ZERO_ONE, Loss
from vcforget.derivations.repaired.theorem_a import c
from vcforget.derivations.repaired.theorem_b import largest, m, v
from vcforget.derivations.setting import (
    CONFIDENCE,
    RATE,
    VC_AT_MOST,
    P,
    R,
    alpha,
    h,
    i,
    kappa,
    n,
    w,
    weight,
)
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, exp, forall, function, log, series, sqrt
from vcforget.kernel.terms import Term, substitute, term
from vcforget.proofs.legacy import Step
from vcforget.tactics.lemmas import axiom, log_order, log_sign
from vcforget.tactics.proof import Proof, termwise

theorem = partial(general.theorem, example=EXAMPLE.but({c: 10, m: 1}))
Values = dict[Term, Term]
CONDITIONS = all_of(
    *general.WEIGHTS, *general.SQUARES_WITHIN_V, general.TAIL <= t, theorem_b.SIZES[1]
)


def exponential() -> Values:
    """What the general symbols stand for under exponential forgetting."""
    tail = weights.closed_form(weights.TAIL)
    return {a: function(i, weight(i)), V: weights.variance_factor(), t: tail, largest: alpha}


def identical() -> Values:
    return {**exponential(), laws: function(i, P)}


@theorem(
    "forgetting.weights",
    "The paper's weights meet the general conditions",
    given=[*RATE, n >= 0],
    claim=lambda: substitute(CONDITIONS, exponential()),
)
def conditions(p: Proof) -> list[Fact]:
    return [weights.normalisation(), weights.squares(), weights.tail()]


@theorem(
    "forgetting.same_risk",
    "With one distribution, the weighted past risk is the risk",
    given=RATE,
    claim=lambda: (
        eq(substitute(general.R_bar, identical()), R)
        & eq(substitute(tails.WEIGHTED_SQUARES, identical()), weights.variance_factor() * R)
    ),
)
def same_risk(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    p.keep(weights.normalisation(), weights.squares())
    return [
        p.have(under(eq(substitute(general.R_bar, identical()), weights.TOTAL * R)), by=termwise),
        p.have(
            under(eq(substitute(tails.WEIGHTED_SQUARES, identical()), weights.SQUARES * R)),
            by=termwise,
        ),
    ]


def specialised(p: Proof, fact: Fact, values: Values, *reasons: Fact) -> Fact:
    """A general fact at these values, with its hypotheses proved."""
    instance = facts.instantiate(fact, values)
    lags = n if n in all_of(*instance.given).free else 0
    p.keep(met := p.use(conditions(n=lags)))
    return p.use(instance, met, *reasons)


@theorem(
    "repaired.tail",
    "The tail of one classifier",
    given=[*RATE, kappa > 0],
    claim=lambda: (
        paper.chance(abs(paper.R_emp - R) > kappa) <= 2 * exp(exponents.ABSOLUTE.for_forgetting())
    ),
    note="Half the printed exponent, and a factor 2 for the two sides.",
)
def tail(p: Proof) -> list[Fact]:
    sides = [
        specialised(p, tails.hoeffding(), {**identical(), sign: term(side), y: kappa})
        for side in (1, -1)
    ]
    either = (
        paper.chance(abs(paper.R_emp - R) > kappa)
        <= sides[0].claim.args[0] + sides[1].claim.args[0]
    )
    exponent = eq(sides[0].claim.args[1].args[0], exponents.ABSOLUTE.for_forgetting())
    return [*sides, p.have(either, same_risk(), by=termwise), p.have(exponent)]


@theorem(
    "repaired.relative_tail",
    "The relative tail of one classifier, on the side that matters",
    given=[*RATE, kappa > 0, R > 0],
    claim=lambda: (
        paper.chance((R - paper.R_emp) / sqrt(R) > kappa)
        <= exp(exponents.RELATIVE.for_forgetting())
    ),
    note="Half the printed exponent, and one side only: the upper tail is not Gaussian.",
)
def relative_tail(p: Proof) -> list[Fact]:
    values = {**identical(), v: weights.variance_factor() * R, y: kappa * sqrt(R)}
    lower = specialised(p, tails.lower_tail(), values, same_risk())
    same = eq(relative_tail.statement.claim.args[0], lower.claim.args[0])
    exponent = eq(lower.claim.args[1].args[0], exponents.RELATIVE.for_forgetting())
    return [lower, p.have(same, same_risk(), by=termwise), p.have(exponent)]


def log_growth(points: Term) -> Term:
    return log(power_bound(points + h + 1))


@theorem(
    "repaired.log_growth",
    "The logarithm of the growth function, by the VC dimension",
    given=[*VC_AT_MOST, N >= 0],
    claim=(paper.growth(N) <= exp(log_growth(N))) & (log_growth(N) >= 0),
)
def growth_by_dimension(p: Proof) -> list[Fact]:
    bound, least = power_bound(N + h + 1), power_bound(h + 1)
    rises = p.have(least <= bound, log_order(x=h + 1, y=N + h + 1))
    sizes = [growth.factorial_bound(), rises, growth.sauer(n=N), cited.sauer_shelah()]
    return [*sizes, axiom("exp_log", x=bound), log_sign(x=bound)]


def for_theorem_a() -> Values:
    return {**exponential(), L: log_growth(2 * n + c)}


def width_a() -> Term:
    return substitute(theorem_a.width(), for_theorem_a())


@theorem(
    "repaired.theorem1",
    "Theorem A, which repairs Theorem 1",
    given=[*RATE, *CONFIDENCE, *VC_AT_MOST, SIGN, n >= 0, c >= 1],
    claim=lambda: substitute(theorem_a.theorem_a.statement.claim, for_theorem_a()),
    note="The samples need only be independent. R̄ is the weighted average of their risks.",
)
def theorem1(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    p.keep(counted := p.use(growth_by_dimension(N=2 * n + c)))
    return specialised(p, under[theorem_a.theorem_a](), for_theorem_a(), counted)


@theorem(
    "repaired.squares_by_largest",
    "For Theorem B, v may always be the largest weight",
    given=[*general.WEIGHTS, *theorem_b.SIZES[:2]],
    claim=forall(w, tails.WEIGHTED_SQUARES <= largest * general.R_bar),
    example=EXAMPLE.but({largest: 1}),
)
def squares_by_largest(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    return p.have(under[squares_by_largest].statement.claim, by=termwise)


@theorem(
    "repaired.squares_if_identical",
    "And with one distribution it may be V",
    given=[*general.WEIGHTS, *general.SQUARES_WITHIN_V],
    claim=substitute(
        forall(w, tails.WEIGHTED_SQUARES <= V * general.R_bar), {laws: function(i, P)}
    ),
)
def squares_if_identical(p: Proof) -> list[Fact]:
    squares, average = (
        substitute(t, {laws: function(i, P)}) for t in (tails.WEIGHTED_SQUARES, general.R_bar)
    )
    return [
        p.have(eq(squares, series(a(i) ** 2, i) * R), by=termwise),
        p.have(eq(average, series(a(i), i) * R), by=termwise),
    ]


def for_theorem_b(values: Values, ratio: Term) -> Values:
    return {**values, v: ratio, L: log_growth((m + 1) * n)}


def _theorem_2(
    id: str, title: str, values: Callable[[], Values], ratio: Callable[[Proof, Loss], Fact]
) -> Step:
    @theorem(
        id,
        title,
        given=[*RATE, *CONFIDENCE, *VC_AT_MOST, n >= 0, m >= 1],
        claim=lambda: substitute(theorem_b.theorem_b.statement.claim, values()),
        note="R̄ is the weighted average of the samples' risks. Fix n and m before seeing the data.",
    )
    def step(p: Proof, under: Loss = ZERO_ONE) -> Fact:
        p.keep(counted := p.use(growth_by_dimension(N=(m + 1) * n)))
        p.keep(specialised(p, under[theorem_b.averages](), values()))
        return specialised(p, under[theorem_b.theorem_b](), values(), counted, ratio(p, under))

    return step


theorem2 = _theorem_2(
    "repaired.theorem2",
    "Theorem B, which repairs Theorem 2",
    lambda: for_theorem_b(exponential(), alpha),
    lambda p, under: specialised(p, under[squares_by_largest](), exponential()),
)
theorem2_identical = _theorem_2(
    "repaired.theorem2_identical",
    "Theorem B for samples from one distribution",
    lambda: for_theorem_b(identical(), weights.variance_factor()),
    lambda p, under: under[same_risk](),
)


def width_c() -> Term:
    return substitute(theorem_c.WIDTH, exponential())


@theorem(
    "repaired.log_free",
    "Theorem C, which rescues the abstract's O(√(hα))",
    given=[*RATE, *CONFIDENCE, *VC_AT_MOST, h >= 1, SIGN],
    claim=lambda: substitute(theorem_c.theorem_c.statement.claim, exponential()),
)
def log_free(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    return specialised(p, under[theorem_c.theorem_c](), exponential())
