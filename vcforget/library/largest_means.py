"""The mean of the largest of finitely many sub-Gaussian variables: `sub_gaussian_maximum`."""

from vcforget.library.convex_means import finite_from_exp, jensen_exp
from vcforget.library.independent_sums import EXAMPLE
from vcforget.library.means import dominated, finite_maximum, mean_of_sum, terms
from vcforget.library.sub_gaussian import centre, is_sub_gaussian, proxy
from vcforget.library.symbols import IN_RANGE, E, c, each, finite, i, k, m, n, over, s, z
from vcforget.proofs import (
    Lemma,
    Proof,
    exp,
    forall,
    function,
    implies,
    largest,
    log,
    rules,
    section,
    sqrt,
    tagged,
    theorem,
)

_COUNT, _TOP, _GROWN = n - m + 1, largest(terms(i, z), i, m, n), exp(s * terms(i, z))
_NEARLY = finite(_GROWN) & (E(_GROWN) <= c * exp(s * centre + s**2 * proxy / 2))

with section(given=[m <= n, proxy >= 0], example=EXAMPLE.at({centre: 0, proxy: 0, c: 1})):

    @theorem(
        "sub_gaussian.largest",
        finite(_TOP) & (E(_TOP) <= centre + sqrt(2 * proxy * log(c * _COUNT))),
        given=[each(finite(terms(i, z))), c >= 1, each(forall(s, implies(s > 0, _NEARLY)))],
    )
    def _largest(p: Proof) -> Lemma:
        """The mean of the largest, if each generating function is within a factor of that"""
        p.use(finite_maximum)
        q, level = p.supposing(s > 0), s * centre + s**2 * proxy / 2
        q.have(each(_NEARLY), by=q.have(each(forall(s, implies(s > 0, _NEARLY)))).at(i=i, s=s))
        r = q.supposing()
        r.obtain(k, by=rules.largest_attained.at(F=function(i, terms(i, z))))
        among = r.have(
            exp(s * _TOP) <= over(_GROWN), by=r.use(rules.sum_term.at(F=function(i, _GROWN)))
        )
        dominated(q, exp(s * _TOP), over(_GROWN), by=among)
        grown = (
            q.calc(exp(s * E(_TOP)))
            .eq(exp(E(s * _TOP)))
            .le(E(exp(s * _TOP)), by=jensen_exp)
            .le(E(over(_GROWN)), by=among)
            .eq(over(E(_GROWN)), by=mean_of_sum)
            .le(over(c * exp(level)))
            .eq(exp(log(c * _COUNT) + level))
        )
        any_s = q.have(s * E(_TOP) <= log(c * _COUNT) + level, by=grown)
        p.have(log(c * _COUNT) >= 0)
        gap = E(_TOP) - centre
        return p.have(p.goal, by=[any_s.at(s=gap / proxy), any_s.at(s=(log(c * _COUNT) + 1) / gap)])

    def _finite_terms(p: Proof) -> Lemma:
        return p.have(each(finite(terms(i, z))), by=finite_from_exp.at(s=1))

    @tagged
    @theorem(
        "sub_gaussian.maximum",
        finite(_TOP) & (E(_TOP) <= centre + sqrt(2 * proxy * log(_COUNT))),
        given=[*map(each, is_sub_gaussian(terms(i, z), centre, proxy))],
    )
    def sub_gaussian_maximum(p: Proof) -> Lemma:
        """The mean of the largest of finitely many sub-Gaussian variables, independent or not"""
        _finite_terms(p)
        small = p.have(each(is_sub_gaussian(terms(i, z), centre, proxy)[0])).at(i=i, s=s)
        return p.use(_largest.at(c=1), by=p.supposing(IN_RANGE).use(small))

    _SIZE, _CENTRED = abs(terms(i, z)), [*map(each, is_sub_gaussian(terms(i, z), 0, proxy))]

    @tagged
    @theorem(
        "sub_gaussian.maximum_abs",
        (
            finite(largest(_SIZE, i, m, n))
            & (E(largest(_SIZE, i, m, n)) <= sqrt(2 * proxy * log(2 * _COUNT)))
        ),
        given=_CENTRED,
    )
    def sub_gaussian_maximum_abs(p: Proof) -> Lemma:
        """And of the largest of their sizes"""
        _finite_terms(p)
        q, mirrored = p.supposing(IN_RANGE), exp(-s * terms(i, z))
        either = q.have(exp(s * _SIZE) <= _GROWN + mirrored)
        size = dominated(q, exp(s * _SIZE), _GROWN + mirrored, by=either)
        sides = [q.use(q.have(_CENTRED[0]).at(i=i, s=side)) for side in (s, -s)]
        small = q.calc(E(exp(s * _SIZE))).le(E(_GROWN) + E(mirrored), by=either)
        small = small.le(2 * exp(s * 0 + s**2 * proxy / 2), by=sides)
        return p.use(_largest.at(X=function(i, z, _SIZE), c=2, mu=0), by=[size, small])
