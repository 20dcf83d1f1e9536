"""Weighted sums of independent bounded variables: `hoeffding` and `bernstein`, each with the radius
that the sum passes with a given chance.
"""

from vcforget.library.generating import bernstein_lemma, sub_gaussian_range
from vcforget.library.independent_sums import (
    DEVIATION,
    EXAMPLE,
    MEANS,
    V,
    chebyshev_sum,
    independent_exp_sum,
    mu,
    transformed,
    w,
)
from vcforget.library.independent_variables import INDEPENDENT
from vcforget.library.means import dominated, same_mean, terms
from vcforget.library.moments import bias_variance, finite_from_square, moment_about, variance
from vcforget.library.probability import chernoff
from vcforget.library.sub_gaussian import same_tails, sub_gaussian_sum_tail, tails
from vcforget.library.symbols import (
    IN_RANGE,
    SEQUENCE,
    E,
    Pr,
    Var,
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
    all_of,
    eq,
    exp,
    function,
    implies,
    log,
    section,
    sqrt,
    substitute,
    tagged,
    theorem,
    variable,
)

low, high = (variable(end, SEQUENCE, "an end of their ranges") for end in ("low", "high"))
M, delta = variable("M", meaning="a bound on each term"), variable("delta", meaning="a chance")
RANGES = each(always((low(i) <= terms(i, z)) & (terms(i, z) <= high(i))))
SQUARES = over(w(i) ** 2 * (high(i) - low(i)) ** 2)

_EVENLY = {w: function(i, 1)}
IN_UNIT = EXAMPLE.at({low: function(i, 0), high: function(i, 1), M: 0, delta: "1/2", t: 9})

with section(given=[INDEPENDENT, m <= n + 1, RANGES, MEANS, SQUARES <= V, V > 0], example=IN_UNIT):

    @tagged
    @theorem("hoeffding.weighted", tails(DEVIATION, -2 * t**2 / V), given=t >= 0)
    def hoeffding_weighted(p: Proof) -> list[Lemma]:
        """Hoeffding's inequality for a weighted sum"""
        q, proxy, grown = p.supposing(IN_RANGE), (high(i) - low(i)) ** 2 / 4, exp(s * terms(i, z))
        own = q.use(sub_gaussian_range.at(X=of_z(terms(i, z)), low=low(i), high=high(i)), RANGES)
        small = q.have(E(grown) <= exp(s * mu(i) + s**2 * proxy / 2), by=own)
        p.calc(over(w(i) ** 2 * proxy)).eq(SQUARES / 4).le(V / 4)
        rule = sub_gaussian_sum_tail.at(v=function(i, proxy), V=V / 4)
        return [p.use(rule, by=[own, small]), p.have(eq(-(t**2) / (2 * (V / 4)), -2 * t**2 / V))]

    _RADIUS = sqrt(V * log(2 / delta) / 2)

    @theorem(
        "hoeffding.radius", Pr(abs(DEVIATION) >= _RADIUS) <= delta, given=[delta > 0, delta < 1]
    )
    def hoeffding_radius(p: Proof) -> Lemma:
        """The radius that such a sum exceeds with chance δ at most"""
        p.have(log(2 / delta) > 0)
        chance = p.calc(Pr(abs(DEVIATION) >= _RADIUS))
        chance = chance.le(2 * exp(-2 * _RADIUS**2 / V), by=hoeffding_weighted)
        return chance.eq(2 * exp(-log(2 / delta))).eq(delta)


_GAP, _WIDTHS = terms(i, z) - mu(i), over((high(i) - low(i)) ** 2)


@theorem(
    "hoeffding.inequality",
    tails(over(_GAP), -2 * t**2 / V),
    given=[INDEPENDENT, m <= n + 1, RANGES, MEANS, _WIDTHS <= V, V > 0, t >= 0],
    example=IN_UNIT,
)
def hoeffding(p: Proof) -> None:
    """Hoeffding's inequality"""
    p.have(eq(substitute(SQUARES, _EVENLY), _WIDTHS))
    p.use(hoeffding_weighted.at(_EVENLY))
    same_tails(p, over(_GAP), substitute(DEVIATION, _EVENLY))
    p.have(p.goal)


_VARIANCE, _SPREAD = over(w(i) ** 2 * E(_GAP**2)), V + M * t / 3
_MOMENTS = [INDEPENDENT, m <= n + 1, MEANS, each(finite(terms(i, z) ** 2)), _VARIANCE <= V]
_BELOW = each(always(w(i) * _GAP <= M))

