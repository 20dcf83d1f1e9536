"""A seeded share of `benchmarks/restatements.py`, and the claims from real appendices."""

from fractions import Fraction
from random import Random

import pytest
from restatements import ROOT, WAYS, cases, restated, statement_of, tally, verdict

from vcforget import check
from vcforget.kernel.definedness import defined
from vcforget.syntax.reading import read
from vcforget.tactics.screening import truth

STATUS = {"true": "proved", "false": "refuted", "undefined": "undefined"}
CASES = dict(cases())
APPENDICES = {case["name"]: case for _, case in cases([ROOT / "tests/data/appendices.jsonl"])}
SAMPLE = [
    *(f"benchmarks/sums/{name}" for name in ("inv_sqrt_upper", "momentum_lag", "sauer_e")),
    *(f"benchmarks/sums/{name}" for name in ("row_sum", "product_telescopes", "sauer_wrong")),
    *(f"benchmarks/sequences/{name}" for name in ("titu", "contraction", "exchange_triangle")),
    *(f"data/sequences/{name}" for name in ("adagrad_log", "ewma_unrolled", "gibbs")),
    *("data/traps/hoeffding_lemma", "data/reach/karamata"),  # with a factor that is cancelled
]


@pytest.mark.parametrize("name", SAMPLE)
def test_a_claim_restated_in_two_ways_keeps_its_verdict(name):
    statement, used = restated(statement_of(CASES[name]), f"0 {name}")
    assert len(used) == 2
    assert verdict(statement) == STATUS[CASES[name]["truth"]], used


def test_nearly_every_restated_claim_keeps_its_verdict():
    kept, lost = tally(every=4)
    assert kept > 130
    assert kept / (kept + lost) >= 0.98


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("bound", "holds"), [(68, True), (66, False)])
def test_a_restatement_says_the_same(way, bound, holds):
    """At n = 3 the sum is 1 + (4 + 8) + (9 + 18 + 27) = 67."""
    claim = read(f"Sum(Sum(i**2*j, (j, 1, i)), (i, 1, n)) <= {bound}", ["n >= 1"], ["n"])
    changed = [way(claim.statement, Random(seed)) for seed in range(6)]
    assert any(new.claim is not claim.statement.claim for new in changed)
    for new in changed:
        point = {v: Fraction(3 if v.value == "n" else 2) for v in new.variables}
        assert all(truth(p, point) for p in (*new.given, defined(new.claim)))
        assert truth(new.claim, point) is holds


@pytest.mark.parametrize("name", APPENDICES)
def test_a_claim_from_an_appendix_is_decided(name):
    case = APPENDICES[name]
    assert check(case["claim"], case["given"], case["integers"]).status == STATUS[case["truth"]]
