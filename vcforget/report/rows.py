"""The two columns in which steps are shown on a terminal."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from vcforget.syntax.pages import ROOM

_BADGES = {
    "proved": ("✓ proved", "green"),
    "refuted": ("✗ FALSE", "bold red"),
    "conditional": ("→ only if", "yellow"),
    "cited": ("§ cited", "blue"),
    "assumed": ("! assumed", "yellow"),
    "undefined": ("✗ UNDEFINED", "bold red"),
    "unknown": ("? UNKNOWN", "bold magenta"),
}
STANDINGS = tuple(_BADGES)
_LABEL, _GAP = 11, 2
_NARROWEST, _WIDEST = 40, 100


@dataclass(frozen=True)
class Row:
    """Plain text, in which brackets are never markup. A label may be a standing."""

    label: str | None = ""  # None lets the text start at the margin, as a heading does
    text: str = ""
    aside: str = ""  # at the right edge, on the same line if there is room
    style: str = ""
    indent: str = ""  # before each line of the text
    explains: str = ""  # the name that it defines


class Screen:
    def __init__(self) -> None:
        self._console = console = Console()
        self.width = max(_NARROWEST, min(console.width if console.is_terminal else 100, _WIDEST))
        self.room = min(self.width - _LABEL - _GAP, ROOM)  # for a formula
        self.rule = (Row(), Row(None, "─" * self.width, style="dim"))

    def print(self, rows: Iterable[Row]) -> None:
        # Captured, since rich would turn a closed pipe into exit code 1, which means a failed step.
        with self._console.capture() as captured:
            for row in rows:
                self._console.print(Text("\n").join(self._lines(row)), soft_wrap=True)
        sys.stdout.write(captured.get())

    def _lines(self, row: Row) -> list[Text]:
        room = (
            self.width
            if row.label is None
            else max(self.width - _LABEL - _GAP - len(row.indent), 10)
        )
        lines = self._wrapped(Text.assemble((row.text, row.style)), room)
        for aside in self._wrapped(Text(row.aside, "dim"), room) if row.aside else ():
            if lines[-1].cell_len + _GAP + aside.cell_len > room:
                lines.append(Text())
            lines[-1] += Text(" " * (room - lines[-1].cell_len - aside.cell_len)) + aside
        if row.label is not None:
            label, style = _BADGES.get(row.label, (row.label, "dim"))
            labels = [label] + [""] * (len(lines) - 1)
            lines = [
                Text.assemble((first.rjust(_LABEL), style), " " * _GAP, (row.indent, "dim"), line)
                for first, line in zip(labels, lines, strict=True)
            ]
        for line in lines:
            line.rstrip()
        return lines

    def _wrapped(self, text: Text, room: int) -> list[Text]:
        lines = list(text.wrap(self._console, room))
        for line in lines:
            line.rstrip()
        return lines
