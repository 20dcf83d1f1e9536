"""Claims about sequences: their verdicts, their witnesses, and proofs that a user writes."""

import json
from pathlib import Path

import pytest
import sympy

from vcforget import check
from vcforget.commands.main import main
from vcforget.proofs import (
    INTEGER,
    REAL,
    InputError,
    declaring,
    eq,
    exp,
    findings,
    forall,
    function,
    implies,
    refutation,
    rules,
    scopes,
    theorem,
    total,
    variable,
    variables,
)
from vcforget.syntax.reading import read
from vcforget.tactics import deciding
from vcforget.tactics.context import Budget, StuckError
from vcforget.tactics.witnesses.replaying import replay

STATUS = {"true": "proved", "false": "refuted", "undefined": "undefined"}
REVERSED = "Sum(a[i], (i, 1, n))**2 >= n*Sum(a[i]**2, (i, 1, n))"


@pytest.fixture(autouse=True)
def unreported(monkeypatch):
    """Some of these steps are meant to fail, which the plugin would hold against their tests."""
    monkeypatch.setattr(declaring, "_declared", lambda step: step)


def cases(path):
    lines = (Path(__file__).parents[1] / path).read_text().splitlines()
    return {case["name"]: case for case in map(json.loads, lines)}


FOR_OTHER_METHODS = (
    *("am_gm", "adagrad_square", "perceptron", "ogd_falling_steps", "kl_by_chi_square"),
    *("discounted_series", "nesterov_weights", "ogd_any_steps", "log_of_zero"),
)
MORE = cases("benchmarks/sequences.jsonl")
CASES = cases("tests/data/sequences.jsonl") | {name: MORE[name] for name in FOR_OTHER_METHODS}
CASES |= cases("tests/data/functions.jsonl")
RANGES = cases("benchmarks/ranges.jsonl")
CASES |= {name: RANGES[name] for name in ("two_regimes", "window_moves", "old_part", "sauer_top")}


@pytest.mark.parametrize("name", CASES)
def test_verdict_agrees_with_the_label(name):
    case = CASES[name]
    declared = {"integers": case["integers"], "functions": case.get("functions", ())}
    assert check(case["claim"], case["given"], **declared).status == STATUS[case["truth"]]


def test_a_witness_is_a_sequence_that_breaks_the_claim():
    witness = check(REVERSED, ["n >= 1"], ["n"]).witness
    n, a = witness["n"], witness["a"]
    terms = [a[i] for i in range(1, n + 1)]
    assert sum(terms) ** 2 < n * sum(x**2 for x in terms)
    assert (n, a(1), a[10**9]) == (2, a[1], 0)
    assert isinstance(a, sympy.Lambda)


