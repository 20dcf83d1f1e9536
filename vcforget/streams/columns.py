"""What a column holds, judged by its values, and what its times say about the order of the rows."""

import re
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from vcforget.errors import InputError
from vcforget.streams import cells
from vcforget.streams.layout import folded

NUMBERS, CATEGORIES, TIME, COUNTER = "numbers", "categories", "a date or time", "a counter"
MAX_CATEGORIES = 500
_FEW, _PLENTY = 10, 300  # different values, and cells
_MOSTLY = 0.6  # the share of steps that go one way, less that of the others
_CLEARLY = 0.9  # as a correlation of ranks
_TIME_WORDS = {"date", "datetime", "datum", "epoch", "time", "timestamp", "ts", "unixtime", "year"}
# Unix time, or 20240131 with or without the time of day.
_STAMP = r"^(?:1\d{9}(?:\d{3})*(?:\.\d+)?|(?:19|20)\d\d[01]\d[0-3]\d(?:\d\d){0,3})$"


@dataclass
class Column:
    name: str
    cells: Any

    @cached_property
    def _sample(self) -> Any:
        """Of the cells that say something. The whole column is sifted only if few do."""
        found = _telling(cells.sample(self.cells))
        return found if len(found) > _PLENTY else cells.sample(_telling(self.cells))

    @cached_property
    def _numbers(self) -> Any:
        """Those of the sample, before the decimal mark is known."""
        values = cells.numbers(self._sample, ".")
        if np.isinf(values).any():
            values = min(values, cells.numbers(self._sample, ","), key=lambda x: np.isinf(x).sum())
        return values[np.isfinite(values)]

    @property
    def _is_numeric(self) -> bool:
        return 2 * len(self._numbers) >= len(self._sample)

    @cached_property
    def _words(self) -> set[str]:
        return {*re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name)))}

    @property
    def _is_named_time(self) -> bool:
        return set() < self._words <= _TIME_WORDS  # which "time to failure" is not

    @cached_property
    def has_categories(self) -> bool:
        """Text that recurs. A word among many different numbers is a fault instead."""
        text = len(self._sample) - len(self._numbers)
        if 2 * text <= len(self._sample) and (text < 2 or self._sample.nunique() > _FEW):
            return False
        return bool(self.cells.nunique() <= MAX_CATEGORIES)

    @cached_property
    def kind(self) -> str:
        """NUMBERS, CATEGORIES, or why it is no feature. A name only confirms what values show."""
        values, distinct = self._numbers, len(np.unique(self._numbers))
        if len(self.times) and not self._is_numeric:
            return TIME
        if self.has_categories:
            count = self.cells.nunique()
            recur = count < len(self.cells) and count <= max(_FEW, len(self.cells) / 2)
            return CATEGORIES if count > 1 and recur else "text"
        if not self._is_numeric:
            return "text"
        one_way, whole = distinct > 2 and abs(_trend(values)) == 1, (values % 1 == 0).all()
        if (one_way or len(self.times)) and self._words & _TIME_WORDS:
            return TIME
        if self._is_named_time and "time" not in self._words and abs(_trend(values)) >= _MOSTLY:
            return TIME  # with slips. A time of day mostly rises too, and is a feature
        if whole and distinct > 1 and self._words & {"id", "uuid", "guid"}:
            as_many_as_can_be = min(len(values), np.ptp(values) + 1)
            if distinct == as_many_as_can_be > len(values) / 2:
                return "an id"
        return COUNTER if len(self.times) or (one_way and whole and distinct >= _FEW) else NUMBERS

    @cached_property
    def year_first(self) -> bool:
        return bool(cells.matching(self._sample, r"^\s*\d{4}").mean() > 0.5)

    @cached_property
    def times(self) -> Any:
        """The sample's moments, as numbers. There are none unless it holds dates or stamps."""
        values, half = self._numbers, len(self._sample) / 2
        if self._is_numeric:
            is_named = self._is_named_time and (values > 1000).all()  # years, or a count of days
            is_stamp = is_named or cells.matching(self._sample, _STAMP).all()
            way = _course if self._words & _TIME_WORDS else _trend  # a price may drift one way too
            runs = abs(way(values)) >= (_MOSTLY if len(np.unique(values)) >= _FEW else 1)
            return values if is_stamp and runs and len(np.unique(values)) > 2 else values[:0]
        dates = _dates(self._sample[cells.matching(self._sample, r"\d")])
        if len(dates := dates[dates.dt.year > 1000]) <= half:  # "1st" and "10-19" have no year
            return values[:0]
        sure = dates[dates.dt.day > 12]  # 01/02 could be in January or in February
        return (dates if self.year_first or sure.nunique() < 2 else sure).rank().to_numpy()

    def sorting(self) -> Any:
        """The places of its rows by time, for a column that runs backwards with the year first."""
        moments = pd.Series(
            cells.numbers(self.cells, ".") if self._is_numeric else _dates(self.cells).array
        )
        return (
            moments.replace(np.inf, np.nan).ffill().bfill()[::-1].sort_values(kind="stable").index
        )

    @property
    def is_empty(self) -> bool:
        return not len(self._sample)

    @property
    def doubt(self) -> str | None:
        """A sign that the newest row is first, which is too weak to act on."""
        if _trend(self._numbers) == -1 and self.kind in (TIME, COUNTER, "an id"):
            return f"{self.name!r} counts down"
        if self.kind == "text" and cells.matching(self._sample, r"\b(?:19|20)\d\d\b").all():
            return f"{self.name!r} may hold dates, whose order cannot be read"
        return None


