"""Theorem D's inequality as a bound in closed form, from the sums of the weights' powers."""

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, eq, exp, forall, implies, log, rules, sqrt, summable

from ..general import WEIGHTS, V, a, s, x, y
from ..repaired import lemma_i, statements_d
from ..repaired.definitions import largest as a_max
from ..repaired.tilting import EXCESS_SQUARED, RISKS, Level, R, cost, is_risk, lam, mu, r, whole_sum
from ..symbols import i, r_emp
from . import tilts
from .definitions import IS_IDENTICAL
from .summaries import HAS_CUBES, HAS_LARGEST, HAS_VARIANCE, cubes, has_sum, largest, variance
from .tilts import ALLOWED, BY_CUBES, FOURTH, LINEAR, QUADRATIC, SKEW, THIRD, level, theorem, tilt

# Lemma I and Theorem D have shorter names for these.
NAMES = {lam: tilt, Level: level, V: variance, a_max: largest}
POWER_SUMS = (*WEIGHTS, *HAS_VARIANCE, *HAS_CUBES, *has_sum(4), *HAS_LARGEST)
_POSITIVE = (tilt > 0, level > 0, r_emp >= 0)
_MEAN = whole_sum(a(i) * r(i))
_HOLDS = whole_sum(cost(tilt * a(i), r(i))) <= tilt * r_emp + level
b, c, k = proofs.variables("b c k")


@theorem(
    "reading.by_cubes", _MEAN <= BY_CUBES, given=[*WEIGHTS, *HAS_CUBES, RISKS, *_POSITIVE, _HOLDS]
)
def by_cubes(p: Proof) -> list[Lemma]:
    """Lemma I1 at its best μ, by the sum of the cubed weights"""
    p.use(lemma_i.cost_summable.at(NAMES))
    q, scale = p.supposing(mu > 0), 4 / (27 * mu)
    below = q.have(abs(EXCESS_SQUARED) <= scale * a(i) ** 3)
    q.have(summable(EXCESS_SQUARED, i), by=[rules.series_dominated, below])
    q.calc(whole_sum(EXCESS_SQUARED)).le(scale * whole_sum(a(i) ** 3), by=below).eq(scale * cubes)
    each = q.use(statements_d.lemma_i1.at(NAMES, Q=scale * cubes))
    linear = (1 - tilt * (c / s) / 2) * x <= k + tilt * (4 / (27 * (c / s)) * cubes) / 8
    roots = [s > 0, eq(s**2, x), c > 0, eq(27 * c**2, cubes), tilt > 0]
    balanced = p.lemma(s**2 <= k + tilt * c * s, given=[*roots, linear])
    solved = p.lemma(
        s**2 <= (b + sqrt(b**2 + 4 * k)) ** 2 / 4, given=[s > 0, b > 0, k > 0, s**2 <= k + b * s]
    )
    q, values = p.supposing(_MEAN > 0), {s: sqrt(_MEAN), x: _MEAN, k: ALLOWED}
    p.have((ALLOWED > 0) & (sqrt(cubes / 27) > 0) & (SKEW > 0))
    q.have((sqrt(_MEAN) > 0) & eq(sqrt(_MEAN) ** 2, _MEAN))
    best = q.use(each.at(mu=sqrt(cubes / 27) / sqrt(_MEAN)))
    q.use(balanced.at(values, c=sqrt(cubes / 27)), by=best)
    return [q.use(solved.at(values, b=SKEW)), p.have(BY_CUBES >= 0)]


_QUARTIC = x - x**2 / 2 + THIRD * x**3 - FOURTH * x**4
quartic = theorem(
    "reading.quartic", _QUARTIC <= 1 - exp(-x), given=[x >= 0], title="A quartic below 1 − exp(−x)"
)


