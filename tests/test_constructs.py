"""Sequences, ranges, pieces and calculus: read from text and from SymPy, and written back."""

import math

import pytest
import sympy
from sympy import (
    Derivative,
    Eq,
    Idx,
    IndexedBase,
    Integral,
    Le,
    Limit,
    Lt,
    Piecewise,
    Product,
    Sum,
    Symbol,
    exp,
    log,
    oo,
    sqrt,
)
from sympy.codegen.cfunctions import expm1, log1p, log2, log10

from vcforget import check, generate
from vcforget.errors import InputError
from vcforget.kernel.terms import subterms
from vcforget.proofs import theorem
from vcforget.syntax.parser import parse, parse_number
from vcforget.syntax.printing import as_latex, as_text
from vcforget.syntax.reading import read
from vcforget.syntax.sympy_bridge import as_sympy, as_term

x, y, p = *sympy.symbols("x y"), Symbol("p", positive=True)
i, j, n = sympy.symbols("i j n", integer=True)
a, k = IndexedBase("a"), Idx("k")

SPELLINGS = [
    ("Sum(a[i], (i, 1, n))", Sum(a[i], (i, 1, n)), "Σ[i=1..n] a[i]", r"\sum_{i=1}^{n} a_{i}"),
    ("Sum(a[k], (k, 1, n))", Sum(a[k], (k, 1, n)), "Σ[k=1..n] a[k]", "a_{k}"),
    ("Product(a[i], (i, 1, n))", Product(a[i], (i, 1, n)), "Π[i=1..n] a[i]", r"\prod_{i=1}^{n}"),
    ("Product(a[i], (i, 1, oo))", Product(a[i], (i, 1, oo)), "Π[i=1..∞] a[i]", r"^{\infty}"),
    (
        "Sum(i*j, (j, 1, i), (i, 1, n))",
        Sum(i * j, (j, 1, i), (i, 1, n)),
        "Σ[i=1..n] Σ[j=1..i] i·j",
        r"\sum_{i=1}^{n} \sum_{j=1}^{i}",
    ),
    ("Sum(2**i, (i, -oo, 0))", Sum(2**i, (i, -oo, 0)), "Σ[i≥−0] 2^(−i)", r"\infty"),
    (
        "Piecewise((x, x > 0), (y, True))",
        Piecewise((x, x > 0), (y, True)),
        "(x if x > 0, else y)",
        r"\text{ if }",
    ),
    ("Piecewise((x, x > 0))", Piecewise((x, x > 0)), "(x if x > 0)", r"\text{ if }"),
    ("diff(x**3, x, 2)", Derivative(x**3, x, 2), "d/dx (d/dx x³)", r"\frac{\mathrm{d}}"),
    ("Integral(x, (x, 0, y))", Integral(x, (x, 0, y)), "∫[x=0..y] x", r"\int_{0}^{y} x"),
    (
        "Integral(exp(x), (x, -oo, 0))",
        Integral(exp(x), (x, -oo, 0)),
        "∫[x=−∞..0] exp(x)",
        r"\int_{-\infty}^{0}",
    ),
    ("Integral(log(p), (p, 0, 1))", Integral(log(p), (p, 0, 1)), "∫[p=0..1] log(p)", r"\int_{0}"),
    ("Limit(1/n, n, oo)", Limit(1 / n, n, oo), "lim[n→∞] 1/n", r"\lim_{n \to \infty}"),
    ("Limit(a[x], x, oo)", Limit(a[x], x, oo), "lim[x→∞] a[x]", "a_{x}"),
    ('Limit(sqrt(x), x, y, "+")', Limit(sqrt(x), x, y), "lim[x→y⁺] √x", r"y{}^+"),
    ('Limit(x, x, 0, dir="-")', Limit(x, x, 0, "-"), "lim[x→0⁻] x", r"0{}^-"),
    ('Limit(x, x, 0, "+-")', Limit(x, x, 0, "+-"), "lim[x→0] x", r"\lim_{x \to 0}"),
    ("gamma(n)", sympy.gamma(n), "(n − 1)!", "!"),
    ("log2(x)", log2(x), "log(x)/log(2)", r"\frac"),
    ("log10(x)", log10(x), "log(x)/log(10)", r"\frac"),
    ("log(x, 3)", log(x, 3, evaluate=False), "log(x)/log(3)", r"\frac"),
    ("log1p(x)", log1p(x), "log(1 + x)", r"\log"),
    ("expm1(x)", expm1(x), "exp(x) − 1", r"\exp"),
]


