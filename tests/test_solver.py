"""The standing z3 session answers as a fresh solver does, whatever came before."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import z3

from vcforget.kernel import solver
from vcforget.kernel.terms import variable

EFFORT = 4_000_000
x, y, z = map(variable, "xyz")


def impossible(*assertions):
    text = solver.Problem(assertions, linear=True).text
    return solver.unsatisfiable.__wrapped__(text, EFFORT, True)


def questions(count):
    chance = random.Random(0)
    terms = [x, y, z, x * y, x + y, abs(z), x - 1, 2 * y]
    return [[chance.choice(terms) < chance.choice(terms) for _ in range(3)] for _ in range(count)]


def test_answers_are_those_of_a_fresh_solver_in_any_order_and_on_any_thread():
    asked = questions(60)
    texts = [solver.Problem(question, linear=True).text for question in asked]
    fresh = [solver.prepared(text, EFFORT, True).check() == z3.unsat for text in texts]
    assert 10 < sum(fresh) < 50
    assert [impossible(*question) for question in reversed(asked)] == fresh[::-1]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda question: impossible(*question), asked * 4)) == fresh * 4


@pytest.mark.parametrize("method", ["push", "check", "pop"])
def test_an_interrupted_question_leaves_nothing_behind(method, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert not impossible(x > 0)
    with monkeypatch.context() as patch:
        patch.setattr(z3.Solver, method, interrupt)
        with pytest.raises(KeyboardInterrupt):
            impossible(x > 0, x < 0)
    assert not impossible(x > 0)


def test_what_the_session_leaves_open_is_asked_afresh(monkeypatch):
    monkeypatch.setattr(solver, "_SESSION_EFFORT", 1)
    monkeypatch.setattr(solver, "_per_thread", type(solver._per_thread)())
    cycle = x < y, y < z, z < x
    assert solver._in_session(solver.Problem(cycle, linear=True).text) == z3.unknown
    assert impossible(*cycle)
    assert not impossible(*cycle[:2])
