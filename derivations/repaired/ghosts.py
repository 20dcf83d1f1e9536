"""Symmetrization by ghost samples: what replaces (11) to (14).

Each real sample is hidden at a random place in a row of k(i) fresh ones. Given the array, the
class has few patterns on it, and the only chance left is which entry of each row is the real one.
"""

from vcforget.derivations.general import (
    PICK,
    ROWS,
    A,
    E,
    J,
    K,
    Pr,
    arrays,
    f,
    k,
    laws,
    on_array,
    picked,
    picks,
    process,
    recent_sum,
    row_mean,
    row_sum,
    u,
    x,
    y,
)
from vcforget.derivations.repaired import statements, thresholds
from vcforget.derivations.repaired.any_loss import ANY_LOSS, SHORTFALL, UNIT_LOSS, for_f, risk_at
from vcforget.derivations.repaired.definitions import EXAMPLE, INFLATED, theorem
from vcforget.derivations.repaired.thresholds import AVERAGED, b, c, psi
from vcforget.derivations.setting import PATH, i, j, omega, w
from vcforget.proofs import (
    FALSE,
    INTEGER,
    MEMBER,
    PROPOSITION,
    REAL,
    Draw,
    Lemma,
    Proof,
    Term,
    bounded,
    define,
    eq,
    exists,
    exp,
    forall,
    function,
    if_else,
    implies,
    independent,
    indicator,
    rules,
    substitute,
    sup,
    variable,
    variables,
)

_CELL = f(w, A(i, j))
HIDDEN = function(i, j, if_else(eq(j, PICK), omega(i), A(i, j)))
define("hidden", HIDDEN, "the array, with the real sample at the pick of each row")
SMOOTHED = (k(i) * risk_at(i, w) + f(w, omega(i))) / (k(i) + 1)


def hiding(t: Term) -> Term:
    """`t` of the array in which the real samples are hidden."""
    return substitute(t, {A: HIDDEN})


def on_samples(of_mean: Term, of_pick: Term) -> Term:
    return recent_sum(of_mean(i) * SMOOTHED - of_pick(i) * f(w, omega(i)))


@theorem(
    "loss.row",
    title="The mean of a row, given its real sample",
    given=[*UNIT_LOSS, k(i) >= 0],
    claim=eq(arrays.E(hiding(row_mean(_CELL))), SMOOTHED),
)
def row(p: Proof) -> Lemma:
    real, risk, ghost = f(w, omega(i)), risk_at(i, w), _CELL
    entry, is_real = hiding(ghost), eq(j, PICK)
    one_row = Draw(omega, independent(j, laws(i))).E(f(w, omega(j)))
    fresh = p.calc(arrays.E(ghost)).eq(one_row, by=rules.marginal).eq(risk, by=rules.marginal)
    one_entry = (
        p.calc(arrays.E(entry))
        .eq(indicator(is_real) * real + indicator(~is_real) * arrays.E(ghost))
        .eq(indicator(is_real) * (real - risk) + risk, by=fresh)
    )
    added = (
        p.calc(arrays.E(row_sum(entry)))
        .eq(row_sum(arrays.E(entry)), by=rules.expectation_sum)
        .eq(row_sum(indicator(is_real) * (real - risk)) + row_sum(risk), by=one_entry)
        .eq(real + k(i) * risk, by=rules.sum_single)
    )
    mean = p.calc(arrays.E(row_mean(entry))).eq(arrays.E(row_sum(entry)) / (k(i) + 1))
    return mean.eq(SMOOTHED, by=added)


@theorem(
    "loss.linear",
    title="So linear forms in the array average to linear forms in the risks",
    given=[*UNIT_LOSS, *ROWS],
    claim=eq(arrays.E(hiding(for_f(on_array(b, c)))), on_samples(b, c)),
)
def linear(p: Proof) -> Lemma:
    mean, real = hiding(row_mean(_CELL)), f(w, omega(i))
    summand = b(i) * mean - c(i) * hiding(picked(_CELL))
    return (
        p.calc(arrays.E(recent_sum(summand)))
        .eq(recent_sum(arrays.E(summand)), by=rules.expectation_sum)
        .eq(recent_sum(b(i) * arrays.E(mean) - c(i) * real))
        .eq(on_samples(b, c), by=row)
    )


