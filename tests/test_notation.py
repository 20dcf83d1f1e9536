"""Random variables, functions and arrays by name: what they mean, and what is refused.

The claims are model-written.
"""

import json
from pathlib import Path

import pytest
import sympy
from sympy import stats

from vcforget import check, library
from vcforget import proofs as p
from vcforget.commands.main import main
from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME, SPACE, conditioned, expect, forall, history, implies
from vcforget.kernel.sorts import INT, POINT, REAL
from vcforget.kernel.terms import Term, shape, variable
from vcforget.proofs.listing import as_in_a_textbook
from vcforget.syntax.printing import as_text
from vcforget.syntax.reading import read
from vcforget.syntax.sympy_bridge import as_sympy, as_term

CASES = (Path(__file__).parent / "data" / "probability.jsonl").read_text("utf-8").splitlines()


def stated(claim, *given, random="X Y", functions="f"):
    return read(claim, given, ["n", "k"], random.split(), functions.split()).statement


def shapes(statement):
    return [*map(shape, (*statement.given, statement.claim))]


@pytest.mark.parametrize("case", [*map(json.loads, CASES)], ids=lambda case: case["name"])
def test_a_claim_about_probability_reads_and_comes_back_from_sympy(case):
    reading = read(*(case[key] for key in ("claim", "given", "integers", "random", "functions")))
    assert OUTCOME not in reading.statement.variables
    assert not {"ω", "ℙ", "↦"} & {*str(reading)}
    parts = (*reading.statement.given, reading.statement.claim)
    assert [shape(as_term(as_sympy(part))) for part in parts] == shapes(reading.statement)
    assert not any("(outcome)" in str(as_sympy(part)) for part in parts)


def test_a_relation_holds_at_every_outcome_and_the_past_is_of_every_sequence():
    X, Y = (variable(name, (INT, (POINT, REAL))) for name in "XY")
    n, k, c = variable("n", INT), variable("k", INT), variable("c")
    found = stated("Implies(c > 0, E[Y[n] | Past(k)] <= c)", "X[1] >= 0")
    mean = expect(conditioned(SPACE, history(X, Y), k, OUTCOME), OUTCOME, Y(n, OUTCOME))
    assert found.given == (forall(OUTCOME, X(1, OUTCOME) >= 0),)
    assert found.claim is implies(c > 0, forall(OUTCOME, mean <= c))


@pytest.mark.parametrize(
    "text",
    [
        "Pr(X >= t) <= Var[X + f(Y)]/t**2",
        "E[X[n]**2 | Past(n - 1)] <= a[n, k]*Y[0]",
        "AlmostSurely(Or(X > 0, Y > 0))",
        "E[X**2] < oo",
        "X ~ Normal(m, sd=s**2)",
        "X[n] ~ Exponential(r)",
        "Independent(X, Y*X)",
        "Independent(X[i]*Y[i], (i, 1, oo))",
    ],
)
def test_the_notation_is_shown_as_text_that_reads_back(text):
    claim = stated(text).claim
    assert stated(as_text(claim)).claim is claim


