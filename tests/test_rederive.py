"""Re-deriving the bound from other ingredients."""

import math

import numpy as np
import pytest
import sympy

from vcforget import rederive, width
from vcforget.proofs import FALSE, InputError
from vcforget.rederiving import weights as reading_weights

i, N, x, V, r, d, s, T, variance, largest = sympy.symbols("i N x V r d s T variance largest")
BERNSTEIN = sympy.exp(-(x**2) / (2 * (variance + largest * x / 3)))


@pytest.mark.parametrize(
    ("ingredients", "arguments", "same_as"),
    [
        ({}, {"h": 10, "alpha": 1e-3}, {"h": 10, "alpha": 1e-3}),
        ({"weights": "finite"}, *[{"h": 3, "alpha": 1e-3, "samples": 3000}] * 2),
        ({"weights": "window"}, {"h": 3, "samples": 900}, {"h": 3, "alpha": 1e-20, "samples": 900}),
        ({"weights": r**i, "given": ["0 < r < 1"]}, {"h": 3, "r": 0.99}, {"h": 3, "alpha": 0.01}),
        ({"weights": 0.99**i}, {"h": 3}, {"h": 3, "alpha": 0.01}),
        (
            {"weights": sympy.S(7), "samples": 400},
            {"h": 3},
            {"h": 3, "alpha": 1e-20, "samples": 400},
        ),
        ({"count": "finite"}, {"size": 50, "alpha": 0.01}, {"growth": 50, "alpha": 0.01}),
        (
            {"count": 2 * d * N},
            {"d": 5, "alpha": 1e-3},
            {"growth": lambda n: 10 * n, "alpha": 1e-3},
        ),
    ],
)
def test_a_proved_bound_agrees_with_width(ingredients, arguments, same_as):
    derivation = rederive(**ingredients)
    assert (derivation.status, derivation.closed_form) == ("proved", True)
    assert set(derivation.rests_on.values()) <= {"cited"}
    by_a = width(**same_as, theorem="A")
    assert derivation.function(**arguments) == pytest.approx(by_a, rel=1e-3)


def test_a_sliding_window_recovers_a_classical_bound():
    window, samples, h = rederive(weights="window"), 1000, 4
    patterns = (3 * samples + h + 1) ** h / math.factorial(h)
    classical = math.sqrt(2 * math.log(patterns / 0.05) / samples)
    assert window.function(h=h, samples=samples, ghosts=samples) == pytest.approx(classical)
    values = {"T": samples, "c": samples, "h": h, "delta": 0.05}
    kappa = window.kappa.subs({symbol: values[symbol.name] for symbol in window.kappa.free_symbols})
    assert float(kappa) == pytest.approx(classical)
    assert r"\log\frac{1}{\delta}" in window.latex


def test_uneven_weights_cost_variance():
    even, falling = (rederive(weights=w, samples=100) for w in (sympy.S.One, 1 / sympy.sqrt(i + 1)))
    assert falling.status == "proved"
    assert all(falling.function(h=[1, 2]) > even.function(h=[1, 2]))


def kappa_for(weights, lags, ghosts, h=3, delta=0.05):
    """Theorem A from the weights themselves, added up in floats."""
    a = weights / weights.sum()
    patterns = h * math.log(2 * lags + ghosts + h + 1) - math.lgamma(h + 1)
    spread = (a**2).sum() + (2 + lags / ghosts) / ghosts
    return math.sqrt(spread * (patterns - math.log(delta)) / 2) + a[lags:].sum()


def value_of(derivation, **values):
    kappa, values = derivation.kappa, {"h": 3, "delta": 0.05, **values}
    return float(kappa.subs({symbol: values[symbol.name] for symbol in kappa.free_symbols}))


