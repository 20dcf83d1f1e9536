"""The parameters of Theorem D as it is returned, and the readings of its inequality as a bound."""

from functools import partial

from vcforget import proofs
from vcforget.proofs import INTEGER, REAL, exp, forall, function, log, ne, number, sqrt, variable

from ..general import laws
from ..repaired import tilting
from ..repaired.growth import with_one_pattern
from ..setting import HALF
from ..symbols import P, h, i, r_emp
from . import definitions
from .definitions import CUTOFF, IS_IDENTICAL, drift, identical, log_size, per_point, sides
from .summaries import cubes, fourths, largest, mean_lag, samples, variance

tilt = variable("tilt", meaning="λ, which is fixed before the data are seen")
level = variable("level", meaning="the logarithm of a count, less that of a chance")
rungs = variable("rungs", INTEGER, "how many values of λ share a part of δ")
lowest_tilt = variable("lowest_tilt", meaning="the least of them")
spacing = variable("spacing", meaning="the logarithm of the ratio between neighbours among them")
rung = variable("rung", (REAL, INTEGER), "any rule that picks one of them by the weighted risk")
PICKS_A_RUNG = forall(r_emp, (0 <= rung(r_emp)) & (rung(r_emp) <= rungs - 1))

_STRONGEST = tilt * largest
MEAN_GHOSTS = tilt + variance / largest / largest * (exp(_STRONGEST) - 1 - _STRONGEST)
LOG_COUNT_VC = h * log(proofs.EULER * (MEAN_GHOSTS / h + exp(_STRONGEST)))
LOG_COUNT_LINEAR = log_size + log(1 + per_point * MEAN_GHOSTS)

# Four readings of Theorem D's inequality as a bound on R̄.
ALLOWED = r_emp + level / tilt
BY_VARIANCE = ALLOWED + tilt * variance / 8
BY_LARGEST = (1 - exp(-(largest * (tilt * r_emp + level)))) / (1 - exp(-_STRONGEST))
SKEW = tilt * sqrt(cubes / 27)
BY_CUBES = (SKEW + sqrt(SKEW**2 + 4 * ALLOWED)) ** 2 / 4
THIRD, FOURTH = number("0.137"), number("1/64")  # a quartic below 1 − exp(−x), close up to x = 3.5
LINEAR = 1 - tilt * variance / 2 + THIRD * tilt**2 * cubes - FOURTH * tilt**3 * fourths
QUADRATIC = tilt * variance * ((1 - exp(-_STRONGEST)) / _STRONGEST) ** 2
_RADICAND = LINEAR**2 + 2 * QUADRATIC * ALLOWED
IF_IDENTICAL = 2 * ALLOWED / (LINEAR + sqrt(_RADICAND))
READING_IS_DEFINED = proofs.all_of(
    *(ne(tilt, 0), ne(_STRONGEST, 0), ne(1 - exp(-_STRONGEST), 0), SKEW**2 + 4 * ALLOWED >= 0),
    *(_RADICAND >= 0, ne(LINEAR + sqrt(_RADICAND), 0)),
)
READING = proofs.define(
    "reading",
    function(
        tilt,
        level,
        r_emp,
        proofs.minimum(
            proofs.minimum(BY_VARIANCE, BY_LARGEST),
            proofs.minimum(BY_CUBES, proofs.if_else(IS_IDENTICAL, IF_IDENTICAL, 1)),
        ),
    ),
    "the least of the bounds on R̄ that Theorem D gives at one λ",
)

EXAMPLE = with_one_pattern(tilting.EXAMPLE).at(
    {variance: "1/3", cubes: "1/7", fourths: "1/15", largest: HALF, mean_lag: 1, samples: 3}
    | {drift: 0, sides: 1, identical: 0, log_size: 2, per_point: 0, laws: function(i, P)}
    | {tilt: 1, level: 2, rungs: 1, lowest_tilt: 1, spacing: 1, rung: function(r_emp, 0)}
    | {v: 1 for cutoff in (CUTOFF, definitions.SECOND_CUTOFF) for v in vars(cutoff).values()}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
