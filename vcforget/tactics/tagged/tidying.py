"""Short forms of rational functions. Matching asks for thousands, so FLINT finds them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from vcforget.kernel.evaluation import rational
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, shape, term
from vcforget.syntax.sympy_bridge import product, quotient

_MOST_MONOMIALS = 60


class _UnwieldyError(Exception):
    """It has too many monomials, or divides by zero."""


def is_arithmetic(t: Term) -> bool:
    return t.op in ("add", "sub", "neg", "mul", "div") or small_power(t) is not None


def _leaves(t: Term) -> Iterator[Term]:
    if is_arithmetic(t):
        yield from (leaf for arg in t.args for leaf in _leaves(arg))
    elif rational(t) is None:
        yield t


def _size(t: Term) -> int:
    return 1 + (sum(map(_size, t.args)) if is_arithmetic(t) else 2 * bool(t.args))


class _Field:
    def __init__(self, t: Term) -> None:
        self.unknowns = [*{shape(leaf): leaf for leaf in _leaves(t)}.values()]
        self._places = {shape(leaf): place for place, leaf in enumerate(self.unknowns)}
        self._ring = fmpq_mpoly_ctx.get(("x", len(self.unknowns) + 1))

    def fraction(self, t: Term) -> tuple[Any, Any]:
        one = self._ring.constant(1)
        if (number := rational(t)) is not None:
            return one * fmpq(number.numerator, number.denominator), one
        if not is_arithmetic(t):
            return self._ring.gen(self._places[shape(t)]), one
        a, b = self.fraction(t.args[0])
        if (n := small_power(t)) is not None:
            if max(len(a), len(b)) ** min(abs(n), 4) > _MOST_MONOMIALS**2 or (
                abs(n) > 8 and len(a) + len(b) > 2
            ):
                raise _UnwieldyError
            top, bottom = (a**n, b**n) if n >= 0 else (b**-n, a**-n)
        elif t.op == "neg":
            top, bottom = -a, b
        else:
            c, d = self.fraction(t.args[1])
            c, d = {"div": (d, c), "sub": (-c, d)}.get(t.op, (c, d))
            top, bottom = a * c if t.op in ("mul", "div") else a * d + c * b, b * d
        if bottom.is_zero() or max(len(top), len(bottom)) > _MOST_MONOMIALS:
            raise _UnwieldyError
        common = top.gcd(bottom)
        return top / common, bottom / common

    def _monomial(self, exponents: Sequence[int]) -> Term:
        pairs = zip(self.unknowns, map(int, exponents), strict=False)
        return product(x if n == 1 else x**n for x, n in pairs if n)

    def expanded(self, polynomial: Any) -> Term:
        """With a positive term first, if it has one."""
        found = sorted(polynomial.terms(), key=lambda each: each[1] < 0)
        addends = [
            (c < 0, quotient([term(abs(int(c.p))), self._monomial(n)], [term(int(c.q))]))
            for n, c in found
        ]
        first = -addends[0][1] if addends[0][0] else addends[0][1]
        return reduce(lambda t, x: t - x[1] if x[0] else t + x[1], addends[1:], first)

    def factored(self, top: Any, bottom: Any) -> Term:
        (above, upper), (below, lower) = top.factor(), bottom.factor()
        constant = Fraction(int((above / below).p), int((above / below).q))
        sides: list[list[Term]] = [[], []]
        for side, factors in zip(sides, (upper, lower), strict=True):
            for f, n in factors:
                # 1 − b is likelier to be positive than b − 1.
                sign = -1 if constant < 0 and n % 2 and min(f.coeffs()) < 0 else 1
                constant *= sign
                side.append(self.expanded(sign * f) ** int(n) if n > 1 else self.expanded(sign * f))
        size, divisor = term(abs(constant.numerator)), term(constant.denominator)
        return quotient([size, *sides[0]], [divisor, *sides[1]], negated=constant < 0)


@lru_cache(maxsize=2**13)
def tidy(t: Term) -> Term:
    """The shortest of `t`, its expansion and its factorisation. It is only a proposal."""
    if (value := rational(t)) is not None or not is_arithmetic(t):
        return t if value is None else term(value)
    field = _Field(t)
    try:
        top, bottom = field.fraction(t)
    except _UnwieldyError:
        return t
    if top.is_zero():
        return term(0)
    forms = [field.expanded(top / bottom)] if bottom.is_constant() else []
    forms += [] if t.sort == INT else [field.factored(top, bottom)]
    best = min((form for form in (t, *forms) if t.sort != INT or form.sort == INT), key=_size)
    return best if (value := rational(best)) is None else term(value)


def numerator(t: Term) -> Term | None:
    field = _Field(t)
    try:
        top = field.fraction(t)[0]
    except _UnwieldyError:
        return None
    return term(0) if top.is_zero() else field.expanded(top)


def agree(a: Term, b: Term) -> bool:
    return a is b or tidy(a - b) is term(0)
