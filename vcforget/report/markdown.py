"""Steps and terms as Markdown with typeset mathematics, for notebooks."""

from collections.abc import Sequence
from dataclasses import dataclass

from vcforget.derivations.notation import NOTATIONS
from vcforget.kernel.terms import Term
from vcforget.report import findings
from vcforget.report.printing import as_latex, as_text
from vcforget.steps import Step

_HEADINGS = {"proved": "✓ Proved", "refuted": "✗ False", "conditional": "→ Conditional"}


def step_as_markdown(step: Step, *, briefly: bool = False) -> str:
    """The verdict with the statement, or `briefly` without it."""
    standing, outcome = findings.standing(step), step.outcome
    paragraphs = [
        f"**{_HEADINGS.get(standing, standing.capitalize())}.** {_plain(step.title)} (`{step.id}`)"
    ]
    wording = findings.Wording() if briefly else findings.wording(step)
    if wording.given:
        paragraphs.append(f"Given {_inline(wording.given)}:")
    paragraphs += [f"$${as_latex(part, NOTATIONS)}$$" for part in wording.claims]
    if wording.where:
        paragraphs.append(f"where {_inline(wording.where)}.")
    remarks = [findings.caveat(step), step.note, outcome.failure]
    if outcome.witness is not None:
        remarks.append(f"Witness: {'. Then '.join(findings.witness_in_words(outcome.witness))}.")
    return "\n\n".join([*paragraphs, *(_plain(text) for text in remarks if text)])


def _inline(terms: Sequence[Term]) -> str:
    return ", ".join(f"${as_latex(t, NOTATIONS)}$" for t in terms)


def _plain(text: str) -> str:
    return "".join(f"\\{letter}" if letter in "\\`*_$<[" else letter for letter in text)


@dataclass(frozen=True, repr=False)
class Typeset:
    """A term, to be shown as mathematics. It claims nothing."""

    term: Term

    def _repr_latex_(self) -> str:
        return f"$${as_latex(self.term, NOTATIONS)}$$"

    def __repr__(self) -> str:
        return as_text(self.term, NOTATIONS)
