"""The bridge to SymPy. Whatever comes back is a proposal until the kernel has checked it."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, TypeAlias

import sympy

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import PI, E, sqrt
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, shape, term

Expression: TypeAlias = Any  # SymPy ships no type information

_MAX_MONOMIALS, _MAX_UNKNOWNS, _MAX_BITS = 3000, 14, 1200
_ARITHMETIC: dict[str, Callable[..., Expression]] = {
    "add": operator.add,
    "sub": operator.sub,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": operator.truediv,
}
_FUNCTIONS: dict[str, Callable[..., Expression]] = {
    "exp": sympy.exp,
    "log": sympy.log,
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "abs": sympy.Abs,
}
_OTHERS: dict[str, Callable[..., Expression]] = {
    "pow": operator.pow,
    "sqrt": sympy.sqrt,
    "max": sympy.Max,
    "min": sympy.Min,
    "e": lambda: sympy.E,
    "pi": lambda: sympy.pi,
}


class UntranslatableError(Exception):
    """SymPy gave an expression for which there is no term."""


class Bridge:
    """Translates both ways. With `polynomial`, all but arithmetic is hidden behind symbols."""

    def __init__(
        self, *, polynomial: bool = False, positive: Iterable[Term] = (), whole: Iterable[Term] = ()
    ) -> None:
        self._whole = tuple(whole)  # parts that stay one symbol each
        self._functions = {} if polynomial else {**_FUNCTIONS, **_OTHERS}
        self._positive = tuple(positive)
        self._symbols: dict[object, Expression] = {}
        self._terms: dict[Expression, Term] = {}

    def to_sympy(self, t: Term) -> Expression:
        if t in self._whole:
            return self._symbol(t)
        if (number := rational(t)) is not None:
            return sympy.Rational(number.numerator, number.denominator)
        if t.op in _ARITHMETIC:
            return _ARITHMETIC[t.op](*map(self.to_sympy, t.args))
        if (n := small_power(t)) is not None:
            return self.to_sympy(t.args[0]) ** n
        if t.op in self._functions:
            return self._functions[t.op](*map(self.to_sympy, t.args))
        return self._symbol(t)

    def _symbol(self, t: Term) -> Expression:
        if (key := shape(t)) not in self._symbols:
            # Named by content, so that SymPy orders a sum the same way wherever it meets it.
            name = t.value if t.op == "variable" else f"~{key}"
            sign = {"positive": True} if t in self._positive else {"real": True}
            symbol = sympy.Symbol(name, integer=t.sort == INT or None, **sign)
            self._symbols[key], self._terms[symbol] = symbol, t
        return self._symbols[key]

    def read(self, e: Expression, variables: Mapping[str, Term]) -> Term:
        """A user's expression, with symbols found by name and decimals taken exactly."""
        self._terms |= {symbol: variables[symbol.name] for symbol in e.free_symbols}
        return self.to_term(e.xreplace({x: sympy.Rational(str(x)) for x in e.atoms(sympy.Float)}))

    def to_term(self, e: Expression) -> Term:
        if e in self._terms:
            return self._terms[e]
        if e.is_Rational:
            return term(Fraction(int(e.p), int(e.q)))
        if e in (sympy.E, sympy.pi):
            return E if e == sympy.E else PI
        if e.is_Add:
            return self._sum(e.as_ordered_terms())
        if e.is_Mul or (e.is_Pow and e.exp.is_Rational and e.exp < 0):
            return self._quotient(e)
        if e.is_Pow:
            base = self.to_term(e.base)
            return sqrt(base) if e.exp == sympy.S.Half else base ** self.to_term(e.exp)
        for op, function in _FUNCTIONS.items():
            if e.func == function:
                return Term(op, *map(self.to_term, e.args))
        raise UntranslatableError(str(e))

    def _sum(self, addends: list[Expression]) -> Term:
        first = next((addend for addend in addends if not _is_negated(addend)), addends[0])
        rest = [addend for addend in addends if addend is not first]
        result = self.to_term(first)
        for addend in rest:
            negated = _is_negated(addend)
            result = Term(
                "sub" if negated else "add", result, self.to_term(addend * (-1) ** negated)
            )
        return result

    def _quotient(self, e: Expression) -> Term:
        coefficient, rest = e.as_coeff_Mul()
        return self._product(coefficient, rest.as_ordered_factors())

    def _product(self, coefficient: Expression, factors: list[Expression]) -> Term:
        if not coefficient.is_Rational:
            raise UntranslatableError(str(coefficient))
        top, bottom = [term(abs(int(coefficient.p)))], [term(int(coefficient.q))]
        for factor in factors:
            base, exponent = factor.as_base_exp()
            if factor.is_Pow and exponent.is_Rational and exponent < 0:
                bottom.append(self.to_term(base**-exponent))
            else:
                top.append(self.to_term(factor))
        return quotient(top, bottom, negated=bool(coefficient < 0))


