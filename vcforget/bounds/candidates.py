"""Each theorem's value in one setting: a generated formula at parameters chosen by `tuning`."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, TypeAlias

import numpy as np

from vcforget.bounds import tuning
from vcforget.errors import InputError
from vcforget.formulas import _parts, repaired

Growth: TypeAlias = "int | Callable[[int], int | float] | None"


@dataclass(frozen=True)
class Candidate:
    value: Any
    theorem: Any
    delta: Any
    lags: Any = math.nan
    ghosts: Any = math.nan


def _either(condition: Any, first: Candidate, second: Candidate) -> Candidate:
    if np.ndim(condition) == 0:
        return first if condition else second
    return Candidate(
        *(np.where(condition, x, vars(second)[name]) for name, x in vars(first).items())
    )


def smaller(first: Candidate, second: Candidate) -> Candidate:
    return _either(first.value <= second.value, first, second)


@dataclass(frozen=True)
class Setting:
    alpha: Any
    h: Any = None
    samples: Any = None
    growth: Growth = None

    @cached_property
    def variance(self) -> Any:
        if self.samples is None:
            return repaired.variance_factor(alpha=self.alpha)
        return _parts.finite_variance(alpha=self.alpha, samples=self.samples)

    def _by_history(
        self, endless: Callable[..., Any], finite: Callable[..., Any], **more: Any
    ) -> Any:
        if self.samples is None:
            return endless(alpha=self.alpha, **more)
        return finite(alpha=self.alpha, samples=self.samples, **more)

    def tail(self, lags: Any) -> Any:
        return self._by_history(_parts.tail_weight, _parts.finite_tail_weight, lags=lags)

    @property
    def mean_lag(self) -> Any:
        return self._by_history(_parts.mean_lag, _parts.finite_mean_lag)

    def log_growth(self, points: Any) -> Any:
        points = points + np.floor(points * 2.0**-50)  # a count this large has been rounded
        known = [] if self.growth is None else [_own_log_growth(self.growth, points)]
        if self.h is not None:
            known.append((self.h > 0) * _parts.log_growth(h=np.maximum(self.h, 1.0), points=points))
        return reduce(np.minimum, known)

    def _choices(self, tune: Callable[..., Any], scale: Any, delta: Any) -> list[tuple[Any, Any]]:
        """With a finite history, keeping every lag may beat any cutoff."""
        modes = (False,) if self.samples is None else (False, True)
        given = (self.log_growth, scale, self.alpha, delta, self.samples)
        return [tune(*given, every_lag=every_lag) for every_lag in modes]

    def absolute(self, delta: Any) -> Candidate:
        """The best of the widths. None depends on the data, so choosing among them is free."""
        shared, found = {"variance": self.variance, "delta": delta}, []
        for lags, ghosts in self._choices(tuning.for_theorem_a, self.variance, delta):
            sizes = {"tail": self.tail(lags), "log_growth": self.log_growth(2 * lags + ghosts)}
            value = _parts.theorem_a_width(**shared, **sizes, lags=lags, ghosts=ghosts)
            found.append(Candidate(value, "A", delta, lags, ghosts))
        if self.h is None:
            return reduce(smaller, found)
        found.append(
            Candidate(_parts.theorem_c_width(**shared, h=np.maximum(self.h, 1.0)), "C", delta)
        )
        single = Candidate(_parts.single_width(**shared), "Hoeffding", delta)
        return _either(self.h == 0, single, reduce(smaller, found))

    def relative(self, delta: Any, identical: bool) -> Callable[[Any], Candidate]:
        """Theorem B as a function of the weighted risk, with its parameters already fixed."""
        largest = self._by_history(lambda alpha: alpha, _parts.finite_largest_weight)
        ratio = self.variance if identical else largest

        def at(r_emp: Any, lags: Any, ghosts: Any) -> Candidate:
            sizes = {"tail": self.tail(lags), "log_growth": self.log_growth(lags * (ghosts + 1))}
            value = _parts.theorem_b_bound(
                r_emp=r_emp,
                ratio=ratio,
                largest=largest,
                **sizes,
                ghosts_per_lag=ghosts,
                delta=delta,
            )
            return Candidate(value, "B", delta, lags, ghosts)

        choices = self._choices(tuning.for_theorem_b, ratio, delta)
        best = reduce(smaller, (at(0.0, *choice) for choice in choices))
        return lambda r_emp: (
            best if np.ndim(r_emp) == 0 and r_emp == 0 else at(r_emp, best.lags, best.ghosts)
        )


def _own_log_growth(growth: Growth, points: Any) -> Any:
    def logarithm(size: float) -> float:
        count = growth(math.ceil(size)) if callable(growth) else growth
        if (
            isinstance(count, bool)
            or not isinstance(count, int | float | np.integer | np.floating)
            or not 1 <= count < math.inf
        ):
            raise InputError(f"growth must give a number of patterns, at least 1, not {count!r}")
        return math.log(count)

    return np.vectorize(logarithm, otypes=[float])(points)[()]
