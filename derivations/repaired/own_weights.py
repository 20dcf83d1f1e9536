"""What `rederive` needs for a user's weights: bounds on sums, and weights scaled by such a sum."""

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
from vcforget.proofs import (
    INTEGER,
    REAL,
    Lemma,
    Proof,
    Term,
    Witness,
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    log,
    maximum,
    minimum,
    ne,
    number,
    rules,
    series,
    sqrt,
    substitute,
    summable,
    theorem,
    total,
    variables,
)

F, G, below, above = variables("F G below above", (INTEGER, REAL))
m, k = variables("m k", INTEGER)
b, c, d, q, s, power, low, high, Q, rest = variables("b c d q s p low high Q rest")
_ZERO, _HALVING = function(i, 0), function(i, number("1/2") ** i)
_NOTHING = Witness(
    dict.fromkeys((F, G, below, above), _ZERO) | dict.fromkeys((m, k, n, c, d, q, low, high), 0)
)


def added(summand: Term, start: Term, end: Term | None) -> Term:
    """The sum from `start` to just before `end`, or with no end."""
    return series(summand, i, start) if end is None else total(summand, i, start, end - 1)


def within(summand: Term, start: Term, end: Term | None, least: Term, most: Term) -> Term:
    whole, converges = added(summand, start, end), [summable(summand, i, start)] * (end is None)
    return all_of(*converges, least <= whole, whole <= most)


def each(start: Term, end: Term | None, claim: Term) -> Term:
    return forall(i, implies(all_of(start <= i, *([] if end is None else [i < end])), claim))


def _fall(sequence: Term) -> Term:
    return sequence(i) - sequence(i + 1)


@theorem(
    "sums.split",
    title="A sum in two parts",
    given=[m <= k, k <= n],
    claim=eq(added(F(i), m, n), added(F(i), m, k) + added(F(i), k, n)),
    example=_NOTHING,
)
def split(p: Proof) -> Lemma:
    longer = [rules.sum_next.at(F=F, m=start, n=n - 1) for start in (m, k)]
    return p.induction(p.goal, n, k, base=rules.sum_empty, step=longer)


_BETWEEN_FALLS = (_fall(below) <= F(i)) & (F(i) <= _fall(above))


@theorem(
    "sums.telescoping",
    title="A sum whose terms lie between the falls of two sequences",
    given=[m <= n, each(m, None, _BETWEEN_FALLS)],
    claim=within(F(i), m, n, below(m) - below(n), above(m) - above(n)),
    example=_NOTHING,
)
def telescoping(p: Proof) -> Lemma:
    falls = p.have(each(m, None, _BETWEEN_FALLS))
    step = [rules.sum_next.at(F=F, m=m, n=n - 1), falls]
    return p.induction(p.goal, n, m, base=rules.sum_empty, step=step)


@theorem(
    "sums.geometric",
    title="A series whose terms have a constant ratio",
    given=[abs(q) < 1, each(m, None, eq(F(i + 1), q * F(i)))],
    claim=within(F(i), m, None, F(m) / (1 - q), F(m) / (1 - q)),
    example=_NOTHING,
)
def geometric(p: Proof) -> Lemma:
    return p.use(rules.geometric_series)


def _compared(end: Term | None) -> list[Term]:
    between = all_of(0 <= F(i), c * G(i) <= F(i), F(i) <= d * G(i))
    return [c >= 0, d >= 0, each(m, end, between), within(G(i), m, end, low, high)]


def _compare(p: Proof, end: Term | None) -> None:
    p.calc(c * low).le(c * added(G(i), m, end)).le(added(F(i), m, end))
    p.calc(added(F(i), m, end)).le(d * added(G(i), m, end)).le(d * high)


@theorem(
    "sums.compared",
    title="A sum whose terms lie between two multiples of another's",
    given=[m <= n, *_compared(n)],
    claim=within(F(i), m, n, c * low, d * high),
    example=_NOTHING,
)
def sum_compared(p: Proof) -> None:
    _compare(p, n)


@theorem(
    "sums.series_compared",
    title="The same for a series, which therefore converges",
    given=_compared(None),
    claim=within(F(i), m, None, c * low, d * high),
    example=_NOTHING,
)
def series_compared(p: Proof) -> None:
    zero = p.use(rules.geometric_series.at(F=_ZERO, q=0, m=m))
    p.use(rules.series_linear.at(F=G, G=_ZERO, c=d, m=m), by=zero)
    p.use(rules.series_dominated.at(F=F, G=function(i, d * G(i) + 0), m=m))
    _compare(p, None)


