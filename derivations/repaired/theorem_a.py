"""Theorem A, which repairs Theorem 1, for any weights and any growth function."""

from vcforget import library
from vcforget.proofs import Lemma, Proof, Term, eq, exp, floor, forall, function, log, replace

from .. import general
from ..arrays import CELLS, k, process
from ..general import SIGN, TAIL, WEIGHTS, L, N, Pr, V, a, recent_sum, s, t, u, x, y
from ..paper import tails as paper_tails
from ..paper.derived import ABSOLUTE
from ..setting import growth
from ..symbols import delta, i, kappa, n
from . import fixed_arrays, statements, tails
from .any_loss import ANY_LOSS, SOME_LARGE_SUM, UNIT_LOSS, some_exceeds, special_case
from .definitions import c, theorem
from .fixed_arrays import over_patterns, shifted
from .tails import SCALED
from .widths import FOR_A, GHOST_VARIANCE, INFLATED, exponent_a, root_a, width_a


@theorem(
    "loss.finite_sum",
    SOME_LARGE_SUM <= exp(L + (recent_sum(INFLATED(i) ** 2) / 8 - x)),
    given=[*ANY_LOSS, n >= 0, forall(i, k(i) >= 1), CELLS <= N, growth(N) <= exp(L)],
)
def finite_sum(p: Proof) -> Lemma:
    """The whole class on the latest n samples, with k(i) ghosts for lag i"""
    gap, spread = process(INFLATED), recent_sum(INFLATED(i) ** 2) / 8
    each = shifted(p, gap, spread, x, by=fixed_arrays.member)
    on_arrays = over_patterns(p, exp(gap - x), exp(spread - x), [(INFLATED, INFLATED)], [each])
    return (
        p.calc(SOME_LARGE_SUM)
        .le(exp(L) * exp(spread - x), by=[statements.any_symmetrization, on_arrays])
        .eq(exp(L + (spread - x)))
    )


def scaled_sum_exceeds(width: Term) -> Term:
    return SOME_LARGE_SUM.where({u: SCALED, x: s * (width - TAIL)})


@theorem(
    "loss.class_cutoff",
    Pr(some_exceeds(y)) <= scaled_sum_exceeds(y),
    given=[*UNIT_LOSS, *WEIGHTS, n >= 0, SIGN, s > 0],
)
def class_cutoff(p: Proof) -> Lemma:
    """From the whole series to the latest n samples"""
    return tails.scaled_cutoff


TAPERED = function(i, floor(c * a(i)) + 1)
_INFLATED_SQUARES = recent_sum((a(i) * (1 + 1 / TAPERED(i))) ** 2)


@theorem(
    "repaired.taper",
    forall(i, TAPERED(i) >= 1)
    & (recent_sum(TAPERED(i) + 1) <= 2 * n + c)
    & (_INFLATED_SQUARES <= GHOST_VARIANCE),
    given=[*WEIGHTS, *general.SQUARES_WITHIN_V, n >= 0, c >= 1],
)
def taper(p: Proof) -> None:
    """Sharing c ghosts among the lags in proportion to their weights"""
    share, squares, lags = recent_sum(a(i)), recent_sum(a(i) ** 2), recent_sum(1)
    p.have(share <= 1, by=library.partial_sum)
    p.calc(recent_sum(TAPERED(i) + 1)).le(c * share + 2 * lags).le(2 * n + c)
    spread = p.calc(_INFLATED_SQUARES).le(squares + 2 * share / c + lags / c**2)
    spread.le(GHOST_VARIANCE, by=tails.squares.at(sigma=1))


@theorem(
    "loss.uniform_tail",
    lambda: Pr(some_exceeds(x + t)) <= exp(exponent_a()),
    given=[*ANY_LOSS, *FOR_A, x > 0],
)
def any_tail(p: Proof) -> list[Lemma]:
    """The tail for the whole class, in the shape of (17)"""
    p.use(taper)
    q, values = p.supposing(s > 0), {u: SCALED, k: TAPERED, N: 2 * n + c}
    squares, level = recent_sum(INFLATED(i) ** 2).where(values), s * (x + t - TAIL)
    scaled = q.calc(squares).eq(s**2 * _INFLATED_SQUARES).le(s**2 * GHOST_VARIANCE)
    any_s = (
        q.calc(Pr(some_exceeds(x + t)))
        .le(scaled_sum_exceeds(x + t), by=class_cutoff)
        .le(exp(L + (squares / 8 - level)), by=finite_sum)
        .le(exp(L + (s**2 * GHOST_VARIANCE / 8 - s * x)), by=scaled)
    )
    optimum = {V: GHOST_VARIANCE, kappa: x}
    return [any_s.at(s=ABSOLUTE.best.where(optimum)), paper_tails.optimum]


@statements.any_a.proof
def any_a(p: Proof) -> Lemma:
    p.have((GHOST_VARIANCE > 0) & (log(delta) < 0))
    solves = (root_a() > 0) & eq(exponent_a().where({x: root_a()}), log(delta))
    any_variance = p.lemma(
        replace(solves, GHOST_VARIANCE, V), given=[V > 0, L >= 0, log(delta) < 0]
    )
    p.use(any_variance.at(V=GHOST_VARIANCE))
    fails = p.calc(Pr(some_exceeds(width_a())))
    return fails.le(exp(log(delta)), by=any_tail).eq(delta)


uniform_tail, theorem_a = special_case(any_tail, "repaired.uniform_tail"), statements.theorem_a
