"""`check` on the labelled claims."""

import json
from pathlib import Path

import pytest
import sympy

from vcforget import check
from vcforget.kernel.language import all_of
from vcforget.kernel.terms import substitute
from vcforget.syntax.parser import parse
from vcforget.syntax.sympy_bridge import Bridge

STATUS = {"true": "proved", "false": "refuted", "undefined": "undefined"}
FILES = ("obligations", "traps", "reach", "lemmas")
BEYOND_REACH = {
    "half_life_rounding",
    "compound_rate",
    "log_product",
    "transcendental_root",
    "mu_loglog",
    "kearns_saul",
}


def cases(name):
    lines = (Path(__file__).parent / "data" / f"{name}.jsonl").read_text().splitlines()
    return [pytest.param(case, id=f"{name}-{case['name']}") for case in map(json.loads, lines)]


@pytest.mark.parametrize("case", [case for name in FILES for case in cases(name)])
def test_verdict_agrees_with_the_label(case):
    verdict = check(case["claim"], given=case["given"], integers=case["integers"])
    allowed = {STATUS[case["truth"]], *(["unknown"] if case["name"] in BEYOND_REACH else [])}
    assert verdict.status in allowed
    if verdict.status in ("refuted", "undefined"):
        texts = [case["claim"], *case["given"]]
        variables = all_of(*(parse(text, case["integers"]) for text in texts)).free
        assert set(verdict.witness) == {v.value for v in variables}
        assert not any(value.has(sympy.Float) for value in verdict.witness.values())
    else:
        assert verdict.witness is None


def test_a_witness_is_false_in_sympy_too():
    claim = parse("(1 - a)**n >= exp(-a*n)", ["n"])
    witness = check("(1 - a)**n >= exp(-a*n)", ["0 < a < 1", "n >= 0"], ["n"]).witness
    point = {v: Bridge().to_term(witness[v.value]) for v in claim.free}
    left, right = map(Bridge().to_sympy, substitute(claim, point).args)
    assert (left - right).evalf(50) < 0
