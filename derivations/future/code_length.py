"""The bound of minimum description length: Hoeffding, Kraft and a union over every code word."""

from vcforget.derivations import lemmas
from vcforget.derivations.future import real_losses
from vcforget.derivations.future.thresholds import EXAMPLE, real
from vcforget.derivations.general import (
    DEVIATION,
    SAMPLES,
    SIGN,
    SQUARES_WITHIN_V,
    WEIGHTS,
    V,
    chance,
    listed,
    theorem,
)
from vcforget.derivations.repaired import forgetting
from vcforget.derivations.repaired.concentration import events, paths
from vcforget.derivations.setting import CONFIDENCE, HALF, RATE, delta, omega, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    TRUE,
    eq,
    exists,
    exp,
    expect,
    forall,
    function,
    implies,
    indicator,
    log,
    minimum,
    series,
    sqrt,
    summable,
)
from vcforget.kernel.sorts import BOOL, INT, SEQUENCE
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.tactics.lemmas import axiom, exp_sign
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

g, c, share = variable("g", INT), variable("c"), variable("q", SEQUENCE)
_HAPPENS = indicator(events(g, omega))
_SOME = exists(g, (g >= 0) & events(g, omega))
_RARE = forall(g, expect(paths, omega, _HAPPENS) <= share(g))
_IMPOSSIBLE_IF_SMALL = forall(g, forall(omega, implies(events(g, omega), c * share(g) >= 1)))


@theorem(
    "code.union",
    "The union bound over a sequence of events, of which finitely many can happen",
    given=[forall(g, share(g) >= 0), summable(share(g), g), c > 0, _RARE, _IMPOSSIBLE_IF_SMALL],
    claim=expect(paths, omega, indicator(_SOME)) <= series(share(g), g),
    example=EXAMPLE.but(
        {events: function(g, function(omega, FALSE)), paths: SAMPLES, c: 1}
        | {share: function(g, term(HALF) ** g)}
    ),
)
def union(p: Proof) -> Fact:
    # A mean passes only through a series with summable coefficients. These are 1 where it matters.
    cap = function(g, minimum(1, c * share(g)))
    scaled = p.have(summable(c * share(g), g))
    converges = p.use(axiom("series_dominated", F=cap, G=function(g, c * share(g)), m=0), scaled)
    p.keep(converges, p.have(forall(g, (cap(g) >= 0) & (cap(g) <= 1))))
    count, which = series(cap(g) * _HAPPENS, g), variable("which", INT)
    q = p.supposing(_SOME)
    q.take(_SOME, which)
    one = q.use(lemmas.single_term(j=which, c=1))
    whole = instance(_IMPOSSIBLE_IF_SMALL, which, omega)
    above = q.have(one.claim.args[1].args[0] <= count, one, whole, by=termwise)
    counted = q.conclude(q.have(count >= 1, above, one))
    terms = function(g, function(omega, _HAPPENS))
    return (
        p.calc(expect(paths, omega, indicator(_SOME)))
        .le(expect(paths, omega, count), counted, p.have(count >= 0, by=termwise), by=termwise)
        .eq(
            series(cap(g) * expect(paths, omega, _HAPPENS), g),
            axiom("expectation_series", law=paths, G=cap, T=terms, m=0),
        )
        .le(series(share(g), g), instance(_RARE, g), by=termwise)
    ).fact


b = variable("b")
WIDTH = sqrt(V * (b * log(2) - log(delta)) / 2)
_ALLOWANCE, _FAILS = delta * term(HALF) ** b, real(DEVIATION) > WIDTH
_GENERAL = (*WEIGHTS, *SQUARES_WITHIN_V, SIGN, *CONFIDENCE)


