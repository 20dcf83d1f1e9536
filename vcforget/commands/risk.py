"""`vcforget risk`: the weighted risk of a log of losses in a file, with Theorem M's bounds."""

import argparse
import json
import math
import textwrap
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Any

from vcforget.commands import reading
from vcforget.errors import InputError

HELP = "bound the recent risk behind a log of losses, oldest first, with no independence"
VERSION = 1
_RATES = {
    "alpha": "the weight of the newest loss (default 0.002), or 0 for no forgetting",
    "keep": "1 − alpha",
    "half_life": "the rows in which a weight halves",
    "span": "as in pandas",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    reading.add_arguments(parser)
    add("--column", help="the column of losses, if several hold numbers")
    rate = parser.add_mutually_exclusive_group()
    for name, meaning in _RATES.items():
        rate.add_argument(f"--{name.replace('_', '-')}", type=float, help=meaning)
    add("--delta", type=float, default=0.05, help="the chance that a bound fails (default 0.05)")
    about = "the least and the greatest loss that could occur (default 0 1)"
    add("--loss-range", type=float, nargs=2, metavar=("LOW", "HIGH"), default=(0, 1), help=about)
    about = "an empty cell makes earlier losses a row older (the default), or is skipped"
    add("--gaps", choices=["age", "skip"], default="age", help=about)
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    reading.require_streams()
    found = _result(arguments)
    reading.warn(arguments, found["warnings"])
    print(json.dumps(found, indent=1) if arguments.json else _in_words(found))
    return 0


def _result(a: argparse.Namespace) -> dict[str, Any]:
    # Imported here, so that --help and the other commands need neither pandas nor SciPy.
    import numpy as np

    from vcforget.streams import Rate, tables, weighted_risk
    from vcforget.streams.selection import RECENT

    named = {name: vars(a)[name] for name in _RATES if vars(a)[name] is not None}
    rate = Rate(**named) if named else RECENT
    column = tables.read_column(a.file, a.column, **reading.options(a))
    risk = weighted_risk(column.values, rate, gaps=a.gaps)
    (low, high), least, most = a.loss_range, np.nanmin(column.values), np.nanmax(column.values)
    if low < high and (least < low or most > high):
        raise InputError(
            f"{column.name!r} runs from {least:g} to {most:g}, outside [{low:g}, {high:g}]: give "
            "the range that a loss could have as --loss-range LOW HIGH"
        )
    setting = {"delta": a.delta, "loss_range": (low, high)}
    return {
        "version": VERSION,
        "column": column.name,
        "rows": len(column.values),
        "empty_cells": int(np.isnan(column.values).sum()),
        "alpha": rate.alpha,
        "half_life": rate.half_life if math.isfinite(rate.half_life) else None,
        "weighted_risk": risk.value,
        "effective_size": risk.effective_size,
        "bound": risk.upper_bound(**setting),
        "interval": risk.interval(**setting),
        "interval_at_all_times": risk.interval(all_times=True, **setting),
        **setting,
        "warnings": column.warnings,
    }


def _outwards(x: float, rounding: str) -> str:
    return f"{float(Context(4, rounding).create_decimal(Decimal(repr(x)))):g}"


def _between(ends: tuple[float, float]) -> str:
    return f"{_outwards(ends[0], ROUND_FLOOR)} to {_outwards(ends[1], ROUND_CEILING)}"


def _in_words(found: dict[str, Any]) -> str:
    name = "".join(c if c.isprintable() else " " for c in found["column"])
    empty = f", {found['empty_cells']:,} of them empty" if found["empty_cells"] else ""
    fading = f"a half-life of {found['half_life']:.4g} rows" if found["alpha"] else "no forgetting"
    lines = {
        "Weighted risk": f"{found['weighted_risk']:.4g}",
        "Effective number of losses": f"{found['effective_size']:,.1f}",
        "Weighted conditional risk": "",
        "  at most": _outwards(found["bound"], ROUND_CEILING),
        "  interval": _between(found["interval"]),
        "  interval at all times": _between(found["interval_at_all_times"]),
    }
    meaning = (
        "A row's conditional risk is the mean of its loss, given the rows before it. Each of the "
        f"last three lines holds with probability at least 1 − {found['delta']:g}, however the "
        "losses depend on each other (Theorem M), if the rate was chosen beforehand. If you look "
        "again as the log grows, only the last holds. None bounds the risk of the next row."
    )
    return "\n\n".join(
        [
            f"{found['rows']:,} rows of {name}{empty}, oldest first. "
            f"α = {found['alpha']:.6g}: {fading}.",
            "\n".join(f"{words:<28}{value}".rstrip() for words, value in lines.items()),
            textwrap.fill(meaning, 92),
        ]
    )
