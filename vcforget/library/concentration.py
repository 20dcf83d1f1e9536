"""Sums of independent bounded terms: `hoeffding`, `hoeffding_radius` and `bernstein`."""

from vcforget.library.generating import M, bernstein_lemma, hoeffding_lemma
from vcforget.library.independence import exp_sum
from vcforget.library.probability import chernoff_tails
from vcforget.library.symbols import (
    IN_RANGE,
    SEQUENCE,
    c,
    each,
    every,
    i,
    ith,
    m,
    n,
    omega,
    over,
    s,
    t,
    z,
)
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exp,
    forall,
    function,
    implies,
    log,
    number,
    section,
    sqrt,
    substitute,
    theorem,
    variable,
)

X = variable("X", (INTEGER, POINT, REAL), "a function of each sample")
mu, a = variable("mu", SEQUENCE, "their means"), variable("a", SEQUENCE, "weights")
low, high = (variable(end, SEQUENCE, "an end of their ranges") for end in ("low", "high"))
V, delta = variable("V", meaning="a bound on a sum of squares"), variable("delta")
E, Pr = every.E, every.Pr
_MEANS = each(eq(ith.E(X(i, z)), mu(i)))


def _always(claim: Term) -> Term:
    return forall(i, z, implies(IN_RANGE, claim))


def tails(deviation: Term, exponent: Term) -> Term:
    """The upper tail is at most exp(exponent), and both together at most twice that."""
    upper, both = Pr(deviation >= t), Pr(abs(deviation) >= t)
    return (upper <= exp(exponent)) & (both <= 2 * exp(exponent))


def by_chernoff(p: Proof, deviation: Term, tilt: Term, growth: Term, by: Lemma) -> list[Lemma]:
    """The tails, if the reason bounds E exp(s·deviation) by exp(s²·growth) for s = ±tilt."""
    level = tilt**2 * growth
    for side in (tilt, -tilt):
        p.calc(E(exp(side * deviation))).le(exp(side**2 * growth), by=by).eq(exp(level))
    return [p.use(chernoff_tails.at(law=every.law, X=function(omega, deviation), s=tilt, c=level))]


def _generating(p: Proof, term: Term, size: Term, scale: Term, one_term: Lemma) -> Lemma:
    """E exp(s·Σ term) ≤ exp(s²·V/scale), if each term has such a bound and their sizes add to V."""
    drawn = substitute(term, {z: omega(i)})
    return (
        p.calc(E(exp(s * over(drawn))))
        .eq(E(exp(over(s * drawn))))
        .le(exp(over(s**2 * size / scale)), by=[exp_sum, one_term])
        .le(exp(s**2 * (over(size) / scale)))
        .le(exp(s**2 * (V / scale)))
    )


_DEVIATION, _WEIGHTED = over(X(i, omega(i)) - mu(i)), over(a(i) * (X(i, omega(i)) - mu(i)))
_IN_UNIT = (_always((0 <= X(i, z)) & (X(i, z) <= 1)), _MEANS, over(a(i) ** 2) <= V)

with section(given=[m <= n + 1, V > 0]):

    @theorem(
        "hoeffding.inequality",
        tails(_DEVIATION, -2 * t**2 / V),
        given=[
            _always((low(i) <= X(i, z)) & (X(i, z) <= high(i))),
            _MEANS,
            over((high(i) - low(i)) ** 2) <= V,
            t >= 0,
        ],
        title="Hoeffding's inequality",
    )
    def hoeffding(p: Proof) -> list[Lemma]:
        any_s = _generating(p, X(i, z) - mu(i), (high(i) - low(i)) ** 2, number(8), hoeffding_lemma)
        return by_chernoff(p, _DEVIATION, 4 * t / V, V / 8, any_s)

    @theorem(
        "hoeffding.weighted",
        tails(_WEIGHTED, -2 * t**2 / V),
        given=[*_IN_UNIT, t >= 0],
        title="Hoeffding's inequality for a weighted sum of terms between 0 and 1",
    )
    def hoeffding_weighted(p: Proof) -> list[Lemma]:
        term = a(i) * (X(i, z) - mu(i))
        one_term = (
            p.supposing(IN_RANGE)
            .calc(ith.E(exp(s * term)))
            .eq(ith.E(exp(s * a(i) * (X(i, z) - mu(i)))))
            .le(exp((s * a(i)) ** 2 * (number(1) - 0) ** 2 / 8), by=hoeffding_lemma)
            .eq(exp(s**2 * a(i) ** 2 / 8))
        )
        any_s = _generating(p, term, a(i) ** 2, number(8), one_term)
        return by_chernoff(p, _WEIGHTED, 4 * t / V, V / 8, any_s)

    _RADIUS = sqrt(V * log(2 / delta) / 2)

    @theorem(
        "hoeffding.radius",
        Pr(abs(_WEIGHTED) >= _RADIUS) <= delta,
        given=[*_IN_UNIT, delta > 0, delta < 1],
        title="The radius that such a sum exceeds with chance δ at most",
    )
    def hoeffding_radius(p: Proof) -> Lemma:
        p.have(log(2 / delta) > 0)
        chance = p.calc(Pr(abs(_WEIGHTED) >= _RADIUS))
        chance = chance.le(2 * exp(-2 * _RADIUS**2 / V), by=hoeffding_weighted)
        return chance.eq(2 * exp(-log(2 / delta))).eq(delta)

    _SUM, _SPREAD = over(X(i, omega(i))), V + M * t / 3

    @theorem(
        "bernstein.inequality",
        tails(_SUM, -(t**2) / (2 * _SPREAD)),
        given=[
            _always(abs(X(i, z)) <= M),
            each(eq(ith.E(X(i, z)), 0)),
            over(ith.E(X(i, z) ** 2)) <= V,
            M >= 0,
            t >= 0,
        ],
        title="Bernstein's inequality",
    )
    def bernstein(p: Proof) -> list[Lemma]:
        q, best = p.supposing(abs(s) * M <= c, c < 3), t / _SPREAD
        any_s = _generating(q, X(i, z), ith.E(X(i, z) ** 2), 2 - 2 * c / 3, bernstein_lemma)
        p.have(all_of(_SPREAD > 0, best >= 0, best * M < 3))
        return by_chernoff(p, _SUM, best, V / (2 - 2 * (best * M) / 3), any_s)
