"""The standard bounds on a binomial coefficient, and on the sum of the start of its row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from vcforget.kernel import facts
from vcforget.kernel.axioms import i, k
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import binomial, eq, exp, factorial, function, implies, total
from vcforget.kernel.terms import Term, substitute
from vcforget.syntax.matching import atoms, match
from vcforget.tactics import binomials, functional_lemmas, lemmas, neighbours, prover, sum_lemmas
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import at, axiom, m, n, u, v, x, y
from vcforget.tactics.search import ranges
from vcforget.tactics.sequences.induction import by_recurrence
from vcforget.tactics.sum_lemmas import for_each
from vcforget.tactics.sums import power_series, recurrences, summands
from vcforget.tactics.sums.summands import Estimate

_CHOSEN, _START = binomial(n, k), total(binomial(n, i), i, 0, k)
_NATURAL, _IN_ROW, _PAST_FIRST = (n >= 0, k >= 0), (k >= 0, k <= n), (k >= 1, k <= n)


@dataclass(frozen=True)
class _Bound:
    claim: Term
    given: tuple[Term, ...]
    reasons: Callable[[Context, Term], list[Fact]]


def bounds(context: Context, atom: Term, side: str) -> Iterator[Estimate]:
    for bound in _BOUNDS:
        values = match(bound.claim.args[0], atom, (n, k)) if bound.claim.op == side else None
        if values and all(ranges.follows(context, substitute(p, values)) for p in bound.given):
            yield Estimate(
                atom, substitute(bound.claim.args[1], values), partial(_instance, bound, values)
            )


def _instance(bound: _Bound, values: dict[Term, Term]) -> Fact:
    return facts.instantiate(_proved(bound), values)


@cache
def _proved(bound: _Bound) -> Fact:
    context = Context(bound.given)
    return context.solve(bound.claim, *bound.reasons(context, bound.claim))


def by_one_term(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A term of a binomial expansion, or of the series of exp, is at most the whole."""
    found, rules = atoms(goal), []

    def raised_to(count: Term) -> list[Term]:
        powers = (atom.args for atom in found if atom.op == "pow")
        return [base for base, power in powers if neighbours.whole_number(power - count) == 0]

    for atom in found:
        if atom.op == "binomial":
            top, chosen = atom.args
            pairs = zip(raised_to(chosen), raised_to(top - chosen), strict=False)
            rules += [at(_one_term(), n=top, k=chosen, x=a, y=b) for a, b in pairs]
        if atom.op == "factorial":
            bases = (base for base in raised_to(atom.args[0]) if exp(base) in found)
            rules += [at(power_series.exp_term_bounded(), n=atom.args[0], x=a) for a in bases]
    if not rules:
        raise context.stuck(goal)
    return prover.prove(context, goal, [*hints, prover.discharged(context, rules[0])])


def _signs(context: Context, universal: Term) -> Fact:
    """That no term of an expansion in this range is negative."""
    return summands.termwise(context, universal, recurrences.directly)


@cache
def _one_term() -> Fact:
    context, whole = Context((*_IN_ROW, x >= 0, y >= 0)), power_series.binomial_theorem()
    body = whole.claim.args[0].args[0]
    rule = functional_lemmas.sum_term(F=body, m=0)
    return context.conclude(body(k) <= (x + y) ** n, whole, rule, _signs(context, rule.given[1]))


@cache
def _weighted_start() -> Fact:
    """x^k·(the start of the row) is under the same terms of (x + 1)^n, if 0 < x <= 1."""
    outer, whole = Context((x > 0, x <= 1, n >= 0)), at(power_series.binomial_theorem(), y=1)
    body, plain = whole.claim.args[0].args[0], _START.args[0]
    claim = (x**k * _START <= Term("sum", body, 0, k)) & (_START >= 0)
    after = k + 1
    step = [axiom("sum_next", F=f, m=0, n=k) for f in (body, plain)]
    step += [axiom("power_next", n=k), binomials.sign(k=after), lemmas.power_sign(y=k)]
    step += [lemmas.power_size(x=1, y=n - after), axiom("binomial_edges", k=after)]
    base = [recurrences.directly(outer, substitute(p, {k: 0})) for p in claim.args]
    every = lemmas.induction(
        outer,
        claim,
        k,
        0,
        outer.conclude(substitute(claim, {k: 0}), *base),
        outer.supposing(k >= 0, claim).solve(substitute(claim, {k: after}), *step),
    )
    context, longer = outer.supposing(*_IN_ROW), sum_lemmas.prefix(F=body, m=0)
    signs = _signs(context, longer.given[1])
    return context.conclude(x**k * _START <= (x + 1) ** n, every, whole, longer, signs)


