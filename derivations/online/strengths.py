"""The bound that Lemma I reads off Theorem M, and the strengths λ at which it is taken."""

from functools import partial

from vcforget import proofs
from vcforget.library.conditioning import seen
from vcforget.proofs import Term, all_of, exists, exp, function, log, minimum, sqrt, variable

from ..general import V, x
from ..repaired.definitions import T
from ..repaired.tilting import BOUND_HOEFFDING, BOUND_I2, Level, lam
from ..setting import TYPICAL
from ..symbols import delta, i, j, r_emp, z
from .mixture import t
from .process import f, tilt
from .weighting import SEEN, all_weights, clock, fourth, weighted_loss, weighted_risk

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
    return exists(k, all_of((0 <= k) & (k <= K - 1), claim))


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
