"""Equation (15): Sauer's sum S(n, h) against its closed bounds."""

from typing import Any

from vcforget import library
from vcforget.derivations.general import x
from vcforget.derivations.paper.printed import COUNT, power_bound, vapnik_bound
from vcforget.derivations.setting import cutoff, h, i, n, sauer_sum, theorem
from vcforget.proofs import (
    INTEGER,
    Lemma,
    Proof,
    Term,
    Witness,
    binomial,
    derive,
    eq,
    factorial,
    function,
    implies,
    number,
    refutation,
    rules,
    total,
    variables,
)

S = sauer_sum
m, k = variables("m k", INTEGER)


@theorem("sauer.first_column", title="S in dimension 0", given=[n >= 0], claim=eq(S(n, 0), 1))
def first_column(p: Proof) -> Lemma:
    return p.calc(S(n, 0)).eq(binomial(n, 0)).eq(1)


@theorem("sauer.first_row", title="S on no points", given=[h >= 0], claim=eq(S(0, h), 1))
def first_row(p: Proof) -> Lemma:
    return p.induction(p.goal, on=h, start=0, step=rules.sum_next)


@theorem(
    "sauer.pascal",
    title="S follows Pascal's rule",
    given=[n >= 0, h >= 0],
    claim=eq(S(n + 1, h + 1), S(n, h + 1) + S(n, h)),
)
def pascal(p: Proof) -> Lemma:
    base = [rules.sum_next, first_column, first_column.at(n=n + 1), rules.pascal.at(k=0)]
    return p.induction(
        p.goal, on=h, start=0, base=base, step=[rules.sum_next, rules.pascal.at(k=h + 1)]
    )


def by_pascal(p: Proof, claim: Term, edges: Any = (), step: Any = ()) -> Lemma:
    """A claim about S(n, h), by reasons for its edges and for carrying it to S(m + 1, k + 1)."""
    holds = function(n, h, claim)
    top = p.supposing(k >= 0).have(holds(0, k), by=[first_row, *edges])
    side = p.supposing(m >= 0).have(holds(m, 0), by=[first_column, *edges])
    q = p.supposing(m >= 0, k >= 0, holds(m, k), holds(m, k + 1))
    onwards = q.have(holds(m + 1, k + 1), by=[pascal, *step])
    return p.have(claim, by=[library.pascal_induction.at(holds=holds, j=h), top, side, onwards])


@theorem(
    "sauer.all_subsets", title="S is at most 2ⁿ", given=[n >= 0, h >= 0], claim=S(n, h) <= 2**n
)
def all_subsets(p: Proof) -> Lemma:
    return by_pascal(p, p.goal, step=[rules.power_next])


@theorem(
    "sauer.diagonal",
    title="The bound at n = h + 2, from h = 4 on",
    given=[h >= 4],
    claim=2 ** (h + 2) * factorial(h) <= number("3/2") * (h + 2) ** h,
    example={h: 4},
)
def diagonal(p: Proof) -> Lemma:
    before, ratio = (h + 2) ** h, number("3/2")
    step = (
        p.supposing(p.goal)
        .calc(2 ** (h + 1 + 2) * factorial(h + 1))
        .eq((2 * h + 2) * (2 ** (h + 2) * factorial(h)))
        .le(ratio * ((2 * h + 3) * before))
        .le(ratio * (h + 1 + 2) ** (h + 1), by=library.bernoulli)
    )
    return p.induction(p.goal, on=h, start=4, step=step)


@theorem(
    "sauer.step",
    title="Pascal's rule for the bound",
    given=[x > 0, h >= 0],
    claim=power_bound(x, h + 1) + power_bound(x) <= power_bound(x + 1, h + 1),
)
def bound_step(p: Proof) -> list[Lemma]:
    return [rules.power_next, rules.factorial_next, library.bernoulli]


printed_sauer = refutation(
    "paper.sauer",
    title="The count of patterns, in the printed range n > h",
    given=[h >= 0, n > h],
    claim=S(n, h) <= vapnik_bound(n),
    note="Our copy has 1.5^l/h!, which we read as a slip for 1.5·l^h/h!.",
    at=Witness({n: 3, h: 2}, shows={"S": S(n, h), "the bound": vapnik_bound(n)}),
)


@theorem(
    "repaired.sauer",
    title="It holds for every h from n = h + 2 on",
    given=[h >= 0, n >= h + 2],
    claim=S(n, h) <= vapnik_bound(n),
)
def sauer(p: Proof) -> Lemma:
    holds = function(n, h, p.goal)
    small = [
        p.supposing(eq(m, size + 2), eq(k, size)).have(holds(m, k), by=holds(size + 2, size))
        for size in (1, 2, 3)
    ]
    large = p.supposing(k >= 4, eq(m, k + 2)).have(holds(m, k), by=[all_subsets, diagonal])
    start = p.supposing(k >= 1, eq(m, k + 2)).have(holds(m, k), by=[*small, large])
    step = [start.at(m=m + 1, k=k + 1), bound_step]
    return by_pascal(p, implies(n >= h + 2, p.goal), step=step)


count_of_2l = theorem(
    "paper.count_of_2l",
    title="So (15) is right for 2l points",
    given=[h >= 0, 2 * cutoff >= h + 2],
    claim=S(2 * cutoff, h) <= COUNT,
    using=sauer,
)

POINTS = 2 * total(1, i, 0, cutoff)
points = theorem(
    "paper.points",
    title="But two partial sums (12) use more points than that",
    given=[cutoff >= 0],
    claim=lambda: eq(POINTS, derive.expanded(POINTS)),
)