@theorem(
    "reading.one_term",
    R * _QUARTIC + R**2 / 2 * (x * ((1 - exp(-y)) / y)) ** 2 <= cost(x, R),
    given=[0 <= x, x <= y, y > 0, is_risk(R)],
)
def one_term(p: Proof) -> Lemma:
    """g above a parabola in the risk"""
    lost, chord = 1 - exp(-x), x * ((1 - exp(-y)) / y)
    two_terms = p.lemma(s + s**2 / 2 <= -log(1 - s), given=[s >= 0, s < 1])
    p.have((0 <= chord) & (chord <= lost), by=library.convexity.at(c=x / y, x=0, y=-y))
    return (
        p.calc(R * _QUARTIC + R**2 / 2 * chord**2)
        .le(R * lost + R**2 / 2 * lost**2, by=quartic)
        .le(-log(1 - R * lost), by=two_terms)
        .eq(cost(x, R))
    )


@theorem(
    "reading.if_identical",
    _MEAN <= tilts.IF_IDENTICAL,
    given=[*POWER_SUMS, RISKS, forall(i, eq(r(i), R)), *_POSITIVE, _HOLDS],
)
def if_identical(p: Proof) -> Lemma:
    """Lemma I3 in closed form, for a risk that does not change"""
    p.use(lemma_i.cost_summable.at(NAMES))
    slope = (1 - exp(-(tilt * largest))) / (tilt * largest)
    factors = [tilt * R, R**2 / 2 * (tilt * slope) ** 2 - tilt**2 / 2 * R]
    factors += [THIRD * tilt**3 * R, -FOURTH * tilt**4 * R]
    powers = [a(i), *(a(i) ** power for power in (2, 3, 4))]
    terms = [factor * power for factor, power in zip(factors, powers, strict=True)]
    sums = [factor * whole_sum(power) for factor, power in zip(factors, powers, strict=True)]
    lag = p.supposing(i >= 0)
    lag.have(eq(r(i), R) & is_risk(r(i)) & (a(i) <= largest) & (a(i) >= 0))
    each = (
        lag.calc(sum(terms[1:], terms[0]))
        .le(cost(tilt * a(i), R), by=one_term.at(x=tilt * a(i), y=tilt * largest))
        .eq(cost(tilt * a(i), r(i)))
    )
    whole = (
        p.calc(tilt * (LINEAR * R + QUADRATIC * R**2 / 2))
        .eq(sum(sums[1:], sums[0]))
        .le(whole_sum(cost(tilt * a(i), r(i))), by=each)
        .le(tilt * ALLOWED)
    )
    p.have((slope > 0) & (ALLOWED > 0))
    p.have(QUADRATIC > 0)
    denominator = b + sqrt(b**2 + 2 * c * k)
    solved = p.lemma(
        (denominator > 0) & (R <= 2 * k / denominator),
        given=[c > 0, k > 0, b * R + c * R**2 / 2 <= k],
    )
    root = p.use(solved.at(b=LINEAR, c=QUADRATIC, k=ALLOWED), by=whole)
    return p.calc(_MEAN).eq(whole_sum(a(i)) * R).eq(R).le(tilts.IF_IDENTICAL, by=root)


is_defined = theorem(
    "reading.defined",
    tilts.READING_IS_DEFINED,
    given=[variance > 0, cubes > 0, largest > 0, *_POSITIVE],
    title="The readings are defined",
)


@theorem(
    "reading.least",
    _MEAN <= tilts.READING(tilt, level, r_emp),
    given=[
        *(*POWER_SUMS, RISKS, implies(IS_IDENTICAL, forall(i, eq(r(i), R)))),
        *(*_POSITIVE, _HOLDS),
    ],
)
def least(p: Proof) -> list[Lemma]:
    """All the readings hold together, since chance plays no part in them"""
    p.use(lemma_i.cost_summable.at(NAMES))
    p.use(is_defined)
    return [
        p.calc(_MEAN).le(whole_sum(a(i))).eq(1),
        p.have(_MEAN <= tilts.BY_VARIANCE, by=statements_d.lemma_i_hoeffding.at(NAMES)),
        p.have(_MEAN <= tilts.BY_LARGEST, by=statements_d.lemma_i2),
        p.use(by_cubes),
        p.supposing(IS_IDENTICAL).use(if_identical),
    ]