@pytest.mark.parametrize(
    ("weight", "given", "values", "slack"),
    [
        (sympy.exp(-i / 1000), [], {}, 1e-9),
        (2 ** (-i / sympy.Symbol("E")), ["E > 0"], {"E": 500}, 1e-9),
        (r**i + 0.999**i / 10, ["0 < r < 1"], {"r": 0.99}, 1e-9),
        ((i + 1) * 0.99**i, [], {}, 1e-9),
        (1 / (i + 1) ** 2, [], {}, 1e-4),
        ((1 + i / 100) ** -s, ["s >= 2"], {"s": 2.5}, 2e-2),
        (1 / (1 + (i / 10) ** 2), [], {}, 1e-2),
    ],
)
def test_endless_weights_are_proved_and_close_to_their_true_sums(weight, given, values, slack):
    derivation = rederive(weights=weight, given=given)
    assert derivation.status == "proved"
    numbers = sympy.lambdify(i, weight.subs(values))(np.arange(4e6))
    true = kappa_for(numbers, lags=9000, ghosts=50_000)
    assert (
        true * (1 - 1e-9) <= value_of(derivation, n=9000, c=50_000, **values) <= true * (1 + slack)
    )


@pytest.mark.parametrize(
    ("weight", "samples", "slack"),
    [
        (T - i, T, 1e-9),
        (sympy.Max(0, 1 - i / T), None, 1e-9),
        (sympy.Piecewise(((T - i) ** 2, i < T), (0, True)), None, 1e-9),
        (1 / (i + 1), T, 0.1),
        ((i + 1) ** -0.3, 5000, 1e-3),
        (0.999**i, 5000, 1e-6),
        (sympy.Min(i + 1, 700), 5000, 1e-6),
    ],
)
def test_windows_are_proved_and_close_to_their_true_sums(weight, samples, slack):
    derivation = rederive(weights=weight, samples=samples)
    assert derivation.status == "proved"
    at_lag = sympy.lambdify(i, weight.subs(T, 5000))
    true = kappa_for(np.array([at_lag(lag) for lag in range(5000)], float), 5000, 50_000)
    assert true * (1 - 1e-9) <= value_of(derivation, T=5000, c=50_000) <= true * (1 + slack)


def test_a_power_below_two_assumes_only_the_integral_test():
    derivation = rederive(weights=(i + 1) ** -1.5)
    assumed = [name for name, status in derivation.rests_on.items() if status != "cited"]
    assert (derivation.status, assumed) == ("conditional", ["your.convergence"])


def test_sums_that_the_kernel_cannot_confirm_are_assumed(monkeypatch):
    assert rederive(weights=(i + 20) * 0.9**i).status == "proved"
    # A line that cannot be proved stands in for sums that are beyond the search.
    monkeypatch.setattr(reading_weights, "each", lambda *_: FALSE)
    derivation = rederive(weights=(i + 21) * 0.9**i)
    assert (derivation.status, derivation.rests_on["your.weights"]) == ("conditional", "assumed")


@pytest.mark.parametrize("name", ["s", "n", "delta", "lags", "lambda"])
def test_a_parameter_of_any_name_comes_back(name):
    rate = sympy.Symbol(name, positive=True)
    kappa = rederive(weights=rate**i, given=[rate < 1]).kappa
    ours = {"n": 700, "c": 5000, "h": 3, "delta": 0.05}
    ours |= {"lags": 700, "ghosts": 5000, "our_delta": 0.05}
    point = {symbol: ours[symbol.name] for symbol in kappa.free_symbols - {rate}} | {rate: 0.99}
    assert float(kappa.subs(point)) == pytest.approx(kappa_for(0.99 ** np.arange(9e3), 700, 5000))
    assert float(kappa.diff(rate).subs(point)) < 0


def test_the_function_reports_its_choices_and_has_an_mpmath_twin():
    rate = sympy.Symbol("delta")
    function = rederive(weights=rate**i, given=["0 < delta < 1"]).function
    point = {"h": 3, "delta": 0.99, "our_delta": 0.01}
    chosen = function.chosen(**point)
    true = kappa_for(0.99 ** np.arange(9e3), chosen["lags"], chosen["ghosts"], delta=0.01)
    assert function(**point) == function(**point, **chosen) == pytest.approx(true, rel=1e-12)
    precise = function.mp(h=3, delta="0.99", our_delta="0.01", digits=40)
    assert float(precise) == pytest.approx(true, rel=1e-12)
    assert precise != float(precise)
    assert 0 < function.accuracy(h=(1, 500), delta=(0.9, 0.999999), points=30).worst_ulp <= 8


