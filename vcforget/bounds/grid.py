"""Bounds at every rate of a grid that hold together, so that the data may choose the rate."""

from typing import Any

from vcforget.bounds import widths
from vcforget.bounds.arguments import checked, setting_of
from vcforget.bounds.candidates import evaluated
from vcforget.bounds.classes import StumpGrowth
from vcforget.bounds.guarantees import Bound, as_bound, statement_of


def grid_bound(
    *, r_emp: Any, alphas: Any, samples: Any, delta: float, h: int, growth: StumpGrowth | None
) -> Bound:
    """The rates are on the last axis. The growth function of stumps says more than their h."""
    values, shape = checked(
        r_emp=r_emp, alpha=alphas, samples=samples, delta=delta, h=None if growth else h
    )
    setting = setting_of({**values, "delta": delta / len(alphas)}, None, growth)
    (size,) = setting.sizes
    known = {
        **widths.theorem_d(setting, size).parameters,
        **widths.theorem_a(setting, size).parameters,
    }
    known |= {"delta": delta, "G": len(alphas)}
    theorem = "A or D" if growth else "A, C or D"
    found = evaluated(f"bound.grid{size.d_suffix}", theorem, values["r_emp"], known)
    claim = "is at most the bound at its weighted risk, at every rate of the grid"
    return as_bound(found, shape, statement_of(claim, setting))
