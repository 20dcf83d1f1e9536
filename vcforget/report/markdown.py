"""Steps and terms as Markdown with typeset mathematics, for notebooks."""

from collections.abc import Sequence

from vcforget.derivations.notation import NOTATIONS
from vcforget.kernel.terms import Term
from vcforget.proofs.steps import Step
from vcforget.report import findings
from vcforget.syntax.printing import as_latex, as_text

_HEADINGS = {"proved": "✓ Proved", "refuted": "✗ False", "conditional": "→ Conditional"}


def step_as_markdown(step: Step, *, briefly: bool = False) -> str:
    """The verdict with the statement, or `briefly` without it."""
    standing, outcome = findings.standing(step), step.outcome
    paragraphs = [
        f"**{_HEADINGS.get(standing, standing.capitalize())}.** {_plain(step.title)} (`{step.id}`)"
    ]
    paragraphs += [] if briefly else _statement(findings.wording(step))
    remarks = [findings.caveat(step), step.note, outcome.failure]
    if outcome.witness is not None:
        remarks.append(findings.witness_sentence(outcome.witness))
    return "\n\n".join([*paragraphs, *(_plain(text) for text in remarks if text)])


def _statement(wording: findings.Wording) -> list[str]:
    def displayed(terms: Sequence[Term]) -> list[str]:
        return [f"$${row}$$" for t in terms for row in _rows(t)]

    given = [f"Given {inline(wording.given)}:"] if wording.given else []
    where = ["where", *displayed(wording.where)] if wording.where else []
    return [*given, *displayed(wording.claims), *where]


def _rows(t: Term) -> list[str]:
    """A long equivalence takes two rows, since a notebook would cut it off."""
    whole = as_latex(t, NOTATIONS)
    left, joint, right = whole.partition(r" \iff ")
    is_long = t.op == "and" and joint and len(as_text(t, NOTATIONS)) > 100
    return [left, joint.lstrip() + right] if is_long else [whole]


def inline(terms: Sequence[Term]) -> str:
    return ", ".join(f"${as_latex(t, NOTATIONS)}$" for t in terms)


def quoted(*blocks: str) -> str:
    """Set off from a notebook's own prose, as the checker's words."""
    lines = "\n\n---\n\n".join(blocks).split("\n")
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _plain(text: str) -> str:
    return "".join(f"\\{letter}" if letter in "\\`*_$<[" else letter for letter in text)