@pytest.mark.parametrize(("text", "e", "shown", "latex"), SPELLINGS, ids=[s[0] for s in SPELLINGS])
def test_text_and_sympy_give_one_term_which_is_written_back(text, e, shown, latex):
    t = parse_number(text, ["n"])
    assert as_term(e) is t
    assert as_text(t) == shown
    assert latex in as_latex(t)
    back = as_sympy(t, indexed=True)
    assert as_term(back) is t
    assert sympy.latex(back)


@pytest.mark.parametrize(
    ("text", "e"),
    [
        ("Sum(a[i], (i, 1, oo)) < oo", Lt(Sum(a[i], (i, 1, oo)), oo, evaluate=False)),
        ("Eq(Limit(x, x, oo), oo)", Eq(Limit(x, x, oo), oo, evaluate=False)),
        ("Eq(Limit(log(x), x, 0), -oo)", Eq(Limit(log(x), x, 0), -oo, evaluate=False)),
    ],
)
def test_infinity_may_be_one_side_of_a_relation(text, e):
    assert as_term(e) is parse(text)
    assert as_sympy(parse(text), indexed=True) == e


def test_a_derivative_may_be_taken_at_a_point():
    e = Derivative(exp(x * y), x).subs(x, 0)
    assert as_text(as_term(e)) == "(d/dx exp(x·y) at x = 0)"
    assert as_sympy(as_term(e)).doit() == y


def test_a_step_about_a_sequence_is_in_sympys_own_classes():
    step = theorem("indexed", "Sum(a[i], (i, 1, 1)) >= a[1]")
    assert step.claim.lhs == Sum(a[i], (i, 1, 1))
    assert step.claim.rhs.subs(a[1], 3) == 3


@pytest.mark.parametrize(
    "b",
    [
        IndexedBase("b", positive=True),
        IndexedBase(Symbol("b", positive=True)),
        IndexedBase(Symbol("b", real=True), positive=True),
    ],
)
def test_what_is_declared_of_a_sequence_holds_for_each_term(b):
    assert str(read(b[1] > x)).endswith("given ∀i: b[i] > 0")


def at_most_one(e):
    return Le(e, 1, evaluate=False)


@pytest.mark.parametrize(
    ("claim", "given", "cause"),
    [
        ("Sum(a_i, (i, 1, n)) >= 0", [], r"Write a\[i\]"),
        ("Product(aᵢ, (i, 1, n)) >= 0", [], r"Write a\[i\]"),
        ("x > 0", ["ForAll(a_i > 0, (i, 1, n))"], r"Write a\[i\]"),
        ("Sum(a[i], (i, 1, n)) >= 0", ["a[i] >= 0"], r"ForAll\(a\[i\] >= 0, \(i, 1, n\)\)"),
        (Sum(a[i], (i, 1, n)) >= 0, [a[i] >= 0], r"ForAll\(a\[i\] >= 0, \(i, 1, n\)\)"),
        ("a[1] > a", [], "both a number and a sequence"),
        (a[1] > Symbol("a"), [], "both a number and a sequence"),
        ("a[x] > 0", [], "list x in `integers`"),
        ("a[1][2] > 0", [], "a name with its indices"),
        (a[i, j] > a[i], [], "as many indices"),
        ("β₁ < β1 + 1", [], "one spelling"),
        ("diff(y, x) == 0", [], "does not vary"),
        ("diff(n**2, n) > 0", [], "real variable"),
        ("Sum(i*j, (i, 1, n), (j, 1, i)) > 0", [], "swap them"),
        (at_most_one(Sum(i * j, (i, 1, n), (j, 1, i))), [], "swap them"),
        ("Integral(x, x) > 0", [], "write an integral"),
        (at_most_one(Integral(x, x)), [], "both ends"),
        ("Integral(x, (x, oo, 0)) > 0", [], "other way round"),
        ("Limit(1/n, n, 0) > 0", [], "only to oo"),
        (at_most_one(Integral(abs(p), (p, -1, 1))), [], "unlike its range"),
        (at_most_one(Limit(abs(p) / p, p, 0, "-")), [], "unlike its range"),
        (at_most_one(a[Idx("m", (1, 3))]), [], "has a range"),
        (a[1] > IndexedBase("a", positive=True)[2], [], "two different symbols"),
        ("oo - oo > 0", [], "not a real number"),
        ("diff(x*y, (x, y)) == 1", [], "must be a number"),
        ("gamma(n + 1) >= 1", ["0 < gamma < 1", "n >= 0"], "both a variable and a function"),
        ("ForAll(x**2 >= x, (x, 0, 1))", [], "If it is real"),
        ("y > 0", ["ForAll(y >= t - t**2, (t, -oo, oo))"], "If it is real"),
        ("exp[-n] <= 1", ["n >= 0"], "round brackets"),
        ("Not(Sum(1/k, (k, 1, oo)) < oo)", [], "of its own"),
        ("Not(Limit(-x, x, oo) == oo)", [], "of its own"),
        ("x < 1", ["Or(Sum(x**k, (k, 0, oo)) < oo, x > 2)"], "of its own"),
        ("Piecewise((1, Sum(x**k, (k, 0, oo)) < oo), (0, True)) >= 0", [], "of its own"),
        ("Integral(p*q, (p, 0, 1)) == q/2", ["p + q == 1"], "q does not vary with p"),
        ("Limit(1, x, 1/y) == 1", [], "does not vary"),
        ("Limit(" * 5 + "x" + ", x, oo)" * 5 + " > 0", [], "limits may nest"),
        (at_most_one(Limit(1 / x, x, oo)), [Symbol("x", integer=True) > 0], "two different"),
        (at_most_one(IndexedBase(sympy.Array([1, 2]))[n]), [], "a name with an index"),
    ],
)
def test_what_would_mislead_is_refused(claim, given, cause):
    with pytest.raises(InputError, match=cause):
        check(claim, given, ["n"])


