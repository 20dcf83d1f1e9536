"""`generate`: accurate, proved, and strict about its domain."""

import importlib.util
import json
import math
import re
import runpy
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import mpmath
import numpy as np
import pytest
import sympy
from arb_reference import true_value
from hypothesis import given, settings
from hypothesis import strategies as st

import vcforget
from vcforget import generate
from vcforget.codegen import generating, helpers, operations, proving, references, rules
from vcforget.codegen.estimates import Estimates
from vcforget.codegen.forms import Form, Rule
from vcforget.codegen.operations import n, x, y
from vcforget.codegen.programs import Program
from vcforget.codegen.rounded import ROUNDED, Rounded
from vcforget.commands.main import main
from vcforget.formulas import printed
from vcforget.kernel.language import eq, exp, indicator, log, normal_tail, sqrt
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.parser import parse_number

DATA = Path(__file__).parent / "data"


def cases(file):
    lines = (DATA / file).read_text(encoding="utf-8").splitlines()
    return {case["name"]: case for case in map(json.loads, lines)}


HARD = cases("expressions.jsonl")
# One of each further kind of rewriting. benchmarks/generating.py runs them all.
KINDS = ("cube_root_difference", "log_sum_exp", "quadratic_root", "log_binomial", "bennett")
KINDS += ("falling", "tanh_gap", "log_second_difference")
CASES = HARD | {name: cases("more_expressions.jsonl")[name] for name in KINDS}


@cache
def generated(name):
    return generate(CASES[name]["expr"], CASES[name]["given"], CASES[name]["integers"])


def from_source(f):
    namespace = {}
    exec(f.source, namespace)  # noqa: S102
    return namespace[f.__name__]


@pytest.mark.parametrize("name", CASES)
def test_what_plain_lambdify_gets_wrong(name):
    f = generated(name)
    found = f.accuracy(**CASES[name]["box"], points=400)
    assert (f.rewritten, found.unmeasured) == (True, 0)
    assert found.worst_ulp <= 8
    assert found.plain_worst_ulp > 1e13
    assert np.array_equal(from_source(f)(**found.points), f(**found.points))
    exact = f.mp(**found.worst_at, digits=40)
    error = abs(f(**found.worst_at) - exact) / math.ulp(float(exact))
    assert error == pytest.approx(found.worst_ulp, abs=1)


def test_the_result_is_right_by_an_independent_reference():
    f = generated("weight_of_latest")
    exact = 1 - (1 - Fraction(1e-12)) ** 10
    assert f(a=1e-12, n=10) == pytest.approx(float(exact), rel=4e-16, abs=0)
    with mpmath.workdps(80):
        exact = 1 - (1 - mpmath.mpf("1e-12")) ** 10
        assert abs(f.mp(a="1e-12", n=10, digits=50) / exact - 1) < 1e-49
    assert f.mp(a="1e-400", n=3) / mpmath.mpf("3e-400") == pytest.approx(1)
    assert generate("x - y").mp(x="0.1", y=Fraction(1, 10)) == 0
    assert generate("x").mp(x=mpmath.mpf(-0.75)) == -0.75


def test_from_sympy_with_its_assumptions():
    t = sympy.Symbol("t", positive=True)
    f = generate(1 / sympy.sqrt(t) - 1 / sympy.sqrt(t + 1))
    assert f(t=1e20) == pytest.approx(5e-31, rel=1e-15, abs=0)
    assert sympy.simplify(vcforget.expression(f).subs("t", 1) - f.form.subs("t", 1)) == 0
    with pytest.raises(ValueError, match="t > 0"):
        f(t=-1)


def test_our_own_formula_is_rediscovered_from_its_expression():
    f = generate(
        vcforget.expression(printed.theorem1_width),
        ["0 < alpha < 1", "0 < delta < 1", "h >= 1"],
        ["h"],
    )
    box = {"h": (1, 1e9), "alpha": (1e-15, 0.9), "delta": (1e-15, 0.9)}
    assert f.accuracy(**box, points=200).worst_ulp <= 8


