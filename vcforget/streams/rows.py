"""Which rows are data, and their order in time."""

from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams.columns import COUNTER, FEW, NUMBERS, TIME, TIME_WORDS, Column, steps, trend

_SUMMARY = r"(?i)\b(?:(?:sub)?totals?|sum|average|avg|mean|median|overall)\b"
_BACKWARDS = "ago|lag"  # which count from now
_WAYS = {1: (slice(None), "oldest first"), -1: (slice(None, None, -1), "newest first")}
_SETTLE = "Give --newest-first or --oldest-first, or sort the file"


def strays(target: Column, others: list[Column]) -> Any:
    """Whether each row looks like a summary or a note, by its caption or else by its value."""
    places = np.arange(len(target.cells))
    found, at_edge = places < 0, (places < FEW / 2) | (places >= len(places) - FEW / 2)
    for column in others:
        odd = column.cells.str.contains(_SUMMARY).to_numpy(bool)
        odd = odd | (np.isinf(column.values) & (column.kind == NUMBERS))
        found |= odd & ~odd[~at_edge].any() & (odd.sum() < len(places) / 4)
    for key in (keys := [column for column in others if column.kind in (TIME, COUNTER)]):
        is_empty = np.isnan(key.values)
        found |= np.isinf(key.values) | (is_empty & ~is_empty[~at_edge].any())
    if not keys and len(known := places[np.isfinite(target.values)]) > FEW:
        earlier, last = target.values[known[:-1]], target.values[known[-1]]
        is_sum = last > earlier.max() and np.isclose(last, earlier.sum(), rtol=1e-3)
        # A value may match the mean by chance, but seldom to all of three or more digits.
        rounded = [round(earlier.mean(), k) for k in range(12) if earlier.std() > 10.0 ** (2 - k)]
        is_mean = np.isclose(last, rounded, rtol=1e-9, atol=0).any()
        found[known[-1]] |= is_sum or (is_mean and np.mean(earlier == last) < 0.01)
    return found


def time_order(columns: list[Column], newest_first: bool | None) -> tuple[Any, str, str | None]:
    """The places of the rows, oldest first; the order of the file; and the column that shows it.

    Only dates can reorder rows. Any other sign that the newest row is first is an error.
    """
    if newest_first is not None:
        return *_WAYS[-1 if newest_first else 1], None
    if clocks := [column for column in columns if column.is_clock and len(steps(column.course))]:
        clock = max(clocks, key=lambda c: (abs(trend(c.course)), trend(c.course)))
        if abs(way := trend(clock.course)) == 1:
            return *_WAYS[int(way)], clock.name
        places, ranks = np.arange(len(clock.cells)), clock.course.argsort(kind="stable").argsort()
        if len(ranks) == len(places) and abs(way := np.corrcoef(ranks, places)[0, 1]) > 0.9:
            return np.lexsort([way * places, clock.course]), "sorted", clock.name
        raise InputError(f"{clock.name!r} is not in time order. {_SETTLE}")
    for column in (column for column in columns if column.is_named(_BACKWARDS)):
        if trend(column.course) > 0.5:
            raise InputError(f"{column.name!r} rises, so the newest row may be first. {_SETTLE}")
    columns = [column for column in columns if not column.is_named(_BACKWARDS)]
    named = [column for column in columns if column.is_named(TIME_WORDS)]
    timers = [column for column in named if abs(trend(column.course)) > 0.5]
    for column in (c for c in named if c.is_numeric and len(c.course) > FEW and not timers):
        if len({*np.diff(np.sort(column.course))}) == 1 and len(steps(column.course)):  # shuffled
            raise InputError(f"{column.name!r} is not in time order. {_SETTLE}")
    for column in timers or columns:
        if trend(column.course) < 0 if timers else _falls(column):
            raise InputError(f"{column.name!r} falls, so the newest row may be first. {_SETTLE}")
    return *_WAYS[1], timers[0].name if timers else None


def _falls(column: Column) -> bool:
    """Throughout, or as a day of the month would. A loss or a learning rate falls with time."""
    moves = steps(column.course)
    throughout = len(moves) > 1 and (moves < 0).all() and len(column.course) > FEW / 2
    in_cycles = moves.sum() <= -max(FEW, len(moves) / 2)
    return bool(throughout or in_cycles) and not column.is_named("loss|error|lr|rate")
