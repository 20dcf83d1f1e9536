"""On a fixed array: Hoeffding's inequality over the random picks, and the union over patterns."""

from functools import partial
from typing import Any

from vcforget import library, proofs
from vcforget.library import stand_ins
from vcforget.proofs import INTEGER, REAL, Lemma, Proof, Term, eq, exp, forall, function, rules, sup

from .. import arrays, cited
from ..arrays import STAND_IN, J, cell_loss, column, k, listed, on_array, picks, place, row_mean
from ..general import SEQUENCE, L, recent_sum, u
from ..symbols import i, j, n, w
from .definitions import EXAMPLE
from .ghosts import b, c

F = proofs.variable("F", (INTEGER, INTEGER, REAL), "an array of numbers")
low, high = proofs.variables("low high", SEQUENCE)
ENTRY, one_pick = F(i, j), proofs.Draw(j, proofs.uniform(k(i)))
_BOUNDED = proofs.bounded(ENTRY, i, j)
_ZEROS = EXAMPLE.at({F: function(i, j, 0), low: function(i, 0), high: function(i, 0), i: 0})
theorem = partial(proofs.theorem, example=_ZEROS)


@theorem(
    "arrays.pick", eq(one_pick.E(F(i, column(j))), row_mean(ENTRY)), given=[k(i) >= 0, _BOUNDED]
)
def pick(p: Proof) -> Lemma:
    """A picked entry averages to its row's mean"""
    clamped = F(i, column(j))
    return p.calc(one_pick.E(clamped)).eq(row_mean(clamped), by=rules.uniform).eq(row_mean(ENTRY))


GENERATING = picks.E(exp(recent_sum(u(i) * (row_mean(ENTRY) - arrays.picked(ENTRY)))))
_WITHIN = arrays.in_every_cell((low(i) <= ENTRY) & (ENTRY <= high(i)))
_EXPONENT = u(i) ** 2 * (high(i) - low(i)) ** 2 / 8


with proofs.section(given=arrays.ROWS):

    @theorem(
        "arrays.hoeffding", GENERATING <= exp(recent_sum(_EXPONENT)), given=[_BOUNDED, _WITHIN]
    )
    def hoeffding(p: Proof) -> list[Lemma | Term]:
        """Hoeffding's inequality over the picks"""
        return [library.exp_sum, library.hoeffding_lemma, pick, _WITHIN]

    @theorem(
        "arrays.relative",
        GENERATING <= exp(recent_sum(u(i) ** 2 * row_mean(ENTRY) / 2)),
        given=[_BOUNDED, forall(i, j, (0 <= ENTRY) & (ENTRY <= 1)), forall(i, u(i) >= 0)],
    )
    def relative(p: Proof) -> list[Lemma]:
        """Its lower-tail form"""
        return [library.exp_sum, library.hoeffding_relative, pick]

    LOSSES = function(i, j, cell_loss(w))

    member = theorem(
        "arrays.member",
        picks.E(exp(arrays.process(u))) <= exp(recent_sum(u(i) ** 2) / 8),
        using=hoeffding.at(F=LOSSES, low=function(i, 0), high=function(i, 1)),
        title="The generating function for one member",
    )


def shifted(p: Proof, exponent: Term, bound: Term, shift: Term, by: Any) -> Lemma:
    """E exp(exponent − shift) ≤ exp(bound − shift), from the reasons for it without the shift."""
    return (
        p.calc(picks.E(exp(exponent - shift)))
        .eq(picks.E(exp(exponent)) * exp(-shift))
        .le(exp(bound) * exp(-shift), by=by)
        .eq(exp(bound - shift))
    )


other = proofs.variable("other", proofs.MEMBER, "another classifier")
AGREE = arrays.in_every_cell(eq(cell_loss(w), cell_loss(other)))


@theorem(
    "arrays.pattern",
    eq(on_array(b, c), on_array(b, c, other)),
    given=[*arrays.ROWS, AGREE],
    example=EXAMPLE.at({n: 0}),
)
def pattern(p: Proof) -> list[Lemma]:
    """A linear form depends on a member only through its pattern on the array"""
    return [p.have(AGREE)]


def over_list(value: Term, size: Term, bound: Term) -> Lemma:
    """The union bound over the stand-ins, where `value` has a mean within `bound` for any w."""
    at_entry = function(stand_ins.entry, J, value.where({w: listed(stand_ins.entry)}))
    return stand_ins.union.at(law=picks.law, phi=at_entry, count=size, K=bound)


def over_patterns(
    p: Proof, value: Term, bound: Term, forms: list[tuple[Term, Term]], by: list[Lemma]
) -> Lemma:
    """E sup `value` ≤ exp(L)·bound, if `value` sees a member only through these linear forms."""
    q = p.supposing()
    stands_in = q.obtain(listed, place, by=cited.representatives)
    alike = [q.use(pattern.at(b=b, c=c, other=STAND_IN), by=stands_in) for b, c in forms]
    claim = picks.E(sup(w, value)) <= exp(L) * bound
    return q.have(claim, by=[over_list(value, exp(L), bound), stands_in, *alike, *by])
