"""Theorem A, which repairs Theorem 1, for any weights and any growth function."""

from functools import cache

from vcforget.derivations import lemmas
from vcforget.derivations.general import (
    CELLS,
    DEVIATION,
    EXAMPLE,
    SHORTFALL,
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    L,
    N,
    V,
    a,
    chance_that_some_member,
    head,
    k,
    s,
    t,
    theorem,
    u,
    x,
    y,
)
from vcforget.derivations.paper import exponents
from vcforget.derivations.repaired import arrays, ghosts, tails
from vcforget.derivations.repaired.any_loss import ZERO_ONE, Loss
from vcforget.derivations.repaired.ghosts import INFLATED, process
from vcforget.derivations.repaired.tails import SCALED
from vcforget.derivations.setting import CONFIDENCE, delta, growth, i, kappa, n, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exists, exp, floor, forall, function, log
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.syntax.matching import replace
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.lemmas import at, axiom, exp_order
from vcforget.tactics.proof import Proof, in_isolation, termwise

SOME_LARGE_SUM = chance_that_some_member(head(u(i) * SHORTFALL) > x)


def shifted(p: Proof, fact: Fact, by: Term) -> Fact:
    """From E exp(Y) <= exp(G), that E exp(Y - by) <= exp(G - by)."""
    (law, inner), bound = fact.claim.args[0].args, fact.claim.args[1].args[0]
    sample, exponent = inner.args[0], inner.args[1].args[0]
    return (
        p.calc(Term("expect", law, function(sample, exp(exponent - by))))
        .eq(fact.claim.args[0] * exp(-by), axiom("exp_sum", x=exponent, y=-by), by=termwise)
        .le(exp(bound) * exp(-by), fact, axiom("exp_positive", x=-by), by=in_isolation)
        .eq(exp(bound - by), axiom("exp_sum", x=bound, y=-by))
    ).fact


