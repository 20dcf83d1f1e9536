"""Steps as a notebook shows them. Each is judged when it is first shown."""

from dataclasses import dataclass

from vcforget.derivations import chain
from vcforget.derivations.notation import NOTATIONS
from vcforget.errors import InputError
from vcforget.proofs.steps import Step
from vcforget.report import findings
from vcforget.report.markdown import quoted, step_as_markdown
from vcforget.syntax.printing import as_latex


@dataclass(frozen=True, repr=False)
class Shown:
    markdown: str
    summary: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.summary


def _shown(steps: list[Step], *, briefly: bool = False, more: str = "") -> Shown:
    blocks = [step_as_markdown(each, briefly=briefly) + more for each in steps]
    return Shown(quoted(*blocks), "\n".join(f"{s.id}: {findings.standing(s)}" for s in steps))


def step(*ids: str, briefly: bool = False) -> Shown:
    """Steps by id, each with its verdict and, unless `briefly`, its statement."""
    return _shown([*map(chain.step_named, ids)], briefly=briefly)


def beside(id: str) -> Shown:
    """A printed claim that fails, and what holds in its place."""
    if (printed := chain.step_named(id)) not in chain.INSTEAD:
        raise InputError(f"{id} has no repair to show beside it")
    return _shown([printed, chain.INSTEAD[printed]])


def proof(id: str) -> Shown:
    """A step with the lines of its proof."""
    shown, lines = chain.step_named(id), []
    for number, line in enumerate(shown.outcome.lines, 1):
        reasons = ", ".join(f"`{name}`" for name in findings.cited_by(line))
        said = (
            f"{line.word} ${as_latex(line.claim, NOTATIONS)}${f' by {reasons}' if reasons else ''}"
        )
        lines.append(f"{number}. {'&emsp;' * line.depth}{said}")
    return _shown([shown], more="\n\n" + "\n".join(lines))
