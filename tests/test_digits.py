"""Every generated function gives 13 right digits at every point, or raises."""

import json
import math
import pickle
import random
import runpy
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

import mpmath
import numpy as np
import pytest
import random_formulas
import sympy
from arb_reference import is_right, true_value
from flint import arb

from vcforget import generate
from vcforget.codegen import operations, runtime
from vcforget.codegen.definitions import Definition
from vcforget.codegen.operations import n, x
from vcforget.codegen.programs import Program
from vcforget.codegen.rounded import ROUNDED, UNIT, Rounded
from vcforget.commands.main import main
from vcforget.formulas import printed, repaired
from vcforget.kernel.definedness import defined
from vcforget.kernel.language import binomial, conjuncts, exp, factorial, log
from vcforget.kernel.terms import Term
from vcforget.syntax.parser import parse_number
from vcforget.syntax.printing import as_text

DATA = Path(__file__).parent / "data"
VALUES = [*map(json.loads, (DATA / "values.jsonl").read_text(encoding="utf-8").splitlines())]


@cache
def generated(name):
    (case,) = (case for case in VALUES if case["name"] == name)
    return generate(case["expr"], case["given"], case["integers"])


def from_source(f):
    namespace = {}
    exec(f.source, namespace)  # noqa: S102
    return namespace[f.__name__]


def as_written(text, *names):
    """With no search, so that the arithmetic alone has to get it right."""
    t = parse_number(text, [name for name in names if name in "nk"])
    variables = {v.value: v for v in t.free}
    return Definition({variables[name]: name for name in names}, [t]).formula()


@pytest.mark.parametrize("case", VALUES, ids=lambda case: case["name"])
def test_the_reported_values(case):
    f, expected = generated(case["name"]), pytest.approx(float(case["value"]), rel=1e-13, abs=0)
    for function in (f, from_source(f), pickle.loads(pickle.dumps(f))):
        assert function(**case["at"]) == expected
        assert [*function(**{name: [v, v] for name, v in case["at"].items()})] == [expected] * 2
    with mpmath.workdps(30):
        assert abs(f.mp(**case["at"]) / mpmath.mpf(case["value"]) - 1) < 1e-19


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_random_expressions_at_extreme_points(first):
    misses, counts, refusals = zip(
        *map(random_formulas.compared, range(first, first + 100)), strict=True
    )
    assert [miss for each in misses for miss in each] == []
    assert sum(counts) > 2500
    assert sum(refusals) <= 2


@pytest.mark.parametrize("seed", range(12))
def test_random_expressions_after_the_search(seed):
    chance = random.Random(seed)
    parts = [random_formulas.expression(chance, 1) for _ in range(2)]
    t = chance.choice([exp(parts[0]) - exp(parts[1]), log(1 + exp(parts[0])) * parts[1]])
    f = generate(t, [*conjuncts(defined(t))])
    points = [random_formulas.point(chance) for _ in range(60)]
    known = [dict(zip(random_formulas.VARIABLES, point, strict=True)) for point in points]
    known = [(at, ball) for at in known if (ball := true_value(t, at)) is not None]
    assert known
    for at, ball in known:
        assert is_right(f(**{v.value: at[v] for v in t.free}), ball), (as_text(t), at)


def sizes(low, high):
    return 10 ** np.random.default_rng(0).uniform(low, high, 400)


POSITIVE = np.r_[sizes(-323, 308), sizes(-1, 1), 1 + sizes(-16, 0), 1 - sizes(-16, 0)]
REALS = np.r_[sizes(-323, 3), sizes(-1, 1), sizes(1, 3), 700 + sizes(0, 2)]
REALS = np.r_[REALS, -REALS]
COUNTS = np.r_[1:200, np.rint(sizes(2, 15))]
TRUSTED = [
    *((Term(op, x), REALS) for op in ("exp", "sinh", "cosh", "tanh", "normal_tail")),
    *((t, REALS) for t in (exp(x) - 1, operations.EXP_REMAINDER, operations.EXP_CUBIC_REMAINDER)),
    *((t, REALS[REALS > -1]) for t in (log(1 + x), operations.LOG_REMAINDER)),
    *((t, POSITIVE) for t in (log(x), log(x) / log(2), log(x) / log(10), x * x, 3 / x)),
    *((x**power, POSITIVE) for power in (Fraction(1, 2), Fraction(1, 3), Fraction(5, 4), 77, x)),
    (Term("sqrt", x**2 + Term("abs", x) ** 2), POSITIVE),
    *((t, COUNTS) for t in (factorial(n), log(factorial(n)), operations.STIRLING_REMAINDER)),
    *((binomial(top, n), COUNTS) for top in (2 * n, n + 40, n + 5000)),
]


