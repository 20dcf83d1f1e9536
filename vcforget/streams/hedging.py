"""Theorem H's mixture over the rates. The tests hold it to the recursion that is proved."""

import math
from typing import Any

import numpy as np

from vcforget.bounds.guarantees import UPWARDS
from vcforget.formulas import _parts

FLOOR = 1e-6  # of D, which would otherwise underflow while the rates agree
_NEGLIGIBLE = 40  # exp(-40) is lost when it is added to 1


class Hedge:
    """Its state is the theorem's D: the faded sum of what mixing has cost.

    `recent` is the theorem's L, each rate's faded count of errors, with a column for each rate.
    """

    def __init__(self, rates: int, keep: float) -> None:
        self._log_rates, self._keep = math.log(rates), keep
        self.cost, self._all_costs, self._rows = 1.0, 0.0, 0

    @property
    def regret_bound(self) -> float:
        """The most by which the mean expected error so far exceeds any fixed rate's."""
        if not self._rows:
            return math.nan
        if not self._log_rates:  # the mixture of one rate is that rate
            return 0.0
        costs = {"last_cost": self.cost, "all_costs": self._all_costs}
        return float(_parts.hedge_regret(keep=self._keep, rows=self._rows, **costs)) * UPWARDS

    def shares(self, recent: Any, costs: Any) -> Any:
        """By row and rate: the chance of following that rate, from L and D before the row."""
        weights = np.exp(_behind(recent) * (-self._log_rates / costs[:, np.newaxis]))
        return weights / weights.sum(axis=1, keepdims=True)

    def learn(self, recent: Any, wrong: Any) -> tuple[Any, Any]:
        """By row: the mixture's expected error, and D before the row."""
        keep, log_rates, cost = self._keep, self._log_rates, self.cost
        # D makes each row wait for the last, so all that does not need D is done beforehand.
        # The weights before and after a row each count from their own leader, and cannot all be 0.
        before = _behind(recent)
        after = before + wrong / keep
        lowest = after.min(axis=1, keepdims=True)
        exponents = np.stack([before, after - lowest], axis=1) * -log_rates
        counted = np.stack([np.ones(wrong.shape), wrong], axis=2)
        # Mixing costs nothing if all rates with a weight that counts agree with the leader.
        leaders = np.take_along_axis(wrong, before.argmin(axis=1, keepdims=True), axis=1)
        leads = np.where(wrong == leaders, math.inf, before).min(axis=1) - 1 / keep
        reach = _NEGLIGIBLE / log_rates if log_rates else 0
        expected, least, costs = leaders[:, 0].astype(float), (keep * lowest[:, 0]).tolist(), []
        for row, lead in enumerate(leads.tolist()):
            costs.append(cost)
            gap = 0.0
            if lead < reach * cost:
                (total, erring), (left, _) = (
                    np.exp(exponents[row] / cost).dot(counted[row]).tolist()
                )
                expected[row] = error = min(erring / total, 1.0)
                gap = error - least[row] + keep * cost / log_rates * math.log(left / total)
            cost = max(keep * cost + gap, FLOOR)
        self._all_costs += math.fsum([*costs, cost][1:])
        self.cost, self._rows = cost, self._rows + len(wrong)
        return expected, np.array(costs)


def _behind(recent: Any) -> Any:
    return recent - recent.min(axis=1, keepdims=True)
