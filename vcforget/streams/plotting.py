"""A picture of one run: the error at each rate, and the rates that were chosen."""

import numpy as np
from matplotlib.figure import Figure

from vcforget.streams.choosing import Run
from vcforget.streams.least_squares import Leader
from vcforget.streams.wording import METHOD_NAMES, as_fraction

_STYLES = {"leader": ("#0072B2", "-"), "printed": ("#D55E00", "--"), "valid": ("#555555", ":")}
_MOST_POINTS = 1500


def figure(found: Run) -> Figure:
    drawn = Figure(figsize=(9.6, 4.2), layout="constrained")
    left, right = drawn.subplots(1, 2, sharey=True, width_ratios=[2, 3])
    selector = found.selector
    scale, measure = (
        (1, "mean squared error") if isinstance(selector, Leader) else (100, "error (%)")
    )
    errors = [scale * row["prequential_error"] for row in selector.table()]
    left.plot(errors, range(len(errors)), "ko-", linewidth=1, markersize=4, label="a fixed rate")
    rows = np.arange(0, selector.rows, selector.rows // _MOST_POINTS + 1)
    for order, (method, (color, dashes)) in enumerate(_STYLES.items()):
        if method not in found.chosen:
            continue
        words = "least recent error" if isinstance(selector, Leader) else METHOD_NAMES[method]
        left.axvline(scale * selector.error(method), color=color, linestyle=dashes, label=words)
        places = found.chosen[method][rows] + 0.12 * (order - 1)  # so that none hides another
        width = 0.8 if method == "leader" else 1.2
        right.step(rows, places, color=color, linestyle=dashes, linewidth=width, where="post")
    names = [as_fraction(rate.alpha) for rate in selector.rates]
    left.set_yticks(range(len(names)), names)
    left.invert_yaxis()
    left.locator_params(axis="x", nbins=6)
    if isinstance(selector, Leader) and max(errors) > 10 * min(errors) > 0:
        left.set_xscale("log")
    left.set(xlabel=f"test-then-train {measure}", ylabel="α (higher forgets faster)")
    left.set_title("The error over the whole stream")
    right.set(xlabel="row", title="The rate that each method chose")
    drawn.legend(loc="outside lower center", ncols=4, frameon=False)
    return drawn
