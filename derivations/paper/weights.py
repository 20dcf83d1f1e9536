"""Equation (4): the weights and their sums."""

from functools import cache

from vcforget.derivations.setting import RATE, R_emp, alpha, i, n, omega, theorem, w, weight
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, forall, series, summable
from vcforget.kernel.terms import Term
from vcforget.proofs import derive
from vcforget.tactics.proof import Proof, termwise

UNNORMALISED, TAIL = series((1 - alpha) ** i, i), series(weight(i), i, n)
TOTAL, SQUARES, CUBES = series(weight(i), i), series(weight(i) ** 2, i), series(weight(i) ** 3, i)
closed_form = cache(derive.summed)


def variance_factor() -> Term:
    """V, the sum of the squared weights."""
    return closed_form(SQUARES)


def _adds_up(t: Term) -> Term:
    return summable(t.args[0](i), i, t.args[1]) & eq(t, closed_form(t))


@theorem(
    "paper.normalisation",
    "The normaliser A is as printed, and the weights add up to 1",
    given=RATE,
    claim=lambda: eq(UNNORMALISED, closed_form(UNNORMALISED)) & _adds_up(TOTAL),
)
def normalisation(p: Proof) -> list[Fact]:
    return []


@theorem(
    "weights.tail",
    "The weight of the samples from lag n on",
    given=[*RATE, n >= 0],
    claim=lambda: _adds_up(TAIL),
)
def tail(p: Proof) -> list[Fact]:
    return []


@theorem(
    "weights.squares", "V, the sum of their squares", given=RATE, claim=lambda: _adds_up(SQUARES)
)
def squares(p: Proof) -> list[Fact]:
    return []


@theorem("weights.cubes", "The sum of their cubes", given=RATE, claim=lambda: _adds_up(CUBES))
def cubes(p: Proof) -> list[Fact]:
    return []


@theorem(
    "weights.average",
    "The weighted risk is an average of losses",
    given=RATE,
    claim=forall(omega, forall(w, (R_emp >= 0) & (R_emp <= 1))),
)
def average(p: Proof) -> list[Fact]:
    return [p.have((R_emp >= 0) & (R_emp <= TOTAL), by=termwise), normalisation()]
