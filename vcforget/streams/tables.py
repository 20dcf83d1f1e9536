"""A table of features and labels, or one column of numbers, from a file as people save them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from vcforget.errors import InputError
from vcforget.streams import cells, formats
from vcforget.streams.columns import CATEGORIES, NUMBERS, Column, time_order
from vcforget.streams.layout import listed, place_of
from vcforget.streams.stumps import MAX_FEATURES
from vcforget.streams.tournament import MAX_CLASSES

_RARE = 10  # rows
_READINGS = 3  # of a column: as numbers with either decimal mark, and as categories


@dataclass(frozen=True)
class Options:
    """What the user says about a file. None leaves it to the file."""

    header: bool = True
    newest_first: bool | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Table:
    rows: Any  # oldest first, with NaN where a cell is empty
    labels: Any  # 1 for the first row's class, and -1 for the other; or 0, 1, 2, ...
    label: str
    classes: list[str]
    features: list[str]
    categories: dict[int, int]  # by place among the features: how many, coded 0, 1, 2, ...
    readings: int  # the features that other values in the same columns could have given
    left_out: dict[str, str]  # why, by column
    unlabelled: int  # rows, which were skipped
    warnings: list[str]


@dataclass(frozen=True)
class Numbers:
    name: str
    values: Any  # oldest first, with NaN where a cell is empty
    warnings: list[str]


def read(
    path: Path,
    label: str,
    *,
    features: Sequence[str] = (),
    ignore: Sequence[str] = (),
    **options: Any,
) -> Table:
    """`options` are the fields of `Options`."""
    with _naming(path):
        return _Reader(path, label, Options(**options)).table(label, features, ignore)


def read_column(path: Path, name: str | None = None, **options: Any) -> Numbers:
    """The column with this name, or else the only column of numbers."""
    with _naming(path):
        return _Reader(path, name, Options(**options)).column(name)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


class _Reader:
    def __init__(self, path: Path, wanted: str | None, options: Options) -> None:
        sheet = formats.load(path, wanted, header=options.header, encoding=options.encoding)
        self._names, self._delimiter, self._options = sheet.names, sheet.delimiter, options
        if wanted is not None:
            place_of(wanted, sheet.names)
        filled = {k: cells.filled(column) for k, column in sheet.cells.items()}
        rows, width = sheet.cells.index, len(sheet.names)
        if (extra := np.any([filled[k] for k in filled if k >= width], axis=0)).any():
            raise InputError(f"row {rows[extra.argmax()]} has more cells than the header")
        short = filled[0] & ~filled[width - 1]
        if sheet.delimiter == " " and sheet.names[-1] and short.any():
            raise InputError(
                f"row {rows[short.argmax()]} lacks a cell, and spaces do not say which"
            )
        self._columns = [
            Column(name or f"column {k + 1}", sheet.cells[k]) for k, name in enumerate(sheet.names)
        ]
        self._keep(np.any([*filled.values()], axis=0))
        if not len(self._columns[0].cells):
            raise InputError("there are no rows under the header")
        self._warnings: list[str] = []

    def _keep(self, rows: Any) -> None:
        if not rows.all():
            for column in self._columns:
                column.cells = column.cells[rows]

    def column(self, name: str | None) -> Numbers:
        if name is not None:
            places = [place_of(name, self._names)]
        elif len(places := [*range(len(self._columns))]) > 1:
            places = [k for k in places if self._names[k] and self._columns[k].kind == NUMBERS]
        if len(places) != 1:
            raise InputError(f"say which column is meant; the columns are {listed(self._names)}")
        self._require_no_swallowed_rows(places[0])
        values = self._values(places, self._order(places[0]), categories=False)[:, 0]
        return Numbers(self._columns[places[0]].name, values, self._warnings)

    def table(self, label: str, features: Sequence[str], ignore: Sequence[str]) -> Table:
        place = place_of(label, self._names)
        asked, unwanted = ({place_of(n, self._names) for n in each} for each in (features, ignore))
        if place in asked:
            raise InputError("the label cannot be a feature")
        self._require_no_swallowed_rows(place)
        codes = cells.codes(self._columns[place].cells)
        self._keep(labelled := ~np.isnan(codes))
        order = self._order(place)
        labels, classes, doubts = _labels(self._columns[place], codes[labelled], order)
        self._warnings += doubts
        used, left_out, uncounted = [], {}, 1
        for k, column in enumerate(self._columns):
            if k == place:
                continue
            if not self._names[k] and not cells.filled(column.cells).any():
                uncounted += 1  # a delimiter at the end of each line, which is not worth a word
            elif k in unwanted or (asked and k not in asked):
                left_out[k], uncounted = "not wanted", uncounted + 1
            elif k == 0 and not self._names[k]:
                left_out[k], uncounted = "row names", uncounted + 1
            elif not asked and column.kind not in (NUMBERS, CATEGORIES):
                left_out[k] = column.kind
            elif column.is_empty:
                left_out[k] = "empty"
            else:
                used.append(k)
        said = {self._columns[k].name: why for k, why in left_out.items()}
        if not used:
            reasons = "".join(f"; {name} is {why}" for name, why in said.items())
            raise InputError(
                f"no column is a feature{reasons}. One needs numbers, or categories that recur"
            )
        if len(used) > MAX_FEATURES:
            raise InputError(f"a table may have {MAX_FEATURES} features, and this has {len(used)}")
        rows = self._values(used, order, categories=True)
        coded = [j for j, k in enumerate(used) if self._columns[k].has_categories]
        return Table(
            rows,
            labels,
            self._columns[place].name,
            classes,
            features=[self._columns[k].name for k in used],
            categories={j: int(np.nanmax(rows[:, j])) + 1 for j in coded},
            readings=_READINGS * (len(self._columns) - uncounted),
            left_out=said,
            unlabelled=int((~labelled).sum()),
            warnings=self._warnings,
        )

    def _order(self, predicted: int) -> Any:
        if self._options.newest_first is not None:
            return slice(None, None, -1 if self._options.newest_first else 1)
        order, said = time_order([c for k, c in enumerate(self._columns) if k != predicted])
        self._warnings += said
        return order

    def _values(self, places: list[int], order: Any, categories: bool) -> Any:
        columns = [self._columns[k] for k in places]
        numeric = {
            j: c.cells for j, c in enumerate(columns) if not (categories and c.has_categories)
        }
        mark = self._options.decimal or "."
        if self._delimiter and not self._options.decimal:
            mark, doubtful = cells.decimal_mark(numeric, self._delimiter)
            self._warnings += [
                f"column {columns[j].name!r}: {cell} could be a decimal or a thousand, and was "
                f"read as {cells.number(cell, mark):g}. --decimal says which mark is the decimal"
                for j, cell in doubtful.items()
            ]
        rows = np.empty((len(columns[0].cells), len(columns)))
        for j, column in enumerate(columns):
            values = (
                cells.numbers(column.cells, mark) if j in numeric else cells.codes(column.cells)
            )
            if (wrong := np.isinf(values)).any():
                row = column.cells.index[wrong.argmax()]
                raise InputError(
                    f"row {row}, column {column.name!r}: {column.cells[row][:40]!r} is not a "
                    f"finite number (--decimal is {mark!r}). Mend it, or leave the column out"
                )
            rows[:, j] = values[order]
        return rows

    def _require_no_swallowed_rows(self, place: int) -> None:
        """A cell may have several lines, but not ones with a row's delimiters and a label."""
        labels = {*map(cells.label_key, cells.sample(self._columns[place].cells))} - {""}
        for column in self._columns if self._delimiter else []:
            for row, cell in column.cells[column.cells.str.contains("\n", regex=False)].items():
                pieces = map(cells.label_key, re.split(f"[\n{self._delimiter}]", cell))
                if cell.count(self._delimiter) >= len(self._names) - 1 and labels & {*pieces}:
                    raise InputError(f"row {row} has a stray quote, which swallows later rows")


