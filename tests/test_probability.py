"""`check` decides claims about probability unaided. The variants are model-written."""

import json
from pathlib import Path

import pytest

from vcforget import check

DATA = Path(__file__).parent / "data"
CLAIMS, VARIANTS = (
    [*map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines())]
    for name in ("probability", "probability_variants")
)


def verdict(case, *, without=()):
    given = [p for p in case["given"] if p not in without]
    declared = {kind: case[kind] for kind in ("integers", "random", "functions")}
    return check(case["claim"], given, **declared)


@pytest.mark.parametrize("case", CLAIMS + VARIANTS, ids=lambda case: case["name"])
def test_each_claim_has_its_verdict(case):
    found = verdict(case)
    assert found.status == {"true": "proved", "false": "refuted"}[case["truth"]], found.reason


def test_hoeffding_with_forgetting_needs_independence():
    (case,) = (case for case in CLAIMS if case["name"] == "hoeffding_with_forgetting")
    assert verdict(case, without=["Independent(Z)"]).status == "refuted"


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        ("E[X**2] >= 0", ["E[X] < oo"], "E[X²] < ∞"),
        ("E[X] >= 0", ["X >= 0"], "E[X] < ∞"),
    ],
)
def test_a_mean_that_may_not_be_finite_is_named(claim, given, advice):
    found = check(claim, given, random="X")
    assert found.status == "unknown"
    assert found.reason.endswith(f"add the hypothesis {advice}")


def test_an_integer_may_be_both_a_bound_and_the_end_of_a_range():
    given = ["n >= 1", "Sum(E[X[i]], (i, 1, n)) <= n", "ForAll(X[i] >= 0, (i, 1, n))"]
    found = check("Pr(Sum(X[i], (i, 1, n)) >= 2*n) <= 1/2", given, integers="n", random="X")
    assert found.status == "proved", found.reason
