"""The bounds that `RiskTracker` returns: at one time and at all times, on one side and on both."""

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, eq, exp, forall, function, log, rules, sqrt, total

from ..general import V, x
from ..repaired.definitions import T
from ..repaired.tilting import Level, cost, lam
from ..repaired.widths import single_width
from ..setting import CONFIDENCE
from ..symbols import delta, i, n, r_emp, z
from . import statements, strengths, theorem_m, weighting
from .mixture import t
from .process import LOSSES, Pr, at_some_time, before, exceeds, f, loss, risk
from .strengths import ALL_TIMES_BOUND, BOUND, K, above, at_some_strength, below, k, theorem
from .weighting import IN_ORDER, SEEN, all_weights, clock, weight, weighted_loss

_AT_DELTA = {Level: -log(delta)}
_AT_SCALE = {lam: all_weights * exp(-x), **_AT_DELTA}


with proofs.section(given=[*LOSSES, IN_ORDER, *CONFIDENCE]):

    @theorem(
        "online.one_strength", Pr(above(BOUND.where(_AT_DELTA))) <= delta, given=[t >= 1, lam > 0]
    )
    def one_strength(p: Proof) -> Lemma:
        """The bound at one time and one strength"""
        sizes, tilts = p.use(theorem_m.are_weights), function(i, lam * weight(t, i))
        p.have(-log(delta) > 0)
        fails = exceeds(tilts, -log(delta))
        ever = at_some_time(exceeds(tilts, -log(delta), n), n, t)
        return (
            p.calc(Pr(above(BOUND.where(_AT_DELTA))))
            .le(Pr(fails), by=theorem_m.breach)
            .le(Pr(ever), by=p.have(proofs.implies(fails, ever), choosing={n: t}))
            .le(delta, by=p.use(theorem_m.under_any_law.at(x=tilts, T=t), by=sizes))
        )

    _TILTS = function(i, exp(clock(i) - x))
    _FAILS, _IS_ABOVE = exceeds(_TILTS, -log(delta)), above(BOUND.where(_AT_SCALE))

    @theorem("online.same_tilts", proofs.implies(_IS_ABOVE, _FAILS), given=t >= 1)
    def same_tilts(p: Proof) -> list[Lemma]:
        """Strengths that grow as fast as the weights fade give each row one tilt at all times"""
        strength = _AT_SCALE[lam]
        own = strength * weight(t, i)
        p.use(theorem_m.are_weights)
        p.have((strength > 0) & (-log(delta) > 0))
        alike = p.have(eq(own, _TILTS(i)))
        p.have(
            forall(i, 1 - risk(i) + risk(i) * exp(-_TILTS(i)) > 0), by=theorem_m.conditional_risk
        )
        return [
            p.have(
                eq(before(t, cost(own, risk(i))), before(t, cost(_TILTS(i), risk(i)))), by=alike
            ),
            p.have(eq(before(t, own * loss(i)), before(t, _TILTS(i) * loss(i))), by=alike),
            p.use(theorem_m.breach.at({lam: strength, Level: -log(delta)})),
        ]

    @theorem("online.one_scale", Pr(at_some_time(_IS_ABOVE)) <= delta, given=T >= 0)
    def one_scale(p: Proof) -> Lemma:
        """So the bound holds at all times with such strengths"""
        return (
            p.calc(Pr(at_some_time(_IS_ABOVE)))
            .le(Pr(at_some_time(_FAILS)), by=same_tilts)
            .le(delta, by=theorem_m.under_any_law)
        )


def _over_strengths(
    p: Proof, event: proofs.Term, each: Lemma, share: proofs.Term, unspent: proofs.Term
) -> Lemma:
    """The union bound, where `each` gives the event at k a `share` of δ, and n leave `unspent`."""
    shares, step = function(n, total(share, k, 0, n - 1)), rules.sum_next.at(n=n - 1)
    added = p.induction(
        eq(shares(n), delta - unspent), on=n, start=0, base=rules.sum_empty, step=step
    )
    return (
        p.calc(Pr(at_some_strength(event)))
        .le(total(Pr(event), k, 0, K - 1), by=library.union)
        .le(shares(K), by=each)
        .le(delta, by=added)
    )


@statements.one_time.proof
def one_time(p: Proof) -> Lemma:
    event, share = above(strengths.ONE_TIME_BOUND), delta / 2 / 2**k
    p.use(theorem_m.are_weights)
    p.have(-log(delta / 2) > 0)
    strength = strengths.ONE_TIME[lam].where(SEEN)
    q = p.supposing(0 <= k)
    q.have(2**k >= 1)
    q.have(proofs.all_of(strength > 0, share > 0, share < 1))
    each = q.use(one_strength.at({lam: strength, delta: share}))
    return _over_strengths(p, event, each, share, delta / 2**n)


