"""Theorem D on the latest n lags: the real sample of lag i is hidden in cell J(i) of its row.

The array's law stays the same, and over the ghosts ψ averages to Chernoff's product.
"""

from vcforget import library
from vcforget.derivations.general import RECENT, A, E, J, Pr, a, arrays, f, laws, recent_sum, x, y
from vcforget.derivations.repaired import first_zero, ghost_counts, lemma_i
from vcforget.derivations.repaired.any_loss import UNIT_LOSS
from vcforget.derivations.repaired.definitions import BELOW_LARGEST, largest, m
from vcforget.derivations.repaired.first_zero import Z, first, over_pick
from vcforget.derivations.repaired.geometric import capped_geometric, pick, size
from vcforget.derivations.repaired.ghost_counts import GHOSTS, TILT, TILTED, over_sizes, sizes
from vcforget.derivations.repaired.tilted_arrays import (
    LARGEST,
    PSI,
    RISK,
    SIZES,
    SMALL,
    count,
    on_row,
    picks,
    recent_product,
    theorem,
)
from vcforget.derivations.repaired.tilting import R, cost, is_risk, lam
from vcforget.derivations.setting import PATH, i, j, n, omega, w, z
from vcforget.proofs import (
    Draw,
    Lemma,
    Proof,
    Term,
    all_of,
    define,
    eq,
    exists,
    exp,
    forall,
    function,
    if_else,
    independent,
    indicator,
    log,
    rules,
    substitute,
    total,
    variable,
)

cells = variable("cells", PATH, "one row of the array")
_HIDDEN = function(i, j, if_else(eq(j, J(i)), omega(i), A(i, j)))
FEW = forall(A, sizes, picks.E(LARGEST) <= count(GHOSTS))


def over_ghosts(body: Term) -> Term:
    """The mean over the sizes, the picks and the array, in which the real samples are hidden."""
    return over_sizes(picks.E(arrays.E(substitute(body, {A: _HIDDEN}))))


@theorem(
    "tilted.ghosts",
    title="Hiding the real samples does not change the array's law",
    given=[*SIZES, *TILTED, UNIT_LOSS[0], FEW],
    claim=E(over_ghosts(LARGEST)) <= over_sizes(count(GHOSTS)),
    example=SMALL.at({n: 0}),
)
def ghosts(p: Proof) -> Lemma:
    p.use(ghost_counts.laws_exist)
    hidden = arrays.E(substitute(LARGEST, {A: _HIDDEN}))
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


_over_cells = Draw(cells, independent(j, laws(i))).E
_REAL = f(w, omega(i))
_WITH_REAL = if_else(eq(j, pick), omega(i), cells(j))
_ROW = _over_cells(on_row(_WITH_REAL))
_own_size = Draw(size, capped_geometric(TILT(i), m))
_LAG = _own_size.E(over_pick(_ROW))


@theorem(
    "tilted.factors",
    title="For one member, the mean of ψ over the ghosts has a factor for each lag",
    given=[*SIZES, *TILTED, UNIT_LOSS[0]],
    claim=eq(over_ghosts(PSI), recent_product(_LAG)),
)
def factors(p: Proof) -> Lemma:
    p.use(ghost_counts.laws_exist)

    with_size = substitute(_ROW, {size: sizes(i)})
    return (
        p.calc(over_ghosts(PSI))
        .eq(
            over_sizes(picks.E(recent_product(substitute(with_size, {pick: J(i)})))),
            by=library.factors,
        )
        .eq(over_sizes(recent_product(over_pick(with_size))), by=library.factors)
        .eq(recent_product(_LAG), by=library.factors)
    )


_AT_LAG = {R: RISK, Z: _REAL}
_HIDING = substitute(first_zero.HIDING, _AT_LAG)


@theorem(
    "tilted.row",
    title="One row, averaged over its ghosts and summed over the picks",
    given=[m >= 0, UNIT_LOSS[0]],
    claim=eq(over_pick(_ROW), total(_HIDING, pick, 0, m)),
)
def row(p: Proof) -> Lemma:
    entry = f(w, if_else(eq(j, pick), omega(i), z))
    means = function(j, Draw(z, laws(i)).E(entry))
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
CUT_OFF = define(
    "cut", function(m, -log(1 - _TOP ** (m + 1))), "what a lag loses by having at most m + 1 ghosts"
)
_RATIO = 1 - exp(-y)
_AVERAGE = substitute(first_zero.AVERAGE, {x: _RATIO})


@theorem(
    "tilted.chernoff",
    title="A lag's factor is Chernoff's, less what the cut-off loses",
    given=[m >= 0, 0 <= y, y <= lam * largest, is_risk(R), is_risk(Z)],
    claim=exp(cost(y, R) - y * Z - CUT_OFF(m)) <= _AVERAGE,
)
def chernoff(p: Proof) -> Lemma:
    p.have(all_of(0 <= _RATIO, _RATIO <= _TOP, _TOP < 1))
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


@theorem(
    "tilted.logarithms",
    title="The logarithms in g and in the cut-off exist",
    given=FOR_LAGS,
    claim=forall(i, w, lemma_i.kept(lam * a(i), RISK) > 0) & (_TOP ** (m + 1) < 1),
)
def logarithms(p: Proof) -> list[Lemma]:
    p.have(lam * largest >= 0, by=p.have(BELOW_LARGEST).at(i=0))
    p.have((0 <= _TOP) & (_TOP < 1))
    p.use(library.powers_ordered.at(x=_TOP, y=_TOP))
    p.have(is_risk(RISK), by=UNIT_LOSS[1])
    return [p.use(lemma_i.kept_range.at(x=lam * a(i), R=RISK))]


@theorem(
    "tilted.product",
    title="So that mean is at least Chernoff's product",
    given=FOR_LAGS,
    claim=exp(recent_sum(GAIN) - n * CUT_OFF(m)) <= over_ghosts(PSI),
)
def at_least_chernoff(p: Proof) -> Lemma:
    p.use(ghost_counts.laws_exist)
    p.use(logarithms)
    lag, exponent = p.supposing(*RECENT), GAIN - CUT_OFF(m)
    lag.have(is_risk(RISK) & is_risk(_REAL), by=UNIT_LOSS[1])
    lag.have((0 <= lam * a(i)) & (lam * a(i) <= lam * largest))
    closed = substitute(first_zero.AVERAGE, {**_AT_LAG, x: TILT(i)})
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
    title="Chernoff's bound for the whole class, on the latest n lags",
    given=[*FOR_LAGS, FEW],
    claim=Pr(SOME_GAINS) <= exp(n * CUT_OFF(m) - y) * over_sizes(count(GHOSTS)),
    example=SMALL.at({n: 0}),
)
def finite_sum(p: Proof) -> Lemma:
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
    found = p.have(indicator(SOME_GAINS) <= scale * majorant, by=[reached, never_negative])
    return (
        p.calc(Pr(SOME_GAINS))
        .le(scale * E(majorant), by=found)
        .le(scale * over_sizes(count(GHOSTS)), by=ghosts)
    )
