"""A real-valued loss is a mean of 0/1 losses, so what holds on every array holds for it too."""

from vcforget.derivations.future.definitions import EXAMPLE, lift, real, theorem
from vcforget.derivations.general import (
    PICK,
    ROWS,
    A,
    J,
    K,
    cell_loss,
    k,
    on_array,
    picked,
    picks,
    recent_sum,
    risk_at,
    row_mean,
    row_sum,
)
from vcforget.derivations.repaired.ghosts import b, c, psi
from vcforget.derivations.setting import i, j, loss, omega, w
from vcforget.proofs import (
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
)

_with_thresholds = variable("A'", A.sort, "the array, with a threshold in each cell")
thresholds = Draw(_with_thresholds, independent(i, independent(j, lift(A(i, j)))))


def over_thresholds(body: Term) -> Term:
    """The mean of a function of the array, when each cell is given a threshold."""
    return thresholds.E(substitute(body, {A: _with_thresholds}))


risk_in_unit = theorem(
    "real.risk",
    title="A risk is between 0 and 1",
    claim=forall(i, w, (real(risk_at(i, w)) >= 0) & (real(risk_at(i, w)) <= 1)),
)


@theorem(
    "real.linear_form",
    title="Over the thresholds, a linear form in 0/1 losses averages to the same in real ones",
    given=ROWS,
    claim=eq(over_thresholds(on_array(b, c)), real(on_array(b, c))),
)
def linear_form(p: Proof) -> Lemma:
    cell = cell_loss(w)
    one_row = Draw(omega, independent(j, lift(A(i, j)))).E(loss(w, omega(j)))
    one_cell = (
        p.calc(over_thresholds(cell))
        .eq(one_row, by=rules.marginal)
        .eq(real(cell), by=rules.marginal)
    )
    added = (
        p.calc(over_thresholds(row_sum(cell)))
        .eq(row_sum(over_thresholds(cell)), by=rules.expectation_sum)
        .eq(real(row_sum(cell)), by=one_cell)
    )
    summand = b(i) * row_mean(cell) - c(i) * picked(cell)
    mean = over_thresholds(row_sum(cell)) / (k(i) + 1)
    return (
        p.calc(over_thresholds(recent_sum(summand)))
        .eq(recent_sum(over_thresholds(summand)), by=rules.expectation_sum)
        .eq(recent_sum(b(i) * mean - c(i) * over_thresholds(picked(cell))))
        .eq(real(recent_sum(summand)), by=[added, one_cell.at(j=PICK)])
    )


_LARGEST = sup(w, psi(w, A, J))
AVERAGED = over_thresholds(psi(w, A, J))
_SMALL = forall(A, picks.E(_LARGEST) <= K)


@theorem(
    "real.every_array",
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
