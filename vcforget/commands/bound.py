"""`vcforget bound`: a valid bound, beside the one that the paper prints."""

import argparse
import json
import math
import textwrap
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from pathlib import Path
from typing import Any

import vcforget
from vcforget.errors import InputError
from vcforget.formulas import printed

HELP = "compute a valid bound on the risk, beside the paper's value"
VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--h", type=float, help="the VC dimension of the class, or 0 for one fixed model")
    add("--class-size", type=float, metavar="N", help="the number of models, for a finite class")
    add("--stumps", type=float, metavar="D", help="the class is decision stumps on D features")
    add("--alpha", type=float, help="the newest sample's weight, such as 0.001; 0 needs --samples")
    add("--weights", metavar="FILE", help="any weights instead, as plain numbers, oldest first")
    add(
        "--width",
        type=float,
        help="find the largest alpha that gives this width, or with --alpha the fewest samples",
    )
    add("--delta", type=float, default=0.05, help="the chance that the bound fails (default 0.05)")
    add("--r-emp", type=float, help="a model's weighted risk, for a bound on its risk")
    add("--samples", type=float, help="how many there have been (default: endlessly many)")
    add("--drift", type=float, default=0.0, help="the most that a risk moves in one step")
    add("--two-sided", action="store_true", help="give a width that holds on both sides")
    add("--identical", action="store_true", help="the samples have one distribution")
    add("--method", choices=["both", "absolute", "relative"], help="with --r-emp (default: both)")
    add("--theorem", choices=["A", "B", "C", "D"], help="use this one alone; B needs --r-emp")
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    result = _result(arguments)
    print(json.dumps(result, indent=1) if arguments.json else _in_words(result, arguments))
    return 0


def _refuse_clashes(a: argparse.Namespace) -> None:
    if a.alpha is None and a.width is None and a.weights is None:
        raise InputError("give --alpha, --weights or --width")
    if a.h is None and a.class_size is None and a.stumps is None:
        raise InputError(
            "give --h, the VC dimension (0 for one fixed model), --class-size or --stumps"
        )
    if a.class_size is not None and a.stumps is not None:
        raise InputError("give --class-size or --stumps, not both")
    if a.weights is not None and (a.alpha, a.samples, a.width) != (None, None, None):
        raise InputError("--weights fixes the weights: leave out --alpha, --samples and --width")
    if None not in (a.alpha, a.samples, a.width):
        raise InputError("--width finds --alpha or --samples: leave one of them out")
    if a.theorem == "B" and (a.r_emp is None or a.width is not None):
        raise InputError("Theorem B gives no width: give --r-emp, and no --width")
    if a.class_size is not None and not (a.class_size >= 1 and a.class_size.is_integer()):
        raise InputError(f"--class-size must be a whole number, at least 1, not {a.class_size}")
    if a.r_emp is not None and a.two_sided:
        raise InputError("--two-sided is for the width: leave out --r-emp")
    if a.r_emp is None and a.method is not None:
        raise InputError("--method is for a bound on the risk: give --r-emp")
    if a.width is not None and a.drift:
        raise InputError("with --drift a longer memory may give a larger width: leave out --width")
    if a.identical and a.drift:
        raise InputError("identical samples cannot drift: give --identical or --drift, not both")


def _read_weights(name: str) -> list[float]:
    try:
        words = Path(name).read_text(encoding="utf-8-sig").split()
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read the weights in {name}: {error}") from None
    try:
        # A comma between digits is left alone, since it may be a decimal one.
        return [float(word.removesuffix(",")) for word in words]
    except ValueError as error:
        raise InputError(f"{name} must have one number on each line: {error!s:.100}") from None


def _result(a: argparse.Namespace) -> dict[str, Any]:
    _refuse_clashes(a)
    growth = a.class_size if a.stumps is None else vcforget.stump_growth(features=a.stumps)
    shared = {"h": a.h, "delta": a.delta, "growth": growth, "theorem": a.theorem}
    alpha, samples = a.alpha, a.samples
    if a.width is not None:
        wanted = {"width": a.width, "two_sided": a.two_sided, **shared}
        if alpha is None:
            alpha = vcforget.alpha_for_width(samples=samples, **wanted)
        else:
            samples = vcforget.samples_for_width(alpha=alpha, **wanted)
    weights = None if a.weights is None else _read_weights(a.weights)
    shared |= {"alpha": alpha, "samples": samples, "weights": weights, "drift": a.drift}
    if a.r_emp is None:
        bound = vcforget.explain_width(two_sided=a.two_sided, **shared)
    else:
        method: Any = a.method or "both"
        bound = vcforget.explain_risk_bound(
            r_emp=a.r_emp, identical=a.identical, method=method, **shared
        )
    as_printed = {}
    if a.h and alpha:
        paper = {"h": a.h, "alpha": alpha, "delta": a.delta}
        as_printed["(7)"] = (a.r_emp or 0) + printed.theorem1_width(**paper)
        if a.r_emp is not None:
            as_printed["(8)"] = printed.theorem2_bound(r_emp=a.r_emp, **paper)
    return {
        "version": VERSION,
        "alpha": alpha,
        "samples": None if samples is None else int(samples),
        "width" if a.r_emp is None else "risk_bound": bound.value,
        "vacuous": bound.vacuous,
        "theorem": bound.theorem,
        "step": bound.step,
        "parameters": {n: x if math.isfinite(x) else None for n, x in bound.parameters.items()},
        "statement": bound.statement,
        "printed_not_valid": as_printed,
    }


def _rounded(x: float, rounding: str) -> str:
    return f"{float(Context(prec=4, rounding=rounding).create_decimal(x)):.4g}"


def _in_words(result: dict[str, Any], a: argparse.Namespace) -> str:
    name, value = (
        ("width", result["width"]) if a.r_emp is None else ("risk bound", result["risk_bound"])
    )
    rows = []
    if a.width is not None and a.alpha is None:
        rows.append(("alpha", _rounded(result["alpha"], ROUND_FLOOR)))
    elif a.width is not None:
        rows.append(("samples", str(result["samples"])))
    remark = "  (vacuous: it says nothing at these settings)" if result["vacuous"] else ""
    rows.append((name, _rounded(value, ROUND_CEILING) + remark))
    rows.append(("theorem", result["theorem"]))
    rows.append(("step", f"{result['step']}  (--json has its parameters)"))
    for equation, x in result["printed_not_valid"].items():
        rows.append((f"printed {equation}", f"{x:.4g}  (not a valid guarantee)"))
    statement = result["statement"].replace("1 − δ", f"1 − {a.delta:g}")
    return "\n".join(
        [*(f"{label:<13}{text}" for label, text in rows), "", textwrap.fill(statement, 80)]
    )
