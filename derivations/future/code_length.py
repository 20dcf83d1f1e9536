"""The bound of minimum description length: Hoeffding, Kraft and a union over every code word."""

from vcforget.derivations import lemmas
from vcforget.derivations.future import real_losses, statements
from vcforget.derivations.future.definitions import (
    CODE,
    CODE_WIDTH,
    EXAMPLE,
    IN_USE,
    KRAFT_TERM,
    SOME_WORD_FAILS,
    WORD_FAILS,
    b,
    bits,
    real,
    theorem,
)
from vcforget.derivations.general import (
    DEVIATION,
    SAMPLES,
    SEQUENCE,
    SHORTFALL,
    SIGN,
    SQUARES_WITHIN_V,
    WEIGHTS,
    Pr,
    V,
    a,
    listed,
)
from vcforget.derivations.repaired import forgetting
from vcforget.derivations.repaired.concentration import events, paths
from vcforget.derivations.repaired.definitions import exponential, g, hoeffding_exponent
from vcforget.derivations.setting import CONFIDENCE, HALF, delta, i, omega
from vcforget.proofs import (
    FALSE,
    INTEGER,
    Lemma,
    Proof,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    minimum,
    number,
    rules,
    series,
    summable,
    total,
    variable,
)

c, share = variable("c"), variable("q", SEQUENCE, "a bound on the chance of each event")
_SOME = exists(g, (g >= 0) & events(g, omega))
_RARE = forall(g, paths.Pr(events(g, omega)) <= share(g))
_IMPOSSIBLE_IF_SMALL = forall(g, omega, implies(events(g, omega), c * share(g) >= 1))


@theorem(
    "code.union",
    title="The union bound over a sequence of events, of which finitely many can happen",
    given=[forall(g, share(g) >= 0), summable(share(g), g), c > 0, _RARE, _IMPOSSIBLE_IF_SMALL],
    claim=paths.Pr(_SOME) <= series(share(g), g),
    example=EXAMPLE.at(
        {events: function(g, omega, FALSE), paths.law: SAMPLES, c: 1, share: function(g, HALF**g)}
    ),
)
def union(p: Proof) -> Lemma:
    # A mean passes only through a series with summable coefficients. These are 1 where it matters.
    cap, which = p.define("cap", function(g, minimum(1, c * share(g)))), variable("which", INTEGER)
    p.have(summable(cap(g), g), by=rules.series_dominated.at(G=function(g, c * share(g))))
    p.have(forall(g, (cap(g) >= 0) & (cap(g) <= 1)))
    count = series(cap(g) * indicator(events(g, omega)), g)
    q = p.supposing(_SOME)
    q.obtain(which, by=_SOME)
    one = q.use(lemmas.single_term.at(j=which, c=1))
    counted = q.calc(1).eq(series(indicator(eq(g, which)) * 1, g), by=one)
    counted = counted.le(count, by=q.have(_IMPOSSIBLE_IF_SMALL).at(g=which))
    return (
        p.calc(paths.Pr(_SOME))
        .le(paths.E(count), by=[counted, count >= 0])
        .eq(series(cap(g) * paths.Pr(events(g, omega)), g), by=rules.expectation_series)
        .le(series(share(g), g), by=_RARE)
    )


_ALLOWANCE, _FAILS = delta * HALF**b, real(DEVIATION) > CODE_WIDTH
_GENERAL = (*WEIGHTS, *SQUARES_WITHIN_V, SIGN, *CONFIDENCE)


@theorem(
    "code.word",
    title="A member with b bits fails with chance δ/2^b at most, and never if b is large",
    given=[*_GENERAL, b >= 0],
    claim=(Pr(_FAILS) <= _ALLOWANCE) & implies(_FAILS, exp(2 / V) * _ALLOWANCE >= 1),
)
def word(p: Proof) -> Lemma:
    exponent = log(delta) - b * log(2)
    p.have((CODE_WIDTH > 0) & eq(hoeffding_exponent(CODE_WIDTH), exponent))
    in_bits = p.have(eq(exp(exponent), _ALLOWANCE))
    p.calc(Pr(_FAILS)).le(exp(exponent), by=real_losses.hoeffding).eq(_ALLOWANCE, by=in_bits)
    q = p.supposing(_FAILS)
    narrow = q.have(
        CODE_WIDTH < 1,
        by=[real_losses.cutoff.at(n=0), eq(real(total(a(i) * SHORTFALL, i, 0, number(0) - 1)), 0)],
    )
    large = q.calc(1).le(exp(2 / V + exponent), by=[narrow, 2 / V + exponent >= 0])
    return large.eq(exp(2 / V) * exp(exponent)).eq(exp(2 / V) * _ALLOWANCE, by=in_bits)


@theorem(
    "code.any_weights",
    title="The code-length bound for any weights",
    given=[*_GENERAL, *CODE],
    claim=SOME_WORD_FAILS <= delta,
)
def any_weights(p: Proof) -> Lemma:
    fails, allowed = IN_USE & WORD_FAILS, delta * KRAFT_TERM
    q = p.supposing(IN_USE)
    own = q.use(word.at(w=listed(g), b=bits(g)))
    in_use, unused = q.have(Pr(fails) <= Pr(WORD_FAILS)), p.supposing(~IN_USE).have(Pr(fails) <= 0)
    p.have(summable(allowed, g), by=rules.series_dominated.at(G=function(g, KRAFT_TERM)))
    return (
        p.calc(SOME_WORD_FAILS)
        .le(Pr(exists(g, (g >= 0) & fails)))
        .le(series(allowed, g), by=[union.at(c=exp(2 / V)), own, in_use, unused])
        .eq(delta * series(KRAFT_TERM, g))
        .le(delta)
    )


@statements.code_length.proof
def code_length(p: Proof) -> Lemma:
    p.use(forgetting.conditions.at(n=0))
    return any_weights.at(exponential())
