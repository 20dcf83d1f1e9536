"""Other ways to write a rational function, whose unknowns are its parts that are not arithmetic."""

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import combinations
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

from vcforget.codegen.operations import is_remainder
from vcforget.kernel.evaluation import rational
from vcforget.kernel.terms import Term, term

Signed: TypeAlias = tuple[int, Term]  # 1 or -1, and what it multiplies
_MAX_MONOMIALS, _MAX_POWER, _MAX_ADDENDS = 40, 12, 5
_ONE = term(1)


class TooLargeError(Exception):
    """Multiplied out, it would be no better a form."""


def _signed(t: Term) -> Signed:
    if (number := rational(t)) is not None:
        return (-1 if number < 0 else 1), term(abs(number))
    return (-1, t.args[0]) if t.op == "neg" else (1, t)


def _with_sign(sign: int, t: Term) -> Term:
    return t if sign > 0 else -t


def _sum(addends: Iterable[Signed]) -> Term:
    (sign, total), *rest = sorted(addends, key=lambda addend: -addend[0]) or [(1, term(0))]
    for other, addend in rest:
        total = total + addend if other == sign else total - addend
    return _with_sign(sign, total)


def _product(factors: Iterable[Term]) -> Term:
    return reduce(operator.mul, [f for f in factors if f is not _ONE] or [_ONE])


def _over(top: Term, bottom: Term) -> Term:
    return top if bottom is _ONE else top / bottom


@lru_cache(maxsize=2**14)
def tidied(t: Term) -> Term:
    """Its last operation as a person writes it: x - y for x + (-1)·y, and x/y for x·y⁻¹."""
    if rational(t) is not None:
        return _with_sign(*_signed(t))
    if t.op in ("add", "sub", "mul", "div") and not is_remainder(t):
        (left, x), (right, y) = map(_signed, t.args)
        if t.op in ("add", "sub"):
            return _sum([(left, x), (right if t.op == "add" else -right, y)])
        inverted = [z.op == "div" and z.args[0] is _ONE for z in (x, y)]
        if t.op == "mul" and any(inverted):
            x, y = (x, y.args[1]) if inverted[1] else (y, x.args[1])
        elif t.op == "mul":
            return _with_sign(left * right, _product([x, y]))
        return _with_sign(left * right, _over(x, y))
    if t.op == "neg":
        sign, x = _signed(t.args[0])
        return _with_sign(-sign, x)
    if (power := _small_power(t)) is not None and (power < 0 or power == 1):
        x = t.args[0] if abs(power) == 1 else t.args[0] ** abs(power)
        return x if power > 0 else 1 / x
    return t


def regrouped(t: Term) -> Iterator[Term]:
    """A sum with each pair of its terms taken first."""

    def addends(sign: int, t: Term) -> list[Signed]:
        if t.op not in ("add", "sub") or is_remainder(t):
            return [(sign * _signed(t)[0], _signed(t)[1])]
        return addends(sign, t.args[0]) + addends(sign if t.op == "add" else -sign, t.args[1])

    if 2 < len(every := addends(1, t)) <= _MAX_ADDENDS:
        for pair in combinations(range(len(every)), 2):
            rest = [addend for place, addend in enumerate(every) if place not in pair]
            yield tidied(_sum(every[place] for place in pair) + _sum(rest))


def _small_power(t: Term) -> int | None:
    power = rational(t.args[1]) if t.op == "pow" else None
    small = power is not None and power.denominator == 1 and abs(power) <= _MAX_POWER
    return int(power or 0) if small else None


def is_arithmetic(t: Term) -> bool:
    plain = t.op in ("add", "sub", "neg", "mul", "div") and not is_remainder(t)
    return plain or _small_power(t) is not None


def unknowns(t: Term) -> list[Term]:
    if rational(t) is not None:
        return []
    if not is_arithmetic(t):
        return [t]
    return list(dict.fromkeys(unknown for arg in t.args for unknown in unknowns(arg)))


