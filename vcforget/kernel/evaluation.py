"""Certain evaluation: a number is enclosed, and a proposition is true, false or None (not sure)."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from vcforget.kernel import enclosures
from vcforget.kernel.enclosures import Enclosure, TooLargeError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import conjuncts, unfold
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import Term

Values = Mapping[Term, Any]
MAX_TERMS = 100_000  # of all the sums, products and quantifiers in one evaluation
_MAX_FACTORIAL = 10_000
_RATIONAL = ("number", "add", "sub", "neg", "mul", "div", "pow")


class Evaluator:
    """Evaluates arithmetic. It refuses a number outside an operation's domain."""

    def __init__(self, bits: int = 128, max_terms: int = MAX_TERMS) -> None:
        self.bits, self._terms_left = bits, max_terms
        self._known: dict[tuple[Any, ...], Any] = {}

    def value(self, t: Term, values: Values) -> Any:
        try:
            key = (t, *[values[v] for v in t.free])
        except KeyError:
            raise RefusedError(f"a variable of {t} has no value") from None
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
        if t.op == "choose" and (is_met := self.value(t.args[0], values)) is not None:
            return self.value(t.args[1 if is_met else 2], values)
        if t.op == "forall":
            return _conjunction(self._instances(t.args[0], values))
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
                return self._fold(Enclosure.__add__, 0, body, low.integer(), high.integer() + 1)
            case "product", [body, low, high] if low.integer() <= high.integer() + 1:
                return self._fold(Enclosure.__mul__, 1, body, low.integer(), high.integer() + 1)
            case "largest", [body, low, high] if low.integer() <= high.integer():
                self._spend(high.integer() - low.integer() + 1)
                places = map(Enclosure.of, range(low.integer(), high.integer() + 1))
                return reduce(Enclosure.maximum, map(body, places))
            case "iterate", [step, x, n] if n.integer() >= 0:
                self._spend(n.integer())
                for i in range(n.integer()):
                    x = step(Enclosure.of(i))(x.shortened(self.bits))
                return x
            case "indicator", [p]:
                return Enclosure(Enclosure.of(p is True).low, Enclosure.of(p is not False).high)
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
                return _conjunction(parts)
            case "or", [*parts]:
                return True if True in parts else None if None in parts else False
        raise RefusedError(f"cannot evaluate {t.op} here")

    def _spend(self, terms: int) -> None:
        self._terms_left -= terms
        if self._terms_left < 0:
            raise RefusedError("too many terms to go through")

    def _fold(self, join: Callable[..., Any], unit: int, body: Any, start: int, stop: int) -> Any:
        self._spend(stop - start)
        result = Enclosure.of(unit)
        for i in range(start, stop):
            result = join(result.shortened(self.bits), body(Enclosure.of(i)))
        return result

    def _instances(self, body: Term, values: Values) -> Iterable[bool | None]:
        """The values of a proposition at every value of its variable that could make it false."""
        if body.args[0].sort != INT:
            raise RefusedError("the values are too many to list")
        indices = self._guarded(body, values)
        self._spend(max(indices.stop - indices.start, 0))
        return map(self.value(body, values), map(Enclosure.of, indices))

    def _guarded(self, body: Term, values: Values) -> range:
        """Integers outside which the guard of `guard → ...` or `not (guard and ...)` fails."""
        i, claim = body.args
        guards = conjuncts(claim.args[0]) if claim.op in ("implies", "not") else ()
        ordered = [guard.args for guard in map(unfold, guards) if guard.op in ("le", "lt")]
        lows = [self.value(x, values).low for x, y in ordered if y == i and i not in x.free]
        highs = [self.value(y, values).high for x, y in ordered if x == i and i not in y.free]
        if not lows or not highs:
            raise RefusedError("the integers are too many to list")
        return range(int(max(lows).ceil()), int(min(highs).floor()) + 1)


def _conjunction(parts: Iterable[bool | None]) -> bool | None:
    verdict: bool | None = True
    for part in parts:
        if part is False:
            return False
        verdict = verdict and part
    return verdict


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
