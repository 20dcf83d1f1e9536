"""Theorem D in the forms that the returned bounds take."""

from vcforget.derivations.general import SIGN, WEIGHTS, Pr, R_emp, risk_at, x
from vcforget.derivations.repaired import lemma_i, statements_d, tilting
from vcforget.derivations.repaired.definitions import Values, some_exceeds
from vcforget.derivations.returned import combining, readings
from vcforget.derivations.returned.definitions import (
    EXAMPLE,
    HAS_DIMENSION,
    HAS_LARGEST,
    HAS_VARIANCE,
    IS_IDENTICAL,
    IS_LINEAR,
    LOG_COUNT_LINEAR,
    LOG_COUNT_VC,
    MAY_BE_IDENTICAL,
    MEAN_GHOSTS,
    READING,
    SAME_RISKS,
    chance_above,
    largest,
    level,
    log_size,
    per_point,
    theorem,
    tilt,
    variance,
)
from vcforget.derivations.returned.readings import NAMES, POWER_SUMS
from vcforget.derivations.setting import CONFIDENCE, delta, h, i, r_emp, w
from vcforget.proofs import (
    EULER,
    Lemma,
    Proof,
    Step,
    Term,
    eq,
    exp,
    forall,
    function,
    log,
    substitute,
)

_AS_LINEAR = {**NAMES, tilting.base: exp(log_size), tilting.per_point: exp(log_size) * per_point}
_FOR_D = (*WEIGHTS, *HAS_VARIANCE, *HAS_LARGEST, tilt > 0, *CONFIDENCE)


def width_d(log_count: Term) -> Term:
    return tilt * variance / 8 + (log_count - log(delta)) / tilt


count = theorem(
    "chernoff.count",
    title="The count in Theorem D is at least 1",
    given=[variance > 0, largest > 0, tilt > 0, h >= 1],
    claim=(MEAN_GHOSTS > 0)
    & (LOG_COUNT_VC >= 0)
    & (EULER * (MEAN_GHOSTS / h + exp(tilt * largest)) > 0)
    & eq(LOG_COUNT_VC, substitute(tilting.LOG_COUNT_VC, NAMES)),
)


def _as_stated(p: Proof, width: Term, stated: Term, by: Lemma) -> Lemma:
    same = p.have(eq(width, stated))
    return p.calc(Pr(some_exceeds(width))).le(Pr(some_exceeds(stated)), by=same).le(delta, by=by)


@theorem(
    "chernoff.width",
    title="The width of Theorem D",
    given=[*_FOR_D, *HAS_DIMENSION, SIGN],
    claim=Pr(some_exceeds(width_d(LOG_COUNT_VC))) <= delta,
)
def width(p: Proof) -> Lemma:
    p.use(count)
    stated = substitute(tilting.width_d(tilting.LOG_COUNT_VC), NAMES)
    return _as_stated(p, width_d(LOG_COUNT_VC), stated, statements_d.width_d)


_STATED_LINEAR = substitute(tilting.LOG_COUNT_LINEAR, _AS_LINEAR)


@theorem(
    "chernoff.linear_count",
    title="So is the count for a growth function below a line",
    given=[variance > 0, largest > 0, tilt > 0, log_size >= 0, per_point >= 0],
    claim=(1 + per_point * MEAN_GHOSTS > 0)
    & (LOG_COUNT_LINEAR >= 0)
    & eq(LOG_COUNT_LINEAR, _STATED_LINEAR),
)
def linear_count(p: Proof) -> Lemma:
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
    title="The width of Theorem D for a growth function below a line",
    given=[*_FOR_D, *IS_LINEAR, SIGN],
    claim=Pr(some_exceeds(width_d(LOG_COUNT_LINEAR))) <= delta,
)
def linear_width(p: Proof) -> Lemma:
    p.use(linear_count)
    stated = substitute(tilting.width_d(tilting.LOG_COUNT_LINEAR), _AS_LINEAR)
    return _as_stated(p, width_d(LOG_COUNT_LINEAR), stated, statements_d.width_d_linear)


_BREAKS = substitute(tilting.some_fails(x), NAMES)


@theorem(
    "chernoff.reading",
    title="A classifier above the readings breaks Theorem D's inequality",
    given=[*POWER_SUMS, MAY_BE_IDENTICAL, tilt > 0, level > 0, eq(x, level)],
    claim=chance_above(READING(tilt, level, r_emp)) <= Pr(_BREAKS),
    example=EXAMPLE.at({x: 2}),
)
def reading(p: Proof) -> list[Lemma]:
    p.use(combining.in_unit)
    p.use(readings.is_defined.at(R_emp=R_emp))
    own = {tilting.r: function(i, risk_at(i, w)), tilting.R: risk_at(0, w), r_emp: R_emp}
    p.use(lemma_i.cost_summable.at(NAMES).at(own))
    q = p.supposing(~substitute(tilting.fails(x), NAMES))
    same = p.supposing(IS_IDENTICAL).have(SAME_RISKS)
    each = p.supposing(IS_IDENTICAL).have(forall(i, eq(risk_at(i, w), risk_at(0, w))), by=same)
    return [q.use(readings.least.at(own), by=each)]


def bound_d(log_count: Term) -> Term:
    return READING(tilt, log_count - log(delta), r_emp)


def show_defined(p: Proof, log_count: Term, counted: Step, values: Values) -> None:
    """Line by line, since the checker is slow to find this for the bound as a whole."""
    at = {v: values.get(v, v) for v in (tilt, delta)}
    p.use(combining.in_unit)
    p.have(at[tilt] > 0)
    p.use(counted.at(tilt=at[tilt]))
    p.have((own := substitute(log_count - log(delta), at)) > 0)
    p.use(readings.is_defined.at(tilt=at[tilt], level=own, R_emp=R_emp))


def _read(p: Proof, log_count: Term, stated: Term, by: Lemma) -> Lemma:
    values = {level: log_count - log(delta), x: stated - log(delta)}
    fails = p.calc(chance_above(bound_d(log_count)))
    return fails.le(Pr(substitute(_BREAKS, values)), by=reading).le(delta, by=by)


_FOR_BOUND = (*POWER_SUMS, MAY_BE_IDENTICAL, tilt > 0, *CONFIDENCE)


@theorem(
    "chernoff.bound",
    title="Theorem D with Lemma I, at one λ",
    given=[*_FOR_BOUND, *HAS_DIMENSION],
    claim=chance_above(bound_d(LOG_COUNT_VC)) <= delta,
)
def bound(p: Proof) -> Lemma:
    show_defined(p, LOG_COUNT_VC, count, {})
    stated = substitute(tilting.LOG_COUNT_VC, NAMES)
    return _read(p, LOG_COUNT_VC, stated, statements_d.theorem_d)


@theorem(
    "chernoff.linear_bound",
    title="The same for a growth function below a line",
    given=[*_FOR_BOUND, *IS_LINEAR],
    claim=chance_above(bound_d(LOG_COUNT_LINEAR)) <= delta,
)
def linear_bound(p: Proof) -> Lemma:
    show_defined(p, LOG_COUNT_LINEAR, linear_count, {})
    return _read(p, LOG_COUNT_LINEAR, _STATED_LINEAR, statements_d.theorem_d_linear)
