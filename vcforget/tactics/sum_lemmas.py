"""Telescoping, splitting and bounding sums and series, proved from the axioms on first use."""

from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.axioms import F, G, c, i, k, m, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, forall, function, implies, series, summable, total
from vcforget.kernel.terms import Operand, Term, variable
from vcforget.tactics import functional_lemmas, lemmas
from vcforget.tactics.context import Context, eliminate
from vcforget.tactics.lemmas import at, axiom

j = variable("j", i.sort)


def each(claim: Term, low: Operand = m, high: Term | None = n) -> Term:
    """The claim for every i of a range."""
    inside = low <= i if high is None else (low <= i) & (i <= high)
    return forall(i, implies(inside, claim))


def instance(universal: Term, value: Operand = i) -> Fact:
    return facts.specialise(universal.args[0], value)


def for_each(context: Context, universal: Term, *reasons: Fact, index: Term = i) -> Fact:
    """A universal claim that follows at an arbitrary index by linear arithmetic."""
    return facts.generalise(context.conclude(universal.args[0](index), *reasons), index)


@cache
def telescoping(relation: str) -> Fact:
    """A sum stands to G(n + 1) - G(m) as each F(i) stands to G(i + 1) - G(i)."""
    differences = each(Term(relation, F(i), G(i + 1) - G(i)))
    claim = function(k, implies(k <= n, Term(relation, total(F(i), i, m, k), G(k + 1) - G(m))))
    context = Context((differences,))
    base = context.conclude(claim(m - 1), axiom("sum_empty", n=m - 1))
    reasons = [axiom("sum_next", n=k), instance(differences, k + 1)]
    step = context.supposing(m - 1 <= k, claim(k)).conclude(claim(k + 1), *reasons)
    whole = at(lemmas.induction(context, claim(k), k, m - 1, base, step), k=n)
    return Context((m <= n + 1, differences)).conclude(claim(n).args[1], whole)


def _by_telescoping(context: Context, claim: Term, potential: Term, *reasons: Fact) -> Fact:
    """An equation for the sum of F from m to n, whose terms are the steps of a potential in i."""
    rule = at(telescoping("eq"), G=function(i, potential))
    return context.conclude(claim, rule, for_each(context, rule.given[1], *reasons), *reasons)


@cache
def split() -> Fact:
    """The sum from k to n is that from k to m - 1 and that from m to n."""
    claim = eq(total(F(i), i, k, n), total(F(i), i, k, m - 1) + total(F(i), i, m, n))
    step = axiom("sum_next", m=k, n=i - 1)
    return _by_telescoping(Context((k <= m, m <= n + 1)), claim, total(F(j), j, k, i - 1), step)


@cache
def shifted() -> Fact:
    """If F(i) = G(i + k), the sum of F is that of G over a range that is moved by k."""
    same = each(eq(F(i), G(i + k)))
    claim = eq(total(F(i), i, m, n), total(G(i), i, m + k, n + k))
    steps = [axiom("sum_next", F=G, m=m + k, n=i + k - 1), instance(same)]
    empty = axiom("sum_empty", F=G, m=m + k, n=m + k - 1)
    potential = total(G(j), j, m + k, i + k - 1)
    return _by_telescoping(Context((m <= n + 1, same)), claim, potential, *steps, empty)


@cache
def reflected() -> Fact:
    """If F(i) = G(k - i), the sum of F is that of G read backwards."""
    same = each(eq(F(i), G(k - i)))
    claim = eq(total(F(i), i, m, n), total(G(i), i, k - n, k - m))
    steps = [axiom("sum_next", F=G, m=k - n, n=k - i - 1), instance(same)]
    empty = axiom("sum_empty", F=G, m=k - n, n=k - n - 1)
    potential = -total(G(j), j, k - n, k - i)
    return _by_telescoping(Context((m <= n + 1, same)), claim, potential, *steps, empty)


@cache
def lengthened() -> Fact:
    """More terms that are not negative make a sum no smaller."""
    signs = each(F(i) >= 0, n + 1, k)
    rest = functional_lemmas.sum_term(m=n + 1, n=k)
    return Context((m <= n + 1, n <= k, signs)).conclude(
        total(F(i), i, m, n) <= total(F(i), i, m, k), rest, at(split(), k=m, m=n + 1, n=k)
    )


@cache
def capped() -> Fact:
    """A bound on sums of any length, from terms that past k are under the steps of some G <= 0."""
    signs = each(F(i) >= 0, m, None)
    under = each((F(i) <= G(i + 1) - G(i)) & (G(i) <= 0), k, None)
    context = Context((m <= n + 1, m <= k, signs, under))
    tail, longer = at(telescoping("le"), m=k), at(lengthened(), k=k - 1)
    reasons = [tail, for_each(context, tail.given[1], instance(under)), at(split(), k=m, m=k)]
    reasons += [longer, for_each(context, longer.given[2], instance(signs))]
    reasons += [instance(under, end) for end in (k, n + 1)]
    return context.conclude(total(F(i), i, m, n) <= total(F(i), i, m, k - 1) - G(k), *reasons)


@cache
def series_capped() -> Fact:
    """A series of terms that are not negative keeps to any bound on its partial sums."""
    rule, whole = axiom("series_bounded"), series(F(i), i, m)
    context, goal = Context(rule.given), whole <= c
    close = axiom("series_limit", c=whole - c)
    reasons = [rule, axiom("series_split", n=k - 1), instance(rule.given[1], k)]
    reasons += [axiom("sum_next", n=k - 1), instance(rule.given[0], k)]
    there = context.supposing(close.claim.args[0](k)).conclude(goal, *reasons)
    return context.conclude(
        rule.claim & goal, rule, close, eliminate(context, close.claim, k, goal, there)
    )


@cache
def series_above() -> Fact:
    """A series of terms that are not negative is at least any partial sum."""
    signs = each(F(i) >= 0, m, None)
    context = Context((m <= n + 1, signs, summable(F(i), i, m)))
    rest = axiom("series_monotone", F=function(i, 0), G=F, m=n + 1)
    reasons = [rest, for_each(context, rest.given[2], instance(signs)), axiom("series_split")]
    reasons.append(functional_lemmas.series_zero(m=n + 1))
    return context.conclude(series(F(i), i, m) >= total(F(i), i, m, n), *reasons)
