"""Certain evaluation: a number is enclosed, and a proposition is true, false or None (not sure)."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from vcforget.kernel import enclosures
from vcforget.kernel.enclosures import Enclosure, TooLargeError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import unfold
from vcforget.kernel.sorts import BOOL
from vcforget.kernel.terms import Term

Values = Mapping[Term, Any]
MAX_TERMS = 2000  # of all the sums in one evaluation
_MAX_FACTORIAL = 10_000
_RATIONAL = ("number", "add", "sub", "neg", "mul", "div", "pow")


class Evaluator:
    """Evaluates arithmetic. It refuses a number outside an operation's domain."""

    def __init__(self, bits: int = 128, max_terms: int = MAX_TERMS) -> None:
        self.bits, self._terms_left = bits, max_terms
        self._known: dict[tuple[Any, ...], Any] = {}

    def value(self, t: Term, values: Values) -> Any:
        if any(v not in values for v in t.free):
            raise RefusedError(f"a variable of {t} has no value")
        key = (t, *(values[v] for v in t.free))
        if key not in self._known:
            try:
                self._known[key] = self._compute(unfold(t), values)
            except RefusedError:
                if t.sort != BOOL:
                    raise
                self._known[key] = None
        return self._known[key]

    def _compute(self, t: Term, values: Values) -> Any:
        if t.op == "variable":
            return values[t]
        if t.op == "lambda":
            return lambda x: self.value(t.args[1], {**values, t.args[0]: x})
        return self._operate(t, [self.value(arg, values) for arg in t.args])

    def _operate(self, t: Term, args: list[Any]) -> Any:
        match t.op, args:
            case "number", []:
                return Enclosure.of(t.value)
            case "pi", []:
                return enclosures.pi(self.bits)
            case "apply", [function, x]:
                return function(x)
            case "neg", [x]:
                return -x
            case "add", [x, y]:
                return x + y
            case "mul", [x, y]:
                return x * y
            case "div", [x, y]:
                return x / y
            case "pow", [x, y]:
                return x.power(y, self.bits)
            case "max", [x, y]:
                return x.maximum(y)
            case "floor", [x]:
                return x.floor()
            case (("exp" | "log" | "sqrt" | "normal_tail"), [x]):
                return getattr(x, t.op)(self.bits)
            case "factorial", [n]:
                return Enclosure.of(math.factorial(_small(n.integer())))
            case "binomial", [n, k] if n.integer() >= 0:
                least = min(k.integer(), n.integer() - k.integer())
                if least * n.integer().bit_length() > enclosures.MAX_BITS:
                    raise TooLargeError("a binomial coefficient is too large")
                return Enclosure.of(math.comb(n.integer(), least) if least >= 0 else 0)
            case "sum", [body, low, high] if low.integer() <= high.integer() + 1:
                return self._add_up(body, low.integer(), high.integer() + 1)
            case "indicator", [p]:
                return Enclosure(Enclosure.of(p is True).low, Enclosure.of(p is not False).high)
            case "choose", [p, yes, no] if p is not None:
                return yes if p else no
            case "lt", [x, y]:
                return True if x.high < y.low else False if x.low >= y.high else None
            case "le", [x, y]:
                return True if x.high <= y.low else False if x.low > y.high else None
            case "eq", [x, y]:
                apart = x.high < y.low or y.high < x.low
                return False if apart else True if x.low == x.high == y.low == y.high else None
            case "not", [p]:
                return None if p is None else not p
            case "and", [*parts]:
                return False if False in parts else None if None in parts else True
            case "or", [*parts]:
                return True if True in parts else None if None in parts else False
        raise RefusedError(f"cannot evaluate {t.op} here")

    def _spend(self, terms: int) -> None:
        self._terms_left -= terms
        if self._terms_left < 0:
            raise RefusedError("too many terms to go through")

    def _add_up(self, body: Any, start: int, stop: int) -> Enclosure:
        self._spend(stop - start)
        terms = (body(Enclosure.of(i)) for i in range(start, stop))
        return reduce(Enclosure.__add__, terms, Enclosure.of(0))


def _small(n: int) -> int:
    if n > _MAX_FACTORIAL:
        raise TooLargeError(f"a factorial of more than {_MAX_FACTORIAL}")
    if n < 0:
        raise RefusedError("a factorial of a negative number")
    return n


@lru_cache(maxsize=2**14)
def rational(t: Term) -> Fraction | None:
    """The value of a term made of numbers and arithmetic alone, if it is rational."""
    if t.free or t.op not in _RATIONAL or any(rational(arg) is None for arg in t.args):
        return None
    try:
        enclosure: Enclosure = Evaluator().value(t, {})
    except RefusedError:
        return None
    return enclosure.exact
