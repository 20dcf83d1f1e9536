"""Terms and propositions, kept exactly as written: nothing is simplified as it is built."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from types import NoneType
from typing import Any, NoReturn, TypeAlias
from weakref import WeakValueDictionary

from vcforget.kernel.errors import MalformedError
from vcforget.kernel.sorts import BOOL, INT, MEMBER, NAMED_LAWS, REAL, Law, Sort, fits, result_sort

Operand: TypeAlias = "Term | int | Fraction"
_VALUES: dict[str, type] = {"number": Fraction, "variable": str}
_UNCOUNTABLE = ("growth", *NAMED_LAWS)  # each speaks of every sample
_set = object.__setattr__


class Frozen:
    """An object that cannot be changed, copied around its checks or mistaken for a truth value."""

    __slots__ = ()

    def _fill(self, **fields: object) -> None:
        for name, value in fields.items():
            _set(self, name, value)

    def _immutable(self, *_: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be changed or pickled")

    __setattr__ = __delattr__ = __reduce_ex__ = _immutable

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} has no truth value: ask for a verdict's status")

    def __init_subclass__(cls) -> None:
        if cls.__bases__ != (Frozen,):
            raise TypeError("kernel types cannot be subclassed")


_existing: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()
_creating = threading.Lock()


class Term(Frozen):
    """An operation on terms. Terms written alike are one object; `eq` claims equality of value."""

    __slots__ = ("__weakref__", "args", "free", "op", "sort", "value")
    op: str
    args: tuple[Term, ...]
    value: Any  # a number's Fraction, or a variable's name
    sort: Sort
    free: tuple[Term, ...]  # in order of appearance, so that every search is repeatable

    def __new__(cls, op: str, *operands: Operand, value: Any = None, sort: Sort = REAL) -> Term:
        args = tuple(map(term, operands))
        if type(op) is not str or type(value) is not _VALUES.get(op, NoneType) or (value and args):
            raise MalformedError("only a number has a Fraction, and only a variable has a name")
        # A Fraction is slow to hash.
        key = (op, args, value.as_integer_ratio() if type(value) is Fraction else value, sort)
        if (found := _existing.get(key)) is not None:
            return found
        if type(value) is Fraction and not args and sort == REAL:
            sort = INT if value.denominator == 1 else REAL
        elif op != "variable" or args:
            if sort != REAL:
                raise MalformedError("only a variable is given its sort")
            sort = result_sort(op, tuple([arg.sort for arg in args]))
            _check_functions(op, args)
        if op == "pow" and args[0].sort == args[1].sort == INT and args[1].op == "number":
            sort = INT if args[1].value >= 0 else REAL
        free = {v: None for arg in args for v in arg.free}
        if op == "lambda":
            del free[args[0]]
        self = object.__new__(cls)
        _set(self, "op", op)  # twice as quick as `_fill`
        _set(self, "args", args)
        _set(self, "value", value)
        _set(self, "sort", sort)
        _set(self, "free", (self,) if op == "variable" else tuple(free))
        with _creating:
            return _existing.setdefault(key, self)

    def __repr__(self) -> str:
        if self.op == "number" and max(map(int.bit_length, self.value.as_integer_ratio())) > 4000:
            return "{:#x}/{:#x}".format(*self.value.as_integer_ratio())  # str() refuses these
        return str(self.value) if self.value is not None else f"{self.op}{list(self.args)}"

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value: write (0 < x) & (x < 1), with & | ~ for logic")

    def __call__(self, first: Operand, *rest: Operand) -> Term:
        if self.op == "lambda":
            result = substitute(self.args[1], {self.args[0]: first})
        else:
            result = Term("apply", self, first)
        return result(*rest) if rest else result

    def where(self, values: Mapping[Term, Operand]) -> Term:
        """The term with these values for its variables, all at once."""
        return substitute(self, values)

    # fmt: off
    def __neg__(self) -> Term: return Term("neg", self)
    def __abs__(self) -> Term: return Term("abs", self)
    def __invert__(self) -> Term: return Term("not", self)
    def __add__(self, other: Operand) -> Term: return Term("add", self, other)
    def __radd__(self, other: Operand) -> Term: return Term("add", other, self)
    def __sub__(self, other: Operand) -> Term: return Term("sub", self, other)
    def __rsub__(self, other: Operand) -> Term: return Term("sub", other, self)
    def __mul__(self, other: Operand) -> Term: return Term("mul", self, other)
    def __rmul__(self, other: Operand) -> Term: return Term("mul", other, self)
    def __truediv__(self, other: Operand) -> Term: return Term("div", self, other)
    def __rtruediv__(self, other: Operand) -> Term: return Term("div", other, self)
    def __pow__(self, other: Operand) -> Term: return Term("pow", self, other)
    def __rpow__(self, other: Operand) -> Term: return Term("pow", other, self)
    def __lt__(self, other: Operand) -> Term: return Term("lt", self, other)
    def __le__(self, other: Operand) -> Term: return Term("le", self, other)
    def __gt__(self, other: Operand) -> Term: return Term("gt", self, other)
    def __ge__(self, other: Operand) -> Term: return Term("ge", self, other)
    def __and__(self, other: Term) -> Term: return Term("and", self, other)
    def __or__(self, other: Term) -> Term: return Term("or", self, other)
    # fmt: on


def _check_functions(op: str, args: tuple[Term, ...]) -> None:
    if op == "lambda" and args[0].op != "variable":
        raise MalformedError("only a variable can be bound")
    if op == "apply" and args[0].op == "lambda":
        raise MalformedError("call a lambda to apply it")
    functions = args[:-1] if op == "conditioned" else args  # its sample may be a sequence
    for arg in functions if op not in ("lambda", "apply", "choose") else ():
        if isinstance(arg.sort, tuple) and arg.op != "lambda":
            raise MalformedError(f"{op} takes its function as a lambda")
    is_under_law = op != "lambda" and args and isinstance(args[0].sort, Law)
    if is_under_law and not all(map(_is_countable, args)):
        raise MalformedError("an event with an uncountable quantifier may not be measurable")


@lru_cache(maxsize=2**16)
def _is_countable(t: Term, about: Term | None = None) -> bool:
    """Whether every quantifier is countable, or at least each that speaks of this variable."""
    if about is not None and about not in t.free:
        return True
    if t.op in ("forall", "exists") and t.args[0].args[0].sort not in (INT, MEMBER):
        return False
    return t.op not in _UNCOUNTABLE and all(_is_countable(arg, about) for arg in t.args)


def _is_measurable(f: Term) -> bool:
    """Only such a function may be the value of a variable, which could stand in an event."""
    if f.op == "lambda" and f.args[0].sort not in (INT, MEMBER):
        return _is_countable(f.args[1], f.args[0]) and _is_measurable(f.args[1])
    return f.sort in (REAL, INT, BOOL) or all(map(_is_measurable, f.args))


def term(value: Operand) -> Term:
    """A term, or an exact number as a term. A float is refused: 0.1 is not one tenth."""
    if type(value) is Term:
        return value
    if type(value) not in (int, Fraction):
        advice = ": write eq(a, b) for a == b" if type(value) is bool else ""
        raise MalformedError(f"{value!r} is not a term, an int or a Fraction{advice}")
    return _number(value)


@lru_cache(maxsize=2**10)
def _number(value: int | Fraction) -> Term:
    return Term("number", value=Fraction(value))


def variable(name: str, sort: Sort = REAL) -> Term:
    return Term("variable", value=name, sort=sort)


def fresh(like: Term, *avoid: Term) -> Term:
    """A variable of the same sort whose name is free in none of these terms."""
    taken = {v.value for t in avoid for v in t.free}
    name = like.value
    while name in taken:
        name += "'"
    return variable(name, like.sort)


def subterms(t: Term) -> Iterator[Term]:
    """Every subterm, innermost first, also under binders."""
    for arg in t.args:
        yield from subterms(arg)
    yield t


def substitute(t: Term, values: Mapping[Term, Operand]) -> Term:
    """Replace free variables all at once, renaming bound ones so that none is captured."""
    new = [term(values[v]) if v in values else v for v in t.free]
    return t if t.free == (*new,) else _substitute(t, *new)


@lru_cache(maxsize=2**16)
def _substitute(t: Term, *new: Term) -> Term:
    """With a value for each free variable, which may be itself."""
    if t.op == "variable":
        if not fits(new[0].sort, t.sort):
            raise MalformedError(f"{t} is of sort {t.sort}, so it cannot be {new[0]}")
        if not _is_measurable(new[0]):
            raise MalformedError("a function with an uncountable quantifier may not be measurable")
        return new[0]
    values = dict(zip(t.free, new, strict=True))
    if t.op == "lambda":
        bound, body = t.args
        renamed = fresh(bound, t, *new)
        return Term("lambda", renamed, substitute(body, {**values, bound: renamed}))
    args = [substitute(arg, values) for arg in t.args]
    return args[0](args[1]) if t.op == "apply" else Term(t.op, *args)


def shape(t: Term, bound: tuple[Term, ...] = ()) -> Hashable:
    """A key that two terms share exactly when they differ only in the names of bound variables."""
    # Most parts of a body do not speak of its variable, and then one entry serves under any binder.
    return _shape(t, bound if bound and not {*bound}.isdisjoint(t.free) else ())


@lru_cache(maxsize=2**16)
def _shape(t: Term, bound: tuple[Term, ...]) -> Hashable:
    if t.op == "lambda":
        return ("lambda", t.args[0].sort, shape(t.args[1], (t.args[0], *bound)))
    if t in bound:
        return bound.index(t)
    return (t.op, *[shape(arg, bound) for arg in t.args]) if t.args else t
