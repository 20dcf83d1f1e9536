"""The public language: what it proves, what it must not, and what it says when a line fails."""

import runpy
from pathlib import Path

import pytest

import vcforget
from vcforget.kernel import facts
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    POINT,
    PROPOSITION,
    REAL,
    Draw,
    InputError,
    Law,
    Step,
    Witness,
    assumption,
    bounded,
    citation,
    declaring,
    define,
    eq,
    exists,
    exp,
    forall,
    function,
    independent,
    indicator,
    log,
    product,
    refutation,
    rules,
    summable,
    sup,
    theorem,
    total,
    variable,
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


i, n = variables("i n", INTEGER)
a = variable("a", (INTEGER, REAL))
z, w = variable("z", POINT), variable("w", MEMBER)
X = variable("X", (POINT, REAL))
one = Draw(z, variable("law", Law(POINT)))


def steps_of(source, folder):
    (path := folder / "my_proofs.py").write_text(source, encoding="utf-8")
    return {s.id: s for s in runpy.run_path(str(path)).values() if isinstance(s, Step)}


def test_the_proofs_of_the_released_manual_still_verify(tmp_path):
    source = (Path(__file__).parent / "data" / "chebyshev_proofs.py.txt").read_text("utf-8")
    steps = steps_of(source, tmp_path)
    assert {step.status for step in steps.values()} == {"proved"}
    assert steps["chebyshev"].rests_on == ["probability.markov", "variance"]


@pytest.mark.parametrize(
    ("around", "status"),
    [
        (lambda u: exp(u), "proved"),
        (lambda u: total(a(i) ** 2 * u, i, 1, n), "proved"),
        (lambda u: one.E(indicator(X(z) > 0) * u), "proved"),
        (lambda u: sup(w, indicator(variable("c", (MEMBER, PROPOSITION))(w)) + u), "proved"),
        (lambda u: exp(-u), "refuted"),
        (lambda u: total(a(i) * u, i, 1, n), "refuted"),
    ],
)
def test_a_lemma_applies_only_where_its_place_is_monotone(around, status):
    tangent = theorem("tangent", log(x) <= x - 1, given=[x > 0])
    step = theorem("t", around(log(y)) <= around(y - 1), given=[y > 0, n >= 0], using=tangent)
    assert step.proof(lambda p: tangent).status == status


@pytest.mark.parametrize(
    ("factor", "last", "is_proved"),
    [(lambda u: u**2, n, True), (lambda u: u, n, False), (lambda u: u**2, n + 1, False)],
)
def test_products_are_ordered_by_factors_that_are_not_negative(factor, last, is_proved):
    each = factor(one.E(a(i) * X(z)))
    claim = product(each, i, 1, last) <= product(each + 1, i, 1, n)
    step = theorem("t", claim, given=[bounded(X(z), z), n >= 0])(lambda p: [])
    assert (step.status == "proved") is is_proved


@pytest.mark.parametrize(("growing", "is_proved"), [(1, True), (i, False)])
def test_a_weighted_series_of_a_bounded_function_converges(growing, is_proved):
    path = variable("path", (INTEGER, POINT))
    step = theorem(
        "t",
        summable(a(i) * (growing * X(path(i))), i),
        given=[forall(i, a(i) >= 0), summable(a(i), i), bounded(X(z), z)],
        example={a: function(i, 0), X: function(z, 0)},
    )
    assert (step.proof(lambda p: []).status == "proved") is is_proved


def test_a_missing_hypothesis_is_named():
    lemma = theorem("far", x**2 >= x, given=[x >= 1])
    step = theorem("t", y > 0, given=[y > 0])(lambda p: p.have(y**2 >= y, by=lemma))
    assert step.status == "unknown"
    assert "far needs y ≥ 1" in step.outcome.failure


def test_a_supposition_does_not_leak():
    step = theorem("t", x > 0, given=[x > -1])(lambda p: p.supposing(x > 1).have(x > 0))
    assert step.status == "refuted"


@pytest.mark.parametrize(("claim", "status"), [(n**2, "proved"), (n**2 + 1, "refuted")])
def test_induction_needs_its_base(claim, status):
    step = theorem("t", eq(total(2 * i - 1, i, 1, n), claim), given=[n >= 0])
    step.proof(lambda p: p.induction(p.goal, n, 0, rules.sum_empty, rules.sum_next))
    assert step.status == status


