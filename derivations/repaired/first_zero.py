"""One row of Theorem D's array: the event that a member's first loss of 0 is in cell J.

It is written as a product with one factor for each cell, and each factor is linear in that cell's
loss. So it makes sense for losses between 0 and 1, and its mean is the same form in their means.
"""

from functools import partial

from vcforget import library, proofs
from vcforget.derivations.general import SEQUENCE, laws, x
from vcforget.derivations.repaired import geometric
from vcforget.derivations.repaired.definitions import m
from vcforget.derivations.repaired.geometric import RATIO, one_size, pick, size, up_to_m
from vcforget.derivations.repaired.tilting import EXAMPLE, R, is_risk
from vcforget.derivations.setting import HALF, j, n, omega, z
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Lemma,
    Proof,
    Term,
    all_of,
    bounded,
    define,
    eq,
    forall,
    function,
    implies,
    independent,
    indicator,
    product,
    rules,
    total,
    uniform,
    variable,
    variables,
)

F, G = variables("F G", SEQUENCE)
T = variable("T", (INTEGER, POINT, REAL), "a loss for each cell")
Z = variable("Z", meaning="the loss on the real sample")
_factor = function(
    x, 1 - indicator(j < pick) * (1 - x) - indicator(eq(j, pick) & (pick < size)) * x
)
first = define(
    "first",
    function(F, pick, size, m, indicator(pick <= size) * product(_factor(F(j)), j, 0, m)),
    "1 if the first 0 among K losses is at J, where J = K means that there is none",
)
FIRST = first(F, pick, size, m)
over_pick = Draw(pick, uniform(m)).E
_ZEROS = function(j, 0)
theorem = partial(
    proofs.theorem,
    example=EXAMPLE.at(
        {F: _ZEROS, G: _ZEROS, T: function(j, z, 0), Z: 0, x: HALF, pick: 0, size: 0}
    ),
)


def _all_ones(end: Term) -> Term:
    return product(F(j), j, 0, end - 1)


_UNIT = forall(j, is_risk(F(j)))
_LAST = 1 - indicator(pick < size) * F(pick)
_CLOSED = indicator(pick <= size) * (_all_ones(pick) * _LAST)


@theorem(
    "first.closed",
    title="The cells after J do not matter",
    given=[0 <= pick, pick <= m],
    claim=eq(FIRST, _CLOSED),
)
def closed(p: Proof) -> Lemma:
    factors = function(j, _factor(F(j)))
    before = p.have(eq(product(factors(j), j, 0, pick - 1), _all_ones(pick)))
    claim = eq(product(factors(j), j, 0, n), _all_ones(pick) * _LAST)
    base = [before, rules.product_next.at(F=factors, m=0, n=pick - 1)]
    return p.induction(claim, on=n, start=pick, base=base, step=rules.product_next)


@theorem(
    "first.once",
    title="The first 0 is in one place at most",
    given=[m >= 0, _UNIT],
    claim=total(FIRST, pick, 0, m) <= 1,
)
def once(p: Proof) -> Lemma:
    so_far = total(_CLOSED, pick, 0, n) + indicator(n + 1 <= size) * _all_ones(n + 1) <= 1
    base = [rules.sum_empty, rules.product_empty]
    step = [rules.sum_next, rules.product_next.at(F=F, m=0, n=n)]
    added = p.induction(so_far, on=n, start=-1, base=base, step=step)
    p.use(library.product_positive.at(F=F, m=m + 1 - 1), by=_UNIT)
    return (
        p.calc(total(FIRST, pick, 0, m)).eq(total(_CLOSED, pick, 0, m), by=closed).le(1, by=added)
    )


@theorem("first.positive", title="It is not negative", given=[m >= 0, _UNIT], claim=FIRST >= 0)
def positive(p: Proof) -> None:
    p.use(library.product_positive.at(F=function(j, _factor(F(j)))))


_SAME = forall(j, implies(all_of(0 <= j, j <= m, j < size), eq(F(j), G(j))))


@theorem(
    "first.pattern",
    title="It depends on the row's K losses alone",
    given=[m >= 0, _SAME],
    claim=eq(FIRST, first(G, pick, size, m)),
)
def pattern(p: Proof) -> Lemma:
    sides = (product(_factor(each(j)), j, 0, m) for each in (F, G))
    return p.supposing(pick <= size).have(eq(*sides), by=_SAME)


_cell_mean = function(j, Draw(z, laws(j)).E(T(j, z)))
_over_row = Draw(omega, independent(j, laws(j))).E


@theorem(
    "first.mean",
    title="Over independent cells, its mean is the same form in the mean losses",
    given=[m >= 0, bounded(T(j, z), j, z)],
    claim=eq(
        _over_row(first(function(j, T(j, omega(j))), pick, size, m)),
        first(_cell_mean, pick, size, m),
    ),
)
def mean(p: Proof) -> Lemma:
    means = function(j, Draw(z, laws(j)).E(_factor(T(j, z))))
    drawn, fits = product(_factor(T(j, omega(j))), j, 0, m), indicator(pick <= size)
    return (
        p.calc(_over_row(fits * drawn))
        .eq(fits * _over_row(drawn))
        .eq(fits * product(means(j), j, 0, m), by=library.factors)
        .eq(first(_cell_mean, pick, size, m))
    )


HIDING = R**pick * (indicator(pick <= size) - Z * indicator(pick < size))
AVERAGE = (1 - x * Z) * (1 - x ** (m + 1) * R ** (m + 1)) / (1 - x * R)
_ELSEWHERE = forall(j, implies(j < pick, eq(F(j), R)))


@theorem(
    "first.hidden",
    title="Its value with the real sample in cell J, and the risk in the cells before",
    given=[0 <= pick, pick <= m, _ELSEWHERE, eq(F(pick), Z)],
    claim=eq(FIRST, HIDING),
)
def hidden(p: Proof) -> list[Lemma]:
    power = (
        p.calc(_all_ones(pick))
        .eq(product(R, j, 0, pick - 1), by=_ELSEWHERE)
        .eq(R**pick, by=library.product_constant)
    )
    return [closed, power]


@theorem(
    "first.averaged",
    title="That value, summed over J and averaged over a geometric K",
    given=[*RATIO, is_risk(R)],
    claim=eq(one_size.E(total(HIDING, pick, 0, m)), AVERAGE),
)
def averaged(p: Proof) -> Lemma:
    p.use(geometric.law)
    p.have(1 - x * R > 0)
    chances = R**pick * (one_size.Pr(pick <= size) - Z * one_size.Pr(pick < size))
    return (
        p.calc(one_size.E(total(HIDING, pick, 0, m)))
        .eq(total(one_size.E(HIDING), pick, 0, m), by=rules.expectation_sum)
        .eq(total(chances, pick, 0, m))
        .eq((1 - x * Z) * up_to_m(x**j * R**j), by=[geometric.at_least, geometric.more_than])
        .eq(AVERAGE, by=geometric.geometric_sum)
    )
