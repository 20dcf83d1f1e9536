"""Sequences that may depend on their past: `ville`, `ville_gains`, `supermartingale` and
`martingale_variance`. Term i is known at time i.
"""

from vcforget.library.concentration import IN_UNIT
from vcforget.library.conditioning import (
    NOTHING_SEEN,
    adapted,
    bounded_return,
    fair_bet,
    known,
    known_factor,
    past,
    same_past,
    stays_known,
    unchanged,
    z2,
)
from vcforget.library.extremes import maximum_least, maximum_next, maximum_upper
from vcforget.library.means import terms
from vcforget.library.moments import finite_from_square, finite_product
from vcforget.library.partial_sums import (
    BEFORE_THE_END,
    NEXT,
    SO_FAR,
    exp_sum_by_steps,
    orthogonal_sum,
)
from vcforget.library.symbols import E, F, Pr, always, each, finite, i, j, k, m, n, of_z, over, x, z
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
)

ADAPTED = adapted(terms(i, z))


def before(body: Term) -> Term:
    """The mean of term i, given the time before."""
    return past(i - 1).E(body)


STILL = IN_UNIT.at({**NOTHING_SEEN, x: 1})
_OWN = terms(i, z)
_PEAK = function(k, largest(_OWN, i, m, k))

with section(given=[ADAPTED, k <= n], example=STILL):

    def _terms_unchanged(p: Proof) -> Lemma:
        q = p.supposing(m <= i, i <= k)
        stays = q.use(stays_known.at(W=of_z(_OWN), k=i, t=k), by=q.have(ADAPTED).at(i=i))
        return q.have(unchanged(_OWN), by=stays)

    @theorem("past.sum", known(SO_FAR(k), k), given=m <= k + 1, title="The sum so far is known")
    def sum_is_known(p: Proof) -> Lemma:
        q = p.supposing(same_past(k))
        return q.have(unchanged(SO_FAR(k)), by=_terms_unchanged(q))

    @theorem(
        "past.maximum", known(_PEAK(k), k), given=m <= k, title="So is the largest term so far"
    )
    def maximum_is_known(p: Proof) -> Lemma:
        q = p.supposing(same_past(k))
        alike = _terms_unchanged(q)
        for this, that in ((z, z2), (z2, z)):
            other = function(i, terms(i, that))
            least = maximum_least.at(
                F=function(i, terms(i, this)), n=k, c=largest(other(i), i, m, k)
            )
            q.use(least, by=[alike, maximum_upper.at(F=other, n=k, k=i)])
        return q.have(unchanged(_PEAK(k)))


def _is_known(p: Proof, body: Term, part: Lemma) -> Lemma:
    """The line that the body is known at k, as is the part of it that is random."""
    return p.have(known(body, k), by=p.use(part).at(z=z, z2=z2))


_FACTOR, _BEFORE_NEXT = exp(_OWN), function(k, past(k).E(exp(NEXT)))
_FINITE = each(finite(_FACTOR))


def _at_next(p: Proof, hypothesis: Term) -> Lemma:
    """What a hypothesis says of each term at each sample, for term k + 1."""
    return p.use(p.have(hypothesis).at(i=k + 1, z=z))


with section(given=[ADAPTED, m <= n + 1], example=STILL):
    _GROWTH = each(always(before(_FACTOR) <= exp(F(i))))

    @tagged
    @theorem(
        "martingale.exp_sum",
        finite(exp(SO_FAR(n))) & (E(exp(SO_FAR(n))) <= exp(over(F(i)))),
        given=[_FINITE, _GROWTH],
        title="Bounds on generating functions given the past multiply",
    )
    def supermartingale(p: Proof) -> Lemma:
        q, stake = p.supposing(BEFORE_THE_END, finite(exp(SO_FAR(k)))), exp(SO_FAR(k))
        _is_known(q, stake, sum_is_known)
        rule = bounded_return.at(W=of_z(stake), Y=of_z(exp(NEXT)), t=k, c=exp(F(k + 1)))
        return p.use(exp_sum_by_steps, by=q.use(rule, by=_at_next(q, _GROWTH)))

    FAIR = each(always(eq(before(_OWN), 0)))

    @tagged
    @theorem(
        "martingale.variance",
        finite(SO_FAR(n) ** 2) & eq(E(SO_FAR(n) ** 2), over(E(_OWN**2))),
        given=[FAIR, each(finite(_OWN**2))],
        title="The second moments of martingale differences add",
    )
    def martingale_variance(p: Proof) -> Lemma:
        q, parts = p.supposing(BEFORE_THE_END, finite(SO_FAR(k) ** 2)), (SO_FAR(k), NEXT)
        q.use(sum_is_known)
        q.use(finite_from_square.at(X=of_z(NEXT)))
        q.use(finite_product.at(X=of_z(parts[0]), Y=of_z(parts[1])))
        rule = fair_bet.at(W=of_z(SO_FAR(k)), Y=of_z(NEXT), t=k)
        return p.use(orthogonal_sum, by=q.use(rule, by=_at_next(q, FAIR)))


