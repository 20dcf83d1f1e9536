"""Finding the steps that a user asks for."""

from typing import Any

from vcforget.derivations import chain
from vcforget.errors import InputError
from vcforget.proofs.steps import Step


def steps(text: str = "") -> list[Step]:
    """The built-in steps whose id or title has each word of `text`, in any case, unjudged."""
    if not isinstance(text, str):
        raise InputError(f"steps are searched by text, not by {text!r}")
    words = text.casefold().split()
    return [
        step
        for step in chain.STEPS.values()
        if all(word in f"{step.id} {step.title}".casefold() for word in words)
    ]


def one(wanted: Any) -> Step:
    """A step, its id, or a result that has one, as those of `rederive` and `explain_width` do."""
    wanted = getattr(wanted, "step", wanted)
    if not isinstance(wanted, str | Step):
        raise InputError(f"give a step or its id, not {wanted!r}")
    return wanted if isinstance(wanted, Step) else chain.step(wanted)


def several(wanted: Any) -> list[Step]:
    """Also "paper" or "repaired" for a whole chain."""
    return chain.named(wanted) if isinstance(wanted, str) else [one(wanted)]
