"""Everyday facts about the elementary functions, proved from the axioms on first use."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    eq,
    exp,
    factorial,
    function,
    iff,
    implies,
    log,
    ne,
    normal_tail,
    sqrt,
)
from vcforget.kernel.sorts import INT, Law, Sort
from vcforget.kernel.terms import Operand, Term, substitute, term, variable
from vcforget.syntax.matching import parts, replace
from vcforget.tactics.context import Context

x, y, u, v = map(variable, "xyuv")
m, n = variable("m", INT), variable("n", INT)


def at(fact: Fact, **values: Operand) -> Fact:
    """An instance of a fact, with its variables given by name."""
    by_name = {v.value: v for v in all_of(*fact.given, fact.claim).free}
    if unknown := [name for name in values if name not in by_name]:
        raise MalformedError(f"no variable {unknown[0]}: there are {', '.join(by_name)}")
    return facts.instantiate(fact, {by_name[name]: value for name, value in values.items()})


def axiom(name: str, **values: Operand) -> Fact:
    """An instance of an axiom, for samples of whatever sort its laws are about."""
    sorts = [_sampled(term(values[law]).sort) for law in ("law", "laws", "law2") if law in values]
    return at(facts.axiom(name, *sorts), **values)


def _sampled(sort: Sort) -> Sort:
    return (
        _sampled(sort[1]) if isinstance(sort, tuple) else sort.of if isinstance(sort, Law) else sort
    )


def induction(
    context: Context, claim: Term, index: Term, start: Operand, base: Fact, step: Fact
) -> Fact:
    """The claim for every index from `start`, under `context`, which must not mention the index.

    The step shows the claim at index + 1, and may suppose it at the index and start <= index.
    """
    guard = (term(start) <= index) & claim
    onwards = context.closing(step, index, guard)
    rule = axiom("induction", holds=function(index, claim), m=start, n=index)
    return context.supposing(term(start) <= index).conclude(claim, rule, base, onwards)


def lemma(*given: Term, claim: Term) -> Callable[[Callable[[], list[Fact]]], Callable[..., Fact]]:
    """A lemma from the facts that imply it. Calling it gives an instance."""

    def declare(reasons: Callable[[], list[Fact]]) -> Callable[..., Fact]:
        proved = cache(lambda: Context(given).solve(claim, *reasons()))
        return lambda **values: at(proved(), **values)

    return declare


def in_general(given: Sequence[Term], claim: Term, hidden: Sequence[Term]) -> Fact:
    """By polynomial arithmetic in which these parts are variables, so z3 never sees inside them."""
    largest = sorted(
        dict.fromkeys(t for t in hidden if rational(t) is None), key=lambda t: -len(parts(t))
    )
    names, claims = (
        {t: variable(f"part{place}°") for place, t in enumerate(largest)},
        [*given, claim],
    )
    for t, name in names.items():
        claims = [replace(each, t, name) for each in claims]
    return facts.instantiate(_solved(*claims), {name: t for t, name in names.items()})


@lru_cache(maxsize=2**10)
def _solved(*claims: Term) -> Fact:
    return Context(claims[:-1]).solve(claims[-1])


def _under_exp(left: Operand, right: Operand) -> Fact:
    return facts.congruence(function(u, exp(u)), left, right)


def _same_order(a: Term, b: Term, c: Term, d: Term) -> Term:
    return iff(a < b, c < d) & iff(b < a, d < c)


@lemma(claim=_same_order(x, y, exp(x), exp(y)))
def exp_order() -> list[Fact]:
    return [axiom("exp_increasing"), axiom("exp_increasing", x=y, y=x), _under_exp(x, y)]


@lemma(claim=(exp(x) > 0) & _same_order(x, term(0), exp(x), term(1)))
def exp_sign() -> list[Fact]:
    return [axiom("exp_positive"), exp_order(y=0), axiom("exp_zero")]


@lemma(claim=(1 + x <= exp(x)) & implies(ne(x, 0), 1 + x < exp(x)))
def exp_tangent() -> list[Fact]:
    return [axiom("exp_tangent"), exp_sign()]


@lemma(claim=exp(x) * (1 + y - x) <= exp(y))
def exp_convex() -> list[Fact]:
    shift = [axiom("exp_sum", y=y - x), _under_exp(x + (y - x), y)]
    return [*shift, exp_tangent(x=y - x), axiom("exp_positive")]


@lemma(claim=eq(log(exp(x)), x))
def log_exp() -> list[Fact]:
    return [axiom("exp_log", x=exp(x)), axiom("exp_positive"), exp_order(y=log(exp(x)))]


@lemma(x > 0, y > 0, claim=_same_order(x, y, log(x), log(y)))
def log_order() -> list[Fact]:
    return [axiom("exp_log"), axiom("exp_log", x=y), exp_order(x=log(x), y=log(y))]


@lemma(x >= 0, y >= 0, claim=_same_order(x, y, sqrt(x), sqrt(y)))
def root_order() -> list[Fact]:
    return [axiom("square_root"), axiom("square_root", x=y)]


@lemma(x > 0, claim=_same_order(x, term(1), log(x), term(0)))
def log_sign() -> list[Fact]:
    return [axiom("exp_log"), exp_sign(x=log(x))]


@lemma(x > 0, claim=(log(x) <= x - 1) & implies(ne(x, 1), log(x) < x - 1))
def log_tangent() -> list[Fact]:
    return [axiom("exp_log"), exp_tangent(x=log(x)), log_sign()]


@lemma(x > 0, y > 0, claim=x * (log(y) - log(x)) <= y - x)
def log_concave() -> list[Fact]:
    return [axiom("exp_log"), axiom("exp_log", x=y), exp_convex(x=log(x), y=log(y))]


@lemma(x > 0, y > 0, claim=eq(log(x * y), log(x) + log(y)) & (x * y > 0))
def log_product() -> list[Fact]:
    inverses = [axiom("exp_log", x=z) for z in (x, y, x * y)]
    total = axiom("exp_sum", x=log(x), y=log(y))
    return [*inverses, total, exp_order(x=log(x * y), y=log(x) + log(y))]


@lemma(x > 0, claim=eq(log(x**y), y * log(x)) & (x**y > 0))
def log_power() -> list[Fact]:
    inside = facts.congruence(function(u, log(u)), x**y, exp(y * log(x)))
    return [axiom("power_positive_base"), inside, log_exp(x=y * log(x)), exp_sign(x=y * log(x))]


@lemma(x > 0, claim=eq(log(sqrt(x)), log(x) / 2))
def log_root() -> list[Fact]:
    inside = facts.congruence(function(u, log(u)), sqrt(x) ** 2, x)
    return [axiom("square_root"), log_power(x=sqrt(x), y=2), inside]


@lemma(claim=eq(exp(x) ** y, exp(y * x)))
def exp_power() -> list[Fact]:
    inside = facts.congruence(function(u, exp(y * u)), log(exp(x)), x)
    return [axiom("power_positive_base", x=exp(x)), axiom("exp_positive"), log_exp(), inside]


@lemma(x >= 0, claim=implies(x > 0, x**y > 0) & implies(y >= 0, x**y >= 0))
def power_sign() -> list[Fact]:
    edges = [facts.congruence(function(u, u**y), x, 0), facts.congruence(function(u, x**u), y, 0)]
    return [log_power(), axiom("power_zero_base"), *edges]


@lemma(x > 0, y >= 0, claim=implies(x <= 1, x**y <= 1) & implies(x >= 1, x**y >= 1))
def power_size() -> list[Fact]:
    return [axiom("power_positive_base"), exp_sign(x=y * log(x)), log_sign()]


@lemma(n >= 0, claim=factorial(n) >= 1)
def factorial_size() -> list[Fact]:
    claim = factorial(n) >= 1
    step = Context((n >= 0, claim)).solve(substitute(claim, {n: n + 1}), axiom("factorial_next"))
    return [induction(Context(), claim, n, 0, facts.evaluate(factorial(0) >= 1), step)]


@cache
def size_of_power() -> Fact:
    """A negative base has the powers of its size, up to their sign."""
    claim = function(n, eq(abs(x**n), abs(x) ** n))
    powers = [axiom("power_next", x=base) for base in (x, abs(x))]
    step = Context((n >= 0, claim(n))).solve(claim(n + 1), *powers)
    return induction(Context(), claim(n), n, 0, Context().solve(claim(0)), step)


@lemma(claim=(normal_tail(x) > 0) & (normal_tail(x) < 1))
def tail_range() -> list[Fact]:
    return [axiom("normal_tail"), axiom("normal_tail", x=-x)]


@lemma(
    y > 0, claim=_same_order(x * y, term(0), x, term(0)) & _same_order(x / y, term(0), x, term(0))
)
def same_sign() -> list[Fact]:
    return []


@lemma(x >= 0, y >= 0, claim=x * y >= 0)
def product_sign() -> list[Fact]:
    return []
