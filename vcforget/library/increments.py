"""More tails of martingales: `freedman` by the variances given the past, `sub_gaussian_martingale`
for unbounded differences, and `azuma_levels`, which speaks of the martingale itself.
"""

from vcforget.library.bets import azuma_falling, size
from vcforget.library.concentration import SQUARES, M, high, low
from vcforget.library.conditioning import frozen, past, same_past, unchanged, z2
from vcforget.library.generating import bernstein_lemma
from vcforget.library.independent_sums import DEVIATION, WEIGHTED, V, mu, w
from vcforget.library.martingales import (
    ADAPTED,
    FAIR,
    STILL,
    before,
    fair_gains,
    is_adapted,
    supermartingale,
)
from vcforget.library.means import Y, dominated, terms
from vcforget.library.sub_gaussian import (
    CENTRE,
    ONE_EXPONENT,
    same_tails,
    sub_gaussian_tail,
    tails,
    v,
    with_factor_out,
)
from vcforget.library.symbols import (
    IN_RANGE,
    Pr,
    always,
    each,
    finite,
    i,
    k,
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
    Draw,
    Lemma,
    Proof,
    eq,
    exp,
    forall,
    function,
    rules,
    section,
    substitute,
    tagged,
    theorem,
)

_CURVE, _NOW = 2 - 2 * (s * M) / 3, past(k)
_COST = s**2 * _NOW.E(Y(z) ** 2) / _CURVE
_TILTED = exp(s * Y(z) - _COST)


@theorem(
    "past.bernstein",
    finite(_TILTED) & (_NOW.E(_TILTED) <= 1),
    given=[always(abs(Y(z)) <= M), always(eq(_NOW.E(Y(z)), 0)), s >= 0, s * M < 3],
    example=STILL,
)
def conditional_bernstein(p: Proof) -> None:
    """Bernstein's bound on a generating function, given the past"""
    again, held = Draw(z2, _NOW.law), exp(s * Y(z2) - _COST)
    p.have((_NOW.E(Y(z) ** 2) >= 0) & (abs(Y(z)) <= M))
    dominated(p, _TILTED, exp(s * M), by=p.have(s * Y(z) - _COST <= s * M))
    frozen(p, k, _TILTED, held, rules.same_past.at(t=k, Y=of_z(Y(z) ** 2)))
    own = p.use(bernstein_lemma.at(law=_NOW.law, X=Y, c=s * M), by=always(eq(_NOW.E(Y(z)), 0)))
    p.calc(again.E(held)).eq(again.E(exp(s * Y(z2))) / exp(_COST)).le(1, by=own)
    p.have(p.goal)


_OWN = terms(i, z)
_SUM, _SQUARE, _SPREAD = over(_OWN), before(_OWN**2), V + M * t / 3
_SMALL, _EXAMPLE = each(always(abs(_OWN) <= M)), STILL.at({v: function(i, 0), size: function(i, 1)})

with section(given=[ADAPTED, m <= n + 1, _SMALL, FAIR], example=_EXAMPLE):
    _AHEAD = _SUM - s * over(_SQUARE) / _CURVE >= t

    @tagged
    @theorem("freedman.one_rate", Pr(_AHEAD) <= exp(-s * t), given=[s >= 0, s * M < 3])
    def freedman_at_one_rate(p: Proof) -> Lemma:
        """A sum of differences, against the sum of their variances given the past"""
        q, gain = p.supposing(IN_RANGE), s * _OWN - s**2 * _SQUARE / _CURVE
        fair = q.use(conditional_bernstein.at(Y=of_z(_OWN), k=i - 1), by=[_SMALL, FAIR])
        settled = is_adapted(q, gain, [ADAPTED], _OWN**2)
        rare = p.use(fair_gains.at(X=function(i, z, gain), x=s * t), by=[settled, fair])
        added = p.have(eq(over(gain), s * (_SUM - s * over(_SQUARE) / _CURVE)))
        chance = p.calc(Pr(_AHEAD)).le(Pr(over(gain) >= s * t), by=added)
        return chance.le(exp(-(s * t)), by=rare).eq(exp(-s * t))

    _LARGE = (_SUM >= t) & (over(_SQUARE) <= V)

    @tagged
    @theorem(
        "freedman.inequality",
        Pr(_LARGE) <= exp(-(t**2) / (2 * _SPREAD)),
        given=[M >= 0, V > 0, t >= 0],
    )
    def freedman(p: Proof) -> Lemma:
        """Freedman's inequality: the sum is rarely large while those variances are small"""
        best, q = t / _SPREAD, p.supposing(IN_RANGE)
        p.have(each(finite(_OWN**2)), by=dominated(q, _OWN**2, M**2, by=_SMALL))
        p.have((best >= 0) & (best * M < 3))
        rule = substitute(x - s * y / _CURVE >= t / 2, {s: best})
        far = p.lemma(rule, given=[M >= 0, V > 0, t >= 0, x >= t, y <= V])
        far = p.supposing(_LARGE).use(far.at(x=_SUM, y=over(_SQUARE)))
        chance = p.calc(Pr(_LARGE)).le(Pr(substitute(_AHEAD, {s: best, t: t / 2})), by=far)
        chance = chance.le(exp(-best * (t / 2)), by=freedman_at_one_rate)
        return chance.eq(exp(-(t**2) / (2 * _SPREAD)))

    @tagged
    @theorem(
        "freedman.tail",
        Pr(_SUM >= t) <= exp(-(t**2) / (2 * _SPREAD)),
        given=[always(over(_SQUARE) <= V), M >= 0, V > 0, t >= 0],
    )
    def bernstein_martingale(p: Proof) -> Lemma:
        """So Bernstein's inequality holds if they are always small"""
        chance = p.calc(Pr(_SUM >= t)).le(Pr(_LARGE), by=always(over(_SQUARE) <= V))
        return chance.le(exp(-(t**2) / (2 * _SPREAD)), by=freedman)


