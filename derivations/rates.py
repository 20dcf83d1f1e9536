"""The other names of a forgetting rate, each solved from what it means."""

from functools import cache

from vcforget.proofs import Proof, Term, derive, eq, exp, log, sqrt, theorem, variable

from .general import V
from .paper.derived import effective_size, mean_lag
from .setting import HALF, RATE
from .symbols import alpha, r_emp

tau = variable("tau", meaning="a time constant or a half-life")
size = variable("size", meaning="an effective sample size")
age = variable("age", meaning="a mean age")
TIME_CONSTANT, HALF_LIFE = -1 / log(1 - alpha), -log(2) / log(1 - alpha)
FOR_TIME_CONSTANT, FOR_HALF_LIFE = 1 - exp(-1 / tau), 1 - exp(-log(2) / tau)
STANDARD_ERROR = sqrt(r_emp * (1 - r_emp) * V)


@theorem(
    "rates.decay",
    eq((1 - alpha) ** TIME_CONSTANT, exp(-1)) & eq((1 - alpha) ** HALF_LIFE, HALF),
    given=RATE,
)
def decay(p: Proof) -> None:
    """A weight falls by a factor e in the time constant, and by 2 in the half-life"""
    p.have(log(1 - alpha) < 0)


for_decay = theorem(
    "rates.for_decay",
    eq(TIME_CONSTANT.where({alpha: FOR_TIME_CONSTANT}), tau)
    & eq(HALF_LIFE.where({alpha: FOR_HALF_LIFE}), tau),
    given=[tau > 0],
    title="The rates that have a given time constant and half-life",
)


@cache
def for_size() -> Term:
    return derive.roots(eq(effective_size(), size), alpha)[0]


@cache
def for_age() -> Term:
    return derive.roots(eq(mean_lag(), age), alpha)[0]


for_moments = theorem(
    "rates.for_moments",
    lambda: (
        eq(effective_size().where({alpha: for_size()}), size)
        & eq(mean_lag().where({alpha: for_age()}), age)
    ),
    given=[size > 1, age > 0],
    title="The rates that have a given effective size and mean age",
)

standard_error = theorem(
    "rates.standard_error",
    STANDARD_ERROR <= sqrt(V) / 2,
    given=[r_emp >= 0, r_emp <= 1, V > 0],
    title="The standard error is largest at a risk of one half",
)