def test_terms_mean_what_text_does():
    X, Y = p.random_sequence("X"), p.random_variable("Y")
    (i, n), s = p.variables("i n", p.INTEGER), p.variable("s")
    pairs = {
        "E[Max(X[i], (i, 1, n))] <= Var[Y]": p.E(p.largest(X(i), i, 1, n)) <= p.Var[Y],
        "Pr(X[n] > 0 | Past(n - 1, X)) <= Y": p.Pr(X(n) > 0, p.Past(n - 1, X)) <= Y,
        "E[X[n] | Past(0)] == 0": p.eq(p.E(X(n), p.Past(0)), 0),
        "Independent(X) and Independent(X[1], Y)": p.Independent(X) & p.Independent(X(1), Y),
        "Y ~ Normal(0, s)": p.distributed(Y, p.Normal(0, s)),
        "E[Y**2] < oo": p.integrable(Y**2),
        "AlmostSurely(Or(Y > 0, X[1] > 0))": p.almost_surely((Y > 0) | (X(1) > 0)),
    }
    for text, term in pairs.items():
        names = "X Y" if "Y" in text else "X"
        assert shapes(stated(text, random=names)) == shapes(read(term).statement), text


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        ("E[Z] >= 0", [], "nothing in Z is random"),
        ("Pr(z > 0) <= 1", [], "nothing in z > 0 is random"),
        ("Var[n] >= 0", [], "nothing in n"),
        ("E(X) >= 0", [], r"E\[x\].*E\*\(x\)"),
        ("P(X > 0) <= 1", [], r"Pr\(event\)"),
        ("Pr(X > 0 | Y > 0) <= 1", [], r"Pr\(And\(A, B\)\)/Pr\(B\).*Pr\(Or"),
        ("Pr((X > 0) | (Y > 0)) <= 1", [], "could mean `given`"),
        ("Pr(X > 0, Y > 0) <= 1", [], "a comma could mean"),
        ("E[X | Y] == 0", [], r"only Past\(t\)"),
        ("E[X] == oo", [], r"Not\(E\[x\] < oo\)"),
        ("E[X] == 0", ["X ~ Normal(0, s**2)"], "standard deviation"),
        ("E[X] == 0", ["X ~ Normal(0, s**2/n)"], "standard deviation"),
        ("E[X] == 0", ["X ~ Normal(0, sigma2)"], "standard deviation"),
        ("E[X] == 0", ["X ~ Normal(0, variance=v)"], r"Normal\(mean, sd\)"),
        ("E[X] == 0", ["X ~ Normal(0)"], r"Normal\(mean, sd\)"),
        ("E[X] == 0", ["X ~ Cauchy(0, 1)"], "comes a law"),
        ("E[X] == 0", ["X ~ Normal(Y, 1)"], "conditional law"),
        ("E[X] == 0", ["X ~ Binomial(m, p)"], "`integers`"),
        ("E[X] == 0", ["Z ~ Poisson(1)"], "needs Z to be random"),
        ("E[X] == E[X[1]]", [], "both one random variable and a sequence"),
        ("E[X] == 0", ["Independent(X)"], "both one random variable and a sequence"),
        ("E[X[1]] == E[Y[1]]", ["Independent(X, Y)"], "terms of a sequence"),
        ("E[X] == 0", ["Independent(X, Y, X)"], "independent of itself"),
        ("E[X[1]] == 0", ["Independent(X[n])"], r"write Independent\(X, Y\)"),
        (
            "E[X[1]] == 0",
            ["ForAll(Independent(X[i], X[j]), (i, 1, n), (j, 1, n))"],
            "independent of itself",
        ),
        ("Pr(Independent(X, Y)) == 1", [], "no event"),
        ("Pr(ForAll(s*X <= 1, s)) <= 1", [], "may have no probability"),
        ("E[X[Y]] == 0", [], "an index cannot be random"),
        ("E[X[floor(Y)]] == 0", [], "an index cannot be random"),
        ("E[Sum(X[i], (i, 1, Y))] == 0", [], "end of a range cannot be random"),
        ("E[X[n] | Past(floor(Y))] == 0", [], "time of Past cannot be random"),
        ("Sum(X, (X, 1, n)) >= 0", [], "nothing can run over it"),
        ("Not(X > 0)", [], r"Not\(AlmostSurely\(A\)\)"),
        ("Or(X > 0, Y > 0)", [], r"AlmostSurely\(Or\(A, B\)\)"),
        ("Implies(X >= 0, E[X] >= 0)", [], "may be one event"),
        ("Exists(X[i] > 0, (i, 1, n))", [], r"Exists\(AlmostSurely"),
        ("Y > 0", ["Implies(X > 0, Y > 0)"], "may be one event"),
        ("X <= 0", ["ForAll(Implies(s > 0, X != s), s)"], "never for all s at once"),
        ("X <= 0", ["ForAll(f(X - s) <= 0, s)"], "never for all s at once"),
        ("c > 0", ["Implies(E[X] <= 1, c > 0)"], r"E\[X\] < oo"),
        ("E[Y | Past(n)] == E[X]", [], "there are none"),
        ("E[Y*X[n] | Past(n - 1)] == 0", [], r"when it is known.*Past\(t, X\)"),
        ("E[Y[1, 2]*X[n] | Past(k)] == 0", [], "when it is known"),
        ("E[X] <= 1", ["s > 0", "ForAll(E[exp(s*X)] <= 1, s)"], "every real s, whatever s > 0"),
        ("E[Sum(X[i], (i, 1, n))] >= 0", ["X[i] >= 0"], "about one i"),
        ("ForAll(x**2 >= 0, y)", [], "says nothing about y"),
        ("E[X*S] >= 0", ["S == X + Y"], "List S in `random`"),
        ("E[X[1]] >= w[1]", ["ForAll(w[t] == w[t - 1] - X[t], (t, 1, n))"], "List w in `random`"),
        ("Var[Sum(X, (i, 1, n))] <= n", [], r"Write X\[i\]"),
        ("E[X] == p", ["ForAll(X ~ Bernoulli(p), (i, 1, n))"], "does not vary with i"),
        ("f >= 0", [], "takes an argument"),
        ("f(x) >= f(x, y)", [], "as many indices and arguments"),
        ("a[1] >= a[1, 2]", [], "as many indices and arguments"),
        ("g(x) >= 0", [], "`functions`"),
        ("Max(a[i], (i, 1, oo)) >= 0", [], "may have no largest"),
        ("A @ x >= 0", [], "vectors and matrices"),
        ("norm(x) >= 0", [], "vectors and matrices"),
        ("x.T*x >= 0", [], "vectors and matrices"),
        ("A[1, :] >= 0", [], "vectors and matrices"),
    ],
)
def test_what_could_be_misread_is_refused(claim, given, advice):
    with pytest.raises(InputError, match=advice):
        stated(claim, *given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("X <= 1", ["Or(X == 0, X == 1)"]),
        ("E[X] == 0", ["X ~ Normal(0, sd=s**2)", "not c > 0 and ~(d > 0)"]),
        ("E[E[Y | Past(n)]] == E[Y]", []),
        ("E[Y*X[n] | Past(n - 1, X)] == 0", []),
        ("c > 0", ["Implies(E[X] <= 1, c > 0)", "E[X] < oo"]),
        ("E[X[1]] == 0", ["ForAll(Independent(X[i], X[j]), (j, 1, i - 1), (i, 1, n))"]),
        ("E[X[1]] == 0", ["ForAll(E[exp(s*X[t]) | Past(t - 1)] <= exp(s**2/2), s, (t, 1, n))"]),
    ],
)
def test_its_neighbour_with_one_reading_is_not(claim, given):
    assert len(stated(claim, *given).given) == len(given)


