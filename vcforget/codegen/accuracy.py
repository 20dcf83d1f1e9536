"""The measured error of a generated function, beside that of plain `sympy.lambdify`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

import numpy as np
import sympy

from vcforget.codegen import references
from vcforget.codegen.programs import Program
from vcforget.codegen.runtime import Formula
from vcforget.errors import InputError
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax.sympy_bridge import as_expression

_FLOOR, _CEILING = 0.1, 1e18  # of a plot. No digit is left long before the ceiling


@dataclass(frozen=True, eq=False)
class Accuracy:
    """Errors in units of the last place (ulps), and the use of the slow path, at sample points."""

    worst_ulp: float
    worst_at: dict[str, float]
    plain_worst_ulp: float
    plain_worst_at: dict[str, float]
    unmeasured: int  # points at which no precision that was tried gave the true value
    slow_share: float  # of the points, which were recomputed in higher precision
    points: dict[str, Any] = field(repr=False)
    ulps: Any = field(repr=False)
    plain_ulps: Any = field(repr=False)

    def __str__(self) -> str:
        def line(name: str, worst: float, point: Mapping[str, float]) -> str:
            at = ", ".join(f"{name}={value:.17g}" for name, value in point.items())
            return f"{name:15} at worst {worst:.3g} ulp" + f", at {at}" * bool(at)

        count = (
            f"measured at {len(self.ulps)} points, {self.slow_share:.1%} of them by the slow path"
        )
        if self.unmeasured:
            count += f", and at {self.unmeasured} more the true value was not found"
        generated = line("generated", self.worst_ulp, self.worst_at)
        plain = line("plain lambdify", self.plain_worst_ulp, self.plain_worst_at)
        return "\n".join([generated, plain, count])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    def plot(self) -> Any:
        """A matplotlib figure of both errors against each argument that varies."""
        if find_spec("matplotlib") is None:
            raise InputError("a plot needs matplotlib: pip install matplotlib")
        from matplotlib import pyplot

        varying = {name: x for name, x in self.points.items() if np.ptp(x) > 0}
        if not varying:
            raise InputError("there is nothing to plot: give a range for some argument")
        size = (1 + 3.4 * len(varying), 3.2)
        figure, axes = pyplot.subplots(
            1, len(varying), sharey=True, squeeze=False, figsize=size, layout="constrained"
        )
        pyplot.close(figure)  # or a notebook would show it twice
        for panel, (name, x) in zip(axes[0], varying.items(), strict=True):
            for label, errors, colour in (
                ("plain lambdify", self.plain_ulps, "tab:orange"),
                ("generated", self.ulps, "tab:blue"),
            ):
                panel.scatter(x, np.clip(errors, _FLOOR, _CEILING), s=6, c=colour, label=label)
            panel.set(xlabel=name, yscale="log")
            if x.min() > 0:
                panel.set_xscale("log")
            else:
                panel.set_xscale("symlog", linthresh=max(np.median(abs(x[x != 0])) / 1e3, 1e-300))
        axes[0, 0].set_ylabel("error in ulps")
        axes[0, 0].legend()
        return figure


def measured(formula: Formula, expression: Term, names: Mapping[Term, str], rows: Any) -> Accuracy:
    """`rows` has the values of each variable, in the order in which `formula` takes them."""
    reference = references.true_values(Program(expression, list(names), fusing=False), rows)
    if not (known := ~np.isnan(reference[0])).any():
        raise InputError("the true value was found at none of the points")
    rows, reference = rows[:, known], reference[:, known]
    values, slow = formula.on_arrays(rows)
    own = references.ulps(values, reference)
    plain = references.ulps(_plainly(expression, list(names), rows), reference)
    points = dict(zip(names.values(), rows, strict=True))

    def worst(errors: Any) -> tuple[float, dict[str, float]]:
        return float(errors.max()), {name: float(x[errors.argmax()]) for name, x in points.items()}

    counts = int((~known).sum()), slow / len(own)
    return Accuracy(*worst(own), *worst(plain), *counts, points, own, plain)


def _plainly(expression: Term, variables: list[Term], rows: Any) -> Any:
    safe = {v: variable(f"v{place}", v.sort) for place, v in enumerate(variables)}
    symbols = [as_expression(v) for v in safe.values()]
    function = sympy.lambdify(symbols, as_expression(substitute(expression, safe)))
    try:
        with np.errstate(all="ignore"):
            return np.asarray(function(*rows), float)
    except (ArithmeticError, TypeError):  # such as an integer that NumPy cannot hold
        return np.nan
