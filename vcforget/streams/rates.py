"""One forgetting rate under all of its names."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from numbers import Integral, Real
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.formulas import _parts, repaired

# The formulas need α > 0. Over any real stream this rate's weights are equal to the last digit.
SLOWEST = 1e-60
Duration = timedelta | np.timedelta64
_Inverse = Callable[[float], float]
# For each name: its values at α = 1 and at α = 0, and the α for a value between them.
_NAMES: dict[str, tuple[float, float, _Inverse]] = {
    "alpha": (1, 0, lambda x: x),
    "keep": (0, 1, lambda x: 1 - x),
    "half_life": (0, math.inf, lambda x: _parts.alpha_for_half_life(half_life=x)),
    "span": (1, math.inf, lambda x: _parts.alpha_for_size(size=x)),
    "center_of_mass": (0, math.inf, lambda x: _parts.alpha_for_mean_lag(mean_lag=x)),
    "time_constant": (0, math.inf, lambda x: _parts.alpha_for_time_constant(time_constant=x)),
    "effective_size": (1, math.inf, lambda x: _parts.alpha_for_size(size=x)),
}
_TIMED = ("half_life", "time_constant")


@dataclass(frozen=True, init=False, repr=False)
class Rate:
    """How fast old samples are forgotten. Give exactly one of its names; each is an attribute too.

    alpha: the weight of the newest sample. 0 is no forgetting.
    keep: 1 − alpha, what each step multiplies older weights by: the λ of recursive least squares.
    half_life, time_constant: the steps in which a weight falls by a factor of 2, or of e.
    center_of_mass: the mean age of a sample, which pandas calls `com`.
    span, effective_size: (2 − alpha)/alpha, the number of equal weights with the same variance.

    half_life or time_constant may be a timedelta, for rows with dates as their `times`. That
    length of time is then the rate's `step`, in which its other attributes count.
    """

    alpha: float
    step: Duration | None = None

    def __init__(
        self,
        *,
        alpha: float | None = None,
        keep: float | None = None,
        half_life: float | Duration | None = None,
        span: float | None = None,
        center_of_mass: float | None = None,
        time_constant: float | Duration | None = None,
        effective_size: float | None = None,
    ) -> None:
        values = (alpha, keep, half_life, span, center_of_mass, time_constant, effective_size)
        given = {name: x for name, x in zip(_NAMES, values, strict=True) if x is not None}
        if len(given) != 1:
            raise InputError(f"a Rate takes exactly one of {', '.join(_NAMES)}")
        name, value = given.popitem()
        if isinstance(value, Duration):
            if name not in _TIMED or not value > value * 0:
                raise InputError(
                    f"{name}={value!r}: a timedelta must be a positive half_life or time_constant"
                )
            object.__setattr__(self, "step", value)
            value = 1
        object.__setattr__(self, "alpha", _alpha(name, value))

    @classmethod
    def no_forgetting(cls) -> Rate:
        return cls(alpha=0)

    def _steps(self, formula: Callable[..., float]) -> float:
        return formula(alpha=self.alpha) if self.alpha else math.inf

    @property
    def keep(self) -> float:
        return 1 - self.alpha

    @property
    def half_life(self) -> float:
        return self._steps(_parts.half_life)

    @property
    def time_constant(self) -> float:
        return self._steps(_parts.time_constant)

    @property
    def center_of_mass(self) -> float:
        return self._steps(_parts.mean_lag)

    @property
    def effective_size(self) -> float:
        return self._steps(repaired.effective_sample_size)

    @property
    def span(self) -> float:
        return self.effective_size

    def weights(self, n: int | None = None, *, times: Any = None) -> Any:
        """The weights of n rows, or of rows at these times, oldest first. The newest weighs 1.

        They suit `sample_weight`. Times are numbers of steps, or dates if the rate is a timedelta.
        """
        if times is not None:
            from vcforget.streams.clock import elapsed  # only times need pandas

            steps = elapsed(times, self.step)[0]
            if n is not None and n != len(steps):
                raise InputError(f"n is {n!r}, and there are {len(steps)} times")
            ages = np.cumsum(np.roll(steps, -1)[::-1])[::-1]  # from the newest, to keep its digits
        elif isinstance(n, Integral) and _is_number(n) and n >= 0:
            ages = np.arange(n - 1.0, -1, -1)
            in_rows(self)
        else:
            raise InputError(f"give `times`, or a whole number of rows, not {n!r}")
        with np.errstate(under="ignore"):
            return np.exp(-ages / self.time_constant)

    def resampled(self, *, new_steps_per_old: float) -> Rate:
        """The same forgetting in time at another interval. From daily to hourly, give 24."""
        if not _is_number(new_steps_per_old) or not 0 < new_steps_per_old < math.inf:
            raise InputError(f"new_steps_per_old must be positive, not {new_steps_per_old!r}")
        return Rate(time_constant=in_rows(self).time_constant * new_steps_per_old)

    def in_every_convention(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _NAMES}

    def __repr__(self) -> str:
        if self.step is None:
            return f"Rate(alpha={self.alpha!r})"
        return f"Rate({min(_TIMED, key=lambda name: abs(getattr(self, name) - 1))}={self.step!r})"


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _alpha(name: str, value: float) -> float:
    instant, never, inverse = _NAMES[name]
    if _is_number(value) and value == never:
        return 0.0
    if not _is_number(value) or not min(instant, never) < value < max(instant, never):
        wanted = f"between {instant:g} and {never:g}, or {never:g} for no forgetting"
        raise InputError(f"{name} must be a number {wanted}, not {value!r}")
    if (isinstance(value, int | float) and value > 1 / SLOWEST) or not SLOWEST <= (
        alpha := inverse(float(value))
    ) < 1:
        raise InputError(f"{name}={value!r} cannot be told from forgetting everything, or nothing")
    return alpha


def required(rate: object) -> Rate:
    if not isinstance(rate, Rate):
        raise InputError(f"{rate!r} could be α or 1 − α: give Rate(alpha=...) or Rate(keep=...)")
    return rate


def in_rows(rate: object) -> Rate:
    if (found := required(rate)).step is not None:
        raise InputError(
            f"{rate!r} needs `times`, and here rows are counted: divide its timedelta by the time "
            "between rows, as in Rate(half_life=timedelta(days=1) / timedelta(hours=1))"
        )
    return found


GRID = (*(Rate(alpha=2.0**-k) for k in range(1, 14)), Rate.no_forgetting())


def fastest_first(given: Rate | Iterable[Rate] | None) -> list[Rate]:
    """An estimator's `rates`, which are the grid by default."""
    given = GRID if given is None else given
    if not (rates := {*map(in_rows, given if isinstance(given, Iterable) else [given])}):
        raise InputError("rates is empty")
    return sorted(rates, key=lambda rate: -rate.alpha)
