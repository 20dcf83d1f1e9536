"""Splitting a goal into cases."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, eq, function
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, substitute
from vcforget.syntax.matching import INEQUALITIES, atoms, parts
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, StuckError, Tactic
from vcforget.tactics.loop import first_of
from vcforget.tactics.reals import forms, ranges
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.screening import looks_false

_MAX_LISTED = 12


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


def by_denial(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A bound on a variable that a hypothesis has in an atom: past it, that hypothesis fails."""

    def denied(x: Term, hypothesis: Term) -> Fact:
        others = Context(tuple(p for p in context.given if p is not hypothesis), context.budget)
        if not looks_false(others, goal):
            raise context.stuck(goal)
        bound, reasons = forms.solved_for(context, goal, x)
        shown = rest(others.supposing(ranges.opposite(bound)), ranges.opposite(hypothesis), hints)
        return context.conclude(goal, shown, *reasons)

    found = polynomials.unknowns(prover.gap(goal)) if goal.op in INEQUALITIES else []
    bare = [x for x in found if x.op == "variable" and x.sort == REAL and not _is_inside(x, goal)]
    implicit = [p for p in context.given if p.op in INEQUALITIES and not _is_explicit(p)]
    pairs = ((x, p) for x in bare for p in implicit if _is_inside(x, p))
    return first_of(context, goal, (partial(denied, *pair) for pair in pairs))


def _is_inside(x: Term, claim: Term) -> bool:
    return any(x in atom.free for atom in atoms(claim))


def _is_explicit(bound: Term) -> bool:
    return any(a.op == "variable" and a not in b.free for a, b in (bound.args, bound.args[::-1]))


def by_signs(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Drop the factors of the gap whose signs are known, in cases if a polynomial one has both."""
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
