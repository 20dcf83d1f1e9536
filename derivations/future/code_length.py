"""The bound of minimum description length: Hoeffding, Kraft and a union over every code word."""

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, eq, exists, exp, function, log, rules, series, total

from ..arrays import listed
from ..general import DEVIATION, SHORTFALL, SIGN, SQUARES_WITHIN_V, WEIGHTS, Pr, V, a
from ..repaired import forgetting, tails
from ..repaired.definitions import g
from ..repaired.widths import hoeffding_exponent
from ..setting import CONFIDENCE, HALF
from ..symbols import delta, i
from . import definitions, statements
from .definitions import CODE, IN_USE, KRAFT_TERM, THRESHOLDS, WORD_FAILS, b, real, theorem

_ALLOWANCE, _FAILS = delta * HALF**b, real(DEVIATION) > definitions.CODE_WIDTH
_GENERAL = (*WEIGHTS, *SQUARES_WITHIN_V, SIGN, *CONFIDENCE)


@theorem(
    "code.word",
    (Pr(_FAILS) <= _ALLOWANCE) & proofs.implies(_FAILS, exp(2 / V) * _ALLOWANCE >= 1),
    given=[*_GENERAL, b >= 0],
)
def word(p: Proof) -> Lemma:
    """A member with b bits fails with chance δ/2^b at most, and never if b is large"""
    exponent = log(delta) - b * log(2)
    p.have((definitions.CODE_WIDTH > 0) & eq(hoeffding_exponent(definitions.CODE_WIDTH), exponent))
    in_bits = p.have(eq(exp(exponent), _ALLOWANCE))
    p.calc(Pr(_FAILS)).le(exp(exponent), by=tails.hoeffding.at(THRESHOLDS)).eq(
        _ALLOWANCE, by=in_bits
    )
    q = p.supposing(_FAILS)
    narrow = q.have(
        definitions.CODE_WIDTH < 1,
        by=[
            tails.cutoff.at(THRESHOLDS, n=0),
            eq(real(total(a(i) * SHORTFALL, i, 0, proofs.number(0) - 1)), 0),
        ],
    )
    large = q.calc(1).le(exp(2 / V + exponent), by=[narrow, 2 / V + exponent >= 0])
    return large.eq(exp(2 / V) * exp(exponent)).eq(exp(2 / V) * _ALLOWANCE, by=in_bits)


@theorem("code.any_weights", definitions.SOME_WORD_FAILS <= delta, given=[*_GENERAL, *CODE])
def any_weights(p: Proof) -> Lemma:
    """The code-length bound for any weights"""
    fails, allowed = IN_USE & WORD_FAILS, delta * KRAFT_TERM
    q = p.supposing(IN_USE)
    own = q.use(word.at(w=listed(g), b=definitions.bits(g)))
    in_use, unused = q.have(Pr(fails) <= Pr(WORD_FAILS)), p.supposing(~IN_USE).have(Pr(fails) <= 0)
    p.have(proofs.summable(allowed, g), by=rules.series_dominated.at(G=function(g, KRAFT_TERM)))
    return (
        p.calc(definitions.SOME_WORD_FAILS)
        .le(Pr(exists(g, (g >= 0) & fails)))
        .le(series(allowed, g), by=[library.union_series.at(c=exp(2 / V)), own, in_use, unused])
        .eq(delta * series(KRAFT_TERM, g))
        .le(delta)
    )


@statements.code_length.proof
def code_length(p: Proof) -> Lemma:
    return forgetting.at_rate(p, any_weights)
