"""The axioms about means. Each is its hypotheses and then its claim.

Samples lie in a standard Borel space, such as the sequences of reals. A mean that is not finite has
a value that no axiom reveals.
"""

from functools import partial

from vcforget.kernel.language import (
    all_of,
    are_independent,
    are_masses,
    bounded,
    choose,
    conditioned,
    eq,
    exists,
    exp,
    expect,
    forall,
    function,
    iff,
    implies,
    independent,
    integrable,
    log,
    masses,
    ne,
    series,
    summable,
    total,
    uniform,
)
from vcforget.kernel.laws import LAWS
from vcforget.kernel.sorts import INT, REAL, SEQUENCE, Law, Sort
from vcforget.kernel.terms import Term, variable

_Axioms = dict[str, tuple[Term, ...]]

c = variable("c")
i, j, k, m, n, t = (variable(name, INT) for name in "ijkmnt")
F, G = variable("F", SEQUENCE), variable("G", SEQUENCE)


def axioms(sort: Sort, other: Sort) -> _Axioms:
    """For samples of one sort, and in Fubini's theorem of another too."""
    groups = _independent_samples, _independent_variables, _conditioning, _named_laws
    return _means(sort, other) | {name: a for group in groups for name, a in group(sort).items()}


def _means(sort: Sort, other: Sort) -> _Axioms:
    z, law = variable("z", sort), variable("law", Law(sort))
    z2, law2 = variable("z2", other), variable("law2", Law(other))
    X, Y = variable("X", (sort, REAL)), variable("Y", (sort, REAL))
    T, pair = variable("T", (INT, (sort, REAL))), variable("X", (sort, (other, REAL)))(z, z2)
    mean, finite = partial(expect, law, z), partial(integrable, law, z)
    both_finite = finite(X(z)), finite(Y(z))
    return {
        "integrable_bounded": (bounded(X(z), z), finite(X(z))),
        "integrable_dominated": (finite(Y(z)), forall(z, abs(X(z)) <= abs(Y(z))), finite(X(z))),
        "expectation_constant": (eq(mean(c), c),),
        "expectation_linear": (
            *both_finite,
            finite(c * X(z) + Y(z)) & eq(mean(c * X(z) + Y(z)), c * mean(X(z)) + mean(Y(z))),
        ),
        "expectation_monotone": (*both_finite, forall(z, X(z) <= Y(z)), mean(X(z)) <= mean(Y(z))),
        "monotone_convergence": (
            forall(n, implies(n >= 0, finite(T(n, z)) & (mean(T(n, z)) <= c))),
            forall(n, implies(n >= 0, forall(z, (0 <= T(n, z)) & (T(n, z) <= T(n + 1, z))))),
            forall(z, (0 <= X(z)) & exists(n, (n >= 0) & (X(z) <= T(n, z)))),
            finite(X(z)) & (mean(X(z)) <= c),
        ),
        "expectation_sum": (
            m <= n + 1,
            forall(i, implies((m <= i) & (i <= n), finite(T(i, z)))),
            eq(mean(total(T(i, z), i, m, n)), total(mean(T(i, z)), i, m, n)),
        ),
        "expectation_series": (
            summable(G(i), i, m),
            forall(i, implies(m <= i, G(i) >= 0)),
            bounded(T(i, z), i, z),
            eq(mean(series(G(i) * T(i, z), i, m)), series(G(i) * mean(T(i, z)), i, m)),
        ),
        "fubini": (
            bounded(pair, z, z2),
            eq(mean(expect(law2, z2, pair)), expect(law2, z2, mean(pair))),
        ),
        "uniform": (k >= 0, eq(expect(uniform(k), i, F(i)), total(F(i), i, 0, k) / (k + 1))),
        "masses": (
            *are_masses(function(i, G(i)), k).args,
            eq(expect(masses(G(i), i, k), i, F(i)), total(G(i) * F(i), i, 0, k)),
        ),
    }


