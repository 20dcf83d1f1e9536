"""Steps as LaTeX for a paper. It needs amsmath and amssymb."""

from collections.abc import Iterable, Sequence

from vcforget.derivations import chain
from vcforget.derivations.notation import NOTATIONS
from vcforget.errors import InputError
from vcforget.kernel.sorts import BOOL, REAL
from vcforget.kernel.terms import Term, subterms, variable
from vcforget.proofs.steps import Step
from vcforget.report import findings
from vcforget.syntax.letters import words_as_latex
from vcforget.syntax.matching import COMPARISONS
from vcforget.syntax.printing import as_latex, as_text

_FITS, _WORTH_NAMING = 98, 24  # in characters of plain text, which is wider than the same set
_STANDINGS = {"refuted": "false", "conditional": "conditional, not established"}
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb}
\allowdisplaybreaks
\sloppy
\begin{document}
"""


def latex(*names: str, proof: bool = False, document: bool = False) -> str:
    """Steps by id, or the whole "paper" or "repaired" chain, each with its verdict.

    proof: add the lines of each proof. document: add a preamble, so that it compiles as it is.
    """
    if not names:
        raise InputError('name a step, or the chain "paper" or "repaired"')
    body = "\n".join(_step(step, proof) for name in names for step in chain.named(name))
    return f"{_PREAMBLE}{body}\\end{{document}}\n" if document else body


def _length(t: Term) -> int:
    return len(as_text(t, NOTATIONS))


def _named(t: Term, part: Term, name: Term) -> Term:
    if t == part or not t.args:
        return name if t == part else t
    return Term(t.op, *(_named(arg, part, name) for arg in t.args))


def _name_for(part: Term, claim: Term, number: int) -> Term:
    """U with a subscript, applied to those variables of the part that the claim binds."""
    bound, sort = [v for v in part.free if v not in claim.free], part.sort
    for v in reversed(bound):
        sort = (v.sort, sort)
    name = variable(f"U_{number}", sort)
    return name(*bound) if bound else name


def _fitted(claims: Iterable[Term], names: dict[Term, Term]) -> list[Term]:
    """The claims with enough long parts named for each row to fit. Adds to `names`."""

    def fitted(claim: Term) -> Term:
        for part, name in names.items():
            claim = _named(claim, part, name) if _length(part) > _FITS / 2 else claim
        while max(map(_length, _pieces(claim))) > _FITS:
            parts = dict.fromkeys(p for p in subterms(claim) if p.sort in (REAL, BOOL))
            short = [p for p in parts if _WORTH_NAMING < _length(p) < _FITS - 10]
            options = {p: names.get(p, _name_for(p, claim, len(names) + 1)) for p in short}
            lengths = {p: _length(_named(claim, p, name)) for p, name in options.items()}
            if not short or min(lengths.values()) >= _length(claim):
                break
            part = min(lengths, key=lengths.__getitem__)
            claim = _named(claim, part, names.setdefault(part, options[part]))
        return claim

    return [*map(fitted, claims)]


def _halves(t: Term) -> tuple[Term, str, Term] | None:
    """Where a long claim can break: at its outermost operation, if that needs no brackets."""
    if _length(t) <= _FITS or t.op not in (*COMPARISONS, "add", "sub", "implies", "and"):
        return None
    left, right = t.args[0] if len(t.args) == 2 else Term(t.op, *t.args[:-1]), t.args[-1]
    whole, before, after = (as_latex(part, NOTATIONS) for part in (t, left, right))
    joint = whole.removeprefix(before).removesuffix(after)
    return (left, joint, right) if before + joint + after == whole else None


def _pieces(t: Term) -> list[Term]:
    halves = _halves(t)
    return [t] if halves is None else [*_pieces(halves[0]), *_pieces(halves[2])]


def _rows(t: Term, opening: str = "") -> list[str]:
    if (halves := _halves(t)) is None:
        return [f"&{opening}{as_latex(t, NOTATIONS)}"]
    return [*_rows(halves[0], opening), *_rows(halves[2], rf"\qquad{{}}{halves[1]}")]


def _aligned(rows: Sequence[str]) -> list[str]:
    return [r"\begin{align*}", " \\\\\n".join(rows), r"\end{align*}"] if rows else []


def _step(step: Step, proof: bool) -> str:
    standing, outcome = findings.standing(step), step.outcome
    title = words_as_latex(step.title)
    lines = [rf"\paragraph{{{title}.}} \emph{{({_STANDINGS.get(standing, standing)})}}"]
    names: dict[Term, Term] = {}
    if step.is_stated:
        if given := [
            f"${as_latex(p, NOTATIONS)}$"
            for p in _fitted(findings.paired(step.statement.given), names)
        ]:
            lines.append(f"Given {', '.join(given)}:")
        claims = _fitted(findings.split(step.statement.claim), names)
        lines += _aligned([row for claim in claims for row in _rows(claim)])
    if proof and outcome.lines:
        claims = _fitted([line.claim for line in outcome.lines], names)
        openings = [r"\quad" * line.depth + rf"\text{{{line.word} }}" for line in outcome.lines]
        lines += [
            "Proof.",
            *_aligned([row for pair in zip(claims, openings, strict=True) for row in _rows(*pair)]),
        ]
    if names:
        lines += [
            "Here",
            *_aligned(
                [
                    f"{as_latex(name)} &:= {as_latex(part, NOTATIONS)}"
                    for part, name in names.items()
                ]
            ),
        ]
    remarks = [findings.caveat(step), step.note, outcome.failure]
    if outcome.witness is not None:
        remarks.append(findings.witness_sentence(outcome.witness))
    return "\n".join([*lines, *(words_as_latex(text) for text in remarks if text)]) + "\n"
