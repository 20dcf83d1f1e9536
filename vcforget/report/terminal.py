"""Steps for a person at a terminal, whoever declared them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vcforget.derivations.notation import NOTATIONS
from vcforget.kernel.terms import Term
from vcforget.proofs.steps import Step
from vcforget.report import findings
from vcforget.report.findings import Finding
from vcforget.report.rows import STANDINGS, Row
from vcforget.syntax.printing import as_text

Findings = Sequence[Finding[list[Row]]]


def _shown(t: Term) -> str:
    return as_text(t, NOTATIONS)


def heading(step: Step) -> Row:
    return Row(findings.standing(step), step.title, step.id)


def statement(step: Step, label: str = "claim") -> Iterator[Row]:
    wording = findings.wording(step)
    for place, part in enumerate(wording.claims):
        yield Row("and" if place else label, _shown(part))
    yield from (Row("where", _shown(definition)) for definition in wording.where)
    if wording.given:
        yield Row("given", "; ".join(map(_shown, wording.given)))


def _as_typed(step: Step) -> Iterator[Row]:
    if step.is_ours:
        yield from statement(step)
    elif step.statement.given:
        yield Row("given", "; ".join(step.reading.typed[p] for p in step.statement.given))


def evidence(step: Step) -> Iterator[Row]:
    if (witness := step.outcome.witness) is not None:
        yield from map(Row, ("witness", "there"), findings.witness_in_words(witness))
    if step.note:
        yield Row("source" if step.expected == "cited" else "note", step.note)


def warnings(step: Step) -> Iterator[Row]:
    if caveat := findings.caveat(step):
        yield Row("but", caveat, style="yellow")
    if not step.ok:
        place = f" ({step.place})" if not step.is_ours else ""
        yield Row("expected", step.expected + place, style="magenta")
    if step.outcome.failure:
        yield Row("because", step.outcome.failure)


def described(step: Step, *, in_full: bool = False) -> list[Row]:
    """A step in its author's words, or `in_full` as it was read."""
    rows = [heading(step), *(statement(step) if in_full else _as_typed(step)), *evidence(step)]
    if step.outcome.rests_on:
        rows.append(Row("rests on", ", ".join(each.id for each in step.outcome.rests_on)))
    return [*rows, *warnings(step), Row()]


def if_unexpected(step: Step) -> list[Row]:
    return [] if step.ok else described(step)


def failure(step: Step) -> str:
    """For a test runner."""
    rows = [Row("claim", step.title), *described(step)[1:-1]]
    lines = [f"{row.label:>10}  {row.text}" for row in rows]
    return "\n".join([f"{step.id} is {step.outcome.status}", *lines])


def report(found: Findings) -> Iterator[Row]:
    yield from (row for finding in found for row in finding.details)
    counts = Counter(finding.standing for finding in found)
    counted = ", ".join(f"{counts[name]} {name}" for name in STANDINGS if counts[name])
    yield Row(f"{len(found)} step{'s' * (len(found) != 1)}", f"{counted}.")
    if wrong := [finding.id for finding in found if not finding.ok]:
        yield Row("FAILED", f"Not as expected: {', '.join(wrong)}.", style="bold magenta")
    else:
        yield Row("", "Each got the verdict expected of it, the refutations included.")


def listed(step: Step) -> Iterator[Row]:
    outcome = step.outcome
    yield from (heading(step), *statement(step), *evidence(step), *warnings(step), Row())
    for line in outcome.lines:
        continued = line.word == "so"
        said = _shown(line.claim)
        if continued:
            said = "… " + said.removeprefix(_shown(line.claim.args[0])).lstrip()
        reasons = ", ".join(findings.cited_by(line))
        label = "" if continued else line.word
        yield Row(label, said, reasons and f"by {reasons}", indent="│ " * line.depth)
    if outcome.certificate is not None:
        yield Row(
            "so", "the claim holds" if outcome.status == "proved" else "the claim fails there"
        )
        yield from (Row(), Row("rules", ", ".join(outcome.rules)))
    if outcome.rests_on:
        yield from (Row("rests on"), *map(heading, outcome.rests_on))
