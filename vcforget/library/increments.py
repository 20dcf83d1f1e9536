"""More tails of martingales: `sub_gaussian_martingale` for unbounded differences, and
`azuma_levels`, which speaks of the martingale itself.
"""

from vcforget.library.bets import azuma_falling, size
from vcforget.library.concentration import SQUARES, high, low
from vcforget.library.conditioning import frozen, past, same_past, unchanged, z2
from vcforget.library.independent_sums import DEVIATION, WEIGHTED, V, mu, w
from vcforget.library.martingales import (
    ADAPTED,
    STILL,
    before,
    is_adapted,
    supermartingale,
)
from vcforget.library.means import terms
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
    substitute,
    tagged,
    theorem,
)

_OWN, _EXAMPLE = terms(i, z), STILL.at({v: function(i, 0), size: function(i, 1)})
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
    telescopes = eq(DEVIATION.where(steps | {n: k}), _RISE.where({n: k}))
    added = p.induction(telescopes, k, m, rules.sum_empty, rules.sum_next).at(k=n)
    chance = p.calc(Pr(_RISE >= t)).eq(Pr(DEVIATION.where(steps) >= t), by=added)
    return chance.le(exp(-2 * t**2 / (4 * V)), by=rare).eq(exp(-(t**2) / (2 * V)))
