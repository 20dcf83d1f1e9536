"""What there is to say about a judged step, whatever the medium."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from typing import Any, Generic, TypeVar

from vcforget.derivations.notation import NOTATIONS
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.language import eq, iff
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, subterms, variable
from vcforget.proofs.scopes import Line
from vcforget.proofs.steps import Step
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.matching import match, replace
from vcforget.syntax.printing import as_text

_LONG = 24  # characters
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


@dataclass(frozen=True)
class Wording:
    """A statement arranged for reading."""

    given: Sequence[Term] = ()
    claims: Sequence[Term] = ()
    where: Sequence[Term] = ()  # equations that define the names given to long, repeated parts


def wording(step: Step) -> Wording:
    if not step.is_stated:
        return Wording()
    claim = step.statement.claim
    where: list[Term] = []
    while (part := _most_worth_naming(claim)) is not None:
        name = variable(f"U_{len(where) + 1}", part.sort)
        claim = replace(claim, part, name)
        where.append(eq(name, part))
    return Wording(paired(step.statement.given), split(claim), where)


def paired(given: Sequence[Term]) -> list[Term]:
    """The hypotheses, with neighbours joined where that is shorter to write, as 0 < α < 1 is."""
    joined: list[Term] = []
    for hypothesis in given:
        both = joined[-1] & hypothesis if joined else None
        if both is not None and any(match(n.pattern, both, n.holes) for n in NOTATIONS):
            joined[-1] = both
        else:
            joined.append(hypothesis)
    return joined


def _most_worth_naming(claim: Term) -> Term | None:
    uses = Counter(part for part in subterms(claim) if part.sort == REAL and part.args)
    whole = [part for part, n in uses.items() if n > 1 and {*part.free} <= {*claim.free}]
    texts, shown = {part: as_text(part, NOTATIONS) for part in whole}, as_text(claim, NOTATIONS)
    repeated = [part for part, text in texts.items() if len(text) > _LONG and shown.count(text) > 1]
    return max(repeated, key=lambda part: len(texts[part]), default=None)


def split(claim: Term) -> list[Term]:
    if claim.op != "and" or (claim.args[0].op == "implies" and claim == iff(*claim.args[0].args)):
        return [claim]
    return [part for arg in claim.args for part in split(arg)]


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
        return str(value) if isinstance(value, int | Fraction | tuple | str) else as_text(value)

    return {v: exactly(value) for v, value in witness.values.items()}


def evaluated(witness: Witness) -> dict[str, str]:
    return {name: _enclosed(witness.evaluate(t)) for name, t in witness.shows.items()}


def witness_in_words(witness: Witness) -> list[str]:
    values = ", ".join(f"{as_text(v)} = {value}" for v, value in parameters(witness).items())
    found = "; ".join(f"{name} is {value}" for name, value in evaluated(witness).items())
    return [text for text in ("; ".join(filter(None, [witness.about, values])), found) if text]


def witness_sentence(witness: Witness) -> str:
    return f"Witness: {'. There, '.join(witness_in_words(witness))}."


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


def cited_by(line: Line) -> list[str]:
    """The steps, rules and lines that a line of a proof names as its reasons."""
    return [f"({each})" if isinstance(each, int) else each for each in line.reasons]


def with_all_beneath(steps: Iterable[Step]) -> list[Step]:
    """These steps, and then every other that they rest on."""
    found = list(steps)
    for step in found:
        found += [each for each in step.outcome.rests_on if each not in found]
    return found
