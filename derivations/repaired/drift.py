"""The current risk, when no risk moves by more than Δ in a step, and the best rate for it."""

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, Term, all_of, eq, function, log, rules, series, total

from ..general import Pr, R_bar, V, recent_sum, risk_at, y
from ..paper.derived import mean_lag, variance_factor
from ..setting import RATE, weight
from ..symbols import alpha, delta, i, n, w
from . import definitions, finite_history, forgetting, statements
from .definitions import FINITE_WEIGHT, Delta, T, capacity, exponential, some_exceeds, theorem
from .widths import DRIFT, WIDTH_C, best_variance, drift_bound, rate_for_variance, trade_off


@theorem(
    "drift.lag",
    lambda: eq(recent_sum(i * weight(i)), mean_lag() - (1 - alpha) ** n * (n + mean_lag())),
    given=[*RATE, n >= 0],
)
def partial_lag(p: Proof) -> Lemma:
    """The mean age of a sample"""
    return p.induction(p.goal, on=n, start=0, step=[rules.sum_next.at(n=n - 1), rules.power_next])


def by_mean_lag(p: Proof, weights: Term, lag: Term, recent_lag: Lemma, step: Term = Delta) -> Lemma:
    """|R₀ − R̄| ≤ step·lag, where `recent_lag` bounds the weighted age of the latest n samples."""
    each, current = weights(i) * (risk_at(i, w) - risk_at(0, w)), risk_at(0, w)
    past, older = series(weights(i) * risk_at(i, w), i), series(weights(i), i, n)
    q, rest, aged = p.supposing(n >= 0), series(each, i, n), step * recent_sum(i * weights(i))
    q.use(library.partial_sum.at(F=weights))
    split = (
        q.calc(past - current)
        .eq(past - series(weights(i), i) * current)
        .eq(series(each, i))
        .eq(recent_sum(each) + rest, by=rules.series_split)
    )
    slow = DRIFT.where({Delta: step})
    early = q.have((recent_sum(each) <= aged) & (-aged <= recent_sum(each)), by=slow)
    late = q.have((rest <= older) & (-older <= rest))
    excess, scaled = abs(past - current) - step * lag, q.have(aged <= step * lag, by=recent_lag)
    within = q.have(excess <= older, by=[split, early, late, scaled])
    return p.have(excess <= 0, by=[library.vanishing.at(F=weights, c=1), within])


@theorem(
    "drift.bias",
    lambda: abs(R_bar.where(exponential()) - risk_at(0, w)) <= Delta * mean_lag(),
    given=[*RATE, Delta >= 0, DRIFT],
    example=statements.NO_DRIFT,
)
def bias(p: Proof) -> Lemma:
    """The weighted past risk is close to the current one"""
    recent_lag = p.supposing(n >= 0).have(recent_sum(i * weight(i)) <= mean_lag(), by=partial_lag)
    p.use(forgetting.conditions.at(n=0))
    return by_mean_lag(p, weight, mean_lag(), recent_lag)


def finite_lag() -> Term:
    return proofs.minimum(mean_lag(), T - 1)


@theorem(
    "drift.finite_lag",
    lambda: recent_sum(i * FINITE_WEIGHT) <= finite_lag(),
    given=[*definitions.HISTORY, n >= 0],
)
def lag_after(p: Proof) -> None:
    """After T samples the mean age is no greater"""
    aged = i * FINITE_WEIGHT
    p.use(finite_history.unseen)
    p.use(finite_history.total_weight)
    oldest = p.calc(recent_sum(aged)).le((T - 1) * recent_sum(FINITE_WEIGHT))
    oldest.le(T - 1, by=library.partial_sum)
    ends = p.use(library.finite_series.at(F=function(i, aged), n=T))
    p.have(proofs.summable(aged, i, n), by=rules.series_split.at(m=0, n=n - 1))
    (
        p.calc(recent_sum(aged))
        .le(series(aged, i), by=[rules.series_split.at(n=n - 1), series(aged, i, n) >= 0])
        .eq(total(aged, i, 0, T - 1), by=ends)
        .eq(total(i * weight(i), i, 0, T - 1) / (1 - definitions.UNSEEN))
        .le(mean_lag(), by=partial_lag)
    )


@statements.drift.proof
def current_risk(p: Proof) -> Lemma:
    past_risk_exceeds = some_exceeds(WIDTH_C, 1).where(exponential())
    return (
        p.calc(Pr(statements.current_risk_exceeds()))
        .le(Pr(past_risk_exceeds), by=bias)
        .le(delta, by=statements.exponential_c)
    )


@statements.best.proof
def best(p: Proof) -> list[Lemma]:
    star, value = best_variance(), function(V, trade_off())
    is_stationary = function(y, eq(y**3 * capacity, Delta**2))
    p.have(all_of(star > 0, star**3 * capacity > 0, Delta**2 > 0))
    in_logs = p.have(eq(log(star**3 * capacity), log(Delta**2)))
    p.have(is_stationary(star), by=[in_logs, rules.log_order.at(x=star**3 * capacity, y=Delta**2)])
    rate = rate_for_variance().where({V: y})
    given = [Delta > 0, Delta**2 < capacity, y > 0, is_stationary(y)]
    inside = p.lemma((rate > 0) & (rate < 1) & eq(drift_bound(rate), value(y)), given=given)
    least = p.lemma(value(y) <= value(V), given=[V > 0, *given])
    p.use(inside.at(y=star))
    as_variance = p.have(eq(drift_bound(alpha), value(variance_factor())))
    return [as_variance, p.use(least.at(y=star, V=variance_factor()))]