def _whole_row(context: Context, claim: Term) -> list[Fact]:
    sizes = [lemmas.power_size(x=1, y=k), lemmas.power_sign(x=2, y=n)]
    two = facts.congruence(function(u, u**n), substitute(x + 1, {x: 1}), 2)
    return [at(_weighted_start(), x=1), *sizes, two, _within_start(), axiom("binomial_edges")]


@cache
def _within_start() -> Fact:
    context, rule = Context(_NATURAL), functional_lemmas.sum_term(F=_START.args[0], m=0, n=k)
    return context.conclude(
        _CHOSEN <= _START, rule, for_each(context, rule.given[1], binomials.sign(k=i))
    )


def _exponential(context: Context, claim: Term) -> list[Fact]:
    """With x = k/n."""
    weighted = prover.discharged(context, at(_weighted_start(), x=k / n))
    (weight, _), whole = weighted.claim.args[0].args, weighted.claim.args[1]
    sizes = whole <= exp(k), eq(weight * claim.args[1], exp(k)), weight > 0
    rule = Context((x > 0, x * u <= x * v)).solve(u <= v)
    rule = at(rule, x=weight, u=_START, v=claim.args[1])
    shown = context.conclude(rule.claim, rule, weighted, *(prover.prove(context, p) for p in sizes))
    return [shown, _within_start()]


def _by_recurrence(context: Context, claim: Term) -> list[Fact]:
    return [by_recurrence(context, claim)]


def _polynomial(context: Context, claim: Term) -> list[Fact]:
    outer, last = Context((n >= 0,)), at(_proved(_BY_FACTORIAL), k=k + 1)
    step = [axiom("sum_next", F=_START.args[0], m=0, n=k), last, lemmas.factorial_size(n=k + 1)]
    step += [axiom("power_next", x=base, n=k) for base in (n, n + 1)]
    step += [at(neighbours.power_within(), x=n, y=n + 1, n=k), lemmas.power_sign(x=n, y=k)]
    onwards = outer.supposing(k >= 0, claim).solve(substitute(claim, {k: k + 1}), *step)
    base = recurrences.directly(outer, substitute(claim, {k: 0}))
    return [lemmas.induction(outer, claim, k, 0, base, onwards)]


def _from_below(context: Context, claim: Term) -> list[Fact]:
    """Each step down a diagonal multiplies the coefficient by at least n/k."""
    outer, steep = Context((x >= 1, m >= 0)), implies((x - 1) * k <= m, x**k <= binomial(m + k, k))
    step = [binomials.next_in_row(n=m + k + 1), binomials.next_in_column(n=m + k)]
    step += [
        axiom("power_next", n=k),
        lemmas.power_sign(y=k),
        _same_row(m + (k + 1), m + k + 1, k + 1),
    ]
    onwards = outer.supposing(k >= 0, steep).solve(substitute(steep, {k: k + 1}), *step)
    base = recurrences.directly(outer, substitute(steep, {k: 0}))
    rule = lemmas.induction(outer, steep, k, 0, base, onwards)
    return [at(rule, x=n / k, m=n - k), _same_row(n - k + k, n, k)]


def _same_row(top: Term, other: Term, chosen: Term) -> Fact:
    return facts.congruence(function(i, binomial(i, chosen)), top, other)


_BY_FACTORIAL = _Bound(_CHOSEN <= n**k / factorial(k), _NATURAL, _by_recurrence)
_BOUNDS = (
    _Bound(_CHOSEN <= 2**n, (n >= 0,), _whole_row),
    _Bound(_START <= 2**n, _IN_ROW, _whole_row),
    *(_Bound(t <= (exp(1) * n / k) ** k, _PAST_FIRST, _exponential) for t in (_CHOSEN, _START)),
    _BY_FACTORIAL,
    _Bound(_START <= (n + 1) ** k, _NATURAL, _polynomial),
    _Bound(_CHOSEN >= (n / k) ** k, _PAST_FIRST, _from_below),
)
