"""The value of one proved step: its generated formula, at parameters that `tuning` chose."""

from __future__ import annotations

import inspect
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from vcforget.codegen.arguments import Range
from vcforget.codegen.runtime import Formula
from vcforget.formulas._guarantees import BY_STEP

Parameters = Mapping[str, Any]


@dataclass(frozen=True)
class Candidate:
    value: Any
    step: Any
    theorem: Any
    parameters: Parameters

    def at(self, r_emp: Any) -> Candidate:
        """A candidate of one step, with the same parameters, at another weighted risk."""
        return evaluated(self.step, self.theorem, r_emp, self.parameters)


@cache
def _formula(step: str) -> tuple[Formula, list[str]]:
    _, *names = inspect.signature(BY_STEP[step]).parameters
    return Formula([BY_STEP[step]], dict.fromkeys(names, Range())), names


def evaluated(step: str, theorem: str, r_emp: Any, known: Parameters) -> Candidate:
    formula, names = _formula(step)
    value = formula(*(r_emp if name == "r_emp" else known[name] for name in names))
    counts = {"lags": math.nan, "ghosts": math.nan}
    counts |= {name: x for name, x in known.items() if name.endswith((*counts,))}
    return Candidate(value, step, theorem, counts | {n: known[n] for n in names if n != "r_emp"})


def either(condition: Any, first: Candidate, second: Candidate) -> Candidate:
    if np.ndim(condition) == 0 or condition.all() or not condition.any():
        return first if np.all(condition) else second

    def picked(name: str) -> Any:
        return np.where(condition, *(c.parameters.get(name, math.nan) for c in (first, second)))

    return Candidate(
        np.where(condition, first.value, second.value),
        np.where(condition, first.step, second.step),
        np.where(condition, first.theorem, second.theorem),
        {name: picked(name) for name in {**first.parameters, **second.parameters}},
    )


def smaller(first: Candidate, second: Candidate) -> Candidate:
    return either(first.value <= second.value, first, second)
