"""The growth function of a class of VC dimension h, in closed form."""

from vcforget.derivations.general import theorem
from vcforget.derivations.paper import counting
from vcforget.derivations.paper.counting import S, k, m, power_bound
from vcforget.derivations.setting import h, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import factorial, function, log
from vcforget.tactics.lemmas import log_order, log_sign
from vcforget.tactics.proof import Proof


@theorem("growth.factorial", "h! is at most hʰ", given=[h >= 0], claim=power_bound(h + 1) >= 1)
def factorial_bound(p: Proof) -> Fact:
    claim = function(h, log(factorial(h)) <= h * log(h + 1))
    step = p.supposing(claim(h)).have(claim(h + 1), log_order(x=h + 1, y=h + 1 + 1))
    in_logs = p.have(
        log(power_bound(h + 1)) >= 0, p.induction(claim(h), h, 0, p.have(claim(0)), step)
    )
    return p.have(
        power_bound(h + 1) >= 1,
        in_logs,
        log_sign(x=power_bound(h + 1)),
        p.have(power_bound(h + 1) > 0),
    )


@theorem(
    "growth.sauer",
    "A bound on Sauer's sum that holds for every n and h",
    given=[n >= 0, h >= 0],
    claim=S(n) <= power_bound(n + h + 1),
)
def sauer(p: Proof) -> Fact:
    def step(q: Proof) -> list[Fact]:
        rises = q.have(
            power_bound(m + k + 1, k) <= power_bound(m + k + 2, k),
            log_order(x=m + k + 1, y=m + k + 2),
        )
        return [rises, counting.bound_step(x=m + k + 2, h=k)]

    return counting.by_pascal(p, sauer.statement.claim, step, factorial_bound(h=k))
