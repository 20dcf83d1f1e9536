"""What the kernel must refuse."""

import ast
import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from flint import ctx

import vcforget.kernel
from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import (
    _DEFINITIONS,
    TRUE,
    choose,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    ne,
    sqrt,
    total,
)
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import BOOL, INT, MEMBER, POINT, REAL
from vcforget.kernel.terms import substitute, term, variable
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.proofs import count_vectors, finite_model

HALF = Fraction(1, 2)
x, y, n = variable("x"), variable("y"), variable("n", INT)


def by_z3(claim, *premises, given=(), linear=False):
    return facts.arithmetic(given, claim, premises, 10**6, linear=linear)


def test_the_kernel_imports_nothing_else_of_ours_and_no_sympy():
    for path in Path(vcforget.kernel.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            names = [node.module] if isinstance(node, ast.ImportFrom) else []
            names += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in names:
                assert name.startswith("vcforget.kernel") or not name.startswith(
                    ("vcforget", "sympy")
                )


@pytest.mark.parametrize(
    "forge",
    [
        facts.Fact,
        Certificate,
        lambda: setattr(by_z3(x <= x), "claim", x < x),
        lambda: copy.copy(by_z3(x <= x)),
        lambda: pickle.dumps(by_z3(x <= x)),
        lambda: type("Forged", (facts.Fact,), {}),
        lambda: bool(x < y),
    ],
)
def test_facts_cannot_be_forged(forge):
    with pytest.raises(TypeError):
        forge()


def test_terms_are_kept_as_written():
    assert (x / x).op == "div"
    assert defined(x / x) is ne(x, 0)


def test_floats_are_refused():
    with pytest.raises(MalformedError):
        x + 0.1


def test_substitution_captures_nothing():
    renamed = substitute(exists(y, x < y), {x: y})
    assert renamed.free == (y,)


def test_an_integer_cannot_become_a_real():
    with pytest.raises(MalformedError):
        facts.instantiate(by_z3(n >= 1, given=[n > 0]), {n: HALF})


@pytest.mark.parametrize("linear", [False, True])
@pytest.mark.parametrize("claim", [eq(x / x, 1), eq(term(1) / 0, 0), sqrt(x) >= 0, x * y >= 0])
def test_z3_knows_nothing_outside_a_domain(claim, linear):
    with pytest.raises(RefusedError):
        by_z3(claim, linear=linear)


def test_a_premise_is_used_only_where_its_hypotheses_hold():
    with pytest.raises(RefusedError):
        by_z3(eq(exp(log(x)), x), facts.axiom("exp_log"))


def test_algebra_keeps_its_divisors():
    assert facts.algebra(x / x, term(1)).given == (ne(x, 0),)
    with pytest.raises(RefusedError):
        facts.algebra((x + y) ** 2, x**2 + y**2)


def test_no_generalising_over_a_hypothesis():
    with pytest.raises(RefusedError):
        facts.generalise(by_z3(x > 0, given=[x > 1]), x)


def test_the_mean_value_theorem_does_not_cross_a_pole():
    _, smooth = facts.mean_value(function(x, 1 / x), term(-1), term(1)).given
    assert by_z3(~smooth, facts.specialise(smooth.args[0], 0)).claim is ~smooth


def test_overlapping_intervals_decide_nothing():
    for claim in (exp(log(2)) <= 2, exp(log(2)) > 2):
        with pytest.raises(RefusedError):
            facts.evaluate(claim)


def test_assumptions_are_inherited():
    premise = facts.assume("premise", [], x > 1)
    assert facts.named("step", by_z3(x > 0, premise)).assumptions == ("premise",)


def test_a_proof_needs_definedness():
    statement = Statement((), eq(log(x), log(x)))
    with pytest.raises(RefusedError):
        certify(statement, "proved", {}, by_z3(statement.claim), by_z3(TRUE), by_z3(TRUE))


def test_a_proof_may_suppose_only_the_hypotheses():
    claim = by_z3(x > 0, given=[x > 1])
    with pytest.raises(RefusedError, match="supposes more"):
        certify(Statement((), x > 0), "proved", {}, claim, by_z3(TRUE), by_z3(TRUE))


@pytest.mark.parametrize("scene", [None, Scene(finite_model([HALF, HALF]).model, {x: Fraction(2)})])
def test_a_witness_may_suppose_only_what_evaluates_as_true(scene):
    statement = Statement((), x > 0)
    shown = statement.showing("refuted", {})
    with pytest.raises(RefusedError, match="does not show"):
        certify(statement, "refuted", {}, by_z3(shown, given=[shown]), scene=scene)


def test_a_universal_claim_is_not_sampled():
    with pytest.raises(RefusedError):
        facts.evaluate(forall(n, n * n >= n))


def test_every_definition_unfolds_to_a_primitive():
    for op, define in _DEFINITIONS.items():
        propositions = {"implies": (x < y, y < x), "exists": (function(x, x < y),)}
        propositions["smallest"] = (function(n, x), term(0), n)
        arguments = propositions.get(op, (x, y)[: define.__code__.co_argcount])
        assert define(*arguments).op not in _DEFINITIONS


@pytest.mark.parametrize(
    "claim", [x * x > 0, ne(x, 0), 1 / x > -9, log(x + 1) < 9, eq(x, -1), sqrt(x) >= 0, x < y]
)
def test_a_box_is_refused_if_one_of_its_points_fails(claim):
    with pytest.raises(RefusedError):
        facts.evaluate(claim, box=[(term(-1), x, term(1))])


def test_a_fact_about_a_box_supposes_the_box():
    fact = facts.evaluate(exp(x) < 3, box=[(term(-1), x, term(1))])
    assert fact.given == ((term(-1) <= x) & (x <= 1),)


def test_a_function_that_may_not_be_measurable_is_no_value_for_a_variable():
    z, X = variable("z", POINT), variable("X", (POINT, REAL))
    near = variable("near", (REAL, (POINT, BOOL)))
    projection = function(z, indicator(exists(x, near(x, z))))
    with pytest.raises(MalformedError, match="measurable"):
        facts.specialise(function(X, ~forall(z, eq(X(z), projection(z)))), projection)
    with pytest.raises(MalformedError, match="measurable"):
        facts.instantiate(by_z3(X(z) <= X(z)), {X: projection})
    constant = function(z, indicator(exists(x, x > y)))
    assert facts.instantiate(by_z3(X(z) <= X(z)), {X: constant}).claim.free == (y,)


def test_threads_do_not_disturb_the_precision_of_arb():
    def width(bits):
        enclosure = Evaluator(bits).value(exp(HALF), {})
        return enclosure.high - enclosure.low

    before, precisions = ctx.prec, [20, 2000] * 500
    alone = {bits: width(bits) for bits in (20, 2000)}
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(width, precisions))
    finally:
        sys.setswitchinterval(interval)
    assert together == [alone[bits] for bits in precisions]
    assert ctx.prec == before


