"""What a returned bound needs to know of the weights."""

from vcforget.proofs import INTEGER, Term, eq, forall, implies, series, summable, variable

from ..general import a, recent_sum
from ..repaired.definitions import BELOW_LARGEST
from ..repaired.definitions import largest as a_max
from ..symbols import i, n

variance = variable("variance", meaning="V, the sum of the squared weights")
cubes = variable("cubes", meaning="the sum of the cubed weights")
fourths = variable("fourths", meaning="the sum of the weights' fourth powers")
largest = variable("largest", meaning="a bound on the largest weight")
mean_lag = variable("mean_lag", meaning="a bound on the weighted mean of the samples' ages")
samples = variable("samples", INTEGER, "how many samples there have been")
POWERS = {2: variance, 3: cubes, 4: fourths}


def has_sum(power: int) -> tuple[Term, ...]:
    return summable(a(i) ** power, i), eq(series(a(i) ** power, i), POWERS[power])


HAS_VARIANCE = (*has_sum(2), variance > 0)
HAS_CUBES = (*has_sum(3), cubes > 0)
HAS_LARGEST = (BELOW_LARGEST.where({a_max: largest}), largest > 0)
WITHIN_MEAN_LAG = forall(n, implies(n >= 0, recent_sum(i * a(i)) <= mean_lag))
