"""Quick signs that a claim about numbers is false. Most that the search for sequences tries are."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import instances, screening
from vcforget.tactics.context import QUICK, Context, StuckError
from vcforget.tactics.search import models

_TRIALS, _FOR_A_VARIABLE = 24, 6
_SIZES = [Fraction(size) for size in ("1/100", "1/7", "1/3", "1/2", "4/5", 1, "3/2", 3, 11, 90, 0)]


def has_model(context: Context, goal: Term) -> bool:
    """z3 often finds a counterexample where many hypotheses leave a blind search no room."""
    failure = all_of(*context.given, ~goal)
    signs = [*instances.signs(atoms(failure))]
    try:
        model = models.approximate(context, ~goal, signs, failure.free, QUICK)
    except StuckError:
        return False
    if model is None or any(model[v].denominator != 1 for v in model if v.sort == INT):
        return False
    return screening.truth(failure, model, context.budget) is True


def fails_somewhere(context: Context, goal: Term) -> bool:
    """Each variable in turn is given a value that the hypotheses on those so far allow."""
    chance, variables = random.Random(0), _ordered(context, goal)
    latest = {p: max(map(variables.index, p.free), default=0) for p in context.given}
    due = {v: [p for p in latest if latest[p] == place] for place, v in enumerate(variables)}
    choices = {v: _choices(v, tuple(p for p in context.given if p.free == (v,))) for v in variables}
    for _ in range(_TRIALS):
        point: dict[Term, Fraction] = {}
        for v in variables:
            edges = [*_edges(v, due[v], point)] if v.sort == REAL and chance.random() < 0.7 else []
            chance.shuffle(edges)
            plain = chance.sample(choices[v], min(_FOR_A_VARIABLE, len(choices[v])))
            tried = ({**point, v: value} for value in (*edges, *plain))
            allowed = (p for p in tried if screening.truth(all_of(*due[v]), p, context.budget))
            if not (point := next(allowed, {})):
                break
        if len(point) == len(variables) and screening.truth(goal, point, context.budget) is False:
            return True
    return False


def _bounds(hypotheses: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Each variable that a hypothesis compares with a formula, perhaps in size, and the formula."""
    for p in (p for p in hypotheses if p.op in INEQUALITIES):
        for side, other in (p.args, p.args[::-1]):
            v = side.args[0] if side.op == "abs" else side
            if v.op == "variable" and other.free and v not in other.free:
                yield v, other


def _ordered(context: Context, goal: Term) -> list[Term]:
    """As far as may be, a variable comes after those of the formulas that bound it."""
    left, done = [*all_of(*context.given, goal).free], list[Term]()
    needs = [*_bounds(context.given)]
    while left:
        waiting = {v for v, other in needs if other.args and not {*other.free} <= {*done}}
        done.append(next((v for v in left if v not in waiting), left[0]))
        left.remove(done[-1])
    return done


def _edges(v: Term, due: Sequence[Term], point: Mapping[Term, Fraction]) -> Iterator[Fraction]:
    """The values at which a hypothesis is only just met, where a claim is at its weakest."""
    values = {x: Enclosure.of(value) for x, value in point.items()}
    for other in (other for x, other in _bounds(due) if x is v):
        with suppress(RefusedError):
            edge = Evaluator(32, max_terms=200).value(other, values)
            ends = (Fraction(int(end.p), int(end.q)) for end in (edge.low, edge.high))
            yield from dict.fromkeys(ends)


@lru_cache(maxsize=2**10)
def _choices(v: Term, own: tuple[Term, ...]) -> list[Fraction]:
    sizes = map(Fraction, (0, 1, 2, 3, 4, 7, 12)) if v.sort == INT else _SIZES
    values = dict.fromkeys(sign * size for size in sizes for sign in (1, -1))
    return [value for value in values if screening.truth(all_of(*own), {v: value})]
