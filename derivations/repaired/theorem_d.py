"""Theorem D for any weights: the limit of many lags and no cut-off, and the width by Lemma I."""

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, Term, all_of, eq, exists, exp, forall, log, series

from .. import general
from ..general import MISTAKES, TAIL, Pr, V, a, attach, f, lift, recent_sum, sign, threshold, x, y
from ..setting import loss
from ..symbols import delta, i, n, omega, w, z
from . import ghost_counts, lemma_i, tilted_arrays, tilted_samples
from . import statements_d as stated
from .any_loss import ANY_LOSS, FROM_MISTAKES, IN_UNIT, UNIT_LOSS, is_mean
from .definitions import largest, m
from .ghost_counts import COUNT_LINEAR, COUNT_VC, GHOSTS, over_sizes
from .tilted_arrays import RISK, SIZES, SMALL, count, theorem
from .tilted_samples import CUT_OFF, GAIN
from .tilting import LOG_COUNT_LINEAR, LOG_COUNT_VC, Level, cost, is_risk, lam, whole_sum, width_d

epsilon = proofs.variable("epsilon")


@theorem(
    "tilted.cut_off",
    exists(m, (m >= 0) & (CUT_OFF(m) <= epsilon)),
    given=[lam > 0, largest > 0, epsilon > 0],
)
def cut_off(p: Proof) -> Lemma:
    """The cut-off loses as little as one likes"""
    top, room = 1 - exp(-(lam * largest)), 1 - exp(-epsilon)
    p.have(all_of(0 < top, top < 1, room > 0))
    p.have(
        forall(m, proofs.implies(m >= 0, 1 - top ** (m + 1) > 0)),
        by=library.powers_ordered.at(x=top, y=top),
    )
    q = p.supposing()
    small = q.obtain(n, by=library.powers_vanish.at(x=top, y=room))
    q.have(exp(-epsilon) <= 1 - top ** (n + 1), by=small)
    q.calc(-epsilon).eq(log(exp(-epsilon))).le(log(1 - top ** (n + 1)))
    return q.have(p.goal, by=small, choosing={m: n})


_EVERY_CUT = forall(n, m, proofs.implies(all_of(*SIZES), x <= exp(y + lam * TAIL + n * CUT_OFF(m))))


with proofs.section(given=general.WEIGHTS):

    @theorem("tilted.limit", x <= exp(y), given=[lam > 0, largest > 0, _EVERY_CUT])
    def limit(p: Proof) -> list[Lemma]:
        """So a bound that holds for any lags and any cut-off holds without either"""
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
        return [library.vanishing_exponent.at(F=a, c=lam), each]

    _COSTS = whole_sum(cost(lam * a(i), RISK))
    _MEAN, _ESTIMATE = whole_sum(a(i) * RISK), whole_sum(a(i) * f(w, omega(i)))
    FAILS = _COSTS > lam * _ESTIMATE + Level
    _OF_MEMBER = {"r": proofs.function(i, RISK)}

    @theorem(
        "tilted.converges",
        all_of(
            forall(i, is_risk(RISK)),
            forall(i, lemma_i.kept(lam * a(i), RISK) > 0),
            proofs.summable(cost(lam * a(i), RISK), i),
        ),
        given=[*UNIT_LOSS, lam > 0],
    )
    def converges(p: Proof) -> None:
        """The series of Theorem D converges"""
        p.have(forall(i, is_risk(RISK)), by=IN_UNIT)
        p.use(lemma_i.cost_summable.at(_OF_MEMBER))

    @theorem(
        "tilted.recent",
        _COSTS - lam * _ESTIMATE <= recent_sum(GAIN) + lam * TAIL,
        given=[*UNIT_LOSS, lam > 0, n >= 0],
    )
    def recent(p: Proof) -> Lemma:
        """The lags from n on add at most λ times their weight"""
        p.use(converges)
        each, seen = cost(lam * a(i), RISK), a(i) * f(w, omega(i))
        p.use(library.partial_sum.at(F=a))
        p.use(library.partial_sum.at(F=proofs.function(i, seen)), by=IN_UNIT)
        p.use(library.partial_sum.at(F=proofs.function(i, each)), by=stated.cost_range)
        small = p.have(each <= lam * a(i), by=stated.cost_range)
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
        FAILS,
        given=[
            *general.SQUARES_WITHIN_V,
            *UNIT_LOSS,
            lam > 0,
            _MEAN - _ESTIMATE > lam * V / 8 + Level / lam,
        ],
        example=SMALL.at({Level: -2}),
    )
    def too_wide(p: Proof) -> Lemma:
        """A member whose risk is beyond the width breaks that inequality"""
        p.use(converges)
        q = p.supposing(_COSTS <= lam * _ESTIMATE + Level)
        return q.use(stated.lemma_i_hoeffding.at(_OF_MEMBER, R_emp=_ESTIMATE))


