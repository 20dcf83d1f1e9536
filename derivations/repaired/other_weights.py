"""Any finitely many weights meet the general conditions, and so does a sliding window."""

from vcforget.derivations import general, lemmas
from vcforget.derivations.general import EXAMPLE, V, a, t, theorem, u
from vcforget.derivations.repaired.finite import T
from vcforget.derivations.setting import i, n, omega, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, forall, function, indicator, series, total
from vcforget.kernel.terms import Operand, Term, substitute, term, variable
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.proof import Proof, in_isolation, termwise

Z = variable("Z")
CONDITIONS = all_of(*general.WEIGHTS, *general.SQUARES_WITHIN_V, general.TAIL <= t)
_SCALED = indicator(i < T) * (abs(u(i)) / Z)
SCALED: dict[Term, Term] = {a: function(i, _SCALED), n: T, t: term(0)}


def over_history(body: Operand) -> Term:
    return total(body, i, 0, T - 1)


@theorem(
    "weights.any_finite",
    "Any T weights, scaled to sum to 1",
    given=[
        T >= 1,
        Z > 0,
        eq(over_history(abs(u(i))), Z),
        over_history(u(i) ** 2) <= V * Z**2,
        V > 0,
    ],
    claim=substitute(CONDITIONS, SCALED),
    example=EXAMPLE.but({T: 4, Z: 4}),
)
def any_finite(p: Proof) -> list[Fact]:
    first, second = (
        p.use(lemmas.finite_series(F=function(i, f), n=T)) for f in (_SCALED, _SCALED**2)
    )
    sums = [
        p.have(eq(over_history(_SCALED), over_history(abs(u(i))) / Z), by=termwise),
        p.have(eq(over_history(_SCALED**2), over_history(u(i) ** 2) / Z**2), by=termwise),
        p.have(all_of(*any_finite.statement.given)),
    ]
    scaled = p.have(
        eq(over_history(_SCALED), 1) & (over_history(_SCALED**2) <= V), *sums, by=in_isolation
    )
    p.keep(first, second, split := p.use(lemmas.partial_sum(F=function(i, _SCALED), n=T), first))
    return [scaled, split, p.have(series(_SCALED, i, T) <= 0, first, split)]


WINDOW = {v: substitute(value, {u: function(i, 1), Z: T}) for v, value in SCALED.items()} | {
    V: 1 / T
}


@theorem(
    "weights.window",
    "A sliding window of T samples",
    given=[T >= 1],
    claim=substitute(CONDITIONS, WINDOW),
    example=EXAMPLE.but({T: 4}),
)
def window(p: Proof) -> Fact:
    counts = [sum_constant(m=0, n=T - 1, c=one) for one in (abs(term(1)), term(1) ** 2)]
    return p.use(any_finite(u=function(i, 1), Z=T, V=1 / T), *counts)


@theorem(
    "weights.risks_exist",
    "Under the general conditions the weighted risks exist",
    given=general.WEIGHTS,
    claim=forall(w, Term("summable", *general.R_bar.args))
    & forall(omega, forall(w, Term("summable", *general.R_emp.args))),
)
def risks_exist(p: Proof) -> list[Fact]:
    return []
