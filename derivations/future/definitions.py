"""Real-valued losses, code lengths and the fit of a Gaussian's mean.

A loss between 0 and 1 is the chance that it exceeds a uniform threshold. A point is then a sample
with a threshold, lift(z) draws the threshold afresh, and errs(w, z) says that the loss of w exceeds
it. The VC dimension of errs is, by definition, the pseudo-dimension of the class of losses. The
proofs hold for any lift, and never use that it is uniform.
"""

from functools import partial

from vcforget import proofs
from vcforget.derivations.general import (
    DEVIATION,
    SEQUENCE,
    Pr,
    R_bar,
    R_emp,
    V,
    a,
    attach,
    f,
    laws,
    lift,
    listed,
    risk_at,
    sign,
    threshold,
    y,
)
from vcforget.derivations.paper.derived import variance_factor
from vcforget.derivations.repaired import definitions as repaired_definitions
from vcforget.derivations.repaired.definitions import g
from vcforget.derivations.setting import (
    HALF,
    alpha,
    delta,
    i,
    j,
    loss,
    omega,
    one_sample,
    r_emp,
    w,
    weight,
    z,
)
from vcforget.proofs import (
    INTEGER,
    PI,
    POINT,
    PROPOSITION,
    REAL,
    TRUE,
    Draw,
    Term,
    define,
    eq,
    exists,
    forall,
    function,
    implies,
    indicator,
    log,
    replace,
    series,
    sqrt,
    substitute,
    summable,
    variable,
)

real_loss = define(
    "loss*",
    function(w, z, Draw(threshold, lift(z)).E(loss(w, threshold))),
    "a loss between 0 and 1",
    latex=r"\ell^{*}",
)
THRESHOLDS = {f: real_loss, attach: function(z, threshold, threshold)}


def real(t: Term) -> Term:
    """`t` with the real-valued loss wherever it has the 0/1 loss."""
    return replace(t, loss, real_loss)


low, span = (
    variable("low", meaning="the least loss"),
    variable("M", meaning="the range of the loss"),
)
ranged_loss = function(z, low + span * real_loss(w, z))
RANGED_RISK = series(a(i) * Draw(z, laws(i)).E(ranged_loss(z)), i)
RANGED_ESTIMATE = series(a(i) * ranged_loss(omega(i)), i)
BEYOND = sign * (RANGED_RISK - RANGED_ESTIMATE) > span * y

define("R*_{}({})", real(risk_at), "the risk i steps ago, for loss*", latex="R^{*}_{{}}({})")
for _stars, _risk, _estimate, _range in (
    ("*", real(R_bar), real(R_emp), "between 0 and 1"),
    ("**", RANGED_RISK, RANGED_ESTIMATE, "between low and low + M"),
):
    for _weights in ({a: weight}, {}):
        _past, _seen = (function(w, substitute(r, _weights)) for r in (_risk, _estimate))
        define(f"R̄{_stars}", _past, f"R̄ for a loss {_range}", latex=rf"\bar R^{{{_stars}}}")
        _latex = rf"R_{{\mathrm{{emp}}}}^{{{_stars}}}"
        define(f"R_emp{_stars}", _seen, f"R_emp for a loss {_range}", latex=_latex)

b = variable("b", meaning="the number of bits in a member's code word")
bits = variable("bits", SEQUENCE, "the length of word g")
used = variable("used", (INTEGER, PROPOSITION), "whether the code uses word g")
CODE_WIDTH = sqrt(V * (b * log(2) - log(delta)) / 2)
IN_USE, KRAFT_TERM = (g >= 0) & used(g), indicator(used(g)) * HALF ** bits(g)
CODE = (
    forall(g, implies(IN_USE, bits(g) >= 0)),
    summable(KRAFT_TERM, g),
    series(KRAFT_TERM, g) <= 1,
)
WORD_FAILS = substitute(real(DEVIATION) > CODE_WIDTH, {w: listed(g), b: bits(g)})
SOME_WORD_FAILS = Pr(exists(g, IN_USE & WORD_FAILS))

d, c = variable("d", INTEGER, "the number of parameters"), variable("c", INTEGER, "a coordinate")
X = variable("X", (POINT, REAL), "a function of one sample")
mu, v = variable("m", meaning="its mean"), variable("v", meaning="its variance")
coordinate = variable("x", (INTEGER, POINT, REAL), "the coordinates of a sample")
variances = variable("v", SEQUENCE, "their variances")
theta = variable("theta", meaning="the mean of the model")
log_loss = function(theta, z, (X(z) - theta) ** 2 / (2 * v) + log(2 * PI * v) / 2)
FITTED = define("fit", series(weight(i) * X(omega(i)), i), "the weighted mean of X")
HAS_MEAN, HAS_VARIANCE = eq(one_sample.E(X(z)), mu), eq(one_sample.E((X(z) - mu) ** 2), v)


def weighted(f: Term) -> Term:
    return series(weight(j) * f(omega(j)), j)


OPTIMISM = one_sample.E(log_loss(FITTED, z)) - weighted(log_loss(FITTED))
AT_COORDINATE = {X: coordinate(c), v: variances(c), mu: one_sample.E(coordinate(c, z))}
define(
    "θ̂", function(c, substitute(FITTED, AT_COORDINATE)), "its weighted mean", latex=r"\hat\theta"
)
KNOWN_VARIANCES = forall(
    c, implies((1 <= c) & (c <= d), substitute(HAS_VARIANCE & (v > 0), AT_COORDINATE))
)


def aic_value(estimate: Term = r_emp) -> Term:
    return estimate + variance_factor() * d


def bic_value(estimate: Term = r_emp) -> Term:
    return estimate - d * alpha * log(alpha) / 2


_COIN = function(z, loss(w, z))
EXAMPLE = repaired_definitions.EXAMPLE.at(
    {low: 0, span: 2, b: 1, g: 0, bits: function(g, g + 1), used: function(g, TRUE)}
    | {
        X: _COIN,
        v: "1/4",
        mu: HALF,
        coordinate: function(c, _COIN),
        variances: function(c, HALF**2),
        d: 2,
    }
)
theorem = partial(proofs.theorem, example=EXAMPLE)