@theorem(
    "code.word",
    "A member with b bits fails with chance δ/2^b at most, and never if b is large",
    given=[*_GENERAL, b >= 0],
    claim=(chance(_FAILS) <= _ALLOWANCE) & implies(_FAILS, exp(2 / V) * _ALLOWANCE >= 1),
    example=EXAMPLE.but({b: 1}),
)
def word(p: Proof) -> list[Fact]:
    root = p.have((WIDTH > 0) & eq(WIDTH**2, WIDTH.args[0]) & (V > 0))
    tail = p.use(real_losses.hoeffding(y=WIDTH), root)
    exponent = tail.claim.args[1].args[0]
    solved = p.have(eq(exponent, log(delta) - b * log(2)), root, by=in_isolation)
    in_bits = p.have(eq(exp(solved.claim.args[1]), _ALLOWANCE))
    equal = p.have(eq(exp(exponent), _ALLOWANCE), solved, in_bits)
    none = p.use(real_losses.cutoff(n=0))
    nothing = none.claim.args[0].args[0].args[1]
    empty = axiom("sum_empty", F=nothing.args[0], m=0, n=nothing.args[2])
    q = p.supposing(_FAILS)
    narrow = q.have(WIDTH < 1, none, empty)
    positive = q.have(2 / V + exponent >= 0, narrow, root, by=in_isolation)
    product = [axiom("exp_sum", x=2 / V, y=exponent), exp_sign(x=2 / V + exponent)]
    return [tail, equal, q.have(exp(2 / V) * _ALLOWANCE >= 1, positive, equal, *product)]


# Word g, if the code uses it, has bits(g) bits and stands for the member listed(g).
bits, used = variable("bits", SEQUENCE), variable("used", (INT, BOOL))
_IN_USE = (g >= 0) & used(g)
_KRAFT_TERM = indicator(used(g)) * term(HALF) ** bits(g)
CODE = (
    forall(g, implies(_IN_USE, bits(g) >= 0)),
    summable(_KRAFT_TERM, g),
    series(_KRAFT_TERM, g) <= 1,
)
_WORD_FAILS = substitute(_FAILS, {w: listed(g), b: bits(g)})
_SOME_FAILS = exists(g, _IN_USE & _WORD_FAILS)
SOME_WORD_FAILS = chance(_SOME_FAILS)
_UNARY = EXAMPLE.but({bits: function(g, g + 1), used: function(g, TRUE), g: 0})


@theorem(
    "code.any_weights",
    "The code-length bound for any weights",
    given=[*_GENERAL, *CODE],
    claim=SOME_WORD_FAILS <= delta,
    example=_UNARY,
)
def any_weights(p: Proof) -> Fact:
    fails, allowed = _IN_USE & _WORD_FAILS, delta * _KRAFT_TERM
    q = p.supposing(_IN_USE)
    own = q.use(word(w=listed(g), b=bits(g)), instance(CODE[0], g))
    same = q.have(chance(fails) <= chance(_WORD_FAILS), by=termwise)
    never = p.supposing(~_IN_USE).have(chance(fails) <= 0, by=termwise)
    rule = union(
        law=SAMPLES,
        events=function(g, function(omega, fails)),
        q=function(g, allowed),
        c=exp(2 / V),
    )
    converges = p.use(
        axiom("series_dominated", F=function(g, allowed), G=function(g, _KRAFT_TERM), m=0)
    )
    rare = p.use(rule, own, same, never, converges)
    regrouped = p.for_some(_SOME_FAILS, exists(g, (g >= 0) & fails))
    return (
        p.calc(SOME_WORD_FAILS)
        .le(rare.claim.args[0], regrouped, by=termwise)
        .le(series(allowed, g), rare)
        .eq(delta * series(_KRAFT_TERM, g), converges, by=termwise)
        .le(delta)
    ).fact


def width() -> Term:
    return substitute(WIDTH, forgetting.exponential())


@theorem(
    "future.code_length",
    "The code-length bound, for losses between 0 and 1",
    given=[*RATE, *CONFIDENCE, SIGN, *CODE],
    claim=lambda: substitute(SOME_WORD_FAILS <= delta, forgetting.exponential()),
    note="Word g, if it is used, has bits(g) bits and stands for the member listed(g). The sum is "
    "Kraft's, so any prefix code will do, finite or not, if it is fixed before the data are seen.",
    example=_UNARY,
)
def code_length(p: Proof) -> Fact:
    return forgetting.specialised(p, any_weights(), forgetting.exponential())
