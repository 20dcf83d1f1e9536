"""Terms in floating point, at many points at once. This only suggests where to look exactly.

The last axis of an array runs over the points, and each binder puts an axis of its own in front.
What is undefined is NaN.
"""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import conjuncts, unfold
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.tactics.context import Budget

Array = NDArray[Any]
_ROUNDING, _TINY = 1e-10, 1e-300
_PARTS_A_UNIT, _NUMBERS_A_PART = 80, 2000
_MOST_NUMBERS = 2_000_000  # in one array
_FEW_TERMS, _ALL_TERMS = 48, 20_000  # of a sum at each point, and at all points together
_ALL_CELLS, _LOOK_AHEAD = 240_000, 12
SOME_REALS = (0, 1, -1, 2, 1 / 2, 1 / 4, -1 / 4, -3, 10, -10, 2**-22, -(2**-22))


def added(x: Array, y: Array) -> Array:
    """What is left of a cancellation is rounding, so that ties are seen as ties."""
    total = x + y
    return np.where(np.abs(total) < _ROUNDING * np.abs(x), 0.0, total)


def _total(terms: Array) -> Array:
    return added(np.maximum(terms, 0).sum(0), np.minimum(terms, 0).sum(0))


def _has_integral(t: Term) -> bool:
    return t.op == "integral" or any(map(_has_integral, t.args))


def _log_factorial(n: Array) -> Array:
    x = n + 9
    stirling = (x - 0.5) * np.log(x) - x + math.log(2 * math.pi) / 2
    stirling += (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * x * x)) / (x * x)) / (x * x)) / x
    return np.where(n >= 0, stirling - np.log(math.prod(n + k for k in range(1, 9))), np.nan)


