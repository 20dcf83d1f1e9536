"""Means of products of independent variables: `independent_pair`, `independent_product`,
`independent_exp_sum`, and `variance_of_sum`.
"""

from vcforget.library.independent_variables import (
    INDEPENDENT,
    ONES,
    alike_but_for,
    all_zero,
    g,
    ignores,
    independent_factor,
    independent_functions,
)
from vcforget.library.means import mean_of_sum, same_mean, terms
from vcforget.library.moments import (
    f,
    finite_from_square,
    finite_from_variance,
    moment_about,
    variance,
)
from vcforget.library.partial_sums import (
    BEFORE_THE_END,
    NEXT,
    SO_FAR,
    by_terms,
    exp_sum_by_steps,
    orthogonal_sum,
)
from vcforget.library.probability import markov
from vcforget.library.symbols import (
    IN_RANGE,
    SEQUENCE,
    E,
    F,
    G,
    Pr,
    Var,
    each,
    finite,
    i,
    j,
    k,
    m,
    n,
    of_z,
    over,
    s,
    t,
    x,
    z,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    eq,
    exp,
    function,
    ne,
    product,
    rules,
    section,
    substitute,
    tagged,
    theorem,
    total,
    variable,
)

w = variable("w", SEQUENCE, "weights")
mu = variable("mu", SEQUENCE, "the means")
WEIGHTED, DEVIATION = over(w(i) * terms(i, z)), over(w(i) * (terms(i, z) - mu(i)))
MEANS = each(eq(E(terms(i, z)), mu(i)))
_SAME = function(x, x)


def factorised(first: Term, second: Term) -> Term:
    return finite(first * second) & eq(E(first * second), E(first) * E(second))


def next_factor(p: Proof, earlier: Term, last: Term) -> Lemma:
    """The line that the means multiply, of a term in F(m), …, F(k) and one in x = F(k + 1)."""
    whole = function(F, earlier)
    alike = p.supposing(alike_but_for(k + 1)).have(eq(whole(F), whole(G)))
    rule = independent_factor.at(H=whole, k=k + 1, f=_SAME, g=function(x, last))
    return p.use(rule, by=p.have(ignores(whole, k + 1), by=alike))


def transformed(p: Proof, body: Term) -> Lemma:
    """The line that this term in i and x = X(i) gives independent variables."""
    return p.use(independent_functions.at(g=function(i, x, body)))


@tagged
@theorem(
    "independent.pair",
    factorised(f(terms(j, z)), g(terms(k, z))),
    given=[INDEPENDENT, ne(j, k), finite(f(terms(j, z))), finite(g(terms(k, z)))],
    example=all_zero({**ONES, j: 0}),
)
def independent_pair(p: Proof) -> Lemma:
    """The mean of a product of functions of two terms of an independent sequence"""
    alike = p.supposing(alike_but_for(k)).have(eq(F(j), G(j)))
    return p.use(independent_factor.at(H=function(F, F(j))), by=alike)


_PRODUCT = function(k, product(terms(i, z), i, m, k))
_MULTIPLIED = function(
    k, finite(_PRODUCT(k)) & eq(E(_PRODUCT(k)), product(E(terms(i, z)), i, m, k))
)
_GENERATING = exp(w(i) * terms(i, z))
V = variable("V", meaning="a bound on a sum of squares")

EXAMPLE = all_zero({w: function(i, 1), mu: function(i, 0), F: function(i, 0), V: 1, s: 1})

