"""The printed Theorems 1 and 2, and fixed classes on which they fail at every small α."""

from dataclasses import dataclass
from functools import cached_property, partial

from vcforget import proofs
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    eq,
    exists,
    exp,
    forall,
    implies,
    number,
    rules,
    series,
    sqrt,
    total,
)

from ..general import s, x, y
from ..setting import CONFIDENCE, HALF, RATE, SOME_DEVIATES, Pr, R, R_emp, loss, theorem, weight
from ..symbols import alpha, alpha_0, cutoff, delta, errs, h, i, kappa, omega, r_emp, w
from . import normal, printed, solving, statements, weights, witnesses
from .derived import B, C, inverted_18, kappa_at_h, kappa_squared_for_18, p_, variance_factor
from .normal import N, never_small_enough, within_supremum

SETTING = {h: number(1), delta: number("1/20")}
_CAPACITY = printed.CAPACITY.where(SETTING)
_CAPACITY_AT_MOST, _SHIFT_PER_VARIANCE = number("4.6889"), number("11.314")
tau = proofs.variable("tau", meaning="the last term of the bound")


@dataclass(frozen=True)
class Family:
    """N members with risk p. One that looks x deviations better breaks the bound, for α <= α₀."""

    name: str
    title: str
    bound: Term
    in_root: Term  # the bound without its last term, in s = √V and the capacity C
    witness: proofs.Witness
    values: dict[Term, Term]

    def there(self, t: Term) -> Term:
        return t.where({**self.values, **SETTING})

    @property
    def members(self) -> list[Term]:
        return [self.there(normal.EQUAL_RISKS), self.there(normal.UNCORRELATED)]

    @property
    def failure(self) -> Term:
        return self.there(normal.bonferroni(N, normal.LOW, normal.HIGH))

    @cached_property
    def step(self) -> proofs.Step:
        coverage = Pr(printed.holds_for_all(self.bound))
        return theorem(
            self.name,
            self.there((coverage <= 1 - self.failure) & (self.failure > delta)),
            given=[alpha > 0, alpha <= self.values[alpha_0], *self.members],
            example=self.witness.at({alpha: self.values[alpha_0]}),
            title=self.title,
            note=f"At h = 1 and δ = 0.05. An example is {self.witness.about}.",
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
        in_root = self.in_root.where({s: values[s]}) + values[tau]
        named = proofs.replace(self.there(self.bound), _CAPACITY, C)
        tidy = p.lemma(eq(named, in_root), given=[*RATE, C > 0, r_emp >= 0])
        ranges = [
            s > 0,
            s**2 <= variance_factor().where({alpha: self.values[alpha_0]}),
            tau <= _SHIFT_PER_VARIANCE * s**2,
            (C > 0) & (C <= _CAPACITY_AT_MOST),
            self.there(r_emp <= p_ - x * (sqrt(p_ * (1 - p_)) * s)),
        ]
        enough = p.lemma(self.there(p_ >= self.in_root + tau), given=[*ranges, r_emp >= 0])
        q = p.supposing(r_emp >= 0, self.there(normal.is_low(r_emp)))
        reasons = [q.use(tidy.at(C=_CAPACITY)), q.use(enough.at(values))]
        return q.have(self.there(p_ >= self.bound), by=reasons)

    def refuting(self, p: Proof) -> proofs.Witness:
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
family_7, family_8, restored_family_8 = AGAINST_7.step, AGAINST_8.step, AGAINST_RESTORED_8.step


@statements.theorem1_follows.proof
def theorem1_follows(p: Proof) -> Lemma:
    at_h = {cutoff: h, kappa: kappa_at_h()}
    some_deviates = SOME_DEVIATES.where(at_h)
    solved = p.use(statements.solved.at(at_h), by=solving.count_exceeds_one)
    p.have(Pr(some_deviates) < delta, by=[solved, statements.eq17_follows.at(at_h)])
    covered = p.supposing(~some_deviates).have(
        printed.holds_for_all(printed.BOUND_7), by=[within_supremum, statements.eq7_algebra]
    )
    return p.calc(statements.COVERAGE_7).ge(1 - Pr(some_deviates), by=covered).ge(1 - delta)


def _breaks_18() -> Term:
    return R > inverted_18().where({r_emp: R_emp})


@theorem(
    "paper.theorem2_follows",
    lambda: Pr(_breaks_18()) < exp(-printed.CAPACITY),
    given=[*RATE, *CONFIDENCE, h >= 1, R > 0],
    despite=statements.eq18,
    note="The right side is δ/(2e)ʰ. The paper leaves the step to the whole class to the reader.",
)
def theorem2_follows(p: Proof) -> Lemma:
    """(8), with its α restored, does follow from (18) for each one classifier"""
    squared = kappa_squared_for_18()
    p.have(squared > 0)
    p.have(R_emp >= 0, by=p.use(weights.average))
    inverted = p.use(solving.inversion.at(B=squared, R_emp=R_emp, R=R))
    relative = p.lemma(abs(x - y) / sqrt(y) > sqrt(B), given=[B > 0, y > 0, y - x > sqrt(B * y)])
    at_root = partial(proofs.substitute, values={kappa: sqrt(squared)})
    return (
        p.calc(Pr(_breaks_18()))
        .le(Pr(at_root(printed.DEVIATES_RELATIVELY)), by=[inverted, relative])
        .lt(at_root(printed.RIGHT_OF_18), by=statements.eq18)
        .eq(exp(-printed.CAPACITY))
    )


least = proofs.variable("r", meaning="a lower bound on a risk")
_REMEMBERS = (R >= least) & forall(i, implies((0 <= i) & (i <= h - 1), ~errs(w, omega(i))))
_MEMORISES = forall(omega, exists(w, _REMEMBERS))
_SURE, _POINTS = {alpha: "1/5", h: 9, delta: "1/20"}, 10**4


@theorem(
    "paper.sure_failure",
    forall(omega, exists(w, R - R_emp >= printed.WIDTH_7)),
    given=[*RATE, *CONFIDENCE, h >= 1, _MEMORISES, least - (1 - alpha) ** h >= printed.WIDTH_7],
    example=proofs.memoriser(_POINTS, 9).at({**_SURE, least: f"{_POINTS - 9}/{_POINTS}"}),
    note="No probability is needed. The member that is right on just those samples has risk at "
    "least r, and its weighted risk is at most the weight of the older ones, (1 − α)ʰ.",
)
def sure_failure(p: Proof) -> Lemma:
    """A class that can memorise the latest h samples breaks (7) on every path"""
    q, each = p.supposing(), weight(i) * loss(w, omega(i))
    remembers = q.obtain(w, by=q.have(_MEMORISES).at(omega=omega))
    (
        q.calc(R_emp)
        .eq(total(each, i, 0, h - 1) + series(each, i, h), by=rules.series_split)
        .eq(series(each, i, h), by=[eq(total(each, i, 0, h - 1), 0), remembers])
        .le(series(weight(i), i, h))
        .eq((1 - alpha) ** h, by=weights.tail)
    )
    return q.have(exists(w, R - R_emp >= printed.WIDTH_7))


@statements.theorem1_at_alpha.proof
def theorem1_at_alpha(p: Proof) -> proofs.Witness:
    shows = {
        "the chance that (7) holds": statements.COVERAGE_7,
        "the width in (7)": printed.WIDTH_7,
    }
    return proofs.memoriser(_POINTS, 9).at(_SURE, shows=shows)


theorem1 = statements.theorem1.proof(AGAINST_7.refuting)
theorem2 = statements.theorem2.proof(AGAINST_8.refuting)
theorem2_restored = statements.theorem2_restored.proof(AGAINST_RESTORED_8.refuting)
