"""The cells of a file, as text. Libraries unpack it, decode it and parse each format."""

import csv
import io
import re
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa
from charset_normalizer import from_bytes
from pyarrow.parquet import ParquetFile
from scipy.io.arff import loadarff
from xopen import xopen

from vcforget.errors import InputError
from vcforget.streams import layout

MAX_BYTES, MAX_UNPACKED_BYTES, MAX_WORKBOOK_BYTES, MAX_PARQUET_CELLS = 2**31, 2**29, 2**28, 10**8
_BLOCK_BYTES, _CHUNK_CELLS = 2**20, 500_000
_TEXT = pd.ArrowDtype(pa.string())
_SUFFIX = re.compile(r"\.(xlsx|xlsm|parquet|pq|arff)(\.(gz|bz2|xz|zst))?$")
_INDEX = "__index_level_0__"  # what pandas calls an unnamed index in Parquet
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "cp949", "gb18030")
_NO_LOOKS: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": 10}


@dataclass(frozen=True)
class Sheet:
    names: list[str]
    cells: Any  # a frame of text, indexed by row as a spreadsheet numbers them
    delimiter: str = ""  # none if the format has numbers of its own


def load(path: Path, wanted: str | None, *, header: bool, encoding: str | None) -> Sheet:
    """The table that has the column `wanted`. The path `-` is standard input."""
    suffix = _SUFFIX.search(path.name.lower())
    try:
        if not (data := _unpacked(path)):
            raise InputError("the file is empty")
        match suffix and suffix[1]:
            case "xlsx" | "xlsm":
                return _workbook(data, wanted, header)
            case "parquet" | "pq":
                return _parquet(data)
            case "arff":
                return _arff(_decoded(data, wanted, encoding))
        return _delimited(_decoded(data, wanted, encoding), wanted, header)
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


def _decoded(data: bytes, wanted: str | None, encoding: str | None) -> io.TextIOWrapper:
    """A table is not prose: the library is to ask which encoding fits, and not how it looks."""
    name = wanted or ""
    page = [page for page in _CODE_PAGES if name.encode(page, "ignore").decode(page) == name][:1]
    likely = ["utf_8", "utf_16", "utf_32", *page, "latin_1"]
    encoding = encoding or from_bytes(data, cp_isolation=likely, **_NO_LOOKS)[0].encoding
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _delimited(text: io.TextIOWrapper, wanted: str | None, header: bool) -> Sheet:
    grids: dict[str, layout.Grid] = {delimiter: [] for delimiter in ",;\t| "}
    start = text.tell() if text.read(1) == "\ufeff" else 0
    for delimiter, grid in grids.items():
        text.seek(start)
        with suppress(csv.Error):  # the wrong delimiter, or a fault that pandas will name
            grid += islice(
                csv.reader(text, delimiter=delimiter, skipinitialspace=True), layout.ROWS
            )
    found = layout.find(grids, wanted, header)
    width = 1 + max(map(len, [*grids[found.key][found.skipped :], found.names]))
    text.seek(start)
    try:
        chunks = pd.read_csv(
            text,
            sep=found.key,
            names=range(width),  # with a spare column, which shows a row that is too long
            skiprows=found.skipped,
            dtype=_TEXT,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            chunksize=_CHUNK_CELLS // width + 1,
        )
        cells = pd.concat(chunks)
    except pd.errors.ParserError as error:
        message = re.sub(
            r".*fields in line (\d+).*", r"row \1 has more cells than the header", str(error)
        )
        if row := re.search(r"inside string starting at row (\d+)", message):
            message = f"row {int(row[1]) + 1} opens a quotation that never closes"
        raise InputError(message.strip()) from None
    cells.index += found.skipped + 1
    return Sheet(found.names, cells, found.key)


def _workbook(data: bytes, wanted: str | None, header: bool) -> Sheet:
    size = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
    _require_at_most(MAX_WORKBOOK_BYTES, size, "bytes in a workbook, unpacked")
    with warnings.catch_warnings(action="ignore"):  # about styles
        sheets = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=str, na_filter=False, engine="openpyxl"
        )
    grids = {
        name: each[: layout.ROWS].fillna("").to_numpy().tolist() for name, each in sheets.items()
    }
    found = layout.find(grids, wanted, header)
    cells = sheets[found.key][found.skipped :].fillna("").astype(_TEXT)
    return Sheet(found.names, cells.set_axis(cells.index + 1))


def _parquet(data: bytes) -> Sheet:
    file = ParquetFile(pa.BufferReader(data))
    _require_at_most(MAX_PARQUET_CELLS, file.metadata.num_rows * file.metadata.num_columns, "cells")
    unlike_cells = re.compile("list|struct|map|binary|extension")
    flat = [field.name for field in file.schema_arrow if not unlike_cells.search(str(field.type))]
    flat.sort(key=lambda name: name != _INDEX)
    table = file.read(flat).cast(pa.schema((name, pa.string()) for name in flat))
    return _named(table.to_pandas(types_mapper=pd.ArrowDtype, ignore_metadata=True))


def _arff(text: io.TextIOWrapper) -> Sheet:
    records = loadarff(text)[0]
    return _named(pd.DataFrame({name: records[name].astype(str) for name in records.dtype.names}))


def _named(frame: Any) -> Sheet:
    names = ["" if name == _INDEX else name for name in frame]
    cells = frame.astype(_TEXT).fillna("").set_axis(range(len(names)), axis=1)
    return Sheet(names, cells.set_axis(cells.index + 1))
