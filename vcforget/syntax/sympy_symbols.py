"""The symbols in a user's SymPy object, and what they were declared to be."""

from collections.abc import Callable, Iterator
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.language import eq, floor, ne
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.syntax.parser import MAX_DEPTH, MAX_OPERATIONS

_MEANINGS: dict[str, Callable[[Term], Term]] = {
    "positive": lambda x: x > 0,
    "negative": lambda x: x < 0,
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: ne(x, 0),
    "zero": lambda x: eq(x, 0),
    "integer": lambda x: eq(x, floor(x)),
    "noninteger": lambda x: ne(x, floor(x)),
    "even": lambda x: eq(x, 2 * floor(x / 2)),
    "odd": lambda x: eq(x, 2 * floor(x / 2) + 1),
}
_TRUE_OF_REALS = ("real", "finite", "commutative")


def is_sympy(value: object) -> bool:
    return isinstance(value, sympy.Basic)


def symbols_of(e: Any) -> list[Any]:
    """The free symbols. The size is checked first, since SymPy's own walk is recursive."""
    pending, count = [(e, 1)], 0
    while pending:
        part, depth = pending.pop()
        count += 1
        if count > MAX_OPERATIONS or depth > MAX_DEPTH:
            raise InputError(f"a claim may have {MAX_OPERATIONS} operations, {MAX_DEPTH} deep")
        pending += [(arg, depth + 1) for arg in part.args]
    return sorted((s for s in e.free_symbols if s.is_Symbol), key=lambda s: s.name)


def assumed(symbol: Any, v: Term) -> Iterator[Term]:
    """What a symbol was declared to be. One with no assumptions is real, as in text."""
    for name, value in sorted(symbol._assumptions_orig.items()):
        if name in _MEANINGS and value is not None:
            if (name, value, v.sort) != ("integer", True, INT):
                yield _MEANINGS[name](v) if value else ~_MEANINGS[name](v)
        elif value is not None and not (value and name in _TRUE_OF_REALS):
            raise InputError(f"{symbol.name} is declared {name}={value}, which cannot be expressed")


def require_plain_index(symbol: Any, low: Any) -> None:
    """SymPy has used what an index was declared to be, so that must hold on all of its range."""
    for name, value in symbol._assumptions_orig.items():
        of_integers = name in (*_TRUE_OF_REALS, "integer")
        from_the_start = name in ("positive", "nonnegative") and getattr(low, f"is_{name}")
        if not (value and (of_integers or from_the_start)):
            raise InputError(f"the index {symbol} is declared {name}={value}, unlike its range")
