"""Steps as a notebook shows them. Each is judged when it is first shown."""

from dataclasses import dataclass
from typing import Any

from vcforget.derivations import chain
from vcforget.errors import InputError
from vcforget.proofs import findings
from vcforget.proofs.listing import opened
from vcforget.proofs.markdown import quoted, step_as_markdown
from vcforget.proofs.steps import Step
from vcforget.report import catalogue


@dataclass(frozen=True, repr=False)
class Shown:
    markdown: str
    summary: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.summary


def _shown(steps: list[Step], **options: bool) -> Shown:
    blocks = [step_as_markdown(each, **options) for each in steps]
    return Shown(quoted(*blocks), "\n".join(f"{s.id}: {findings.standing(s)}" for s in steps))


def step(*ids: str | Step, briefly: bool = False) -> Shown:
    """Steps, or steps by id, each with its verdict and, unless `briefly`, its statement."""
    return _shown([*map(catalogue.one, ids)], briefly=briefly)


def beside(id: str | Step) -> Shown:
    """A printed claim that fails, and what holds in its place."""
    if (printed := catalogue.one(id)) not in chain.INSTEAD:
        raise InputError(f"{printed.id} has no repair to show beside it")
    return _shown([printed, chain.INSTEAD[printed]])


def proof(id: Any, *, depth: int = 0) -> Shown:
    """A step with the lines of its proof, and those of the lemmas `depth` levels beneath it.

    Give a step, its id, or what `rederive` returned.
    """
    return _shown(opened([catalogue.one(id)], depth), proof=True)
