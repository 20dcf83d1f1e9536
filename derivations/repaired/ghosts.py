"""Symmetrization by ghost samples: what replaces (11) to (14).

Each real sample is hidden at a random place in a row of k(i) fresh ones. Given the array, the
class has few patterns on it, and the only chance left is which entry of each row is the real one.
"""

from collections.abc import Callable

from vcforget.derivations.general import (
    ARRAYS,
    CHOICES,
    EXAMPLE,
    SHORTFALL,
    A,
    J,
    cell_loss,
    chance,
    chance_that_some_member,
    column,
    head,
    k,
    laws,
    mean,
    over_choices,
    picked,
    risk_at,
    row_mean,
    row_sum,
    theorem,
    u,
    x,
)
from vcforget.derivations.setting import i, j, loss, n, omega, w, z
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    bounded,
    choose,
    eq,
    exists,
    exp,
    expect,
    forall,
    function,
    indicator,
    sup,
)
from vcforget.kernel.sorts import BOOL, PATH, REAL, SEQUENCE
from vcforget.kernel.terms import Operand, Term, substitute, variable
from vcforget.tactics.functional_lemmas import sum_constant, sum_single
from vcforget.tactics.lemmas import at, axiom, exp_tangent
from vcforget.tactics.proof import Proof, instance, termwise

b, c = variable("b", SEQUENCE), variable("c", SEQUENCE)
ROWS = (n >= 0, forall(i, k(i) >= 0))
HIDDEN = function(i, function(j, choose(eq(j, column(J(i))), omega(i), A(i, j))))
SMOOTHED = (k(i) * risk_at(i) + loss(w, omega(i))) / (
    k(i) + 1
)  # a row's mean, given its real sample


def over_ghosts(body: Operand) -> Term:
    return expect(ARRAYS, A, body)


def hiding(t: Term) -> Term:
    """`t` of the array in which the real samples are hidden."""
    return substitute(t, {A: HIDDEN})


def on_array(of_mean: Term, of_pick: Term, member: Term = w) -> Term:
    return head(of_mean(i) * row_mean(cell_loss(member)) - of_pick(i) * picked(cell_loss(member)))


def on_samples(of_mean: Term, of_pick: Term) -> Term:
    return head(of_mean(i) * SMOOTHED - of_pick(i) * loss(w, omega(i)))


def _sum_inside(index: Term, body: Term, high: Term) -> Fact:
    terms = function(index, function(A, body))
    return axiom("expectation_sum", law=ARRAYS, T=terms, m=0, n=high)


@theorem(
    "ghosts.row",
    "The mean of a row, given its real sample",
    given=[k(i) >= 0],
    claim=eq(over_ghosts(hiding(row_mean(cell_loss()))), SMOOTHED),
)
def row(p: Proof) -> Fact:
    real, ghost, entry = loss(w, omega(i)), over_ghosts(cell_loss()), hiding(cell_loss())
    row_law = function(j, laws(i))
    of_array = axiom("marginal", laws=ARRAYS.args[0], X=function(omega, loss(w, omega(j))), n=i)
    of_row = axiom("marginal", laws=row_law, X=function(z, loss(w, z)), n=j)
    is_real, excess = indicator(eq(j, column(J(i)))), real - risk_at(i)
    either = p.have(
        eq(over_ghosts(entry), is_real * real + indicator(~is_real.args[0]) * ghost), by=termwise
    )
    one_entry = p.have(
        eq(over_ghosts(entry), is_real * excess + risk_at(i)), either, of_array, of_row
    )
    added = (
        p.calc(over_ghosts(row_sum(entry)))
        .eq(row_sum(over_ghosts(entry)), _sum_inside(j, entry, k(i)))
        .eq(row_sum(is_real * excess) + row_sum(risk_at(i)), one_entry, by=termwise)
        .eq(
            excess + (k(i) - 0 + 1) * risk_at(i),
            sum_single(m=0, n=k(i), k=column(J(i)), c=excess),
            sum_constant(m=0, n=k(i), c=risk_at(i)),
        )
    ).fact
    return (
        p.calc(row.statement.claim.args[0])
        .eq(added.claim.args[0] / (k(i) + 1), by=termwise)
        .eq(added.claim.args[1] / (k(i) + 1), added)
        .eq(SMOOTHED)
    ).fact


