"""Choosing the rate at each row from the past alone, in four ways at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

import numpy as np

from vcforget.bounds.classes import StumpGrowth
from vcforget.bounds.grid import grid_bound
from vcforget.bounds.guarantees import Bound
from vcforget.formulas import printed
from vcforget.streams.discounting import discounted
from vcforget.streams.hedging import Hedge
from vcforget.streams.rates import SLOWEST, Rate

WITHOUT_DIMENSION = ("leader", "hedge")
METHODS = (*WITHOUT_DIMENSION, "printed", "valid")
MEMORY = 500  # the leader and the hedge discount past errors by 1 - 1/MEMORY a row
RECENT = Rate(alpha=1 / MEMORY)
_LADDER_BITS = 4


class Learner(Protocol):
    """A model for each rate. Results have a column for each rate, and R_emp may be NaN."""

    @property
    def dimension(self) -> int | None: ...
    @property
    def growth(self) -> StumpGrowth | None: ...
    def predict(self, rows: Any) -> Any: ...
    def learn(self, rows: Any, labels: Any) -> tuple[Any, Any]: ...


@dataclass(frozen=True)
class Trace:
    """By row: each rate's prediction, and for each method its place in the grid and its loss.

    The hedge's place is that of its largest share, and its loss is its expected error.
    """

    predicted: Any
    chosen: dict[str, Any]
    losses: dict[str, Any]
    hedge_shares: Callable[[], Any] | None = None

    def of(self, method: str) -> Any:
        if method == "hedge" and self.hedge_shares:
            return vote(self.predicted, self.hedge_shares())
        return self.predicted[np.arange(len(self.predicted)), self.chosen[method]]


def least(scores: Any) -> Any:
    """By row, the place of the least score. Of equal ones, the slowest rate's wins."""
    return scores.shape[1] - 1 - scores[:, ::-1].argmin(axis=1)


def vote(predicted: Any, shares: Any) -> Any:
    """By row, the label whose rates have the largest share. Theorem H is not about this vote."""
    labels = np.unique(predicted)
    support = [(shares * (predicted == label)).sum(axis=1) for label in labels]
    return labels[np.argmax(support, axis=0)]


class Selector:
    """Rates are fastest first. The first row is not scored, since nothing could predict it."""

    unscored = 1

    def __init__(
        self, learner: Learner, rates: Sequence[Rate], delta: float, memory: float = MEMORY
    ) -> None:
        self.learner, self.rates, self.delta, self._keep = learner, rates, delta, 1 - 1 / memory
        self.methods = METHODS if learner.dimension is not None else WITHOUT_DIMENSION
        self.rows, self.risks = 0, np.zeros(len(rates))
        self._recent, self._mistakes = np.zeros((2, len(rates)))
        self._method_mistakes = dict.fromkeys(self.methods, 0.0)
        self.hedge = Hedge(len(rates), self._keep)
        self._ladder: dict[int, Any] = {}

    def learn(self, rows: Any, labels: Any) -> Trace:
        predicted, risks = self.learner.learn(rows, labels)
        seen = self.rows + np.arange(len(rows))
        wrong = (predicted != labels[:, np.newaxis]) & (seen > 0)[:, np.newaxis]
        recent = np.vstack([self._recent, discounted(wrong, self._keep, self._recent)])
        chosen = self._choices(recent[:-1], np.vstack([self.risks, risks[:-1]]), seen)
        losses = {method: wrong[np.arange(len(rows)), places] for method, places in chosen.items()}
        losses["hedge"], costs = np.zeros(len(rows)), np.ones(len(rows))
        scored = slice(0 if self.rows else 1, len(rows))
        losses["hedge"][scored], costs[scored] = self.hedge.learn(recent[scored], wrong[scored])
        for method, loss in losses.items():
            self._method_mistakes[method] += float(loss.sum())
        self._mistakes += wrong.sum(axis=0)
        self.rows, self.risks, self._recent = self.rows + len(rows), risks[-1].copy(), recent[-1]
        shares = partial(self.hedge.shares, recent[:-1], costs)
        return Trace(predicted.astype(np.int32), chosen, losses, shares)

    def choice(self, method: str) -> int:
        """The place in the grid for the next row."""
        now = self._choices(self._recent[np.newaxis], self.risks[np.newaxis], np.array([self.rows]))
        return int(now[method][0])

    def shares(self, method: str) -> Any:
        """For the next row, the chance of following each rate. Only the hedge has several."""
        if method == "hedge":
            return self.hedge.shares(self._recent[np.newaxis], np.array([self.hedge.cost]))[0]
        return np.eye(len(self.rates))[self.choice(method)]

    def error(self, method: str) -> float:
        return self._per_row(self._method_mistakes[method])

    def table(self) -> list[dict[str, Any]]:
        """For each rate: its test-then-train error, R_emp, and the two sides of equation 9."""
        columns: dict[str, Any] = {
            "alpha": [rate.alpha for rate in self.rates],
            "prequential_error": [*map(self._per_row, self._mistakes)],
        }
        if not np.isnan(self.risks).any():
            columns["r_emp"] = self.risks
        if self.learner.dimension is not None:
            columns["bound"] = self.bounds().value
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
        places = {name: least(score) for name, score in scores.items()}
        return places | {"hedge": places["leader"]}

    @cached_property
    def _printed_widths(self) -> Any:
        h, alphas = self.learner.dimension, [rate.alpha or SLOWEST for rate in self.rates]
        return printed.theorem1_width(h=h or 1, alpha=alphas, delta=self.delta)

    def bounds(self) -> Bound:
        """On each rate's weighted past risk, all at once."""
        return self._bounds(self.risks.clip(0, 1), self.rows)

    def _bounds(self, risks: Any, samples: Any) -> Bound:
        size: dict[str, Any] = {"h": self.learner.dimension, "growth": self.learner.growth}
        alphas = [rate.alpha for rate in self.rates]
        return grid_bound(r_emp=risks, alphas=alphas, samples=samples, delta=self.delta, **size)

    def _rough_widths(self, seen: Any) -> Any:
        """For choosing only. The count of rows is rounded down, so few widths are needed."""
        lost = np.maximum(np.frexp(seen)[1] - _LADDER_BITS, 0)
        rungs, places = np.unique(np.maximum(seen >> lost << lost, 1), return_inverse=True)
        if new := [rung for rung in rungs.tolist() if rung not in self._ladder]:
            widths = self._bounds(0.0, np.array(new)[:, np.newaxis]).value
            self._ladder |= zip(new, widths, strict=True)
        return np.array([self._ladder[rung] for rung in rungs.tolist()])[places]
