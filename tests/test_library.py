"""The library, and what the language does to let one lemma serve everywhere."""

import subprocess
import sys

import pytest

import vcforget
from vcforget import library
from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    InputError,
    Law,
    all_of,
    assumption,
    bounded,
    declaring,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    independent,
    indicator,
    log,
    matching_lemmas,
    maximum,
    product,
    refutation,
    rules,
    section,
    sqrt,
    theorem,
    total,
    uniform,
    variable,
    variables,
)
from vcforget.report import library_page
from vcforget.tactics import prover
from vcforget.tactics.context import Context

i, n = variables("i n", INTEGER)
u, r, W = variables("u r W")
z, path = variable("z", POINT), variable("path", (INTEGER, POINT))
law, Y = variable("P", Law(POINT)), variable("Y", (POINT, REAL))
b, mean = variable("b", (INTEGER, REAL)), variable("mean")
one, every = Draw(z, law), Draw(path, independent(i, law))
NOISE = total(Y(path(i)) - mean, i, 1, n)
NAMED = """sum_split sum_shift sum_reverse sum_swap abel cauchy_schwarz jensen markov chebyshev
union chernoff tower hoeffding_lemma hoeffding bernstein mcdiarmid massart sub_gaussian_tail
sub_gaussian_sum sub_gaussian_maximum azuma ville"""


@pytest.fixture(autouse=True)
def unreported(monkeypatch):
    """Some of these steps are meant to fail, which the plugin would hold against their tests."""
    monkeypatch.setattr(declaring, "_declared", lambda step: step)


@pytest.mark.parametrize("name", NAMED.split())
def test_a_lemma_is_a_step_with_nothing_cited_beneath_it(name):
    step = getattr(library, name)
    assert vcforget.step(step.id) is step
    assert step.status == "proved"
    assert step.outcome.certificate.assumptions == ()


def test_every_lemma_is_proved_from_the_hypotheses_that_it_shows():
    for step in (step for steps in library.TOPICS.values() for step in steps):
        assert (step.id, step.status, step.conditional_on) == (step.id, "proved", [])
        hidden = {*step.fact.given} - {*step.statement.given}
        assert not any(p.op == "integrable" for p in hidden), step.id


def test_released_ids_are_kept():
    lemmas = (library.markov, library.union, library.hoeffding_lemma, library.factors)
    ids = ["probability.markov", "probability.union", "hoeffding.lemma", "probability.factors"]
    assert [lemma.id for lemma in lemmas] == ids


def test_the_library_loads_nothing_of_the_paper():
    code = "import sys, vcforget.library; sys.exit('vcforget.derivations' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_page_is_current():
    page = library_page.PAGE.read_text(encoding="utf-8")
    assert page == library_page.page(), f"run {library_page.COMMAND}"


@pytest.mark.parametrize(
    ("draw", "size"),
    [
        (one, indicator(Y(z) > 0)),
        (every, indicator(Y(path(0)) > Y(path(1)))),
        (Draw(i, uniform(5)), indicator(i > 2)),
    ],
)
@pytest.mark.parametrize("shift", [0, 1])
def test_one_lemma_serves_every_sort_of_sample(draw, size, shift):
    claim = draw.Pr(2 * size - shift >= 1) <= draw.E(2 * size - shift) / 1
    step = theorem("t", claim)(
        lambda p: p.use(
            library.markov.at(law=draw.law, x=1, X=function(draw.sample, 2 * size - shift))
        )
    )
    assert (step.status == "proved") is (shift == 0)


def test_values_of_two_sorts_of_sample_are_refused():
    mixed = library.markov.at(law=every.law, X=function(z, 1))
    step = theorem("t", u**2 >= 0)(lambda p: mixed)
    assert "not of the sorts" in step.outcome.failure
    with pytest.raises(InputError, match="of sort"):
        theorem("t", u**2 >= 0, using=library.markov.at(X=path))


def test_an_assumption_is_about_its_own_sort_alone():
    def claim(draw, event):
        return draw.Pr(event) <= draw.Pr(event) ** 2 + 1

    assumed = assumption("a", claim(one, Y(z) > 0))
    step = theorem("t", claim(Draw(i, uniform(1)), b(i) > 0))
    assert "not of the sorts" in step.proof(lambda p: assumed.at(Y=b)).outcome.failure


def test_a_change_of_sort_merges_no_variables():
    fact = facts.assume("a", [], Y(z) <= b(variable("z", INTEGER)))
    with pytest.raises(RefusedError):
        facts.resort(fact, INTEGER)


