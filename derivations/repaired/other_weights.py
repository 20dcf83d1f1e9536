"""Other weights that meet the general conditions: a window, and a user's own for `rederive`."""

from vcforget import library, proofs
from vcforget.library.estimates import added, each
from vcforget.proofs import Lemma, Proof, eq, forall, function, number, rules, series, sqrt, total

from ..arrays import ROWS, cell_loss, row_mean
from ..general import SQUARES_WITHIN_V, WEIGHTS, V, a, recent_sum, risk_at, t, u
from ..setting import loss
from ..symbols import i, n, omega, w
from .definitions import BELOW_LARGEST, EXAMPLE, WEIGHT_CONDITIONS, T, largest, theorem
from .definitions import c as ghosts
from .theorem_a import TAPERED

Z = proofs.variable("Z", meaning="the sum of the weights before they are scaled")
_SCALED = proofs.indicator(i < T) * (abs(u(i)) / Z)
SCALED = {a: function(i, _SCALED), n: T, t: number(0)}


def over_history(body: proofs.Term) -> proofs.Term:
    return total(body, i, 0, T - 1)


@theorem(
    "weights.any_finite",
    WEIGHT_CONDITIONS.where(SCALED),
    given=[
        T >= 1,
        Z > 0,
        eq(over_history(abs(u(i))), Z),
        over_history(u(i) ** 2) <= V * Z**2,
        V > 0,
    ],
    example=EXAMPLE.at({T: 4, Z: 4}),
)
def any_finite(p: Proof) -> None:
    """Any T weights, scaled to sum to 1"""
    for body in (_SCALED, _SCALED**2):
        p.use(library.finite_series.at(F=function(i, body), n=T))
    p.calc(over_history(_SCALED)).eq(over_history(abs(u(i))) / Z).eq(1)
    p.calc(over_history(_SCALED**2)).eq(over_history(u(i) ** 2) / Z**2).le(V)
    p.use(library.partial_sum.at(F=function(i, _SCALED), n=T))


_EQUAL = {u: function(i, 1), Z: T, V: 1 / T}
WINDOW = {v: value.where(_EQUAL) for v, value in SCALED.items()} | {V: 1 / T}

window = theorem(
    "weights.window",
    WEIGHT_CONDITIONS.where(WINDOW),
    given=[T >= 1],
    using=any_finite.at(_EQUAL),
    title="A sliding window of T samples",
)

risks_exist = theorem(
    "weights.risks_exist",
    forall(w, proofs.summable(a(i) * risk_at(i, w), i))
    & forall(omega, w, proofs.summable(a(i) * loss(w, omega(i)), i)),
    given=WEIGHTS,
    title="Under the general conditions the weighted risks exist",
)

k = proofs.variable("k", proofs.INTEGER)
c, q, Q, rest = proofs.variables("c q Q rest")
_HALVING = function(i, number("1/2") ** i)
NORMALISED = function(i, u(proofs.maximum(i, 0)) / series(u(i), i))


@theorem(
    "weights.any_endless",
    WEIGHT_CONDITIONS.where({a: NORMALISED}),
    given=[
        n >= 0,
        each(number(0), None, u(i) >= 0),
        proofs.summable(u(i), i),
        proofs.summable(u(i) ** 2, i),
        (0 < Z) & (Z <= series(u(i), i)),
        (0 < Q) & (series(u(i) ** 2, i) <= Q),
        proofs.summable(u(i), i, n) & (series(u(i), i, n) <= rest),
        Q / Z**2 <= V,
        rest / Z <= t,
    ],
    example=EXAMPLE.at({u: _HALVING, Z: 2, Q: 2, rest: 2, V: 1, n: 0}),
)
def any_endless(p: Proof) -> None:
    """Endless weights, scaled by a sum of which only a bound is known"""
    whole = series(u(i), i)
    p.have(whole > 0)
    p.have(series(u(i), i, n) >= 0)
    p.have(forall(i, NORMALISED(i) >= 0), by=forall(i, u(proofs.maximum(i, 0)) >= 0))
    for start, exponent in ((number(0), 1), (n, 1), (number(0), 2)):
        own, scaled = (x if exponent == 1 else x**2 for x in (u(i), NORMALISED(i)))
        value, scale = series(own, i, start), 1 / whole**exponent
        same = p.have(each(start, None, eq(scaled, scale * own) & (scaled >= 0)))
        sequences = {"F": function(i, scaled), "G": function(i, own)}
        p.use(
            library.series_compared.at(sequences, c=scale, d=scale, m=start, low=value, high=value),
            by=same,
        )
    p.have(eq(series(NORMALISED(i), i), 1))
    p.calc(series(NORMALISED(i) ** 2, i)).le(1 / whole**2 * series(u(i) ** 2, i)).le(Q / Z**2).le(V)
    p.calc(series(NORMALISED(i), i, n)).le(1 / whole**1 * series(u(i), i, n)).le(rest / Z).le(t)


