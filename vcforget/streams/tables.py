"""A table of features and labels, or one column of numbers, from a file as people save them.

One question is asked throughout: does the file leave a doubt that would change the result? Then
the error names the cause, and the flag that settles it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams import labels, rows
from vcforget.streams.columns import (
    CATEGORIES,
    MAX_CATEGORIES,
    NUMBERS,
    Column,
    codes,
    decimal_mark,
    numbers,
)
from vcforget.streams.formats import Options, Sheet, load
from vcforget.streams.layout import listed, place_of

_READINGS = 3  # of a column: as numbers with either decimal mark, and as categories


@dataclass(frozen=True)
class Table:
    rows: Any  # oldest first, with NaN where a cell is empty
    labels: Any  # 1 for the first row's class, and -1 for the other; 0, 1, 2, ...; or any numbers
    label: str
    classes: list[str]  # none if the label is a number
    features: list[str]
    categories: dict[int, int]  # by place among the features: how many, coded 0, 1, 2, ...
    readings: int  # the features that other values in the same columns could have given
    left_out: dict[str, str]  # why, by column
    unlabelled: int  # rows, which were skipped
    source: dict[str, Any]  # the sheet, the order, and the column that showed it
    warnings: list[str]


@dataclass(frozen=True)
class Numbers:
    name: str
    values: Any  # oldest first, with NaN where a cell is empty
    source: dict[str, Any]
    warnings: list[str]


def read(
    path: Path,
    label: str,
    *,
    features: Sequence[str] = (),
    ignore: Sequence[str] = (),
    task: str | None = None,
    **options: Any,
) -> Table:
    """`options` are the fields of `formats.Options`."""
    file = _File(path, label, Options(**options), skips_empty=True)
    asked, unwanted = ({place_of(n, file.sheet.names) for n in each} for each in (features, ignore))
    if asked - file.others.keys():
        raise InputError("the label cannot be a feature")
    used, left_out, counted = list[Column](), {}, 0
    for k, column in file.others.items():
        if k in unwanted or (asked and k not in asked):
            left_out[column.name] = "not wanted"
        elif k == 0 and not file.sheet.names[0]:
            left_out[column.name] = "row names"
        elif column.kind in (NUMBERS, CATEGORIES) or (asked and column.kind != "empty"):
            used, counted = [*used, column], counted + 1
        else:
            left_out[column.name], counted = column.kind, counted + 1
    if not used:
        reasons = "".join(f"; {name} is {why}" for name, why in left_out.items())
        raise InputError(f"no column is a feature{reasons}. One needs numbers, or text that recurs")
    target, places = file.target, file.places
    is_number = labels.are_numbers(target, task)
    texts = [c for c in used if c.kind in (CATEGORIES, "text")]
    coded = {c: codes(c.cells.iloc[places]) for c in texts if c.cells.nunique() <= MAX_CATEGORIES}
    values = coded | file.numbers([c for c in used if c not in coded] + [target] * is_number)
    y, classes, warnings = (
        (values[target], [], []) if is_number else labels.as_classes(target, places)
    )
    known = ~np.isnan(y)
    return Table(
        _only(np.column_stack([values.pop(column) for column in used]), known),
        y[known],
        target.name,
        classes,
        features=[column.name for column in used],
        categories={used.index(c): int(np.nanmax(coded[c])) + 1 for c in coded},
        readings=_READINGS * counted,
        left_out=left_out,
        unlabelled=file.valueless + int((~known).sum()),
        source=file.source,
        warnings=file.warnings + warnings,
    )


def read_column(path: Path, name: str | None = None, **options: Any) -> Numbers:
    """The column with this name, or else the only column of numbers."""
    file = _File(path, name, Options(**options), skips_empty=False)
    values = file.numbers([file.target])[file.target]
    return Numbers(file.target.name, values, file.source, file.warnings)


class _File:
    """The column that is wanted, the others, and the places of the rows of data, oldest first."""

    def __init__(self, path: Path, wanted: str | None, options: Options, skips_empty: bool) -> None:
        self.sheet, self._decimal = load(path, wanted, options), options.decimal
        names, place = self.sheet.names, place_of(wanted, self.sheet.names) if wanted else None
        frame = _checked(self.sheet, options.skip_rows)
        valueless = np.isnan(codes(frame[place])) if skips_empty else np.zeros(len(frame), bool)
        if valueless.all():
            raise InputError(f"every cell of {wanted!r} is empty")
        frame, self.valueless = _only(frame, ~valueless), int(valueless.sum())
        self.others = {k: Column(names[k] or f"column {k + 1}", frame[k]) for k in frame}
        self.target = self.others.pop(self._only_numbers() if place is None else place)
        others = [*self.others.values()]
        stray = rows.strays(self.target, others) & (not options.all_rows)
        # A footer or a row of units needs no question if it has nothing to mistake for a value.
        if len(doubts := frame.index[stray & ~np.isnan(self.target.values)]):
            raise InputError(
                f"row {doubts[0]} looks like a summary or a note: {listed([*frame.loc[doubts[0]]])}"
                f". Give --skip-rows {' '.join(map(str, doubts[:20]))}, or --all-rows if it is data"
            )
        order, said, by = rows.time_order(others, options.newest_first)
        self.places = np.arange(len(frame))[order][~stray[order]]
        self.source = {"sheet": self.sheet.name, "order": said, "ordered_by": by}
        reordered = f"rows were read in the order of {by!r}: see --newest-first and --oldest-first"
        self.warnings = [reordered] if by and said != "oldest first" else []

    def _only_numbers(self) -> int:
        found = [k for k in self.others if k or self.sheet.names[0]]
        if len(found) > 1:  # a run that diverged has little but NaN or infinity
            diverged = [k for k in found if self.others[k].mostly("(?i)^(?:nan|-?inf.*)$")]
            found = [k for k in found if self.others[k].kind == NUMBERS or k in diverged]
        if len(found) != 1:
            raise InputError(f"say with --column which column is meant: {listed(self.sheet.names)}")
        return int(found[0])

    def numbers(self, columns: list[Column]) -> dict[Column, Any]:
        delimiter, values = self.sheet.delimiter, {}
        mark = self._decimal or ("." if delimiter is None else decimal_mark(columns, delimiter))
        for column in columns:
            values[column] = numbers(cells := column.cells.iloc[self.places], mark)
            for row, cell in cells[np.isinf(values[column])].items():
                raise InputError(
                    f"row {row}, column {column.name!r}: {cell[:40]!r} is not a finite number "
                    f"(--decimal is {mark!r}). Mend it, or see --skip-rows, --delimiter, "
                    "--encoding, and for a feature --ignore"
                )
        return values


def _checked(sheet: Sheet, skip_rows: Sequence[int]) -> Any:
    """The cells, if every row fits the header. In a single column, a blank row is an empty cell."""
    frame, width = _only(sheet.cells, ~sheet.cells.index.isin(skip_rows)), len(sheet.names)
    if not (filled := (frame != "").astype(bool)).any(axis=None):
        raise InputError("there are no rows under the header")
    faults = {"has more cells than the header": filled.iloc[:, width:].any(axis=1)}
    if sheet.delimiter == " " and sheet.names[-1]:
        faults["lacks a cell, and spaces do not say which"] = filled[0] & ~filled[width - 1]
    if sheet.delimiter:  # a cell may have several lines, but hardly ones that are whole rows
        line = rf"\n(?:[^\n{sheet.delimiter}]*[{sheet.delimiter}]){{{min(width - 1, 9)}}}"
        swallows = frame.apply(lambda cells: cells.str.contains(line)).astype(bool)
        faults["has a stray quote, which swallows later rows"] = swallows.any(axis=1)
    for fault, found in faults.items():
        if found.any():
            raise InputError(f"row {found.idxmax()} {fault}")
    used = [k for k, name in enumerate(sheet.names) if name or filled[k].any()]
    return _only(frame[used], filled.any(axis=1) | (len(used) == 1))


def _only(table: Any, kept: Any) -> Any:
    return table if kept.all() else table[kept]  # which would copy every cell
