"""A real-valued loss is a mean of 0/1 losses, so what holds on every array holds for it too."""

from vcforget.derivations.general import (
    EXAMPLE,
    ROWS,
    SEQUENCE,
    A,
    J,
    K,
    attach,
    cell_loss,
    k,
    lift,
    on_array,
    picked,
    picks,
    recent_sum,
    row_mean,
    row_sum,
)
from vcforget.derivations.repaired.any_loss import ANY_LOSS, FROM_MISTAKES, for_f
from vcforget.derivations.repaired.definitions import theorem
from vcforget.derivations.setting import i, j, loss, omega, w, z
from vcforget.proofs import (
    MEMBER,
    REAL,
    Draw,
    Lemma,
    Proof,
    Term,
    bounded,
    eq,
    forall,
    function,
    independent,
    rules,
    substitute,
    sup,
    variable,
    variables,
)

b, c = variables("b c", SEQUENCE)
psi = variable("psi", (MEMBER, A.sort, J.sort, REAL), "a majorant on arrays")
_drawn = variable("A'", A.sort, "a threshold for each cell of the array")
thresholds = Draw(_drawn, independent(i, independent(j, lift(A(i, j)))))


def over_thresholds(body: Term) -> Term:
    """The mean of a function of the array, when each cell is given a threshold."""
    return thresholds.E(substitute(body, {A: function(i, j, attach(A(i, j), _drawn(i, j)))}))


@theorem(
    "thresholds.linear_form",
    title="Over the thresholds, a linear form in 0/1 losses averages to the same in f",
    given=[*ROWS, *ANY_LOSS],
    claim=eq(over_thresholds(on_array(b, c)), for_f(on_array(b, c))),
)
def linear_form(p: Proof) -> Lemma:
    cell = cell_loss(w)
    one_row = Draw(omega, independent(j, lift(A(i, j)))).E(loss(w, attach(A(i, j), omega(j))))
    one_cell = (
        p.calc(over_thresholds(cell))
        .eq(one_row, by=rules.marginal)
        .eq(Draw(z, lift(A(i, j))).E(loss(w, attach(A(i, j), z))), by=rules.marginal)
        .eq(for_f(cell), by=FROM_MISTAKES)
    )
    added = (
        p.calc(over_thresholds(row_sum(cell)))
        .eq(row_sum(over_thresholds(cell)), by=rules.expectation_sum)
        .eq(for_f(row_sum(cell)), by=one_cell)
    )
    summand = b(i) * row_mean(cell) - c(i) * picked(cell)
    mean = over_thresholds(row_sum(cell)) / (k(i) + 1)
    return (
        p.calc(over_thresholds(recent_sum(summand)))
        .eq(recent_sum(over_thresholds(summand)), by=rules.expectation_sum)
        .eq(recent_sum(b(i) * mean - c(i) * over_thresholds(picked(cell))))
        .eq(for_f(recent_sum(summand)), by=[added, one_cell])
    )


_LARGEST = sup(w, psi(w, A, J))
AVERAGED = over_thresholds(psi(w, A, J))
_SMALL = forall(A, picks.E(_LARGEST) <= K)


@theorem(
    "thresholds.every_array",
    title="A bound that holds for every array holds on average over its thresholds",
    given=[forall(i, k(i) >= 0), bounded(psi(w, A, J), w, A, J), _SMALL],
    claim=picks.E(sup(w, AVERAGED)) <= K,
    example=EXAMPLE.at({psi: function(w, A, J, 0), K: 0}),
)
def every_array(p: Proof) -> Lemma:
    return (
        p.calc(picks.E(sup(w, AVERAGED)))
        .le(picks.E(over_thresholds(_LARGEST)))
        .eq(over_thresholds(picks.E(_LARGEST)), by=rules.fubini)
        .le(K, by=_SMALL)
    )