def _log_binomial(n: Array, k: Array) -> Array:
    inside = _log_factorial(n) - _log_factorial(k) - _log_factorial(n - k)
    return np.where((n >= 0) & ((k < 0) | (k > n)), -np.inf, inside)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": added,
    "sub": lambda x, y: added(x, -y),
    "neg": np.negative,
    "mul": np.multiply,
    "div": lambda x, y: x / np.where(y == 0, np.nan, y),
    "pow": lambda x, y: np.where((x == 0) & (y < 0), np.nan, np.power(x, y)),
    "abs": np.abs,
    "max": np.maximum,
    "min": np.minimum,
    "floor": lambda x: np.floor(x + _ROUNDING * np.abs(x)),
    "exp": lambda x: np.maximum(np.exp(x), _TINY),
    "log": lambda x: np.log(np.where(x == 0, np.nan, x)),
    "sqrt": np.sqrt,
    "pi": lambda: np.float64(math.pi),
    "normal_tail": lambda x: np.vectorize(math.erfc)(x / math.sqrt(2)) / 2,
    "factorial": lambda n: np.rint(np.exp(_log_factorial(n))),
    "binomial": lambda n, k: np.rint(np.exp(_log_binomial(n, k))),
}
RELATIONS: dict[str, Callable[[Array, float], Array]] = {
    **{"lt": np.less, "le": np.less_equal, "gt": np.greater, "ge": np.greater_equal},
    **{"eq": np.equal, "ne": lambda gap, zero: np.abs(gap) > zero},
}
OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class Floats:
    """The values of terms, given those of their variables. It refuses what it cannot compute."""

    def __init__(self, values: Mapping[Term, Array], budget: Budget, axes: int = 1) -> None:
        self.values, self.budget, self.axes = dict(values), budget, axes
        self._known: dict[Term, Array] = {}
        self._misses: dict[tuple[Term, bool], Array] = {}

    def __call__(self, t: Term) -> Array:
        if t not in self._known:
            found = self._known[t] = self._compute(t)
            self.budget.spend((1 + found.size / _NUMBERS_A_PART) / _PARTS_A_UNIT)
        return self._known[t]

    def _compute(self, t: Term) -> Any:
        match t.op, t.args:
            case "variable", _ if t in self.values:
                return self.values[t]
            case "number", _ if abs(t.value) < 1 / _TINY:
                return np.float64(t.value)
            case "mul" | "div", _ if self.axes > 1:  # such as a binomial coefficient and its powers
                plain = _OPERATIONS[t.op](*map(self, t.args))
                is_lost = ~np.isfinite(plain)
                return np.where(is_lost, np.exp(self._log(t)), plain) if is_lost.any() else plain
            case op, args if op in _OPERATIONS:
                return _OPERATIONS[op](*map(self, args))
            case op, [x, y] if op in RELATIONS:
                return RELATIONS[op](added(self(x), -self(y)), 0)
            case "indicator", [p]:
                return self(p).astype(float)
            case "choose", args:
                return np.where(*map(self, args))
            case (("and" | "or" | "not" | "forall"), _):
                return self.miss(t) == 0
            case (("sum" | "product" | "largest"), [f, low, high]):
                return self._fold(t.op, f, self(low), self(high))
            case "integral", [f, low, high]:
                room = _ALL_CELLS / self._spread()
                cells = max(_FEW_TERMS, int(math.sqrt(room) if _has_integral(f) else room))
                width = (self(high) - self(low)) / cells
                middles = self(low) + width * (self.along(range(cells)) + 0.5)
                return _total(self.binding(f.args[0], middles)(f.args[1]) * width + 0 * middles)
        if unfold(t) is t:
            raise RefusedError(f"{t.op} has no value in floating point")
        return self(unfold(t))

    def _log(self, t: Term) -> Array:
        match t.op, t.args:
            case (("mul" | "div"), [x, y]):
                return self._log(x) + (self._log(y) if t.op == "mul" else -self._log(y))
            case "pow", [x, y]:
                return self(y) * self._log(x)
            case "exp", [x]:
                return self(x)
            case (("factorial" | "binomial"), args):
                return (_log_binomial if args[1:] else _log_factorial)(*map(self, args))
        return np.log(self(t))

    def along(self, numbers: Any) -> Array:
        """These on a new axis."""
        return np.reshape(np.asarray(numbers, dtype=float), (-1,) + (1,) * self.axes)

    def _spread(self) -> int:
        return math.prod(np.broadcast_shapes(*(x.shape for x in self.values.values())))

    def binding(self, bound: Term, values: Array) -> "Floats":
        if len(values) * self._spread() > _MOST_NUMBERS:
            raise RefusedError("binders are nested too deeply")
        return Floats({**self.values, bound: values}, self.budget, self.axes + 1)

    def _fold(self, op: str, f: Term, low: Array, high: Array) -> Array:
        """In a long range a term stands for its neighbours too, and for most of them midway."""
        count = np.where(high - low < _ALL_TERMS, high - low + 1, -1)  # more could not be checked
        cells = int(np.clip(np.max(count), 1, max(_FEW_TERMS, _ALL_TERMS // self._spread())))
        ends_first = np.tanh(np.linspace(-5.5, 5.5, cells + 1)) / np.tanh(5.5)
        beyond = np.rint(np.maximum(count - cells, 0) * self.along(ends_first + 1) / 2)
        edges = np.minimum(self.along(range(cells + 1)) + beyond, count)
        widths = edges[1:] - edges[:-1]
        terms = self.binding(f.args[0], low + edges[:-1] + widths // 2)(f.args[1])
        if op == "largest":
            return np.where(count > 0, np.where(widths > 0, terms, -np.inf).max(0), np.nan)
        if op == "product":
            return np.where(count >= 0, np.where(widths > 0, terms**widths, 1).prod(0), np.nan)
        return np.where(count >= 0, _total(np.where(widths > 0, terms * widths, 0)), np.nan)

    def miss(self, p: Term, wanted: bool = True) -> Array:
        """0 where the proposition has the wanted truth value, and more the further it is off."""
        if (p, wanted) not in self._misses:
            found = self._misses[p, wanted] = self._miss(p, wanted)
            self.budget.spend(found.size / _NUMBERS_A_PART / _PARTS_A_UNIT)
        return self._misses[p, wanted]

    def _miss(self, p: Term, wanted: bool) -> Array:
        match p.op, p.args:
            case op, [x, y] if op in RELATIONS:
                gap = added(self(x), -self(y))
                distance = np.abs(gap) / (self._size(x) + self._size(y))
                is_met = RELATIONS[op if wanted else OPPOSITE[op]](gap, 0)
                return np.where(is_met, 0, np.where(distance > 0, distance, 1 + np.isnan(gap)))
            case "not", [q]:
                return self.miss(q, not wanted)
            case (("and" | "or"), parts):
                joined, empty = (np.add, 0.0) if (p.op == "and") == wanted else (np.minimum, 2.0)
                return reduce(joined, (self.miss(q, wanted) for q in parts), np.asarray(empty))
            case "forall", [f]:
                inner = self.binding(f.args[0], tried := self._some(f))
                misses = inner.miss(f.args[1], wanted) + 0 * np.isnan(tried)
                return np.asarray(np.max(misses, 0) if wanted else np.min(misses, 0))
        if unfold(p) is p:
            return np.where(self(p) == wanted, 0.0, 1.0)
        return self.miss(unfold(p), wanted)

    def attempted(self, p: Term) -> Array | None:
        try:
            return self.miss(p)
        except RefusedError:
            return None

    def _size(self, t: Term) -> Array:
        is_sum = t.op in ("add", "sub")
        return self._size(t.args[0]) + self._size(t.args[1]) if is_sum else np.abs(self(t))

    def _some(self, f: Term) -> Array:
        """The values at which a claim about all of them is tried."""
        x, body = f.args
        if x.sort == REAL:
            return self.along(SOME_REALS)
        if x.sort != INT:
            raise RefusedError(f"the values of sort {x.sort} are not numbers")
        guards = map(unfold, conjuncts(body.args[0]) if body.op in ("implies", "not") else ())
        lows = (p.args[0] for p in guards if p.op == "le" and p.args[1] is x)
        low = next((self(t) for t in lows if x not in t.free), np.float64(-_LOOK_AHEAD // 4))
        return np.ceil(low) + self.along(range(_LOOK_AHEAD))
