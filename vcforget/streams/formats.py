"""The cells of a file, as text. Libraries unpack it, decode it and parse each format."""

import csv
import io
import re
import sys
import warnings
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import chardet
import pandas as pd
import pyarrow as pa
from clevercsv import Detector
from pyarrow.parquet import ParquetFile
from scipy.io.arff import loadarff
from xopen import xopen

from vcforget.errors import InputError
from vcforget.streams.layout import TOP, find_header, sheet_meant

MAX_BYTES, MAX_UNPACKED_BYTES, MAX_WORKBOOK_BYTES, MAX_PARQUET_CELLS = 2**31, 2**29, 2**28, 10**8
_BLOCK_BYTES, _CHUNK_CELLS, _SNIFFED_CHARACTERS = 2**20, 500_000, 30_000
_TEXT = pd.ArrowDtype(pa.string())
_NO_DELIMITER = "\x1f"  # which no text has
_INDEX = "__index_level_0__"  # what pandas calls an unnamed index in Parquet


class Sheet(NamedTuple):
    names: list[str]
    cells: Any  # a frame of text, indexed by row as a spreadsheet numbers them
    name: str | None = None  # in a workbook
    delimiter: str | None = None  # in text, where it is empty for one column


class Options(NamedTuple):
    """What the user says about a file. None leaves it to the file."""

    header: bool = True
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    newest_first: bool | None = None
    skip_rows: tuple[int, ...] = ()
    all_rows: bool = False


def load(path: Path, wanted: str | None, options: Options) -> Sheet:
    """The table that has the column `wanted`. The path `-` is standard input."""
    suffixes = {suffix.lower() for suffix in path.suffixes}
    try:
        if not (data := _unpacked(path)):
            raise InputError("the file is empty")
        if suffixes & {".xlsx", ".xlsm"}:
            return _workbook(data, wanted, options.header, options.sheet)
        if suffixes & {".parquet", ".pq"}:
            return _parquet(data)
        encoding = options.encoding or chardet.detect(data, max_bytes=len(data))["encoding"]
        if not encoding:
            raise InputError("it is not text: give --encoding, or save the table as CSV")
        text = re.sub("\r\n?", "\n", data.decode(encoding)).lstrip("\ufeff").rstrip("\n ")
        del data  # which may be large
        if ".arff" in suffixes:
            records = loadarff(io.StringIO(text))[0]
            return _named(pd.DataFrame({k: records[k].astype(str) for k in records.dtype.names}))
        return _delimited(text, wanted, options.header, options.delimiter)
    except InputError:
        raise
    except Exception as error:  # on a damaged file, each library raises what it likes
        cause = getattr(error, "strerror", None) or str(error).strip() or "it is cut short"
        raise InputError(f"it cannot be read: {cause}") from None


def _require_at_most(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise InputError(f"it is past the limit of {limit:,} {what}")


def _unpacked(path: Path) -> bytes:
    source, size = (sys.stdin.buffer, 0) if str(path) == "-" else (path, path.stat().st_size)
    _require_at_most(MAX_BYTES, size, "bytes")
    data = io.BytesIO()
    with xopen(source, "rb", threads=0) as file:
        while data.write(file.read(_BLOCK_BYTES)):
            _require_at_most(max(MAX_UNPACKED_BYTES, size), data.tell(), "bytes, unpacked or piped")
    return data.getvalue()


def _delimited(text: str, wanted: str | None, header: bool, delimiter: str | None) -> Sheet:
    lines = text[:_BLOCK_BYTES].replace("\0", "").split("\n")[:TOP]
    dialect = Detector().detect("\n".join(lines)[:_SNIFFED_CHARACTERS], delimiters=[*",;\t| "])
    delimiter = delimiter or (dialect and dialect.delimiter) or _NO_DELIMITER
    top = [*csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    is_split = sum(len(row) > 1 for row in top) > sum(len(row) == 1 for row in top)
    if not is_split or len((found := find_header(top, wanted, header, delimiter))[0]) < 2:
        # One column, maybe with decimal commas. Blank lines between all its rows are no gaps.
        if "\n" not in text.lstrip().replace("\n\n", ""):
            text = text.replace("\n\n", "\n")
        top = [*csv.reader(text.split("\n", TOP)[:TOP], delimiter=(delimiter := _NO_DELIMITER))]
        found = find_header(top, wanted, header)
    names, skipped = found
    try:
        chunks = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=delimiter,
            names=range(width := 1 + max(map(len, top))),  # a spare column shows a row too long
            skiprows=skipped,
            dtype=_TEXT,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            chunksize=_CHUNK_CELLS // width + 1,
        )
        cells = pd.concat(_numbered(chunk, skipped) for chunk in chunks)
        return Sheet(names, cells, delimiter=delimiter.strip(_NO_DELIMITER))
    except pd.errors.ParserError as error:
        if row := re.search(r"fields in line (\d+)", str(error)):
            raise InputError(f"row {row[1]} has more cells than the header") from None
        if row := re.search(r"inside string starting at row (\d+)", str(error)):
            raise InputError(f"row {int(row[1]) + 1} opens a quotation that never closes") from None
        raise


def _workbook(data: bytes, wanted: str | None, header: bool, sheet: str | None) -> Sheet:
    size = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
    _require_at_most(MAX_WORKBOOK_BYTES, size, "bytes in a workbook, unpacked")
    with warnings.catch_warnings(action="ignore"):  # about styles
        frames = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=str, na_filter=False, engine="openpyxl"
        )
    tops = {name: frame[:TOP].fillna("").to_numpy().tolist() for name, frame in frames.items()}
    name = sheet_meant(tops, sheet, wanted, header)
    names, skipped = find_header(tops[name], wanted, header)
    return Sheet(names, _numbered(frames[name][skipped:]), name)


def _parquet(data: bytes) -> Sheet:
    file = ParquetFile(pa.BufferReader(data))
    _require_at_most(MAX_PARQUET_CELLS, file.metadata.num_rows * file.metadata.num_columns, "cells")
    unlike_cells = re.compile("list|struct|map|binary|extension")
    flat = [field.name for field in file.schema_arrow if not unlike_cells.search(str(field.type))]
    flat.sort(key=lambda name: name != _INDEX)
    table = file.read(flat).cast(pa.schema((name, pa.string()) for name in flat))
    return _named(table.to_pandas(types_mapper=pd.ArrowDtype, ignore_metadata=True))


def _named(frame: Any) -> Sheet:
    return Sheet(["" if name == _INDEX else name for name in frame], _numbered(frame))


def _numbered(frame: Any, skipped: int = 0) -> Any:
    frame = frame.astype(_TEXT).fillna("").apply(lambda cells: cells.str.strip())
    return frame.set_axis(frame.index + skipped + 1).set_axis(range(frame.shape[1]), axis=1)
