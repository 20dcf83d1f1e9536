"""Theorem D on a fixed array, for any loss f between 0 and 1.

Row i has K(i) ghosts, and J(i) picks one of its cells. ψ says that in every row a member's first
loss of 0 is at the pick. Its mean over the picks is at most 1, and a pattern fixes it.
"""

from functools import partial

from vcforget import library, proofs
from vcforget.library import stand_ins
from vcforget.library.geometric import pick, size
from vcforget.proofs import Lemma, Proof, Term, eq, forall, function, implies, rules, sup, total

from .. import cited
from ..arrays import STAND_IN, A, J, cell_loss, k, listed, place
from ..general import RECENT, SEQUENCE, attach, f, laws, lift, recent_sum, x, y
from ..setting import HALF, growth, loss
from ..symbols import PATH, i, j, n, w, z
from . import first_zero, fixed_arrays, ghost_counts, ghosts
from .any_loss import BOUNDED, UNIT_LOSS, is_mean
from .definitions import m
from .first_zero import Z, first, over_pick
from .ghost_counts import GHOSTS, ROW_LENGTH, sizes
from .tilting import EXAMPLE

other = fixed_arrays.other
BY_MISTAKES = forall(w, other, z, implies(eq(loss(w, z), loss(other, z)), eq(f(w, z), f(other, z))))
RISK = proofs.Draw(z, laws(i)).E(f(w, z))
SIZES = (n >= 0, m >= 0)
picks = proofs.Draw(J, proofs.independent(i, proofs.uniform(m)))
cells = proofs.variable("cells", PATH, "one row of the array")
count = proofs.variable("count", SEQUENCE, "a bound on the growth function")
SMALL = EXAMPLE.at({f: loss, n: 1, m: 0, i: 0, x: HALF, y: 0, Z: 0, count: function(j, 9)})
SMALL = SMALL.at({sizes: function(i, 1), J: function(i, 0)})
theorem = partial(proofs.theorem, example=SMALL)


def recent_product(body: Term | int) -> Term:
    return proofs.product(body, i, 0, n - 1)


def on_row(entry: Term, at: Term = pick, length: Term = size) -> Term:
    """The factor m + 1 undoes the chance of the pick, so that a mean over it is a sum."""
    return (m + 1) * first(function(j, f(w, entry)), at, length, m)


psi = proofs.define(
    "ψ",
    function(w, A, J, sizes, recent_product(on_row(A(i, j), J(i), sizes(i)))),
    "(m + 1)ⁿ if in every row the first loss of 0 is at the pick",
    latex=r"\psi",
)
PSI = psi(w, A, J, sizes)
LARGEST = sup(w, PSI)


_ROW_LOSSES = function(j, f(w, A(i, j)))


with proofs.section(given=SIZES):

    @theorem("tilted.positive", PSI >= 0, given=UNIT_LOSS)
    def positive(p: Proof) -> None:
        """ψ is not negative"""
        factor = on_row(A(i, j), J(i), sizes(i))
        each = p.have(factor >= 0, by=first_zero.positive)
        p.use(library.product_positive.at(F=function(i, factor), m=n - 1), by=each)

    @theorem("tilted.member", picks.E(PSI) <= 1, given=UNIT_LOSS)
    def member(p: Proof) -> Lemma:
        """For one member, its mean over the picks is at most 1"""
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
    _AGREE = fixed_arrays.AGREE.where(_ROWS)

    @theorem(
        "tilted.pattern",
        eq(PSI, psi(other, A, J, sizes)),
        given=[BY_MISTAKES, _AGREE],
        example=SMALL.at({n: 0, other: 0}),
    )
    def pattern(p: Proof) -> None:
        """ψ depends on a member only through its pattern on the ghosts"""
        lag = p.supposing(*RECENT)
        cell = lag.supposing(0 <= j, j <= m, j < sizes(i))
        cell.have(eq(cell_loss(w), cell_loss(other)), by=_AGREE)
        same = cell.have(eq(f(w, A(i, j)), f(other, A(i, j))), by=BY_MISTAKES)
        values = {"F": _ROW_LOSSES, "G": function(j, f(other, A(i, j))), "J": J(i), "K": sizes(i)}
        rows = lag.use(first_zero.pattern.at(values), by=same)
        p.have(p.goal, by=rows)

    @theorem("tilted.union", picks.E(LARGEST) <= growth(GHOSTS), given=[*UNIT_LOSS, BY_MISTAKES])
    def union(p: Proof) -> Lemma:
        """So for the whole class that mean is at most the number of patterns"""
        p.use(ghost_counts.ghosts)
        p.calc(recent_sum(ROW_LENGTH - 1 + 1)).eq(recent_sum(ROW_LENGTH)).eq(GHOSTS)
        q = p.supposing()
        stands_in = q.obtain(listed, place, by=cited.representatives.at(_ROWS, N=GHOSTS))
        alike = q.use(pattern.at(other=STAND_IN), by=stands_in)
        at_entry = function(stand_ins.entry, J, psi(listed(stand_ins.entry), A, J, sizes))
        over_list = stand_ins.union.at(
            law=picks.law, psi=function(w, J, PSI), phi=at_entry, count=growth(GHOSTS), K=1
        )
        return q.have(p.goal, by=[over_list, stands_in, alike, positive, member])


plain = proofs.variable("f_0", f.sort, "a loss that depends only on whether there is a mistake")
_IS_MEAN, _PLAIN_PSI = is_mean(f, plain), PSI.where({f: plain})
_IS_PLAIN = [each.where({f: plain}) for each in (*UNIT_LOSS, BY_MISTAKES)]
_EXAMPLE = SMALL.at({plain: loss})


@theorem(
    "thresholds.first_zero",
    eq(ghosts.over_thresholds(_PLAIN_PSI), PSI),
    given=[*SIZES, _IS_PLAIN[0], BOUNDED, _IS_MEAN],
    example=_EXAMPLE,
)
def averaged(p: Proof) -> Lemma:
    """Over the thresholds, ψ averages to the same form in f"""
    row = proofs.Draw(cells, proofs.independent(j, lift(A(i, j))))
    seen = function(j, z, plain(w, attach(A(i, j), z)))
    event = first(function(j, seen(j, cells(j))), J(i), sizes(i), m)
    means = function(j, proofs.Draw(z, lift(A(i, j))).E(seen(j, z)))
    each = (
        p.calc(row.E((m + 1) * event))
        .eq((m + 1) * row.E(event))
        .eq((m + 1) * first(means, J(i), sizes(i), m), by=first_zero.mean)
        .eq(on_row(A(i, j), J(i), sizes(i)), by=_IS_MEAN)
    )
    return (
        p.calc(ghosts.over_thresholds(_PLAIN_PSI))
        .eq(recent_product(row.E((m + 1) * event)), by=library.factors)
        .eq(PSI, by=each)
    )


@theorem(
    "thresholds.union",
    picks.E(LARGEST) <= growth(GHOSTS),
    given=[*SIZES, *_IS_PLAIN, BOUNDED, _IS_MEAN],
    example=_EXAMPLE,
)
def union_of_means(p: Proof) -> Lemma:
    """So the number of patterns of the mistakes bounds the whole class"""
    p.use(ghost_counts.ghosts)
    every = ghosts.every_array.at(psi=function(w, A, J, _PLAIN_PSI), k=function(i, m))
    return (
        p.calc(picks.E(LARGEST))
        .le(picks.E(sup(w, ghosts.over_thresholds(_PLAIN_PSI))), by=averaged)
        .le(growth(GHOSTS), by=[every, union])
    )
