"""Small remainders that NumPy lacks. Generated source carries a copy of those that it calls."""

from typing import Any

import numpy as np


def exp_remainder(x: Any) -> Any:
    """exp(x) - 1 - x, by its series where that would cancel."""
    small, series = np.clip(x, -2, 2), 1.0
    for k in range(25, 2, -1):
        series = 1 + series * small / k
    return np.where(x == small, small * small * series / 2, np.expm1(x) - x)


def exp_cubic_remainder(x: Any) -> Any:
    """exp(x) - 1 - x - x**2/2, by its series where that would cancel."""
    small, series = np.clip(x, -3, 3), 1.0
    for k in range(30, 3, -1):
        series = 1 + series * small / k
    return np.where(x == small, small**3 * series / 6, np.expm1(x) - x - x * x / 2)


def log_remainder(x: Any) -> Any:
    """log(1 + x) - x, by the series of artanh(x/(2 + x)) where that would cancel."""
    small, series = np.clip(x, -2 / 3, 2), 0.0
    ratio = small / (2 + small)
    for k in range(55, 1, -2):
        series = (series + 2 / k) * (ratio * ratio)
    return np.where(x == small, ratio * (series - small), np.log1p(x) - x)


def stirling_remainder(n: Any) -> Any:
    """log(n!) - (n log(n) - n + log(2 pi n)/2), for a whole number n >= 1."""
    first = (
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
    square = 1 / (n * n)
    series = 1 / 1260 - (1 / 1680 - (1 / 1188 - square * (691 / 360360)) * square) * square
    series = (1 / 12 - (1 / 360 - series * square) * square) / n
    if isinstance(n, float):  # NumPy is slow on a single number
        return first[int(n) - 1] if 1 <= n <= len(first) else series
    return np.where(n <= len(first), np.take(first, np.clip(n, 1, 15).astype(int) - 1), series)