def test_arrays_broadcast_and_numbers_stay_numbers():
    f = generated("weight_of_latest")
    assert f(a=[[0.5], [0.25]], n=np.array([1, 2, 3], np.int8)).shape == (2, 3)
    assert f(a=[], n=1).shape == (0,)
    assert type(generated("softplus")(x=1e5)) is float
    assert generate("2**10 + pi")() == 1024 + math.pi


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"a": 1.0, "n": 2}, "needs 0 < a < 1"),
        ({"a": 0.5, "n": 0}, "needs n >= 1"),
        ({"a": 0.5, "n": 1.5}, "whole number"),
        ({"a": math.nan, "n": 1}, "number"),
    ],
)
def test_outside_given_it_names_the_condition(values, message):
    f = generated("weight_of_latest")
    for function in (f, f.mp, from_source(f)):
        with pytest.raises(ValueError, match=message):
            function(**values)
    with pytest.raises(ValueError, match=message):
        f(a=[0.5, values["a"]], n=[1, values["n"]])


def test_a_hypothesis_may_cancel_and_must_be_defined():
    f = generate("x", ["sqrt(x + 1) - sqrt(x) > 0"])
    assert f(x=1e30) == 1e30
    with pytest.raises(ValueError, match="needs log"):
        generate("x", ["log(x) < 1"])(x=0)


