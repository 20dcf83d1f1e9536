"""All that `vcforget risk` finds in one log of losses."""

import math
from typing import Any

import numpy as np

from vcforget.errors import InputError
from vcforget.streams.rates import GRID, Rate
from vcforget.streams.risk import Gaps, Range, weighted_risk
from vcforget.streams.tables import Numbers

VERSION = 1


def summary(
    log: Numbers, rate: Rate, gaps: Gaps, delta: float, loss_range: Range | None
) -> dict[str, Any]:
    """As JSON has it. The bounds are null if the range is unknown or the newest loss is missing."""
    if not 1e-200 <= delta < 1:
        raise InputError(f"--delta must be in [1e-200, 1), not {delta}")
    risk, known = weighted_risk(log.values, rate, gaps=gaps), ~np.isnan(log.values)
    missing, warnings = int(known[::-1].argmax()), [*log.warnings]
    if missing:
        said = f"the newest {missing:,} of the {len(known):,} rows of {log.name!r} have no loss"
        weights = rate.weights(len(known))
        if risk.missing and weights[-missing:].sum() > weights[known].sum():
            raise InputError(
                f"{said}, so its recent risk is unknown. If the run did not diverge, --gaps skip "
                "gives the risk as of the last loss"
            )
        warnings.append(f"{said}, so this is the risk as it was before them")
    least, greatest = log.values[known].min(), log.values[known].max()
    if loss_range and not loss_range[0] <= least <= greatest <= loss_range[1]:
        raise InputError(
            f"{log.name!r} runs from {least:g} to {greatest:g}: --loss-range needs the least and "
            "the greatest loss that could occur, in order"
        )
    ends = loss_range or ((0, 1) if risk.is_binary else None)
    found = dict.fromkeys(["bound", "interval", "interval_at_all_times", "shift"])
    if ends and not risk.missing:
        found = {
            "bound": risk.upper_bound(delta=delta, loss_range=ends),
            "interval": risk.interval(delta=delta, loss_range=ends),
            "interval_at_all_times": risk.interval(delta=delta, loss_range=ends, all_times=True),
            "shift": shift(log.values, rate, gaps, delta, ends),
        }
    if found["shift"]:
        warnings.append("the risk has changed, so the weighted risk is not that of the newest rows")
    return {
        "version": VERSION,
        "column": log.name,
        **log.source,
        "rows": len(known),
        "empty_cells": int((~known).sum()),
        "missing_at_end": missing,
        "alpha": rate.alpha,
        "half_life": rate.half_life if math.isfinite(rate.half_life) else None,
        "weighted_risk": risk.value,
        "effective_size": risk.effective_size,
        **found,
        "delta": delta,
        "loss_range": ends,
        "warnings": warnings,
    }


def shift(losses: Any, rate: Rate, gaps: Gaps, delta: float, ends: Range) -> dict[str, Any] | None:
    """The faster rate whose interval is furthest from that of `rate`, if any lies clear of it.

    Half of δ is for `rate`, and the faster ones share the rest. If the conditional risk is
    constant, every interval is about that one number, so a shift has a chance of at most δ.
    """

    def described(each: Rate, chance: float) -> dict[str, Any]:
        risk = weighted_risk(losses, each, gaps=gaps)
        sides = (risk.lower_bound, risk.upper_bound)
        interval = [side(delta=chance / 2, loss_range=ends) for side in sides]
        return {"half_life": each.half_life, "weighted_risk": risk.value, "interval": interval}

    def distance(fast: dict[str, Any]) -> float:
        return float(max(fast["interval"][0] - high, low - fast["interval"][1]))

    low, high = described(rate, delta / 2)["interval"]
    faster = [each for each in GRID if each.alpha > 1.5 * rate.alpha]
    found = max((described(r, delta / 2 / len(faster)) for r in faster), key=distance, default=None)
    return found | {"slow_interval": [low, high]} if found and distance(found) > 0 else None
