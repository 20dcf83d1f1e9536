"""`width`, `risk_bound` and their relatives."""

import itertools
import math
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom
from simulation import DELTA, against_risk_bound, against_widths

from vcforget import (
    alpha_for_width,
    explain_risk_bound,
    explain_width,
    risk_bound,
    samples_for_width,
    stump_growth,
    width,
)
from vcforget.commands.main import main
from vcforget.formulas import repaired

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


# Theorem D at its best λ, in the same order.
THEOREM_D = [
    *(0.1515, 0.05019, 0.01674, 0.001842, 0.2237, 0.0746, 0.0253, 0.002862),
    *(0.3835, 0.1239, 0.04235, 0.004887, 1.603, 0.3706, 0.1207, 0.01419),
]
# Theorem D with exact sums in Lemma I, at doubling λ. The weighted risk is 0, 0.01 and 0.1, and
# then the same for identical samples.
RISK_TABLE = {
    (1, 1e-2): (0.117, 0.139, 0.247, 0.0765, 0.0915, 0.221),
    (3, 1e-3): (0.0326, 0.0543, 0.166, 0.0209, 0.0363, 0.154),
    (10, 1e-3): (0.0843, 0.104, 0.214, 0.0478, 0.0662, 0.195),
    (10, 1e-4): (0.0111, 0.0298, 0.135, 0.00677, 0.0226, 0.129),
    (100, 1e-4): (0.0804, 0.0996, 0.209, 0.0461, 0.0642, 0.192),
    (100, 1e-6): (0.00135, 0.0149, 0.111, 0.000722, 0.0135, 0.109),
}


@pytest.mark.parametrize(("row", "by_d"), list(zip(TABLE, THEOREM_D, strict=True)))
def test_width_is_nearly_the_best_known(row, by_d):
    dimension, rate, lower, by_a_or_c = row
    a, c, d = (width(h=dimension, alpha=rate, theorem=theorem) for theorem in "ACD")
    assert lower <= width(h=dimension, alpha=rate) == min(a, c, d)
    assert min(a, c) <= 1.02 * by_a_or_c
    assert d == pytest.approx(min(by_d, 1), rel=1e-3)


@pytest.mark.parametrize(("dimension", "rate"), RISK_TABLE)
def test_risk_bound_is_nearly_the_best_known(dimension, rate):
    setting = {"r_emp": [0, 0.01, 0.1], "h": dimension, "alpha": rate}
    found = np.append(risk_bound(**setting), risk_bound(**setting, identical=True))
    assert np.all(found <= 1.05 * np.array(RISK_TABLE[dimension, rate]))


def test_each_theorem_wins_somewhere():
    assert [*explain_width(h=10, alpha=[0.05, 1e-3, 1e-12]).theorem] == ["A", "D", "C"]


def test_no_risk_bound_is_looser_than_a_width_with_theorem_b():
    """That pair, at δ/2 each, was the default of release 0.1.0."""
    rates = np.geomspace(1e-20, 0.4, 60)[:, np.newaxis]
    risks = np.r_[0, np.geomspace(1e-12, 0.1, 12), 0.2, 0.35, 0.5, 0.7, 0.9]
    for h, samples, identical in itertools.product((0, 1, 30), (None, 40, 10**5), (False, True)):
        setting = {"h": h, "alpha": rates, "samples": samples}
        theorems = "AC" if h else "D"
        added = risks + np.min([width(**setting, delta=0.025, theorem=t) for t in theorems], axis=0)
        setting |= {"r_emp": risks, "identical": identical}
        pair = np.minimum(added, risk_bound(**setting, delta=0.025, method="relative"))
        assert np.all(risk_bound(**setting) <= pair * (1 + 1e-9))


def test_the_methods_keep_their_meaning():
    setting = {"h": 10, "alpha": 1e-4}
    absolute = risk_bound(r_emp=0.2, **setting, method="absolute")
    assert absolute == pytest.approx(0.2 + width(**setting), rel=1e-11)
    relative = explain_risk_bound(r_emp=0.01, **setting, method="relative", identical=True)
    assert (relative.theorem, relative.value) == ("B", pytest.approx(0.0320350999497066))


