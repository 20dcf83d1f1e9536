"""Times, as the steps that pass between them. It needs pandas, which `Rate` alone does not."""

from datetime import timedelta
from typing import Any

import numpy as np
import pandas as pd

from vcforget.errors import InputError


def step_length(step: object) -> timedelta | np.timedelta64:
    if not isinstance(step, timedelta | np.timedelta64) or not pd.Timedelta(step) > timedelta(0):
        raise InputError(f"step must be a positive timedelta, not {step!r}")
    return step


def elapsed(
    times: Any, step: timedelta | np.timedelta64 | None, previous: Any = None
) -> tuple[Any, Any]:
    """The steps before each time, and the last time. Times are subtracted before any rounding."""
    if np.ndim(times) != 1:
        raise InputError("times must be one column of numbers or dates")
    if not len(times):
        return np.zeros(0), previous
    index = pd.Index(list(times) if isinstance(times, tuple) else times).infer_objects()
    if (step is None) != (index.dtype.kind in "iuf"):
        raise InputError(
            "give numbers as times and a rate in steps, or dates and the length of a step: "
            "Rate(half_life=timedelta(...)), or `step`"
        )
    try:
        if step is None:
            index = index.astype(float if index.dtype.kind == "f" else "int64")
        elif index.dtype.kind != "m":
            index = pd.to_datetime(index, utc=True, format="ISO8601")
        unit = 1 if step is None else pd.Timedelta(step)
        first = (index[:1] - (index[0] if previous is None else previous)) / unit
        steps = np.append(first, (index[1:] - index[:-1]) / unit).astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"the times cannot be read: {error}") from None
    if (wrong := ~(np.isfinite(steps) & (steps >= 0))).any():
        place = int(wrong.argmax())
        raise InputError(f"times must run oldest first, and time {place} is {index[place]}")
    return steps, index[-1]
