"""The generating function of one bounded variable: `hoeffding_lemma` and `bernstein_lemma`."""

from vcforget.library import functions
from vcforget.library.means import X, dominated
from vcforget.library.moments import finite_from_square
from vcforget.library.symbols import E, always, c, finite, n, s, x, y, z
from vcforget.proofs import (
    FALSE,
    POINT,
    Lemma,
    Proof,
    bounded,
    eq,
    exists,
    exp,
    floor,
    forall,
    function,
    log,
    minimum,
    ne,
    rules,
    section,
    substitute,
    tagged,
    theorem,
    variable,
)

low, high = variable("low", meaning="a lower end"), variable("high", meaning="an upper end")
mu = variable("m", meaning="a mean")
_share = function(x, (high - x) / (high - low))
_chord = function(x, (1 - _share(x)) * exp(s * (mu - high)) + _share(x) * exp(s * (mu - low)))
_HOEFFDING = exp(s**2 * (high - low) ** 2 / 8)
ABOVE, BELOW = E(exp(s * (X(z) - mu))), E(exp(s * (mu - X(z))))


@theorem(
    "hoeffding.chord",
    _chord(mu) <= _HOEFFDING,
    given=[low <= mu, mu <= high, low < high],
    title="Hoeffding's lemma for two values with mean m",
)
def hoeffding_chord(p: Proof) -> Lemma:
    spread, start, share = s * (high - low), s * (mu - high), _share(mu)
    return (
        p.calc(_chord(mu))
        .eq(exp(start) * (1 - share + share * exp(spread)))
        .le(exp(start) * exp(share * spread + spread**2 / 8), by=functions.two_points)
        .eq(_HOEFFDING)
    )


with section(given=[bounded(X(z), z), eq(E(X(z)), mu)]):

    @theorem(
        "hoeffding.lemma",
        (ABOVE <= _HOEFFDING) & (BELOW <= _HOEFFDING),
        given=forall(z, (low <= X(z)) & (X(z) <= high)),
        title="Hoeffding's lemma, on either side",
    )
    def hoeffding_lemma(p: Proof) -> None:
        p.have((low <= mu) & (mu <= high), by=(low <= E(X(z))) & (E(X(z)) <= high))
        constant = p.supposing(eq(low, high)).have(BELOW <= _HOEFFDING)
        spread = (
            p.supposing(low < high)
            .calc(BELOW)
            .le(_chord(E(X(z))), by=functions.convexity)
            .eq(_chord(mu))
        )
        below = p.have(
            BELOW <= _HOEFFDING, by=[constant, spread.le(_HOEFFDING, by=hoeffding_chord)]
        )
        mirrored = p.calc(ABOVE).eq(substitute(BELOW, {s: -s}))
        mirrored.le(substitute(_HOEFFDING, {s: -s}), by=below).eq(_HOEFFDING)

    @theorem(
        "hoeffding.relative",
        BELOW <= exp(s**2 * mu / 2),
        given=[forall(z, (0 <= X(z)) & (X(z) <= 1)), s >= 0],
        title="Its form for the lower tail of a variable between 0 and 1",
    )
    def hoeffding_relative(p: Proof) -> Lemma:
        slope = s**2 / 2 - s
        below = p.have(exp(-(s * X(z))) <= 1 + slope * X(z), by=functions.exp_quadratic)
        return (
            p.calc(BELOW)
            .eq(exp(s * mu) * E(exp(-(s * X(z)))))
            .le(exp(s * mu) * (1 + slope * E(X(z))), by=below)
            .le(exp(s * mu) * exp(slope * mu), by=rules.exp_tangent)
            .eq(exp(s**2 * mu / 2))
        )

    other = variable("z_2", POINT, "another sample")
    _CLOSE = forall(z, other, X(z) - X(other) <= c)

    @theorem(
        "hoeffding.oscillation",
        ABOVE <= exp(s**2 * c**2 / 8),
        given=_CLOSE,
        title="Its form for a variable whose values are within c of each other",
    )
    def hoeffding_oscillation(p: Proof) -> list[Lemma]:
        # Were it false even with c + y for c, each lower bound of X would give one higher by y.
        wider, above = exp(s**2 * (c + y) ** 2 / 8), function(x, forall(z, x <= X(z)))
        p.have(c >= 0, by=p.have(_CLOSE).at({other: z}))
        q, level = p.supposing(y > 0, ABOVE > wider), X(other) - c + n * y
        r = q.supposing(above(x), X(other) < x + y)
        r.have(forall(z, X(z) <= x + (c + y)), by=_CLOSE)
        fits = (
            r.calc(ABOVE).le(exp(s**2 * (x + (c + y) - x) ** 2 / 8), by=hoeffding_lemma).eq(wider)
        )
        rises = q.supposing(above(x)).have(x + y <= X(other), by=fits)
        step = q.supposing(above(level)).have(level + y <= X(z), by=rises.at({x: level, other: z}))
        rising = q.induction(above(level), on=n, start=0, base=_CLOSE, step=step)
        last = floor(c / y) + 1
        q.have((last >= 0) & (last * y > c))
        absurd = q.have(FALSE, by=rising.at(n=last, z=other))

        q = p.supposing(ne(s, 0), ABOVE > exp(s**2 * c**2 / 8))
        q.have(ABOVE > 0)
        q.calc(s**2 * c**2 / 8).eq(log(exp(s**2 * c**2 / 8))).lt(log(ABOVE))
        between = exists(y, (y > 0) & (s**2 * (c + y) ** 2 / 8 < x))
        room = p.lemma(
            between,
            given=[ne(s, 0), c >= 0, s**2 * c**2 / 8 < x],
            choosing={y: minimum(1, (8 * x / s**2 - c**2) / (2 * c + 2))},
        )
        q.calc(wider).lt(exp(log(ABOVE)), by=q.obtain(y, by=room.at(x=log(ABOVE)))).eq(ABOVE)
        return [q.have(FALSE, by=absurd), p.supposing(eq(s, 0)).have(p.goal)]


