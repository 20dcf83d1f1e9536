"""`vcforget risk`: the weighted risk of a log of losses in a file, with Theorem M's bounds."""

import argparse
import json
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Any

from vcforget.commands import reading

HELP = "weigh a log of losses, oldest first, and bound the recent risk behind it"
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
    about = "the least and the greatest loss that could occur; bounds need it unless all are 0 or 1"
    add("--loss-range", type=float, nargs=2, metavar=("LOW", "HIGH"), help=about)
    about = "an empty cell makes earlier losses a row older (the default), or is skipped"
    add("--gaps", choices=["age", "skip"], default="age", help=about)
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    reading.require_streams()
    # Imported here, so that --help and the other commands need neither pandas nor SciPy.
    from vcforget.streams import Rate, monitoring, tables
    from vcforget.streams.selection import RECENT

    a = arguments
    named = {name: vars(a)[name] for name in _RATES if vars(a)[name] is not None}
    rate = Rate(**named) if named else RECENT
    with reading.naming(a.file):
        log = tables.read_column(a.file, a.column, **reading.options(a))
    found = monitoring.summary(log, rate, a.gaps, a.delta, a.loss_range)
    reading.warn(a, found["warnings"])
    print(json.dumps(found, indent=1) if a.json else "\n\n".join(_paragraphs(found)))
    return 0


def _outwards(x: float, rounding: str) -> str:
    return f"{float(Context(4, rounding).create_decimal(Decimal(repr(x)))):g}"


def _between(ends: tuple[float, float]) -> str:
    return f"{_outwards(ends[0], ROUND_FLOOR)} to {_outwards(ends[1], ROUND_CEILING)}"


def _table(lines: dict[str, str]) -> str:
    return "\n".join(f"{words:<28}{value}".rstrip() for words, value in lines.items())


def _paragraphs(found: dict[str, Any]) -> Iterator[str]:
    from vcforget.streams.wording import source, wrapped

    empty = f", {found['empty_cells']:,} of them empty" if found["empty_cells"] else ""
    fading = f"a half-life of {found['half_life']:.4g} rows" if found["alpha"] else "no forgetting"
    yield wrapped(
        f"{found['rows']:,} rows of {found['column']}{source(found)}{empty}. "
        f"α = {found['alpha']:.6g}: {fading}."
    )
    if shift := found["shift"]:
        yield wrapped(
            f"The risk has changed. With a half-life of {shift['half_life']:.3g} rows the weighted "
            f"risk is {shift['weighted_risk']:.4g}, and its interval, {_between(shift['interval'])}"
            f", excludes this rate's, {_between(shift['slow_interval'])}. A constant risk would do "
            f"that with probability at most {found['delta']:g}. The figures below mix old and new."
        )
    stale = f", as of {found['missing_at_end']:,} rows ago" if found["missing_at_end"] else ""
    yield _table(
        {
            "Weighted risk": f"{found['weighted_risk']:.4g}{stale}",
            "Effective number of losses": f"{found['effective_size']:,.1f}",
        }
    )
    if found["loss_range"] is None:
        yield wrapped(
            "There is no bound, since the losses are not all 0 or 1. If no loss could ever leave "
            "some range, give it as --loss-range LOW HIGH. Cross-entropy has no such range."
        )
    elif found["bound"] is None:
        yield wrapped(
            "There is no bound, since the newest losses are missing. --gaps skip gives one as of "
            "the last loss."
        )
    else:
        yield _table(
            {
                "Weighted conditional risk": "",
                "  at most": _outwards(found["bound"], ROUND_CEILING),
                "  interval": _between(found["interval"]),
                "  interval at all times": _between(found["interval_at_all_times"]),
            }
        )
        yield wrapped(
            "A row's conditional risk is the mean of its loss, given the rows before it. Each of "
            f"the last three lines holds with probability at least 1 − {found['delta']:g}, however "
            "the losses depend on each other (Theorem M), if the rate was chosen beforehand. If "
            "you look again as the log grows, only the last holds. None bounds the next row's risk."
        )
