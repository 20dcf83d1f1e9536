"""The setting of the repaired chain: any fixed weights, and independent samples that may drift."""

from vcforget import proofs
from vcforget.proofs import INTEGER, POINT, Law, Term, eq, forall, function, series, total, variable

from .setting import HALF, TYPICAL, loss
from .symbols import i, n, omega, w, z

SEQUENCE = (INTEGER, proofs.REAL)
a = variable("a", SEQUENCE, "the weights: a(i) is that of the sample from i steps ago")
u = variable("u", SEQUENCE, "any coefficients")
laws = variable(
    "P", (INTEGER, Law(POINT)), "P(i) is the distribution of the sample from i steps ago"
)
V = variable("V", meaning="a bound on the sum of the squared weights")
L = variable("L", meaning="a bound on the logarithm of the growth function")
t = variable("t", meaning="a bound on the weight from lag n on")
sign = variable("sigma", meaning="1 for a risk above its estimate, and −1 for one below")
N = variable("N", INTEGER, "a number of points")
s, x, y, K = proofs.variables("s x y K")

WEIGHTS = (forall(i, a(i) >= 0), proofs.summable(a(i), i), eq(series(a(i), i), 1))
SQUARES_WITHIN_V = (proofs.summable(a(i) ** 2, i), series(a(i) ** 2, i) <= V, V > 0)
SIGN = eq(sign, 1) | eq(sign, -1)
TAIL = series(a(i), i, n)
RECENT = (0 <= i, i <= n - 1)
SAMPLES = proofs.independent(i, laws(i))
samples = proofs.Draw(omega, SAMPLES)
E, Pr = samples.E, samples.Pr


def recent_sum(body: Term | int) -> Term:
    """The sum over the latest n lags."""
    return total(body, i, 0, n - 1)


risk_at = proofs.define(
    "R_{}({})",
    function(i, w, proofs.Draw(z, laws(i)).E(loss(w, z))),
    "the risk i steps ago",
    latex="R_{{}}({})",
)
weighted_risk = proofs.define(
    "R̄",
    function(w, series(a(i) * risk_at(i, w), i)),
    "the weighted average of past risks, which is R if the distribution does not change",
    latex=r"\bar R",
)
empirical_risk = proofs.define(
    "R_emp", function(w, series(a(i) * loss(w, omega(i)), i)), "the weighted risk"
)
R_bar, R_emp = weighted_risk(w), empirical_risk(w)
DEVIATION = sign * (R_bar - R_emp)
SHORTFALL = risk_at(i, w) - loss(w, omega(i))


f = variable("f", (proofs.MEMBER, POINT, proofs.REAL), "a loss between 0 and 1")
threshold = variable("z'", POINT)
lift = variable("lift", (POINT, Law(POINT)), "it attaches a uniform threshold to a sample")
attach = variable("attach", (POINT, POINT, POINT), "a sample with a threshold, as errs sees it")
MISTAKES = {
    f: loss,
    attach: function(z, threshold, z),
    lift: function(z, variable("nu", Law(POINT))),
}

EXAMPLE = TYPICAL.at(
    {a: function(i, HALF * HALF**i), u: function(i, 1), omega: (0,)}
    | {V: "1/3", L: 10, s: 1, t: 1, x: 1, y: 1, sign: 1, N: 100, **MISTAKES}
)
