"""The other names of a forgetting rate, each solved from what it means."""

from functools import cache

from vcforget.derivations.general import V
from vcforget.derivations.paper import variance
from vcforget.derivations.repaired import drift
from vcforget.derivations.setting import HALF, RATE, TYPICAL, alpha, r_emp, theorem
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, log, sqrt
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.tactics.proof import Proof

tau, size, age = map(variable, ["tau", "size", "age"])
TIME_CONSTANT, HALF_LIFE = -1 / log(1 - alpha), -log(2) / log(1 - alpha)
FOR_TIME_CONSTANT, FOR_HALF_LIFE = 1 - exp(-1 / tau), 1 - exp(-log(2) / tau)
STANDARD_ERROR = sqrt(r_emp * (1 - r_emp) * V)
_EXAMPLE = TYPICAL.but({tau: 2, size: 2, age: 2, V: 1})


@theorem(
    "rates.decay",
    "A weight falls by a factor e in the time constant, and by 2 in the half-life",
    given=RATE,
    claim=eq((1 - alpha) ** TIME_CONSTANT, exp(-1)) & eq((1 - alpha) ** HALF_LIFE, HALF),
)
def decay(p: Proof) -> list[Fact]:
    p.keep(falls := p.have(log(1 - alpha) < 0))
    return [falls]


@theorem(
    "rates.for_decay",
    "The rates that have a given time constant and half-life",
    given=[tau > 0],
    claim=eq(substitute(TIME_CONSTANT, {alpha: FOR_TIME_CONSTANT}), tau)
    & eq(substitute(HALF_LIFE, {alpha: FOR_HALF_LIFE}), tau),
    example=_EXAMPLE,
)
def for_decay(p: Proof) -> list[Fact]:
    return []


@cache
def for_size() -> Term:
    return derive.roots(eq(variance.effective_size(), size), alpha)[0]


@cache
def for_age() -> Term:
    return derive.roots(eq(drift.mean_lag(), age), alpha)[0]


@theorem(
    "rates.for_moments",
    "The rates that have a given effective size and mean age",
    given=[size > 1, age > 0],
    claim=lambda: (
        eq(substitute(variance.effective_size(), {alpha: for_size()}), size)
        & eq(substitute(drift.mean_lag(), {alpha: for_age()}), age)
    ),
    example=_EXAMPLE,
)
def for_moments(p: Proof) -> list[Fact]:
    return []


@theorem(
    "rates.standard_error",
    "The standard error is largest at a risk of one half",
    given=[r_emp >= 0, r_emp <= 1, V > 0],
    claim=STANDARD_ERROR <= sqrt(V) / 2,
    example=_EXAMPLE,
)
def standard_error(p: Proof) -> list[Fact]:
    return []
