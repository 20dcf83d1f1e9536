"""All that `vcforget choose` finds on one table."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcforget.streams.rates import GRID
from vcforget.streams.risk import RiskTracker, WeightedRisk
from vcforget.streams.selection import RECENT, Selector
from vcforget.streams.stumps import outgrown
from vcforget.streams.tables import Table
from vcforget.streams.tournament import places_of, stumps_for

VERSION = 1
_CHUNK = 4096  # rows
_SURPRISING = 4  # standard errors
_OF_TWO_CLASSES = ("r_emp", "bound", "printed_not_valid")


@dataclass(frozen=True)
class Run:
    selector: Selector
    chosen: dict[str, Any]  # by method and row: the place in the grid
    losses: dict[str, list[Any]]  # by method and chunk: on every row but the first

    def recent(self, method: str) -> WeightedRisk:
        tracker = RiskTracker(RECENT)
        for chunk in self.losses[method]:
            tracker.extend(chunk)
        return tracker.risk


def run(
    rows: Any,
    labels: Any,
    delta: float = 0.05,
    done: Callable[[int], None] = lambda _: None,
    **about_features: Any,
) -> Run:
    """Stumps at every rate of the grid, in one pass. Labels are 1 or -1, or 0, 1, 2, ..."""
    classes = max(2, int(labels.max()) + 1)
    selector = Selector(stumps_for(classes, GRID, rows.shape[1], **about_features), GRID, delta)
    chosen = {method: np.empty(len(rows), np.int8) for method in selector.methods}
    losses: dict[str, list[Any]] = {method: [] for method in selector.methods}
    for start in range(0, len(rows), _CHUNK):
        part = slice(start, start + _CHUNK)
        trace = selector.learn(rows[part], labels[part])
        for method in selector.methods:
            chosen[method][part] = trace.chosen[method]
            losses[method].append(trace.losses[method][0 if start else 1 :])
        done(selector.rows)
    return Run(selector, chosen, losses)


def summary(table: Table, found: Run, method: str) -> dict[str, Any]:
    """As JSON has it, where an endless half-life is null, and so is a bound that is not proved."""
    selector = found.selector
    grid = [row | {key: row.get(key) for key in _OF_TWO_CLASSES} for row in selector.table()]
    place, labels = selector.choice(method), table.labels
    names = GRID[place].in_every_convention()
    repeats = float(np.mean(labels[1:] != labels[:-1]))
    methods = {
        each: {
            "alpha": GRID[selector.choice(each)].alpha,
            "prequential_error": selector.error(each),
        }
        for each in selector.methods
    }
    methods["hedge"]["regret_bound"] = selector.hedge.regret_bound
    recent = found.recent(method)
    return {
        "version": VERSION,
        "rows": selector.rows,
        "method": method,
        **{name: x if math.isfinite(x) else None for name, x in names.items()},
        **methods[method],
        "recent_error": recent.value,
        "recent_error_bound": recent.upper_bound(delta=selector.delta),
        "bound": grid[place]["bound"],
        "bound_step": grid[place]["bound"] and str(selector.bounds().step[place]),
        "delta": selector.delta,
        "rates": grid,
        "methods": methods,
        "repeat_last_label_error": repeats,
        "label": table.label,
        "classes": table.classes,
        "features": table.features,
        "categories": [table.features[k] for k in table.categories],
        "left_out": table.left_out,
        "warnings": table.warnings,
        "outgrown": [table.features[k] for k in outgrown(table.rows) if k not in table.categories],
        "empty_cells": int(np.isnan(table.rows).sum()),
        "unlabelled_rows": table.unlabelled,
        "labels_come_in_runs": _come_in_runs(labels, repeats),
    }


def _come_in_runs(labels: Any, changes: float) -> bool:
    """The runs test: whether the label changes far less often than in a shuffled stream."""
    by_chance = 1 - np.sum((np.bincount(places_of(labels)) / len(labels)) ** 2)
    return bool(changes < by_chance * (1 - _SURPRISING / math.sqrt(len(labels))))
