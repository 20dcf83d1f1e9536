"""Facts that tie powers, roots and binomial coefficients to arithmetic, exp and log."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, exp, function, implies, log, unfold
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms
from vcforget.tactics import lemmas, neighbours, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import at, axiom, u, x, y

_MAX_ROOT, _MAX_CHOSEN = 12, 6


def all_atoms(*terms: Term) -> list[Term]:
    """The atoms that z3 sees, which for cosh and its like are those of the definition."""
    found = atoms(*terms)
    return atoms(*found, *map(unfold, found))


def definitions(context: Context, found: Sequence[Term]) -> Iterator[Fact]:
    for atom in found:
        match atom.op, atom.args:
            case "pow", [base, power]:
                yield from _of_power(context, base, power)
            case "floor" | "ceiling", [_]:  # z3 learns that it is whole only from such comparisons
                yield context.conclude(
                    all_of(*((atom <= k) | (atom >= k + 1) for k in range(-2, 2)))
                )
            case "binomial", [top, k] if (chosen := rational(k)) in range(_MAX_CHOSEN + 1):
                yield at(neighbours.falling(int(chosen or 0)), n=top)


def _of_power(context: Context, base: Term, power: Term) -> Iterator[Fact]:
    ratio = rational(power)
    if ratio is not None and max(abs(ratio.numerator), ratio.denominator) <= _MAX_ROOT:
        rule = at(_root(power), x=base)
        try:  # z3 eliminates a variable only by an equation that has no condition
            yield context.conclude(rule.claim, rule, prover.side_condition(context, rule.given[0]))
        except StuckError:
            yield rule
        return
    try:
        positive = prover.side_condition(context, base > 0)
    except StuckError:
        yield at(_edges(), x=base, y=power)
        if power.sort == INT:
            yield at(lemmas.size_of_power(), x=base, n=power)
        return
    rule = axiom("power_positive_base", x=base, y=power)
    with suppress(StuckError):
        yield context.conclude(rule.claim, rule, positive)


def power_of_exp(t: Term, k: int, multiple: Term) -> Fact:
    """exp(t)**k = exp(multiple), for a multiple that is k*t by algebra."""
    same = facts.algebra(k * t, multiple)
    reasons = [lemmas.exp_power(x=t, y=k), facts.congruence(function(u, exp(u)), k * t, multiple)]
    return Context(same.given).conclude(eq(exp(t) ** k, exp(multiple)), same, *reasons)


@cache
def _root(power: Term) -> Fact:
    ratio = rational(power)
    assert ratio is not None
    claim = eq((x**power) ** ratio.denominator, x**ratio.numerator)
    top, bottom = ratio.numerator, ratio.denominator
    powers = [axiom("power_positive_base", y=p) for p in (power, top)]
    raised = power_of_exp(power * log(x), bottom, top * log(x))
    inside = Context((x > 0,)).solve(claim, *powers, raised)
    if ratio < 0:
        return inside
    zero = [facts.congruence(function(u, u**power), x, 0), axiom("power_zero_base", y=power)]
    return Context((x >= 0,)).solve(claim, inside, *zero)


@cache
def _edges() -> Fact:
    claim = implies(eq(y, 0), eq(x**y, 1)) & implies(eq(x, 0) & (y > 0), eq(x**y, 0))
    edges = [facts.congruence(function(u, u**y), x, 0), facts.congruence(function(u, x**u), y, 0)]
    return Context().conclude(claim, *edges, axiom("power_zero_base"))
