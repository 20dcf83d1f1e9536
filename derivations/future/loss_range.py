"""Losses in any bounded interval, by rescaling those between 0 and 1."""

from vcforget.derivations.future import statements
from vcforget.derivations.future.definitions import (
    BEYOND,
    RANGED_ESTIMATE,
    RANGED_RISK,
    low,
    ranged_loss,
    real,
    span,
    theorem,
)
from vcforget.derivations.general import WEIGHTS, Pr, R_bar, R_emp, V, laws, risk_at, y
from vcforget.derivations.repaired import forgetting
from vcforget.derivations.repaired.definitions import exponential, largest, some_exceeds
from vcforget.derivations.repaired.tilting import GOOD_TILT, ROUGH_LEVEL, lam
from vcforget.derivations.setting import CONFIDENCE, h, i, w, z
from vcforget.proofs import Draw, Lemma, Proof, eq, exists, substitute


@theorem(
    "real.rescaling",
    title="Any width for losses between 0 and 1 grows with the range of the loss",
    given=[*WEIGHTS, span > 0],
    claim=Pr(exists(w, BEYOND)) <= Pr(real(some_exceeds(y))),
)
def rescaling(p: Proof) -> Lemma:
    one = p.have(eq(Draw(z, laws(i)).E(ranged_loss(z)), low + span * real(risk_at(i, w))))
    return p.have(eq(RANGED_RISK - RANGED_ESTIMATE, span * real(R_bar - R_emp)), by=one)


@statements.loss_range.proof
def in_any_range(p: Proof) -> list[Lemma]:
    p.use(forgetting.conditions.at(n=0))
    return [rescaling, statements.theorem_c]


good_tilt = theorem(
    "tilted.good_tilt",
    title="The λ in closed form is defined and positive",
    given=[*CONFIDENCE, h >= 1, V > 0, largest > 0],
    claim=(ROUGH_LEVEL > 0) & (GOOD_TILT > 0),
)


@statements.loss_range_d.proof
def width_d(p: Proof) -> list[Lemma]:
    p.use(forgetting.conditions.at(n=0))
    p.use(good_tilt.at(exponential()))
    at_good_tilt = statements.width_d.at({lam: substitute(GOOD_TILT, exponential())})
    return [rescaling, at_good_tilt]