@pytest.mark.parametrize(("weights", "samples"), [("exponential", None), (T - i, T)])
def test_a_bernstein_tail(weights, samples):
    derivation = rederive(weights=weights, samples=samples, count="finite", tail=BERNSTEIN)
    assert (derivation.status, derivation.rests_on["your.tail"]) == ("conditional", "assumed")
    a = np.arange(1000, 0, -1) if samples else 0.99 ** np.arange(9e3)
    a, lags, ghosts = a / a.sum(), 1000, 5000
    squares, kappa = (a**2).sum(), value_of(derivation, T=1000, alpha=0.01, n=lags, c=ghosts, G=8)
    point = {x: kappa - squares - a[lags:].sum(), largest: a[0] + 1 / ghosts}
    point[variance] = (squares + (2 + lags / ghosts) / ghosts) / 4
    assert 8 * 2 / squares * float(BERNSTEIN.subs(point)) == pytest.approx(0.05)


def test_a_false_tail_in_the_variance_is_caught():
    tail = sympy.exp(-(x**2) / variance)
    assert rederive(tail=tail).rests_on["your.tail"] == "refuted"


@pytest.mark.parametrize(("constant", "status"), [(2, "assumed"), (2.5, "refuted"), (4, "refuted")])
def test_an_own_tail_is_never_proved_and_a_false_one_is_caught(constant, status):
    derivation = rederive(tail=sympy.exp(-constant * x**2 / V))
    assert (derivation.status, derivation.rests_on["your.tail"]) == ("conditional", status)
    assert f"your.tail ({status})" in repr(derivation)
    assert "Proved" not in derivation._repr_markdown_()


def test_without_a_closed_form_the_root_is_bracketed():
    derivation = rederive(weights="window", count="finite", tail=(1 + x) * sympy.exp(-(x**2) / V))
    arguments = {"size": 8, "samples": 1000, "ghosts": 1000}
    low, high = derivation.bracket(**arguments)
    chances = [8 * 2000 * (1 + each) * math.exp(-(each**2) / 0.004) for each in (low, high)]
    assert not derivation.closed_form
    assert chances[0] > 0.05 >= chances[1] > 0.05 * (1 - 1e-6)
    assert derivation.function(**arguments) == pytest.approx(high + 0.001)


@pytest.mark.parametrize(
    ("ingredients", "cause"),
    [
        ({"weights": "0.9**i"}, "SymPy expression"),
        ({"weights": 1 / (i + 1)}, "do not converge"),
        ({"weights": r**i, "given": ["r > 1"]}, "do not converge"),
        ({"weights": 5 - i, "samples": 10}, "i = 6 is negative"),
        ({"weights": i, "samples": 0}, "samples must"),
        ({"weights": i, "samples": d / 2}, "samples must"),
        ({"weights": sympy.exp(-(i**2)), "samples": 10**6}, "no bound on their sum"),
        ({"weights": 4000 - i, "samples": 5000}, "is negative"),
        ({"weights": i * (d - i), "samples": d}, "all 0, at d = 1"),
        ({"weights": (i + 1) ** -d, "given": ["d > 0"]}, "do not converge at d = "),
        ({"weights": sympy.sin(i)}, "may use arithmetic"),
        ({"tail": d * x}, "only x and V"),
    ],
)
def test_bad_ingredients(ingredients, cause):
    with pytest.raises(ValueError, match=cause):
        rederive(**ingredients)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"h": 3}, "give alpha"),
        ({"h": 3, "alpha": 1.5}, "needs α < 1"),
        ({"h": 2.5, "alpha": 0.1}, "whole number"),
        ({"h": 3, "alpha": 0.1, "size": 2}, "no argument size"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        rederive().function(**arguments)


def test_a_weight_that_looks_like_a_sequence_is_refused():
    a_i, lag = sympy.symbols("a_i i")
    with pytest.raises(InputError, match="a_i does not vary with i"):
        rederive(weights=a_i / 2**lag, given=[a_i > 0])
