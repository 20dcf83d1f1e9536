"""Finite sums and products: `sum_split`, `sum_shift`, `sum_reverse`, `sum_swap`, `abel`,
`cauchy_schwarz` and `jensen`. A sum from m to m − 1 is empty.
"""

from vcforget.library.symbols import F, G, c, each, i, j, k, m, n, over, x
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
    floor,
    forall,
    function,
    implies,
    product,
    rules,
    section,
    substitute,
    tagged,
    theorem,
    total,
    variable,
    variables,
)


def _by_terms(p: Proof, *more: Lemma) -> Lemma:
    """The goal, by induction on the end n of its sums."""
    return p.induction(
        p.goal, on=n, start=m - 1, base=rules.sum_empty, step=[rules.sum_next, *more]
    )


@theorem(
    "sum.split",
    eq(over(F(i)), total(F(i), i, m, k) + total(F(i), i, k + 1, n)),
    given=[m <= k + 1, k <= n],
    title="A sum in two parts",
)
def sum_split(p: Proof) -> Lemma:
    return p.induction(p.goal, on=n, start=k, base=rules.sum_empty, step=rules.sum_next)


table = variable("T", (INTEGER, INTEGER, REAL), "any table of numbers")
first, last = variables("first last", INTEGER)
f = variable("f", (REAL, REAL), "a function, such as a convex one")

sum_part = theorem(
    "sum.part",
    total(F(i), i, first, last) <= over(F(i)),
    given=[m <= first, first <= last + 1, last <= n, each(F(i) >= 0)],
    title="Terms that are not negative make a sum at least any part of it",
)

with section(given=m <= n + 1):

    @theorem("sum.shift", eq(over(F(i)), total(F(i - k), i, m + k, n + k)), title="A shifted sum")
    def sum_shift(p: Proof) -> Lemma:
        return _by_terms(p, rules.sum_next.at(F=function(i, F(i - k)), m=m + k, n=n + k))

    @theorem("sum.reverse", eq(over(F(i)), over(F(m + n - i))), title="A sum in the opposite order")
    def sum_reverse(p: Proof) -> Lemma:
        newest = sum_split.at(F=F, m=k - n - 1, k=k - n - 1, n=k - m)
        alone = p.have(eq(total(F(i), i, j, j), F(j))).at(j=k - n - 1)
        mirrored = eq(over(F(k - i)), total(F(i), i, k - n, k - m))
        step = [rules.sum_next, newest, alone]
        return p.induction(mirrored, on=n, start=m - 1, base=rules.sum_empty, step=step).at(k=m + n)

    @theorem(
        "lemma.swap_sums",
        eq(over(total(table(i, j), j, first, last)), total(over(table(i, j)), j, first, last)),
        given=first <= last + 1,
        title="A table may be added up by rows or by columns",
    )
    def sum_swap(p: Proof) -> Lemma:
        column = function(n, over(table(i, j)))
        empty = p.have(eq(column(m - 1), 0), by=rules.sum_empty)
        base = [rules.sum_empty, p.have(eq(total(column(m - 1), j, first, last), 0), by=empty)]
        longer = (
            p.calc(total(column(n + 1), j, first, last))
            .eq(total(column(n) + table(n + 1, j), j, first, last), by=rules.sum_next)
            .eq(total(column(n), j, first, last) + total(table(n + 1, j), j, first, last))
        )
        return p.induction(p.goal, on=n, start=m - 1, base=base, step=[rules.sum_next, longer])

    abel = theorem(
        "sum.abel",
        eq(
            over(F(i) * (G(i + 1) - G(i))),
            F(n + 1) * G(n + 1) - F(m) * G(m) - over((F(i + 1) - F(i)) * G(i + 1)),
        ),
        title="Abel's summation by parts",
    ).proof(_by_terms)

    sum_triangle = theorem(
        "sum.triangle",
        abs(over(F(i))) <= over(G(i)),
        given=each(abs(F(i)) <= G(i)),
        title="The triangle inequality",
    )

    cauchy_schwarz = theorem(
        "sum.cauchy_schwarz",
        over(F(i) * G(i)) ** 2 <= over(F(i) ** 2) * over(G(i) ** 2),
        title="The Cauchy–Schwarz inequality",
        using=rules.cauchy_schwarz,
    )

    weierstrass = tagged(
        theorem(
            "product.weierstrass",
            product(F(i), i, m, n) >= 1 - over(1 - F(i)),
            given=each((0 <= F(i)) & (F(i) <= 1)),
            title="Weierstrass's product inequality",
        )
    )

    _MEAN = over(F(i) * G(i))
    jensen = theorem(
        "sum.jensen",
        f(_MEAN) <= over(F(i) * f(G(i))),
        given=[eq(over(F(i)), 1), each(F(i) >= 0), each(f(G(i)) >= f(_MEAN) + c * (G(i) - _MEAN))],
        title="Jensen's inequality, if f lies above a line of slope c that touches it at the mean",
        using=rules.jensen,
    )


