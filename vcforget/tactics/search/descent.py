"""Walking downhill to where a condition holds, which finds dips that no list of points would."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import unfold
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.tactics import screening
from vcforget.tactics.context import Budget

Values = dict[Term, Fraction]
_STARTS, _STEPS, _FINEST = 4, 240, Fraction(1, 2**100)
_FAR = Fraction(2)  # more than any relative distance


def _size(t: Term, evaluator: Evaluator, values: dict[Term, Enclosure]) -> Fraction:
    if t.op in ("add", "sub"):
        return sum((_size(arg, evaluator, values) for arg in t.args), Fraction(0))
    return abs(screening.middle(evaluator.value(t, values)))


def _distance(
    claim: Term, wanted: bool, evaluator: Evaluator, values: dict[Term, Enclosure]
) -> Fraction:
    """How far the claim is from the wanted truth value, relative to the size of its terms."""
    claim = unfold(claim)
    if evaluator.value(claim, values) is wanted:
        return Fraction(0)
    if claim.op == "not":
        return _distance(claim.args[0], not wanted, evaluator, values)
    if claim.op in ("and", "or"):
        each = [_distance(arg, wanted, evaluator, values) for arg in claim.args]
        return sum(each, Fraction(0)) if (claim.op == "and") == wanted else min(each, default=_FAR)
    with suppress(RefusedError, ZeroDivisionError):
        if claim.op in ("lt", "le"):
            gap = claim.args[0] - claim.args[1]
            size = _size(gap, evaluator, values)
            return abs(screening.middle(evaluator.value(gap, values))) / size or _FAR
    return _FAR


def downhill(
    allowed: Term, sought: Term, points: Iterable[Values], budget: Budget
) -> Iterator[Values]:
    """Points that are allowed and sought, from the most promising of these."""

    def distance(point: Values) -> Fraction:
        evaluator = screening.evaluator(budget, allowed & sought, bits=256)
        values = {v: Enclosure.of(number) for v, number in point.items()}
        if outside := _distance(allowed, True, evaluator, values):
            return 100 * _FAR + outside
        return _distance(sought, True, evaluator, values)

    scored = sorted(((distance(point), point) for point in points), key=lambda pair: pair[0])
    # The very closest are often beside a point where the sides touch and never cross.
    for least, point in [*scored[:1], *scored[1 :: 1 + len(scored) // (2 * _STARTS)]][:_STARTS]:
        steps = {
            v: max(abs(number) / 4, Fraction(v.sort == INT)) or Fraction(1, 4)
            for v, number in point.items()
        }
        for turn in range(_STEPS if point else 0):
            v = [*point][turn % len(point)]
            step = Fraction(int(steps[v]) or 1) if v.sort == INT else steps[v]
            for move in (step, -step):
                if (found := distance(moved := {**point, v: point[v] + move})) < least:
                    least, point, steps[v] = found, moved, 2 * move
                    break
            else:
                steps[v] = step / 4
            if least == 0:
                yield point
            if least == 0 or all(_is_spent(v, steps[v], point[v]) for v in point):
                break


def _is_spent(v: Term, step: Fraction, at: Fraction) -> bool:
    return abs(step) < (Fraction(1, 2) if v.sort == INT else _FINEST * abs(at))
