"""The standing z3 session answers as a fresh solver does, whatever came before."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import z3

from vcforget.kernel import solver
from vcforget.kernel.language import eq, ne
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import term, variable

EFFORT = 4_000_000
x, y, z = map(variable, "xyz")
m, n = variable("m", INT), variable("n", INT)


def impossible(*assertions, linear=True):
    solver._text_is_unsatisfiable.cache_clear()
    return solver.unsatisfiable.__wrapped__(assertions, EFFORT, linear)


def questions(count):
    chance = random.Random(0)
    terms = [x, y, x * y, y * x, x + y, abs(z), x - 1, 1 / y, m, n, n + 1]
    return [[chance.choice(terms) < chance.choice(terms) for _ in range(4)] for _ in range(count)]


@pytest.mark.parametrize("linear", [True, False])
def test_answers_are_those_of_a_fresh_solver_in_any_order_and_on_any_thread(linear):
    def ask(question):
        return impossible(*question, linear=linear)

    asked = questions(60)
    texts = [solver.Problem(question, linear=linear).text for question in asked]
    fresh = [solver.prepared(text, EFFORT, linear).check() == z3.unsat for text in texts]
    assert 10 < sum(fresh) < 50
    assert [*map(ask, reversed(asked))] == fresh[::-1]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, asked * 4)) == fresh * 4


def test_what_an_earlier_question_knew_of_its_terms_is_not_passed_on():
    squeezed = x < y, y < x + 1
    assert impossible(m < n, n < m + 1)
    assert not impossible(*squeezed)
    # Only a comparison of the integers themselves says that they are 1 apart.
    assert not impossible(m + x < n + x, n + x < m + x + 1)


@pytest.mark.parametrize("linear", [True, False])
@pytest.mark.parametrize("method", ["push", "check", "pop"])
def test_an_interrupted_question_leaves_nothing_behind(method, linear, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert not impossible(x > 0, linear=linear)
    with monkeypatch.context() as patch:
        patch.setattr(z3.Solver, method, interrupt)
        with pytest.raises(KeyboardInterrupt):
            impossible(x > 0, x < 0, linear=linear)
    assert not impossible(x > 0, linear=linear)
    assert impossible(x > 0, x < 0, linear=linear)


def test_what_the_session_leaves_open_is_asked_afresh(monkeypatch):
    monkeypatch.setattr(solver, "_SESSION_EFFORT", 1)
    monkeypatch.setattr(solver, "_per_thread", type(solver._per_thread)())
    cycle = x < y, y < z, z < x
    assert solver._Session(linear=True).answer(cycle, 2) == z3.unknown
    assert impossible(*cycle)
    assert not impossible(*cycle[:2])


@pytest.mark.parametrize("linear", [True, False])
def test_a_session_is_renewed(monkeypatch, linear):
    monkeypatch.setattr(solver, "_SESSION_TERMS", 10)
    monkeypatch.setattr(solver, "_per_thread", type(solver._per_thread)())
    sessions = []
    for k in range(4):
        assert impossible(x < k, k < x, linear=linear)
        sessions.append(solver._per_thread.sessions.get(linear))
    assert sessions[0] is sessions[1]
    assert sessions[3] not in (None, sessions[0])


def test_what_an_earlier_question_knew_of_a_divisor_is_not_passed_on():
    assert impossible(y > 0, y * (1 / y) < 1, linear=False)
    assert not impossible(eq(y, 0), linear=False)
    assert not impossible(y * (1 / y) < 1, linear=False)
    assert impossible(y < 0, y * (1 / y) > 1, linear=False)


@pytest.mark.parametrize("linear", [True, False])
def test_a_quotient_by_zero_has_no_value_that_can_be_derived(linear):
    zero = term(0)
    for quotient, value in [
        (zero / 0, 0),
        (zero / 0, 1),
        (zero / y, 0),
        (2 / y, 2 * (1 / y)),
        (x / y, x * (1 / y)),
        (x / y, x * y**-1),
        ((-x) / y, -(x / y)),
        ((x + z) / y, x / y + z / y),
    ]:
        assert not impossible(eq(y, 0), ne(quotient, value), linear=linear)
    assert impossible(ne(y, 0), ne(zero / y, 0), linear=linear)
    assert impossible(ne(y, 0), ne(x / y, x * (1 / y)), linear=linear)