_CLAMPED = function(
    i, u(proofs.maximum(0, proofs.minimum(i, T - 1)))
)  # so that it is defined at every lag
_SEEN = added(u(i), number(0), T)
WINDOWED = {v: x.where({u: _CLAMPED, Z: _SEEN}) for v, x in SCALED.items()}


@theorem(
    "weights.any_window",
    WEIGHT_CONDITIONS.where(WINDOWED),
    given=[
        T >= 1,
        each(number(0), T, u(i) >= 0),
        (0 < Z) & (Z <= _SEEN),
        (0 < Q) & (added(u(i) ** 2, number(0), T) <= Q),
        Q / Z**2 <= V,
    ],
    example=EXAMPLE.at({T: 4, Z: 4, Q: 4}),
)
def any_window(p: Proof) -> Lemma:
    """T weights, scaled by a sum of which only a bound is known"""
    p.have(eq(added(abs(_CLAMPED(i)), number(0), T), _SEEN))
    squares = p.calc(added(_CLAMPED(i) ** 2, number(0), T)).eq(added(u(i) ** 2, number(0), T))
    return p.use(any_finite.at(u=_CLAMPED, Z=_SEEN), by=squares.le(Q).le(V * _SEEN**2))


@theorem(
    "weights.largest",
    BELOW_LARGEST.where({largest: sqrt(V)}),
    given=SQUARES_WITHIN_V,
    example=EXAMPLE,
)
def below_root(p: Proof) -> Lemma:
    """No weight exceeds √V"""
    q, squares = p.supposing(k >= 0), function(i, a(i) ** 2)
    parts = [
        q.use(library.partial_sum.at(F=squares, n=k + 1)),
        q.use(rules.sum_term.at(F=squares, m=0, n=k + 1 - 1, k=k)),
    ]
    q.have(a(k) ** 2 <= V, by=parts)
    return q.have(a(k) <= sqrt(V))


_INFLATED = a(i) * (1 + 1 / TAPERED(i))


@theorem(
    "weights.inflated",
    (largest + 1 / ghosts > 0)
    & forall(i, proofs.implies(i >= 0, abs(_INFLATED) <= largest + 1 / ghosts)),
    given=[forall(i, a(i) >= 0), BELOW_LARGEST, ghosts >= 1],
    example=EXAMPLE.at({ghosts: 10, largest: 1}),
)
def inflated(p: Proof) -> Lemma:
    """The ghosts add at most 1/c to the largest weight"""
    p.have((a(0) >= 0) & (a(0) <= largest))
    q = p.supposing(i >= 0)
    q.have((a(i) >= 0) & (a(i) <= largest))
    return q.have(abs(_INFLATED) <= largest + 1 / ghosts)


# On a fixed array, the loss at lag i is a coin that shows 1 with the chance row_mean.
VARIANCE = recent_sum(u(i) ** 2 * (row_mean(cell_loss(w)) * (1 - row_mean(cell_loss(w)))))


@theorem(
    "weights.variance",
    VARIANCE <= V / 4,
    given=[*ROWS, recent_sum(u(i) ** 2) <= V],
    example=EXAMPLE.at({n: 0}),
)
def variance(p: Proof) -> Lemma:
    """The variance of a weighted sum of losses is at most V/4"""
    coin = p.lemma(c**2 * (q * (1 - q)) <= c**2 / 4)
    return p.calc(VARIANCE).le(recent_sum(u(i) ** 2) / 4, by=coin).le(V / 4)
