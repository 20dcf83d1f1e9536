"""Choosing the rate at each row from the past alone, in three ways at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from vcforget.bounds import guarantees as bounds
from vcforget.formulas import printed
from vcforget.streams.discounting import discounted
from vcforget.streams.rates import SLOWEST, Rate

METHODS = ("leader", "printed", "valid")
MEMORY = 500  # the leader discounts past errors by 1 - 1/MEMORY a row
_LADDER_BITS = 4


class Learner(Protocol):
    """A model for each rate. Labels are 1 or -1, and results have a column for each rate."""

    @property
    def dimension(self) -> int | None: ...
    @property
    def growth(self) -> Callable[[int], int] | None: ...
    def predict(self, rows: Any) -> Any: ...
    def learn(self, rows: Any, labels: Any) -> tuple[Any, Any]: ...


@dataclass(frozen=True)
class Trace:
    """By row: each rate's prediction, and the place in the grid that each method had chosen."""

    predicted: Any
    chosen: dict[str, Any]

    def of(self, method: str) -> Any:
        return self.predicted[np.arange(len(self.predicted)), self.chosen[method]]


class Selector:
    """Rates are fastest first. The first row is not scored, since nothing could predict it."""

    def __init__(
        self, learner: Learner, rates: Sequence[Rate], delta: float, memory: float = MEMORY
    ) -> None:
        self.learner, self.rates, self.delta, self._keep = learner, rates, delta, 1 - 1 / memory
        self._alphas = np.array([rate.alpha or SLOWEST for rate in rates])
        self.methods = METHODS if learner.dimension is not None else METHODS[:1]
        self.rows, self.risks = 0, np.zeros(len(rates))
        self._recent, self._mistakes = np.zeros((2, len(rates)))
        self._method_mistakes = dict.fromkeys(self.methods, 0)
        self._ladder: dict[int, Any] = {}

    def learn(self, rows: Any, labels: Any) -> Trace:
        predicted, risks = self.learner.learn(rows, labels)
        seen = self.rows + np.arange(len(rows))
        wrong = (predicted != labels[:, np.newaxis]) & (seen > 0)[:, np.newaxis]
        recent = np.vstack([self._recent, discounted(wrong, self._keep, self._recent)])
        chosen = self._choices(recent[:-1], np.vstack([self.risks, risks[:-1]]), seen)
        for method, places in chosen.items():
            self._method_mistakes[method] += int(wrong[np.arange(len(rows)), places].sum())
        self._mistakes += wrong.sum(axis=0)
        self.rows, self.risks, self._recent = self.rows + len(rows), risks[-1].copy(), recent[-1]
        return Trace(predicted.astype(np.int8), chosen)

    def choice(self, method: str) -> int:
        """The place in the grid for the next row."""
        now = self._choices(self._recent[np.newaxis], self.risks[np.newaxis], np.array([self.rows]))
        return int(now[method][0])

    def error(self, method: str) -> float:
        return self._per_row(self._method_mistakes[method])

    def table(self) -> list[dict[str, Any]]:
        """For each rate: its test-then-train error, R_emp, and the two sides of equation 9."""
        columns: dict[str, Any] = {
            "alpha": [rate.alpha for rate in self.rates],
            "prequential_error": [*map(self._per_row, self._mistakes)],
            "r_emp": self.risks,
        }
        if self.learner.dimension is not None:
            columns["bound"] = np.minimum(self.risks + self._valid_widths(self.rows), 1)
            columns["printed_not_valid"] = self.risks + self._printed_widths
        rows = zip(*columns.values(), strict=True)
        return [dict(zip(columns, map(float, row), strict=True)) for row in rows]

    def _per_row(self, mistakes: float) -> float:
        return mistakes / (self.rows - 1) if self.rows > 1 else np.nan

    def _choices(self, recent: Any, risks: Any, seen: Any) -> dict[str, Any]:
        scores = {"leader": recent}
        if self.learner.dimension is not None:
            scores["printed"] = risks + self._printed_widths
            scores["valid"] = np.minimum(risks + self._rough_widths(seen), 1)
        # Of equal scores, the slowest rate wins.
        last = len(self.rates) - 1
        return {name: last - score[:, ::-1].argmin(axis=1) for name, score in scores.items()}

    @cached_property
    def _printed_widths(self) -> Any:
        h = self.learner.dimension
        return printed.theorem1_width(h=h or 1, alpha=self._alphas, delta=self.delta)

    def _valid_widths(self, samples: Any) -> Any:
        size = {"h": self.learner.dimension, "growth": self.learner.growth, "samples": samples}
        return bounds.width(alpha=self._alphas, delta=self.delta / len(self.rates), **size)

    def _rough_widths(self, seen: Any) -> Any:
        """For choosing only. The count of rows is rounded down, so few widths are needed."""
        lost = np.maximum(np.frexp(seen)[1] - _LADDER_BITS, 0)
        rungs, places = np.unique(np.maximum(seen >> lost << lost, 1), return_inverse=True)
        if new := [rung for rung in rungs.tolist() if rung not in self._ladder]:
            self._ladder |= zip(new, self._valid_widths(np.array(new)[:, np.newaxis]), strict=True)
        return np.array([self._ladder[rung] for rung in rungs.tolist()])[places]
