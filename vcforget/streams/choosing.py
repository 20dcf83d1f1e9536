"""All that `vcforget choose` finds on one table."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from vcforget.errors import InputError
from vcforget.streams import least_squares
from vcforget.streams.least_squares import Leader, LeastSquares
from vcforget.streams.rates import GRID
from vcforget.streams.risk import RiskTracker, WeightedRisk
from vcforget.streams.selection import RECENT, Selector
from vcforget.streams.stumps import outgrown
from vcforget.streams.tables import Table
from vcforget.streams.tournament import places_of, stumps_for

VERSION = 1
_CHUNK = 2**16  # cells between reports of progress, each counted once for every class
_SURPRISING = 4  # standard errors
_OF_TWO_CLASSES = ("r_emp", "bound", "printed_not_valid")
Progress = Callable[[int], None]


@dataclass(frozen=True)
class Run:
    selector: Selector | Leader
    chosen: dict[str, Any]  # by method and row: the place in the grid
    losses: dict[str, list[Any]]  # by method and chunk: on every row that is scored

    def recent(self, method: str) -> WeightedRisk:
        tracker = RiskTracker(RECENT)
        for chunk in self.losses[method]:
            tracker.extend(chunk)
        return tracker.risk


def run(
    rows: Any, labels: Any, delta: float = 0.05, done: Progress = lambda _: None, **about: Any
) -> Run:
    """Stumps at every rate of the grid, in one pass. Labels are 1 or -1, or 0, 1, 2, ..."""
    classes = max(2, int(labels.max()) + 1)
    selector = Selector(stumps_for(classes, GRID, rows.shape[1], **about), GRID, delta)
    return _through(selector, rows, labels, done, _CHUNK // (classes * rows.shape[1]) + 1)


def run_least_squares(table: Table, done: Progress = lambda _: None) -> Run:
    """Each category is a feature of 0 or 1. An empty cell is the mean of those above it."""
    width = len(table.features) + sum(count - 1 for count in table.categories.values())
    if width > least_squares.MAX_FEATURES:
        raise InputError(
            f"least squares takes {least_squares.MAX_FEATURES} features, where each category is "
            f"one, and here are {width}: give --features or --ignore"
        )
    frame = pd.get_dummies(pd.DataFrame(table.rows), columns=[*table.categories], dtype=float)
    rows = frame.fillna(frame.expanding().mean()).bfill().fillna(0).to_numpy()
    leader = Leader(LeastSquares(GRID, width := rows.shape[1]), GRID)
    if len(rows) <= leader.unscored:
        raise InputError(f"least squares needs over {leader.unscored} rows for these features")
    return _through(leader, rows, table.labels, done, _CHUNK // width)


def _through(selector: Selector | Leader, rows: Any, labels: Any, done: Progress, size: int) -> Run:
    chosen = {method: np.empty(len(rows), np.int8) for method in selector.methods}
    losses: dict[str, list[Any]] = {method: [] for method in selector.methods}
    for start in range(0, len(rows), size):
        part = slice(start, start + size)
        trace = selector.learn(rows[part], labels[part])
        for method in selector.methods:
            chosen[method][part] = trace.chosen[method]
            losses[method].append(trace.losses[method][max(selector.unscored - start, 0) :])
        done(selector.rows)
    return Run(selector, chosen, losses)


def summary(table: Table, found: Run, method: str) -> dict[str, Any]:
    """As JSON has it, where an endless half-life is null, and so is a bound that is not proved."""
    selector, labels = found.selector, table.labels
    grid = [row | {key: row.get(key) for key in _OF_TWO_CLASSES} for row in selector.table()]
    place, recent = selector.choice(method), found.recent(method)
    names = GRID[place].in_every_convention()
    methods = {
        each: {
            "alpha": GRID[selector.choice(each)].alpha,
            "prequential_error": selector.error(each),
        }
        for each in selector.methods
    }
    jumps = np.diff(labels)[selector.unscored - 1 :]
    repeats = float(np.mean(jumps != 0 if table.classes else jumps**2))
    bounds: dict[str, Any] = dict.fromkeys(["recent_error_bound", "bound_step", "delta"])
    if isinstance(selector, Selector):
        methods["hedge"]["regret_bound"] = selector.hedge.regret_bound
        bounds = {
            "recent_error_bound": recent.upper_bound(delta=selector.delta, loss_range=(0, 1)),
            "bound_step": grid[place]["bound"] and str(selector.bounds().step[place]),
            "delta": selector.delta,
        }
    late = outgrown(table.rows) if table.classes else []
    return {
        "version": VERSION,
        "task": "classification" if table.classes else "regression",
        "rows": selector.rows,
        "unscored_rows": selector.unscored,
        "method": method,
        **{name: x if math.isfinite(x) else None for name, x in names.items()},
        **methods[method],
        "recent_error": recent.value,
        "bound": grid[place]["bound"],
        **bounds,
        "rates": grid,
        "methods": methods,
        "repeat_last_label_error": repeats,
        **table.source,
        "label": table.label,
        "classes": table.classes,
        "features": table.features,
        "categories": [table.features[k] for k in table.categories],
        "left_out": table.left_out,
        "warnings": table.warnings,
        "outgrown": [table.features[k] for k in late if k not in table.categories],
        "empty_cells": int(np.isnan(table.rows).sum()),
        "unlabelled_rows": table.unlabelled,
        "labels_come_in_runs": bool(table.classes) and _come_in_runs(labels, repeats),
    }


def _come_in_runs(labels: Any, changes: float) -> bool:
    """The runs test: whether the label changes far less often than in a shuffled stream."""
    by_chance = 1 - np.sum((np.bincount(places_of(labels)) / len(labels)) ** 2)
    return bool(changes < by_chance * (1 - _SURPRISING / math.sqrt(len(labels))))
