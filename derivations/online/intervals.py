"""The bounds that `RiskTracker` returns: at one time and at all times, on one side and on both."""

from vcforget import library
from vcforget.derivations.general import V, x
from vcforget.derivations.online import risk_bounds, statements, theorem_m
from vcforget.derivations.online.mixture import t
from vcforget.derivations.online.process import (
    ALL_TIMES_BOUND,
    BOUND,
    EXAMPLE,
    IN_ORDER,
    LOSSES,
    ONE_TIME,
    ONE_TIME_BOUND,
    SEEN,
    K,
    Pr,
    above,
    all_weights,
    at_some_strength,
    at_some_time,
    before,
    below,
    clock,
    exceeds,
    f,
    k,
    loss,
    risk,
    weight,
    weighted_loss,
    weighted_risk,
)
from vcforget.derivations.repaired.definitions import T, single_width
from vcforget.derivations.repaired.tilting import Level, cost, lam, theorem
from vcforget.derivations.setting import CONFIDENCE, delta, i, n, omega, r_emp, z
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    log,
    rules,
    sqrt,
    substitute,
    total,
)

_AT_DELTA = {Level: -log(delta)}
_AT_SCALE = {lam: all_weights * exp(-x), **_AT_DELTA}


@theorem(
    "online.one_strength",
    title="The bound at one time and one strength",
    given=[*LOSSES, IN_ORDER, *CONFIDENCE, t >= 1, lam > 0],
    claim=Pr(above(substitute(BOUND, _AT_DELTA))) <= delta,
    example=EXAMPLE.at({lam: 1}),
)
def one_strength(p: Proof) -> Lemma:
    sizes, tilts = p.use(risk_bounds.are_weights), function(i, lam * weight(t, i))
    p.have(-log(delta) > 0)
    fails = exceeds(tilts, -log(delta))
    ever = at_some_time(exceeds(tilts, -log(delta), n), n, t)
    return (
        p.calc(Pr(above(substitute(BOUND, _AT_DELTA))))
        .le(Pr(fails), by=risk_bounds.breach)
        .le(Pr(ever), by=p.have(implies(fails, ever), choosing={n: t}))
        .le(delta, by=p.use(statements.theorem_m.at(x=tilts, T=t), by=sizes))
    )


_TILTS = function(i, exp(clock(i) - x))
_FAILS, _IS_ABOVE = exceeds(_TILTS, -log(delta)), above(substitute(BOUND, _AT_SCALE))


@theorem(
    "online.same_tilts",
    title="Strengths that grow as fast as the weights fade give each row one tilt at all times",
    given=[*LOSSES, IN_ORDER, *CONFIDENCE, t >= 1],
    claim=implies(_IS_ABOVE, _FAILS),
    example=EXAMPLE.at({x: 0}),
)
def same_tilts(p: Proof) -> list[Lemma]:
    strength = _AT_SCALE[lam]
    own = strength * weight(t, i)
    p.use(risk_bounds.are_weights)
    p.have((strength > 0) & (-log(delta) > 0))
    alike = p.have(eq(own, _TILTS(i)))
    p.have(
        forall(i, 1 - risk(i) + risk(i) * exp(-_TILTS(i)) > 0),
        by=theorem_m.conditional_risk.at(t=i),
    )
    return [
        p.have(eq(before(t, cost(own, risk(i))), before(t, cost(_TILTS(i), risk(i)))), by=alike),
        p.have(eq(before(t, own * loss(i)), before(t, _TILTS(i) * loss(i))), by=alike),
        p.use(risk_bounds.breach.at({lam: strength, Level: -log(delta)})),
    ]


@theorem(
    "online.one_scale",
    title="So the bound holds at all times with such strengths",
    given=[*LOSSES, IN_ORDER, *CONFIDENCE, T >= 0],
    claim=Pr(at_some_time(_IS_ABOVE)) <= delta,
    example=EXAMPLE.at({x: 0}),
)
def one_scale(p: Proof) -> Lemma:
    return (
        p.calc(Pr(at_some_time(_IS_ABOVE)))
        .le(Pr(at_some_time(_FAILS)), by=same_tilts)
        .le(delta, by=statements.theorem_m)
    )


def _over_strengths(p: Proof, event: Term, each: Lemma, share: Term, unspent: Term) -> Lemma:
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
    event, share = above(ONE_TIME_BOUND), delta / 2 / 2**k
    p.use(risk_bounds.are_weights)
    p.have(-log(delta / 2) > 0)
    strength = substitute(ONE_TIME[lam], SEEN)
    q = p.supposing(0 <= k)
    q.have(2**k >= 1)
    q.have(all_of(strength > 0, share > 0, share < 1))
    each = q.use(one_strength.at({lam: strength, delta: share}))
    return _over_strengths(p, event, each, share, delta / 2**n)


