"""Theorems A to D at the paper's weights, for losses between 0 and 1 or in any bounded interval."""

from vcforget.proofs import Draw, Lemma, Proof, eq, exists

from ..general import WEIGHTS, Pr, R_bar, R_emp, V, laws, risk_at, y
from ..repaired import forgetting, theorem_b
from ..repaired.any_loss import special_case
from ..repaired.definitions import exponential, largest, some_exceeds
from ..repaired.forgetting import a_at_rate, at_rate, b_at_rate
from ..repaired.tilting import GOOD_TILT, ROUGH_LEVEL, lam
from ..setting import CONFIDENCE
from ..symbols import h, i, w, z
from . import definitions
from . import statements as stated
from .definitions import BEYOND, RANGED_ESTIMATE, RANGED_RISK, low, ranged_loss, real, span, theorem

squares = special_case(theorem_b.any_squares, "real.squares_by_largest", definitions.THRESHOLDS)
same_risk = special_case(forgetting.any_risk, "real.same_risk", definitions.THRESHOLDS)

version_a = stated.theorem_a.proof(lambda p: a_at_rate(p, stated.any_weights_a))
version_b = stated.theorem_b.proof(lambda p: b_at_rate(p, stated.any_weights_b, squares))
version_b_identical = stated.theorem_b_identical.proof(
    lambda p: b_at_rate(p, stated.any_weights_b, same_risk, is_identical=True)
)
version_c = stated.theorem_c.proof(lambda p: at_rate(p, stated.any_weights_c))
version_d = stated.theorem_d.proof(lambda p: at_rate(p, stated.any_weights_d))
width_d = stated.width_d.proof(lambda p: at_rate(p, stated.any_width))


@theorem(
    "real.rescaling", Pr(exists(w, BEYOND)) <= Pr(real(some_exceeds(y))), given=[*WEIGHTS, span > 0]
)
def rescaling(p: Proof) -> Lemma:
    """Any width for losses between 0 and 1 grows with the range of the loss"""
    one = p.have(eq(Draw(z, laws(i)).E(ranged_loss(z)), low + span * real(risk_at(i, w))))
    return p.have(eq(RANGED_RISK - RANGED_ESTIMATE, span * real(R_bar - R_emp)), by=one)


@stated.loss_range.proof
def in_any_range(p: Proof) -> list[Lemma]:
    p.use(forgetting.conditions.at(n=0))
    return [rescaling, stated.theorem_c]


good_tilt = theorem(
    "tilted.good_tilt",
    (ROUGH_LEVEL > 0) & (GOOD_TILT > 0),
    given=[*CONFIDENCE, h >= 1, V > 0, largest > 0],
    title="The λ in closed form is defined and positive",
)


@stated.loss_range_d.proof
def ranged_width_d(p: Proof) -> list[Lemma]:
    p.use(forgetting.conditions.at(n=0))
    p.use(good_tilt.at(exponential()))
    at_good_tilt = stated.width_d.at({lam: GOOD_TILT.where(exponential())})
    return [rescaling, at_good_tilt]
