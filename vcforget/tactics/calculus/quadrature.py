"""Numbers between which an integral lies: Taylor's theorem on each piece, evaluated in Arb."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from flint import fmpq

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.definedness import continuous
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, conjuncts, forall, function, implies
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.tactics import lemmas, prover
from vcforget.tactics.calculus.integrals import shown, split
from vcforget.tactics.calculus.tails import obtaining
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import u, v, x, y
from vcforget.tactics.prover import Tactic

_ORDER, _BITS = 3, 96
_COUNTS = (2, 4, 8, 16, 32, 64)  # of pieces, at each of which the caller may stop
_PRICE = 4  # of planning one piece
_a, _b, _z = map(variable, ("a°", "b°", "z°"))
_centre, _radius = (_a + _b) / 2, (_b - _a) / 2
_inside = (_a <= _z) & (_z <= _b)
_COEFFICIENTS = [variable(f"c{k}°") for k in range(_ORDER)]
_SIZES = [variable(f"m{k}°") for k in range(_ORDER + 1)]


@dataclass(frozen=True)
class Piece:
    start: Fraction  # as parts of the whole range
    stop: Fraction
    order: int
    values: dict[Term, Term]
    low: Fraction
    high: Fraction


def plans(context: Context, atom: Term) -> Iterator[Sequence[Piece]]:
    """Ever finer partitions of a rising range, each made by halving the least certain pieces."""
    pieces = [_planned(atom, Fraction(0), Fraction(1))]
    for count in _COUNTS:
        while len(pieces) < count:
            context.budget.spend(2 * _PRICE)
            place = max(range(len(pieces)), key=lambda k: _doubt(pieces[k]))
            start, stop = pieces[place][:2]
            middle = (start + stop) / 2
            pieces[place : place + 1] = _planned(atom, start, middle), _planned(atom, middle, stop)
        if len(found := [piece for *_, piece in pieces if piece is not None]) == count:
            yield found


def _doubt(planned: tuple[Fraction, Fraction, Piece | None]) -> tuple[bool, Fraction]:
    start, stop, piece = planned
    return piece is None, stop - start if piece is None else piece.high - piece.low


def _planned(
    atom: Term, start: Fraction, stop: Fraction
) -> tuple[Fraction, Fraction, Piece | None]:
    """Where the integrand is not smooth, only its own range of values can be used."""
    found = []
    for order in (_ORDER, 0):
        with suppress(RefusedError):
            found.append(_piece(atom, start, stop, order))
    return start, stop, min(found, key=lambda piece: piece.high - piece.low, default=None)


def _point(atom: Term, part: Fraction) -> Term:
    _, low, high = atom.args
    return low if part == 0 else high if part == 1 else low + (high - low) * part


def _rounded(number: fmpq, up: bool) -> Fraction:
    scaled = number * 2**64
    return Fraction(int(scaled.ceil() if up else scaled.floor()) + (1 if up else -1), 2**64)


def _piece(atom: Term, start: Fraction, stop: Fraction, order: int) -> Piece:
    value, (rise, errors, smooth) = Evaluator(_BITS).value, _expansion(atom.args[0], order)
    values = {_a: _point(atom, start), _b: _point(atom, stop)}
    at = {end: value(point, {}) for end, point in values.items()}
    middle, whole = {_z: value(_centre, at)}, {_z: Enclosure(at[_a].low, at[_b].high)}
    slope = atom.args[0](_z)
    for k, coefficient in enumerate(_COEFFICIENTS[: max(order, 1)]):
        slope = derivative(slope, _z)[0] if k else slope
        size = _rounded(value(slope / math.factorial(k + 1), middle).low, up=False)
        values[coefficient], at[coefficient] = term(size), Enclosure.of(size)
    if value(smooth, at | whole) is not True:
        raise RefusedError("not smooth here")
    for k, error in enumerate(errors):
        size = _rounded(value(abs(error), at | (whole if k == order else middle)).high, up=True)
        values[_SIZES[k]], at[_SIZES[k]] = term(size), Enclosure.of(size)
    estimate, slack = rise(_b) - rise(_a), _bound(0, order) * (_b - _a)
    low, high = value(estimate - slack, at).low, value(estimate + slack, at).high
    return Piece(start, stop, order, values, _rounded(low, up=False), _rounded(high, up=True))


@lru_cache(maxsize=64)
def _expansion(curve: Term, order: int) -> tuple[Term, list[Term], Term]:
    """A polynomial, the integrand less its slope with the derivatives of that, and their domain."""
    polynomial = term(0)
    for coefficient in reversed(_COEFFICIENTS[: max(order, 1)]):
        polynomial = (coefficient + polynomial) * (_z - _centre)
    errors, smooth = [curve(_z) - derivative(polynomial, _z)[0]], [TRUE]
    for _ in range(order):
        slope, condition = derivative(errors[-1], _z)
        errors.append(slope)
        smooth.append(condition)
    return function(_z, polynomial), errors, all_of(*smooth)


def _bound(k: int, order: int) -> Term:
    """On the size of derivative k of the error, over the piece."""
    return _SIZES[k] if k == order else _SIZES[k] + _radius * _bound(k + 1, order)


@lemmas.lemma(abs(x) <= u, abs(y) <= v, claim=(abs(x * y) <= v * u) & (v * u >= 0))
def _product() -> list[Fact]:
    return []


@lru_cache(maxsize=64)
def _taylor(curve: Term, order: int) -> Fact:
    """Its hypotheses: a < b, continuity, a claim over the piece, and the errors at the centre."""
    rise, errors, smooth = _expansion(curve, order)
    throughout = forall(_z, implies(_inside, smooth & (abs(errors[-1]) <= _SIZES[order])))
    central = [
        abs(substitute(e, {_z: _centre})) <= m for e, m in zip(errors[:-1], _SIZES, strict=False)
    ]
    context = Context((_a < _b, continuous(curve, _a, _b), throughout, *central))
    known = context.conclude(throughout)
    for k in reversed(range(order)):
        known = _spread(context, function(_z, errors[k]), smooth, known, k, order)
    theorem = facts.integration(curve, rise, _a, _b)
    atom, most = Term("integral", curve, _a, _b), _bound(0, order)
    goal = abs(atom - (rise(_b) - rise(_a))) <= most * (_b - _a)

    def between(inner: Context, point: Term) -> Fact:
        gap = theorem.claim.args[0](point).args[-1].args[1].args[0]
        size = _product(x=_b - _a, u=_b - _a, y=gap, v=most)
        return inner.conclude(goal, known, facts.specialise(known.claim.args[0], point), size)

    plain = [prover.prove(Context(), p) for p in theorem.given[1:] if p not in context.given]
    return context.conclude(goal, theorem, *plain, obtaining(context, theorem.claim, goal, between))


def _spread(context: Context, error: Term, smooth: Term, known: Fact, k: int, order: int) -> Fact:
    """From a bound on the slope over the piece, one on the function, by the mean value theorem."""
    each, steep = known.claim.args[0], _bound(k + 1, order)
    goal, inner = abs(error(_z)) <= _bound(k, order), context.supposing(_inside)
    reasons = [known, facts.specialise(each, _z), facts.congruence(error, _z, _centre)]
    reasons.append(_product(x=0, u=steep, y=0, v=_radius))
    for low, high in ((_z, _centre), (_centre, _z)):
        theorem = facts.mean_value(error, low, high)
        within = inner.conclude(theorem.given[1].args[0](x), known, facts.specialise(each, x))

        def between(there: Context, point: Term, claim: Term = theorem.claim) -> Fact:
            slope, length = claim.args[0](point).args[-1].args[1].args
            size = _product(x=slope, u=steep, y=length, v=_radius)
            return there.conclude(goal, known, facts.specialise(each, point), size)

        reasons += [
            theorem,
            facts.generalise(within, x),
            obtaining(inner, theorem.claim, goal, between),
        ]
    return context.closing(inner.conclude(smooth & goal, *reasons), _z, _inside)


def _restricted(curve: Term, low: Term, high: Term) -> Fact:
    """On a part from a to b of a range where it is continuous, the integral goes on adding up."""
    whole, rule = continuous(curve, low, high), facts.integral_split(curve, low, _a, _b)
    context = Context((whole, low <= _a, _a <= _b, _b <= high))
    needs = [p for need in (*rule.given, continuous(curve, _a, _b)) for p in conjuncts(need)]
    shown = []
    for need in needs:
        if need.op == "forall":
            each = context.conclude(need.args[0](_z), facts.specialise(whole.args[0], _z))
            shown.append(facts.generalise(each, _z))
        else:
            shown.append(facts.evaluate(need))
    return context.conclude(rule.claim & continuous(curve, _a, _b), rule, *shown)


def enclosure(context: Context, atom: Term, pieces: Sequence[Piece], rest: Tactic) -> Fact:
    curve, low, high = atom.args
    context = Context(budget=context.budget)
    whole, adding = (
        shown(context, continuous(curve, low, high), rest),
        _restricted(curve, low, high),
    )
    reasons = [whole, split(context, curve, low, low, low, rest)]
    for piece in pieces:
        context.budget.spend(_PRICE)
        rule, step = (
            facts.instantiate(each, piece.values) for each in (_taylor(curve, piece.order), adding)
        )
        a, b = piece.values[_a], piece.values[_b]
        throughout = rule.given[-1 - piece.order]
        over = facts.evaluate(throughout.args[0](_z).args[1], _BITS, [(a, _z, b)])
        over = context.closing(over, _z, (a <= _z) & (_z <= b))
        (part, estimate), slack = rule.claim.args[0].args[0].args, rule.claim.args[1]
        numbers = [
            p
            for p in (*rule.given, *step.given)
            if p.op in ("lt", "le") and p.args[0] is not p.args[1]
        ]
        numbers += [estimate - slack >= piece.low, estimate + slack <= piece.high]
        claim = step.claim.args[0] & (part >= piece.low) & (part <= piece.high)
        reasons.append(
            context.conclude(
                claim, rule, step, over, whole, facts.evaluate(all_of(*numbers), _BITS)
            )
        )
    least, most = ends(pieces)
    return context.conclude((atom >= least) & (atom <= most), *reasons)


def ends(pieces: Sequence[Piece]) -> tuple[Term, Term]:
    return term(sum(piece.low for piece in pieces)), term(sum(piece.high for piece in pieces))
