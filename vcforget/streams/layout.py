"""Which row is a table's header: the one that names the wanted column, and fits the rows below."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from vcforget.errors import InputError

_TITLE_ROWS, _SAMPLE = 100, 40
ROWS = _TITLE_ROWS + _SAMPLE  # that are looked at
Grid = list[list[str]]


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("\ufeff", "").casefold().split())


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30]) + ", ..." * (len(names) > 30)


def place_of(name: str, names: list[str]) -> int:
    """Spaces and letter case matter only to tell two columns apart."""
    found = [k for k, each in enumerate(names) if folded(each) == folded(name)]
    found = found if len(found) == 1 else [k for k in found if names[k] == name] or found
    if not found:
        raise InputError(f"there is no column {name!r}; the columns are {listed(names)}")
    if len(found) > 1:
        raise InputError(f"columns {found[0] + 1} and {found[1] + 1} are both named {name!r}")
    return found[0]


@dataclass
class Layout:
    key: str  # a delimiter, or the name of a sheet
    skipped: int  # rows before the data
    header: list[str]
    sample: Grid  # the first rows of data

    @cached_property
    def names(self) -> list[str]:
        """NumPy writes a header as a comment, and R writes nothing above its row names."""
        first, *rest = map(str.strip, self.header)
        names = rest if (first, self.key) == ("#", " ") else [first.lstrip("# "), *rest]
        heads = [row[0] for row in self.sample if len(row) == len(names) + 1 and row[-1].strip()]
        # Between commas, whole numbers in no order are more likely the first halves of decimals.
        are_values = _are_values(heads) if self.key == "," else any(map(_is_decimal, heads))
        return ["", *names] if len({*heads}) == len(self.sample) > 1 and not are_values else names

    @cached_property
    def fit(self) -> tuple[float, ...]:
        """A title may hold the column's name too, but the rows below are not as wide as it is."""
        named, width = 1 + sum(map(bool, self.names[1:])), len(self.names)  # an index has no name
        fitting = sum(named <= len(row) and not any(row[width:]) for row in self.sample)
        as_wide, share = 2 * fitting >= len(self.sample), fitting / (len(self.sample) or 1)
        plain, is_comment = not _are_values(self.names), self.header[0].startswith("#")
        return named > 1, as_wide, plain, self.key != " ", named, not is_comment, share > 0.9

    @property
    def numbers(self) -> float:
        return sum(bool(re.match(r"\s*[+-]?\.?\d", cell)) for cell in self.header) / len(
            self.header
        )


def _is_decimal(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d*[.,]\d+", cell))


def _are_values(names: list[str]) -> bool:
    """Names may be 0, 1, 2, but hardly 2, 0, 1 or a decimal."""
    whole = [int(name) for name in names if name.isdecimal()]
    return any(map(_is_decimal, names)) or whole != sorted({*whole})


def find(grids: dict[str, Grid], wanted: str | None, header: bool) -> Layout:
    """The grids are the first rows of each sheet, or of one text as split by each delimiter."""
    layouts = []
    for key, grid in grids.items():
        rows = [(k, row) for k, row in enumerate(grid) if "".join(row).strip()]
        rows = [(k, row) for k, row in rows if header or not row[0].startswith("#")]
        for place, (k, row) in enumerate(rows[: _TITLE_ROWS if header else 1]):
            sample = [cells for _, cells in rows[place + header :][:_SAMPLE]]
            positions = [str(j + 1) for j in range(len(row))]
            layouts.append(Layout(key, k + header, row if header else positions, sample))
    if not layouts:
        raise InputError("the file is empty")
    if re.search(r"[\x00-\x08]", "".join(layouts[0].header)):
        raise InputError(
            "it is not text: give --encoding, or the format's suffix, or save the table as CSV"
        )
    if not header:  # a comma may also be a decimal mark
        return max(layouts, key=lambda each: (*each.fit[:4], each.key != ","))
    naming = [each for each in layouts if wanted and folded(wanted) in map(folded, each.names)]
    if naming := [each for each in naming if each.key != " " or each.fit[1]]:
        found = max(naming, key=lambda each: each.fit)
        may_be_value = str(wanted).isdigit() or any(wanted in row for row in found.sample)
        is_data = may_be_value and _are_values(found.names)
    else:
        found = max(
            layouts, key=lambda e: (-e.numbers, e.fit[1], bool(e.sample), e.fit, -e.skipped)
        )
        is_data = found.numbers == 1 or _are_values(found.names)
    if is_data:
        raise InputError(
            f"row {found.skipped} holds values, and a column needs a name in a header. "
            "With --no-header the columns are named 1, 2, 3, ..."
        )
    return found
