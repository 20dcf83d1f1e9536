"""Choosing the free parameters of Theorems A, B and D.

Any choice that does not look at the data is valid, so nothing here needs to be trusted. Each is a
few rounds of the equations that set the derivatives of the bound to zero.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from vcforget.bounds.weights import Weights

_ROUNDS, _TILT_ROUNDS = 3, 5
_MOST = 1e40  # lags or ghosts, so that their product is still within the formulas' limit
_FLAT = 1e-6  # stands for the dimension of a class that has stopped growing
_FADED = 7  # the logarithm of the ratio between the largest weight and one that hardly counts
_STRONGEST = 100  # λ times the largest weight, so that its exponential is finite

# The values of λ for a bound on the risk, fitted to the table in tests/test_bounds.py.
_LOWEST_RUNG = 1.2  # as a multiple of the λ that is best for the width
_TOP_RUNG, _TOP_IF_IDENTICAL = 2.2, 3.2  # times the largest weight
_SPACING, _MOST_RUNGS = np.log(2.5), 40
_MOST_TILT = 1e70  # so that its cube is finite, and no weight's power that matters underflows

LogGrowth = Callable[[Any], Any]


def _whole(x: Any, most: Any = _MOST) -> Any:
    return np.ceil(np.minimum(np.maximum(x, 1.0), most))


def _local(log_growth: LogGrowth, points: Any, delta: Any) -> tuple[Any, Any]:
    """The capacity at so many points, and the dimension that its growth there suggests."""
    here = log_growth(points)
    return here - np.log(delta), np.maximum((log_growth(2 * points) - here) / np.log(2), _FLAT)


def _first_lags(weights: Weights, every_lag: bool) -> tuple[Any, Any]:
    """The lags to start from, and the most that there are."""
    most = _MOST if weights.samples is None else np.minimum(weights.samples, _MOST)
    return _whole(
        most if every_lag else weights.lags_above(np.log(weights.decay) - _FADED), most
    ), most


def for_theorem_a(
    log_growth: LogGrowth, weights: Weights, delta: Any, *, every_lag: bool
) -> tuple[Any, Any]:
    """How many lags to keep, and how many ghosts to share among them."""
    (lags, most), ghosts = _first_lags(weights, every_lag), _whole(20 / weights.variance)
    for _ in range(_ROUNDS):
        points = 2 * lags + ghosts
        capacity, dimension = _local(log_growth, points, delta)
        spread = weights.variance + (2 + lags / ghosts) / ghosts
        ghosts = _whole((2 + 2 * lags / ghosts) * points / ghosts * capacity / dimension / spread)
        if not every_lag:
            cost = 1 / (ghosts * ghosts * spread) + 2 * dimension / ((2 * lags + ghosts) * capacity)
            lags = _whole(weights.lags_above(np.log(np.sqrt(spread * capacity / 8) * cost)), most)
    return lags, ghosts


def for_theorem_b(
    log_growth: LogGrowth, weights: Weights, ratio: Any, delta: Any, *, every_lag: bool
) -> tuple[Any, Any]:
    """How many lags to keep, and how many ghosts each gets, for a weighted risk near 0."""
    (lags, most), ghosts = _first_lags(weights, every_lag), 20.0
    for _ in range(_ROUNDS):
        capacity, dimension = _local(log_growth, lags * (ghosts + 1), delta)
        ghosts = _whole(2.5 * capacity / dimension)
        if not every_lag:
            lags = _whole(weights.lags_above(np.log(dimension / lags) + np.log(ratio)), most)
    return lags, ghosts


def mean_ghosts(tilt: Any, weights: Weights) -> Any:
    """M in Theorem D."""
    x = tilt * weights.largest
    return tilt + weights.variance / weights.largest / weights.largest * (np.expm1(x) - x)


def for_theorem_d(size: Mapping[str, Any], weights: Weights, delta: Any) -> Any:
    """The λ of the least width, where λ²V/8 is the level less λ times its slope."""
    largest, confidence = weights.largest, -np.log(delta)
    scale, spread = np.sqrt(8 / weights.variance), weights.variance / largest / largest
    level = confidence + 5 * size.get("h", 1)
    for _ in range(_TILT_ROUNDS):
        x = (tilt := np.minimum(scale * np.sqrt(level), _STRONGEST / largest)) * largest
        ghosts, rise = mean_ghosts(tilt, weights), tilt + spread * x * np.expm1(x)
        if "h" in size:
            h, steep = size["h"], np.exp(x)
            net = h * (
                1 + np.log(ghosts / h + steep) - (rise / h + x * steep) / (ghosts / h + steep)
            )
        else:
            patterns = 1 + size["per_point"] * ghosts
            net = size["log_size"] + np.log(patterns) - size["per_point"] * rise / patterns
        level = confidence + np.maximum(net, 0)
    return np.minimum(scale * np.sqrt(level), _STRONGEST / largest)


def ladder(tilt: Any, weights: Weights, *, identical: bool) -> dict[str, Any]:
    """Values of λ from that of the width, which suits a weighted risk near 1/2, up to one for 0."""
    top = np.minimum((_TOP_IF_IDENTICAL if identical else _TOP_RUNG) / weights.largest, _MOST_TILT)
    lowest = np.minimum(_LOWEST_RUNG * tilt, top)
    span = np.log(top / lowest)
    gaps = np.minimum(np.floor(span / _SPACING + 0.85), _MOST_RUNGS - 1)
    return {"lowest_tilt": lowest, "spacing": span / np.maximum(gaps, 1), "rungs": gaps + 1}