_VANISHING = all_of(0 <= below(i), below(i) <= above(i), above(i) * i <= c)


@theorem(
    "sums.telescoping_series",
    title="A series whose terms lie between the falls of two sequences that vanish",
    given=[m >= 0, each(m, None, all_of(0 <= F(i), _BETWEEN_FALLS, _VANISHING))],
    claim=within(F(i), m, None, below(m), above(m)),
    example=_NOTHING,
)
def telescoping_series(p: Proof) -> None:
    for sequence in (below, above):
        falls, rising = function(i, _fall(sequence)), function(i, -sequence(i))
        p.use(rules.series_telescoping.at(F=falls, G=rising, m=m, k=m, c=c))
    p.use(rules.series_dominated.at(F=F, G=function(i, _fall(above)), m=m))
    p.calc(below(m)).eq(series(_fall(below), i, m)).le(series(F(i), i, m))
    p.calc(series(F(i), i, m)).le(series(_fall(above), i, m)).eq(above(m))


DECAY = function(i, (b + s * i) ** -power)
AREA = function(i, (b + s * i) * DECAY(i) / (s * (power - 1)))  # the integral of DECAY from i on
INTEGRAL_TEST = within(DECAY(i), m, None, AREA(m), AREA(m) + DECAY(m))


@theorem(
    "sums.power_step",
    title="One step of the integral test for a power",
    given=[b > 0, s > 0, power > 0, ne(power, 1), i >= 0],
    claim=(DECAY(i + 1) <= _fall(AREA)) & (_fall(AREA) <= DECAY(i)),
)
def power_step(p: Proof) -> None:
    y, z = variables("y z")
    old, new = ((1 - power) * log(end) for end in (y, z))
    rise, fall = log(z) - log(y), (y * y**-power - z * z**-power) / (power - 1)
    between = ((z - y) * z**-power <= fall) & (fall <= (z - y) * y**-power)
    ends = p.supposing(y > 0, z > y)

    steep = ends.supposing(power > 1)
    chords = [rules.log_concave.at(x=y, y=z), rules.log_concave.at(x=z, y=y)]
    tangents = [rules.exp_convex.at(x=old, y=new), rules.exp_convex.at(x=new, y=old)]
    drop = (exp(old) - exp(new)) / (power - 1)
    steep.have(((z - y) / z <= rise) & (rise <= (z - y) / y), by=chords)
    steep.have((exp(new) * rise <= drop) & (drop <= exp(old) * rise), by=tangents)
    steep.have(eq(y * y**-power, exp(old)) & eq(z * z**-power, exp(new)))

    gentle = ends.supposing(power < 1)
    for one, other in ((y, z), (z, y)):
        mean, mixed = (1 - power) * log(one) + power * log(other), (1 - power) * one + power * other
        below_mixed = gentle.have(exp(mean) <= mixed, by=library.convexity)
        gentle.calc(one * one**-power).eq(exp(mean) * other**-power).le(
            mixed * other**-power, by=below_mixed
        )

    both = ends.have(between, by=[steep.have(between), gentle.have(between)])
    p.use(both.at(y=b + s * i, z=b + s * (i + 1)))


@theorem(
    "sums.power_series",
    title="The integral test for a power of at least 2",
    given=[b > 0, s > 0, power >= 2, m >= 0],
    claim=INTEGRAL_TEST,
)
def power_series(p: Proof) -> Lemma:
    y, peak = b + s * i, b ** (2 - power)
    q = p.supposing(i >= 0)
    q.have(y > 0)
    q.have(DECAY(i) > 0)
    q.calc(y**2 * DECAY(i)).eq(y ** (2 - power)).le(peak)
    most = peak / s**2 + peak / (s * b)
    vanishes = q.have((0 <= AREA(i)) & ((AREA(i) + DECAY(i)) * i <= most))
    above = function(i, AREA(i) + DECAY(i))
    return p.use(
        telescoping_series.at(F=DECAY, below=AREA, above=above, c=most), by=[power_step, vanishes]
    )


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
        sequences = {F: function(i, scaled), G: function(i, own)}
        p.use(
            series_compared.at(sequences, c=scale, d=scale, m=start, low=value, high=value), by=same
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
