"""`check` on sums, series and binomial coefficients: each method, and long witnesses."""

import json
from pathlib import Path

import pytest

from vcforget import check
from vcforget.kernel.terms import term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs import INTEGER, refutation, total, variables
from vcforget.tactics.context import Budget, StuckError
from vcforget.tactics.witnesses.replaying import replay

CLAIMS = Path(__file__).parents[1] / "benchmarks" / "sums.jsonl"
CASES = {case["name"]: case for case in map(json.loads, CLAIMS.read_text().splitlines())}
STATUS = {"true": "proved", "false": "refuted", "undefined": "undefined"}
k, n = variables("k n", INTEGER)


@pytest.mark.parametrize(
    "name",
    [
        "zeta_bound",
        "momentum_lag",
        "reflected_roots",
        "double_geometric",
        "confidence_weights",
        "factorial_tail",
        "log_remainder",
        "poisson_mean",
        "negative_binomial",
        "squares_of_row",
        "geom_two_bases",
        "sauer_polynomial",
        "choose_lower",
        "binomial_mass",
        "pow_div_factorial",
        "add_pow_le",
        "young",
        "two_thirds",
        "alternating_harmonic",
        "root_differences",
        "three_factor",
        "oresme",
        "ascending",
        "product_weierstrass",
        "unit_sum",
        "harmonic_at_most_10",
        "zeta_three_low",
        "sqrt_series_diverges",
    ],
)
def test_it_is_decided(name):
    case = CASES[name]
    assert check(case["claim"], case["given"], case["integers"]).status == STATUS[case["truth"]]


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        ("Sum(b**(n - j), (j, 1, n)) < 1/(1 - b)", ["0 <= b < 1", "n >= 1"], "refuted"),
        ("Sum(k**(-a), (k, 1, n)) <= a/(a - 1)", ["a >= 1", "n >= 1"], "undefined"),
        ("Eq(Sum(x**k/k, (k, 1, oo)), -log(1 - x))", ["-1 <= x <= 1"], "undefined"),
        ("Eq(Sum((-1)**k*binomial(n, k), (k, 0, n)), 0)", ["n >= 0"], "refuted"),
        ("x**n/factorial(n) <= exp(x)", ["n >= 0"], "refuted"),
    ],
)
def test_an_edge_too_far_is_found(claim, given, status):
    assert check(claim, given, ["n"]).status == status


@pytest.mark.parametrize(("most", "length"), [(10, 12367), (100, 10**44)])
def test_a_witness_may_need_a_long_sum(most, length):
    step = refutation("harmonic", total(1 / k, k, 1, n) <= most, given=[n >= 1], at={n: length})
    assert step.status == "refuted"


def test_a_sum_that_is_not_long_enough_is_no_witness():
    statement = Statement((n >= 1,), total(1 / k, k, 1, n) <= 100)
    with pytest.raises(StuckError):
        replay(statement, "refuted", {n: term(10**43)}, Budget(2000))
