"""Monotonicity and convexity, from the mean value theorem."""

from collections.abc import Sequence
from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function, implies
from vcforget.kernel.terms import Term, variable
from vcforget.tactics import lemmas, prover
from vcforget.tactics.context import Context, StuckError, eliminate
from vcforget.tactics.prover import Tactic
from vcforget.tactics.screening import looks_false


def increasing(
    context: Context,
    f: Term,
    low: Term,
    high: Term,
    hints: Sequence[Fact] = (),
    *,
    strictly: bool = False,
    slope_by: Tactic = prover.comparison,
) -> Fact:
    """f(low) <= f(high), for low <= high, because the slope of f between them is not negative."""
    theorem = facts.mean_value(f, low, high)
    x = context.fresh(f.args[0], f, low, high)
    *between, rise = theorem.claim.args[0](x).args
    slope = rise.args[1].args[0]
    smooth = prover.prove(context, theorem.given[1], hints)
    inner = context.supposing(*between)
    sign = slope_by(inner, slope > 0 if strictly else slope >= 0, hints)
    goal = f(low) <= f(high)
    if strictly:
        goal = goal & implies(low < high, f(low) < f(high))
    a, b = variable("a"), variable("b")
    positive = Context((a >= 0, b > 0)).solve((a * b >= 0) & implies(a > 0, a * b > 0))
    instance = inner.supposing(rise).conclude(
        goal, sign, lemmas.at(positive, a=slope, b=high - low)
    )
    apart = eliminate(context, theorem.claim, x, goal, instance)
    ordered = prover.prove(context, low <= high, hints)
    return context.conclude(goal, theorem, smooth, apart, ordered, facts.congruence(f, low, high))


def from_anchor(
    context: Context,
    goal: Term,
    hints: Sequence[Fact],
    *,
    x: Term,
    anchor: Term,
    slope_by: Tactic = prover.comparison,
    start_by: Tactic = prover.prove,
) -> Fact:
    """An inequality that holds at x = anchor, and whose gap grows as x moves away either way."""
    f, strict = function(x, prover.gap(goal)), goal.op in ("lt", "gt")
    shown = [start_by(context, f(anchor) >= 0, hints)]
    if strict and not looks_false(context, f(anchor) > 0):
        with suppress(StuckError):
            shown.append(start_by(context, f(anchor) > 0, hints))
    strictly = strict and len(shown) == 1
    for case, g, low, high in (
        (x >= anchor, f, anchor, x),
        (x <= anchor, function(x, -f(x)), x, anchor),
    ):
        other = x <= anchor if low == anchor else x >= anchor
        with suppress(StuckError):
            shown += [prover.side_condition(context, other), facts.congruence(f, x, anchor)]
            continue
        inner = context.supposing(case)
        try:
            rise = increasing(inner, g, low, high, hints, strictly=strictly, slope_by=slope_by)
        except RefusedError:
            raise context.stuck(goal) from None
        shown.append(rise)
    return context.conclude(goal, *shown)


def point_between(context: Context) -> Term:
    """The variable in which `increasing` asks for the sign of a slope."""
    return context.given[-1].args[0]
