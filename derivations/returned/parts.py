"""Each theorem as a width or as a bound on R̄, in the form and with the names that are computed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from vcforget.proofs import Lemma, Proof, Step, Term, eq, exp, function, if_else, minimum, series

from .. import stable
from ..general import SIGN, WEIGHTS, L, Pr, R_bar, R_emp, V, a, risk_at, t
from ..repaired import definitions as repaired
from ..repaired import growth, statements, theorem_b, widths
from ..repaired.definitions import c, g, m, some_exceeds, v
from ..repaired.widths import WEIGHTED_SQUARES, WIDTH_C, bound_b, log_growth, width_a
from ..setting import CONFIDENCE
from ..setting import growth as patterns
from ..symbols import delta, h, i, n, r_emp, w
from . import chernoff, combining, definitions, tilts
from .definitions import CUTOFF, HAS_DIMENSION, IS_LINEAR, SECOND_CUTOFF, N, chance_above, log_count
from .readings import POWER_SUMS
from .summaries import HAS_LARGEST, HAS_VARIANCE, largest, variance
from .tilts import LOG_COUNT_LINEAR, LOG_COUNT_VC, lowest_tilt, rung, rungs, spacing, theorem, tilt


@dataclass(frozen=True)
class Part:
    """A width or a bound, and the step by which it fails with a chance of at most δ."""

    term: Callable[[], Term]
    given: tuple[Term, ...]  # apart from those on δ and the side
    step: Step

    def at(self, chance: Term) -> Term:
        return self.term().where({delta: chance})


Argument = Callable[[Proof], Lemma | list[Lemma]]


def _width(
    name: str, title: str, term: Callable[[], Term], given: list[Term], by: Argument
) -> Part:
    step = theorem(
        f"part.{name}",
        lambda: Pr(some_exceeds(term())) <= delta,
        given=[*given, *CONFIDENCE, SIGN],
        title=title,
    )
    return Part(cache(term), tuple(given), step.proof(by))


def _bound(
    name: str, title: str, term: Callable[[], Term], given: list[Term], by: Argument
) -> Part:
    step = theorem(
        f"part.{name}",
        lambda: chance_above(term()) <= delta,
        given=[*given, *CONFIDENCE],
        title=title,
    )
    return Part(cache(term), tuple(given), step.proof(by))


@theorem(
    "part.log_count",
    (patterns(N) <= exp(log_count(N, h))) & (log_count(N, h) >= 0),
    given=[*HAS_DIMENSION, N >= 0],
)
def by_dimension(p: Proof) -> None:
    """The growth function by the VC dimension, in the form that is computed"""
    p.use(growth.by_dimension)
    p.have(eq(log_growth(N), log_count(N, h)), by=stable.log_power)


def _counting(points: Term, counted: bool) -> tuple[str, Term, tuple[Term, ...]]:
    """The end of a title, what stands for L, and the hypotheses on the class."""
    if counted:
        return "by the growth function", CUTOFF.log_growth, CUTOFF.counted(points)
    return "by the VC dimension", log_count(points, h), HAS_DIMENSION


_CUT = [CUTOFF.lags >= 0, CUTOFF.ghosts >= 1, CUTOFF.within_tail]


def _theorem_a(name: str, *, counted: bool) -> Part:
    points = 2 * CUTOFF.lags + CUTOFF.ghosts
    words, count, about_class = _counting(points, counted)
    values = {V: variance, L: count, n: CUTOFF.lags, c: CUTOFF.ghosts, t: CUTOFF.tail}

    def proof(p: Proof) -> Lemma:
        if not counted:
            p.use(by_dimension.at(N=points))
        return p.use(statements.theorem_a.at(values))

    given = [*WEIGHTS, *HAS_VARIANCE, *_CUT, *about_class]
    return _width(name, f"Theorem A {words}", lambda: width_a().where(values), given, proof)


A, A_COUNTED = _theorem_a("a", counted=False), _theorem_a("a_counted", counted=True)
C = _width(
    "c",
    "Theorem C",
    lambda: WIDTH_C.where({V: variance}),
    [*WEIGHTS, *HAS_VARIANCE, *HAS_DIMENSION],
    lambda p: p.use(statements.theorem_c.at(V=variance)),
)
_FOR_D = (*WEIGHTS, *HAS_VARIANCE, *HAS_LARGEST, tilt > 0)
D = Part(lambda: chernoff.width_d(LOG_COUNT_VC), (*_FOR_D, *HAS_DIMENSION), chernoff.width)
D_LINEAR = Part(
    lambda: chernoff.width_d(LOG_COUNT_LINEAR), (*_FOR_D, *IS_LINEAR), chernoff.linear_width
)


def least_width(name: str, title: str, first: Part, second: Part) -> Part:
    def proof(p: Proof) -> Lemma:
        p.use(first.step)
        p.use(second.step)
        return p.use(combining.least_width.at(x=first.term(), y=second.term()))

    given = [*dict.fromkeys((*first.given, *second.given))]
    return _width(name, title, lambda: minimum(first.term(), second.term()), given, proof)


C_OR_D = least_width("c_or_d", "The lesser width of Theorems C and D", C, D)
LEAST = least_width("least", "The least width of Theorems A, C and D", A, C_OR_D)
LEAST_LINEAR = least_width("least_linear", "That of Theorems A and D", A_COUNTED, D_LINEAR)

_RATIO = if_else(definitions.IS_IDENTICAL, variance, largest)
_FOR_RATIO = (*WEIGHTS, *HAS_VARIANCE, *HAS_LARGEST, definitions.MAY_BE_IDENTICAL)


@theorem("part.ratio", widths.SQUARES_WITHIN_RISK.where({v: _RATIO}), given=_FOR_RATIO)
def ratio(p: Proof) -> list[Lemma]:
    """For Theorem B, v may be V whenever the risks do not change"""
    q, current = p.supposing(definitions.IS_IDENTICAL), risk_at(0, w)
    mean = (
        q.calc(R_bar)
        .eq(series(a(i) * current, i), by=definitions.SAME_RISKS)
        .eq(series(a(i), i) * current)
    )
    steady = (
        q.calc(WEIGHTED_SQUARES)
        .eq(series(a(i) ** 2 * current, i), by=definitions.SAME_RISKS)
        .eq(series(a(i) ** 2, i) * current)
        .eq(_RATIO * R_bar, by=mean)
    )
    always = p.use(theorem_b.squares_by_largest)
    return [p.have(WEIGHTED_SQUARES <= _RATIO * R_bar, by=[steady, always])]


def _theorem_b(name: str, *, counted: bool) -> Part:
    points = (CUTOFF.ghosts + 1) * CUTOFF.lags
    words, count, about_class = _counting(points, counted)
    values = {repaired.largest: largest, v: _RATIO, L: count}
    values |= {n: CUTOFF.lags, m: CUTOFF.ghosts, t: CUTOFF.tail}

    def proof(p: Proof) -> Lemma:
        p.use(ratio)
        if not counted:
            p.use(by_dimension.at(N=points))
        return p.use(statements.theorem_b.at(values))

    return _bound(
        name,
        f"Theorem B {words}",
        lambda: bound_b(r_emp).where(values),
        [*_FOR_RATIO, *_CUT, *about_class],
        proof,
    )


B, B_COUNTED = _theorem_b("b", counted=False), _theorem_b("b_counted", counted=True)


def _ladder(
    name: str, title: str, count: Term, about_class: tuple[Term, ...], one: Step, counted: Step
) -> Part:
    def on(place: Term) -> dict[Term, Term]:
        return {tilt: lowest_tilt * exp(place * spacing), delta: delta / rungs}

    def proof(p: Proof) -> list[Lemma]:
        p.have((delta / rungs > 0) & (delta / rungs < 1) & (on(g)[tilt] > 0))
        each = p.use(one.at(on(g)))
        chernoff.show_defined(p, count, counted, on(rung(R_emp)))
        ladder = function(g, r_emp, chernoff.bound_d(count).where(on(g)))
        return [p.use(combining.any_rung.at(ladder=ladder), by=each)]

    return _bound(
        name,
        title,
        lambda: chernoff.bound_d(count).where(on(rung(r_emp))),
        [
            *POWER_SUMS,
            definitions.MAY_BE_IDENTICAL,
            *about_class,
            lowest_tilt > 0,
            rungs >= 1,
            tilts.PICKS_A_RUNG,
        ],
        proof,
    )


LADDER = _ladder(
    "ladder", "Theorem D at several λ", LOG_COUNT_VC, HAS_DIMENSION, chernoff.bound, chernoff.count
)
LADDER_LINEAR = _ladder(
    "ladder_linear",
    "The same for a growth function below a line",
    *(LOG_COUNT_LINEAR, IS_LINEAR, chernoff.linear_bound, chernoff.linear_count),
)


def _both(name: str, title: str, width: Part, bound: Part) -> Part:
    """The lesser of a bound and of the weighted risk plus a width, at δ/2 each."""
    is_cut_twice = CUTOFF.within_tail in width.given and CUTOFF.within_tail in bound.given
    renamed = dict(zip(vars(CUTOFF).values(), vars(SECOND_CUTOFF).values(), strict=True))
    values = {delta: delta / 2, **(renamed if is_cut_twice else {})}

    def sides() -> tuple[Term, Term]:
        return r_emp + width.at(delta / 2), bound.term().where(values)

    def proof(p: Proof) -> Lemma:
        first, second = sides()
        absolute = p.use(width.step.at(sigma=1, delta=delta / 2))
        relative = p.use(bound.step.at(values))
        return (
            p.calc(chance_above(minimum(first, second)))
            .le(chance_above(first) + chance_above(second), by=combining.least_bound)
            .le(delta, by=[combining.added, absolute, relative])
        )

    given = dict.fromkeys((*width.given, *(each.where(values) for each in bound.given)))
    return _bound(name, title, lambda: minimum(*sides()), [*given], proof)


A_AND_B = _both("a_and_b", "Theorems A and B at δ/2 each", A, B)
A_AND_B_COUNTED = _both("a_and_b_counted", "The same by the growth function", A_COUNTED, B_COUNTED)
C_AND_LADDER = _both("c_and_ladder", "Theorems C and D at δ/2 each", C, LADDER)
D_AND_B = _both("d_and_b", "The width of Theorem D, and Theorem B", D_LINEAR, B_COUNTED)

STEPS = tuple(
    part.step
    for part in (
        *(A, A_COUNTED, C, C_OR_D, LEAST, LEAST_LINEAR, B, B_COUNTED, LADDER, LADDER_LINEAR),
        *(A_AND_B, A_AND_B_COUNTED, C_AND_LADDER, D_AND_B),
    )
)
