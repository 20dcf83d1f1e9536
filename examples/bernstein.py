"""Bernstein's inequality for an exponentially weighted mean, and its confidence radius.

    vcforget verify examples/bernstein.py
    python examples/bernstein.py

The samples z(0), z(1), … are independent, the newest first, and all have one law. A measurement
X(z) has mean mu and variance at most v, and is never further than M from mu. Of n measurements, the
one at lag i gets the weight α(1 − α)^i, and the weights are then scaled to sum to 1.
"""

import vcforget
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Law,
    define,
    eq,
    exp,
    finite_model,
    forall,
    function,
    implies,
    independent,
    log,
    refutation,
    rules,
    sqrt,
    substitute,
    theorem,
    total,
    variable,
    variables,
)

i, n = variables("i n", INTEGER)
x, c, s, t, b, V, L, alpha, delta = variables("x c s t b V L alpha delta")
mu, v, M = variables("mu v M")
a = variable("a", (INTEGER, REAL), "the weights")
X = variable("X", (POINT, REAL), "the measurement")

z, path = variable("z", POINT, "a sample"), variable("path", (INTEGER, POINT), "all the samples")
law = variable("law", Law(POINT), "the law of a sample")
one, every = Draw(z, law), Draw(path, independent(i, law))
E, Pr = every.E, every.Pr


def over(body):
    return total(body, i, 0, n - 1)


# 1. A parabola above the exponential. Its curvature is where the variance comes from.

pade = theorem("Pade bound", exp(x) <= 1 + x + x**2 / (2 - 2 * x / 3), given=[x < 3])
parabola = theorem(
    "parabola", exp(x) <= 1 + x + x**2 / (2 - 2 * c / 3), given=[x <= c, c < 3], using=[pade]
)

# 2. The moment generating function of one measurement, and of a weighted sum.

Y = X(z) - mu
MEASURED = [forall(z, abs(Y) <= M), eq(one.E(X(z)), mu), one.E(Y**2) <= v, v > 0, M > 0]
K = 2 - 2 * c / 3


@theorem(
    "one term", one.E(exp(s * Y)) <= exp(s**2 * v / K), given=[*MEASURED, abs(s) * M <= c, c < 3]
)
def one_term(p):
    return (
        p.calc(one.E(exp(s * Y)))
        .le(one.E(1 + s * Y + (s * Y) ** 2 / K), by=parabola)
        .eq(1 + s * (one.E(X(z)) - mu) + s**2 / K * one.E(Y**2))
        .le(1 + s**2 * v / K)
        .le(exp(s**2 * v / K))
    )


S = define("S", over(a(i) * (X(path(i)) - mu)), "the weighted sum of the deviations")
WEIGHTED = [
    *MEASURED,
    n >= 0,
    forall(i, implies(i >= 0, abs(a(i)) <= b)),
    over(a(i) ** 2) <= V,
    V > 0,
    b > 0,
]


@theorem(
    "all terms",
    E(exp(s * S)) <= exp(s**2 * v * V / K),
    given=[*WEIGHTED, s >= 0, s * b * M <= c, c < 3],
)
def all_terms(p):
    each = one.E(exp(s * a(i) * Y))
    terms = function(i, z, s * a(i) * Y)
    factors = p.use(rules.independent_product.at(laws=function(i, law), T=terms, m=0, n=n - 1))
    small = (
        p.supposing(i >= 0)
        .calc(log(each))
        .le(log(exp((s * a(i)) ** 2 * v / K)), by=[one_term, factors])
        .eq(s**2 * v / K * a(i) ** 2)
    )
    return (
        p.calc(E(exp(s * S)))
        .eq(E(exp(over(s * a(i) * (X(path(i)) - mu)))))
        .eq(exp(over(log(each))), by=factors)
        .le(exp(over(s**2 * v / K * a(i) ** 2)), by=small)
        .eq(exp(s**2 * v / K * over(a(i) ** 2)))
        .le(exp(s**2 * v * V / K))
    )


# 3. Bernstein's inequality, for any weights.

markov = vcforget.step("probability.markov")
SPREAD = v * V + b * M * t / 3


