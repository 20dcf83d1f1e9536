"""From a width to the rate, or to the number of samples, that gives it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vcforget.bounds import guarantees
from vcforget.bounds.arguments import checked
from vcforget.bounds.classes import Growth
from vcforget.bounds.guarantees import WidthTheorem
from vcforget.errors import InputError

_SLOWEST = 1e-30  # the least α that `alpha_for_width` looks at
_MOST_SAMPLES = 10**15  # doubles hold every count up to here
_TRIED = 2048  # counts at a time
_ROUNDING = 1 + 2.0**-46  # by which the width of an array's entry may exceed that of the number


def alpha_for_width(
    *,
    width: ArrayLike,
    h: ArrayLike | None = None,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    growth: Growth = None,
    two_sided: bool = False,
    theorem: WidthTheorem | None = None,
) -> Any:
    """The largest α, so the fastest forgetting, whose `width` is at most the one given."""
    values, shape = checked(width=width, h=h, delta=delta, samples=samples)
    options: dict[str, Any] = {"growth": growth, "two_sided": two_sided, "theorem": theorem}

    def reached(alpha: Any) -> Any:
        return guarantees.width(h=h, alpha=alpha, delta=delta, samples=samples, **options)

    good, bad = np.full(shape, _SLOWEST), np.full(shape, math.nextafter(1, 0))
    if np.any(short := np.asarray(least := reached(good)) > values["width"]):
        raise InputError(
            f"no alpha gives that width: at alpha = {_SLOWEST} it is still "
            f"{np.asarray(least)[short].flat[0]:.4g}"
        )
    for _ in range(42):  # to ten digits
        middle = np.sqrt(good) * np.sqrt(bad)
        enough = reached(middle) <= values["width"]
        good, bad = np.where(enough, middle, good), np.where(enough, bad, middle)
    return good if shape else good.item()


def samples_for_width(
    *,
    width: ArrayLike,
    h: ArrayLike | None = None,
    alpha: ArrayLike = 0.0,
    delta: ArrayLike = 0.05,
    growth: Growth = None,
    two_sided: bool = False,
    theorem: WidthTheorem | None = None,
) -> Any:
    """The least number of samples whose `width` is at most the one given, up to 1e15.

    With forgetting the width has a floor, which no number of samples gets below.
    """
    values, shape = checked(width=width, h=h, alpha=alpha, delta=delta)
    options: dict[str, Any] = {"growth": growth, "two_sided": two_sided, "theorem": theorem}

    def count(place: tuple[int, ...]) -> int:
        own = {name: np.broadcast_to(x, shape)[place] for name, x in values.items()}
        target = own.pop("width")
        return _least_count(lambda n: guarantees.width(samples=n, **own, **options), target)

    counts = np.array([*map(count, np.ndindex(shape))], np.int64).reshape(shape)
    return counts if shape else counts.item()


def _least_count(reached: Callable[[Any], Any], target: float) -> int:
    """Theorem A's width has a dip and small teeth, so bisection could stop at a later crossing."""
    best = _some_count(reached, target)
    while best > 1:
        counts = np.arange(max(best - _TRIED, 1), best)
        if (earlier := _first(reached, target, counts, reached(counts))) is None:
            break
        best = int(counts[earlier])
    return best


def _some_count(reached: Callable[[Any], Any], target: float) -> int:
    """Finer and finer grids, before the first count that suffices or else about the lowest."""
    low, high = 1, _MOST_SAMPLES
    while True:
        is_whole = high - low < _TRIED
        counts = np.arange(low, high + 1) if is_whole else _spread(low, high)
        found = reached(counts)
        if (place := _first(reached, target, counts, found)) is not None:
            if is_whole or place == 0:
                return int(counts[place])
            low, high = counts[place - 1], counts[place]
        elif is_whole:
            raise InputError(
                f"no number of samples up to 1e15 gives that width: the least is {found.min():.4g}"
            )
        else:
            place = int(found.argmin())
            low, high = counts[max(place - 1, 0)], counts[min(place + 1, len(counts) - 1)]


def _spread(low: int, high: int) -> Any:
    between = np.geomspace(low, high, _TRIED).round().astype(np.int64)
    return np.unique([low, *between.clip(low, high), high])


def _first(reached: Callable[[Any], Any], target: float, counts: Any, found: Any) -> int | None:
    """The place of the first count that suffices when it is given as one number."""
    near = np.flatnonzero(found <= target * _ROUNDING)
    return next((int(place) for place in near if reached(int(counts[place])) <= target), None)
