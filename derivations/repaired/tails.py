"""The tails of one classifier's weighted risk, for any weights: what replaces (16) and (18)."""

from typing import Any

from vcforget import library
from vcforget.proofs import Lemma, Proof, Term, eq, exp, forall, function, rules, section, series

from ..general import SIGN, SQUARES_WITHIN_V, TAIL, WEIGHTS, E, Pr, V, a, recent_sum, s, sign, u, y
from ..paper import tails
from ..paper.derived import ABSOLUTE
from ..symbols import i, kappa, n, w
from .any_loss import DEVIATION, SHORTFALL, UNIT_LOSS, R_bar, R_emp, for_f, risk_at, special_case
from .definitions import EXAMPLE, theorem, v
from .widths import SQUARES_CONVERGE, WEIGHTED_SQUARES, hoeffding_exponent

SCALED = function(i, s * sign * a(i))
generating = function(u, E(exp(recent_sum(u(i) * SHORTFALL))))

with section(given=UNIT_LOSS):
    risk_in_unit = theorem(
        "loss.risk",
        forall(i, w, (risk_at(i, w) >= 0) & (risk_at(i, w) <= 1)),
        title="A risk is between 0 and 1",
    )

    @theorem("loss.weighted_sum", generating(u) <= exp(recent_sum(u(i) ** 2) / 8), given=n >= 0)
    def weighted_sum(p: Proof) -> Lemma:
        """The generating function of a weighted sum of independent losses"""
        each = recent_sum(u(i) ** 2 / 8)
        return p.have(generating(u) <= exp(each), by=[library.exp_sum, library.hoeffding_lemma])

    @theorem(
        "loss.lower_sum",
        generating(u) <= exp(recent_sum(u(i) ** 2 * risk_at(i, w)) / 2),
        given=[n >= 0, forall(i, u(i) >= 0)],
    )
    def relative_sum(p: Proof) -> Lemma:
        """Its lower-tail form, which is smaller where the risks are"""
        each = recent_sum(u(i) ** 2 * risk_at(i, w) / 2)
        return p.have(generating(u) <= exp(each), by=[library.exp_sum, library.hoeffding_relative])

    @theorem(
        "loss.cutoff",
        abs(R_bar - R_emp - recent_sum(a(i) * SHORTFALL)) <= TAIL,
        given=[*WEIGHTS, n >= 0],
    )
    def cutoff(p: Proof) -> None:
        """Dropping the lags from n on moves the deviation by at most their weight"""
        each = a(i) * SHORTFALL
        rest = series(each, i, n)
        whole = p.calc(R_bar - R_emp).eq(series(each, i))
        whole.eq(recent_sum(each) + rest, by=rules.series_split)
        p.have((rest <= TAIL) & (-TAIL <= rest))

    @theorem(
        "loss.scaled_cutoff",
        recent_sum(SCALED(i) * SHORTFALL) > s * (y - TAIL),
        given=[*WEIGHTS, n >= 0, SIGN, s > 0, DEVIATION > y],
        example=EXAMPLE.at({y: -2}),
    )
    def scaled_cutoff(p: Proof) -> Lemma:
        """So a large deviation shows in the latest n samples"""
        return (
            p.calc(recent_sum(SCALED(i) * SHORTFALL))
            .eq(s * sign * recent_sum(a(i) * SHORTFALL))
            .gt(s * (y - TAIL), by=cutoff)
        )


@theorem(
    "repaired.squares",
    (recent_sum(a(i) ** 2) <= V) & (recent_sum(SCALED(i) ** 2) <= s**2 * V),
    given=[*SQUARES_WITHIN_V, n >= 0, SIGN],
)
def squares(p: Proof) -> None:
    """The latest squared weights are within V"""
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
    lambda: Pr(DEVIATION > y) <= exp(hoeffding_exponent(y)),
    given=[*UNIT_LOSS, *WEIGHTS, *SQUARES_WITHIN_V, SIGN, y > 0],
)
def hoeffding(p: Proof) -> list[Lemma]:
    """Hoeffding's inequality for any weights, on either side"""
    any_s = _chernoff(p.supposing(s > 0), s**2 * V / 8, [weighted_sum, squares])
    return [any_s.at(s=ABSOLUTE.best.where({kappa: y})), tails.optimum]


@theorem(
    "loss.lower_tail",
    Pr(R_bar - R_emp > y) <= exp(-(y**2 / (2 * v))),
    given=[*UNIT_LOSS, *WEIGHTS, SQUARES_CONVERGE, for_f(WEIGHTED_SQUARES) <= v, v > 0, y > 0],
)
def lower_tail(p: Proof) -> Lemma:
    """The lower tail for any weights, which is thinner for a small risk"""
    q, recent = p.supposing(s > 0, eq(sign, 1)), recent_sum(a(i) ** 2 * risk_at(i, w))
    r = q.supposing(n >= 0)
    within = r.have(recent <= v, by=library.partial_sum)
    scaled = r.calc(recent_sum(SCALED(i) ** 2 * risk_at(i, w))).eq(s**2 * recent)
    any_s = _chernoff(q, s**2 * v / 2, [relative_sum, scaled.le(s**2 * v, by=within)])
    return any_s.at(s=y / v, sigma=1)


cutoff_of_mistakes = special_case(cutoff, "repaired.cutoff")
tail_of_mistakes = special_case(hoeffding, "repaired.hoeffding")
lower_tail_of_mistakes = special_case(lower_tail, "repaired.lower_tail")
