"""Equation (4): the weights and their sums."""

from vcforget.proofs import Lemma, Proof, forall, section

from ..setting import RATE, R_emp, theorem, weight
from ..symbols import i, n, omega, w
from . import statements
from .derived import TOTAL, adds_up

normalisation = statements.normalisation
with section(given=RATE):
    tail = theorem(
        "weights.tail",
        lambda: adds_up(weight(i), n),
        given=n >= 0,
        title="The weight of the samples from lag n on",
    )
    squares = theorem(
        "weights.squares", lambda: adds_up(weight(i) ** 2), title="V, the sum of their squares"
    )
    cubes = theorem(
        "weights.cubes", lambda: adds_up(weight(i) ** 3), title="The sum of their cubes"
    )

    @theorem("weights.average", forall(omega, w, (R_emp >= 0) & (R_emp <= 1)))
    def average(p: Proof) -> Lemma:
        """The weighted risk is an average of losses"""
        return p.calc(R_emp).le(TOTAL).eq(1, by=normalisation)
