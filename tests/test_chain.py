"""The verdicts of both chains, and what they rest on."""

from fractions import Fraction

import pytest

from vcforget.derivations import chain
from vcforget.derivations.paper import derived, printed, tails, theorems
from vcforget.derivations.setting import Pr
from vcforget.derivations.symbols import alpha, kappa
from vcforget.kernel.terms import subterms
from vcforget.proofs import findings
from vcforget.syntax.printing import as_text

STEPS = chain.STEPS


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_step_gets_its_declared_verdict(step):
    assert step.outcome.status == step.expected, step.outcome.failure
    assert all(STEPS[each.id] is each for each in step.outcome.rests_on)


def test_each_step_is_listed_once():
    assert sum(len(section.steps) for section in (*chain.PAPER, *chain.REPAIRED)) == len(STEPS)


@pytest.mark.parametrize(
    "name",
    [
        *("clt_variance", "eq11", "eq13", "eq14", "eq15", "eq16", "eq17", "eq18"),
        *("theorem1", "theorem2", "theorem1_at_alpha", "theorem2_restored"),
    ],
)
def test_printed_claim_is_refuted(name):
    outcome = STEPS[f"paper.{name}"].outcome
    assert outcome.certificate.status == "refuted"
    assert outcome.witness.model is not None


def test_only_the_papers_own_deductions_rest_on_false_steps():
    conditional = {step.id for step in STEPS.values() if step.outcome.conditional_on}
    assert conditional == {f"paper.{name}_follows" for name in ("eq17", "theorem1", "theorem2")}
    assert "paper.eq16 (refuted)" in findings.caveat(theorems.theorem1_follows)


@pytest.mark.parametrize(
    ("name", "lemmas"),
    [
        ("repaired.variance", set()),
        ("repaired.tail", set()),
        ("repaired.relative_tail", set()),
        ("repaired.symmetrization", set()),
        ("exponential.theorem_a", {"growth_function", "sauer_shelah"}),
        ("exponential.theorem_b", {"growth_function", "sauer_shelah"}),
        ("exponential.theorem_c", {"growth_function", "haussler"}),
        ("repaired.theorem_d", {"growth_function", "sauer_shelah"}),
        ("repaired.width_d", {"growth_function", "sauer_shelah"}),
    ],
)
def test_the_kernel_itself_lists_only_cited_lemmas_beneath_a_repair(name, lemmas):
    assumed = STEPS[name].outcome.certificate.assumptions
    assert set(assumed) == {f"cited.{lemma}" for lemma in lemmas}


def test_theorem_n_cites_nothing():
    assert STEPS["exponential.least_width"].outcome.certificate.assumptions == ()


@pytest.mark.parametrize("name", ["theorem_h", "regret", "theorem_m", "one_time", "interval"])
def test_theorems_h_and_m_cite_nothing(name):
    assert STEPS[f"online.{name}"].outcome.certificate.assumptions == ()


def test_cited_lemmas_are_few_and_general():
    cited = [step for step in STEPS.values() if step.outcome.status == "cited"]
    names = {"growth_function", "sauer_shelah", "haussler", "berry_esseen", "lehmann"}
    assert {step.id for step in cited} == {f"cited.{name}" for name in names}
    for step in cited:
        assert step.note
        assert all(alpha not in subterms(t) for t in (*step.statement.given, step.statement.claim))


def test_the_witness_of_16_is_computed_from_its_model():
    witness = tails.eq16.outcome.witness
    assert str(witness.evaluate(Pr(printed.DEVIATES)).low) == "3/16"
    assert witness.at({kappa: Fraction(1, 2)}).evaluate(Pr(printed.DEVIATES)).low == 0


def test_sympy_derives_the_closed_forms():
    assert as_text(derived.variance_factor()) == "α/(2 − α)"
    assert as_text(derived.solved_kappa()) == (
        "√(α·(log(1.5·(2l)^h/h!) − log(δ))/(4(2 − α))) + 4√2·α·(1 − α)^l"
    )


@pytest.mark.parametrize(("former", "present"), chain._RENAMED.items())
def test_a_former_id_is_answered_with_the_present_one(former, present):
    assert present in chain.STEPS
    with pytest.raises(ValueError, match=rf"did you mean {present}\?"):
        chain.step(former)


@pytest.mark.parametrize("name", ["eq11", "eq13", "eq14", "eq16", "eq17", "eq18"])
def test_a_false_equation_shows_two_sides_that_are_apart(name):
    witness = STEPS[f"paper.{name}"].outcome.witness
    left, right = map(witness.evaluate, witness.shows.values())
    assert left.high < right.low or right.high < left.low
