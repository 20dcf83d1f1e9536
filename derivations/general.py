"""The setting of the repaired chain: any fixed weights, and independent samples that may drift."""

from fractions import Fraction
from functools import partial

from vcforget.derivations.setting import HALF, TYPICAL, i, j, loss, n, omega, w, z
from vcforget.kernel.language import (
    all_of,
    eq,
    exists,
    expect,
    forall,
    function,
    implies,
    independent,
    indicator,
    maximum,
    minimum,
    series,
    summable,
    total,
    uniform,
)
from vcforget.kernel.sorts import INT, MEMBER, PATH, POINT, SEQUENCE, Law
from vcforget.kernel.terms import Operand, Term, term, variable
from vcforget.proofs import legacy as steps

a, u = variable("a", SEQUENCE), variable("u", SEQUENCE)  # the weights, and any coefficients
laws = variable("P", (INT, Law(POINT)))
V, L, s, t, x, y = map(variable, "VLstxy")
sign = variable("sigma")  # 1 for a risk above its estimate, -1 for one below
N = variable("N", INT)

WEIGHTS = (forall(i, a(i) >= 0), summable(a(i), i), eq(series(a(i), i), 1))
SQUARES_WITHIN_V = (summable(a(i) ** 2, i), series(a(i) ** 2, i) <= V, V > 0)
SIGN = eq(sign, 1) | eq(sign, -1)
SAMPLES = independent(i, laws(i))
TAIL = series(a(i), i, n)
RECENT = (0 <= i, i <= n - 1)


def head(body: Operand) -> Term:
    """The sum over the latest n lags."""
    return total(body, i, 0, n - 1)


def risk_at(lag: Operand, member: Term = w) -> Term:
    return expect(laws(lag), z, loss(member, z))


def weighted_risk(member: Term = w) -> Term:
    """The weighted average of past risks, which is R if the distribution does not change."""
    return series(a(i) * risk_at(i, member), i)


def empirical_risk(member: Term = w) -> Term:
    return series(a(i) * loss(member, omega(i)), i)


def mean(body: Operand) -> Term:
    return expect(SAMPLES, omega, body)


def chance(event: Term) -> Term:
    return mean(indicator(event))


def chance_that_some_member(event: Term) -> Term:
    return chance(exists(w, event))


R_bar, R_emp = weighted_risk(), empirical_risk()
DEVIATION = sign * (R_bar - R_emp)
SHORTFALL = risk_at(i) - loss(w, omega(i))

# An array has a row for each lag, with entries 0 to k(i), and J picks one from each row.
A, k, J = variable("A", (INT, PATH)), variable("k", (INT, INT)), variable("J", (INT, INT))
ARRAYS, CHOICES = independent(i, independent(j, laws(i))), independent(i, uniform(k(i)))
CELLS = head(k(i) + 1)

# A list of members, and for each member its place in the list.
listed, place = variable("listed", (INT, MEMBER)), variable("place", (MEMBER, INT))


def is_placed(count: Operand) -> Term:
    return (0 <= place(w)) & (place(w) + 1 <= count)


def in_every_cell(claim: Term) -> Term:
    return forall(i, forall(j, implies(all_of(*RECENT, 0 <= j, j <= k(i)), claim)))


def column(choice: Term) -> Term:
    """The choice itself with probability 1. Clamping it makes that so everywhere."""
    return maximum(0, minimum(choice, k(i)))


def row_sum(entry: Operand) -> Term:
    return total(entry, j, 0, k(i))


def row_mean(entry: Term) -> Term:
    return row_sum(entry) / (k(i) + 1)


def picked(entry: Term) -> Term:
    return function(j, entry)(column(J(i)))


def cell_loss(member: Term = w) -> Term:
    return loss(member, A(i, j))


def over_choices(body: Operand) -> Term:
    return expect(CHOICES, J, body)


EXAMPLE = TYPICAL.but(
    {a: function(i, HALF * term(HALF) ** i), u: function(i, 1), k: function(i, 1)}
    | {V: Fraction(1, 3), L: 10, s: 1, t: 1, x: 1, y: 1, sign: 1, N: 100, A: (0,), omega: (0,)}
)
theorem = partial(steps.theorem, example=EXAMPLE)
