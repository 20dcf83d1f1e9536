"""Valid bounds on the risk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from vcforget.bounds import risks, widths
from vcforget.bounds.arguments import checked, flag, one_of, setting_of
from vcforget.bounds.candidates import Candidate, smaller
from vcforget.bounds.classes import Growth
from vcforget.bounds.widths import Setting
from vcforget.codegen.rounded import TOLERANCE
from vcforget.errors import InputError

Method: TypeAlias = Literal["both", "absolute", "relative"]
WidthTheorem: TypeAlias = Literal["A", "C", "D"]
UPWARDS = 1 + 9 * TOLERANCE  # covers a formula's error, and that of the sums of any weights


@dataclass(frozen=True)
class Bound:
    """A bound, with how it was reached. For array arguments all but `statement` are arrays."""

    value: Any  # at most 1
    vacuous: Any  # whether it is 1, and so says nothing
    theorem: Any  # "A", "B", "C", "D", or "Hoeffding" for one fixed model
    parameters: Mapping[str, Any]  # the numbers in the step's claim by name, and lags and ghosts
    statement: str  # what is bounded, and under which assumptions
    step: Any = None  # the id of the proved step whose conclusion is this bound


def as_bound(found: Candidate, shape: tuple[int, ...], statement: str) -> Bound:
    def shaped(x: Any) -> Any:
        return np.array(np.broadcast_to(x, shape)) if shape else np.asarray(x).item()

    value = np.minimum(found.value * UPWARDS, 1.0)
    parameters = {name: shaped(x) for name, x in found.parameters.items()}
    described = (shaped(found.theorem), parameters, statement, shaped(found.step))
    return Bound(shaped(value), shaped(value >= 1), *described)


def statement_of(claim: str, setting: Setting) -> str:
    risk, assuming = "the weighted average of its past risks", "independent"
    if setting.identical:
        risk, assuming = "its risk", "independent and identically distributed"
    elif np.any(setting.drift):
        risk = "its risk under the newest sample's distribution"
        assuming = "independent and no risk moves by more than the given drift in a step"
    return (
        f"With probability at least 1 − δ, for every model in the class at once, {risk} {claim}. "
        f"This assumes that the samples are {assuming}, that the loss is 0 or 1, and that the "
        "weights and the class were fixed before the data were seen. The class must be countable, "
        "or have a countable part that approximates every model pointwise, as thresholds, linear "
        "classifiers, trees and anything stored in a computer do."
    )


def explain_width(
    *,
    h: ArrayLike | None = None,
    alpha: ArrayLike | None = None,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    two_sided: bool = False,
    theorem: WidthTheorem | None = None,
) -> Bound:
    """`width`, with the proved step and the parameters that gave it."""
    values, shape = checked(h=h, alpha=alpha, delta=delta, samples=samples, drift=drift)
    one_of("theorem", theorem, "A", "C", "D", None)
    setting = setting_of(values, weights, growth, sides=1 + flag("two_sided", two_sided))
    found = widths.with_single(
        setting, values.get("h"), theorem, lambda s: reduce(smaller, widths.candidates(s, theorem))
    )
    claim = f"{'differs from' if two_sided else 'exceeds'} its weighted risk by at most the width"
    return as_bound(found, shape, statement_of(claim, setting))


def explain_risk_bound(
    *,
    r_emp: ArrayLike,
    h: ArrayLike | None = None,
    alpha: ArrayLike | None = None,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    identical: bool = False,
    method: Method = "both",
    theorem: Literal[WidthTheorem, "B"] | None = None,
) -> Bound:
    """`risk_bound`, with the proved step and the parameters that gave it."""
    values, shape = checked(
        r_emp=r_emp, h=h, alpha=alpha, delta=delta, samples=samples, drift=drift
    )
    one_of("method", method, "both", "absolute", "relative")
    one_of("theorem", theorem, "A", "B", "C", "D", None)
    if theorem and method != "both" and (method == "relative") != (theorem == "B"):
        raise InputError(f"Theorem {theorem} gives no {method} bound: leave out method")
    if flag("identical", identical) and np.any(values["drift"]):
        raise InputError("identical samples cannot drift: give identical or drift, not both")

    def plan(setting: Setting) -> risks.Plan:
        if method == "relative" or theorem == "B":
            return risks.relative(setting)
        if method == "absolute" or theorem in ("A", "C"):
            return risks.absolute(setting, theorem)
        return risks.chernoff(setting) if theorem else risks.both(setting)

    setting = setting_of(values, weights, growth, identical=identical)
    found = widths.with_single(
        setting, values.get("h"), theorem, lambda s: plan(s)(values["r_emp"])
    )
    claim = "is at most the bound at its weighted risk"
    return as_bound(found, shape, statement_of(claim, setting))


def width(
    *,
    h: ArrayLike | None = None,
    alpha: ArrayLike | None = None,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    two_sided: bool = False,
    theorem: WidthTheorem | None = None,
) -> Any:
    """How far a model's risk can exceed its weighted risk, with probability at least 1 − δ.

    The risk is the weighted average of past risks, and the samples need only be independent. The
    width does not depend on the data. It is clipped at 1, where it says nothing.

    h: the VC dimension of the class, or 0 for one model that was fixed in advance.
    alpha: the weight of the newest sample; each older one has 1 − alpha times the weight. With
        `samples` it may be 0, for equal weights.
    samples: how many there have been, if not endlessly many. The weights then sum to 1 over them.
    weights: instead of those two, any fixed weights, oldest first. They are scaled to sum to 1.
    growth: the size of a finite class, `stump_growth`, or a function giving the most patterns on
        so many points, which may be as many as 1e80.
    drift: the most that a risk moves in one step. The width is then for the current risk.
    two_sided: also bound how far the risk can lie below.
    theorem: "A", "C" or "D" alone, instead of the least of them.
    """
    return explain_width(
        h=h,
        alpha=alpha,
        delta=delta,
        samples=samples,
        weights=weights,
        growth=growth,
        drift=drift,
        two_sided=two_sided,
        theorem=theorem,
    ).value


def risk_bound(
    *,
    r_emp: ArrayLike,
    h: ArrayLike | None = None,
    alpha: ArrayLike | None = None,
    delta: ArrayLike = 0.05,
    samples: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    growth: Growth = None,
    drift: ArrayLike = 0.0,
    identical: bool = False,
    method: Method = "both",
    theorem: Literal[WidthTheorem, "B"] | None = None,
) -> Any:
    """An upper bound on the risk of a model whose weighted risk is `r_emp`, clipped at 1.

    The arguments and the meaning of risk are those of `width`, and:

    identical: the samples have one distribution, which tightens Theorems B and D.
    method: "absolute" adds `width`; "relative" is Theorem B, which is tighter for a small `r_emp`;
        "both" shares δ among bounds that suit each `r_emp`. Choose it before seeing the data.
    theorem: "A", "B", "C" or "D" alone.
    """
    return explain_risk_bound(
        r_emp=r_emp,
        h=h,
        alpha=alpha,
        delta=delta,
        samples=samples,
        weights=weights,
        growth=growth,
        drift=drift,
        identical=identical,
        method=method,
        theorem=theorem,
    ).value
