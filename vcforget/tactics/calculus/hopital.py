"""L'Hôpital's rule, from the mean value theorem."""

from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, eventually, function, implies
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.constructs import ABOVE
from vcforget.tactics import analysis, lemmas, polynomials
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.tails import Event, Tail, obtaining
from vcforget.tactics.context import Context

_LEVEL = variable("c°")


def ratio_of_slopes(limits: Limits, top: Term, bottom: Term) -> Term:
    above, below = (analysis.slope(limits.context, t, limits.x)[0] for t in (top, bottom))
    return polynomials.factored(above / below)


def quotient(limits: Limits, top: Term, bottom: Term) -> Tends:
    """The limit of top/bottom, where both tend to 0 or the bottom to ∞. The bottom is positive."""
    ratio = limits.of(ratio_of_slopes(limits, top, bottom))
    value, half = ratio.value, EPSILON / 2
    if isinstance(value, Term):
        sides = [(sign, sign * value - half, ratio.within(half)) for sign in (1, -1)]
    else:
        sides = [(1 if value is ABOVE else -1, EPSILON + half, ratio.within(EPSILON + half))]
    events, context = [], limits.context.supposing(EPSILON > 0)
    for sign, level, close in sides:
        above = limits.follows(sign * ratio.term >= level, [close])
        rule = _at_least(limits, sign, top, bottom, ratio.term)
        rule = facts.instantiate(rule, {_LEVEL: level, EPSILON: half})
        claim = sign * (top / bottom) >= level - half
        events.append(Event(claim, context.conclude(rule.claim, rule, above.fact)))
    return limits.tends(top / bottom, value, events)


def _at_least(limits: Limits, sign: int, top: Term, bottom: Term, ratio: Term) -> Fact:
    """If ±ratio is eventually at least a level, ±top/bottom is eventually within ε of that."""
    z, grows = limits.x, limits.of(bottom).value is ABOVE
    if not (grows or limits.of(top).value is limits.of(bottom).value is term(0)):
        raise limits.context.stuck(FALSE)
    way, premise = 1 if grows else -1, sign * ratio >= _LEVEL
    excess = way * (sign * top - _LEVEL * bottom)
    slope, smooth = analysis.slope(limits.context, excess, z)
    pace, margin = way * analysis.slope(limits.context, bottom, z)[0], sign * ratio - _LEVEL
    reasons = [
        *limits.normaliser.identity(slope, pace * margin),
        lemmas.same_sign(x=margin, y=pace),
    ]
    tail = limits.tail.supposing(EPSILON > 0, eventually(premise, z))
    supposed = Event(premise, tail.context.conclude(eventually(premise, z)))
    known = [supposed, limits.holds(smooth), limits.holds(pace > 0), *limits.needed(reasons)]
    rises = tail.follows(smooth & (slope >= 0), known, *reasons).fact
    claim, positive = sign * (top / bottom) >= _LEVEL - EPSILON, limits.holds(bottom > 0)

    def from_the_start(context: Context, start: Term) -> Fact:
        inner, curve, each = Tail(context, z), function(z, excess), rises.claim.args[0](start)
        onwards = partial(_rising, context, each, curve)
        if grows:  # the excess is bounded below, and the bottom swamps that bound
            floor = inner.follows(excess >= curve(start), [inner.past(start)], onwards(start, z))
            large = limits.of(bottom).within(size := abs(curve(start)) / EPSILON + 1)
            step = (size > 0) & implies(floor.claim & large.claim, claim)
            rule = lemmas.in_general([EPSILON > 0], step, [curve(start), top, bottom])
            return inner.follows(claim, [floor, large], rule, context.conclude(size > 0, rule)).fact
        a = context.fresh(variable("a"), curve)  # the excess rises to 0, so it is never positive
        wrong = inner.supposing(start <= a, curve(a) > 0)
        stays = wrong.follows(excess >= curve(a), [wrong.past(a)], onwards(a, z))
        absurd = wrong.concluding(FALSE, [stays, limits.of(excess).within(curve(a) / 2)])
        never = context.conclude(implies(start <= a, curve(a) <= 0), absurd)
        rule = lemmas.in_general([EPSILON > 0, bottom > 0, excess <= 0], claim, [top, bottom])
        reasons = facts.instantiate(never, {a: z}), rule
        return inner.follows(claim, [inner.past(start), positive], *reasons).fact

    goal = eventually(claim, z)
    shown = obtaining(tail.context, rises.claim, goal, from_the_start)
    return tail.context.conclude(goal, shown, rises)


def _rising(context: Context, each: Term, curve: Term, low: Term, high: Term) -> Fact:
    """curve(low) ≤ curve(high), where `each` says that past a start its slope is not negative."""
    start = each.args[0].args[1].args[0].args[0]

    def by(there: Context, point: Term, claim: Term) -> Fact:
        return there.conclude(claim, facts.specialise(each.args[0], point))

    return analysis.rising(context.supposing(start <= low, low <= high), curve, low, high, by)
