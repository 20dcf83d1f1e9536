"""A quick estimate of the rounding error of any term at sample points, to guide the search.

It carries a first-order bound along with each value, so it needs no exact values, and does not
mistake a lucky rounding for accuracy.
"""

import math
import operator
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from vcforget.codegen.forms import Form
from vcforget.codegen.libraries import ARRAYS
from vcforget.codegen.operations import ARITHMETIC, RELATIONS, operation
from vcforget.kernel.evaluation import rational
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import Term

UNIT, LOST = 2.0**-53, 2.0**60  # one rounding, and so many of them that no digit is left
_TINY = 1e-305  # above the subnormal doubles, whose arithmetic is slow
_STEP = 2.0**-30  # of the finite differences
_EXACT = ("neg", "abs", "floor", "ceil", "maximum", "minimum", "where")
_SCALINGS = {2.0**power for power in range(-10, 11)}


class Estimates:
    """Use it with NumPy's warnings off: a candidate may overflow or be undefined."""

    def __init__(self, points: Mapping[Term, Any]) -> None:
        self._zero = np.zeros(len(next(iter(points.values()))))
        self._known = {v: (values, self._zero) for v, values in points.items()}
        self._roundings: dict[Term, Any] = {}

    def value(self, t: Term) -> Any:
        return self._estimate(t)[0]

    def bound(self, t: Term) -> Any:
        return self._estimate(t)[1]

    def roundings(self, t: Term) -> Any:
        """The relative error, as a multiple of one rounding's."""
        if t not in self._roundings:
            value, bound = self._estimate(t)
            self._roundings[t] = np.fmin(bound / np.maximum(abs(value), _TINY / UNIT) / UNIT, LOST)
        return self._roundings[t]

    def out_of_range(self, t: Term) -> bool:
        """Whether it overflows or underflows somewhere."""
        value, bound = self._estimate(t)
        return bool((~np.isfinite(value) | ((abs(value) < _TINY) & (bound > 0))).any())

    def cancels(self, t: Term) -> bool:
        """Whether a sum is much smaller than its terms at more than a few points."""
        return bool((abs(self.value(t)) * 50 < abs(self.value(t.args[0]))).mean() > 0.02)

    def is_negative(self, t: Term) -> bool:
        return bool((self.value(t) < 0).sum() > (self.value(t) > 0).sum())

    def failing(self, conditions: Iterable[Term]) -> Any:
        """Where one of these comparisons is false by more than rounding can explain."""
        fails = self._zero > 0
        for condition in conditions:
            (x, dx), (y, dy) = map(self._estimate, condition.args)
            sure = (abs(x - y) > dx + dy) | (dx + dy == 0)
            fails = fails | (sure & ~self.value(condition))
        return fails

    def invalid(self, form: Form) -> Any:
        return self.failing(p for rewriting in form.rewritings for p in rewriting.conditions)

    def _estimate(self, t: Term) -> tuple[Any, Any]:
        if t not in self._known:
            self._known[t] = self._computed(t)
        return self._known[t]

    def _computed(self, t: Term) -> tuple[Any, Any]:
        name, operands = operation(t)
        if not operands:
            exact = getattr(math, name) if (number := rational(t)) is None else number
            value = float(exact) if abs(exact) < sys.float_info.max else math.inf
            is_exact = number is not None and value == number
            return self._zero + value, self._zero + (0 if is_exact else abs(value) * UNIT / 2)
        values, bounds = zip(*map(self._estimate, operands), strict=True)
        if name in (*ARITHMETIC, *RELATIONS):
            function = getattr(operator, "truediv" if name == "div" else name)
        else:
            function = getattr(ARRAYS, name)
        power = rational(operands[1]) if name == "pow" else None
        result = function(*values) if power is None else values[0] ** values[1][0]  # as in the code
        if t.sort == BOOL:
            return result, self._zero
        carried = _carried(name, function, result, values, bounds)
        scaled = operands[name == "div" :] if name in ("mul", "div") else ()
        if name in _EXACT or any(abs(rational(each) or 0) in _SCALINGS for each in scaled):
            return result, carried
        own = abs(result) * UNIT
        if t.sort == INT and name in ARITHMETIC:
            own = own * (own > 1)
        elif name in ("mul", "div", "pow", "exp"):  # which can underflow
            own = own + _TINY * ((values[0] != 0) & (values[-1] != 0) & (abs(result) < _TINY))
        return result, carried + own


def _carried(name: str, function: Any, result: Any, values: Any, bounds: Any) -> Any:
    """The error that an operation inherits from its operands."""
    match name:
        case "add" | "sub" | "neg" | "abs":
            return sum(bounds)
        case "mul":
            return abs(values[0]) * bounds[1] + (abs(values[1]) + bounds[1]) * bounds[0]
        case "div":
            return (bounds[0] + abs(result) * bounds[1]) / abs(values[1])
        case "exp":
            return np.where(values[0] + bounds[0] < -750, 0, result * np.expm1(bounds[0]))
    total = 0 * result
    for place, (value, bound) in enumerate(zip(values, bounds, strict=True)):
        if bound.any():
            step = np.maximum(bound, abs(value) * _STEP)
            nearby = np.where(value > step, value - step, value + step)
            moved = function(*values[:place], nearby, *values[place + 1 :])
            total = total + np.where(bound == 0, 0, abs(moved - result) * (bound / step))
    return total
