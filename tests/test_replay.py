"""The replay in cvc5 confirms what is right, and fails on what is not."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from replay.asking import Cvc5
from replay.reporting import report

from vcforget.commands.main import main

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the hard kill is a POSIX timer")
ROOT = Path(__file__).parents[1]
SQUARE = "(declare-fun x () Real) (assert (< (* x x) 0.0))"
# A z3 that is wrong about one number.
LYING = """
from vcforget.kernel import solver
honest = solver.unsatisfiable
def lie(assertions, *options):
    return honest(assertions, *options) or (len(assertions) == 2 and "1234567" in str(assertions))
solver.unsatisfiable = lie
"""
PROOF = """
from vcforget.proofs import theorem

@theorem("gap", "x != 1234567", given=["x > 0"])
def _(proof):
    pass
"""


def replay(*paths, before=""):
    program = f"{before}\nimport runpy; runpy.run_module('benchmarks.replay', run_name='__main__')"
    command = [sys.executable, "-c", program, *paths]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_true_claims_are_confirmed(tmp_path):
    case = {"name": "means", "claim": "2*x*y <= x^2 + y^2", "given": ["x > 0"], "integers": []}
    (path := tmp_path / "claims.jsonl").write_text(json.dumps(case))
    done = replay(path)
    assert done.returncode == 0
    assert "1 certificates" in done.stdout


def test_a_false_answer_of_z3s_is_caught(tmp_path):
    (path := tmp_path / "my_proofs.py").write_text(PROOF)
    done = replay(path, before=LYING)
    assert done.returncode == 1
    assert "gap: sat" in done.stdout


def test_a_users_stored_proofs_are_what_is_rechecked(tmp_path):
    (path := tmp_path / "my_proofs.py").write_text(PROOF.replace("x != 1234567", "x > -1"))
    assert main(["verify", str(path), "--save"]) == 0
    done = replay(path, before="from vcforget.proofs import judging; judging.Judge = None")
    assert (done.returncode, "1 certificates" in done.stdout) == (0, True)


def test_cvc5_is_killed_or_fails_and_is_asked_again():
    names = [f"x{i}" for i in range(40)]
    pigeons = "".join(f"(declare-fun {x} () Real)" for x in names)
    for x in names:
        pigeons += f"(assert (or {' '.join(f'(= {x} {hole}.0)' for hole in range(39))}))"
    pigeons += f"(assert (distinct {' '.join(names)}))"
    asked = [pigeons, SQUARE, "(assert nonsense)", SQUARE.replace("<", ">")]
    with closing(Cvc5(seconds=0.5)) as cvc5:
        assert [*map(cvc5.answer, asked)] == ["killed", "unsat", "failed", "sat"]


@pytest.mark.parametrize(
    ("confirmed", "others", "code"),
    [
        (999, ["killed"], 0),
        (999, ["sat"], 1),
        (999, ["failed"], 1),
        (99, ["unknown"], 1),
        (0, [], 1),
    ],
)
def test_only_a_few_questions_may_be_left_open(confirmed, others, code):
    answers = ["unsat"] * confirmed + others
    assert report({str(i): ("a step", answer) for i, answer in enumerate(answers)}) == code
