"""Weighted least squares at several rates at once, and the choice among them.

Recursive least squares updates an inverse, which grows without limit while a feature is still.
Here each rate keeps its weighted means and centred sums of products, which only fade, and each
row's system is solved afresh.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams.discounting import discounted
from vcforget.streams.rates import Rate
from vcforget.streams.selection import MEMORY, Trace, least

RIDGE = 1e-4  # times each feature's variance over all the rows so far
MAX_FEATURES = 200
_TINY, _LARGEST = 1e-200, 1e100  # a variance, and a value, that floats can still work with
_BLOCK = 2**19  # numbers at a time
_SHORTEST, _MOST_DECAY = 8, 200  # of a block: rows, and time constants


class LeastSquares:
    """Each rate's model minimises Σ weight·error² + ridge·Σ variance·coefficient².

    The newest row weighs 1, and the intercept is free.
    """

    def __init__(self, rates: Sequence[Rate], features: int, ridge: float = RIDGE) -> None:
        if features > MAX_FEATURES:
            raise InputError(f"least squares takes {MAX_FEATURES} features, not {features}")
        self._rates, self._ridge, self.features = len(rates), ridge, features
        # One more rate may be needed that never forgets, and so knows the variances.
        keeps = np.array([rate.keep for rate in rates] + [1.0] * (rates[-1].keep < 1))
        # In a block, new rows weigh more instead of old ones less, so that sums are plain sums.
        longest = 1 + _BLOCK // (len(keeps) * features**2)
        size = int(min(max(_SHORTEST, longest), _MOST_DECAY * rates[0].time_constant))
        self._growth = keeps[:, np.newaxis] ** -np.arange(1.0, size + 1)
        # Arrays are by column, with the label last; then by rate; and in a block, then by row.
        self._weights = np.zeros(len(keeps))
        self._means = np.zeros((features + 1, len(keeps)))
        self._products = np.zeros((features, features + 1, len(keeps)))
        self._slopes = np.zeros((features, len(keeps)))

    def model(self, place: int) -> tuple[Any, float]:
        """One rate's coefficients and intercept."""
        slopes, means = self._slopes[:, place].copy(), self._means[:, place]
        return slopes, float(means[-1] - slopes @ means[:-1])

    def learn(self, rows: Any, labels: Any) -> Any:
        """By row and rate, the label that was predicted before the row was learnt."""
        table, size = np.vstack([rows.T, labels]), self._growth.shape[1]
        if not (np.abs(table) < _LARGEST).all():
            raise InputError(f"least squares takes numbers below {_LARGEST:g} in size")
        if not self._weights.any():
            self._means = self._means + table[:, :1]
        blocks = [self._learn(table[:, k : k + size]) for k in range(0, len(rows), size)]
        return np.hstack(blocks)[: self._rates].T

    def _learn(self, table: Any) -> Any:
        growth = self._growth[:, : table.shape[1]]
        weights = self._weights[:, np.newaxis] + growth.cumsum(axis=-1)
        # Counting from the last means keeps the digits of a feature such as 1e9 ± 1.
        centred = np.ascontiguousarray(table[:, np.newaxis] - self._means[..., np.newaxis])
        moved = (centred * growth).cumsum(axis=-1) / weights
        surprises = centred - _before(moved, np.zeros_like(self._means))
        shares = growth * (1 - growth / weights)  # Welford's update
        products = np.empty((*self._products.shape, table.shape[1]))
        faded = np.zeros_like(self._products)
        for j, upper in enumerate(products):  # the rest of the matrix is its mirror image
            np.multiply(surprises[j:], surprises[j] * shares, out=upper[j:])
            upper[j:, :, 0] += self._products[j, j:]
            faded[j, j:] = upper[j:].cumsum(axis=-1, out=upper[j:])[..., -1] / growth[:, -1]
            variance = upper[j, -1] / weights[-1]
            # A constant gets no slope. The last term outweighs rounding on any length of stream.
            upper[j] += growth * np.where(variance > _TINY, self._ridge * variance, 1)
            upper[j] *= 1 + 1e-12
        slopes = _solved(products)
        explained = (surprises[:-1] * _before(slopes, self._slopes)).sum(axis=0)
        self._products, self._slopes = faded, slopes[..., -1]
        self._weights, self._means = weights[:, -1] / growth[:, -1], self._means + moved[..., -1]
        return table[-1] - surprises[-1] + explained


def _before(values: Any, first: Any) -> Any:
    return np.concatenate([first[..., np.newaxis], values[..., :-1]], axis=-1)


def _solved(systems: Any) -> Any:
    """Cholesky's method in place, on upper triangles with the right side as the last column.

    It takes each step for all the rates and rows at once. LAPACK, which takes one small system
    after another, is three times slower.
    """
    for j, row in enumerate(systems):
        row[j:] -= np.einsum("k...,ki...->i...", systems[:j, j], systems[:j, j:])
        row[j:] /= np.sqrt(row[j])
    slopes = systems[:, -1]
    for j in reversed(range(len(systems))):
        slopes[j] -= np.einsum("k...,k...->...", systems[j, j + 1 : -1], slopes[j + 1 :])
        slopes[j] /= systems[j, j]
    return slopes.copy()


class Leader:
    """Follows the rate with the least recent squared error. Rates are fastest first.

    The first rows, two for each coefficient, are not scored: a fit to fewer is wild at any rate.
    """

    methods = ("leader",)

    def __init__(
        self, learner: LeastSquares, rates: Sequence[Rate], memory: float = MEMORY
    ) -> None:
        self.learner, self.rates, self._keep = learner, rates, 1 - 1 / memory
        self.rows, self.unscored = 0, 2 * (learner.features + 1)
        self._recent, self._totals = np.zeros((2, len(rates)))
        self._own_total = 0.0

    def learn(self, rows: Any, labels: Any) -> Trace:
        predicted, places = self.learner.learn(rows, labels), np.arange(len(rows))
        squares = (predicted - labels[:, np.newaxis]) ** 2
        squares[self.rows + places < self.unscored] = 0
        recent = np.vstack([self._recent, discounted(squares, self._keep, self._recent)])
        chosen = self._choices(recent[:-1], self.rows + places)
        self._own_total += float(squares[places, chosen].sum())
        self._totals, self._recent = self._totals + squares.sum(axis=0), recent[-1].copy()
        self.rows += len(rows)
        return Trace(predicted, {"leader": chosen}, {"leader": squares[places, chosen]})

    def choice(self, method: str = "leader") -> int:
        """The place in the grid for the next row."""
        return int(self._choices(self._recent[np.newaxis], self.rows)[0])

    def error(self, method: str = "leader") -> float:
        return self._per_row(self._own_total)

    def table(self) -> list[dict[str, Any]]:
        return [
            {"alpha": rate.alpha, "prequential_error": self._per_row(float(total))}
            for rate, total in zip(self.rates, self._totals, strict=True)
        ]

    def _choices(self, recent: Any, seen: Any) -> Any:
        """The slowest rate at first: on a few scores, a fast one may lead by luck."""
        return np.where(seen < 3 * self.unscored, len(self.rates) - 1, least(recent))

    def _per_row(self, total: float) -> float:
        return total / (self.rows - self.unscored) if self.rows > self.unscored else np.nan
