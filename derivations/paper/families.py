"""Fixed classes on which Theorems 1 and 2 fail for every α below a threshold."""

from dataclasses import dataclass
from functools import cached_property

from vcforget.derivations.general import s, x
from vcforget.derivations.paper import normal, printed, weights, witnesses
from vcforget.derivations.paper.derived import C, p_, variance_factor
from vcforget.derivations.paper.normal import N
from vcforget.derivations.paper.small_rates import never_small_enough
from vcforget.derivations.setting import (
    HALF,
    RATE,
    Pr,
    R,
    R_emp,
    alpha,
    alpha_0,
    delta,
    h,
    r_emp,
    theorem,
    w,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    Step,
    Term,
    Witness,
    eq,
    exists,
    implies,
    number,
    replace,
    sqrt,
    substitute,
    variable,
)

SETTING = {h: number(1), delta: number("1/20")}
_CAPACITY = substitute(printed.CAPACITY, SETTING)
_CAPACITY_AT_MOST, _SHIFT_PER_VARIANCE = number("4.6889"), number("11.314")
tau = variable("tau", meaning="the last term of the bound")


@dataclass(frozen=True)
class Family:
    """N members with risk p. One that looks x deviations better breaks the bound, for α <= α₀."""

    name: str
    title: str
    bound: Term
    in_root: Term  # the bound without its last term, in s = √V and the capacity C
    witness: Witness
    values: dict[Term, Term]

    def there(self, t: Term) -> Term:
        return substitute(t, {**self.values, **SETTING})

    @property
    def members(self) -> list[Term]:
        return [self.there(normal.EQUAL_RISKS), self.there(normal.UNCORRELATED)]

    @property
    def failure(self) -> Term:
        return self.there(normal.bonferroni(N, normal.LOW, normal.HIGH))

    @cached_property
    def step(self) -> Step:
        coverage = Pr(printed.holds_for_all(self.bound))
        return theorem(
            self.name,
            title=self.title,
            given=[alpha > 0, alpha <= self.values[alpha_0], *self.members],
            claim=self.there((coverage <= 1 - self.failure) & (self.failure > delta)),
            note=f"At h = 1 and δ = 0.05. An example is {self.witness.about}.",
            example=self.witness.at({alpha: self.values[alpha_0]}),
        ).proof(self._too_often)

    def _too_often(self, p: Proof) -> None:
        in_range = p.use(weights.average)
        looks_better = self.there(exists(w, eq(R, p_) & normal.is_low()))
        holds = self.there(printed.holds_for_all(self.bound))
        broken = p.have(
            implies(looks_better, ~holds), by=[self._breaks(p).at(R_emp=R_emp), in_range]
        )
        rarely = p.calc(Pr(holds)).le(1 - Pr(looks_better), by=broken)
        rarely.le(1 - self.failure, by=normal.family)

    def _breaks(self, p: Proof) -> Lemma:
        """Monotonicity in α: the same x is enough at every smaller rate."""
        values = {s: sqrt(variance_factor()), C: _CAPACITY, tau: self.there(printed.SHIFT_AT_H)}
        in_root = substitute(self.in_root, {s: values[s]}) + values[tau]
        named = replace(self.there(self.bound), _CAPACITY, C)
        tidy = p.lemma(eq(named, in_root), given=[*RATE, C > 0, r_emp >= 0])
        ranges = [
            s > 0,
            s**2 <= substitute(variance_factor(), {alpha: self.values[alpha_0]}),
            tau <= _SHIFT_PER_VARIANCE * s**2,
            (C > 0) & (C <= _CAPACITY_AT_MOST),
            self.there(r_emp <= p_ - x * (sqrt(p_ * (1 - p_)) * s)),
        ]
        enough = p.lemma(self.there(p_ >= self.in_root + tau), given=[*ranges, r_emp >= 0])
        q = p.supposing(r_emp >= 0, self.there(normal.is_low(r_emp)))
        reasons = [q.use(tidy.at(C=_CAPACITY)), q.use(enough.at(values))]
        return q.have(self.there(p_ >= self.bound), by=reasons)

    def refuting(self, p: Proof) -> Witness:
        """The witness that the bound does not hold for all small enough α."""
        up_to = self.values[alpha_0]
        never = never_small_enough(p.supposing(*self.members), self.there(p.goal), self.step, up_to)
        shows = {"a lower bound on the chance of failure at every α ≤ α₀": self.failure}
        return self.witness.at(
            {**SETTING, alpha_0: up_to}, by=[never, weights.average], shows=shows
        )


AGAINST_7 = Family(
    "paper.theorem1_family",
    "(7) fails too often at every small α",
    printed.BOUND_7,
    r_emp + sqrt(C) * s / 2,
    witnesses.FOUR_POINTS,
    {N: number(4), p_: HALF, x: number("2.1975"), alpha_0: number("4e-6")},
)
AGAINST_8 = Family(
    "paper.theorem2_family",
    "(8) fails too often at every small α",
    printed.BOUND_8,
    r_emp + C * s**2 / 2 * (1 + sqrt(1 + 8 * r_emp / (C * (1 + s**2)))),
    witnesses.OPPOSITES,
    {N: number(2), p_: HALF, x: number("1.51"), alpha_0: number("1/250")},
)
AGAINST_RESTORED_8 = Family(
    "paper.theorem2_restored_family",
    "So does (8) with its α restored",
    printed.RESTORED_BOUND_8,
    r_emp + C * s**2 / 2 * (1 + sqrt(1 + 4 * r_emp / (C * s**2))),
    witnesses.TEN_POINTS,
    {N: number(10), p_: number("0.1"), x: number("2.336"), alpha_0: number("4e-6")},
)
theorem1, theorem2, theorem2_restored = AGAINST_7.step, AGAINST_8.step, AGAINST_RESTORED_8.step
