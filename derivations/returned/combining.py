"""What may be done to any bounds: share δ, take the least, and allow for drift and both sides."""

from vcforget import proofs
from vcforget.proofs import REAL, Lemma, Proof, all_of, eq, exists, forall, implies, minimum, series

from ..general import WEIGHTS, Pr, R_bar, R_emp, a, recent_sum, x, y
from ..repaired import consequences
from ..repaired import drift as drifting
from ..repaired.definitions import g, some_exceeds
from ..symbols import delta, i, n, omega, r_emp, w
from . import definitions, tilts
from .definitions import RISK, SIDES, at, chance_above, drift, risk_fails, sides, width_fails
from .summaries import WITHIN_MEAN_LAG, mean_lag
from .tilts import PICKS_A_RUNG, rung, rungs, theorem

first, second = proofs.variables("first second", (REAL, REAL))
ladder = proofs.variable("ladder", (proofs.INTEGER, REAL, REAL), "a bound for each rung")
_ONE = proofs.function(r_emp, 1)
_EXAMPLE = tilts.EXAMPLE.at(
    {first: _ONE, second: _ONE, ladder: proofs.function(g, _ONE), x: 2, y: 2}
)
_ABOUT_DRIFT = (*WEIGHTS, definitions.HAS_MEAN_LAG, *definitions.MAY_DRIFT)


@theorem(
    "combining.risks",
    forall(omega, w, all_of(0 <= R_emp, R_emp <= 1, 0 <= R_bar, R_bar <= 1)),
    given=WEIGHTS,
)
def in_unit(p: Proof) -> list[Lemma]:
    """Both weighted risks lie between 0 and 1"""
    return [p.calc(risk).le(series(a(i), i)).eq(1) for risk in (R_emp, R_bar)]


with proofs.section(given=_ABOUT_DRIFT):

    @theorem("combining.drift", (abs(R_bar - RISK) <= drift * mean_lag) & (RISK <= 1))
    def near(p: Proof) -> list[Lemma]:
        """The risk that is bounded is near R̄"""
        q = p.supposing(drift > 0)
        q.have(definitions.DRIFTS)
        recent_lag = q.supposing(n >= 0).have(recent_sum(i * a(i)) <= mean_lag, by=WITHIN_MEAN_LAG)
        return [drifting.by_mean_lag(q, a, mean_lag, recent_lag, drift), in_unit]

    @theorem("combining.risk", Pr(risk_fails(first(r_emp))) <= chance_above(first(r_emp)))
    def on_risk(p: Proof) -> Lemma:
        """A bound on R̄ gives one on the risk, which is at most 1"""
        return near

    @theorem(
        "combining.sides",
        Pr(width_fails(y)) <= delta,
        given=[*SIDES, *(Pr(some_exceeds(y, s)) <= delta / sides for s in (1, -1))],
    )
    def on_sides(p: Proof) -> list[Lemma]:
        """A width for each side, at its share of δ, gives one for the risk"""
        fails, above, below = Pr(width_fails(y)), Pr(some_exceeds(y, 1)), Pr(some_exceeds(y, -1))
        one = p.supposing(eq(sides, 1)).calc(fails).le(above, by=near).le(delta)
        two = p.supposing(eq(sides, 2)).calc(fails).le(above + below, by=[near, in_unit]).le(delta)
        return [one, two]


with proofs.section(given=WEIGHTS):

    @theorem(
        "combining.least_width",
        Pr(some_exceeds(minimum(x, y))) <= delta,
        given=[Pr(some_exceeds(x)) <= delta, Pr(some_exceeds(y)) <= delta],
    )
    def least_width(p: Proof) -> list[Lemma]:
        """The lesser of two widths is free, since neither depends on the data"""
        fails = Pr(some_exceeds(minimum(x, y)))
        return [
            p.supposing(less <= more).calc(fails).le(Pr(some_exceeds(less))).le(delta)
            for less, more in ((x, y), (y, x))
        ]

    @theorem(
        "combining.added",
        (chance_above(r_emp + y) <= Pr(some_exceeds(y, 1)))
        & (chance_above(minimum(1, r_emp + y)) <= Pr(some_exceeds(y, 1))),
    )
    def added(p: Proof) -> Lemma:
        """A width is a bound, once the weighted risk is added"""
        return in_unit

    least_bound = theorem(
        "combining.least_bound",
        chance_above(minimum(first(r_emp), second(r_emp)))
        <= chance_above(first(r_emp)) + chance_above(second(r_emp)),
        title="The lesser of two bounds that depend on the data costs the chances of both",
    )

    EACH_RUNG = forall(
        g, implies((0 <= g) & (g <= rungs - 1), chance_above(ladder(g, r_emp)) <= delta / rungs)
    )

    @theorem(
        "combining.rungs",
        chance_above(ladder(rung(r_emp), r_emp)) <= delta,
        given=[rungs >= 1, PICKS_A_RUNG, EACH_RUNG],
        example=_EXAMPLE,
    )
    def any_rung(p: Proof) -> Lemma:
        """Of several bounds with equal shares of δ, the data may pick any"""
        some = exists(g, all_of(0 <= g, g <= rungs - 1, exists(w, R_bar > at(ladder(g, r_emp)))))
        q = p.supposing(exists(w, R_bar > at(ladder(rung(r_emp), r_emp))))
        q.obtain(w, by=exists(w, R_bar > at(ladder(rung(r_emp), r_emp))))
        picked = q.have(some, by=PICKS_A_RUNG, choosing={g: rung(R_emp), w: w})
        return (
            p.calc(chance_above(ladder(rung(r_emp), r_emp)))
            .le(Pr(some), by=picked)
            .le(delta, by=[consequences.split_delta, EACH_RUNG])
        )
