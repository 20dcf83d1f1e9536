"""The same theorems after finitely many samples, whose weights are scaled up to sum to 1."""

from collections.abc import Callable, Sequence
from functools import partial

from vcforget.derivations import general, lemmas
from vcforget.derivations.general import EXAMPLE, SIGN, L, V, a, head, t
from vcforget.derivations.paper import weights
from vcforget.derivations.repaired import forgetting, theorem_a, theorem_b, theorem_c
from vcforget.derivations.repaired.forgetting import Values, log_growth
from vcforget.derivations.repaired.theorem_a import c
from vcforget.derivations.repaired.theorem_b import largest, m, v
from vcforget.derivations.setting import CONFIDENCE, RATE, VC_AT_MOST, alpha, h, i, n, weight
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    eq,
    function,
    indicator,
    maximum,
    series,
    summable,
    total,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.proofs.legacy import Step
from vcforget.tactics.proof import Proof, in_isolation, termwise

T = variable("T", INT)  # how many samples there have been
HISTORY = (*RATE, T >= 1)
theorem = partial(general.theorem, example=EXAMPLE.but({c: 10, m: 1, T: 5}))
UNSEEN = (1 - alpha) ** T  # the weight that older samples would have had
WEIGHT = indicator(i < T) * (weight(i) * (1 / (1 - UNSEEN)))


def variance_factor() -> Term:
    return weights.variance_factor() * (1 + UNSEEN) / (1 - UNSEEN)


def finite() -> Values:
    tail = maximum(0, (1 - alpha) ** n - UNSEEN) / (1 - UNSEEN)
    return {a: function(i, WEIGHT), V: variance_factor(), t: tail, largest: alpha / (1 - UNSEEN)}


@theorem("finite.unseen", "Some weight is left", given=HISTORY, claim=(UNSEEN > 0) & (UNSEEN < 1))
def unseen(p: Proof) -> list[Fact]:
    return []


def _sum_of_powers(power: int, closed: Callable[[], Term]) -> Step:
    """The series of the weights to a power, from the same sum without an end."""
    finite_term, endless = (part if power == 1 else part**power for part in (WEIGHT, weight(i)))

    @theorem(
        f"finite.power{power}",
        "The weights add up to 1" if power == 1 else "V for a finite history",
        given=HISTORY,
        claim=lambda: summable(finite_term, i) & eq(series(finite_term, i), closed()),
    )
    def step(p: Proof) -> list[Fact]:
        p.keep(unseen())
        ends = p.use(lemmas.finite_series(F=function(i, finite_term), n=T))
        seen = total(endless, i, 0, T - 1)
        scaled = p.have(eq(ends.claim.args[1].args[1], seen / (1 - UNSEEN) ** power), by=termwise)
        split = p.use(lemmas.partial_sum(F=function(i, endless), n=T))
        whole = p.have(eq(series(endless, i), weights.closed_form(series(endless, i))))
        rest = p.have(eq(series(endless, i, T), whole.claim.args[1] * UNSEEN**power))
        first = p.have(
            eq(seen, whole.claim.args[1] * (1 - UNSEEN**power)), split, whole, rest, by=in_isolation
        )
        return [
            ends,
            p.have(
                eq(ends.claim.args[1].args[1], closed()),
                scaled,
                first,
                unseen(),
                p.have(all_of(*RATE)),
                by=in_isolation,
            ),
        ]

    return step


total_weight, squares = _sum_of_powers(1, lambda: term(1)), _sum_of_powers(2, variance_factor)


@theorem(
    "finite.tail",
    "The weight from lag n on",
    given=[*HISTORY, n >= 0],
    claim=lambda: summable(WEIGHT, i, n) & (series(WEIGHT, i, n) <= finite()[t]),
)
def tail(p: Proof) -> list[Fact]:
    p.keep(unseen(), total_weight())
    split = p.use(lemmas.partial_sum(F=function(i, WEIGHT)))
    p.keep(split)
    none = p.supposing(n >= T).have(eq(series(WEIGHT, i, n), 0), by=termwise)
    q = p.supposing(n < T)
    scaled = q.have(eq(head(WEIGHT), head(weight(i)) / (1 - UNSEEN)), by=termwise)
    endless = [
        q.use(lemmas.partial_sum(F=function(i, weight(i)))),
        weights.tail(),
        weights.normalisation(),
    ]
    first = q.have(eq(head(weight(i)), 1 - (1 - alpha) ** n), *endless)
    rest = q.have(eq(series(WEIGHT, i, n), 1 - head(WEIGHT)), split, total_weight())
    some = q.have(
        series(WEIGHT, i, n) <= finite()[t], scaled, first, rest, q.use(unseen()), by=in_isolation
    )
    return [split, none, some, p.have(finite()[t] >= 0)]


@theorem(
    "finite.weights",
    "These weights meet the general conditions",
    given=[*HISTORY, n >= 0],
    claim=lambda: substitute(forgetting.CONDITIONS, finite()),
)
def conditions(p: Proof) -> list[Fact]:
    p.keep(unseen(), total_weight(), squares(), tail())
    return []


def _specialised(
    id: str, title: str, general_step: Step, given: Sequence[Term], points: Term | None
) -> Step:
    def values() -> Values:
        return {**finite(), v: finite()[largest], L: log_growth(n if points is None else points)}

    @theorem(
        id,
        title,
        given=[*HISTORY, *CONFIDENCE, *VC_AT_MOST, *given],
        claim=lambda: substitute(general_step.statement.claim, values()),
    )
    def step(p: Proof) -> Fact:
        p.keep(unseen(), p.use(conditions(n=0 if points is None else n)))
        if points is not None:
            p.keep(p.use(forgetting.growth_by_dimension(N=points)))
        if general_step is theorem_b.theorem_b:
            for fact in (theorem_b.averages(), forgetting.squares_by_largest()):
                p.keep(p.use(facts.instantiate(fact, values())))
        return p.use(facts.instantiate(general_step(), values()))

    return step


theorem1 = _specialised(
    "finite.theorem1",
    "Theorem A after T samples",
    theorem_a.theorem_a,
    [SIGN, n >= 0, c >= 1],
    2 * n + c,
)
theorem2 = _specialised(
    "finite.theorem2",
    "Theorem B after T samples",
    theorem_b.theorem_b,
    [n >= 0, m >= 1],
    (m + 1) * n,
)
log_free = _specialised(
    "finite.log_free", "Theorem C after T samples", theorem_c.theorem_c, [SIGN, h >= 1], None
)
