"""A place in a run of nodes, and what a construct that stands there may ask to have read."""

from abc import ABC, abstractmethod
from typing import Protocol

from vcforget.syntax.tex.formulas import Formula
from vcforget.syntax.tex.names import Names
from vcforget.syntax.tex.nodes import Node, Nodes

Factors = list[tuple[Node | None, Node, Formula]]  # the sign before each, and where it starts


class Grammar(Protocol):
    names: Names

    def number(self, nodes: Nodes, place: Node) -> Formula: ...
    def end(self, nodes: Nodes, place: Node) -> Formula: ...
    def variables(self, nodes: Nodes, place: Node) -> list[str]: ...
    def names_of(self, nodes: Nodes, place: Node) -> list[str]: ...
    def proposition(self, nodes: Nodes, place: Node) -> Formula: ...


class Cursor(ABC):
    def __init__(self, nodes: Nodes, reader: Grammar, place: Node) -> None:
        self.reader, self.names, self._place = reader, reader.names, place
        self.nodes, self.at = [*nodes], 0

    @property
    def rest(self) -> list[Node]:
        return self.nodes[self.at :]

    def peek(self) -> str:
        return self.nodes[self.at].text if self.at < len(self.nodes) else ""

    def pop(self) -> Node:
        if not self.peek():
            last = self.nodes[-1] if self.nodes else self._place
            last.refuse("a term is missing here")
        self.at += 1
        return self.nodes[self.at - 1]

    def splice(self, count: int, nodes: Nodes) -> None:
        """Puts these in place of so many of the next."""
        self.nodes[self.at : self.at + count] = nodes

    def scripts(self) -> tuple[Node | None, Node | None]:
        """The subscript and the superscript, in either order."""
        found: dict[str, Node] = {}
        while self.peek() in ("_", "^"):
            if found.setdefault(self.peek(), node := self.pop()) is not node:
                node.refuse(f"a second {node.text} needs brackets around what it applies to")
        return found.get("_"), found.get("^")

    def inside(self, node: Node, part: int = 0) -> Formula:
        return self.reader.number(node.parts[part], node)

    @abstractmethod
    def has_factor(self) -> bool: ...
    @abstractmethod
    def factor(self) -> Formula: ...
    @abstractmethod
    def scripted(self, node: Node, base: Formula) -> Formula: ...
    @abstractmethod
    def factors(self, *, is_signed: bool = False) -> Factors: ...
    @abstractmethod
    def product(self, factors: Factors) -> Formula: ...
    @abstractmethod
    def name(self, base: Node) -> tuple[str, Formula, Nodes]: ...
