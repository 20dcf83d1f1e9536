"""Splitting a goal into cases."""

from collections.abc import Sequence
from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, eq, function
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import Term, substitute
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import INEQUALITIES, atoms, parts
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import ranges

_MAX_LISTED, _MAX_ADDENDS = 12, 130


def _in_case(context: Context, case: Term, goal: Term, hints: Sequence[Fact], by: Tactic) -> Fact:
    inner = context.supposing(case)
    with suppress(StuckError):
        return prover.side_condition(inner, ~case)
    return by(inner, goal, hints)


def branches(t: Term) -> list[tuple[Term, Term]]:
    """Each case of an absolute value, a maximum, a minimum or a choice, and its value there."""
    match t.op, t.args:
        case "abs", [x]:
            return [(x >= 0, x), (x < 0, -x)]
        case "max", [x, y]:
            return [(x >= y, x), (x < y, y)]
        case "min", [x, y]:
            return [(x <= y, x), (x > y, y)]
        case "choose", [condition, x, y] if t.sort != BOOL:
            return [(condition, x), (~condition, y)]
    return []


def by_branches(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    for part in parts(goal):
        shown = []
        for case, value in branches(part):
            with suppress(MalformedError):
                simpler, congruence = rewrite(goal, part, value)
                shown += [_in_case(context, case, simpler, hints, rest), congruence]
        if shown:
            return context.conclude(goal, *shown)
    raise context.stuck(goal)


def by_order(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Two sides differ because one is always less, or are equal because neither is."""
    if goal.op == "eq":
        both = [rest(context, Term(op, *goal.args), hints) for op in ("le", "ge")]
        return context.conclude(goal, *both)
    for op in ("lt", "gt") if goal.op == "ne" else ():
        if not looks_false(context, order := Term(op, *goal.args)):
            return context.conclude(goal, rest(context, order, hints))
    raise context.stuck(goal)


def by_listing(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """One case for each value of an integer that has few."""
    for n in goal.free:
        ends = ranges.interval(context, n) if n.sort == INT else None
        if ends is not None and ends[1] - ends[0] <= _MAX_LISTED:
            values = range(int(ends[0]), int(ends[1]) + 1)
            return context.conclude(goal, *(at_value(context, goal, n, k, rest) for k in values))
    raise context.stuck(goal)


def at_value(context: Context, goal: Term, n: Term, value: Term | int, by: Tactic) -> Fact:
    """The goal, supposing that n has this value."""
    inner = context.supposing(eq(n, value))
    moved = [facts.congruence(function(n, p), n, value) for p in (goal, *context.given)]
    fixed = Context(budget=context.budget).supposing(
        *(substitute(p, {n: value}) for p in context.given)
    )
    with suppress(StuckError):
        return inner.conclude(goal, fixed.conclude(FALSE), *moved)
    return inner.conclude(goal, by(fixed, substitute(goal, {n: value}), ()), *moved)


def by_terms(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A gap that is multiplied out into a sum of terms, none of them negative."""
    rest, addends = prover.gap(goal) if goal.op in INEQUALITIES else goal, []
    rest = rest.args[0] if rest.op == "sub" and rest.args[1].value == 0 else rest
    while rest.op == "add":
        rest, last = rest.args
        addends.append(last)
    if not addends or rest.op == "sub" or len(addends) > _MAX_ADDENDS:
        raise context.stuck(goal)
    signs = [prover.side_condition(context, t >= 0) for t in (rest, *addends)]
    for t in (rest, *addends) if goal.op in ("lt", "gt") else ():
        with suppress(StuckError):
            return context.conclude(goal, *signs, prover.side_condition(context, t > 0))
    return context.conclude(goal, *signs)


def by_signs(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Drop the factors of the gap whose signs are known, in cases if a polynomial one has both."""
    factors = []
    with suppress(sympy_bridge.UntranslatableError):
        factors = polynomials.factors(prover.gap(goal))[1] if goal.op in INEQUALITIES else []
    if len(factors) < 2:
        raise context.stuck(goal)
    for factor, power in factors:
        both = (factor > 0, factor < 0)
        if power % 2 and not atoms(factor) and all(looks_false(context, ~p) for p in both):
            shown = [by_signs(context.supposing(p), goal, hints, rest=rest) for p in both]
            zero = _in_case(context, eq(factor, 0), goal, hints, prover.comparison)
            return context.conclude(goal, *shown, zero)
    return prover.by_factors(context, goal, hints, rest)
