"""The chance of an event: `markov`, `chebyshev`, `chernoff` and `union`, under any law."""

from vcforget.library.means import X, terms
from vcforget.library.moments import (
    bias_variance,
    finite_from_square,
    moment_about,
    variance,
)
from vcforget.library.series import single_term
from vcforget.library.symbols import (
    SEQUENCE,
    E,
    Pr,
    Var,
    always,
    c,
    finite,
    i,
    k,
    m,
    n,
    over,
    s,
    t,
    x,
    z,
)
from vcforget.proofs import (
    FALSE,
    INTEGER,
    POINT,
    PROPOSITION,
    REAL,
    Lemma,
    Proof,
    all_of,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    largest,
    minimum,
    number,
    rules,
    section,
    series,
    summable,
    tagged,
    theorem,
    total,
    variable,
)

markov = theorem(
    "probability.markov",
    Pr(X(z) >= x) <= E(X(z)) / x,
    given=[finite(X(z)), always(X(z) >= 0), x > 0],
    title="Markov's inequality",
)
tagged(markov)
f = variable("f", (REAL, REAL), "a function, such as a power")
_IMAGE, _SIZE_REACHED = f(X(z)), abs(X(z)) >= t


@tagged
@theorem(
    "probability.markov_extended",
    Pr(_SIZE_REACHED) <= c / f(t),
    given=[
        *(E(_IMAGE) <= c, finite(_IMAGE), always(_IMAGE >= 0), f(t) > 0),
        always(implies(_SIZE_REACHED, _IMAGE >= f(t))),
    ],
)
def markov_extended(p: Proof) -> Lemma:
    """The same for a function that grows with the size, as for a higher moment"""
    chance = p.calc(Pr(_SIZE_REACHED)).le(Pr(_IMAGE >= f(t)))
    return chance.le(E(_IMAGE) / f(t), by=markov).le(c / f(t))


with section(given=[finite((X(z) - c) ** 2), t > 0]):

    @tagged
    @theorem("probability.chebyshev", Pr(abs(X(z) - c) >= t) <= E((X(z) - c) ** 2) / t**2)
    def chebyshev(p: Proof) -> Lemma:
        """Chebyshev's inequality, about the mean or any other centre"""
        chance = p.calc(Pr(abs(X(z) - c) >= t)).le(Pr((X(z) - c) ** 2 >= t**2))
        return chance.le(E((X(z) - c) ** 2) / t**2, by=markov)


v = variable("v", meaning="a bound on the variance")


@tagged
@theorem(
    "probability.cantelli",
    Pr(X(z) - c >= t) <= v / (v + t**2),
    given=[finite(X(z) ** 2), eq(E(X(z)), c), Var(X(z)) <= v, t > 0],
)
def cantelli(p: Proof) -> Lemma:
    """Cantelli's inequality, for one tail"""
    p.use(finite_from_square)
    p.use(variance)
    p.have(Var(X(z)) >= 0)
    p.have(v >= 0)
    centre, reach = c - v / t, t + v / t
    p.use(moment_about.at(c=centre))
    return (
        p.calc(Pr(X(z) - c >= t))
        .le(Pr(abs(X(z) - centre) >= reach))
        .le(E((X(z) - centre) ** 2) / reach**2, by=chebyshev)
        .le((v + (v / t) ** 2) / reach**2, by=bias_variance)
        .eq(v / (v + t**2))
    )


@tagged
@theorem(
    "probability.chernoff",
    Pr(X(z) >= t) <= E(exp(s * X(z))) / exp(s * t),
    given=[finite(exp(s * X(z))), s >= 0],
)
def chernoff(p: Proof) -> Lemma:
    """Chernoff's bound"""
    chance = p.calc(Pr(X(z) >= t)).le(Pr(exp(s * X(z)) >= exp(s * t)))
    return chance.le(E(exp(s * X(z))) / exp(s * t), by=markov)


events = variable("events", (INTEGER, POINT, PROPOSITION), "a list of events")
_SOME = function(m, n, exists(i, all_of(m <= i, i <= n, events(i, z))))


@tagged
@theorem("probability.union_range", Pr(_SOME(m, n)) <= over(Pr(events(i, z))), given=m <= n + 1)
def union_range(p: Proof) -> Lemma:
    """The union bound, over the events from m to n of a list that is fixed in advance"""
    count = over(indicator(events(i, z)))
    counted = p.have(implies(_SOME(m, n), count >= 1), by=rules.sum_term.at(k=i))
    chance = p.calc(Pr(_SOME(m, n))).le(E(count), by=[counted, count >= 0])
    return chance.eq(over(Pr(events(i, z))), by=rules.expectation_sum)


_TOP = largest(terms(i, z), i, m, n)


@tagged
@theorem(
    "probability.union_maximum",
    (Pr(_TOP >= t) <= over(Pr(terms(i, z) >= t))) & (Pr(_TOP > t) <= over(Pr(terms(i, z) > t))),
    given=m <= n,
)
def union_maximum(p: Proof) -> None:
    """The union bound, for the largest of some variables"""
    for is_large in (function(x, x >= t), function(x, x > t)):
        some = exists(i, all_of(m <= i, i <= n, is_large(terms(i, z))))
        q = p.supposing(is_large(_TOP))
        q.obtain(k, by=rules.largest_attained.at(F=function(i, terms(i, z))))
        chance = p.calc(Pr(is_large(_TOP))).le(Pr(some), by=q.have(some, choosing={i: k}))
        chance.le(over(Pr(is_large(terms(i, z)))), by=union_range)
    p.have(p.goal)


union = theorem(
    "probability.union",
    Pr(_SOME(0, n - 1)) <= total(Pr(events(i, z)), i, 0, n - 1),
    given=n >= 0,
    title="The union bound, over the first n events of such a list",
    using=union_range,
)

share = variable("q", SEQUENCE, "a bound on the chance of each event")
_ANY = exists(i, (i >= 0) & events(i, z))
_RARE = forall(i, Pr(events(i, z)) <= share(i))
_IMPOSSIBLE_IF_SMALL = forall(i, z, implies(events(i, z), c * share(i) >= 1))


@theorem(
    "code.union",
    given=[forall(i, share(i) >= 0), summable(share(i), i), c > 0, _RARE, _IMPOSSIBLE_IF_SMALL],
    claim=Pr(_ANY) <= series(share(i), i),
    example={events: function(i, z, FALSE), c: 1, share: function(i, number("1/2") ** i)},
)
def union_series(p: Proof) -> Lemma:
    """The union bound over a sequence of events, of which finitely many can happen"""
    # A mean passes only through a series with summable coefficients. These are 1 where it matters.
    cap, which = p.define("cap", function(i, minimum(1, c * share(i)))), variable("which", INTEGER)
    p.have(summable(cap(i), i), by=rules.series_dominated.at(G=function(i, c * share(i))))
    p.have(forall(i, (cap(i) >= 0) & (cap(i) <= 1)))
    count = series(cap(i) * indicator(events(i, z)), i)
    q = p.supposing(_ANY)
    q.obtain(which, by=_ANY)
    one = q.use(single_term.at(j=which, c=1))
    counted = q.calc(1).eq(series(indicator(eq(i, which)) * 1, i), by=one)
    counted = counted.le(count, by=_IMPOSSIBLE_IF_SMALL)
    return (
        p.calc(Pr(_ANY))
        .le(E(count), by=[counted, count >= 0])
        .eq(series(cap(i) * Pr(events(i, z)), i), by=rules.expectation_series)
        .le(series(share(i), i), by=_RARE)
    )
