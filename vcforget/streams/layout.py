"""Finding a table's encoding, delimiter and header in the first part of its file."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from vcforget.errors import InputError

MAX_BYTES = 2**31
_HEAD_BYTES, _MAX_TITLE_ROWS = 2**18, 100
_ANY_MESS = 10  # a table is not prose, so no encoding is ruled out for looking odd
_DELIMITERS = ",;\t| "


@dataclass(frozen=True)
class Layout:
    encoding: str
    delimiter: str
    lines_before_data: int
    names: list[str]
    sample: list[list[str]]  # the first rows under the header


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("\ufeff", "").casefold().split())


def place_of(name: str, names: list[str]) -> int:
    """Spaces and letter case matter only to tell two columns apart."""
    found = [k for k, each in enumerate(names) if folded(each) == folded(name)]
    found = found if len(found) == 1 else [k for k in found if names[k] == name] or found
    if not found:
        raise InputError(f"there is no column {name!r}; the columns are {_listed(names)}")
    if len(found) > 1:
        raise InputError(f"columns {found[0] + 1} and {found[1] + 1} are both named {name!r}")
    return found[0]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30]) + ", ..." * (len(names) > 30)


def find(path: Path, label: str, encoding: str | None) -> Layout:
    text, encoding = _head(path, label, encoding)
    tables = {delimiter: _records(text, delimiter) for delimiter in _DELIMITERS}
    if not tables[","]:
        raise InputError("the file is empty")
    headers = []
    for delimiter, records in tables.items():
        for place, (line, cells) in enumerate(records[:_MAX_TITLE_ROWS]):
            names = _uncommented(cells, delimiter)
            if folded(label) in map(folded, names):
                sample = [row for _, row in records[place + 1 :]]
                layout = Layout(encoding, delimiter, line, names, sample)
                if delimiter != " " or _is_as_wide(layout):
                    headers.append(((*_fit(layout), not cells[0].startswith("#")), layout))
    if not headers:
        place_of(label, _likely_header(tables.values()))
        raise InputError(f"the header is not in the first {_MAX_TITLE_ROWS} rows")
    found = max(headers, key=lambda pair: pair[0])[1]
    k = [*map(folded, found.names)].index(folded(label))
    if _numbers_in(found.names) and any(row[k : k + 1] == [found.names[k]] for row in found.sample):
        raise InputError(f"{label!r} is a value in the rows: --label needs a name in a header")
    return found


def _uncommented(cells: list[str], delimiter: str) -> list[str]:
    """NumPy writes a header as a comment."""
    first, *rest = (cell.strip() for cell in cells)
    return rest if (first, delimiter) == ("#", " ") else [first.removeprefix("#").strip(), *rest]


def _likely_header(tables: Iterable[list[tuple[int, list[str]]]]) -> list[str]:
    """The first full row, with the delimiter that gives the most rows of one width."""
    found = []
    for records in filter(None, tables):
        width, count = Counter(len(cells) for _, cells in records).most_common(1)[0]
        full = (cells for _, cells in records if len(cells) == width and all(cells[1:-1]))
        found.append(((width > 1, count), next(full, records[0][1])))
    return [cell.strip() for cell in max(found, key=lambda pair: pair[0])[1]]


def _is_as_wide(layout: Layout) -> bool:
    """A title may hold the label's name too, but the rows under it are not as wide as it is."""
    named, width, rows = sum(map(bool, layout.names)), len(layout.names), layout.sample[:20]
    return 2 * sum(named <= len(row) and not any(row[width:]) for row in rows) >= len(rows)


def _numbers_in(names: list[str]) -> int:
    """A header may be 0, 1, 2, but hardly has a decimal."""
    return sum(bool(re.fullmatch(r"[+-]?\d*[.,]\d+", name)) for name in names)


def _fit(layout: Layout) -> tuple[int, ...]:
    named = 1 + sum(map(bool, layout.names[1:]))  # pandas leaves its index unnamed
    plain = not _numbers_in(layout.names)
    return named > 1, _is_as_wide(layout), plain, layout.delimiter != " ", named


def _head(path: Path, label: str, encoding: str | None) -> tuple[str, str]:
    if not path.is_file():
        raise InputError("it is not a regular file" if path.exists() else "there is no such file")
    if (size := path.stat().st_size) > MAX_BYTES:
        raise InputError(f"a file may have {MAX_BYTES >> 30} GiB, and this has {size / 2**30:.1f}")
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1")):
        raise InputError("this is a workbook or an archive: save the table as CSV")
    while size > _HEAD_BYTES and head[-1:] >= b"\x80":  # not in the middle of a character
        head = head[:-4]
    encoding = encoding or _likely_encoding(head, label)
    try:
        text = io.TextIOWrapper(io.BytesIO(head), encoding, newline=None).read().lstrip("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"it cannot be read as {encoding}: {error}") from None
    return text[: text.rfind("\n") + 1] if size > _HEAD_BYTES else text, encoding


def _likely_encoding(head: bytes, label: str) -> str:
    """A few accented letters fit many code pages. The label's name may tell them apart."""

    def doubt(match: CharsetMatch) -> tuple[bool, bool, float, bool]:
        names = match.could_be_from_charset
        is_unicode = match.bom or "utf_8" in names or "ascii" in names
        return (
            folded(label) not in folded(str(match)),
            not is_unicode,
            match.chaos,
            "cp1252" not in names,
        )

    if (best := min(from_bytes(head, threshold=_ANY_MESS), key=doubt, default=None)) is None:
        raise InputError("this is not text in a known encoding: give --encoding")
    return "utf_8" if best.encoding == "ascii" else best.encoding  # later rows may need more


def _records(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The rows that are not blank, each with the number of the line on which it ends."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    records = []
    with suppress(csv.Error):  # the wrong delimiter, or a fault that the real reading will name
        for cells in reader:
            records += [(reader.line_num, cells)] if "".join(cells).strip() else []
    return records
