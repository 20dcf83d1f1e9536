"""The growth function of a class of VC dimension h, in closed form."""

from vcforget.library import sauer
from vcforget.library.sauer import power_bound
from vcforget.proofs import Lemma, Proof, Witness, exp, forall, implies, log, rules

from .. import cited, setting
from ..general import N
from ..setting import NEVER_ERRS, VC_AT_MOST
from ..symbols import h
from .definitions import EXAMPLE, theorem
from .widths import log_growth


@theorem(
    "repaired.log_growth",
    (setting.growth(N) <= exp(log_growth(N))) & (log_growth(N) >= 0),
    given=[*VC_AT_MOST, N >= 0],
)
def by_dimension(p: Proof) -> None:
    """The logarithm of the growth function, by the VC dimension"""
    bound = power_bound(N + h + 1)
    least = p.calc(1).le(power_bound(h + 1), by=sauer.factorial_bound)
    p.have(bound >= 1, by=least.le(bound, by=rules.log_order))
    patterns = p.calc(setting.growth(N)).le(sauer.S(N, h), by=cited.sauer_shelah)
    patterns.le(bound, by=sauer.by_power).eq(exp(log(bound)))


@theorem(
    "growth.one_pattern",
    forall(N, implies(N >= 0, setting.growth(N) <= 1)),
    given=[VC_AT_MOST[1].where({h: 0})],
    example=EXAMPLE.at({}, model=NEVER_ERRS),
)
def one_pattern(p: Proof) -> Lemma:
    """A class of VC dimension 0 has one pattern"""
    q = p.supposing(N >= 0).calc(setting.growth(N))
    return q.le(exp(log_growth(N).where({h: 0})), by=by_dimension).eq(1)


def with_one_pattern(example: Witness) -> Witness:
    """An example for a hypothesis on the growth function at every N, which no model evaluates."""
    return example.at({}, model=NEVER_ERRS, by=one_pattern)
