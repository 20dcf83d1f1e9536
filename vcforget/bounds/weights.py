"""The weights of the samples, as far as the bounds and their tuning need to know them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from vcforget.codegen.arguments import Range
from vcforget.codegen.rounded import as_rounded
from vcforget.errors import InputError
from vcforget.formulas import _parts, repaired

SMALLEST = 1e-300  # of α and δ, below which doubles start to lose digits
_WEIGHT = Range()


@dataclass(frozen=True)
class Exponential:
    """The steps for these work from α and the count alone, so the sums here serve only to tune."""

    alpha: Any
    samples: Any = None

    @property
    def family(self) -> str:
        return "exponential" if self.samples is None else "finite"

    @property
    def parameters(self) -> dict[str, Any]:
        return {"alpha": self.alpha, "samples": self.samples}

    @cached_property
    def _positive(self) -> Any:
        return np.maximum(self.alpha, SMALLEST)

    @cached_property
    def variance(self) -> Any:
        if self.samples is None:
            return repaired.variance_factor(alpha=self.alpha)
        return _parts.finite_variance(alpha=self._positive, samples=self.samples)

    @cached_property
    def largest(self) -> Any:
        if self.samples is None:
            return self.alpha
        return _parts.finite_largest_weight(alpha=self._positive, samples=self.samples)

    @cached_property
    def decay(self) -> Any:
        return -np.log1p(-self._positive)

    def lags_above(self, log_weight: Any) -> Any:
        """About how many lags there are until no weight is above this one."""
        return (np.log(self.decay) - log_weight) / self.decay

    def cut_at(self, lags: Any) -> dict[str, Any]:
        return {"lags": lags}


class Listed:
    """Any finitely many weights, given oldest first."""

    family = "weights"

    def __init__(self, given: ArrayLike) -> None:
        scaled = _checked(given)
        oldest_first = np.trim_zeros(scaled / scaled.sum(), "f")
        squares, ages = oldest_first**2, np.arange(len(oldest_first))[::-1]
        self.samples, self.variance = float(len(oldest_first)), squares.sum()
        self.largest = self.decay = oldest_first.max()
        self.parameters = {
            "variance": self.variance,
            "cubes": (squares * oldest_first).sum(),
            "fourths": (squares * squares).sum(),
            "largest": self.largest,
            "mean_lag": (ages * oldest_first).sum(),
        }
        self._ceilings = np.maximum.accumulate(oldest_first)
        # Unlike `sum`, a running sum may lose a rounding with every term.
        self._tails = np.append(0, oldest_first.cumsum()) * (1 + self.samples * 2.0**-52)

    def lags_above(self, log_weight: Any) -> Any:
        return self.samples - np.searchsorted(self._ceilings, np.exp(np.minimum(log_weight, 0)))

    def cut_at(self, lags: Any) -> dict[str, Any]:
        return {"lags": lags, "tail": self._tails[np.asarray(self.samples - lags, int)]}


def _checked(given: ArrayLike) -> Any:
    """Scaled so that the largest is 1, since their sum might overflow."""
    is_mask = getattr(given, "dtype", None) == np.bool_
    array = np.asarray(given, float) if is_mask else _WEIGHT.as_array("each of the weights", given)
    array = as_rounded(array).value if array.size else array
    if array.ndim != 1:
        raise InputError(
            f"weights must be one list, with a number for each sample, not of shape {array.shape}"
        )
    if not array.size:
        raise InputError("weights must not be empty")
    for rule, holds in (("be finite", np.isfinite(array)), ("not be negative", array >= 0)):
        if not holds.all():
            place = holds.argmin()
            raise InputError(f"weights must {rule}, but weights[{place}] is {array[place]}")
    if not array.any():
        raise InputError("weights must not all be 0")
    return array / array.max()


Weights: TypeAlias = Exponential | Listed