@theorem(
    "repaired.finite_sum",
    "The whole class on the latest n samples, with k(i) ghosts for lag i",
    given=[n >= 0, forall(i, k(i) >= 1), CELLS <= N, growth(N) <= exp(L)],
    claim=SOME_LARGE_SUM <= exp(L + (head(INFLATED(i) ** 2) / 8 - x)),
)
def finite_sum(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    each = shifted(p, p.use(arrays.member(u=INFLATED)), x)
    on_array = arrays.over_patterns(p, exp(process(INFLATED) - x), each, [(INFLATED, INFLATED)])
    whole = p.use(under[ghosts.symmetrization](K=on_array.claim.args[1]), on_array)
    return [whole, axiom("exp_sum", x=L, y=each.claim.args[1].args[0])]


@theorem(
    "repaired.class_cutoff",
    "From the whole series to the latest n samples",
    given=[*WEIGHTS, n >= 0, SIGN, s > 0],
    claim=chance_that_some_member(DEVIATION > y)
    <= substitute(SOME_LARGE_SUM, {u: SCALED, x: s * (y - TAIL)}),
)
def class_cutoff(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    early = exists(w, head(SCALED(i) * under(SHORTFALL)) > s * (y - TAIL))
    shows = p.for_some(exists(w, under(DEVIATION) > y), early, under[tails.scaled_cutoff]())
    return p.have(under[class_cutoff].statement.claim, shows, by=termwise)


c = variable("c", INT)  # about how many ghosts there are in all
TAPERED = function(i, floor(c * a(i)) + 1)
SPREAD = V + (2 + n / c) / c
_INFLATED_WEIGHT = a(i) * (1 + 1 / TAPERED(i))
_WITH_GHOSTS = EXAMPLE.but({c: 10})


@theorem(
    "repaired.taper",
    "Sharing c ghosts among the lags in proportion to their weights",
    given=[*WEIGHTS, *SQUARES_WITHIN_V, n >= 0, c >= 1],
    claim=forall(i, TAPERED(i) >= 1)
    & (head(TAPERED(i) + 1) <= 2 * n + c)
    & (head(_INFLATED_WEIGHT**2) <= SPREAD),
    example=_WITH_GHOSTS,
)
def taper(p: Proof) -> list[Fact]:
    p.keep(some := p.have(forall(i, TAPERED(i) >= 1)))
    sums = p.have(
        (head(a(i)) <= 1) & (head(a(i) ** 2) <= V) & eq(head(1), n),
        lemmas.partial_sum(F=a),
        tails.squares(sigma=1),
        sum_constant(m=0, n=n - 1, c=1),
    )
    cells = p.have(head(TAPERED(i) + 1) <= c * head(a(i)) + 2 * head(1), by=termwise)
    larger = head(a(i) ** 2) + 2 * head(a(i)) / c + head(1) / c**2
    spread = p.have(head(_INFLATED_WEIGHT**2) <= larger, by=termwise)
    positive = p.have(c >= 1)
    return [
        some,
        p.have(head(TAPERED(i) + 1) <= 2 * n + c, cells, sums, positive, by=in_isolation),
        p.have(head(_INFLATED_WEIGHT**2) <= SPREAD, spread, sums, positive, by=in_isolation),
    ]


CONDITIONS = (
    *WEIGHTS,
    *SQUARES_WITHIN_V,
    SIGN,
    n >= 0,
    c >= 1,
    TAIL <= t,
    growth(2 * n + c) <= exp(L),
)


def exponent() -> Term:
    return L + substitute(exponents.ABSOLUTE.least, {V: SPREAD, kappa: x})


@theorem(
    "repaired.uniform_tail",
    "The tail for the whole class, in the shape of (17)",
    given=[*CONDITIONS, x > 0],
    claim=lambda: chance_that_some_member(DEVIATION > x + t) <= exp(exponent()),
    example=_WITH_GHOSTS,
)
def uniform_tail(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    q, level = p.supposing(s > 0), s * (x + t - TAIL)
    tapered = q.use(taper())
    early = q.use(under[finite_sum](u=SCALED, k=TAPERED, N=2 * n + c, x=level), tapered)
    reached = early.claim.args[1].args[0]
    squares = reached.args[1].args[0].args[0]
    scaled = q.have(eq(squares, s**2 * head(_INFLATED_WEIGHT**2)), tapered, by=termwise)
    simple = L + (s**2 * SPREAD / 8 - s * x)
    known = q.have((head(_INFLATED_WEIGHT**2) <= SPREAD) & (s > 0) & (TAIL <= t), tapered)
    smaller = q.have(reached <= simple, scaled, known, by=in_isolation)
    for_any_s = (
        q.calc(chance_that_some_member(under(DEVIATION) > x + t))
        .le(early.claim.args[0], q.use(under[class_cutoff](y=x + t)))
        .le(exp(simple), early, smaller, exp_order(x=reached, y=simple))
    ).fact
    best = substitute(exponents.ABSOLUTE.best, {V: SPREAD, kappa: x})
    p.keep(positive := p.have((SPREAD > 0) & (best > 0)))
    return [at(for_any_s, s=best), positive, exponents.optimum(V=SPREAD, kappa=x)]


@cache
def root() -> Term:
    """The x at which that tail is δ."""
    return derive.roots(eq(exponent(), log(delta)), x, whole=[SPREAD])[0]


def width() -> Term:
    return root() + t


@theorem(
    "repaired.theorem_a",
    "Theorem A for any weights, with κ solved as (17) was",
    given=[*CONDITIONS, L >= 0, *CONFIDENCE],
    claim=lambda: chance_that_some_member(DEVIATION > width()) <= delta,
    note="n and c may be anything that is fixed before the data are seen.",
    example=_WITH_GHOSTS,
)
def theorem_a(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    p.keep(signs := p.have((SPREAD > 0) & (log(delta) < 0) & (L >= 0)))
    solves = (root() > 0) & eq(substitute(exponent(), {x: root()}), log(delta))
    general = p.apart(V > 0, L >= 0, log(delta) < 0).have(replace(solves, SPREAD, V))
    return [under[uniform_tail](x=root()), at(general, V=SPREAD), signs, axiom("exp_log", x=delta)]
