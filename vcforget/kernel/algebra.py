"""Identities between rational functions, decided exactly by FLINT."""

from collections.abc import Hashable, Iterator
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import unfold
from vcforget.kernel.solver import small_power
from vcforget.kernel.terms import Term, shape

_MAX_WORK = 2_000_000  # pairs of monomials in one product


def divisors_of_identity(left: Term, right: Term) -> list[Term]:
    """The divisors that must not vanish for left = right. Refuses if that is no identity."""
    difference = left - right
    unknowns = list(dict.fromkeys(_unknowns(difference)))
    ring = fmpq_mpoly_ctx.get(("x", len(unknowns) + 1))
    one = ring.constant(1)
    divisors: list[Term] = []

    def quotient(t: Term) -> tuple[Any, Any]:
        t = unfold(t)
        if (number := rational(t)) is not None:
            return ring.constant(fmpq(number.numerator, number.denominator)), one
        if not _is_arithmetic(t):
            return ring.gen(unknowns.index(shape(t))), one
        a, b = quotient(t.args[0])
        if t.op == "neg":
            return -a, b
        if (n := small_power(t)) is not None:
            top = bottom = one
            for _ in range(abs(n)):
                top, bottom = _times(top, a), _times(bottom, b)
            divisors.extend(t.args[:1] if n < 0 else [])
            return (top, bottom) if n >= 0 else (bottom, top)
        c, d = quotient(t.args[1])
        if t.op == "div":
            divisors.append(t.args[1])
            c, d = d, c
        if t.op != "add":
            return _times(a, c), _times(b, d)
        return (a + c, b) if b == d else (_times(a, d) + _times(c, b), _times(b, d))

    top, bottom = quotient(difference)
    if not top.is_zero() or bottom.is_zero():
        raise RefusedError("the two sides differ as rational functions")
    return [divisor for divisor in dict.fromkeys(divisors) if not rational(divisor)]


def _is_arithmetic(t: Term) -> bool:
    return t.op in ("add", "neg", "mul", "div") or small_power(t) is not None


def _unknowns(t: Term) -> Iterator[Hashable]:
    t = unfold(t)
    if rational(t) is not None:
        return
    if not _is_arithmetic(t):
        yield shape(t)
        return
    for arg in t.args:
        yield from _unknowns(arg)


def _times(a: Any, b: Any) -> Any:
    if len(a) * len(b) > _MAX_WORK or a.total_degree() + b.total_degree() > 1024:
        raise RefusedError("the polynomials are too large")
    return a * b