def _is_negated(e: Expression) -> bool:
    return bool(e.as_coeff_Mul()[0] < 0)


def product(factors: Iterable[Term]) -> Term:
    return reduce(operator.mul, [f for f in factors if f != term(1)] or [term(1)])


def quotient(top: Iterable[Term], bottom: Iterable[Term], *, negated: bool = False) -> Term:
    numerator, denominator = product(top), product(bottom)
    result = numerator if denominator == term(1) else numerator / denominator
    return -result if negated else result


@lru_cache(maxsize=2**12)
def degree(t: Term) -> int:
    """An upper bound on the work of expanding `t`, which guards SymPy against huge polynomials."""
    if rational(t) is not None:
        return 0
    if (n := small_power(t)) is not None:
        return abs(n) * degree(t.args[0])
    if t.op not in _ARITHMETIC:
        return 1
    degrees = list(map(degree, t.args))
    return sum(degrees) if t.op in ("mul", "div") else max(degrees)


@lru_cache(maxsize=2**12)
def _monomials(t: Term) -> tuple[int, int]:
    """At most how many the numerator and the denominator have, if nothing combines."""
    if (n := small_power(t)) is not None and t.free:
        top, bottom = (math.comb(min(m, 2**20) + abs(n) - 1, abs(n)) for m in _monomials(t.args[0]))
        return (top, bottom) if n >= 0 else (bottom, top)
    if t.op not in _ARITHMETIC or rational(t) is not None:
        return 1, 1
    (a, b), (c, d) = _monomials(t.args[0]), _monomials(t.args[-1])
    return {"neg": (a, b), "mul": (a * c, b * d), "div": (a * d, b * c)}.get(
        t.op, (a * d + c * b, b * d)
    )


def _require_small(e: Expression, t: Term) -> None:
    """SymPy counts nothing and cannot be interrupted, so it is given only small problems."""
    unknowns = len(e.free_symbols)
    most = min(max(_monomials(t)), math.comb(unknowns + 2 * degree(t), unknowns))
    bits = max((max(abs(x.p), x.q).bit_length() for x in e.atoms(sympy.Rational)), default=0)
    if most > _MAX_MONOMIALS or unknowns > _MAX_UNKNOWNS or (unknowns and bits > _MAX_BITS):
        raise UntranslatableError("too large to expand")


def factors(t: Term) -> tuple[Fraction, list[tuple[Term, int]]]:
    """A rational function as a constant times integer powers of irreducible polynomials."""
    bridge = Bridge(polynomial=True)
    top, bottom = sympy.fraction(cancelled(bridge, t))
    (above, upper), (below, lower) = sympy.factor_list(top), sympy.factor_list(bottom)
    powers = [(bridge.to_term(f), int(n)) for f, n in upper]
    powers += [(bridge.to_term(f), -int(n)) for f, n in lower]
    constant = above / below
    return Fraction(int(constant.p), int(constant.q)), powers


def cancelled(bridge: Bridge, t: Term) -> Expression:
    """One quotient of expanded polynomials."""
    if degree(t) > 40:
        raise UntranslatableError("too large to expand")
    e = bridge.to_sympy(t)
    if e.has(sympy.zoo, sympy.nan):
        raise UntranslatableError("a division by zero")
    if not e.free_symbols or e.is_Symbol:
        return e
    _require_small(e, t)
    # Sparse polynomial arithmetic is many times quicker than sympy.cancel.
    field, *_ = sympy.field(sorted(e.free_symbols, key=str), sympy.QQ)
    try:
        return field.from_expr(e).as_expr()
    except ZeroDivisionError as error:
        raise UntranslatableError("a division by zero") from error


@lru_cache(maxsize=2**12)
def canonical(t: Term) -> Term:
    """The form that `t` shares with every equal rational function of the same atoms."""
    bridge = Bridge(polynomial=True)
    return bridge.to_term(cancelled(bridge, t))


def fraction(t: Term) -> tuple[Term, Term]:
    bridge = Bridge(polynomial=True)
    top, bottom = sympy.fraction(cancelled(bridge, t))
    return bridge.to_term(top), bridge.to_term(bottom)


def leading_coefficient(t: Term, atom: Term) -> Term:
    """The coefficient of the highest power of an atom, which must be in no divisor."""
    bridge = Bridge(polynomial=True)
    top, bottom = sympy.fraction(sympy.together(cancelled(bridge, t)))
    if bottom.has(symbol := bridge.to_sympy(atom)) or not top.has(symbol):
        raise UntranslatableError("not a polynomial in it")
    return canonical(bridge.to_term(sympy.Poly(top, symbol).LC() / bottom))
