"""Monotonicity, from the mean value theorem."""

from collections.abc import Callable, Sequence

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, function, implies
from vcforget.kernel.terms import Term
from vcforget.tactics import lemmas, prover
from vcforget.tactics.context import Context, Tactic, attempt, eliminate
from vcforget.tactics.screening import looks_false

AtAPoint = Callable[[Context, Term, Term], Fact]  # proves a claim, about the point that it is given


def slope(context: Context, t: Term, x: Term) -> tuple[Term, Term]:
    """The slope and where it is valid. It is stuck on what the kernel cannot differentiate."""
    with context.expecting(FALSE, RefusedError):
        return derivative(t, x)


def by_mean_value(context: Context, theorem: Fact, goal: Term, op: str, sign: AtAPoint) -> Fact:
    """That the goal follows from a theorem's claim, which is that some rise is a rate at a point
    between two ends times their distance. `sign` shows how that rate stands to 0."""
    x = context.fresh(theorem.claim.args[0].args[0], theorem.claim, goal)
    *between, rise = theorem.claim.args[0](x).args
    (rate, length), inner = rise.args[1].args, context.supposing(*between)
    reasons = sign(inner, x, Term(op, rate, 0)), lemmas.same_sign(x=rate, y=length)
    return eliminate(
        context, theorem.claim, x, goal, inner.supposing(rise).conclude(goal, *reasons)
    )


def rising(context: Context, f: Term, low: Term, high: Term, by: AtAPoint, op: str = "ge") -> Fact:
    """f(low) <= f(high), where low <= high. `by` shows f smooth at a point, and then its slope's
    sign. If that is strict, so is the order unless the ends meet."""
    with context.expecting(FALSE, RefusedError):
        theorem = facts.mean_value(f, low, high)
    goal = f(low) <= f(high)
    if op == "gt":
        goal = goal & implies(low < high, f(low) < f(high))
    x = context.fresh(f.args[0], f, low, high)
    inside, condition = theorem.given[1].args[0](x).args
    smooth = context.closing(by(context.supposing(inside), x, condition), x, inside)
    reasons = [theorem, smooth, by_mean_value(context, theorem, goal, op, by)]
    return context.conclude(goal, *reasons, facts.congruence(f, low, high))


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
    """The same, with a tactic for the sign of the slope and the everyday prover for the rest."""

    def by(inner: Context, x: Term, claim: Term) -> Fact:
        is_slope = claim.args[:1] == slope(inner, f(x), x)[:1]
        return (slope_by if is_slope else prover.prove)(inner, claim, hints)

    ordered = prover.prove(context, low <= high, hints)
    shown = rising(context.supposing(low <= high), f, low, high, by, "gt" if strictly else "ge")
    return context.conclude(shown.claim, shown, ordered)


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
    f, strictly = function(x, prover.gap(goal)), goal.op in ("lt", "gt")
    shown = [start_by(context, f(anchor) >= 0, hints), facts.congruence(f, x, anchor)]
    is_apart = strictly and not looks_false(context, f(anchor) > 0)
    if is_apart and (apart := attempt(start_by, context, f(anchor) > 0, hints)) is not None:
        shown, strictly = [*shown, apart], False
    for g, low, high in ((f, anchor, x), (function(x, -f(x)), x, anchor)):
        if (side := attempt(prover.side_condition, context, low >= high)) is None:
            inner = context.supposing(low <= high)
            side = increasing(inner, g, low, high, hints, strictly=strictly, slope_by=slope_by)
        shown.append(side)
    return context.conclude(goal, *shown)


def point_between(context: Context) -> Term:
    """The variable in which `increasing` asks for the sign of a slope."""
    return context.given[-1].args[0]
