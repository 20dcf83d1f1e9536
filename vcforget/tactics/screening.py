"""Trying claims at points. A point can show that a claim is false, and never that it is true."""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, subterms
from vcforget.syntax.matching import parts
from vcforget.tactics.context import Budget, Context

_ORDINARY = [Fraction(x) for x in (1, "1/2", 2, 0, "1/10", 3, -1, "9/10", 5, "-1/2", 10, "1/100")]
_ORDINARY += [Fraction(x) for x in (-3, 20, -10)]
_PARTS_A_UNIT, _MAX_BITS = 128, 8000
_FEW_ENDS, _HAIR = 4, Fraction(1, 10**12)
_USUAL_TERMS = 5  # of a sum, at the points that are tried
_EXTREME_POWERS = (2, 3, 4, 6, 12, 24, 48, 100, 300)


def evaluator(budget: Budget | None, claim: Term, bits: int = 128) -> Evaluator:
    """An evaluator for one look at a claim, paid for."""
    if budget is not None:
        bodies = [t.args[0].args[1] for t in parts(claim) if t.op in ("sum", "product")]
        inside = _USUAL_TERMS * sum(len(parts(body)) for body in bodies)
        budget.spend((len(parts(claim)) + inside) / _PARTS_A_UNIT)
    return Evaluator(bits, max_terms=200)


def truth(claim: Term, point: Mapping[Term, Fraction], budget: Budget | None = None) -> bool | None:
    values = {v: Enclosure.of(value) for v, value in point.items()}
    result: bool | None = evaluator(budget, claim).value(claim, values)
    return result


def middle(enclosure: Enclosure) -> Fraction:
    centre = (enclosure.low + enclosure.high) / 2
    return Fraction(int(centre.p), int(centre.q))


@lru_cache(maxsize=2**13)
def _allows(v: Term, own: tuple[Term, ...], x: Fraction) -> bool:
    return all(truth(p, {v: x}) is not False for p in own)


def _ends(v: Term, own: tuple[Term, ...]) -> list[Fraction]:
    """The numbers that a variable is compared with; of many, the outermost that bound its range."""
    ends = [value for p in own for arg in p.args if (value := rational(arg)) is not None]
    if len(ends) <= 2 * _FEW_ENDS:
        return ends
    ends, steps = sorted(set(ends)), (0, 1, -1) if v.sort == INT else (0, _HAIR, -_HAIR)
    ends = [x for x in ends if any(_allows(v, own, x + step) for step in steps)] or ends
    return ends[:_FEW_ENDS] + ends[-_FEW_ENDS:]


@lru_cache(maxsize=2**10)
def _candidates(v: Term, own: tuple[Term, ...], inner: tuple[Fraction, ...]) -> list[Fraction]:
    """Ordinary values, then those at and near the constants of the problem, then extreme ones."""
    ends = _ends(v, own)
    values = [*_ORDINARY, *ends, *((a + b) / 2 for a, b in itertools.combinations(ends, 2))]
    values += [*inner, *(end + step for end in ends for step in (1, -1))]
    for power in _EXTREME_POWERS:
        small = Fraction(1, 10**power)
        values += [1 / small, -1 / small]
        values += [end + step for end in (*ends, Fraction(0)) for step in (small, -small)]
    allowed = (x for x in dict.fromkeys(values) if v.sort != INT or x.denominator == 1)
    allowed = (x for x in allowed if max(map(int.bit_length, x.as_integer_ratio())) < _MAX_BITS)
    return [x for x in allowed if _allows(v, own, x)]


def is_numeric(*claims: Term) -> bool:
    return all(v.sort in (REAL, INT) for claim in claims for v in claim.free)


def points(given: Sequence[Term], claim: Term, limit: int) -> Iterator[dict[Term, Fraction]]:
    """Points to try, the plainest first. They are the same on every run."""
    if not is_numeric(*given, claim):
        return
    variables = all_of(*given, claim).free
    inner = tuple(value for part in subterms(claim) if (value := rational(part)) is not None)[:20]
    choices = [_candidates(v, tuple(p for p in given if p.free == (v,)), inner) for v in variables]
    if not all(choices):
        return
    width = max(1, int((limit / 2) ** (1 / max(len(variables), 1))))
    grid = sorted(itertools.product(*(range(min(width, len(c))) for c in choices)), key=sum)
    chance = random.Random(0)
    if any(len(c) > width for c in choices):
        grid += [tuple(chance.randrange(len(c)) for c in choices) for _ in range(limit // 2)]
    for places in dict.fromkeys(grid):
        yield {v: c[place] for v, c, place in zip(variables, choices, places, strict=True)}


def looks_false(context: Context, goal: Term) -> bool:
    """Whether a few points already show that searching for a proof is a waste."""
    return context.remembered((looks_false, goal), lambda: _fails_at_a_point(context, goal))


def _fails_at_a_point(context: Context, goal: Term) -> bool:
    allowed = all_of(*context.given)
    for point in points(context.given, goal, limit=60):
        if truth(allowed, point, context.budget) and truth(goal, point, context.budget) is False:
            return True
    return False
