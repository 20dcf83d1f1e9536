"""General lemmas about sums and series that the chains share."""

from vcforget.derivations.general import SEQUENCE, recent_sum
from vcforget.derivations.setting import HALF, i, j, n, theorem
from vcforget.proofs import (
    INTEGER,
    PROPOSITION,
    REAL,
    TRUE,
    Lemma,
    Proof,
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    rules,
    series,
    summable,
    total,
    variable,
    variables,
)

F = variable("F", SEQUENCE, "any sequence")
c, x, y = variables("c x y")
holds = variable("holds", (INTEGER, INTEGER, PROPOSITION), "any claim about two integers")


@theorem(
    "lemma.finite_series",
    title="A series that ends is a finite sum",
    given=[n >= 0, forall(i, implies(n <= i, eq(F(i), 0)))],
    claim=summable(F(i), i) & eq(series(F(i), i), recent_sum(F(i))),
    example={F: function(i, 0), n: 0},
)
def finite_series(p: Proof) -> None:
    p.have(summable(F(i), i, n), by=rules.series_dominated.at(G=function(i, 0)))
    p.have(eq(series(F(i), i, n), 0))
    p.use(rules.series_split.at(m=0, n=n - 1))


_only_term = indicator(eq(i, j)) * c


@theorem(
    "lemma.single_term",
    title="A series with one term",
    given=[j >= 0],
    claim=summable(_only_term, i) & eq(series(_only_term, i), c),
)
def single_term(p: Proof) -> None:
    p.use(finite_series.at(F=function(i, _only_term), n=j + 1))
    p.have(eq(total(_only_term, i, 0, j + 1 - 1), c), by=rules.sum_single)


table = variable("T", (INTEGER, INTEGER, REAL), "any table of numbers")
first, last, m = variables("first last m", INTEGER)


@theorem(
    "lemma.swap_sums",
    title="A table may be added up by rows or by columns",
    given=[m <= n + 1, first <= last + 1],
    claim=eq(
        total(total(table(i, j), j, first, last), i, m, n),
        total(total(table(i, j), i, m, n), j, first, last),
    ),
    example={table: function(i, j, 0), m: 0, n: 0, first: 0, last: 0},
)
def swap_sums(p: Proof) -> Lemma:
    column = function(n, total(table(i, j), i, m, n))
    empty = p.have(eq(column(m - 1), 0), by=rules.sum_empty)
    base = [rules.sum_empty, p.have(eq(total(column(m - 1), j, first, last), 0), by=empty)]
    longer = p.calc(total(column(n + 1), j, first, last)).eq(
        total(column(n) + table(n + 1, j), j, first, last), by=rules.sum_next
    )
    longer = longer.eq(total(column(n), j, first, last) + total(table(n + 1, j), j, first, last))
    return p.induction(p.goal, on=n, start=m - 1, base=base, step=[rules.sum_next, longer])


_TOP, _SIDE = forall(j, implies(j >= 0, holds(0, j))), forall(n, implies(n >= 0, holds(n, 0)))
_ONWARDS = forall(
    n, j, implies(all_of(n >= 0, j >= 0, holds(n, j), holds(n, j + 1)), holds(n + 1, j + 1))
)


@theorem(
    "lemma.pascal_induction",
    title="Induction over Pascal's triangle",
    given=[_TOP, _SIDE, _ONWARDS, n >= 0, j >= 0],
    claim=holds(n, j),
    example={holds: function(n, j, TRUE), n: 0, j: 0},
)
def pascal_induction(p: Proof) -> Lemma:
    m, k = variables("m k", INTEGER)
    row = forall(k, implies(k >= 0, holds(m, k)))
    q = p.supposing(m >= 0, row, k >= 0)
    above = [q.have(row).at(k=k), q.have(row).at(k=k - 1), q.have(_ONWARDS).at(n=m, j=k - 1)]
    entry = q.have(holds(m + 1, k), by=[*above, q.have(_SIDE).at(n=m + 1)])
    return p.induction(row, on=m, start=0, base=_TOP, step=entry).at(m=n, k=j)


@theorem(
    "lemma.bernoulli",
    title="The first two terms of the binomial theorem",
    given=[x > 0, n >= 0],
    claim=(x + n + 1) * x**n <= (x + 1) ** (n + 1),
)
def bernoulli(p: Proof) -> Lemma:
    return p.induction(p.goal, on=n, start=0, step=rules.power_next)


POSITIVE_SERIES = (summable(F(i), i), forall(i, F(i) >= 0))
_REST = series(F(i), i, n)
_HALVING = {F: function(i, HALF**i), n: 1, x: 0, y: 0, c: 1}


@theorem(
    "lemma.partial_sum",
    title="A positive series is its first terms and a positive rest",
    given=[*POSITIVE_SERIES, n >= 0],
    claim=all_of(
        summable(F(i), i, n),
        eq(series(F(i), i), recent_sum(F(i)) + _REST),
        recent_sum(F(i)) >= 0,
        _REST >= 0,
    ),
    example=_HALVING,
)
def partial_sum(p: Proof) -> None:
    p.use(rules.series_split.at(m=0, n=n - 1))


_BELOW_EVERY_TAIL = forall(n, implies(n >= 0, x <= c * _REST))


@theorem(
    "lemma.vanishing",
    title="What is below every tail of a series is not positive",
    given=[*POSITIVE_SERIES, c > 0, _BELOW_EVERY_TAIL],
    claim=x <= 0,
    example=_HALVING,
)
def vanishing(p: Proof) -> Lemma:
    q = p.supposing(x > 0)
    small = q.obtain(n, by=rules.series_limit.at(m=0, c=x / c))
    return q.have(x <= 0, by=[small, _BELOW_EVERY_TAIL])


_BELOW_EVERY_BOUND = forall(n, implies(n >= 0, x <= exp(y + c * _REST)))


@theorem(
    "lemma.vanishing_exponent",
    title="The same in an exponent",
    given=[*POSITIVE_SERIES, c > 0, _BELOW_EVERY_BOUND],
    claim=x <= exp(y),
    example=_HALVING,
)
def vanishing_exponent(p: Proof) -> Lemma:
    q = p.supposing(x > 0)
    each = q.supposing(n >= 0).calc(log(x)).le(log(exp(y + c * _REST)), by=_BELOW_EVERY_BOUND)
    q.have(log(x) - y <= 0, by=[vanishing, each.eq(y + c * _REST)])
    return q.calc(x).eq(exp(log(x))).le(exp(y))


@theorem(
    "lemma.convexity",
    title="exp is convex",
    given=[c >= 0, c <= 1],
    claim=exp((1 - c) * x + c * y) <= (1 - c) * exp(x) + c * exp(y),
    example={c: 0},
)
def convexity(p: Proof) -> list[Lemma]:
    return [rules.exp_convex.at(x=(1 - c) * x + c * y, y=end) for end in (x, y)]
