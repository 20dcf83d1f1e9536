"""Where the table is: its sheet, its header, and a column by name."""

import re
import unicodedata
from contextlib import suppress

from vcforget.errors import InputError

EMPTY = ("", "na", "n/a", "nan", "nat", "null", "#n/a", "<na>", "?")
NO_NUMBER = (*EMPTY, "none", "-", "--", "–", "—", ".")
TOP = 100  # rows, among which is the header
Grid = list[list[str]]


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").casefold().split())


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30]) + ", ..." * (len(names) > 30)


def place_of(name: str, names: list[str], what: str = "column") -> int:
    """Spaces and letter case matter only to tell two names apart."""
    found = [k for k, each in enumerate(names) if folded(each) == folded(name)]
    found = found if len(found) == 1 else [k for k in found if names[k] == name] or found
    if not found:
        raise InputError(
            f"there is no {what} {name!r}; the {what}s are {listed(names)}. If they look wrong, "
            "give --encoding or --delimiter"
        )
    if len(found) > 1:
        raise InputError(f"{what}s {found[0] + 1} and {found[1] + 1} are both named {name!r}")
    return found[0]


def _values(row: list[str]) -> list[str]:
    return [cell for cell in row if re.fullmatch(r"(?i)\W*\d[\W\de]*|true|false|inf", cell)]


def find_header(
    top: Grid, wanted: str | None, header: bool, delimiter: str = ""
) -> tuple[list[str], int]:
    """The names, and the number of rows before the data.

    The header has the wanted name, or else stands above the values, and is as full as they are.
    """
    rows = {k: [cell.strip() for cell in row] for k, row in enumerate(top, 1)}
    if not (rows := {k: row for k, row in rows.items() if any(row)}):
        raise InputError("the file is empty")
    if not header:
        start = next((k for k, row in rows.items() if not row[0].startswith("#")), min(rows))
        return [str(k + 1) for k in range(len(rows[start]))], start - 1
    for row in rows.values():  # NumPy writes the header as a comment
        row[:1] = [] if (row[0], delimiter) == ("#", " ") and row[1:] else [row[0].lstrip("# ")]
    # Above a table of several columns, a row or two of values may be the details of an export.
    valued = [k for k, row in rows.items() if _values(row) and (k, row) != (1, ["", "0"])]
    run = 3 if max(map(len, rows.values())) > 1 else 1
    starts = (k for k in valued if {*[j for j in rows if j >= k][:run]} <= {*valued})
    data = next(starts, min(valued, default=0))
    width = max(sum(map(bool, row)) for k, row in rows.items() if k >= data)
    above = [k for k in rows if k not in valued and (k < data or not valued)]
    naming = [k for k, row in rows.items() if wanted and folded(wanted) in map(folded, row)]

    def fit(k: int) -> tuple[int, ...]:
        names = [x for x in rows[k] if re.search(r"[^\W\d]", x) and folded(x) not in NO_NUMBER]
        is_plain = not re.search(r"\b\d", " ".join(rows[k]))
        return min(len(names), width), is_plain, k if k < data else -k

    place = max(naming or above, key=fit, default=0)
    values = _values(rows[place]) if place else []  # pandas names columns 0, 1, 2
    if not place or values != [*map(str, sorted({int(x) for x in values if x.isdecimal()}))]:
        raise InputError(
            f"row {place or data} holds values, and a column needs a name in a header. "
            "With --no-header the columns are named 1, 2, 3, ..."
        )
    # R writes nothing above its row names. Between commas, they could be the halves of decimals.
    names, below = rows[place], [row for k, row in rows.items() if k > place]
    extra = {row[0] for row in below if len(row) == len(names) + 1 and row[-1]}
    has_row_names = len(extra) == len(below) > 1 and delimiter != ","
    return [""] * has_row_names + names, place


def sheet_meant(tops: dict[str, Grid], asked: str | None, wanted: str | None, header: bool) -> str:
    """The one asked for, or the only one with the wanted column, or else with numbers."""
    if asked is not None:
        return [*tops][place_of(asked, [*tops], "sheet")]
    fitting = []
    for name, top in tops.items():
        with suppress(InputError):
            names, skipped = find_header(top, wanted, header)
            if folded(wanted) in map(folded, names) if wanted else any(map(_values, top[skipped:])):
                fitting.append(name)
    if len(fitting := fitting or [*tops]) > 1:
        raise InputError(f"say with --sheet which is meant: {listed(fitting)}")
    return fitting[0]
