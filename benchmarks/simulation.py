"""How often each bound fails on a class whose supremum can be computed exactly.

The input is uniform on h copies of [0, 1], the labels are fair coins, and a classifier has one
threshold on each copy. So the VC dimension is h and every risk is 1/2.
"""

import numpy as np

import vcforget
from vcforget.formulas import printed

DELTA = 0.05


def suprema(h, alpha, runs, seed=0):
    """sup (R − R_emp) in each run, within the weight of the lags left out (under 1e-6)."""
    chance = np.random.default_rng(seed)
    weights = alpha * (1 - alpha) ** np.arange(int(14 / alpha))
    found = np.zeros(runs)
    for run in range(runs):
        # Raising a threshold past a sample moves its loss from 1 to 0 or back.
        steps = chance.permutation(weights) * chance.choice([-1, 1], len(weights))
        ends = np.cumsum(chance.multinomial(len(weights), np.full(h, 1 / h)))
        for block in np.split(steps, ends[:-1]):
            found[run] += np.cumsum(block).max(initial=0) - block.sum() / 2
    return found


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
