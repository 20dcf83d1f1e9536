"""Everyday facts about sums and expectations, proved from the axioms on first use."""

from collections.abc import Callable
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.axioms import F, G, c, i, k, m, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    bounded,
    eq,
    expect,
    forall,
    function,
    implies,
    indicator,
    series,
    summable,
    total,
)
from vcforget.kernel.sorts import BOOL, Law, Sort
from vcforget.kernel.terms import Operand, Term, substitute, term, variable
from vcforget.tactics.context import Context, eliminate
from vcforget.tactics.lemmas import at, axiom, induction, lemma


def _sum(body: Operand, high: Operand = n) -> Term:
    return total(body, i, m, high)


def _termwise(claim: Term) -> Term:
    return forall(i, implies((m <= i) & (i <= n), claim))


def _by_induction(bodies: list[Term], claim: Term, each: Term | None = None) -> list[Fact]:
    """A claim about sums from m to n, perhaps given something of each term, by induction on n."""
    whole = claim if each is None else implies(_termwise(each), claim)
    summands = [function(i, body) for body in bodies]
    empty = [axiom("sum_empty", F=f, n=m - 1) for f in summands]
    base = Context().solve(substitute(whole, {n: m - 1}), *empty)
    reasons = [axiom("sum_next", F=f) for f in summands]
    if each is not None:
        longer = substitute(_termwise(each), {n: n + 1})
        supposed = Context((longer,))
        shorter = supposed.conclude(_termwise(each).args[0](i), facts.specialise(longer.args[0], i))
        reasons += [facts.generalise(shorter, i), facts.specialise(longer.args[0], n + 1)]
    onwards = Context((m - 1 <= n, whole))
    step = (onwards.solve if each is None else onwards.conclude)(
        substitute(whole, {n: n + 1}), *reasons
    )
    return [induction(Context(), whole, n, m - 1, base, step)]


def _sum_lemma(bodies: list[Term], claim: Term, each: Term | None = None) -> Callable[..., Fact]:
    given = [m <= n + 1] if each is None else [m <= n + 1, _termwise(each)]
    return lemma(*given, claim=claim)(lambda: _by_induction(bodies, claim, each))


sum_constant = _sum_lemma([c], eq(_sum(c), (n - m + 1) * c))
sum_linear = _sum_lemma(
    [F(i), G(i), c * F(i) + G(i)], eq(_sum(c * F(i) + G(i)), c * _sum(F(i)) + _sum(G(i)))
)
sum_monotone = _sum_lemma([F(i), G(i)], _sum(F(i)) <= _sum(G(i)), each=F(i) <= G(i))
sum_single = _sum_lemma(
    [indicator(eq(i, k)) * c],
    eq(_sum(indicator(eq(i, k)) * c), indicator((m <= k) & (k <= n)) * c),
)
sum_term = _sum_lemma(
    [F(i)],
    (_sum(F(i)) >= 0) & implies((m <= k) & (k <= n), F(k) <= _sum(F(i))),
    each=F(i) >= 0,
)


@lemma(claim=summable(0, i, m) & eq(series(0, i, m), 0))
def series_zero() -> list[Fact]:
    rule = axiom("geometric_series", F=function(i, 0), q=0)
    return [rule, facts.generalise(Context().conclude(rule.given[0].args[0](i)), i)]


_positive = forall(i, implies(m <= i, G(i) >= 0))


@lemma(summable(G(i), i, m), _positive, bounded(F(i), i), claim=summable(G(i) * F(i), i, m))
def series_of_bounded() -> list[Fact]:
    is_bounded, goal = bounded(F(i), i), summable(G(i) * F(i), i, m)
    within, outer = is_bounded.args[0](c), Context((summable(G(i), i, m), _positive))
    context = outer.supposing(within)
    rule = axiom("series_dominated", F=function(i, G(i) * F(i)), G=function(i, c * G(i) + 0))
    at_i = [facts.specialise(p.args[0], i) for p in (within, _positive)]
    below = context.closing(context.solve(rule.given[1].args[0](i), *at_i), i)
    multiple = axiom("series_linear", F=G, G=function(i, 0))
    converges = context.conclude(goal, rule, below, multiple, series_zero())
    return [eliminate(outer, is_bounded, c, goal, converges)]


def probability_range(law: Term, body: Term) -> Fact:
    """The mean of an indicator lies between 0 and 1."""
    sample, event = body.args[0], body.args[1].args[0]
    return at(_probability_range(sample.sort), law=law, event=function(sample, event))


@cache
def _probability_range(sort: Sort) -> Fact:
    z, law = variable("z", sort), variable("law", Law(sort))
    happens = indicator(variable("event", (sort, BOOL))(z))
    reasons = []
    for body in (happens, term(0), term(1)):
        finite = axiom("integrable_bounded", law=law, X=function(z, body))
        reasons += [facts.boundedness(body, z), finite]
    for end, low, high in ((term(0), term(0), happens), (term(1), happens, term(1))):
        reasons += [
            facts.generalise(Context().conclude(low <= high), z),
            axiom("expectation_constant", law=law, c=end),
            axiom("expectation_monotone", law=law, X=function(z, low), Y=function(z, high)),
        ]
    chance = expect(law, z, happens)
    return Context().conclude((chance >= 0) & (chance <= 1), *reasons)
