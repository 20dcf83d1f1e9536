"""The numbers behind the pictures. They illustrate, and prove nothing."""

import math
from fractions import Fraction
from statistics import NormalDist
from typing import Any

import numpy as np

from vcforget.derivations.general import x
from vcforget.derivations.paper import normal
from vcforget.derivations.paper.derived import p_
from vcforget.derivations.setting import HALF
from vcforget.derivations.symbols import alpha_0
from vcforget.errors import InputError
from vcforget.formulas import repaired
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.terms import substitute

_GRID = 2**16
_SLOWEST = 1e-3


def distribution(alpha: float, risk: float) -> tuple[Any, Any]:
    """Each value of R_emp and its probability, by convolution, with weights rounded to 2⁻¹⁶."""
    if not (_SLOWEST <= alpha < 1 and 0 < risk < 1):
        raise InputError(f"the picture needs alpha in [{_SLOWEST}, 1) and a risk in (0, 1)")
    ends = np.rint(_GRID * (1 - (1 - alpha) ** np.arange(int(13 / alpha) + 2))).astype(int)
    chances = np.zeros(_GRID + 1)
    chances[0] = 1
    for weight in filter(None, np.diff(ends)):
        wrong = risk * chances[:-weight]
        chances *= 1 - risk
        chances[weight:] += wrong
    return np.arange(_GRID + 1) / _GRID, chances


def suprema(h: int, alpha: float, runs: int, seed: int = 0) -> Any:
    """sup (R − R_emp) in each run, within the weight of the lags left out (under 1e-6).

    The input is uniform on h copies of [0, 1], the labels are fair coins, and a classifier has one
    threshold on each copy. So the VC dimension is h, every risk is 1/2, and the supremum is exact.
    """
    chance = np.random.default_rng(seed)
    weights = alpha * (1 - alpha) ** np.arange(int(14 / alpha))
    found = np.zeros(runs)
    for run in range(runs):
        # Raising a threshold past a sample moves its loss from 1 to 0 or back.
        steps = chance.permutation(weights) * chance.choice([-1, 1], len(weights))
        ends = np.cumsum(chance.multinomial(len(weights), np.full(h, 1 / h)))
        starts, walk = np.append(0, ends[:-1]), np.append(0, np.cumsum(steps))
        peaks = np.maximum(np.maximum.reduceat(walk, starts), walk[ends])  # one for each copy
        found[run] = (peaks - walk[starts]).sum() - walk[-1] / 2
    return found


def lower_bound(h: int, alpha: float, delta: float = 0.05) -> float:
    """No width under this is valid for every class of VC dimension h.

    One bound is the memoriser's, 1 − (1 − α)ʰ. The other is `normal.family` on 4 members, or on up
    to 2ʰ, whose mistakes are pairwise independent fair coins; Arb certifies its probability.
    """
    found = [-math.expm1(h * math.log1p(-alpha))]
    error = 0.56 * math.sqrt(alpha)
    for members in (2**power for power in range(2, max(2, min(h, 12)) + 1)):
        slack = 1 - (members - 1) * error
        if slack > 0 and (square := slack**2 - 2 * delta * (members - 1) / members) > 0:
            each = (slack - math.sqrt(square)) / (members - 1)  # the least chance that is enough
            deviations = -NormalDist().inv_cdf(each + error) * (1 - 1e-6)
            values = {
                normal.N: members,
                x: Fraction(deviations),
                p_: HALF,
                alpha_0: Fraction(alpha),
            }
            often = normal.bonferroni(normal.N, normal.LOW, normal.HIGH) > Fraction(delta)
            allowed = (normal.N * normal.HIGH <= 1) & normal.SMALL[2]
            if Evaluator().value(substitute(often & allowed, values), {}):
                found.append(deviations * math.sqrt(repaired.variance_factor(alpha=alpha)) / 2)
    return max(found)
