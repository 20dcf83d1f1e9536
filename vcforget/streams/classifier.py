"""A scikit-learn classifier that forgets, and chooses how fast."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_is_fitted, validate_data

from vcforget.errors import InputError
from vcforget.streams.rates import Rate, fastest_first
from vcforget.streams.refitting import Refitted, linear_dimension
from vcforget.streams.selection import MEMORY, METHODS, WITHOUT_DIMENSION, Learner, Selector, vote
from vcforget.streams.tournament import labels_of, places_of, stumps_for

_CHUNK = 8192  # rows
_RANGES: dict[str, tuple[Any, float, float, str]] = {
    "h": (Integral, 0, np.inf, "a whole number, at least 1"),
    "refit_every": (Integral, 0, np.inf, "a whole number, at least 1"),
    "delta": (Real, 0, 1, "in (0, 1)"),
    "memory": (Real, 1, np.inf, "a number above 1"),
}


class ForgettingClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learns at several rates, and predicts with the chosen one. Rows are oldest first.

    estimator: a classifier that takes `sample_weight`, or a pipeline that ends in one. By default,
        decision stumps, which minimise (4) exactly and are never refitted. With more than two
        classes each pair has its stump, and they vote.
    rates: a `Rate`, or several. By default α = 1/2, 1/4, ..., 1/8192 and no forgetting.
    method: "leader" takes the rate with the fewest recent test-then-train errors. "printed" and
        "valid" are equation 9, with the paper's width (7) or with `vcforget.width`. "hedge" mixes
        the rates, and predicts by their vote. Its `prequential_error_` is not the vote's, but the
        expected error of a rate drawn from the mixture, which is what Theorem H bounds.
    h: the estimator's VC dimension. It is known for stumps and for linear classifiers. It and the
        bounds are for two classes only.
    delta: the chance that any bound in `table_` fails.
    memory: about how many rows the leader and the hedge look back.
    refit_every: how many rows pass between fits of the estimator, after fits at 1, 2, 4, ... rows.

    Stumps take constant memory. Each feature gets 96 thresholds: quantiles of the first 1,024 rows,
    and some up to four ranges beyond. A feature that drifts further, or starts later, is lost.
    The bounds count at most 2 + 2d(N − 1) labellings of N points with d features. To choose,
    "valid" rounds the number of rows down by up to 11%.

    Your estimator minimises its own loss, on an array of floats, with the weights scaled to sum to
    the effective size. All rows are kept, and those with over 1e-12 of the newest one's weight are
    refitted, so slow rates take quadratic time. The weighted majority stands in while a class is
    too rare to fit. If the estimator raises, the classifier is left unfitted.

    Put scaling in a `Pipeline`, so that it sees past rows only. The weights go to its last step,
    and to any that asks with `set_fit_request(sample_weight=True)`.
    """

    _outcomes: Any  # the faded count of rows, by predicted and true class

    def __init__(
        self,
        estimator: Any = None,
        *,
        rates: Rate | Iterable[Rate] | None = None,
        method: str = "leader",
        h: int | None = None,
        delta: float = 0.05,
        memory: float = MEMORY,
        refit_every: int = 100,
    ) -> None:
        self.estimator, self.rates, self.method, self.h = estimator, rates, method, h
        self.delta, self.memory, self.refit_every = delta, memory, refit_every

    def fit(self, X: Any, y: Any) -> Self:
        """Starts afresh, and goes through the rows in order."""
        if self.__sklearn_is_fitted__():
            del self.classes_
        self.predict_then_fit(X, y)
        if isinstance(learner := self._selector.learner, Refitted):
            with self._unfitted_on_failure():
                self._selector.risks = learner.refit()
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Goes on with later rows. `classes` is needed only if the first rows lack some."""
        self.predict_then_fit(X, y, classes)
        return self

    def predict_then_fit(self, X: Any, y: Any, classes: Any = None) -> Any:
        """`partial_fit`, giving each row's label as it was predicted from the rows before it."""
        fresh = not self.__sklearn_is_fitted__()
        rows, y = validate_data(self, X, y, reset=fresh, **self._checks())
        check_classification_targets(y)
        named = [
            given for given in (classes, None if fresh else self.classes_) if given is not None
        ]
        found = unique_labels(y, *named)
        if not fresh and len(new := np.setdiff1d(found, self.classes_)):
            raise InputError(f"{new[:5]} is new: give all `classes` to the first partial_fit")
        if len(found) < 2:
            raise InputError("y has one class: give all as `classes` to partial_fit")
        if fresh:
            self._start(rows.shape[1], found)
        places = np.searchsorted(self.classes_, y)
        labels = labels_of(places, len(self.classes_))
        parts = [slice(start, start + _CHUNK) for start in range(0, len(rows), _CHUNK)]
        with self._unfitted_on_failure():
            traced = [self._selector.learn(rows[p], labels[p]).of(self.method) for p in parts]
        said, keep = places_of(np.concatenate(traced)), 1 - 1 / self.memory
        self._outcomes = self._outcomes * keep ** len(rows)
        weights = keep ** np.arange(len(rows) - 1.0, -1, -1)
        np.add.at(self._outcomes, (said[fresh:], places[fresh:]), weights[fresh:])
        return self.classes_[said]

    def predict(self, X: Any) -> Any:
        check_is_fitted(self)
        rows = validate_data(self, X, reset=False, **self._checks())
        said = vote(self._selector.learner.predict(rows), self._selector.shares(self.method))
        return self.classes_[places_of(said)]

    def _has_probabilities(self) -> bool:
        inner = self.estimator
        return inner is None or self.method == "hedge" or hasattr(inner, "predict_proba")

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Any:
        """The estimator's own, at the chosen rate. The hedge's are the chances in its mixture.

        Stumps give how often each class has lately been true when they predicted as they do here.
        """
        check_is_fitted(self)
        rows, learner = (
            validate_data(self, X, reset=False, **self._checks()),
            self._selector.learner,
        )
        if self.method == "hedge":
            said, shares = places_of(learner.predict(rows)), self._selector.shares(self.method)
            chances = [(shares * (said == k)).sum(axis=1) for k in range(len(self.classes_))]
            return np.column_stack(chances).clip(max=1)
        chosen = self._selector.choice(self.method)
        if isinstance(learner, Refitted):
            return learner.probabilities(rows, chosen)
        # Every class starts with one row, and the predicted class stays a row ahead of the rest.
        counts = self._outcomes + 1
        np.fill_diagonal(counts, counts.max(axis=1) + 1)
        chances = counts / counts.sum(axis=1, keepdims=True)
        return chances[places_of(learner.predict(rows)[:, chosen])]

    @property
    def rate_(self) -> Rate:
        """The rate that `predict` uses, or the one with the largest share in the hedge."""
        check_is_fitted(self)
        return self._selector.rates[self._selector.choice(self.method)]

    @property
    def prequential_error_(self) -> float:
        """The test-then-train error of the whole procedure, on every row but the first."""
        check_is_fitted(self)
        return self._selector.error(self.method)

    @property
    def regret_bound_(self) -> float:
        """Theorem H: the most by which `prequential_error_` exceeds the best rate's in `table_`."""
        check_is_fitted(self)
        if self.method != "hedge":
            raise AttributeError('only method="hedge" has a regret_bound_')
        return self._selector.hedge.regret_bound

    @property
    def table_(self) -> list[dict[str, float]]:
        """For each rate: alpha, prequential_error, and where known r_emp and the bounds."""
        check_is_fitted(self)
        return self._selector.table()

    @contextmanager
    def _unfitted_on_failure(self) -> Iterator[None]:
        """The estimator or an interrupt may stop it halfway, and half a state must not predict."""
        try:
            yield
        except BaseException:
            del self.classes_
            raise

    def _checks(self) -> dict[str, Any]:
        missing_allowed = get_tags(self).input_tags.allow_nan
        return {"dtype": np.float64, "ensure_all_finite": "allow-nan" if missing_allowed else True}

    def _start(self, features: int, classes: Any) -> None:
        for name, (kind, low, high, wanted) in _RANGES.items():
            value: Any = getattr(self, name)
            if not (isinstance(value, kind) and low < value < high) and (name, value) != (
                "h",
                None,
            ):
                raise InputError(f"{name} must be {wanted}, not {value!r}")
        rates = fastest_first(self.rates)
        dimension = self.h or linear_dimension(self.estimator, features)
        learner: Learner = (
            stumps_for(len(classes), rates, features)
            if self.estimator is None
            else Refitted(
                self.estimator,
                rates,
                dimension if len(classes) == 2 else None,
                self.refit_every,
                classes,
            )
        )
        if self.estimator is None and self.h is not None:
            raise InputError("h is for your own estimator: that of stumps is known")
        if self.method not in METHODS:
            raise InputError(f"method must be one of {', '.join(METHODS)}, not {self.method!r}")
        if self.method not in WITHOUT_DIMENSION and len(classes) > 2:
            raise InputError(f"Only binary classification is supported by {self.method!r}")
        if self.method not in WITHOUT_DIMENSION and learner.dimension is None:
            raise InputError("equation 9 needs h, the VC dimension of the estimator")
        self._selector, self.classes_ = Selector(learner, rates, self.delta, self.memory), classes
        self._outcomes = np.zeros((len(classes), len(classes)))

    def __sklearn_is_fitted__(self) -> bool:
        return "classes_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.method in WITHOUT_DIMENSION
        tags.classifier_tags.poor_score = True  # a stump is weak, and rows are taken to be in order
        inner = self.estimator
        decides_itself = not isinstance(inner, BaseEstimator) or isinstance(inner, Pipeline)
        tags.input_tags.allow_nan = decides_itself or get_tags(inner).input_tags.allow_nan
        return tags