@theorem("Bernstein", Pr(S >= t) <= exp(-(t**2) / (2 * SPREAD)), given=[*WEIGHTED, t > 0])
def bernstein(p):
    best = t / SPREAD
    moments = all_terms.at(s=best, c=best * b * M)
    return (
        p.calc(Pr(S >= t))
        .le(Pr(exp(best * S) >= exp(best * t)))
        .le(E(exp(best * S)) / exp(best * t), by=markov)
        .le(exp(best**2 * v * V / (2 - 2 * (best * b * M) / 3)) / exp(best * t), by=moments)
        .eq(exp(-(t**2) / (2 * SPREAD)))
    )


# 4. The radius at which both tails together have chance delta.

LEVEL = log(2 / delta)
RADIUS = sqrt(2 * v * V * L) + 2 * b * M * L / 3

inversion = theorem(
    "inversion", t**2 / (2 * SPREAD) >= L, given=[v > 0, V > 0, b > 0, M > 0, L > 0, t >= RADIUS]
)


@theorem(
    "both tails",
    Pr(abs(S) >= t) <= 2 * exp(-L),
    given=[*WEIGHTED, L > 0, t >= RADIUS],
)
def both_tails(p):
    p.have(t > 0)
    mirrored = over(-a(i) * (X(path(i)) - mu))
    opposite = p.have(eq(mirrored, -S))
    p.calc(over((-a(i)) ** 2)).eq(over(a(i) ** 2)).le(V)
    lower = p.use(bernstein.at(a=function(i, -a(i))))
    tail = exp(-(t**2) / (2 * SPREAD))
    return (
        p.calc(Pr(abs(S) >= t))
        .le(Pr(S >= t) + Pr(-S >= t))
        .eq(Pr(S >= t) + Pr(mirrored >= t), by=opposite)
        .le(tail + tail, by=[bernstein, lower])
        .le(2 * exp(-L), by=inversion)
    )


# 5. Exponential weights.

weight = alpha * (1 - alpha) ** i
RATE = [alpha > 0, alpha < 1]
MASS = 1 - (1 - alpha) ** n

largest = theorem("largest weight", abs(weight) <= alpha, given=[*RATE, i >= 0])
mass = theorem("total weight", eq(over(weight), MASS) & (MASS > 0), given=[*RATE, n >= 1])
squares = theorem("squared weights", over(weight**2) <= alpha / (2 - alpha), given=[*RATE, n >= 1])

MEAN = define("mean", over(weight * X(path(i))) / MASS, "the exponentially weighted mean")
reach = substitute(RADIUS, {V: alpha / (2 - alpha), b: alpha, L: LEVEL})
DOMAIN = [*RATE, n >= 1, v > 0, M > 0, delta > 0, delta < 1]


@theorem("confidence", Pr(abs(MEAN - mu) >= reach / MASS) <= delta, given=[*MEASURED, *DOMAIN])
def confidence(p):
    deviations = over(weight * (X(path(i)) - mu))
    tails = both_tails.at(a=function(i, weight), V=alpha / (2 - alpha), b=alpha, L=LEVEL, t=reach)
    centred = (
        p.calc(deviations)
        .eq(over(weight * X(path(i))) - mu * over(weight))
        .eq(MASS * (MEAN - mu), by=mass)
    )
    return (
        p.calc(Pr(abs(MEAN - mu) >= reach / MASS))
        .le(Pr(abs(deviations) >= reach), by=[centred, mass])
        .le(2 * exp(-LEVEL), by=[tails, largest, squares])
        .eq(delta)
    )


# Why the range M is there: with the variance alone, a rare large value breaks the bound.

rare = finite_model(["1/10", "9/10"])
refutation(
    "Gaussian tail",
    Pr(S >= t) <= exp(-(t**2) / (2 * v * V)),
    given=[*WEIGHTED, t > 0],
    at=rare.at({X: [9, -1], mu: 0, v: 9, M: 9, a: [1], b: 1, V: 1, n: 1, t: 9}),
)

# 6. Code for the radius, from the very term that the theorem is about.

radius = vcforget.generate(reach / MASS, given=DOMAIN, name="radius")

if __name__ == "__main__":
    print(radius.remark)
    for variance in (0.25, 0.01):
        width = radius(alpha=0.001, n=5000, v=variance, M=1, delta=0.05)
        print(f"v = {variance}: the mean is within {width:.4f} of mu, with chance 0.95 or more")
