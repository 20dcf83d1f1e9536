"""What may be done to any bounds: share δ, take the least, and allow for drift and both sides."""

from vcforget.derivations.general import WEIGHTS, Pr, R_bar, R_emp, a, recent_sum, x, y
from vcforget.derivations.repaired import consequences
from vcforget.derivations.repaired import drift as drifting
from vcforget.derivations.repaired.definitions import g, some_exceeds
from vcforget.derivations.returned.definitions import (
    DRIFTS,
    EXAMPLE,
    HAS_MEAN_LAG,
    MAY_DRIFT,
    PICKS_A_RUNG,
    RISK,
    SIDES,
    WITHIN_MEAN_LAG,
    at,
    chance_above,
    drift,
    mean_lag,
    risk_fails,
    rung,
    rungs,
    sides,
    theorem,
    width_fails,
)
from vcforget.derivations.setting import delta, i, n, omega, r_emp, w
from vcforget.proofs import (
    INTEGER,
    REAL,
    Lemma,
    Proof,
    all_of,
    eq,
    exists,
    forall,
    function,
    implies,
    minimum,
    series,
    variable,
    variables,
)

first, second = variables("first second", (REAL, REAL))
ladder = variable("ladder", (INTEGER, REAL, REAL), "a bound for each rung")
_ONE = function(r_emp, 1)
_EXAMPLE = EXAMPLE.at({first: _ONE, second: _ONE, ladder: function(g, _ONE), x: 2, y: 2})
_ABOUT_DRIFT = (*WEIGHTS, HAS_MEAN_LAG, *MAY_DRIFT)


@theorem(
    "combining.risks",
    title="Both weighted risks lie between 0 and 1",
    given=WEIGHTS,
    claim=forall(omega, w, all_of(0 <= R_emp, R_emp <= 1, 0 <= R_bar, R_bar <= 1)),
)
def in_unit(p: Proof) -> list[Lemma]:
    return [p.calc(risk).le(series(a(i), i)).eq(1) for risk in (R_emp, R_bar)]


@theorem(
    "combining.drift",
    title="The risk that is bounded is near R̄",
    given=_ABOUT_DRIFT,
    claim=(abs(R_bar - RISK) <= drift * mean_lag) & (RISK <= 1),
)
def near(p: Proof) -> list[Lemma]:
    q = p.supposing(drift > 0)
    q.have(DRIFTS)
    recent_lag = q.supposing(n >= 0).have(recent_sum(i * a(i)) <= mean_lag, by=WITHIN_MEAN_LAG)
    return [drifting.by_mean_lag(q, a, mean_lag, recent_lag, drift), in_unit]


@theorem(
    "combining.risk",
    title="A bound on R̄ gives one on the risk, which is at most 1",
    given=_ABOUT_DRIFT,
    claim=Pr(risk_fails(first(r_emp))) <= chance_above(first(r_emp)),
)
def on_risk(p: Proof) -> Lemma:
    return near


@theorem(
    "combining.sides",
    title="A width for each side, at its share of δ, gives one for the risk",
    given=[*_ABOUT_DRIFT, *SIDES, *(Pr(some_exceeds(y, s)) <= delta / sides for s in (1, -1))],
    claim=Pr(width_fails(y)) <= delta,
)
def on_sides(p: Proof) -> list[Lemma]:
    fails, above, below = Pr(width_fails(y)), Pr(some_exceeds(y, 1)), Pr(some_exceeds(y, -1))
    one = p.supposing(eq(sides, 1)).calc(fails).le(above, by=near).le(delta)
    two = p.supposing(eq(sides, 2)).calc(fails).le(above + below, by=[near, in_unit]).le(delta)
    return [one, two]


@theorem(
    "combining.least_width",
    title="The lesser of two widths is free, since neither depends on the data",
    given=[*WEIGHTS, Pr(some_exceeds(x)) <= delta, Pr(some_exceeds(y)) <= delta],
    claim=Pr(some_exceeds(minimum(x, y))) <= delta,
)
def least_width(p: Proof) -> list[Lemma]:
    fails = Pr(some_exceeds(minimum(x, y)))
    return [
        p.supposing(less <= more).calc(fails).le(Pr(some_exceeds(less))).le(delta)
        for less, more in ((x, y), (y, x))
    ]


@theorem(
    "combining.added",
    title="A width is a bound, once the weighted risk is added",
    given=WEIGHTS,
    claim=(chance_above(r_emp + y) <= Pr(some_exceeds(y, 1)))
    & (chance_above(minimum(1, r_emp + y)) <= Pr(some_exceeds(y, 1))),
)
def added(p: Proof) -> Lemma:
    return in_unit


least_bound = theorem(
    "combining.least_bound",
    title="The lesser of two bounds that depend on the data costs the chances of both",
    given=WEIGHTS,
    claim=chance_above(minimum(first(r_emp), second(r_emp)))
    <= chance_above(first(r_emp)) + chance_above(second(r_emp)),
)

EACH_RUNG = forall(
    g, implies((0 <= g) & (g <= rungs - 1), chance_above(ladder(g, r_emp)) <= delta / rungs)
)


@theorem(
    "combining.rungs",
    title="Of several bounds with equal shares of δ, the data may pick any",
    given=[*WEIGHTS, rungs >= 1, PICKS_A_RUNG, EACH_RUNG],
    claim=chance_above(ladder(rung(r_emp), r_emp)) <= delta,
    example=_EXAMPLE,
)
def any_rung(p: Proof) -> Lemma:
    some = exists(g, all_of(0 <= g, g <= rungs - 1, exists(w, R_bar > at(ladder(g, r_emp)))))
    q = p.supposing(exists(w, R_bar > at(ladder(rung(r_emp), r_emp))))
    q.obtain(w, by=exists(w, R_bar > at(ladder(rung(r_emp), r_emp))))
    picked = q.have(some, by=PICKS_A_RUNG, choosing={g: rung(R_emp), w: w})
    return (
        p.calc(chance_above(ladder(rung(r_emp), r_emp)))
        .le(Pr(some), by=picked)
        .le(delta, by=[consequences.split_delta, EACH_RUNG])
    )
