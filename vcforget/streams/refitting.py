"""A scikit-learn classifier, fitted again from time to time with the weights of (4)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn import config_context, linear_model, preprocessing, svm
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.metadata_routing import get_routing_for_object
from sklearn.utils.validation import has_fit_parameter

from vcforget.errors import InputError
from vcforget.streams.discounting import discounted
from vcforget.streams.rates import Rate
from vcforget.streams.tournament import labels_of, places_of

_NEGLIGIBLE = 1e-12  # of the newest row's weight
_ENOUGH = 10  # rows of each class. If an estimator refuses fewer, the weighted majority stands in
_LINEAR = (
    *(linear_model.LogisticRegression, linear_model.LogisticRegressionCV, linear_model.Perceptron),
    *(linear_model.RidgeClassifier, linear_model.RidgeClassifierCV, linear_model.SGDClassifier),
    svm.LinearSVC,
)
_AFFINE = (
    *(preprocessing.StandardScaler, preprocessing.RobustScaler),
    *(preprocessing.MinMaxScaler, preprocessing.MaxAbsScaler),
)


def _stages(estimator: Any, prefix: str = "") -> dict[str, Any]:
    """The steps of a pipeline, by the prefix of their arguments."""
    if not isinstance(estimator, Pipeline):
        return {prefix: estimator}
    inner = (_stages(stage, f"{prefix}{name}__") for name, stage in estimator.steps)
    return {key: stage for stages in inner for key, stage in stages.items()}


def _weight_keywords(estimator: Any) -> list[str]:
    """The last step gets the weights, and so does any that asks with `set_fit_request`."""
    *earlier, (prefix, last) = _stages(estimator).items()
    if not has_fit_parameter(last, "sample_weight") or not is_classifier(last):
        raise InputError(f"{type(last).__name__} is not a classifier that takes sample_weight")
    asking = [
        key
        for key, stage in earlier
        if has_fit_parameter(stage, "sample_weight")
        and get_routing_for_object(stage).consumes("fit", ["sample_weight"])
    ]
    return [f"{key}sample_weight" for key in [*asking, prefix]]


def linear_dimension(estimator: Any, features: int) -> int | None:
    """The VC dimension, if the classifier is known to cut its input by a hyperplane."""
    *scalers, last = _stages(estimator).values()
    affine = all(type(each) in _AFFINE and not getattr(each, "clip", False) for each in scalers)
    linear = type(last) in _LINEAR or (type(last) is svm.SVC and last.kernel == "linear")
    return features + 1 if affine and linear else None


class Refitted:
    """One copy for each rate, fitted after 1, 2, 4, ... rows and then after every `interval`."""

    growth = None

    def __init__(
        self,
        estimator: Any,
        rates: Sequence[Rate],
        dimension: int | None,
        interval: int,
        classes: Any,
    ) -> None:
        self._estimator, self._keywords = estimator, _weight_keywords(estimator)
        self.dimension, self._interval = dimension, interval
        self._keeps = [rate.keep for rate in rates]
        self._models: list[Any] = []
        self._past: list[tuple[Any, Any]] = []
        self._sums = np.zeros((len(rates), 2))  # the weight of the mistakes, and of all the rows
        self._rows = self._fitted_on = 0
        self._classes = classes  # the user's own labels, which `class_weight` may name

    def _says(self, model: Any, rows: Any) -> Any:
        return labels_of(np.searchsorted(self._classes, model.predict(rows)), len(self._classes))

    def predict(self, rows: Any) -> Any:
        if not self._models:
            return np.ones((len(rows), len(self._keeps)), dtype=int)
        return np.column_stack([self._says(model, rows) for model in self._models])

    def probabilities(self, rows: Any, r: int) -> Any:
        """By row and class. A class that the model of rate r has forgotten gets 0."""
        found, model = np.zeros((len(rows), len(self._classes))), self._models[r]
        found[:, np.searchsorted(self._classes, model.classes_)] = model.predict_proba(rows)
        return found

    def learn(self, rows: Any, labels: Any) -> tuple[Any, Any]:
        predicted, risks = np.empty((2, len(rows), len(self._keeps)))
        start = 0
        while start < len(rows):
            due = (self._rows // self._interval + 1) * self._interval
            if self._rows < self._interval:
                due = min(due, 2 ** self._rows.bit_length())
            part = slice(start, start := min(start + due - self._rows, len(rows)))
            predicted[part] = self.predict(rows[part])
            for r, keep in enumerate(self._keeps):
                wrong = predicted[part, r] != labels[part]
                sums = discounted(
                    np.column_stack([wrong, np.ones(len(wrong))]), keep, self._sums[r]
                )
                risks[part, r], self._sums[r] = sums[:, 0] / sums[:, 1], sums[-1]
            self._past.append((rows[part].copy(), labels[part].copy()))
            self._rows += part.stop - part.start
            if self._rows == due:
                risks[start - 1] = self.refit()
        return predicted, risks

    def refit(self) -> Any:
        """Fits on all the rows so far, and gives each rate's R_emp."""
        if self._fitted_on < self._rows:
            rows, labels = map(np.concatenate, zip(*self._past, strict=True))
            self._past, self._fitted_on = [(rows, labels)], self._rows
            self._models = [self._fit(r, rows, labels) for r in range(len(self._keeps))]
        return self._sums[:, 0] / self._sums[:, 1]

    def _fit(self, r: int, rows: Any, labels: Any) -> Any:
        with np.errstate(under="ignore"):
            weights = self._keeps[r] ** np.arange(len(rows) - 1.0, -1, -1)
        kept, whole = weights >= _NEGLIGIBLE, weights.sum()
        rows, labels, dropped, weights = rows[kept], labels[kept], weights[~kept], weights[kept]
        targets = self._classes[places_of(labels)]
        # Weights that sum to the effective size keep the meaning of a penalty such as C.
        scaled = weights * whole / (weights @ weights)
        counts = np.unique(labels, return_counts=True)[1]
        model = DummyClassifier().fit(rows, targets, sample_weight=scaled)
        try:
            if len(counts) > 1:
                # Routing would refuse the weights until every step said whether it wants them.
                with config_context(enable_metadata_routing=False):
                    given = dict.fromkeys(self._keywords, scaled)
                    model = clone(self._estimator).fit(rows, targets, **given)
        except ValueError as error:
            if counts.min() >= _ENOUGH or isinstance(error, TypeError):  # a bad parameter is both
                raise
        # The dropped rows count as mistakes, so that R_emp is never too low.
        self._sums[r] = weights @ (self._says(model, rows) != labels) + dropped.sum(), whole
        return model
