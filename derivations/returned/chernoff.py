"""Theorem D in the forms that the returned bounds take."""

from vcforget.proofs import EULER, Lemma, Proof, Step, Term, eq, exp, forall, function, log

from ..general import SIGN, WEIGHTS, Pr, R_emp, risk_at, x
from ..repaired import lemma_i, statements_d, tilting
from ..repaired.definitions import Values, some_exceeds
from ..repaired.tilting import R, base, fails, r, some_fails
from ..setting import CONFIDENCE
from ..symbols import delta, h, i, r_emp, w
from . import combining, definitions, readings, tilts
from .definitions import IS_LINEAR, MAY_BE_IDENTICAL, chance_above, log_size, per_point
from .readings import NAMES, POWER_SUMS
from .summaries import HAS_LARGEST, HAS_VARIANCE, largest, variance
from .tilts import LOG_COUNT_LINEAR, LOG_COUNT_VC, MEAN_GHOSTS, READING, level, theorem, tilt

_AS_LINEAR = {**NAMES, base: exp(log_size), tilting.per_point: exp(log_size) * per_point}
_FOR_D = (*WEIGHTS, *HAS_VARIANCE, *HAS_LARGEST, tilt > 0, *CONFIDENCE)


def width_d(log_count: Term) -> Term:
    return tilt * variance / 8 + (log_count - log(delta)) / tilt


count = theorem(
    "chernoff.count",
    (MEAN_GHOSTS > 0)
    & (LOG_COUNT_VC >= 0)
    & (EULER * (MEAN_GHOSTS / h + exp(tilt * largest)) > 0)
    & eq(LOG_COUNT_VC, tilting.LOG_COUNT_VC.where(NAMES)),
    given=[variance > 0, largest > 0, tilt > 0, h >= 1],
    title="The count in Theorem D is at least 1",
)


def _as_stated(p: Proof, width: Term, stated: Term, by: Lemma) -> Lemma:
    same = p.have(eq(width, stated))
    return p.calc(Pr(some_exceeds(width))).le(Pr(some_exceeds(stated)), by=same).le(delta, by=by)


@theorem(
    "chernoff.width",
    Pr(some_exceeds(width_d(LOG_COUNT_VC))) <= delta,
    given=[*_FOR_D, *definitions.HAS_DIMENSION, SIGN],
)
def width(p: Proof) -> Lemma:
    """The width of Theorem D"""
    p.use(count)
    stated = tilting.width_d(tilting.LOG_COUNT_VC).where(NAMES)
    return _as_stated(p, width_d(LOG_COUNT_VC), stated, statements_d.width_d)


_STATED_LINEAR = tilting.LOG_COUNT_LINEAR.where(_AS_LINEAR)


@theorem(
    "chernoff.linear_count",
    (1 + per_point * MEAN_GHOSTS > 0)
    & (LOG_COUNT_LINEAR >= 0)
    & eq(LOG_COUNT_LINEAR, _STATED_LINEAR),
    given=[variance > 0, largest > 0, tilt > 0, log_size >= 0, per_point >= 0],
)
def linear_count(p: Proof) -> Lemma:
    """So is the count for a growth function below a line"""
    p.use(count.at(h=1))
    whole = log_size + log(1 + per_point * x)
    stated = log(exp(log_size) + exp(log_size) * per_point * x)
    q = p.supposing(x > 0)
    q.have(per_point * x >= 0)
    q.have(whole >= 0)
    same = q.calc(whole).eq(log(exp(log_size) * (1 + per_point * x))).eq(stated)
    return q.have((1 + per_point * x > 0) & (whole >= 0) & eq(whole, stated), by=same)


@theorem(
    "chernoff.linear_width",
    Pr(some_exceeds(width_d(LOG_COUNT_LINEAR))) <= delta,
    given=[*_FOR_D, *IS_LINEAR, SIGN],
)
def linear_width(p: Proof) -> Lemma:
    """The width of Theorem D for a growth function below a line"""
    p.use(linear_count)
    stated = tilting.width_d(tilting.LOG_COUNT_LINEAR).where(_AS_LINEAR)
    return _as_stated(p, width_d(LOG_COUNT_LINEAR), stated, statements_d.width_d_linear)


_BREAKS = some_fails(x).where(NAMES)


@theorem(
    "chernoff.reading",
    chance_above(READING(tilt, level, r_emp)) <= Pr(_BREAKS),
    given=[*POWER_SUMS, MAY_BE_IDENTICAL, tilt > 0, level > 0, eq(x, level)],
    example=tilts.EXAMPLE.at({x: 2}),
)
def reading(p: Proof) -> list[Lemma]:
    """A classifier above the readings breaks Theorem D's inequality"""
    p.use(combining.in_unit)
    p.use(readings.is_defined.at(R_emp=R_emp))
    own = {r: function(i, risk_at(i, w)), R: risk_at(0, w), r_emp: R_emp}
    p.use(lemma_i.cost_summable.at(NAMES).at(own))
    q = p.supposing(~fails(x).where(NAMES))
    same = p.supposing(definitions.IS_IDENTICAL).have(definitions.SAME_RISKS)
    each = p.supposing(definitions.IS_IDENTICAL).have(
        forall(i, eq(risk_at(i, w), risk_at(0, w))), by=same
    )
    return [q.use(readings.least.at(own), by=each)]


def bound_d(log_count: Term) -> Term:
    return READING(tilt, log_count - log(delta), r_emp)


def show_defined(p: Proof, log_count: Term, counted: Step, values: Values) -> None:
    """Line by line, since the checker is slow to find this for the bound as a whole."""
    at = {v: values.get(v, v) for v in (tilt, delta)}
    p.use(combining.in_unit)
    p.have(at[tilt] > 0)
    p.use(counted.at(tilt=at[tilt]))
    p.have((own := (log_count - log(delta)).where(at)) > 0)
    p.use(readings.is_defined.at(tilt=at[tilt], level=own, R_emp=R_emp))


def _read(p: Proof, log_count: Term, stated: Term, by: Lemma) -> Lemma:
    values = {level: log_count - log(delta), x: stated - log(delta)}
    fails = p.calc(chance_above(bound_d(log_count)))
    return fails.le(Pr(_BREAKS.where(values)), by=reading).le(delta, by=by)


_FOR_BOUND = (*POWER_SUMS, MAY_BE_IDENTICAL, tilt > 0, *CONFIDENCE)


@theorem(
    "chernoff.bound",
    chance_above(bound_d(LOG_COUNT_VC)) <= delta,
    given=[*_FOR_BOUND, *definitions.HAS_DIMENSION],
)
def bound(p: Proof) -> Lemma:
    """Theorem D with Lemma I, at one λ"""
    show_defined(p, LOG_COUNT_VC, count, {})
    stated = tilting.LOG_COUNT_VC.where(NAMES)
    return _read(p, LOG_COUNT_VC, stated, statements_d.theorem_d)


@theorem(
    "chernoff.linear_bound",
    chance_above(bound_d(LOG_COUNT_LINEAR)) <= delta,
    given=[*_FOR_BOUND, *IS_LINEAR],
)
def linear_bound(p: Proof) -> Lemma:
    """The same for a growth function below a line"""
    show_defined(p, LOG_COUNT_LINEAR, linear_count, {})
    return _read(p, LOG_COUNT_LINEAR, _STATED_LINEAR, statements_d.theorem_d_linear)
