"""The setting of Theorem M: losses that may depend in any way on all that came before them.

z is one outcome of the whole stream. `seen` is all that the rows reveal, their losses included, and
a row's risk is the mean of its loss given the rows before. Here i counts rows, and is not a lag.
"""

from functools import partial

from vcforget import proofs
from vcforget.library.conditioning import known, past, seen
from vcforget.library.symbols import one
from vcforget.proofs import Term, exists, exp, forall, function, log, minimum, sqrt, total, variable

from ..general import SEQUENCE, V, x
from ..repaired.definitions import T, largest
from ..repaired.tilting import BOUND_HOEFFDING, BOUND_I2, Level, cost, lam
from ..setting import TYPICAL
from ..symbols import delta, i, j, r_emp, z
from .mixture import t

Pr = one.Pr
f = variable("Z", (proofs.INTEGER, proofs.POINT, proofs.REAL), "the loss on each row")
tilt = variable("x", SEQUENCE, "a number for each row, fixed in advance")


def before(row: Term, body: Term) -> Term:
    return total(body, i, 0, row - 1)


def at_some_time(claim: Term, time: Term = t, horizon: Term = T) -> Term:
    return exists(time, proofs.all_of((1 <= time) & (time <= horizon), claim))


IN_RANGE = forall(i, z, (0 <= f(i, z)) & (f(i, z) <= 1))
ADAPTED = proofs.define(
    "Z is adapted",
    forall(i, known(f(i, z), i)),
    "the past up to row i settles its loss",
    latex=r"Z \text{ is adapted}",
)
LOSSES = (IN_RANGE, ADAPTED)
loss = function(i, f(i, z))
risk = proofs.define(
    "p", function(i, past(i - 1).E(loss(i))), "the mean loss on row i, given the past"
)


def exceeds(tilts: Term, level: Term, time: Term = t) -> Term:
    """That the inequality from which Lemma I starts fails on the rows before this time."""
    return before(time, cost(tilts(i), risk(i))) > before(time, tilts(i) * loss(i)) + level


# The weights, and what a bound needs to know of them.
clock = variable("time", SEQUENCE, "the time of each row, in time constants of the forgetting")
IN_ORDER = forall(i, j, proofs.implies(i <= j, clock(i) <= clock(j)))
all_weights = before(t, exp(clock(i)))
weight = proofs.define(
    "a", function(t, i, exp(clock(i)) / all_weights), "the weight of row i among the first t rows"
)
weighted_risk = proofs.define(
    "R̄",
    function(t, before(t, weight(t, i) * risk(i))),
    "the weighted mean of the conditional risks of the first t rows",
    latex=r"\bar R",
)
weighted_loss = proofs.define(
    "R_emp", function(t, before(t, weight(t, i) * loss(i))), "the weighted mean of their losses"
)
fourth = variable("V_4", meaning="the sum of the fourth powers of the weights")
SEEN = {
    r_emp: weighted_loss(t),
    V: before(t, weight(t, i) ** 2),
    fourth: before(t, weight(t, i) ** 4),
    largest: weight(t, t - 1),
}

# Lemma I1 needs the excess of each weight over μ, which is at most weight²/(4μ). So it takes only
# running sums. The odds λμ/(2 − λμ) are free, and these are close to the best.
odds = variable("o", meaning="the odds of λμ/2")
START = r_emp + Level / lam
BY_ODDS = (1 + odds) * (START + lam**3 * fourth * (1 + 1 / odds) ** 2 / 512)
GOOD_ODDS = exp(log(lam**3 * fourth / (256 * START)) / 3)
BOUND = minimum(minimum(1, BOUND_HOEFFDING), minimum(BOUND_I2, BY_ODDS.where({odds: GOOD_ODDS})))

k = variable("k", proofs.INTEGER, "one of several strengths λ of the tilt, counted from 0")
K = variable("K_max", proofs.INTEGER, "the number of strengths k")
# Hoeffding's strength with half of δ, and then each twice as strong with half as much.
ONE_TIME = {lam: 2**k * sqrt(-8 * log(delta / 2) / V), Level: -log(delta / 2 / 2**k)}
# With these strengths each row keeps one tilt as its weight fades, so Theorem M covers all times.
ALL_TIMES = {lam: all_weights * exp(-(k / 2)), Level: -log(delta / ((k + 1) * (k + 2)))}
ONE_TIME_BOUND, ALL_TIMES_BOUND = (BOUND.where(each) for each in (ONE_TIME, ALL_TIMES))


def at_some_strength(claim: Term) -> Term:
    return exists(k, proofs.all_of((0 <= k) & (k <= K - 1), claim))


def above(bound: Term) -> Term:
    return weighted_risk(t) > bound.where(SEEN)


def below(bound: Term) -> Term:
    """The same for the losses 1 − Z."""
    return weighted_risk(t) < 1 - bound.where(SEEN | {r_emp: 1 - weighted_loss(t)})


EXAMPLE = TYPICAL.at(
    {f: function(i, z, 0), tilt: function(i, 1), clock: function(i, 0), T: 1, t: 1, K: 1}
    | {lam: 1, Level: 1, x: 0, k: 0, i: 0, seen: function(j, i, z, 0)}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
