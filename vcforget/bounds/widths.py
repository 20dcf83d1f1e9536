"""The widths of Theorems A, C and D. None depends on the data, so choosing among them is free."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np

from vcforget.bounds import tuning
from vcforget.bounds.candidates import Candidate, Parameters, either, evaluated, smaller
from vcforget.bounds.classes import ByDimension, Class, Counted
from vcforget.bounds.weights import Weights
from vcforget.errors import InputError


@dataclass(frozen=True)
class Setting:
    """All that a bound depends on, apart from the data."""

    weights: Weights
    sizes: tuple[Class, ...]  # all that is known of the one class
    delta: Any
    drift: Any = 0.0
    sides: int = 1
    identical: bool = False

    def candidate(self, kind: str, theorem: str, chosen: Parameters, r_emp: Any = 0.0) -> Candidate:
        known = {"delta": self.delta, "drift": self.drift, "sides": self.sides}
        known |= {"identical": int(self.identical), **self.weights.parameters, **chosen}
        return evaluated(f"bound.{self.weights.family}.{kind}", theorem, r_emp, known)

    def halved(self) -> Setting:
        return replace(self, delta=self.delta / 2)

    def by_cutoff(self, theorem: str, size: Class, tune: Any, points: Any) -> Candidate:
        """Theorem A or B. With a finite history, keeping every lag may beat any cutoff."""
        found = []
        for every_lag in (False,) if self.weights.samples is None else (False, True):
            lags, ghosts = tune(every_lag=every_lag)
            chosen = self.weights.cut_at(lags) | {"ghosts": ghosts} | size.at(points(lags, ghosts))
            found.append(self.candidate(theorem.lower() + size.suffix, theorem, chosen))
        best = reduce(smaller, found)
        return replace(best, step=found[0].step, theorem=theorem)

    def without_cutoff(self, tilt: Any) -> dict[str, Any]:
        """Theorem D looks at every lag, and draws the number of its ghosts at random."""
        lags = math.inf if self.weights.samples is None else self.weights.samples
        return {"lags": lags, "ghosts": tuning.mean_ghosts(tilt, self.weights)}


def theorem_a(setting: Setting, size: Class) -> Candidate:
    tune = partial(
        tuning.for_theorem_a, size.log_growth, setting.weights, setting.delta / setting.sides
    )
    return setting.by_cutoff("A", size, tune, lambda lags, ghosts: 2 * lags + ghosts)


def theorem_c(setting: Setting, size: ByDimension) -> Candidate:
    return setting.candidate("c", "C", {"h": size.h})


def theorem_d(setting: Setting, size: Class) -> Candidate:
    tilt = tuning.for_theorem_d(size.for_d, setting.weights, setting.delta / setting.sides)
    chosen = {**size.for_d, "tilt": tilt, **setting.without_cutoff(tilt)}
    return setting.candidate("d" + size.d_suffix, "D", chosen)


def sizes_for_d(setting: Setting) -> list[Class]:
    return [size for size in setting.sizes if size.for_d]


def cannot_use(theorem: str) -> InputError:
    more = ", the size of a finite class, or stump_growth" * (theorem == "D")
    return InputError(f"Theorem {theorem} needs h{more}: with this growth, use Theorem A")


def candidates(setting: Setting, theorem: str | None) -> list[Candidate]:
    """The candidates for the least width, of one theorem or of all."""
    found = []
    if theorem in (None, "D"):
        found += [theorem_d(setting, size) for size in sizes_for_d(setting)]
    if theorem in (None, "C"):
        found += [theorem_c(setting, s) for s in setting.sizes if isinstance(s, ByDimension)]
    if theorem in (None, "A"):  # which cannot beat Theorem D on a finite class
        found += [theorem_a(setting, s) for s in setting.sizes if theorem or not s.is_finite]
    if not found:
        raise cannot_use(str(theorem))
    return found


def with_single(
    setting: Setting, h: Any, theorem: str | None, solve: Callable[[Setting], Candidate]
) -> Candidate:
    """Where h is 0 the class is one fixed model, for which Theorem D's width is Hoeffding's."""
    if h is None or theorem == "C" or np.all(h):
        return solve(setting)
    single = solve(replace(setting, sizes=(Counted(1),)))
    if theorem is None:
        single = replace(
            single, theorem=np.where(single.theorem == "D", "Hoeffding", single.theorem)
        )
    return either(h == 0, single, solve(setting)) if np.any(h) else single