Psi = variable("Psi", (A.sort, J.sort, REAL), "a function of the array and the picks")
bad = variable("bad", (PATH, PROPOSITION), "an event")
_DETECTS = forall(J, omega, indicator(bad(omega)) <= arrays.E(hiding(Psi(A, J))))
_SMALL = forall(A, picks.E(Psi(A, J)) <= K)


@theorem(
    "repaired.ghost_samples",
    title="The ghost-sample lemma: a bound that holds for every array holds for the samples",
    given=[forall(i, k(i) >= 0), bounded(Psi(A, J), A, J), _DETECTS, _SMALL],
    claim=Pr(bad(omega)) <= K,
    example=EXAMPLE.at({Psi: function(A, J, 0), bad: function(omega, FALSE), K: 0}),
)
def ghost_samples(p: Proof) -> Lemma:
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


event = variable("event", (PATH, MEMBER, PROPOSITION), "an event for each classifier")
of_mean, of_pick = variables("b c", (PATH, MEMBER, INTEGER, REAL))
FORM = (of_mean(omega, w), of_pick(omega, w))
LARGE = forall(omega, w, implies(event(omega, w), y + on_samples(*FORM) >= 1))
MAJORISED = forall(omega, w, A, J, implies(event(omega, w), y + on_array(*FORM) <= psi(w, A, J)))
SMALL_MAJORANT = (
    bounded(psi(w, A, J), w, A, J),
    forall(w, A, J, psi(w, A, J) >= 0),
    forall(A, picks.E(sup(w, psi(w, A, J))) <= K),
)


@theorem(
    "loss.own_majorant",
    title="An event is rare if it makes some linear form large, and that form has a small majorant",
    given=[*UNIT_LOSS, *ROWS, LARGE, for_f(MAJORISED), *SMALL_MAJORANT],
    claim=Pr(exists(w, event(omega, w))) <= K,
    example=EXAMPLE.at({event: function(omega, w, FALSE), psi: function(w, A, J, 0), K: 0}),
)
def by_own_majorant(p: Proof) -> Lemma:
    largest, some = sup(w, psi(w, A, J)), exists(w, event(omega, w))
    reached = (
        p.supposing(event(omega, w))
        .calc(1)
        .le(y + on_samples(*FORM), by=LARGE)
        .eq(y + arrays.E(hiding(for_f(on_array(*FORM)))), by=linear)
        .le(arrays.E(hiding(psi(w, A, J))), by=for_f(MAJORISED))
        .le(arrays.E(hiding(largest)))
    )
    never_negative = p.calc(0).le(arrays.E(hiding(psi(w, A, J)))).le(arrays.E(hiding(largest)))
    found = p.have(indicator(some) <= arrays.E(hiding(largest)), by=[reached, never_negative])
    return p.have(p.goal, by=[ghost_samples.at(Psi=function(A, J, largest)), found])


@theorem(
    "loss.majorant",
    title="A majorant for the 0/1 loss will do, since its mean is one for f",
    given=[*ANY_LOSS, *ROWS, LARGE, MAJORISED, *SMALL_MAJORANT],
    claim=Pr(exists(w, event(omega, w))) <= K,
    example=by_own_majorant.example,
)
def by_majorant(p: Proof) -> list[Lemma]:
    form = on_array(*FORM)
    below = (
        p.supposing(event(omega, w))
        .calc(y + for_f(form))
        .eq(y + thresholds.over_thresholds(form), by=thresholds.linear_form)
        .le(AVERAGED, by=MAJORISED)
    )
    return [by_own_majorant.at(psi=function(w, A, J, AVERAGED)), below, thresholds.every_array]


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
