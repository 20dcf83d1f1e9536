"""A mean from its parts where |X| ≤ n: `window_bound`, `window_close` and `window_limit`."""

from vcforget.library.means import X, Y
from vcforget.library.symbols import E, always, c, finite, k, n, of_z, x, z
from vcforget.proofs import (
    FALSE,
    REAL,
    Lemma,
    Proof,
    Term,
    eq,
    exists,
    floor,
    forall,
    function,
    implies,
    indicator,
    limit,
    maximum,
    rules,
    section,
    tends_to,
    theorem,
    variable,
    variables,
)

gap, start = variables("epsilon x_0")


def window(size: Term, body: Term) -> Term:
    return indicator(abs(X(z)) <= size) * body


def has_limit(body: Term, value: Term) -> list[Term]:
    return [tends_to(body, x, limit(body, x)), eq(limit(body, x), value)]


_PART = window(n, Y(z))


@theorem(
    "window.bound",
    finite(Y(z)) & (E(Y(z)) <= c),
    given=[always(Y(z) >= 0), forall(n, implies(n >= 0, finite(_PART) & (E(_PART) <= c)))],
)
def window_bound(p: Proof) -> Lemma:
    """What bounds the mean of each part bounds the mean"""
    last = floor(abs(X(z))) + 1
    p.have((last >= 0) & (abs(X(z)) <= last))
    reached = p.have(exists(n, (n >= 0) & (Y(z) <= _PART)), choosing={n: last})
    return p.use(rules.monotone_convergence.at(T=function(n, z, _PART), X=Y), by=reached)


with section(given=finite(Y(z))):

    @theorem(
        "window.close",
        exists(k, forall(n, implies(n >= k, abs(E(_PART) - E(Y(z))) <= gap))),
        given=gap > 0,
    )
    def window_close(p: Proof) -> Lemma:
        """The means of the parts tend to the mean"""
        size = abs(Y(z))
        is_most = E(window(k, size)) > E(size) - gap
        q = p.supposing(forall(k, ~is_most))
        none = q.have(FALSE, by=q.use(window_bound.at(Y=of_z(size), c=E(size) - gap)))
        most = p.obtain(k, by=p.have(exists(k, is_most), by=none))
        q, rest = p.supposing(n >= k), E(size) - E(window(k, size))
        sides = [q.have(sign * (E(_PART) - E(Y(z))) <= rest) for sign in (1, -1)]
        close = q.have(abs(E(_PART) - E(Y(z))) <= gap, by=[most, *sides])
        return p.have(p.goal, by=close, choosing={k: k})

    A = variable("A", (REAL, REAL), "any real function")
    _PARTS = forall(x, implies(x >= start, eq(E(window(x, Y(z))), A(x))))

    @theorem("window.limit", eq(E(Y(z)), c), given=[_PARTS, *has_limit(A(x), c)])
    def window_limit(p: Proof) -> Lemma:
        """A finite mean is the limit of the means of its parts"""
        third, far = abs(E(Y(z)) - c) / 3, variable("N")
        q = p.supposing(third > 0)
        near = exists(far, forall(x, implies(far <= x, abs(A(x) - limit(A(x), x)) <= third)))
        settled = q.obtain(far, by=q.have(near, by=has_limit(A(x), c)))
        close = q.obtain(k, by=window_close.at(epsilon=third))
        late = maximum(k, floor(maximum(far, start)) + 1)
        q.have((late >= k) & (late >= far) & (late >= start))
        q.have(abs(E(window(late, Y(z))) - E(Y(z))) <= third, by=close)
        q.have(abs(A(late) - limit(A(x), x)) <= third, by=settled)
        q.have(eq(E(window(late, Y(z))), A(late)), by=_PARTS)
        return q.have(FALSE)