@pytest.mark.parametrize(
    ("names", "advice"),
    [
        ({"random": ["X", "y"]}, "no y: is it misspelt"),
        ({"random": ["X"], "functions": ["f"]}, "no f"),
        ({"random": ["X", "Y"], "integers": ["Y"]}, "both `integers` and `random`"),
        ({"random": ["X"], "functions": ["X"]}, "both `random` and `functions`"),
        ({"random": ["X", "E"]}, "meaning of its own"),
        ({"random": "X Y"}, "`random` lists names"),
    ],
)
def test_a_declaration_must_fit(names, advice):
    with pytest.raises(InputError, match=advice):
        check("E[X*Y] >= 0", **names)


def test_the_past_does_not_hide_a_misspelt_name():
    given = ["E[X[1] | Past(0)] == 0"]
    with pytest.raises(InputError, match="no W: is it misspelt"):
        check("E[w[1]*X[1]] == 0", given, random=["X", "W"])
    read("E[E[Y | Past(0)]] == E[Y]", random=["X", "Y"]).require_used("X", "Y")


def test_a_name_that_is_declared_random_is_never_a_constant():
    with pytest.raises(InputError, match="listed in `random`"):
        read(p.variable("X") >= 0, random="X")
    with pytest.raises(InputError, match="listed in `random`"):
        read(sympy.IndexedBase("X")[1, 2] >= 0, random="X")
    assert read(sympy.Symbol("X") >= 0, random="X").statement == stated("X >= 0")