def _by_factors(p: Proof, *more: Lemma) -> Lemma:
    """The goal, by induction on the number of factors."""
    base, step = [rules.product_empty, rules.sum_empty], [rules.product_next, *more]
    return p.induction(substitute(p.goal, {m: j}), on=j, start=-1, end=m, base=base, step=step)


with section(given=m >= -1):
    product_positive = theorem(
        "product.positive",
        product(F(i), i, 0, m) >= 0,
        given=forall(i, implies((0 <= i) & (i <= m), F(i) >= 0)),
        title="A product of factors that are not negative",
    ).proof(_by_factors)

    product_constant = theorem(
        "product.constant",
        eq(product(x, i, 0, m), x ** (m + 1)),
        title="A product of one number is its power",
    ).proof(lambda p: _by_factors(p, rules.power_next))

    product_exponential = theorem(
        "product.exponential",
        eq(product(exp(F(i)), i, 0, m), exp(total(F(i), i, 0, m))),
        title="A product of exponentials",
    ).proof(lambda p: _by_factors(p, rules.sum_next))


holds = variable("holds", (INTEGER, INTEGER, PROPOSITION), "any claim about two integers")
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
    row = forall(k, implies(k >= 0, holds(m, k)))
    q = p.supposing(m >= 0, row, k >= 0)
    above = [q.have(row).at(k=k), q.have(row).at(k=k - 1), q.have(_ONWARDS).at(n=m, j=k - 1)]
    entry = q.have(holds(m + 1, k), by=[*above, q.have(_SIDE).at(n=m + 1)])
    return p.induction(row, on=m, start=0, base=_TOP, step=entry)


whole = variable("k", (INTEGER, INTEGER), "any integers")
_WHOLE = total(whole(i), i, 0, n - 1)


@theorem(
    "lemma.whole_sum",
    title="A sum of integers is an integer",
    given=[n >= 0],
    claim=eq(floor(_WHOLE), _WHOLE),
)
def whole_sum(p: Proof) -> Lemma:
    q, longer = p.supposing(n >= 0, p.goal), substitute(_WHOLE, {n: n + 1})
    split = q.have(eq(longer, floor(_WHOLE) + whole(n)), by=rules.sum_next)
    step = q.have(eq(floor(longer), longer), by=split)
    return p.induction(p.goal, on=n, start=0, base=rules.sum_empty, step=step)


_RATIO, _FIRST = forall(i, implies(i >= 0, eq(F(i + 1), x * F(i)))), total(F(i), i, 0, n - 1)


@theorem(
    "lemma.geometric_sum",
    eq((1 - x) * _FIRST, F(0) - F(n)) & implies(eq(x, 1), eq(_FIRST, n * F(0))),
    given=[n >= 0, _RATIO],
    title="A finite geometric sum, at any ratio",
)
def geometric_sum(p: Proof) -> Lemma:
    step = [rules.sum_next.at(n=n - 1), p.have(_RATIO).at(i=n)]
    return p.induction(p.goal, on=n, start=0, base=rules.sum_empty, step=step)
