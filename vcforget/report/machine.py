"""The report of `vcforget verify --json`."""

from collections.abc import Sequence
from typing import Any

from vcforget.papers import Link
from vcforget.proofs import findings
from vcforget.proofs.steps import Step
from vcforget.syntax.printing import as_text

VERSION = 1


def report(found: Sequence[findings.Finding[dict[str, Any]]]) -> dict[str, Any]:
    entries = [finding.details for finding in found]
    return {"version": VERSION, "ok": all(finding.ok for finding in found), "steps": entries}


def entry(step: Step) -> dict[str, Any]:
    """Claims are written with their authors' names, such as R(w) for the risk."""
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
    if isinstance(step, Link):
        entry |= {"file": str(step.path), "line": step.line}
    if step.is_stated:
        notations = step.vocabulary.notations
        entry["given"] = [as_text(p, notations) for p in step.statement.given]
        entry["claim"] = as_text(step.statement.claim, notations)
    if (witness := outcome.witness) is not None:
        entry["witness"] = {v.value: value for v, value in findings.parameters(witness).items()}
        entry["witness"] |= witness.columns
        entry["witness"] |= {"model": witness.model_in_words()} if witness.model else {}
        entry["evaluated"] = findings.evaluated(step)
    remarks = {
        "source" if step.expected == "cited" else "note": step.note,
        "failure": outcome.failure,
    }
    return entry | {name: text for name, text in remarks.items() if text}