_GOING, _GONE = (function(k, indicator(test)) for test in (_PEAK(k) < x, _PEAK(k) >= x))
_BEFORE_THE_LAST = (m <= k) & (k < n)
_FALLS = forall(k, implies(_BEFORE_THE_LAST, E(_GOING(k) * NEXT) <= E(_GOING(k) * terms(k, z))))
_VILLE = Pr(_PEAK(n) >= x) <= E(terms(m, z)) / x

with section(given=[m <= n, each(always(_OWN >= 0)), each(finite(_OWN)), x > 0], example=STILL):

    @theorem(
        "ville.stopped",
        _VILLE,
        given=_FALLS,
        title="A sequence whose mean falls, for as long as it stays below x, rarely reaches x",
    )
    def _stopped(p: Proof) -> Lemma:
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

    _SUPER = forall(i, implies((m <= i) & (i <= n - 1), always(past(i).E(terms(i + 1, z)) <= _OWN)))

    @tagged
    @theorem(
        "ville.inequality",
        _VILLE,
        given=[ADAPTED, _SUPER],
        title="Ville's inequality, for a supermartingale that is never negative",
    )
    def ville(p: Proof) -> Lemma:
        q = p.supposing(_BEFORE_THE_LAST)
        _is_known(q, _GOING(k), maximum_is_known)
        q.use(known_factor.at(W=of_z(_GOING(k)), Y=of_z(NEXT), t=k))
        falls = q.calc(E(_GOING(k) * NEXT)).eq(E(_GOING(k) * past(k).E(NEXT)))
        falls = falls.le(E(_GOING(k) * terms(k, z)), by=q.use(q.have(_SUPER).at(i=k, z=z)))
        return p.use(_stopped, by=falls)


def passes(gain: Term, level: Term) -> Term:
    """The event that the sum of the gains reaches the level at some time from m to n."""
    return exists(k, all_of(m <= k, k <= n, total(gain, i, m, k) >= level))


_AT_MOST_FAIR = each(always(before(_FACTOR) <= 1))


@theorem(
    "ville.gains",
    Pr(passes(_OWN, x)) <= exp(-x),
    given=[ADAPTED, m <= n + 1, _FINITE, _AT_MOST_FAIR],
    title="If exp of each gain has mean at most 1 given the past, their sum is rarely ever large",
    example=STILL,
)
def ville_gains(p: Proof) -> Lemma:
    wealth, start = function(j, z, exp(SO_FAR(j))), m - 1
    q = p.supposing(start <= j, j <= n)
    fair = q.supposing(m <= i, i <= j).use(q.have(_AT_MOST_FAIR).at(i=i, z=z))
    q.have(forall(i, implies((m <= i) & (i <= j), known(_OWN, i))), by=q.have(ADAPTED).at(i=i))
    means = q.use(supermartingale.at(n=j, F=function(i, 0)), by=[fair, eq(exp(0), 1)])
    seen_now = q.have(known(wealth(j, z), j), by=q.use(sum_is_known.at(k=j)).at(z=z, z2=z2))
    p.have(forall(j, implies((start <= j) & (j <= n), finite(wealth(j, z)))), by=means)

    q, peak = p.supposing(start <= k, k < n), function(k, largest(wealth(j, z), j, start, k))
    going = indicator(peak(k) < exp(x))
    stake, own = going * wealth(k, z), q.use(seen_now.at(j=k)).at(z=z, z2=z2)
    largest_known = q.use(maximum_is_known.at(X=wealth, m=start), by=seen_now).at(z=z, z2=z2)
    q.have(known(stake, k), by=[own, largest_known])
    rule = bounded_return.at(W=of_z(stake), Y=of_z(exp(NEXT)), t=k, c=1)
    q.use(rule, by=_at_next(q, _AT_MOST_FAIR))
    split = q.calc(wealth(k + 1, z)).eq(exp(SO_FAR(k) + NEXT), by=rules.sum_next)
    split = split.eq(wealth(k, z) * exp(NEXT))
    falls = q.calc(E(going * wealth(k + 1, z))).eq(E(stake * exp(NEXT)), by=split).le(E(stake))

    first = p.have(eq(wealth(start, z), 1), by=rules.sum_empty)
    r = p.supposing(m <= k, k <= n, SO_FAR(k) >= x)
    reached = r.calc(exp(x)).le(wealth(k, z))
    reached = reached.le(peak(n), by=maximum_upper.at(F=function(j, wealth(j, z)), m=start))
    return (
        p.calc(Pr(passes(_OWN, x)))
        .le(Pr(peak(n) >= exp(x)), by=reached)
        .le(E(wealth(start, z)) / exp(x), by=p.use(_stopped.at(X=wealth, m=start, x=exp(x)), falls))
        .eq(1 / exp(x), by=first)
        .eq(exp(-x))
    )
