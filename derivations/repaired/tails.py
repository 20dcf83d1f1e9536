"""The tails of one classifier's weighted risk, for any weights: what replaces (16) and (18)."""

from typing import Any

from vcforget import library
from vcforget.derivations.general import (
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    E,
    Pr,
    V,
    a,
    recent_sum,
    s,
    sign,
    u,
    y,
)
from vcforget.derivations.paper import exponents
from vcforget.derivations.paper.derived import ABSOLUTE
from vcforget.derivations.repaired.any_loss import (
    DEVIATION,
    SHORTFALL,
    UNIT_LOSS,
    R_bar,
    R_emp,
    for_f,
    risk_at,
    special_case,
)
from vcforget.derivations.repaired.definitions import (
    EXAMPLE,
    SQUARES_CONVERGE,
    WEIGHTED_SQUARES,
    hoeffding_exponent,
    theorem,
    v,
)
from vcforget.derivations.setting import i, kappa, n, w
from vcforget.proofs import Lemma, Proof, Term, eq, exp, forall, function, rules, series, substitute

SCALED = function(i, s * sign * a(i))
generating = function(u, E(exp(recent_sum(u(i) * SHORTFALL))))

risk_in_unit = theorem(
    "loss.risk",
    title="A risk is between 0 and 1",
    given=UNIT_LOSS,
    claim=forall(i, w, (risk_at(i, w) >= 0) & (risk_at(i, w) <= 1)),
)


@theorem(
    "loss.weighted_sum",
    title="The generating function of a weighted sum of independent losses",
    given=[*UNIT_LOSS, n >= 0],
    claim=generating(u) <= exp(recent_sum(u(i) ** 2) / 8),
)
def weighted_sum(p: Proof) -> Lemma:
    each = recent_sum(u(i) ** 2 / 8)
    return p.have(generating(u) <= exp(each), by=[library.exp_sum, library.hoeffding_lemma])


@theorem(
    "loss.lower_sum",
    title="Its lower-tail form, which is smaller where the risks are",
    given=[*UNIT_LOSS, n >= 0, forall(i, u(i) >= 0)],
    claim=generating(u) <= exp(recent_sum(u(i) ** 2 * risk_at(i, w)) / 2),
)
def relative_sum(p: Proof) -> Lemma:
    p.use(risk_in_unit)
    each = recent_sum(u(i) ** 2 * risk_at(i, w) / 2)
    return p.have(generating(u) <= exp(each), by=[library.exp_sum, library.hoeffding_relative])


@theorem(
    "loss.cutoff",
    title="Dropping the lags from n on moves the deviation by at most their weight",
    given=[*UNIT_LOSS, *WEIGHTS, n >= 0],
    claim=abs(R_bar - R_emp - recent_sum(a(i) * SHORTFALL)) <= TAIL,
)
def cutoff(p: Proof) -> None:
    p.use(risk_in_unit)
    each = a(i) * SHORTFALL
    rest = series(each, i, n)
    whole = p.calc(R_bar - R_emp).eq(series(each, i))
    whole.eq(recent_sum(each) + rest, by=rules.series_split)
    p.have((rest <= TAIL) & (-TAIL <= rest))


@theorem(
    "loss.scaled_cutoff",
    title="So a large deviation shows in the latest n samples",
    given=[*UNIT_LOSS, *WEIGHTS, n >= 0, SIGN, s > 0, DEVIATION > y],
    claim=recent_sum(SCALED(i) * SHORTFALL) > s * (y - TAIL),
    example=EXAMPLE.at({y: -2}),
)
def scaled_cutoff(p: Proof) -> Lemma:
    return (
        p.calc(recent_sum(SCALED(i) * SHORTFALL))
        .eq(s * sign * recent_sum(a(i) * SHORTFALL))
        .gt(s * (y - TAIL), by=cutoff)
    )


@theorem(
    "repaired.squares",
    title="The latest squared weights are within V",
    given=[*SQUARES_WITHIN_V, n >= 0, SIGN],
    claim=(recent_sum(a(i) ** 2) <= V) & (recent_sum(SCALED(i) ** 2) <= s**2 * V),
)
def squares(p: Proof) -> None:
    p.have(recent_sum(a(i) ** 2) <= V, by=library.partial_sum)
    p.calc(recent_sum(SCALED(i) ** 2)).eq(s**2 * recent_sum(a(i) ** 2)).le(s**2 * V)


def _chernoff(p: Proof, exponent: Term, by: list[Any]) -> Lemma:
    """Chernoff's method, if the reasons put the generating function below exp(exponent)."""
    chance, level = Pr(DEVIATION > y), s * (y - TAIL)
    recent = recent_sum(SCALED(i) * SHORTFALL)
    each = (
        p.supposing(n >= 0)
        .calc(chance)
        .le(Pr(recent > level), by=scaled_cutoff)
        .le(E(exp(recent - level)))
        .eq(E(exp(recent)) * exp(-level))
        .le(exp(exponent) * exp(-level), by=by)
        .eq(exp(exponent - s * y + s * TAIL))
    )
    return p.have(
        chance <= exp(exponent - s * y), by=[library.vanishing_exponent.at(F=a, c=s), each]
    )


@theorem(
    "loss.hoeffding",
    title="Hoeffding's inequality for any weights, on either side",
    given=[*UNIT_LOSS, *WEIGHTS, *SQUARES_WITHIN_V, SIGN, y > 0],
    claim=lambda: Pr(DEVIATION > y) <= exp(hoeffding_exponent(y)),
)
def hoeffding(p: Proof) -> list[Lemma]:
    any_s = _chernoff(p.supposing(s > 0), s**2 * V / 8, [weighted_sum, squares])
    return [any_s.at(s=substitute(ABSOLUTE.best, {kappa: y})), exponents.optimum]


@theorem(
    "loss.lower_tail",
    title="The lower tail for any weights, which is thinner for a small risk",
    given=[*UNIT_LOSS, *WEIGHTS, SQUARES_CONVERGE, for_f(WEIGHTED_SQUARES) <= v, v > 0, y > 0],
    claim=Pr(R_bar - R_emp > y) <= exp(-(y**2 / (2 * v))),
)
def lower_tail(p: Proof) -> Lemma:
    p.use(risk_in_unit)
    q, recent = p.supposing(s > 0, eq(sign, 1)), recent_sum(a(i) ** 2 * risk_at(i, w))
    r = q.supposing(n >= 0)
    within = r.have(recent <= v, by=library.partial_sum)
    scaled = r.calc(recent_sum(SCALED(i) ** 2 * risk_at(i, w))).eq(s**2 * recent)
    any_s = _chernoff(q, s**2 * v / 2, [relative_sum, scaled.le(s**2 * v, by=within)])
    return any_s.at(s=y / v, sigma=1)


cutoff_of_mistakes = special_case(cutoff, "repaired.cutoff")
tail_of_mistakes = special_case(hoeffding, "repaired.hoeffding")
lower_tail_of_mistakes = special_case(lower_tail, "repaired.lower_tail")
