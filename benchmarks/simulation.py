"""How often each bound fails on a class whose supremum can be computed exactly."""

import numpy as np

import vcforget
from vcforget.book.numbers import suprema
from vcforget.formulas import printed

DELTA = 0.05


def failure_rates(h, alpha, runs):
    """The share of runs in which the printed (7) fails, and in which `width` does."""
    gaps, setting = suprema(h, alpha, runs), {"h": h, "alpha": alpha, "delta": DELTA}
    return np.mean(gaps >= printed.theorem1_width(**setting)), np.mean(
        gaps > vcforget.width(**setting)
    )


if __name__ == "__main__":
    print(f"alpha = 0.0001, delta = {DELTA}, 1000 runs, seed 0")
    for h in (1, 3, 10, 100):
        print(
            "h = {:3}: (7) fails in {:6.1%}, width in {:.1%}".format(
                h, *failure_rates(h, 1e-4, 1000)
            )
        )
