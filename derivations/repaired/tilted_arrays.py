"""Theorem D on a fixed array, for any loss f between 0 and 1.

Row i has K(i) ghosts, and J(i) picks one of its cells. ψ says that in every row a member's first
loss of 0 is at the pick. Its mean over the picks is at most 1, and a pattern fixes it.
"""

from functools import partial

from vcforget import library, proofs
from vcforget.derivations import cited
from vcforget.derivations.general import (
    RECENT,
    SEQUENCE,
    STAND_IN,
    A,
    J,
    cell_loss,
    f,
    k,
    laws,
    listed,
    place,
    recent_sum,
    x,
    y,
)
from vcforget.derivations.repaired import first_zero, fixed_arrays, ghost_counts
from vcforget.derivations.repaired.any_loss import UNIT_LOSS
from vcforget.derivations.repaired.definitions import m
from vcforget.derivations.repaired.first_zero import Z, first, over_pick
from vcforget.derivations.repaired.geometric import pick, size
from vcforget.derivations.repaired.ghost_counts import GHOSTS, ROW_LENGTH, sizes
from vcforget.derivations.repaired.tilting import EXAMPLE
from vcforget.derivations.setting import HALF, growth, i, j, loss, n, w, z
from vcforget.proofs import (
    Draw,
    Lemma,
    Proof,
    Term,
    define,
    eq,
    forall,
    function,
    implies,
    independent,
    product,
    rules,
    substitute,
    sup,
    total,
    uniform,
    variable,
)

other = fixed_arrays.other
BY_MISTAKES = forall(w, other, z, implies(eq(loss(w, z), loss(other, z)), eq(f(w, z), f(other, z))))
RISK = Draw(z, laws(i)).E(f(w, z))
SIZES = (n >= 0, m >= 0)
picks = Draw(J, independent(i, uniform(m)))
count = variable("count", SEQUENCE, "a bound on the growth function")
SMALL = EXAMPLE.at(
    {
        f: loss,
        n: 1,
        m: 0,
        i: 0,
        x: HALF,
        y: 0,
        Z: 0,
        count: function(j, 9),
        sizes: function(i, 1),
        J: function(i, 0),
    }
)
theorem = partial(proofs.theorem, example=SMALL)


def recent_product(body: Term | int) -> Term:
    return product(body, i, 0, n - 1)


def on_row(entry: Term, at: Term = pick, length: Term = size) -> Term:
    """The factor m + 1 undoes the chance of the pick, so that a mean over it is a sum."""
    return (m + 1) * first(function(j, f(w, entry)), at, length, m)


psi = define(
    "ψ",
    function(w, A, J, sizes, recent_product(on_row(A(i, j), J(i), sizes(i)))),
    "(m + 1)ⁿ if in every row the first loss of 0 is at the pick",
    latex=r"\psi",
)
PSI = psi(w, A, J, sizes)
LARGEST = sup(w, PSI)


_ROW_LOSSES = function(j, f(w, A(i, j)))


@theorem("tilted.positive", title="ψ is not negative", given=[*SIZES, *UNIT_LOSS], claim=PSI >= 0)
def positive(p: Proof) -> None:
    factor = on_row(A(i, j), J(i), sizes(i))
    each = p.have(factor >= 0, by=first_zero.positive)
    p.use(library.product_positive.at(F=function(i, factor), m=n - 1), by=each)


@theorem(
    "tilted.member",
    title="For one member, its mean over the picks is at most 1",
    given=[*SIZES, *UNIT_LOSS],
    claim=picks.E(PSI) <= 1,
)
def member(p: Proof) -> Lemma:
    factor, event = on_row(A(i, j), pick, sizes(i)), first(_ROW_LOSSES, pick, sizes(i), m)
    above = p.calc(0).le(over_pick(factor), by=first_zero.positive)
    below = (
        p.calc(over_pick(factor))
        .eq(total(factor, pick, 0, m) / (m + 1), by=rules.uniform)
        .eq(total(event, pick, 0, m))
        .le(1, by=first_zero.once)
    )
    return (
        p.calc(picks.E(PSI))
        .eq(recent_product(over_pick(factor)), by=library.factors)
        .le(recent_product(1), by=[above, below])
        .eq(1, by=library.product_constant)
    )


_ROWS = {k: function(i, ROW_LENGTH - 1)}
_AGREE = substitute(fixed_arrays.AGREE, _ROWS)


@theorem(
    "tilted.pattern",
    title="ψ depends on a member only through its pattern on the ghosts",
    given=[*SIZES, BY_MISTAKES, _AGREE],
    claim=eq(PSI, psi(other, A, J, sizes)),
    example=SMALL.at({n: 0, other: 0}),
)
def pattern(p: Proof) -> None:
    lag = p.supposing(*RECENT)
    cell = lag.supposing(0 <= j, j <= m, j < sizes(i))
    cell.have(eq(cell_loss(w), cell_loss(other)), by=_AGREE)
    same = cell.have(eq(f(w, A(i, j)), f(other, A(i, j))), by=BY_MISTAKES)
    values = {"F": _ROW_LOSSES, "G": function(j, f(other, A(i, j))), "J": J(i), "K": sizes(i)}
    rows = lag.use(first_zero.pattern.at(values), by=same)
    p.have(p.goal, by=rows)


@theorem(
    "tilted.union",
    title="So for the whole class that mean is at most the number of patterns",
    given=[*SIZES, *UNIT_LOSS, BY_MISTAKES],
    claim=picks.E(LARGEST) <= growth(GHOSTS),
)
def union(p: Proof) -> Lemma:
    p.use(ghost_counts.ghosts)
    p.calc(recent_sum(ROW_LENGTH - 1 + 1)).eq(recent_sum(ROW_LENGTH)).eq(GHOSTS)
    q = p.supposing()
    stands_in = q.obtain(listed, place, by=cited.representatives.at(_ROWS, N=GHOSTS))
    alike = q.use(pattern.at(other=STAND_IN), by=stands_in)
    at_entry = function(fixed_arrays.entry, J, psi(listed(fixed_arrays.entry), A, J, sizes))
    over_list = fixed_arrays.union.at(
        law=picks.law, psi=function(w, J, PSI), phi=at_entry, count=growth(GHOSTS), K=1
    )
    return q.have(p.goal, by=[over_list, stands_in, alike, positive, member])
