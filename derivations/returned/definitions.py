"""The terms of the returned bounds. A variable has the name of its key in `Bound.parameters`.

Each term is written in the form in which it is computed, so that code can be generated from a
step's claim as it stands.
"""

from dataclasses import dataclass

from vcforget import proofs
from vcforget.proofs import INTEGER, Term, eq, exists, exp, forall, implies, series, variable

from ..general import Pr, R_bar, R_emp, a, risk_at
from ..repaired.definitions import Delta
from ..repaired.widths import DRIFT
from ..setting import VC_AT_MOST, growth
from ..stable import in_stirlings_form
from ..symbols import h, i, r_emp, w
from .summaries import WITHIN_MEAN_LAG, mean_lag

# What is bounded.
drift = variable("drift", meaning="the most that a risk moves in one step, or 0 if that is unknown")
sides = variable("sides", INTEGER, "2 if the risk is bounded from below too, and otherwise 1")
identical = variable("identical", INTEGER, "1 if the risks do not change, and otherwise 0")
DRIFTS = DRIFT.where({Delta: drift})
MAY_DRIFT = (drift >= 0, implies(drift > 0, DRIFTS))
HAS_MEAN_LAG = implies(drift > 0, WITHIN_MEAN_LAG)
SIDES = (sides >= 1, sides <= 2)
IS_IDENTICAL = eq(identical, 1)
SAME_RISKS = forall(w, i, eq(risk_at(i, w), risk_at(0, w)))
MAY_BE_IDENTICAL = implies(IS_IDENTICAL, SAME_RISKS)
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
N = variable("N", INTEGER)
HAS_DIMENSION = (*VC_AT_MOST, h >= 1)
log_size = variable(
    "log_size", meaning="the logarithm of a finite class's size, or of 2 for stumps"
)
per_point = variable("per_point", meaning="0 for a finite class, or the number of stumps' features")
IS_LINEAR = (
    forall(N, implies(N >= 0, growth(N) <= exp(log_size) * (1 + per_point * N))),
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
            variable(f"{prefix}lags", INTEGER, "how many of the latest samples are looked at"),
            variable(f"{prefix}ghosts", INTEGER, "c in Theorem A, or m in Theorem B"),
            variable(f"{prefix}tail", meaning="a bound on the weight of the older samples"),
            variable(f"{prefix}log_growth", meaning="a bound on the growth function's logarithm"),
        )

    @property
    def within_tail(self) -> Term:
        return series(a(i), i, self.lags) <= self.tail

    def counted(self, points: Term) -> tuple[Term, ...]:
        return growth(points) <= exp(self.log_growth), self.log_growth >= 0


CUTOFF, SECOND_CUTOFF = Cutoff.named(""), Cutoff.named("relative_")
