"""What a column of text holds, judged by its values. A name only confirms what they show."""

import re
import unicodedata
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from vcforget.errors import InputError
from vcforget.streams.layout import EMPTY, NO_NUMBER, folded

NUMBERS, CATEGORIES, TIME, COUNTER = "numbers", "categories", "a date or time", "a counter"
FEW, _SAMPLE, MAX_CATEGORIES = 10, 300, 500
TIME_WORDS = "date(time)?|datum|day|elapsed|epoch|iter(ation)?|month|step|time(stamp)?|ts|year"
_FLOAT, _SPACES = "float64[pyarrow]", " \xa0\u2009\u202f"
_CURRENCIES = "".join(c for c in map(chr, range(2**16)) if unicodedata.category(c) == "Sc")
_WORDS = dict.fromkeys(NO_NUMBER, np.nan)
_WORDS |= {"true": 1, "yes": 1, "y": 1, "false": 0, "no": 0, "n": 0}
_DATE = r"\d[-/. ]\w+[-/., ]+\d\d\b|\b(?:19|20)\d\d"
_DATE_WAYS = [(x, day_first) for x in ("ISO8601", None, "mixed") for day_first in (False, True)]
# Unix time, or 20240131 with or without the time of day.
_STAMP = r"^(?:1\d{9}(?:\d{3})*(?:\.\d+)?|(?:19|20)\d\d[01]\d[0-3]\d(?:\d\d){0,3})$"
# 12 kg, Rs. 12 or tensor(0.5), but not a code such as C12.
_AMOUNT = (
    r"^(?:[^\d ]{1,3} |\D*[^\w -])?-?\d[\d.,' ]*[^\d ]*(?: [a-z]+|m2)?$|^\D*\d+[.,][\d.,]+\D*$"
)
_CODED = r"^(?:[A-Z]{3}|Rs|kr)[1-9]\d*$"  # EUR866, unless all are of one length, as ids are


def numbers(cells: Any, mark: str) -> Any:
    """With this decimal mark. NaN for an empty cell, and infinity for text."""
    if mark == ".":
        with suppress(ValueError):  # most columns are plain
            return cells.where(cells != "", "nan").astype(_FLOAT).to_numpy(float, na_value=np.nan)
    text = cells.str.lower().str.replace(f"[{_SPACES}]", " ", regex=True)
    text = text.str.replace(f"^'| ?[{_CURRENCIES}] ?", "", regex=True)
    text = text.str.replace(r"^\((\d.*)\)$|^(\d.*)-$|^−(.*)", r"-\1\2\3", regex=True)
    group = rf"[{'.,'.replace(mark, '')} '’]"
    whole = rf"[1-9]\d{{0,2}}(?:{group}\d\d)*(?:{group}\d{{3}})+|\d+"
    size = rf"(?:{whole})[{mark}]?|(?:{whole})?[{mark}]\d+"
    fits = text.str.contains(rf"^[+-]?(?:{size})(?:e[+-]?\d+)? ?%?$").to_numpy(bool)
    digits = text[fits].str.replace(f"{group}|%", "", regex=True).str.replace(",", ".")
    values = np.full(len(text), np.inf)
    values[fits] = digits.astype(_FLOAT).to_numpy(float)
    is_word = text.isin([*_WORDS]).to_numpy(bool)
    values[is_word] = [_WORDS[word] for word in text[is_word]]
    return values / np.where(text.str.endswith("%"), 100, 1)


def codes(cells: Any) -> Any:
    """Each cell's place among the sorted categories, or NaN. +1 and 1.0 are one category."""
    places, spellings = cells.factorize()
    keys = [re.sub(r"^\+?(-?\d+)([.,]0*)?$", r"\1", folded(each)) for each in spellings.tolist()]
    order = {key: k for k, key in enumerate(sorted({*keys} - {*EMPTY}))}
    return np.array([order.get(key, np.nan) for key in keys], dtype=float)[places]


def steps(values: Any) -> Any:
    """1 for each rise and -1 for each fall."""
    return np.where(values[1:] > values[:-1], 1, -1)[values[1:] != values[:-1]]


def trend(values: Any) -> float:
    """1 if the values never fall, -1 if they never rise, and near 0 if they are in no order."""
    return float(steps(values).mean()) if len(steps(values)) else 0.0


def _ranks(dates: Any, way: tuple[str | None, bool]) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about formats and the names of zones
        return pd.to_datetime(dates, "coerce", way[1], utc=True, format=way[0]).rank()


