"""What the hypotheses say about the range of one variable."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import cast

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import INEQUALITIES
from vcforget.tactics.context import Context, attempt

FLIPPED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


def opposite(comparison: Term) -> Term:
    return Term(_OPPOSITE[comparison.op], *comparison.args)


def ends(context: Context, x: Term) -> Iterator[tuple[Term, str]]:
    """Each term that a hypothesis compares with x, and how x stands to it."""
    for hypothesis in context.given:
        if hypothesis.op in INEQUALITIES:
            left, right = hypothesis.args
            for side, end, op in (
                (left, right, hypothesis.op),
                (right, left, FLIPPED[hypothesis.op]),
            ):
                if x not in end.free and side in (x, abs(x)):
                    yield end, op
                    if side != x and op in ("lt", "le"):
                        yield -end, FLIPPED[op]


def interval(context: Context, x: Term) -> tuple[Fraction, Fraction] | None:
    """The closest constants in the hypotheses between which x is sure to lie."""
    constants = set()
    for end, _ in (found for v in {x, *_variables(context)} for found in ends(context, v)):
        if (known := enclosure(end, 32)) is not None:
            constants |= {Fraction(int(e.p), int(e.q)) for e in (known.low, known.high)}
    if x.sort == INT:
        constants = {Fraction(rounded(c)) for c in constants for rounded in (math.floor, math.ceil)}
    ordered = sorted(constants)
    low = next((c for c in reversed(ordered) if follows(context, term(c) <= x)), None)
    high = next((c for c in ordered if low is not None and follows(context, x <= c)), None)
    return None if low is None or high is None or low > high else (low, high)


def enclosure(t: Term, bits: int) -> Enclosure | None:
    with suppress(RefusedError):
        return cast(Enclosure, Evaluator(bits).value(t, {}))
    return None


def _variables(context: Context) -> list[Term]:
    return [v for p in context.given for v in p.free if v.sort in (INT, REAL)]


def follows(context: Context, claim: Term) -> bool:
    return attempt(context.conclude, claim) is not None
