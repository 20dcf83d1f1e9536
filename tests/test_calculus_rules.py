"""The kernel's rules of calculus, tried on seeded random functions against mpmath."""

import random
from fractions import Fraction

import mpmath
import pytest

from vcforget.kernel import facts
from vcforget.kernel.axioms import axioms
from vcforget.kernel.axioms import c as value
from vcforget.kernel.axioms import f as curve
from vcforget.kernel.definedness import continuous, defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import (
    FALSE,
    choose,
    conjuncts,
    exp,
    floor,
    function,
    indicator,
    integral,
    limit,
    log,
    normal_tail,
    slope,
    sqrt,
    total,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, subterms, term, variable

x, y, i, n = variable("x"), variable("y"), variable("i", INT), variable("n", INT)
POINTS = [Fraction(k, 4) for k in range(-8, 9)]


def random_function(chance, depth=3):
    if not depth:
        return chance.choice([x, x, x - 1, term(2)])
    u, v = (random_function(chance, depth - 1) for _ in "uv")
    whole = chance.randint(-2, 3)
    return chance.choice(
        [
            *(u + v, u * v, u / v, exp(u / 8), log(u), sqrt(u), u ** (x / 4)),
            u ** (n + whole),
            total(u**i / (i + 1), i, 0, n + whole),
            slope(function(y, substitute(u, {x: y}) * x), x),
        ]
    )


def at(t, point):
    return Evaluator().value(substitute(t, {x: point, n: 1}), {})


def number(t, values):
    """Shares nothing with the kernel's rules: mpmath differentiates and integrates by sampling."""
    if t.op in ("variable", "number"):
        return (
            values[t] if t.op == "variable" else mpmath.mpf(t.value.numerator) / t.value.denominator
        )
    if t.op == "lambda":
        return lambda point: number(t.args[1], {**values, t.args[0]: point})
    operations = {
        "add": lambda a, b: a + b,
        "sub": lambda a, b: a - b,
        "mul": lambda a, b: a * b,
        "div": lambda a, b: a / b,
        "neg": lambda a: -a,
        "pow": mpmath.power,
        "sum": lambda f, low, high: sum(f(k) for k in range(int(low), int(high) + 1)),
        "pi": lambda: mpmath.pi,
        "normal_tail": lambda a: mpmath.ncdf(-a),
        "slope": mpmath.diff,
        "integral": lambda f, low, high: mpmath.quad(f, [low, high]),
    }
    operation = operations.get(t.op) or getattr(mpmath, t.op)
    return operation(*(number(arg, values) for arg in t.args))


def plainly(t):
    """With each derivative written out by the rule, so that it can be evaluated."""
    if t.op == "slope":
        return plainly(facts.differentiation(*t.args).claim.args[1])
    return Term(t.op, *map(plainly, t.args)) if t.args else t


def test_a_derivative_is_right_wherever_it_is_defined():
    chance, compared = random.Random(0), set()
    for _ in range(150):
        f, point = random_function(chance, 2), chance.choice(POINTS)
        rule = facts.differentiation(function(x, f), x)
        if at(plainly(defined(rule.claim.args[0])), point) is True:
            assert at(plainly(rule.given[0]), point) is True
            values = {x: mpmath.mpf(float(point)), n: 1}
            left, right = (number(side, values) for side in rule.claim.args)
            assert abs(left - right) <= 1e-9 * (1 + abs(left)), (f, point)
            compared |= {part.op for part in subterms(f)}
    assert compared >= {"sum", "pow", "slope", "log", "sqrt", "div"}


@pytest.mark.parametrize(
    ("integrand", "other"),
    [(exp(x), exp(x)), (x**2, x), (1 / (1 + x), sqrt(x)), (sqrt(x), total(x**i, i, 1, 3))],
)
def test_the_point_that_integration_promises_is_there(integrand, other):
    rule = facts.integration(function(x, integrand), function(x, other), term(0), term(1))
    point, described = rule.claim.args[0].args
    left, right = described.args[-1].args
    gap = number(left, {})
    inside = [number(right, {point: mpmath.mpf(k) / 50}) for k in range(1, 50)]
    assert min(inside) - 1e-12 <= gap <= max(inside) + 1e-12


@pytest.mark.parametrize("ends", [(0, 1, 2), (2, 0, 1), (1, 1, 0), (1, 2, 1)])
def test_integrals_add_up(ends):
    rule = facts.integral_split(function(x, exp(x) * x), *map(term, ends))
    left, right = (number(side, {}) for side in rule.claim.args)
    assert abs(left - right) < 1e-12


@pytest.mark.parametrize("ends", [(0, 1), (2, -1), (1, 1)])
def test_integrals_are_linear(ends):
    first, second = function(x, exp(x) * x), function(y, y**2)
    rule = facts.integral_linear(x, first, second, *map(term, ends))  # this x is no bound one
    left, right = (number(side, {x: mpmath.mpf(-3)}) for side in rule.claim.args)
    assert abs(left - right) < 1e-12


def test_linearity_needs_each_integral():
    pole = function(x, 1 / x)
    rule = facts.integral_linear(term(-1), pole, pole, term(-1), term(1))
    assert all(holds_at(need, 0) is False for need in rule.given)
    assert rule.given


@pytest.mark.parametrize("point", POINTS[::4])
def test_the_normal_tail_has_its_slope_and_its_axiom(point):
    rule = facts.differentiation(function(x, normal_tail(x**2 - x)), term(point))
    left, right = (number(side, {}) for side in rule.claim.args)
    assert abs(left - right) < 1e-12
    symmetry, *bounds = conjuncts(substitute(*axioms()["normal_tail"], {x: point}))
    assert abs(number(symmetry.args[0], {}) - 1) < 1e-12
    assert all(at(bound, point) is True for bound in bounds)


def holds_at(universal, point):
    return Evaluator().value(universal.args[0](point), {})


@pytest.mark.parametrize("f", [1 / x**2, log(x**2), term(0) ** abs(x), abs(x) ** x])
def test_a_function_is_not_continuous_through_a_hole_or_a_jump(f):
    assert holds_at(continuous(function(x, f), term(-1), term(1)), 0) is False
    assert holds_at(defined(integral(f, x, 1, -1)), 0) is False


@pytest.mark.parametrize(
    "f", [floor(x), Term("ceiling", x), indicator(x > 0), choose(x > 0, 1, 0), curve(x)]
)
def test_only_continuous_operations_are_integrated(f):
    assert FALSE in conjuncts(defined(f + x, continuous_in=x))
    with pytest.raises(RefusedError):
        facts.differentiation(function(x, f), term(1))


def test_the_ends_of_an_open_mean_value_theorem_still_need_continuity():
    def fails_at_zero(f):
        given = facts.mean_value(function(x, f), term(0), term(1), closed=False).given
        return any(holds_at(p, 0) is False for p in given if p.op == "forall")

    assert fails_at_zero(1 / x)
    assert fails_at_zero(term(0) ** x)
    assert not fails_at_zero(sqrt(x))


@pytest.mark.parametrize(("claimed", "is_near"), [(1, True), (0, False), (2, False)])
def test_a_limit_needs_the_far_values_to_be_near(claimed, is_near):
    tends, _ = (
        substitute(part, {curve: function(x, x / (x + 1)), value: claimed})
        for part in axioms()["limit"]
    )
    from_some_start = tends.args[0](Fraction(1, 100)).args[1].args[0]
    assert all(holds_at(from_some_start(100), far) is is_near for far in (100, 10**4, 10**9))


def test_a_limit_is_defined_only_if_it_is_reached():
    for generous in (False, True):
        assert limit(x, x) in subterms(defined(limit(x, x), generous=generous))


def test_calculus_refuses_a_sequence():
    with pytest.raises(MalformedError):
        facts.differentiation(function(i, i**2), term(1))
