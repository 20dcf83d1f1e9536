"""On a fixed array: Hoeffding's inequality over the random picks, and the union over patterns."""

from typing import Any

from vcforget import library
from vcforget.derivations import cited
from vcforget.derivations.general import (
    RECENT,
    ROWS,
    SEQUENCE,
    STAND_IN,
    J,
    K,
    L,
    cell_loss,
    column,
    in_every_cell,
    is_placed,
    k,
    listed,
    on_array,
    picked,
    picks,
    place,
    process,
    recent_sum,
    row_mean,
    row_sum,
    u,
)
from vcforget.derivations.repaired.definitions import EXAMPLE, theorem
from vcforget.derivations.repaired.thresholds import b, c
from vcforget.derivations.setting import i, j, n, w
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    REAL,
    Draw,
    Law,
    Lemma,
    Proof,
    Term,
    bounded,
    eq,
    exp,
    floor,
    forall,
    function,
    independent,
    rules,
    substitute,
    sup,
    total,
    uniform,
    variable,
    variables,
)

F = variable("F", (INTEGER, INTEGER, REAL), "an array of numbers")
low, high = variables("low high", SEQUENCE)
ENTRY, one_pick = F(i, j), Draw(j, uniform(k(i)))
_BOUNDED = bounded(ENTRY, i, j)
_ZEROS = EXAMPLE.at({F: function(i, j, 0), low: function(i, 0), high: function(i, 0), i: 0})


@theorem(
    "arrays.pick",
    title="A picked entry averages to its row's mean",
    given=[k(i) >= 0, _BOUNDED],
    claim=eq(one_pick.E(F(i, column(j))), row_mean(ENTRY)),
    example=_ZEROS,
)
def pick(p: Proof) -> Lemma:
    clamped = F(i, column(j))
    return p.calc(one_pick.E(clamped)).eq(row_mean(clamped), by=rules.uniform).eq(row_mean(ENTRY))


GENERATING = picks.E(exp(recent_sum(u(i) * (row_mean(ENTRY) - picked(ENTRY)))))
_WITHIN = in_every_cell((low(i) <= ENTRY) & (ENTRY <= high(i)))
_EXPONENT = u(i) ** 2 * (high(i) - low(i)) ** 2 / 8


@theorem(
    "arrays.hoeffding",
    title="Hoeffding's inequality over the picks",
    given=[*ROWS, _BOUNDED, _WITHIN],
    claim=GENERATING <= exp(recent_sum(_EXPONENT)),
    example=_ZEROS,
)
def hoeffding(p: Proof) -> list[Lemma | Term]:
    return [library.exp_sum, library.hoeffding_lemma, pick, _WITHIN]


@theorem(
    "arrays.relative",
    title="Its lower-tail form",
    given=[*ROWS, _BOUNDED, forall(i, j, (0 <= ENTRY) & (ENTRY <= 1)), forall(i, u(i) >= 0)],
    claim=GENERATING <= exp(recent_sum(u(i) ** 2 * row_mean(ENTRY) / 2)),
    example=_ZEROS,
)
def relative(p: Proof) -> list[Lemma]:
    return [library.exp_sum, library.hoeffding_relative, pick]


LOSSES = function(i, j, cell_loss(w))

member = theorem(
    "arrays.member",
    title="The generating function for one member",
    given=ROWS,
    claim=picks.E(exp(process(u))) <= exp(recent_sum(u(i) ** 2) / 8),
    using=hoeffding.at(F=LOSSES, low=function(i, 0), high=function(i, 1)),
)


def shifted(p: Proof, exponent: Term, bound: Term, shift: Term, by: Any) -> Lemma:
    """E exp(exponent − shift) ≤ exp(bound − shift), from the reasons for it without the shift."""
    return (
        p.calc(picks.E(exp(exponent - shift)))
        .eq(picks.E(exp(exponent)) * exp(-shift))
        .le(exp(bound) * exp(-shift), by=by)
        .eq(exp(bound - shift))
    )


other = variable("other", MEMBER, "another classifier")
AGREE = in_every_cell(eq(cell_loss(w), cell_loss(other)))


@theorem(
    "arrays.pattern",
    title="A linear form depends on a member only through its pattern on the array",
    given=[*ROWS, AGREE],
    claim=eq(on_array(b, c), on_array(b, c, other)),
    example=EXAMPLE.at({n: 0}),
)
def pattern(p: Proof) -> list[Lemma]:
    rows = p.supposing(*RECENT).have(eq(row_sum(cell_loss(w)), row_sum(cell_loss(other))), by=AGREE)
    return [rows, p.have(AGREE)]


any_picks = Draw(J, variable("law", Law(J.sort), "any distribution of the picks"))
count, entry = variable("count", meaning="the length of the list"), variable("entry", INTEGER)
psi = variable("psi", (MEMBER, J.sort, REAL), "a variable for each classifier")
phi = variable("phi", (INTEGER, J.sort, REAL), "a variable for each entry of the list")
_LISTED = forall(w, is_placed(count) & forall(J, psi(w, J) <= phi(place(w), J)))
_EACH = forall(entry, any_picks.E(phi(entry, J)) <= K)


@theorem(
    "arrays.union",
    title="The union bound over a list, which is allowed now that the array is fixed",
    given=[
        *(bounded(psi(w, J), w, J), bounded(phi(entry, J), entry, J)),
        *(_LISTED, forall(entry, J, phi(entry, J) >= 0), _EACH),
    ],
    claim=any_picks.E(sup(w, psi(w, J))) <= count * K,
    example=EXAMPLE.at(
        {psi: function(w, J, 0), phi: function(entry, J, 0), place: function(w, 0), count: 1, K: 0}
        | {any_picks.law: independent(i, uniform(1))}
    ),
)
def union(p: Proof) -> Lemma:
    last, each = floor(count) - 1, phi(entry, J)
    p.have((0 <= place(w)) & (place(w) <= last) & (floor(count) <= count), by=_LISTED)
    p.calc(0).le(any_picks.E(each)).le(K, by=_EACH)
    among = p.calc(psi(w, J)).le(phi(place(w), J), by=_LISTED)
    among = among.le(total(each, entry, 0, last), by=rules.sum_term.at(k=place(w)))
    return (
        p.calc(any_picks.E(sup(w, psi(w, J))))
        .le(any_picks.E(total(each, entry, 0, last)), by=among)
        .eq(total(any_picks.E(each), entry, 0, last), by=rules.expectation_sum)
        .le(total(K, entry, 0, last), by=_EACH)
        .le(count * K)
    )


def over_list(value: Term, size: Term, bound: Term) -> Lemma:
    """The union bound over the stand-ins, where `value` has a mean within `bound` for any w."""
    at_entry = function(entry, J, substitute(value, {w: listed(entry)}))
    return union.at(law=picks.law, phi=at_entry, count=size, K=bound)


def over_patterns(
    p: Proof, value: Term, bound: Term, forms: list[tuple[Term, Term]], by: list[Lemma]
) -> Lemma:
    """E sup `value` ≤ exp(L)·bound, if `value` sees a member only through these linear forms."""
    q = p.supposing()
    stands_in = q.obtain(listed, place, by=cited.representatives)
    alike = [q.use(pattern.at(b=b, c=c, other=STAND_IN), by=stands_in) for b, c in forms]
    claim = picks.E(sup(w, value)) <= exp(L) * bound
    return q.have(claim, by=[over_list(value, exp(L), bound), stands_in, *alike, *by])
