"""On a fixed array: Hoeffding's inequality over the random picks, and the union over patterns."""

from vcforget.derivations import cited
from vcforget.derivations.general import (
    CHOICES,
    EXAMPLE,
    RECENT,
    J,
    L,
    cell_loss,
    column,
    head,
    in_every_cell,
    is_placed,
    k,
    listed,
    over_choices,
    picked,
    place,
    row_mean,
    row_sum,
    theorem,
    u,
)
from vcforget.derivations.repaired import concentration
from vcforget.derivations.repaired.ghosts import ROWS, K, b, c, on_array, process
from vcforget.derivations.setting import i, j, n, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    bounded,
    eq,
    exp,
    expect,
    floor,
    forall,
    function,
    independent,
    sup,
    total,
    uniform,
)
from vcforget.kernel.sorts import INT, MEMBER, REAL, SEQUENCE, Law
from vcforget.kernel.terms import Term, variable
from vcforget.tactics.functional_lemmas import sum_constant, sum_term
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

F = variable("F", (INT, SEQUENCE))
low, high = variable("low", SEQUENCE), variable("high", SEQUENCE)
ENTRY = F(i, j)
_BOUNDED = bounded(ENTRY, i, j)
_ZEROS = EXAMPLE.but(
    {F: function(i, function(j, 0)), low: function(i, 0), high: function(i, 0), i: 0}
)


@theorem(
    "arrays.pick",
    "A picked entry averages to its row's mean",
    given=[k(i) >= 0, _BOUNDED],
    claim=eq(expect(uniform(k(i)), j, F(i, column(j))), row_mean(ENTRY)),
    example=_ZEROS,
)
def pick(p: Proof) -> list[Fact]:
    unclamped = p.have(eq(row_sum(F(i, column(j))), row_sum(ENTRY)), by=termwise)
    return [unclamped, axiom("uniform", k=k(i), F=function(j, F(i, column(j))))]


def _of_row() -> dict[str, Term]:
    return {
        "law": uniform(k(i)),
        "X": function(j, F(i, column(j))),
        "m": row_mean(ENTRY),
        "s": u(i),
    }


GENERATING = over_choices(exp(head(u(i) * (row_mean(ENTRY) - picked(ENTRY)))))
_WITHIN = in_every_cell((low(i) <= ENTRY) & (ENTRY <= high(i)))


@theorem(
    "arrays.hoeffding",
    "Hoeffding's inequality over the picks",
    given=[*ROWS, _BOUNDED, _WITHIN],
    claim=GENERATING <= exp(head(u(i) ** 2 * (high(i) - low(i)) ** 2 / 8)),
    example=_ZEROS,
)
def hoeffding(p: Proof) -> Fact:
    one = concentration.lemma_for_index(**_of_row(), low=low(i), high=high(i))
    each = p.supposing(*RECENT).use(one, pick(), instance(_WITHIN, i, column(j)))
    return concentration.independent_terms(p, uniform(k(i)), J, each)


_IN_UNIT = forall(i, forall(j, (0 <= ENTRY) & (ENTRY <= 1)))


@theorem(
    "arrays.relative",
    "Its lower-tail form",
    given=[*ROWS, _BOUNDED, _IN_UNIT, forall(i, u(i) >= 0)],
    claim=GENERATING <= exp(head(u(i) ** 2 * row_mean(ENTRY) / 2)),
    example=_ZEROS,
)
def relative(p: Proof) -> Fact:
    each = p.use(concentration.relative_for_index(**_of_row()), pick())
    return concentration.independent_terms(p, uniform(k(i)), J, each)


LOSSES = function(i, function(j, cell_loss()))


@theorem(
    "arrays.member",
    "The generating function for one member",
    given=ROWS,
    claim=over_choices(exp(process(u))) <= exp(head(u(i) ** 2) / 8),
)
def member(p: Proof) -> list[Fact]:
    general = p.use(hoeffding(F=LOSSES, low=function(i, 0), high=function(i, 1)))
    return [general, *same_exponents(p, general, member.statement.claim)]


def same_exponents(p: Proof, known: Fact, claim: Term, *reasons: Fact) -> list[Fact]:
    """Two bounds E exp(...) <= exp(...) whose exponents agree term by term."""
    (left, right), (new_left, new_right) = known.claim.args, claim.args
    exponents = [side.args[1](J).args[0] for side in (left, new_left)]
    inner = p.have(eq(*exponents), *reasons, by=termwise)
    return [
        p.have(eq(left, new_left), inner, by=termwise),
        p.have(eq(right.args[0], new_right.args[0]), *reasons, by=termwise),
    ]