def _telling(column: Any) -> Any:
    return column[~column.str.strip().str.lower().isin(cells.NO_NUMBER)]


def _dates(column: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about quarters and the names of zones
        return pd.to_datetime(column.astype(object), format="mixed", errors="coerce", utc=True)


def _trend(values: Any) -> float:
    """1 if the values never fall, -1 if they never rise, and near 0 if they are in no order."""
    steps = (values[1:] > values[:-1]).astype(int) - (values[1:] < values[:-1])
    return float(steps.sum() / max(np.abs(steps).sum(), 1))


def _course(times: Any) -> float:
    """Their trend, unless neighbours are shuffled, as in a busy log, and the whole runs one way."""
    if len(times) < 5 * _FEW or abs(_trend(times)) == 1 or not np.ptp(times):
        return _trend(times)
    overall = spearmanr(times, np.arange(len(times)))[0]
    return _MOSTLY * float(np.sign(overall)) if abs(overall) > _CLEARLY else _trend(times)


def time_order(columns: list[Column]) -> tuple[Any, list[str]]:
    """The places of the rows, oldest first, and what the user should be told."""
    clocks = [column for column in columns if len(column.times)]
    clock = max(clocks, key=lambda c: (abs(_course(c.times)), _course(c.times)), default=None)
    direction = _course(clock.times) if clock else 0
    if clock and direction <= -_MOSTLY:
        said = (
            f"{clock.name!r} runs backwards, so the rows were read from the oldest, as "
            "--newest-first says. --oldest-first keeps the file's order"
        )
        if clock.year_first:
            return clock.sorting(), [said]
        if direction == -1:
            return slice(None, None, -1), [said]
        raise InputError(
            f"{clock.name!r} mostly runs backwards, with some rows out of order. Sort the file, "
            "or give --newest-first or --oldest-first"
        )
    if clock and direction < (1 if clock.year_first else _MOSTLY) and np.ptp(clock.times):
        return slice(None), [f"{clock.name!r} is not in time order, and the file's order was kept"]
    doubts = (column.doubt for column in columns if direction < _MOSTLY)
    return slice(None), [f"{doubt}: you may want --newest-first" for doubt in doubts if doubt]