def test_what_is_obtained_is_a_new_variable():
    step = theorem("t", x > 1, given=[x > 0])
    step.proof(lambda p: p.obtain(x, by=p.have(exists(y, y > 1), choosing={y: 2})))
    assert step.status == "refuted"
    assert "already in use" in step.outcome.failure


def test_a_step_cannot_use_itself():
    step = theorem("t", x**2 >= 0)
    assert step.proof(lambda p: step).status == "unknown"


def test_a_square_of_a_sum_opens():
    whole = total(a(i), i, 1, n)
    assert theorem("t", eq(whole**2, total(a(i) * whole, i, 1, n)), given=[n >= 0]).ok
    false = theorem("t", eq(whole**2, total(a(i) ** 2, i, 1, n)), given=[n >= 0])
    assert false.status == "refuted"


def test_a_guess_gives_up_on_many_samples():
    path = variable("path", (INTEGER, POINT))
    mean = Draw(path, independent(i, one.law)).E(abs(total(X(path(i)), i, 1, n)))
    assert refutation("r", mean >= 0, given=[n >= 100, bounded(X(z), z)]).status == "unknown"


def test_a_built_in_step_is_a_lemma_and_a_false_one_taints():
    markov = vcforget.step("probability.markov")
    assert theorem("t", markov.claim, given=markov.given, using=[markov]).rests_on == [markov.id]
    printed = vcforget.step("paper.theorem1").statement
    user = theorem("t", printed.claim, given=printed.given, using=[vcforget.step("paper.theorem1")])
    assert not user.ok


def test_a_refuted_premise_must_be_owned_up_to():
    false = refutation("false", x**2 > x, at={x: 0})
    assert not theorem("t", x**2 + 1 > x + 1, using=[false]).ok
    owned = theorem("owned", x**2 + 1 > x + 1, despite=false)(lambda p: false)
    assert (owned.status, owned.conditional_on) == ("proved", ["false"])
    assert not theorem("t", x**2 + 1 > x + 1)(lambda p: owned).ok


def test_a_name_stands_for_one_thing():
    assert theorem("t", define("Q", x + 71) < define("Q", x + 72)).title == "Q < x + 72"
    assert theorem("t", define("x", y**2 + 73) > 0, given=[x < 0]).title == "y² + 73 > 0"


def test_a_citation_needs_a_source_and_can_be_refuted():
    with pytest.raises(InputError, match="source"):
        citation("c", x**2 >= 0, source=" ")
    assert citation("c", x**2 >= x, source="folklore").status == "refuted"


def test_python_slips_are_explained():
    assert repr(x * y <= 1) == "x·y ≤ 1"
    with pytest.raises((InputError, TypeError), match="eq"):
        theorem("t", x == y)
    with pytest.raises((InputError, TypeError), match="&"):
        theorem("t", 0 < x < 1)


def test_a_name_may_be_obtained_under_a_hypothesis_that_could_be_undefined():
    below = exists(y, (y > 0) & (y < x))

    @theorem("met", below, given=[eq(x, 1)])
    def met(p):
        return p.have(below, choosing={y: "1/2"})

    @theorem("t", x > 0, given=[below, 1 / x < 2], example=Witness({x: 1}, by=met.at(x=1)))
    def step(p):
        return p.have(x > 0, by=p.obtain(y, by=below))

    assert (step.status, step.outcome.failure) == ("proved", "")


def test_a_citation_says_nothing_where_its_hypothesis_is_undefined():
    cited = citation("c", x > 0, given=[log(x) <= log(x)], source="a book")
    assert (x > 0) in cited.fact.given


@pytest.mark.parametrize(("upper", "status"), [(True, "proved"), (False, "unknown")])
def test_a_function_with_a_range_is_bounded(upper, status):
    z, law = variable("z", POINT), variable("law", Law(POINT))
    X, E = variable("X", (POINT, REAL)), Draw(z, law).E
    given = [forall(z, (X(z) >= -2) & (X(z) <= 1) if upper else X(z) >= -2)]
    assert theorem("shifted", E(X(z) + 2) >= 0, given=given).status == status
