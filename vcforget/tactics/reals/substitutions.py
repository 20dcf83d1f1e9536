"""Putting a term in place of a variable, so that the goal has one unknown fewer."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, log
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, substitute, subterms, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, is_atom, replace
from vcforget.tactics import neighbours, polynomials, prover
from vcforget.tactics.context import Context, StuckError, Tactic
from vcforget.tactics.reals import cases, forms, ranges
from vcforget.tactics.rewriting import Normaliser, Rewritten
from vcforget.tactics.screening import looks_false

_MAX_SCALED = 4  # variables, since each pair is tried
_OPENED = {"le": "lt", "ge": "gt"}


def by_equation(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A hypothesis that is linear in a variable gives its value."""
    for equation in (p for p in context.given if p.op == "eq"):
        gap = equation.args[0] - equation.args[1]
        bare = [x for x in reversed(gap.free) if all(x not in atom.free for atom in atoms(gap))]
        for x in (x for x in bare if x.sort == REAL):
            with suppress(StuckError):
                size, remainder = polynomials.linear(polynomials.fraction(gap)[0], x)
                value = polynomials.canonical(-remainder / size)
                same = prover.side_condition(context, eq(x, value))
                return context.conclude(goal, same, _with_value(context, goal, x, value, rest))
    raise context.stuck(goal)


def _with_value(context: Context, goal: Term, x: Term, value: Term, by: Tactic) -> Fact:
    """The goal if x has this value, without the equations that then say nothing."""

    def is_idle(p: Term) -> bool:
        there = substitute(p, {x: value})
        return p.op == "eq" and neighbours.whole_number(there.args[0] - there.args[1]) == 0

    kept = Context(tuple(itertools.filterfalse(is_idle, context.given)), context.budget)
    return cases.at_value(kept, goal, x, value, by)


def by_edge(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A base that may be 0 at the end of a range has a logarithm everywhere else.

    Where it is 0, the same goes for its exponent, since 0**0 is 1.
    """
    powers = (t.args for t in subterms(goal) if t.op == "pow" and is_atom(t))
    for part in (power if rational(base) == 0 else base for base, power in powers):
        for x in (x for x in part.free if x.sort == REAL and x in goal.free):
            for end, relation in ranges.ends(context, x):
                inside = Term(_OPENED.get(relation, relation), x, end)
                vanishes = neighbours.whole_number(substitute(part, {x: end})) == 0
                if vanishes and not ranges.follows(context, inside):
                    there = cases.at_value(context, goal, x, end, rest)
                    closed = (Term(relation, x, end), Term(ranges.FLIPPED[relation], end, x))
                    kept = tuple(p for p in context.given if p not in closed)
                    within = rest(Context(kept, context.budget).supposing(inside), goal, hints)
                    return context.conclude(goal, there, within)
    raise context.stuck(goal)


def by_scaling(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """x as a multiple of a positive unit, where the unit then cancels but for its logarithm."""
    ratio = context.fresh(variable("ratio"), goal)
    for x, unit in _pairs(context, goal):
        *given, wanted = (substitute(p, {x: unit * ratio}) for p in (*context.given, goal))
        scaled = Context(budget=context.budget).supposing(ratio > 0, *given)
        if (divided := _without(scaled, wanted, unit)) is None:
            continue
        supposed = [_without(scaled, p, unit) or (p, []) for p in scaled.given]
        inner = Context(budget=context.budget).supposing(*(p for p, _ in supposed))
        reasons = [fact for _, more in (divided, *supposed) for fact in more]
        shown = scaled.conclude(wanted, rest(inner, divided[0], ()), *reasons)
        back = unit * (x / unit)
        moved = [facts.congruence(function(x, p), back, x) for p in (goal, *context.given)]
        known = prover.side_condition(context, eq(back, x) & (x / unit > 0))
        return context.conclude(goal, facts.instantiate(shown, {ratio: x / unit}), known, *moved)
    raise context.stuck(goal)


def _pairs(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    inside = {x for atom in atoms(goal, *context.given) for x in atom.free}
    real = [x for x in goal.free if x.sort == REAL and x in inside]
    if goal.op in INEQUALITIES and 1 < len(real) <= _MAX_SCALED:
        yield from itertools.permutations([x for x in real if not looks_false(context, x > 0)], 2)


def _without(context: Context, claim: Term, unit: Term) -> Rewritten | None:
    """An inequality divided by the powers of the unit, if they are all that it has of it."""
    if claim.op not in INEQUALITIES or len(claim.free) < 2:
        return None
    normaliser, size = Normaliser(context, prover.side_condition), term(1)
    with suppress(StuckError):
        gap, reasons = normaliser.normalise(prover.gap(claim))
        for factor, power in polynomials.factors(gap)[1]:
            if factor == unit or (factor.op == "exp" and unit in factor.free):
                size *= factor**power
        left = polynomials.canonical(gap / size)
        if size != term(1) and unit not in replace(left, log(unit), term(1)).free:
            plain = forms.larger(claim, left)
            return plain, [*reasons, *forms.scaled(context, forms.larger(claim, gap), plain, size)]
    return None
