"""The current risk, when no risk moves by more than Δ in a step, and the best rate for it."""

from functools import cache, partial

from vcforget.derivations import general, lemmas
from vcforget.derivations.general import (
    EXAMPLE,
    TAIL,
    R_bar,
    R_emp,
    V,
    a,
    chance_that_some_member,
    head,
    laws,
    risk_at,
    y,
)
from vcforget.derivations.paper import weights
from vcforget.derivations.repaired import finite, forgetting
from vcforget.derivations.repaired.finite import T
from vcforget.derivations.setting import (
    CONFIDENCE,
    RATE,
    VC_AT_MOST,
    P,
    alpha,
    delta,
    h,
    i,
    n,
    w,
    weight,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    eq,
    forall,
    function,
    implies,
    log,
    minimum,
    series,
    sqrt,
    summable,
)
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.proofs import derive
from vcforget.tactics.lemmas import at, axiom, log_order
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

Delta, lag, A = variable("Delta"), variable("lag"), variable("A")
theorem = partial(
    general.theorem, example=EXAMPLE.but({Delta: 0, lag: 1, T: 5, laws: function(i, P)})
)
DRIFT = forall(w, forall(i, implies(i >= 0, abs(risk_at(i) - risk_at(0)) <= i * Delta)))


@cache
def mean_lag() -> Term:
    return derive.summed(series(i * weight(i), i))


@theorem(
    "drift.lag",
    "The mean age of a sample",
    given=[*RATE, n >= 0],
    claim=lambda: eq(head(i * weight(i)), mean_lag() - (1 - alpha) ** n * (n + mean_lag())),
)
def partial_lag(p: Proof) -> Fact:
    claim = function(n, partial_lag.statement.claim)
    longer = axiom("sum_next", F=function(i, i * weight(i)), m=0, n=n - 1)
    q = p.supposing(claim(n))
    grown = q.have(eq(claim(n + 1).args[0], claim(n).args[1] + n * weight(n)), longer)
    step = q.have(claim(n + 1), grown, q.have(eq(grown.claim.args[1], claim(n + 1).args[1])))
    base = p.apart(*RATE).have(
        claim(0), axiom("sum_empty", F=function(i, i * weight(i)), m=0, n=0 - term(1))
    )
    return p.induction(claim(n), n, 0, base, step)


def _bias(p: Proof, values: forgetting.Values, conditions: Fact, within: Fact) -> Fact:
    """|R₀ − R̄| <= Δ·lag, where `within` bounds the weighted age of the latest n samples by lag."""

    def own(t: Term) -> Term:
        return substitute(t, values)

    p.keep(p.use(at(conditions, n=0)))
    terms, limit = function(i, own(a(i)) * (risk_at(i) - risk_at(0))), within.claim.args[1]
    whole = p.have(eq(series(terms(i), i), own(R_bar - series(a(i), i) * risk_at(0))), by=termwise)
    q, rest = p.supposing(n >= 0), series(terms(i), i, n)
    q.keep(q.use(conditions), q.use(lemmas.partial_sum(F=values[a])))
    split = [axiom("series_split", F=terms, m=0, n=n - 1), q.have(summable(terms(i), i))]
    aged = Delta * within.claim.args[0]
    early = q.have(
        (head(terms(i)) <= aged) & (-aged <= head(terms(i))), instance(DRIFT, w, i), by=termwise
    )
    late = q.have((rest <= own(TAIL)) & (-own(TAIL) <= rest), by=termwise)
    scaled = q.have(aged <= Delta * limit, q.use(within), q.have(Delta >= 0), by=in_isolation)
    excess = abs(own(R_bar) - risk_at(0)) - Delta * limit
    each = q.have(excess <= own(TAIL), whole, *split, early, late, scaled)
    return p.use(lemmas.vanishing(F=values[a], c=1, x=excess), each)


@theorem(
    "drift.bias",
    "The weighted past risk is close to the current one",
    given=[*RATE, Delta >= 0, DRIFT],
    claim=lambda: (
        abs(substitute(R_bar, forgetting.exponential()) - risk_at(0)) <= Delta * mean_lag()
    ),
)
def bias(p: Proof) -> Fact:
    within = p.supposing(n >= 0).have(head(i * weight(i)) <= mean_lag(), partial_lag())
    return _bias(p, forgetting.exponential(), forgetting.conditions(), within)


def finite_lag() -> Term:
    return minimum(mean_lag(), T - 1)


