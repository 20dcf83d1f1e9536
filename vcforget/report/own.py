"""Reports on a user's own steps, in the user's own words."""

from collections.abc import Iterator, Sequence

from rich.console import Console

from vcforget.proofs.own_steps import OwnStep
from vcforget.proofs.steps import Step
from vcforget.report import findings, rows
from vcforget.syntax.printing import named_values


def _details(step: Step) -> Iterator[tuple[str, str]]:
    assert isinstance(step, OwnStep)
    outcome = step.outcome
    if step.statement.given:
        yield "given", "; ".join(step.reading.typed[p] for p in step.statement.given)
    if outcome.witness is not None and outcome.witness.values:
        yield "witness", named_values(outcome.witness.values)
    if outcome.rests_on:
        yield "rests on", ", ".join(each.id for each in outcome.rests_on)
    if caveat := findings.caveat(step):
        yield "but", caveat
    if not step.ok:
        yield "expected", f"{step.expected} ({step.place})"
    if outcome.failure:
        yield "because", outcome.failure


def failure(step: Step) -> str:
    details = [("claim", step.title), *_details(step)]
    lines = [f"{label:>10}  {text}" for label, text in details]
    return "\n".join([f"{step.id} is {step.outcome.status}", *lines])


def print_report(console: Console, steps: Sequence[Step]) -> None:
    listed = findings.with_all_beneath(steps)
    shown = [row for step in listed for row in (rows.heading(step), *_details(step), ("", ""))]
    console.print(rows.columns([*shown, *rows.tally(listed)]))
