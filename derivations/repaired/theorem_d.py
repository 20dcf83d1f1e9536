"""Theorem D for any weights: the limit of many lags and no cut-off, and the width by Lemma I."""

from vcforget.derivations import lemmas
from vcforget.derivations.general import (
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    Pr,
    V,
    a,
    recent_sum,
    sign,
    x,
    y,
)
from vcforget.derivations.repaired import (
    geometric,
    ghost_counts,
    lemma_i,
    tilted_arrays,
    tilted_samples,
)
from vcforget.derivations.repaired import statements_d as stated
from vcforget.derivations.repaired.definitions import largest, m
from vcforget.derivations.repaired.ghost_counts import (
    COUNT_LINEAR,
    COUNT_VC,
    GHOSTS,
    over_sizes,
)
from vcforget.derivations.repaired.tilted_arrays import (
    RISK,
    SIZES,
    SMALL,
    UNIT_LOSS,
    count,
    f,
    theorem,
)
from vcforget.derivations.repaired.tilted_samples import CUT_OFF, GAIN
from vcforget.derivations.repaired.tilting import (
    LOG_COUNT_LINEAR,
    LOG_COUNT_VC,
    Level,
    cost,
    is_risk,
    lam,
    whole_sum,
    width_d,
)
from vcforget.derivations.setting import delta, i, loss, n, omega, w, z
from vcforget.proofs import (
    Lemma,
    Proof,
    Step,
    Term,
    all_of,
    bounded,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    log,
    series,
    substitute,
    summable,
    variable,
)

epsilon = variable("epsilon")


@theorem(
    "tilted.cut_off",
    title="The cut-off loses as little as one likes",
    given=[lam > 0, largest > 0, epsilon > 0],
    claim=exists(m, (m >= 0) & (CUT_OFF(m) <= epsilon)),
)
def cut_off(p: Proof) -> Lemma:
    top, room = 1 - exp(-(lam * largest)), 1 - exp(-epsilon)
    p.have(all_of(0 < top, top < 1, room > 0))
    p.have(forall(m, implies(m >= 0, 1 - top ** (m + 1) > 0)), by=geometric.powers.at(x=top, y=top))
    q = p.supposing()
    small = q.obtain(n, by=geometric.vanishing.at(x=top, y=room))
    q.have(exp(-epsilon) <= 1 - top ** (n + 1), by=small)
    q.calc(-epsilon).eq(log(exp(-epsilon))).le(log(1 - top ** (n + 1)))
    return q.have(p.goal, by=small, choosing={m: n})


_EVERY_CUT = forall(n, m, implies(all_of(*SIZES), x <= exp(y + lam * TAIL + n * CUT_OFF(m))))


@theorem(
    "tilted.limit",
    title="So a bound that holds for any lags and any cut-off holds without either",
    given=[*WEIGHTS, lam > 0, largest > 0, _EVERY_CUT],
    claim=x <= exp(y),
    example=SMALL.at({x: 0}),
)
def limit(p: Proof) -> list[Lemma]:
    bound = y + lam * TAIL
    lags = p.supposing(n >= 0)
    q = lags.supposing(x > 0, log(x) > bound)
    share = (log(x) - bound) / (n + 1)
    q.have(share > 0)
    small = q.obtain(m, by=cut_off.at(epsilon=share))
    exponent = bound + n * CUT_OFF(m)
    q.calc(log(x)).le(log(exp(exponent)), by=[_EVERY_CUT, small]).eq(exponent)
    in_logs = q.have(log(x) <= bound, by=small)
    positive = lags.supposing(x > 0)
    positive.have(log(x) <= bound, by=in_logs)
    each = lags.have(x <= exp(bound), by=positive.calc(x).eq(exp(log(x))).le(exp(bound)))
    return [lemmas.vanishing_exponent.at(F=a, c=lam), each]


_COSTS = whole_sum(cost(lam * a(i), RISK))
_MEAN, _ESTIMATE = whole_sum(a(i) * RISK), whole_sum(a(i) * f(w, omega(i)))
FAILS = _COSTS > lam * _ESTIMATE + Level
_OF_MEMBER = {"r": function(i, RISK)}


@theorem(
    "tilted.converges",
    title="The series of Theorem D converges",
    given=[*WEIGHTS, *UNIT_LOSS, lam > 0],
    claim=all_of(
        forall(i, is_risk(RISK)),
        forall(i, lemma_i.kept(lam * a(i), RISK) > 0),
        summable(cost(lam * a(i), RISK), i),
    ),
)
def converges(p: Proof) -> None:
    p.have(forall(i, is_risk(RISK)), by=UNIT_LOSS[1])
    p.use(lemma_i.cost_summable.at(_OF_MEMBER))


@theorem(
    "tilted.recent",
    title="The lags from n on add at most λ times their weight",
    given=[*WEIGHTS, *UNIT_LOSS, lam > 0, n >= 0],
    claim=_COSTS - lam * _ESTIMATE <= recent_sum(GAIN) + lam * TAIL,
)
def recent(p: Proof) -> Lemma:
    p.use(converges)
    each, seen = cost(lam * a(i), RISK), a(i) * f(w, omega(i))
    p.use(lemmas.partial_sum.at(F=a))
    p.use(lemmas.partial_sum.at(F=function(i, seen)), by=UNIT_LOSS[1])
    in_range = stated.cost_range.at(x=lam * a(i), R=RISK)
    p.use(lemmas.partial_sum.at(F=function(i, each)), by=in_range)
    small = p.have(each <= lam * a(i), by=in_range)
    p.have(series(each, i, n) <= lam * TAIL, by=small)
    costs = p.have(_COSTS <= recent_sum(each) + lam * TAIL)
    return (
        p.calc(_COSTS - lam * _ESTIMATE)
        .le(_COSTS - lam * recent_sum(seen))
        .le(recent_sum(each) + lam * TAIL - lam * recent_sum(seen), by=costs)
        .eq(recent_sum(GAIN) + lam * TAIL)
    )


