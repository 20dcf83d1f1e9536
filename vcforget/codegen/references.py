"""The true value of a term at sample points, at whatever precision its cancellations need."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from vcforget.codegen.programs import Program
from vcforget.codegen.runtime import MAX_BITS, enclosures


def true_values(program: Program, rows: Any, most_bits: int = MAX_BITS) -> Any:
    """The nearest double at each point and what it leaves over, or NaN."""
    found = np.full((2, rows.shape[1]), math.nan)
    for place, point in enumerate(rows.T.tolist()):
        for value, _ in enclosures([program], [*map(Fraction, point)], most=most_bits):
            low, high = value.doubles()
            if low == high and (low == 0 or math.isinf(low)):
                found[:, place] = low, 0
                break
            if value.is_within(64):
                found[:, place] = low, float(value.as_mpf(80) - low)
                break
    return found


def ulps(values: Any, reference: Any) -> Any:
    """The errors in units of the last place. Past the largest double, infinity is exact."""
    near, rest = reference
    with np.errstate(all="ignore"):
        errors = abs(values - near - rest) / np.spacing(abs(near))
    return np.where(np.isinf(near) & (values == near), 0, np.where(errors >= 0, errors, np.inf))
