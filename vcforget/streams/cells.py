"""What a column holds, and the numbers in its cells however they are written."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from vcforget.errors import InputError
from vcforget.streams.layout import folded

EMPTY = ("", "na", "n/a", "nan", "null", "#n/a", "<na>", "?")
DATE = "a date or time"
_NO_NUMBER = (*EMPTY, "none", "-", "--", "–", "—", ".")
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
_MONTH = (
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?ember|ober)?"
)
_DATE = re.compile(rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d{{4}}-\d\d$|\d\d?:\d\d|.*\b{_MONTH}\b.*\d")
_SURE_DATE = re.compile(r"date|datetime|timestamp|datum|year")
_LIKELY_DATE = re.compile(r"\b(date|datetime|timestamp|time|unixtime|epoch|ts)\b| at$")
_LIKELY_ID = re.compile(r"\b(uuid|guid|no|nr|key|index|idx|row)$|^id\b|id$|^(unnamed \d+)?$")
_LEAST_TO_TELL = 10  # different values


def number(cell: str, decimal: str) -> float | None:
    """NaN for an empty cell, and None for text."""
    text = _UNITS.sub("", folded(cell).replace("−", "-"))
    if found := _BOOKKEEPING.fullmatch(text):
        text = f"-{found[1] or found[2]}"
    if text in _NO_NUMBER or text in _WORDS:
        return _WORDS.get(text, math.nan)
    if not _NUMBERS[decimal].fullmatch(text):
        return None
    digits = re.sub(rf"[^\de+{decimal}-]", "", text).replace(",", ".")
    return float(digits) / (100 if text.endswith("%") else 1)


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """The mark with which more cells are numbers. 1.234 alone must suit the delimiter."""
    votes, doubtful = dict.fromkeys(".,", 0), {}
    for cell in (cell for cell in cells if "." in cell or "," in cell):
        fitting = [mark for mark in votes if number(cell, mark) is not None]
        if len(fitting) == 1:
            votes[fitting[0]] += 1
        elif fitting and cell.strip() != ".":
            doubtful["," if "," in cell else "."] = cell.strip()
    if votes["."] != votes[","]:
        return max(votes, key=votes.__getitem__)
    usual, other = ",." if delimiter == ";" else ".,"
    if other in doubtful:
        raise InputError(f"{doubtful[other]} could be a decimal or a thousand: give --decimal")
    return usual


def why_no_feature(name: str, sample: Sequence[str]) -> str | None:
    """A column is judged by its first cells. Its name counts only if they bear it out."""
    words = " ".join(re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))
    filled = [cell for cell in sample if folded(cell) not in _NO_NUMBER]
    readings = ([x for cell in filled if (x := number(cell, mark)) is not None] for mark in ".,")
    numbers = max(readings, key=len)
    is_text, distinct = 2 * len(numbers) < len(filled), len({*numbers})
    one_way = distinct > 2 and len({b > a for a, b in pairwise(numbers) if a != b}) == 1
    whole = all(x.is_integer() for x in numbers)
    if _SURE_DATE.fullmatch(words) or 2 * sum(bool(_DATE.match(folded(c))) for c in filled) > len(
        filled
    ):
        return DATE
    if _LIKELY_DATE.search(words) and (is_text or one_way or min(numbers, default=0) > 10_000):
        return DATE
    if "id" in words.split() or (
        filled and _LIKELY_ID.search(words) and whole and 2 * len({*filled}) > len(filled)
    ):
        return "an id"
    if is_text:
        return "text"
    return "a counter" if one_way and whole and distinct >= _LEAST_TO_TELL else None


def falls(dates: Sequence[str]) -> bool:
    """Only dates that begin with the year are compared, since 01/02 is ambiguous."""
    parts = [[*map(int, re.findall(r"\d{1,18}", d))] for d in dates if re.match(r"\s*\d{4}", d)]
    return bool(parts) and parts[0] > parts[-1] and parts == sorted(parts, reverse=True)


def label_key(cell: str) -> str:
    """The same for two spellings of one label, and empty for none."""
    text = folded(cell).replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,15}([.,]0*)?", text, re.ASCII):
        return str(int(re.split("[.,]", text)[0]))
    return "" if text in EMPTY else text
