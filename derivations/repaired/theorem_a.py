"""Theorem A, which repairs Theorem 1, for any weights and any growth function."""

from vcforget import library
from vcforget.derivations.general import (
    CELLS,
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    L,
    N,
    Pr,
    V,
    a,
    k,
    process,
    recent_sum,
    s,
    t,
    u,
    x,
    y,
)
from vcforget.derivations.paper import exponents
from vcforget.derivations.paper.derived import ABSOLUTE
from vcforget.derivations.repaired import fixed_arrays, statements, tails
from vcforget.derivations.repaired.any_loss import (
    ANY_LOSS,
    SOME_LARGE_SUM,
    UNIT_LOSS,
    some_exceeds,
    special_case,
)
from vcforget.derivations.repaired.definitions import (
    FOR_A,
    GHOST_VARIANCE,
    INFLATED,
    c,
    exponent_a,
    root_a,
    theorem,
    width_a,
)
from vcforget.derivations.repaired.fixed_arrays import over_patterns, shifted
from vcforget.derivations.repaired.tails import SCALED
from vcforget.derivations.setting import delta, growth, i, kappa, n
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    eq,
    exp,
    floor,
    forall,
    function,
    log,
    replace,
    substitute,
)


@theorem(
    "loss.finite_sum",
    title="The whole class on the latest n samples, with k(i) ghosts for lag i",
    given=[*ANY_LOSS, n >= 0, forall(i, k(i) >= 1), CELLS <= N, growth(N) <= exp(L)],
    claim=SOME_LARGE_SUM <= exp(L + (recent_sum(INFLATED(i) ** 2) / 8 - x)),
)
def finite_sum(p: Proof) -> Lemma:
    gap, spread = process(INFLATED), recent_sum(INFLATED(i) ** 2) / 8
    each = shifted(p, gap, spread, x, by=fixed_arrays.member)
    on_arrays = over_patterns(p, exp(gap - x), exp(spread - x), [(INFLATED, INFLATED)], [each])
    return (
        p.calc(SOME_LARGE_SUM)
        .le(exp(L) * exp(spread - x), by=[statements.any_symmetrization, on_arrays])
        .eq(exp(L + (spread - x)))
    )


def scaled_sum_exceeds(width: Term) -> Term:
    return substitute(SOME_LARGE_SUM, {u: SCALED, x: s * (width - TAIL)})


@theorem(
    "loss.class_cutoff",
    title="From the whole series to the latest n samples",
    given=[*UNIT_LOSS, *WEIGHTS, n >= 0, SIGN, s > 0],
    claim=Pr(some_exceeds(y)) <= scaled_sum_exceeds(y),
)
def class_cutoff(p: Proof) -> Lemma:
    return tails.scaled_cutoff


TAPERED = function(i, floor(c * a(i)) + 1)
_INFLATED_SQUARES = recent_sum((a(i) * (1 + 1 / TAPERED(i))) ** 2)


@theorem(
    "repaired.taper",
    title="Sharing c ghosts among the lags in proportion to their weights",
    given=[*WEIGHTS, *SQUARES_WITHIN_V, n >= 0, c >= 1],
    claim=forall(i, TAPERED(i) >= 1)
    & (recent_sum(TAPERED(i) + 1) <= 2 * n + c)
    & (_INFLATED_SQUARES <= GHOST_VARIANCE),
)
def taper(p: Proof) -> None:
    share, squares, lags = recent_sum(a(i)), recent_sum(a(i) ** 2), recent_sum(1)
    p.have(forall(i, TAPERED(i) >= 1))
    p.have(share <= 1, by=library.partial_sum)
    p.calc(recent_sum(TAPERED(i) + 1)).le(c * share + 2 * lags).le(2 * n + c)
    spread = p.calc(_INFLATED_SQUARES).le(squares + 2 * share / c + lags / c**2)
    spread.le(GHOST_VARIANCE, by=tails.squares.at(sigma=1))


@theorem(
    "loss.uniform_tail",
    title="The tail for the whole class, in the shape of (17)",
    given=[*ANY_LOSS, *FOR_A, x > 0],
    claim=lambda: Pr(some_exceeds(x + t)) <= exp(exponent_a()),
)
def any_tail(p: Proof) -> list[Lemma]:
    p.use(taper)
    q, values = p.supposing(s > 0), {u: SCALED, k: TAPERED, N: 2 * n + c}
    squares, level = substitute(recent_sum(INFLATED(i) ** 2), values), s * (x + t - TAIL)
    scaled = q.calc(squares).eq(s**2 * _INFLATED_SQUARES).le(s**2 * GHOST_VARIANCE)
    any_s = (
        q.calc(Pr(some_exceeds(x + t)))
        .le(scaled_sum_exceeds(x + t), by=class_cutoff)
        .le(exp(L + (squares / 8 - level)), by=finite_sum)
        .le(exp(L + (s**2 * GHOST_VARIANCE / 8 - s * x)), by=scaled)
    )
    p.have(GHOST_VARIANCE > 0)
    optimum = {V: GHOST_VARIANCE, kappa: x}
    return [any_s.at(s=substitute(ABSOLUTE.best, optimum)), exponents.optimum]


@statements.any_a.proof
def any_a(p: Proof) -> Lemma:
    p.have((GHOST_VARIANCE > 0) & (log(delta) < 0))
    solves = (root_a() > 0) & eq(substitute(exponent_a(), {x: root_a()}), log(delta))
    any_variance = p.lemma(
        replace(solves, GHOST_VARIANCE, V), given=[V > 0, L >= 0, log(delta) < 0]
    )
    p.use(any_variance.at(V=GHOST_VARIANCE))
    fails = p.calc(Pr(some_exceeds(width_a())))
    return fails.le(exp(log(delta)), by=any_tail).eq(delta)


uniform_tail, theorem_a = special_case(any_tail, "repaired.uniform_tail"), statements.theorem_a
