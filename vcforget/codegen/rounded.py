"""The quick arithmetic: doubles, each with a bound on its distance from the true value.

Errors are counted in units of 2**-53, the most that one rounding costs, so that even the error of
an underflow is a double. NaN is an error about which nothing is known. The operations must run
under `np.errstate(all="raise")`, which is how they learn of an overflow or an underflow.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from vcforget.codegen.arguments import COUNTABLE, nearest
from vcforget.codegen.helpers import (
    binomial,
    exp_cubic_remainder,
    exp_remainder,
    log_remainder,
    stirling_remainder,
)

TOLERANCE, UNIT = 1e-13, 2.0**-53
_ALLOWED = 0.95 * TOLERANCE / UNIT  # the rest covers second-order terms and the bound's rounding
_LINEAR = 1e-5 / UNIT  # of the distance over which a slope changes: a larger error is not followed
_SLIGHT = 16  # roundings
_NORMAL, _SMALLEST = 2.0**-1022, 2.0**-1074
_FAR = 800  # from 0, where exp is well past the range of doubles


class Truth(NamedTuple):
    value: Any
    sure: Any


class Rounded:
    """A NumPy number or array that is within `relative * abs(value) + absolute` units of the truth.

    `relative` is one number for all entries, and `absolute` is None until something needs it, so
    products, quotients, roots and sums of one sign cost no array.
    """

    __slots__ = ("absolute", "is_power_of_two", "is_whole", "relative", "value")

    def __init__(
        self, value: Any, relative: float = 0.0, absolute: Any = None, is_whole: bool = False
    ) -> None:
        self.value, self.relative, self.absolute = value, relative, absolute
        self.is_whole, self.is_power_of_two = is_whole, False

    def error(self) -> Any:
        """The whole bound, or None for an exact value."""
        if not self.relative:
            return self.absolute
        error = abs(self.value)  # and then in place, which keeps it in the cache
        if self.relative != 1:
            error *= self.relative
        if self.absolute is not None:
            error += self.absolute
        return error

    def is_accurate(self) -> Any:
        """Where it is within the tolerance, or is a 0 that no other double is nearer than."""
        if self.absolute is None or self.relative >= _ALLOWED:
            return np.bool_(self.relative < _ALLOWED)
        with np.errstate(all="ignore"):
            share = 1 / (_ALLOWED - self.relative)
            if self.value.ndim and np.max(self.absolute) * share + _NORMAL <= self.value.min():
                return np.True_
            within = self.absolute * share + _NORMAL <= abs(self.value)
            if everywhere(within):
                return np.True_
            return within | ((self.value == 0) & (self.absolute < _NORMAL / 2))

    def __neg__(self) -> Rounded:
        return Rounded(-self.value, self.relative, self.absolute, self.is_whole)

    # fmt: off
    def __add__(self, other: Any) -> Any: return _add(self, other)
    def __radd__(self, other: Any) -> Any: return _add(other, self)
    def __sub__(self, other: Any) -> Any: return _subtract(self, other)
    def __rsub__(self, other: Any) -> Any: return _subtract(other, self)
    def __mul__(self, other: Any) -> Any: return _multiply(self, other)
    def __rmul__(self, other: Any) -> Any: return _multiply(other, self)
    def __truediv__(self, other: Any) -> Any: return _divide(self, other)
    def __rtruediv__(self, other: Any) -> Any: return _divide(other, self)
    def __pow__(self, other: Any) -> Any: return self * self if other == 2 else _raise(self, other)
    def __rpow__(self, other: Any) -> Any: return _raise(other, self)
    def __lt__(self, other: Any) -> Truth: return _compare(operator.lt, self, other)
    def __le__(self, other: Any) -> Truth: return _compare(operator.le, self, other)
    def __gt__(self, other: Any) -> Truth: return _compare(operator.gt, self, other)
    def __ge__(self, other: Any) -> Truth: return _compare(operator.ge, self, other)
    # fmt: on


def everywhere(holds: Any) -> Any:
    return holds.all() if holds.ndim else holds  # `all` is slow on a single number


def as_rounded(array: Any) -> Rounded:
    """An array of doubles, integers or fractions."""
    if array.dtype.kind == "f":
        return Rounded(array[()])
    if array.dtype.kind == "O":
        value = np.reshape([nearest(x) for x in array.flat], array.shape)[()]
        error = np.where(np.isinf(value), np.nan, np.maximum(abs(value), _NORMAL))
        return Rounded(value, 0.0, np.where(array == value, 0, error)[()])
    value = array.astype(np.float64)[()]
    return Rounded(value, 0.0 if _is_countable(value) else 1.0, None, True)


@lru_cache(maxsize=1024)
def _constant(top: int, bottom: int = 1) -> Rounded:
    value = np.float64(nearest(number := Fraction(top, bottom)))
    if float(value) != number:
        lost = None if _NORMAL < abs(value) < np.inf else _NORMAL if abs(value) < 1 else np.nan
        return Rounded(value, 1.0, lost)
    exact = Rounded(value, is_whole=number.denominator == 1)
    exact.is_power_of_two = abs(math.frexp(value)[0]) == 0.5
    return exact


def _lifted(x: Rounded | int) -> Rounded:
    return x if isinstance(x, Rounded) else _constant(x)


def _total(first: Any, second: Any) -> Any:
    return first if second is None else second if first is None else first + second


def _is_countable(x: Any) -> Any:
    return -COUNTABLE < x.min() and x.max() < COUNTABLE if x.ndim else abs(x) < COUNTABLE


def _provided(holds: Any, error: Any) -> Any:
    return error if everywhere(holds) else np.where(holds, error, np.nan)[()]


def _share(x: Rounded) -> Any:
    """The absolute error as a share of the value, if it is a small one."""
    size = abs(x.value)
    if everywhere(size > 0):
        return _provided((share := x.absolute / size) <= _LINEAR, share)
    return _provided(x.absolute <= _LINEAR * size, x.absolute / np.maximum(size, _SMALLEST))


def _log_size(x: Any) -> Any:
    return np.log(abs(x))


def _watched(rule: Any, log_size: Any = lambda *_: -np.inf, *, warns: bool = True) -> Any:
    """An operation from a rule that holds while nothing overflows or underflows.

    `log_size` bounds the logarithm of a result that underflows. Without `warns`, the rule's
    functions are not relied on to report that.
    """

    def carefully(*operands: Rounded) -> Rounded:
        with np.errstate(all="ignore"):
            found = rule(*operands)
            whole_value = 4 * np.exp(log_size(*(x.value for x in operands)) - math.log(UNIT))
            lost = np.minimum(whole_value, 2 * _NORMAL / UNIT)  # SciPy may flush it to 0
            lost = (
                np.where(abs(found.value) <= _NORMAL, lost, 0) + 16 * _SMALLEST
            )  # the bound's own
            absolute = _provided(np.isfinite(found.value), _total(found.absolute, lost))
        return Rounded(found.value, found.relative, absolute, found.is_whole)

    def operation(x: Any, y: Any = None) -> Any:
        x = x if type(x) is Rounded else _constant(x)
        operands = (x,) if y is None else (x, y if type(y) is Rounded else _constant(y))
        try:
            found = rule(*operands) if warns else carefully(*operands)
            if found.absolute is not None and not found.value.ndim and found.value:
                share = float(found.absolute) / abs(float(found.value))
                if share < _SLIGHT:  # so that a constant such as log(2e) costs no array later
                    found.relative, found.absolute = found.relative + share, None
            return found
        except FloatingPointError:
            return carefully(*operands)

    return operation


def _sum(join: Any, may_cancel: bool, x: Rounded, y: Rounded) -> Rounded:
    value, is_whole = join(x.value, y.value), x.is_whole and y.is_whole
    own = 0.0 if is_whole and _is_countable(value) else 1.0
    if may_cancel:
        return Rounded(value, own, _total(x.error(), y.error()), is_whole)
    relative = max(x.relative, y.relative) + own
    return Rounded(value, relative, _total(x.absolute, y.absolute), is_whole)


def _product(x: Rounded, y: Rounded) -> Rounded:
    value, is_whole = x.value * y.value, x.is_whole and y.is_whole
    is_exact = x.is_power_of_two or y.is_power_of_two or (is_whole and _is_countable(value))
    absolute = None if x.absolute is None else x.absolute * abs(y.value)
    if y.absolute is not None:
        size = abs(x.value) if x.absolute is None else abs(x.value) + x.absolute * UNIT
        absolute = _total(absolute, y.absolute * size)
    return Rounded(value, x.relative + y.relative + (not is_exact), absolute, is_whole)


def _quotient(x: Rounded, y: Rounded) -> Rounded:
    value = x.value / y.value
    absolute = None if x.absolute is None else x.absolute / abs(y.value)
    if y.absolute is not None:
        absolute = _total(absolute, abs(value) * _share(y))
    return Rounded(value, x.relative + y.relative + (not y.is_power_of_two), absolute)


def _root(function: Any, own: float, x: Rounded) -> Rounded:
    value = function(x.value)
    absolute = None if x.absolute is None else abs(value) * _share(x) / 2
    return Rounded(value, x.relative / 2 + own, absolute)


def _power(x: Rounded, y: Rounded) -> Rounded:
    value, share = np.power(x.value, y.value), None
    if x.absolute is not None:
        share = abs(y.value) * (x.relative + _share(x))
    elif x.relative:
        share = abs(y.value) * x.relative
    if (error := y.error()) is not None:
        # The power of a negative base jumps with the exponent, as that of 0 does at 0.
        is_smooth = (x.value > 0) | (error == 0) | ((x.value == 0) & (error * UNIT < y.value / 2))
        slope = abs(np.log(np.maximum(abs(x.value), _SMALLEST))) + 1e-4
        share = _total(share, _provided(is_smooth, error * slope))
    if share is None:
        return Rounded(value, 4.0)
    return Rounded(value, 4.0, _provided(share <= _LINEAR, abs(value) * share))


def _logarithm(function: Any, own: float, slope: float, x: Rounded) -> Rounded:
    share = x.relative if x.absolute is None else x.relative + _share(x)
    is_exact = x.absolute is None and not x.relative
    return Rounded(function(x.value), own, None if is_exact else np.float64(slope) * share)


def _smooth(function: Any, own: float, slope: Any, reach: Any, x: Rounded) -> Rounded:
    """`slope` bounds the derivative, given the argument and the value.

    `reach` is the distance over which that changes, or else it is at least 1.
    """
    value = function(x.value)[()]
    if (error := x.error()) is None:
        return Rounded(value, own)
    carried = slope(x.value, value) * error
    if reach is None:  # it is larger far out, where these functions are flat or overflow
        if everywhere(error <= _LINEAR):
            return Rounded(value, own, carried)
        reach = _far_out
    return Rounded(value, own, _provided(error <= _LINEAR * reach(x.value), carried))


def _extreme(pick: Any, x: Rounded, y: Rounded) -> Rounded:
    value, is_whole = pick(x.value, y.value), x.is_whole and y.is_whole
    if x.absolute is None and y.absolute is None:
        return Rounded(value, max(x.relative, y.relative), None, is_whole)
    error = 0.0
    for each in (x, y):  # the one that is passed over counts only as far as it could overtake
        if (own := each.error()) is not None:
            error = np.maximum(error, own - abs(each.value - value) * (0.5 / UNIT))
    return Rounded(value, 0.0, error, is_whole)


def _stepped(function: Any, x: Rounded) -> Rounded:
    if (error := x.error()) is not None:
        sure = (abs(x.value - np.rint(x.value)) * (0.5 / UNIT) > error) | (error == 0)
        error = None if everywhere(sure) else np.where(sure, 0, error + 1 / UNIT)[()]
    return Rounded(function(x.value), 0.0, error, True)


def _floor_divide(n: Rounded, k: Rounded) -> Rounded:
    """A quotient of whole numbers below 2**53 is never rounded up to a whole number."""
    quotient = _quotient(n, k)
    if n.error() is None and k.error() is None and _is_countable(n.value):
        quotient.relative = 0.0
    return _stepped(np.floor, quotient)


def _comb(n: Rounded, k: Rounded) -> Rounded:
    value, roundings = binomial(n.value, k.value)
    is_small = value * roundings < COUNTABLE / 4  # so the nearest whole number is the true one
    error = np.where(is_small, 0, value * roundings)[()]
    if (doubt := _total(n.error(), k.error())) is not None:
        error = _provided(doubt == 0, error)
    return Rounded(np.rint(value), 0.0, error, True)


def _compare(relation: Any, x: Any, y: Any) -> Truth:
    x, y = _lifted(x), _lifted(y)
    if not (x.relative or y.relative) and x.absolute is None and y.absolute is None:
        return Truth(relation(x.value, y.value), np.True_)
    with np.errstate(all="ignore"):
        error = _total(x.error(), y.error())
        sure = (abs(x.value - y.value) * (0.5 / UNIT) > error) | (error == 0)
        return Truth(relation(x.value, y.value), sure)


def _both(p: Truth, q: Truth) -> Truth:
    if everywhere(p.sure) and everywhere(q.sure):
        return Truth(p.value & q.value, np.True_)
    return Truth(p.value & q.value, (p.sure & (q.sure | ~p.value)) | (q.sure & ~q.value))


def _negated(p: Truth) -> Truth:
    return Truth(~p.value, p.sure)


def _where(p: Truth, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Rounded:
    if everywhere(p.sure) and (everywhere(p.value) or everywhere(~p.value)):
        return _lifted(if_true() if everywhere(p.value) else if_false())
    x, y, absolute = _lifted(if_true()), _lifted(if_false()), None
    if x.absolute is not None or y.absolute is not None or not everywhere(p.sure):
        errors = (0.0 if each.absolute is None else each.absolute for each in (x, y))
        absolute = _provided(p.sure, np.where(p.value, *errors)[()])
    value = np.where(p.value, x.value, y.value)[()]
    return Rounded(value, max(x.relative, y.relative), absolute, x.is_whole and y.is_whole)


def _scipy(name: str, x: Any) -> Any:
    from scipy import special

    return getattr(special, name)(x)


def _function(function: Any, own: float, slope: Any, reach: Any, size: Any = _log_size) -> Any:
    rule = partial(_smooth, function, own, slope, reach)
    return _watched(rule, size, warns=not isinstance(function, partial))


def _far_out(x: Any) -> Any:
    return np.maximum(abs(x) - _FAR, 1)


def _remainder(function: Any, slope: Any, reach: Any = None) -> Any:
    """Its slope passes through 0 at 0, where the error's square is all that is left."""

    def rule(x: Rounded) -> Rounded:
        found = _smooth(function, 8, slope, reach, x)
        if (error := x.error()) is not None:
            found.absolute = found.absolute + error * (error * UNIT)
        return found

    return _watched(rule, _log_size)


