"""Valid bounds on the risk."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from vcforget.bounds.candidates import Candidate, Growth, Setting, smaller
from vcforget.codegen.runtime import Range, broadcast_shape
from vcforget.errors import InputError

Method: TypeAlias = Literal["both", "absolute", "relative"]
SMALLEST = 1e-300  # of α and δ, below which doubles start to lose digits
_SLOWEST = 1e-30  # the least α that `alpha_for_width` looks at
_UPWARDS = 1 + 2.0**-40  # covers rounding, which is a few units in the last place
_RANGES = {
    **dict.fromkeys(["alpha", "delta"], Range(least=SMALLEST, below=1)),
    **dict.fromkeys(["r_emp", "drift"], Range(most=1)),
    "h": Range(whole=True),
    "samples": Range(least=1, whole=True),
    "width": Range(above=0, below=1),
}


@dataclass(frozen=True)
class Bound:
    """A bound, with how it was reached. For array arguments all but `statement` are arrays."""

    value: Any  # at most 1
    vacuous: Any  # whether it is 1, and so says nothing
    theorem: Any  # "A", "B", "C", or "Hoeffding" for one fixed model
    parameters: Mapping[str, Any]  # lags and ghosts (NaN if the theorem has none), and its δ
    statement: str  # what is bounded, and under which assumptions


def _checked(**arguments: Any) -> tuple[dict[str, Any], tuple[int, ...]]:
    optional = ("h", "samples")
    given = {name: x for name, x in arguments.items() if x is not None or name not in optional}
    arrays = {
        name: _RANGES[name].checked(name, _RANGES[name].as_array(name, x))
        for name, x in given.items()
    }
    return {name: array[()] for name, array in arrays.items()}, broadcast_shape(arrays)


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _setting(values: Mapping[str, Any], growth: Growth) -> Setting:
    if "h" not in values and growth is None:
        raise InputError("give h, the VC dimension (0 for one fixed model), or growth")
    return Setting(values["alpha"], values.get("h"), values.get("samples"), growth)


def _bound(found: Candidate, extra: Any, shape: tuple[int, ...], statement: str) -> Bound:
    def shaped(x: Any) -> Any:
        return np.array(np.broadcast_to(x, shape)) if shape else np.asarray(x).item()

    value = np.minimum((found.value + extra) * _UPWARDS, 1.0)
    parameters = {name: shaped(vars(found)[name]) for name in ("lags", "ghosts", "delta")}
    return Bound(shaped(value), shaped(value >= 1), shaped(found.theorem), parameters, statement)


def _statement(claim: str, drift: Any, identical: bool = False) -> str:
    risk, assuming = "the weighted average of its past risks", "independent"
    if identical:
        risk, assuming = "its risk", "independent and identically distributed"
    elif np.any(drift):
        risk = "its risk under the newest sample's distribution"
        assuming = "independent and no risk moves by more than the given drift in a step"
    return (
        f"With probability at least 1 − δ, for every model in the class at once, {risk} {claim}. "
        f"This assumes that the samples are {assuming}, that the loss is 0 or 1, and that α and "
        "the class were fixed before the data were seen."
    )


def explain_width(
    *,
    h: ArrayLike | None = None,
    alpha: ArrayLike,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    two_sided: bool = False,
) -> Bound:
    """`width`, with the theorem and parameters that gave it."""
    values, shape = _checked(h=h, alpha=alpha, delta=delta, samples=samples, drift=drift)
    setting = _setting(values, growth)
    found = setting.absolute(
        values["delta"] / 2 if _flag("two_sided", two_sided) else values["delta"]
    )
    claim = f"{'differs from' if two_sided else 'exceeds'} its weighted risk by at most the width"
    return _bound(
        found, values["drift"] * setting.mean_lag, shape, _statement(claim, values["drift"])
    )


def explain_risk_bound(
    *,
    r_emp: ArrayLike,
    h: ArrayLike | None = None,
    alpha: ArrayLike,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    identical: bool = False,
    method: Method = "both",
) -> Bound:
    """`risk_bound`, with the theorem and parameters that gave it."""
    values, shape = _checked(
        r_emp=r_emp, h=h, alpha=alpha, delta=delta, samples=samples, drift=drift
    )
    if method not in ("both", "absolute", "relative"):
        raise InputError(f'method must be "both", "absolute" or "relative", not {method!r}')
    if _flag("identical", identical) and np.any(values["drift"]):
        raise InputError("identical samples cannot drift: give identical or drift, not both")
    setting, estimate, whole = _setting(values, growth), values["r_emp"], values["delta"]

    def added(width: Candidate) -> Candidate:
        return replace(width, value=estimate + width.value)

    if method == "relative":
        found = setting.relative(whole, identical)(estimate)
    elif method == "absolute":
        found = added(setting.absolute(whole))
    else:
        # Which is smaller depends on the data, so each gets half of δ.
        found = smaller(
            added(setting.absolute(whole / 2)), setting.relative(whole / 2, identical)(estimate)
        )
    statement = _statement("is at most the bound at its weighted risk", values["drift"], identical)
    return _bound(found, values["drift"] * setting.mean_lag, shape, statement)


def width(
    *,
    h: ArrayLike | None = None,
    alpha: ArrayLike,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    two_sided: bool = False,
) -> Any:
    """How far a model's risk can exceed its weighted risk, with probability at least 1 − δ.

    The risk is the weighted average of past risks, and the samples need only be independent. The
    width does not depend on the data. It is clipped at 1, where it says nothing.

    h: the VC dimension of the class, or 0 for one model that was fixed in advance.
    alpha: the weight of the newest sample; each older one has 1 − alpha times the weight.
    samples: how many there have been, if not endlessly many. The weights then sum to 1 over them.
    growth: the size of a finite class, or a function giving the most patterns on so many points,
        which may be as many as 1e80.
    drift: the most that a risk moves in one step. The width is then for the current risk.
    two_sided: also bound how far the risk can lie below.
    """
    return explain_width(
        h=h,
        alpha=alpha,
        delta=delta,
        samples=samples,
        growth=growth,
        drift=drift,
        two_sided=two_sided,
    ).value


def risk_bound(
    *,
    r_emp: ArrayLike,
    h: ArrayLike | None = None,
    alpha: ArrayLike,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    identical: bool = False,
    method: Method = "both",
) -> Any:
    """An upper bound on the risk of a model whose weighted risk is `r_emp`, clipped at 1.

    The arguments and the meaning of risk are those of `width`, and:

    identical: the samples have one distribution, which tightens Theorem B.
    method: "absolute" adds `width`; "relative" is Theorem B, which is tighter for a small `r_emp`;
        "both" takes the smaller at δ/2 each. Choose it before seeing the data.
    """
    return explain_risk_bound(
        r_emp=r_emp,
        h=h,
        alpha=alpha,
        delta=delta,
        samples=samples,
        growth=growth,
        drift=drift,
        identical=identical,
        method=method,
    ).value


def alpha_for_width(
    *,
    width: ArrayLike,
    h: ArrayLike | None = None,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    growth: Growth = None,
    two_sided: bool = False,
) -> Any:
    """The largest α, so the fastest forgetting, whose `width` is at most the one given."""
    values, shape = _checked(width=width, h=h, delta=delta, samples=samples)

    def reached(alpha: Any) -> Any:
        return explain_width(
            h=h, alpha=alpha, delta=delta, samples=samples, growth=growth, two_sided=two_sided
        ).value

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
