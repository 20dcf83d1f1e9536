"""The largest partial sum, by its variance: `kolmogorov` for independent terms, and
`kolmogorov_martingale` for martingale differences.
"""

from vcforget.library.conditioning import adapted, fair_bet, known, z2
from vcforget.library.extremes import maximum_next, maximum_same
from vcforget.library.independent_sums import next_factor
from vcforget.library.independent_variables import (
    INDEPENDENT,
    alike_but_for,
    ignores,
    independent_factor,
)
from vcforget.library.martingales import (
    ADAPTED,
    FAIR,
    STILL,
    at_next,
    is_known,
    martingale_variance,
    maximum_is_known,
    sum_is_known,
)
from vcforget.library.means import dominated, terms
from vcforget.library.moments import finite_from_square, finite_product
from vcforget.library.partial_sums import BEFORE_THE_END, NEXT, SO_FAR, orthogonal_sum
from vcforget.library.symbols import E, F, G, each, finite, i, j, k, m, n, of_z, over, t, x, y, z
from vcforget.proofs import (
    Lemma,
    Proof,
    eq,
    forall,
    function,
    implies,
    indicator,
    largest,
    rules,
    section,
    tagged,
    theorem,
    total,
)

_OWN, _SQUARES = terms(i, z), over(E(terms(i, z) ** 2))
_SIZE = function(j, abs(SO_FAR(j)))
_GONE = function(k, indicator(largest(_SIZE(j), j, m, k) >= t))
_STAKE, _BEFORE_THE_LAST = _GONE(k) * SO_FAR(k), (m <= k) & (k < n)
_FAIR = forall(k, implies(_BEFORE_THE_LAST & finite(_STAKE * NEXT), eq(E(_STAKE * NEXT), 0)))
_RARE = E(_GONE(n)) <= _SQUARES / t**2

with section(given=[m <= n, each(finite(_OWN**2)), t > 0], example=STILL.at({t: 1})):
    _ADDED = eq(E(SO_FAR(n) ** 2), _SQUARES)

    @theorem("kolmogorov.stopped", _RARE, given=[finite(SO_FAR(n) ** 2), _ADDED, _FAIR])
    def _stopped(p: Proof) -> Lemma:
        """If a sum that has been large is uncorrelated with its next term, it is rarely large"""
        surplus, square = function(k, _GONE(k) * (SO_FAR(k) ** 2 - t**2)), SO_FAR(k) ** 2
        claim = function(k, finite(square) & (E(surplus(k)) >= 0))
        first = [rules.sum_next.at(F=function(i, _OWN), n=m - 1), rules.sum_empty]
        dominated(p, SO_FAR(m) ** 2, terms(m, z) ** 2, by=p.have(eq(SO_FAR(m), terms(m, z)), first))
        base = p.have(claim(m), by=p.use(maximum_next.at(F=_SIZE)))
        q = p.supposing(_BEFORE_THE_LAST, claim(k))
        added = q.use(rules.sum_next.at(F=function(i, _OWN), n=k))
        q.use(finite_product.at(X=of_z(SO_FAR(k)), Y=of_z(NEXT)))
        dominated(q, _STAKE * NEXT, SO_FAR(k) * NEXT)
        dominated(q, SO_FAR(k + 1) ** 2, 2 * square + 2 * NEXT**2, by=added)
        q.have(eq(E(_STAKE * NEXT), 0), by=q.have(_FAIR).at(k=k))
        longer = q.use(maximum_next.at(F=_SIZE, n=k))
        grows = q.have(E(surplus(k)) + 2 * E(_STAKE * NEXT) <= E(surplus(k + 1)), [added, longer])
        p.use(p.induction(claim(k), k, m, base, q.have(claim(k + 1), by=grows), end=n).at(k=n))
        p.have(E(surplus(n)) <= E(SO_FAR(n) ** 2) - t**2 * E(_GONE(n)))
        divided = p.lemma(x <= y / t**2, given=[t > 0, t**2 * x <= y])
        return p.use(divided.at(x=E(_GONE(n)), y=_SQUARES))

    @tagged
    @theorem("kolmogorov.inequality", _RARE, given=[INDEPENDENT, each(eq(E(_OWN), 0))])
    def kolmogorov(p: Proof) -> Lemma:
        """Kolmogorov's maximal inequality"""
        q, stake = p.supposing(BEFORE_THE_END, finite(SO_FAR(k) ** 2)), _STAKE
        for part in (SO_FAR(k), NEXT):
            q.use(finite_from_square.at(X=of_z(part)))
        next_factor(q, total(F(i), i, m, k), x)
        p.use(orthogonal_sum, by=q.have(eq(E(SO_FAR(k) * NEXT), 0)))

        q, own = p.supposing(_BEFORE_THE_LAST), {terms: function(i, z, F(i))}
        q.have(each(finite(_OWN)), by=finite_from_square)
        whole, r = function(F, stake.where(own)), q.supposing(alike_but_for(k + 1))
        sums = r.supposing(m <= j, j <= k).have(eq(total(F(i), i, m, j), total(G(i), i, m, j)))
        sizes = [function(j, abs(total(each(i), i, m, j))) for each in (F, G)]
        peaks = r.use(maximum_same.at(F=sizes[0], G=sizes[1], n=k), by=sums)
        alike = r.have(eq(whole(F), whole(G)), by=[peaks, r.use(sums.at(j=k))])
        rule = independent_factor.at(H=whole, k=k + 1, f=function(x, x), g=function(x, x))
        q.use(rule, by=q.have(ignores(whole, k + 1), by=alike))
        q.have(eq(E(NEXT), 0))
        return p.use(_stopped, by=q.calc(E(stake * NEXT)).eq(E(stake) * E(NEXT)).eq(0))

    @tagged
    @theorem("kolmogorov.martingale", _RARE, given=[ADAPTED, FAIR])
    def kolmogorov_martingale(p: Proof) -> Lemma:
        """The same for martingale differences"""
        p.use(martingale_variance)
        sizes = is_known(p.supposing(m <= k, k <= n), _SIZE(k), sum_is_known)
        sizes = p.have(adapted(_SIZE(i)), by=sizes)
        q = p.supposing(_BEFORE_THE_LAST, finite(_STAKE * NEXT))
        parts = [sum_is_known, maximum_is_known.at(X=function(j, z, _SIZE(j)))]
        q.have(known(_STAKE, k), by=[q.use(part, by=sizes).at(z=z, z2=z2) for part in parts])
        q.use(finite_from_square.at(X=of_z(NEXT)))
        fair = q.use(fair_bet.at(W=of_z(_STAKE), Y=of_z(NEXT), t=k), by=at_next(q, FAIR))
        return p.use(_stopped, by=fair)
