"""The generated formulas: fresh, accurate and strict about their domains."""

import csv
import importlib
import inspect
import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import vcforget.formulas
from vcforget.commands.formulas import COMMAND, sources
from vcforget.derivations.exporting import Formula
from vcforget.derivations.exports import FORMULAS
from vcforget.derivations.paper.variance import variance
from vcforget.derivations.symbols import alpha, delta, r_emp
from vcforget.formulas import printed, repaired

ULPS, REFERENCE_ULPS, PROMISED_ULPS = 8, 4, 450
OPERATIONS = {
    **{"add": mpmath.fadd, "sub": mpmath.fsub, "mul": mpmath.fmul, "div": mpmath.fdiv},
    **{"neg": mpmath.fneg, "pow": mpmath.power, "max": max, "min": min},
    **{name: getattr(mpmath, name) for name in ("exp", "log", "sqrt", "factorial")},
    "e": lambda: +mpmath.e,
}


def original(formula, values, digits=700):
    """The checked expression as written, with enough digits to hold 1 − 1e-300."""
    named = {argument.variable: values[argument.name] for argument in formula.arguments}

    def value(t):
        if t.op in ("variable", "number"):
            exact = Fraction(named[t]) if t.op == "variable" else t.value
            return mpmath.fdiv(exact.numerator, exact.denominator)
        return OPERATIONS[t.op](*map(value, t.args))

    with mpmath.workdps(digits):
        return value(formula.original)


def ulps(value, exact):
    with mpmath.workdps(60):
        return float(abs(mpmath.mpf(float(value)) - exact) / math.ulp(float(exact)))


def function_of(formula, suffix=""):
    return getattr(
        importlib.import_module(f"vcforget.formulas.{formula.module}"), formula.name + suffix
    )


def test_the_committed_modules_are_fresh():
    for name, text in sources().items():
        committed = (Path(vcforget.formulas.__file__).parent / name).read_text(encoding="utf-8")
        assert committed == text, f"{name} is stale: run `{COMMAND}`"


@pytest.mark.parametrize(
    "wrong",
    [alpha / (3 - alpha), delta / (2 - delta), alpha / (2 - delta), alpha / r_emp, r_emp],
    ids=str,
)
def test_a_wrong_formula_cannot_borrow_a_verdict(wrong):
    def borrowing(expression):
        return Formula("repaired", "other", "", variance, lambda: expression, []).original

    assert borrowing(alpha / (2 - alpha)) is alpha / (2 - alpha)
    with pytest.raises(ValueError, match="does not state"):
        borrowing(wrong)


@pytest.mark.parametrize("formula", FORMULAS, ids=lambda f: f"{f.module}.{f.name}")
def test_each_formula_is_an_expression_in_its_arguments(formula):
    function, e = function_of(formula), vcforget.expression(function_of(formula))
    names = list(inspect.signature(function).parameters)
    assert e.free_symbols == set(map(sympy.Symbol, names))
    whole = {a.name for a in formula.arguments if a.variable.sort == "integer"}
    special = {"size": 3, "drift": 0.125}
    values = {name: special.get(name, 3 if name in whole else 0.25) for name in names}
    exact = e.subs({sympy.Symbol(name): sympy.Rational(x) for name, x in values.items()})
    assert function(**values) == pytest.approx(float(exact), rel=1e-14)


def test_an_expression_is_ready_for_calculus():
    rate = sympy.Symbol("alpha")
    factor = vcforget.expression(repaired.variance_factor_mp)
    assert factor.series(rate, 0, 3).removeO() == rate / 2 + rate**2 / 4
    kappa = vcforget.expression(printed.kappa)
    point = {"h": 3, "cutoff": 20, "delta": 0.05}
    slope = mpmath.diff(lambda x: printed.kappa_mp(alpha=x, **point), 0.01)
    assert float(kappa.diff(rate).subs({**point, rate: 0.01})) == pytest.approx(float(slope))
    with pytest.raises(ValueError, match=r"width is not a function of vcforget\.formulas"):
        vcforget.expression(vcforget.width)


