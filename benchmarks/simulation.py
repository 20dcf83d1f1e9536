"""How often each bound fails, on classes whose supremum can be computed exactly."""

import numpy as np

import vcforget
from vcforget.book.numbers import suprema
from vcforget.formulas import printed

DELTA = 0.05


def against_widths(h, alpha, runs):
    """The shares of runs in which the printed (7) and `width` fail, and the latter's slack."""
    gaps, setting = suprema(h, alpha, runs), {"h": h, "alpha": alpha, "delta": DELTA}
    width, needed = vcforget.width(**setting), np.quantile(gaps, 1 - DELTA)
    return np.mean(gaps >= printed.theorem1_width(**setting)), np.mean(gaps > width), width / needed


def against_risk_bound(alpha, runs, *, identical):
    """The share of runs in which `risk_bound` fails, and its slack, where risks go down to 0.

    The input is uniform on [0, 1], and the classifier θ errs below θ, so h = 1 and its risk is θ.
    The weighted risk changes only at samples, and the worst θ is at the next one.
    """
    chance, weights = np.random.default_rng(0), alpha * (1 - alpha) ** np.arange(int(14 / alpha))
    setting = {"h": 1, "alpha": alpha, "samples": len(weights), "identical": identical}
    ratios = np.zeros(runs)
    for run in range(runs):
        risks = np.sort(chance.random(len(weights)))
        r_emp = np.append(0, np.cumsum(chance.permutation(weights))[:-1]) / weights.sum()
        bounds = vcforget.risk_bound(r_emp=r_emp.clip(0, 1), delta=DELTA, **setting)
        ratios[run] = ((risks - r_emp) / (bounds - r_emp))[bounds < 1].max()
    return np.mean(ratios > 1), 1 / np.quantile(ratios, 1 - DELTA)


if __name__ == "__main__":
    print(f"alpha = 0.0001, delta = {DELTA}, 1000 runs, seed 0")
    for h in (1, 3, 10, 100):
        line = "h = {:3}: (7) fails in {:6.1%}, width in {:.1%}, and is {:.2f} times what is needed"
        print(line.format(h, *against_widths(h, 1e-4, 1000)))
    print("alpha = 0.001, h = 1, identical samples")
    line = "risk_bound fails in {:.1%}, and its margin is {:.2f} times what is needed"
    print(line.format(*against_risk_bound(1e-3, 1000, identical=True)))
