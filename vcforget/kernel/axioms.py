"""What the kernel takes for granted, as data: each axiom is its hypotheses and then its claim.

Every free variable may be replaced by any term of its sort. Function variables stand for
measurable functions.
"""

from collections.abc import Mapping
from functools import cache, partial
from types import MappingProxyType

from vcforget.kernel import probability
from vcforget.kernel.language import (
    all_of,
    binomial,
    bounded,
    eq,
    exists,
    exp,
    factorial,
    floor,
    forall,
    function,
    iff,
    implies,
    iterate,
    largest,
    limit,
    lists_all,
    log,
    ne,
    normal_tail,
    product,
    series,
    sqrt,
    summable,
    sup,
    tends_to,
    total,
)
from vcforget.kernel.sorts import BOOL, CURVE, INT, MEMBER, POINT, REAL, SEQUENCE, Sort
from vcforget.kernel.terms import Term, term, variable

Axioms = Mapping[str, tuple[Term, ...]]

x, y, c, q = map(variable, "xycq")
i, k, m, n = (variable(name, INT) for name in "ikmn")
F, G = variable("F", SEQUENCE), variable("G", SEQUENCE)
holds, f = variable("holds", (INT, BOOL)), variable("f", CURVE)
step = variable("step", (INT, CURVE))
_of_sequence = variable("H", (SEQUENCE, REAL))
_iterate = partial(iterate, function(i, function(x, step(i, x))), c)
_tail = normal_tail(x)

_FUNCTIONS = {
    "exp_zero": (eq(exp(0), 1),),
    "exp_sum": (eq(exp(x + y), exp(x) * exp(y)),),
    "exp_positive": (exp(x) > 0,),
    "exp_tangent": (ne(x, 0), 1 + x < exp(x)),
    "exp_increasing": (x < y, exp(x) < exp(y)),
    "exp_log": (x > 0, eq(exp(log(x)), x)),
    "square_root": (x >= 0, (sqrt(x) >= 0) & eq(sqrt(x) ** 2, x)),
    "power_positive_base": (x > 0, eq(x**y, exp(y * log(x)))),
    "power_zero_base": (y > 0, eq(term(0) ** y, 0)),
    "power_next": (n >= 0, eq(x ** (n + 1), x**n * x)),
    "normal_tail": (all_of(eq(_tail + normal_tail(-x), 1), _tail > 0, x * _tail <= 1),),
    "floor": ((floor(x) <= x) & (x < floor(x) + 1),),
    "factorial_next": (n >= 0, eq(factorial(n + 1), (n + 1) * factorial(n))),
    "binomial_edges": (
        n >= 0,
        eq(binomial(n, 0), 1) & implies((k < 0) | (k > n), eq(binomial(n, k), 0)),
    ),
    "pascal": (n >= 0, eq(binomial(n + 1, k + 1), binomial(n, k + 1) + binomial(n, k))),
    "limit": (tends_to(f(x), x, c), eq(limit(f(x), x), c)),
    "sequence_limit": (tends_to(F(i), i, c), eq(limit(F(i), i), c)),
    "iterate": (n >= 0, eq(_iterate(0), c) & eq(_iterate(n + 1), step(n, _iterate(n)))),
    "same_terms": (forall(i, eq(F(i), G(i))), eq(_of_sequence(F), _of_sequence(G))),
    "induction": (
        holds(m),
        forall(i, implies((m <= i) & holds(i), holds(i + 1))),
        m <= n,
        holds(n),
    ),
}

_sum_f, _sum_g = series(F(i), i, m), series(G(i), i, m)
_converges_f, _converges_g = summable(F(i), i, m), summable(G(i), i, m)
_largest = largest(F(i), i, m, n)
_SUMS = {
    "sum_empty": (eq(n + 1, m), eq(total(F(i), i, m, n), 0)),
    "sum_next": (m <= n + 1, eq(total(F(i), i, m, n + 1), total(F(i), i, m, n) + F(n + 1))),
    "product_empty": (eq(n + 1, m), eq(product(F(i), i, m, n), 1)),
    "product_next": (
        m <= n + 1,
        eq(product(F(i), i, m, n + 1), product(F(i), i, m, n) * F(n + 1)),
    ),
    "largest_upper": (m <= k, k <= n, F(k) <= _largest),
    "largest_attained": (m <= n, exists(k, all_of(m <= k, k <= n, eq(F(k), _largest)))),
    "geometric_series": (
        forall(i, implies(m <= i, eq(F(i + 1), q * F(i)))),
        all_of(
            iff(_converges_f, (abs(q) < 1) | eq(F(m), 0)),
            implies(abs(q) < 1, eq(_sum_f, F(m) / (1 - q))),
            implies(eq(F(m), 0), eq(_sum_f, 0)),
        ),
    ),
    "series_split": (
        m <= n + 1,
        iff(_converges_f, summable(F(i), i, n + 1))
        & implies(_converges_f, eq(_sum_f, total(F(i), i, m, n) + series(F(i), i, n + 1))),
    ),
    "series_linear": (
        _converges_f,
        _converges_g,
        summable(c * F(i) + G(i), i, m) & eq(series(c * F(i) + G(i), i, m), c * _sum_f + _sum_g),
    ),
    "series_monotone": (
        _converges_f,
        _converges_g,
        forall(i, implies(m <= i, F(i) <= G(i))),
        _sum_f <= _sum_g,
    ),
    "series_dominated": (_converges_g, forall(i, implies(m <= i, abs(F(i)) <= G(i))), _converges_f),
    "series_bounded": (
        forall(i, implies(m <= i, F(i) >= 0)),
        forall(n, implies(m <= n, total(F(i), i, m, n) <= c)),
        _converges_f,
    ),
    "series_telescoping": (
        forall(i, implies(m <= i, eq(F(i), G(i + 1) - G(i)))),
        forall(i, implies(k <= i, abs(G(i) * i) <= c)),  # so G tends to 0
        _converges_f & eq(_sum_f, -G(m)),
    ),
    "series_limit": (_converges_f, c > 0, exists(n, (m <= n) & (abs(series(F(i), i, n)) < c))),
}

w, H = variable("w", MEMBER), variable("H", (MEMBER, REAL))
_vector, _listed = variable("vector", (MEMBER, SEQUENCE)), variable("listed", (INT, SEQUENCE))
_place = variable("place", (MEMBER, INT))
_vectors = function(w, function(i, _vector(w, i)))
_CLASSES = {
    "supremum_upper": (bounded(H(w), w), H(w) <= sup(w, H(w))),
    "supremum_least": (forall(w, H(w) <= c), sup(w, H(w)) <= c),
    "patterns": (
        n >= 0,
        lists_all(_vectors, n, _listed, _place, m),
        (0 <= (_count := Term("patterns", _vectors, n))) & (_count <= m),
    ),
}


@cache
def axioms(sort: Sort = POINT, other: Sort = POINT) -> Axioms:
    """Every axiom by name, those of expectation for samples of the given sorts."""
    return MappingProxyType({**_FUNCTIONS, **_SUMS, **_CLASSES, **probability.axioms(sort, other)})
