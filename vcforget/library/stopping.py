"""The largest term of a sequence that may depend on its past: `ville`, and for wealth that is
compounded, `ville_factors` and `ville_gains`.
"""

from vcforget.library.conditioning import bounded_return, known, known_factor, past, z2
from vcforget.library.extremes import maximum_next, maximum_upper
from vcforget.library.martingales import (
    ADAPTED,
    FAIR_GAINS,
    STILL,
    at_next,
    is_known,
    maximum_is_known,
    sum_is_known,
)
from vcforget.library.means import same_mean, terms
from vcforget.library.partial_sums import NEXT, SO_FAR
from vcforget.library.symbols import VARIATES, E, Pr, always, each, finite, i, k, m, n, of_z, x, z
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    largest,
    rules,
    section,
    tagged,
    theorem,
    total,
    variable,
)

_OWN = terms(i, z)
_PEAK = function(k, largest(_OWN, i, m, k))
_GOING, _GONE = (function(k, indicator(test)) for test in (_PEAK(k) < x, _PEAK(k) >= x))
_BEFORE_THE_LAST = (m <= k) & (k < n)
_FALLS = forall(k, implies(_BEFORE_THE_LAST, E(_GOING(k) * NEXT) <= E(_GOING(k) * terms(k, z))))
_VILLE = Pr(_PEAK(n) >= x) <= E(terms(m, z)) / x


def _but_last(claim: Term) -> Term:
    return each(claim).where({n: n - 1})


with section(given=[m <= n, each(always(_OWN >= 0)), each(finite(_OWN)), x > 0], example=STILL):

    @theorem("ville.stopped", _VILLE, given=_FALLS)
    def _stopped(p: Proof) -> Lemma:
        """A sequence whose mean falls, for as long as it stays below x, rarely reaches x"""
        # Stopped at x once it has reached x, it has a mean that no step raises.
        stopped = function(k, x * _GONE(k) + _GOING(k) * terms(k, z))
        base = p.have(
            E(stopped(m)) <= E(terms(m, z)), by=p.use(maximum_next.at(F=function(i, _OWN)))
        )
        q = p.supposing(_BEFORE_THE_LAST)
        longer = q.use(maximum_next.at(F=function(i, _OWN), n=k))
        step = q.calc(E(stopped(k + 1))).le(x * E(_GONE(k)) + E(_GOING(k) * NEXT), by=longer)
        step = step.le(x * E(_GONE(k)) + E(_GOING(k) * terms(k, z)), by=_FALLS).eq(E(stopped(k)))
        kept = p.induction(E(stopped(k)) <= E(terms(m, z)), k, m, base, step, end=n)
        positive = p.use(p.have(each(always(_OWN >= 0))).at(i=n, z=z))
        chance = p.calc(Pr(_PEAK(n) >= x)).le(E(stopped(n)) / x, by=positive)
        return chance.le(E(terms(m, z)) / x, by=kept.at(k=n))

    _SUPER = _but_last(always(past(i).E(terms(i + 1, z)) <= _OWN))

    @tagged
    @theorem("ville.inequality", _VILLE, given=[ADAPTED, _SUPER])
    def ville(p: Proof) -> Lemma:
        """Ville's inequality, for a supermartingale that is never negative"""
        q = p.supposing(_BEFORE_THE_LAST)
        is_known(q, _GOING(k), maximum_is_known)
        q.use(known_factor.at(W=of_z(_GOING(k)), Y=of_z(NEXT), t=k))
        falls = q.calc(E(_GOING(k) * NEXT)).eq(E(_GOING(k) * past(k).E(NEXT)))
        falls = falls.le(E(_GOING(k) * terms(k, z)), by=q.use(q.have(_SUPER).at(i=k, z=z)))
        return p.use(_stopped, by=falls)


