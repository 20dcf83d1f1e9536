"""Symmetrization by ghost samples: what replaces (11) to (14).

Each real sample is hidden at a random place in a row of k(i) fresh ones. Given the array, the
class has few patterns on it, and the only chance left is which entry of each row is the real one.
"""

from vcforget import proofs
from vcforget.proofs import REAL, Lemma, Proof, Term, eq, exists, exp, forall, function, rules, sup

from ..arrays import (
    PICK,
    ROWS,
    A,
    J,
    arrays,
    cell_loss,
    k,
    on_array,
    picked,
    picks,
    process,
    row_mean,
    row_sum,
)
from ..general import SEQUENCE, E, K, Pr, attach, f, laws, lift, recent_sum, u, x, y
from ..setting import loss
from ..symbols import PATH, i, j, omega, w, z
from . import statements
from .any_loss import ANY_LOSS, FROM_MISTAKES, SHORTFALL, UNIT_LOSS, for_f, risk_at
from .definitions import EXAMPLE, theorem
from .widths import INFLATED

b, c = proofs.variables("b c", SEQUENCE)
psi = proofs.variable("psi", (proofs.MEMBER, A.sort, J.sort, REAL), "a majorant on arrays")
_drawn = proofs.variable("A'", A.sort, "a threshold for each cell of the array")
thresholds = proofs.Draw(_drawn, proofs.independent(i, proofs.independent(j, lift(A(i, j)))))


def over_thresholds(body: Term) -> Term:
    """The mean of a function of the array, when each cell is given a threshold."""
    return thresholds.E(body.where({A: function(i, j, attach(A(i, j), _drawn(i, j)))}))


