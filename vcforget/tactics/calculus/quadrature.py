"""Numbers between which an integral lies: Taylor's theorem on each piece, evaluated in Arb."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from flint import fmpq

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, forall, function, implies
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.tactics import analysis
from vcforget.tactics.calculus import integrals
from vcforget.tactics.context import Context

_ORDER, _BITS = 3, 96
_COUNTS = (2, 4, 8, 16, 32, 64)  # of pieces, at each of which the caller may stop
_PRICE = 4  # of planning one piece
_a, _b, _z = map(variable, ("a°", "b°", "z°"))
_inside = (_a <= _z) & (_z <= _b)
_COEFFICIENTS = [variable(f"c{k}°") for k in range(_ORDER + 1)]


@dataclass(frozen=True)
class Piece:
    """The integral over it is at least `bounds[1]` and at most `bounds[-1]`."""

    order: int
    values: dict[int, dict[Term, Term]]  # of the ends and the coefficients, for each bound
    bounds: dict[int, Fraction]


def plans(context: Context, atom: Term) -> Iterator[Sequence[Piece]]:
    """Ever finer partitions of a rising range, each made by halving the least certain pieces."""
    cuts = [Fraction(0), Fraction(1)]
    for count in _COUNTS:
        while len(cuts) <= count:
            context.budget.spend(2 * _PRICE)
            k = max(range(1, len(cuts)), key=lambda k: _doubt(atom, cuts[k - 1], cuts[k]))
            cuts.insert(k, (cuts[k - 1] + cuts[k]) / 2)
        pieces = [_planned(atom, *span) for span in pairwise(cuts)]
        if len(found := [piece for piece in pieces if piece is not None]) == count:
            yield found


def _doubt(atom: Term, start: Fraction, stop: Fraction) -> tuple[bool, Fraction]:
    piece = _planned(atom, start, stop)
    return (True, stop - start) if piece is None else (False, piece.bounds[-1] - piece.bounds[1])


@lru_cache(maxsize=2**10)
def _planned(atom: Term, start: Fraction, stop: Fraction) -> Piece | None:
    """Where the integrand is not smooth, only its own range of values can be used."""
    (curve, low, high), found = atom.args, []
    a, b = (low if k == 0 else high if k == 1 else low + (high - low) * k for k in (start, stop))
    for order in (_ORDER, 0):
        with suppress(RefusedError):
            found.append(_piece(curve, a, b, order))
    return min(found, key=lambda piece: piece.bounds[-1] - piece.bounds[1], default=None)


def _rounded(number: Enclosure, sign: int) -> Fraction:
    """Just under it, or for the sign −1 just over it."""
    scaled: fmpq = (number.low if sign > 0 else -number.high) * 2**64
    return sign * Fraction(int(scaled.floor()) - 1, 2**64)


def _piece(curve: Term, a: Term, b: Term, order: int) -> Piece:
    value, (slopes, smooth) = Evaluator(_BITS).value, _derivatives(curve(_z), order)
    at = {_a: value(a, {}), _b: value(b, {})}
    whole = {_z: Enclosure(at[_a].low, at[_b].high)}
    if value(smooth, whole) is not True:
        raise RefusedError("not smooth here")
    sizes = [
        value(slope / math.factorial(k + 1), whole if k == order else {_z: at[_a]})
        for k, slope in enumerate(slopes)
    ]
    piece = Piece(order, {}, {})
    for sign in (1, -1):
        numbers = {c: _rounded(size, sign) for c, size in zip(_COEFFICIENTS, sizes, strict=False)}
        known = at | {c: Enclosure.of(number) for c, number in numbers.items()}
        piece.values[sign] = {_a: a, _b: b} | {c: term(number) for c, number in numbers.items()}
        piece.bounds[sign] = _rounded(value(_area(order)(_b) - _area(order)(_a), known), sign)
    return piece


@lru_cache(maxsize=64)
def _derivatives(t: Term, order: int) -> tuple[list[Term], Term]:
    found, smooth = [t], TRUE
    for _ in range(order):
        slope, condition = derivative(found[-1], _z)
        found, smooth = [*found, slope], all_of(smooth, condition)
    return found, smooth


def _area(order: int) -> Term:
    """The integral of a polynomial that starts at a."""
    area = term(0)
    for coefficient in reversed(_COEFFICIENTS[: order + 1]):
        area = (coefficient + area) * (_z - _a)
    return function(_z, area)


def _taylor(context: Context, atom: Term, order: int, sign: int) -> Fact:
    """How much the integral gains from a to b. If the last derivative of the error has this sign
    throughout, and the others have it at a, then so has the error."""
    (curve, low, high), op = atom.args, "ge" if sign > 0 else "le"
    errors, smooth = _derivatives(sign * (curve(_z) - derivative(_area(order)(_z), _z)[0]), order)
    throughout = forall(_z, implies(_inside, smooth & (errors[-1] >= 0)))
    starts = [substitute(error, {_z: _a}) >= 0 for error in errors[:-1]]
    placed = context.supposing(low <= _a, _a < _b, _b <= high)
    inner = context.supposing(throughout, *starts)
    known = inner.conclude(throughout)

    def by(there: Context, point: Term, claim: Term) -> Fact:
        return there.conclude(claim, known, facts.specialise(known.claim.args[0], point))

    for error in reversed(errors[:-1]):
        within = inner.supposing(_inside)
        rises = analysis.rising(within, function(_z, error), _a, _z, by)
        each = within.conclude(smooth & (error >= 0), rises, by(within, _z, smooth))
        known = inner.closing(each, _z, _inside)
    both, piece = inner.supposing(*placed.given), Term("integral", curve, _a, _b)
    bound = integrals.compared(both, piece, op, _area(order), by)
    gain = Term("integral", curve, low, _b) - Term("integral", curve, low, _a)
    joined = integrals.split(placed, curve, low, _a, _b)
    return both.conclude(Term(op, gain, bound.claim.args[1]), bound, joined)


def enclosure(context: Context, atom: Term, pieces: Sequence[Piece]) -> Fact:
    (curve, low, _), context = atom.args, Context(budget=context.budget)
    reasons = [integrals.split(context, curve, low, low, low)]
    rules = {(p.order, sign): None for p in pieces for sign in (1, -1)}
    lemmas = {key: _taylor(context, atom, *key) for key in rules}
    for piece, sign in ((piece, sign) for piece in pieces for sign in (1, -1)):
        rule = facts.instantiate(lemmas[piece.order, sign], piece.values[sign])
        (throughout, *needs), (gain, rise) = rule.given, rule.claim.args
        inside, claim = throughout.args[0](_z).args
        needs = [p for p in needs if p.args[0] is not p.args[1]]
        needs.append(Term(rule.claim.op, rise, piece.bounds[sign]))
        with context.expecting(rule.claim, RefusedError):  # rounding may have eaten the margin
            over = facts.evaluate(claim, _BITS, [(piece.values[1][_a], _z, piece.values[1][_b])])
        shown = context.closing(over, _z, inside), facts.evaluate(all_of(*needs), _BITS)
        reasons.append(
            context.conclude(Term(rule.claim.op, gain, piece.bounds[sign]), rule, *shown)
        )
    least, most = ends(pieces)
    return context.conclude((atom >= least) & (atom <= most), *reasons)


def ends(pieces: Sequence[Piece]) -> tuple[Term, Term]:
    least, most = (term(sum(piece.bounds[sign] for piece in pieces)) for sign in (1, -1))
    return least, most
