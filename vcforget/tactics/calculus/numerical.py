"""A goal from numbers between which its integrals lie, where those have no variables."""

from collections.abc import Sequence

from vcforget.kernel import facts
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax import constructs
from vcforget.syntax.constructs import ABOVE, BELOW
from vcforget.syntax.matching import replace
from vcforget.tactics.calculus import combining, integrals, quadrature, values
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.screening import looks_false

_MAX_NUMBERS = 3  # integrals that are enclosed at once
_FAR = (4, 16, 128, 1024, 2**14)  # past the finite end, where the tail may be small
_SMALL = term(1) / 10**5


def by_numbers(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Only a partition that is fine enough is proved."""
    found, nothing = combining.integrals_in(goal), Context(budget=context.budget)
    if goal.op == "eq" or not 0 < len(found) <= _MAX_NUMBERS or any(a.free for a in found):
        raise context.stuck(goal)
    related = [_proper(nothing, atom, rest) for atom in found]
    proper = [*dict.fromkeys(near for near, _ in related)]
    names = {a: variable(f"I{k}°") for k, a in enumerate(dict.fromkeys([*found, *proper]))}
    claims = [goal, *(fact.claim for _, shown in related for fact in shown)]
    for atom, name in names.items():
        claims = [replace(claim, atom, name) for claim in claims]
    plain = values.bearing_on(context, goal).supposing(*claims[1:])
    for partitions in zip(*(quadrature.plans(context, atom) for atom in proper), strict=False):
        pairs, inner = [*zip(proper, partitions, strict=True)], plain
        for atom, pieces in pairs:
            least, most = quadrature.ends(pieces)
            inner = inner.supposing(names[atom] >= least, names[atom] <= most)
        if (fact := attempt(rest, inner, claims[0], ())) is not None:
            reasons = [facts.instantiate(fact, {name: atom for atom, name in names.items()})]
            reasons += [quadrature.enclosure(context, *pair) for pair in pairs]
            return context.conclude(goal, *reasons, *(f for _, shown in related for f in shown))
        if not (claims[1:] or looks_false(inner, ~claims[0])):
            break
    raise context.stuck(goal)


def _proper(context: Context, atom: Term, rest: Tactic) -> tuple[Term, list[Fact]]:
    """A proper integral over a rising range, and how this one stands to it."""
    if atom.op == "integral":
        curve, low, high = atom.args
        if Evaluator().value(low < high, {}):
            return atom, []
        other = Term("integral", curve, high, low)
        reasons = integrals.reversal(context, curve, low, high)
        return other, [context.conclude(Term("eq", atom, -other), *reasons)]
    curve = atom.args[0].args[1].args[0]
    *_, start, stop = (constructs.as_written(atom) or ("", ()))[1]
    way, end = (1, start) if stop is ABOVE else (-1, stop)
    if not isinstance(end, Term) or (stop is not ABOVE and start is not BELOW):
        raise context.stuck(atom > 0)
    tail = combining.tail(context, curve)
    points = [way * (abs(end) + distance) for distance in _FAR]
    far = next((p for p in points if Evaluator().value(abs(tail(p)) <= _SMALL, {})), points[-1])
    near = Term("integral", curve, *(end, far)[::way])
    slack = _SMALL if far is not points[-1] else abs(tail(far))
    sides = atom - near <= slack, near - atom <= slack
    shown = [combining.by_combining(context, side, (), rest=rest) for side in sides]
    return near, [context.conclude(all_of(*sides), *shown)]
