"""The learners, and the choice among their rates."""

import itertools
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks
from synthetic import KINDS, stream

import vcforget
from vcforget.formulas import printed
from vcforget.streams import ForgettingClassifier, Rate, choosing, weighted_risk
from vcforget.streams.rates import GRID
from vcforget.streams.stumps import WARM_UP, Stumps

FEW = [Rate(alpha=0.05), Rate.no_forgetting()]
SCALED = make_pipeline(StandardScaler(), LogisticRegression())
MAKERS = {
    "leader": lambda: ForgettingClassifier(),
    "printed": lambda: ForgettingClassifier(method="printed"),
    "valid": lambda: ForgettingClassifier(method="valid"),
    "pipeline": lambda: ForgettingClassifier(SCALED, rates=FEW, refit_every=300),
}


@parametrize_with_checks(
    [ForgettingClassifier(), ForgettingClassifier(LogisticRegression(), rates=FEW)]
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("count", [64, 1500])
def test_stumps_minimise_the_weighted_risk(count):
    rows, labels = stream("gradual", count, features=2)
    rows = np.floor(rows * 8)  # so that the grid holds every stump
    rows[::7, 0] = np.nan
    learner = Stumps(GRID, 2)
    risks = learner.learn(rows, labels)[1][-1]
    every = [
        np.where(rows[:, k] > cut, sign, -sign)
        for k, cut, sign in itertools.product(range(2), np.arange(-0.5, 8), (1, -1))
    ]
    for rate, risk, said in zip(GRID, risks, learner.predict(rows).T, strict=True):
        assert risk == pytest.approx(
            min(weighted_risk(s != labels, rate).value for s in every), abs=1e-12
        )
        assert risk == pytest.approx(weighted_risk(said != labels, rate).value, abs=1e-12)


def test_the_growth_function_bounds_the_patterns_of_all_stumps():
    points = np.random.default_rng(0).random((30, 3))
    patterns = {(*(side ^ (x > cut)),) for x in points.T for cut in x for side in (True, False)}
    assert 0.9 * Stumps(GRID, 3).growth(30) < len(patterns) <= Stumps(GRID, 3).growth(30)
    assert Stumps(GRID, 1).dimension == 2


@pytest.mark.parametrize("maker", MAKERS)
@pytest.mark.parametrize("cut", [20, 700, WARM_UP + 200])
def test_changing_the_future_changes_no_past_prediction(maker, cut):
    rows, labels = stream("gradual", 1400)
    other_rows, other_labels = rows.copy(), labels.copy()
    other_rows[cut + 1 :] = 1000 * rows[:cut:-1] - 7
    other_labels[cut:] *= -1
    first = MAKERS[maker]().predict_then_fit(rows, labels)
    second = MAKERS[maker]().predict_then_fit(other_rows, other_labels)
    assert (first[: cut + 1] == second[: cut + 1]).all()
    assert (first != second).any()


@pytest.mark.parametrize("maker", MAKERS)
def test_rows_may_come_in_any_portions(maker):
    rows, labels = stream("gradual", 1300)
    whole, parts = MAKERS[maker](), MAKERS[maker]()
    said = whole.predict_then_fit(rows, labels)
    assert whole.prequential_error_ == pytest.approx(np.mean(said[1:] != labels[1:]))
    for start, stop in itertools.pairwise([0, 1, 2, 5, 64, 65, 600, 1024, 1025, 1300]):
        assert not start or parts.predict(rows[start : start + 1]) == said[start]
        parts.partial_fit(rows[start:stop], labels[start:stop], classes=[-1, 1])
        parts = pickle.loads(pickle.dumps(parts))
    assert parts.table_ == whole.table_


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_is_within_a_point_of_the_best_fixed_rate(kind):
    selector = choosing.run(*stream(kind, seed=1)).selector
    best = min(row["prequential_error"] for row in selector.table())
    assert selector.error("leader") <= best + 0.01


def test_equation_9_takes_the_least_bound_with_delta_split():
    rows, labels = stream("abrupt", 3072)
    model = ForgettingClassifier(method="valid").fit(rows, labels)
    stumps, row = Stumps(GRID, 5), model.table_[6]
    size = {"h": stumps.dimension, "alpha": row["alpha"]}
    width = vcforget.width(**size, growth=stumps.growth, delta=0.05 / 14, samples=3072)
    assert row["bound"] == pytest.approx(row["r_emp"] + width)
    # NumPy 1.26 may round an array's logarithms otherwise than a number's, in the last place.
    as_printed = row["r_emp"] + printed.theorem1_width(**size, delta=0.05)
    assert row["printed_not_valid"] == pytest.approx(as_printed, rel=1e-15, abs=0)
    for method, column in (("valid", "bound"), ("printed", "printed_not_valid")):
        least = min(model.table_, key=lambda row, column=column: row[column])
        assert model.set_params(method=method).rate_.alpha == least["alpha"]


def test_an_estimator_forgets_through_its_sample_weights():
    rows, labels = stream("abrupt", 3000)
    frame, words = pd.DataFrame(rows, columns=[*"abcde"]), np.where(labels > 0, "up", "down")
    model = ForgettingClassifier(SCALED, rates=FEW, refit_every=100).fit(frame, words)
    assert model.rate_ == FEW[0]
    assert model.score(frame[-300:], words[-300:]) > 0.7
    mistakes = model.predict(frame) != words
    assert model.table_[0]["r_emp"] == pytest.approx(weighted_risk(mistakes, FEW[0]).value)


@pytest.mark.parametrize(
    ("estimator", "h", "known"),
    [
        (SCALED, None, True),
        (make_pipeline(PolynomialFeatures(), LogisticRegression()), None, False),
        (DecisionTreeClassifier(max_depth=2), None, False),
        (DecisionTreeClassifier(max_depth=2), 20, True),
    ],
)
def test_there_is_a_bound_only_if_h_is_known(estimator, h, known):
    model = ForgettingClassifier(estimator, rates=FEW, h=h).fit(*stream("stationary", 50))
    assert ("bound" in model.table_[0]) == known


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rates": [0.99]}, "could be α"),
        ({"rates": []}, "empty"),
        ({"method": "best"}, "method must be"),
        ({"delta": 2}, "delta must be"),
        ({"estimator": LogisticRegression(C=-1)}, "'C' parameter"),
        ({"estimator": Rate(alpha=0.1)}, "not a classifier"),
        ({"h": 3}, "is known"),
        ({"estimator": KNeighborsClassifier()}, "sample_weight"),
        ({"estimator": DecisionTreeClassifier(), "method": "valid"}, "needs h"),
    ],
)
def test_errors_name_the_cause(options, cause):
    model = ForgettingClassifier(**options)
    with pytest.raises(ValueError, match=cause):
        model.fit(*stream("stationary", 20))
    assert not hasattr(model, "rate_")
