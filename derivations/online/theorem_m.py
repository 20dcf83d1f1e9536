"""Theorem M by Ville's inequality, and Lemma I's reading of it as a bound on the weighted risk."""

from vcforget import library, proofs
from vcforget.library import conditioning, means, stopping
from vcforget.library.symbols import finite
from vcforget.proofs import Lemma, Proof, all_of, eq, exp, forall, function, implies, log, rules

from ..general import RECENT, V, a, recent_sum, x
from ..repaired import statements_d, tilting
from ..repaired.definitions import T, largest, m
from ..repaired.tilting import BOUND_I1, BOUND_I2, COST, RISKS, Level, Q, cost, is_risk, lam, mu, r
from ..symbols import delta, i, n, r_emp, z
from . import process, statements
from .mixture import t
from .process import IN_RANGE, LOSSES, Pr, at_some_time, before, exceeds, f, loss, risk, tilt
from .strengths import BOUND, BY_ODDS, GOOD_ODDS, START, above, odds, theorem
from .weighting import IN_ORDER, SEEN, all_weights, clock, fourth, weight, weighted_loss

conditional_risk = theorem(
    "online.risk", is_risk(risk(i)), given=IN_RANGE, title="A conditional risk is a chance"
).proof(lambda p: p.have(p.goal, by=IN_RANGE))

_NOW, _OTHER = conditioning.past(i - 1), f(i, conditioning.z2)
_gain = function(x, cost(x, risk(i)) - x * f(i, z))


@theorem(
    "online.fair", finite(exp(_gain(x))) & (_NOW.E(exp(_gain(x))) <= 1), given=[IN_RANGE, x >= 0]
)
def fair(p: Proof) -> None:
    """g is what makes the tilted loss a fair bet"""
    again, own = proofs.Draw(conditioning.z2, _NOW.law).E, cost(x, risk(i))
    p.use(conditional_risk)
    p.have(is_risk(f(i, z)), by=IN_RANGE)
    p.have(1 - risk(i) + risk(i) * exp(-x) > 0)
    costs = p.use(statements_d.cost_range.at(R=risk(i)))
    means.dominated(p, exp(_gain(x)), exp(x), by=p.have(exp(_gain(x)) <= exp(x), by=costs))
    conditioning.frozen(p, i - 1, exp(_gain(x)), exp(own - x * _OTHER), rules.same_past)
    convex = [library.convexity.at(c=_OTHER, x=0, y=-x), IN_RANGE]
    chord = p.have(exp(-(x * _OTHER)) <= 1 + (exp(-x) - 1) * _OTHER, by=convex)
    below = p.have(again(exp(-(x * _OTHER))) <= 1 + (exp(-x) - 1) * risk(i), by=chord)
    mean = p.calc(again(exp(own - x * _OTHER))).eq(exp(own) * again(exp(-(x * _OTHER))))
    mean.le(exp(own) * (1 - risk(i) + risk(i) * exp(-x)), by=below).eq(1)
    p.have(p.goal)


_EVER = at_some_time(exceeds(tilt, -log(delta)))


@theorem("online.any_law", Pr(_EVER) <= delta, given=statements.FOR_M)
def under_any_law(p: Proof) -> Lemma:
    """Theorem M, with the outcome and its law in sight"""
    gain, level = _gain(tilt(i)), -log(delta)
    p.have(forall(i, z, 1 - risk(i) + risk(i) * exp(-tilt(i)) > 0), by=conditional_risk)
    q = p.supposing(conditioning.same_past(i))
    q.have(conditioning.same_past(i - 1), by=conditioning.same_past(i))
    loss = q.use(q.have(process.ADAPTED).at(i=i, z=z, z2=conditioning.z2))
    mean = q.use(rules.same_past.at(t=i - 1, Y=f(i)))
    adapted = q.have(conditioning.unchanged(gain), by=[loss, mean])
    rule = library.ville_gains.at(X=function(i, z, gain), m=0, n=T - 1, x=level)
    rare = p.use(rule, by=[adapted, p.use(fair.at(x=tilt(i)))])
    passes = stopping.passes(gain, level).where({m: 0, n: T - 1})
    costs, losses = before(t, cost(tilt(i), risk(i))), before(t, tilt(i) * f(i, z))
    added = p.supposing(1 <= t).have(eq(before(t, gain), costs - losses))
    ever = p.have(implies(_EVER, passes), by=added, choosing={"k": t - 1})
    return p.calc(Pr(_EVER)).le(Pr(passes), by=ever).le(exp(-level), by=rare).eq(delta)


theorem_m = statements.theorem_m.proof(lambda p: under_any_law)


