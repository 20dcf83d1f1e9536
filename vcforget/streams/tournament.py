"""Stumps for more than two classes: the best one for each pair of classes, and then a vote."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams.rates import Rate
from vcforget.streams.stumps import WARM_UP, Questions, Stumps

MAX_CLASSES = 100
_MAX_SUMS = 2_000_000  # for each rate
_BLOCK = 64  # rows
_FORGOTTEN = 1e-200  # and set to 0, since arithmetic on far smaller floats is slow


def labels_of(places: Any, classes: int) -> Any:
    """Learners take two classes as -1 and 1, and more as 0, 1, 2, ..."""
    return 2.0 * places - 1 if classes == 2 else places.astype(float)


def places_of(labels: Any) -> Any:
    return labels.clip(0).astype(int)


def stumps_for(classes: int, rates: Sequence[Rate], features: int, **about: Any) -> Any:
    if classes == 2:
        return Stumps(rates, features, **about)
    return Tournament(rates, Questions(features, about.get("categories")), classes)


class Tournament:
    """The vote does not minimise (4), and no bound is proved for it, so it gives no R_emp."""

    dimension = growth = None

    def __init__(self, rates: Sequence[Rate], questions: Questions, classes: int) -> None:
        if classes > (most := min(MAX_CLASSES, _MAX_SUMS // questions.most)):
            raise InputError(f"stumps on these features take {most} classes, not {classes}")
        self._questions, self._keeps = questions, np.array([[rate.keep] for rate in rates])
        # By class, rate and question: the weight of the rows that say yes, less that of the others.
        self._sums = np.zeros((classes, len(rates), 1))
        # By class, rival and rate: their question, and 1 or -1 if yes speaks for or against it.
        self._asked, self._signs = np.zeros((2, classes, classes, len(rates)), int)
        self._early: list[tuple[Any, int]] = []
        self._rows = 0

    def predict(self, rows: Any) -> Any:
        blocks = (self._questions.says(rows[k : k + _BLOCK]) for k in range(0, len(rows), _BLOCK))
        return np.array([self._winners(says) for block in blocks for says in block])

    def learn(self, rows: Any, labels: Any) -> tuple[Any, Any]:
        predicted, start = np.empty((len(rows), len(self._keeps))), 0
        while start < len(rows):
            stop = start + (1 if self._rows < WARM_UP else _BLOCK - self._rows % _BLOCK)
            places = places_of(labels[start:stop]).tolist()
            for says, place in zip(self._questions.says(rows[start:stop]), places, strict=True):
                predicted[start] = self._winners(says)
                self._add(says, place)
                self._rematch(place)  # fading alone changes no other pair's stump
                start, self._rows = start + 1, self._rows + 1
            if self._rows % _BLOCK == 0:
                self._sums[np.abs(self._sums) < _FORGOTTEN] = 0
            if self._rows <= WARM_UP:
                self._early.append((rows[start - 1].copy(), places[0]))
                if self._rows.bit_count() == 1:
                    self._redraw()
        return predicted, np.full(predicted.shape, np.nan)

    def _winners(self, says: Any) -> Any:
        """Of classes with equal votes the heaviest wins. Every row says no to question 0."""
        weights = -self._sums[:, :, 0]
        votes = (says.take(self._asked) * self._signs).sum(axis=1)
        return np.where(votes == votes.max(axis=0), weights, -1).argmax(axis=0)

    def _add(self, says: Any, place: int) -> None:
        self._sums = self._sums * self._keeps
        self._sums[place] += says

    def _rematch(self, place: int) -> None:
        margins = self._sums[place] - self._sums
        best = np.abs(margins).argmax(axis=2)
        signs = np.sign(np.take_along_axis(margins, best[:, :, np.newaxis], axis=2)[:, :, 0])
        self._asked[place] = self._asked[:, place] = best
        self._signs[place], self._signs[:, place] = signs, -signs

    def _redraw(self) -> None:
        self._questions.draw(np.array([row for row, _ in self._early]))
        self._sums = np.zeros((*self._sums.shape[:2], len(self._questions)))
        for row, place in self._early:
            self._add(self._questions.says(row[np.newaxis]), place)
        for place in range(len(self._sums)):
            self._rematch(place)
        if self._rows == WARM_UP:
            self._early = []