with section(given=[INDEPENDENT, m <= n + 1], example=EXAMPLE):

    @tagged
    @theorem("independent.product", _MULTIPLIED(n), given=each(finite(terms(i, z))))
    def independent_product(p: Proof) -> Lemma:
        """The mean of a product of independent variables is the product of their means"""
        empty = p.use(same_mean.at(X=of_z(1), Y=of_z(_PRODUCT(m - 1))), by=rules.product_empty)
        q = p.supposing(BEFORE_THE_END, _MULTIPLIED(k))
        next_factor(q, product(F(i), i, m, k), x)
        longer = same_mean.at(X=of_z(_PRODUCT(k) * NEXT), Y=of_z(_PRODUCT(k + 1)))
        step = q.have(
            _MULTIPLIED(k + 1), by=[q.use(longer, rules.product_next), rules.product_next]
        )
        return by_terms(p, _MULTIPLIED(k), [empty, rules.product_empty], step)

    @tagged
    @theorem(
        "independent.exp_sum",
        finite(exp(WEIGHTED)) & (E(exp(WEIGHTED)) <= exp(over(F(i)))),
        given=[each(finite(_GENERATING)), each(E(_GENERATING) <= exp(F(i)))],
    )
    def independent_exp_sum(p: Proof) -> Lemma:
        """Bounds on the generating functions of independent variables multiply"""
        weighted = {terms: function(i, z, w(i) * terms(i, z))}
        before, last = (substitute(exp(part), weighted) for part in (SO_FAR(k), NEXT))
        q = p.supposing(BEFORE_THE_END, finite(before))
        factors = next_factor(q, exp(total(w(i) * F(i), i, m, k)), exp(w(k + 1) * x))
        q.have(E(before) >= 0)
        grows = q.calc(E(before * last)).eq(E(before) * E(last)).le(E(before) * exp(F(k + 1)))
        return p.use(exp_sum_by_steps.at(weighted), by=[factors, grows])

    with section(given=each(finite(terms(i, z) ** 2))):

        @theorem(
            "independent.deviation",
            finite(DEVIATION**2) & eq(E(DEVIATION**2), over(w(i) ** 2 * Var(terms(i, z)))),
            given=MEANS,
        )
        def deviation_squared(p: Proof) -> Lemma:
            """The mean square of a weighted sum of independent deviations"""
            own, gap = of_z(terms(i, z)), terms(i, z) - mu(i)
            centred, r = {terms: function(i, z, w(i) * gap)}, p.supposing(IN_RANGE)
            for lemma in (finite_from_square, variance, moment_about.at(c=mu(i))):
                r.use(lemma.at(X=own))
            square = r.use(same_mean.at(X=of_z(w(i) ** 2 * gap**2), Y=of_z((w(i) * gap) ** 2)))
            size = r.calc(E((w(i) * gap) ** 2)).eq(w(i) ** 2 * E(gap**2))
            size = size.eq(w(i) ** 2 * Var(own(z)))
            fair = r.calc(E(w(i) * gap)).eq(w(i) * (E(own(z)) - mu(i))).eq(0)
            before, last = (substitute(part, centred) for part in (SO_FAR(k), NEXT))
            q = p.supposing(BEFORE_THE_END, finite(before**2))
            for part in (before, NEXT):
                q.use(finite_from_square.at(X=of_z(part)))
            next_factor(q, total(w(i) * (F(i) - mu(i)), i, m, k), w(k + 1) * (x - mu(k + 1)))
            crossed = q.have(eq(E(before * last), 0), by=q.use(fair.at(i=k + 1)))
            p.use(orthogonal_sum.at(centred), by=[square, crossed])
            return p.have(eq(over(E((w(i) * gap) ** 2)), over(w(i) ** 2 * Var(own(z)))), by=size)

        @tagged
        @theorem(
            "independent.variance",
            finite(WEIGHTED**2) & eq(Var(WEIGHTED), over(w(i) ** 2 * Var(terms(i, z)))),
        )
        def variance_of_sum(p: Proof) -> None:
            """The variance of a weighted sum of independent variables"""
            means = {mu: function(i, E(terms(i, z)))}
            deviation, centre = substitute(DEVIATION, means), over(w(i) * E(terms(i, z)))
            p.have(each(finite(terms(i, z))), by=finite_from_square)
            p.use(deviation_squared.at(means))
            mean = p.calc(E(WEIGHTED)).eq(over(E(w(i) * terms(i, z))), by=mean_of_sum).eq(centre)
            gap = p.calc(WEIGHTED - E(WEIGHTED)).eq(WEIGHTED - centre, by=mean).eq(deviation)
            p.use(same_mean.at(X=of_z(deviation**2), Y=of_z((WEIGHTED - E(WEIGHTED)) ** 2)), gap)
            p.use(finite_from_variance.at(X=of_z(WEIGHTED), c=E(WEIGHTED)))
            p.have(p.goal)

        @tagged
        @theorem(
            "independent.chebyshev",
            Pr(abs(DEVIATION) >= t) <= V / t**2,
            given=[MEANS, over(w(i) ** 2 * Var(terms(i, z))) <= V, t > 0],
        )
        def chebyshev_sum(p: Proof) -> Lemma:
            """Chebyshev's inequality for such a sum"""
            p.use(deviation_squared)
            chance = p.calc(Pr(abs(DEVIATION) >= t)).le(Pr(DEVIATION**2 >= t**2))
            return chance.le(E(DEVIATION**2) / t**2, by=markov).le(V / t**2)