def test_a_choice_that_looks_at_the_data_splits_delta():
    setting = {"r_emp": np.linspace(0, 0.6, 25), "growth": lambda n: (n + 1) ** 10, "alpha": 1e-4}
    halves = [risk_bound(**setting, delta=0.025, method=m) for m in ("absolute", "relative")]
    found = explain_risk_bound(**setting, delta=0.05)
    assert set(found.theorem) == {"A", "B"}
    assert found.value == pytest.approx(np.minimum(*halves), rel=1e-14)
    wholes = [risk_bound(**setting, delta=0.05, method=m) for m in ("absolute", "relative")]
    assert np.all(found.value > np.minimum(*wholes))


@pytest.mark.parametrize("rate", [0.05, 1e-3, 1e-6, 1e-13])
def test_the_data_pick_only_a_rung(rate):
    found = explain_risk_bound(r_emp=np.linspace(0, 1, 101) ** 3, h=3, alpha=rate)
    assert len(set(found.step)) == 1
    assert np.all(np.diff(found.value) >= 0)
    fixed = {n: x for n, x in found.parameters.items() if n not in ("rung", "ghosts")}
    assert all(len(set(values)) == 1 for values in fixed.values())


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


def test_theorem_d_serves_finite_classes_and_stumps():
    stumps, setting = stump_growth(features=10), {"alpha": 1e-3}
    assert width(growth=stumps, **setting) < 0.85 * width(growth=stumps, **setting, theorem="A")
    assert explain_risk_bound(r_emp=0, growth=stumps, **setting).theorem == "D"
    finite = {"r_emp": 0, "growth": 2**40, **setting}
    assert risk_bound(**finite, theorem="D") < 0.65 * risk_bound(**finite)
    assert width(growth=2**2000, alpha=1e-6) == pytest.approx(
        math.sqrt((2000 * math.log(2) + math.log(20)) * 1e-6 / 4), rel=1e-5
    )


@pytest.mark.parametrize(
    "sauer",
    [
        lambda N: (2.718 * N / 100) ** 100,
        lambda N: np.power(np.exp(1) * N / 100, 100),
        lambda N: sum(math.comb(N, k) for k in range(101)),
    ],
)
def test_sauers_bound_as_people_write_it(sauer):
    for rate in (1e-3, 1e-6):
        by_h = width(h=100, alpha=rate, theorem="A")
        assert width(growth=sauer, alpha=rate) == pytest.approx(by_h, rel=0.01)
    # Below N = 100 the first two are no bounds, and so few samples can all be memorised.
    few = {"growth": sauer, "alpha": 0, "samples": np.arange(1, 101)}
    assert np.all(width(**few) == 1)
    assert np.all(risk_bound(r_emp=0, **few) == 1)


def test_a_growth_function_may_overflow_where_it_is_not_needed():
    by_pow = width(growth=lambda N: math.pow(math.e * N / 20, 20), alpha=1e-3)
    assert by_pow == pytest.approx(width(h=20, alpha=1e-3, theorem="A"), rel=0.01)


def test_any_weights():
    geometric = 0.998 ** np.arange(4000)[::-1]
    for theorem in "ACD":
        expected = width(h=3, alpha=0.002, samples=4000, theorem=theorem)
        assert width(h=3, weights=geometric, theorem=theorem) == pytest.approx(expected, rel=1e-4)
    window = {"r_emp": 0.01, "h": 3}
    expected = risk_bound(**window, alpha=0, samples=900)
    for weights in (
        [0] * 50 + [1] * 900,
        np.ones(900, bool),
        np.full(900, 1e308),
        np.full(900, 5e-324),
    ):
        assert risk_bound(**window, weights=weights) == pytest.approx(expected)


def test_weights_are_oldest_first():
    def bias(weights):
        return width(h=0, weights=weights, drift=1e-4) - width(h=0, weights=weights)

    assert bias([0] * 100 + [1] * 101) == pytest.approx(50e-4)
    assert bias([1] * 101 + [0] * 100) == pytest.approx(150e-4)


def test_no_forgetting():
    assert width(h=0, alpha=0, samples=200) == pytest.approx(math.sqrt(math.log(20) / 400))
    found = width(h=5, alpha=[0, 1e-12, 1e-3], samples=2000)
    assert found[0] == pytest.approx(found[1])
    assert found[0] < found[2]


