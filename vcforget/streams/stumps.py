"""The decision stump that minimises (4), kept up to date for several rates at once."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.linalg.blas import dgemm

from vcforget.bounds.classes import StumpGrowth
from vcforget.errors import InputError
from vcforget.streams.discounting import discounted
from vcforget.streams.rates import Rate

THRESHOLDS = 96  # for each feature
WARM_UP = 1024  # rows
MAX_FEATURES = 1000
_BLOCK = 2**16  # numbers at a time, so that they stay in the cache
_LONGEST_PERIOD, _MOST_DECAY = 256, 300  # rows, and time constants
_BEYOND = np.geomspace(0.01, 4, 20)  # in widths of the range seen


class Questions:
    """What stumps ask of a row: whether a feature exceeds a threshold, or is one given category.

    A missing value is lower than every threshold. The first question is always answered no.
    categories: how many there are, for each feature that is coded 0, 1, 2, ...
    """

    def __init__(self, features: int, categories: Mapping[int, int] | None) -> None:
        if features > MAX_FEATURES:
            raise InputError(f"stumps take at most {MAX_FEATURES} features, not {features}")
        self._categories = dict(categories or {})
        self.numeric = [k for k in range(features) if k not in self._categories]
        self.most = 1 + THRESHOLDS * len(self.numeric) + sum(self._categories.values())
        self._columns, self._values = np.zeros(1, int), np.array([np.nan])
        self._first_equality = 1

    def __len__(self) -> int:
        return len(self._columns)

    def draw(self, rows: Any) -> None:
        cuts = [_cuts(rows[:, k]) for k in self.numeric]
        self._first_equality = 1 + sum(map(len, cuts))
        cuts += map(np.arange, self._categories.values())
        features = [*self.numeric, *self._categories]
        self._columns = np.append(0, np.repeat(features, [*map(len, cuts)]))
        self._values = np.concatenate([[np.nan], *cuts])

    def says(self, rows: Any, asked: Any = slice(None)) -> Any:
        """By row and question, 1 for yes and -1 for no."""
        cells, values = rows.take(self._columns[asked], axis=1), self._values[asked]
        yes = cells > values
        if self._categories:
            is_equality = np.arange(len(self))[asked] >= self._first_equality
            np.equal(cells, values, out=yes, where=is_equality)
        return (2 * yes.view(np.int8) - 1).astype(float)


class Stumps:
    """Labels are 1 or -1. Thresholds are drawn from the first 1, 2, 4, ... rows of the warm-up.

    readings: how many features there could have been, if the data had a say in picking them.
    """

    def __init__(
        self,
        rates: Sequence[Rate],
        features: int,
        categories: Mapping[int, int] | None = None,
        readings: int | None = None,
    ) -> None:
        self._features, self._questions = features, Questions(features, categories)
        self.readings = readings
        self._keeps = [rate.keep for rate in rates]
        # By rate and stump, the weight of the rows that it gets right less that of the others.
        self._margins = np.zeros((len(rates), 1))
        # New rows weigh more instead of old ones less, until a period ends and all is scaled back.
        period = int(min(_LONGEST_PERIOD, _MOST_DECAY * min(rate.time_constant for rate in rates)))
        self._scales = np.array(self._keeps) ** -np.arange(1.0, period + 1)[:, np.newaxis]
        self._weights = np.zeros(len(rates))
        self._early: list[tuple[Any, Any]] = []
        self._rows = 0

    @property
    def _patterns(self) -> StumpGrowth:
        return StumpGrowth(self._features, len(self._questions.numeric))

    @property
    def growth(self) -> StumpGrowth:
        """The most patterns of all the stumps that the data could have led to."""
        return StumpGrowth(self.readings, 0) if self.readings else self._patterns

    @property
    def dimension(self) -> int:
        """A bound on the VC dimension of the stumps in use, for the printed width alone."""
        return next(n for n in itertools.count(1) if self._patterns(n + 1) < 2 ** (n + 1))

    def _best(self) -> tuple[Any, Any]:
        """Each rate's stump and its margin. A negative margin means that its opposite is meant."""
        best = np.abs(self._margins).argmax(axis=1)
        return best, self._margins[np.arange(len(best)), best]

    def predict(self, rows: Any) -> Any:
        """Each rate's label for each row."""
        best, margin = self._best()
        return self._questions.says(rows, best) * np.where(margin < 0, -1, 1)

    def learn(self, rows: Any, labels: Any) -> tuple[Any, Any]:
        """By row and rate: the label predicted before learning it, and R_emp after."""
        predicted, margins = np.empty((2, len(rows), len(self._keeps)))
        start, period = 0, len(self._scales)
        while start < len(rows):
            size = min(1 + _BLOCK // len(self._questions), period - self._rows % period)
            if self._rows < WARM_UP:
                size = min(size, 2 ** self._rows.bit_length() - self._rows)
            part = slice(start, start := start + size)
            predicted[part], margins[part] = self._learn(rows[part], labels[part])
        before = zip(self._keeps, self._weights, strict=True)
        weights = np.column_stack([discounted(np.ones(len(rows)), *each) for each in before])
        self._weights = weights[-1].copy()
        return predicted, (1 - margins / weights).clip(0, 1) / 2

    def _learn(self, rows: Any, labels: Any) -> tuple[Any, Any]:
        says, place = self._questions.says(rows), self._rows % len(self._scales)
        scales = self._scales[place : place + len(rows)]
        best = np.empty((len(rows) + 1, len(self._keeps)), np.intp)
        margin = np.empty(best.shape)
        best[0], margin[0] = self._best()
        # A loaded pickle may be read-only or unaligned, and BLAS would then update a copy.
        self._margins = margins = np.array(self._margins, order="C")
        sizes = np.empty_like(margins)
        flipped, offsets = margins.T, np.arange(len(margins)) * margins.shape[1]
        factors = says[:, :, np.newaxis], scales[:, np.newaxis]
        steps = zip(labels.tolist(), *factors, best[1:], margin[1:], strict=True)
        for label, said, scale, which, value in steps:
            # Adds an outer product in place. dger would wake threads, and crawl on a busy machine.
            dgemm(label, said, scale, 1.0, flipped, overwrite_c=True)
            margins.take(np.abs(margins, out=sizes).argmax(1, out=which) + offsets, out=value)
        predicted = np.take_along_axis(says, best[:-1], axis=1) * np.where(margin[:-1] < 0, -1, 1)
        margin = np.abs(margin[1:]) / scales
        self._rows += len(rows)
        if self._rows % len(self._scales) == 0:
            margins /= self._scales[-1][:, np.newaxis]
        if self._rows <= WARM_UP:
            self._early.append((rows.copy(), labels.copy()))
            if self._rows.bit_count() == 1:
                margin[-1] = self._redraw()
        return predicted, margin

    def _redraw(self) -> Any:
        """New thresholds from the rows so far. Gives the size of each rate's best margin."""
        rows, labels = map(np.concatenate, zip(*self._early, strict=True))
        self._questions.draw(rows)
        keeps = np.array(self._keeps)[:, np.newaxis]
        self._margins = np.zeros((len(keeps), len(self._questions)))
        for row, label in zip(rows, labels, strict=True):
            self._margins *= keeps
            self._margins += self._questions.says(row[np.newaxis]) * label
        sizes = np.abs(self._best()[1])
        self._margins *= keeps ** -float(self._rows % len(self._scales))
        if self._rows == WARM_UP:
            self._early = []
        return sizes


def outgrown(rows: Any) -> list[int]:
    """The features that showed too little of themselves in the warm-up to get good thresholds."""
    found = []
    for k, column in enumerate(rows.T):
        cuts, later = _cuts(column[:WARM_UP]), column[WARM_UP:][~np.isnan(column[WARM_UP:])]
        beyond = (later < cuts.min()) | (later > cuts.max())
        was_flat = len(cuts) <= 2 * len(_BEYOND) and len(np.unique(later)) > 2
        found += [k] if was_flat or 10 * beyond.sum() > len(later) else []
    return found


def _cuts(column: Any) -> Any:
    """Midpoints between quantiles, and more beyond both ends, where the feature may drift."""
    values = np.unique(column[~np.isnan(column)])
    if not len(values):
        return np.array([-np.inf])
    middles = values[:-1] / 2 + values[1:] / 2
    inside = THRESHOLDS - 2 * len(_BEYOND)
    if len(middles) > inside:
        middles = middles[np.linspace(0, len(middles) - 1, inside).round().astype(int)]
    with np.errstate(over="ignore"):
        reach = _BEYOND * (values[-1] - values[0] or abs(values[0]) or 1)
        return np.concatenate([middles, values[-1] + reach, values[0] - reach])