@statements.all_times.proof
def all_times(p: Proof) -> Lemma:
    event, share = at_some_time(above(ALL_TIMES_BOUND)), delta / ((k + 1) * (k + 2))
    q = p.supposing(0 <= k)
    q.have((0 < share) & (share < 1))
    each = q.use(one_scale.at(x=k / 2, delta=share))
    return _over_strengths(p, event, each, share, delta / (n + 1))


_MIRROR = {f: function(i, z, 1 - f(i, z))}


@theorem(
    "online.mirror",
    proofs.all_of(
        *(
            eq(mean(t).where(_MIRROR), 1 - mean(t))
            for mean in (weighting.weighted_risk, weighted_loss)
        )
    ),
    given=[*LOSSES, IN_ORDER, t >= 1],
)
def mirror(p: Proof) -> None:
    """The losses 1 − Z have the mirrored weighted risk and weighted loss"""
    p.use(theorem_m.are_weights)
    for mean, each in ((weighting.weighted_risk, risk), (weighted_loss, loss)):
        (
            p.calc(mean(t).where(_MIRROR))
            .eq(before(t, weight(t, i) * (1 - each(i))))
            .eq(before(t, weight(t, i)) - mean(t))
            .eq(1 - mean(t))
        )


def _mirrored_losses(p: Proof) -> list[Lemma]:
    return [p.have(each.where(_MIRROR), by=each) for each in LOSSES]


_BEST = sqrt(-8 * log(delta) / V)
best_strength = proofs.theorem(
    "online.best_strength",
    lambda: eq(_BEST * V / 8 + -log(delta) / _BEST, single_width()),
    given=[V > 0, *CONFIDENCE],
    title="Hoeffding's form at its best strength is his width",
)


@statements.hoeffding.proof
def hoeffding(p: Proof) -> Lemma:
    half = {delta: delta / 2}
    gap, width = (weighting.weighted_risk(t) - weighted_loss(t), single_width().where(SEEN | half))
    strength = _BEST.where(SEEN | half)
    p.use(theorem_m.are_weights)
    p.have(-log(delta / 2) > 0)
    p.have(strength > 0)
    best = p.use(best_strength.at({V: SEEN[V], **half}))
    rare = one_strength.at({lam: strength, **half})
    is_above = above(BOUND.where({lam: strength, Level: -log(delta / 2)}))
    is_below = is_above.where(_MIRROR)
    sides = [p.use(rare), p.use(rare.at(_MIRROR), by=_mirrored_losses(p))]
    either = p.have(proofs.implies(abs(gap) > width, is_above | is_below), by=[best, p.use(mirror)])
    return (
        p.calc(Pr(abs(gap) > width)).le(Pr(is_above) + Pr(is_below), by=either).le(delta, by=sides)
    )


@theorem(
    "online.from_below",
    proofs.implies(below(ALL_TIMES_BOUND), above(ALL_TIMES_BOUND).where(_MIRROR)),
    given=[*LOSSES, IN_ORDER, *CONFIDENCE, t >= 1, k >= 0],
)
def from_below(p: Proof) -> list[Lemma]:
    """A risk below the mirrored bound is a mirrored risk above the bound"""
    mirrored, share = p.use(mirror), delta / ((k + 1) * (k + 2))
    p.have((0 < share) & (share < 1))
    p.use(same_tilts.at(x=k / 2, delta=share).at(_MIRROR), by=_mirrored_losses(p))
    seen = ALL_TIMES_BOUND.where(SEEN | {r_emp: 1 - weighted_loss(t)})
    same = p.have(eq(ALL_TIMES_BOUND.where(SEEN).where(_MIRROR), seen), by=mirrored)
    return [same, mirrored]


@statements.interval.proof
def interval(p: Proof) -> Lemma:
    bound = ALL_TIMES_BOUND.where({delta: delta / 2})
    too_low, too_high = (at_some_strength(at_some_time(side(bound))) for side in (above, below))
    rare = all_times.at(delta=delta / 2)
    upper, lower = p.use(rare), p.use(rare.at(_MIRROR), by=_mirrored_losses(p))
    ever = proofs.implies(at_some_time(below(bound)), at_some_time(above(bound)).where(_MIRROR))
    each = p.supposing(0 <= k).have(ever, by=from_below.at(delta=delta / 2))
    lower = p.calc(Pr(too_high)).le(Pr(too_low.where(_MIRROR)), by=each).le(delta / 2, by=lower)
    return (
        p.calc(Pr(too_low | too_high)).le(Pr(too_low) + Pr(too_high)).le(delta, by=[upper, lower])
    )
