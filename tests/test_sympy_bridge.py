"""Every term as a SymPy object, and back."""

import pickle
import random
from fractions import Fraction

import pytest
import sympy
from sympy import Lambda, Rational, Symbol

from vcforget import check
from vcforget.derivations.chain import STEPS
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import E, forall, normal_tail, total
from vcforget.kernel.sorts import INT, SEQUENCE
from vcforget.kernel.terms import Term, shape, substitute, term, variable
from vcforget.syntax.parser import parse, parse_number
from vcforget.syntax.reading import read
from vcforget.syntax.sympy_bridge import Bridge, as_expression, as_sympy, as_term
from vcforget.tactics.screening import middle

x, y, n = variable("x"), variable("y"), variable("n", INT)
POINT = {"x": Fraction(7, 5), "y": Fraction(3, 11), "n": 3}


def test_every_step_is_read_back_as_the_same_statement():
    for step in STEPS.values():
        statement = step.statement
        given, claim = [*map(as_sympy, statement.given)], as_sympy(statement.claim)
        back = read(claim, given).statement  # an endless integral does not show its bound end
        assert [*map(shape, back.given)] == [*map(shape, statement.given)], step.id
        assert back.claim == statement.claim, step.id
        names = {v.value for v in statement.claim.free}
        assert {symbol.name for symbol in claim.free_symbols} == names, step.id


@pytest.mark.parametrize(
    ("step", "text", "latex"),
    [
        ("paper.eq17", "Pr[omega ~ Independent(i, P)](sup[w](", r"\Pr_{\omega \sim "),
        ("paper.theorem1", "Exists(alpha_0, ", r"\exists \alpha_{0}"),
    ],
)
def test_a_probabilistic_claim_prints_as_mathematics(step, text, latex):
    claim = as_sympy(STEPS[step].statement.claim)
    assert text in str(claim)
    assert latex in claim._repr_latex_()
    assert "Pr[ω" in sympy.pretty(claim, use_unicode=True, wrap_line=False)
    assert sympy.pretty(claim, use_unicode=False).isascii()
    assert pickle.loads(pickle.dumps(claim)).free_symbols == claim.free_symbols


def random_term(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return term(chance.choice([x, y, n, E, 1, -1, 0, 2, -3, Fraction(1, 2), Fraction(-2, 3)]))
    op = chance.choice(["add", "sub", "mul", "div", "neg"] * 3 + ["pow", "sqrt", "max", "abs"])
    count = 1 if op in ("neg", "sqrt", "abs") else 2
    return Term(op, *(random_term(chance, depth - 1) for _ in range(count)))


def value(t):
    point = {v: POINT[v.value] for v in t.free}
    return float(middle(Evaluator().value(substitute(t, point), {})))


def test_any_arithmetic_comes_back_as_written_and_prints_its_value():
    chance, valued = random.Random(0), 0
    for _ in range(600):
        t = random_term(chance, 3)
        e = as_sympy(t)
        assert as_term(e) is t
        try:
            expected = pytest.approx(value(t))
        except RefusedError:
            continue
        valued += 1
        assert value(parse_number(str(e), ["n"])) == expected, e
        for form in (e, as_expression(t)):
            assert float(form.subs({s: POINT[s.name] for s in form.free_symbols})) == expected, e
    assert valued > 400


@pytest.mark.parametrize("text", ["x/x == 1", "sqrt(x)**2 == x", "exp(log(x)) == x"])
def test_a_claim_keeps_its_domain(text):
    assert check(as_sympy(parse(text))).status == "undefined"


def test_values_go_into_a_step():
    bound = as_sympy(STEPS["paper.eq17"].statement.claim).rhs
    values = {"alpha": Rational(1, 100), "kappa": Rational(1, 2), "h": 2, "l": 400}
    number = bound.subs({symbol: values[symbol.name] for symbol in bound.free_symbols})
    exact = {v: Fraction(str(values[v.value])) for v in as_term(bound).free}
    enclosed = Evaluator().value(substitute(as_term(bound), exact), {})
    assert float(number) == pytest.approx(float(middle(enclosed)))


def test_substitution_respects_bound_variables():
    claim = as_sympy(forall(x, x * y >= n))
    assert claim.subs(Symbol("x"), 2) == claim
    moved = as_term(claim.subs(Symbol("y"), Symbol("x")))
    assert {*moved.free} == {x, n}
    assert moved.args[0].args[0] is not x


def test_a_bound_variable_that_shares_a_name_is_renamed():
    t = total(variable("n") * n, n, 0, 3)
    assert shape(as_term(as_sympy(t))) == shape(t)


def test_a_sequence_can_be_given_and_summed():
    a, k = variable("a", SEQUENCE), Symbol("k")
    assert as_sympy(total(a(n), n, 1, 3)).subs(as_sympy(a), Lambda(k, k**2)).doit() == 14


def test_the_normal_tail_has_values_and_a_slope():
    tail = as_sympy(normal_tail(x))
    assert float(tail.subs(Symbol("x"), 1)) == pytest.approx(0.15865525393145707)
    assert tail.diff(Symbol("x")).subs(Symbol("x"), 0) == -1 / sympy.sqrt(2 * sympy.pi)


def test_an_expression_is_in_plain_symbols():
    assert as_expression(n * x / x + n).diff(Symbol("n")) == 2


def test_a_float_is_the_same_number_in_a_claim_and_in_an_expression():
    e = 0.99 ** Symbol("x")
    assert as_term(e) is Bridge().read(e, {"x": x}) is term(Fraction(99, 100)) ** x


@pytest.mark.parametrize(
    ("step", "status"), [("repaired.variance", "unknown"), ("probability.markov", "proved")]
)
def test_check_judges_one_space_but_not_paths_and_classes(step, status):
    statement = STEPS[step].statement
    assert check(as_sympy(statement.claim), map(as_sympy, statement.given)).status == status
