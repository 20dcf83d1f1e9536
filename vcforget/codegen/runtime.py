"""Checking a formula's arguments, and running it on numbers, on arrays or in mpmath."""

import math
import sys
import threading
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vcforget.codegen.libraries import ARRAYS, FLOATS, precise
from vcforget.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Precise: TypeAlias = Any  # an int, float, Fraction, Decimal, mpf, or decimal text such as "1e-400"
LARGEST = 1e100  # of any argument, so that nothing overflows
MAX_DIGITS = 100_000
using_mpmath = threading.RLock()  # it has one precision for all threads
_NORMAL = sys.float_info.min  # a smaller double has lost digits
_BLOCK = 16384  # values at a time, so that the intermediate arrays stay in the cache
_GUARD_DIGITS = 20
_PLAIN = (float, int, np.float64)


class Range:
    """The values that an argument may take."""

    def __init__(
        self,
        *,
        above: float | None = None,
        least: float = 0,
        below: float | None = None,
        most: float = LARGEST,
        whole: bool = False,
    ) -> None:
        self._above, self._below, self.whole = above, below, whole
        self.least = least if above is None else max(math.nextafter(above, math.inf), _NORMAL)
        self.most = most if below is None else math.nextafter(below, -math.inf)
        low = f"[{least:g}" if above is None else f"({above:g}"
        high = f"{most:g}]" if below is None else f"{below:g})"
        self.text = f"{'a whole number' if whole else 'a number'} in {low}, {high}"

    def refuse(self, name: str, value: object) -> NoReturn:
        huge = isinstance(value, int) and value.bit_length() > 400
        shown = "so large a number" if huge else repr(value)[:80]
        if isinstance(value, float) and 0 < value < _NORMAL:
            shown += ", which is too small for a double to hold in full"
        raise InputError(f"{name} must be {self.text}, not {shown}")

    def as_array(self, name: str, value: Any) -> Any:
        """An array of integers or floats, not yet checked against the range."""
        try:
            array = np.asarray(value.filled(math.nan) if np.ma.is_masked(value) else value)
            if array.dtype.kind == "O" and not any(isinstance(x, str | bytes) for x in array.flat):
                array = array.astype(np.float64)
        except (TypeError, ValueError, OverflowError):
            self.refuse(name, value)
        if array.dtype.kind not in "iuf":
            self.refuse(name, value)
        return array

    def checked(self, name: str, array: Any) -> Floats:
        floats: Floats = array.astype(np.float64, copy=False)
        fractional = self.whole and array.dtype.kind == "f" and (np.rint(floats) != floats).any()
        if floats.size and (
            fractional or not self.least <= floats.min() <= floats.max() <= self.most
        ):
            inside = (floats >= self.least) & (floats <= self.most)
            inside &= (np.rint(floats) == floats) | (not self.whole)
            self.refuse(name, array[~inside].flat[0].item())
        return floats

    def as_mpf(self, name: str, value: Precise) -> Any:
        import mpmath

        try:
            if isinstance(value, Rational):
                number = mpmath.fdiv(int(value.numerator), int(value.denominator))
            else:
                exact = float(value) if isinstance(value, np.floating) else value
                number = mpmath.mpf(str(exact) if isinstance(exact, Decimal) else exact)
        except (TypeError, ValueError, ZeroDivisionError):
            self.refuse(name, value)
        high_enough = number >= self.least if self._above is None else number > self._above
        low_enough = number <= self.most if self._below is None else number < self._below
        if isinstance(value, bool) or not (high_enough and low_enough):
            self.refuse(name, value)
        if self.whole and not mpmath.isint(number):
            self.refuse(name, value)
        return number


def broadcast_shape(arrays: dict[str, Any]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {a.shape}" for name, a in arrays.items() if a.ndim)
        raise InputError(f"these shapes do not broadcast together: {shapes}") from None


class Formula:
    """A function of a library and arguments, with the ranges and conditions that define it."""

    def __init__(
        self,
        body: Callable[..., Any],
        /,
        *conditions: tuple[Callable[..., Any], str],
        **ranges: Range,
    ) -> None:
        self._body, self._conditions, self._ranges = body, conditions, ranges
        self._limits = [(r.least, r.most, r.whole) for r in ranges.values()]

    def __call__(self, *values: Any) -> Any:
        for value, (least, most, whole) in zip(values, self._limits, strict=False):
            if type(value) not in _PLAIN or not least <= value <= most or (whole and value % 1):
                return self._on_arrays(values)
        return self._evaluated(FLOATS, [*map(float, values)])

    def _evaluated(self, library: Any, values: Sequence[Any]) -> Any:
        for condition, message in self._conditions:
            if not np.all(holds := condition(library, *values)):
                first = [np.broadcast_to(x, np.shape(holds)).flat[np.argmin(holds)] for x in values]
                at = ", ".join(f"{name}={x}" for name, x in zip(self._ranges, first, strict=True))
                raise InputError(f"{message} (at {at})")
        return self._body(library, *values)

    def _on_arrays(self, values: Sequence[Any]) -> Any:
        named = list(self._ranges.items())
        arrays = {name: r.as_array(name, x) for (name, r), x in zip(named, values, strict=True)}
        shape = broadcast_shape(arrays)
        single = {
            name: r.checked(name, arrays[name]).item()
            for name, r in named
            if arrays[name].size == 1
        }
        if len(single) == len(named):
            only = self._evaluated(FLOATS, [*single.values()])
            return np.full(shape, only) if shape else only
        flat = {
            name: np.broadcast_to(a, shape).reshape(-1)
            for name, a in arrays.items()
            if name not in single
        }
        result = np.empty(math.prod(shape))
        with np.errstate(under="ignore"):
            for start in range(0, len(result), _BLOCK):
                block = slice(start, start + _BLOCK)
                given = [
                    single[n] if n in single else r.checked(n, flat[n][block]) for n, r in named
                ]
                result[block] = self._evaluated(ARRAYS, given)
        return result.reshape(shape)

    def precisely(self, digits: int | None, *values: Precise) -> Any:
        import mpmath

        with using_mpmath, mpmath.workdps(checked_digits(digits) or mpmath.mp.dps):
            # Text such as "0.99999" is read in full, or 1 - x would lose digits.
            longest = max(_digits_in(value) for value in values)
            with mpmath.extradps(_GUARD_DIGITS + min(longest, MAX_DIGITS)):
                pairs = zip(self._ranges.items(), values, strict=True)
                result = self._evaluated(precise(), [r.as_mpf(name, x) for (name, r), x in pairs])
            return +result


def checked_digits(digits: int | None) -> int | None:
    if digits is not None and (type(digits) is not int or not 1 <= digits <= MAX_DIGITS):
        raise InputError(f"digits must be a whole number in [1, {MAX_DIGITS}], not {digits!r}")
    return digits


def _digits_in(value: Precise) -> int:
    if isinstance(value, int | Fraction):
        return max(value.numerator.bit_length(), value.denominator.bit_length()) // 3
    return int(value.bc) // 3 if hasattr(value, "bc") else len(str(value))