@pytest.mark.parametrize(("t", "points"), TRUSTED, ids=[as_text(t) for t, _ in TRUSTED])
def test_what_is_trusted_of_numpy_and_scipy(t, points):
    """That each function stays within its roundings, and reports overflow and underflow."""
    known = [({t.free[0]: p}, true_value(t, {t.free[0]: p})) for p in points.tolist()]
    known = [(at, ball) for at, ball in known if ball is not None]
    assert len(known) > 0.9 * len(points)
    for some in (known, *([each] for each in known[::5])):
        assert random_formulas.beyond_their_bounds(t, some) == []


@pytest.mark.parametrize(("t", "points"), TRUSTED[:-6], ids=[as_text(t) for t, _ in TRUSTED[:-6]])
@pytest.mark.parametrize("roundings", [100, 10**9])
def test_each_function_passes_on_the_error_of_its_argument(t, points, roundings):
    far = sizes(3, 150)[:40]
    points = np.r_[points[::8], far, -far] if points.min() < -1 else points[::8]
    points = points[abs(points) < 1e290]
    moved = points * (1 + roundings * UNIT)
    for given in (Rounded(moved, roundings + 2), Rounded(moved, 0, abs(moved) * (roundings + 2))):
        with np.errstate(all="raise"):
            found = Program(t, [x])(ROUNDED, given)
        with np.errstate(all="ignore"):
            bounds = found.error()
        for p, value, bound in zip(points.tolist(), found.value, bounds, strict=True):
            if abs(p) > 1e-300 and (ball := true_value(t, {x: p})) is not None:
                assert not abs(ball - value) > arb(bound) * UNIT * 1.01, p


def test_a_function_that_is_worse_than_trusted_would_be_caught():
    assert random_formulas.beyond_their_bounds(exp(x), [({x: 1.0}, arb(math.e * (1 + 1e-15)))])


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("log(x*y) - log(x) - log(y)", {"x": 0.3, "y": 7.0}, 0),
        ("cosh(x)**2 - sinh(x)**2 - 1", {"x": 3.5}, 0),
        ("floor(sqrt(x)**2)", {"x": 2.0}, 2),
        ("floor(x**(1/3))", {"x": 1e15}, 1e5),
        ("floor(x**(1/3))", {"x": 1e15 - 1}, 1e5 - 1),
        ("floor(log(x)/log(y))", {"x": 243.0, "y": 3.0}, 5),
        ("ceiling(2*log(x)/log(y))", {"x": 8.0, "y": 4.0}, 3),
        ("floor(exp(log(x) + log(y)))", {"x": 6.0, "y": 35.0}, 210),
        ("ceiling(log(exp(x)))", {"x": 3.0}, 3),
        ("floor(log10(x))", {"x": 1e23}, 22),  # the double is below 10**23
        ("floor(log10(x))", {"x": Fraction(1, 1000)}, -3),
        ("ceiling(log2(n))", {"n": 2**4000 + 1}, 4001),
        ("floor(10*x)", {"x": 0.3}, 2),
        ("ceiling(exp(-x))", {"x": 1e9}, 1),
        ("Piecewise((1, x + y > 1), (0, True))", {"x": 1.0, "y": 1e-300}, 1),
        ("Piecewise((1, x <= 0.1), (0, True))", {"x": 0.1}, 0),
        ("Piecewise((1, tanh(x) + 1 >= tanh(y) + 1), (0, True))", {"x": 0.7, "y": 0.7}, 1),
        ("Piecewise((1, Eq(sqrt(x), 2*sqrt(y))), (0, True))", {"x": 8.0, "y": 2.0}, 1),
        ("(-1)**n", {"n": 2**53 + 1}, -1),
        ("(-1)**(n + k)", {"n": 2**53 - 1, "k": 2}, -1),
        ("floor(n/k)", {"n": 2**53 - 1, "k": -3}, (2**53 - 1) // -3),
        ("n - 2*floor(n/2)", {"n": 10**400 + 1}, 1),
        ("x*y/x", {"x": 1e-200, "y": 1e-200}, 1e-200),
        ("1/(x*x)", {"x": 1e160}, 1e-320),
        ("(x*y)**(1/3)", {"x": 2.0**-900, "y": 2.0**-600}, 2.0**-500),
        ("sinh(x)/2", {"x": 5e-324}, 5e-324),
        ("-exp(exp(x))", {"x": 1e300}, -math.inf),
        ("exp(-x)", {"x": 745.0}, 5e-324),
        ("binomial(n, k)", {"n": 50, "k": 25}, math.comb(50, 25)),
        ("binomial(n, k)", {"n": 5, "k": 7}, 0),
        ("factorial(n)/factorial(n - 1)", {"n": 10**15}, 1e15),
    ],
)
def test_zeros_ties_and_the_ends_of_the_doubles(text, at, expected):
    f = as_written(text, *at)
    assert f(*at.values()) == expected
    assert f(*([v, v] for v in at.values())).tolist() == [expected] * 2


