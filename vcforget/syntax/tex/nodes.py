"""The parts of a typeset formula."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from vcforget.syntax.tex.symbols import BRACKETS, REFUSALS
from vcforget.syntax.tex.tokens import Token, UnreadableError

PROSE = r"\text"  # words that we do not know
ASIDE = r"\aside"  # such words, where they are known to carry no condition
UNSEEN = (ASIDE, r"\label", r"\nonumber")  # no part of the formula that they stand in
WORDS = (r"\mathrm", r"\mathit", r"\textrm")  # one word, which may be a name


@dataclass(eq=False)
class Node:
    """A symbol, a command with its arguments, or a bracket with its contents."""

    text: str
    token: Token
    parts: list[list[Node]] = field(default_factory=list)
    value: str = ""  # a closing bracket, a label, or words as they were typed
    space: str = ""  # what was typed before it

    def refuse(self, reason: str) -> NoReturn:
        raise UnreadableError(self.token, reason)

    def unexpected(self) -> NoReturn:
        if self.text in (PROSE, *WORDS):
            self.refuse(unread_words(self.value))
        if reason := self.token.doubt or REFUSALS.get(self.text):
            self.refuse(f"{self.token.text} is not read: {reason}")
        self.refuse(f"{self.token.text} has no meaning here that vcforget knows")


Nodes = Sequence[Node]


def unread_words(words: str) -> str:
    return (
        f"the words `{words}` may carry a condition. Write a condition as "
        r"\quad\text{for } x > 0, and a reason as \quad\text{(by ...)}"
    )


def texts(nodes: Nodes) -> list[str]:
    return [node.text for node in nodes]


def descendants(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        for part in node.parts:
            yield from descendants(part)


def split(nodes: Nodes, *separators: str) -> list[list[Node]]:
    pieces: list[list[Node]] = [[]]
    for node in nodes:
        if node.text in separators:
            pieces.append([])
        else:
            pieces[-1].append(node)
    return pieces


def trimmed(nodes: Nodes, *ends: str) -> list[Node]:
    inner = [place for place, node in enumerate(nodes) if node.text not in ends]
    return [*nodes[inner[0] : inner[-1] + 1]] if inner else []


def find(nodes: Nodes, *wanted: str) -> int | None:
    return next((place for place, node in enumerate(nodes) if node.text in wanted), None)


def written(nodes: Nodes) -> str:
    """Much as it was typed, for a message."""
    result = ""
    for node in nodes:
        parts = [*map(written, node.parts)]
        if node.text in BRACKETS:
            shown = f"{node.text}{parts[0]}{node.value}"
        elif node.text in (PROSE, *WORDS):
            shown = node.value
        else:
            shown = node.text + "".join(f"{{{part}}}" for part in parts)
        follows_command = result.rpartition("\\")[2].isalpha() and "\\" in result
        result += " " * bool(node.space or follows_command or node.text == PROSE) + shown
    return result.strip()
