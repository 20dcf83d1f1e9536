"""A seeded share of `benchmarks/random_claims.py`."""

import pytest
import sympy
from random_claims import Case, audit, case

from vcforget import Verdict


def test_no_verdict_on_a_random_claim_is_wrong():
    cases = [*map(case, range(60))]
    verdicts = [(found, found.verdict()) for found in cases]
    audits = [audit(*pair) for pair in verdicts if pair[1].status != "unknown"]
    assert "WRONG" not in audits
    assert audits.count("confirmed") >= 50


@pytest.mark.parametrize(
    ("status", "x"), [("proved", None), ("refuted", 1), ("refuted", -1), ("undefined", 5)]
)
def test_the_audit_catches_a_wrong_verdict(status, x):
    found = Case(["x"], [("<", ("-", "x", "x"), "x")], ("<", ("log", "x"), ("/", "x", "x")))
    witness = x and {"x": sympy.Integer(x)}
    assert audit(found, Verdict(status, "", witness)) == "WRONG"
