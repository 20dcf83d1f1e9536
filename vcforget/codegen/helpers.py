"""Functions of doubles that NumPy lacks, or that SciPy gives with too few right digits."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

_TABULATED = 2**12  # factorials
_MOST_FACTORS = 200  # past the table, a binomial coefficient with more is too large for a double
_EXP_SERIES = [1 / math.factorial(k) for k in range(31)]
_ARTANH_SERIES = [2 / k for k in range(3, 56, 2)]
_STIRLING_REMAINDERS = (
    0.08106146679532726,
    0.0413406959554093,
    0.02767792568499834,
    0.020790672103765093,
    0.016644691189821193,
    0.013876128823070748,
    0.01189670994589177,
    0.010411265261972096,
    0.009255462182712733,
    0.00833056343336287,
    0.007573675487951841,
    0.00694284010720953,
    0.006408994188004207,
    0.0059513701127588475,
    0.005554733551962801,
)


def _polynomial(x: Any, coefficients: Sequence[float]) -> Any:
    """In place, which `np.polyval` is not. The constant comes first."""
    total = x * coefficients[-1]
    for coefficient in coefficients[-2:0:-1]:
        total += coefficient
        total *= x
    return total + coefficients[0]


def _either(is_small: Any, series: Any, directly: Callable[[], Any]) -> Any:
    """Quicker than `np.where`, which mispredicts its branches."""
    return series if is_small.all() else series * is_small + directly() * ~is_small


def exp_remainder(x: Any) -> Any:
    """exp(x) - 1 - x, by its series where that would cancel."""
    small = np.minimum(np.maximum(x, -2), 2)
    series = small * small * _polynomial(small, _EXP_SERIES[2:25])
    return _either(x == small, series, lambda: np.exp(x) - 1 - x)


def exp_cubic_remainder(x: Any) -> Any:
    """exp(x) - 1 - x - x**2/2, by its series where that would cancel."""
    small = np.minimum(np.maximum(x, -3), 3)
    series = small * small * small * _polynomial(small, _EXP_SERIES[3:])
    return _either(x == small, series, lambda: np.expm1(x) - x - x * x / 2)


def log_remainder(x: Any) -> Any:
    """log(1 + x) - x, by the series of artanh(x/(2 + x)) where that would cancel."""
    small = np.minimum(np.maximum(x, -2 / 3), 2)
    ratio = small / (2 + small)
    square = ratio * ratio
    series = ratio * (square * _polynomial(square, _ARTANH_SERIES) - small)
    return _either(x == small, series, lambda: np.log(1 + x) - x)


def stirling_remainder(n: Any) -> Any:
    """log(n!) - (n log(n) - n + log(2 pi n)/2), for a whole number n >= 1."""
    if isinstance(n, float) and 1 <= n <= 15:  # NumPy is slow on a single number
        return np.float64(_STIRLING_REMAINDERS[round(n) - 1])
    terms = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360)
    series = _polynomial(1 / n / n, terms) / n
    places = np.rint(np.fmin(np.fmax(n, 1), 15)).astype(int) - 1
    return np.where(n < 15.5, np.take(_STIRLING_REMAINDERS, places), series)


@cache
def _factorials() -> tuple[Any, Any]:
    """The mantissa and the exponent of each, apart, so that none overflows."""
    mantissas, exponents, factorial = np.empty(_TABULATED), np.empty(_TABULATED, np.intc), 1
    for n in range(_TABULATED):
        factorial *= max(n, 1)
        exponents[n] = length = factorial.bit_length()
        mantissas[n] = factorial / (1 << length)
    return mantissas, exponents


def binomial(n: Any, k: Any) -> tuple[Any, Any]:
    """The coefficient, for whole numbers with n >= 0, and how many roundings it has had."""
    fewer, is_large = np.minimum(k, n - k), n >= _TABULATED
    places = [np.fmin(np.fmax(x, 0), _TABULATED - 1).astype(int) for x in (n, k, n - k)]
    (top, left, right), (above, *below) = ([row[p] for p in places] for row in _factorials())
    value = np.ldexp(top / (left * right), above - sum(below))
    roundings: Any = 5.0
    if is_large.any():
        product = np.where(fewer > _MOST_FACTORS, np.inf, 1.0)
        for i in range(
            int(np.max(fewer, where=is_large & (product == 1) & (fewer > 0), initial=0))
        ):
            product = product * np.where(i < fewer, (n - i) / (i + 1), 1)
        value, roundings = np.where(is_large, product, value), np.where(is_large, 3 * fewer, 5)
    return np.where(fewer < 0, 0, value), roundings
