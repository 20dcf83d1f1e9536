"""How often the bounds of `RiskTracker` miss the weighted conditional risk of dependent losses."""

import numpy as np
from synthetic import PROCESSES, losses

from vcforget.streams import Rate, RiskTracker


def misses(kind, rate, runs, rows, delta):
    """The share of runs with a miss: at the last row, or at any row."""
    found = []
    for lost, chances in zip(*losses(kind, runs, rows), strict=True):
        risk, truth = RiskTracker(rate).extend(lost), RiskTracker(rate).extend(chances).value
        once, always = (
            (truth < low) | (truth > high)
            for low, high in (risk.interval(delta=delta, all_times=x) for x in (False, True))
        )
        above, ever_above = (
            truth > risk.upper_bound(delta=delta, all_times=x) for x in (False, True)
        )
        found.append([above[-1], once[-1], once.any(), ever_above.any(), always.any()])
    names = ("bound", "interval", "interval, watched", "bound, all times", "interval, all times")
    return dict(zip(names, np.mean(found, axis=0).tolist(), strict=True))


if __name__ == "__main__":
    print("alpha = 0.02, delta = 0.05, 500 runs of 2000 rows, seed 0")
    for kind in PROCESSES:
        rates = misses(kind, Rate(alpha=0.02), 500, 2000, 0.05)
        print(f"{kind}:", "; ".join(f"{name} {share:.1%}" for name, share in rates.items()))
