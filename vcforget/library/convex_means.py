"""Jensen's inequality: `jensen_means`, and its cases for exp, log, roots, squares and the like."""

from vcforget.library.means import X, dominated, mean_positive, same_mean
from vcforget.library.moments import finite_from_square
from vcforget.library.symbols import E, always, c, finite, of_z, s, x, y, z
from vcforget.proofs import (
    REAL,
    Lemma,
    Proof,
    Term,
    eq,
    exp,
    function,
    log,
    rules,
    section,
    sqrt,
    tagged,
    theorem,
    variable,
)

a, f = variable("a"), variable("f", (REAL, REAL), "a function, such as a convex one")
_MEAN = E(X(z))


@tagged
@theorem(
    "mean.from_exp", finite(X(z)), given=[finite(exp(s * X(z))), finite(exp(-s * X(z))), s > 0]
)
def finite_from_exp(p: Proof) -> Lemma:
    """A generating function that is finite on both sides of 0 makes the mean finite"""
    up, down = (p.use(rules.exp_tangent.at(x=side * X(z))) for side in (s, -s))
    return dominated(p, X(z), (exp(s * X(z)) + exp(-s * X(z))) / s, by=[up, down])


@tagged
@theorem("mean.reciprocal", finite(1 / X(z)), given=[always(X(z) >= a), a > 0])
def finite_reciprocal(p: Proof) -> Lemma:
    """Away from 0, a reciprocal has a finite mean"""
    return dominated(p, 1 / X(z), 1 / a)


with section(given=finite(X(z))):

    @tagged
    @theorem("mean.log", finite(log(X(z))), given=[always(X(z) >= a), a > 0])
    def finite_log(p: Proof) -> Lemma:
        """So has the logarithm of a variable that has one"""
        p.have(X(z) >= a)
        between = p.have((log(a) <= log(X(z))) & (log(X(z)) <= X(z)))
        return dominated(p, log(X(z)), abs(log(a)) + abs(X(z)), by=between)

    @theorem(
        "jensen.means",
        f(_MEAN) <= E(f(X(z))),
        given=[finite(f(X(z))), always(f(X(z)) >= f(_MEAN) + c * (X(z) - _MEAN))],
    )
    def jensen_means(p: Proof) -> Lemma:
        """Jensen's inequality, if f lies above a line of slope c that touches it at the mean"""
        line = p.supposing(always(f(X(z)) >= x + c * (X(z) - y)))
        return line.have(x + c * (_MEAN - y) <= E(f(X(z)))).at(x=f(_MEAN), y=_MEAN)

    def _tangent(p: Proof, curve: Term, slope: Term, *by: Lemma) -> Lemma:
        """Jensen's inequality for a term in x, which lies above its tangent for these reasons."""
        return p.use(jensen_means.at(f=function(x, curve), c=slope), by=by)

    jensen_exp = theorem(
        "jensen.exp", exp(_MEAN) <= E(exp(X(z))), given=finite(exp(X(z))), title="For exp"
    ).proof(lambda p: _tangent(p, exp(x), exp(_MEAN), rules.exp_convex.at(x=_MEAN, y=X(z))))

    jensen_square = theorem(
        "jensen.square", _MEAN**2 <= E(X(z) ** 2), given=finite(X(z) ** 2), title="For the square"
    ).proof(lambda p: _tangent(p, x**2, 2 * _MEAN))

    jensen_abs = theorem("jensen.abs", abs(_MEAN) <= E(abs(X(z))), title="For the absolute value")
    jensen_abs.proof(lambda p: p.have((_MEAN <= E(abs(X(z)))) & (-_MEAN <= E(abs(X(z))))))

    @theorem("jensen.sqrt", E(sqrt(X(z))) <= sqrt(_MEAN), given=always(X(z) >= 0))
    def jensen_sqrt(p: Proof) -> list[Lemma]:
        """For the root"""
        root = sqrt(X(z))
        p.have(_MEAN >= 0)
        dominated(p, root, 1 + X(z))
        return [p.use(same_mean.at(Y=of_z(root**2))), p.use(jensen_square.at(X=of_z(root)))]

    with section(given=always(X(z) > 0)):

        @theorem("jensen.log", E(log(X(z))) <= log(_MEAN), given=finite(log(X(z))))
        def jensen_log(p: Proof) -> list[Lemma]:
            """For the logarithm"""
            p.use(mean_positive)
            below = _tangent(p, -log(x), -1 / _MEAN, rules.log_concave)
            return [below, p.have(eq(E(-log(X(z))), -E(log(X(z)))))]

        @theorem(
            "jensen.reciprocal",
            (1 / _MEAN <= E(1 / X(z))) & (_MEAN * E(1 / X(z)) >= 1),
            given=finite(1 / X(z)),
        )
        def jensen_reciprocal(p: Proof) -> Lemma:
            """For the reciprocal"""
            p.use(mean_positive)
            return _tangent(p, 1 / x, -1 / _MEAN**2)


@tagged
@theorem("jensen.root_square", E(abs(X(z))) <= sqrt(E(X(z) ** 2)), given=finite(X(z) ** 2))
def root_mean_square(p: Proof) -> list[Lemma]:
    """The mean size is at most the root of the mean square"""
    p.use(finite_from_square)
    same = p.use(same_mean.at(X=of_z(X(z) ** 2), Y=of_z(abs(X(z)) ** 2)))
    return [same, p.use(jensen_square.at(X=of_z(abs(X(z)))))]


for _case in (jensen_exp, jensen_square, jensen_abs, jensen_sqrt, jensen_log, jensen_reciprocal):
    tagged(_case)