@theorem(
    "ghosts.linear",
    "So linear forms in the array average to linear forms in the risks",
    given=ROWS,
    claim=eq(over_ghosts(hiding(on_array(b, c))), on_samples(b, c)),
)
def linear(p: Proof) -> Fact:
    summand = hiding(on_array(b, c)).args[0](i)
    averaged = b(i) * over_ghosts(hiding(row_mean(cell_loss()))) - c(i) * loss(w, omega(i))
    one_row = p.have(eq(over_ghosts(summand), averaged), by=termwise)
    return (
        p.calc(over_ghosts(head(summand)))
        .eq(head(over_ghosts(summand)), _sum_inside(i, summand, n - 1))
        .eq(on_samples(b, c), one_row, row(), by=termwise)
    ).fact


Psi, bad = variable("Psi", (A.sort, (J.sort, REAL))), variable("bad", (PATH, BOOL))
K = variable("K")
_DETECTS = forall(J, forall(omega, indicator(bad(omega)) <= over_ghosts(hiding(Psi(A, J)))))
_SMALL = forall(A, over_choices(Psi(A, J)) <= K)


@theorem(
    "repaired.ghost_samples",
    "The ghost-sample lemma: a bound that holds for every array holds for the samples",
    given=[ROWS[1], bounded(Psi(A, J), A, J), _DETECTS, _SMALL],
    claim=chance(bad(omega)) <= K,
    example=EXAMPLE.but({Psi: function(A, function(J, 0)), bad: function(omega, FALSE), K: 0}),
)
def ghost_samples(p: Proof) -> Fact:
    cells = function(i, function(j, laws(i)))
    swap = axiom("redrawing", laws=cells, J=function(i, column(J(i))), X=function(A, Psi(A, J)))
    for_each_choice = (
        p.calc(chance(bad(omega)))
        .le(mean(over_ghosts(hiding(Psi(A, J)))), instance(_DETECTS, J, omega), by=termwise)
        .eq(over_ghosts(Psi(A, J)), swap)
    ).fact
    return (
        p.calc(chance(bad(omega)))
        .le(over_choices(over_ghosts(Psi(A, J))), for_each_choice, by=termwise)
        .eq(over_ghosts(over_choices(Psi(A, J))), axiom("fubini", law=ARRAYS, law2=CHOICES, X=Psi))
        .le(K, instance(_SMALL, A), by=termwise)
    ).fact


def detected(
    p: Proof,
    event: Term,
    psi: Term,
    level: Term,
    below: Fact,
    above: Callable[[Proof], Fact],
    b: Term,
    c: Term,
) -> Fact:
    """What the ghost-sample lemma needs of sup psi, for the event that some member is `event`.

    For such a member, `above` shows level + on_samples(b, c) >= 1, and `below` says of any member
    that level + on_array(b, c) <= psi.
    """
    whole, some = hiding(sup(w, psi)), exists(w, event)
    largest = axiom("supremum_upper", H=function(w, hiding(psi)), w=w)
    never_negative = p.have(over_ghosts(whole) >= 0, largest, p.have(hiding(psi) >= 0), by=termwise)
    q = p.supposing(some)
    q.take(some, w)
    averaged = level + over_ghosts(hiding(on_array(b, c)))
    compared = q.have(averaged <= over_ghosts(whole), at(below, A=HIDDEN), largest, by=termwise)
    reached = q.conclude(q.have(over_ghosts(whole) >= 1, compared, linear(b=b, c=c), above(q)))
    return p.have(
        forall(J, forall(omega, indicator(some) <= over_ghosts(whole))), reached, never_negative
    )


INFLATED = function(i, u(i) * (1 + 1 / k(i)))


def process(coefficients: Term, member: Term = w) -> Term:
    """How far the picked entries fall short of their rows' means."""
    return on_array(coefficients, coefficients, member)


LARGEST = sup(w, exp(process(INFLATED) - x))
_ON_EVERY_ARRAY = forall(A, over_choices(LARGEST) <= K)


@theorem(
    "repaired.symmetrization",
    "Symmetrization: the whole class deviates no more often than it does on fixed arrays",
    given=[n >= 0, forall(i, k(i) >= 1), _ON_EVERY_ARRAY],
    claim=chance_that_some_member(head(u(i) * SHORTFALL) > x) <= K,
    example=EXAMPLE.but({n: 1, K: 100}),
)
def symmetrization(p: Proof) -> Fact:
    event, exponent = head(u(i) * SHORTFALL) > x, process(INFLATED) - x

    def above(q: Proof) -> Fact:
        return q.have(eq(on_samples(INFLATED, INFLATED), head(u(i) * SHORTFALL)), by=termwise)

    below = p.have(1 - x + process(INFLATED) <= exp(exponent), exp_tangent(x=exponent))
    found = detected(p, event, exp(exponent), 1 - x, below, above, INFLATED, INFLATED)
    values = {"Psi": function(A, function(J, LARGEST)), "bad": function(omega, exists(w, event))}
    return p.use(ghost_samples(**values), found)
