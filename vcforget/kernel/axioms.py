"""What the kernel takes for granted, as data: each axiom is its hypotheses and then its claim.

Every free variable may be replaced by any term of its sort. Function variables stand for
measurable functions.
"""

from types import MappingProxyType

from vcforget.kernel.language import (
    all_of,
    binomial,
    bounded,
    eq,
    exp,
    expect,
    factorial,
    floor,
    forall,
    function,
    iff,
    implies,
    log,
    ne,
    series,
    sqrt,
    summable,
    sup,
    total,
)
from vcforget.kernel.sorts import BOOL, INT, LAW, MEMBER, PATH, POINT, REAL
from vcforget.kernel.terms import Term, term, variable

x, y, c, q = map(variable, "xycq")
i, k, m, n = (variable(name, INT) for name in "ikmn")
F, G = variable("F", (INT, REAL)), variable("G", (INT, REAL))
holds = variable("holds", (INT, BOOL))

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
    "floor": ((floor(x) <= x) & (x < floor(x) + 1),),
    "factorial_next": (n >= 0, eq(factorial(n + 1), (n + 1) * factorial(n))),
    "binomial_edges": (
        n >= 0,
        eq(binomial(n, 0), 1) & implies((k < 0) | (k > n), eq(binomial(n, k), 0)),
    ),
    "pascal": (n >= 0, eq(binomial(n + 1, k + 1), binomial(n, k + 1) + binomial(n, k))),
    "induction": (
        holds(m),
        forall(i, implies((m <= i) & holds(i), holds(i + 1))),
        m <= n,
        holds(n),
    ),
}

_sum_f, _sum_g = series(F(i), i, m), series(G(i), i, m)
_converges_f, _converges_g = summable(F(i), i, m), summable(G(i), i, m)
_SUMS = {
    "sum_empty": (eq(n + 1, m), eq(total(F(i), i, m, n), 0)),
    "sum_next": (m <= n + 1, eq(total(F(i), i, m, n + 1), total(F(i), i, m, n) + F(n + 1))),
    "geometric_series": (
        forall(i, implies(m <= i, eq(F(i + 1), q * F(i)))),
        all_of(
            iff(_converges_f, (abs(q) < 1) | eq(F(m), 0)),
            implies(abs(q) < 1, eq(_sum_f, F(m) / (1 - q))),
            implies(eq(F(m), 0), eq(_sum_f, 0)),
        ),
    ),
    "series_split": (
        _converges_f,
        m <= n + 1,
        summable(F(i), i, n + 1) & eq(_sum_f, total(F(i), i, m, n) + series(F(i), i, n + 1)),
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
}

w, path = variable("w", MEMBER), variable("omega", PATH)
H, laws = variable("H", (MEMBER, REAL)), variable("laws", (INT, LAW))
X, Y = variable("X", (PATH, REAL)), variable("Y", (PATH, REAL))
f, g = variable("f", (POINT, REAL)), variable("g", (POINT, REAL))
T = variable("T", (INT, (PATH, REAL)))


def _mean(body: Term) -> Term:
    return expect(function(i, laws(i)), path, body)


_both_bounded = bounded(path, X(path)), bounded(path, Y(path))
_PROBABILITY = {
    "supremum": (forall(w, H(w) <= c), (H(w) <= sup(w, H(w))) & (sup(w, H(w)) <= c)),
    "expectation_constant": (eq(_mean(c), c),),
    "expectation_linear": (
        *_both_bounded,
        eq(_mean(c * X(path) + Y(path)), c * _mean(X(path)) + _mean(Y(path))),
    ),
    "expectation_monotone": (
        *_both_bounded,
        forall(path, X(path) <= Y(path)),
        _mean(X(path)) <= _mean(Y(path)),
    ),
    "expectation_series": (
        _converges_g,
        forall(i, forall(path, implies(m <= i, abs(T(i, path)) <= G(i)))),
        summable(_mean(T(i, path)), i, m)
        & eq(_mean(series(T(i, path), i, m)), series(_mean(T(i, path)), i, m)),
    ),
    "expectation_marginal": (
        bounded(path, f(path(n))),
        eq(_mean(f(path(n))), expect(function(i, laws(n)), path, f(path(0)))),
    ),
    "independence": (
        bounded(path, f(path(m))),
        bounded(path, g(path(n))),
        ne(m, n),
        eq(_mean(f(path(m)) * g(path(n))), _mean(f(path(m))) * _mean(g(path(n)))),
    ),
}

AXIOMS = MappingProxyType({**_FUNCTIONS, **_SUMS, **_PROBABILITY})