@pytest.mark.parametrize(("factor", "is_proved"), [(2, True), (20, False)])
def test_hoeffding_needs_no_values(factor, is_proved):
    given = [n >= 0, forall(z, (-r <= Y(z)) & (Y(z) <= r)), eq(one.E(Y(z)), mean), u >= 0, W > 0]
    step = theorem(
        "t",
        every.Pr(NOISE >= u) <= exp(-factor * u**2 / W),
        given=[*given, n * (2 * r) ** 2 <= W],
        using=[library.hoeffding, library.independent_samples, rules.marginal],
    )
    assert (step.status == "proved") is is_proved
    assert ("hoeffding.inequality" in step.rests_on) is is_proved


@pytest.mark.parametrize(
    ("hypothesis", "is_proved"),
    [
        (lambda x: forall(i, z, abs(x) <= b(i)), True),
        (lambda x: forall(i, z, implies((1 <= i) & (i <= n), abs(x) <= i)), True),
        (lambda x: forall(i, implies((1 <= i) & (i <= n), bounded(x, z))), True),
        (lambda x: forall(i, z, implies((1 <= i) & (i < n), abs(x) <= i)), False),
        (lambda x: forall(i, z, x <= b(i)), False),
    ],
)
def test_a_range_may_depend_on_the_index(hypothesis, is_proved):
    X = variable("X", (INTEGER, POINT, REAL))
    whole = exp(total(X(i, path(i)), i, 1, n)) * product(X(i, path(i)), i, 1, n)
    step = theorem("t", bounded(whole, path), given=[n >= 0, hypothesis(X(i, z))])
    assert (step.status == "proved") is is_proved


def test_sections_nest_and_end():
    with section(given="k >= 1", integers="k"):
        with section(given=["x > k"]):
            inner = theorem("inner", "x > 1")
        outer = theorem("outer", "k**2 >= k", given=lambda: [])
    after = theorem("after", "k**2 >= k")
    assert [step.status for step in (inner, outer, after)] == ["proved", "proved", "refuted"]
    assert [len(step.given) for step in (inner, outer, after)] == [2, 1, 0]


