"""The weights of a stream's rows, and what a bound needs to know of them."""

from vcforget.proofs import define, exp, forall, function, implies, variable

from ..general import SEQUENCE, V
from ..repaired.definitions import largest
from ..symbols import i, j, r_emp
from .mixture import t
from .process import before, loss, risk

clock = variable("time", SEQUENCE, "the time of each row, in time constants of the forgetting")
IN_ORDER = forall(i, j, implies(i <= j, clock(i) <= clock(j)))
all_weights = before(t, exp(clock(i)))
weight = define(
    "a", function(t, i, exp(clock(i)) / all_weights), "the weight of row i among the first t rows"
)
weighted_risk = define(
    "R̄",
    function(t, before(t, weight(t, i) * risk(i))),
    "the weighted mean of the conditional risks of the first t rows",
    latex=r"\bar R",
)
weighted_loss = define(
    "R_emp", function(t, before(t, weight(t, i) * loss(i))), "the weighted mean of their losses"
)
fourth = variable("V_4", meaning="the sum of the fourth powers of the weights")
SEEN = {
    r_emp: weighted_loss(t),
    V: before(t, weight(t, i) ** 2),
    fourth: before(t, weight(t, i) ** 4),
    largest: weight(t, t - 1),
}
