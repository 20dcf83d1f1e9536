"""`width`, `risk_bound` and their relatives."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from simulation import DELTA, failure_rates

from vcforget import alpha_for_width, explain_risk_bound, explain_width, risk_bound, width
from vcforget.derivations import general
from vcforget.derivations.repaired import definitions, finite_history, forgetting
from vcforget.derivations.setting import alpha, delta, h, n, r_emp
from vcforget.formulas import repaired
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.terms import substitute, subterms
from vcforget.syntax.matching import replace
from vcforget.tactics.screening import middle

# At δ = 0.05: h, α, a certified lower bound on any valid width, and the better of Theorem C and
# Theorem A with exact sums and a full search over its parameters.
TABLE = [
    *((1, 1e-2, 0.0526, 0.1787), (1, 1e-3, 0.02096, 0.06167)),
    *((1, 1e-4, 0.007382, 0.02101), (1, 1e-6, 0.0007835, 0.002235)),
    *((3, 1e-2, 0.07765, 0.273), (3, 1e-3, 0.02641, 0.09655)),
    *((3, 1e-4, 0.008541, 0.03344), (3, 1e-6, 0.0008619, 0.003512)),
    *((10, 1e-2, 0.1381, 0.4503), (10, 1e-3, 0.04984, 0.1633)),
    *((10, 1e-4, 0.01639, 0.05741), (10, 1e-6, 0.001666, 0.006132)),
    *((100, 1e-2, 0.634, 1.141), (100, 1e-3, 0.1456, 0.4464)),
    *((100, 1e-4, 0.05227, 0.1625), (100, 1e-6, 0.005493, 0.01895)),
]


@pytest.mark.parametrize(("dimension", "rate", "lower", "best"), TABLE)
def test_width_is_nearly_the_best_known(dimension, rate, lower, best):
    assert lower <= width(h=dimension, alpha=rate) <= 1.02 * best


def in_arb(t, values):
    closed = substitute(t, {v: Fraction(x) for v, x in values.items()})
    return float(middle(Evaluator().value(closed, {})))


def bound_in(step):
    """What a proved theorem compares the risk or the deviation with."""
    event = next(part for part in subterms(step.statement.claim) if part.op == "exists")
    return event.args[0].args[1].args[1]


@pytest.mark.parametrize(
    ("samples", "step"), [(None, forgetting.version_a), (900, finite_history.version_a)]
)
def test_width_is_the_proved_theorem_at_the_reported_parameters(samples, step):
    found = explain_width(h=3, alpha=0.004, samples=samples)
    chosen = {n: found.parameters["lags"], definitions.c: found.parameters["ghosts"]}
    exact = in_arb(bound_in(step), {h: 3, alpha: 0.004, delta: 0.05, definitions.T: 900, **chosen})
    assert found.theorem == "A"
    assert exact <= found.value <= exact * (1 + 1e-9)


@pytest.mark.parametrize(
    ("options", "step"),
    [
        ({}, forgetting.version_b),
        ({"identical": True}, forgetting.version_b_identical),
        ({"samples": 900}, finite_history.version_b),
    ],
)
def test_risk_bound_is_the_proved_theorem_at_the_reported_parameters(options, step):
    found = explain_risk_bound(r_emp=0.001, h=3, alpha=0.001, **options)
    weights = definitions.finite() if "samples" in options else definitions.exponential()
    bound = replace(bound_in(step), substitute(general.R_emp, weights), r_emp)
    chosen = {n: found.parameters["lags"], definitions.m: found.parameters["ghosts"]}
    exact = in_arb(
        bound, {r_emp: 0.001, h: 3, alpha: 0.001, delta: 0.025, definitions.T: 900, **chosen}
    )
    assert found.theorem == "B"
    assert exact <= found.value <= exact * (1 + 1e-9)


def test_a_choice_that_looks_at_the_data_splits_delta():
    setting = {"r_emp": np.linspace(0, 0.6, 25), "h": 10, "alpha": 1e-4}
    halves = [risk_bound(**setting, delta=0.025, method=m) for m in ("absolute", "relative")]
    found = explain_risk_bound(**setting, delta=0.05)
    assert set(found.theorem) == {"A", "B"}
    assert np.array_equal(found.value, np.minimum(*halves))
    wholes = [risk_bound(**setting, delta=0.05, method=m) for m in ("absolute", "relative")]
    assert np.all(found.value > np.minimum(*wholes))


@pytest.mark.parametrize("method", ["absolute", "relative"])
@pytest.mark.parametrize("samples", [None, 5000])
def test_parameters_do_not_depend_on_the_data(method, samples):
    found = explain_risk_bound(
        r_emp=[0, 0.01, 0.5], h=10, alpha=1e-3, samples=samples, method=method
    )
    assert all(len(set(values)) == 1 for values in found.parameters.values())


def test_one_fixed_model_gets_hoeffdings_width():
    found = explain_width(h=0, alpha=0.01)
    assert found.theorem == "Hoeffding"
    assert found.value == pytest.approx(math.sqrt(0.01 / 1.99 * math.log(20) / 2))


def test_a_finite_class_gets_the_union_bound():
    assert width(growth=50, alpha=0.01) == pytest.approx(
        width(h=0, alpha=0.01, delta=0.001), rel=1e-4
    )


def test_a_growth_function_helps_where_it_is_smaller():
    own = width(growth=lambda points: 2 * 10 * max(points, 1), alpha=1e-3)
    assert width(h=1, alpha=1e-3) < own < width(h=6, alpha=1e-3)
    assert width(h=1, growth=lambda points: (points + 1) ** 9, alpha=1e-3) == width(h=1, alpha=1e-3)


def test_a_finite_history():
    assert width(h=3, alpha=1e-3, samples=10**9) == pytest.approx(width(h=3, alpha=1e-3), rel=1e-6)
    assert width(h=3, alpha=1e-3, samples=500) > width(h=3, alpha=1e-3)
    assert width(h=0, alpha=1e-300, samples=200) == pytest.approx(math.sqrt(math.log(20) / 400))


def test_both_sides_cost_half_of_delta_each():
    assert width(h=3, alpha=1e-3, two_sided=True) == width(h=3, alpha=1e-3, delta=0.025)


def test_identical_samples_are_not_assumed_unless_stated():
    setting = {"r_emp": 0.01, "h": 10, "alpha": 1e-4}
    assert risk_bound(**setting, identical=True) < risk_bound(**setting)
    assert "identically" not in explain_risk_bound(**setting).statement


def test_drift_adds_the_mean_lag_and_has_a_best_rate():
    found = explain_width(h=1, alpha=1e-3, drift=1e-5)
    assert found.value == pytest.approx(width(h=1, alpha=1e-3) + 999e-5)
    assert "newest" in found.statement
    best = repaired.best_alpha(capacity=repaired.log_free_capacity(h=1, delta=0.05), drift=1e-9)
    around = width(h=1, alpha=best * np.array([0.98, 1, 1.02]), drift=1e-9)
    assert around.argmin() == 1


def test_bounds_are_clipped_and_then_called_vacuous():
    found = explain_width(h=100, alpha=[0.01, 1e-4])
    assert (found.value[0], *found.vacuous) == (1, True, False)
    assert risk_bound(r_emp=1, h=1, alpha=1e-6) == 1


@pytest.mark.parametrize(
    "options", [{"h": 10}, {"h": 0}, {"growth": 8}, {"h": 3, "samples": 10**5}]
)
def test_the_inverse_question(options):
    rate = alpha_for_width(width=0.1, **options)
    assert width(alpha=rate, **options) <= 0.1 < width(alpha=rate * 1.001, **options)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    dimension=st.sampled_from([0, 1, 7, 10**9]),
    rate=st.floats(-300, -1e-15).map(lambda x: 10**x),
    chance=st.floats(-300, -1e-15).map(lambda x: 10**x),
    samples=st.sampled_from([None, 1, 50, 10**18]),
    estimate=st.floats(0, 1),
)
def test_any_setting_gives_a_bound_and_arrays_agree(dimension, rate, chance, samples, estimate):
    setting = {"h": dimension, "delta": chance, "samples": samples}
    assert 0 < width(alpha=rate, **setting) <= 1
    value = risk_bound(r_emp=estimate, alpha=rate, **setting)
    assert estimate <= value <= 1
    assert risk_bound(r_emp=estimate, alpha=[rate, 0.5], **setting)[0] == pytest.approx(
        value, rel=1e-6
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"alpha": 1}, "alpha must"),
        ({"delta": math.nan}, "delta must"),
        ({"h": -1}, "h must"),
        ({"h": None}, "give h"),
        ({"samples": 0}, "samples must"),
        ({"r_emp": 1.1}, "r_emp must"),
        ({"growth": lambda points: 0}, "growth must"),
        ({"identical": "False"}, "True or False"),
        ({"identical": True, "drift": 0.1}, "cannot drift"),
        ({"method": "best"}, "method must"),
        ({"h": [1, 2], "alpha": [0.1, 0.2, 0.3]}, "broadcast"),
    ],
)
def test_bad_input(change, cause):
    with pytest.raises(ValueError, match=cause):
        risk_bound(**{"r_emp": 0.1, "h": 3, "alpha": 0.01, **change})


def test_in_simulation_the_printed_bound_fails_and_ours_holds():
    printed, ours = failure_rates(h=10, alpha=1e-3, runs=300)
    assert printed > 5 * DELTA
    assert ours <= DELTA
