r"""What variables run over: i = 1, \dots, n, or x \in (0, 1], or 1 \le i < n."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from vcforget.syntax.tex.cursor import Grammar
from vcforget.syntax.tex.formulas import SUM, Formula, built
from vcforget.syntax.tex.names import are_subscripts, is_name
from vcforget.syntax.tex.nodes import Node, Nodes, split, texts, written

_BELOW, _ABOVE, _ZERO, _ONE = map(Formula, ("-oo", "oo", "0", "1"))
_LOW_ENDS = {"": None, ">0": _ZERO, r"\ge0": _ZERO, r"\ge1": _ONE}  # by a set's subscript
_FRACTION = re.compile(r"(?!.*(floor|ceiling)).*[./].*")
_UNSTEADY = r"these dots may not go up by one: write i = 1, \dots, n"
_RISING, _FALLING = ("<", r"\le"), (">", r"\ge")


@dataclass(frozen=True)
class Range:
    names: list[str]
    low: Formula | None = None
    high: Formula | None = None
    is_open: tuple[bool, bool] = (False, False)
    is_whole: bool | None = None  # if it says whether it is of integers
    is_interval: bool = False  # if it is written as one, which suggests reals

    def is_of_indices(self, body: Nodes) -> bool:
        """Whether it is of integers by its own word, or by its use in subscripts."""
        if self.is_whole is None:
            return not self.is_interval and are_subscripts(self.names, body)
        return self.is_whole

    def whole_ends(self) -> tuple[Formula, Formula]:
        low, high = self.low or _BELOW, self.high or _ABOVE
        return (
            built("@ + 1", SUM, low) if self.is_open[0] and self.low else low,
            built("@ - 1", SUM, high) if self.is_open[1] and self.high else high,
        )

    def bounds(self, value: Formula) -> list[Formula]:
        below, above = ("<" if is_open else "<=" for is_open in self.is_open)
        found = [built(f"@ {below} @", SUM, self.low, value)] if self.low else []
        return found + ([built(f"@ {above} @", SUM, value, self.high)] if self.high else [])


def read_range(nodes: Nodes, reader: Grammar) -> Range | None:
    """None if it is a relation of another form."""
    signs = [node for node in nodes if node.text in (*_RISING, *_FALLING, "=", r"\in")]
    sides = split(nodes, *texts(signs))
    middle = 1 if len(sides) == 3 or (len(sides) == 2 and not _are_names(sides[0])) else 0
    if not nodes or sides[3:] or not _are_names(sides[middle]):
        return None
    names = reader.variables(sides[middle], nodes[0])
    if texts(signs) == [r"\in"] and not middle and not is_choice(sides[1]):
        return members(names, sides[1], signs[0], reader)
    if texts(signs) == ["="] and not middle and r"\dots" in texts(sides[1]):
        return Range(names, *listed_ends(sides[1], signs[0], reader), is_whole=True)
    ends: dict[bool, tuple[Formula | None, bool]] = {}  # by whether it is the upper one
    for place, sign in enumerate(signs):
        is_after = place >= middle
        is_upper = (sign.text in _RISING) == is_after
        if sign.text not in (*_RISING, *_FALLING) or is_upper in ends:
            return None
        ends[is_upper] = _end(sides[place + is_after], sign, reader), sign.text in "<>"
    (low, is_open_low), (high, is_open_high) = (ends.get(k, (None, False)) for k in (False, True))
    return Range(names, low, high, (is_open_low, is_open_high))


def script_range(low: Node, high: Node | None, reader: Grammar) -> Range | None:
    """The range of an operator such as a sum, from its subscript and its superscript."""
    if high is None:
        return read_range(low.parts[0], reader)
    if len(sides := split(low.parts[0], "=")) != 2:
        return None
    ends = reader.end(sides[1], low), reader.end(high.parts[0], high)
    return Range(reader.variables(sides[0], low), *ends, is_whole=True)


def is_choice(nodes: Nodes) -> bool:
    """Whether it is a set whose members are all listed."""
    return texts(nodes) == [r"\{"] and r"\dots" not in texts(nodes[0].parts[0])


def _are_names(nodes: Nodes) -> bool:
    return all(is_name(piece) and "_" not in texts(piece) for piece in split(nodes, ","))


def _end(nodes: Nodes, place: Node, reader: Grammar) -> Formula | None:
    end = reader.end(nodes, place)
    return None if end in (_BELOW, _ABOVE) else end


def members(names: list[str], nodes: Nodes, place: Node, reader: Grammar) -> Range:
    """An interval, a run of integers, or ℝ, ℤ or ℕ with any sign."""
    first, inside = (nodes[0], nodes[0].parts[0]) if nodes and nodes[0].parts else (place, [])
    pieces = split(inside, ",")
    if first.text in (r"\mathbb", r"\mathbf") and texts(inside) in (["R"], ["Z"], ["N"]):
        kind = inside[0].text
        sign = "".join(written(n.parts[0]) if n.text in "_^" else "?" for n in nodes[1:])
        sign = sign.replace(" ", "")
        if kind == "N":
            sign = {"0": r"\ge0", "+": ">0", "*": ">0", "": "+"}.get(sign, sign)
        if sign == "+":
            first.refuse(
                r"this may hold 0 or not: write \mathbb{Z}_{\ge 0}, \mathbb{R}_{> 0} or so"
            )
        if sign in _LOW_ENDS:
            return Range(names, _LOW_ENDS[sign], None, (sign == ">0", False), kind != "R")
    elif not nodes[1:] and first.text == r"\{" and r"\dots" in texts(inside):
        return Range(names, *listed_ends(inside, first, reader), is_whole=True)
    elif not nodes[1:] and (first.text, first.value, len(pieces)) == ("[", "]", 1):
        return Range(names, _ONE, reader.number(inside, first), is_whole=True)
    elif not nodes[1:] and first.text in ("(", "[") and len(pieces) == 2:
        low, high = (_end(piece, first, reader) for piece in pieces)
        if high == _ONE and any(map(reader.names.is_integer, names)):
            first.refuse(f"{names[0]} is an integer, and this interval suggests a real: rename it")
        return Range(names, low, high, (first.text == "(", first.value != "]"), is_interval=True)
    place.refuse(
        rf"{written(nodes)} is not a set that vcforget knows, as [0, 1] and \mathbb{{R}} are"
    )


def listed_ends(nodes: Nodes, place: Node, reader: Grammar) -> tuple[Formula, Formula | None]:
    before, after, *more = (
        [piece for piece in split(part, ",") if piece] for part in split(nodes, r"\dots")
    )
    first = [reader.number(piece, place) for piece in before]
    is_steady = all(
        b.text == (str(int(a.text) + 1) if a.text.isdigit() else f"{a.text} + 1")
        for a, b in pairwise(first)
    )
    if not first or not is_steady or more or after[1:] or "," not in texts(nodes):
        place.refuse(_UNSTEADY)
    last = _end(after[0], place, reader) if after else None
    may_fall = last and last.text.isdigit() and first[0].free and first[0].text[0] != "-"
    if may_fall or any(_FRACTION.fullmatch(end.text) for end in (first[0], last) if end):
        place.refuse(_UNSTEADY)
    return first[0], last
