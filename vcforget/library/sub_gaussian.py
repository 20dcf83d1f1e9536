"""Sub-Gaussian variables, for which E exp(sX) ≤ exp(sμ + s²v/2) at every s: `sub_gaussian_tail`,
`sub_gaussian_moments` and `sub_gaussian_sum`. The number v stands in for the variance.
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
from vcforget.library.means import X, dominated, same_mean, terms
from vcforget.library.moments import bias_variance, finite_from_variance, variance
from vcforget.library.probability import markov
from vcforget.library.symbols import (
    SEQUENCE,
    E,
    Pr,
    Var,
    each,
    finite,
    i,
    m,
    n,
    of_z,
    one,
    over,
    s,
    t,
    x,
    y,
    z,
)
from vcforget.proofs import (
    FALSE,
    Draw,
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exp,
    forall,
    function,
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
_EXAMPLE = {X: of_z(0), centre: 0, proxy: 1, t: 1}


@tagged
@theorem(
    "sub_gaussian.tail",
    tails(_GAP, -(t**2) / (2 * proxy)),
    given=[*_ONE, proxy > 0, t >= 0],
    example=_EXAMPLE,
)
def sub_gaussian_tail(p: Proof) -> Lemma:
    """The tails of a sub-Gaussian variable"""
    for side, rate in ((_GAP, t / proxy), (-_GAP, -t / proxy)):
        grown, level = exp(rate * X(z)), exp(rate * centre + t**2 / proxy)
        small = p.have(_ONE[0]).at(s=rate)
        tail = p.calc(Pr(side >= t)).le(Pr(grown >= level)).le(E(grown) / level, by=markov)
        tail = tail.le(exp(rate * centre + rate**2 * proxy / 2) / level, by=small)
        tail.eq(exp(-(t**2) / (2 * proxy)))
    return p.have(Pr(abs(_GAP) >= t) <= Pr(_GAP >= t) + Pr(-_GAP >= t))


@tagged
@theorem(
    "sub_gaussian.moments",
    all_of(finite(X(z) ** 2), eq(E(X(z)), centre), Var(X(z)) <= proxy),
    given=_ONE,
    example=_EXAMPLE,
)
def sub_gaussian_moments(p: Proof) -> None:
    """Its mean is μ, and its variance is at most v"""
    p.use(finite_from_exp.at(s=1))
    grown, bias = exp(s * _GAP), E(X(z)) - centre
    p.use(same_mean.at(X=of_z(exp(s * X(z)) / exp(s * centre)), Y=of_z(grown)))
    centred = p.calc(E(grown)).eq(E(exp(s * X(z))) / exp(s * centre))
    centred = centred.le(exp(s * centre + s**2 * proxy / 2) / exp(s * centre), by=_ONE[0])
    bound = exp(s**2 * proxy / 2)
    small = p.have(finite(grown) & (E(grown) <= bound), by=centred.eq(bound))
    p.calc(exp(s * bias)).eq(exp(E(s * _GAP))).le(E(grown), by=jensen_exp)
    p.have(eq(bias, 0), by=p.have(s * bias <= s**2 * proxy / 2).at(s=bias / (abs(proxy) + 1)))

    both = p.lemma(2 + x**2 <= exp(x) + exp(-x)).at(x=s * _GAP)
    both = p.have(2 + s**2 * _GAP**2 <= grown + exp(-s * _GAP), by=both)
    sides = [p.use(small.at(s=side)) for side in (1, -1, -s)]
    dominated(p, _GAP**2, exp(1 * _GAP) + exp(-1 * _GAP), by=both.at(s=1))
    p.use(finite_from_variance.at(c=centre))
    spread = p.calc(2 + s**2 * E(_GAP**2)).le(E(grown) + E(exp(-s * _GAP)), by=both)
    spread = spread.le(2 * exp(s**2 * proxy / 2), by=[small, *sides])
    # At a small rate, an exponential is below any line that is steeper.
    rate = sqrt((y - x) / y**2)
    steeper = p.lemma(
        2 + s**2 * y > 2 * exp(s**2 * x / 2), given=[x < y, y > 0, eq(s**2, (y - x) / y**2), x >= 0]
    )
    p.have(E(_GAP**2) >= 0)
    p.have(proxy >= 0, by=spread.at(s=1))
    q, values = p.supposing(E(_GAP**2) > proxy), {x: proxy, y: E(_GAP**2)}
    q.use(steeper.at(values, s=rate.where(values)))
    absurd = q.have(FALSE, by=q.use(spread.at(s=rate.where(values))))
    p.use(variance)
    p.have(p.goal, by=[absurd, p.use(bias_variance.at(c=centre))])


_EACH, CENTRE = [*map(each, is_sub_gaussian(terms(i, z), mu(i), v(i)))], over(w(i) * mu(i))
ONE_EXPONENT = s * w(i) * mu(i) + (s * w(i)) ** 2 * v(i) / 2


def with_factor_out(p: Proof) -> Lemma:
    """The line that the weighted sum is sub-Gaussian, once the bounds have been multiplied."""
    grown = exp(s * WEIGHTED)
    p.use(same_mean.at(X=of_z(exp(over(s * w(i) * terms(i, z)))), Y=of_z(grown)))
    added = p.calc(E(grown)).le(exp(over(ONE_EXPONENT)))
    added = added.eq(exp(s * CENTRE + s**2 * over(w(i) ** 2 * v(i)) / 2))
    bound = exp(s * CENTRE + s**2 * V / 2)
    return p.have(finite(grown) & (E(grown) <= bound), by=added.le(bound))


with section(
    given=[INDEPENDENT, m <= n + 1, *_EACH, over(w(i) ** 2 * v(i)) <= V],
    example=EXAMPLE.at({v: function(i, 0)}),
):

    @tagged
    @theorem(
        "sub_gaussian.sum",
        finite(exp(s * WEIGHTED)) & (E(exp(s * WEIGHTED)) <= exp(s * CENTRE + s**2 * V / 2)),
    )
    def sub_gaussian_sum(p: Proof) -> Lemma:
        """A weighted sum of independent sub-Gaussian variables is sub-Gaussian"""
        small = p.have(_EACH[0]).at(i=i, s=s * w(i))
        p.use(independent_exp_sum.at(w=function(i, s * w(i)), F=function(i, ONE_EXPONENT)), small)
        return with_factor_out(p)

    @tagged
    @theorem("sub_gaussian.sum_tail", tails(DEVIATION, -(t**2) / (2 * V)), given=[V > 0, t >= 0])
    def sub_gaussian_sum_tail(p: Proof) -> None:
        """Its tails"""
        p.use(sub_gaussian_tail.at(X=of_z(WEIGHTED), mu=CENTRE, v=V), by=sub_gaussian_sum)
        same_tails(p, DEVIATION, WEIGHTED - CENTRE)
        p.have(p.goal)
