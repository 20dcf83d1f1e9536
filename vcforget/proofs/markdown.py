"""Steps as Markdown with typeset mathematics, for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vcforget.proofs import cells, findings
from vcforget.proofs.declared import Declared
from vcforget.proofs.listing import Listing, Name, listing
from vcforget.syntax.pages import Formula, typeset

_HEADINGS = {"proved": "✓ Proved", "refuted": "✗ False", "conditional": "→ Conditional"}


def step_as_markdown(step: Declared, *, briefly: bool = False, proof: bool = False) -> str:
    """The verdict with the statement and perhaps its `proof`, or `briefly` without either."""
    cells.note_shown(step)
    parts = step_in_parts(step, briefly=briefly, proof=proof)
    paragraphs = [*parts["verdict"], *parts["statement"], *parts["legend"], *parts["remarks"]]
    if parts["proof"]:
        paragraphs += ["*Proof.*", *parts["proof"]]
    if proof and step.outcome.rests_on:
        paragraphs += ["It rests on:", "\n".join(map(_lemma, step.outcome.rests_on))]
    return "\n\n".join(paragraphs)


def step_in_parts(step: Declared, *, briefly: bool, proof: bool) -> dict[str, list[str]]:
    """The paragraphs of each part, for a page that has an arrangement of its own."""
    standing, shown = findings.standing(step), Listing() if briefly else listing(step, proof=proof)
    heading = _HEADINGS.get(standing, standing.capitalize())
    return {
        "verdict": [f"**{heading}.** {plain(step.title)} ({_code(step.id)})"],
        **listing_in_parts(shown, in_full=proof),
        "remarks": [*map(plain, findings.remarks(step, with_table=False)), *_table(step)],
    }


def _table(step: Declared) -> list[str]:
    columns = ([plain(name), "--:", *map(plain, x)] for name, x in findings.table(step).items())
    rows = [f"| {' | '.join(row)} |" for row in zip(*columns, strict=True)]
    return ["\n".join(rows)] if rows else []


def listing_in_parts(shown: Listing, *, in_full: bool) -> dict[str, list[str]]:
    """Unless it is `in_full`, the author's names and the symbols are folded away."""
    given = ", ".join(_inline(rows, " ") for rows in shown.given)
    statement = [*([f"Given {given}:"] if given else []), *map(_displayed, shown.claims)]
    if needed := [name for name in shown.names if in_full or not name.is_authors]:
        statement += ["where", "\n".join(map(_defined, needed))]
    return {
        "statement": statement,
        "legend": _legend(shown, [name for name in shown.names if name not in needed], in_full),
        "proof": [*_lines(shown)],
    }


def quoted(*blocks: str) -> str:
    """Set off from a notebook's own prose, as the checker's words."""
    return "\n\n".join(
        "\n".join(f"> {line}".rstrip() for line in block.split("\n")) for block in blocks
    )


def _legend(shown: Listing, names: list[Name], is_open: bool) -> list[str]:
    """Beside a bare statement it is folded away, since a notebook shows many."""
    symbols = [f"{_inline((s,))}: {plain(words)}" for s, words in (*shown.symbols, *shown.sorts)]
    parts = [part for part in ("\n".join(map(_defined, names)), "; ".join(symbols)) if part]
    if is_open or not parts:
        return parts
    return ["<details><summary>Notation</summary>", *parts, "</details>"]


def _defined(name: Name) -> str:
    meaning = f" &emsp;{plain(name.meaning)}" if name.meaning else ""
    # A fraction within a fraction is too small to read, unless it is set at full size.
    definition = re.sub(r"(?<!\^\{)\\frac\b", r"\\dfrac", _inline(name.definition, large=True))
    return f"- {definition}{meaning}"


def _lemma(step: Declared) -> str:
    return f"- {_code(step.id)} ({findings.standing(step)}): {plain(step.title)}"


def _lines(shown: Listing) -> Iterator[str]:
    items: list[str] = []
    for entry in shown.proof:
        indent = "&emsp;" * entry.depth
        said = _inline(entry.formula, f"<br>{indent}", large=True)
        reason = f" &emsp;{plain(entry.reason)}" if entry.reason else ""
        start = "<br>" if entry.number is None else f"\n{entry.number}. "
        items.append(f"{start}{indent}{entry.word and entry.word + ' '}{said}{reason}")
    if items:
        yield "".join(items).lstrip()
    if shown.ending:
        yield f"So {shown.ending}."


def _inline(formula: Formula, between: str = "<br>", *, large: bool = False) -> str:
    style = r"\displaystyle " * large
    rows = (typeset(row).replace(r"\allowbreak ", "") for row in formula)  # unknown to MathJax 3
    return between.join(f"${style}{row}$" for row in rows)


def _displayed(formula: Formula) -> str:
    if len(formula) == 1:
        return f"$${formula[0].latex}$$"
    rows = r" \\ ".join(f"&{typeset(row)}" for row in formula)
    return rf"$$\begin{{aligned}} {rows} \end{{aligned}}$$"


def plain(text: str) -> str:
    """On one line, and with nothing that Markdown, HTML or MathJax would read."""
    escaped = re.sub(r"[\\`*_<\[&|~]|^[#>+=:-]", r"\\\g<0>", " ".join(text.split()))
    # MathJax looks for its delimiters after Markdown has run, but never across elements.
    return re.sub(r"\$|\\\\", lambda found: f"<span>&#{ord(found[0][0])};</span>", escaped)


def _code(text: str) -> str:
    return f"`{text}`" if re.fullmatch(r"[\w.-]+", text) else plain(text)
