"""Intervals with exact rational ends. Arb supplies the irrational values, rounded outwards."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx, fmpq

from vcforget.kernel.errors import RefusedError

MAX_BITS = 2**17  # of a numerator or denominator, about 39,000 digits
_MAX_EXPONENT, _MIN_EXPONENT = 90_000, -MAX_BITS // 4  # exp of these still fits
_using_arb = threading.RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Arb has one precision for all threads, so they take turns."""
    with _using_arb, ctx.workprec(bits):
        yield


class TooLargeError(RefusedError):
    """A number is past the limit of size."""


@dataclass(frozen=True)
class Enclosure:
    low: fmpq
    high: fmpq

    def __post_init__(self) -> None:
        if max(self.low.height_bits(), self.high.height_bits()) > MAX_BITS:
            raise TooLargeError(f"a number needs more than {MAX_BITS} bits")

    def __hash__(self) -> int:
        return hash((self.low.p, self.low.q))  # far quicker than hashing the fractions

    @staticmethod
    def of(value: int | Fraction) -> Enclosure:
        exact = fmpq(value.numerator, value.denominator)
        return Enclosure(exact, exact)

    @property
    def exact(self) -> Fraction | None:
        return Fraction(int(self.low.p), int(self.low.q)) if self.low == self.high else None

    def integer(self) -> int:
        if self.low != self.high or self.low.q != 1:
            raise RefusedError("not known to be one integer")
        return int(self.low.p)

    def __neg__(self) -> Enclosure:
        return Enclosure(-self.high, -self.low)

    def __add__(self, other: Enclosure) -> Enclosure:
        return Enclosure(self.low + other.low, self.high + other.high)

    def __mul__(self, other: Enclosure) -> Enclosure:
        corners = [x * y for x in (self.low, self.high) for y in (other.low, other.high)]
        return Enclosure(min(corners), max(corners))

    def __truediv__(self, other: Enclosure) -> Enclosure:
        if other.low <= 0 <= other.high:
            raise RefusedError("a divisor may be zero")
        return self * Enclosure(1 / other.high, 1 / other.low)

    def maximum(self, other: Enclosure) -> Enclosure:
        return Enclosure(max(self.low, other.low), max(self.high, other.high))

    def floor(self) -> Enclosure:
        return Enclosure(fmpq(self.low.floor()), fmpq(self.high.floor()))

    def shortened(self, bits: int) -> Enclosure:
        """Rounded outwards if it grows long, as a long sum of fractions does."""
        most = MAX_BITS * 3 // 4 if self.low == self.high else 8 * bits  # exactness is worth more
        is_long = max(self.low.height_bits(), self.high.height_bits()) > most
        return self._increasing(arb, bits) if is_long else self

    def exp(self, bits: int) -> Enclosure:
        if self.high > _MAX_EXPONENT:
            raise TooLargeError(f"an exponential exceeds exp({_MAX_EXPONENT})")
        clamped = self.maximum(Enclosure.of(_MIN_EXPONENT))._increasing(arb.exp, bits)
        return clamped if self.low >= _MIN_EXPONENT else Enclosure(fmpq(0), clamped.high)

    def log(self, bits: int) -> Enclosure:
        if self.low <= 0:
            raise RefusedError("the argument of a logarithm may not be positive")
        return self._increasing(arb.log, bits)

    def sqrt(self, bits: int) -> Enclosure:
        if self.low < 0:
            raise RefusedError("the argument of a square root may be negative")
        top, bottom = self.low.p.isqrt(), self.low.q.isqrt()
        if (root := fmpq(top, bottom)) ** 2 == self.low == self.high:
            return Enclosure(root, root)
        return self._increasing(arb.sqrt, bits)

    def normal_tail(self, bits: int) -> Enclosure:
        if self.high > 100 or self.low < -100:
            raise TooLargeError("a normal tail beyond 100 deviations")
        return (-self)._increasing(lambda x: (-x / arb(2).sqrt()).erfc() / 2, bits)

    def power(self, exponent: Enclosure, bits: int) -> Enclosure:
        if exponent.low == exponent.high and exponent.low.q == 1:
            n = exponent.integer()
            if n < 0:
                return (Enclosure.of(1) / self).power(-exponent, bits)
            if n > 2 and self.exact in (-1, 0, 1):
                n = 2 - n % 2
            height = max(abs(part) for end in (self.low, self.high) for part in (end.p, end.q))
            if n < MAX_BITS / math.log2(max(int(height), 2)):
                ends = [self.low**n, self.high**n]
                ends += [fmpq(0)] if n > 0 and self.low < 0 < self.high else []
                return Enclosure(min(ends), max(ends))
        if self.exact == 0 and exponent.low > 0:
            return self
        return (exponent * self.log(bits)).exp(bits)

    def _increasing(self, function: Callable[[arb], arb], bits: int) -> Enclosure:
        with precision(bits):
            low, high = function(arb(self.low)).lower(), function(arb(self.high)).upper()
        return Enclosure(_rational(low), _rational(high))


def pi(bits: int) -> Enclosure:
    with precision(bits):
        return Enclosure(_rational(arb.pi().lower()), _rational(arb.pi().upper()))


def _rational(end: arb) -> fmpq:
    if not end.is_finite():
        raise RefusedError("Arb gave no finite bound")
    mantissa, exponent = end.man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)