other = variable("other", MEMBER)
AGREE = in_every_cell(eq(cell_loss(), cell_loss(other)))


@theorem(
    "arrays.pattern",
    "A linear form depends on a member only through its pattern on the array",
    given=[*ROWS, AGREE],
    claim=eq(on_array(b, c), on_array(b, c, other)),
    example=EXAMPLE.but({n: 0}),
)
def pattern(p: Proof) -> Fact:
    q = p.supposing(*RECENT)
    means = q.have(
        eq(row_sum(cell_loss()), row_sum(cell_loss(other))), instance(AGREE, i, j), by=termwise
    )
    return p.have(pattern.statement.claim, means, instance(AGREE, i, column(J(i))), by=termwise)


law, count, t = variable("law", Law(J.sort)), variable("count"), variable("entry", INT)
psi, phi = variable("psi", (MEMBER, (J.sort, REAL))), variable("phi", (INT, (J.sort, REAL)))
_LISTED = forall(w, is_placed(count) & forall(J, psi(w, J) <= phi(place(w), J)))
_POSITIVE, _EACH = forall(t, forall(J, phi(t, J) >= 0)), forall(t, expect(law, J, phi(t, J)) <= K)
_NOTHING = function(J, 0)


@theorem(
    "arrays.union",
    "The union bound over a list, which is allowed now that the array is fixed",
    given=[bounded(psi(w, J), w, J), bounded(phi(t, J), t, J), _LISTED, _POSITIVE, _EACH],
    claim=expect(law, J, sup(w, psi(w, J))) <= count * K,
    example=EXAMPLE.but(
        {psi: function(w, _NOTHING), phi: function(t, _NOTHING), place: function(w, 0)}
        | {law: independent(i, uniform(1)), count: 1, K: 0}
    ),
)
def union(p: Proof) -> Fact:
    last, own = floor(count) - 1, instance(_LISTED, w)
    p.keep(sizes := p.have((last >= 0) & (last - 0 + 1 <= count), own))
    added = total(phi(t, J), t, 0, last)
    among = p.use(sum_term(F=function(t, phi(t, J)), m=0, n=last, k=place(w)))
    at_place = instance(p.have(own.claim.args[1], own), J)
    each = p.have(forall(w, psi(w, J) <= added), own, at_place, among, axiom("floor", x=count))
    least = p.use(axiom("supremum_least", H=function(w, psi(w, J)), c=added), each)
    positive = p.have(
        K >= 0, instance(_EACH, t), p.have(expect(law, J, phi(t, J)) >= 0, by=termwise)
    )
    return (
        p.calc(expect(law, J, sup(w, psi(w, J))))
        .le(expect(law, J, added), least, by=termwise)
        .eq(
            total(expect(law, J, phi(t, J)), t, 0, last),
            axiom("expectation_sum", law=law, T=phi, m=0, n=last),
        )
        .le(total(K, t, 0, last), instance(_EACH, t), by=termwise)
        .eq((last - 0 + 1) * K, sum_constant(m=0, n=last, c=K))
        .le(count * K, sizes, positive, by=in_isolation)
    ).fact


def over_list(
    p: Proof, value: Term, each: Fact, size: Term, *reasons: Fact, of: Term | None = None
) -> Fact:
    """E sup `of` <= size·K, where `each` says E `value` <= K of any member w.

    The reasons show that w has a place, and that `of` is at most `value` at its stand-in.
    """
    at_place = function(t, function(J, function(w, value)(listed(t))))
    whole = function(w, function(J, value if of is None else of))
    rule = union(law=CHOICES, psi=whole, phi=at_place, count=size, K=each.claim.args[1])
    return p.use(rule, at(each, w=listed(t)), *reasons)


def over_patterns(
    p: Proof, value: Term, each: Fact, forms: list[tuple[Term, Term]], *reasons: Fact
) -> Fact:
    """E sup `value` <= exp(L)·K, if `value` sees a member only through these linear forms."""
    q = p.supposing()
    q.take(q.use(cited.representatives()), listed, place)
    own = instance(q.context.given[-1], w)
    alike = [q.use(pattern(b=b, c=c, other=cited.STAND_IN), own) for b, c in forms]
    return q.conclude(over_list(q, value, each, exp(L), own, *alike, *reasons))
