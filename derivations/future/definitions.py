"""Real-valued losses, code lengths, and the values of AIC and BIC.

A loss between 0 and 1 is the chance that it exceeds a uniform threshold. A point is then a sample
with a threshold, lift(z) draws the threshold afresh, and errs(w, z) says that the loss of w exceeds
it. The VC dimension of errs is, by definition, the pseudo-dimension of the class of losses. The
proofs hold for any lift, and never use that it is uniform.
"""

from functools import partial

from vcforget import proofs
from vcforget.proofs import Term, exists, forall, function, log, series, sqrt, variable

from .. import general
from ..arrays import listed
from ..general import Pr, R_bar, R_emp, V, a, attach, f, laws, lift, risk_at, sign, threshold, y
from ..paper.derived import variance_factor
from ..repaired import definitions as repaired_definitions
from ..repaired.definitions import g
from ..setting import HALF, loss, weight
from ..symbols import alpha, delta, i, omega, r_emp, w, z

real_loss = proofs.define(
    "loss*",
    function(w, z, proofs.Draw(threshold, lift(z)).E(loss(w, threshold))),
    "a loss between 0 and 1",
    latex=r"\ell^{*}",
)
THRESHOLDS = {f: real_loss, attach: function(z, threshold, threshold)}


def real(t: Term) -> Term:
    """`t` with the real-valued loss wherever it has the 0/1 loss."""
    return proofs.replace(t, loss, real_loss)


low, span = (
    variable("low", meaning="the least loss"),
    variable("M", meaning="the range of the loss"),
)
ranged_loss = function(z, low + span * real_loss(w, z))
RANGED_RISK = series(a(i) * proofs.Draw(z, laws(i)).E(ranged_loss(z)), i)
RANGED_ESTIMATE = series(a(i) * ranged_loss(omega(i)), i)
BEYOND = sign * (RANGED_RISK - RANGED_ESTIMATE) > span * y

proofs.define("R*_{}({})", real(risk_at), "the risk i steps ago, for loss*", latex="R^{*}_{{}}({})")
for _stars, _risk, _estimate, _range in (
    ("*", real(R_bar), real(R_emp), "between 0 and 1"),
    ("**", RANGED_RISK, RANGED_ESTIMATE, "between low and low + M"),
):
    for _weights in ({a: weight}, {}):
        _past, _seen = (function(w, r.where(_weights)) for r in (_risk, _estimate))
        proofs.define(f"R̄{_stars}", _past, f"R̄ for a loss {_range}", latex=rf"\bar R^{{{_stars}}}")
        _latex = rf"R_{{\mathrm{{emp}}}}^{{{_stars}}}"
        proofs.define(f"R_emp{_stars}", _seen, f"R_emp for a loss {_range}", latex=_latex)

b = variable("b", meaning="the number of bits in a member's code word")
bits = variable("bits", general.SEQUENCE, "the length of word g")
used = variable("used", (proofs.INTEGER, proofs.PROPOSITION), "whether the code uses word g")
CODE_WIDTH = sqrt(V * (b * log(2) - log(delta)) / 2)
IN_USE, KRAFT_TERM = (g >= 0) & used(g), proofs.indicator(used(g)) * HALF ** bits(g)
CODE = (
    forall(g, proofs.implies(IN_USE, bits(g) >= 0)),
    proofs.summable(KRAFT_TERM, g),
    series(KRAFT_TERM, g) <= 1,
)
WORD_FAILS = (real(general.DEVIATION) > CODE_WIDTH).where({w: listed(g), b: bits(g)})
SOME_WORD_FAILS = Pr(exists(g, IN_USE & WORD_FAILS))

d = variable("d", proofs.INTEGER, "the number of parameters")


def aic_value(estimate: Term = r_emp) -> Term:
    return estimate + variance_factor() * d


def bic_value(estimate: Term = r_emp) -> Term:
    return estimate - d * alpha * log(alpha) / 2


EXAMPLE = repaired_definitions.EXAMPLE.at(
    {low: 0, span: 2, b: 1, g: 0, d: 2, bits: function(g, g + 1), used: function(g, proofs.TRUE)}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
