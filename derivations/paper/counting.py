"""Equation (15): Sauer's sum against the printed count, and the true size of W."""

from vcforget import library, proofs
from vcforget.library import sauer
from vcforget.library.sauer import S
from vcforget.library.symbols import k, m
from vcforget.proofs import Lemma, Proof, eq, factorial, function, if_else, number, rules, total

from .. import cited
from ..arrays import STAND_IN, listed, place
from ..repaired import statements as repairs
from ..setting import R_cut1, R_cut2, growth, theorem
from ..symbols import alpha, cutoff, h, i, j, n, omega_1, omega_2, w
from . import statements, witnesses
from .printed import COUNT, PAIR, SIZE_OF_W, vapnik_bound


@theorem(
    "sauer.diagonal",
    2 ** (h + 2) * factorial(h) <= number("3/2") * (h + 2) ** h,
    given=[h >= 4],
    example={h: 4},
)
def diagonal(p: Proof) -> Lemma:
    """The bound at n = h + 2, from h = 4 on"""
    before, ratio = (h + 2) ** h, number("3/2")
    step = (
        p.supposing(p.goal)
        .calc(2 ** (h + 1 + 2) * factorial(h + 1))
        .eq((2 * h + 2) * (2 ** (h + 2) * factorial(h)))
        .le(ratio * ((2 * h + 3) * before))
        .le(ratio * (h + 1 + 2) ** (h + 1), by=library.bernoulli)
    )
    return p.induction(p.goal, on=h, start=4, step=step)


printed_sauer = proofs.refutation(
    "paper.sauer",
    S(n, h) <= vapnik_bound(n),
    given=[h >= 0, n > h],
    at=proofs.Witness({n: 3, h: 2}, shows={"S": S(n, h), "the bound": vapnik_bound(n)}),
    title="The count of patterns, in the printed range n > h",
    note="Our copy has 1.5^l/h!, which we read as a slip for 1.5·l^h/h!.",
)


@theorem("repaired.sauer", S(n, h) <= vapnik_bound(n), given=[h >= 0, n >= h + 2])
def repaired_sauer(p: Proof) -> Lemma:
    """It holds for every h from n = h + 2 on"""
    holds = function(n, h, p.goal)
    small = [
        p.supposing(eq(m, size + 2), eq(k, size)).have(holds(m, k), by=holds(size + 2, size))
        for size in (1, 2, 3)
    ]
    large = p.supposing(k >= 4, eq(m, k + 2)).have(holds(m, k), by=[sauer.all_subsets, diagonal])
    start = p.supposing(k >= 1, eq(m, k + 2)).have(holds(m, k), by=[*small, large])
    step = [start.at(m=m + 1, k=k + 1), sauer.power_step]
    return sauer.by_pascal(p, proofs.implies(n >= h + 2, p.goal), step=step)


count_of_2l = theorem(
    "paper.count_of_2l",
    S(2 * cutoff, h) <= COUNT,
    given=[h >= 0, 2 * cutoff >= h + 2],
    using=repaired_sauer,
    title="So (15) is right for 2l points",
)

POINTS = 2 * total(1, i, 0, cutoff)
points = theorem(
    "paper.points",
    lambda: eq(POINTS, proofs.derive.expanded(POINTS)),
    given=[cutoff >= 0],
    title="But two partial sums (12) use more points than that",
)


@statements.eq15.proof
def eq15(p: Proof) -> proofs.Witness:
    values = {alpha: "1/10", h: 1, cutoff: 2, omega_1: (0, 1, 2), omega_2: (3, 4, 5)}
    shows = {"the size of W": SIZE_OF_W, "the printed bound": COUNT}
    return witnesses.THRESHOLDS.at(values, shows=shows)


@repairs.growth.proof
def size_of_w(p: Proof) -> list[Lemma]:
    rows, points = function(i, j, if_else(eq(i, 0), omega_1(j), omega_2(j))), 2 * cutoff + 2
    rule = cited.representatives.at(A=rows, k=function(i, cutoff), n=2, N=points)
    stands_in = p.obtain(listed, place, by=rule)
    for row, partial_sum in enumerate((R_cut1, R_cut2)):
        p.have(eq(partial_sum, partial_sum.where({w: STAND_IN})), by=stands_in.at(i=row, j=i))
    pair = function(w, i, PAIR)
    listing = rules.patterns.at(
        vector=pair, listed=function(j, pair(listed(j))), n=2, m=growth(points)
    )
    return [p.use(listing, by=stands_in), cited.sauer_shelah]