_COUNTS = {
    ghost_counts.linear: (COUNT_LINEAR, LOG_COUNT_LINEAR),
    ghost_counts.by_dimension: (COUNT_VC, LOG_COUNT_VC),
}


def chernoff(p: Proof, own_loss: Term, on_arrays: Lemma, counted: proofs.Step) -> Lemma:
    """Theorem D for this loss, if `on_arrays` bounds ψ on every array by the growth function."""
    own_count, log_count = _COUNTS[counted]
    level = log_count - log(delta)
    values = {f: own_loss, Level: level, count: own_count, y: level - lam * TAIL}
    chance, gains, few = (
        t.where(values)
        for t in (Pr(exists(w, FAILS)), Pr(tilted_samples.SOME_GAINS), tilted_samples.FEW)
    )
    q, scale = p.supposing(*SIZES), exp(n * CUT_OFF(m) - values[y])
    is_count = q.use(counted)
    is_few = q.have(few, by=[on_arrays, is_count])
    each = (
        q.calc(chance)
        .le(gains, by=recent.at(f=own_loss))
        .le(scale * over_sizes(own_count(GHOSTS)), by=[tilted_samples.finite_sum, is_few])
        .le(scale * exp(log_count), by=is_count)
        .eq(exp(log(delta) + lam * TAIL + n * CUT_OFF(m)))
    )
    return p.calc(chance).le(exp(log(delta)), by=[limit, each]).eq(delta)


def _inequality(p: Proof, counted: proofs.Step) -> Lemma:
    p.use(converges)
    return chernoff(p, f, tilted_arrays.union_of_means.at(f_0=loss), counted)


_SIDE = proofs.function(w, z, (1 - sign) / 2 + sign * f(w, z))  # f or 1 − f
_GAP = _MEAN - _ESTIMATE


@theorem(
    "tilted.either_side",
    all_of(
        eq(_GAP.where({f: _SIDE}), sign * _GAP),
        IN_UNIT.where({f: _SIDE}),
        is_mean(_SIDE, _SIDE.where(MISTAKES)),
    ),
    given=[*general.WEIGHTS, *ANY_LOSS, general.SIGN],
)
def either_side(p: Proof) -> None:
    """The loss 1 − f is such a loss too, and has the opposite deviation"""
    risk = p.have(eq(RISK.where({f: _SIDE}), (1 - sign) / 2 + sign * RISK))
    p.have(eq(_GAP.where({f: _SIDE}), sign * _GAP), by=risk)
    p.have(IN_UNIT.where({f: _SIDE}))
    mistakes = proofs.Draw(threshold, lift(z)).E(loss(w, attach(z, threshold)))
    mean = p.calc(_SIDE(w, z)).eq((1 - sign) / 2 + sign * mistakes, by=FROM_MISTAKES)
    p.have(is_mean(_SIDE, _SIDE.where(MISTAKES)), by=mean)


def _width(p: Proof, counted: proofs.Step) -> Lemma:
    """By Theorem D for the side σ of the loss."""
    log_count = _COUNTS[counted][1]
    turned, is_wide = {f: _SIDE, Level: log_count - log(delta)}, sign * _GAP > width_d(log_count)
    turning = p.use(either_side)
    fails = p.supposing(is_wide).use(too_wide.at(turned), by=turning)
    on_arrays = tilted_arrays.union_of_means.at(f=_SIDE, f_0=_SIDE.where(MISTAKES))
    rare, some = chernoff(p, _SIDE, on_arrays, counted), exists(w, FAILS.where(turned))
    return p.calc(Pr(exists(w, is_wide))).le(Pr(some), by=fails).le(delta, by=rare)


any_d = stated.any_d.proof(lambda p: _inequality(p, ghost_counts.by_dimension))
any_d_linear = stated.any_d_linear.proof(lambda p: _inequality(p, ghost_counts.linear))
any_width = stated.any_width.proof(lambda p: _width(p, ghost_counts.by_dimension))
any_width_linear = stated.any_width_linear.proof(lambda p: _width(p, ghost_counts.linear))
theorem_d, theorem_d_linear = stated.theorem_d, stated.theorem_d_linear
width, width_linear = stated.width_d, stated.width_d_linear