def _labels(column: Column, codes: Any, order: Any) -> tuple[Any, list[str], list[str]]:
    """The labels in time order, the classes as they are first written, and warnings."""
    if not len(codes):
        raise InputError(f"every cell of the label {column.name!r} is empty")
    places = pd.factorize(codes[order])[0]
    _, firsts, counts = np.unique(places, return_index=True, return_counts=True)
    written = column.cells.iloc[np.arange(len(codes))[order][firsts]].str.strip()
    said, count = f"the label {column.name!r}", len(counts)
    if not 1 < count <= min(MAX_CLASSES, max(2, len(codes) / 2)) or (counts > 1).sum() <= 2 < count:
        found = "only one" if count == 1 else count
        raise InputError(
            f"{said} needs 2 to {MAX_CLASSES} classes that recur, and has {found}: "
            + _origins(written)
        )
    if count == 2:
        return 1.0 - 2 * places, written.tolist(), []
    rare = written[(counts < _RARE) & (100 * counts < counts.max())]
    warning = f"{said} has rare classes, which may be slips: {_origins(rare)}"
    return places.astype(float), written.tolist(), [warning] if len(rare) else []


def _origins(written: Any) -> str:
    shown = ", ".join(f"{text[:30]!r} (from row {row})" for row, text in written[:4].items())
    return shown + ", ..." * (len(written) > 4)
