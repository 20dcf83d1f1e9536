"""Theorem D on the latest n lags: the real sample of lag i is hidden in cell J(i) of its row.

The array's law stays the same, and over the ghosts ψ averages to Chernoff's product.
"""

from vcforget import library, proofs
from vcforget.library.geometric import capped_geometric, pick, size
from vcforget.proofs import Lemma, Proof, Term, eq, exists, exp, forall, function, log, rules, total

from ..arrays import A, J, arrays
from ..general import RECENT, E, Pr, a, f, laws, recent_sum, x, y
from ..symbols import i, j, n, omega, w, z
from . import first_zero, ghost_counts, lemma_i, tilted_arrays
from .any_loss import BOUNDED, IN_UNIT, UNIT_LOSS
from .definitions import BELOW_LARGEST, largest, m
from .first_zero import Z, first, over_pick
from .ghost_counts import GHOSTS, TILT, TILTED, over_sizes, sizes
from .tilted_arrays import LARGEST, PSI, RISK, SIZES, cells, count, picks, recent_product, theorem
from .tilting import R, cost, is_risk, lam

_HIDDEN = function(i, j, proofs.if_else(eq(j, J(i)), omega(i), A(i, j)))
FEW = forall(A, sizes, picks.E(LARGEST) <= count(GHOSTS))


def over_ghosts(body: Term) -> Term:
    """The mean over the sizes, the picks and the array, in which the real samples are hidden."""
    return over_sizes(picks.E(arrays.E(body.where({A: _HIDDEN}))))


@theorem(
    "tilted.ghosts",
    E(over_ghosts(LARGEST)) <= over_sizes(count(GHOSTS)),
    given=[*SIZES, *TILTED, BOUNDED, FEW],
    example=tilted_arrays.SMALL.at({n: 0}),
)
def ghosts(p: Proof) -> Lemma:
    """Hiding the real samples does not change the array's law"""
    p.use(ghost_counts.laws_exist)
    hidden = arrays.E(LARGEST.where({A: _HIDDEN}))
    for_each_size = (
        p.calc(E(picks.E(hidden)))
        .eq(picks.E(E(hidden)), by=rules.fubini)
        .eq(picks.E(arrays.E(LARGEST)), by=rules.redrawing)
        .eq(arrays.E(picks.E(LARGEST)), by=rules.fubini)
        .le(count(GHOSTS), by=FEW)
    )
    return (
        p.calc(E(over_ghosts(LARGEST)))
        .eq(over_sizes(E(picks.E(hidden))), by=rules.fubini)
        .le(over_sizes(count(GHOSTS)), by=for_each_size)
    )


_over_cells = proofs.Draw(cells, proofs.independent(j, laws(i))).E
_REAL = f(w, omega(i))
_WITH_REAL = proofs.if_else(eq(j, pick), omega(i), cells(j))
_ROW = _over_cells(tilted_arrays.on_row(_WITH_REAL))
_own_size = proofs.Draw(size, capped_geometric(TILT(i), m))
_LAG = _own_size.E(over_pick(_ROW))


@theorem(
    "tilted.factors", eq(over_ghosts(PSI), recent_product(_LAG)), given=[*SIZES, *TILTED, BOUNDED]
)
def factors(p: Proof) -> Lemma:
    """For one member, the mean of ψ over the ghosts has a factor for each lag"""
    p.use(ghost_counts.laws_exist)

    with_size = _ROW.where({size: sizes(i)})
    return (
        p.calc(over_ghosts(PSI))
        .eq(over_sizes(picks.E(recent_product(with_size.where({pick: J(i)})))), by=library.factors)
        .eq(over_sizes(recent_product(over_pick(with_size))), by=library.factors)
        .eq(recent_product(_LAG), by=library.factors)
    )


_AT_LAG = {R: RISK, Z: _REAL}
_HIDING = first_zero.HIDING.where(_AT_LAG)


@theorem("tilted.row", eq(over_pick(_ROW), total(_HIDING, pick, 0, m)), given=[m >= 0, BOUNDED])
def row(p: Proof) -> Lemma:
    """One row, averaged over its ghosts and summed over the picks"""
    entry = f(w, proofs.if_else(eq(j, pick), omega(i), z))
    means = function(j, proofs.Draw(z, laws(i)).E(entry))
    ghost = p.supposing(j < pick).have(eq(means(j), RISK))
    real = p.have(eq(means(pick), _REAL))
    event = first(function(j, f(w, _WITH_REAL)), pick, size, m)
    q = p.supposing(0 <= pick, pick <= m)
    each = (
        q.calc(_ROW)
        .eq((m + 1) * _over_cells(event))
        .eq((m + 1) * first(means, pick, size, m), by=first_zero.mean)
        .eq((m + 1) * _HIDING, by=q.use(first_zero.hidden.at(_AT_LAG, F=means), by=[ghost, real]))
    )
    return (
        p.calc(over_pick(_ROW))
        .eq(total(_ROW, pick, 0, m) / (m + 1), by=rules.uniform)
        .eq(total(_HIDING, pick, 0, m), by=each)
    )


_TOP = 1 - exp(-(lam * largest))
CUT_OFF = proofs.define(
    "cut", function(m, -log(1 - _TOP ** (m + 1))), "what a lag loses by having at most m + 1 ghosts"
)
_RATIO = 1 - exp(-y)
_AVERAGE = first_zero.AVERAGE.where({x: _RATIO})


