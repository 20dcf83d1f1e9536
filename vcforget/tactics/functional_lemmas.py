"""Everyday facts about sums, suprema and expectations, proved from the axioms on first use."""

from collections.abc import Callable

from vcforget.kernel import facts
from vcforget.kernel.axioms import F, G, H, X, c, i, laws, m, n, path, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    bounded,
    eq,
    expect,
    forall,
    function,
    implies,
    sup,
    total,
)
from vcforget.kernel.terms import Operand, Term, substitute
from vcforget.tactics.context import Context, introduce
from vcforget.tactics.lemmas import axiom, induction, lemma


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
        shorter = supposed.glue(_termwise(each).args[0](i), facts.specialise(longer.args[0], i))
        reasons += [facts.generalise(shorter, i), facts.specialise(longer.args[0], n + 1)]
    step = Context((m - 1 <= n, whole)).solve(substitute(whole, {n: n + 1}), *reasons)
    return [induction(Context(), whole, n, m - 1, base, step)]


def _sum_lemma(bodies: list[Term], claim: Term, each: Term | None = None) -> Callable[..., Fact]:
    given = [m <= n + 1] if each is None else [m <= n + 1, _termwise(each)]
    return lemma(*given, claim=claim)(lambda: _by_induction(bodies, claim, each))


sum_constant = _sum_lemma([c], eq(_sum(c), (n - m + 1) * c))
sum_linear = _sum_lemma(
    [F(i), G(i), c * F(i) + G(i)], eq(_sum(c * F(i) + G(i)), c * _sum(F(i)) + _sum(G(i)))
)
sum_monotone = _sum_lemma([F(i), G(i)], _sum(F(i)) <= _sum(G(i)), each=F(i) <= G(i))
sum_size = _sum_lemma([F(i), G(i)], abs(_sum(F(i))) <= _sum(G(i)), each=abs(F(i)) <= G(i))


def _consequence(over: Term, premise: Term, claim: Term) -> Fact:
    """For all values, what follows at once from a premise that holds for all values."""
    instance = facts.specialise(function(over, premise), over)
    return facts.generalise(Context(instance.given).glue(claim, instance), over)


@lemma(forall(w, abs(H(w)) <= c), claim=abs(sup(w, H(w))) <= c)
def supremum_size() -> list[Fact]:
    size = abs(H(w)) <= c
    return [_consequence(w, size, H(w) <= c), axiom("supremum"), facts.specialise(function(w, size), w)]


def _mean(body: Operand) -> Term:
    return expect(function(i, laws(i)), path, body)


@lemma(forall(path, abs(X(path)) <= c), claim=abs(_mean(X(path))) <= c)
def expectation_size() -> list[Fact]:
    size = abs(X(path)) <= c
    reasons = [introduce(bounded(path, X(path)), c)]
    for end, low, high in ((c, X(path), c), (-c, -c, X(path))):
        reasons += [
            _consequence(path, size, low <= high),
            _consequence(path, size, abs(end) <= c),
            introduce(bounded(path, end), c),
            axiom("expectation_constant", c=end),
            axiom("expectation_monotone", X=function(path, low), Y=function(path, high)),
        ]
    return reasons
