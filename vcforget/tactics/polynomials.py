"""Terms as rational functions of their other parts. Each result is only a proposal."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import sympy
from flint import fmpq, fmpq_mpoly_ctx

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import FALSE
from vcforget.kernel.solver import small_power
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import parts
from vcforget.syntax.sympy_bridge import ARITHMETIC, Bridge, UntranslatableError, product, quotient
from vcforget.syntax.sympy_notation import Expression
from vcforget.tactics.context import StuckError

Powers: TypeAlias = Sequence[tuple[Term, int]]
_MAX_MONOMIALS, _MAX_UNKNOWNS, _MAX_BITS = 3000, 14, 1200


class UnsuitedError(StuckError, UntranslatableError):
    """The term is too large, or not of the form that was asked for. A search goes on elsewhere."""

    def __init__(self, reason: str) -> None:
        super().__init__(FALSE, ())
        self.args = (reason,)


@lru_cache(maxsize=2**12)
def degree(t: Term) -> int:
    """An upper bound on the work of expanding `t`, which guards SymPy against huge polynomials."""
    if rational(t) is not None:
        return 0
    if (n := small_power(t)) is not None:
        return abs(n) * degree(t.args[0])
    if t.op not in ARITHMETIC:
        return 1
    degrees = list(map(degree, t.args))
    return sum(degrees) if t.op in ("mul", "div") else max(degrees)


@lru_cache(maxsize=2**12)
def _monomials(t: Term) -> tuple[int, int]:
    """At most how many the numerator and the denominator have, if nothing combines."""
    if (n := small_power(t)) is not None and t.free:
        top, bottom = (math.comb(min(m, 2**20) + abs(n) - 1, abs(n)) for m in _monomials(t.args[0]))
        return (top, bottom) if n >= 0 else (bottom, top)
    if t.op not in ARITHMETIC or rational(t) is not None:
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
        raise UnsuitedError("too large to expand")


def unknowns(t: Term) -> list[Term]:
    """The variables and other parts of which `t` is a rational function."""
    if rational(t) is not None:
        return []
    if t.op not in ARITHMETIC and small_power(t) is None:
        return [t]
    return list(dict.fromkeys(part for arg in t.args for part in unknowns(arg)))


@lru_cache(maxsize=2**10)
def factors(t: Term) -> tuple[Fraction, Powers]:
    """A rational function as a constant times integer powers of irreducible polynomials."""
    bridge = Bridge(polynomial=True)
    top, bottom = sympy.fraction(cancelled(bridge, t))
    (above, upper), (below, lower) = _factor_list(top), _factor_list(bottom)
    powers = [(bridge.to_term(f), int(n)) for f, n in upper]
    powers += [(bridge.to_term(f), -int(n)) for f, n in lower]
    constant = above / below
    return Fraction(int(constant.p), int(constant.q)), tuple(powers)


def _factor_list(e: Expression) -> tuple[Expression, list[tuple[Expression, int]]]:
    """By FLINT. SymPy's own can spend minutes looking for a prime as long as the coefficients."""
    if not e.free_symbols:
        return e, []
    whole = sympy.Poly(e)
    ring = fmpq_mpoly_ctx.get(("x", len(whole.gens)))
    content, found = ring.from_dict({k: fmpq(c.p, c.q) for k, c in whole.terms()}).factor()

    def back(factor: Any) -> Expression:
        sizes = {tuple(map(int, k)): int(c.p) for k, c in factor.terms()}
        return sympy.Poly.from_dict(sizes, *whole.gens).as_expr()

    found.sort(key=lambda pair: (pair[0].total_degree(), len(pair[0])))
    return sympy.Rational(int(content.p), int(content.q)), [(back(f), n) for f, n in found]


def multiplied(constant: Fraction | int, powers: Powers) -> Term:
    return product([term(constant), *(f if n == 1 else f**n for f, n in powers)])


def factored(t: Term) -> Term:
    constant, powers = factors(t)
    top = [f if n == 1 else f**n for f, n in powers if n > 0]
    bottom = [f if n == -1 else f**-n for f, n in powers if n < 0]
    return quotient([term(constant), *top], bottom)


def cancelled(bridge: Bridge, t: Term) -> Expression:
    """One quotient of expanded polynomials."""
    if degree(t) > 40:
        raise UnsuitedError("too large to expand")
    e = bridge.to_sympy(t)
    if e.has(sympy.zoo, sympy.nan):
        raise UnsuitedError("a division by zero")
    if not e.free_symbols or e.is_Symbol:
        return e
    _require_small(e, t)
    # Sparse polynomial arithmetic is many times quicker than sympy.cancel.
    field, *_ = sympy.field(sorted(e.free_symbols, key=str), sympy.QQ)
    try:
        return field.from_expr(e).as_expr()
    except ZeroDivisionError as error:
        raise UnsuitedError("a division by zero") from error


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
        raise UnsuitedError("not a polynomial in it")
    return canonical(bridge.to_term(sympy.Poly(top, symbol).LC() / bottom))


def linear(t: Term, atom: Term) -> tuple[Term, Term]:
    """`t` as a coefficient times the atom, plus a remainder. Neither has the atom in it."""
    size = leading_coefficient(t, atom)
    remainder = canonical(t - size * atom)
    if atom in parts(size + remainder):
        raise UnsuitedError("not linear in it")
    return size, remainder


def grouped(t: Term, by: Sequence[Term]) -> list[tuple[Term, Term]]:
    """`t` as a sum of coefficients times different products of these atoms, over one divisor."""
    bridge = Bridge(polynomial=True)
    top, bottom = sympy.fraction(cancelled(bridge, t))
    whole = sympy.Poly(top, *map(bridge.to_sympy, by))
    return [
        (
            factored(bridge.to_term(size / bottom)),
            product(a if n == 1 else a**n for a, n in zip(by, counts, strict=True) if n),
        )
        for counts, size in whole.terms()
    ]