class Quotient:
    """A term as one polynomial over another, with no common factor."""

    def __init__(self, t: Term, is_negative: Callable[[Term], bool]) -> None:
        self._unknowns, self._is_negative = unknowns(t), is_negative
        self._ring = fmpq_mpoly_ctx.get(("x", len(self._unknowns) + 1))
        self._top, self._bottom = self._read(t)

    @cached_property
    def factored(self) -> Term:
        return self._factored(self._top, self._bottom)

    @cached_property
    def multiple(self) -> tuple[Fraction, Term]:
        """A number, and the term that it shares with its multiples."""
        number = self._top.factor()[0] / self._bottom.factor()[0]
        rest = self._factored(self._top / number, self._bottom) if number else _ONE
        sign, rest = _signed(rest)
        return sign * _fraction(number), rest

    def expanded(self) -> Term:
        """With the square of each root written out, for a rule to remove."""
        return _over(self._polynomial(self._top), self._polynomial(self._bottom))

    def collected(self) -> Iterator[Term]:
        """With the numerator as a polynomial in each unknown."""
        one = self._ring.constant(1)
        for place, unknown in enumerate(self._unknowns):
            groups: dict[int, Any] = {}
            for powers, number in self._top.terms():
                rest = self._ring.from_dict({(*powers[:place], 0, *powers[place + 1 :]): number})
                groups[int(powers[place])] = groups.get(int(powers[place]), 0) + rest
            if 1 < len(groups) < len(self._top):
                parts = (
                    _signed(tidied(_power(unknown, n) * self._factored(rest, one)))
                    for n, rest in groups.items()
                )
                yield tidied(_sum(parts) / self._factored(self._bottom, one))

    def _read(self, t: Term) -> tuple[Any, Any]:
        one = self._ring.constant(1)
        if (number := rational(t)) is not None:
            return one * fmpq(number.numerator, number.denominator), one
        if not is_arithmetic(t):
            return self._ring.gen(self._unknowns.index(t)), one
        (a, b), (c, d) = self._read(t.args[0]), (one, one)
        if (power := _small_power(t)) is not None:
            if max(len(a), len(b)) ** min(abs(power), 4) > 16 * _MAX_MONOMIALS:
                raise TooLargeError
            top, bottom = (a**power, b**power) if power >= 0 else (b**-power, a**-power)
        elif t.op == "neg":
            top, bottom = -a, b
        else:
            c, d = self._read(t.args[1])
            top = {"add": a * d + c * b, "sub": a * d - c * b, "mul": a * c, "div": a * d}[t.op]
            bottom = b * (c if t.op == "div" else d)
        if bottom.is_zero() or len(top) + len(bottom) > _MAX_MONOMIALS:
            raise TooLargeError
        if max(top.total_degree(), bottom.total_degree()) > 2 * _MAX_POWER:
            raise TooLargeError
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return top / common, bottom / common

    def _factored(self, top: Any, bottom: Any) -> Term:
        number, sides = Fraction(1), list[list[Term]]()
        for polynomial, exponent in ((top, 1), (bottom, -1)):
            content, factors = polynomial.factor()
            number *= _fraction(content) ** exponent
            sides.append([])
            for factor, power in factors:
                if len(factor) > 1 and self._is_negative(self._polynomial(factor)):
                    factor, number = -factor, number * (-1) ** int(power)  # so it has a logarithm
                sides[-1].append(_power(self._polynomial(factor), int(power)))
        above = _product([term(abs(number.numerator)), *sides[0]])
        below = _product([term(number.denominator), *sides[1]])
        return _with_sign(-1 if number < 0 else 1, _over(above, below))

    def _polynomial(self, polynomial: Any) -> Term:
        def monomial(powers: Any, number: Any) -> Signed:
            factors = (_power(u, int(n)) for u, n in zip(self._unknowns, powers, strict=False))
            return (1 if number > 0 else -1), _product([term(abs(_fraction(number))), *factors])

        return _sum(monomial(*each) for each in polynomial.terms())


def _power(t: Term, n: int) -> Term:
    if t.op == "sqrt" and n > 2:
        return _product([_power(t**2, n // 2), _power(t, n % 2)])
    return _ONE if n == 0 else t if n == 1 else t**n


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))