def test_importing_loads_no_prover():
    code = (
        "import sys, vcforget; from vcforget.formulas import printed;"
        "printed.kappa(h=1, cutoff=1, alpha=0.1, delta=0.1); vcforget.width(h=1, alpha=0.1);"
        "print([m for m in ('sympy', 'z3', 'flint') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("name", [name for name in printed.__all__ if not name.endswith("_mp")])
def test_printed_formulas_warn_in_their_docstrings(name):
    text = " ".join(getattr(printed, name).__doc__.split())
    assert "not a valid guarantee" in text
    assert "is refuted" in text


REFERENCE = {
    "kappa_17": (printed.kappa, ["h", "cutoff", "alpha", "delta"]),
    "log_count_15": (printed.log_count, ["h", "cutoff"]),
    "theorem1_width": (printed.theorem1_width, ["h", "alpha", "delta"]),
    "theorem2_bound_printed": (printed.theorem2_bound, ["r_emp", "h", "alpha", "delta"]),
    "variance_factor": (repaired.variance_factor, ["alpha"]),
}


@pytest.mark.parametrize("name", REFERENCE)
def test_reference_values(name):
    function, arguments = REFERENCE[name]
    with (Path(__file__).parent / "data" / "reference.csv").open() as file:
        rows = [
            {**row, "cutoff": row["l"]} for row in csv.DictReader(file) if row["formula"] == name
        ]
    columns = {
        a: [(int if a in ("h", "cutoff") else float)(float(row[a])) for row in rows]
        for a in arguments
    }
    on_numbers = [
        function(**dict(zip(arguments, x, strict=True)))
        for x in zip(*columns.values(), strict=True)
    ]
    on_arrays = [
        function(**{a: np.array(x, kind) for a, x in columns.items()}) for kind in (None, float)
    ]
    with mpmath.workdps(60):
        exact = [mpmath.mpf(row["value"]) for row in rows]
    assert rows
    for values in (on_numbers, *on_arrays):
        assert max(map(ulps, values, exact)) <= REFERENCE_ULPS


def powers(low, high):
    return st.floats(low, high).map(lambda exponent: 10.0**exponent)


UNIT = st.one_of(
    powers(-300, -1e-9), st.floats(1e-3, 0.999), powers(-15.9, -1).map(lambda x: 1 - x)
)
COUNT = st.one_of(st.integers(1, 130), powers(0, 9).map(int))
SIZE = powers(-20, 3)
STRATEGIES = {
    **dict.fromkeys(["alpha", "delta"], UNIT),
    **dict.fromkeys(["h", "cutoff", "samples"], COUNT),
    **dict.fromkeys(["variance", "largest", "capacity", "drift"], SIZE),
    **dict.fromkeys(["half_life", "time_constant", "mean_lag"], powers(-2, 99)),
    "size": powers(1e-9, 99),
    **dict.fromkeys(["parameters", "rows"], COUNT),
    **dict.fromkeys(["fourth", "strength", "level", "last_cost", "all_costs"], SIZE),
    "keep": UNIT,
    "loss_range": SIZE,
    "bits": st.one_of(st.just(0), COUNT, SIZE),
    "r_emp": st.one_of(st.just(0.0), UNIT, st.just(1.0)),
}


@pytest.mark.parametrize("formula", FORMULAS, ids=lambda f: f"{f.module}.{f.name}")
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_against_the_original_expression(formula, data):
    values = {a.name: data.draw(STRATEGIES[a.name], label=a.name) for a in formula.arguments}
    if "cutoff" in values:
        values["cutoff"] += values["h"] - 1
    assume(values.get("drift", 0) ** 2 < values.get("capacity", 1))
    if formula.name == "least_width":
        values["alpha"] = min(values["alpha"], 0.5 / values["h"])
    exact = original(formula, values)
    assume(exact == 0 or exact > 1e-300)
    allowed = PROMISED_ULPS if formula.name == "best_alpha" else ULPS  # it rounds a large exponent
    on_arrays = function_of(formula)(**{name: np.array([x, x]) for name, x in values.items()})
    assert ulps(function_of(formula)(**values), exact) <= allowed
    assert ulps(on_arrays[1], exact) <= allowed
    if not formula.module.startswith("_"):
        twin = function_of(formula, "_mp")(**values, digits=50)
        assert abs(twin - exact) <= exact * 1e-49


def test_a_twin_reads_exact_numbers_at_the_working_precision():
    with mpmath.workdps(80):
        for tenth in ("0.1", Fraction(1, 10), Decimal("0.1")):
            assert abs(repaired.variance_factor_mp(alpha=tenth) - mpmath.mpf(1) / 19) < 1e-80
    assert 0 < repaired.variance_factor_mp(alpha="1e-400") < mpmath.mpf("1e-400")


def test_arguments_broadcast():
    grid = printed.theorem1_width(
        h=np.array([[1], [2]], np.int8), alpha=np.linspace(0.1, 0.9, 9000), delta=[0.05]
    )
    assert grid.shape == (2, 9000)
    assert grid[1, -1] == pytest.approx(
        printed.theorem1_width(h=2, alpha=0.9, delta=0.05), rel=1e-15
    )
    assert printed.theorem1_width(h=1, alpha=[], delta=0.05).shape == (0,)
    assert type(printed.theorem1_width(h=np.int64(1), alpha=Fraction(1, 3), delta=0.05)) is float


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: [x, x]], ids=["number", "array"])
@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        *(
            ("alpha", x, r"alpha must be a number in \(0, 1\)")
            for x in (0, 1.5, math.nan, 1j, None)
        ),
        ("delta", 1, r"delta must be a number in \(0, 1\)"),
        *(
            ("h", x, r"h must be a whole number in \[1, ")
            for x in (2.5, 0, math.inf, 10**400, True)
        ),
        ("h", 60, "no real root"),
    ],
)
def test_outside_the_domain(name, value, message, wrap):
    arguments = {"h": 3, "cutoff": 3, "alpha": 0.1, "delta": 0.05}
    with pytest.raises(ValueError, match=message):
        printed.kappa(**{**arguments, name: wrap(value)})
    with pytest.raises(ValueError, match=message):
        printed.kappa_mp(**{**arguments, name: value})


def test_a_bad_value_late_in_a_long_array_is_found():
    with pytest.raises(ValueError, match=r"not -1\.0"):
        repaired.variance_factor(alpha=np.r_[np.full(50_000, 0.5), -1])


def test_shapes_that_clash_are_named():
    with pytest.raises(ValueError, match=r"h \(2,\), alpha \(3,\)"):
        printed.theorem1_width(h=[1, 2], alpha=[0.1, 0.2, 0.3], delta=0.05)


def test_arguments_are_keyword_only():
    with pytest.raises(TypeError):
        repaired.variance_factor(0.1)
