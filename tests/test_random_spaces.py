"""What is proved of random variables holds on random spaces, in code that is not the kernel's."""

import ast
import json
from pathlib import Path

import pytest

pytest.importorskip("scipy")
from random_spaces import can_try, parts, trials

from vcforget import library
from vcforget.derivations import chain
from vcforget.kernel.axioms import axioms
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.reading import read

HERE = Path(__file__).parent


def statements(truth):
    for case in map(json.loads, (HERE / "data/probability.jsonl").read_text().splitlines()):
        if case["truth"] == truth:
            names = (case[word] for word in ("claim", "given", "integers", "random", "functions"))
            yield case["name"], read(*names).statement


LEMMAS = {
    step.id: step.statement
    for step in chain.STEPS.values()
    if step.expected == "proved"
    and not step.id.endswith("_follows")
    and any(t.op in ("expect", "integrable") for t in parts(step.statement.claim))
    and can_try(step.statement.given, step.statement.claim)
}
AXIOMS = {
    name: Statement(tuple(given), claim)
    for name in ("conditioning", "given_the_past", "same_past", "monotone_convergence")
    for *given, claim in [axioms()[name]]
}
TRUE, FALSE = AXIOMS | LEMMAS | dict(statements("true")), dict(statements("false"))


def test_the_trials_import_nothing_of_ours():
    tree = ast.parse((HERE / "random_spaces.py").read_text())
    imports = [ast.unparse(x) for x in ast.walk(tree) if isinstance(x, ast.Import | ast.ImportFrom)]
    assert imports
    assert not [line for line in imports if "vcforget" in line]


@pytest.mark.parametrize("name", TRUE)
def test_what_is_proved_holds(name):
    found = [*trials(TRUE[name].given, TRUE[name].claim, 4)]
    assert found
    assert all(found)


# These fail only in a corner that random models seldom reach.
NARROW = ("azuma_with_plain_means", "chernoff_upper_with_lower_constant")


@pytest.mark.parametrize("name", [name for name in FALSE if name not in NARROW])
def test_what_is_false_fails(name):
    assert not all(trials(FALSE[name].given, FALSE[name].claim, 300, seeds=300))


def without(word):
    """The hypotheses that have this operation are left out."""
    return lambda given, claim: ([p for p in given if word not in {t.op for t in parts(p)}], claim)


def sharpened(given, claim):
    bound = claim.args[0] if claim.op == "and" else claim
    return given, Term(bound.op, bound.args[0], bound.args[1] ** 30)


SPOILT = [
    (library.markov, sharpened),
    (library.chebyshev, sharpened),
    (library.hoeffding, sharpened),
    (library.bernstein, sharpened),
    (library.variance_of_sum, without("are_independent")),
    (library.independent_pair, without("are_independent")),
    (library.sub_gaussian_tail, without("exp")),
    (library.fair_bet, without("implies")),  # the weight may see the outcome
    (library.ville, without("conditioned")),
]


@pytest.mark.parametrize(("step", "spoil"), SPOILT, ids=[step.id for step, _ in SPOILT])
def test_a_spoilt_copy_fails(step, spoil):
    assert not all(trials(*spoil(step.statement.given, step.statement.claim), 300, seeds=300))
