"""A term evaluated in NumPy, for bounds that are derived too late to be generated as code."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from vcforget.derivations import stable
from vcforget.derivations.setting import h
from vcforget.formulas._functions import ARRAYS
from vcforget.kernel.language import exp, log
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax.matching import match

_x = variable("x")
_PRIMITIVES: tuple[tuple[Term, Term, Callable[[Any], Any]], ...] = (
    (log(1 - _x), _x, lambda x: np.log1p(-x)),
    (1 - exp(_x), _x, lambda x: -np.expm1(x)),
    (stable.STIRLING_REMAINDER, h, ARRAYS.stirling_remainder),
)


def _gamma(x: float) -> float:
    return math.gamma(x + 1) if 0 <= x <= 170 else math.inf


def _binomial(n: float, k: float) -> float:
    return math.prod((n - j) / (j + 1) for j in range(int(k))) if k <= 1000 else math.inf


_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "pow", "abs")},
    **{op: getattr(operator, op) for op in ("lt", "le", "gt", "ge", "eq", "ne")},
    **{op: getattr(np, op) for op in ("exp", "log", "sqrt")},
    **{"div": operator.truediv, "max": np.maximum, "min": np.minimum},
    **{"e": lambda: np.float64(np.e), "pi": lambda: np.float64(np.pi)},
    **{"factorial": np.vectorize(_gamma), "binomial": np.vectorize(_binomial)},
}


def stabilised(t: Term) -> Term:
    """With the rewritings that the generated formulas use."""
    for step in (stable.power, stable.log_power):
        old, new = step.statement.claim.args
        if (values := match(old, t, old.free)) is not None:
            return substitute(new, {v: stabilised(value) for v, value in values.items()})
    if t.op == "sub" and t.args[0].value == 1:
        return 1 - stabilised(t.args[1])
    return Term(t.op, *map(stabilised, t.args)) if t.args else t


def evaluate(t: Term, values: Mapping[Term, Any]) -> Any:
    if not t.args and t.value is not None:
        return values[t] if t.op == "variable" else np.float64(t.value)
    for pattern, hole, function in _PRIMITIVES:
        if pattern.op == t.op and (found := match(pattern, t, [hole])) is not None:
            return function(evaluate(found[hole], values))
    return _OPERATIONS[t.op](*(evaluate(arg, values) for arg in t.args))