@pytest.mark.parametrize(
    ("text", "sorts"),
    [
        ("Limit(1/factorial(x), x, oo) + Limit(x - floor(x), x, oo)", ["integer", "real"]),
        ("Limit(Limit((x - floor(x))/factorial(m), x, oo), m, oo)", ["real", "integer"]),
    ],
)
def test_each_limit_decides_alone_whether_its_variable_is_an_integer(text, sorts):
    limits = [t for t in subterms(parse_number(text)) if t.op == "limit"]
    assert [t.args[0].args[0].sort for t in limits] == sorts


def test_a_bound_integer_that_looks_real_is_named():
    claim = "Limit(x - floor(x), x, oo) == 0"
    assert str(read(claim, integers="x")).endswith("with x running over the integers")
    assert "integer" not in str(read(claim))


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("ForAll(x**2 >= x, (x, 0, 1))", "proved"),
        ("Limit(1/t**2, t, 0, dir='+-') == oo", "proved"),
        ("Limit(1/t, t, 0, dir='+-') == oo", "undefined"),
        ("Integral(σ_X*exp(-t), (t, 0, oo)) == σ_X", "proved"),
        ("Implies(0 < y < oo, y > -1)", "proved"),
    ],
)
def test_what_only_resembles_a_slip_is_judged(claim, status):
    assert check(claim, integers=["x"]).status == status


@pytest.mark.parametrize(
    ("claim", "given", "warning"),
    [
        ("a[n] == 2**n", ["a[0] == 1", "a[n + 1] == 2*a[n]", "n >= 0"], "is about one n"),
        ("Limit(x + y, x, 0) == 0", ["0 <= x <= 1"], "says nothing of the x"),
    ],
)
def test_a_refutation_says_when_a_hypothesis_is_about_one_value(claim, given, warning):
    verdict = check(claim, given, ["n"])
    assert verdict.status == "refuted"
    assert warning in verdict.reason


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        ("gamma*diff <= 1", ["0 <= gamma <= 1", "0 <= diff <= 1"], "proved"),
        ("β₁^2 < β₁", ["0 < β₁ < 1"], "proved"),
        ("β₁ < β₂", ["0 < β₁ < 1"], "refuted"),
        ("gamma(x) > 0", ["x > 0"], "unknown"),
        ("gamma(0) > 0", [], "undefined"),
        ("Piecewise((1, x > 0)) > 0", [], "undefined"),
    ],
)
def test_a_name_is_a_function_only_before_a_bracket(claim, given, status):
    assert check(claim, given).status == status


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("Piecewise((log(x), x > 0), (-x, x <= 0))", {"x": -2}, 2),
        ("log2(x) + log10(x)", {"x": 8}, 3 + math.log10(8)),
        ("expm1(β₁)", {"β₁": 1e-20}, 1e-20),
        ("expm1(β₁)", {"β1": 1e-20}, 1e-20),
    ],
)
def test_code_is_generated_from_the_vocabulary(text, values, expected):
    f = generate(text, ["x > 0"] * text.startswith("log"))
    assert f(**values) == pytest.approx(expected, rel=1e-14, abs=0)


@pytest.mark.parametrize("text", ["a[1]", "diff(x**2, x)", "Integral(t, (t, 0, x))"])
def test_code_needs_a_closed_form(text):
    with pytest.raises(InputError, match="give a closed form"):
        generate(text)
