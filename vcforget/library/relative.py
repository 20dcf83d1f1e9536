"""Multiplicative Chernoff bounds, for a variable whose generating function is at most a Poisson
variable's: `relative_upper` and `relative_lower`. Such is a `sum_in_unit`.
"""

from vcforget.library.functions import convexity, exp_parabola, exp_quadratic
from vcforget.library.generating import sub_gaussian_range
from vcforget.library.independent_sums import EXAMPLE, independent_exp_sum
from vcforget.library.independent_variables import INDEPENDENT
from vcforget.library.means import X, dominated, same_mean, terms
from vcforget.library.probability import markov
from vcforget.library.sub_gaussian import centre
from vcforget.library.symbols import (
    IN_RANGE,
    E,
    Pr,
    always,
    each,
    finite,
    i,
    m,
    n,
    of_z,
    over,
    s,
    t,
    z,
)
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    exp,
    forall,
    function,
    number,
    rules,
    section,
    tagged,
    theorem,
)

_GROWN = exp(s * X(z))
_LIKE_POISSON = [forall(s, E(_GROWN) <= exp(centre * (exp(s) - 1))), forall(s, finite(_GROWN))]


def _tail(p: Proof, rate: Term, by: object = ()) -> Lemma:
    """The goal, by Chernoff's bound at this rate, whose exponent the reasons show to be small."""
    chance, bound = p.goal.args
    grown, best = exp(rate * X(z)), centre * (exp(rate) - 1)
    smaller = p.have(best - rate * t <= bound.args[0], by=by)
    return (
        p.calc(chance)
        .le(Pr(grown >= exp(rate * t)))
        .le(E(grown) / exp(rate * t), by=markov)
        .le(exp(best) / exp(rate * t), by=p.have(_LIKE_POISSON[0]).at(s=rate))
        .eq(exp(best - rate * t))
        .le(bound, by=smaller)
    )


_EXCESS = t - centre

with section(given=[*_LIKE_POISSON, centre > 0], example={X: of_z(1), centre: 1, t: 1}):

    @tagged
    @theorem(
        "relative.upper",
        Pr(X(z) >= t) <= exp(-(_EXCESS**2) / (2 * centre + 2 * _EXCESS / 3)),
        given=t >= centre,
    )
    def relative_upper(p: Proof) -> Lemma:
        """The upper tail"""
        rate = _EXCESS / (centre + _EXCESS / 3)
        p.have((rate >= 0) & (rate < 3))
        return _tail(p, rate, p.use(exp_parabola.at(x=rate, c=rate)))

    @tagged
    @theorem(
        "relative.lower", Pr(X(z) <= t) <= exp(-(_EXCESS**2) / (2 * centre)), given=t <= centre
    )
    def relative_lower(p: Proof) -> Lemma:
        """The lower tail"""
        rate = -_EXCESS / centre
        p.have(rate >= 0)
        return _tail(p, -rate, p.use(exp_quadratic.at(x=rate)))


_OWN = terms(i, z)
_GROWN_SUM = exp(s * over(_OWN))


@tagged
@theorem(
    "relative.sum",
    finite(_GROWN_SUM) & (E(_GROWN_SUM) <= exp(over(E(_OWN)) * (exp(s) - 1))),
    given=[INDEPENDENT, m <= n + 1, each(always((0 <= _OWN) & (_OWN <= 1)))],
    example=EXAMPLE,
)
def sum_in_unit(p: Proof) -> Lemma:
    """A sum of independent variables between 0 and 1 has such a generating function"""
    q, gain = p.supposing(IN_RANGE), E(_OWN) * (exp(s) - 1)
    q.have(always((0 <= _OWN) & (_OWN <= 1)))
    dominated(q, _OWN, number(1))
    tame = q.use(sub_gaussian_range.at(X=of_z(_OWN), low=0, high=1))
    chord = q.have(exp(s * _OWN) <= 1 + _OWN * (exp(s) - 1), by=convexity.at(c=_OWN, x=0, y=s))
    own = q.calc(E(exp(s * _OWN))).le(1 + gain, by=chord).le(exp(gain), by=rules.exp_tangent)
    p.use(independent_exp_sum.at(w=function(i, s), F=function(i, gain)), by=[tame, own])
    p.use(same_mean.at(X=of_z(exp(over(s * _OWN))), Y=of_z(_GROWN_SUM)))
    p.have(each(finite(_OWN)), by=q.have(finite(_OWN)))
    return p.calc(E(_GROWN_SUM)).le(exp(over(gain))).eq(exp(over(E(_OWN)) * (exp(s) - 1)))
