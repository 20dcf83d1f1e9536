"""The numbers and categories in a column's cells, however they are written."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams.layout import folded

EMPTY = ("", "na", "n/a", "nan", "nat", "null", "#n/a", "<na>", "?")
NO_NUMBER = (*EMPTY, "none", "-", "--", "–", "—", ".")
_WORDS = {"true": 1.0, "yes": 1.0, "y": 1.0, "false": 0.0, "no": 0.0, "n": 0.0}
_UNITS = re.compile(r"^'|[$€£¥] ?| ?[$€£¥]")
_BOOKKEEPING = re.compile(r"\((\d.*)\)|(\d.*)-")  # two ways to write a negative number
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[+-]?\d+)?(?: ?%)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_EITHER_WAY = r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*$"  # a decimal, or a thousand
_OTHER = {".": ",", ",": "."}
_SAMPLE = 300  # cells


def sample(column: Any) -> Any:
    """The first cells, and as many again from all over."""
    places = np.append(np.arange(_SAMPLE), np.linspace(0, len(column), _SAMPLE).astype(int))
    return column.iloc[np.unique(places[places < len(column)])]


def matching(column: Any, pattern: str) -> Any:
    return column.str.contains(pattern).to_numpy(bool)


def filled(column: Any) -> Any:
    return ((column != "") & ~column.str.isspace()).to_numpy(bool)


def number(cell: str, decimal: str) -> float:
    """NaN for an empty cell, and infinity for text."""
    text = _UNITS.sub("", folded(cell).replace("−", "-"))
    if found := _BOOKKEEPING.fullmatch(text):
        text = f"-{found[1] or found[2]}"
    if text in NO_NUMBER or text in _WORDS:
        return _WORDS.get(text, math.nan)
    if not _NUMBERS[decimal].fullmatch(text):
        return math.inf
    digits = re.sub(rf"[^\de+{decimal}-]", "", text).replace(",", ".")
    return float(digits) / (100 if text.endswith("%") else 1)


def numbers(column: Any, decimal: str) -> Any:
    """`number` for each cell. The plain ones, which are most, are left to Arrow."""
    plain = matching(column, rf"^ *[+-]?\d+(?:[{decimal}]\d+)?(?:[eE][+-]?\d+)? *$")
    text = column.where(plain, "0").str.strip()
    text = text if decimal == "." else text.str.replace(",", ".")
    values = text.astype("float64[pyarrow]").to_numpy(float, copy=True)
    places, spellings = column[~plain].factorize()
    values[~plain] = np.array([number(cell, decimal) for cell in spellings.tolist()])[places]
    return values


def decimal_mark(columns: Mapping[int, Any], delimiter: str) -> tuple[str, dict[int, str]]:
    """The mark with which more cells are numbers, and by column a cell that is left in doubt."""
    votes: Counter[str] = Counter()
    doubtful, grouped = {}, {}
    for k, column in columns.items():
        own = _votes(sample(column))
        if not own and len(marked := column[matching(column, "[.,]")]):
            either_way = matching(marked, _EITHER_WAY)
            own = _votes(sample(marked[~either_way]))
            if not own and either_way.any():
                doubtful[k] = marked[either_way].iloc[0].strip()
                if _has_thousands(column):
                    grouped[k] = "," if "." in doubtful[k] else "."
        votes += own
    if votes["."] != votes[","]:
        mark = votes.most_common()[0][0]
        return mark, {k: doubtful[k] for k, fitting in grouped.items() if fitting != mark}
    if len(marks := {*grouped.values()}) == 1:
        return marks.pop(), {}
    usual = "," if delimiter == ";" else "."
    for cell in (cell for cell in doubtful.values() if _OTHER[usual] in cell):
        raise InputError(f"{cell} could be a decimal or a thousand: give --decimal")
    return usual, doubtful


def _has_thousands(column: Any) -> bool:
    """If 1.375 were a decimal, nearly all values in the hundreds would be whole, and none above."""
    whole, marked = (
        column[matching(column, rf"^\D*[1-9]\d\d{rest}\D*$")].nunique() for rest in ("", r"[.,]\d+")
    )
    return bool(whole > max(2, 4 * marked) and not matching(column, r"\d{4}").any())


def _votes(column: Any) -> Counter[str]:
    marked = [cell for cell in column.tolist() if "." in cell or "," in cell]
    fitting = ([mark for mark in _OTHER if number(cell, mark) < math.inf] for cell in marked)
    return Counter(marks[0] for marks in fitting if len(marks) == 1)


def label_key(cell: str) -> str:
    """The same for two spellings of one label or category, and empty for none."""
    text = folded(cell).replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,15}([.,]0*)?", text, re.ASCII):
        return str(int(re.split("[.,]", text)[0]))
    return "" if text in EMPTY else text


def codes(column: Any) -> Any:
    """Each cell's place among the column's categories in alphabetical order. NaN if it is empty."""
    places, spellings = column.factorize()
    keys = [*map(label_key, spellings.tolist())]
    order = {key: k for k, key in enumerate(sorted({*keys} - {""}))}
    return np.array([order.get(key, math.nan) for key in keys], dtype=float)[places]