def test_past_the_limit_of_precision_it_names_the_point():
    f = generate("floor(cosh(x)**2 - sinh(x)**2)", form="floor(cosh(x)**2 - sinh(x)**2)")
    for function in (f, from_source(f)):
        with pytest.raises(ValueError, match=r"not reached with 32768 bits \(at x=1\.5\)"):
            function(x=[0, 1.5])


@pytest.mark.parametrize(
    ("later", "earlier", "expected"),
    [
        (np.array([2**64 - 1], np.uint64), np.array([2**64 - 8], np.uint64), [7]),
        (np.array([2**63 - 1]), np.array([-(2**63)]), [2.0**64]),
        ([2**53 + 1, 1.0], 2.0**53, [1, 1 - 2**53]),
        ([[10**400], [10**400 + 1]], [10**400, 10**400 - 1], [[0, 1], [1, 2]]),
        ([Decimal(10**20 + 1), Fraction(10**20 + 2)], sympy.Integer(10**20), [1, 2]),
        (np.array([100], np.int8), np.float32(-100), [200]),
    ],
)
def test_arguments_are_not_rounded(later, earlier, expected):
    f = generated("nanoseconds")
    for function in (f, from_source(f)):
        assert function(t1=later, t0=earlier).tolist() == expected


@pytest.mark.parametrize(
    "bad",
    [
        *(1 + 1j, np.array([1 + 0j]), [Fraction(1), 1j], np.ma.array([1.0, 2.0], mask=[0, 1])),
        *(np.ma.masked, "1", ["1"], None, True, [1, [2]], math.inf, [1, math.nan], [10**30, None]),
        *(0, [1, -1e-320], Fraction(-1, 10**400), np.datetime64("2020-01-01")),
    ],
    ids=range(17),
)
def test_the_source_refuses_what_the_function_does(bad):
    f, messages = generated("digits"), []
    for function in (f, from_source(f)):
        with pytest.raises(ValueError, match=r"x must be a number|needs x > 0") as raised:
            function(x=bad)
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


def test_no_point_of_given_is_lost_to_rounding():
    f = generate("x + y", ["x + y < 1"])
    assert f(x=[0.75, 1], y=[0, -1e-300]).tolist() == [0.75, 1]
    for at in ({"x": 1.0, "y": 1e-300}, {"x": [0, 1], "y": [0, 1e-300]}):
        with pytest.raises(ValueError, match=r"needs x \+ y < 1 \(at x=1, y=1e-300\)"):
            f(**at)


def test_a_part_of_a_condition_may_be_undefined_where_another_settles_it():
    step = generate("Piecewise((1, And(x > 0, log(x) > 0)), (0, True))")
    guarded = generate("a + b", ["b == 0 or a/b < 2"])
    for f, g in ((step, guarded), (from_source(step), from_source(guarded))):
        assert (f(x=-1), f(x=[-1, 0, 1, 2]).tolist()) == (0, [0, 0, 0, 1])
        assert (g(a=5, b=0), g(a=[0, 5, 1], b=[0, 0, 1]).tolist()) == (5, [0, 5, 2])
    assert (step.mp(x=-1), step.mp(x=0), guarded.mp(a=5, b=0), guarded.mp(a=0, b=0)) == (0, 0, 5, 0)


def test_mp_is_certain_for_piecewise():
    step = generate("Piecewise((1, p <= 0.05), (0, True))")
    assert (step.mp(p="0.05"), step.mp(p=0.05), step(p=Decimal("0.05"))) == (1, 0, 1)
    third = generate("Piecewise((1, x > 0), (2, True))/3").mp(x=1, digits=60)
    with mpmath.workdps(80):
        assert abs(3 * third - 1) < 1e-60


def test_mpmath_is_imported_only_for_a_point_that_needs_it(tmp_path):
    trial = "import sys\nfor x in (999, 1000): print(f(x=x), 'mpmath' in sys.modules)\n"
    trial += "print(*{'vcforget', 'sympy', 'flint', 'scipy'} & {*sys.modules})"
    (file := tmp_path / "alone.py").write_text(generated("digits").source + trial, "utf-8")
    printed = subprocess.check_output([sys.executable, file], text=True)
    assert printed.split() == ["2.0", "False", "3.0", "True"]


