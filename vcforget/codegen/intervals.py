"""The slow arithmetic: exact fractions where they will do, and otherwise intervals in mpmath.

No operation fails. What is not known, at this precision, is an interval with infinite ends. A
proposition is the number 1 or 0, or the interval between them.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, wraps
from typing import Any

import mpmath
from mpmath import libmp
from mpmath.libmp import finf, fninf, fone, fzero, libmpi, mpf_le, mpf_lt

from vcforget.codegen.arguments import nearest
from vcforget.codegen.logarithms import Logarithms

_GUARD_BITS = 30  # mpmath's functions are trusted to lose fewer. It does not round them outwards
_SYMBOLIC = 256  # bits, from which it is worth the time to look for exact ties
_MAX_EXPONENT = libmp.from_man_exp(1, 2200)  # past it, exp is only known to be beyond exp of this
_HALF = Fraction(1, 2)


def _operation(rule: Callable[..., Enclosed]) -> Any:
    """The same operation on the same numbers gives one object, which is known to equal itself."""

    @wraps(rule)
    def operation(m: Intervals, *given: Enclosed | int) -> Enclosed:
        operands = [x if isinstance(x, Enclosed) else m.ratio(x) for x in given]
        if not m.is_symbolic:
            return rule(m, *operands)
        key = (rule, *(x if x.exact is None else x.exact for x in operands))
        if key not in m.results:
            m.results[key] = rule(m, *operands)
        return m.results[key]

    return operation


class Enclosed:
    """A real number between two `ends`. It may also be known as a fraction, or by logarithms."""

    def __init__(self, m: Intervals, ends: Any = None, exact: Fraction | None = None) -> None:
        self._m, self.exact = m, exact
        if ends is not None:
            self.ends = (fninf, finf) if libmp.fnan in ends else ends

    @cached_property
    def ends(self) -> Any:
        assert self.exact is not None
        top, bottom = self.exact.as_integer_ratio()
        return tuple(libmp.from_rational(top, bottom, self._m.bits, side) for side in "fc")

    @cached_property
    def as_sum(self) -> Logarithms | None:
        return Logarithms(self.exact) if self._m.is_symbolic and self.exact is not None else None

    @cached_property
    def logarithm(self) -> Logarithms | None:
        is_known = self._m.is_symbolic and self.exact is not None and self.exact > 0
        return Logarithms.of(self.exact) if is_known and self.exact else None

    def is_within(self, bits: int) -> bool:
        """Whether its ends agree to so many bits."""
        if self.exact is not None or self.ends[0] == self.ends[1] == fzero:
            return True
        width, least = libmpi.mpi_delta(self.ends, 30), libmpi.mpi_abs(self.ends)[0]
        return width != finf and bool(mpf_le(libmp.mpf_shift(width, bits), least))

    def is_below(self, exponent: int) -> bool:
        return bool(mpf_lt(libmpi.mpi_abs(self.ends)[1], libmp.from_man_exp(1, exponent)))

    def doubles(self) -> list[float]:
        """The double that is nearest to each end."""
        if self.exact is not None:
            return [nearest(self.exact)] * 2
        return [nearest(_clamped(end, 1100)) for end in self.ends]

    def as_mpf(self, bits: int) -> Any:
        return mpmath.mp.make_mpf(libmp.mpf_pos(libmpi.mpi_mid(self.ends, bits + 20), bits, "n"))

    # fmt: off
    def __neg__(self) -> Any: return self._m.multiply(self, -1)
    def __add__(self, other: Any) -> Any: return self._m.safe_add(self, other)
    def __radd__(self, other: Any) -> Any: return self._m.safe_add(other, self)
    def __sub__(self, other: Any) -> Any: return self._m.safe_sub(self, other)
    def __rsub__(self, other: Any) -> Any: return self._m.safe_sub(other, self)
    def __mul__(self, other: Any) -> Any: return self._m.multiply(self, other)
    def __rmul__(self, other: Any) -> Any: return self._m.multiply(other, self)
    def __truediv__(self, other: Any) -> Any: return self._m.divide(self, other)
    def __rtruediv__(self, other: Any) -> Any: return self._m.divide(other, self)
    def __pow__(self, other: Any) -> Any: return self._m.power(self, other)
    def __rpow__(self, other: Any) -> Any: return self._m.power(other, self)
    def __lt__(self, other: Any) -> Any: return self._m.less(self, other)
    def __le__(self, other: Any) -> Any: return 1 - self._m.less(other, self)
    def __gt__(self, other: Any) -> Any: return self._m.less(other, self)
    def __ge__(self, other: Any) -> Any: return 1 - self._m.less(self, other)
    # fmt: on


def _clamped(end: Any, most: int) -> Fraction:
    """An end as a fraction, with its size brought to within 2**most and 2**-most."""
    sign, mantissa, exponent, length = end
    if end in (finf, fninf) or abs(exponent + length) > most:
        mantissa, exponent = 1, most if end in (finf, fninf) or exponent + length > 0 else -most
    top = -int(mantissa) if sign else int(mantissa)
    return Fraction(top << exponent) if exponent >= 0 else Fraction(top, 1 << -exponent)


def _lower(x: Any, y: Any) -> Any:
    return x if mpf_le(x, y) else y


def _higher(x: Any, y: Any) -> Any:
    return y if mpf_le(x, y) else x


def _height(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _near_identity(function: Any) -> Any:
    """exp(x) - 1 or log(1 + x), with the further bits that the 1 takes up."""

    def precisely(x: Any, bits: int) -> Any:
        small = max(-x[2] - x[3], 0) if x[1] else 0
        return x if small > bits else function(x, bits + small)

    return precisely


_expm1 = _near_identity(lambda x, bits: libmp.mpf_sub(libmp.mpf_exp(x, bits), fone, bits))
_log1p = _near_identity(lambda x, bits: libmp.mpf_log(libmp.mpf_add(x, fone, bits), bits))


class Intervals:
    """The functions that generated code calls, at one precision and for one point.

    An operand is taken to be in its function's domain, unless it is certainly outside: the kernel
    has proved that it is inside wherever the conditions hold.
    """

    def __init__(self, bits: int) -> None:
        self.bits, self.is_symbolic, self.results = bits, bits >= _SYMBOLIC, dict[Any, Enclosed]()
        self._longest = 8 * bits + 4096  # bits of a fraction

    def number(self, x: Fraction) -> Enclosed:
        return Enclosed(self, exact=x)

    def ratio(self, top: int, bottom: int = 1) -> Enclosed:
        return Enclosed(self, exact=Fraction(top, bottom))

    def _rational(self, x: Fraction) -> Enclosed:
        return (
            self.number(x) if _height(x) <= self._longest else Enclosed(self, self.number(x).ends)
        )

    def _known(self, ends: Any, as_sum: Any = None, logarithm: Any = None) -> Enclosed:
        exact = as_sum and as_sum.as_fraction()
        if exact is None and logarithm:
            exact = logarithm.exp_as_fraction(self._longest)
        if exact is not None:
            return self._rational(exact)
        found = Enclosed(self, ends)
        found.as_sum, found.logarithm = as_sum, logarithm
        return found

    def _increasing(self, function: Any, low: Any, high: Any) -> Any:
        first = function(low, self.bits + _GUARD_BITS)
        ends = first, first if low == high else function(high, self.bits + _GUARD_BITS)
        margin = [libmp.from_man_exp((1 << self.bits) + side, -self.bits) for side in (-1, 1)]
        return libmpi.mpi_mul(ends, margin, self.bits)

    def _hull(self, x: Enclosed, y: Enclosed) -> Enclosed:
        if x is y or (x.exact is not None and x.exact == y.exact):
            return x
        return Enclosed(self, (_lower(x.ends[0], y.ends[0]), _higher(x.ends[1], y.ends[1])))

    @cached_property
    def e(self) -> Any:
        return self.exp(1)

    @cached_property
    def pi(self) -> Enclosed:
        return Enclosed(self, self._increasing(lambda _, bits: libmp.mpf_pi(bits), fone, fone))

    @_operation
    def safe_add(self, x: Enclosed, y: Enclosed) -> Enclosed:
        if x.exact is not None and y.exact is not None:
            return self._rational(x.exact + y.exact)
        if x.exact == 0 or y.exact == 0:
            return y if x.exact == 0 else x
        ends = libmpi.mpi_add(x.ends, y.ends, self.bits)
        return self._known(ends, x.as_sum and y.as_sum and x.as_sum + y.as_sum)

    @_operation
    def safe_sub(self, x: Enclosed, y: Enclosed) -> Any:
        if x.exact is not None and y.exact is not None:
            return self._rational(x.exact - y.exact)
        is_same = x is y or (x.logarithm and y.logarithm and x.logarithm.equals(y.logarithm))
        return self.ratio(0) if is_same else x + -y

    @_operation
    def multiply(self, x: Enclosed, y: Enclosed) -> Enclosed:
        if x.exact is not None:
            if y.exact is not None:
                return self._rational(x.exact * y.exact)
            x, y = y, x
        if y.exact in (0, 1):
            return x if y.exact else y
        as_sum = x.as_sum * y.exact if x.as_sum and y.exact else None
        logarithm = x.logarithm and y.logarithm and x.logarithm + y.logarithm
        return self._known(libmpi.mpi_mul(x.ends, y.ends, self.bits), as_sum, logarithm)

    @_operation
    def divide(self, x: Enclosed, y: Enclosed) -> Any:
        if y.exact:
            return x * self.number(1 / y.exact)
        if y.exact == 0:
            return Enclosed(self, (fninf, finf))
        if x is y or x.exact == 0:
            return self.ratio(int(x is y))
        ends = libmpi.mpi_div(x.ends, y.ends, self.bits)
        if x.as_sum and y.as_sum:
            guess = _clamped(ends[0], self.bits).limit_denominator(2**64)
            if x.as_sum.equals(y.as_sum * guess):
                return self.number(guess)
        return self._known(
            ends, None, x.logarithm and y.logarithm and x.logarithm + y.logarithm * -1
        )

    @_operation
    def power(self, x: Enclosed, y: Enclosed) -> Any:
        size, n = self.abs(x), y.exact
        is_fractional = n is not None and n.denominator != 1
        if (x.exact == 0 and (y < 0).exact) or (is_fractional and (x < 0).exact):
            return Enclosed(self, (fninf, finf))
        if x.exact == 0 or n == 0:
            return self.equal(y, 0)
        if n is None:  # a negative base has some whole exponent
            size = self.exp(y * self.log(size))
            return size if mpf_le(fzero, x.ends[0]) else self._hull(-size, size)
        if n.denominator == 1 and x.exact and abs(n) * _height(x.exact) <= self._longest:
            return self.number(x.exact**n.numerator)
        logarithm = size.logarithm and size.logarithm * n
        if n == _HALF:
            return self._known(self._increasing(libmp.mpf_sqrt, *size.ends), None, logarithm)
        size = size * size if n == 2 else self.exp(y * self.log(size))
        return self.where(x < 0, lambda: -size, lambda: size) if n % 2 == 1 else size

    @_operation
    def exp(self, x: Enclosed) -> Enclosed:
        if x.exact == 0:
            return self.ratio(1)
        least, most = libmp.mpf_neg(_MAX_EXPONENT), _MAX_EXPONENT
        inside = [_higher(_lower(end, most), least) for end in x.ends]
        low, high = self._increasing(libmp.mpf_exp, *inside)
        ends = fzero if inside[0] == least else low, finf if inside[1] == most else high
        return self._known(ends, None, x.as_sum)

    @_operation
    def expm1(self, x: Enclosed) -> Any:
        if x.exact == 0 or not x.is_below(-8):
            return self.exp(x) - 1
        return Enclosed(self, self._increasing(_expm1, *x.ends))

    @_operation
    def log(self, x: Enclosed) -> Enclosed:
        if x.exact is not None and abs(x.exact - 1) < _HALF:
            gap = self.number(x.exact - 1)
            ends = self._increasing(_log1p, *gap.ends)
            return gap if gap.exact == 0 else self._known(ends, x.logarithm)
        ends = self._increasing(libmp.mpf_log, *(_higher(end, fzero) for end in x.ends))
        return self._known((fninf, finf) if ends[1] == fninf else ends, x.logarithm)

    @_operation
    def log1p(self, x: Enclosed) -> Any:
        if x.exact is not None or not x.is_below(-8):
            return self.log(1 + x)
        return Enclosed(self, self._increasing(_log1p, *x.ends))

    @_operation
    def gammaln(self, x: Enclosed) -> Any:
        """Of a whole number. It does not decrease from one of those to the next."""
        if (n := x.exact) is not None and 1 <= n * _height(n) <= self._longest:
            return self.log(self.gamma(x))
        if not x.is_below(2200):
            return Enclosed(self, (_lower((x - 8).ends[0], _MAX_EXPONENT), finf))  # a crude bound
        ends = (libmp.mpf_ceil(_higher(end, fone)) for end in x.ends)
        return Enclosed(self, self._increasing(libmp.mpf_loggamma, *ends))

    @_operation
    def gamma(self, x: Enclosed) -> Any:
        if (n := x.exact) is not None and 1 <= n * _height(n) <= self._longest:
            return self.ratio(math.factorial(int(n) - 1))
        return self.exp(self.gammaln(x))

    @_operation
    def comb(self, n: Enclosed, k: Enclosed) -> Any:
        def inside() -> Any:
            if n.exact is not None and fewer.exact is not None:
                factors = fewer.exact * _height(n.exact)
                if factors <= self._longest:
                    return self.ratio(math.comb(int(n.exact), int(fewer.exact)))
            return self.exp(self.gammaln(n + 1) - self.gammaln(k + 1) - self.gammaln(n - k + 1))

        fewer = self.minimum(k, n - k)
        return self.where(fewer < 0, lambda: 0, inside)

    @_operation
    def ndtr(self, x: Enclosed) -> Any:
        def tail(end: Any, bits: int) -> Any:
            return libmp.mpf_erfc(libmp.mpf_neg(end), bits)

        if x.exact == 0:
            return self.ratio(1, 2)
        scaled = x / self.sqrt(2)
        low, high = self._increasing(
            tail, *self.minimum(self.maximum(scaled, -(2**64)), 2**64).ends
        )
        return Enclosed(self, (low if (scaled > -(2**64)).exact else fzero, high)) / 2

    @_operation
    def floor(self, x: Enclosed) -> Enclosed:
        if x.exact is not None:
            return self.ratio(math.floor(x.exact))
        low, high = map(libmp.mpf_floor, x.ends)
        is_one = low == high and x.is_below(self._longest)
        return self.ratio(int(libmp.to_int(low))) if is_one else Enclosed(self, (low, high))

    @_operation
    def less(self, x: Enclosed, y: Enclosed) -> Enclosed:
        if x.exact is not None and y.exact is not None:
            return self.ratio(int(x.exact < y.exact))
        low, high = (x - y).ends
        if mpf_lt(high, fzero) or mpf_le(fzero, low):
            return self.ratio(int(mpf_lt(high, fzero)))
        return Enclosed(self, (fzero, fone))

    @_operation
    def maximum(self, x: Enclosed, y: Enclosed) -> Enclosed:
        if (is_less := (x < y).exact) is not None:
            return y if is_less else x
        return Enclosed(self, tuple(map(_higher, x.ends, y.ends)))

    @_operation
    def minimum(self, x: Enclosed, y: Enclosed) -> Enclosed:
        if (is_less := (x < y).exact) is not None:
            return x if is_less else y
        return Enclosed(self, tuple(map(_lower, x.ends, y.ends)))

    @_operation
    def abs(self, x: Enclosed) -> Any:
        if (is_negative := (x < 0).exact) is not None:
            return -x if is_negative else x
        return Enclosed(self, libmpi.mpi_abs(x.ends))

    def where(self, p: Enclosed, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
        """If the condition is undecided the value is one of the two, which may be close enough."""
        if p.exact is not None:
            return self.multiply(if_true() if p.exact else if_false(), 1)
        return self._hull(self.multiply(if_true(), 1), self.multiply(if_false(), 1))

    # fmt: off
    def equal(self, x: Any, y: Any) -> Any: return (1 - self.less(x, y)) * (1 - self.less(y, x))
    def logical_and(self, p: Any, q: Any) -> Any: return p * q
    def logical_or(self, p: Any, q: Any) -> Any: return 1 - (1 - p) * (1 - q)
    def logical_not(self, p: Any) -> Any: return 1 - p
    def floor_divide(self, n: Any, k: Any) -> Any: return self.floor(self.divide(n, k))
    def ceil(self, x: Any) -> Any: return -self.floor(-x)
    def sqrt(self, x: Any) -> Any: return self.power(x, self.ratio(1, 2))
    def cbrt(self, x: Any) -> Any: return self.power(x, self.ratio(1, 3))
    def hypot(self, x: Any, y: Any) -> Any: return self.sqrt(x**2 + y**2)
    def log2(self, x: Any) -> Any: return self.log(x) / self.log(2)
    def log10(self, x: Any) -> Any: return self.log(x) / self.log(10)
    def cosh(self, x: Any) -> Any: return (self.exp(x) + self.exp(-x)) / 2
    def sinh(self, x: Any) -> Any: return (self.expm1(x) - self.expm1(-x)) / 2
    def exp_remainder(self, x: Any) -> Any: return self.expm1(x) - x
    def exp_cubic_remainder(self, x: Any) -> Any: return self.expm1(x) - x - self.divide(x**2, 2)
    def log_remainder(self, x: Any) -> Any: return self.log1p(x) - x
    # fmt: on

    def stirling_remainder(self, n: Any) -> Any:
        return self.gammaln(n + 1) - (n * self.log(n) - n + self.log(2 * self.pi * n) / 2)

    @_operation
    def tanh(self, x: Enclosed) -> Any:
        drop = self.expm1(-2 * self.abs(x))
        size = -drop / (2 + drop)
        return self.where(x < 0, lambda: -size, lambda: size)
