"""The symbols and the weights that the repaired theorems speak of."""

from functools import partial

from vcforget import proofs
from vcforget.proofs import INTEGER, Term, all_of, define, exists, forall, function, variable

from .. import general
from ..arrays import A, k
from ..general import DEVIATION, SQUARES_WITHIN_V, TAIL, WEIGHTS, R_bar, R_emp, V, a, laws, sign, t
from ..paper.derived import OLDER, closed_form, variance_factor
from ..setting import RATE, weight
from ..symbols import P, alpha, i, n, w

Values = dict[Term, Term]
c = variable("c", INTEGER, "about how many ghost samples there are in all")
m = variable("m", INTEGER, "the number of ghost samples for each lag")
T = variable("T", INTEGER, "how many samples there have been")
largest = variable("a_max", meaning="a bound on the largest weight")
v = variable("v", meaning="a bound on the variance, relative to the risk in Theorem B")
level = variable("ell", meaning="a level of confidence, as the logarithm of a chance")
Delta = variable("Delta", meaning="the most that a risk moves in one step")
capacity = variable("A", meaning="the capacity of Theorem C")
g, G = variable("g", INTEGER, "a place in a grid or a code"), variable("G", INTEGER, "a count")


def exponential() -> Values:
    """What the general symbols stand for under exponential forgetting."""
    return {a: weight, V: variance_factor(), t: closed_form(OLDER), largest: alpha}


def identical() -> Values:
    return {**exponential(), laws: function(i, P)}


HISTORY = (*RATE, T >= 1)
UNSEEN = (1 - alpha) ** T  # the weight that older samples would have had
FINITE_WEIGHT = proofs.indicator(i < T) * (weight(i) * (1 / (1 - UNSEEN)))


def finite() -> Values:
    """And after T samples, whose weights are scaled up to sum to 1."""
    return {
        a: function(i, FINITE_WEIGHT),
        V: variance_factor() * (1 + UNSEEN) / (1 - UNSEEN),
        t: proofs.maximum(0, (1 - alpha) ** n - UNSEEN) / (1 - UNSEEN),
        largest: alpha / (1 - UNSEEN),
    }


for _weights, _which in ((weight, "exponential"), (function(i, FINITE_WEIGHT), "T exponential")):
    _risk, _estimate = (function(w, r.where({a: _weights})) for r in (R_bar, R_emp))
    define("R̄", _risk, f"the average of past risks, with {_which} weights", latex=r"\bar R")
    define("R_emp", _estimate, f"the weighted risk, with {_which} weights")

WEIGHT_CONDITIONS = all_of(*WEIGHTS, *SQUARES_WITHIN_V, TAIL <= t)
BELOW_LARGEST = forall(i, proofs.implies(i >= 0, a(i) <= largest))
ALL_CONDITIONS = all_of(*WEIGHTS, *SQUARES_WITHIN_V, TAIL <= t, BELOW_LARGEST)


def some_exceeds(width: Term, side: Term | int = sign) -> Term:
    return exists(w, DEVIATION.where({sign: side}) > width)


EXAMPLE = general.EXAMPLE.at(
    {c: 10, m: 1, T: 5, largest: 1, v: 1, level: 1, Delta: 0, G: 2, k: function(i, 1), A: (0,)}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
