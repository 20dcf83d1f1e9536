"""One row of Theorem D's array: the event that a member's first loss of 0 is in cell J.

It is written as a product with one factor for each cell, and each factor is linear in that cell's
loss. So it makes sense for losses between 0 and 1, and its mean is the same form in their means.
"""

from functools import partial

from vcforget import library, proofs
from vcforget.library import geometric
from vcforget.library.geometric import RATIO, one_size, pick, size, up_to_m
from vcforget.proofs import Lemma, Proof, eq, forall, function, implies, indicator, rules, total

from ..general import SEQUENCE, laws, x
from ..setting import HALF
from ..symbols import j, n, omega, z
from .definitions import m
from .tilting import EXAMPLE, R, is_risk

F, G = proofs.variables("F G", SEQUENCE)
T = proofs.variable("T", (proofs.INTEGER, proofs.POINT, proofs.REAL), "a loss for each cell")
Z = proofs.variable("Z", meaning="the loss on the real sample")
_factor = function(
    x, 1 - indicator(j < pick) * (1 - x) - indicator(eq(j, pick) & (pick < size)) * x
)
first = proofs.define(
    "first",
    function(F, pick, size, m, indicator(pick <= size) * proofs.product(_factor(F(j)), j, 0, m)),
    "1 if the first 0 among K losses is at J, where J = K means that there is none",
)
FIRST = first(F, pick, size, m)
over_pick = proofs.Draw(pick, proofs.uniform(m)).E
_ZEROS = function(j, 0)
theorem = partial(
    proofs.theorem,
    example=EXAMPLE.at(
        {F: _ZEROS, G: _ZEROS, T: function(j, z, 0), Z: 0, x: HALF, pick: 0, size: 0}
    ),
)


def _all_ones(end: proofs.Term) -> proofs.Term:
    return proofs.product(F(j), j, 0, end - 1)


_UNIT = forall(j, is_risk(F(j)))
_LAST = 1 - indicator(pick < size) * F(pick)
_CLOSED = indicator(pick <= size) * (_all_ones(pick) * _LAST)


@theorem("first.closed", eq(FIRST, _CLOSED), given=[0 <= pick, pick <= m])
def closed(p: Proof) -> Lemma:
    """The cells after J do not matter"""
    factors = function(j, _factor(F(j)))
    before = p.have(eq(proofs.product(factors(j), j, 0, pick - 1), _all_ones(pick)))
    claim = eq(proofs.product(factors(j), j, 0, n), _all_ones(pick) * _LAST)
    base = [before, rules.product_next.at(F=factors, m=0, n=pick - 1)]
    return p.induction(claim, on=n, start=pick, base=base, step=rules.product_next)


with proofs.section(given=m >= 0):

    @theorem("first.once", total(FIRST, pick, 0, m) <= 1, given=_UNIT)
    def once(p: Proof) -> Lemma:
        """The first 0 is in one place at most"""
        so_far = total(_CLOSED, pick, 0, n) + indicator(n + 1 <= size) * _all_ones(n + 1) <= 1
        base = [rules.sum_empty, rules.product_empty]
        step = [rules.sum_next, rules.product_next.at(F=F, m=0, n=n)]
        added = p.induction(so_far, on=n, start=-1, base=base, step=step)
        p.use(library.product_positive.at(F=F, m=m + 1 - 1), by=_UNIT)
        return (
            p.calc(total(FIRST, pick, 0, m))
            .eq(total(_CLOSED, pick, 0, m), by=closed)
            .le(1, by=added)
        )

    @theorem("first.positive", FIRST >= 0, given=_UNIT)
    def positive(p: Proof) -> None:
        """It is not negative"""
        p.use(library.product_positive.at(F=function(j, _factor(F(j)))))

    _SAME = forall(j, implies(proofs.all_of(0 <= j, j <= m, j < size), eq(F(j), G(j))))

    @theorem("first.pattern", eq(FIRST, first(G, pick, size, m)), given=_SAME)
    def pattern(p: Proof) -> Lemma:
        """It depends on the row's K losses alone"""
        sides = (proofs.product(_factor(each(j)), j, 0, m) for each in (F, G))
        return p.supposing(pick <= size).have(eq(*sides), by=_SAME)

    _cell_mean = function(j, proofs.Draw(z, laws(j)).E(T(j, z)))
    _over_row = proofs.Draw(omega, proofs.independent(j, laws(j))).E

    @theorem(
        "first.mean",
        eq(
            _over_row(first(function(j, T(j, omega(j))), pick, size, m)),
            first(_cell_mean, pick, size, m),
        ),
        given=proofs.bounded(T(j, z), j, z),
    )
    def mean(p: Proof) -> Lemma:
        """Over independent cells, its mean is the same form in the mean losses"""
        means = function(j, proofs.Draw(z, laws(j)).E(_factor(T(j, z))))
        drawn, fits = proofs.product(_factor(T(j, omega(j))), j, 0, m), indicator(pick <= size)
        return (
            p.calc(_over_row(fits * drawn))
            .eq(fits * _over_row(drawn))
            .eq(fits * proofs.product(means(j), j, 0, m), by=library.factors)
            .eq(first(_cell_mean, pick, size, m))
        )


HIDING = R**pick * (indicator(pick <= size) - Z * indicator(pick < size))
AVERAGE = (1 - x * Z) * (1 - x ** (m + 1) * R ** (m + 1)) / (1 - x * R)
_ELSEWHERE = forall(j, implies(j < pick, eq(F(j), R)))


@theorem(
    "first.hidden", eq(FIRST, HIDING), given=[0 <= pick, pick <= m, _ELSEWHERE, eq(F(pick), Z)]
)
def hidden(p: Proof) -> list[Lemma]:
    """Its value with the real sample in cell J, and the risk in the cells before"""
    power = (
        p.calc(_all_ones(pick))
        .eq(proofs.product(R, j, 0, pick - 1), by=_ELSEWHERE)
        .eq(R**pick, by=library.product_constant)
    )
    return [closed, power]


@theorem(
    "first.averaged", eq(one_size.E(total(HIDING, pick, 0, m)), AVERAGE), given=[*RATIO, is_risk(R)]
)
def averaged(p: Proof) -> Lemma:
    """That value, summed over J and averaged over a geometric K"""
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
