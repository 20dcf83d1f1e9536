"""L'Hôpital's rule, from the mean value theorem."""

from functools import cache, partial

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, all_of, eventually, function, implies
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.constructs import ABOVE, BELOW
from vcforget.tactics import lemmas
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.proposals import factored, multiplied
from vcforget.tactics.calculus.tails import Event, Tail, obtaining
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import u, v, x, y

_LEVEL = variable("c°")


def ratio_of_slopes(top: Term, bottom: Term, x: Term) -> Term:
    return multiplied(*factored(derivative(top, x)[0] / derivative(bottom, x)[0], x))


def quotient(limits: Limits, top: Term, bottom: Term) -> Tends:
    """The limit of top/bottom, where both tend to 0 or the bottom to ∞. The bottom is positive."""
    ratio = limits.of(ratio_of_slopes(top, bottom, limits.x))
    value, half = ratio.value, EPSILON / 2
    if isinstance(value, Term):
        sides = [(sign, sign * value - half, ratio.within(half)) for sign in (1, -1)]
    else:
        sides = [(1 if value is ABOVE else -1, EPSILON + half, ratio.within(EPSILON + half))]
    events, tail = [], limits.tail.supposing(EPSILON > 0)
    for sign, level, close in sides:
        above = tail.follows(sign * ratio.term >= level, [close])
        rule = _at_least(limits, sign, top, bottom, ratio.term)
        rule = facts.instantiate(rule, {_LEVEL: level, EPSILON: half})
        claim = sign * (top / bottom) >= level - half
        events.append(Event(claim, tail.context.conclude(rule.claim, rule, above.fact)))
    return limits.tends(top / bottom, value, events)


def _at_least(limits: Limits, sign: int, top: Term, bottom: Term, ratio: Term) -> Fact:
    """If ±ratio is eventually at least a level, ±top/bottom is eventually within ε of that."""
    z, grows = limits.x, limits.of(bottom).value is ABOVE
    if limits.of(bottom).value is BELOW or not (grows or limits.of(top).value is term(0)):
        raise limits.context.stuck(top / bottom)
    way, premise = 1 if grows else -1, sign * ratio >= _LEVEL
    excess = way * (sign * top - _LEVEL * bottom)
    slope, smooth = derivative(excess, z)
    pace, margin = way * derivative(bottom, z)[0], sign * ratio - _LEVEL
    nonzero, identity = limits.equal(slope, pace * margin)
    tail = limits.tail.supposing(EPSILON > 0, eventually(premise, z))
    supposed = Event(premise, tail.context.conclude(eventually(premise, z)))
    known = [supposed, limits.holds(smooth), limits.holds(pace > 0), *nonzero]
    rises = tail.follows(all_of(smooth, slope >= 0), known, identity, _product(x=pace, y=margin))
    claim, positive = sign * (top / bottom) >= _LEVEL - EPSILON, limits.holds(bottom > 0)
    parts = {"x": top, "y": bottom, "u": _LEVEL}

    def from_the_start(context: Context, start: Term) -> Fact:
        inner, curve = Tail(context, z), function(z, excess)
        onwards = partial(_rising, context, rises.fact.claim.args[0](start), curve)
        if grows:
            floor = inner.follows(excess >= curve(start), [inner.past(start)], onwards(start, z))
            large = limits.of(bottom).within(abs(curve(start)) / EPSILON + 1)
            rule = lemmas.at(_swamped(sign), **parts, v=curve(start))
            size = context.conclude(abs(curve(start)) / EPSILON + 1 > 0, rule)
            return inner.follows(claim, [floor, large], rule, size).fact
        a = context.fresh(variable("a"), curve)
        wrong = inner.supposing(start <= a, curve(a) > 0)
        stays = wrong.follows(excess >= curve(a), [wrong.past(a)], onwards(a, z))
        absurd = wrong.concluding(FALSE, [stays, limits.of(excess).within(curve(a) / 2)])
        never = facts.instantiate(
            context.conclude(implies(start <= a, curve(a) <= 0), absurd), {a: z}
        )
        rule = lemmas.at(_divided(sign), **parts)
        return inner.follows(claim, [inner.past(start), positive], never, rule).fact

    goal = eventually(claim, z)
    shown = obtaining(tail.context, rises.fact.claim, goal, from_the_start)
    return tail.context.conclude(goal, shown, rises.fact)


def _rising(context: Context, each: Term, curve: Term, low: Term, high: Term) -> Fact:
    """curve(low) ≤ curve(high), where `each` says that past a start its slope is not negative."""
    start = each.args[0].args[1].args[0].args[0]
    inner, goal = context.supposing(start <= low, low <= high), curve(low) <= curve(high)
    theorem = facts.mean_value(curve, low, high)
    z = inner.fresh(variable("z"), theorem.claim)
    smooth = inner.conclude(theorem.given[1].args[0](z), facts.specialise(each.args[0], z))

    def between(there: Context, point: Term) -> Fact:
        slope = theorem.claim.args[0](point).args[-1].args[1].args[0]
        sign = _product(x=high - low, y=slope)
        return there.conclude(goal, facts.specialise(each.args[0], point), sign)

    reasons = [obtaining(inner, theorem.claim, goal, between), facts.congruence(curve, low, high)]
    return inner.conclude(goal, theorem, facts.generalise(smooth, z), *reasons)


@lemmas.lemma(x > 0, y >= 0, claim=x * y >= 0)
def _product() -> list[Fact]:
    return []


@cache
def _divided(sign: int) -> Fact:
    return Context((y > 0, -1 * (sign * x - u * y) <= 0)).solve(sign * (x / y) >= u)


@cache
def _swamped(sign: int) -> Fact:
    large = abs(v) / EPSILON + 1
    step = implies((1 * (sign * x - u * y) >= v) & (y >= large), sign * (x / y) >= u - EPSILON)
    return Context((EPSILON > 0,)).solve((large > 0) & step)
