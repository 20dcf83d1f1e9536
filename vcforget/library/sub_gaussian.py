"""Sub-Gaussian variables, for which E exp(sX) ≤ exp(sμ + s²v/2) at every s: `sub_gaussian_tail`,
`sub_gaussian_sum` and `sub_gaussian_maximum`. The number v stands in for the variance.
"""

from vcforget.library.convex_means import finite_from_exp, jensen_exp
from vcforget.library.independent_sums import (
    DEVIATION,
    EXAMPLE,
    WEIGHTED,
    V,
    independent_exp_sum,
    mu,
    w,
)
from vcforget.library.independent_variables import INDEPENDENT
from vcforget.library.means import X, dominated, finite_maximum, mean_of_sum, same_mean, terms
from vcforget.library.probability import markov
from vcforget.library.symbols import (
    IN_RANGE,
    SEQUENCE,
    E,
    Pr,
    c,
    each,
    finite,
    i,
    k,
    m,
    n,
    of_z,
    one,
    over,
    s,
    t,
    z,
)
from vcforget.proofs import (
    Draw,
    Lemma,
    Proof,
    Term,
    eq,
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
    variable,
)

centre, proxy = variable("mu", meaning="a mean"), variable("v", meaning="a variance proxy")
v = variable("v", SEQUENCE, "variance proxies")


def is_sub_gaussian(variate: Term, mean: Term | int, spread: Term) -> list[Term]:
    grown = exp(s * variate)
    return [forall(s, E(grown) <= exp(s * mean + s**2 * spread / 2)), forall(s, finite(grown))]


def tails(deviation: Term, exponent: Term, draw: Draw = one) -> Term:
    """The upper tail is at most exp(exponent), and both together at most twice that."""
    upper, both = draw.Pr(deviation >= t), draw.Pr(abs(deviation) >= t)
    return (upper <= exp(exponent)) & (both <= 2 * exp(exponent))


def same_tails(p: Proof, new: Term, old: Term, by: object = ()) -> None:
    """The lines that two variables, which are equal for these reasons, have the same tails."""
    same = p.have(eq(new, old), by=by)
    p.have(eq(Pr(new >= t), Pr(old >= t)), by=same)
    p.have(eq(Pr(abs(new) >= t), Pr(abs(old) >= t)), by=same)


_GAP, _ONE = X(z) - centre, is_sub_gaussian(X(z), centre, proxy)


@tagged
@theorem(
    "sub_gaussian.tail",
    tails(_GAP, -(t**2) / (2 * proxy)),
    given=[*_ONE, proxy > 0, t >= 0],
    title="The tails of a sub-Gaussian variable",
    example={X: of_z(0), centre: 0, proxy: 1, t: 1},
)
def sub_gaussian_tail(p: Proof) -> Lemma:
    for side, rate in ((_GAP, t / proxy), (-_GAP, -t / proxy)):
        grown, level = exp(rate * X(z)), exp(rate * centre + t**2 / proxy)
        small = p.have(_ONE[0]).at(s=rate)
        tail = p.calc(Pr(side >= t)).le(Pr(grown >= level)).le(E(grown) / level, by=markov)
        tail = tail.le(exp(rate * centre + rate**2 * proxy / 2) / level, by=small)
        tail.eq(exp(-(t**2) / (2 * proxy)))
    return p.have(Pr(abs(_GAP) >= t) <= Pr(_GAP >= t) + Pr(-_GAP >= t))


_EACH, _CENTRE = [*map(each, is_sub_gaussian(terms(i, z), mu(i), v(i)))], over(w(i) * mu(i))

