"""Sums of terms that may depend on their past: `supermartingale`, `fair_gains` and
`martingale_variance`. Term i is known at time i.
"""

from vcforget.library.concentration import IN_UNIT
from vcforget.library.conditioning import (
    NOTHING_SEEN,
    adapted,
    bounded_return,
    fair_bet,
    known,
    past,
    same_past,
    stays_known,
    unchanged,
    z2,
)
from vcforget.library.extremes import maximum_same
from vcforget.library.means import same_mean, terms
from vcforget.library.moments import finite_from_square, finite_product
from vcforget.library.partial_sums import (
    BEFORE_THE_END,
    NEXT,
    SO_FAR,
    by_terms,
    exp_sum_by_steps,
    orthogonal_sum,
)
from vcforget.library.probability import markov
from vcforget.library.symbols import E, F, Pr, always, each, finite, i, k, m, n, of_z, over, x, z
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exp,
    function,
    largest,
    product,
    rules,
    section,
    tagged,
    theorem,
)

ADAPTED = adapted(terms(i, z))


def before(body: Term) -> Term:
    """The mean of term i, given the time before."""
    return past(i - 1).E(body)


STILL = IN_UNIT.at({**NOTHING_SEEN, x: 1})
_OWN = terms(i, z)
_PEAK = function(k, largest(_OWN, i, m, k))

with section(given=[ADAPTED, k <= n], example=STILL):

    def _terms_unchanged(p: Proof) -> Lemma:
        q = p.supposing(m <= i, i <= k)
        stays = q.use(stays_known.at(W=of_z(_OWN), k=i, t=k), by=q.have(ADAPTED).at(i=i))
        return q.have(unchanged(_OWN), by=stays)

    @theorem("past.sum", known(SO_FAR(k), k), given=m <= k + 1)
    def sum_is_known(p: Proof) -> Lemma:
        """The sum so far is known"""
        q = p.supposing(same_past(k))
        return q.have(unchanged(SO_FAR(k)), by=_terms_unchanged(q))

    @theorem("past.product", known(product(_OWN, i, m, k), k), given=m <= k + 1)
    def product_is_known(p: Proof) -> Lemma:
        """So is the product so far"""
        q = p.supposing(same_past(k))
        return q.have(unchanged(product(_OWN, i, m, k)), by=_terms_unchanged(q))

    @theorem("past.maximum", known(_PEAK(k), k), given=m <= k)
    def maximum_is_known(p: Proof) -> Lemma:
        """So is the largest term so far"""
        q = p.supposing(same_past(k))
        this, that = (function(i, terms(i, sample)) for sample in (z, z2))
        return q.use(maximum_same.at(F=this, G=that, n=k), by=_terms_unchanged(q))


def is_known(p: Proof, body: Term, part: Lemma) -> Lemma:
    """The line that the body is known at k, as is the part of it that is random."""
    return p.have(known(body, k), by=p.use(part).at(z=z, z2=z2))


def is_adapted(p: Proof, body: Term, parts: list[Term], *averaged: Term) -> Lemma:
    """The line that the body is known at i, as a term in what these hypotheses say is known then,
    and in the means of these variables given the time before."""
    q = p.supposing(same_past(i))
    q.have(same_past(i - 1), by=same_past(i))
    kept = [q.use(q.have(part).at(i=i, z=z, z2=z2)) for part in parts]
    kept += [q.use(rules.same_past.at(t=i - 1, Y=of_z(part))) for part in averaged]
    return q.have(unchanged(body), by=kept)


_FACTOR = exp(_OWN)
_FINITE = each(finite(_FACTOR))


def at_next(p: Proof, hypothesis: Term) -> Lemma:
    """What a hypothesis says of each term at each sample, for term k + 1."""
    return p.use(p.have(hypothesis).at(i=k + 1, z=z))


