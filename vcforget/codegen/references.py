"""The true value of a term, at whatever precision its cancellations need."""

import math
from collections.abc import Sequence
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import mpmath
import numpy as np
from flint import arb, fmpq

from vcforget.codegen.libraries import SCALAR, precise
from vcforget.codegen.programs import Program
from vcforget.codegen.runtime import using_mpmath
from vcforget.kernel import enclosures

_BITS = 80  # of a reference for doubles
_UNDERFLOW = arb(2) ** -1100


class _Balls(SimpleNamespace):
    e = property(lambda _: arb.const_e())
    pi = property(lambda _: arb.pi())


def _method(name: str) -> Any:
    return lambda x, *others: getattr(arb(x), name)(*others)


def _binomial(n: Any, k: Any) -> Any:
    return arb(n + 1).gamma() * arb(k + 1).rgamma() * arb(n - k + 1).rgamma()


_BALLS = _Balls(
    **{name: _method(name) for name in ("exp", "expm1", "log", "log1p", "sqrt", "gamma")},
    **{name: _method(name) for name in ("cosh", "sinh", "tanh", "floor", "ceil")},
    **{**SCALAR, "maximum": _method("max"), "minimum": _method("min")},
    ratio=lambda p, q: arb(fmpq(p, q)),
    cbrt=lambda x: arb(x) if x == 0 else arb(x).root(3),
    hypot=lambda x, y: arb(x * x + y * y).sqrt(),
    gammaln=_method("lgamma"),
    comb=_binomial,
    ndtr=lambda x: (-x / arb(2).sqrt()).erfc() / 2,
    exp_remainder=lambda x: arb(x).expm1() - x,
    exp_cubic_remainder=lambda x: arb(x).expm1() - x - arb(x) * x / 2,
    log_remainder=lambda x: arb(x).log1p() - x,
    stirling_remainder=lambda n: (
        arb(n + 1).lgamma() - (n * arb(n).log() - n + (2 * arb.pi() * n).log() / 2)
    ),
)


def enclosed(
    program: Program, point: Sequence[Any], bits: int, most: int, negligible: Any = 0
) -> tuple[Any, int | None]:
    """A ball around the value, and the precision that made it good to `bits`, if `most` did."""
    precision = bits + 48
    while True:
        with enclosures.precision(precision):
            values = (fmpq(*x.as_integer_ratio()) if isinstance(x, Fraction) else x for x in point)
            ball = arb(program(_BALLS, *map(arb, values)))
        if ball.is_finite() and (ball.rel_accuracy_bits() >= bits or abs(ball) < negligible):
            return ball, precision
        if precision >= most:
            return ball, None
        precision = min(4 * precision, most)


def in_arb(program: Program, rows: Any) -> Any:
    """The nearest double at each point and what it leaves over, or NaN. Quick, for the search."""
    found = np.full((2, rows.shape[1]), math.nan)
    for place, point in enumerate(rows.T.tolist()):
        ball, precision = enclosed(program, point, 64, 1792, _UNDERFLOW)
        if precision is not None:
            found[:, place] = (near := float(ball)), float(ball - near)
    return found


def in_mpmath(program: Program, rows: Any) -> Any:
    """The same, with the precision doubled until two runs agree.

    Two runs that are both too short can agree on 0, so Arb says where to start.
    """

    def run(point: list[float], precision: int) -> Any:
        with using_mpmath, mpmath.workprec(precision):
            try:
                return mpmath.mpf(program(precise(), *map(mpmath.mpf, point)))
            except (ArithmeticError, TypeError, ValueError):  # rounding took it out of a domain
                return mpmath.nan

    found = np.full((2, rows.shape[1]), math.nan)
    for place, point in enumerate(rows.T.tolist()):
        if (precision := enclosed(program, point, _BITS, 2**15, _UNDERFLOW)[1]) is None:
            continue
        value = run(point, precision)
        for factor in (2, 4, 8):
            before, value = value, run(point, factor * precision)
            if abs(before - value) <= mpmath.ldexp(abs(value), -64) + mpmath.ldexp(1, -1098):
                found[:, place] = (near := float(value)), float(value - near)
                break
    return found


def ulps(values: Any, reference: Any) -> Any:
    """The errors in units of the last place. Past the largest double, infinity is exact."""
    near, rest = reference
    with np.errstate(all="ignore"):
        errors = abs(values - near - rest) / np.spacing(abs(near))
    return np.where(np.isinf(near) & (values == near), 0, np.where(errors >= 0, errors, np.inf))
