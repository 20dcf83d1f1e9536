"""What names are declared to be. Any other is a real number, or with indices a table of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import reduce
from itertools import combinations, dropwhile
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME, SPACE
from vcforget.kernel.sorts import INT, POINT, REAL, Sort
from vcforget.kernel.terms import Term
from vcforget.syntax.spelling import is_name


def listed(values: Any) -> list[Any]:
    if values is None:
        return []
    is_one = isinstance(values, str | bytes | sympy.Basic) or not isinstance(values, Iterable)
    return [values] if is_one else [*values]


@dataclass(frozen=True)
class Declared:
    integers: frozenset[str] = frozenset()
    random: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()

    @staticmethod
    def of(integers: Any = (), random: Any = (), functions: Any = ()) -> Declared:
        lists = dict(zip(KEYWORDS, (integers, random, functions), strict=True))
        names = {word: frozenset(_name(x, word) for x in listed(lists[word])) for word in lists}
        for one, other in combinations(names, 2):
            for name in sorted(names[one] & names[other]):
                raise InputError(f"{name} is in both `{one}` and `{other}`: {_ONLY_ONE[other]}")
        return Declared(**names)

    def with_those_of(self, terms: Iterable[Term]) -> Declared:
        """Text beside these terms means by a name what they do."""
        variables = [v for t in terms for v in t.free]
        is_named = SPACE in variables or OUTCOME in variables
        kinds = {v.value: kind_of(v.sort) for v in variables}
        return Declared(
            self.integers.union(v.value for v in variables if v.sort == INT),
            self.random.union(v for v in kinds if is_named and kinds[v].startswith("random")),
            self.functions.union(v for v in kinds if kinds[v] == "function"),
        )


KEYWORDS = tuple(field.name for field in fields(Declared))
_ONLY_ONE = {
    "random": "a random variable is real, and X == floor(X) says that its values are whole",
    "functions": "a function is neither an integer nor random, though its arguments may be",
}


def _name(value: Any, keyword: str) -> str:
    name = value.name if isinstance(value, sympy.Symbol | sympy.IndexedBase) else value
    if not isinstance(name, str) or not is_name(name.strip()):
        raise InputError(f"`{keyword}` lists names of variables, and {value!r} is not one")
    return name.strip()


def taking(arguments: Iterable[Sort], result: Sort) -> Sort:
    return reduce(lambda rest, argument: (argument, rest), reversed([*arguments]), result)


def signature(sort: Sort) -> list[Sort]:
    """The sorts of the arguments, and then that of the result."""
    return [sort[0], *signature(sort[1])] if isinstance(sort, tuple) else [sort]


def kind_of(sort: Sort) -> str:
    """What text would call a variable of this sort, or nothing if it has no such variables."""
    rest = [*dropwhile(lambda each: each == INT, signature(sort))]
    shape = ("", "sequence", "array")[min(len(signature(sort)) - len(rest), 2)]
    if rest == [POINT, REAL]:
        return f"random {shape}".strip()
    if {*rest} == {REAL}:
        return "function" if rest[1:] else shape or "real"
    return "integer" if sort == INT else ""