factor = variable("Y", VARIATES, "what each step multiplies by")
_RETURN = factor(i + 1, z)
_COMPOUNDED = _but_last(always(eq(terms(i + 1, z), _OWN * _RETURN) & (_RETURN >= 0)))
_UNFAIR = _but_last(always(past(i).E(_RETURN) <= 1))


@theorem(
    "ville.factors",
    _VILLE,
    given=[
        *(ADAPTED, m <= n, always(terms(m, z) >= 0), finite(terms(m, z))),
        *(_COMPOUNDED, _but_last(finite(_RETURN)), _UNFAIR, x > 0),
    ],
    example=STILL.at({factor: function(i, z, 1)}),
)
def ville_factors(p: Proof) -> Lemma:
    """The same for wealth that is multiplied by factors of mean at most 1, bounded or not"""
    now, gain = terms(k, z), factor(k + 1, z)
    is_tame = function(k, always(now >= 0) & finite(now))
    q = p.supposing(_BEFORE_THE_LAST, is_tame(k))
    rules_now = [q.use(q.have(each).at(i=k, z=z)) for each in (_COMPOUNDED, _UNFAIR)]
    own = q.use(q.have(ADAPTED).at(i=k, z=z, z2=z2))
    is_known(q, _GOING(k), maximum_is_known)
    for stake, grown in ((now, NEXT), (_GOING(k) * now, _GOING(k) * NEXT)):
        q.have(known(stake, k), by=[own, q.have(known(_GOING(k), k)).at(z=z, z2=z2)])
        q.use(bounded_return.at(W=of_z(stake), Y=of_z(gain), t=k, c=1), by=rules_now)
        q.use(same_mean.at(X=of_z(stake * gain), Y=of_z(grown)), by=rules_now)
    falls = q.have(E(_GOING(k) * NEXT) <= E(_GOING(k) * now))
    tame = p.induction(is_tame(k), k, m, step=q.have(is_tame(k + 1), by=rules_now), end=n)
    return p.use(_stopped, by=[tame, p.supposing(_BEFORE_THE_LAST).use(falls, by=tame)])


def passes(gain: Term, level: Term) -> Term:
    """The event that the sum of the gains reaches the level at some time from m to n."""
    return exists(k, all_of(m <= k, k <= n, total(gain, i, m, k) >= level))


@theorem("probability.ville", Pr(passes(_OWN, x)) <= exp(-x), given=FAIR_GAINS, example=STILL)
def ville_gains(p: Proof) -> Lemma:
    """If exp of each gain has mean at most 1 given the past, their sum is rarely ever large"""
    q, wealth = p.supposing(m - 1 <= k, k < n), exp(SO_FAR(k))
    split = q.calc(exp(SO_FAR(k + 1))).eq(exp(SO_FAR(k) + NEXT), by=rules.sum_next)
    fair = q.have(past(k).E(exp(NEXT)) <= 1, by=at_next(q, FAIR_GAINS[-1]))
    settled = is_known(p.supposing(m - 1 <= k, k <= n), wealth, sum_is_known)
    steps = [split.eq(wealth * exp(NEXT)), fair, settled]
    first, top = exp(SO_FAR(m - 1)), largest(wealth, k, m - 1, n)
    p.use(same_mean.at(X=of_z(1), Y=of_z(first)), by=p.have(eq(first, 1), by=rules.sum_empty))
    rule = ville_factors.at(
        X=function(k, z, wealth), Y=function(i, z, exp(_OWN)), m=m - 1, x=exp(x)
    )
    reached = p.supposing(m <= k, k <= n, SO_FAR(k) >= x).calc(exp(x)).le(wealth)
    reached = reached.le(top, by=maximum_upper.at(F=function(k, wealth), m=m - 1))
    chance = p.calc(Pr(passes(_OWN, x))).le(Pr(top >= exp(x)), by=reached)
    return chance.le(E(first) / exp(x), by=p.use(rule, by=steps)).eq(1 / exp(x)).eq(exp(-x))
