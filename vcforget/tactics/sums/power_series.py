"""What is left of exp and of log after n terms of their series, by the mean value theorem."""

from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    binomial,
    eq,
    exp,
    factorial,
    forall,
    function,
    implies,
    log,
    ne,
    total,
)
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.tactics import analysis, instances, lemmas, neighbours, prover, sum_lemmas
from vcforget.tactics.context import Context, eliminate
from vcforget.tactics.lemmas import at, axiom, lemma, n, u, v, x, y
from vcforget.tactics.sequences.induction import by_recurrence
from vcforget.tactics.sum_lemmas import j
from vcforget.tactics.sums import recurrences

t, size = variable("t"), variable("size")
EXP_TERM, LOG_TERM = x**j / factorial(j), x**j / j


@cache
def binomial_theorem() -> Fact:
    claim = eq(total(binomial(n, j) * x**j * y ** (n - j), j, 0, n), (x + y) ** n)
    return by_recurrence(Context((n >= 0,)), claim)


@cache
def _nonzero_power() -> Fact:
    return neighbours.for_every_power(Context((ne(x, 0),)), ne(x**n, 0), [], [axiom("power_next")])


@lemma(ne(v, 0), n >= 0, claim=eq(u * (n + 1), u * (n + 1) / v * v))
def _as_multiple() -> list[Fact]:
    return []


@lemma(ne(v, 0), n >= 0, abs(u * (n + 1) / v) <= y, claim=abs(u) * (n + 1) <= y * abs(v))
def _multiplied_out() -> list[Fact]:
    return []


def _flat_at_zero(domain: tuple[Term, ...], f: Term, weight: Term, most: Term) -> Fact:
    """|f(x)|·(n + 1) <= most·|x^(n + 1)|, if f(0) = 0 and f' = weight·t^n with |weight| <= most.

    If f(x) is size·x^(n + 1)/(n + 1), then the weight is that size somewhere between 0 and x.
    """
    context, rate = Context((n >= 0, *domain)), derivative(f(t), t)[0]
    anywhere = Context(tuple(substitute(p, {x: t}) for p in context.given))
    slope = by_recurrence(anywhere, eq(rate, weight * t**n))
    origin = [by_recurrence(Context((n >= 0,)), eq(f(0), 0))]
    origin.append(axiom("power_zero_base", y=n + 1))
    scaled, goal, sides = eq(f(x) * (n + 1), size * x ** (n + 1)), abs(size) <= most, []
    for low, high in ((term(0), x), (x, term(0))):
        theorem = facts.mean_value(function(t, f(t) * (n + 1) - size * t ** (n + 1)), low, high)
        *between, rise = theorem.claim.args[0](t).args
        inner, side = context.supposing(*between), context.supposing(scaled, low < high)
        steep = (n + 1) * (rate - size * t**n) * (high - low)
        reasons = [
            Context((n >= 0, scaled)).solve(eq(rise.args[0], 0), *origin),
            neighbours.identity(inner, rise.args[1], steep),
            inner.supposing(eq(steep, 0)).solve(eq(size, weight), slope, at(_nonzero_power(), x=t)),
            prover.prove(inner, abs(weight) <= most),
        ]
        there = side.supposing(*between, rise).conclude(goal, *reasons)
        sides += [theorem, prover.prove(context.supposing(low < high), theorem.given[1])]
        sides.append(eliminate(side, theorem.claim, t, goal, there))
    found = context.supposing(scaled, ne(x, 0)).conclude(goal, *sides)
    claim, power = abs(f(x)) * (n + 1) <= most * abs(x ** (n + 1)), x ** (n + 1)
    return context.conclude(
        claim,
        at(found, size=f(x) * (n + 1) / power),
        at(_nonzero_power(), n=n + 1),
        _as_multiple(u=f(x), v=power),
        _multiplied_out(u=f(x), v=power, y=most),
        Context((n >= 0,)).solve(substitute(claim, {x: 0}), *origin),
        facts.congruence(function(x, claim), x, 0),
    )


@cache
def log_remainder() -> Fact:
    """For -1 <= x < 1, what is left of -log(1 - x) after n terms shrinks as 1/(n + 1) does."""
    f, most = function(x, -log(1 - x) - total(LOG_TERM, j, 1, n)), 1 + 1 / (1 - x)
    small = _flat_at_zero((x >= -1, x < 1), f, 1 / (1 - t), most)
    power = at(neighbours.power_within(), y=1, n=n + 1), lemmas.power_size(x=1, y=n + 1)
    return Context(small.given).solve(small.claim.args[0] <= most, small, *power)


@cache
def exp_remainder() -> Fact:
    """What is left of exp(x) after the nth power is at most a constant times the next term."""
    context, so_far = Context((n >= 0,)), total(EXP_TERM, j, 1, n)
    f, most = function(x, 1 - exp(-x) * (1 + so_far)), exp(abs(x)) / factorial(n)
    small = _flat_at_zero((), f, exp(-t) / factorial(n), most)
    rest, following = exp(x) - total(EXP_TERM, j, 0, n), substitute(EXP_TERM, {j: n + 1})
    rule = Context((n >= 0, x > 0, t > 0, abs(u) * (n + 1) <= y / t * abs(v)))
    scaled = rule.solve(abs(x * u) <= x * y * abs(v / ((n + 1) * t)))
    first = sum_lemmas.split["sum"](F=function(j, EXP_TERM), k=0, m=1)
    return context.conclude(
        abs(rest) <= exp(x) * exp(abs(x)) * abs(following),
        small,
        at(scaled, x=exp(x), u=f(x), v=x ** (n + 1), y=exp(abs(x)), t=factorial(n)),
        neighbours.identity(context, exp(x) - first.claim.args[1], exp(x) * f(x)),
        *(first, lemmas.exp_sign(), lemmas.factorial_size(), axiom("factorial_next")),
    )


@cache
def exp_term_bounded() -> Fact:
    """|x^n/n!| <= exp|x|, since for x >= 0 the gap has the gap before it as its slope."""
    gap = function(t, exp(t) - t**n / factorial(n))
    row, next_gap = forall(t, implies(t >= 0, gap(t) >= 0)), substitute(gap, {n: n + 1})
    supposed = Context((n >= 0, row))

    def by_hypothesis(context: Context, goal: Term, hints: object) -> Fact:
        point = analysis.point_between(context)
        same = neighbours.identity(context, goal.args[0], gap(point))
        return context.conclude(goal, same, sum_lemmas.instance(row, point))

    rises = analysis.increasing(
        supposed.supposing(y >= 0), next_gap, term(0), y, slope_by=by_hypothesis
    )
    start = recurrences.directly(Context((n >= 0,)), next_gap(0) >= 0)
    step = supposed.closing(
        supposed.supposing(y >= 0).conclude(next_gap(y) >= 0, rises, start), y, y >= 0
    )
    base = prover.prove(Context(), substitute(row, {n: 0}), [facts.evaluate(eq(factorial(0), 1))])
    every = lemmas.induction(Context(), row, n, 0, base, step)
    reasons = [every, sum_lemmas.instance(row, abs(x)), at(neighbours.power_within(), y=abs(x))]
    reasons += instances.signs([factorial(n)])
    return Context((n >= 0,)).solve(abs(x**n / factorial(n)) <= exp(abs(x)), *reasons)
