"""Equations (16) and (18): Hoeffding's lemma, and the best exponents by Chernoff's method."""

from dataclasses import dataclass
from functools import cached_property

from vcforget.derivations.paper.weights import variance_factor
from vcforget.derivations.setting import RATE, alpha, kappa, theorem
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, log, sqrt
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.proofs.legacy import Step
from vcforget.tactics import analysis
from vcforget.tactics.lemmas import axiom, exp_order
from vcforget.tactics.proof import Proof

p_, s, V = variable("p"), variable("s"), variable("V")
PRINTED_EXPONENT = 4 * (2 - alpha) / alpha
PRINTED_RELATIVE_EXPONENT = (2 - alpha) / alpha


@theorem(
    "hoeffding.two_points",
    "Hoeffding's lemma for a loss of 0 or 1",
    given=[p_ >= 0, p_ <= 1],
    claim=1 - p_ + p_ * exp(s) <= exp(p_ * s + s**2 / 8),
)
def two_points(p: Proof) -> Fact:
    inside = 1 - p_ + p_ * exp(s)
    convex = p.have(
        log(inside) <= p_ * s + s**2 / 8,
        by=analysis.anchored(s, 0, derivatives=2),
    )
    order = exp_order(x=log(inside), y=p_ * s + s**2 / 8)
    return p.have(
        two_points.statement.claim, convex, order, axiom("exp_log", x=inside), p.have(inside > 0)
    )


@dataclass(frozen=True)
class Chernoff:
    """The exponent that Markov's inequality gives for each s, and its least value."""

    exponent: Term

    @cached_property
    def best(self) -> Term:
        (root,) = derive.roots(eq(derive.slope(self.exponent, s), 0), s)
        return root

    @cached_property
    def least(self) -> Term:
        return derive.simplified(substitute(self.exponent, {s: self.best}))

    def step(self, id: str, title: str, *given: Term) -> Step:
        def claim() -> Term:
            reached = eq(substitute(self.exponent, {s: self.best}), self.least)
            return reached & (self.least <= self.exponent)

        return theorem(id, title, given=[V > 0, *given], claim=claim)(lambda p: [])

    def for_forgetting(self) -> Term:
        return derive.simplified(substitute(self.least, {V: variance_factor()}))


ABSOLUTE = Chernoff(s**2 * V / 8 - s * kappa)
RELATIVE = Chernoff(s**2 * V * p_ / 2 - s * (kappa * sqrt(p_)))

optimum = ABSOLUTE.step("chernoff.optimum", "Chernoff's optimum, for squared weights that sum to V")
relative_optimum = RELATIVE.step("chernoff.relative_optimum", "The same for a risk p", p_ > 0)


def _overstated(id: str, title: str, printed: Term, chernoff: Chernoff) -> Step:
    def claim() -> Term:
        derived = chernoff.for_forgetting()
        return eq(printed, derive.simplified(printed / derived) * derived)

    return theorem(id, title, given=RATE, claim=claim)(lambda p: [])


exponent = _overstated(
    "paper.exponent",
    "The exponent of (16) against the derived one",
    -(PRINTED_EXPONENT * kappa**2),
    ABSOLUTE,
)
relative_exponent = _overstated(
    "paper.relative_exponent",
    "The exponent of (18) against the derived one",
    -(PRINTED_RELATIVE_EXPONENT * kappa**2),
    RELATIVE,
)
