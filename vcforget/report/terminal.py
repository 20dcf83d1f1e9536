"""Steps for a person at a terminal, whoever declared them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from vcforget.proofs import findings
from vcforget.proofs.findings import Finding
from vcforget.proofs.listing import Listing, listing
from vcforget.proofs.steps import Step
from vcforget.report.rows import STANDINGS, Row
from vcforget.syntax.pages import INDENT, ROOM, Formula
from vcforget.syntax.tables import as_rows

Findings = Sequence[Finding[list[Row]]]


def _text(formula: Formula) -> str:
    return "\n".join(" " * INDENT * row.indent + row.text for row in formula)


def _packed(label: str, texts: Iterable[str], room: int) -> Iterator[Row]:
    """As many to a row as fit, and none cut in two."""
    rows: list[str] = []
    for text in texts:
        if rows and "\n" not in rows[-1] + text and len(rows[-1]) + len(text) + 3 <= room:
            rows[-1] += f";  {text}"
        else:
            rows.append(text)
    yield from (Row("" if place else label, row) for place, row in enumerate(rows))


def heading(step: Step) -> Row:
    return Row(findings.standing(step), step.title, step.id)


def statement(shown: Listing, room: int, label: str = "claim") -> Iterator[Row]:
    yield from _packed("given", map(_text, shown.given), room)
    for place, claim in enumerate(shown.claims):
        yield Row("and" if place else label, _text(claim))


def _legend(shown: Listing, room: int) -> Iterator[Row]:
    for place, name in enumerate(shown.names):
        yield Row("" if place else "where", _text(name.definition), name.meaning)
    explained = (f"{symbol.text}: {words}" for symbol, words in (*shown.symbols, *shown.sorts))
    yield from _packed("symbols", explained, room)


def glossary(shown: Listing) -> Iterator[Row]:
    """The legend in rows that a long report may leave out once it has given them."""
    for name in shown.names:
        yield Row("where", _text(name.definition), name.meaning, explains=name.head)
    for symbol, words in shown.symbols:
        yield Row("where", f"{symbol.text}: {words}", explains=symbol.text)


def _as_typed(step: Step, room: int) -> Iterator[Row]:
    """In the user's own words, if there are any."""
    typed = step.typed if step.is_stated else {}
    if not typed or not all(map(typed.get, (*step.statement.given, step.statement.claim))):
        shown = listing(step, room=room)
        yield from (*statement(shown, room), *glossary(shown))
        return
    yield from _packed("given", (typed[p] for p in step.statement.given), room)
    yield Row("claim", typed[step.statement.claim])


def evidence(step: Step) -> Iterator[Row]:
    words = findings.witness_in_words(step, with_table=False)
    yield from map(Row, ["witness"], words)
    yield from (Row("", line) for line in as_rows(findings.table(step)))
    yield from map(Row, ["there"], words[1:])
    if step.note:
        yield Row("source" if step.expected == "cited" else "note", step.note)


def warnings(step: Step) -> Iterator[Row]:
    if caveat := findings.caveat(step):
        yield Row("but", caveat, style="yellow")
    if not step.ok:
        yield Row("expected", f"{step.expected} ({step.place})", style="magenta")
    if step.outcome.failure:
        yield Row("because", step.outcome.failure)


def _ending(step: Step) -> list[Row]:
    lemmas = ", ".join(each.id for each in step.outcome.rests_on)
    return [*evidence(step), *([Row("rests on", lemmas)] if lemmas else []), *warnings(step)]


def described(step: Step, room: int, *, in_full: bool = False) -> list[Row]:
    """A step in its author's words, or `in_full` as it was read."""
    if not in_full:
        rows = [row for row in _as_typed(step, room) if row != Row("claim", step.title)]
        return [heading(step), *rows, *_ending(step), Row()]
    shown = listing(step, room=room)
    return [heading(step), *statement(shown, room), *_legend(shown, room), *_ending(step), Row()]


def if_unexpected(step: Step, room: int) -> list[Row]:
    return [] if step.ok else described(step, room)


def failure(step: Step) -> str:
    """For a test runner."""
    rows = [*_as_typed(step, ROOM), *_ending(step)]
    lines = [f"{row.label:>10}  {row.text}".replace("\n", "\n" + " " * 12) for row in rows]
    return "\n".join([f"{step.id} is {step.outcome.status}", *lines])


def without_repeats(rows: Iterable[Row]) -> Iterator[Row]:
    """A name is explained again only when it has come to stand for something else."""
    latest: dict[str, str] = {}
    for row in rows:
        if not row.explains or latest.get(row.explains) != row.text:
            latest[row.explains] = row.text
            yield row


def report(found: Findings) -> Iterator[Row]:
    yield from without_repeats(row for finding in found for row in finding.details)
    counts = Counter(finding.standing for finding in found)
    counted = ", ".join(f"{counts[name]} {name}" for name in STANDINGS if counts[name])
    yield Row(f"{len(found)} step{'s' * (len(found) != 1)}", f"{counted}.")
    if wrong := [finding.id for finding in found if not finding.ok]:
        yield Row("FAILED", f"Not as expected: {', '.join(wrong)}.", style="bold magenta")
    else:
        yield Row("", "Each got the verdict expected of it, the refutations included.")


def listed(step: Step, room: int) -> Iterator[Row]:
    """A step with its whole proof."""
    outcome, shown = step.outcome, listing(step, proof=True, room=room)
    yield from (heading(step), *statement(shown, room), *_legend(shown, room), *evidence(step))
    yield from (*warnings(step), Row())
    for entry in shown.proof:
        label = f"{entry.number or '':>3}{entry.word:>8}"
        yield Row(label, _text(entry.formula), entry.reason, indent="│ " * entry.depth)
    if shown.ending:
        yield from (Row("so", shown.ending), Row(), Row("rules", ", ".join(outcome.rules)))
    if outcome.rests_on:
        yield from (Row("rests on"), *map(heading, outcome.rests_on))
