"""Series: `finite_series`, `partial_sum`, and `vanishing`, which takes a cut-off to its limit."""

from vcforget.library.symbols import F, c, i, j, n, x, y
from vcforget.proofs import (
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
    number,
    rules,
    series,
    summable,
    theorem,
    total,
)

_FIRST, _REST = total(F(i), i, 0, n - 1), series(F(i), i, n)


@theorem(
    "lemma.finite_series",
    title="A series that ends is a finite sum",
    given=[n >= 0, forall(i, implies(n <= i, eq(F(i), 0)))],
    claim=summable(F(i), i) & eq(series(F(i), i), _FIRST),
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


POSITIVE_SERIES = (summable(F(i), i), forall(i, F(i) >= 0))
_HALVING = {F: function(i, number("1/2") ** i), n: 1, x: 0, y: 0, c: 1}


@theorem(
    "lemma.partial_sum",
    title="A positive series is its first terms and a positive rest",
    given=[*POSITIVE_SERIES, n >= 0],
    claim=all_of(
        summable(F(i), i, n), eq(series(F(i), i), _FIRST + _REST), _FIRST >= 0, _REST >= 0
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
