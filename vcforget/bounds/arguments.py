"""Checking what users give, and turning it into a `Setting`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vcforget.bounds.classes import LARGEST, ByDimension, Class, Counted, Growth
from vcforget.bounds.weights import SMALLEST, Exponential, Listed, Weights
from vcforget.bounds.widths import Setting
from vcforget.codegen.arguments import Range, broadcast_shape
from vcforget.errors import InputError

_OPTIONAL = ("h", "alpha", "samples")
_RANGES = {
    "alpha": Range(below=1),
    "delta": Range(least=SMALLEST, below=1),
    **dict.fromkeys(["r_emp", "drift"], Range(most=1)),
    "h": Range(most=LARGEST, whole=True),
    "samples": Range(least=1, most=LARGEST, whole=True),
    "width": Range(above=0, below=1),
}


def checked(**arguments: Any) -> tuple[dict[str, Any], tuple[int, ...]]:
    """The numeric arguments that were given, and the shape that they broadcast to."""
    given = {name: x for name, x in arguments.items() if x is not None or name not in _OPTIONAL}
    arrays = {name: _RANGES[name].checked(name, x) for name, x in given.items()}
    return {name: array[()] for name, array in arrays.items()}, broadcast_shape(arrays)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def one_of(name: str, value: object, *allowed: str | None) -> None:
    if not isinstance(value, str | None) or value not in allowed:
        *first, last = (f'"{each}"' for each in allowed if each)
        raise InputError(f"{name} must be {', '.join(first)} or {last}, not {value!r}")


def setting_of(
    values: Mapping[str, Any], weights: ArrayLike | None, growth: Growth, **options: Any
) -> Setting:
    if "h" not in values and growth is None:
        raise InputError("give h, the VC dimension (0 for one fixed model), or growth")
    sizes: list[Class] = [ByDimension(np.maximum(values["h"], 1.0))] if "h" in values else []
    sizes += [] if growth is None else [Counted(growth)]
    chances = (values["delta"], values.get("drift", 0.0))
    return Setting(_weights(values, weights), tuple(sizes), *chances, **options)


def _weights(values: Mapping[str, Any], weights: ArrayLike | None) -> Weights:
    if weights is not None:
        if "alpha" in values or "samples" in values:
            raise InputError("weights take the place of alpha and samples: give one or the other")
        return Listed(weights)
    if "alpha" not in values:
        raise InputError("give alpha, the forgetting rate, or weights")
    alpha, samples = values["alpha"], values.get("samples")
    if np.any(alpha < SMALLEST) and (samples is None or np.any((alpha < SMALLEST) & (alpha > 0))):
        raise InputError(f"alpha must be at least {SMALLEST}, or 0 together with samples")
    return Exponential(alpha, samples)
