"""Theorem C: the abstract's rate √(hV) with no logarithm, for any weights."""

from fractions import Fraction

from vcforget import library
from vcforget.derivations.general import (
    TAIL,
    D,
    J,
    Pr,
    V,
    a,
    k,
    picks,
    process,
    recent_sum,
    s,
    u,
    x,
    y,
)
from vcforget.derivations.repaired import chaining, statements, tails, theorem_a
from vcforget.derivations.repaired.any_loss import ANY_LOSS, SOME_LARGE_SUM, some_exceeds
from vcforget.derivations.repaired.chaining import GHOSTS, SCALE, v
from vcforget.derivations.repaired.definitions import (
    CAPACITY_C,
    EXAMPLE,
    INFLATED,
    PER_LOG,
    WIDTH_C,
    theorem,
)
from vcforget.derivations.repaired.tails import SCALED
from vcforget.derivations.setting import VC_AT_MOST, delta, h, i, n, w
from vcforget.proofs import (
    EULER,
    Draw,
    Lemma,
    Proof,
    eq,
    exp,
    function,
    log,
    number,
    substitute,
    sup,
)

_ENTROPY = number(Fraction(713, 61)) * h + log(EULER * (h + 1))  # 7.13/0.61
_EXPONENT = _ENTROPY + PER_LOG * v / 4 - x


@theorem(
    "loss.chained_sum",
    title="The whole class on the latest n samples, by chaining",
    given=[*ANY_LOSS, n >= 0, recent_sum(u(i) ** 2) <= v, *VC_AT_MOST, h >= 1],
    claim=SOME_LARGE_SUM <= exp(_EXPONENT),
    example=EXAMPLE.at({v: 3}),
)
def chained_sum(p: Proof) -> list[Lemma]:
    even, stretch = {k: function(i, GHOSTS)}, SCALE * (1 + Fraction(1, GHOSTS))
    stretched = {**even, u: function(i, stretch * u(i)), v: stretch**2 * v}
    E = Draw(J, substitute(picks.law, even)).E
    gap = p.define("gap", function(w, substitute(process(INFLATED), even)))(w)
    offset = p.define("offset", substitute(chaining.OFFSET, stretched))
    squares = p.have(eq(substitute(chaining.SQUARES, stretched), stretch**2 * chaining.SQUARES))
    constants = p.have(offset <= SCALE * (_EXPONENT + x), by=chaining.SQUARES >= 0)
    rescaled = p.have(eq(substitute(D(w), stretched), SCALE * gap))
    tame = (substitute(D(w), stretched) - offset) / SCALE
    on_arrays = (
        p.calc(E(sup(w, exp(gap - x))))
        .le(E(sup(w, exp(tame + _EXPONENT))), by=[rescaled, constants])
        .le(E(sup(w, exp(tame))) * exp(_EXPONENT))
        .le(exp(_EXPONENT), by=[chaining.whole, squares])
    )
    return [statements.any_symmetrization.at(even), on_arrays]


@statements.any_c.proof
def any_c(p: Proof) -> Lemma:
    q = p.supposing(y > 0, eq(y**2, V * CAPACITY_C), eq(s, 2 * y / (PER_LOG * V)))
    q.have(s > 0)
    fails, values = Pr(some_exceeds(y)), {u: SCALED, v: s**2 * V, x: s * (y - TAIL)}
    each = (
        q.supposing(n >= 0)
        .calc(fails)
        .le(theorem_a.scaled_sum_exceeds(y), by=theorem_a.class_cutoff)
        .le(exp(substitute(_EXPONENT, values)), by=[chained_sum, tails.squares])
        .eq(exp(log(delta) + s * TAIL))
    )
    limit = q.calc(fails).le(exp(log(delta)), by=[library.vanishing_exponent.at(F=a, c=s), each])
    limit = limit.eq(delta)
    p.have(CAPACITY_C > 0)
    return limit.at(y=WIDTH_C, s=2 * WIDTH_C / (PER_LOG * V))


theorem_c = statements.theorem_c
