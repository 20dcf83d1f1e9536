"""Re-deriving the bound from other ingredients."""

import math

import pytest
import sympy

from vcforget import rederive, width

i, N, x, V, r, d = sympy.symbols("i N x V r d")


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
    assert derivation.function(**arguments) == pytest.approx(width(**same_as), rel=1e-3)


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


def test_sums_that_the_kernel_cannot_confirm_are_assumed():
    derivation = rederive(weights=1 / ((i + 1) * (i + 2)))
    assert (derivation.status, derivation.rests_on["your.weights"]) == ("conditional", "assumed")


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
        ({"weights": i, "samples": 10**6}, "samples must"),
        ({"weights": sympy.sin(i)}, "may use arithmetic"),
        ({"count": V * N}, "another name"),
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