_GROWN = exp(s * _OWN)
_THIN = each(forall(s, always(before(_GROWN) <= exp(s * mu(i) + s**2 * v(i) / 2))))


@tagged
@theorem(
    "sub_gaussian.martingale",
    tails(DEVIATION, -(t**2) / (2 * V)),
    given=[
        *(ADAPTED, m <= n + 1, _THIN, each(forall(s, finite(_GROWN)))),
        *(over(w(i) ** 2 * v(i)) <= V, V > 0, t >= 0),
    ],
    example=_EXAMPLE,
)
def sub_gaussian_martingale(p: Proof) -> None:
    """The tails of a weighted sum of variables that are sub-Gaussian given their past"""
    q, rate = p.supposing(IN_RANGE), s * w(i)
    settled = is_adapted(q, rate * _OWN, [ADAPTED])
    small = q.use(q.have(_THIN).at(i=i, s=rate, z=z))
    rule = supermartingale.at(X=function(i, z, rate * _OWN), F=function(i, ONE_EXPONENT))
    p.use(rule, by=[settled, small])
    any_s = with_factor_out(p)
    p.use(sub_gaussian_tail.at(X=of_z(WEIGHTED), mu=CENTRE, v=V), by=any_s)
    same_tails(p, DEVIATION, WEIGHTED - CENTRE)
    p.have(p.goal)


_STEP, _RISE = _OWN - terms(i - 1, z), terms(n, z) - terms(m, z)
_SHORT, _LEVEL = each(always(abs(_STEP) <= size(i))), each(always(before(_OWN) <= terms(i - 1, z)))
_LATER = {m: m + 1}


@tagged
@theorem(
    "azuma.levels",
    Pr(_RISE >= t) <= exp(-(t**2) / (2 * V)),
    given=[
        *(ADAPTED, m <= n, each(finite(_OWN))),
        *(substitute(each, _LATER) for each in (_SHORT, _LEVEL, over(size(i) ** 2) <= V)),
        *(V > 0, t >= 0),
    ],
    example=_EXAMPLE,
)
def azuma_levels(p: Proof) -> Lemma:
    """A supermartingale with short steps rarely rises far"""
    q, last, now = p.supposing(m + 1 <= i, i <= n), terms(i - 1, z), past(i - 1)
    short, level = (q.use(q.have(each.where(_LATER)).at(i=i, z=z)) for each in (_SHORT, _LEVEL))
    r = q.supposing(same_past(i))
    r.have(same_past(i - 1), by=same_past(i))
    kept = [r.use(r.have(ADAPTED).at(i=time, z=z, z2=z2)) for time in (i, i - 1)]
    settled = r.have(unchanged(_STEP), by=kept)
    q.use(rules.integrable_dominated.at(law=now.law, X=of_z(_STEP), Y=of_z(size(i))), by=short)
    held = substitute(_STEP, {z: z2}) + last
    frozen(q, i - 1, _OWN, held, q.have(ADAPTED).at(i=i - 1, z=z, z2=z2))
    q.have(eq(Draw(z2, now.law).E(held), now.E(_STEP) + last))
    falls = q.have(now.E(_STEP) <= 0, by=level)

    steps = {terms: function(i, z, _STEP), w: function(i, 1), mu: function(i, 0), **_LATER}
    ends = {low: function(i, -size(i)), high: size}
    p.have(eq(SQUARES.where(steps | ends), 4 * over(size(i) ** 2).where(_LATER)))
    rare = p.use(azuma_falling.at(steps | ends, V=4 * V), by=[settled, short, falls])
    added = eq(DEVIATION.where(steps | {n: k}), _RISE.where({n: k}))
    added = p.induction(added, k, m, rules.sum_empty, rules.sum_next).at(k=n)
    chance = p.calc(Pr(_RISE >= t)).eq(Pr(DEVIATION.where(steps) >= t), by=added)
    return chance.le(exp(-2 * t**2 / (4 * V)), by=rare).eq(exp(-(t**2) / (2 * V)))
