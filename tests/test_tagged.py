"""A tagged lemma extends the search. The claims here are model-written."""

import pytest

from vcforget import check, library
from vcforget.commands.main import main
from vcforget.proofs import InputError, assumption, proof_files, refutation, tagged, theorem

HEADER = "from vcforget.proofs import assumption, tagged, theorem\n"
TOWERS = "Sum(k**k, (k, 1, n)) <= 2*n**n"
WILD = f'wild = tagged(assumption("wild", "{TOWERS}", given="n >= 1", integers="n"))\n'
USE = """
theorem("use", "log(Sum(j**j, (j, 1, 2*m))) <= log(2*(2*m)**(2*m)) + 1", given="m >= 1",
        integers="m")
"""


@pytest.fixture
def declared(tmp_path):
    def load(text):
        (path := tmp_path / "proof_own.py").write_text(HEADER + text)
        return {step.id: step for step in proof_files.load([str(path)])}

    return load


def test_a_tagged_lemma_bounds_a_part_of_a_later_claim(declared):
    step = declared(WILD + USE)["use"]
    assert (step.status, step.rests_on, step.conditional_on) == ("proved", ["wild"], ["wild"])


@pytest.mark.parametrize(
    ("lemma", "claim", "options"),
    [
        (  # an equation, whose own hypothesis is a subgoal
            '"Sum(k**k, (k, 1, n))**2 == n**n", given="n**2 < 2*n", integers="n"',
            "3*Sum(j**j, (j, 1, m - 1))**2 <= 3*(m - 1)**(m - 1)",
            'given=["m > 1", "m < 3"], integers="m"',
        ),
        (  # a variable that the conclusion leaves open is found among the hypotheses
            '"Pr(X >= t) <= c/t**3", given=["E[Abs(X)**3] <= c", "t > 0"], random="X"',
            "Pr(Y < 2*u) >= 1 - m/(8*u**3)",
            'given=["E[Abs(Y)**3] <= m", "u > 0"], random="Y"',
        ),
        (  # a function, matched modulo arithmetic
            '"E[Sum(w[i]*X[i], (i, 1, n))**4] <= 3*Sum(w[i]**2, (i, 1, n))**2", random="X", '
            'given=["n >= 0", "Independent(X)", "ForAll(Abs(X[i]) <= 1, (i, 1, n))", '
            '"ForAll(E[X[i]] == 0, (i, 1, n))"], integers="n"',
            "E[(Sum(Y[j], (j, 1, m))/m)**4] <= 3/m**2",
            'given=["m >= 1", "Independent(Y)", "ForAll(-1 <= Y[j] <= 1, (j, 1, m))", '
            '"ForAll(E[Y[j]] == 0, (j, 1, m))"], integers="m", random="Y"',
        ),
    ],
)
def test_ways_in_which_a_lemma_applies(declared, lemma, claim, options):
    text = f'tagged(assumption("own", {lemma}))\ntheorem("use", "{claim}", {options})'
    step = declared(text)["use"]
    assert step.status == "proved"


def test_a_step_sees_only_what_its_own_file_has_tagged_above_it(declared):
    steps = declared(USE.replace('"use"', '"early"') + WILD + USE)
    assert steps["wild"] in steps["use"].visible.steps
    assert steps["wild"] not in steps["early"].visible.steps
    assert steps["wild"] not in steps["wild"].visible.steps
    assert steps["wild"] not in declared(USE)["use"].visible.steps


def test_a_step_of_the_library_sees_only_earlier_ones():
    later, earlier = library.hoeffding, library.markov
    assert earlier in later.visible.steps
    assert not {later, earlier} & {*earlier.visible.steps}


def test_a_lemma_is_not_judged_unless_it_is_used(declared):
    idle = 'tagged(theorem("idle", "Sum(k**k, (k, 1, n)) <= 3*n**n", given="n < 0", integers="n"))'
    steps = declared(f"{WILD}{idle}\n{USE}")
    assert steps["use"].status == "proved"
    assert "outcome" not in vars(steps["idle"])


def test_a_stored_proof_is_stale_once_its_lemma_is_not_tagged(declared, tmp_path):
    lemma = 'tagged(theorem("own", "exp(x) >= 1 + x + x**2/2", given="x >= 0"))\n'
    use = 'theorem("use", "3*exp(2*y) >= 3 + 6*y + 6*y**2", given="y > 0")\n'
    declared(lemma + use)
    assert main(["verify", str(tmp_path / "proof_own.py"), "--save"]) == 0
    replayed = declared('tagged(theorem("other", "exp(x) > 0"))\n' + lemma + use)["use"]
    assert replayed.outcome.stored is not None
    assert replayed.rests_on == ["own"]
    for changed in (lemma.replace("tagged", ""), lemma.replace("x >= 0", "x > 0")):
        assert declared(changed + use)["use"].outcome.unused == "the stored proof is stale"


def test_check_uses_a_lemma_that_it_is_handed():
    own = theorem(
        "own",
        "Pr(X >= t) <= c/t**3",
        given=["E[Abs(X)**3] <= c", "t > 0"],
        via=["Pr(X >= t) <= Pr(Abs(X)**3 >= t**3)", "Pr(Abs(X)**3 >= t**3) <= c/t**3"],
        random="X",
    )
    claim, given = "Pr(Y >= 2) <= m/8", ["E[Abs(Y)**3] <= m"]
    assert check(claim, given, random="Y", using=own).status == "proved"


def test_check_refuses_a_lemma_that_is_not_proved():
    guess = assumption("guess", "x + 1 > x")
    with pytest.raises(InputError, match="guess is assumed"):
        check("x <= x", using=[guess])


def test_only_a_claim_that_may_be_true_is_tagged():
    with pytest.raises(InputError, match="wrong is refuted"):
        tagged(refutation("wrong", "x > 0"))
    with pytest.raises(InputError, match="takes what theorem"):
        tagged("x*x >= 0")
