"""The decision stump that minimises (4), kept up to date for several rates at once."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams.rates import Rate

THRESHOLDS = 96  # for each feature
WARM_UP = 1024  # rows
MAX_FEATURES = 1000
_BLOCK = 2**17  # numbers at a time, so that they stay in the cache
_BEYOND = np.geomspace(0.01, 4, 20)  # in widths of the range seen


class Stumps:
    """Labels are 1 or -1. A missing value counts as lower than every threshold.

    The thresholds are quantiles of the first 1, 2, 4, ... rows, and are final after the warm-up.
    """

    def __init__(self, rates: Sequence[Rate], features: int) -> None:
        if features > MAX_FEATURES:
            raise InputError(f"stumps take at most {MAX_FEATURES} features, not {features}")
        self._features, self._keeps = features, np.array([[rate.keep] for rate in rates])
        # The first stump always says 1, and stump k says whether a feature exceeds a threshold.
        self._columns, self._thresholds = np.zeros(0, int), np.zeros(0)
        # By rate and stump, the weight of the rows that it gets right less that of the others.
        self._margins = np.zeros((len(rates), 1))
        self._weights = np.zeros(len(rates))
        self._early: list[tuple[Any, Any]] = []
        self._rows = 0

    def growth(self, points: int) -> int:
        """The most patterns that any stumps make: each feature cuts in points - 1 places."""
        return 2 + 2 * self._features * max(points - 1, 0)

    @property
    def dimension(self) -> int:
        """An upper bound on their VC dimension."""
        return next(n for n in itertools.count(1) if self.growth(n + 1) < 2 ** (n + 1))

    def _says(self, rows: Any) -> Any:
        says = np.ones((len(rows), 1 + len(self._columns)))
        says[:, 1:] = np.where(rows[:, self._columns] > self._thresholds, 1.0, -1.0)
        return says

    def predict(self, rows: Any) -> Any:
        """Each rate's label for each row."""
        best, margin = _best(self._margins[np.newaxis])
        columns, cuts = np.append(0, self._columns)[best], np.append(0, self._thresholds)[best]
        says = np.where((best == 0) | (rows[:, columns[0]] > cuts), 1, -1)
        return np.where(margin < 0, -says, says)

    def learn(self, rows: Any, labels: Any) -> tuple[Any, Any]:
        """By row and rate: the label predicted before learning it, and R_emp after."""
        predicted, risks = np.empty((2, len(rows), len(self._keeps)))
        start = 0
        while start < len(rows):
            size = max(1, _BLOCK // self._margins.size)
            if self._rows < WARM_UP:
                size = min(size, 2 ** self._rows.bit_length() - self._rows)
            part = slice(start, start := start + size)
            predicted[part], risks[part] = self._learn(rows[part], labels[part])
        return predicted, risks

    def _learn(self, rows: Any, labels: Any) -> tuple[Any, Any]:
        says = self._says(rows)
        margins = self._history(self._margins, says * labels[:, np.newaxis])
        best, margin = _best(margins)
        predicted = np.take_along_axis(says, best[:-1], axis=1) * np.where(margin[:-1] < 0, -1, 1)
        weights = self._history(self._weights[:, np.newaxis], np.ones((len(rows), 1)))[1:, :, 0]
        self._margins, self._weights = margins[-1].copy(), weights[-1]
        self._rows += len(rows)
        if self._rows <= WARM_UP:
            self._early.append((rows.copy(), labels.copy()))
            if self._rows.bit_count() == 1:
                self._redraw()
                margin[-1] = _best(self._margins[np.newaxis])[1]
        return predicted, (1 - np.abs(margin[1:]) / weights).clip(0, 1) / 2

    def _history(self, start: Any, increments: Any) -> Any:
        sums = np.empty((len(increments) + 1, *start.shape))
        sums[0] = start
        for old, new, increment in zip(sums, sums[1:], increments, strict=False):
            np.multiply(old, self._keeps, out=new)
            new += increment
        return sums

    def _redraw(self) -> None:
        rows, labels = map(np.concatenate, zip(*self._early, strict=True))
        cuts = [_cuts(column) for column in rows.T]
        self._columns = np.repeat(np.arange(self._features), [*map(len, cuts)])
        self._thresholds = np.concatenate(cuts)
        self._margins = np.zeros((len(self._keeps), 1 + len(self._columns)))
        for row, label in zip(rows, labels, strict=True):
            self._margins = self._margins * self._keeps + self._says(row[np.newaxis]) * label
        if self._rows == WARM_UP:
            self._early = []


def _best(margins: Any) -> tuple[Any, Any]:
    """The best stump and its margin. A negative margin means that its opposite is meant."""
    best = np.abs(margins).argmax(axis=2)
    return best, np.take_along_axis(margins, best[:, :, np.newaxis], axis=2)[:, :, 0]


def _cuts(column: Any) -> Any:
    """Midpoints between quantiles, and more beyond both ends, where the feature may drift."""
    values = np.unique(column[~np.isnan(column)])
    if not len(values):
        return np.array([-np.inf])
    middles = values[:-1] / 2 + values[1:] / 2
    inside = THRESHOLDS - 2 * len(_BEYOND)
    if len(middles) > inside:
        middles = middles[((np.arange(inside) + 0.5) * len(middles) / inside).astype(int)]
    with np.errstate(over="ignore"):
        reach = _BEYOND * (values[-1] - values[0] or abs(values[0]) or 1)
        return np.concatenate([middles, values[-1] + reach, values[0] - reach])
