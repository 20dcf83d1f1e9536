"""A user's SymPy objects as terms, and exact values as SymPy numbers."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import PI, E, eq, floor, ne, series, total
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.parser import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_OPERATIONS,
    NotAnIntegerError,
    past_limits,
)

_PLAIN = ("exp", "log", "floor", "ceiling", "cosh", "sinh", "tanh", "factorial", "binomial")
_NAMED = ("Abs", "Pow", "Eq", "Ne", "Lt", "Le", "Gt", "Ge", "And", "Or", "Not")
_OPERATIONS = {getattr(sympy, name): name.lower() for name in (*_PLAIN, *_NAMED)}
_FOLDED = {sympy.Add: "add", sympy.Mul: "mul", sympy.Max: "max", sympy.Min: "min"}
_TYPED_DIGITS = 12  # a float with more was probably computed, and so already rounded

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


def as_term(e: Any, integers: frozenset[str]) -> Term:
    try:
        result = _built(e, integers)
    except MalformedError:
        raise NotAnIntegerError(f"{e.func.__name__} needs numbers, or integers, here") from None
    if (reason := past_limits(result)) is not None:
        raise InputError(reason)
    return result


def _built(e: Any, integers: frozenset[str]) -> Term:
    if e.is_Symbol and isinstance(e, sympy.Symbol):
        return variable(e.name, INT if e.name in integers else REAL)
    if e.is_Rational or e.is_Float:
        return term(_exactly(e))
    if e is sympy.E or e is sympy.pi:
        return E if e is sympy.E else PI
    if type(e) is sympy.Sum:
        return _sum(e, integers)
    if type(e) not in (*_OPERATIONS, *_FOLDED, sympy.Implies):
        raise InputError(f"{type(e).__name__} is not part of the language of claims")
    args = [as_term(arg, integers) for arg in e.args]
    if type(e) in _FOLDED:
        if len(args) > MAX_DEPTH:
            raise InputError(f"a sum or product may have {MAX_DEPTH} terms")
        return reduce(partial(Term, _FOLDED[type(e)]), args)
    if type(e) is sympy.Implies:
        return ~args[0] | args[1]
    if type(e) is sympy.Pow and e.exp is sympy.S.Half:
        return Term("sqrt", args[0])
    if type(e) is sympy.log and len(args) == 2:
        return Term("log", args[0]) / Term("log", args[1])
    return Term(_OPERATIONS[type(e)], *args)


def _exactly(number: Any) -> Fraction:
    if number.is_Rational:
        if max(abs(number.p), number.q) >= 10**MAX_DIGITS:
            raise InputError(f"a number may have {MAX_DIGITS} digits")
        return Fraction(int(number.p), int(number.q))
    typed = Decimal(repr(float(number)))
    digits = len(typed.normalize().as_tuple().digits)
    if digits > _TYPED_DIGITS or not typed.is_finite() or typed != Decimal(str(number)):
        raise InputError(f"the float {number} may have been rounded: use Rational, or text")
    return Fraction(typed)


def _sum(e: Any, integers: frozenset[str]) -> Term:
    *inner, limit = e.limits
    if len(limit) != 3:
        raise InputError("a Sum needs both ends of its range")
    (symbol, low, high), body = limit, sympy.Sum(e.function, *inner) if inner else e.function
    if any(other.name == symbol.name and other != symbol for other in body.free_symbols):
        raise InputError(f"two different symbols are named {symbol.name}")
    for name, value in symbol._assumptions_orig.items():
        of_integers = name in (*_TRUE_OF_REALS, "integer")
        from_the_start = name in ("positive", "nonnegative") and getattr(low, f"is_{name}")
        if not (value and (of_integers or from_the_start)):  # SymPy has used it on the terms
            raise InputError(f"the index {symbol} is declared {name}={value}, unlike its range")
    summand, index = as_term(body, integers | {symbol.name}), variable(symbol.name, INT)
    if high is sympy.oo:
        return series(summand, index, as_term(low, integers))
    return total(summand, index, as_term(low, integers), as_term(high, integers))


_CONSTRUCTORS: dict[str, Callable[..., Any]] = {
    **{op: kind for kind, op in (*_OPERATIONS.items(), *_FOLDED.items())},
    "sub": lambda x, y: x - y,
    "neg": lambda x: -x,
    "div": lambda x, y: x / y,
    "sqrt": sympy.sqrt,
    "e": lambda: sympy.E,
    "pi": lambda: sympy.pi,
}


def as_number(t: Term) -> Any:
    """A term without variables. SymPy must not evaluate what takes a comparison: it errs."""
    if (number := rational(t)) is not None:
        return sympy.Rational(number.numerator, number.denominator)
    if t.op == "variable":  # the index of a sum
        return sympy.Symbol(t.value, integer=True)
    if t.op in ("sum", "series"):
        index, summand, *ends = map(as_number, (*t.args[0].args, *t.args[1:]))
        return sympy.Sum(summand, (index, *ends, sympy.oo)[:3])
    options = {"evaluate": False} if t.op in ("floor", "ceiling", "abs", "max", "min") else {}
    return _CONSTRUCTORS[t.op](*map(as_number, t.args), **options)
