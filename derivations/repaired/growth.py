"""The growth function of a class of VC dimension h, in closed form."""

from vcforget.derivations import cited, setting
from vcforget.derivations.general import N
from vcforget.derivations.paper import counting
from vcforget.derivations.paper.printed import power_bound
from vcforget.derivations.repaired.definitions import EXAMPLE, log_growth, theorem
from vcforget.derivations.setting import NEVER_ERRS, VC_AT_MOST, h, n, sauer_sum
from vcforget.proofs import Lemma, Proof, Witness, exp, forall, implies, log, rules, substitute

factorial_bound = theorem(
    "growth.factorial", title="h! is at most hʰ", given=[h >= 0], claim=power_bound(h + 1) >= 1
)


@theorem(
    "growth.sauer",
    title="A bound on Sauer's sum that holds for every n and h",
    given=[n >= 0, h >= 0],
    claim=sauer_sum(n, h) <= power_bound(n + h + 1),
)
def sauer(p: Proof) -> Lemma:
    m, k = counting.m, counting.k
    rises = p.supposing(m >= 0, k >= 0).have(
        power_bound(m + k + 1, k) <= power_bound(m + k + 2, k),
        by=rules.log_order.at(x=m + k + 1, y=m + k + 2),
    )
    step = [rises, counting.bound_step.at(x=m + k + 2, h=k)]
    return counting.by_pascal(p, p.goal, edges=[factorial_bound.at(h=k)], step=step)


@theorem(
    "repaired.log_growth",
    title="The logarithm of the growth function, by the VC dimension",
    given=[*VC_AT_MOST, N >= 0],
    claim=(setting.growth(N) <= exp(log_growth(N))) & (log_growth(N) >= 0),
)
def by_dimension(p: Proof) -> None:
    bound = power_bound(N + h + 1)
    least = p.calc(1).le(power_bound(h + 1), by=factorial_bound)
    p.have(bound >= 1, by=least.le(bound, by=rules.log_order.at(x=h + 1, y=N + h + 1)))
    patterns = p.calc(setting.growth(N)).le(sauer_sum(N, h), by=cited.sauer_shelah)
    patterns.le(bound, by=sauer).eq(exp(log(bound)))


@theorem(
    "growth.one_pattern",
    title="A class of VC dimension 0 has one pattern",
    given=[substitute(VC_AT_MOST[1], {h: 0})],
    claim=forall(N, implies(N >= 0, setting.growth(N) <= 1)),
    example=EXAMPLE.at({}, model=NEVER_ERRS),
)
def one_pattern(p: Proof) -> Lemma:
    q = p.supposing(N >= 0).calc(setting.growth(N))
    return q.le(exp(substitute(log_growth(N), {h: 0})), by=by_dimension).eq(1)


def with_one_pattern(example: Witness) -> Witness:
    """An example for a hypothesis on the growth function at every N, which no model evaluates."""
    return example.at({}, model=NEVER_ERRS, by=one_pattern)
