"""The terms of the returned bounds. A variable has the name of its key in `Bound.parameters`.

Each term is written in the form in which it is computed, so that code can be generated from a
step's claim as it stands.
"""

from dataclasses import dataclass
from functools import partial

from vcforget import proofs
from vcforget.proofs import Term, eq, exists, exp, forall, log, ne, number, series, sqrt, variable

from ..general import Pr, R_bar, R_emp, a, laws, recent_sum, risk_at
from ..repaired import tilting
from ..repaired.definitions import BELOW_LARGEST, Delta
from ..repaired.definitions import largest as a_max
from ..repaired.growth import with_one_pattern
from ..repaired.widths import DRIFT
from ..setting import HALF, VC_AT_MOST, growth
from ..stable import in_stirlings_form
from ..symbols import P, h, i, n, r_emp, w

# What a bound needs to know of the weights.
variance = variable("variance", meaning="V, the sum of the squared weights")
cubes = variable("cubes", meaning="the sum of the cubed weights")
fourths = variable("fourths", meaning="the sum of the weights' fourth powers")
largest = variable("largest", meaning="a bound on the largest weight")
mean_lag = variable("mean_lag", meaning="a bound on the weighted mean of the samples' ages")
samples = variable("samples", proofs.INTEGER, "how many samples there have been")
POWERS = {2: variance, 3: cubes, 4: fourths}


def has_sum(power: int) -> tuple[Term, ...]:
    return proofs.summable(a(i) ** power, i), eq(series(a(i) ** power, i), POWERS[power])


HAS_VARIANCE = (*has_sum(2), variance > 0)
HAS_CUBES = (*has_sum(3), cubes > 0)
HAS_LARGEST = (BELOW_LARGEST.where({a_max: largest}), largest > 0)
WITHIN_MEAN_LAG = forall(n, proofs.implies(n >= 0, recent_sum(i * a(i)) <= mean_lag))

# What is bounded.
drift = variable("drift", meaning="the most that a risk moves in one step, or 0 if that is unknown")
sides = variable(
    "sides", proofs.INTEGER, "2 if the risk is bounded from below too, and otherwise 1"
)
identical = variable("identical", proofs.INTEGER, "1 if the risks do not change, and otherwise 0")
DRIFTS = DRIFT.where({Delta: drift})
MAY_DRIFT = (drift >= 0, proofs.implies(drift > 0, DRIFTS))
HAS_MEAN_LAG = proofs.implies(drift > 0, WITHIN_MEAN_LAG)
SIDES = (sides >= 1, sides <= 2)
IS_IDENTICAL = eq(identical, 1)
SAME_RISKS = forall(w, i, eq(risk_at(i, w), risk_at(0, w)))
MAY_BE_IDENTICAL = proofs.implies(IS_IDENTICAL, SAME_RISKS)
RISK = proofs.if_else(drift > 0, risk_at(0, w), R_bar)


def at(bound: Term, estimate: Term = R_emp) -> Term:
    return bound.where({r_emp: estimate})


def chance_above(bound: Term) -> Term:
    """That some classifier's R̄ is above a bound, which is a term in its weighted risk."""
    return Pr(exists(w, R_bar > at(bound)))


def finished(bound: Term) -> Term:
    return proofs.minimum(1, bound + drift * mean_lag)


def risk_fails(bound: Term) -> Term:
    return exists(w, RISK > at(finished(bound)))


def width_fails(width: Term) -> Term:
    bound = finished(r_emp + width)
    return exists(w, (RISK > at(bound)) | (eq(sides, 2) & (R_emp > at(bound, RISK))))


# The class.
N = variable("N", proofs.INTEGER)
HAS_DIMENSION = (*VC_AT_MOST, h >= 1)
log_size = variable(
    "log_size", meaning="the logarithm of a finite class's size, or of 2 for stumps"
)
per_point = variable("per_point", meaning="0 for a finite class, or the number of stumps' features")
IS_LINEAR = (
    forall(N, proofs.implies(N >= 0, growth(N) <= exp(log_size) * (1 + per_point * N))),
    *(log_size >= 0, per_point >= 0),
)
log_count = proofs.define(
    "log_count",
    proofs.function(N, h, in_stirlings_form(N + h + 1)),
    "log((N + h + 1)ʰ/h!), in a form that keeps its digits",
)


@dataclass(frozen=True)
class Cutoff:
    """The free parameters of Theorem A or B, and what must be known at them."""

    lags: Term
    ghosts: Term
    tail: Term
    log_growth: Term

    @classmethod
    def named(cls, prefix: str) -> "Cutoff":
        return cls(
            variable(
                f"{prefix}lags", proofs.INTEGER, "how many of the latest samples are looked at"
            ),
            variable(f"{prefix}ghosts", proofs.INTEGER, "c in Theorem A, or m in Theorem B"),
            variable(f"{prefix}tail", meaning="a bound on the weight of the older samples"),
            variable(f"{prefix}log_growth", meaning="a bound on the growth function's logarithm"),
        )

    @property
    def within_tail(self) -> Term:
        return series(a(i), i, self.lags) <= self.tail

    def counted(self, points: Term) -> tuple[Term, ...]:
        return growth(points) <= exp(self.log_growth), self.log_growth >= 0


CUTOFF, SECOND_CUTOFF = Cutoff.named(""), Cutoff.named("relative_")

# Theorem D.
tilt = variable("tilt", meaning="λ, which is fixed before the data are seen")
level = variable("level", meaning="the logarithm of a count, less that of a chance")
rungs = variable("rungs", proofs.INTEGER, "how many values of λ share a part of δ")
lowest_tilt = variable("lowest_tilt", meaning="the least of them")
spacing = variable("spacing", meaning="the logarithm of the ratio between neighbours among them")
rung = variable(
    "rung", (proofs.REAL, proofs.INTEGER), "any rule that picks one of them by the weighted risk"
)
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
    proofs.function(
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
    | {drift: 0, sides: 1, identical: 0, log_size: 2, per_point: 0, laws: proofs.function(i, P)}
    | {tilt: 1, level: 2, rungs: 1, lowest_tilt: 1, spacing: 1, rung: proofs.function(r_emp, 0)}
    | {v: 1 for cutoff in (CUTOFF, SECOND_CUTOFF) for v in vars(cutoff).values()}
)
theorem = partial(proofs.theorem, example=EXAMPLE)