def _independent_samples(sort: Sort) -> _Axioms:
    z, path = variable("z", sort), variable("omega", (INT, sort))
    X, Y = variable("X", (sort, REAL)), variable("Y", (sort, REAL))
    T, laws = variable("T", (INT, (sort, REAL))), variable("laws", (INT, Law(sort)))
    mean = partial(expect, independent(i, laws(i)), path)
    both_bounded = bounded(X(z), z), bounded(Y(z), z)
    J, H = variable("J", (INT, INT)), variable("H", (path.sort, REAL))
    array, cells = variable("A", (INT, path.sort)), variable("laws", (INT, laws.sort))
    whole, redrawn = variable("X", (array.sort, REAL)), choose(eq(j, J(i)), path(i), array(i, j))
    over_arrays = partial(expect, independent(i, independent(j, cells(i, j))), array)
    return {
        "marginal": (bounded(X(z), z), eq(mean(X(path(n))), expect(laws(n), z, X(z)))),
        "independent_pair": (
            *both_bounded,
            ne(m, n),
            eq(mean(X(path(m)) * Y(path(n))), mean(X(path(m))) * mean(Y(path(n)))),
        ),
        # The mean of a product is the product of the means, written with exp and log.
        "independent_product": (
            m <= n + 1,
            forall(i, bounded(T(i, z), z)),
            forall(i, expect(laws(i), z, exp(T(i, z))) > 0)
            & eq(
                mean(exp(total(T(i, path(i)), i, m, n))),
                exp(total(log(expect(laws(i), z, exp(T(i, z)))), i, m, n)),
            ),
        ),
        "reindexing": (
            forall(i, forall(j, implies(eq(J(i), J(j)), eq(i, j)))),
            bounded(H(path), path),
            eq(mean(H(function(i, path(J(i))))), expect(independent(i, laws(J(i))), path, H(path))),
        ),
        # Entries of an independent array may be swapped for fresh draws from their own laws.
        "redrawing": (
            bounded(whole(array), array),
            eq(
                expect(
                    independent(i, cells(i, J(i))),
                    path,
                    over_arrays(whole(function(i, function(j, redrawn)))),
                ),
                over_arrays(whole(array)),
            ),
        ),
    }


def _independent_variables(sort: Sort) -> _Axioms:
    """They are independent if their joint law is as if each had a sample of its own."""
    z, path, law = variable("z", sort), variable("omega", (INT, sort)), variable("law", Law(sort))
    X, H = variable("X", (INT, (sort, REAL))), variable("H", (SEQUENCE, REAL))
    together = law, z, H(function(i, X(i, z)))
    apart = independent(i, law), path, H(function(i, X(i, path(i))))
    finite = integrable(*together), integrable(*apart)
    same, are = eq(expect(*together), expect(*apart)), are_independent(law, i, z, X(i, z))
    return {
        "independence": (are, Term("or", *finite), all_of(*finite, same)),
        "independence_shown": (forall(H, implies(bounded(H(F), F), same)), are),
    }


def _conditioning(sort: Sort) -> _Axioms:
    """The law given the past is a regular conditional one, chosen by the past alone.

    On the null set of pasts that leaves it open, it is the point mass at one sample with that past.
    """
    z, z2, law = variable("z", sort), variable("z2", sort), variable("law", Law(sort))
    Y, Z = variable("Y", (sort, REAL)), variable("Z", (sort, REAL))
    seen = variable("seen", (INT, (INT, Y.sort)))
    given = partial(conditioned, law, function(j, function(i, function(z, seen(j, i, z)))), t)
    mean, finite = partial(expect, given(z), z2), partial(integrable, given(z), z2)
    same_past = forall(j, forall(i, implies(i <= t, eq(seen(j, i, z), seen(j, i, z2)))))
    return {
        # The tower rule. The inner mean is finite almost surely, and only there need it be Z.
        "conditioning": (
            integrable(law, z, Y(z)),
            forall(z, implies(finite(Y(z2)), eq(mean(Y(z2)), Z(z)))),
            integrable(law, z, Z(z)) & eq(expect(law, z, Z(z)), expect(law, z, Y(z))),
        ),
        "given_the_past": (
            forall(z2, implies(same_past, eq(Y(z2), Z(z2)))),
            finite(Y(z2)),
            finite(Z(z2)) & eq(mean(Y(z2)), mean(Z(z2))),
        ),
        "same_past": (same_past, eq(mean(Y(z2)), expect(given(z2), z, Y(z)))),
    }


def _named_laws(sort: Sort) -> _Axioms:
    z, law, X = variable("z", sort), variable("law", Law(sort)), variable("X", (sort, REAL))
    found: _Axioms = {}
    for op, named in LAWS.items():
        has_law = Term(op, law, function(z, X(z)), *named.parameters)
        found[op] = (iff(has_law, named.meaning(law, z, X(z))),)
        if named.density is not None:
            found[f"{op.removeprefix('is_')}_density"] = has_law, *named.integration(law, z, X(z))
    return found