with section(given=[ADAPTED, m <= n + 1], example=STILL):
    _GROWTH = each(always(before(_FACTOR) <= exp(F(i))))

    @tagged
    @theorem(
        "martingale.exp_sum",
        finite(exp(SO_FAR(n))) & (E(exp(SO_FAR(n))) <= exp(over(F(i)))),
        given=[_FINITE, _GROWTH],
    )
    def supermartingale(p: Proof) -> Lemma:
        """Bounds on generating functions given the past multiply"""
        q, stake = p.supposing(BEFORE_THE_END, finite(exp(SO_FAR(k)))), exp(SO_FAR(k))
        is_known(q, stake, sum_is_known)
        rule = bounded_return.at(W=of_z(stake), Y=of_z(exp(NEXT)), t=k, c=exp(F(k + 1)))
        return p.use(exp_sum_by_steps, by=q.use(rule, by=at_next(q, _GROWTH)))

    _PRODUCT, _RATES = function(k, product(_OWN, i, m, k)), function(k, product(F(i), i, m, k))
    _RETURNS = [each(always(_OWN >= 0)), each(always(before(_OWN) <= F(i))), each(F(i) >= 0)]

    @tagged
    @theorem(
        "martingale.product",
        finite(_PRODUCT(n)) & (E(_PRODUCT(n)) <= _RATES(n)),
        given=[*_RETURNS, each(finite(_OWN))],
    )
    def product_mean(p: Proof) -> Lemma:
        """So do bounds on the means of any factors that are not negative"""
        now = _PRODUCT(k)
        claim = function(k, all_of(always(now >= 0), finite(now), E(now) <= _RATES(k)))
        empty = p.use(same_mean.at(X=of_z(1), Y=of_z(_PRODUCT(m - 1))), by=rules.product_empty)
        q = p.supposing(BEFORE_THE_END, claim(k))
        facts = [at_next(q, _RETURNS[0]), at_next(q, _RETURNS[1]), rules.product_next]
        q.use(product_is_known)
        q.use(bounded_return.at(W=of_z(now), Y=of_z(NEXT), t=k, c=F(k + 1)), by=facts)
        q.use(same_mean.at(X=of_z(now * NEXT), Y=of_z(_PRODUCT(k + 1))), by=rules.product_next)
        grown = q.calc(E(_PRODUCT(k + 1))).le(F(k + 1) * E(now)).le(F(k + 1) * _RATES(k))
        step = q.have(claim(k + 1), by=[grown.eq(_RATES(k + 1), by=rules.product_next), *facts])
        return by_terms(p, claim(k), [empty, rules.product_empty], step)

    FAIR = each(always(eq(before(_OWN), 0)))

    @tagged
    @theorem(
        "martingale.variance",
        finite(SO_FAR(n) ** 2) & eq(E(SO_FAR(n) ** 2), over(E(_OWN**2))),
        given=[FAIR, each(finite(_OWN**2))],
    )
    def martingale_variance(p: Proof) -> Lemma:
        """The second moments of martingale differences add"""
        q, parts = p.supposing(BEFORE_THE_END, finite(SO_FAR(k) ** 2)), (SO_FAR(k), NEXT)
        q.use(sum_is_known)
        q.use(finite_from_square.at(X=of_z(NEXT)))
        q.use(finite_product.at(X=of_z(parts[0]), Y=of_z(parts[1])))
        rule = fair_bet.at(W=of_z(SO_FAR(k)), Y=of_z(NEXT), t=k)
        return p.use(orthogonal_sum, by=q.use(rule, by=at_next(q, FAIR)))


FAIR_GAINS = [ADAPTED, m <= n + 1, each(always(before(_FACTOR) <= 1))]


@tagged
@theorem("martingale.gains", Pr(SO_FAR(n) >= x) <= exp(-x), given=FAIR_GAINS, example=STILL)
def fair_gains(p: Proof) -> Lemma:
    """If exp of each gain has mean at most 1 given the past, their sum is rarely large"""
    fair = [p.have(FAIR_GAINS[-1]).at(i=i, z=z), p.have(eq(exp(0), 1))]
    p.use(supermartingale.at(F=function(i, 0)), by=fair)
    return (
        p.calc(Pr(SO_FAR(n) >= x))
        .le(Pr(exp(SO_FAR(n)) >= exp(x)))
        .le(E(exp(SO_FAR(n))) / exp(x), by=markov)
        .le(exp(over(0)) / exp(x))
        .eq(exp(-x))
    )
