"""Binomial coefficients as quotients of factorials and of each other, from Pascal's rule."""

from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import binomial, eq, factorial, forall, function, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Operand, Term, variable
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import axiom, lemma

n, k, i = (variable(name, INT) for name in "nki")


def binomial_by_factorials(top: Term, chosen: Term) -> Fact:
    """If 0 ≤ k ≤ n, then C(n, k) = n!/(k!(n − k)!), which is positive."""
    return facts.instantiate(_quotient(), {n: top, k: chosen})


def _holds(top: Operand, chosen: Term) -> Term:
    product = binomial(top, chosen) * factorial(chosen) * factorial(top - chosen)
    return implies((chosen >= 0) & (chosen <= top), eq(product, factorial(top)))


def _same_factorials(*pairs: tuple[Operand, Operand]) -> list[Fact]:
    return [facts.congruence(function(i, factorial(i)), *pair) for pair in pairs]


def _same_in_row(top: Operand, first: Operand, second: Operand) -> Fact:
    return facts.congruence(function(i, binomial(top, i)), first, second)


def _first_column(top: Operand) -> Fact:
    same = [_same_in_row(top, k, 0), *_same_factorials((k, 0), (top - k, top))]
    start = facts.evaluate(eq(factorial(0), 1))
    return Context((eq(k, 0),)).solve(_holds(top, k), *same, start, axiom("binomial_edges", n=top))


@cache
def _quotient() -> Fact:
    row = forall(k, _holds(n, k))
    base = Context().closing(Context().conclude(_holds(0, k), _first_column(0)), k)
    rest = n + 1 - k
    reasons = [
        *(facts.specialise(row.args[0], column) for column in (k, k - 1)),
        axiom("pascal", k=k - 1),
        axiom("binomial_edges"),
        *(axiom("factorial_next", n=count) for count in (n, k - 1, n - k)),
        *(_same_in_row(top, k - 1 + 1, k) for top in (n, n + 1)),
        *_same_factorials((k - 1 + 1, k), (n - k + 1, rest), (n - (k - 1), rest)),
    ]
    supposed = Context((n >= 0, row))
    cases = [
        supposed.supposing(k >= 1, case).solve(_holds(n + 1, k), *reasons)
        for case in (k <= n, eq(k, n + 1))
    ]
    integers = Context().conclude((k <= 0) | (k >= 1))
    step = supposed.conclude(_holds(n + 1, k), _first_column(n + 1), *cases, integers)
    every = lemmas.induction(Context(), row, n, 0, base, supposed.closing(step, k))
    sizes = [lemmas.factorial_size(n=count) for count in (n, k, n - k)]
    claim = eq(binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k)))
    return Context((k >= 0, k <= n)).solve(
        claim & (binomial(n, k) > 0), every, facts.specialise(row.args[0], k), *sizes
    )


def _cases(*pairs: tuple[Term, Term]) -> list[Fact]:
    """What is known of each coefficient, within its row or outside it."""
    known = [binomial_by_factorials(*pair) for pair in pairs]
    return known + [axiom("binomial_edges", n=top, k=chosen) for top, chosen in pairs]


@lemma(n >= 0, claim=(binomial(n, k) >= 0) & implies((k >= 0) & (k <= n), binomial(n, k) > 0))
def sign() -> list[Fact]:
    return [Context((n >= 0,)).conclude(binomial(n, k) >= 0, *_cases((n, k))), *_cases((n, k))]


@lemma(n >= 0, claim=eq((k + 1) * binomial(n, k + 1), (n - k) * binomial(n, k)))
def next_in_row() -> list[Fact]:
    left, right = (k + 1) * binomial(n, k + 1), (n - k) * binomial(n, k)
    rest = n - (k + 1)
    steps = [axiom("factorial_next", n=count) for count in (k, rest)]
    steps += [lemmas.factorial_size(n=count) for count in (k, rest)]
    steps += [*_same_factorials((rest + 1, n - k)), *_cases((n, k), (n, k + 1))[:2]]
    inside = Context((k >= 0, k + 1 <= n)).solve(eq(left, right), *steps)
    edges = (k + 1 < 0) | eq(k + 1, 0) | (k >= 0), (k + 1 <= n) | eq(k, n) | (k > n)
    return [inside, *_cases((n, k), (n, k + 1))[2:], *map(Context().conclude, edges)]


@lemma(n >= 0, claim=eq((n + 1) * binomial(n, k), (n + 1 - k) * binomial(n + 1, k)))
def next_in_column() -> list[Fact]:
    same = [_same_in_row(top, k - 1 + 1, k) for top in (n, n + 1)]
    return [axiom("pascal", k=k - 1), next_in_row(k=k - 1), *same]


@lemma(n >= 0, claim=eq(binomial(n, k), binomial(n, n - k)))
def symmetric() -> list[Fact]:
    same = eq(binomial(n, k), binomial(n, n - k))
    return [Context((n >= 0,)).conclude(same, *_cases((n, k), (n, n - k)))]
