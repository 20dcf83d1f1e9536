"""Terms as written, in Arb and exact fractions. It shares nothing with the generated code."""

import math
import operator
from fractions import Fraction
from functools import cache

from flint import arb, ctx, fmpq, fmpz


class UnknownError(Exception):
    """Undefined, or not decided at this precision."""


def _sign(x):
    if not (x > 0 or x < 0 or x == 0):
        raise UnknownError
    return int(x > 0) - int(x < 0)


def _whole(x):
    if not isinstance(x, fmpq) or x.q != 1:
        raise UnknownError
    return int(x.p)


def _floor(x):
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    if not abs(x) < fmpz(2) ** 5000 or (n := x.floor().unique_fmpz()) is None:
        raise UnknownError
    return fmpq(n)


def _power(x, y):
    if _sign(x) == 0 and _sign(y) >= 0:
        return fmpq(int(y == 0))
    if isinstance(x, fmpq) and isinstance(y, fmpq) and y.q == 1 and abs(y) < 40:
        return x ** int(y.p)
    size = (y * arb(abs(x)).log()).exp()
    return size if x > 0 or _whole(y) % 2 == 0 else -size


def _factorial(n):
    if _whole(n) < 0:
        raise UnknownError
    return fmpq(math.factorial(_whole(n))) if n < 300 else arb(n + 1).lgamma().exp()


def _binomial(n, k):
    if _whole(n) < 0:
        raise UnknownError
    if (fewer := min(_whole(k), _whole(n - k))) < 300:
        return fmpq(math.comb(_whole(n), fewer) if fewer >= 0 else 0)
    return _factorial(n) / _factorial(k) / _factorial(n - k)


def _relation(name):
    return lambda x, y: getattr(operator, name)(_sign(x - y), 0)


_OPERATIONS = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "abs")},
    **{op: _relation(op) for op in ("lt", "le", "gt", "ge", "eq", "ne")},
    **{
        op: lambda x, op=op: getattr(arb(x), op)()
        for op in ("exp", "log", "sqrt", "sinh", "cosh", "tanh")
    },
    **{"div": operator.truediv, "pow": _power, "e": arb.const_e, "pi": arb.pi},
    **{"floor": _floor, "ceiling": lambda x: -_floor(-x)},
    **{"factorial": _factorial, "binomial": _binomial, "indicator": lambda p: fmpq(int(p))},
    **{"and": lambda *ps: all(ps), "or": lambda *ps: any(ps), "not": operator.not_},
    "max": lambda x, y: x if _sign(x - y) > 0 else y,
    "min": lambda x, y: x if _sign(x - y) < 0 else y,
    "normal_tail": lambda x: (x / arb(2).sqrt()).erfc() / 2,
}


def _value(whole, point):
    @cache
    def value(t):
        if t.op in ("variable", "number"):
            return fmpq(*Fraction(point[t] if t.free else t.value).as_integer_ratio())
        if t.op == "choose":
            return value(t.args[1 if value(t.args[0]) else 2])
        found = _OPERATIONS[t.op](*map(value, t.args))
        if isinstance(found, arb) and not found.is_finite():
            raise UnknownError
        return found

    return value(whole)


def true_value(t, point):
    """A narrow ball, or None."""
    for bits in (200, 5000):
        with ctx.workprec(bits):
            try:
                ball = arb(_value(t, point))
            except (UnknownError, ZeroDivisionError):
                continue
            if ball.rel_accuracy_bits() > 100 or abs(ball) < arb(2) ** -1200:
                return ball
    return None


def is_right(found, ball):
    """Within a relative 1e-13, or the nearest double where the doubles thin out or end."""
    with ctx.workprec(200):
        if math.isinf(found):
            return not ball * math.copysign(1, found) < arb(2) ** 1024 - arb(2) ** 970
        if abs(ball) < arb(2) ** -1022:
            return not abs(ball - found) > arb(2) ** -1075 and not math.isnan(found)
        return bool(abs(ball - found) <= abs(ball) * 1e-13)
