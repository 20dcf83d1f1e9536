"""Steps as LaTeX for a paper. It needs amsmath and amssymb."""

from collections.abc import Iterable, Iterator

from vcforget.errors import InputError
from vcforget.proofs import findings
from vcforget.proofs.listing import Entry, Listing, listing, opened
from vcforget.proofs.steps import Step
from vcforget.report import catalogue
from vcforget.syntax.letters import words_as_latex
from vcforget.syntax.pages import INDENT, ROOM, Formula, typeset

_STANDINGS = {"refuted": "false", "conditional": "conditional, not established"}
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb}
\allowdisplaybreaks
\sloppy
\begin{document}
"""
_LIST = r"\begin{itemize}\setlength{\itemsep}{2pt}\setlength{\parskip}{0pt}\raggedright"


def latex(*names: str | Step, proof: bool = False, document: bool = False, depth: int = 0) -> str:
    """Steps, steps by id, or the whole "paper" or "repaired" chain, each with its verdict.

    proof: add the lines of each proof. depth: add them, and the lemmas so many levels beneath.
    document: add a preamble, so that it compiles as it is.
    """
    if not names:
        raise InputError('name a step, or the chain "paper" or "repaired"')
    steps = opened([step for name in names for step in catalogue.several(name)], depth)
    body = "\n".join("\n".join(_step(step, proof or depth > 0)) + "\n" for step in steps)
    return f"{_PREAMBLE}{body}\\end{{document}}\n" if document else body


def _step(step: Step, proof: bool) -> Iterator[str]:
    standing, shown = findings.standing(step), listing(step, proof=proof)
    verdict = _STANDINGS.get(standing, standing)
    yield rf"\paragraph{{{words_as_latex(step.title)}.}} \emph{{({verdict})}} {_id(step)}"
    if shown.given:
        given = (" ".join(f"${row.latex}$" for row in rows) for rows in shown.given)
        yield rf"\par\noindent Given {'; '.join(given)}:"
    if claims := [" \\\\\n".join(f"&{typeset(row)}" for row in rows) for rows in shown.claims]:
        yield from (r"\begin{align*}", ", \\\\\n".join(claims), r"\end{align*}")
    yield from _legend(shown)
    yield from (rf"\par\noindent {words_as_latex(text)}" for text in findings.remarks(step))
    if shown.proof or shown.ending:
        yield r"\par\smallskip\noindent\emph{Proof.}\nopagebreak"
        yield from _list(map(_entry, shown.proof))
        yield f"So {shown.ending}." if shown.ending else "It stops here."
    if proof and (lemmas := step.outcome.rests_on):
        yield f"It rests on {', '.join(f'{_id(s)} ({findings.standing(s)})' for s in lemmas)}."


def _id(step: Step) -> str:
    return rf"\textsf{{{words_as_latex(step.id)}}}"


def _legend(shown: Listing) -> Iterator[str]:
    if shown.names:
        yield "where"
        yield from _list(
            r"\item[] " + _rows(name.definition, "", name.meaning) for name in shown.names
        )
    if symbols := [*shown.symbols, *shown.sorts]:
        explained = (f"${symbol.latex}$: {words_as_latex(words)}" for symbol, words in symbols)
        yield f"Symbols. {'; '.join(explained)}."


def _entry(entry: Entry) -> str:
    def word(text: str) -> str:
        return rf"\makebox[4em][l]{{{text}}}" + r"\quad" * entry.depth

    label = "" if entry.number is None else f"{entry.number}."
    rows = _rows(entry.formula, word(""), entry.reason, INDENT * entry.depth)
    return rf"\item[{label}] {word(entry.word)}{rows.removeprefix(word(''))}"


def _rows(formula: Formula, opening: str, aside: str, indent: int = 0) -> str:
    """The aside goes to the right edge: of the last row if there is room, or else of its own."""
    rows = [rf"{opening}$\displaystyle {typeset(row)}$" for row in formula]
    if aside:
        used = indent + INDENT * formula[-1].indent + len(formula[-1].text)
        flush = rf"\hspace*{{\fill}}{{\small {words_as_latex(aside)}}}"
        rows += [flush] if used + len(aside) > ROOM else [rf"{rows.pop()}\quad{flush}"]
    return " \\\\*\n".join(rows)


def _list(items: Iterable[str]) -> list[str]:
    found = list(items)
    return [_LIST, *found, r"\end{itemize}"] if found else []
