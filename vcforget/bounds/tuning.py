"""Choosing the free parameters of Theorems A and B.

Any choice that does not look at the data is valid, so nothing here needs to be trusted. Each is a
few rounds of the equations that set the derivatives of the bound to zero.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

_ROUNDS = 3
_MOST = 1e40  # lags or ghosts, so that their product is still within the formulas' limit
_FLAT = 1e-6  # stands for the dimension of a class that has stopped growing

LogGrowth = Callable[[Any], Any]


def _whole(x: Any, most: Any = _MOST) -> Any:
    return np.ceil(np.minimum(np.maximum(x, 1.0), most))


def _local(log_growth: LogGrowth, points: Any, delta: Any) -> tuple[Any, Any]:
    """The capacity at so many points, and the dimension that its growth there suggests."""
    here = log_growth(points)
    return here - np.log(delta), np.maximum((log_growth(2 * points) - here) / np.log(2), _FLAT)


def for_theorem_a(
    log_growth: LogGrowth, variance: Any, alpha: Any, delta: Any, samples: Any, *, every_lag: bool
) -> tuple[Any, Any]:
    """How many lags to keep, and how many ghosts to share among them."""
    decay, most = -np.log1p(-alpha), _MOST if samples is None else np.minimum(samples, _MOST)
    lags, ghosts = _whole(most if every_lag else 7 / decay, most), _whole(20 / variance)
    for _ in range(_ROUNDS):
        points = 2 * lags + ghosts
        capacity, dimension = _local(log_growth, points, delta)
        spread = variance + (2 + lags / ghosts) / ghosts
        ghosts = _whole((2 + 2 * lags / ghosts) * points / ghosts * capacity / dimension / spread)
        if not every_lag:
            cost = 1 / (ghosts * ghosts * spread) + 2 * dimension / ((2 * lags + ghosts) * capacity)
            lags = _whole(np.log(decay / (np.sqrt(spread * capacity / 8) * cost)) / decay, most)
    return lags, ghosts


def for_theorem_b(
    log_growth: LogGrowth, ratio: Any, alpha: Any, delta: Any, samples: Any, *, every_lag: bool
) -> tuple[Any, Any]:
    """How many lags to keep, and how many ghosts each gets, for a weighted risk near 0."""
    decay, most = -np.log1p(-alpha), _MOST if samples is None else np.minimum(samples, _MOST)
    lags, ghosts = _whole(most if every_lag else 7 / decay, most), 20.0
    for _ in range(_ROUNDS):
        capacity, dimension = _local(log_growth, lags * (ghosts + 1), delta)
        ghosts = _whole(2.5 * capacity / dimension)
        if not every_lag:
            lags = _whole((np.log(decay * lags / dimension) - np.log(ratio)) / decay, most)
    return lags, ghosts
