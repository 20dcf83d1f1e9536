"""General lemmas about sums and series that the chains share."""

from fractions import Fraction

from vcforget.derivations.setting import i, j, n, theorem
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    series,
    summable,
    total,
)
from vcforget.kernel.sorts import BOOL, INT, SEQUENCE
from vcforget.kernel.terms import term, variable
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.functional_lemmas import series_zero, sum_single
from vcforget.tactics.lemmas import at, axiom, exp_convex, exp_order
from vcforget.tactics.proof import Proof, instance, termwise

F = variable("F", SEQUENCE)
c, x, y = map(variable, "cxy")
holds = variable("holds", (INT, (INT, BOOL)))


@theorem(
    "lemma.finite_series",
    "A series that ends is a finite sum",
    given=[n >= 0, forall(i, implies(n <= i, eq(F(i), 0)))],
    claim=summable(F(i), i) & eq(series(F(i), i), total(F(i), i, 0, n - 1)),
    example=Witness({F: function(i, 0), n: 0}),
)
def finite_series(p: Proof) -> list[Fact]:
    dominated = axiom("series_dominated", F=F, G=function(i, 0), m=n)
    converges = p.use(dominated, series_zero(m=n))
    rest = p.have(eq(series(F(i), i, n), 0), converges, by=termwise)
    return [converges, rest, axiom("series_split", F=F, m=0, n=n - 1)]


_only_term = indicator(eq(i, j)) * c


@theorem(
    "lemma.single_term",
    "A series with one term",
    given=[j >= 0],
    claim=summable(_only_term, i) & eq(series(_only_term, i), c),
)
def single_term(p: Proof) -> list[Fact]:
    ends = p.use(finite_series(F=function(i, _only_term), n=j + 1))
    return [ends, sum_single(m=0, n=j + 1 - 1, k=j)]


_PASCAL_STEP = implies(all_of(n >= 0, j >= 0, holds(n, j), holds(n, j + 1)), holds(n + 1, j + 1))
_EDGES = forall(j, implies(j >= 0, holds(0, j))), forall(n, implies(n >= 0, holds(n, 0)))


@theorem(
    "lemma.pascal_induction",
    "Induction over Pascal's triangle",
    given=[*_EDGES, forall(n, forall(j, _PASCAL_STEP)), n >= 0, j >= 0],
    claim=holds(n, j),
    example=Witness({holds: function(n, function(j, all_of())), n: 0, j: 0}),
)
def pascal_induction(p: Proof) -> list[Fact]:
    m, k = variable("m", INT), variable("k", INT)
    row = forall(k, implies(k >= 0, holds(m, k)))
    q = p.supposing(m >= 0, row)
    above = [
        instance(row, k),
        instance(row, k - 1),
        instance(forall(n, forall(j, _PASCAL_STEP)), m, k - 1),
    ]
    next_row = q.have(function(m, row)(m + 1), *above, instance(_EDGES[1], m + 1))
    rows = p.induction(row, m, 0, p.have(function(m, row)(0)), next_row)
    return [instance(at(rows, m=n), j)]


@theorem(
    "lemma.bernoulli",
    "The first two terms of the binomial theorem",
    given=[x > 0, n >= 0],
    claim=(x + n + 1) * x**n <= (x + 1) ** (n + 1),
)
def bernoulli(p: Proof) -> Fact:
    claim = function(n, bernoulli.statement.claim)
    powers = [axiom("power_next", x=x, n=n), axiom("power_next", x=x + 1, n=n + 1)]
    step = p.supposing(claim(n)).have(claim(n + 1), *powers)
    return p.induction(claim(n), n, 0, p.have(claim(0)), step)


POSITIVE_SERIES = (summable(F(i), i), forall(i, F(i) >= 0))
_HALVING = Witness({F: function(i, term(Fraction(1, 2)) ** i), n: 1, x: 0, y: 0, c: 1})


@theorem(
    "lemma.partial_sum",
    "A positive series is its first terms and a positive rest",
    given=[*POSITIVE_SERIES, n >= 0],
    claim=all_of(
        summable(F(i), i, n),
        eq(series(F(i), i), total(F(i), i, 0, n - 1) + series(F(i), i, n)),
        total(F(i), i, 0, n - 1) >= 0,
        series(F(i), i, n) >= 0,
    ),
    example=_HALVING,
)
def partial_sum(p: Proof) -> list[Fact]:
    split = axiom("series_split", F=F, m=0, n=n - 1)
    rest = p.have(series(F(i), i, n) >= 0, by=termwise)
    return [split, rest, p.have(total(F(i), i, 0, n - 1) >= 0, by=termwise)]


_BELOW_EVERY_TAIL = forall(n, implies(n >= 0, x <= c * series(F(i), i, n)))


@theorem(
    "lemma.vanishing",
    "What is below every tail of a series is not positive",
    given=[*POSITIVE_SERIES, c > 0, _BELOW_EVERY_TAIL],
    claim=x <= 0,
    example=_HALVING,
)
def vanishing(p: Proof) -> list[Fact]:
    q = p.supposing(x > 0)
    q.take(q.use(axiom("series_limit", F=F, m=0, c=x / c)), n)
    return [q.conclude(q.have(x <= 0, instance(_BELOW_EVERY_TAIL, n)))]


_BELOW_EVERY_BOUND = forall(n, implies(n >= 0, x <= exp(y + c * series(F(i), i, n))))


@theorem(
    "lemma.vanishing_exponent",
    "The same in an exponent",
    given=[*POSITIVE_SERIES, c > 0, _BELOW_EVERY_BOUND],
    claim=x <= exp(y),
    example=_HALVING,
)
def vanishing_exponent(p: Proof) -> list[Fact]:
    q, exponent = p.supposing(x > 0), y + c * series(F(i), i, n)
    logs = [axiom("exp_log", x=x), exp_order(x=log(x), y=exponent), instance(_BELOW_EVERY_BOUND, n)]
    each = q.have(forall(n, implies(n >= 0, log(x) - y <= c * series(F(i), i, n))), *logs)
    limit = q.use(vanishing(x=log(x) - y), each)
    return [limit, logs[0], exp_order(x=log(x), y=y), axiom("exp_positive", x=y)]


@theorem(
    "lemma.convexity",
    "exp is convex",
    given=[c >= 0, c <= 1],
    claim=exp((1 - c) * x + c * y) <= (1 - c) * exp(x) + c * exp(y),
    example=Witness({c: 0}),
)
def convexity(p: Proof) -> list[Fact]:
    return [exp_convex(x=(1 - c) * x + c * y, y=end) for end in (x, y)]
