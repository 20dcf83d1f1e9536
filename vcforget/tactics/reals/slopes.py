"""Differentiating down to a polynomial, from a point at which the two sides are in order."""

from collections.abc import Iterator, Sequence
from functools import partial

from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import INEQUALITIES, atoms, parts
from vcforget.tactics import analysis, polynomials, prover
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.loop import first_of
from vcforget.tactics.reals import cases, forms, ranges, solving
from vcforget.tactics.screening import looks_false

_MAX_ANCHORS, _MAX_ATOMS = 20, 7


def by_derivative(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Of the goal in each of its forms, without the factors whose signs are known."""
    if goal.op not in INEQUALITIES:
        raise context.stuck(goal)
    sloped = partial(_by_slope, rest=partial(forms.cancelled, rest=rest))
    ways = (partial(cases.by_signs, rest=rest), sloped, partial(_isolating, rest=sloped))

    def in_one_form(inner: Context, form: Term, told: Sequence[Fact]) -> Fact:
        return first_of(inner, form, (partial(way, inner, form, told) for way in ways))

    return forms.in_each(context, goal, hints, rest=in_one_form)


def _varying(goal: Term) -> list[Term]:
    """The variables in which an inequality is worth differentiating."""
    found = atoms(goal) if goal.op in INEQUALITIES and len(atoms(goal)) <= _MAX_ATOMS else []
    return [x for x in goal.free if x.sort == REAL and any(x in atom.free for atom in found)]


def _by_slope(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """`rest` proves the goal at the anchor, and the sign of the slope."""
    pairs = dict.fromkeys((x, at) for x in _varying(goal) for at in _anchors(context, goal, x))
    late = _exponents(goal)
    ordered = sorted(pairs, key=lambda pair: (pair[0] in late, len(parts(pair[1]))))

    def anchored(x: Term, anchor: Term) -> Fact:
        by, start = (partial(tactic, x=x, rest=rest) for tactic in (_slope, _without))
        return analysis.from_anchor(
            context, goal, hints, x=x, anchor=anchor, slope_by=by, start_by=start
        )

    tried = (p for p in ordered[:_MAX_ANCHORS] if attempt(_is_promising, context, goal, *p))
    return first_of(context, goal, (partial(anchored, *pair) for pair in tried))


def _exponents(goal: Term) -> set[Term]:
    """A slope in one of these brings down a logarithm, and is seldom simpler than the goal."""
    powers = [a for a in atoms(goal) if a.op == "pow" or (a.op == "exp" and atoms(*a.args))]
    bases = [a.args[0] for a in atoms(*powers) if a.op in ("pow", "log")]
    return {x for power in powers for x in power.free} - {x for base in bases for x in base.free}


def _anchors(context: Context, goal: Term, x: Term) -> Iterator[Term]:
    yield from (end for end, _ in ranges.ends(context, x))
    yield from (term(0), term(1))
    context.budget.spend(5 + len(parts(goal)) / 2)
    yield from solving.stationary(prover.gap(goal), x)
    for atom in atoms(goal):
        if atom.op == "log" and x in atom.free:
            yield from solving.zeros(atom.args[0] - 1, x)
    yield from (other for other in goal.free if other != x and other.sort in (REAL, INT))


def _is_promising(context: Context, goal: Term, x: Term, anchor: Term) -> bool:
    slope, smooth = analysis.slope(context, gap := prover.gap(goal), x)
    there = substitute(all_of(defined(gap), smooth, gap >= 0), {x: anchor})
    halfway = substitute(slope, {x: (7 * anchor + x) / 8})
    outwards = [(x - anchor) * each >= 0 for each in (slope, halfway)]
    return not looks_false(context, all_of(defined(anchor), there, *outwards))


def _without(context: Context, goal: Term, hints: Sequence[Fact], *, x: Term, rest: Tactic) -> Fact:
    """The goal at the anchor, from the other hypotheses alone if they are enough."""
    if (fact := attempt(prover.prove, context, goal, hints)) is not None:
        return fact
    inner = Context(tuple(p for p in context.given if x not in p.free), context.budget)
    return rest(inner, goal, ())


def _slope(context: Context, goal: Term, hints: Sequence[Fact], *, x: Term, rest: Tactic) -> Fact:
    """The sign of the slope, from those hypotheses about x that hold at the point between too."""
    between = analysis.point_between(context)
    own = (p for p in context.given if x in p.free and between not in p.free)
    tried = (attempt(prover.side_condition, context, substitute(p, {x: between})) for p in own)
    shown = [fact for fact in tried if fact is not None]
    kept = [p for p in context.given if x not in p.free]
    inner = Context(budget=context.budget).supposing(*(fact.claim for fact in shown), *kept)
    return context.conclude(goal, rest(inner, goal, ()), *shown)


def _isolating(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Divide by the coefficient of a logarithm, so that one derivative removes it."""

    def divided(atom: Term) -> Fact:
        size = polynomials.leading_coefficient(gap := prover.gap(goal), atom)
        if set(size.free).isdisjoint(atom.free):
            raise context.stuck(goal)
        new = forms.larger(goal, gap / (size := forms.positive(context, size)))
        reasons = forms.scaled(context, goal, new, size)
        return context.conclude(goal, rest(context, new, hints), *reasons)

    logs = (atom for atom in atoms(goal) if atom.op == "log" and atom.free)
    return first_of(context, goal, (partial(divided, atom) for atom in logs))