with section(given=[*_MOMENTS, _BELOW, M >= 0], example=IN_UNIT):

    @theorem(
        "bernstein.chernoff",
        Pr(DEVIATION >= t) <= exp(s**2 * V / (2 - 2 * (s * M) / 3) - s * t),
        given=[s >= 0, s * M < 3],
    )
    def _at_one_rate(p: Proof) -> Lemma:
        """Chernoff's bound for terms of known variance that are bounded above"""
        q, rate, curve = p.supposing(IN_RANGE), s * w(i), 2 - 2 * (s * M) / 3
        q.use(finite_from_square.at(X=of_z(terms(i, z))))
        q.use(moment_about.at(X=of_z(terms(i, z)), c=mu(i)))
        q.calc(E(_GAP)).eq(E(terms(i, z)) - mu(i)).eq(0)
        below = q.have(rate * _GAP <= s * M, by=q.use(q.have(_BELOW).at(i=i, z=z)))
        own = q.use(bernstein_lemma.at(X=of_z(_GAP), s=rate, c=s * M), by=below)
        transformed(p, x - mu(i))
        exponent, grown = rate**2 * E(_GAP**2) / curve, exp(over(rate * _GAP))
        terms_now = {"X": function(i, z, _GAP), "w": function(i, rate), "F": function(i, exponent)}
        p.use(independent_exp_sum.at(terms_now), by=own)
        p.use(same_mean.at(X=of_z(grown), Y=of_z(exp(s * DEVIATION))))
        added = p.calc(over(exponent)).eq(s**2 * _VARIANCE / curve).le(s**2 * V / curve)
        return (
            p.calc(Pr(DEVIATION >= t))
            .le(E(exp(s * DEVIATION)) / exp(s * t), by=chernoff)
            .le(exp(over(exponent)) / exp(s * t))
            .le(exp(s**2 * V / curve) / exp(s * t), by=added)
            .eq(exp(s**2 * V / curve - s * t))
        )

    @theorem("bernstein.constant", (V >= 0) & implies(eq(V, 0) & (t > 0), Pr(DEVIATION >= t) <= 0))
    def _without_variance(p: Proof) -> None:
        """Without variance the sum stays at 0"""
        q = p.supposing(IN_RANGE)
        for lemma in (finite_from_square, variance, bias_variance.at(c=mu(i))):
            q.use(lemma.at(X=of_z(terms(i, z))))
        q.have(Var(terms(i, z)) >= 0)
        own = q.have(eq(E(_GAP**2), Var(terms(i, z))) & (E(_GAP**2) >= 0))
        p.have(eq(over(w(i) ** 2 * Var(terms(i, z))), _VARIANCE) & (_VARIANCE >= 0), by=own)
        chance = p.supposing(t > 0).calc(Pr(DEVIATION >= t)).le(Pr(abs(DEVIATION) >= t))
        p.have(p.goal, by=chance.le(V / t**2, by=chebyshev_sum))

    @tagged
    @theorem(
        "bernstein.weighted",
        Pr(DEVIATION >= t) <= exp(-(t**2) / (2 * _SPREAD)),
        given=[t >= 0, _SPREAD > 0],
    )
    def bernstein_weighted(p: Proof) -> list[Lemma]:
        """Bernstein's inequality for the upper tail of a weighted sum"""
        none, q, best = p.use(_without_variance), p.supposing(V > 0), t / _SPREAD
        q.have((best >= 0) & (best * M < 3))
        tail = q.calc(Pr(DEVIATION >= t))
        tail = tail.le(exp(best**2 * V / (2 - 2 * (best * M) / 3) - best * t), by=_at_one_rate)
        return [none, tail.eq(exp(-(t**2) / (2 * _SPREAD)))]

    _LEVEL = log(1 / delta)

    @tagged
    @theorem(
        "bernstein.radius",
        Pr(DEVIATION >= t) <= delta,
        given=[delta > 0, delta < 1, sqrt(2 * V * _LEVEL) + M * _LEVEL / 3 <= t, t > 0],
    )
    def bernstein_radius(p: Proof) -> list[Lemma]:
        """The radius that such a sum exceeds with chance δ at most"""
        none, q = p.use(_without_variance), p.supposing(V > 0)
        best, root = 3 * x / (3 * V + M * x), sqrt(2 * V * _LEVEL)
        exponent = best**2 * V / (2 - 2 * (best * M) / 3) - best * t
        fits = all_of(best >= 0, best * M < 3, exponent <= -y)
        known = [V > 0, M >= 0, x >= 0, eq(x**2, 2 * V * y), x + M * y / 3 <= t]
        q.have(_LEVEL > 0)
        q.use(p.lemma(fits, given=known).at(x=root, y=_LEVEL))
        tail = q.calc(Pr(DEVIATION >= t))
        tail = tail.le(exp(substitute(exponent, {x: root})), by=_at_one_rate)
        return [none, tail.le(exp(-_LEVEL)).eq(delta)]


_OWN = terms(i, z)
_SUM, _SMALL = over(_OWN), each(always(abs(_OWN) <= M))
_CENTRED = [INDEPENDENT, m <= n + 1, _SMALL, each(eq(E(_OWN), 0)), over(E(_OWN**2)) <= V]


@theorem(
    "bernstein.inequality",
    tails(_SUM, -(t**2) / (2 * _SPREAD)),
    given=[*_CENTRED, M >= 0, t >= 0, _SPREAD > 0],
    example=IN_UNIT,
)
def bernstein(p: Proof) -> Lemma:
    """Bernstein's inequality"""
    q = p.supposing(IN_RANGE)
    size = q.use(q.have(_SMALL).at(i=i, z=z))
    square = dominated(q, _OWN**2, M**2, by=size)
    q.use(same_mean.at(X=of_z(_OWN**2), Y=of_z((_OWN - 0) ** 2)))
    same = q.have(eq(E((_OWN - 0) ** 2), E(_OWN**2)))
    p.have(each(finite(_OWN**2)), by=square)
    for sign, side in ((1, _SUM), (-1, -_SUM)):
        signed = {w: function(i, sign), mu: function(i, 0)}
        p.have(eq(substitute(_VARIANCE, signed), over(E(_OWN**2))), by=same)
        p.use(bernstein_weighted.at(signed), by=size)
        deviation = substitute(DEVIATION, signed)
        p.have(eq(Pr(side >= t), Pr(deviation >= t)), by=eq(side, deviation))
    return p.have(Pr(abs(_SUM) >= t) <= Pr(_SUM >= t) + Pr(-_SUM >= t))
