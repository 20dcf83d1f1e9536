"""The weighted risk (4) of a log of losses, with its weights scaled to sum to 1 from the start."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from vcforget.bounds.guarantees import UPWARDS
from vcforget.errors import InputError
from vcforget.formulas import _parts
from vcforget.streams import conditional
from vcforget.streams.clock import elapsed, step_length
from vcforget.streams.conditional import Weights
from vcforget.streams.discounting import discounted
from vcforget.streams.rates import Rate, required

Gaps = Literal["age", "skip"]
Range = tuple[float, float]
_FORGOTTEN = 750  # time constants, after which a weight is 0 in floating point


class _Seen(NamedTuple):
    least: float = math.inf
    greatest: float = -math.inf
    is_binary: bool = True

    def after(self, losses: Any) -> _Seen:
        is_binary = self.is_binary and bool(((losses == 0) | (losses == 1)).all())
        return _Seen(losses.min(initial=self.least), losses.max(initial=self.greatest), is_binary)


@dataclass(frozen=True)
class WeightedRisk:
    """The risk after a loss, or as arrays, after each of several. It is NaN until there is one."""

    value: Any
    effective_size: Any  # how many equally weighted losses would be as precise
    missing: Any  # losses since the latest one, unless gaps are skipped
    _seen: _Seen
    _sums: Any = field(repr=False, compare=False)  # the tracker's, but for the first

    @property
    def is_binary(self) -> bool:
        """Whether every loss was 0 or 1. If not, a bound needs a `loss_range`."""
        return self._seen.is_binary

    @property
    def standard_error(self) -> Any:
        """An estimate for 0/1 losses with one distribution. It guarantees no coverage."""
        self._require_within(0, 1)
        return self._where_known(
            lambda x, weights: _parts.standard_error(r_emp=x.clip(0, 1), variance=weights.variance)
        )

    def interval(
        self,
        *,
        delta: float = 0.05,
        loss_range: Range | None = None,
        all_times: bool = False,
    ) -> tuple[Any, Any]:
        """For the weighted average of the *past* conditional risks, by Theorem M.

        A row's conditional risk is the mean of its loss given the earlier rows, so the losses need
        not be independent, and the model may learn. It is not the risk of the next row.

        The interval misses with probability at most `delta`, if the rate, the times and the moment
        were fixed in advance. With `all_times`, that is the chance that it ever misses.

        `loss_range` is the least and the greatest loss that could occur. It may be left out only
        if all were 0 or 1. While the newest loss is missing, the interval is that whole range.
        """
        _require_chance(delta)
        formula = conditional.at_all_times if all_times else _hoeffding
        lower, upper = (self._bound(formula, delta / 2, loss_range, side) for side in (-1, 1))
        return lower, upper

    def upper_bound(
        self,
        *,
        delta: float = 0.05,
        loss_range: Range | None = None,
        all_times: bool = False,
    ) -> Any:
        """As `interval`, on one side only. It is much the tighter where losses are rare."""
        _require_chance(delta)
        formula = conditional.at_all_times if all_times else conditional.at_one_time
        return self._bound(formula, delta, loss_range)

    def lower_bound(self, *, delta: float = 0.05, loss_range: Range | None = None) -> Any:
        """`upper_bound` for one moment, with the losses turned upside down."""
        _require_chance(delta)
        return self._bound(conditional.at_one_time, delta, loss_range, -1)

    def _bound(
        self, formula: Callable[..., Any], delta: float, loss_range: Range | None, side: int = 1
    ) -> Any:
        """Losses are scaled to run from 0 to 1, or for a lower bound from 1 to 0."""
        if loss_range is None and not self.is_binary:
            raise InputError(
                f"the losses run from {self._seen.least:g} to {self._seen.greatest:g}, which does "
                "not show what they could be: give loss_range=(least, greatest)"
            )
        ends = (0, 1) if loss_range is None else loss_range
        self._require_within(*ends)
        zero, one = ends[::side]

        def scaled(value: Any, weights: Weights) -> Any:
            share = formula(((value - zero) / (one - zero)).clip(0, 1), weights, delta)
            return (zero + (one - zero) * share).clip(*ends)

        bound = np.where(self.missing, one, self._where_known(scaled))
        return bound if np.ndim(self.value) else bound.item()

    def _require_within(self, low: float, high: float) -> None:
        if not -math.inf < low < high < math.inf:
            raise InputError(f"loss_range must be two finite numbers in order, not {(low, high)}")
        if self._seen.least < low or self._seen.greatest > high:
            found = f"they run from {self._seen.least:g} to {self._seen.greatest:g}"
            raise InputError(f"this needs losses in [{low:g}, {high:g}], and {found}")

    def _where_known(self, formula: Callable[[Any, Weights], Any]) -> Any:
        value, weight, squares, fourths, now = np.atleast_1d(self.value, *self._sums)
        result, known = np.full(value.shape, math.nan), weight > 0
        largest = 1 / weight[known]
        powers = squares[known] * largest**2, fourths[known] * largest**4
        result[known] = formula(value[known], Weights(*powers, largest, now[known]))
        return result if np.ndim(self.value) else result.item()


def _hoeffding(r_emp: Any, weights: Weights, delta: float) -> Any:
    return (r_emp + _parts.single_width(variance=weights.variance, delta=delta)) * UPWARDS


def _require_chance(delta: float) -> None:
    if not 1e-300 <= delta < 1:
        raise InputError(f"delta must be in [1e-300, 1), not {delta!r}")


class RiskTracker:
    """The weighted risk of losses as they arrive, oldest first, in constant memory.

    gaps: a missing loss (NaN or None) makes the others one step older ("age"), or is as if its row
        were not there ("skip"). With times, only the clock ages a loss.
        Times are numbers of steps or dates, and must not fall.
    step: if times are dates, the length of the step that the rate is for, unless it has its own.
    """

    def __init__(self, rate: Rate, *, gaps: Gaps = "age", step: timedelta | None = None) -> None:
        if gaps not in ("age", "skip"):
            raise InputError(f'gaps must be "age" or "skip", not {gaps!r}')
        self._rate, self._gaps = required(rate), gaps
        given = None if step is None else step_length(step)
        self._step = given if rate.step is None else rate.step
        # At the latest loss, which weighs 1: the sums of the weighted losses, of the weights, of
        # their squares and of their fourth powers; and the time constants since the first loss.
        self._sums = np.zeros(5)
        self._seen, self._missing = _Seen(), 0
        self._idle = 0.0  # steps since the latest loss
        self._time: Any = None
        self._rows = 0

    @property
    def risk(self) -> WeightedRisk:
        value, size = _from_sums(self._sums)
        return WeightedRisk(float(value), float(size), self._missing, self._seen, self._sums[1:])

    def update(self, loss: float | None, *, time: Any = None) -> WeightedRisk:
        self.extend([loss], times=None if time is None else [time])  # type: ignore[arg-type]
        return self.risk

    def extend(self, losses: ArrayLike, *, times: Any = None) -> WeightedRisk:
        """Takes several losses, and gives the risk after each. An error changes nothing."""
        values = _losses(losses)
        present, time = ~np.isnan(values), self._time
        if self._rows and (times is None) != (time is None):
            raise InputError("give a time with every loss, or with none")
        if times is None and self._step is not None and len(values):
            raise InputError("a timedelta as the rate or `step` is for dates: give them as `times`")
        if times is None:
            steps = np.where(present | (self._gaps == "age"), 1.0, 0.0)
        elif np.ndim(times) != 1 or len(times) != len(values):
            raise InputError(f"times must list one time for each of the {len(values)} losses")
        else:
            steps, time = elapsed(times, self._step, time)
        # Only the moments of losses count, so no gap is long enough to make the sums underflow.
        seen, losses_before = values[present], np.cumsum(present) - present
        ages = np.bincount(np.append(0, losses_before), np.append(self._idle, steps), len(seen) + 1)
        sums = np.vstack([self._sums, self._running(seen, ages[:-1])])
        self._sums, self._idle, self._time = sums[-1].copy(), ages[-1], time
        self._seen, self._rows = self._seen.after(seen), self._rows + len(values)
        by_row, places = sums[np.cumsum(present)].T, np.arange(len(values))
        latest = np.maximum.accumulate(np.where(present, places, -1 - self._missing))
        missing = (places - latest) * ((by_row[1] > 0) & (self._gaps == "age"))
        self._missing = int(missing[-1]) if len(values) else self._missing
        return WeightedRisk(*_from_sums(by_row), missing, self._seen, by_row[1:])

    def _running(self, losses: Any, ages: Any) -> Any:
        ticks = np.minimum(ages / self._rate.time_constant, _FORGOTTEN)
        keeps, (*before, now) = np.exp(-ticks), self._sums.tolist()
        if not self._sums[1]:
            now -= ticks[:1].sum()  # the clock starts at the first loss
        clock = now + np.cumsum(ticks)
        if len(keeps) > 1 and (keeps == keeps[0]).all():
            ones, keep = np.ones_like(losses), keeps[0]
            factors = (keep, keep, keep**2, keep**4)
            columns = zip((losses, ones, ones, ones), factors, before, strict=True)
            return np.column_stack([*(discounted(*column) for column in columns), clock])
        (total, weight, squares, fourths), rows = before, np.empty((len(losses), 4))
        for row, (loss, keep) in enumerate(zip(losses.tolist(), keeps.tolist(), strict=True)):
            total, weight = keep * total + loss, keep * weight + 1
            squares, fourths = keep**2 * squares + 1, keep**4 * fourths + 1
            rows[row] = total, weight, squares, fourths
        return np.column_stack([rows, clock])


def _losses(losses: Any) -> Any:
    try:
        is_masked = isinstance(losses, np.ma.MaskedArray)
        array = np.asarray(np.ma.filled(losses.astype(float), math.nan) if is_masked else losses)
        if array.dtype.kind not in "biufO" or array.ndim != 1:
            raise TypeError("they are not one column of numbers")
        array = np.where(pd.isna(array), math.nan, array).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"the losses cannot be read: {error}") from None
    if np.isinf(array).any():
        raise InputError(f"loss {np.isinf(array).argmax()} is infinite")
    return array


def _from_sums(sums: Any) -> tuple[Any, Any]:
    total, weight, squares = sums[:3]
    with np.errstate(invalid="ignore"):
        return total / weight, np.where(weight > 0, weight**2 / squares, 0.0)


def weighted_risk(
    losses: ArrayLike,
    rate: Rate,
    *,
    times: Any = None,
    gaps: Gaps = "age",
    step: timedelta | None = None,
) -> WeightedRisk:
    """The weighted risk after the last of these losses. See `RiskTracker` for the arguments."""
    tracker = RiskTracker(rate, gaps=gaps, step=step)
    tracker.extend(losses, times=times)
    if tracker.risk.effective_size == 0:
        raise InputError("there is no loss to average")
    return tracker.risk
