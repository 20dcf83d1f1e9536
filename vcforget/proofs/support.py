"""What a step rests on, read off the kernel's facts and never declared."""

from __future__ import annotations

from collections.abc import Iterable

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE
from vcforget.proofs.declared import Declared

ON_TRUST = ("assumed", "cited")
_owners: dict[Fact, Declared] = {}


class UnavailableError(Exception):
    """A proof used a step that did not get its expected verdict."""


def claim_of(step: Declared) -> Fact:
    """The step's claim under its own label. If it is not proved, it taints what uses it."""
    if step.expected == "proved":
        return _named(step, 0)
    # A statement says nothing of a point at which a hypothesis is undefined.
    given = step.statement.given
    premises = [p for p in (*given, *map(defined, given)) if p is not TRUE]
    _owners[fact := facts.assume(step.id, premises, step.statement.claim)] = step
    return fact


def definedness_of(step: Declared) -> Fact:
    return _named(step, 1)


def _named(step: Declared, place: int) -> Fact:
    if step.expected != "proved" or not step.ok or step.outcome.certificate is None:
        raise UnavailableError(f"it rests on {step.id}, which is {step.status}")
    _owners[fact := facts.named(step.id, step.outcome.certificate.facts[place])] = step
    return fact


def owner(fact: Fact) -> Declared:
    return _owners[fact]


def support(conclusions: Iterable[Fact]) -> tuple[tuple[Declared, ...], tuple[str, ...]]:
    """The steps that these facts use directly, and the kernel rules that they apply."""
    steps: dict[Declared, None] = {}
    rules: dict[str, None] = {}
    for fact in (f for conclusion in conclusions for f in conclusion.history(past_labels=False)):
        if fact in _owners:
            steps[_owners[fact]] = None
        elif fact.label or fact.rule == "assumption":
            raise UnavailableError(f"it rests on {fact.label!r}, which is not a declared step")
        else:
            rules[fact.rule] = None
    return tuple(steps), tuple(rules)


def conditions(steps: Iterable[Declared]) -> tuple[Declared, ...]:
    """The unproved steps among these, and anywhere beneath them, but for those that we cite."""
    found: list[Declared] = []
    for step in steps:
        if step.expected == "proved":
            found += step.outcome.conditional_on
        elif step.expected != "cited" or not step.is_ours:
            found.append(step)
    return tuple(dict.fromkeys(found))