def test_an_undefined_expression_is_refused_with_a_witness():
    with pytest.raises(ValueError, match="undefined at x = 1") as raised:
        generate("1/log(x)", ["x > 0"])
    assert raised.value.witness == {"x": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("x +",), r"x \+\n"),
        (("1 - exp(-lambda*x)",), "write λ or lam"),
        (("x > 1",), "number"),
        (([1],), "as text or in SymPy"),
        (("x", ["x > 1", "x < 0"]), "contradict"),
        (("Sum(i, (i, 1, n))", ["n >= 1"], ["n"]), "closed form"),
        (("factorial(x)", ["x > 0"]), "integer"),
        (("x*10**400",), "too large for a double"),
        ((" + ".join(["(x + x*x + x*x*x)"] * 30),), "may have 300"),
        ((sympy.Symbol("x); import os #"),), "cannot be a name"),
        ((sympy.Symbol("lambda") + sympy.Symbol("lambda_"),), "would both be"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        generate(*arguments)


@pytest.mark.parametrize(
    "name",
    [
        "lambda",
        "np",
        "α",
        "m",
        "v0",
        "p0",
        "part1",
        "self",
        "body",
        "digits",
        "points",
        "f",
        "_f_formula",
    ],
)
def test_any_name_works(name):
    v = sympy.Symbol(name)
    f = generate(sympy.exp(v + 1) / (1 + (v + 1) ** 2 * sympy.exp(v + 1)), [v > 0, v < 1])
    expected = math.exp(1.5) / (1 + 2.25 * math.exp(1.5))
    assert f(**{name: 0.5}) == pytest.approx(expected)
    assert f.mp(**{name: "0.5"}) == pytest.approx(expected)
    assert from_source(f)(**{name.replace("lambda", "lambda_"): 0.5}) == f(**{name: 0.5})
    assert f.accuracy(**{name: 0.5}, **{"points": 2} if name != "points" else {}).worst_ulp < 8


@pytest.mark.parametrize("name", ["max", "np", "exp", "Formula", "_runtime"])
def test_any_name_works_for_the_function(name):
    assert from_source(generate("floor(log10(x))", ["x > 0"], name=name))(x=[1000]) == 3


def test_source_needs_only_numpy(tmp_path):
    (file := tmp_path / "alone.py").write_text(
        generated("bennett").source + "import sys; print(f(x=1e-10), *sys.modules)", "utf-8"
    )
    value, *modules = subprocess.check_output([sys.executable, file], text=True).split()
    assert float(value) == pytest.approx(5e-21, rel=1e-9, abs=0)
    assert not {"vcforget", "sympy", "scipy", "mpmath"} & {*modules}


def test_missing_extras_are_named(monkeypatch):
    def find_spec(name):
        return None if name in ("scipy", "matplotlib") else importlib.util.find_spec(name)

    monkeypatch.setattr(generating, "find_spec", find_spec)
    monkeypatch.setattr("vcforget.codegen.accuracy.find_spec", find_spec)
    with pytest.raises(ValueError, match="pip install scipy"):
        generate("factorial(n)", ["n >= 0"], ["n"])
    with pytest.raises(ValueError, match="pip install matplotlib"):
        generate("x").accuracy(points=5).plot()


def test_accuracy_reports_the_slow_path_and_plots_it():
    f = generate("x - pi")
    found = f.accuracy(x=(3.1415926, 3.1415927), points=50)
    assert not f.rewritten
    assert "As written" in f.remark
    assert (found.worst_ulp <= 0.5, found.plain_worst_ulp > 1e6) == (True, True)
    assert found.slow_share == 1
    assert "100.0% of them by the slow path" in str(found)
    assert [len(dots.get_offsets()) for dots in found.plot().axes[0].collections] == [50, 50]


def test_two_short_runs_that_agree_on_zero_are_not_believed():
    found = generated("weight_of_latest").accuracy(a=(1e-300, 1e-290), n=7, points=20)
    assert (found.worst_ulp < 2, found.plain_worst_ulp > 1e15) == (True, True)
    for ranges, message in (({"a": (2, 3), "n": 1}, "no point"), ({"a": (1, 0), "n": 1}, "low")):
        with pytest.raises(ValueError, match=message):
            generated("weight_of_latest").accuracy(**ranges)


def every_rule(group):
    if isinstance(group, tuple):
        return [rule for each in group for rule in every_rule(each)]
    return [group] if isinstance(group, Rule) else []


def test_the_kernel_proves_every_rule():
    for rule in dict.fromkeys(every_rule((*vars(rules).values(),))):
        fact = proving.proved(rule)
        assert (fact.claim, fact.assumptions) == (eq(rule.old, rule.new), ())
        assert {*fact.given} <= {*rule.given}


@pytest.mark.parametrize(
    "unsound",
    [
        Rule(sqrt(x + 1) - sqrt(x), 1 / (sqrt(x + 1) + sqrt(x)) + Fraction(1, 10**200)),
        Rule(sqrt(x + 1) - sqrt(x), 1 / (sqrt(x + 1) + sqrt(x)) * (1 - indicator(eq(x, 12345)))),
        Rule(sqrt(x + 1) - sqrt(x), 1 / (sqrt(x + 1) + sqrt(x)), (x >= 0, x < 10**200)),
        Rule(sqrt(x + 1) - sqrt(x), 1 / (sqrt(x + 1) + sqrt(x)) + 0 / (x - 12345), (x >= 0,)),
    ],
    ids=["slightly wrong", "wrong at one point", "not on all of given", "undefined at one point"],
)
def test_an_unsound_form_is_never_emitted_however_accurate(unsound, monkeypatch):
    def offering(rule):
        form = Form(rule.old).by(rule.applied(rule.old))
        monkeypatch.setattr("vcforget.codegen.searching.Search.rounds", lambda _: iter([[form]]))
        return generate("sqrt(x + 1) - sqrt(x)", ["x > 0"])

    monkeypatch.setattr(proving, "_RULE_BUDGET", 200)
    assert offering(Rule(unsound.old, 1 / (sqrt(x + 1) + sqrt(x)), (x >= 0,))).rewritten
    f = offering(unsound)
    assert not f.rewritten
    assert "no better form was found and proved" in f.remark
    assert "return m.sqrt(x + 1) - m.sqrt(x)" in f.code


def test_a_form_of_ones_own_is_proved_or_refused():
    f = generate("x**2 - y**2", form="(x - y)*(x + y)")
    assert "return (x - y) * (x + y)" in f.source
    with pytest.raises(ValueError, match="false at"):
        generate("sqrt(x**2)", form="x")


ARITHMETIC = st.recursive(
    st.sampled_from([x, y, *map(term, (1, -1, 2, -3, Fraction(1, 3), Fraction(-7, 10)))]),
    lambda inner: (
        st.builds(Term, st.sampled_from(["add", "sub", "mul", "div"]), inner, inner)
        | st.builds(lambda t: -t, inner)
        | st.builds(lambda t, power: t**power, inner, st.sampled_from([2, 3, -1, -2]))
    ),
    max_leaves=12,
)


def in_doubles(program, rows):
    with np.errstate(all="raise"):
        return program(ROUNDED, *map(Rounded, rows)).value


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(ARITHMETIC)
def test_lambdify_keeps_the_order_of_operations(t):
    """To the last bit, against the estimates' evaluation, which does one operation at a time."""
    points = dict(zip((x, y), np.random.default_rng(0).normal(size=(2, 30)), strict=True))
    with np.errstate(all="ignore"):
        expected = Estimates(points).value(t + x)
        if np.isfinite(expected).all() and all(
            p.free or operations.operation(p)[0] == "number" for p in operations.computed(t)
        ):
            assert np.array_equal(in_doubles(Program(t + x, [x, y]), points.values()), expected)


MEANINGS = [
    *(pattern for pattern, _, _ in operations._FUSED),
    *(parse_number(text, ["n"]) for text in ("x**(1/3)", "x**(-1/2)", "binomial(n + 2, 3)")),
    *(parse_number(text) for text in ("ceiling(x) + floor(y)", "Min(x, y) - Max(x, 1/2)*E")),
    normal_tail(x) + indicator((x < y) | ~(x <= Fraction(1, 2))) + log(exp(x)),
]


@pytest.mark.parametrize("t", MEANINGS, ids=range(len(MEANINGS)))
def test_each_operation_means_its_pattern_in_each_library(t):
    t = substitute(t, {operations.k: 3})
    rows = np.array([[0.001, 0.3, 0.9], [0.7, 0.2, 5], [1, 15, 16]])
    exact = references.true_values(Program(t, [x, y, n], fusing=False), rows)
    assert references.ulps(in_doubles(Program(t, [x, y, n]), rows), exact).max() < 8
    assert (
        references.ulps(references.true_values(Program(t, [x, y, n]), rows)[0], exact).max() < 0.51
    )
    in_arb = [float(true_value(t, dict(zip((x, y, n), p, strict=True)))) for p in rows.T]
    assert references.ulps(np.array(in_arb), exact).max() < 0.51


@pytest.mark.parametrize(
    ("helper", "pattern", "points"),
    [
        (helpers.exp_remainder, operations.EXP_REMAINDER, np.linspace(-4, 4, 401)),
        (helpers.exp_cubic_remainder, operations.EXP_CUBIC_REMAINDER, np.linspace(-6, 6, 401)),
        (helpers.log_remainder, operations.LOG_REMAINDER, np.linspace(-0.99, 5, 401)),
        (helpers.stirling_remainder, operations.STIRLING_REMAINDER, np.arange(1.0, 70)),
    ],
)
def test_remainders_on_both_sides_of_their_switch(helper, pattern, points):
    exact = references.true_values(Program(pattern, pattern.free, fusing=False), points[None])
    assert references.ulps(helper(points), exact).max() < 4
    assert references.ulps(np.array([helper(p) for p in points]), exact).max() < 4


DECLARED = """version = 1
[functions.half_life]
expr = "-log(2)/log(1 - a)"
given = ["0 < a < 1"]
[functions.gap]
expr = "sqrt(x + 1) - sqrt(x)"
given = ["x >= 0"]
"""


def test_the_command_writes_a_module_and_sees_when_it_is_stale(tmp_path):
    (file := tmp_path / "rates.toml").write_text(DECLARED)
    module, check = tmp_path / "rates.py", ["generate", str(file), "--check"]
    assert (main(check), module.exists()) == (1, False)
    assert (main(check[:2]), main(check)) == (0, 0)
    functions = runpy.run_path(str(module))
    assert (functions["half_life"](a=0.5), functions["gap"](x=1e40)) == (1, 5e-21)
    file.write_text(DECLARED.replace("x >= 0", "x >= 1"))
    assert main(check) == 1
    file.write_text(DECLARED + "# a comment")
    assert main(check) == 0
    module.write_text(module.read_text("utf-8").replace("log1p", "log"), "utf-8")
    assert main(check) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "version = 1"),
        ("given", "gven", "has `gven`"),
        ('["x >= 0"]', "[0]", "a list of texts"),
        ("x >= 0", "x >= -1", "[functions.gap]: "),
        ("functions.gap", "functions.a-b", "rename"),
        ("[functions.gap]", "[functions.gap", "not TOML"),
    ],
)
def test_the_command_refuses_bad_declarations(old, new, message, tmp_path, capsys):
    (file := tmp_path / "rates.toml").write_text(DECLARED.replace(old, new))
    assert main(["generate", str(file)]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "rates.py").exists()


def test_the_command_overwrites_only_its_own_work(tmp_path):
    (file := tmp_path / "rates.toml").write_text(DECLARED)
    (own := tmp_path / "rates.py").write_text("mine = 1\n")
    assert (main(["generate", str(file)]), own.read_text()) == (2, "mine = 1\n")


def test_the_manual_runs(tmp_path):
    page = (DATA.parents[1] / "docs" / "formulas.md").read_text(encoding="utf-8")
    namespace = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), namespace)  # noqa: S102
    assert namespace["f"](a=1e-12, n=10) == pytest.approx(9.999999999955e-12, rel=1e-15, abs=0)
    (file := tmp_path / "rates.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1])
    assert main(["generate", str(file)]) == 0
