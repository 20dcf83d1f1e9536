"""What `rederive` needs for a user's weights, which are scaled by a sum that has only bounds."""

from vcforget import library
from vcforget.derivations.general import (
    EXAMPLE,
    ROWS,
    SQUARES_WITHIN_V,
    V,
    a,
    cell_loss,
    recent_sum,
    row_mean,
    t,
    u,
)
from vcforget.derivations.repaired import other_weights
from vcforget.derivations.repaired.definitions import BELOW_LARGEST, WEIGHT_CONDITIONS, T, largest
from vcforget.derivations.repaired.definitions import c as ghosts
from vcforget.derivations.repaired.other_weights import SCALED, Z
from vcforget.derivations.repaired.theorem_a import TAPERED
from vcforget.derivations.setting import i, n, w
from vcforget.library.estimates import added, each
from vcforget.proofs import (
    INTEGER,
    Lemma,
    Proof,
    eq,
    forall,
    function,
    implies,
    maximum,
    minimum,
    number,
    rules,
    series,
    sqrt,
    substitute,
    summable,
    theorem,
    variable,
    variables,
)

k = variable("k", INTEGER)
c, q, Q, rest = variables("c q Q rest")
_HALVING = function(i, number("1/2") ** i)
NORMALISED = function(i, u(maximum(i, 0)) / series(u(i), i))


@theorem(
    "weights.any_endless",
    title="Endless weights, scaled by a sum of which only a bound is known",
    given=[
        n >= 0,
        each(number(0), None, u(i) >= 0),
        summable(u(i), i),
        summable(u(i) ** 2, i),
        (0 < Z) & (Z <= series(u(i), i)),
        (0 < Q) & (series(u(i) ** 2, i) <= Q),
        summable(u(i), i, n) & (series(u(i), i, n) <= rest),
        Q / Z**2 <= V,
        rest / Z <= t,
    ],
    claim=substitute(WEIGHT_CONDITIONS, {a: NORMALISED}),
    example=EXAMPLE.at({u: _HALVING, Z: 2, Q: 2, rest: 2, V: 1, n: 0}),
)
def any_endless(p: Proof) -> None:
    whole = series(u(i), i)
    p.have(whole > 0)
    p.have(series(u(i), i, n) >= 0)
    p.have(forall(i, NORMALISED(i) >= 0), by=forall(i, u(maximum(i, 0)) >= 0))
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


_CLAMPED = function(i, u(maximum(0, minimum(i, T - 1))))  # so that it is defined at every lag
_SEEN = added(u(i), number(0), T)
WINDOWED = {v: substitute(x, {u: _CLAMPED, Z: _SEEN}) for v, x in SCALED.items()}


@theorem(
    "weights.any_window",
    title="T weights, scaled by a sum of which only a bound is known",
    given=[
        T >= 1,
        each(number(0), T, u(i) >= 0),
        (0 < Z) & (Z <= _SEEN),
        (0 < Q) & (added(u(i) ** 2, number(0), T) <= Q),
        Q / Z**2 <= V,
    ],
    claim=substitute(WEIGHT_CONDITIONS, WINDOWED),
    example=EXAMPLE.at({T: 4, Z: 4, Q: 4}),
)
def any_window(p: Proof) -> Lemma:
    p.have(eq(added(abs(_CLAMPED(i)), number(0), T), _SEEN))
    squares = p.calc(added(_CLAMPED(i) ** 2, number(0), T)).eq(added(u(i) ** 2, number(0), T))
    return p.use(
        other_weights.any_finite.at(u=_CLAMPED, Z=_SEEN), by=squares.le(Q).le(V * _SEEN**2)
    )


@theorem(
    "weights.largest",
    title="No weight exceeds √V",
    given=SQUARES_WITHIN_V,
    claim=substitute(BELOW_LARGEST, {largest: sqrt(V)}),
    example=EXAMPLE,
)
def below_root(p: Proof) -> Lemma:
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
    title="The ghosts add at most 1/c to the largest weight",
    given=[forall(i, a(i) >= 0), BELOW_LARGEST, ghosts >= 1],
    claim=(largest + 1 / ghosts > 0)
    & forall(i, implies(i >= 0, abs(_INFLATED) <= largest + 1 / ghosts)),
    example=EXAMPLE.at({ghosts: 10, largest: 1}),
)
def inflated(p: Proof) -> Lemma:
    p.have((a(0) >= 0) & (a(0) <= largest))
    q = p.supposing(i >= 0)
    q.have((a(i) >= 0) & (a(i) <= largest))
    return q.have(abs(_INFLATED) <= largest + 1 / ghosts)


# On a fixed array, the loss at lag i is a coin that shows 1 with the chance row_mean.
VARIANCE = recent_sum(u(i) ** 2 * (row_mean(cell_loss(w)) * (1 - row_mean(cell_loss(w)))))


@theorem(
    "weights.variance",
    title="The variance of a weighted sum of losses is at most V/4",
    given=[*ROWS, recent_sum(u(i) ** 2) <= V],
    claim=VARIANCE <= V / 4,
    example=EXAMPLE.at({n: 0}),
)
def variance(p: Proof) -> Lemma:
    coin = p.lemma(c**2 * (q * (1 - q)) <= c**2 / 4)
    return p.calc(VARIANCE).le(recent_sum(u(i) ** 2) / 4, by=coin).le(V / 4)
