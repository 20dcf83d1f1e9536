"""The second checker: Coq accepts our statements, and would not accept wrong ones."""

import os
from fractions import Fraction

import pytest

from coq import recheck, statements, translation
from vcforget.derivations.chain import STEPS
from vcforget.kernel.language import (
    binomial,
    eq,
    factorial,
    floor,
    forall,
    implies,
    log,
    series,
    sqrt,
    total,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, subterms, term, variable
from vcforget.kernel.verdicts import Statement

x, i, n = variable("x"), variable("i", INT), variable("n", INT)
zero, one, half = term(0), term(1), term(Fraction(1, 2))
RESULTS = [
    "paper.kappa",
    "paper.eq7_algebra",
    "paper.eq8_algebra",
    "paper.eq8_restored",
    "exponential.theorem_a",
    "exponential.theorem_b",
]


@pytest.fixture(scope="module")
def _coq():
    if recheck.is_installed():
        return
    absent = f"Coq is not installed (Debian: apt-get install {recheck.PACKAGES})"
    if os.environ.get("VCFORGET_REQUIRE_COQ"):
        pytest.fail(f"{absent}, and VCFORGET_REQUIRE_COQ is set", pytrace=False)
    pytest.skip(f"{absent}, so the second checker did not run. Using vcforget never needs it.")


needs_coq = pytest.mark.usefixtures("_coq")


def small_project(propositions, proof):
    """These propositions as the only statements, with one proof for each of them."""
    names = [f"claim{k}" for k in range(len(propositions))]
    defined = (f"Definition {name} := {p}.\n" for name, p in zip(names, propositions, strict=True))
    proved = (f"Theorem {name}_proof : {name}.\nProof. unfold {name}. {proof}\n" for name in names)
    imports = "Require Import Reals Lra Lia VCForget.Meaning VCForget.Statements.\n"
    return {
        "Meaning": recheck.sources()["Meaning"],
        "Statements": statements.HEADER + "".join(defined),
        "Proofs": imports + "Open Scope R_scope.\n" + "".join(proved),
    }


def holds(claim, *given):
    return translation.holds(Statement(given, claim))


def test_generated_statements_are_fresh():
    committed = statements.GENERATED.read_text(encoding="utf-8")
    if committed != statements.source():
        pytest.fail(f"coq/Statements.v is stale. Run: {statements.COMMAND}")


@pytest.mark.parametrize("result", RESULTS)
def test_every_step_without_probability_beneath_a_result_is_listed(result):
    beneath = [STEPS[result]]
    for step in beneath:
        assert step.ok
        beneath += [used for used in step.outcome.rests_on if used not in beneath]

    def is_analysis(step):
        parts = (*step.statement.given, step.statement.claim)
        operations = {t.op for part in parts for t in subterms(part)}
        return operations.isdisjoint({"expect", "sup", "growth", "patterns"})

    analysis = {step.id for step in beneath if is_analysis(step)}
    assert analysis
    missing = analysis - {step.id for step in statements.listed()}
    assert not missing, "add these to coq/steps.txt, and prove them in coq/proofs/"


@pytest.mark.parametrize(
    "statement",
    [
        pytest.param(lambda: STEPS["exponential.theorem_a"].statement, id="probability"),
        pytest.param(lambda: Statement((), Term("normal_tail", x) > 0), id="unknown function"),
        pytest.param(lambda: Statement((), variable("n") > n), id="one name for two variables"),
        pytest.param(lambda: Statement((), variable("x) + (1") > 0), id="not a name"),
        pytest.param(lambda: Statement((), total(i, i, 0, i) >= 0), id="index in a limit"),
        pytest.param(lambda: Statement((), x ** factorial(n) > 0), id="integer held as a real"),
    ],
)
def test_what_has_no_translation_is_refused(statement):
    with pytest.raises(translation.NoTranslationError):
        translation.holds(statement())


@needs_coq
def test_coq_proves_every_statement_from_the_allowed_axioms():
    proved, steps = recheck.recheck(recheck.sources()), statements.listed()
    assert proved[: len(steps)] == [*map(statements.name_of, steps)]
    assert {f"axiom_{name}" for name in statements.AXIOMS} | {"rule_integration"} <= {*proved}


@needs_coq
def test_a_spoilt_statement_is_rejected():
    step = STEPS["chernoff.optimum"]
    right = statements.definition(step)
    wrong = right.replace("/ 8)", "/ 9)")
    everything = recheck.sources()
    modules = {name: everything[name] for name in ("Meaning", "Statements", "Basics", "Chernoff")}
    modules["Statements"] = modules["Statements"].replace(right, wrong)
    with pytest.raises(recheck.RejectedError, match=r"Chernoff\.v"):
        recheck.recheck(modules)


@needs_coq
@pytest.mark.parametrize(
    ("proofs", "complaint"),
    [
        ("Theorem claim_proof : claim. Admitted.", "suppose Proofs.claim_proof"),
        ("Axiom wish : claim.\nTheorem claim_proof : claim. exact wish. Qed.", "Proofs.wish"),
        ("Theorem claim_proof : True. exact I. Qed.", "expected to have type"),
        ("Definition claim := True.\nTheorem claim_proof : claim. exact I. Qed.", "expected to"),
        ("", "no theorem for claim"),
    ],
    ids=["admitted", "axiom", "another type", "another claim of that name", "no proof"],
)
def test_what_is_not_a_proof_of_the_statement_is_rejected(proofs, complaint):
    modules = {
        "Statements": "Definition claim := False.\n",
        "Proofs": f"Require Import VCForget.Statements.\n{proofs}\n",
    }
    with pytest.raises(recheck.RejectedError, match=complaint):
        recheck.recheck(modules)


@needs_coq
def test_a_claim_that_needs_one_over_zero_to_be_zero_is_rejected():
    proof = "repeat split; unfold Rdiv; rewrite ?Rinv_0; lra. Qed."
    assert recheck.recheck(small_project(["1 / 0 = 0"], proof))
    with pytest.raises(recheck.RejectedError, match=r"Proofs\.v"):
        recheck.recheck(small_project([holds(eq(one / 0, 0))], proof))


@needs_coq
def test_a_term_outside_its_domain_is_not_even_equal_to_itself():
    undefined = [
        one / 0,
        log(0),
        sqrt(-1),
        zero**-1,
        zero**-half,
        term(-1) ** half,
        factorial(-1),
        binomial(-1, 0),
        total(1, i, 2, 0),
        total(1 / i, i, 0, 1),
        series(1, i),
    ]
    proof = """
        intros [D _]. unfold power_defined in D.
        assert (forall k, 1 / 2 <> IZR k) as fraction.
        { intros k E. assert (1 = 2 * k)%Z by (apply eq_IZR; rewrite mult_IZR; lra). lia. }
        specialize (fraction (Int_part (1 / 2))).
        first [ lra | lia | destruct D; [lra | lia] | destruct D as [D _]; now apply (D 0%Z)
              | apply Series.ex_series_lim_0, Lim_seq.is_lim_seq_unique in D;
                rewrite Lim_seq.Lim_seq_const in D; injection D; lra ]. Qed."""
    assert recheck.recheck(small_project([f"~ ({holds(eq(t, t))})" for t in undefined], proof))


@needs_coq
def test_operations_mean_what_they_mean_to_the_kernel():
    claims = [
        eq(zero**0, 1),
        eq(zero ** (half - half), 1),
        eq(term(-2) ** -1, -half),
        eq(factorial(3), 6),
        eq(binomial(4, 2), 6) & eq(binomial(2, 3), 0) & eq(binomial(2, -1), 0),
        eq(total(i, i, -1, 3), 5) & eq(total(i, i, 1, 0), 0),
        eq(floor(-half) + half, -half),
        forall(x, implies(x > 0, eq(x / x, 1))),
        eq(variable("PI") * 0, variable("R") * 0),
    ]
    proof = """
        assert (forall x k, IZR k <= x < IZR k + 1 -> Int_part x = k) as floor.
        { intros x k ?. unfold Int_part. rewrite <- (up_tech x k); rewrite ?plus_IZR; lia || lra. }
        unfold power, power_defined, total, factorial, binomial, C.
        rewrite ?(floor (1 / 2 - 1 / 2) 0%Z), ?(floor (- (1 / 2)) (-1)%Z) by lra.
        try (destruct Rlt_dec; [lra |]; destruct Req_EM_T; [| lra]).
        simpl. repeat split; intros; try solve [lra | lia | left; lra | field; lra]. Qed."""
    assert recheck.recheck(small_project(list(map(holds, claims)), proof))