@statements.all_times.proof
def all_times(p: Proof) -> Lemma:
    event, share = at_some_time(above(ALL_TIMES_BOUND)), delta / ((k + 1) * (k + 2))
    q = p.supposing(0 <= k)
    q.have((0 < share) & (share < 1))
    each = q.use(one_scale.at(x=k / 2, delta=share))
    return _over_strengths(p, event, each, share, delta / (n + 1))


_MIRROR = {f: function(i, omega, z, 1 - f(i, omega, z))}


@theorem(
    "online.mirror",
    title="The losses 1 − Z have the mirrored weighted risk and weighted loss",
    given=[*LOSSES, IN_ORDER, t >= 1],
    claim=all_of(
        *(eq(substitute(mean(t), _MIRROR), 1 - mean(t)) for mean in (weighted_risk, weighted_loss))
    ),
    example=EXAMPLE,
)
def mirror(p: Proof) -> None:
    p.use(risk_bounds.are_weights)
    for mean, each in ((weighted_risk, risk), (weighted_loss, loss)):
        (
            p.calc(substitute(mean(t), _MIRROR))
            .eq(before(t, weight(t, i) * (1 - each(i))))
            .eq(before(t, weight(t, i)) - mean(t))
            .eq(1 - mean(t))
        )


def _mirrored_losses(p: Proof) -> list[Lemma]:
    return [p.have(substitute(each, _MIRROR), by=each) for each in LOSSES]


_BEST = sqrt(-8 * log(delta) / V)
best_strength = theorem(
    "online.best_strength",
    title="Hoeffding's form at its best strength is his width",
    given=[V > 0, *CONFIDENCE],
    claim=lambda: eq(_BEST * V / 8 + -log(delta) / _BEST, single_width()),
)


@statements.hoeffding.proof
def hoeffding(p: Proof) -> Lemma:
    half = {delta: delta / 2}
    gap, width = weighted_risk(t) - weighted_loss(t), substitute(single_width(), SEEN | half)
    strength = substitute(_BEST, SEEN | half)
    p.use(risk_bounds.are_weights)
    p.have(-log(delta / 2) > 0)
    p.have(strength > 0)
    best = p.use(best_strength.at({V: SEEN[V], **half}))
    rare = one_strength.at({lam: strength, **half})
    is_above = above(substitute(BOUND, {lam: strength, Level: -log(delta / 2)}))
    is_below = substitute(is_above, _MIRROR)
    sides = [p.use(rare), p.use(rare.at(_MIRROR), by=_mirrored_losses(p))]
    either = p.have(implies(abs(gap) > width, is_above | is_below), by=[best, p.use(mirror)])
    return (
        p.calc(Pr(abs(gap) > width)).le(Pr(is_above) + Pr(is_below), by=either).le(delta, by=sides)
    )


@theorem(
    "online.from_below",
    title="A risk below the mirrored bound is a mirrored risk above the bound",
    given=[*LOSSES, IN_ORDER, *CONFIDENCE, t >= 1, k >= 0],
    claim=implies(below(ALL_TIMES_BOUND), substitute(above(ALL_TIMES_BOUND), _MIRROR)),
    example=EXAMPLE.at({k: 0}),
)
def from_below(p: Proof) -> list[Lemma]:
    mirrored, share = p.use(mirror), delta / ((k + 1) * (k + 2))
    p.have((0 < share) & (share < 1))
    p.use(same_tilts.at(x=k / 2, delta=share).at(_MIRROR), by=_mirrored_losses(p))
    seen = substitute(ALL_TIMES_BOUND, SEEN | {r_emp: 1 - weighted_loss(t)})
    same = p.have(eq(substitute(substitute(ALL_TIMES_BOUND, SEEN), _MIRROR), seen), by=mirrored)
    return [same, mirrored]


@statements.interval.proof
def interval(p: Proof) -> Lemma:
    bound = substitute(ALL_TIMES_BOUND, {delta: delta / 2})
    too_low, too_high = (at_some_strength(at_some_time(side(bound))) for side in (above, below))
    rare = all_times.at(delta=delta / 2)
    upper, lower = p.use(rare), p.use(rare.at(_MIRROR), by=_mirrored_losses(p))
    ever = implies(at_some_time(below(bound)), substitute(at_some_time(above(bound)), _MIRROR))
    each = p.supposing(0 <= k).have(ever, by=from_below.at(delta=delta / 2))
    lower = (
        p.calc(Pr(too_high)).le(Pr(substitute(too_low, _MIRROR)), by=each).le(delta / 2, by=lower)
    )
    return (
        p.calc(Pr(too_low | too_high)).le(Pr(too_low) + Pr(too_high)).le(delta, by=[upper, lower])
    )
