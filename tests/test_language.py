"""The public language: what it proves, what it must not, and what it says when a line fails."""

import pytest

from vcforget.kernel import facts
from vcforget.proofs import (
    Witness,
    assumption,
    declaring,
    log,
    refutation,
    theorem,
    variables,
)
from vcforget.proofs.scopes import Shown

x, y = variables("x y")


@pytest.fixture(autouse=True)
def unreported(monkeypatch):
    """Many of these steps are meant to fail, which the plugin would hold against their tests."""
    monkeypatch.setattr(declaring, "_declared", lambda step: step)


def test_a_false_theorem_is_refuted_and_takes_its_users_with_it():
    wrong = theorem("wrong", x**2 > x, given=[x > 0])(lambda p: [])
    user = theorem("user", x**2 + x > 0, given=[x > 0])(lambda p: wrong)
    assert (wrong.status, wrong.ok) == ("refuted", False)
    assert "is false at x = " in wrong.outcome.failure
    assert (user.status, user.ok) == ("unknown", False)
    assert "rests on wrong" in user.outcome.failure


def test_an_undefined_theorem_is_not_proved():
    assert theorem("t", log(x) <= log(x))(lambda p: []).status == "undefined"


def test_contradictory_hypotheses_prove_no_step():
    step = theorem("t", x > x, given=[x > 1, x < 0])(lambda p: [])
    assert step.status == "unknown"
    assert "contradict" in step.outcome.failure


def test_a_wrong_witness_refutes_nothing():
    assert refutation("r", x > 0)(lambda p: Witness({x: 1})).status == "unknown"


def test_an_assumption_shows_in_whatever_uses_it():
    premise = assumption("premise", x**2 + 1 > x)
    user = theorem("user", x**2 + 2 > x)(lambda p: premise)
    assert (premise.status, user.status, user.conditional_on) == ("assumed", "proved", ["premise"])
    assert "Conditional" in user._repr_markdown_()


@pytest.mark.parametrize("label", ["", "cited.sauer_shelah"])
def test_no_assumption_can_be_smuggled_in(label):
    smuggled = Shown(facts.assume(label, [], x > 1), 0, ())
    assert theorem("t", x > 1, given=[x > 2])(lambda p: smuggled).status == "unknown"


def test_no_refutation_rests_on_an_assumption():
    premise = assumption("premise", x * x < 0)
    assert refutation("r", x * x >= 0)(lambda p: Witness(by=premise)).status == "unknown"
