"""Witnesses with random variables, functions and arrays: found, shown, and given by a user.

The claims of data/probability_witnesses.jsonl are model-written, and all false.
"""

import json
from pathlib import Path

import pytest

from vcforget import check
from vcforget.commands.main import main
from vcforget.errors import InputError
from vcforget.proofs import declaring, finite_model, refutation, theorem
from vcforget.proofs.markdown import step_in_parts
from vcforget.report import machine, terminal
from vcforget.syntax.reading import read
from vcforget.tactics.deciding import BudgetedSearch

LINES = (Path(__file__).parent / "data/probability_witnesses.jsonl").read_text().splitlines()
FALSE = {case["name"]: case for case in map(json.loads, LINES)}
NAMES = ("given", "integers", "random", "functions")


@pytest.fixture(autouse=True)
def unreported(monkeypatch):
    """Some of these steps are meant to fail, which the plugin would hold against their tests."""
    monkeypatch.setattr(declaring, "_declared", lambda step: step)


def declared(name):
    return FALSE[name]["claim"], {word: FALSE[name].get(word, []) for word in NAMES}


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_refuted_and_its_witness_can_be_given_back(name):
    claim, names = declared(name)
    verdict = check(claim, **names)
    assert verdict.status == "refuted"
    assert refutation(name, claim, **names, at=verdict.witness).status == "refuted"


MARKOV = "Pr(R >= a) <= E[R]/a", {"given": ["a > 0", "E[R] > 0"], "random": ["R"]}
SIGNED = {"a": 1, "Pr": ["1/3", "2/3"], "R": [-1, 1]}


def test_a_verdict_has_a_table_and_the_value_of_each_side():
    verdict = check("E[1/T] <= 1/E[T]", ["1 <= T <= 2"], random=["T"])
    pairs = [*zip(verdict.witness["Pr"], verdict.witness["T"], strict=True)]
    left, right = sum(p / x for p, x in pairs), 1 / sum(p * x for p, x in pairs)
    assert left > right
    assert f"is {left} and" in verdict.reason
    assert verdict.reason.endswith(f"is {right}")
    rows = [line.split() for line in verdict.model.splitlines()]
    assert rows == [["Pr", "T"], *([str(p), str(x)] for p, x in pairs)]


def test_the_shell_prints_the_table(capsys):
    assert main(["check", "E[X**2] <= E[X]**2", "--given", "0 <= X <= 1", "--random", "X"]) == 1
    assert "\n   Pr  X\n  1/2  " in capsys.readouterr().out


def test_a_step_shows_its_table_in_each_medium():
    step = refutation("markov", MARKOV[0], **MARKOV[1], at=SIGNED)
    texts = [row.text for row in terminal.evidence(step)]
    assert texts[:4] == ["a = 1", " Pr   R", "1/3  −1", "2/3   1"]
    assert texts[4] == "Pr(R ≥ a) is 2/3; E[R]/a is 1/3"
    remarks = step_in_parts(step, briefly=True, proof=False)["remarks"]
    assert remarks[-1].splitlines() == [
        "| Pr | R |",
        "| --: | --: |",
        "| 1/3 | −1 |",
        "| 2/3 | 1 |",
    ]
    assert machine.entry(step)["witness"]["Pr"] == ["1/3", "2/3"]


@pytest.mark.parametrize("at", [finite_model(["1/3", "2/3"]).at({"a": 1, "R": [-1, 1]}), {"a": 2}])
def test_a_table_may_come_from_a_finite_model_or_be_searched_for(at):
    assert refutation("markov", MARKOV[0], **MARKOV[1], at=at).status == "refuted"


@pytest.mark.parametrize(
    ("at", "why"),
    [
        (SIGNED | {"R": [0, 1]}, "the claim holds there"),
        (SIGNED | {"R": [-5, 1]}, "it does not meet E[R] > 0"),
        ({"a": 1, "Pr": [1]}, "it has no value for R"),
    ],
)
def test_a_wrong_witness_is_refused_with_the_reason(at, why):
    outcome = refutation("markov", MARKOV[0], **MARKOV[1], at=at).outcome
    assert outcome.status == "unknown"
    assert outcome.failure.endswith(why)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"Pr": ["1/3", "1/3"]}, "with the sum 1"),
        ({"Pr": [0, 1]}, "positive chances"),
        ({"Pr": "1/2"}, "positive chances"),
        ({"R": [1, 2, 3]}, "one value for each chance"),
        ({"R[1]": [1, 2]}, "takes 0 whole indices"),
        ({"S": [1, 2]}, "has no variable S"),
        ({"R": "x"}, "has x"),
    ],
)
def test_a_slip_in_a_table_is_named(change, message):
    with pytest.raises(InputError, match=message):
        refutation("markov", MARKOV[0], **MARKOV[1], at=SIGNED | change)


@pytest.mark.parametrize(
    ("name", "at"),
    [
        ("minimax", {"n": 2, "m": 2, "a": {(1, 2): 1, (2, 1): 1}}),
        ("increasing_is_not_superadditive", {"a": 1, "b": 1, "f": "x**3"}),
        ("hoeffding_with_three", {"n": 1, "t": "1/2", "Pr": ["1/2", "1/2"], "X": {1: [0, 1]}}),
    ],
)
def test_arrays_functions_and_sequences_are_given_by_entries(name, at):
    claim, names = declared(name)
    assert refutation(name, claim, **names, at=at).status == "refuted"


def test_an_example_is_checked_against_the_hypotheses():
    names = {"given": ["E[X] == 0", "E[X**2] == 2"], "random": ["X"]}
    good = theorem("mean", "E[X] <= 1", **names, example={"Pr": ["1/3", "2/3"], "X": [2, -1]})
    assert good.status == "proved"
    bad = theorem("mean", "E[X] <= 1", **names, example={"Pr": ["1/2", "1/2"], "X": [2, -1]})
    assert "does not meet E[X] = 0" in bad.outcome.failure


@pytest.mark.parametrize(
    "given",
    [
        ["X >= 1", "E[X] <= 0"],
        ["X ~ Normal(0, 1)", "X ~ Normal(1, 1)"],
        ["X ~ Normal(0, 1)", "X >= 0"],
        ["X ~ Bernoulli(1/2)", "Independent(X, 1 - X)"],
        ["X ~ Uniform(0, 1)", "Independent(X, 2*X)"],
        ["E[X] == 1", "ForAll(E[exp(s*X)] <= exp(s**2), s)"],
    ],
)
def test_hypotheses_that_nothing_meets_get_no_example(given):
    statement = read("Pr(X > 0) > 1", given, (), ["X"]).statement
    assert BudgetedSearch().witness(statement, "proved", thoroughly=False) is None


@pytest.mark.parametrize(
    ("claim", "given"),
    [("E[X] == E[X]", []), ("E[X**2] >= 0", ["E[X] == 0"]), ("E[1/X] > 0", ["0 < X < 1"])],
)
def test_a_mean_that_need_not_be_finite_is_never_proved(claim, given):
    assert check(claim, given, random=["X"]).status == "unknown"


def test_a_mean_of_what_has_no_value_is_undefined():
    verdict = check("E[log(X)] <= 0", ["0 <= X <= 1"], random=["X"])
    assert (verdict.status, 0 in verdict.witness["X"]) == ("undefined", True)
