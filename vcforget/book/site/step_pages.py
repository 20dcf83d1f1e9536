"""A page for each step, and one for each section of the two chains."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from vcforget.derivations import chain
from vcforget.proofs.findings import Finding
from vcforget.proofs.markdown import plain, step_in_parts
from vcforget.proofs.steps import Step

_STANDINGS = {
    "proved": ("✓ proved", "The checker confirmed its proof, given any cited lemmas beneath it"),
    "refuted": ("✗ false", "It fails at the witness: exact values at which its hypotheses hold"),
    "conditional": ("→ conditional", "It follows from a false or assumed step: not established"),
    "cited": ("§ cited", "A result from the literature, which is trusted and not proved here"),
    "assumed": ("! assumed", "It is taken without proof"),
    "undefined": ("✗ undefined", "It has no value at some point that its hypotheses allow"),
    "unknown": ("? unknown", "Neither a proof nor a witness was confirmed"),
}
# Hundreds of entries would swamp the contents, and a proof needs the room of the second sidebar.
_STEP_SETTINGS = "---\norphan: true\nhtml_theme.sidebar_secondary.remove: true\n---"


@dataclass(frozen=True)
class Described:
    title: str
    parts: dict[str, list[str]]
    rests_on: list[str]


def describe(step: Step) -> Described:
    return Described(step.title, step_in_parts(step, briefly=False, proof=True), step.rests_on)


class StepPages:
    def __init__(self, findings: Sequence[Finding[Described]]) -> None:
        self.found = {finding.id: finding for finding in findings}

    def table(self, results: Mapping[str, str]) -> str:
        """The results of the first screen of `verify`, each in words after its number or letter."""
        rows = ["| Claim | Verdict | Step |", "|---|---|---|"]
        for id, words in results.items():
            claim = re.sub(r"^([A-Z]) +(.*)", r"\2 (Theorem \1)", words)
            rows.append(f"| {plain(claim)} | {self._badge(id)} | `{id}` |")
        return "\n".join(rows)

    def sources(self) -> Iterator[tuple[str, str]]:
        """Each file's name and Markdown."""
        numbers, contents, homes = count(1), [], dict[str, str]()
        for caption, sections in (("As printed", chain.PAPER), ("Repaired", chain.REPAIRED)):
            names = [f"section-{next(numbers)}" for _ in sections]
            contents += [f"## {caption}", "\n".join(["```{toctree}", *names, "```"])]
            for name, section in zip(names, sections, strict=True):
                ids = [*dict.fromkeys(step.id for step in section.steps)]
                homes |= dict.fromkeys(ids, f"In [{plain(section.title)}]({name}.md).")
                yield f"steps/{name}.md", f"# {plain(section.title)}\n\n{self._list(ids)}\n"
        yield "steps/index.md", "\n\n".join([*self._introduction(), *contents])
        for id in self.found:
            yield f"steps/{id}.md", "\n\n".join(self._page(id, homes.get(id, "")))

    def _introduction(self) -> Iterator[str]:
        standings = [finding.standing for finding in self.found.values()]
        yield "# Every step"
        yield (
            "A step is one claim with its proof, or with a witness against it. Each of these "
            f"{len(standings)} was judged when this site was built. To see what a theorem rests "
            "on, open it and follow the links down: Theorem A is `exponential.theorem_a`."
        )
        rows = [
            f"| {word} | {standings.count(standing)} | {meaning} |"
            for standing, (word, meaning) in _STANDINGS.items()
            if standing in standings
        ]
        yield "\n".join(["| Verdict | Steps | Meaning |", "|---|--:|---|", *rows])

    def _page(self, id: str, home: str) -> Iterator[str]:
        standing, details = self.found[id].standing, self.found[id].details
        yield _STEP_SETTINGS
        yield f"# {plain(id)}"
        yield from (f'<div class="verdict {standing}">', *details.parts["verdict"], "</div>")
        is_proved = standing == "proved"  # or else the caveat, witness or source comes first
        yield from [] if is_proved else details.parts["remarks"]
        if (repair := chain.INSTEAD.get(chain.STEPS[id])) is not None:
            yield from ("In its place:", self._list([repair.id]))
        variants = [other for other in self.found if other.startswith(f"{id}_")]
        if standing == "refuted" and variants:  # such as its failure at every small α
            yield from ("More on this claim:", self._list(variants))
        for heading, paragraphs in {
            "Statement": details.parts["statement"] + details.parts["remarks"] * is_proved,
            "Symbols": details.parts["legend"],
            "Proof": details.parts["proof"],
        }.items():
            if paragraphs:
                yield from (f"## {heading}", *paragraphs)
        if details.rests_on:
            yield from ("## Rests on", self._list(details.rests_on))
        if cited := [each for each in self._beneath(id) if self.found[each].standing == "cited"]:
            yield from ("## Cited lemmas, at any depth", self._list(cited))
        users = [user for user, each in self.found.items() if id in each.details.rests_on]
        yield from ("## Used by", self._list(users) or "No other step uses it.", home)

    def _beneath(self, id: str) -> list[str]:
        found = [id]
        for each in found:
            found += [lemma for lemma in self.found[each].details.rests_on if lemma not in found]
        return found[1:]

    def _badge(self, id: str) -> str:
        standing = self.found[id].standing
        return f'<span class="standing {standing}">{_STANDINGS[standing][0]}</span>'

    def _list(self, ids: Sequence[str]) -> str:
        return "\n".join(
            f"- `{id}` {self._badge(id)} {plain(self.found[id].details.title)}" for id in ids
        )
