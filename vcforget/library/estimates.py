"""Two-sided bounds on sums: `telescoping`, `sum_compared`, and the integral test `power_series`."""

from vcforget.library import functions
from vcforget.library.symbols import SEQUENCE, F, G, c, i, m, n, s
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    log,
    ne,
    rules,
    series,
    summable,
    theorem,
    total,
    variables,
)

below, above = variables("below above", SEQUENCE)
b, d, q, power, low, high = variables("b d q p low high")
_ZERO = function(i, 0)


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


_BETWEEN_FALLS = (_fall(below) <= F(i)) & (F(i) <= _fall(above))


@theorem(
    "sums.telescoping",
    title="A sum whose terms lie between the falls of two sequences",
    given=[m <= n, each(m, None, _BETWEEN_FALLS)],
    claim=within(F(i), m, n, below(m) - below(n), above(m) - above(n)),
)
def telescoping(p: Proof) -> Lemma:
    step = [rules.sum_next.at(F=F, m=m, n=n - 1), each(m, None, _BETWEEN_FALLS)]
    return p.induction(p.goal, n, m, base=rules.sum_empty, step=step)


@theorem(
    "sums.geometric",
    title="A series whose terms have a constant ratio",
    given=[abs(q) < 1, each(m, None, eq(F(i + 1), q * F(i)))],
    claim=within(F(i), m, None, F(m) / (1 - q), F(m) / (1 - q)),
)
def geometric_series(p: Proof) -> Lemma:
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
)
def sum_compared(p: Proof) -> None:
    _compare(p, n)


@theorem(
    "sums.series_compared",
    title="The same for a series, which therefore converges",
    given=_compared(None),
    claim=within(F(i), m, None, c * low, d * high),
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
        below_mixed = gentle.have(exp(mean) <= mixed, by=functions.convexity)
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
