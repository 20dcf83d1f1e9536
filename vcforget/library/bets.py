"""Sums of bounded terms that may depend on their past: `azuma`, and with stakes that are known a
step ahead, `azuma_centred`, `azuma_bets` and `self_normalised`.
"""

from vcforget.library.concentration import RANGES, SQUARES, high, low
from vcforget.library.conditioning import (
    adapted,
    conditional_hoeffding,
    known,
    z2,
)
from vcforget.library.independent_sums import DEVIATION, V, mu, w
from vcforget.library.martingales import ADAPTED, FAIR, STILL, before, fair_gains, is_adapted
from vcforget.library.means import dominated, terms
from vcforget.library.sub_gaussian import same_tails, tails
from vcforget.library.symbols import (
    IN_RANGE,
    SEQUENCE,
    VARIATES,
    Pr,
    always,
    each,
    finite,
    i,
    m,
    n,
    of_z,
    over,
    s,
    t,
    x,
    y,
    z,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    eq,
    exp,
    function,
    section,
    substitute,
    tagged,
    theorem,
    variable,
)

W = variable("W", VARIATES, "stakes, each known a step ahead")
_OWN, _STAKE = terms(i, z), W(i, z)
_PREDICTABLE, _SURPRISE = adapted(_STAKE, lag=1), _OWN - before(_OWN)
_SQUARE = _STAKE**2 * (high(i) - low(i)) ** 2
_GAIN = s * _STAKE * _SURPRISE - (s * _STAKE) ** 2 * (high(i) - low(i)) ** 2 / 8
_GAINED = over(_STAKE * _SURPRISE)
size = variable("c", SEQUENCE, "bounds on the sizes of the terms")
_EXAMPLE = STILL.at({W: function(i, z, 1), size: function(i, 1)})


with section(given=[ADAPTED, m <= n + 1, _PREDICTABLE, RANGES], example=_EXAMPLE):

    @theorem("azuma.one_rate", Pr(s * _GAINED - s**2 * over(_SQUARE) / 8 >= x) <= exp(-x))
    def _at_one_rate(p: Proof) -> Lemma:
        """The gains from surprises, less their squared ranges, are rarely large"""
        q = p.supposing(IN_RANGE)
        p.have(each(finite(_OWN)), by=dominated(q, _OWN, abs(low(i)) + abs(high(i)), by=RANGES))
        q.have(known(s * _STAKE, i - 1), by=q.have(_PREDICTABLE).at(i=i, z=z, z2=z2))
        rule = conditional_hoeffding.at(W=of_z(s * _STAKE), Y=of_z(_OWN), t=i - 1)
        fair = q.use(rule.at(low=low(i), high=high(i)), by=RANGES)
        settled = is_adapted(q, _GAIN, [ADAPTED, _PREDICTABLE], _OWN)
        rare = p.use(fair_gains.at(X=function(i, z, _GAIN)), by=[fair, settled])
        added = p.have(eq(s * _GAINED - s**2 * over(_SQUARE) / 8, over(_GAIN)))
        return p.calc(p.goal.args[0]).eq(Pr(over(_GAIN) >= x), by=added).le(exp(-x), by=rare)

    @tagged
    @theorem(
        "azuma.centred",
        tails(_GAINED, -2 * t**2 / V),
        given=[always(over(_SQUARE) <= V), V > 0, t >= 0],
    )
    def azuma_centred(p: Proof) -> Lemma:
        """The Azuma–Hoeffding inequality, about the means given the past"""
        p.have(over(_SQUARE) <= V)
        reaches = p.lemma(
            s * x - s**2 * y / 8 >= 2 * t**2 / V,
            given=[
                V > 0,
                t >= 0,
                y <= V,
                (eq(s, 4 * t / V) & (x >= t)) | (eq(s, -4 * t / V) & (-x >= t)),
            ],
        )
        for side, rate in ((_GAINED, 4 * t / V), (-_GAINED, -4 * t / V)):
            tilted = rate * _GAINED - rate**2 * over(_SQUARE) / 8 >= 2 * t**2 / V
            far = p.supposing(side >= t).use(reaches.at(s=rate, x=_GAINED, y=over(_SQUARE)))
            tail = p.calc(Pr(side >= t)).le(Pr(tilted), by=far)
            tail.le(exp(-(2 * t**2 / V)), by=_at_one_rate).eq(exp(-2 * t**2 / V))
        return p.have(Pr(abs(_GAINED) >= t) <= Pr(_GAINED >= t) + Pr(-_GAINED >= t))


