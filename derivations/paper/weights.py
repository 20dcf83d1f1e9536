"""Equation (4): the weights and their sums."""

from vcforget.derivations.paper import statements
from vcforget.derivations.paper.derived import TOTAL, adds_up
from vcforget.derivations.setting import RATE, R_emp, i, n, omega, theorem, w, weight
from vcforget.proofs import Lemma, Proof, forall

normalisation = statements.normalisation
tail = theorem(
    "weights.tail",
    title="The weight of the samples from lag n on",
    given=[*RATE, n >= 0],
    claim=lambda: adds_up(weight(i), n),
)
squares = theorem(
    "weights.squares",
    title="V, the sum of their squares",
    given=RATE,
    claim=lambda: adds_up(weight(i) ** 2),
)
cubes = theorem(
    "weights.cubes",
    title="The sum of their cubes",
    given=RATE,
    claim=lambda: adds_up(weight(i) ** 3),
)


@theorem(
    "weights.average",
    title="The weighted risk is an average of losses",
    given=RATE,
    claim=forall(omega, w, (R_emp >= 0) & (R_emp <= 1)),
)
def average(p: Proof) -> Lemma:
    return p.calc(R_emp).le(TOTAL).eq(1, by=normalisation)
