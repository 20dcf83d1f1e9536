"""The report of `vcforget verify --json`."""

from collections.abc import Sequence
from typing import Any

from vcforget.derivations.notation import NOTATIONS
from vcforget.report import findings
from vcforget.report.printing import as_text
from vcforget.steps import Step

VERSION = 1


def report(steps: Sequence[Step]) -> dict[str, Any]:
    listed = findings.with_all_beneath(steps)
    return {"version": VERSION, "ok": all(s.ok for s in listed), "steps": [*map(_entry, listed)]}


def _entry(step: Step) -> dict[str, Any]:
    outcome = step.outcome
    entry: dict[str, Any] = {
        "id": step.id,
        "title": step.title,
        "status": outcome.status,
        "expected": step.expected,
        "rests_on": [each.id for each in outcome.rests_on],
        "conditional_on": [each.id for each in outcome.conditional_on],
        "rules": list(outcome.rules),
    }
    if step.is_stated:
        entry["given"] = [as_text(p, NOTATIONS) for p in step.statement.given]
        entry["claim"] = as_text(step.statement.claim, NOTATIONS)
    if (witness := outcome.witness) is not None:
        entry["witness"] = {v.value: value for v, value in findings.parameters(witness).items()}
        entry["witness"] |= {"model": witness.about} if witness.model else {}
        entry["evaluated"] = findings.evaluated(witness)
    remarks = {
        "source" if step.expected == "cited" else "note": step.note,
        "failure": outcome.failure,
    }
    return entry | {name: text for name, text in remarks.items() if text}
