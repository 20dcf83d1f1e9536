"""A scikit-learn regressor that forgets, and chooses how fast."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from vcforget.errors import InputError
from vcforget.streams.least_squares import RIDGE, Leader, LeastSquares
from vcforget.streams.rates import Rate, fastest_first
from vcforget.streams.selection import MEMORY

_CHUNK = 8192  # rows


class ForgettingRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Weighted least squares at several rates. Rows are oldest first. No bound is proved for it.

    It predicts at the rate with the least recent test-then-train squared error.

    rates: a `Rate`, or several. By default α = 1/2, 1/4, ..., 1/8192 and no forgetting.
        `Rate(keep=λ)` alone is recursive least squares with the forgetting factor λ.
    memory: about how many rows the choice of the rate looks back.
    ridge: the penalty on each squared coefficient, as a multiple of its feature's variance over
        all the rows so far, where the newest row's squared error weighs 1. It never fades.
    """

    rate_: Rate

    def __init__(
        self,
        *,
        rates: Rate | Iterable[Rate] | None = None,
        memory: float = MEMORY,
        ridge: float = RIDGE,
    ) -> None:
        self.rates, self.memory, self.ridge = rates, memory, ridge

    def fit(self, X: Any, y: Any) -> Self:
        """Starts afresh, and goes through the rows in order."""
        if self.__sklearn_is_fitted__():
            del self.rate_
        return self.partial_fit(X, y)

    def partial_fit(self, X: Any, y: Any) -> Self:
        """Goes on with later rows."""
        self.predict_then_fit(X, y)
        return self

    def predict_then_fit(self, X: Any, y: Any) -> Any:
        """`partial_fit`, giving each row's label as it was predicted from the rows before it.

        Nothing predicts the very first row, which gets NaN.
        """
        fresh = not self.__sklearn_is_fitted__()
        rows, y = validate_data(self, X, y, reset=fresh, dtype=np.float64, y_numeric=True)
        if fresh:
            self._start(rows.shape[1])
        leader, parts = self._leader, [slice(k, k + _CHUNK) for k in range(0, len(y), _CHUNK)]
        said = np.concatenate([leader.learn(rows[part], y[part]).of("leader") for part in parts])
        said[:fresh] = np.nan
        self.coef_, self.intercept_ = leader.learner.model(leader.choice())
        self.prequential_error_, self.table_ = leader.error(), leader.table()
        self.rate_ = leader.rates[leader.choice()]
        return said

    def predict(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=np.float64) @ self.coef_ + self.intercept_

    def _start(self, features: int) -> None:
        for name, low in (("memory", 1), ("ridge", 0)):
            value: Any = getattr(self, name)
            if not (isinstance(value, Real) and low < float(value) < np.inf):
                raise InputError(f"{name} must be a number above {low}, not {value!r}")
        rates = fastest_first(self.rates)
        self._leader = Leader(LeastSquares(rates, features, self.ridge), rates, self.memory)

    def __sklearn_is_fitted__(self) -> bool:
        return "rate_" in vars(self)