def test_a_sum_that_is_proved_not_to_cancel_has_no_check():
    assert "safe_add" in generate("x*y + 1/x", ["x > 0", "y > 0"]).code
    assert "safe_" not in generate("x*y + 1/x", ["x > 0", "y > -1/10**200"]).code


@pytest.mark.parametrize(
    ("name", "box"),
    [
        ("softmax", dict.fromkeys("abc", (800, 900))),
        ("binomial_pmf", {"n": (1090, 1110), "k": (530, 570), "p": (0.49, 0.51)}),
        ("binomial_by_factorials", {"n": 36000, "k": (200, 250), "p": 0.00625}),
        ("digits", {"x": (1.5, 1.5e200)}),
        ("exp_of_logs", dict.fromkeys("ab", (1e-99, 1e99))),
    ],
)
def test_the_search_keeps_common_formulas_off_the_slow_path(name, box):
    found = generated(name).accuracy(**box, points=100)
    assert found.slow_share == 0
    assert found.worst_ulp < 450


def test_form_is_what_the_code_computes():
    written = "exp(log(a) + log(b))"
    f = generate(written, ["a > 0", "b > 0"], form=written)
    assert (str(f.form), "m.exp(m.log(a) + m.log(b))" in f.code) == (written, True)
    assert "exp" not in f"{generated('exp_of_logs').form} {generated('exp_of_logs').code}"


def test_a_long_slow_path_shows_progress(monkeypatch, capsys):
    powers = [10.0, 100.0, 5.0, 1000.0]
    generated("digits")(x=powers)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(runtime, "_PATIENCE", 0)
    assert generated("digits")(x=powers).tolist() == [1, 2, 0, 3]
    assert capsys.readouterr().err.endswith("3 of 3 points\n")


def test_slow_points_in_a_long_array_land_in_their_places():
    counts = np.arange(1, 100_001).reshape(-1, 2)[:, ::-1]
    expected = [[(count - 1).bit_length() for count in row] for row in counts.tolist()]
    assert generated("bits")(n=counts).tolist() == expected


def test_our_own_formulas_have_no_exceptions():
    for function, at in (
        (repaired.aic, {"r_emp": -1 / 19, "parameters": 1, "alpha": 0.1}),
        (repaired.best_alpha, {"capacity": 1e300, "drift": 1e-300}),
        (repaired.effective_sample_size, {"alpha": 1.5e-308}),
        (printed.log_count, {"h": 10**9, "cutoff": 183939723}),
        (printed.theorem1_width, {"h": 1e300, "alpha": 5e-324, "delta": 5e-324}),
    ):
        exact = getattr(sys.modules[function.__module__], function.__name__ + "_mp")(**at)
        assert function(**at) == pytest.approx(float(exact), rel=1e-13, abs=0)
    exact = Fraction(-1 / 19) + Fraction(0.1) / (2 - Fraction(0.1))
    assert repaired.aic(r_emp=-1 / 19, parameters=1, alpha=0.1) == float(exact)


def test_a_module_of_the_last_release_runs_and_is_stale():
    old = DATA / "generated_by_0.1"
    assert runpy.run_path(str(old / "gap.py"))["gap"](x=1e40) == 5e-21
    assert main(["generate", str(old / "gap.toml"), "--check"]) == 1


@pytest.mark.parametrize("text", ["factorial(n + 1/2)", "gamma(n/2)", "binomial(n, 1/2)"])
def test_a_half_integer_factorial_is_named_as_the_cause(text):
    with pytest.raises(ValueError, match="half-integer"):
        generate(text, ["n >= 1"], ["n"])


@pytest.mark.parametrize("given", [["q <= 0.1", "p >= 0.3"], ["p == 3/10"]])
def test_a_decimal_on_the_edge_of_given_has_its_value(given):
    f = generate("p + q", [*given, "q > 0"])
    assert f(p=0.3, q=0.1) == f(p=[0.3, 0.3], q=0.1)[1] == pytest.approx(0.4, rel=1e-15)


@pytest.mark.parametrize("text", ["sqrt(1 - p - q)", "(1 - p - q)**(3/2)", "log(1 - p - q + q**2)"])
def test_but_not_where_the_expression_has_none(text):
    f = generate(text, ["p + q <= 1", "q > 0"])
    with pytest.raises(ValueError, match=r"needs p \+ q <= 1"):
        f(p=1.0, q=1e-20)
