"""More than two classes, probabilities, and pipelines with metadata routing."""

import itertools
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from synthetic import stream

from vcforget.commands.main import main
from vcforget.streams import ForgettingClassifier, Rate
from vcforget.streams.stumps import Questions, Stumps
from vcforget.streams.tournament import Tournament

FEW = [Rate(alpha=0.02), Rate.no_forgetting()]
ROWS = np.random.default_rng(0).random((1400, 2))
# Thirds of one feature, which no single stump can tell apart, and which change names half way.
NAMES = np.array(["low", "mid", "top"])[((3 * ROWS[:, 0]).astype(int) + np.arange(1400) // 700) % 3]
LEARNERS = {"stumps": None, "estimator": LogisticRegression(C=100)}


def classifier(learner, **options):
    return ForgettingClassifier(LEARNERS[learner], rates=FEW, refit_every=200, **options)


def test_a_tournament_of_two_is_the_best_stump():
    rows, labels = stream("gradual", 1200, features=2)
    rates = [Rate(alpha=0.011), Rate(alpha=0.003)]
    vote = Tournament(rates, Questions(2, None), 2).learn(rows, labels.clip(0))[0]
    assert_array_equal(vote[20:], Stumps(rates, 2).learn(rows, labels)[0][20:].clip(0))


@pytest.mark.parametrize("method", ["leader", "hedge"])
@pytest.mark.parametrize("learner", LEARNERS)
def test_three_classes_are_learnt_with_no_bound(learner, method):
    model = classifier(learner, method=method).fit(ROWS, NAMES)
    new = [[0.15, 0.5], [0.5, 0.5], [0.85, 0.5]]
    assert model.predict(new).tolist() == ["mid", "top", "low"]
    assert model.rate_ == FEW[0]
    assert not {"bound", "printed_not_valid"} & model.table_[0].keys()
    chances = model.predict_proba(ROWS)
    assert_allclose(chances.sum(axis=1), 1)
    assert_array_equal(model.classes_[chances.argmax(axis=1)], model.predict(ROWS))


def test_three_classes_use_only_the_past_in_any_portions():
    whole, parts = classifier("stumps"), classifier("stumps")
    said = whole.predict_then_fit(ROWS, NAMES)
    for start, stop in itertools.pairwise([0, 1, 2, 5, 64, 701, 1024, 1025, 1111, 1400]):
        assert not start or parts.predict(ROWS[start : start + 1]) == said[start]
        parts.partial_fit(ROWS[start:stop], NAMES[start:stop], classes=["top", "mid", "low"])
        parts = pickle.loads(pickle.dumps(parts))
    assert parts.table_ == whole.table_
    assert_allclose(parts.predict_proba(ROWS), whole.predict_proba(ROWS))


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_class_must_be_named_at_the_start(learner):
    rows, two = ROWS[:200], np.where(ROWS[:200, 0] > 0.5, "a", "c")
    model = classifier(learner).partial_fit(rows, two, classes=["a", "b", "c"])
    assert model.predict_proba([[0.9, 0.5]])[0] == pytest.approx([1, 0, 0], abs=0.1)
    assert model.predict_proba([[0.1, 0.5]])[0] == pytest.approx([0, 0, 1], abs=0.1)
    with pytest.raises(ValueError, match=r"\['d'\] is new"):
        model.partial_fit(rows[:1], ["d"])


def test_the_probabilities_of_stumps_find_the_noise():
    rows, labels = stream("stationary", 3000, features=2)
    chances = ForgettingClassifier().fit(rows, labels).predict_proba([[0.1, 0.5], [0.9, 0.5]])
    assert_allclose(chances, [[0.9, 0.1], [0.1, 0.9]], atol=0.04)
    assert not hasattr(ForgettingClassifier(LinearSVC()), "predict_proba")


def test_the_probabilities_of_the_hedge_give_its_expected_error():
    rows, labels = stream("gradual", 40, features=2)
    model = ForgettingClassifier(method="hedge").partial_fit(rows[:1], labels[:1], [-1, 1])
    errors = []
    for row, label in zip(rows[1:], labels[1:], strict=True):
        errors.append(model.predict_proba([row])[0, int(label < 0)])
        model.partial_fit([row], [label])
    assert np.mean(errors) == pytest.approx(model.prequential_error_)


def test_metadata_routing_changes_only_what_a_step_asks_for():
    rows, labels = stream("gradual", 300)

    def chances(scaler):
        inner = make_pipeline(scaler, make_pipeline(LogisticRegression()))
        model = ForgettingClassifier(inner, rates=FEW[0], refit_every=300)
        return model.fit(rows, labels).predict_proba(rows)

    plain = chances(StandardScaler())
    with config_context(enable_metadata_routing=True):
        assert_array_equal(chances(StandardScaler()), plain)
        assert_array_equal(chances(StandardScaler().set_fit_request(sample_weight=False)), plain)
        assert (chances(StandardScaler().set_fit_request(sample_weight=True)) != plain).any()
        outer = make_pipeline(StandardScaler(), ForgettingClassifier(rates=FEW))
        assert outer.fit(rows, labels).score(rows[-50:], labels[-50:]) > 0.6


def test_choose_takes_three_classes(tmp_path, capsys):
    frame = pd.DataFrame({"x": ROWS[:, 0], "class": NAMES})
    frame.loc[900, "class"] = "tpo"
    frame.to_csv(path := tmp_path / "three.csv", index=False)
    command = ["choose", str(path), "--label", "class"]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert found["prequential_error"] < 0.08 < found["rates"][-1]["prequential_error"]
    assert {found["bound"], *(row["bound"] for row in found["rates"])} == {None}
    assert [*found["methods"]] == ["leader", "hedge"]
    assert "'tpo' (from row 902)" in found["warnings"][0]
    assert main([*command, "--plot", str(tmp_path / "rates.svg")]) == 0
    assert "two classes only" in capsys.readouterr().out
    assert main([*command, "--method", "valid"]) == 2
