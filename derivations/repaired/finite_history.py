"""The same theorems after finitely many samples, whose weights are scaled up to sum to 1."""

from collections.abc import Callable

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, Step, Term, eq, function, number, series, summable, total

from ..general import V, recent_sum, t
from ..paper import weights
from ..paper.derived import closed_form
from ..setting import weight
from ..symbols import alpha, i, n
from . import growth, statements, statements_d, theorem_b
from .definitions import ALL_CONDITIONS, FINITE_WEIGHT, HISTORY, UNSEEN, T, c, finite, m, theorem
from .widths import for_theorem_a, for_theorem_b

unseen = theorem(
    "finite.unseen", (UNSEEN > 0) & (UNSEEN < 1), given=HISTORY, title="Some weight is left"
)


def _sum_of_powers(power: int, title: str, closed: Callable[[], Term]) -> Step:
    """The series of the weights to a power, from the same sum without an end."""
    each, endless = (part if power == 1 else part**power for part in (FINITE_WEIGHT, weight(i)))

    @theorem(
        f"finite.power{power}",
        lambda: summable(each, i) & eq(series(each, i), closed()),
        given=HISTORY,
        title=title,
    )
    def step(p: Proof) -> Lemma:
        p.use(unseen)
        ends, whole = (
            p.use(library.finite_series.at(F=function(i, each), n=T)),
            closed_form(series(endless, i)),
        )
        first = (
            p.calc(total(endless, i, 0, T - 1))
            .eq(series(endless, i) - series(endless, i, T), by=library.partial_sum)
            .eq(whole - whole * UNSEEN**power)
        )
        return (
            p.calc(series(each, i))
            .eq(total(each, i, 0, T - 1), by=ends)
            .eq(total(endless, i, 0, T - 1) / (1 - UNSEEN) ** power)
            .eq(closed(), by=first)
        )

    return step


total_weight = _sum_of_powers(1, "The weights add up to 1", lambda: number(1))
squares = _sum_of_powers(2, "V for a finite history", lambda: finite()[V])
_REST = series(FINITE_WEIGHT, i, n)


with proofs.section(given=[*HISTORY, n >= 0]):

    @theorem("finite.tail", lambda: summable(FINITE_WEIGHT, i, n) & (_REST <= finite()[t]))
    def tail(p: Proof) -> list[Lemma]:
        """The weight from lag n on"""
        for known in (unseen, total_weight, library.partial_sum.at(F=function(i, FINITE_WEIGHT))):
            p.use(known)
        endless = [library.partial_sum, weights.tail, weights.normalisation]
        first = p.have(eq(recent_sum(weight(i)), 1 - (1 - alpha) ** n), by=endless)
        some = (
            p.supposing(n < T)
            .calc(_REST)
            .eq(1 - recent_sum(FINITE_WEIGHT))
            .eq(1 - recent_sum(weight(i)) / (1 - UNSEEN))
            .le(finite()[t], by=first)
        )
        return [some, p.supposing(n >= T).calc(_REST).eq(0).le(finite()[t])]

    @theorem("finite.weights", lambda: ALL_CONDITIONS.where(finite()))
    def conditions(p: Proof) -> None:
        """These weights meet the general conditions"""
        for known in (unseen, total_weight, squares, tail):
            p.use(known)


@statements.finite_a.proof
def version_a(p: Proof) -> Lemma:
    p.use(conditions)
    p.use(growth.by_dimension.at(N=2 * n + c))
    return statements.theorem_a.at(for_theorem_a(finite()))


@statements.finite_b.proof
def version_b(p: Proof) -> list[Lemma]:
    for known in (unseen, conditions, growth.by_dimension.at(N=(m + 1) * n)):
        p.use(known)
    values = for_theorem_b(finite())
    return [statements.theorem_b.at(values), theorem_b.squares_by_largest.at(values)]


def _after_t(p: Proof, general: Step) -> Lemma:
    p.use(unseen)
    p.use(conditions.at(n=0))
    return general


version_c = statements.finite_c.proof(lambda p: _after_t(p, statements.theorem_c))
version_d = statements_d.finite_d.proof(lambda p: _after_t(p, statements_d.theorem_d))
width_d = statements_d.finite_width_d.proof(lambda p: _after_t(p, statements_d.width_d))
