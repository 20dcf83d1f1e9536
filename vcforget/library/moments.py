"""Second moments: `variance`, `bias_variance`, `cauchy_schwarz_means`, and bounds on a variance."""

from vcforget.library.means import X, Y, dominated
from vcforget.library.symbols import E, Var, always, c, finite, of_z, s, x, y, z
from vcforget.proofs import (
    REAL,
    Lemma,
    Proof,
    eq,
    forall,
    section,
    tagged,
    theorem,
    variable,
    variables,
)

L, low, high = variables("L low high")
f = variable("f", (REAL, REAL), "a function")
_MEAN = E(X(z))


@tagged
@theorem("moment.size", finite(X(z)), given=finite(abs(X(z))))
def finite_from_size(p: Proof) -> Lemma:
    """A mean is finite if that of the absolute value is"""
    return dominated(p, X(z), abs(X(z)))


with section(given=finite(X(z) ** 2)):

    @tagged
    @theorem("moment.first", finite(X(z)))
    def finite_from_square(p: Proof) -> Lemma:
        """A finite second moment makes the mean finite"""
        return dominated(p, X(z), 1 + X(z) ** 2)

    @tagged
    @theorem("moment.product", finite(X(z) * Y(z)), given=finite(Y(z) ** 2))
    def finite_product(p: Proof) -> Lemma:
        """Two such variables have a product with a finite mean"""
        return dominated(p, X(z) * Y(z), X(z) ** 2 + Y(z) ** 2)

    @tagged
    @theorem("moment.sum", finite((X(z) + Y(z)) ** 2), given=finite(Y(z) ** 2))
    def finite_square_of_sum(p: Proof) -> Lemma:
        """Their sum has a finite second moment"""
        return dominated(p, (X(z) + Y(z)) ** 2, 2 * X(z) ** 2 + 2 * Y(z) ** 2)

    @theorem(
        "moment.about",
        finite((X(z) - c) ** 2) & eq(E((X(z) - c) ** 2), E(X(z) ** 2) - 2 * c * _MEAN + c**2),
    )
    def moment_about(p: Proof) -> None:
        """The second moment about any point"""
        p.use(finite_from_square)
        dominated(p, (X(z) - c) ** 2, X(z) ** 2 - 2 * c * X(z) + c**2)
        p.have(p.goal.args[1])

    @theorem(
        "moment.variance", finite((X(z) - _MEAN) ** 2) & eq(Var(X(z)), E(X(z) ** 2) - _MEAN**2)
    )
    def variance(p: Proof) -> None:
        """The variance, from the first two moments"""
        p.use(finite_from_square)
        p.use(moment_about.at(c=_MEAN))

    @theorem("moment.bias_variance", eq(E((X(z) - c) ** 2), Var(X(z)) + (_MEAN - c) ** 2))
    def bias_variance(p: Proof) -> list[Lemma]:
        """A mean squared error is the variance and the square of the bias"""
        return [p.use(each) for each in (finite_from_square, moment_about, variance)]

    @tagged
    @theorem(
        "moment.cauchy_schwarz",
        E(X(z) * Y(z)) ** 2 <= E(X(z) ** 2) * E(Y(z) ** 2),
        given=finite(Y(z) ** 2),
    )
    def cauchy_schwarz_means(p: Proof) -> list[Lemma]:
        """The Cauchy–Schwarz inequality for means"""
        p.use(finite_product)
        A, B, C = E(X(z) ** 2), E(X(z) * Y(z)), E(Y(z) ** 2)
        parabola = p.have(s**2 * A - 2 * s * B + C >= 0)
        p.have(A >= 0)
        return [parabola.at(s=B / A), parabola.at(s=(C + 1) / (2 * B))]

    _COVARIANCE = E(X(z) * Y(z)) - _MEAN * E(Y(z))

    @tagged
    @theorem("moment.covariance", _COVARIANCE**2 <= Var(X(z)) * Var(Y(z)), given=finite(Y(z) ** 2))
    def covariance_bound(p: Proof) -> Lemma:
        """The same for a covariance"""
        p.use(finite_product)
        for each in (X, Y):
            p.use(finite_from_square.at(X=each))
            p.use(variance.at(X=each))
        crossed, expanded = (X(z) - x) * (Y(z) - y), X(z) * Y(z) - y * X(z) - x * Y(z) + x * y
        dominated(p, crossed, expanded)
        about = p.have(eq(E(crossed), E(X(z) * Y(z)) - y * _MEAN - x * E(Y(z)) + x * y))
        p.use(about.at(x=_MEAN, y=E(Y(z))))
        return p.use(cauchy_schwarz_means.at(X=of_z(X(z) - _MEAN), Y=of_z(Y(z) - E(Y(z)))))

    _LIPSCHITZ = forall(x, y, abs(f(x) - f(y)) <= L * abs(x - y))

    @tagged
    @theorem(
        "moment.lipschitz",
        finite(f(X(z)) ** 2) & (Var(f(X(z))) <= L**2 * Var(X(z))),
        given=_LIPSCHITZ,
    )
    def variance_lipschitz(p: Proof) -> None:
        """The variance of a Lipschitz image"""
        image, gap = of_z(f(X(z))), (f(X(z)) - f(_MEAN)) ** 2
        p.use(finite_from_square)
        p.use(variance)
        near = p.have(gap <= L**2 * (X(z) - _MEAN) ** 2, by=p.have(_LIPSCHITZ).at(x=X(z), y=_MEAN))
        dominated(p, gap, L**2 * (X(z) - _MEAN) ** 2, by=near)
        dominated(p, image(z) ** 2, 2 * gap + 2 * f(_MEAN) ** 2)
        p.use(finite_from_square.at(X=image))
        p.use(variance.at(X=image))
        spread = p.calc(Var(image(z))).le(E(gap), by=bias_variance.at(X=image, c=f(_MEAN)))
        spread.le(L**2 * Var(X(z)), by=near)


@tagged
@theorem("moment.from_centred", finite(X(z) ** 2), given=finite((X(z) - c) ** 2))
def finite_from_variance(p: Proof) -> Lemma:
    """A second moment is finite if that about some point is"""
    return dominated(p, X(z) ** 2, 2 * (X(z) - c) ** 2 + 2 * c**2)


@tagged
@theorem(
    "moment.range",
    (Var(X(z)) <= (high - _MEAN) * (_MEAN - low)) & (Var(X(z)) <= (high - low) ** 2 / 4),
    given=always((low <= X(z)) & (X(z) <= high)),
)
def variance_of_range(p: Proof) -> list[Lemma]:
    """The variance of a variable with a known range, after Bhatia and Davis, and Popoviciu"""
    return [p.use(variance), p.have(E(X(z) ** 2) <= (low + high) * _MEAN - low * high)]