@tagged
@theorem(
    "sub_gaussian.range",
    finite(exp(s * X(z))) & (E(exp(s * X(z))) <= exp(s * E(X(z)) + s**2 * (high - low) ** 2 / 8)),
    given=always((low <= X(z)) & (X(z) <= high)),
    title="So a variable with a known range is sub-Gaussian",
)
def sub_gaussian_range(p: Proof) -> Lemma:
    centred = p.supposing(eq(E(X(z)), mu)).calc(E(exp(s * X(z)))).eq(exp(s * mu) * ABOVE)
    centred = centred.le(exp(s * mu) * _HOEFFDING, by=hoeffding_lemma)
    return centred.eq(exp(s * mu + s**2 * (high - low) ** 2 / 8)).at(m=E(X(z)))


_CURVE = 2 - 2 * c / 3


@theorem(
    "bernstein.lemma",
    finite(exp(s * X(z))) & (E(exp(s * X(z))) <= exp(s**2 * E(X(z) ** 2) / _CURVE)),
    given=[finite(X(z) ** 2), eq(E(X(z)), 0), always(s * X(z) <= c), c < 3],
    title="Bernstein's bound on a generating function, by the variance",
)
def bernstein_lemma(p: Proof) -> Lemma:
    p.use(finite_from_square)
    p.have(s * X(z) <= c)
    dominated(p, exp(s * X(z)), exp(c))
    parabola = p.use(functions.exp_parabola.at(x=s * X(z)))
    mean = p.calc(E(exp(s * X(z)))).le(1 + s * E(X(z)) + s**2 / _CURVE * E(X(z) ** 2), parabola)
    return mean.le(exp(s**2 * E(X(z) ** 2) / _CURVE))
