"""Equation (15): Sauer's sum S(n, h) against its closed bounds."""

from collections.abc import Callable
from fractions import Fraction

from vcforget.derivations import lemmas
from vcforget.derivations.setting import cutoff, h, i, j, n, sauer_sum, theorem
from vcforget.kernel.facts import Fact, congruence
from vcforget.kernel.language import (
    all_of,
    binomial,
    eq,
    factorial,
    forall,
    function,
    implies,
    total,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Operand, Term, term, variable
from vcforget.proofs import derive
from vcforget.proofs.legacy import refutation
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.lemmas import at, axiom, power_size
from vcforget.tactics.proof import Proof, in_isolation

S = sauer_sum
m, k, x = variable("m", INT), variable("k", INT), variable("x")


def power_bound(points: Operand, dimension: Operand = h) -> Term:
    return term(points) ** dimension / factorial(dimension)


def vapnik_bound(points: Operand, dimension: Operand = h) -> Term:
    return Fraction(3, 2) * power_bound(points, dimension)


COUNT = vapnik_bound(2 * cutoff)


def _one_more(points: Operand, dimension: Operand) -> Fact:
    """S(n, h + 1) has one more term than S(n, h)."""
    return axiom("sum_next", F=function(j, binomial(points, j)), m=0, n=dimension)


@theorem("sauer.first_column", "S in dimension 0", given=[n >= 0], claim=eq(S(n, 0), 1))
def first_column(p: Proof) -> list[Fact]:
    empty = axiom("sum_empty", F=function(j, binomial(n, j)), m=0, n=-1)
    return [empty, _one_more(n, -1), axiom("binomial_edges", n=n)]


@theorem("sauer.first_row", "S on no points", given=[h >= 0], claim=eq(S(0), 1))
def first_row(p: Proof) -> Fact:
    step = p.supposing(eq(S(0), 1)).have(
        eq(S(0, h + 1), 1), _one_more(0, h), axiom("binomial_edges", n=0, k=h + 1)
    )
    return p.induction(eq(S(0), 1), h, 0, first_column(n=0), step)


@theorem(
    "sauer.pascal",
    "S follows Pascal's rule",
    given=[n >= 0, h >= 0],
    claim=eq(S(n + 1, h + 1), S(n, h + 1) + S(n)),
)
def pascal(p: Proof) -> Fact:
    claim = function(h, pascal.statement.claim)
    columns = [first_column(n=n + 1), first_column(), axiom("binomial_edges", n=n)]
    base = p.have(
        claim(0), *columns, _one_more(n + 1, 0), _one_more(n, 0), axiom("pascal", n=n, k=0)
    )
    longer = [_one_more(n + 1, h + 1), _one_more(n, h + 1), _one_more(n, h)]
    step = p.supposing(claim(h)).have(claim(h + 1), *longer, axiom("pascal", n=n, k=h + 1))
    return p.induction(claim(h), h, 0, base, step)


def by_pascal(p: Proof, claim: Term, step: Callable[[Proof], list[Fact]], *edge: Fact) -> Fact:
    """A claim about S(n, h) from its edges, and the reasons that carry it to S(n + 1, h + 1)."""
    holds = function(n, function(h, claim))
    q = p.supposing(all_of(m >= 0, k >= 0, holds(m, k), holds(m, k + 1)))
    onwards = q.have(holds(m + 1, k + 1), pascal(n=m, h=k), *step(q))
    top = p.supposing(k >= 0).have(holds(0, k), first_row(h=k), *edge)
    side = p.supposing(m >= 0).have(holds(m, 0), first_column(n=m), *edge)
    closed = [
        p.have(forall(k, implies(k >= 0, holds(0, k))), top),
        p.have(forall(m, implies(m >= 0, holds(m, 0))), side),
        p.have(
            forall(m, forall(k, implies(all_of(*q.context.given[-4:]), holds(m + 1, k + 1)))),
            onwards,
        ),
    ]
    return p.have(claim, lemmas.pascal_induction(holds=holds, n=n, j=h), *closed)


@theorem("sauer.all_subsets", "S is at most 2ⁿ", given=[n >= 0, h >= 0], claim=S(n) <= 2**n)
def all_subsets(p: Proof) -> Fact:
    return by_pascal(
        p, S(n) <= 2**n, lambda q: [axiom("power_next", x=2, n=m)], power_size(x=2, y=m)
    )


@theorem(
    "sauer.diagonal",
    "The bound at n = h + 2, from h = 4 on",
    given=[h >= 4],
    claim=2 ** (h + 2) * factorial(h) <= Fraction(3, 2) * (h + 2) ** h,
)
def diagonal(p: Proof) -> Fact:
    claim = function(h, diagonal.statement.claim)
    q = p.supposing(claim(h))
    before, after = (h + 2) ** h, (h + 1 + 2) ** (h + 1)
    grows = q.have((2 * h + 3) * before <= after, lemmas.bernoulli(x=h + 2, n=h))
    doubles = q.have(eq(claim(h + 1).args[0], (2 * h + 2) * claim(h).args[0]))
    step = q.have(
        claim(h + 1), grows, doubles, q.have(claim(h) & (before > 0) & (h >= 4)), by=in_isolation
    )
    return p.induction(claim(h), h, 4, p.have(claim(4)), step)


@theorem(
    "sauer.step",
    "Pascal's rule for the bound",
    given=[x > 0, h >= 0],
    claim=power_bound(x, h + 1) + power_bound(x) <= power_bound(x + 1, h + 1),
)
def bound_step(p: Proof) -> Fact:
    reasons = [axiom("power_next", x=x, n=h), axiom("factorial_next", n=h), lemmas.bernoulli(n=h)]
    return p.have(bound_step.statement.claim, *reasons)


@refutation(
    "paper.sauer",
    "The count of patterns, in the printed range n > h",
    given=[h >= 0, n > h],
    claim=S(n) <= vapnik_bound(n),
    note="Our copy has 1.5^l/h!, which we read as a slip for 1.5·l^h/h!.",
)
def printed_sauer(p: Proof) -> Witness:
    return Witness({n: 3, h: 2}, shows={"S": S(n), "the bound": vapnik_bound(n)})


@theorem(
    "repaired.sauer",
    "It holds for every h from n = h + 2 on",
    given=[h >= 0, n >= h + 2],
    claim=S(n) <= vapnik_bound(n),
)
def sauer(p: Proof) -> Fact:
    at_start = function(k, S(k + 2, k) <= vapnik_bound(k + 2, k))
    start = [congruence(at_start, k + 1, small) for small in (1, 2, 3)]
    start += [p.have(at_start(small)) for small in (1, 2, 3)]
    large = p.supposing(k >= 4).have(at_start(k), all_subsets(n=k + 2, h=k), diagonal(h=k))
    start += [at(large, k=k + 1), congruence(function(m, S(m, k + 1)), m + 1, k + 1 + 2)]

    def step(q: Proof) -> list[Fact]:
        return [*start, bound_step(x=m, h=k)]

    return by_pascal(p, implies(n >= h + 2, S(n) <= vapnik_bound(n)), step)


@theorem(
    "paper.count_of_2l",
    "So (15) is right for 2l points",
    given=[h >= 0, 2 * cutoff >= h + 2],
    claim=S(2 * cutoff) <= COUNT,
)
def count_of_2l(p: Proof) -> list[Fact]:
    return [sauer(n=2 * cutoff)]


POINTS = 2 * total(1, i, 0, cutoff)


@theorem(
    "paper.points",
    "But two partial sums (12) use more points than that",
    given=[cutoff >= 0],
    claim=lambda: eq(POINTS, derive.expanded(POINTS)),
)
def points(p: Proof) -> list[Fact]:
    return [sum_constant(m=0, n=cutoff, c=1)]
