"""An integral against the rise of a function whose slope is the integrand, or a bound on it."""

from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, maximum, minimum
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import parts, replace
from vcforget.tactics import analysis, prover
from vcforget.tactics.analysis import AtAPoint
from vcforget.tactics.calculus import antiderivatives
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.lemmas import x
from vcforget.tactics.loop import subgoal
from vcforget.tactics.reals import cases, ranges, solving
from vcforget.tactics.screening import looks_false


def shown(context: Context, goal: Term) -> Fact:
    with suppress(StuckError):
        return prover.side_condition(context, goal)
    return subgoal(context, goal)


def met(context: Context, rule: Fact) -> Fact:
    return context.conclude(rule.claim, rule, *(shown(context, p) for p in rule.given))


def split(context: Context, curve: Term, low: Term, middle: Term, high: Term) -> Fact:
    return met(context, facts.integral_split(curve, low, middle, high))


def reversal(context: Context, curve: Term, low: Term, high: Term) -> list[Fact]:
    """Why the integral changes its sign with the order of its ends."""
    return [split(context, curve, low, middle, low) for middle in (low, high)]


def _by_search(context: Context, point: Term, claim: Term) -> Fact:
    return subgoal(context, Term(claim.op, *claim.args[0].args))


def compared(
    context: Context, atom: Term, op: str, rising: Term, by: AtAPoint = _by_search
) -> Fact:
    """The integral is to the rise of `rising` as the integrand is to its slope. If its ends are
    reversed, the integrand needs the other order."""
    curve, low, high = atom.args
    goal, found = Term(op, atom, rising(high) - rising(low)), []
    for case in (low < high, low > high, eq(low, high)):
        inner = context.supposing(case)
        if (fact := attempt(prover.side_condition, context, ~case)) is not None:
            found.append(fact)
        elif case.op == "lt":
            with context.expecting(goal, RefusedError):  # it cannot be differentiated
                theorem = facts.integration(curve, rising, low, high)
            step = analysis.by_mean_value(inner, theorem, goal, op, by)
            found.append(inner.conclude(goal, step, met(inner, theorem)))
        elif case.op == "gt":
            backwards = Term("integral", curve, high, low)
            other = compared(inner, backwards, ranges.FLIPPED.get(op, op), rising, by)
            found.append(inner.conclude(goal, other, *reversal(inner, curve, low, high)))
        else:
            end = context.fresh(x, atom)
            so_far = function(end, Term("integral", curve, low, end))
            moved = [facts.congruence(each, low, high) for each in (so_far, rising)]
            found.append(inner.conclude(goal, split(inner, curve, low, low, low), *moved))
    return context.conclude(goal, *found)


def exactly(context: Context, atom: Term) -> Fact:
    """An equation between the integral and a closed form."""
    curve, low, high = atom.args
    z = context.fresh(curve.args[0], atom)
    ends = (low, high) if ranges.follows(context, low <= high) else _ordered(low, high)
    within, body = context.supposing(ends[0] < z, z < ends[1]), curve(z)
    while kinks := [p for p in parts(body) if z in p.free and cases.branches(p)]:
        taken = [v for case, v in cases.branches(kinks[0]) if not looks_false(within, case)]
        if not taken:
            return _in_two(context, atom, z, cases.branches(kinks[0])[0][0])
        body = replace(body, kinks[0], taken[0])
    return compared(context, atom, "eq", function(z, antiderivatives.propose(within, body, z)))


def _ordered(a: Term, b: Term) -> tuple[Term, Term]:
    return minimum(a, b), maximum(a, b)


def _in_two(context: Context, atom: Term, z: Term, case: Term) -> Fact:
    """On either side of a point at which an absolute value, a maximum or a minimum turns."""
    curve, low, high = atom.args
    for middle in solving.zeros(case.args[0] - case.args[1], z):
        inside = (low <= middle) & (middle <= high)
        if middle not in (low, high) and not looks_false(context, defined(middle) & inside):
            ordered, inner = shown(context, inside), context.supposing(inside)
            pieces = [Term("integral", curve, *ends) for ends in ((low, middle), (middle, high))]
            first, second = (exactly(inner, piece) for piece in pieces)
            whole = eq(atom, first.claim.args[1] + second.claim.args[1])
            joined = split(inner, curve, low, middle, high)
            return context.conclude(whole, ordered, first, second, joined)
    raise context.stuck(case)
