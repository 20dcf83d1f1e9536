"""The functions that generated code calls: for floats, for arrays and for mpmath."""

import math
import operator
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from vcforget.codegen import helpers

_COMMON: tuple[str, ...] = ("e", "pi", "exp", "expm1", "log", "log1p", "sqrt", "cbrt", "hypot")
_COMMON += ("floor", "ceil", "cosh", "sinh", "tanh")
IN_NUMPY: tuple[str, ...] = (*_COMMON, "abs", "maximum", "minimum", "where")
IN_NUMPY += ("logical_and", "logical_or", "logical_not")
IN_SCIPY = ("gamma", "gammaln", "comb", "ndtr")
HELPERS = ("exp_remainder", "exp_cubic_remainder", "log_remainder", "stirling_remainder")
# For one number at a time, in any arithmetic.
SCALAR: dict[str, Callable[..., Any]] = {
    **{"abs": abs, "maximum": max, "minimum": min, "where": lambda p, x, y: x if p else y},
    **{"logical_and": operator.and_, "logical_or": operator.or_, "logical_not": operator.not_},
}


def _from_scipy(name: str) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        from scipy import special

        return getattr(special, name)(*arguments)

    return call


ARRAYS = SimpleNamespace(
    **{name: getattr(np, name) for name in IN_NUMPY},
    **{name: _from_scipy(name) for name in IN_SCIPY},
    **{name: getattr(helpers, name) for name in HELPERS},
    ratio=operator.truediv,
)
FLOATS = SimpleNamespace(
    **{**vars(ARRAYS), **SCALAR, **{name: getattr(math, name) for name in _COMMON}}
)


@cache
def precise() -> SimpleNamespace:
    import mpmath

    def stirling_remainder(n: Any) -> Any:
        with mpmath.extraprec(2 * mpmath.mag(n) + 20):  # the two nearly cancel
            stirling = n * mpmath.log(n) - n + mpmath.log(2 * mpmath.pi * n) / 2
            return mpmath.loggamma(n + 1) - stirling

    def exp_remainder(x: Any) -> Any:
        return x * x * mpmath.hyp1f1(1, 3, x) / 2  # its series, in which nothing cancels near 0

    return SimpleNamespace(
        **{name: getattr(mpmath, name) for name in _COMMON},
        **SCALAR,
        ratio=mpmath.fdiv,
        gamma=mpmath.gamma,
        comb=mpmath.binomial,
        ndtr=mpmath.ncdf,
        stirling_remainder=stirling_remainder,
        exp_remainder=exp_remainder,
    )
