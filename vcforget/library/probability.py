"""The chance of an event: `markov`, `chebyshev`, `chernoff` and `union`, under any law."""

from vcforget.library.series import single_term
from vcforget.library.symbols import SEQUENCE, c, i, m, n, one, over, s, t, x, z
from vcforget.proofs import (
    FALSE,
    INTEGER,
    POINT,
    PROPOSITION,
    REAL,
    Lemma,
    Proof,
    all_of,
    bounded,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    minimum,
    number,
    rules,
    section,
    series,
    summable,
    theorem,
    total,
    variable,
)

X = variable("X", (POINT, REAL), "a function of the sample")
E, Pr = one.E, one.Pr

with section(given=bounded(X(z), z)):
    markov = theorem(
        "probability.markov",
        Pr(X(z) >= x) <= E(X(z)) / x,
        given=[forall(z, X(z) >= 0), x > 0],
        title="Markov's inequality",
    )

    @theorem(
        "probability.chebyshev",
        Pr(abs(X(z) - c) >= t) <= E((X(z) - c) ** 2) / t**2,
        given=t > 0,
        title="Chebyshev's inequality, about the mean or any other centre",
    )
    def chebyshev(p: Proof) -> Lemma:
        chance = p.calc(Pr(abs(X(z) - c) >= t)).le(Pr((X(z) - c) ** 2 >= t**2))
        return chance.le(E((X(z) - c) ** 2) / t**2, by=markov)

    @theorem(
        "probability.chernoff",
        Pr(X(z) >= t) <= E(exp(s * X(z))) / exp(s * t),
        given=s >= 0,
        title="Chernoff's bound",
    )
    def chernoff(p: Proof) -> Lemma:
        chance = p.calc(Pr(X(z) >= t)).le(Pr(exp(s * X(z)) >= exp(s * t)))
        return chance.le(E(exp(s * X(z))) / exp(s * t), by=markov)

    @theorem(
        "probability.chernoff_tails",
        (Pr(X(z) >= t) <= exp(c - s * t)) & (Pr(abs(X(z)) >= t) <= 2 * exp(c - s * t)),
        given=[s >= 0, E(exp(s * X(z))) <= exp(c), E(exp(-s * X(z))) <= exp(c)],
        title="Both tails, from a bound on the generating function at s and −s",
    )
    def chernoff_tails(p: Proof) -> None:
        for side in (X(z), -X(z)):
            p.have(E(exp(s * side)) <= exp(c), by=eq(E(exp(s * -X(z))), E(exp(-s * X(z)))))
            tail = p.calc(Pr(side >= t)).le(E(exp(s * side)) / exp(s * t), by=chernoff)
            tail.le(exp(c) / exp(s * t)).eq(exp(c - s * t))
        p.have(Pr(abs(X(z)) >= t) <= Pr(X(z) >= t) + Pr(-X(z) >= t))


events = variable("events", (INTEGER, POINT, PROPOSITION), "a list of events")
_SOME = function(m, n, exists(i, all_of(m <= i, i <= n, events(i, z))))


@theorem(
    "probability.union_range",
    Pr(_SOME(m, n)) <= over(Pr(events(i, z))),
    given=m <= n + 1,
    title="The union bound, over the events from m to n of a list that is fixed in advance",
)
def union_range(p: Proof) -> Lemma:
    count = over(indicator(events(i, z)))
    counted = p.have(implies(_SOME(m, n), count >= 1), by=rules.sum_term.at(k=i))
    chance = p.calc(Pr(_SOME(m, n))).le(E(count), by=[counted, count >= 0])
    return chance.eq(over(Pr(events(i, z))), by=rules.expectation_sum)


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
    title="The union bound over a sequence of events, of which finitely many can happen",
    given=[forall(i, share(i) >= 0), summable(share(i), i), c > 0, _RARE, _IMPOSSIBLE_IF_SMALL],
    claim=Pr(_ANY) <= series(share(i), i),
    example={events: function(i, z, FALSE), c: 1, share: function(i, number("1/2") ** i)},
)
def union_series(p: Proof) -> Lemma:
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
