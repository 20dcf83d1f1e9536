"""Theorem M's upper bounds on a weighted conditional risk, for losses between 0 and 1.

The steps `online.one_time` and `online.all_times` give a strength λ and a level Λ for each whole
k ≥ 0, and hold at all k at once. So any k may be tried, and the least bound kept. Arguments are
arrays with an entry for each time.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from vcforget.bounds.guarantees import UPWARDS
from vcforget.formulas import _parts

_DOUBLINGS = np.arange(8)[:, np.newaxis]
_OFFSETS = np.array([-5, -3, -2, -1, 0, 1, 2])[:, np.newaxis]
_STRONG = np.array([1, 5, 30])[:, np.newaxis]


class Weights(NamedTuple):
    """What a bound needs to know of weights that sum to 1."""

    variance: Any  # the sum of their squares
    fourth: Any  # and of their fourth powers
    largest: Any
    now: Any  # time constants since the first loss


def at_one_time(r_emp: Any, weights: Weights, delta: float) -> Any:
    level = -math.log(delta / 2)
    strengths = np.sqrt(8 * level / weights.variance) * 2.0**_DOUBLINGS
    return _least(r_emp, weights, strengths, level + _DOUBLINGS * math.log(2))


def at_all_times(r_emp: Any, weights: Weights, delta: float) -> Any:
    def level(k: Any) -> Any:
        return np.log((k + 1) * (k + 2)) - math.log(delta)

    # Bernstein's λ, with the variance of a risk a little above the estimate.
    rough_level = level(2 * weights.now - np.log(weights.largest))
    risk = np.minimum(r_emp + rough_level * weights.variance / 4, 0.5)
    good = np.sqrt(2 * rough_level / (weights.variance * risk * (1 - risk)))
    near = 2 * (weights.now - np.log(good * weights.largest)) + _OFFSETS
    for_no_losses = 2 * weights.now - _STRONG
    k = np.vstack([near, for_no_losses]).round().clip(min=0)
    return _least(r_emp, weights, np.exp(weights.now - k / 2) / weights.largest, level(k))


def _least(r_emp: Any, weights: Weights, strength: Any, level: Any) -> Any:
    sizes = {"variance": weights.variance, "fourth": weights.fourth, "largest": weights.largest}
    bounds = _parts.conditional_risk_bound(r_emp=r_emp, strength=strength, level=level, **sizes)
    return bounds.min(0) * UPWARDS