with section(
    given=[INDEPENDENT, m <= n + 1, *_EACH, over(w(i) ** 2 * v(i)) <= V],
    example=EXAMPLE.at({v: function(i, 0)}),
):

    @tagged
    @theorem(
        "sub_gaussian.sum",
        finite(exp(s * WEIGHTED)) & (E(exp(s * WEIGHTED)) <= exp(s * _CENTRE + s**2 * V / 2)),
        title="A weighted sum of independent sub-Gaussian variables is sub-Gaussian",
    )
    def sub_gaussian_sum(p: Proof) -> Lemma:
        rate = s * w(i)
        own, scaled = rate * mu(i) + rate**2 * v(i) / 2, exp(over(rate * terms(i, z)))
        small = p.have(_EACH[0]).at(i=i, s=rate)
        p.use(independent_exp_sum.at(w=function(i, rate), F=function(i, own)), by=small)
        p.use(same_mean.at(X=of_z(scaled), Y=of_z(exp(s * WEIGHTED))))
        added = p.calc(E(exp(s * WEIGHTED))).le(exp(over(own)))
        added = added.eq(exp(s * _CENTRE + s**2 * over(w(i) ** 2 * v(i)) / 2))
        return added.le(exp(s * _CENTRE + s**2 * V / 2))

    @tagged
    @theorem(
        "sub_gaussian.sum_tail",
        tails(DEVIATION, -(t**2) / (2 * V)),
        given=[V > 0, t >= 0],
        title="Its tails",
    )
    def sub_gaussian_sum_tail(p: Proof) -> None:
        p.use(sub_gaussian_tail.at(X=of_z(WEIGHTED), mu=_CENTRE, v=V), by=sub_gaussian_sum)
        same_tails(p, DEVIATION, WEIGHTED - _CENTRE)
        p.have(p.goal)


_COUNT, _TOP, _GROWN = n - m + 1, largest(terms(i, z), i, m, n), exp(s * terms(i, z))
_NEARLY = finite(_GROWN) & (E(_GROWN) <= c * exp(s * centre + s**2 * proxy / 2))

with section(given=[m <= n, proxy >= 0], example=EXAMPLE.at({centre: 0, proxy: 0, c: 1})):

    @theorem(
        "sub_gaussian.largest",
        finite(_TOP) & (E(_TOP) <= centre + sqrt(2 * proxy * log(c * _COUNT))),
        given=[each(finite(terms(i, z))), c >= 1, each(forall(s, implies(s > 0, _NEARLY)))],
        title="The mean of the largest, if each generating function is within a factor of that",
    )
    def _largest(p: Proof) -> Lemma:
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
        title="The mean of the largest of finitely many sub-Gaussian variables, independent or not",
    )
    def sub_gaussian_maximum(p: Proof) -> Lemma:
        _finite_terms(p)
        small = p.have(each(is_sub_gaussian(terms(i, z), centre, proxy)[0])).at(i=i, s=s)
        return p.use(_largest.at(c=1), by=p.supposing(IN_RANGE).use(small))

    _SIZE, _CENTRED = abs(terms(i, z)), [*map(each, is_sub_gaussian(terms(i, z), 0, proxy))]

    @tagged
    @theorem(
        "sub_gaussian.maximum_abs",
        finite(largest(_SIZE, i, m, n))
        & (E(largest(_SIZE, i, m, n)) <= sqrt(2 * proxy * log(2 * _COUNT))),
        given=_CENTRED,
        title="And of the largest of their sizes",
    )
    def sub_gaussian_maximum_abs(p: Proof) -> Lemma:
        _finite_terms(p)
        q, mirrored = p.supposing(IN_RANGE), exp(-s * terms(i, z))
        either = q.have(exp(s * _SIZE) <= _GROWN + mirrored)
        size = dominated(q, exp(s * _SIZE), _GROWN + mirrored, by=either)
        sides = [q.use(q.have(_CENTRED[0]).at(i=i, s=side)) for side in (s, -s)]
        small = q.calc(E(exp(s * _SIZE))).le(E(_GROWN) + E(mirrored), by=either)
        small = small.le(2 * exp(s * 0 + s**2 * proxy / 2), by=sides)
        return p.use(_largest.at(X=function(i, z, _SIZE), c=2, mu=0), by=[size, small])
