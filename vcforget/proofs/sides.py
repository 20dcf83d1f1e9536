"""The value of each side of a refuted claim at its witness, for a reader. No verdict uses it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.spaces import Draws
from vcforget.kernel.terms import Term, substitute, term
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.constructs import as_written
from vcforget.syntax.matching import COMPARISONS
from vcforget.syntax.printing import Notation, as_text
from vcforget.syntax.sympy_bridge import as_expression
from vcforget.syntax.sympy_constructs import is_numeric
from vcforget.tactics.clock import Clock, OutOfTimeError
from vcforget.tactics.witnesses.integrating import roughly

_MOST_INDICES = 300  # that are tried for the one at which a ForAll fails
_LONGEST_NAME = 40  # characters, past which a side is called the left or the right
_SECONDS = 3  # for one value, so that a caption does not use up the time of its verdict
_ROUGH = Fraction(1, 10**10), Fraction(1, 20)  # a mean over one draw, and over a coarse grid of two
_FEWEST_DIGITS, _MOST_DIGITS = 4, 30


def values(claim: Term, witness: Witness, notations: Sequence[Notation] | None) -> dict[str, str]:
    """Each side of the relation that fails, and its value. Digits are added until they differ."""
    sides = _failing(claim, witness)
    found = {side: value for side in sides if (value := _value(side, witness)) is not None}
    distinct, digits = {*found.values()}, _FEWEST_DIGITS
    for more in range(_FEWEST_DIGITS, _MOST_DIGITS):
        if len({_rounded(value.low, more) for value in distinct}) == len(distinct):
            digits = more
            break

    def name(side: Term) -> str:
        text, word = as_text(side, notations), "left" if side is sides[0] else "right"
        return text if len(text) <= _LONGEST_NAME else f"the {word} side"

    return {name(side): in_words(x, digits) for side, x in found.items() if side.op != "number"}


def _failing(claim: Term, witness: Witness) -> tuple[Term, ...]:
    if claim.op in COMPARISONS:
        return () if as_written(claim) else claim.args
    if claim.op in ("implies", "or", "not") and claim.args:
        return _failing(claim.args[-1], witness)
    cases = claim.args if claim.op == "and" else _instances(claim, witness)
    unsure = []
    for case in cases:
        if (holds := _tried(witness, case)) is False:
            return _failing(case, witness)
        unsure += [case] * (holds is None)
    return _failing(unsure[0], witness) if len(unsure) == 1 else ()


def _instances(claim: Term, witness: Witness) -> Iterator[Term]:
    match as_written(claim):
        case "ForAll", [_, _, Term() as low, _] if start := _tried(witness, low):
            yield from (claim.args[0](term(start.integer() + k)) for k in range(_MOST_INDICES))


def _tried(witness: Witness, t: Term) -> Any:
    with suppress(MalformedError, RefusedError, OutOfTimeError):
        return Clock(_SECONDS).run(lambda: witness.evaluate(t))
    return None


def _value(side: Term, witness: Witness) -> Enclosure | None:
    """SymPy estimates a series, an integral or a limit, which the kernel bounds only by proof."""
    closed = substitute(side, witness.point(side.free))
    if isinstance(witness.model, Draws) and closed.free:
        return _about(roughly(closed, witness.model), _ROUGH[len(witness.model.laws) > 1])
    if closed.free or not is_numeric(closed) or not _has_limit(closed):
        value: Enclosure | None = _tried(witness, side)
        return value
    with suppress(OutOfTimeError, ArithmeticError, NotImplementedError, TypeError, ValueError):
        estimate = Clock(_SECONDS).run(lambda: as_expression(closed).doit().evalf(15))
        return _about(Fraction(str(estimate)), Fraction(1, 10**13))
    return None


def _about(middle: Fraction | None, error: Fraction) -> Enclosure | None:
    if middle is None:
        return None
    return Enclosure(*sorted(Enclosure.of(middle * (1 + k * error)).low for k in (-1, 1)))


def _has_limit(t: Term) -> bool:
    return t.op in ("series", "integral", "limit", "slope") or any(map(_has_limit, t.args))


def _rounded(x: fmpq, digits: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    return Context(prec=digits, rounding=rounding).divide(int(x.p), int(x.q))


def in_words(value: Enclosure, digits: int = _FEWEST_DIGITS) -> str:
    low, high = value.low, value.high

    def is_short(x: fmpq) -> bool:
        return bool(x.q <= 1000 and abs(x.p) < 10**15)

    def written(x: fmpq, rounding: str) -> str:
        return str(x) if is_short(x) else f"{_rounded(x, digits, rounding):g}"

    if high - low <= abs(low) / 10**9:
        return "about " * (low != high or not is_short(low)) + written(low, ROUND_HALF_EVEN)
    return f"between {written(low, ROUND_FLOOR)} and {written(high, ROUND_CEILING)}"