def test_a_witness_is_shown_by_its_terms(capsys):
    arguments = ["check", REVERSED, "--given", "n >= 1", "--integers", "n"]
    assert main(arguments) == 1
    assert "  a = {2: 1, other i: 0}\n" in capsys.readouterr().out
    main([*arguments, "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["version"], report["witness"]) == (1, {"n": "2", "a": "{2: 1, other i: 0}"})


def test_a_witness_meets_a_hypothesis_that_has_no_end():
    given = ["n >= 0", "d[0] >= 0", "ForAll(d[i + 1] >= 2*d[i] + 1, (i, 0, oo))"]
    witness = check("d[n] <= d[0] + n", given, ["n"]).witness
    n, d = witness["n"], witness["d"]
    assert d[n] > d[0] + n
    assert all(d[i + 1] >= 2 * d[i] + 1 for i in range(40))


def test_a_witness_follows_a_recursion_that_has_no_closed_form():
    given = ["n >= 0", "x[0] == 1", "ForAll(x[i + 1] == x[i]**2 + 1, (i, 0, oo))"]
    witness = check("x[n] <= 2**n", given, ["n"]).witness
    assert [witness["x"][i] for i in range(6)] == [1, 2, 5, 26, 677, 458330]


def test_a_sequence_that_fails_only_far_out_is_no_witness():
    statement = read("a[0] < 0", ["ForAll(a[i] >= 0, (i, 0, oo))"]).statement
    i = variable("i", INTEGER)
    with pytest.raises(StuckError):
        replay(statement, "refuted", {statement.variables[0]: function(i, 1000 - i)}, Budget(500))


def test_hypotheses_that_contradict_each_other_are_named():
    with pytest.raises(InputError, match="contradict"):
        check("a[n] > 5", ["n >= 1", "a[1] < 0", "ForAll(a[i] > 0, (i, 1, n))"], ["n"])


@pytest.mark.parametrize("index", ["0", "n + 1"])
def test_a_hypothesis_says_nothing_outside_its_range(index):
    verdict = check(f"a[{index}] > 0", ["n >= 1", "ForAll(a[i] > 0, (i, 1, n))"], ["n"])
    assert verdict.status == "refuted"


def test_a_step_without_a_proof_gets_the_verdict_of_check():
    false = theorem("false", REVERSED, given=["n >= 1"], integers=["n"])
    assert (false.status, false.ok) == ("refuted", False)
    assert findings.witness_in_words(false)[0] == "n = 2, a = {2: 1, other i: 0}"


@pytest.mark.parametrize(("second", "status"), [("1/2", "refuted"), (1, "unknown")])
def test_an_author_lists_a_sequence_by_index(second, status):
    at = {"n": 2, "a": {1: 1, 2: second}}
    assert refutation("r", REVERSED, given=["n >= 1"], integers=["n"], at=at).status == status


HALVING = ["n >= 1", "0 <= d[0] <= 1", "ForAll(0 <= d[i] <= d[i - 1]/2, (i, 1, n))"]


@pytest.mark.parametrize(("end", "is_proved"), [("n", True), ("n + 1", False)])
def test_induction_on_a_stronger_claim_stops_at_the_end_of_the_range(end, is_proved, monkeypatch):
    monkeypatch.setattr(scopes, "_FOR_A_LINE", 500)  # so that the false step is soon given up
    monkeypatch.setattr(deciding, "_HUNT", 400)

    @theorem("halving", "Sum(d[i], (i, 1, n)) <= 1", given=HALVING, integers=["n", "k"])
    def halving(p):
        p.induction("Sum(d[i], (i, 1, k)) + d[k] <= 1", on="k", start=0, end=end)

    assert (halving.status == "proved") == is_proved
    assert is_proved or "the step of the induction is false" in halving.outcome.failure


def test_lines_instantiate_a_hypothesis_and_compare_sums_by_their_terms():
    given = ["n >= 1", "ForAll(0 <= w[i] <= m, (i, 1, n))", "Sum(w[i], (i, 1, n)) == 1"]

    @theorem("squares", "Sum(w[i]**2, (i, 1, n)) + w[n] <= 2*m", given=given, integers=["n"])
    def squares(p):
        p.have("w[n] <= m")
        p.calc("Sum(w[i]**2, (i, 1, n))").le("Sum(m*w[i], (i, 1, n))").eq("m")

    assert squares.status == "proved"


def test_cauchy_schwarz_and_jensen_are_rules():
    (i, n), x = variables("i n", INTEGER), variable("x")
    w, a = variables("w a", (INTEGER, REAL))
    mean = total(w(i) * a(i), i, 1, n)
    chances = [
        n >= 1,
        forall(i, implies((1 <= i) & (i <= n), w(i) >= 0)),
        eq(total(w(i), i, 1, n), 1),
    ]

    @theorem(
        "squares", mean**2 <= total(w(i) ** 2, i, 1, n) * total(a(i) ** 2, i, 1, n), given=[n >= 0]
    )
    def squares(p):
        return p.use(rules.cauchy_schwarz.at(F=w, G=a, m=1, n=n))

    @theorem("convex", exp(mean) <= total(w(i) * exp(a(i)), i, 1, n), given=chances)
    def convex(p):
        return p.use(rules.jensen.at(f=function(x, exp(x)), c=exp(mean), F=w, G=a, m=1, n=n))

    assert (squares.status, convex.status) == ("proved", "proved")