def test_a_count_of_patterns_is_defined_only_if_they_are_finitely_many():
    w, i = variable("w", MEMBER), variable("i", INT)
    size = variable("size", (MEMBER, REAL))(w)
    few, endless = (count_vectors(w, i, entry, 2) for entry in (i * indicator(size > i), size))
    assert defined(few) is TRUE
    assert defined(endless).args[-1].op == "exists"


def test_only_the_chosen_branch_must_be_defined():
    claim = choose(x > 0, log(x), 1 / (x - 1)) < 5
    for point in (-1, 0, 1):
        assert facts.evaluate(substitute(defined(claim) & claim, {x: point})).rule == "arb"
    with pytest.raises(RefusedError):
        facts.evaluate(substitute(defined(choose(x >= 0, log(x), 0)), {x: 0}))


def test_a_long_sum_is_evaluated_and_an_endless_one_is_refused():
    assert facts.evaluate(total(1 / n, n, 1, 12366) < 10).rule == "arb"
    assert facts.evaluate(total(1 / n, n, 1, 12367) > 10).rule == "arb"
    for claim in (total(1 / n, n, 1, 10**30) > 10, forall(n, implies(0 <= n, n < 10**9))):
        with pytest.raises(RefusedError):
            facts.evaluate(claim)


def test_only_a_claim_whose_parts_are_all_known_needs_no_solver(monkeypatch):
    monkeypatch.setattr(facts.solver, "unsatisfiable", lambda *_: False)
    low, high = x > 0, x < 1
    guarded = facts.assume("guarded", [low], high)
    assert facts.arithmetic([low], high & low, [guarded], 1).given == (low,)
    for given, claim, premises in [
        ([low], low & high, []),
        ([low | high], low, []),
        ([], high, [guarded]),
    ]:
        with pytest.raises(RefusedError):
            facts.arithmetic(given, claim, premises, 1)


def test_a_constant_function_does_not_hide_an_undefined_argument():
    f = variable("f", (REAL, REAL))
    statement, point = Statement((f(1 / x) >= 0,), x > 0), {f: function(x, 0), x: term(0)}
    assert Evaluator().value(statement.showing("refuted", point), {}) is False
    assert Evaluator().value(statement.showing("refuted", point | {x: term(-1)}), {}) is True