_MEANS = each(always(eq(before(_OWN), mu(i))))
_FIXED = {W: function(i, z, w(i))}


with section(given=[ADAPTED, m <= n + 1, RANGES, SQUARES <= V, V > 0, t >= 0], example=_EXAMPLE):

    @tagged
    @theorem("azuma.inequality", tails(DEVIATION, -2 * t**2 / V), given=_MEANS)
    def azuma(p: Proof) -> None:
        """The Azuma–Hoeffding inequality"""
        p.use(azuma_centred.at(_FIXED))
        same_tails(p, DEVIATION, substitute(_GAINED, _FIXED), p.have(_MEANS).at(i=i, z=z))
        p.have(p.goal)

    _FALLING = each(always(w(i) * before(_OWN) <= w(i) * mu(i)))

    @tagged
    @theorem("azuma.falling", Pr(DEVIATION >= t) <= exp(-2 * t**2 / V), given=_FALLING)
    def azuma_falling(p: Proof) -> Lemma:
        """Its upper tail, if the means given the past are only bounded"""
        gained = substitute(_GAINED, _FIXED)
        below = p.have(DEVIATION <= gained, by=p.have(_FALLING).at(i=i, z=z))
        chance = p.calc(Pr(DEVIATION >= t)).le(Pr(gained >= t), by=below)
        return chance.le(exp(-2 * t**2 / V), by=p.use(azuma_centred.at(_FIXED)))


_WON, _RISKED = over(_STAKE * _OWN), over(_STAKE**2 * size(i) ** 2)
_SMALL = each(always(abs(_OWN) <= size(i)))
_EVEN = {low: function(i, -size(i)), high: size}


def _as_surprises(p: Proof) -> tuple[Lemma, Lemma]:
    """The lines that fair bets are their own surprises, with ranges of twice their sizes."""
    p.have(substitute(RANGES, _EVEN), by=p.have(_SMALL).at(i=i, z=z))
    won = p.have(eq(_WON, _GAINED), by=p.have(FAIR).at(i=i, z=z))
    return won, p.have(eq(substitute(over(_SQUARE), _EVEN), 4 * _RISKED))


with section(given=[ADAPTED, m <= n + 1, _PREDICTABLE, _SMALL, FAIR], example=_EXAMPLE):

    @tagged
    @theorem(
        "azuma.bets", tails(_WON, -(t**2) / (2 * V)), given=[always(_RISKED <= V), V > 0, t >= 0]
    )
    def azuma_bets(p: Proof) -> list[Lemma]:
        """The winnings from fair bets"""
        won, risked = _as_surprises(p)
        tail = p.use(azuma_centred.at(_EVEN, V=4 * V), by=risked)
        same_tails(p, _WON, _GAINED, won)
        return [tail, p.have(eq(-2 * t**2 / (4 * V), -(t**2) / (2 * V)))]

    @tagged
    @theorem("azuma.self_normalised", Pr(_WON - s * _RISKED / 2 >= t) <= exp(-s * t), given=s > 0)
    def self_normalised(p: Proof) -> Lemma:
        """The winnings, against the squares of the stakes that were in fact laid"""
        lines, event = _as_surprises(p), _WON - s * _RISKED / 2 >= t
        tilted = s * _GAINED - s**2 * substitute(over(_SQUARE), _EVEN) / 8 >= s * t
        chance = p.calc(Pr(event)).le(Pr(tilted), by=lines)
        return chance.le(exp(-(s * t)), by=p.use(_at_one_rate.at(_EVEN, x=s * t))).eq(exp(-s * t))
