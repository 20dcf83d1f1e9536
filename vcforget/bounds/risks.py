"""Bounds on the risk. Which step is used, and at which parameters, never depends on the data."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np

from vcforget.bounds import tuning, widths
from vcforget.bounds.candidates import Candidate, either, smaller
from vcforget.bounds.classes import ByDimension, Class
from vcforget.bounds.widths import Setting

Plan: TypeAlias = Callable[[Any], Candidate]  # from the weighted risk to the bound
_PROBES = (0.0, 0.5)  # weighted risks at which plans are compared, before the data are seen
_OF_A_CUTOFF = ("lags", "ghosts", "tail", "log_growth")


def _chosen(condition: Any, first: Plan, second: Plan) -> Plan:
    if np.all(condition) or not np.any(condition):
        return first if np.all(condition) else second
    return lambda r_emp: either(condition, first(r_emp), second(r_emp))


def _best(plans: list[Plan], probes: tuple[float, ...] = (0.0,)) -> Plan:
    """A later plan takes over if it is smaller at any probe."""

    def challenged(holder: Plan, challenger: Plan) -> Plan:
        better = (challenger(r_emp).value < holder(r_emp).value for r_emp in probes)
        return _chosen(reduce(np.logical_or, better), challenger, holder)

    return reduce(challenged, plans)


def absolute(setting: Setting, theorem: str | None) -> Plan:
    return _best([each.at for each in widths.candidates(setting, theorem)])


def _theorem_b(setting: Setting, size: Class) -> Candidate:
    weights = setting.weights
    ratio = weights.variance if setting.identical else weights.largest
    tune = partial(tuning.for_theorem_b, size.log_growth, weights, ratio, setting.delta)
    return setting.by_cutoff("B", size, tune, lambda lags, ghosts: lags * (ghosts + 1))


def relative(setting: Setting) -> Plan:
    return _best([_theorem_b(setting, size).at for size in setting.sizes])


def _ladder(setting: Setting, size: Class, kind: str, *, delta: Any) -> Plan:
    """The rungs share `delta` and so hold together, which lets the data pick the least."""
    tilt = tuning.for_theorem_d(size.for_d, setting.weights, delta)
    fixed = {**size.for_d, **tuning.ladder(tilt, setting.weights, identical=setting.identical)}

    def on(place: int, r_emp: Any) -> Candidate:
        rung = np.minimum(place, fixed["rungs"] - 1)
        counts = setting.without_cutoff(fixed["lowest_tilt"] * np.exp(rung * fixed["spacing"]))
        return setting.candidate(kind, "D", {**fixed, "rung": rung, **counts}, r_emp)

    places = range(int(np.max(fixed["rungs"], initial=1)))
    return lambda r_emp: reduce(smaller, (on(place, r_emp) for place in places))


def _named_by_winner(plan: Plan, width: Candidate) -> Plan:
    def at(r_emp: Any) -> Candidate:
        found = plan(r_emp)
        is_width = width.at(r_emp).value <= found.value * (1 + 2.0**-48)
        return replace(found, theorem=np.where(is_width, width.theorem, found.theorem))

    return at


def _theorem_d(setting: Setting, size: Class) -> Plan:
    return _ladder(setting, size, "ladder" + size.d_suffix, delta=setting.delta)


def chernoff(setting: Setting) -> Plan:
    if not (sizes := widths.sizes_for_d(setting)):
        raise widths.cannot_use("D")
    return _best([_theorem_d(setting, size) for size in sizes])


def _with_theorem_c(setting: Setting, size: ByDimension) -> Plan:
    """Theorem D, which gives Theorem C half of δ where forgetting is so slow that C is smaller."""
    alone, still = _theorem_d(setting, size), replace(setting, drift=0.0)
    lowest = alone(0.5).parameters
    own = replace(still, delta=setting.delta / lowest["rungs"])
    widest = own.candidate("d", "D", {"h": size.h, "tilt": lowest["lowest_tilt"]}).value
    if not np.any(helps := widths.theorem_c(still.halved(), size).value < widest):
        return alone
    shared = _ladder(setting, size, "c_and_ladder", delta=setting.delta / 2)
    return _chosen(helps, _named_by_winner(shared, widths.theorem_c(setting.halved(), size)), alone)


def _with_theorem_b(setting: Setting, size: Class) -> Plan:
    """A width and Theorem B, at δ/2 each."""
    half = setting.halved()
    second = _theorem_b(half, size).parameters
    if size.is_finite:
        kind, width = "d_and_b", widths.theorem_d(half, size)
    else:
        kind, width = "a_and_b" + size.suffix, widths.theorem_a(half, size)
        second = {f"relative_{name}": second[name] for name in _OF_A_CUTOFF if name in second}
    chosen = {**width.parameters, **second, "delta": setting.delta}
    return _named_by_winner(partial(setting.candidate, kind, "B", chosen), width)


def both(setting: Setting) -> Plan:
    """Theorem D, unless a width with Theorem B is smaller somewhere.

    For a finite class it always is: there D has no count of ghosts to save, and its rungs cost δ.
    """
    ladders = [
        _with_theorem_c(setting, size)
        if isinstance(size, ByDimension)
        else _theorem_d(setting, size)
        for size in widths.sizes_for_d(setting)
        if not size.is_finite
    ]
    return _best([*ladders, *(_with_theorem_b(setting, size) for size in setting.sizes)], _PROBES)
