"""Reading the arguments of a formula, without rounding them."""

import math
import sys
from decimal import Decimal
from fractions import Fraction
from numbers import Complex, Rational, Real
from typing import Any, NoReturn

import numpy as np

from vcforget.errors import InputError

MAX_DIGITS = 100_000
COUNTABLE = 2**53  # doubles hold every whole number up to here


class Range:
    """The values that an argument may take."""

    def __init__(
        self,
        *,
        above: float | None = None,
        least: float = 0,
        below: float | None = None,
        most: float = sys.float_info.max,
        whole: bool = False,
    ) -> None:
        self._above, self._least, self._below, self._most = above, least, below, most
        low = f"[{least:g}" if above is None else f"({above:g}"
        high = f"{most:g}]" if below is None else f"{below:g})"
        self.text = f"{'a whole number' if whole else 'a number'} in {low}, {high}"
        self.whole = whole

    def holds(self, x: Any) -> Any:
        """Whether each number lies between the ends, be it whole or not."""
        high_enough = x >= self._least if self._above is None else x > self._above
        return high_enough & (x <= self._most if self._below is None else x < self._below)

    def refuse(self, name: str, value: object) -> NoReturn:
        raise InputError(f"{name} must be {self.text}, not {shown(value)}")

    def as_array(self, name: str, value: Any) -> Any:
        """An array of integers, doubles or fractions, not yet checked against the range."""
        try:
            array = np.asarray(value.filled(math.nan) if np.ma.is_masked(value) else value)
            kind = array.dtype.kind
            is_list = kind == "f" and not hasattr(value, "dtype")
            if is_list and COUNTABLE <= abs(array).max(initial=0) < math.inf:
                given = np.asarray(value, object)  # NumPy rounds integers that stand among floats
                array = array if all(isinstance(x, float) for x in given.flat) else given
            if kind in "Of" and (array.dtype == object or array.itemsize > 8):
                return np.array([_exact(x) for x in array.flat], object).reshape(array.shape)
        except (TypeError, ValueError, ArithmeticError):
            self.refuse(name, value)
        if kind not in "iuf":
            self.refuse(name, value)
        return array.astype(np.float64, copy=False) if kind == "f" else array

    def require(self, name: str, array: Any) -> None:
        if self._above == -math.inf and self._below == math.inf:
            is_inside = array.dtype.kind != "f" or np.isfinite(array).all()
        else:
            is_inside = not array.size or (self.holds(array.min()) and self.holds(array.max()))
        if not is_inside:
            self.refuse(name, array[~np.asarray(self.holds(array))].item(0))
        if self.whole and array.dtype.kind not in "iu":
            fractional = array % 1 != 0 if array.dtype == object else np.rint(array) != array
            if np.any(fractional):
                self.refuse(name, array[fractional].item(0))

    def checked(self, name: str, value: Any) -> Any:
        """An array of the nearest doubles, which are in the range too."""
        self.require(name, array := self.as_array(name, value))
        floats = array.astype(np.float64, copy=False)
        if array.dtype == object:
            self.require(name, floats)
        return floats

    def exactly(self, name: str, value: Any) -> Fraction:
        """One number, which may be written as text."""
        try:
            is_text = isinstance(value, str)
            number = _exact((Fraction if "/" in value else Decimal)(value) if is_text else value)
        except (TypeError, ValueError, ArithmeticError):
            self.refuse(name, value)
        if not self.holds(number) or (self.whole and number.denominator != 1):
            self.refuse(name, value)
        return number


ANY_REAL = Range(above=-math.inf, below=math.inf)
ANY_INTEGER = Range(above=-math.inf, below=math.inf, whole=True)


def _exact(x: Any) -> Fraction:
    is_complex = isinstance(x, Complex) and not isinstance(x, Real)
    if is_complex or isinstance(x, str | bytes | bool | np.bool_ | np.ndarray):
        raise TypeError
    if isinstance(x, Rational):
        return Fraction(int(x.numerator), int(x.denominator))
    if hasattr(x, "_mpf_"):  # of mpmath or SymPy
        sign, mantissa, exponent, length = x._mpf_
        if length < 0 or abs(exponent + length) > 4 * MAX_DIGITS:
            raise OverflowError
        return Fraction(-int(mantissa) if sign else int(mantissa)) * Fraction(2) ** int(exponent)
    if isinstance(x, Decimal) and abs(x.adjusted()) > MAX_DIGITS:
        raise OverflowError
    return Fraction(*(x if hasattr(x, "as_integer_ratio") else float(x)).as_integer_ratio())


def shown(value: object) -> str:
    try:
        if isinstance(value, Fraction):
            is_double = value.denominator > 1 and value == nearest(value)
            text = str(float(value) if is_double else value)
        else:
            text = repr(value)
    except ValueError:  # Python refuses to write it out
        return "a number with thousands of digits"
    return text if len(text) <= 80 else f"{text[:77]}..."


def nearest(x: Fraction) -> float:
    try:
        return float(x)
    except OverflowError:
        return math.inf if x > 0 else -math.inf


def broadcast_shape(arrays: dict[str, Any]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {a.shape}" for name, a in arrays.items() if a.ndim)
        raise InputError(f"these shapes do not broadcast together: {shapes}") from None
