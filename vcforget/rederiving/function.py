"""A derived κ as a function of numbers, with its free parameters chosen at each point."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from vcforget.codegen import sampling
from vcforget.codegen.accuracy import Accuracy, measured
from vcforget.codegen.arguments import ANY_REAL, Range, broadcast_shape
from vcforget.codegen.generating import generated, span
from vcforget.codegen.runtime import Formula
from vcforget.derivations.general import x
from vcforget.derivations.repaired.definitions import c
from vcforget.derivations.symbols import delta, n
from vcforget.errors import InputError
from vcforget.kernel.definedness import defined
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute
from vcforget.proofs import findings
from vcforget.rederiving.bound import Bound
from vcforget.syntax.printing import as_text

_X_RANGE = (1e-12, 1e3)  # where the root is looked for, if it has no closed form
_MARGIN = 2.0**-30
_MOST_POINTS = 2000  # at which accuracy is measured: lags and ghosts are chosen at each


class Width:
    """κ for numbers or arrays. `lags` and `ghosts` are chosen for you unless you give them."""

    def __init__(self, bound: Bound) -> None:
        self._bound, self._formulas = bound, dict[Term, Formula]()

    def __call__(self, /, **arguments: Any) -> Any:
        values = self._everywhere(arguments)  # first, so that bad arguments are refused at once
        values |= self._variables(arguments)  # as they were given, and not rounded to doubles
        kappa = self._formula(self._bound.kappa)(*(values[v] for v in self._bound.keywords))
        return np.asarray(kappa)[()]

    def chosen(self, /, **arguments: Any) -> dict[str, Any]:
        """The `lags` and `ghosts` that these arguments get, and `x` if κ has no closed form."""
        values, names = self._everywhere(arguments), self._bound.keywords
        found = {v: values[v][()] for v in (n, c, x) if v in values}
        return {
            names[v]: y if np.ndim(y) else (float if v is x else int)(y) for v, y in found.items()
        }

    def mp(self, /, **arguments: Any) -> Any:
        """κ at one point of exact numbers or decimal text, as an mpmath number good to `digits`."""
        digits = self._option(arguments, "digits", None)
        names, given = self._bound.keywords, self._variables(arguments, "0.05")
        exact = {v: ANY_REAL.exactly(names[v], value) for v, value in given.items()}
        nearby = self._everywhere({names[v]: float(value) for v, value in exact.items()})
        point = {v: Fraction(float(value)) for v, value in nearby.items()} | exact
        self._require(point)
        if (inequality := self._bound.inequality) is not None and not _holds(inequality, point):
            raise InputError("no root could be certified for x at these exact values")
        return self._formula(self._bound.kappa).precisely(digits, *(point[v] for v in names))

    def accuracy(self, /, **ranges: Any) -> Accuracy:
        """The error at 200 seeded `points` against mpmath. Give each argument as (low, high)."""
        count = self._option(ranges, "points", 200)
        if type(count) is not int or not 1 <= count <= _MOST_POINTS:
            raise InputError(f"points must be a whole number in [1, {_MOST_POINTS}], not {count!r}")
        box = {v: span(value) for v, value in self._variables(ranges).items()}
        tests = [p for p in self._bound.hypotheses if all(v in box for v in p.free)]
        if not (rows := sampling.in_box(box, tests, count)).shape[1]:
            raise InputError("no point was found in these ranges at which the bound holds")
        names, kappa = self._bound.keywords, self._bound.kappa
        values = self._everywhere({names[v]: row for v, row in zip(box, rows, strict=True)})
        return measured(self._formula(kappa), kappa, names, np.array([values[v] for v in names]))

    def bracket(self, /, **arguments: Any) -> tuple[float, float]:
        if self._bound.inequality is None:
            raise InputError("κ has a closed form here, so there is nothing to bracket")
        values = self._everywhere(arguments)
        if values[x].ndim:
            raise InputError("a bracket is for one point: give numbers, not arrays")
        return self._certified({v: value for v, value in values.items() if v is not x})

    def _option(self, arguments: dict[str, Any], name: str, default: Any) -> Any:
        return default if name in self._bound.keywords.values() else arguments.pop(name, default)

    def _formula(self, t: Term) -> Formula:
        if t not in self._formulas:
            given = [*self._bound.hypotheses, *([x > 0] * (x in t.free)), *conjuncts(defined(t))]
            self._formulas[t] = generated(t, given, names=self._bound.keywords).formula
        return self._formulas[t]

    def _roughly(self, t: Term, values: Mapping[Term, Any]) -> Any:
        """For grids that may leave the domain. Only the variables that it uses need a value."""
        return self._formula(t).roughly(*(values.get(v, 0.0) for v in self._bound.keywords))

    def _variables(self, arguments: Mapping[str, Any], usual_delta: Any = 0.05) -> dict[Term, Any]:
        if (status := findings.standing(self._bound.step)) not in ("proved", "conditional"):
            raise InputError(f"this bound is {status}: {self._bound.step.outcome.failure}")
        wanted = {name: v for v, name in self._bound.keywords.items() if v is not x}
        if odd := [name for name in arguments if name not in wanted]:
            raise InputError(f"there is no argument {odd[0]}: there are {', '.join(wanted)}")
        given = {delta: usual_delta} | {wanted[name]: value for name, value in arguments.items()}
        if missing := [name for name, v in wanted.items() if v not in (*given, n, c)]:
            raise InputError(f"give {' and '.join(missing)}")
        return given

    def _everywhere(self, arguments: Mapping[str, Any]) -> dict[Term, Any]:
        """An array for each variable, those that are chosen included, all of one shape."""
        names, arrays = self._bound.keywords, {}
        for v, value in self._variables(arguments).items():
            allowed = Range(least=-1e100, most=1e100, whole=v.sort == INT)
            arrays[v] = allowed.checked(names[v], value)
        broadcast_shape({names[v]: array for v, array in arrays.items()})
        given = dict(zip(arrays, np.broadcast_arrays(*arrays.values()), strict=True))
        found = {v: np.empty(given[delta].shape) for v in names}
        for place in np.ndindex(given[delta].shape):
            for v, value in self._completed({v: y[place] for v, y in given.items()}).items():
                found[v][place] = value
        return found

    def _require(self, values: Mapping[Term, Any]) -> None:
        bound = self._bound
        for p in bound.hypotheses:
            if all(v in values for v in p.free) and not _holds(p, values):
                at = ", ".join(f"{bound.keywords[v]}={float(values[v]):g}" for v in p.free)
                raise InputError(f"the bound needs {as_text(bound.shown(p))}, which fails at {at}")

    def _completed(self, given: Mapping[Term, Any]) -> dict[Term, Any]:
        """With the free parameters chosen on finer and finer grids. Any choice would be valid."""
        values = {v: np.float64(value) for v, value in given.items()}
        self._require(values)
        free = [v for v in (n, c) if v in self._bound.keywords and v not in values]
        centre = dict.fromkeys(free, 1e9)
        for reach in (9, 1, 0.1) if free else ():
            axes = [np.ceil(centre[v] * np.logspace(-reach, reach, 37)) for v in free]
            grid = dict(zip(free, np.meshgrid(*axes), strict=True))
            best = np.argmin(np.nan_to_num(self._estimate({**values, **grid}), nan=np.inf))
            centre = {v: axis.flat[best] for v, axis in grid.items()}
        self._require(complete := {**values, **centre})
        if self._bound.inequality is not None:
            complete[x] = self._certified(complete)[1]
        return complete

    def _estimate(self, values: Mapping[Term, Any]) -> Any:
        root = {} if self._bound.inequality is None else {x: self._root(values)}
        return self._roughly(self._bound.kappa, {**root, **values})

    def _root(self, values: Mapping[Term, Any]) -> Any:
        assert self._bound.inequality is not None
        tail, target = self._bound.inequality.args
        low, high = map(np.asarray, _X_RANGE)
        limit = self._roughly(target, values)
        for _ in range(45):
            middle = np.sqrt(low * high)
            enough = self._roughly(tail, {**values, x: middle}) < limit
            low, high = np.where(enough, low, middle), np.where(enough, middle, high)
        return high

    def _certified(self, values: Mapping[Term, Any]) -> tuple[float, float]:
        inequality, root = self._bound.inequality, float(self._root(values))
        assert inequality is not None
        low, high = root * (1 - _MARGIN), root * (1 + _MARGIN)
        if not (
            _holds(~inequality, {**values, x: low}) and _holds(inequality, {**values, x: high})
        ):
            raise InputError(
                f"no root could be certified for x between {_X_RANGE[0]} and {_X_RANGE[1]}"
            )
        return low, high


def _holds(claim: Term, values: Mapping[Term, Any]) -> bool:
    exact = {v: y if isinstance(y, Fraction) else Fraction(float(y)) for v, y in values.items()}
    return Evaluator().value(substitute(claim, exact), {}) is True
