"""A table of features and two labels, read from a file as people save them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from vcforget.errors import InputError
from vcforget.streams import cells, layout
from vcforget.streams.layout import Layout, place_of
from vcforget.streams.stumps import MAX_FEATURES

_CHUNK_CELLS = 500_000


@dataclass(frozen=True)
class Table:
    rows: Any  # NaN where a cell is empty
    labels: Any  # 1 for the first row's class, and -1 for the other
    label: str
    classes: list[str]
    features: list[str]
    left_out: dict[str, str]  # why, by column
    unlabelled: int  # rows, which were skipped
    falling_dates: str | None  # the name of a date column that runs newest first


def read(
    path: Path,
    label: str,
    *,
    features: Sequence[str] = (),
    ignore: Sequence[str] = (),
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    try:
        found = layout.find(path, label, encoding)
        return _Reader(path, found, label, decimal).table(features, ignore)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


class _Reader:
    def __init__(self, path: Path, found: Layout, label: str, decimal: str | None) -> None:
        self._path, self._layout, self._label = path, found, place_of(label, found.names)
        if not found.sample:
            raise InputError("there are no rows under the header")
        self._names = [name or f"column {k + 1}" for k, name in enumerate(found.names)]
        self._first = [
            [row[k] for row in found.sample if k < len(row)] for k in range(len(found.names))
        ]
        self._decimal = decimal or ""  # else the features' cells decide
        self._classes: dict[str, tuple[str, int]] = {}  # by key: as first written, and in which row

    def _left_out(self, features: Sequence[str], ignore: Sequence[str]) -> dict[int, str]:
        names = self._layout.names
        asked, unwanted = ({place_of(name, names) for name in each} for each in (features, ignore))
        if self._label in asked:
            raise InputError("the label cannot be a feature")
        reasons: dict[int, str | None] = {}
        for k in (k for k in range(len(names)) if k != self._label):
            if k in unwanted or (asked and k not in asked):
                reasons[k] = "not wanted"
            elif not asked:
                reasons[k] = cells.why_no_feature(names[k], self._first[k])
        return {k: reason for k, reason in reasons.items() if reason}

    def table(self, features: Sequence[str], ignore: Sequence[str]) -> Table:
        left_out = self._left_out(features, ignore)
        used = [k for k in range(len(self._names)) if k != self._label and k not in left_out]
        if len(used) > MAX_FEATURES:
            raise InputError(f"a table may have {MAX_FEATURES} features, and this has {len(used)}")
        written = (cell for k in used for cell in self._first[k])
        self._decimal = self._decimal or cells.decimal_mark(written, self._layout.delimiter)
        blocks, keys, unlabelled = [], [], 0
        for chunk in self._chunks():
            key = self._keys(chunk[self._label])
            others = chunk[key == ""].drop(columns=self._label).astype("string").fillna("")
            unlabelled += sum(bool("".join(row).strip()) for row in others.to_numpy())
            chunk = chunk[key != ""]
            blocks.append(
                np.column_stack(
                    [np.empty((len(chunk), 0)), *(self._numbers(chunk[k], k) for k in used)]
                )
            )
            keys.append((key[key != ""] == next(iter(self._classes), "")).to_numpy())
        self._require_two_classes()
        rows = np.concatenate(blocks)
        filled = ~np.isnan(rows).all(axis=0)
        left_out |= {k: "empty" for k, full in zip(used, filled, strict=True) if not full}
        names = [self._names[k] for k in used if k not in left_out]
        # A delimiter at the end of each line makes a column of nothing, which is not worth a word.
        said = {
            self._names[k]: why
            for k, why in sorted(left_out.items())
            if self._layout.names[k] or why != "empty"
        }
        if not names:
            reasons = "".join(f"; {name} is {why}" for name, why in said.items())
            raise InputError(f"no column is a feature{reasons}. Name them with --features")
        return Table(
            rows if filled.all() else rows[:, filled],
            np.where(np.concatenate(keys), 1.0, -1.0),
            self._names[self._label],
            [written for written, _ in self._classes.values()],
            *(names, said, unlabelled, self._falling()),
        )

    def _chunks(self) -> Iterator[Any]:
        """Parts of the table, indexed by row number. Spare columns show rows that are too long."""
        found, width = self._layout, len(self._names)
        widest = max(width, *map(len, found.sample)) + 1
        with self._path.open(encoding=found.encoding, errors="replace") as file:
            for _ in range(found.lines_before_data):
                file.readline()
            try:
                chunks = pd.read_csv(
                    file,
                    sep=found.delimiter,
                    names=range(widest),
                    dtype={self._label: str},
                    decimal=self._decimal if self._decimal != found.delimiter else ".",
                    keep_default_na=False,
                    na_values=[""],
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    low_memory=False,
                    chunksize=max(_CHUNK_CELLS // widest, 1),
                )
                for chunk in chunks:
                    chunk.index += found.lines_before_data + 1
                    self._require_whole_rows(chunk)
                    yield chunk
            except pd.errors.ParserError as error:
                raise InputError(_parser_message(error, found.lines_before_data)) from None

    def _require_whole_rows(self, chunk: Any) -> None:
        width, delimiter = len(self._names), self._layout.delimiter
        if (extra := chunk.iloc[:, width:].notna().any(axis=1)).any():
            raise InputError(f"row {extra.idxmax()} has more cells than the header")
        short = chunk[0].notna() & chunk[width - 1].isna()
        if delimiter == " " and self._layout.names[-1] and short.any():
            raise InputError(f"row {short.idxmax()} lacks a cell, and spaces do not say which")
        for _, column in chunk.select_dtypes(exclude=["number", "bool"]).items():
            text = column.dropna().astype(str)
            for row, cell in text[text.str.contains("\n", regex=False)].items():
                if cell.count(delimiter) >= width - 1 and self._holds_a_label(cell):
                    raise InputError(
                        f"row {row} has a stray quote, which swallows the rows after it"
                    )

    def _holds_a_label(self, cell: str) -> bool:
        pieces = re.split(f"[\n{self._layout.delimiter}]", cell)
        return not self._first_labels.isdisjoint(map(cells.label_key, pieces))

    @cached_property
    def _first_labels(self) -> set[str]:
        return {*map(cells.label_key, self._first[self._label])} - {""}

    def _keys(self, column: Any) -> Any:
        written = column.fillna("")
        by_spelling = {cell: cells.label_key(cell) for cell in written.unique()}
        keys = written.map(by_spelling)
        for row, key in keys[keys != ""].drop_duplicates().items():
            if "\ufffd" in key:
                raise InputError(f"row {row} is not in {self._layout.encoding}: give --encoding")
            self._classes.setdefault(key, (written[row].strip(), row))
        if len(self._classes) > 2:
            self._require_two_classes()
        return keys

    def _require_two_classes(self) -> None:
        name, count = self._names[self._label], len(self._classes)
        if count == 0:
            raise InputError(f"every cell of the label {name!r} is empty")
        if count != 2:
            listed = [f"{text[:30]!r} (from row {row})" for text, row in self._classes.values()]
            shown = ", ".join(listed[:4]) + ", ..." * (count > 4)
            found = "only one" if count == 1 else count
            raise InputError(f"the label {name!r} needs two classes, and has {found}: {shown}")

    def _numbers(self, column: Any, k: int) -> Any:
        if column.dtype.kind in "biuf" and self._decimal != self._layout.delimiter:
            values, wrong = column.to_numpy(dtype=float), np.zeros(len(column), bool)
        else:
            text = column.astype("string").fillna("").astype(object)
            read = {cell: cells.number(cell, self._decimal) for cell in text.unique()}
            wrong = text.isin([cell for cell, x in read.items() if x is None]).to_numpy()
            values = text.map(read).to_numpy(dtype=float, na_value=math.nan)
        if (wrong := wrong | np.isinf(values)).any():
            row = column.index[wrong.argmax()]
            raise InputError(
                f"row {row}, column {self._names[k]!r}: {str(column[row])[:40]!r} is not a finite "
                f"number (the decimal mark is {self._decimal!r}). Mend it, or --ignore the column"
            )
        return values

    def _falling(self) -> str | None:
        for name, column in zip(self._names, self._first, strict=True):
            if cells.falls(column) and cells.why_no_feature(name, column) == cells.DATE:
                return name
        return None


def _parser_message(error: Exception, offset: int) -> str:
    if found := re.search(r"fields in line (\d+)", str(error)):
        return f"row {int(found[1]) + offset} has more cells than the header"
    if found := re.search(r"inside string starting at row (\d+)", str(error)):
        return f"row {int(found[1]) + offset + 1} opens a quotation that never closes"
    return str(error).strip()
