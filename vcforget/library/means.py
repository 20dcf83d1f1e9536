"""Finite means: `same_mean`, `mean_of_sum`, and `truncation`, which carries a bound
from bounded variables over to the others.
"""

from vcforget.library.symbols import (
    VARIATE,
    VARIATES,
    E,
    always,
    c,
    each,
    finite,
    i,
    k,
    m,
    n,
    of_z,
    over,
    x,
    z,
)
from vcforget.proofs import (
    FALSE,
    Lemma,
    Proof,
    Term,
    eq,
    exists,
    floor,
    forall,
    function,
    implies,
    largest,
    minimum,
    number,
    rules,
    section,
    smallest,
    tagged,
    theorem,
    variable,
)

X, Y, Z = (variable(name, VARIATE, "a function of the sample") for name in "XYZ")
terms = variable("X", VARIATES, "random variables")


def dominated(p: Proof, body: Term, size: Term, by: object = ()) -> Lemma:
    """The line that the body has a finite mean, since it is no larger than what has one."""
    return p.use(rules.integrable_dominated.at(X=of_z(body), Y=of_z(size)), by=by)


@theorem(
    "mean.same", finite(Y(z)) & eq(E(Y(z)), E(X(z))), given=[finite(X(z)), always(eq(Y(z), X(z)))]
)
def same_mean(p: Proof) -> None:
    """Equal variables have the same mean"""
    dominated(p, Y(z), X(z))
    p.have(eq(E(Y(z)), E(X(z))))


mean_of_sum = theorem(
    "mean.sum",
    finite(over(terms(i, z))) & eq(E(over(terms(i, z))), over(E(terms(i, z)))),
    given=[m <= n + 1, each(finite(terms(i, z)))],
    title="The mean of a sum is the sum of the means",
    using=rules.expectation_sum,
)

with section(given=[m <= n, each(finite(terms(i, z)))]):

    @tagged
    @theorem("mean.maximum", finite(largest(terms(i, z), i, m, n)))
    def finite_maximum(p: Proof) -> Lemma:
        """The largest of finitely many variables has a finite mean if each has"""
        top, sizes = largest(terms(i, z), i, m, n), over(abs(terms(i, z)))
        among = rules.sum_term.at(F=function(i, abs(terms(i, z))))
        q = p.supposing()
        q.obtain(k, by=rules.largest_attained.at(F=function(i, terms(i, z))))
        return dominated(p, top, sizes, by=q.have(abs(top) <= abs(sizes), by=q.use(among)))

    @tagged
    @theorem("mean.minimum", finite(smallest(terms(i, z), i, m, n)))
    def finite_minimum(p: Proof) -> Lemma:
        """So has the smallest"""
        p.use(finite_maximum.at(X=function(i, z, -terms(i, z))))
        return dominated(p, smallest(terms(i, z), i, m, n), largest(-terms(i, z), i, m, n))


_CUT = minimum(X(z), n)

with section(given=always(X(z) >= 0)):

    @theorem("mean.cut", finite(_CUT), given=n >= 0)
    def finite_cut(p: Proof) -> Lemma:
        """A truncated variable is bounded"""
        return dominated(p, _CUT, n)

    @theorem(
        "mean.truncation",
        finite(X(z)) & (E(X(z)) <= c),
        given=forall(n, implies(n >= 0, E(_CUT) <= c)),
    )
    def truncation(p: Proof) -> Lemma:
        """Monotone convergence: what bounds the mean of each truncation bounds the mean"""
        last = floor(X(z)) + 1
        p.have((last >= 0) & (X(z) <= last))
        reached = p.have(exists(n, (n >= 0) & (X(z) <= _CUT)), choosing={n: last})
        return p.use(
            rules.monotone_convergence.at(T=function(n, z, _CUT)), by=[finite_cut, reached]
        )

    @theorem(
        "mean.scaled_truncation",
        x * E(X(z)) <= c,
        given=[finite(X(z)), x >= 0, forall(n, implies(n >= 0, x * E(_CUT) <= c))],
    )
    def scaled_truncation(p: Proof) -> list[Lemma]:
        """The same for a multiple of the mean"""
        bound = p.have(forall(n, implies(n >= 0, x * E(_CUT) <= c)))
        return [p.supposing(x > 0).use(truncation.at(c=c / x), by=bound), bound.at(n=0)]


@tagged
@theorem("mean.positive", E(X(z)) > 0, given=[always(X(z) > 0), finite(X(z))])
def mean_positive(p: Proof) -> Lemma:
    """A positive variable has a positive mean"""
    # Otherwise the multiples of X, which pass 1, would have no positive mean either.
    q, last = p.supposing(E(X(z)) <= 0), floor(1 / X(z)) + 1
    q.have(X(z) > 0)
    q.have((last >= 0) & (1 <= last * X(z)))
    reached = q.have(exists(n, (n >= 0) & (number(1) <= n * X(z))), choosing={n: last})
    small = q.supposing(n >= 0).calc(E(n * X(z))).eq(n * E(X(z))).le(0)
    rule = rules.monotone_convergence.at(T=function(n, z, n * X(z)), X=of_z(1), c=0)
    return q.have(FALSE, by=q.use(rule, by=[reached, small]))
