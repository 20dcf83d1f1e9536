"""Claims as people type them, and as SymPy objects."""

import os

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Eq, Rational, Sum, Symbol, exp, log, oo

from vcforget import check
from vcforget.errors import InputError
from vcforget.syntax.parser import parse

x, y = sympy.symbols("x y")
a, n = Symbol("a", positive=True), Symbol("n", integer=True, nonnegative=True)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ln(α) ≤ α − 1", "log(α) <= α - 1"),
        ("x² + x⁻¹ ≥ 2·x×y÷3", "x**2 + x**-1 >= 2*x*y/3"),
        ("-x²³ ≠ π", "-(x**23) != pi"),
        ("√x + √(x + 1) = 2*√2", "Eq(sqrt(x) + sqrt(x + 1), 2*sqrt(2))"),
        ("0 < a < 1", "And(0 < a, a < 1)"),
        ("x > 0 ∨ ¬(x > 0)", "Or(x > 0, Not(x > 0))"),
        ("¬(x > 0) & (x < 0)", "And(Not(x > 0), x < 0)"),
        ("Sum(q^i, (i, 0, ∞))\u00a0> 0", "Sum(q**i, (i, 0, oo)) > 0"),
    ],
)
def test_typed_text_reads_like_plain_text(typed, plain):
    assert parse(typed) is parse(plain)


@pytest.mark.parametrize(
    ("claim", "spot", "advice"),
    [
        ("α² ≤ 2α + 1", "α + 1", "needs *"),
        ("x^2 ≤ 2(x + 1)", "2(x", "needs *"),
        ("x^2 ≤ α(1 - α)", "α(1", "needs *"),
        ("x^2 ≤ |x|", "|x|", "Abs"),
        ("n^2 ≤ n! + 1", "! +", "factorial"),
        ("x^2 ≤ √x²", "√x²", "sqrt"),
        ("x²^3 > 0", "²^3", "character"),
        ("x ≥ 0 ∧ x < 1 $", "$", "syntax"),
        ("x < 0,5", "x <", "point"),
        ("x^2 ≤ sin(x)", "sin", "known"),
    ],
)
def test_an_error_points_at_the_spot_as_typed(claim, spot, advice):
    with pytest.raises(InputError) as caught:
        check(claim)
    reason, shown, caret = str(caught.value).splitlines()
    assert advice in reason
    assert shown.strip() == claim
    assert shown[caret.index("^") :].startswith(spot)


@pytest.mark.parametrize(
    ("claim", "hypotheses", "cause"),
    [
        ("α < 1", ["alpha < 1"], "one spelling"),
        ("E > 1", ["E > 0"], "constant"),
        ("e^x >= 1 + x", [], "Euler"),
        ("E > 0", ["E == x - y"], "constant"),
        ("E > 2", [Symbol("E") < 1], "constant"),
        ("not (x > 0) & (x < 0)", [], "use & and"),
        ("4!=25", [], "factorial"),
        ("x != y != x", [], "chain"),
        ("xⁿ > 0", ["x > 0"], "power"),
        ("x < inf", [], "not a real number"),
        (x**2 > 0, [x != 0], "already True"),
        ("log(a) < a", [a > 0], "already True"),
        (Sum(abs(n), (n, -3, 3)) < x, [], "unlike its range"),
        (a > 0, [], "already True"),
        (log(1 + Rational(1, 10**12)) <= 0, [], "already"),
        (x == y, [], "already False"),
        (a > 1, [a < 0], "already False"),
        (x + 1, [], "relation"),
        (sympy.sin(x) < 2, [], "sin"),
        (sympy.sin(x) < 2, [], "not part"),
        (sympy.Function("f", positive=True)(x) < 2, [], "more than real"),
        (x <= oo, [], "not a real number"),
        (x / 3.0 < x, [], "rounded"),
        (Symbol("z", complex=True) ** 2 >= 0, [], "complex"),
        (Symbol("p", prime=True) ** 2 > 5, [], "prime"),
        (Symbol("a") >= a, [], "two different symbols"),
        (Sum(x**n, (n, 0, oo)) > 10**2000, [], "digits"),
        (sympy.Pow(9, sympy.Pow(9, 99, evaluate=False), evaluate=False) > x, [], "too large"),
    ],
)
def test_what_would_mislead_is_refused(claim, hypotheses, cause):
    with pytest.raises(InputError, match=cause):
        check(claim, hypotheses)


def test_a_contradiction_names_only_its_hypotheses():
    with pytest.raises(InputError, match="contradict") as caught:
        check("y > 0", ["y ≥ 3", "x ≥ 1", "y < 9", "exp(x) < 1"])
    assert str(caught.value).split("\n  ")[1:] == ["x ≥ 1", "exp(x) < 1"]


@pytest.mark.parametrize(
    ("claim", "hypotheses", "status"),
    [
        (log(a) <= a - 1, [a > 0], "proved"),
        (log(x) <= x - 1, [], "undefined"),
        ((1 - a) ** n <= exp(-a * n), [a < 1], "proved"),
        ((1 - a) ** n <= exp(-a * n), ["a < 1"], "proved"),
        (n**2 >= n, [], "proved"),
        (a**2 >= a, [], "refuted"),
        (Symbol("k", odd=True) ** 2 > x, [x < 1], "proved"),
        (Symbol("k", positive=False) ** 3 <= 1, [], "proved"),
        (Eq(0.1 * x, x / 10, evaluate=False), [], "proved"),
        (Eq(Sum(a * (1 - a) ** n, (n, 0, oo)), 1), [a < 1], "proved"),
        (sympy.Le(log(1 + Rational(1, 10**12)), 0, evaluate=False), [], "refuted"),
    ],
)
def test_sympy_objects_bring_their_assumptions(claim, hypotheses, status):
    assert check(claim, hypotheses).status == status


@pytest.mark.parametrize(
    "claim", ["y != tanh(1) + log(2)", "log(y^2 + 1) != floor(E)", "y != Sum(log(i), (i, 2, 30))"]
)
def test_a_witness_is_a_sympy_number(claim):
    assert check(claim).witness["y"].is_number


def test_a_verdict_says_what_was_read():
    assert check(x / x + n >= y, ["y < 1"]).read_as == (
        "1 + n ≥ y, for real y and integer n, given n ≥ 0; y < 1"
    )


def test_a_product_too_large_to_expand_is_unknown():
    names = [f"x{k}" for k in range(14)]
    claim = f"{'*'.join(f'(1 + {v})' for v in names)} >= 1 + {' + '.join(names)}"
    assert check(claim, [f"{v} > 0" for v in names]).status in ("proved", "unknown")


FUZZED = int(os.environ.get("VCFORGET_FUZZED", "1500"))
PIECES = [
    *"xn1.e()<=*/-+,α²√≤^|!\0\n ",
    "**",
    "log(",
    "Sum(",
    "Eq(",
    "oo",
    "9" * 30,
    "1e999",
    "not ",
]


@settings(derandomize=True, max_examples=FUZZED, deadline=None, database=None)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.text(max_size=20)))
def test_any_text_parses_or_is_refused(text):
    try:
        sort = parse(text, ["n"]).sort
    except InputError:
        return
    assert sort == "proposition"