@pytest.mark.parametrize(
    ("claim", "is_widened"),
    [
        ("E[Sum(X[i], (i, 1, n))] == 0", True),
        ("E[Max(X[n - i], (i, 0, n - 1))] == E[X[1]]", True),
        ("E[Sum(X[i], (i, 0, n))] == 0", False),
        ("E[X[2]] == 0", False),
        ("Independent(X)", False),
        ("E[X[1] | Past(0, X)] == 0", False),
    ],
)
def test_a_range_of_independent_terms_is_widened_only_if_no_others_matter(claim, is_widened):
    found = stated(claim, "n >= 1", "Independent(X[i], (i, 1, n))")
    assert (as_text(found.given[1]) == "Independent(X)") == is_widened


def test_sympy_stats_objects_carry_their_laws_and_are_independent():
    s, q = sympy.Symbol("s", positive=True), sympy.Symbol("q")
    X, Y, f = stats.Normal("X", 0, s), stats.Bernoulli("Y", q), sympy.Function("f")
    found = read(stats.Expectation(f(X)) + stats.Variance(Y) <= stats.Probability(X > Y), "X <= 9")
    given = ["s > 0", "X ~ Normal(0, s)", "Y ~ Bernoulli(q)", "Independent(X, Y)", "X <= 9"]
    meant = stated("E[f(X)] + Var[Y] <= Pr(X > Y)", *given)
    assert found.statement == meant


@pytest.mark.parametrize(
    ("build", "advice"),
    [
        (lambda X: stats.Probability(X > 1, X > 0), "has a condition"),
        (lambda X: stats.Expectation(X + stats.Normal("X", 1, 1)), "two different random"),
        (lambda X: stats.Expectation(stats.Bernoulli("B", sympy.S.Half, 1, -1)), "not a plain one"),
        (lambda X: stats.Expectation(stats.Cauchy("C", 0, 1)), "not a plain one"),
        (lambda X: stats.Expectation(stats.Normal("Y", X, 1)), "not a plain one|conditional law"),
        (lambda X: sympy.Trace(sympy.MatrixSymbol("A", 2, 2)), "vectors and matrices"),
    ],
)
def test_sympy_stats_objects_that_mean_something_else_are_refused(build, advice):
    with pytest.raises(InputError, match=advice):
        read(sympy.Le(build(stats.Normal("X", 0, 1)), 1, evaluate=False))


def test_a_proof_is_written_and_listed_in_the_same_notation():
    with p.section(random="X", given=["X >= 1", "E[X] < oo"]):

        @p.theorem("above", "E[X] >= 1")
        def above(proof):
            proof.have("X - 1 >= 0")
            return proof.have("E[X] >= 1")

    assert above.status == "proved"
    assert [line.claim.op for line in above.outcome.lines][:1] == ["forall"]
    shown = above._repr_markdown_()
    assert r"\text{ a.s.}" in shown
    assert "a random variable" in shown
    assert "omega" not in shown


def test_a_lemma_about_any_law_is_shown_as_a_textbook_would():
    shown = [*map(as_text, as_in_a_textbook(library.azuma.statement).given)]
    assert any("[i] is known from Past(i, seen)" in p for p in shown)
    assert not any("↦" in p or "law" in p for p in shown)
    two_laws = library.independent_samples.statement
    assert as_in_a_textbook(two_laws) == two_laws


def test_the_shell_takes_the_declarations(capsys):
    words = ["check", "Pr(f(X) > 0) <= 1", "--random", "X", "--functions", "f", "--json"]
    assert main(words) == 0
    said = json.loads(capsys.readouterr().out)["read_as"]
    assert said == "Pr(f(X) > 0) ≤ 1, for function f and random X"


def test_an_operation_with_no_notation_is_still_printed():
    z, P = variable("z", POINT), variable("P", p.Law(POINT))
    claim = Term("is_poisson", P, p.function(z, variable("X", (POINT, REAL))(z)), 1)
    assert as_text(claim) == "is_poisson(P, z ↦ X(z), 1)"
