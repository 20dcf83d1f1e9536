"""Theorem C: the abstract's rate √(hV) with no logarithm, for any weights."""

from fractions import Fraction

from vcforget.derivations import lemmas
from vcforget.derivations.general import (
    DEVIATION,
    EXAMPLE,
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    J,
    V,
    a,
    chance_that_some_member,
    head,
    k,
    over_choices,
    s,
    theorem,
    u,
    x,
    y,
)
from vcforget.derivations.repaired import chaining, ghosts, tails, theorem_a
from vcforget.derivations.repaired.any_loss import ZERO_ONE, Loss
from vcforget.derivations.repaired.chaining import GHOSTS, SCALE, v
from vcforget.derivations.repaired.tails import SCALED
from vcforget.derivations.setting import CONFIDENCE, VC_AT_MOST, delta, h, i, n, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import E, eq, exp, function, log, sqrt
from vcforget.kernel.terms import substitute
from vcforget.tactics.lemmas import at, axiom, exp_order
from vcforget.tactics.proof import Proof, in_isolation, termwise

PER_DIMENSION, PER_LOG = Fraction(713, 100), Fraction(61, 100)
CAPACITY = PER_DIMENSION * h + PER_LOG * (log(E * (h + 1)) - log(delta))
WIDTH = sqrt(V * CAPACITY)
_ENTROPY = PER_DIMENSION / PER_LOG * h + log(E * (h + 1))
_EXPONENT = _ENTROPY + PER_LOG * v / 4 - x


@theorem(
    "repaired.chained_sum",
    "The whole class on the latest n samples, by chaining",
    given=[n >= 0, head(u(i) ** 2) <= v, *VC_AT_MOST, h >= 1],
    claim=theorem_a.SOME_LARGE_SUM <= exp(_EXPONENT),
    example=EXAMPLE.but({v: 3}),
)
def chained_sum(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    even, stretch = {k: function(i, GHOSTS)}, SCALE * (1 + Fraction(1, GHOSTS))
    stretched = function(i, stretch * u(i))
    squares = p.have(eq(head(stretched(i) ** 2), stretch**2 * head(u(i) ** 2)), by=termwise)
    chained = p.use(chaining.whole(k=even[k], u=stretched, v=stretch**2 * v), squares)
    tame, largest = chained.claim.args[0].args[1](J), substitute(ghosts.LARGEST, even)
    old, new = (whole.args[0](w).args[0] for whole in (tame, largest))
    rescaled = p.have(eq(old.args[0].args[0], SCALE * new.args[0]), by=termwise)
    offset = old.args[0].args[1]
    constants = p.have(offset <= SCALE * (_EXPONENT + x), p.have(head(u(i) ** 2) >= 0, by=termwise))
    upper = [axiom("supremum_upper", H=tame.args[0], w=w), axiom("exp_positive", x=_EXPONENT)]
    one = (
        p.calc(exp(new))
        .le(exp(old + _EXPONENT), rescaled, constants, exp_order(x=new, y=old + _EXPONENT))
        .eq(exp(old) * exp(_EXPONENT), axiom("exp_sum", x=old, y=_EXPONENT))
        .le(tame * exp(_EXPONENT), p.use(upper[0]), upper[1], by=in_isolation)
    ).fact
    every = p.use(axiom("supremum_least", H=largest.args[0], c=tame * exp(_EXPONENT)), one)
    on_every_array = (
        p.calc(substitute(over_choices(ghosts.LARGEST), even))
        .le(chained.claim.args[0] * exp(_EXPONENT), every, by=termwise)
        .le(exp(_EXPONENT), chained, upper[1], by=in_isolation)
    ).fact
    return p.use(under[ghosts.symmetrization](k=even[k], K=exp(_EXPONENT)), on_every_array)


@theorem(
    "repaired.theorem_c",
    "Theorem C for any weights",
    given=[*WEIGHTS, *SQUARES_WITHIN_V, SIGN, *VC_AT_MOST, h >= 1, *CONFIDENCE],
    claim=chance_that_some_member(DEVIATION > WIDTH) <= delta,
)
def theorem_c(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    q = p.supposing(y > 0, eq(y**2, V * CAPACITY), eq(s, 2 * y / (PER_LOG * V)))
    positive = q.have(s > 0)
    r = q.supposing(n >= 0)
    early = r.use(under[chained_sum](u=SCALED, v=s**2 * V, x=s * (y - TAIL)), tails.squares())
    choices = r.have(q.context.given[-2] & q.context.given[-1] & (V > 0))
    simplified = r.have(
        eq(early.claim.args[1].args[0], log(delta) + s * TAIL), choices, by=in_isolation
    )
    whole = chance_that_some_member(under(DEVIATION) > y)
    each = r.have(
        whole <= exp(log(delta) + s * TAIL),
        r.use(under[theorem_a.class_cutoff](), positive),
        early,
        simplified,
    )
    limit = q.use(lemmas.vanishing_exponent(F=a, c=s, x=whole, y=log(delta)), each, positive)
    p.keep(capacity := p.have(CAPACITY > 0))
    root = p.have(
        (WIDTH > 0) & eq(WIDTH**2, V * CAPACITY), capacity, p.have(V > 0), by=in_isolation
    )
    return [at(limit, y=WIDTH, s=2 * WIDTH / (PER_LOG * V)), root, axiom("exp_log", x=delta)]
