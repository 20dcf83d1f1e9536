"""The report on the paper's chain and the repaired one: on one screen, or in full."""

from collections.abc import Iterator
from dataclasses import replace

from vcforget.derivations import chain
from vcforget.proofs import findings
from vcforget.proofs.listing import listing
from vcforget.proofs.steps import Step
from vcforget.report import terminal
from vcforget.report.rows import Row
from vcforget.report.terminal import Findings

# What each step claims, in a few words. Its verdict is whatever the checker finds.
PRINTED_RESULTS = {
    "paper.normalisation": "(4)   The weights add up to 1",
    "paper.eq6": "(6)   The excess risk, from (5)",
    "paper.clt_variance": "      The variance is R(1 − R)",
    "paper.eq11": "(11)  One experiment, as two",
    "paper.eq13": "(13)  The cutoff and the union bound",
    "paper.eq14": "(14)  The class, by one classifier",
    "paper.eq15": "(15)  The count of patterns",
    "paper.eq16": "(16)  The tail of one classifier",
    "paper.eq17": "(17)  The tail of the class",
    "paper.kappa": "      κ solves (17) = δ",
    "paper.eq18": "(18)  The relative tail",
    "paper.theorem1": "(7)   Theorem 1",
    "paper.theorem2": "(8)   Theorem 2",
}
REPAIRED_RESULTS = {
    "exponential.theorem_a": "A     A width, in place of Theorem 1",
    "exponential.theorem_b": "B     A relative bound, for Theorem 2",
    "exponential.theorem_c": "C     The paper's rate, √(hα)",
    "exponential.theorem_d": "D     The tightest of our widths",
    "exponential.theorem_n": "N     No better rate is possible",
    "online.theorem_h": "H     A mixture nears the best α",
    "online.theorem_m": "M     A bound on dependent rows",
    "repaired.drift": "      The current risk, under drift",
}
_NOT_LEMMAS = ("paper.", "repaired.", "future.", "cited.")


def _title(text: str) -> Row:
    return Row(None, text, style="bold")


def _verdicts(found: Findings) -> Iterator[Row]:
    standings = {finding.id: finding.standing for finding in found}
    for title, claims in (
        ("Akaho's VC dimension theory for learning with forgetting, as printed", PRINTED_RESULTS),
        ("Repaired", REPAIRED_RESULTS),
    ):
        yield _title(title)
        yield from (Row(standings[id], f"{words:<40}{id}") for id, words in claims.items())
    yield _title("Trusted")
    for standing in ("cited", "assumed"):
        if ids := [id for id in standings if standings[id] == standing]:
            yield Row(standing, ", ".join(ids))
    yield Row("code", "The kernel, z3 and FLINT, and that each statement is the right one")


def overview(found: Findings) -> Iterator[Row]:
    """The main verdicts, and the details that were kept of any step."""
    yield from (*_verdicts(found), Row(), *terminal.report(found))
    yield Row("more", "vcforget verify --step ID for a proof, or --all for every step")


def _statement(step: Step, room: int, label: str) -> list[Row]:
    shown = listing(step, room=room)
    return [*terminal.statement(shown, room, label), *terminal.glossary(shown)]


def described(step: Step, room: int) -> list[Row]:
    """A step within its section. A lemma that is as expected has no rows of its own."""
    in_full = step in chain.IN_FULL or not step.ok
    if not in_full and not step.id.startswith(_NOT_LEMMAS):
        return []
    rows = [terminal.heading(step)]
    if in_full:
        rows += _statement(step, room, "printed" if step in chain.INSTEAD else "claim")
        rows += terminal.evidence(step)
    rows += terminal.warnings(step)
    if (instead := chain.INSTEAD.get(step)) is not None and findings.standing(instead) == "proved":
        rows.append(Row("instead", instead.title, instead.id))
        rows += [] if instead in chain.IN_WORDS else _statement(instead, room, "derived")
    return [*rows, Row()] if in_full else rows


def _section(title: str, found: Findings) -> Iterator[Row]:
    rows = [row for finding in found for row in finding.details]
    lemmas = [finding for finding in found if not finding.details]
    for standing in dict.fromkeys(lemma.standing for lemma in lemmas):
        ids = [lemma.id for lemma in lemmas if lemma.standing == standing]
        rows.append(Row(standing, f"Lemmas: {', '.join(ids)}"))
    if rows:
        yield from (_title(title), *rows, *([] if rows[-1] == Row() else [Row()]))


def _sections(found: Findings) -> Iterator[Row]:
    left = {finding.id: finding for finding in found}
    for title, sections in (
        ("THE PAPER'S CHAIN", chain.PAPER),
        ("THE REPAIRED CHAIN", chain.REPAIRED),
    ):
        yield from (_title(title), Row())
        for section in sections:
            own = [left.pop(step.id) for step in section.steps if step.id in left]
            yield from _section(section.title, own)
    yield from _section("Other steps", [*left.values()])


def in_full(found: Findings) -> Iterator[Row]:
    yield from (*terminal.without_repeats(_sections(found)), *_verdicts(found))
    yield Row("rules", ", ".join(sorted({rule for finding in found for rule in finding.rules})))
    yield Row("not", "SymPy, whose sums, roots and derivatives the kernel checks")
    yield from (Row(), *terminal.report([replace(finding, details=[]) for finding in found]))
