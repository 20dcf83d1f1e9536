"""Means of sums, one term at a time: `exp_sum_by_steps` and `orthogonal_sum`.

Independent terms and martingale differences both take these steps.
"""

from vcforget.library.means import same_mean, terms
from vcforget.library.moments import finite_product
from vcforget.library.symbols import E, F, each, finite, i, k, m, n, of_z, over, z
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    eq,
    exp,
    forall,
    function,
    implies,
    rules,
    theorem,
    total,
)

SO_FAR, NEXT = function(k, total(terms(i, z), i, m, k)), terms(k + 1, z)
BEFORE_THE_END = (m - 1 <= k) & (k < n)
_GROWN = exp(SO_FAR(k)) * exp(NEXT)
_GROWS = finite(_GROWN) & (E(_GROWN) <= E(exp(SO_FAR(k))) * exp(F(k + 1)))
_EACH_GROWS = forall(k, implies(BEFORE_THE_END & finite(exp(SO_FAR(k))), _GROWS))


def by_terms(p: Proof, claim: Term, base: object, step: object) -> Lemma:
    """The claim at k = n, by induction from the empty range."""
    return p.use(p.induction(claim, k, m - 1, base, step, end=n).at(k=n))


@theorem(
    "steps.exp_sum",
    finite(exp(SO_FAR(n))) & (E(exp(SO_FAR(n))) <= exp(over(F(i)))),
    given=[m <= n + 1, _EACH_GROWS],
)
def exp_sum_by_steps(p: Proof) -> Lemma:
    """If each term raises a generating function by a bounded factor, the factors multiply"""
    grown, bound = function(k, exp(SO_FAR(k))), function(k, exp(total(F(i), i, m, k)))
    claim = function(k, finite(grown(k)) & (E(grown(k)) <= bound(k)))
    empty = p.use(same_mean.at(X=of_z(1), Y=of_z(grown(m - 1))), by=rules.sum_empty)
    base = p.have(claim(m - 1), by=[empty, p.have(eq(bound(m - 1), 1), by=rules.sum_empty)])
    q = p.supposing(BEFORE_THE_END, claim(k))
    q.have(_GROWS, by=q.have(_EACH_GROWS).at(k=k))
    split = q.calc(grown(k + 1)).eq(exp(SO_FAR(k) + NEXT), by=rules.sum_next).eq(_GROWN)
    q.use(same_mean.at(X=of_z(_GROWN), Y=of_z(grown(k + 1))), by=split)
    step = (
        q.calc(E(grown(k + 1)))
        .le(E(grown(k)) * exp(F(k + 1)))
        .le(bound(k) * exp(F(k + 1)))
        .eq(exp(total(F(i), i, m, k) + F(k + 1)))
        .eq(bound(k + 1), by=rules.sum_next)
    )
    return by_terms(p, claim(k), base, q.have(claim(k + 1), by=step))


_CROSS = SO_FAR(k) * NEXT
_ORTHOGONAL = forall(k, implies(BEFORE_THE_END & finite(SO_FAR(k) ** 2), eq(E(_CROSS), 0)))


@theorem(
    "steps.orthogonal",
    finite(SO_FAR(n) ** 2) & eq(E(SO_FAR(n) ** 2), over(E(terms(i, z) ** 2))),
    given=[m <= n + 1, each(finite(terms(i, z) ** 2)), _ORTHOGONAL],
)
def orthogonal_sum(p: Proof) -> Lemma:
    """If each term is uncorrelated with the sum before it, the second moments add"""
    square, added = function(k, SO_FAR(k) ** 2), function(k, total(E(terms(i, z) ** 2), i, m, k))
    claim = function(k, finite(square(k)) & eq(E(square(k)), added(k)))
    empty = p.use(same_mean.at(X=of_z(0), Y=of_z(square(m - 1))), by=rules.sum_empty)
    base = p.have(claim(m - 1), by=[empty, rules.sum_empty])
    q, expanded = p.supposing(BEFORE_THE_END, claim(k)), square(k) + 2 * _CROSS + NEXT**2
    q.have(eq(E(_CROSS), 0), by=q.have(_ORTHOGONAL).at(k=k))
    q.use(finite_product.at(X=of_z(SO_FAR(k)), Y=of_z(NEXT)))
    q.use(same_mean.at(X=of_z(expanded), Y=of_z(square(k + 1))), by=rules.sum_next)
    step = q.calc(E(square(k + 1))).eq(E(expanded))
    step = step.eq(E(square(k)) + 2 * E(_CROSS) + E(NEXT**2)).eq(added(k + 1), by=rules.sum_next)
    return by_terms(p, claim(k), base, q.have(claim(k + 1), by=step))