@pytest.mark.parametrize(
    "options",
    [
        {"h": 1},
        {"h": 0, "two_sided": True},
        {"h": 10, "alpha": 0.05},
        {"h": 2, "alpha": 1e-3},
        {"h": 2, "alpha": 1e-3, "theorem": "A"},
    ],
)
def test_the_least_number_of_samples(options):
    counts = np.arange(1, 20_001)
    every = width(samples=counts, **{"alpha": 0, **options})
    for place in (150, 3000, 7000, 9500, every.argmin()):
        target = every[place] * (1 + 1e-12)
        if target < 1:
            assert samples_for_width(width=target, **options) == counts[every <= target][0]


def test_samples_for_a_width_that_a_count_gives_exactly():
    targets = [width(h=3, alpha=0, samples=count) for count in (777, 10**6, 10**11)]
    assert [*samples_for_width(width=targets, h=3)] == [777, 10**6, 10**11]
    with pytest.raises(ValueError, match=r"no number of samples.*0\.0746"):
        samples_for_width(width=0.05, h=3, alpha=1e-3)


def test_the_statement_says_that_the_class_is_countable():
    assert "countable" in explain_width(h=1, alpha=0.1).statement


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
    around = width(h=1, alpha=best * np.array([0.98, 1, 1.02]), drift=1e-9, theorem="C")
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
        ({"growth": lambda points: math.nan}, "growth must"),
        ({"growth": 0.5}, "growth must"),
        ({"growth": "8"}, "growth must"),
        ({"growth": lambda points: math.pow(points, 400)}, "overflows"),
        ({"growth": lambda points: points, "h": None, "theorem": "D"}, "Theorem D needs h"),
        ({"growth": 8, "h": None, "theorem": "C"}, "Theorem C needs h"),
        ({"theorem": "E"}, "theorem must"),
        ({"theorem": "A", "method": "relative"}, "no relative bound"),
        ({"alpha": None}, "give alpha"),
        ({"alpha": 0}, "together with samples"),
        ({"alpha": 1e-305, "samples": 5}, "alpha must"),
        ({"weights": [1, 2]}, "one or the other"),
        ({"alpha": None, "weights": []}, "empty"),
        ({"alpha": None, "weights": [1, -1]}, "negative"),
        ({"alpha": None, "weights": [1, math.inf]}, "finite"),
        ({"alpha": None, "weights": [math.nan]}, "finite"),
        ({"alpha": None, "weights": [0, 0]}, "all be 0"),
        ({"alpha": None, "weights": [[1, 2]]}, "one list"),
        ({"alpha": None, "weights": ["1"]}, "weights must be a number"),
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
    printed, ours, slack = against_widths(h=10, alpha=1e-3, runs=300)
    assert printed > 5 * DELTA
    assert ours <= DELTA
    assert 1 < slack < 2


def test_in_simulation_the_risk_bound_holds_down_to_no_errors():
    fails, slack = against_risk_bound(1e-2, 100, identical=True)
    assert fails <= DELTA
    assert 1 < slack < 2


@pytest.mark.parametrize("options", [{}, {"theorem": "D"}, {"theorem": "D", "identical": True}])
def test_the_exact_chance_of_failure_of_one_model(options):
    """The bound fails for a risk just above it, if there are so few errors or fewer."""
    errors = np.arange(300)
    bounds = risk_bound(r_emp=errors / 300, h=0, alpha=0, samples=300, **options)
    assert DELTA / 20 < binom.cdf(errors, 300, bounds).max() <= DELTA


def test_the_manual_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[1] / "docs" / "bounds.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.S))
    code, figures = re.subn(
        r"^(vcforget.*)  # ([\d.]+).*", r"shown.append((\1, \2))", code, flags=re.M
    )
    namespace = {"shown": []}
    exec(code, namespace)  # noqa: S102
    found, shown = zip(*namespace["shown"], strict=True)
    assert (figures, found) == (9, pytest.approx(shown, rel=0.012))
    monkeypatch.chdir(tmp_path)
    Path("weights.txt").write_text("1\n2\n")
    commands = re.findall(r"^vcforget (bound [^#]*)", page, re.M)
    assert [main(command.split()) for command in commands] == [0, 0, 0]
