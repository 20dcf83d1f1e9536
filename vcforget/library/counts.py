"""Counts of successes: `binomial_like_poisson`, which gives its tails, and `no_success`."""

from vcforget.library.discrete_laws import IS_BINOMIAL, binomial_moments, chance
from vcforget.library.independent_sums import independent_product, transformed
from vcforget.library.independent_variables import INDEPENDENT
from vcforget.library.means import X, dominated, terms
from vcforget.library.symbols import (
    IN_RANGE,
    E,
    F,
    Pr,
    always,
    each,
    finite,
    i,
    m,
    n,
    over,
    s,
    x,
    z,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    eq,
    exp,
    function,
    number,
    product,
    rules,
    section,
    tagged,
    theorem,
)

_MEAN = n * chance
_GROWN = exp(s * X(z))

with section(given=IS_BINOMIAL):

    @tagged
    @theorem("counts.generating", finite(_GROWN) & (E(_GROWN) <= exp(_MEAN * (exp(s) - 1))))
    def binomial_like_poisson(p: Proof) -> None:
        """A binomial variable's generating function is at most a Poisson variable's"""
        p.use(binomial_moments)
        one_trial, rise = 1 - chance + chance * exp(s), exp(s) - 1
        p.have((one_trial > 0) & (one_trial <= exp(chance * rise)))
        p.calc(one_trial**n).le(exp(chance * rise) ** n).eq(exp(_MEAN * rise))


_TRIAL, _COUNT = terms(i, z), over(terms(i, z))
_IN_UNIT = always((0 <= _TRIAL) & (_TRIAL <= 1))


@tagged
@theorem(
    "counts.none",
    Pr(_COUNT <= 0) <= (1 - chance) ** (n - m + 1),
    given=[INDEPENDENT, m <= n + 1, each(_IN_UNIT), each(E(_TRIAL) >= chance), chance <= 1],
)
def no_success(p: Proof) -> Lemma:
    """The chance that none of several independent trials succeeds"""
    misses, q = product(1 - _TRIAL, i, m, n), p.supposing(IN_RANGE)
    within = q.have(_IN_UNIT, by=each(_IN_UNIT))
    dominated(q, _TRIAL, number(1))
    tame, sign = q.have(finite(1 - _TRIAL)), q.have(E(1 - _TRIAL) >= 0)
    missed = q.calc(E(1 - _TRIAL)).eq(1 - E(_TRIAL)).le(1 - chance)
    p.use(independent_product.at(X=function(i, z, 1 - _TRIAL)), by=[tame, transformed(p, 1 - x)])
    positive = p.lemma(product(F(i), i, m, n) >= 0, given=[m <= n + 1, each(F(i) >= 0)])
    power = p.lemma(eq(product(x, i, m, n), x ** (n - m + 1)), given=[m <= n + 1])
    r = p.supposing(_COUNT <= 0)
    failed = r.have(each(eq(_TRIAL, 0)), by=[within, rules.sum_term.at(F=function(i, _TRIAL), k=i)])
    none = r.calc(misses).eq(product(1, i, m, n), by=failed).eq(1, by=power.at(x=1))
    return (
        p.calc(Pr(_COUNT <= 0))
        .le(E(misses), by=[none, p.use(positive.at(F=function(i, 1 - _TRIAL)))])
        .eq(product(E(1 - _TRIAL), i, m, n))
        .le(product(1 - chance, i, m, n), by=[missed, sign])
        .eq((1 - chance) ** (n - m + 1), by=power)
    )
