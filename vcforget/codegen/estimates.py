"""The value and the error bound of any term at sample points, to guide the search.

The bound is the one that generated code computes. It needs no exact values, and does not mistake a
lucky rounding for accuracy.
"""

import operator
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from vcforget.codegen.forms import Form
from vcforget.codegen.operations import ARITHMETIC, RELATIONS, operation
from vcforget.codegen.rounded import ROUNDED, UNIT, Rounded
from vcforget.kernel.evaluation import rational
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term

LOST = 2.0**60  # so many roundings that no digit is left
_TINY = 1e-305  # above the subnormal doubles, whose arithmetic is slow
_PESSIMISM = 2  # by which the bound usually exceeds the worst error


class Estimates:
    """Use it with NumPy's warnings off: a candidate may overflow or be undefined."""

    def __init__(self, points: Mapping[Term, Any]) -> None:
        self._shape = len(next(iter(points.values()), [0]))
        self._known: dict[Term, Any] = {
            v: Rounded(values, is_whole=v.sort == INT) for v, values in points.items()
        }
        self._roundings: dict[Term, Any] = {}

    def value(self, t: Term) -> Any:
        value = self._estimate(t).value
        return value if value.ndim else np.full(self._shape, value)

    def holds(self, p: Term) -> Any:
        """Where a proposition is surely true."""
        return self.value(p) & self._estimate(p).sure

    def roundings(self, t: Term) -> Any:
        """The relative error, as a multiple of one rounding's."""
        if t not in self._roundings:
            error, size = self._estimate(t).error(), np.maximum(abs(self.value(t)), _TINY / UNIT)
            self._roundings[t] = np.fmin((0 if error is None else error) / size / _PESSIMISM, LOST)
        return self._roundings[t]

    def is_slow(self, t: Term) -> Any:
        """Where generated code would take the slow path."""
        return ~self._estimate(t).is_accurate()

    def out_of_range(self, t: Term) -> bool:
        """Whether it overflows or underflows somewhere."""
        value, error = self.value(t), self._estimate(t).error()
        is_rounded = error is not None and error != 0
        return bool((~np.isfinite(value) | ((abs(value) < _TINY) & is_rounded)).any())

    def cancels(self, t: Term) -> bool:
        """Whether a sum is much smaller than its terms at more than a few points."""
        return bool((abs(self.value(t)) * 50 < abs(self.value(t.args[0]))).mean() > 0.02)

    def is_negative(self, t: Term) -> bool:
        return bool((self.value(t) < 0).sum() > (self.value(t) > 0).sum())

    def failing(self, conditions: Iterable[Term]) -> Any:
        """Where one of these comparisons is false by more than rounding can explain."""
        fails = np.zeros(self._shape, bool)
        for condition in conditions:
            holds, is_sure = self._estimate(condition)
            fails |= is_sure & ~holds
        return fails

    def invalid(self, form: Form) -> Any:
        return self.failing(p for rewriting in form.rewritings for p in rewriting.conditions)

    def _estimate(self, t: Term) -> Any:
        if t not in self._known:
            self._known[t] = self._computed(t)
        return self._known[t]

    def _computed(self, t: Term) -> Any:
        name, operands = operation(t)
        if (number := rational(t)) is not None:
            return ROUNDED.ratio(*number.as_integer_ratio())
        if not operands:
            return getattr(ROUNDED, name)
        first, *rest = map(self._estimate, operands)
        if name in (*ARITHMETIC, *RELATIONS):
            function = getattr(operator, "truediv" if name == "div" else name)
        else:
            function = getattr(ROUNDED, name)
        if name == "where":
            rest = [(lambda branch=branch: branch) for branch in rest]
        elif name == "pow" and rational(operands[1]) == 2:  # as in the code
            rest = [2]
        with np.errstate(all="raise"):
            return function(first, *rest)
