"""The setting of the repaired chain: any fixed weights, and independent samples that may drift."""

from functools import partial

from vcforget import proofs
from vcforget.derivations.setting import HALF, PATH, TYPICAL, i, j, loss, n, omega, w, z
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    POINT,
    REAL,
    Draw,
    Law,
    Term,
    all_of,
    define,
    eq,
    forall,
    function,
    implies,
    independent,
    maximum,
    minimum,
    series,
    substitute,
    summable,
    total,
    uniform,
    variable,
    variables,
)

SEQUENCE = (INTEGER, REAL)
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
s, x, y, K = variables("s x y K")

WEIGHTS = (forall(i, a(i) >= 0), summable(a(i), i), eq(series(a(i), i), 1))
SQUARES_WITHIN_V = (summable(a(i) ** 2, i), series(a(i) ** 2, i) <= V, V > 0)
SIGN = eq(sign, 1) | eq(sign, -1)
TAIL = series(a(i), i, n)
RECENT = (0 <= i, i <= n - 1)
SAMPLES = independent(i, laws(i))
samples = Draw(omega, SAMPLES)
E, Pr = samples.E, samples.Pr


def recent_sum(body: Term | int) -> Term:
    """The sum over the latest n lags."""
    return total(body, i, 0, n - 1)


risk_at = define(
    "R_{}({})",
    function(i, w, Draw(z, laws(i)).E(loss(w, z))),
    "the risk i steps ago",
    latex="R_{{}}({})",
)
weighted_risk = define(
    "R̄",
    function(w, series(a(i) * risk_at(i, w), i)),
    "the weighted average of past risks, which is R if the distribution does not change",
    latex=r"\bar R",
)
empirical_risk = define(
    "R_emp", function(w, series(a(i) * loss(w, omega(i)), i)), "the weighted risk"
)
R_bar, R_emp = weighted_risk(w), empirical_risk(w)
DEVIATION = sign * (R_bar - R_emp)
SHORTFALL = risk_at(i, w) - loss(w, omega(i))

A = variable("A", (INTEGER, PATH), "an array of samples, with a row for each lag")
k = variable("k", (INTEGER, INTEGER), "row i of the array has the entries 0 to k(i)")
J = variable("J", (INTEGER, INTEGER), "J(i) picks one entry of row i")
arrays = Draw(A, independent(i, independent(j, laws(i))))
picks = Draw(J, independent(i, uniform(k(i))))
ROWS = (n >= 0, forall(i, k(i) >= 0))
CELLS = recent_sum(k(i) + 1)
cell_loss = function(w, loss(w, A(i, j)))
column = function(j, maximum(0, minimum(j, k(i))))  # j itself almost surely, and always in the row
PICK = column(J(i))
define("pick", function(i, PICK), "J(i), kept within its row")


def in_every_cell(claim: Term) -> Term:
    return forall(i, j, implies(all_of(*RECENT, 0 <= j, j <= k(i)), claim))


def row_sum(entry: Term | int) -> Term:
    return total(entry, j, 0, k(i))


def row_mean(entry: Term) -> Term:
    return row_sum(entry) / (k(i) + 1)


def picked(entry: Term) -> Term:
    return substitute(entry, {j: PICK})


def on_array(of_mean: Term, of_pick: Term, member: Term = w) -> Term:
    """A linear form in a member's mean loss on each row and its loss on the picked entry."""
    cell = cell_loss(member)
    return recent_sum(of_mean(i) * row_mean(cell) - of_pick(i) * picked(cell))


def process(coefficients: Term, member: Term = w) -> Term:
    """How far the picked entries fall short of their rows' means."""
    return on_array(coefficients, coefficients, member)


D = define("D", function(w, process(u)), "how far the picks fall short of their rows' means")
define("row_loss", function(i, w, row_mean(cell_loss(w))), "the mean loss on row i")

listed = variable("listed", (INTEGER, MEMBER), "a list of classifiers")
place = variable("place", (MEMBER, INTEGER), "the place in that list of a classifier's stand-in")
STAND_IN = listed(place(w))


def is_placed(count: Term) -> Term:
    return (0 <= place(w)) & (place(w) + 1 <= count)


f = variable("f", (MEMBER, POINT, REAL), "a loss between 0 and 1")
threshold = variable("z'", POINT)
lift = variable("lift", (POINT, Law(POINT)), "it attaches a uniform threshold to a sample")
attach = variable("attach", (POINT, POINT, POINT), "a sample with a threshold, as errs sees it")
MISTAKES = {
    f: loss,
    attach: function(z, threshold, z),
    lift: function(z, variable("nu", Law(POINT))),
}

EXAMPLE = TYPICAL.at(
    {a: function(i, HALF * HALF**i), u: function(i, 1), k: function(i, 1), A: (0,), omega: (0,)}
    | {V: "1/3", L: 10, s: 1, t: 1, x: 1, y: 1, sign: 1, N: 100, **MISTAKES}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
