"""Losses in any bounded interval, by rescaling those between 0 and 1."""

from vcforget.derivations.future import real_losses
from vcforget.derivations.future.thresholds import EXAMPLE, REAL_LOSS, real
from vcforget.derivations.general import (
    DEVIATION,
    SIGN,
    WEIGHTS,
    a,
    chance_that_some_member,
    laws,
    sign,
    theorem,
    y,
)
from vcforget.derivations.repaired import forgetting
from vcforget.derivations.setting import CONFIDENCE, RATE, VC_AT_MOST, delta, h, i, omega, w, z
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exists, expect, function, series
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.tactics.proof import Proof, in_isolation, termwise

low, span = variable("low"), variable("M")
RANGED = function(z, low + span * REAL_LOSS(w, z))
RISK = series(a(i) * expect(laws(i), z, RANGED(z)), i)
ESTIMATE = series(a(i) * RANGED(omega(i)), i)
_BEYOND = sign * (RISK - ESTIMATE) > span * y
_EXAMPLE = EXAMPLE.but({low: 0, span: 2})


@theorem(
    "real.rescaling",
    "Any width for losses between 0 and 1 grows with the range of the loss",
    given=[*WEIGHTS, span > 0],
    claim=chance_that_some_member(_BEYOND) <= chance_that_some_member(real(DEVIATION) > y),
    example=_EXAMPLE,
)
def rescaling(p: Proof) -> Fact:
    one = p.have(
        eq(expect(laws(i), z, RANGED(z)), low + span * expect(laws(i), z, REAL_LOSS(w, z))),
        by=termwise,
    )
    scaled = p.have(eq(RISK - ESTIMATE, span * real(DEVIATION.args[1])), one, by=termwise)
    beyond = p.supposing(_BEYOND)
    shows = beyond.have(
        real(DEVIATION) > y, scaled, beyond.have(_BEYOND & (span > 0)), by=in_isolation
    )
    some = p.for_some(exists(w, _BEYOND), exists(w, real(DEVIATION) > y), shows)
    return p.have(rescaling.statement.claim, some, by=termwise)


def width() -> Term:
    return span * forgetting.width_c()


def _values() -> forgetting.Values:
    return {**forgetting.exponential(), y: forgetting.width_c()}


@theorem(
    "future.loss_range",
    "Theorem C for losses between low and low + M",
    given=[*RATE, *CONFIDENCE, *VC_AT_MOST, h >= 1, SIGN, span > 0],
    claim=lambda: substitute(chance_that_some_member(_BEYOND) <= delta, _values()),
    note="Two stars mark such a loss. h bounds the pseudo-dimension of the losses, which "
    "rescaling does not change.",
    example=_EXAMPLE,
)
def log_free(p: Proof) -> list[Fact]:
    return [real_losses.log_free(), forgetting.specialised(p, rescaling(), _values())]