@theorem(
    "thresholds.linear_form",
    eq(over_thresholds(on_array(b, c)), for_f(on_array(b, c))),
    given=[*ROWS, *ANY_LOSS],
)
def linear_form(p: Proof) -> Lemma:
    """Over the thresholds, a linear form in 0/1 losses averages to the same in f"""
    cell = cell_loss(w)
    one_row = proofs.Draw(omega, proofs.independent(j, lift(A(i, j)))).E(
        loss(w, attach(A(i, j), omega(j)))
    )
    one_cell = (
        p.calc(over_thresholds(cell))
        .eq(one_row, by=rules.marginal)
        .eq(proofs.Draw(z, lift(A(i, j))).E(loss(w, attach(A(i, j), z))), by=rules.marginal)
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
_SMALL_ON_ARRAYS = forall(A, picks.E(_LARGEST) <= K)


@theorem(
    "thresholds.every_array",
    picks.E(sup(w, AVERAGED)) <= K,
    given=[forall(i, k(i) >= 0), proofs.bounded(psi(w, A, J), w, A, J), _SMALL_ON_ARRAYS],
    example=EXAMPLE.at({psi: function(w, A, J, 0), K: 0}),
)
def every_array(p: Proof) -> Lemma:
    """A bound that holds for every array holds on average over its thresholds"""
    return (
        p.calc(picks.E(sup(w, AVERAGED)))
        .le(picks.E(over_thresholds(_LARGEST)))
        .eq(over_thresholds(picks.E(_LARGEST)), by=rules.fubini)
        .le(K, by=_SMALL_ON_ARRAYS)
    )


_CELL = f(w, A(i, j))
HIDDEN = function(i, j, proofs.if_else(eq(j, PICK), omega(i), A(i, j)))
proofs.define("hidden", HIDDEN, "the array, with the real sample at the pick of each row")
SMOOTHED = (k(i) * risk_at(i, w) + f(w, omega(i))) / (k(i) + 1)


def hiding(t: Term) -> Term:
    """`t` of the array in which the real samples are hidden."""
    return t.where({A: HIDDEN})


def on_samples(of_mean: Term, of_pick: Term) -> Term:
    return recent_sum(of_mean(i) * SMOOTHED - of_pick(i) * f(w, omega(i)))


@theorem("loss.row", eq(arrays.E(hiding(row_mean(_CELL))), SMOOTHED), given=[*UNIT_LOSS, k(i) >= 0])
def row(p: Proof) -> Lemma:
    """The mean of a row, given its real sample"""
    real, risk, ghost = f(w, omega(i)), risk_at(i, w), _CELL
    entry, is_real = hiding(ghost), eq(j, PICK)
    one_row = proofs.Draw(omega, proofs.independent(j, laws(i))).E(f(w, omega(j)))
    fresh = p.calc(arrays.E(ghost)).eq(one_row, by=rules.marginal).eq(risk, by=rules.marginal)
    one_entry = (
        p.calc(arrays.E(entry))
        .eq(proofs.indicator(is_real) * real + proofs.indicator(~is_real) * arrays.E(ghost))
        .eq(proofs.indicator(is_real) * (real - risk) + risk, by=fresh)
    )
    added = (
        p.calc(arrays.E(row_sum(entry)))
        .eq(row_sum(arrays.E(entry)), by=rules.expectation_sum)
        .eq(row_sum(proofs.indicator(is_real) * (real - risk)) + row_sum(risk), by=one_entry)
        .eq(real + k(i) * risk, by=rules.sum_single)
    )
    mean = p.calc(arrays.E(row_mean(entry))).eq(arrays.E(row_sum(entry)) / (k(i) + 1))
    return mean.eq(SMOOTHED, by=added)


@theorem(
    "loss.linear",
    eq(arrays.E(hiding(for_f(on_array(b, c)))), on_samples(b, c)),
    given=[*UNIT_LOSS, *ROWS],
)
def linear(p: Proof) -> Lemma:
    """So linear forms in the array average to linear forms in the risks"""
    mean, real = hiding(row_mean(_CELL)), f(w, omega(i))
    summand = b(i) * mean - c(i) * hiding(picked(_CELL))
    return (
        p.calc(arrays.E(recent_sum(summand)))
        .eq(recent_sum(arrays.E(summand)), by=rules.expectation_sum)
        .eq(recent_sum(b(i) * arrays.E(mean) - c(i) * real))
        .eq(on_samples(b, c), by=row)
    )


Psi = proofs.variable("Psi", (A.sort, J.sort, REAL), "a function of the array and the picks")
bad = proofs.variable("bad", (PATH, proofs.PROPOSITION), "an event")
_DETECTS = forall(J, omega, proofs.indicator(bad(omega)) <= arrays.E(hiding(Psi(A, J))))
_SMALL = forall(A, picks.E(Psi(A, J)) <= K)


@theorem(
    "repaired.ghost_samples",
    Pr(bad(omega)) <= K,
    given=[forall(i, k(i) >= 0), proofs.bounded(Psi(A, J), A, J), _DETECTS, _SMALL],
    example=EXAMPLE.at({Psi: function(A, J, 0), bad: function(omega, proofs.FALSE), K: 0}),
)
def ghost_samples(p: Proof) -> Lemma:
    """The ghost-sample lemma: a bound that holds for every array holds for the samples"""
    for_each_pick = (
        p.calc(Pr(bad(omega)))
        .le(E(arrays.E(hiding(Psi(A, J)))), by=_DETECTS)
        .eq(arrays.E(Psi(A, J)), by=rules.redrawing)
    )
    return (
        p.calc(Pr(bad(omega)))
        .le(picks.E(arrays.E(Psi(A, J))), by=for_each_pick)
        .eq(arrays.E(picks.E(Psi(A, J))), by=rules.fubini)
        .le(K, by=_SMALL)
    )


event = proofs.variable(
    "event", (PATH, proofs.MEMBER, proofs.PROPOSITION), "an event for each classifier"
)
of_mean, of_pick = proofs.variables("b c", (PATH, proofs.MEMBER, proofs.INTEGER, REAL))
FORM = (of_mean(omega, w), of_pick(omega, w))
LARGE = forall(omega, w, proofs.implies(event(omega, w), y + on_samples(*FORM) >= 1))
MAJORISED = forall(
    omega, w, A, J, proofs.implies(event(omega, w), y + on_array(*FORM) <= psi(w, A, J))
)
SMALL_MAJORANT = (
    proofs.bounded(psi(w, A, J), w, A, J),
    forall(w, A, J, psi(w, A, J) >= 0),
    forall(A, picks.E(sup(w, psi(w, A, J))) <= K),
)


@theorem(
    "loss.own_majorant",
    Pr(exists(w, event(omega, w))) <= K,
    given=[*UNIT_LOSS, *ROWS, LARGE, for_f(MAJORISED), *SMALL_MAJORANT],
    example=EXAMPLE.at({event: function(omega, w, proofs.FALSE), psi: function(w, A, J, 0), K: 0}),
)
def by_own_majorant(p: Proof) -> Lemma:
    """An event is rare if it makes some linear form large, and that form has a small majorant"""
    largest, some = sup(w, psi(w, A, J)), exists(w, event(omega, w))
    reached = (
        p.supposing(event(omega, w))
        .calc(1)
        .le(y + on_samples(*FORM), by=LARGE)
        .eq(y + arrays.E(hiding(for_f(on_array(*FORM)))), by=linear)
        .le(arrays.E(hiding(psi(w, A, J))), by=for_f(MAJORISED))
        .le(arrays.E(hiding(largest)))
    )
    found = p.have(proofs.indicator(some) <= arrays.E(hiding(largest)), by=reached)
    return p.have(p.goal, by=[ghost_samples.at(Psi=function(A, J, largest)), found])


@theorem(
    "loss.majorant",
    Pr(exists(w, event(omega, w))) <= K,
    given=[*ANY_LOSS, *ROWS, LARGE, MAJORISED, *SMALL_MAJORANT],
    example=by_own_majorant.example,
)
def by_majorant(p: Proof) -> list[Lemma]:
    """A majorant for the 0/1 loss will do, since its mean is one for f"""
    form = on_array(*FORM)
    below = (
        p.supposing(event(omega, w))
        .calc(y + for_f(form))
        .eq(y + over_thresholds(form), by=linear_form)
        .le(AVERAGED, by=MAJORISED)
    )
    return [by_own_majorant.at(psi=function(w, A, J, AVERAGED)), below, every_array]


def majorant_for(form: tuple[Term, Term], level: Term, majorant: Term) -> dict[Term, Term]:
    """The values at which to use `by_majorant`."""
    coefficients = {of_mean: function(omega, w, form[0]), of_pick: function(omega, w, form[1])}
    return {**coefficients, y: level, psi: function(w, A, J, majorant)}


@statements.any_symmetrization.proof
def any_symmetrization(p: Proof) -> list[Lemma]:
    exponent = process(INFLATED) - x
    values = majorant_for((INFLATED, INFLATED), 1 - x, exp(exponent))
    return [
        by_majorant.at(values),
        p.have(eq(on_samples(INFLATED, INFLATED), recent_sum(u(i) * SHORTFALL))),
        rules.exp_tangent,
    ]


symmetrization = statements.symmetrization