@theorem(
    "tilted.too_wide",
    title="A member whose risk is beyond the width breaks that inequality",
    given=[
        *WEIGHTS,
        *SQUARES_WITHIN_V,
        *UNIT_LOSS,
        lam > 0,
        _MEAN - _ESTIMATE > lam * V / 8 + Level / lam,
    ],
    claim=FAILS,
    example=SMALL.at({Level: -2}),
)
def too_wide(p: Proof) -> Lemma:
    p.use(converges)
    q = p.supposing(_COSTS <= lam * _ESTIMATE + Level)
    return q.use(stated.lemma_i_hoeffding.at(_OF_MEMBER, R_emp=_ESTIMATE))


_COUNTS = {
    ghost_counts.linear: (COUNT_LINEAR, LOG_COUNT_LINEAR),
    ghost_counts.by_dimension: (COUNT_VC, LOG_COUNT_VC),
}


def chernoff(p: Proof, own_loss: Term, on_arrays: Lemma, counted: Step) -> Lemma:
    """Theorem D for this loss, if `on_arrays` bounds ψ on every array by the growth function."""
    own_count, log_count = _COUNTS[counted]
    level = log_count - log(delta)
    values = {f: own_loss, Level: level, count: own_count, y: level - lam * TAIL}
    chance, gains, few = (
        substitute(t, values)
        for t in (Pr(exists(w, FAILS)), Pr(tilted_samples.SOME_GAINS), tilted_samples.FEW)
    )
    q, scale = p.supposing(*SIZES), exp(n * CUT_OFF(m) - values[y])
    is_count = q.use(counted)
    is_few = q.have(few, by=[on_arrays, is_count])
    each = (
        q.calc(chance)
        .le(gains, by=recent.at(f=own_loss))
        .le(
            scale * over_sizes(own_count(GHOSTS)),
            by=[tilted_samples.finite_sum.at(f=own_loss, count=own_count, y=values[y]), is_few],
        )
        .le(scale * exp(log_count), by=is_count)
        .eq(exp(log(delta) + lam * TAIL + n * CUT_OFF(m)))
    )
    return p.calc(chance).le(exp(log(delta)), by=[limit.at(x=chance, y=log(delta)), each]).eq(delta)


@stated.theorem_d.proof
def theorem_d(p: Proof) -> Lemma:
    p.use(converges.at(f=loss))
    return chernoff(p, loss, tilted_arrays.union.at(f=loss), ghost_counts.by_dimension)


@stated.theorem_d_linear.proof
def theorem_d_linear(p: Proof) -> Lemma:
    p.use(converges.at(f=loss))
    return chernoff(p, loss, tilted_arrays.union.at(f=loss), ghost_counts.linear)


one_side = function(w, z, (1 - sign) / 2 + sign * f(w, z))
turned = variable("f'", f.sort, "the loss f, or 1 − f")
_TURNED = forall(w, z, eq(turned(w, z), one_side(w, z)))
_TURNED_GAP = substitute(_MEAN - _ESTIMATE, {f: turned})


@theorem(
    "tilted.other_side",
    title="The loss 1 − f has the opposite deviation",
    given=[*WEIGHTS, UNIT_LOSS[0], bounded(turned(w, z), w, z), _TURNED],
    claim=eq(_TURNED_GAP, sign * (_MEAN - _ESTIMATE)),
    example=SMALL.at({turned: loss}),
)
def other_side(p: Proof) -> Lemma:
    risk = p.calc(substitute(RISK, {f: turned})).eq(substitute(RISK, {f: one_side}), by=_TURNED)
    risk = risk.eq((1 - sign) / 2 + sign * RISK)
    return p.calc(_TURNED_GAP).eq(p.goal.args[1], by=[risk, _TURNED])


def within_width(p: Proof, plain: Term, own_loss: Term, on_arrays: Lemma, counted: Step) -> Lemma:
    """The width for the loss `plain`, by Theorem D for `own_loss`, which is its side σ."""
    level = _COUNTS[counted][1] - log(delta)
    chance, width = p.goal.args[0], width_d(_COUNTS[counted][1])
    turning = p.use(other_side.at({f: plain, turned: own_loss}))
    deviation = substitute(sign * (_MEAN - _ESTIMATE), {f: plain})
    fails = p.supposing(deviation > width).use(too_wide.at(f=own_loss, Lambda=level), by=turning)
    rare = chernoff(p, own_loss, on_arrays, counted)
    some = Pr(exists(w, substitute(FAILS, {f: own_loss, Level: level})))
    return p.calc(chance).le(some, by=fails).le(delta, by=rare)


SIDE = substitute(one_side, {f: loss})


@stated.width_d.proof
def width(p: Proof) -> Lemma:
    return within_width(p, loss, SIDE, tilted_arrays.union.at(f=SIDE), ghost_counts.by_dimension)


@stated.width_d_linear.proof
def width_linear(p: Proof) -> Lemma:
    return within_width(p, loss, SIDE, tilted_arrays.union.at(f=SIDE), ghost_counts.linear)
