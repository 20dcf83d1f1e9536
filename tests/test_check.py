"""The public door: what `check` reads, refuses and returns."""

from fractions import Fraction

import pytest

from vcforget import check
from vcforget.errors import InputError
from vcforget.syntax.parser import parse


@pytest.mark.parametrize(
    ("claim", "hypotheses", "status"),
    [
        ("Eq(0.1 + 0.2, 0.3)", [], "proved"),
        ("x^2 >= 0", [], "proved"),
        ("\ufeff  (x**2\r\n >= 0)\r\n", [], "proved"),
        ("Eq(0**0, 1)", [], "proved"),
        ("log(1 + 1/10**12) <= 0", [], "refuted"),
        ("Eq(x/x, 1)", [], "undefined"),
        ("Eq(sqrt(x)**2, x)", [], "undefined"),
        ("Eq(exp(log(x)), x)", ["x > 0"], "proved"),
        ("Implies(x > 1, x > 2)", [], "refuted"),
        ("Ne(x**2, 2)", [], "refuted"),
        ("Eq(ℓ, l)", [], "refuted"),
        ("tanh(1) < 1", [], "proved"),
        ("factorial(x) >= 1", ["x > 0"], "unknown"),
    ],
)
def test_status(claim, hypotheses, status):
    assert check(claim, given=hypotheses).status == status


def test_integers_differ_from_reals():
    assert check("n >= 1", given=["n > 0"], integers=["n"]).status == "proved"
    assert 0 < check("n >= 1", given=["n > 0"]).witness["n"] < 1


def test_a_name_is_kept_as_typed():
    assert check("ℓ**2 >= ℓ", integers=["ℓ"]).status == "proved"


def test_a_lone_string_is_one_hypothesis():
    assert check("x > 0", given="x > 1").status == "proved"


def test_a_verdict_is_not_a_truth_value():
    with pytest.raises(TypeError, match="status"):
        bool(check("x > x"))


def test_contradictory_hypotheses_prove_nothing():
    with pytest.raises(InputError, match="contradict"):
        check("1 < 0", given=["x > 1", "x < 0"])


def test_decimals_are_exact():
    assert parse("x < 0.1").args[1].value == Fraction(1, 10)


def test_text_is_never_run(tmp_path):
    mark = tmp_path / "ran"
    with pytest.raises(InputError):
        check(f"__import__('pathlib').Path({str(mark)!r}).touch() > 0")
    assert not mark.exists()


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("", "empty"),
        ("x + 1", "relation"),
        ("x <", "syntax"),
        ("sin(x) < 2", "not a known function"),
        ("x < 1 # or not", "#"),
        ("x <= oo", "not a real number"),
        ("9**9**9**9 > 0", "too large"),
        ("x" * 3000 + " > 0", "characters"),
        ("-" * 100 + "x > 0", "deep"),
        ("x > 1\n-5 < x", "lines"),
        ("GoldenRatio > 1", "constant"),
        ("cosh(" * 25 + "x" + ")" * 25 + " < 0", "operations"),
        (None, "text"),
    ],
)
def test_errors_name_the_cause(claim, cause):
    with pytest.raises(InputError, match=cause):
        check(claim)
