"""Fixed classes on which Theorems 1 and 2 fail for every α below a threshold."""

from dataclasses import dataclass
from fractions import Fraction

from vcforget.derivations.paper import normal, solving, weights, witnesses
from vcforget.derivations.paper.claims import coverage
from vcforget.derivations.paper.normal import N, p_, x
from vcforget.derivations.setting import (
    HALF,
    RATE,
    R,
    R_emp,
    alpha,
    alpha_0,
    chance,
    delta,
    h,
    omega,
    r_emp,
    theorem,
    w,
)
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, exists, forall, sqrt
from vcforget.kernel.terms import Operand, Term, substitute, variable
from vcforget.proofs.legacy import Step
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.matching import replace
from vcforget.tactics.lemmas import at
from vcforget.tactics.proof import Proof, instance, termwise

SETTING: dict[Term, Operand] = {h: 1, delta: Fraction(1, 20)}
CAPACITY = substitute(solving.CAPACITY, SETTING)
_CAPACITY_AT_MOST, _SHIFT_PER_VARIANCE = Fraction(46889, 10000), Fraction(11314, 1000)
root, C, tau = map(variable, ["s", "C", "tau"])


@dataclass(frozen=True)
class Family:
    """N members with risk p. One that looks x deviations better breaks the bound, for α <= α₀."""

    bound: Term
    in_root: Term  # the bound without its last term, in s = √V and the capacity C
    witness: Witness
    values: dict[Term, Operand]

    def own(self, t: Term) -> Term:
        return substitute(t, {**self.values, **SETTING})

    @property
    def failure(self) -> Term:
        return self.own(normal.bonferroni(N, normal.LOW, normal.HIGH))

    def step(self, id: str, title: str) -> Step:
        return theorem(
            id,
            title,
            given=[
                self.own(p)
                for p in (alpha > 0, alpha <= alpha_0, normal.EQUAL_RISKS, normal.UNCORRELATED)
            ],
            claim=self.own((coverage(self.bound) <= 1 - self.failure) & (self.failure > delta)),
            note=f"At h = 1 and δ = 0.05. An example is {self.witness.about}.",
            example=self.witness.but({alpha: self.values[alpha_0]}),
        )(self._argued)

    def _argued(self, p: Proof) -> list[Fact]:
        p.keep(weights.average())
        some_low = p.use(facts.instantiate(normal.family(), self.values))
        looks_better = self.own(exists(w, eq(R, p_) & normal.is_low()))
        holds = self.own(forall(w, R < substitute(self.bound, {r_emp: R_emp})))
        q = p.supposing(looks_better)
        q.take(looks_better, w)
        in_range = instance(p.use(weights.average()), omega, w)
        broken = q.have(~holds, at(self._breaks(p), R_emp=R_emp), instance(holds, w), in_range)
        apart = p.have(chance(holds) + chance(looks_better) <= 1, q.conclude(broken), by=termwise)
        return [some_low, apart, p.have(self.own(self.failure > delta))]

    def _breaks(self, p: Proof) -> Fact:
        """Monotonicity in α: the same x is enough at every smaller rate."""
        factor, largest = weights.variance_factor(), self.values[alpha_0]
        is_low = self.own(replace(normal.is_low(), R_emp, r_emp))
        q = p.apart(alpha > 0, alpha <= largest, r_emp >= 0, is_low)
        # Everything is written in s = √V, the capacity C and the last term τ of the bound.
        s, shift = sqrt(factor), self.own(solving.AT_H)
        named = replace(self.own(self.bound), CAPACITY, C)
        rewriting = p.apart(*RATE, C > 0, r_emp >= 0)
        tidy = rewriting.have(eq(named, substitute(self.in_root, {root: s}) + shift))
        ranges = all_of(
            root > 0,
            root**2 <= substitute(factor, {alpha: largest}),
            tau <= _SHIFT_PER_VARIANCE * root**2,
            (C > 0) & (C <= _CAPACITY_AT_MOST),
            self.own(r_emp <= p_ - x * (sqrt(p_ * (1 - p_)) * root)),
        )
        enough = p.apart(ranges, r_emp >= 0).have(self.own(p_ >= self.in_root + tau))
        values = {root: s, C: CAPACITY, tau: shift}
        met = q.have(substitute(ranges, values))
        return q.have(
            self.own(p_ >= self.bound), met, at(tidy, C=CAPACITY), facts.instantiate(enough, values)
        )


THEOREM_1 = Family(
    r_emp + solving.WIDTH_7,
    r_emp + sqrt(C) * root / 2,
    witnesses.FOUR_POINTS,
    {N: 4, p_: HALF, x: Fraction(21975, 10000), alpha_0: Fraction(4, 10**6)},
)
THEOREM_2 = Family(
    solving.BOUND_8,
    r_emp + C * root**2 / 2 * (1 + sqrt(1 + 8 * r_emp / (C * (1 + root**2)))),
    witnesses.OPPOSITES,
    {N: 2, p_: HALF, x: Fraction(151, 100), alpha_0: Fraction(1, 250)},
)
THEOREM_2_RESTORED = Family(
    solving.RESTORED_BOUND_8,
    r_emp + C * root**2 / 2 * (1 + sqrt(1 + 4 * r_emp / (C * root**2))),
    witnesses.TEN_POINTS,
    {N: 10, p_: Fraction(1, 10), x: Fraction(2336, 1000), alpha_0: Fraction(4, 10**6)},
)

theorem1 = THEOREM_1.step("paper.theorem1_family", "(7) fails too often at every small α")
theorem2 = THEOREM_2.step("paper.theorem2_family", "(8) fails too often at every small α")
theorem2_restored = THEOREM_2_RESTORED.step(
    "paper.theorem2_restored_family", "So does (8) with its α restored"
)