_SIZES = (lam > 0, Level > 0, r_emp >= 0, fourth > 0, largest > 0)
_ONE_ROW = {n: 1, a: [1], r: [0], r_emp: 0, V: 1, fourth: 1, largest: 1, lam: 1, Level: 5}


@proofs.theorem(
    "online.domain",
    all_of(
        lam > 0, 1 - exp(-(lam * largest)) > 0, 256 * START > 0, lam**3 * fourth / (256 * START) > 0
    ),
    given=_SIZES,
)
def domain(p: Proof) -> None:
    """The bound divides by no 0"""
    p.have(START > 0)
    p.have(1 - exp(-(lam * largest)) > 0, by=lam * largest > 0)


@theorem(
    "online.reading",
    recent_sum(a(i) * r(i)) <= BOUND,
    given=[
        *(
            n >= 0,
            *_SIZES,
            RISKS,
            forall(i, a(i) >= 0),
            forall(i, implies(all_of(*RECENT), a(i) <= largest)),
        ),
        *(recent_sum(a(i)) <= 1, recent_sum(a(i) ** 2) <= V, recent_sum(a(i) ** 4) <= fourth),
        recent_sum(COST) <= tilting.ALLOWANCE,
    ],
    example=_ONE_ROW,
)
def reading(p: Proof) -> None:
    """The least of Lemma I's bounds, from sums of powers of the weights"""
    mean = recent_sum(a(i) * r(i))
    p.calc(mean).le(recent_sum(a(i))).le(1)
    p.use(statements_d.finite_i_hoeffding)
    capped = {a: function(i, proofs.minimum(a(i), largest))}
    same = [
        p.have(eq(each.where(capped), each)) for each in (mean, recent_sum(a(i)), recent_sum(COST))
    ]
    p.have(mean <= BOUND_I2, by=[p.use(statements_d.finite_i2.at(capped), by=same), same[0]])

    q = p.supposing(mu > 0)
    excess = p.lemma(proofs.maximum(x - mu, 0) ** 2 <= x**4 / (16 * mu**2), given=[mu > 0])
    few = (
        q.calc(recent_sum(tilting.EXCESS_SQUARED))
        .le(recent_sum(a(i) ** 4) / (16 * mu**2), by=excess)
        .le(fourth / (16 * mu**2))
    )
    linear = q.use(statements_d.finite_i1, by=few)
    q, level = p.supposing(odds > 0), 2 * odds / ((1 + odds) * lam)
    at_level = q.use(linear.at(mu=level))
    by_odds = (
        q.calc(mean)
        .eq((1 + odds) * ((1 - lam * level / 2) * mean))
        .le((1 + odds) * BOUND_I1.where({Q: fourth / (16 * level**2)}), by=at_level)
        .eq(BY_ODDS)
    )
    p.use(domain)
    p.use(by_odds.at(o=GOOD_ODDS))


_NEWEST = weight(t, t - 1)


@theorem(
    "online.weights",
    all_of(
        all_weights > 0,
        eq(before(t, weight(t, i)), 1),
        SEEN[V] > 0,
        SEEN[fourth] > 0,
        _NEWEST > 0,
        forall(i, weight(t, i) >= 0),
        forall(i, implies(i <= t - 1, weight(t, i) <= _NEWEST)),
    ),
    given=[IN_ORDER, t >= 1],
)
def are_weights(p: Proof) -> None:
    """The weights are positive and sum to 1, and the newest is the largest"""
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


with proofs.section(given=[*LOSSES, IN_ORDER, t >= 1]):

    @theorem("online.mean_loss", is_risk(weighted_loss(t)))
    def mean_loss(p: Proof) -> None:
        """The weighted loss is between 0 and 1"""
        p.use(are_weights)
        p.have(weighted_loss(t) >= 0, by=IN_RANGE)
        p.calc(weighted_loss(t)).le(before(t, weight(t, i)), by=IN_RANGE).eq(1)

    _TILTED = function(i, lam * weight(t, i))

    @theorem(
        "online.breach", implies(above(BOUND), exceeds(_TILTED, Level)), given=[lam > 0, Level > 0]
    )
    def breach(p: Proof) -> Lemma:
        """If the weighted risk is above the bound, then Theorem M's inequality has failed"""
        sizes, seen = p.use(are_weights), p.use(mean_loss)
        p.use(domain.at(SEEN))
        chances = p.have(forall(i, is_risk(risk(i))), by=conditional_risk)
        scaled = p.have(eq(before(t, _TILTED(i) * loss(i)), lam * weighted_loss(t)))
        q = p.supposing(~exceeds(_TILTED, Level))
        p.have(forall(i, 1 - risk(i) + risk(i) * exp(-_TILTED(i)) > 0), by=chances)
        return q.use(reading.at(SEEN, n=t, a=weight(t), r=risk), by=[sizes, seen, chances, scaled])
