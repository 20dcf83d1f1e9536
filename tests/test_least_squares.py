"""`ForgettingRegressor`, and `vcforget choose` with a number as its label."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx  # noqa: PT013
from sklearn.utils.estimator_checks import parametrize_with_checks
from synthetic import drifting_line

from vcforget.commands.main import main
from vcforget.errors import InputError
from vcforget.streams import ForgettingRegressor, Rate
from vcforget.streams.rates import GRID

ROWS, LABELS = drifting_line(700, 3)


def by_lstsq(rows, labels, rate, ridge=0):
    """The coefficients, and then the intercept."""
    roots = np.sqrt(rate.weights(len(rows)))
    design = np.column_stack([rows, np.ones(len(rows))]) * roots[:, np.newaxis]
    penalty = np.diag(np.sqrt(ridge * np.append(rows.var(axis=0), 0)))
    sides = np.append(labels * roots, np.zeros(len(penalty)))
    return np.linalg.lstsq(np.vstack([design, penalty]), sides, rcond=None)[0]


@parametrize_with_checks([ForgettingRegressor()])
def test_scikit_learn(estimator, check):
    check(estimator)


@pytest.mark.parametrize("alpha", [0.5, 0.05, 0.002, 0])
def test_each_prediction_is_that_of_lstsq_on_the_rows_before(alpha):
    model = ForgettingRegressor(rates=(rate := Rate(alpha=alpha)))
    said = model.predict_then_fit(ROWS, LABELS)
    for n in (2, 9, 288, 289, 699):
        expected = by_lstsq(ROWS[:n], LABELS[:n], rate, model.ridge) @ [*ROWS[n], 1]
        assert said[n] == approx(expected, rel=1e-7)
    assert_allclose([*model.coef_, model.intercept_], by_lstsq(ROWS, LABELS, rate), atol=2e-3)
    assert model.prequential_error_ == approx(np.mean((said - LABELS)[8:] ** 2))


def test_every_rate_of_one_pass_is_that_rate_alone():
    table = ForgettingRegressor().fit(ROWS, LABELS).table_
    alone = [ForgettingRegressor(rates=rate).fit(ROWS, LABELS).prequential_error_ for rate in GRID]
    assert [row["prequential_error"] for row in table] == approx(alone)


def test_rows_may_come_in_any_parts():
    model, parts = ForgettingRegressor(), np.split(np.arange(700), [1, 2, 50, 51, 400])
    said = np.concatenate([model.predict_then_fit(ROWS[p], LABELS[p]) for p in parts[:-1]])
    whole = ForgettingRegressor().predict_then_fit(ROWS, LABELS)
    assert_allclose(said, whole[:400], rtol=1e-8)
    assert model.predict(ROWS[400:401]) == approx(whole[400])


@pytest.mark.parametrize("drift", [0, 0.003, 0.01, 0.05])
def test_the_choice_is_within_3_percent_of_the_best_fixed_rate(drift):
    model = ForgettingRegressor().fit(*drifting_line(10_000, drift=drift))
    assert model.prequential_error_ < 1.03 * min(row["prequential_error"] for row in model.table_)


def test_units_offsets_constants_and_copies_change_nothing():
    expected = ForgettingRegressor(rates=GRID[5]).predict_then_fit(ROWS, LABELS)
    awkward = np.column_stack([ROWS * [1e-9, 1e12, 1] + [0, 0, 1e9], ROWS[:, 0], [0.1] * 700])
    said = ForgettingRegressor(rates=GRID[5]).predict_then_fit(awkward, LABELS)
    assert_allclose(said[100:], expected[100:], atol=1e-3)


@pytest.mark.parametrize("jitter", [0, 1e-9])
def test_a_long_stretch_without_excitation(jitter):
    chance = np.random.default_rng(0)
    rows = chance.normal(size=(30_000, 3))
    rows[500:-500] = 0.7 + jitter * rows[500:-500]
    labels = rows @ [1, 2, 3] + chance.normal(0, 0.1, len(rows))
    for rate in (GRID[0], GRID[5], None):
        model = ForgettingRegressor(rates=rate)
        errors = (model.predict_then_fit(rows, labels) - labels)[10:]
        assert np.abs(errors).max() < 20
        assert np.median(np.abs(errors[-400:])) < 0.2


@pytest.mark.parametrize(
    ("options", "rows", "cause"),
    [
        ({"rates": 0.99}, ROWS, "could be α or 1 − α"),
        ({"ridge": 0}, ROWS, "ridge"),
        ({"memory": 1}, ROWS, "memory"),
        ({}, ROWS * 1e200, "in size"),
        ({}, np.zeros((700, 201)), "200 features"),
    ],
)
def test_errors_name_the_cause(options, rows, cause):
    with pytest.raises(InputError, match=cause):
        ForgettingRegressor(**options).fit(rows, LABELS)


@pytest.fixture
def choose(tmp_path, capsys):
    def run(frame, *options):
        frame.to_csv(path := tmp_path / "data.csv", index=False)
        return main(["choose", str(path), "--label", "y", *options]), *capsys.readouterr()

    return run


FRAME = pd.DataFrame(ROWS, columns=[*"abc"]).assign(y=LABELS)


def test_the_command_gives_what_the_regressor_does(choose, tmp_path):
    found = json.loads(choose(FRAME, "--json")[1], parse_constant=pytest.fail)
    model = ForgettingRegressor().fit(ROWS, LABELS)
    assert found["prequential_error"] == approx(model.prequential_error_)
    assert model.rate_.in_every_convention().items() <= found.items()
    assert (found["task"], found["bound"], found["recent_error_bound"]) == (
        "regression",
        None,
        None,
    )
    assert "no certified bound" in choose(FRAME, "--plot", str(tmp_path / "rates.svg"))[1]
    assert "mean squared error" in (tmp_path / "rates.svg").read_text(encoding="utf-8")


def test_categories_and_empty_cells(choose):
    shop = np.random.default_rng(0).integers(0, 3, 700)
    frame = FRAME.assign(shop=np.array([*"pqr"])[shop], y=LABELS + 10 * (shop == 1))
    frame.loc[[0, 90], "a"] = frame.loc[5, "y"] = np.nan
    found = json.loads(choose(frame, "--json")[1])
    assert (found["empty_cells"], found["unlabelled_rows"]) == (2, 1)
    assert found["prequential_error"] < 0.35


def test_the_command_names_what_is_wrong(choose):
    assert "is for classes" in choose(FRAME, "--method", "valid")[2]
    assert "over 8 rows" in choose(FRAME[:8])[2]
