"""The tails of one classifier's weighted risk, for any weights: what replaces (16) and (18)."""

from typing import Any

from vcforget.derivations import lemmas
from vcforget.derivations.general import (
    DEVIATION,
    SHORTFALL,
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    E,
    Pr,
    R_bar,
    R_emp,
    V,
    a,
    laws,
    recent_sum,
    risk_at,
    s,
    sign,
    u,
    y,
)
from vcforget.derivations.paper import exponents
from vcforget.derivations.paper.derived import ABSOLUTE
from vcforget.derivations.repaired import concentration
from vcforget.derivations.repaired.any_loss import ForLoss, zero_one
from vcforget.derivations.repaired.concentration import high, low
from vcforget.derivations.repaired.definitions import (
    EXAMPLE,
    SQUARES_CONVERGE,
    WEIGHTED_SQUARES,
    hoeffding_exponent,
    theorem,
    v,
)
from vcforget.derivations.setting import i, kappa, loss, n, omega, w, z
from vcforget.proofs import (
    Draw,
    Lemma,
    Proof,
    Step,
    Term,
    eq,
    exp,
    forall,
    function,
    rules,
    series,
    substitute,
)

SCALED = function(i, s * sign * a(i))
generating = function(u, E(exp(recent_sum(u(i) * SHORTFALL))))


def _product(p: Proof, one_term: Step, bound: Term, for_loss: ForLoss) -> Lemma:
    """The generating function from that of each term, which `one_term` bounds by exp(bound)."""
    own, mean = function(z, for_loss(loss(w, z))), for_loss(risk_at(i, w))
    each = one_term.at({low: 0, high: 1}, law=laws(i), X=own, m=mean, s=u(i))
    return concentration.product(p, Draw(z, laws(i)), omega, u(i) * (mean - own(z)), bound, [each])


@theorem(
    "hoeffding.weighted_sum",
    title="The generating function of a weighted sum of independent losses",
    given=[n >= 0],
    claim=generating(u) <= exp(recent_sum(u(i) ** 2) / 8),
)
def weighted_sum(p: Proof, for_loss: ForLoss = zero_one) -> Lemma:
    return _product(p, concentration.lemma, u(i) ** 2 / 8, for_loss)


@theorem(
    "hoeffding.relative_sum",
    title="Its lower-tail form, which is smaller where the risks are",
    given=[n >= 0, forall(i, u(i) >= 0)],
    claim=generating(u) <= exp(recent_sum(u(i) ** 2 * risk_at(i, w)) / 2),
)
def relative_sum(p: Proof) -> Lemma:
    return _product(p, concentration.relative, u(i) ** 2 * risk_at(i, w) / 2, zero_one)


@theorem(
    "repaired.cutoff",
    title="Dropping the lags from n on moves the deviation by at most their weight",
    given=[*WEIGHTS, n >= 0],
    claim=abs(R_bar - R_emp - recent_sum(a(i) * SHORTFALL)) <= TAIL,
)
def cutoff(p: Proof, for_loss: ForLoss = zero_one) -> None:
    each = a(i) * for_loss(SHORTFALL)
    rest = series(each, i, n)
    whole = p.calc(for_loss(R_bar - R_emp)).eq(series(each, i))
    whole.eq(recent_sum(each) + rest, by=rules.series_split.at(n=n - 1))
    p.have((rest <= TAIL) & (-TAIL <= rest))


@theorem(
    "repaired.scaled_cutoff",
    title="So a large deviation shows in the latest n samples",
    given=[*WEIGHTS, n >= 0, SIGN, s > 0, DEVIATION > y],
    claim=recent_sum(SCALED(i) * SHORTFALL) > s * (y - TAIL),
    example=EXAMPLE.at({y: -2}),
)
def scaled_cutoff(p: Proof, for_loss: ForLoss = zero_one) -> Lemma:
    return (
        p.calc(for_loss(recent_sum(SCALED(i) * SHORTFALL)))
        .eq(s * sign * for_loss(recent_sum(a(i) * SHORTFALL)))
        .gt(s * (y - TAIL), by=for_loss(cutoff))
    )


@theorem(
    "repaired.squares",
    title="The latest squared weights are within V",
    given=[*SQUARES_WITHIN_V, n >= 0, SIGN],
    claim=(recent_sum(a(i) ** 2) <= V) & (recent_sum(SCALED(i) ** 2) <= s**2 * V),
)
def squares(p: Proof) -> None:
    p.have(recent_sum(a(i) ** 2) <= V, by=lemmas.partial_sum)
    p.calc(recent_sum(SCALED(i) ** 2)).eq(s**2 * recent_sum(a(i) ** 2)).le(s**2 * V)


def _chernoff(p: Proof, exponent: Term, by: list[Any], for_loss: ForLoss = zero_one) -> Lemma:
    """Chernoff's method, if the reasons put the generating function below exp(exponent)."""
    chance, level = Pr(for_loss(DEVIATION) > y), s * (y - TAIL)
    recent = for_loss(recent_sum(SCALED(i) * SHORTFALL))
    each = (
        p.supposing(n >= 0)
        .calc(chance)
        .le(Pr(recent > level), by=for_loss(scaled_cutoff))
        .le(E(exp(recent - level)))
        .eq(E(exp(recent)) * exp(-level))
        .le(exp(exponent) * exp(-level), by=by)
        .eq(exp(exponent - s * y + s * TAIL))
    )
    return p.have(
        chance <= exp(exponent - s * y), by=[lemmas.vanishing_exponent.at(F=a, c=s), each]
    )


@theorem(
    "repaired.hoeffding",
    title="Hoeffding's inequality for any weights, on either side",
    given=[*WEIGHTS, *SQUARES_WITHIN_V, SIGN, y > 0],
    claim=lambda: Pr(DEVIATION > y) <= exp(hoeffding_exponent(y)),
)
def hoeffding(p: Proof, for_loss: ForLoss = zero_one) -> list[Lemma]:
    any_s = _chernoff(p.supposing(s > 0), s**2 * V / 8, [for_loss(weighted_sum), squares], for_loss)
    return [any_s.at(s=substitute(ABSOLUTE.best, {kappa: y})), exponents.optimum.at(kappa=y)]


@theorem(
    "repaired.lower_tail",
    title="The lower tail for any weights, which is thinner for a small risk",
    given=[*WEIGHTS, SQUARES_CONVERGE, WEIGHTED_SQUARES <= v, v > 0, y > 0],
    claim=Pr(R_bar - R_emp > y) <= exp(-(y**2 / (2 * v))),
)
def lower_tail(p: Proof) -> Lemma:
    q, recent = p.supposing(s > 0, eq(sign, 1)), recent_sum(a(i) ** 2 * risk_at(i, w))
    r = q.supposing(n >= 0)
    within = r.have(recent <= v, by=lemmas.partial_sum)
    scaled = r.calc(recent_sum(SCALED(i) ** 2 * risk_at(i, w))).eq(s**2 * recent)
    any_s = _chernoff(q, s**2 * v / 2, [relative_sum, scaled.le(s**2 * v, by=within)])
    return any_s.at(s=y / v, sigma=1)
