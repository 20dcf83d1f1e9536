"""The functions that generated formulas call, for floats, for arrays and for mpmath."""

import math
import operator
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

_SERIES_FROM = 64  # from here the series' next term is below 1e-19


def _by_series(n: Any) -> Any:
    square = 1 / (n * n)
    return (1 / 12 - (1 / 360 - (1 / 1260 - square / 1680) * square) * square) / n


def _exactly(n: Any) -> Any:
    """log(n!) less Stirling's formula, in mpmath."""
    import mpmath

    with mpmath.extraprec(2 * mpmath.mag(n) + 20):  # the two nearly cancel
        return mpmath.loggamma(n + 1) - (n * mpmath.log(n) - n + mpmath.log(2 * mpmath.pi * n) / 2)


@cache
def _table() -> Any:
    import mpmath

    with mpmath.workprec(80):
        return np.array([math.nan, *(float(_exactly(n)) for n in range(1, _SERIES_FROM))])


def _for_float(n: float) -> float:
    return float(_table()[int(n)] if n < _SERIES_FROM else _by_series(n))


def _for_array(n: Any) -> Any:
    looked_up = _table()[np.minimum(n, _SERIES_FROM - 1).astype(np.intp)]
    return np.where(n < _SERIES_FROM, looked_up, _by_series(n))


def _library(module: Any, **others: Any) -> SimpleNamespace:
    shared = ("e", "pi", "exp", "expm1", "log", "log1p", "sqrt")
    return SimpleNamespace(**{name: getattr(module, name) for name in shared}, **others)


FLOATS = _library(
    math, ratio=operator.truediv, maximum=max, minimum=min, stirling_remainder=_for_float
)
ARRAYS = _library(
    np,
    ratio=operator.truediv,
    maximum=np.maximum,
    minimum=np.minimum,
    stirling_remainder=_for_array,
)


@cache
def precise() -> SimpleNamespace:
    import mpmath

    return _library(
        mpmath, ratio=mpmath.fdiv, maximum=max, minimum=min, stirling_remainder=_exactly
    )
