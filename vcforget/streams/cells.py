"""What a column holds, and the numbers in its cells however they are written."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from vcforget.errors import InputError
from vcforget.streams.layout import folded

EMPTY = ("", "na", "n/a", "nan", "null", "#n/a", "<na>", "?")
_NO_NUMBER = (*EMPTY, "none", "-", "--", "–", "—", ".")
_WORDS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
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
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}|\d{4}-\d\d|\d{1,2}:\d\d"
    r"|.*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\d"
)
_DATE_NAME = re.compile(r"\b(date|datetime|timestamp|datum|unixtime)\b|^(time|year|ts|epoch)$| at$")
_ID_NAME = re.compile(r"\b(id|uuid|guid)$|^id\b|^(index|idx|row|no|nr|key|unnamed \d+|)$")
_LEAST_TO_TELL = 10  # rows, for a counter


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
    """The mark with which more cells are numbers. It is never guessed from 1,234 or 1.234 alone."""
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
    return usual if doubtful or votes["."] else "."


def why_no_feature(name: str, sample: Sequence[str], decimal: str) -> str | None:
    """A column is judged by its name and its first cells."""
    words = " ".join(re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))
    filled = [cell for cell in sample if folded(cell) not in _NO_NUMBER]
    numbers = [x for cell in filled if (x := number(cell, decimal)) is not None]
    if _DATE_NAME.search(words) or 2 * sum(bool(_DATE.match(folded(c))) for c in filled) > len(
        filled
    ):
        return "a date or time"
    if _ID_NAME.search(words) and (name or filled):
        return "an id"
    if 2 * len(numbers) < len(filled):
        return "text"
    rises = {b > a if b != a else None for a, b in pairwise(numbers)}
    if len(numbers) >= _LEAST_TO_TELL and rises in ({True}, {False}):
        return "a counter" if all(x.is_integer() for x in numbers) else None
    return None


def label_key(cell: str) -> str:
    """The same for two spellings of one label, and empty for none."""
    text = folded(cell).replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,15}([.,]0*)?", text, re.ASCII):
        return str(int(re.split("[.,]", text)[0]))
    return "" if text in EMPTY else text