def test_a_section_reaches_into_no_import(tmp_path, monkeypatch):
    source = "from vcforget.proofs import theorem\nstep = theorem('t', 'x >= 0')"
    (tmp_path / "imported_in_a_section.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with section(given="x > 1"):
        assert __import__("imported_in_a_section").step.given == []


@pytest.mark.parametrize(
    ("claim", "best"),
    [
        (every.Pr(NOISE >= u) <= exp(-r), "hoeffding"),
        (
            every.Pr(abs(total(b(i) * (Y(path(i)) - mean), i, 1, n)) >= sqrt(W * log(2 / r) / 2))
            <= r,
            "hoeffding_radius",
        ),
        (one.Pr(abs(Y(z) - mean) >= u) <= r, "chebyshev"),
        (one.Pr(Y(z) >= u) <= one.E(Y(z)) / u, "markov"),
        ("Sum(a[i]*b[i], (i, 1, 9))**2 <= 1", "cauchy_schwarz"),
        ("x**2 >= x", None),
        ("Sum(a[i], (i, 1, 9)) <= 1", None),
    ],
)
def test_the_best_suggestion(claim, best):
    assert next(iter(matching_lemmas(claim)), None) == best


def test_a_failed_line_suggests_a_lemma():
    given = [n >= 1, forall(z, (0 <= Y(z)) & (Y(z) <= 1)), eq(one.E(Y(z)), mean), u >= 0]
    step = theorem("t", every.Pr(NOISE >= u) <= exp(-2 * u**2 / n), given=given)
    assert "look like it: hoeffding" in step.proof(lambda p: []).outcome.failure


def added(body, low=1, high=n):
    return total(body, i, low, high)


a, k = variable("a", (INTEGER, REAL)), variable("k", INTEGER)
SOME = exists(i, all_of(1 <= i, i <= n, Y(z) > b(i)))
USES = {
    "sum_split": eq(added(a(i) ** 2), added(a(i) ** 2, 1, k) + added(a(i) ** 2, k + 1)),
    "sum_reverse": eq(added(a(i) * b(n - i), 0), added(a(n - i) * b(i), 0)),
    "cauchy_schwarz": added(a(i) * exp(b(i))) ** 2 <= added(a(i) ** 2) * added(exp(b(i)) ** 2),
    "union_range": one.Pr(SOME) <= added(one.Pr(Y(z) > b(i))),
    "chernoff": every.Pr(NOISE >= u) <= every.E(exp(k * NOISE)) / exp(k * u),
    "hoeffding_lemma": one.E(exp(u * (Y(z) - one.E(Y(z))))) <= exp(u**2 / 8),
}
IN_UNIT = forall(z, (0 <= Y(z)) & (Y(z) <= 1))


@pytest.mark.parametrize("name", USES)
def test_a_lemma_is_matched_with_a_users_terms(name):
    lemma = getattr(library, name)
    step = theorem("t", USES[name], given=[0 <= k, k <= n, IN_UNIT])(lambda p: lemma)
    assert (step.status, step.rests_on) == ("proved", [lemma.id])


def test_mcdiarmid_gives_hoeffding():
    y, other, whole = variable("y", POINT), variable("other", path.sort), added(Y(path(i)))
    gap, moves = Y(path(i)) - Y(other(i)), function(i, z, y, abs(Y(z) - Y(y)))

    @theorem(
        "t",
        every.Pr(whole - every.E(whole) >= u) <= exp(-2 * u**2 / n),
        given=[IN_UNIT, n >= 1, u >= 0],
    )
    def step(p):
        limited = p.calc(abs(whole - added(Y(other(i))))).eq(abs(added(gap)))
        limited = limited.le(added(abs(gap)), by=library.sum_triangle)
        return [library.mcdiarmid.at(m=1, c=function(i, 1), d=moves), limited]

    assert (step.status, step.outcome.failure) == ("proved", "")


@pytest.mark.parametrize(
    ("name", "claim", "given"),
    [
        ("markov", "Pr(Y**2 >= 4) <= E[Y**2]/4", ["E[Y**2] < oo"]),
        ("chebyshev", "Pr(Abs(Y - 1) >= 3) <= E[(Y - 1)**2]/3**2", ["E[(Y - 1)**2] < oo"]),
        ("variance", "Var[Y] == E[Y**2] - E[Y]**2", ["E[Y**2] < oo"]),
        ("jensen_exp", "exp(E[2*Y]) <= E[exp(2*Y)]", ["E[Y] < oo", "E[exp(2*Y)] < oo"]),
        ("tower", "E[E[X[2] | Past(1)]] == E[X[2]]", ["E[X[2]] < oo"]),
        (
            "independent_pair",
            "E[X[1]*X[2]**2] == E[X[1]]*E[X[2]**2]",
            ["Independent(X)", "E[X[1]] < oo", "E[X[2]**2] < oo"],
        ),
        (
            "variance_of_sum",
            "Var[Sum(a[j]*X[j], (j, 1, n))] == Sum(a[j]**2*Var[X[j]], (j, 1, n))",
            ["n >= 0", "Independent(X)", "ForAll(E[X[j]**2] < oo, (j, 1, n))"],
        ),
        (
            "sub_gaussian_tail",
            "Pr(Y - 1 >= 3) <= exp(-3**2/(2*4))",
            ["ForAll(E[exp(s*Y)] <= exp(s*1 + s**2*4/2), s)"],
        ),
        (
            "martingale_variance",
            "E[Sum(X[j], (j, 1, n))**2] == Sum(E[X[j]**2], (j, 1, n))",
            [
                "n >= 0",
                "ForAll(E[X[j] | Past(j - 1)] == 0, (j, 1, n))",
                "ForAll(E[X[j]**2] < oo, (j, 1, n))",
            ],
        ),
    ],
)
def test_a_lemma_says_what_a_paper_would_write(name, claim, given):
    lemma = getattr(library, name)
    with section(random=["Y"] if "Y" in claim else ["X"], integers="n"):
        step = theorem("t", claim, given=given)(lambda p: lemma)
    assert (step.status, step.outcome.failure) == ("proved", "")
    assert lemma.id in step.rests_on


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("variance_of_sum", "are_independent"),
        ("hoeffding", "are_independent"),
        ("independent_pair", "ne"),
        ("markov", "forall"),
    ],
)
def test_a_lemma_is_false_without_its_hypothesis(name, dropped):
    statement = getattr(library, name).statement
    kept = [p for p in statement.given if p.op != dropped]
    assert len(kept) == len(statement.given) - 1
    assert refutation("t", statement.claim, given=kept).status == "refuted"


U, T = variable("U", (POINT, REAL)), variable("T", (INTEGER, POINT, REAL))
FINITE = (
    *(one.integrable(Y(z)), one.integrable(U(z)), n >= 0),
    forall(i, implies((1 <= i) & (i <= n), one.integrable(T(i, z)))),
)


@pytest.mark.parametrize(
    ("body", "is_shown"),
    [
        (abs(2 * Y(z) - U(z) / 3) + r, True),
        (maximum(Y(z), U(z)) * indicator(Y(z) > r), True),
        (added(b(i) * (T(i, z) - Y(z))), True),
        (Y(z) * U(z), False),
        (Y(z) ** 2, False),
        (exp(Y(z)), False),
        (1 / Y(z), False),
        (Y(z) / r, False),
        (added(T(i, z), 0), False),
        (T(n, z), False),
    ],
)
def test_a_mean_is_finite_by_its_form(body, is_shown):
    context, goal = Context(FINITE), one.integrable(body)
    shown = prover.by_form(context, goal)
    assert bool(shown) is is_shown
    assert not shown or context.conclude(goal, *shown).claim is goal
