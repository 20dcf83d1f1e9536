"""A seeded share of `python benchmarks/mutation`, and faults that it must report."""

import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from mutation import judging
from mutation.evaluating import evaluations, witnessed
from mutation.judging import attempt, judge, proved_steps
from mutation.making import KINDS, mutants

from vcforget.derivations import chain
from vcforget.kernel.language import exists, exp, forall, implies, log
from vcforget.kernel.terms import variable
from vcforget.kernel.verdicts import Statement
from vcforget.proofs import Step, Witness
from vcforget.tactics.context import introduce

COMMAND = Path(__file__).parents[1] / "benchmarks" / "mutation"
x, y = variable("x"), variable("y")
TOY = Step("toy", "", "proved", [x > 1, x > 0, y > 0], x**2 >= 1, lambda p: [])
# Each step is drawn on its own, so that adding one leaves the rest of the share as it was.
# The claims of the returned bounds are so long that giving up on one mutant takes too long here.
SHARE = [
    step
    for step in proved_steps()
    if random.Random(step.id).random() < 0.05 and step.file.parent.name != "returned"
]


@pytest.mark.parametrize(
    "step", dict.fromkeys([*SHARE, chain.STEPS["exponential.theorem_a"]]), ids=repr
)
def test_mutants_are_rejected_or_true_for_a_reason(step):
    chosen = [mutant for kind in KINDS if (mutant := next(mutants(step, kind), None))]
    assert chosen
    assert {str(mutant): fault for mutant in chosen if (fault := judge(mutant).fault)} == {}
    assert attempt(step, step.statement).status == "proved"  # not everything is rejected


def test_the_share_reaches_both_chains():
    for name in ("paper", "repaired"):
        assert set(SHARE) & set(chain.named(name))


@pytest.mark.parametrize(
    ("kind", "claims"),
    [
        ("exponent", [x**3 >= 1, x**1 >= 1]),
        ("direction", [x**2 <= 1]),
        ("strictness", [x**2 > 1]),
    ],
)
def test_what_is_mutated(kind, claims):
    assert {mutant.statement.claim for mutant in mutants(TOY, kind)} == set(claims)


def test_a_dropped_hypothesis_is_missed_or_explained():
    found = {mutant.change[0]: judge(mutant) for mutant in mutants(TOY, "hypothesis")}
    assert not found[x > 1].accepted
    assert found[x > 0].why == "the hypothesis follows from the others"
    assert found[y > 0].why == "it evaluates as true where the hypothesis fails"


def test_a_hypothesis_needed_only_for_definedness_is_missed():
    step = replace(TOY, hypotheses=[x > 0], conclusion=exp(log(x)) > 0)
    (mutant,) = mutants(step, "hypothesis")
    assert not judge(mutant).accepted


def test_a_weaker_constant_is_accepted_and_a_stronger_one_is_not():
    found = {mutant.change[1].value: judge(mutant) for mutant in mutants(TOY, "constant")}
    assert len(found) == 4
    for bound, judgement in found.items():
        assert judgement.accepted == (bound < 1)
        assert (judgement.why == "it follows from the original") == (bound < 1)


@pytest.mark.parametrize(("witness", "holds"), [(x + 1, True), (x - 1, False)])
def test_a_quantifier_over_reals_is_evaluated_at_the_witness(witness, holds):
    z = variable("z")
    statement = Statement((), exists(y, forall(z, implies(z > y, z > x))))
    assert set(evaluations(statement, Witness())) == {None}
    found = evaluations(witnessed(statement, introduce(statement.claim, witness)), Witness())
    assert (set(found) == {True}) == holds
    assert (False in found) != holds


def test_acceptance_alone_is_no_reason(monkeypatch):
    monkeypatch.setattr(judging, "evaluations", lambda *_: Counter())
    mutant = next(m for m in mutants(TOY, "hypothesis") if m.change[0] is (y > 0))
    assert judge(mutant).fault == "accepted for no known reason"


def test_the_command_reports_a_kernel_whose_z3_accepts_everything():
    # In a process of its own, since the false facts would stay in the prover's caches.
    script = (
        "import runpy, sys; from vcforget.kernel import solver;"
        "assert callable(solver.unsatisfiable); solver.unsatisfiable = lambda *_, **__: True;"
        "runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, COMMAND, "lemma.bernoulli", "probability.markov"],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1"},
    )
    assert done.returncode == 1
    for step in ("lemma.bernoulli", "probability.markov"):
        assert f"FAULT (accepted, and false) {step}" in done.stdout, done.stderr
