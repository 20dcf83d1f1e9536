"""The largest and the smallest of the terms from m to n: what bounds them, and `maximum_next`."""

from vcforget.library.symbols import F, G, c, each, i, k, m, n
from vcforget.proofs import (
    Lemma,
    Proof,
    eq,
    function,
    largest,
    maximum,
    rules,
    section,
    smallest,
    tagged,
    theorem,
)

_MAX, _MIN = function(n, largest(F(i), i, m, n)), smallest(F(i), i, m, n)

with section(given=[m <= k, k <= n]):
    maximum_upper = theorem(
        "maximum.upper",
        F(k) <= _MAX(n),
        title="No term is above the largest",
        using=rules.largest_upper,
    )
    minimum_lower = theorem("minimum.lower", _MIN <= F(k), title="Nor is one below the smallest")
    minimum_lower.proof(lambda p: p.use(rules.largest_upper.at(F=function(i, -F(i)))))

with section(given=m <= n):

    @tagged
    @theorem("maximum.least", _MAX(n) <= c, given=each(F(i) <= c))
    def maximum_least(p: Proof) -> Lemma:
        """What bounds each term bounds the largest"""
        p.obtain(k, by=rules.largest_attained)
        return p.have(each(F(i) <= c)).at(i=k)

    @tagged
    @theorem("minimum.greatest", _MIN >= c, given=each(F(i) >= c))
    def minimum_greatest(p: Proof) -> Lemma:
        """What is below each term is below the smallest"""
        return p.use(maximum_least.at(F=function(i, -F(i)), c=-c))

    @theorem("maximum.same", eq(_MAX(n), largest(G(i), i, m, n)), given=each(eq(F(i), G(i))))
    def maximum_same(p: Proof) -> None:
        """Equal terms have the same largest"""
        for this, that in ((F, G), (G, F)):
            least = maximum_least.at(F=this, c=largest(that(i), i, m, n))
            p.use(least, by=maximum_upper.at(F=that, k=i))

    @theorem("maximum.next", eq(_MAX(m), F(m)) & eq(_MAX(n + 1), maximum(_MAX(n), F(n + 1))))
    def maximum_next(p: Proof) -> None:
        """The largest of one term, and of one more"""
        longer = maximum(_MAX(n), F(n + 1))
        p.use(maximum_upper.at(n=m, k=m))
        p.use(maximum_least.at(n=m, c=F(m)))
        p.use(maximum_upper.at(n=n + 1, k=n + 1))
        p.use(maximum_least.at(c=_MAX(n + 1)), by=maximum_upper.at(n=n + 1, k=i))
        p.use(maximum_least.at(n=n + 1, c=longer), by=maximum_upper.at(k=i))


tagged(maximum_upper)
tagged(minimum_lower)
