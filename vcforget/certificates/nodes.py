"""Facts, terms and plain values as a JSON list, which only the kernel's rules turn back into facts.

A node is a JSON scalar, which stands for itself, or a list: the name of what makes the value, and
for each of its parts how many nodes back that part is. The last node is the whole.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any

from vcforget.kernel.facts import RULES, Fact
from vcforget.kernel.models import FiniteModel, Memoriser
from vcforget.kernel.sorts import Law
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term, term, variable

Node = list[Any] | str | int | None
_RECORDS = (Law, FiniteModel, Memoriser, Table, Draws)
_MAKERS: dict[str, Callable[..., Any]] = {
    "tuple": lambda *parts: parts,
    "list": lambda *parts: [*parts],
    "dict": lambda *parts: _Pairs(zip(parts[::2], parts[1::2], strict=True)),
    "fraction": lambda top, bottom: Fraction(int(top, 16), int(bottom, 16)),
    "number": term,
    "variable": variable,
}


class UnusableError(Exception):
    """Why a proof cannot be stored, or why a stored one was not used."""


class _Pairs(dict[Any, Any]):
    """A rule's argument, by which its result can be remembered."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash((*self.items(),))


def written(
    whole: Sequence[Any],
    records: Sequence[type],
    lemma: Callable[[Fact], Sequence[Any]],
) -> str:
    """`records` are the dataclasses that may occur, and `lemma` names a fact that has a label."""
    nodes: list[Node] = []
    places: dict[tuple[Any, ...], int] = {}  # by content, so that nothing is written twice
    seen: dict[Term | Fact, int] = {}

    def taken_apart(value: Any) -> Sequence[Any]:
        match value:
            case Term(op="number"):
                return "number", value.value
            case Term(op="variable"):
                return "variable", value.value, value.sort
            case Term():
                return value.op, *value.args
            case Fact(call=()):
                return "lemma", *lemma(value)
            case Fact(call=(rule, *arguments)):
                return f"by {rule}", *arguments
            case Fraction():  # in hexadecimal, since Python refuses to read long decimals
                return "fraction", f"{value.numerator:x}", f"{value.denominator:x}"
            case tuple() | list():
                return type(value).__name__, *value
            case Mapping():
                return "dict", *(part for pair in value.items() for part in pair)
        if type(value) not in (*_RECORDS, *records):
            raise UnusableError(f"{value!r} is not plain data")
        return type(value).__name__, *(getattr(value, each.name) for each in fields(value))

    def place(value: Any) -> int:
        if (is_shared := isinstance(value, Term | Fact)) and value in seen:
            return seen[value]
        key: tuple[Any, ...]
        if value is None or type(value) in (str, int, bool):
            key, node = (type(value), value), value
        else:
            maker, *parts = taken_apart(value)
            key = (maker, *map(place, parts))
            node = [maker, *(len(nodes) - part for part in key[1:])]
        if key not in places:
            places[key] = len(nodes)
            nodes.append(node)
        if is_shared:
            seen[value] = places[key]
        return places[key]

    for last in (each for each in whole if isinstance(each, Fact)):
        for fact in last.history(past_labels=False):  # or a long proof would exhaust the stack
            place(fact)
    place(whole)
    return json.dumps(nodes, separators=(",", ":"))


def replayed(
    text: str,
    records: Sequence[type],
    lemma: Callable[..., Fact],
    infer: Callable[..., Fact],
) -> Any:
    """The inverse of `written`. `infer` is given each rule of the kernel, and its arguments."""
    makers: dict[str, Any] = {
        **_MAKERS,
        "lemma": lemma,
        **{each.__name__: each for each in (*_RECORDS, *records)},
    }
    values: list[Any] = []
    for node in json.loads(text):
        if not isinstance(node, list):
            values.append(node)
            continue
        maker, *parts = node
        parts = [values[-back] for back in parts]
        if maker in makers:
            values.append(makers[maker](*parts))
        elif maker.startswith("by "):
            values.append(infer(RULES[maker.removeprefix("by ")], *parts[1:], **parts[0]))
        else:
            values.append(Term(maker, *parts))
    return values[-1]
