"""What there is to say about a judged step, whatever the medium."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.terms import Term
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.printing import as_text
from vcforget.syntax.witness_values import value_as_text

if TYPE_CHECKING:
    from vcforget.proofs.steps import Step

Details = TypeVar("Details")


def standing(step: Step) -> str:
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
    def on(cls, step: Step, details: Details) -> Finding[Details]:
        return cls(step.id, standing(step), step.ok, step.outcome.rules, details)


def caveat(step: Step) -> str:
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

    return {v: exactly(value) for v, value in witness.values.items()}


def evaluated(witness: Witness) -> dict[str, str]:
    return {name: _enclosed(witness.evaluate(t)) for name, t in witness.shows.items()}


def witness_in_words(witness: Witness) -> list[str]:
    values = ", ".join(f"{as_text(v)} = {value}" for v, value in parameters(witness).items())
    found = "; ".join(f"{name} is {value}" for name, value in evaluated(witness).items())
    return [text for text in ("; ".join(filter(None, [witness.about, values])), found) if text]


def remarks(step: Step) -> list[str]:
    """The sentences that follow a statement."""
    outcome = step.outcome
    found = [caveat(step), step.note]
    if outcome.witness is not None and (words := witness_in_words(outcome.witness)):
        found.append(f"Witness: {'. There, '.join(words)}.")
    if not step.ok:
        found.append(f"It was expected to be {step.expected} ({step.place}).")
    return [text for text in (*found, outcome.failure) if text]


def _enclosed(value: Enclosure) -> str:
    low, high = (Fraction(int(end.p), int(end.q)) for end in (value.low, value.high))

    def written(x: Fraction, rounding: str) -> str:
        if x.denominator <= 1000:
            return str(x)
        return f"{Context(prec=4, rounding=rounding).divide(x.numerator, x.denominator):g}"

    if high - low <= abs(low) / 10**9:
        exact = low == high and low.denominator <= 1000
        return written(low, ROUND_HALF_EVEN) if exact else f"about {written(low, ROUND_HALF_EVEN)}"
    return f"between {written(low, ROUND_FLOOR)} and {written(high, ROUND_CEILING)}"


def with_all_beneath(steps: Iterable[Step]) -> list[Step]:
    """These steps, and then every other that they rest on."""
    found = list(steps)
    for step in found:
        found += [each for each in step.outcome.rests_on if each not in found]
    return found