@theorem(
    "drift.finite_lag",
    "After T samples the mean age is no greater",
    given=[*finite.HISTORY, n >= 0],
    claim=lambda: head(i * finite.WEIGHT) <= finite_lag(),
)
def lag_after(p: Proof) -> list[Fact]:
    aged = function(i, i * finite.WEIGHT)
    p.keep(finite.unseen(), finite.conditions())
    first = p.use(lemmas.partial_sum(F=function(i, finite.WEIGHT)))
    oldest = p.have(head(aged(i)) <= (T - 1) * head(finite.WEIGHT), by=termwise)
    by_oldest = p.have(
        head(aged(i)) <= T - 1,
        oldest,
        p.have((head(finite.WEIGHT) <= 1) & (T >= 1), first),
        by=in_isolation,
    )
    ends = p.use(lemmas.finite_series(F=aged, n=T))
    up_to_end = partial_lag(n=T)
    scaled = p.have(
        eq(ends.claim.args[1].args[1], up_to_end.claim.args[0] / (1 - finite.UNSEEN)), by=termwise
    )
    known = [p.use(up_to_end), p.use(finite.unseen()), p.have(all_of(*finite.HISTORY))]
    whole = p.have(ends.claim.args[1].args[1] <= mean_lag(), scaled, *known, by=in_isolation)
    rest = series(aged(i), i, n)
    split = axiom("series_split", F=aged, m=0, n=n - 1)
    positive = p.have(rest >= 0, p.have(summable(aged(i), i, n), ends, split), by=termwise)
    return [by_oldest, ends, whole, split, positive]


@theorem(
    "drift.finite_bias",
    "So the same holds after T samples",
    given=[*finite.HISTORY, Delta >= 0, DRIFT],
    claim=lambda: abs(substitute(R_bar, finite.finite()) - risk_at(0)) <= Delta * finite_lag(),
)
def finite_bias(p: Proof) -> Fact:
    p.keep(finite.unseen())
    return _bias(p, finite.finite(), finite.conditions(), lag_after())


def current_bound() -> Term:
    return forgetting.width_c() + Delta * mean_lag()


@theorem(
    "repaired.drift",
    "The bound on the current risk R₀",
    given=[*RATE, *CONFIDENCE, *VC_AT_MOST, h >= 1, Delta >= 0, DRIFT],
    claim=lambda: (
        chance_that_some_member(
            risk_at(0) > substitute(R_emp, forgetting.exponential()) + current_bound()
        )
        <= delta
    ),
    note="Δ must be known, and the distributions must not react to past samples.",
)
def current_risk(p: Proof) -> list[Fact]:
    past = p.use(forgetting.log_free(sigma=1))
    events = [
        claim.args[0].args[1].args[1].args[0]
        for claim in (current_risk.statement.claim, past.claim)
    ]
    follows = p.for_some(events[0], events[1], bias())
    return [
        past,
        p.have(current_risk.statement.claim.args[0] <= past.claim.args[0], follows, by=termwise),
    ]


@cache
def rate_for_variance() -> Term:
    (root,) = derive.roots(eq(weights.variance_factor(), V), alpha)
    return root


@cache
def trade_off() -> Term:
    """The bound as a function of V, where A is the capacity of Theorem C."""
    return sqrt(A * V) + Delta * derive.simplified(
        substitute(mean_lag(), {alpha: rate_for_variance()})
    )


@cache
def best_variance() -> Term:
    return derive.roots(eq(derive.slope(trade_off(), V), 0), V)[0]


def best_rate() -> Term:
    return substitute(rate_for_variance(), {V: best_variance()})


def _bound_at(rate: Term) -> Term:
    return substitute(sqrt(A * weights.variance_factor()) + Delta * mean_lag(), {alpha: rate})


@theorem(
    "repaired.best_rate",
    "The α at which that bound is least, for the capacity A of Theorem C",
    given=[*RATE, Delta > 0, Delta**2 < A],
    claim=lambda: all_of(
        best_rate() > 0, best_rate() < 1, _bound_at(best_rate()) <= _bound_at(alpha)
    ),
    example=EXAMPLE.but({Delta: 1, A: 8}),
)
def best(p: Proof) -> list[Fact]:
    star = best_variance()
    signs = p.have(all_of(star > 0, star**3 * A > 0, Delta**2 > 0))
    in_logs = p.have(eq(log(star**3 * A), log(Delta**2)))
    cubed = p.have(
        (star > 0) & eq(star**3 * A, Delta**2), signs, in_logs, log_order(x=star**3 * A, y=Delta**2)
    )
    p.keep(cubed)
    q = p.apart(*RATE, Delta > 0, Delta**2 < A, y > 0, eq(y**3 * A, Delta**2))
    rate, value = substitute(rate_for_variance(), {V: y}), function(V, trade_off())
    inside = q.have((rate > 0) & (rate < 1))
    as_variance = [
        q.have(eq(_bound_at(rate), value(y)), inside),
        q.have(eq(_bound_at(alpha), value(weights.variance_factor()))),
    ]
    least = p.apart(V > 0, Delta > 0, A > 0, y > 0, eq(y**3 * A, Delta**2)).have(
        value(y) <= value(V)
    )
    ranges = q.have((weights.variance_factor() > 0) & (A > 0))
    smaller = q.have(
        _bound_at(rate) <= _bound_at(alpha),
        *as_variance,
        ranges,
        at(least, V=weights.variance_factor()),
    )
    p.keep(p.use(at(inside, y=star), cubed))
    return [at(inside, y=star), at(smaller, y=star), cubed]