@dataclass(eq=False)
class Column:
    name: str
    cells: Any

    def is_named(self, words: str) -> bool:
        spaced = folded(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", self.name))
        return bool(re.search(rf"\b({words})\b", spaced))

    def mostly(self, pattern: str) -> bool:
        return bool(2 * self.cells.str.contains(pattern).sum() > (self.cells != "").sum())

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark, if fewer cells are text with it than with the other."""
        marked = self.cells[self.cells.str.contains("[.,]")]
        marked = marked.iloc[:: len(marked) // _SAMPLE + 1]
        point, comma = (np.isinf(numbers(marked, mark)).sum() for mark in ".,")
        return None if point == comma else "." if point < comma else ","

    @cached_property
    def numbers(self) -> Any:
        return numbers(self.cells, self.mark or ".")

    @property
    def is_numeric(self) -> bool:
        return bool(np.isfinite(self.numbers).sum() >= np.isinf(self.numbers).sum())

    @cached_property
    def values(self) -> Any:
        """Its numbers, or the ranks of its dates. 01/02 is read in the way that fits the rest."""
        if self.is_numeric or not self.mostly(_DATE):
            return self.numbers
        text = self.cells.where(self.cells.str.contains(_DATE), "").astype(object)
        tried = [_ranks(text.iloc[:: len(text) // _SAMPLE + 1], way) for way in _DATE_WAYS]
        fits = [(len(each.dropna()), abs(trend(each.dropna().to_numpy()))) for each in tried]
        ranks = _ranks(text, _DATE_WAYS[fits.index(max(fits))]) if max(fits)[0] else np.nan
        return np.where(np.isnan(ranks), self.numbers, ranks)

    @cached_property
    def course(self) -> Any:
        """Its values, or for text such as 2024-W05 or 15:30 the numbers in its first cells."""
        if self.is_numeric or self.is_clock:
            return self.values if (known := np.isfinite(self.values)).all() else self.values[known]
        keys = [tuple(map(float, re.findall(r"\d+", cell))) for cell in self.cells[:1000]]
        return pd.Series([key for key in keys if key], dtype=object).to_numpy()

    @cached_property
    def is_clock(self) -> bool:
        if not self.is_numeric:
            return bool(np.isfinite(self.values).sum() > np.isinf(self.values).sum())
        runs = abs(trend(self.course)) > 0.6 or self.is_named(TIME_WORDS)  # unlike a price
        return runs and self.mostly(_STAMP)

    @cached_property
    def kind(self) -> str:
        """NUMBERS, CATEGORIES, or why it is no feature."""
        size, one_way = len(self.cells), abs(trend(self.course))
        if np.isnan(self.values).all():
            return "empty"
        if self.is_clock and not self.is_numeric:
            return TIME
        # A word among many different numbers is a fault, and so is an amount that cannot be read.
        if np.isinf(self.values).sum() > self.is_numeric:
            count, most = self.cells.nunique(), min(size - 1, max(FEW, size / 2), MAX_CATEGORIES)
            is_coded = count > most and self.mostly(_CODED) and self.cells.str.len().std() > 0.1
            is_amount = (is_coded or self.mostly(_AMOUNT)) and one_way < 0.6
            if count <= FEW or not (self.is_numeric or is_amount):
                return CATEGORIES if 1 < count <= most else "text"
            if not self.is_numeric:
                return NUMBERS
        distinct = len(np.unique(self.course))
        if self.is_named(TIME_WORDS) and distinct > 2 and one_way > 0.95:  # unlike a time of day
            return TIME
        whole = (self.course % 1 == 0).all()
        is_unique = distinct == min(size, np.ptp(self.course) + 1) > size / 2
        if whole and is_unique and self.is_named("id|uuid|guid"):
            return "an id"
        return COUNTER if self.is_clock or (whole and one_way == 1 and distinct >= FEW) else NUMBERS


def decimal_mark(columns: list[Column], delimiter: str) -> str:
    """The mark that the cells show. 1.375 shows none, and is an error if nothing else does."""
    shown = [column.mark for column in columns if column.mark]
    marks, doubt = {max(".,", key=shown.count)} if shown else set(), ""
    for column in (column for column in columns if not column.mark):
        is_marked, values = column.cells.str.contains(r"\d[.,]\d").to_numpy(bool), column.values
        for cell in column.cells[is_marked & np.isfinite(values)][:1]:
            doubt, written = f"{cell} in {column.name!r}", "." if "." in cell else ","
            # If 1.375 were a decimal, the values in the hundreds would not nearly all be whole.
            in_hundreds = column.cells.str.contains(r"^\D*\d{3}\b").to_numpy(bool)
            whole, marked = (column.cells[in_hundreds & (is_marked == x)].nunique() for x in (0, 1))
            if whole > max(2, 4 * marked) and not column.cells.str.contains(r"\d{4}").any():
                marks.add(".,".replace(written, ""))
            elif not shown and delimiter in (",", "" if written == "." else ","):
                marks.add(".")  # who writes decimal commas does not put commas between cells
    if doubt and len(marks) != 1:
        raise InputError(f"{doubt} could be a decimal or a thousand: give --decimal")
    return marks.pop() if marks else "."
