"""Running sums whose older terms fade."""

from typing import Any

import numpy as np
from scipy.signal import lfilter


def discounted(values: Any, keep: float, start: Any) -> Any:
    """Down the rows, each sum is `keep` times the one before, plus the row."""
    before = keep * np.asarray(start, dtype=float)[np.newaxis]
    return lfilter([1.0], [1.0, -keep], np.asarray(values, dtype=float), axis=0, zi=before)[0]
