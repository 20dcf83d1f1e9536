"""What there is to say about a judged step, whatever the medium."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from vcforget.kernel.terms import Term
from vcforget.proofs import sides
from vcforget.proofs.declared import AnyStep, Declared
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.printing import as_text
from vcforget.syntax.witness_values import value_as_text

Details = TypeVar("Details")


def standing(step: Declared) -> str:
    """The status, except that a proof from an unproved premise is only `conditional`."""
    outcome = step.outcome
    return (
        "conditional" if outcome.status == "proved" and outcome.conditional_on else outcome.status
    )


@dataclass(frozen=True)
class Finding(Generic[Details]):
    """A judged step as plain data, which unlike a fact can pass between processes."""

    id: str
    standing: str
    ok: bool
    rules: tuple[str, ...]
    details: Details

    @classmethod
    def on(cls, step: Declared, details: Details) -> Finding[Details]:
        return cls(step.id, standing(step), step.ok, step.outcome.rules, details)


def caveat(step: Declared) -> str:
    """What must be said wherever a conditional step is shown."""
    premises = [f"{each.id} ({each.outcome.status})" for each in step.outcome.conditional_on]
    return (
        f"This does not show that it is true: it rests on {', '.join(premises)}."
        if premises
        else ""
    )


def parameters(witness: Witness) -> dict[Term, str]:
    """Exact values. A member is its row in the model's table, and a path lists its points."""

    def exactly(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(exactly, value))}]"
        return value_as_text(value) if isinstance(value, Term) else str(value)

    return {v: exactly(value) for v, value in witness.plain.items()}


def evaluated(step: Declared) -> dict[str, str]:
    """What its author chose to show at the witness, or else the two sides."""
    if (witness := step.outcome.witness) is None:
        return {}
    if not witness.shows and step.outcome.status == "refuted":
        return sides.values(step.statement.claim, witness, step.vocabulary.notations)
    return {name: sides.in_words(witness.evaluate(t)) for name, t in witness.shows.items()}


def witness_in_words(step: Declared, *, with_table: bool = True) -> list[str]:
    if (witness := step.outcome.witness) is None:
        return []
    values = ", ".join(f"{as_text(v)} = {value}" for v, value in parameters(witness).items())
    found = "; ".join(f"{name} is {value}" for name, value in evaluated(step).items())
    what = "; ".join(filter(None, [witness.model_in_words(with_table=with_table), values]))
    return [text for text in (what or "the table below" * bool(table(step)), found) if text]


def table(step: Declared) -> dict[str, list[str]]:
    """The outcomes of its witness, by columns."""
    return step.outcome.witness.columns if step.outcome.witness else {}


def remarks(step: Declared, *, with_table: bool = True) -> list[str]:
    """The sentences that follow a statement."""
    outcome = step.outcome
    found = [caveat(step), step.note]
    if words := witness_in_words(step, with_table=with_table):
        found.append(f"Witness: {'. There, '.join(words)}.")
    if not step.ok:
        found.append(f"It was expected to be {step.expected} ({step.place}).")
    return [text for text in (*found, outcome.failure) if text]


def with_all_beneath(steps: Iterable[AnyStep]) -> list[AnyStep]:
    """These steps, and then every other that they rest on."""
    found = list(steps)
    seen = set(found)
    for step in found:
        found += [each for each in step.outcome.rests_on if each not in seen]
        seen.update(step.outcome.rests_on)
    return found
