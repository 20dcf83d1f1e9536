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
from vcforget.derivations.repaired.any_loss import ZERO_ONE, Loss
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
def row(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    own, risk, cell = function(z, under(loss(w, z))), under(risk_at(i)), under(cell_loss())
    real, ghost, entry = own(omega(i)), over_ghosts(cell), hiding(cell)
    row_law = function(j, laws(i))
    of_array = axiom("marginal", laws=ARRAYS.args[0], X=function(omega, own(omega(j))), n=i)
    of_row = axiom("marginal", laws=row_law, X=own, n=j)
    is_real, excess = indicator(eq(j, column(J(i)))), real - risk
    either = p.have(
        eq(over_ghosts(entry), is_real * real + indicator(~is_real.args[0]) * ghost), by=termwise
    )
    one_entry = p.have(eq(over_ghosts(entry), is_real * excess + risk), either, of_array, of_row)
    added = (
        p.calc(over_ghosts(row_sum(entry)))
        .eq(row_sum(over_ghosts(entry)), _sum_inside(j, entry, k(i)))
        .eq(row_sum(is_real * excess) + row_sum(risk), one_entry, by=termwise)
        .eq(
            excess + (k(i) - 0 + 1) * risk,
            sum_single(m=0, n=k(i), k=column(J(i)), c=excess),
            sum_constant(m=0, n=k(i), c=risk),
        )
    ).fact
    return (
        p.calc(under[row].statement.claim.args[0])
        .eq(added.claim.args[0] / (k(i) + 1), by=termwise)
        .eq(added.claim.args[1] / (k(i) + 1), added)
        .eq(under(SMOOTHED))
    ).fact


@theorem(
    "ghosts.linear",
    "So linear forms in the array average to linear forms in the risks",
    given=ROWS,
    claim=eq(over_ghosts(hiding(on_array(b, c))), on_samples(b, c)),
)
def linear(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    summand = under(hiding(on_array(b, c))).args[0](i)
    averaged = b(i) * over_ghosts(hiding(row_mean(cell_loss()))) - c(i) * loss(w, omega(i))
    one_row = p.have(eq(over_ghosts(summand), under(averaged)), by=termwise)
    return (
        p.calc(over_ghosts(head(summand)))
        .eq(head(over_ghosts(summand)), _sum_inside(i, summand, n - 1))
        .eq(under(on_samples(b, c)), one_row, under[row](), by=termwise)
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


def by_ghosts(
    p: Proof,
    under: Loss,
    event: Term,
    form: tuple[Term, Term],
    below: Fact,
    above: Callable[[Proof], Fact],
    small: Fact,
) -> Fact:
    """The chance that some member is `event` is at most K, by the ghost-sample lemma.

    For such a member, `above` shows level + on_samples(*form) >= 1. Of the 0/1 loss on any array,
    `below` says level + on_array(*form) <= psi, and `small` says E sup psi <= K.
    """
    (b, c), level = form, below.claim.args[0].args[0]
    (below, positive), small = under.majorant(p, below, b, c), under.on_every_array(p, small)
    psi, some = below.claim.args[1], exists(w, event)
    whole = hiding(sup(w, psi))
    largest = axiom("supremum_upper", H=function(w, hiding(psi)), w=w)
    never_negative = p.have(over_ghosts(whole) >= 0, largest, at(positive, A=HIDDEN), by=termwise)
    q = p.supposing(some)
    q.take(some, w)
    averaged = level + over_ghosts(hiding(below.claim.args[0].args[1]))
    compared = q.have(averaged <= over_ghosts(whole), at(below, A=HIDDEN), largest, by=termwise)
    reached = q.conclude(
        q.have(over_ghosts(whole) >= 1, compared, under[linear](b=b, c=c), above(q))
    )
    found = p.have(
        forall(J, forall(omega, indicator(some) <= over_ghosts(whole))), reached, never_negative
    )
    rule = ghost_samples(
        Psi=function(A, function(J, sup(w, psi))), bad=function(omega, some), K=small.claim.args[1]
    )
    return p.use(rule, found, small)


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
def symmetrization(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    recent, exponent = under(head(u(i) * SHORTFALL)), process(INFLATED) - x

    def above(q: Proof) -> Fact:
        return q.have(eq(under(on_samples(INFLATED, INFLATED)), recent), by=termwise)

    below = p.have(1 - x + process(INFLATED) <= exp(exponent), exp_tangent(x=exponent))
    small = p.use(instance(_ON_EVERY_ARRAY, A))
    return by_ghosts(p, under, recent > x, (INFLATED, INFLATED), below, above, small)
