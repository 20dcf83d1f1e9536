"""The symbols in a user's SymPy object, and what they were declared to be."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.language import eq, floor, forall, ne
from vcforget.kernel.sorts import INT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, variable
from vcforget.syntax import sympy_stats
from vcforget.syntax.sizes import MAX_DEPTH, MAX_OPERATIONS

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
    """The free symbols and the sequences. Size is checked first, since SymPy's walk recurses."""
    pending, count = [(e, 1)], 0
    while pending:
        part, depth = pending.pop()
        count += 1
        if count > MAX_OPERATIONS or depth > MAX_DEPTH:
            raise InputError(f"a claim may have {MAX_OPERATIONS} operations, {MAX_DEPTH} deep")
        pending += [(arg, depth + 1) for arg in part.args]
    for x in e.atoms(sympy.Indexed):
        if not isinstance(x.base, sympy.IndexedBase) or not x.base.label.is_Symbol:
            raise InputError(f"a sequence is a name with an index, unlike {x}")
    laws = (sympy_stats.law_of(x)[1] for x in sympy_stats.random_symbols([e]))
    e = sympy.Tuple(e, *(parameter for law in laws for parameter in law))
    labels = {base.label for base in e.atoms(sympy.IndexedBase)}
    free = {s for s in e.free_symbols if isinstance(s, sympy.Symbol | sympy.Idx)} - labels
    return sorted([*free, *{x.base for x in e.atoms(sympy.Indexed)}], key=str)


def declared(symbol: Any, integers: Collection[str]) -> Iterator[Term]:
    """What a symbol was declared to be. That of a sequence holds for each of its terms."""
    if isinstance(symbol, sympy.IndexedBase):
        i = variable("i", INT)
        each = variable(symbol.name, SEQUENCE)(i)
        yield from (forall(i, p) for p in assumed(symbol.name, _of_terms(symbol), each))
    elif isinstance(symbol, sympy.Idx):
        if symbol.lower is not None:
            raise InputError(f"the Idx {symbol} has a range and is not summed over: use a Symbol")
        yield from declared(symbol.label, integers) if symbol.label.is_Symbol else ()
    elif isinstance(symbol, sympy.Symbol):
        v = variable(symbol.name, INT if symbol.name in integers else REAL)
        yield from assumed(symbol.name, symbol._assumptions_orig, v)


def _of_terms(base: Any) -> Mapping[str, bool | None]:
    """From a label, SymPy copies all that follows from its declaration too."""
    implied = base.label.assumptions0
    own = {name: held for name, held in base._assumptions.generator.items() if name not in implied}
    return {**base.label._assumptions_orig, **own}


def assumed(called: str, declarations: Mapping[str, bool | None], v: Term) -> Iterator[Term]:
    """A symbol with no assumptions is real, as in text."""
    for name, value in sorted(declarations.items()):
        if name in _MEANINGS and value is not None:
            if (name, value, v.sort) != ("integer", True, INT):
                yield _MEANINGS[name](v) if value else ~_MEANINGS[name](v)
        elif value is not None and not (value and name in _TRUE_OF_REALS):
            raise InputError(f"{called} is declared {name}={value}, which cannot be expressed")


def require_plain_index(symbol: Any, low: Any, high: Any) -> None:
    """SymPy has used what an index was declared to be, so that must hold on all of its range."""
    if isinstance(symbol, sympy.Idx):
        if symbol.lower is not None and (symbol.lower, symbol.upper) != (low, high):
            raise InputError(f"the Idx {symbol} has a range of its own, unlike this one")
        symbol = symbol.label
    for name, value in symbol._assumptions_orig.items():
        of_integers = name in (*_TRUE_OF_REALS, "integer")
        from_the_start = name in ("positive", "nonnegative") and getattr(low, f"is_{name}")
        if not (value and (of_integers or from_the_start)):
            raise InputError(f"the index {symbol} is declared {name}={value}, unlike its range")


def require_plain_variable(symbol: Any, *ends: Any, closed: bool = False) -> None:
    """The same for a real variable between these ends, or if `closed`, at and around them."""
    if not isinstance(symbol, sympy.Symbol):
        raise InputError(f"{symbol} is an index, where a real variable is needed")
    sign = "is_extended_positive" if closed else "is_extended_nonnegative"
    for name, value in symbol._assumptions_orig.items():
        is_met = name in ("positive", "nonnegative") and all(getattr(end, sign) for end in ends)
        if not (value and (is_met or name in _TRUE_OF_REALS)):
            raise InputError(f"the variable {symbol} is declared {name}={value}, unlike its range")