def _ndtr(x: Any) -> Any:
    """SciPy rounds x/sqrt(2) and its square, which is as if x had been rounded."""
    x = _lifted(x)
    return _normal(Rounded(x.value, x.relative + 3, x.absolute))


_add = _watched(partial(_sum, operator.add, True))
_subtract = _watched(partial(_sum, operator.sub, True))
_multiply = _watched(_product, lambda x, y: _log_size(x) + _log_size(y))
_divide = _watched(_quotient, lambda x, y: _log_size(x) - _log_size(y))
_raise = _watched(_power, lambda x, y: y * _log_size(x))
_normal = _function(
    partial(_scipy, "ndtr"),
    16,
    lambda x, _: np.exp(-x * x / 2),
    lambda x: np.where(abs(x) < 50, 1 / 50, abs(x)),
    lambda x: -x * x / 2,
)

# The number after a function is trusted: the roundings that it may be off by, two to an ulp.
ROUNDED = SimpleNamespace(
    ratio=_constant,
    e=Rounded(np.float64(math.e), 1.0),
    pi=Rounded(np.float64(math.pi), 1.0),
    safe_add=_watched(partial(_sum, operator.add, False)),
    safe_sub=_watched(partial(_sum, operator.sub, False)),
    abs=_watched(lambda x: Rounded(abs(x.value), x.relative, x.absolute, x.is_whole)),
    maximum=_watched(partial(_extreme, np.maximum)),
    minimum=_watched(partial(_extreme, np.minimum)),
    floor=_watched(partial(_stepped, np.floor)),
    ceil=_watched(partial(_stepped, np.ceil)),
    floor_divide=_watched(_floor_divide),
    comb=_watched(_comb),
    equal=partial(_compare, operator.eq),
    logical_and=_both,
    logical_or=lambda p, q: _negated(_both(_negated(p), _negated(q))),
    logical_not=_negated,
    where=_where,
    sqrt=_watched(partial(_root, np.sqrt, 1)),
    cbrt=_watched(partial(_root, np.cbrt, 8)),
    hypot=_watched(
        lambda x, y: Rounded(
            np.hypot(x.value, y.value),
            max(x.relative, y.relative) + 4,
            _total(x.absolute, y.absolute),
        ),
        lambda x, y: _log_size(abs(x) + abs(y)),
    ),
    log=_watched(partial(_logarithm, np.log, 4, 1)),
    log2=_watched(partial(_logarithm, np.log2, 4, 1 / math.log(2))),
    log10=_watched(partial(_logarithm, np.log10, 6, 1 / math.log(10))),
    log1p=_function(np.log1p, 4, lambda x, _: 1 / (1 + x), lambda x: 1 + x),
    exp=_function(np.exp, 4, lambda _, y: y, None, lambda x: x),
    expm1=_function(np.expm1, 4, lambda _, y: y + 1, None),
    sinh=_function(np.sinh, 6, lambda _, y: abs(y) + 1, None),
    cosh=_function(np.cosh, 6, lambda _, y: y, None),
    tanh=_function(np.tanh, 6, lambda _, y: 1 - y * y, None),
    exp_remainder=_remainder(exp_remainder, lambda x, _: abs(np.expm1(x))),
    exp_cubic_remainder=_remainder(exp_cubic_remainder, lambda x, _: exp_remainder(x)),
    log_remainder=_remainder(log_remainder, lambda x, _: abs(x) / (1 + x), lambda x: 1 + x),
    stirling_remainder=_function(stirling_remainder, 8, lambda n, y: y / n, abs, lambda _: 0),
    gamma=_function(partial(_scipy, "gamma"), 16, lambda n, y: y * (np.log(n) + 1), lambda _: 0.1),
    gammaln=_function(
        partial(_scipy, "gammaln"), 8, lambda n, _: np.log(n) + 1, abs, lambda _: -np.inf
    ),
    ndtr=_ndtr,
)
