"""Lemma I reads Theorem M's inequality as a bound on the weighted risk. No chance is in this."""

from vcforget.derivations.general import RECENT, V, a, recent_sum, x
from vcforget.derivations.online import theorem_m
from vcforget.derivations.online.mixture import t
from vcforget.derivations.online.process import (
    BOUND,
    BY_ODDS,
    EXAMPLE,
    GOOD_ODDS,
    IN_ORDER,
    IN_RANGE,
    LOSSES,
    SEEN,
    START,
    above,
    all_weights,
    before,
    clock,
    exceeds,
    fourth,
    loss,
    odds,
    risk,
    weight,
    weighted_loss,
)
from vcforget.derivations.repaired import statements_d
from vcforget.derivations.repaired.definitions import largest
from vcforget.derivations.repaired.tilting import (
    ALLOWANCE,
    BOUND_I1,
    BOUND_I2,
    COST,
    EXCESS_SQUARED,
    RISKS,
    Level,
    Q,
    is_risk,
    lam,
    mu,
    r,
    theorem,
)
from vcforget.derivations.setting import i, n, r_emp
from vcforget.proofs import (
    Lemma,
    Proof,
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    maximum,
    minimum,
    rules,
    substitute,
)

_SIZES = (lam > 0, Level > 0, r_emp >= 0, fourth > 0, largest > 0)


@theorem(
    "online.domain",
    title="The bound divides by no 0",
    given=_SIZES,
    claim=all_of(
        lam > 0, 1 - exp(-(lam * largest)) > 0, 256 * START > 0, lam**3 * fourth / (256 * START) > 0
    ),
)
def domain(p: Proof) -> None:
    p.have(START > 0)
    p.have(1 - exp(-(lam * largest)) > 0, by=lam * largest > 0)


@theorem(
    "online.reading",
    title="The least of Lemma I's bounds, from sums of powers of the weights",
    given=[
        *(
            n >= 0,
            *_SIZES,
            RISKS,
            forall(i, a(i) >= 0),
            forall(i, implies(all_of(*RECENT), a(i) <= largest)),
        ),
        *(recent_sum(a(i)) <= 1, recent_sum(a(i) ** 2) <= V, recent_sum(a(i) ** 4) <= fourth),
        recent_sum(COST) <= ALLOWANCE,
    ],
    claim=recent_sum(a(i) * r(i)) <= BOUND,
    example={
        n: 1,
        a: function(i, 1),
        r: function(i, 0),
        r_emp: 0,
        V: 1,
        fourth: 1,
        largest: 1,
        lam: 1,
        Level: 5,
    },
)
def reading(p: Proof) -> None:
    mean = recent_sum(a(i) * r(i))
    p.calc(mean).le(recent_sum(a(i))).le(1)
    p.use(statements_d.finite_i_hoeffding)
    capped = {a: function(i, minimum(a(i), largest))}
    same = [
        p.have(eq(substitute(each, capped), each))
        for each in (mean, recent_sum(a(i)), recent_sum(COST))
    ]
    p.have(mean <= BOUND_I2, by=[p.use(statements_d.finite_i2.at(capped), by=same), same[0]])

    q = p.supposing(mu > 0)
    excess = p.lemma(maximum(x - mu, 0) ** 2 <= x**4 / (16 * mu**2), given=[mu > 0])
    few = (
        q.calc(recent_sum(EXCESS_SQUARED))
        .le(recent_sum(a(i) ** 4) / (16 * mu**2), by=excess)
        .le(fourth / (16 * mu**2))
    )
    linear = q.use(statements_d.finite_i1, by=few)
    q, level = p.supposing(odds > 0), 2 * odds / ((1 + odds) * lam)
    at_level = q.use(linear.at(mu=level))
    by_odds = (
        q.calc(mean)
        .eq((1 + odds) * ((1 - lam * level / 2) * mean))
        .le((1 + odds) * substitute(BOUND_I1, {Q: fourth / (16 * level**2)}), by=at_level)
        .eq(BY_ODDS)
    )
    p.use(domain)
    p.use(by_odds.at(o=GOOD_ODDS))


_NEWEST = weight(t, t - 1)


@theorem(
    "online.weights",
    title="The weights are positive and sum to 1, and the newest is the largest",
    given=[IN_ORDER, t >= 1],
    claim=all_of(
        all_weights > 0,
        eq(before(t, weight(t, i)), 1),
        SEEN[V] > 0,
        SEEN[fourth] > 0,
        _NEWEST > 0,
        forall(i, weight(t, i) >= 0),
        forall(i, implies(i <= t - 1, weight(t, i) <= _NEWEST)),
    ),
    example=EXAMPLE,
)
def are_weights(p: Proof) -> None:
    p.have(all_weights > 0, by=[exp(clock(0)) <= all_weights, rules.sum_term.at(k=0)])
    p.calc(before(t, weight(t, i))).eq(all_weights * (1 / all_weights)).eq(1)
    p.have(forall(i, weight(t, i) >= 0))
    p.have(_NEWEST > 0)
    for power in (2, 4):
        every = function(i, weight(t, i) ** power)
        one = p.use(rules.sum_term.at(F=every, m=0, n=t - 1, k=t - 1))
        p.have(before(t, every(i)) > 0, by=[one, every(t - 1) > 0])
    q = p.supposing(i <= t - 1)
    earlier = q.have(weight(t, i) <= _NEWEST, by=IN_ORDER)
    p.have(forall(i, implies(i <= t - 1, weight(t, i) <= _NEWEST)), by=earlier)


@theorem(
    "online.mean_loss",
    title="The weighted loss is between 0 and 1",
    given=[*LOSSES, IN_ORDER, t >= 1],
    claim=is_risk(weighted_loss(t)),
    example=EXAMPLE,
)
def mean_loss(p: Proof) -> None:
    p.use(are_weights)
    p.have(weighted_loss(t) >= 0, by=IN_RANGE)
    p.calc(weighted_loss(t)).le(before(t, weight(t, i)), by=IN_RANGE).eq(1)


_TILTED = function(i, lam * weight(t, i))


@theorem(
    "online.breach",
    title="If the weighted risk is above the bound, then Theorem M's inequality has failed",
    given=[*LOSSES, IN_ORDER, t >= 1, lam > 0, Level > 0],
    claim=implies(above(BOUND), exceeds(_TILTED, Level)),
    example=EXAMPLE.at({lam: 1, Level: 1}),
)
def breach(p: Proof) -> Lemma:
    sizes, seen = p.use(are_weights), p.use(mean_loss)
    p.use(domain.at(SEEN))
    chances = p.have(forall(i, is_risk(risk(i))), by=theorem_m.conditional_risk.at(t=i))
    scaled = p.have(eq(before(t, _TILTED(i) * loss(i)), lam * weighted_loss(t)))
    q = p.supposing(~exceeds(_TILTED, Level))
    p.have(forall(i, 1 - risk(i) + risk(i) * exp(-_TILTED(i)) > 0), by=chances)
    return q.use(reading.at(SEEN, n=t, a=weight(t), r=risk), by=[sizes, seen, chances, scaled])
