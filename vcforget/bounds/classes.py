"""What is known of the size of a class: its VC dimension, or its growth function."""

from __future__ import annotations

import math
import threading
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from vcforget.codegen.arguments import Range
from vcforget.codegen.helpers import stirling_remainder
from vcforget.errors import InputError

Growth: TypeAlias = "float | Callable[[Any], Any] | None"
LARGEST = 1e100  # of a count, so that the tuning does not overflow
_FEATURES = Range(least=1, most=LARGEST, whole=True)
_using_mpmath = threading.RLock()  # it has one precision for all threads
_MANY = 2**60  # points, by when any bound on a growth function has reached 1


@dataclass(frozen=True)
class StumpGrowth:
    """A threshold cuts N points in N − 1 places. Other features may have N categories."""

    features: int
    numeric: int

    def __call__(self, points: int) -> int:
        return 2 + 2 * max(self.features * points - self.numeric, 0)


def stump_growth(*, features: int) -> Callable[[int], int]:
    """The growth function of decision stumps on so many numeric features, to give as `growth`.

    Unlike a function of your own, it is known to lie below a line, so Theorem D can use it.
    """
    if (given := _FEATURES.checked("features", features)).ndim:
        raise InputError("features must be one number")
    count = int(given)
    return StumpGrowth(count, count)


@dataclass(frozen=True)
class ByDimension:
    """The suffixes end the ids of the steps for such a class."""

    h: Any

    suffix, d_suffix, is_finite = "", "", False

    @property
    def for_d(self) -> dict[str, Any]:
        return {"h": self.h}

    def log_growth(self, points: Any) -> Any:
        """Only to tune by, so it needs no check: the steps for such a class work from h."""
        h = self.h
        power = h * (1 + np.log((points + h + 1) / h))
        return power - (np.log(2 * np.pi * h) / 2 + stirling_remainder(h))

    def at(self, points: Any) -> dict[str, Any]:
        return {"h": self.h}


@dataclass(frozen=True)
class Counted:
    growth: Any

    suffix, d_suffix = "_counted", "_linear"

    @cached_property
    def for_d(self) -> dict[str, Any]:
        """The parameters of a line above the growth function. Without one, D does not apply."""
        if isinstance(self.growth, StumpGrowth):
            return {"log_size": math.log(2), "per_point": float(self.growth.features)}
        if callable(self.growth):
            return {}
        if not _is_count(self.growth) or not 1 <= self.growth < math.inf:
            raise _refusal(self.growth)
        return {"log_size": math.log(self.growth), "per_point": 0.0}

    @property
    def is_finite(self) -> bool:
        return not callable(self.growth)

    def log_growth(self, points: Any) -> Any:
        if self.is_finite:
            return self.for_d["log_size"]
        points = points + np.floor(points * 2.0**-50)  # a count this large has been rounded
        logs = [self._logarithm(int(each)) for each in np.ravel(points)]
        return np.reshape(logs, np.shape(points))[()]

    def at(self, points: Any) -> dict[str, Any]:
        return {"log_growth": self.log_growth(points)}

    def _logarithm(self, points: int) -> float:
        """No class has over 2ᴺ patterns, and that is all we take where the function is in doubt.

        Sauer's (eN/h)ʰ holds only from N = h on, which is e times where it reaches 1.
        """
        claimed = self._asked(points) if points >= self._trusted_from else -math.inf
        if claimed == math.inf:
            raise InputError(
                f"growth must be finite, but overflows at {points} points. Write it with ** and "
                "not with math.pow or math.exp, or give h instead"
            )
        return claimed if claimed >= 0 else points * math.log(2)

    @cached_property
    def _trusted_from(self) -> float:
        high = 1
        while self._asked(high) < 0:
            if high >= _MANY:
                raise _refusal(self.growth(high))
            high *= 2
        first = bisect_left(range(high), True, lo=high // 2 + 1, key=lambda n: self._asked(n) >= 0)
        return 0 if high == 1 else math.e * first

    def _asked(self, points: int) -> float:
        """The logarithm of what the function says."""
        with suppress(OverflowError, FloatingPointError), np.errstate(over="raise"):
            if (count := self.growth(points)) != math.inf:
                if not _is_count(count):
                    raise _refusal(count)
                return math.log(count) if count else -math.inf
        return _beyond_floats(self.growth, points)


def _is_count(count: Any) -> bool:
    is_number = isinstance(count, Integral | Real) and not isinstance(count, bool)
    return is_number and bool(count >= 0)


def _refusal(count: Any) -> InputError:
    return InputError(f"growth must give a number of patterns, at least 1, not {count!r:.80}")


def _beyond_floats(growth: Callable[[Any], Any], points: int) -> float:
    """The same call with a number whose exponent has no limit."""
    import mpmath

    failures = (OverflowError, FloatingPointError, TypeError, AttributeError)
    with _using_mpmath, mpmath.workprec(80), suppress(*failures), np.errstate(over="raise"):
        if 1 <= (count := mpmath.mpf(growth(mpmath.mpf(points)))) < math.inf:
            return float(mpmath.log(count))
    return math.inf


Class: TypeAlias = ByDimension | Counted
