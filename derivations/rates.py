"""The other names of a forgetting rate, each solved from what it means."""

from functools import cache

from vcforget.derivations.general import V
from vcforget.derivations.paper.derived import effective_size, mean_lag
from vcforget.derivations.setting import HALF, RATE, alpha, r_emp
from vcforget.proofs import Proof, Term, derive, eq, exp, log, sqrt, substitute, theorem, variable

tau = variable("tau", meaning="a time constant or a half-life")
size = variable("size", meaning="an effective sample size")
age = variable("age", meaning="a mean age")
TIME_CONSTANT, HALF_LIFE = -1 / log(1 - alpha), -log(2) / log(1 - alpha)
FOR_TIME_CONSTANT, FOR_HALF_LIFE = 1 - exp(-1 / tau), 1 - exp(-log(2) / tau)
STANDARD_ERROR = sqrt(r_emp * (1 - r_emp) * V)


@theorem(
    "rates.decay",
    title="A weight falls by a factor e in the time constant, and by 2 in the half-life",
    given=RATE,
    claim=eq((1 - alpha) ** TIME_CONSTANT, exp(-1)) & eq((1 - alpha) ** HALF_LIFE, HALF),
)
def decay(p: Proof) -> None:
    p.have(log(1 - alpha) < 0)


for_decay = theorem(
    "rates.for_decay",
    title="The rates that have a given time constant and half-life",
    given=[tau > 0],
    claim=eq(substitute(TIME_CONSTANT, {alpha: FOR_TIME_CONSTANT}), tau)
    & eq(substitute(HALF_LIFE, {alpha: FOR_HALF_LIFE}), tau),
)


@cache
def for_size() -> Term:
    return derive.roots(eq(effective_size(), size), alpha)[0]


@cache
def for_age() -> Term:
    return derive.roots(eq(mean_lag(), age), alpha)[0]


for_moments = theorem(
    "rates.for_moments",
    title="The rates that have a given effective size and mean age",
    given=[size > 1, age > 0],
    claim=lambda: (
        eq(substitute(effective_size(), {alpha: for_size()}), size)
        & eq(substitute(mean_lag(), {alpha: for_age()}), age)
    ),
)

standard_error = theorem(
    "rates.standard_error",
    title="The standard error is largest at a risk of one half",
    given=[r_emp >= 0, r_emp <= 1, V > 0],
    claim=STANDARD_ERROR <= sqrt(V) / 2,
)
