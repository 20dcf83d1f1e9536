"""The two columns in which steps are shown on a terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from vcforget.proofs.steps import Step
from vcforget.report import findings

_BADGES = {
    "proved": ("✓ proved", "green"),
    "refuted": ("✗ FALSE", "bold red"),
    "conditional": ("→ only if", "yellow"),
    "cited": ("§ cited", "blue"),
    "assumed": ("! assumed", "yellow"),
    "undefined": ("✗ UNDEFINED", "bold red"),
    "unknown": ("? UNKNOWN", "bold magenta"),
}
Row = tuple[str | Text, str | Text]


def badge(standing: str) -> Text:
    return Text(*_BADGES[standing])


def columns(rows: Iterable[Row]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", width=11, no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:  # as Text, or rich would read the brackets of Pr[...] as markup
        table.add_row(Text(label, "dim") if isinstance(label, str) else label, Text() + text)
    return table


def heading(step: Step) -> Row:
    return badge(findings.standing(step)), Text.assemble(step.title, (f"  {step.id}", "dim"))


def tally(steps: Sequence[Step]) -> list[Row]:
    counts = Counter(map(findings.standing, steps))
    counted = ", ".join(f"{counts[name]} {name}" for name in _BADGES)
    rows: list[Row] = [(f"{len(steps)} step{'s' * (len(steps) != 1)}", f"{counted}.")]
    if wrong := [step.id for step in steps if not step.ok]:
        return [*rows, (Text("FAILED", "bold magenta"), f"Not as expected: {', '.join(wrong)}.")]
    return [*rows, ("", "Each got the verdict that was expected of it, the refutations included.")]