@theorem(
    "tilted.chernoff",
    exp(cost(y, R) - y * Z - CUT_OFF(m)) <= _AVERAGE,
    given=[m >= 0, 0 <= y, y <= lam * largest, is_risk(R), is_risk(Z)],
)
def chernoff(p: Proof) -> Lemma:
    """A lag's factor is Chernoff's, less what the cut-off loses"""
    p.have(proofs.all_of(0 <= _RATIO, _RATIO <= _TOP, _TOP < 1))
    p.use(lemma_i.kept_range.at(x=y))
    p.use(library.powers_ordered.at(x=_RATIO, y=_TOP))
    p.use(library.powers_ordered.at(x=R, y=1))
    p.use(library.powers_ordered.at(x=_TOP, y=_TOP))
    p.have(1 - _TOP ** (m + 1) <= 1 - _RATIO ** (m + 1) * R ** (m + 1))
    p.have(exp(-(y * Z)) <= 1 - _RATIO * Z, by=library.convexity.at(c=Z, x=0, y=-y))
    return (
        p.calc(exp(cost(y, R) - y * Z - CUT_OFF(m)))
        .eq(exp(-(y * Z)) * (1 - _TOP ** (m + 1)) / (1 - _RATIO * R))
        .le(_AVERAGE)
    )


GAIN = cost(lam * a(i), RISK) - lam * a(i) * _REAL
FOR_LAGS = (*SIZES, *TILTED, BELOW_LARGEST, *UNIT_LOSS)


with proofs.section(given=FOR_LAGS):

    @theorem(
        "tilted.logarithms",
        forall(i, w, lemma_i.kept(lam * a(i), RISK) > 0) & (_TOP ** (m + 1) < 1),
    )
    def logarithms(p: Proof) -> list[Lemma]:
        """The logarithms in g and in the cut-off exist"""
        p.have(lam * largest >= 0, by=p.have(BELOW_LARGEST).at(i=0))
        p.have((0 <= _TOP) & (_TOP < 1))
        p.use(library.powers_ordered.at(x=_TOP, y=_TOP))
        p.have(is_risk(RISK), by=IN_UNIT)
        return [p.use(lemma_i.kept_range.at(x=lam * a(i), R=RISK))]

    @theorem("tilted.product", exp(recent_sum(GAIN) - n * CUT_OFF(m)) <= over_ghosts(PSI))
    def at_least_chernoff(p: Proof) -> Lemma:
        """So that mean is at least Chernoff's product"""
        p.use(ghost_counts.laws_exist)
        p.use(logarithms)
        lag, exponent = p.supposing(*RECENT), GAIN - CUT_OFF(m)
        lag.have(is_risk(RISK) & is_risk(_REAL), by=IN_UNIT)
        lag.have((0 <= lam * a(i)) & (lam * a(i) <= lam * largest))
        closed = first_zero.AVERAGE.where({**_AT_LAG, x: TILT(i)})
        each = (
            lag.calc(exp(exponent))
            .le(closed, by=chernoff)
            .eq(_own_size.E(total(_HIDING, pick, 0, m)), by=first_zero.averaged)
            .eq(_LAG, by=row)
        )
        added = p.calc(recent_sum(exponent)).eq(recent_sum(GAIN) - recent_sum(CUT_OFF(m)))
        added = added.eq(recent_sum(GAIN) - n * CUT_OFF(m))
        return (
            p.calc(exp(recent_sum(GAIN) - n * CUT_OFF(m)))
            .eq(exp(recent_sum(exponent)), by=added)
            .eq(recent_product(exp(exponent)), by=library.product_exponential)
            .le(recent_product(_LAG), by=each)
            .eq(over_ghosts(PSI), by=factors)
        )

    SOME_GAINS = exists(w, recent_sum(GAIN) > y)

    @theorem(
        "tilted.finite_sum",
        Pr(SOME_GAINS) <= exp(n * CUT_OFF(m) - y) * over_sizes(count(GHOSTS)),
        given=FEW,
        example=tilted_arrays.SMALL.at({n: 0}),
    )
    def finite_sum(p: Proof) -> Lemma:
        """Chernoff's bound for the whole class, on the latest n lags"""
        p.use(ghost_counts.laws_exist)
        p.use(logarithms)
        scale, majorant = exp(n * CUT_OFF(m) - y), over_ghosts(LARGEST)
        chernoffs = exp(recent_sum(GAIN) - n * CUT_OFF(m))
        below = p.calc(chernoffs).le(over_ghosts(PSI), by=at_least_chernoff).le(majorant)
        reached = (
            p.supposing(recent_sum(GAIN) > y)
            .calc(1)
            .le(exp(recent_sum(GAIN) - y))
            .eq(scale * chernoffs)
            .le(scale * majorant, by=below)
        )
        never_negative = p.calc(0).le(scale * chernoffs).le(scale * majorant, by=below)
        found = p.have(
            proofs.indicator(SOME_GAINS) <= scale * majorant, by=[reached, never_negative]
        )
        return (
            p.calc(Pr(SOME_GAINS))
            .le(scale * E(majorant), by=found)
            .le(scale * over_sizes(count(GHOSTS)), by=ghosts)
        )
