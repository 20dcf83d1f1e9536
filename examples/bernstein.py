"""Bernstein's inequality for an exponentially weighted mean, and its confidence radius.

    vcforget verify examples/bernstein.py
    python examples/bernstein.py

The samples z(0), z(1), … are independent, the newest first, and all have one law. A measurement
X(z) has mean mu and variance at most v, and is never further than M from mu. Of n measurements, the
one at lag i gets the weight α(1 − α)^i, and the weights are then scaled to sum to 1.
"""

import vcforget
from vcforget import library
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
    section,
    sqrt,
    substitute,
    theorem,
    total,
    variable,
    variables,
)

i, n = variables("i n", INTEGER)
t, b, V, L, alpha, delta = variables("t b V L alpha delta")
mu, v, M = variables("mu v M")
a = variable("a", (INTEGER, REAL), "the weights")
X = variable("X", (POINT, REAL), "the measurement")

z, path = variable("z", POINT, "a sample"), variable("path", (INTEGER, POINT), "all the samples")
law = variable("law", Law(POINT), "the law of a sample")
one, every = Draw(z, law), Draw(path, independent(i, law))
Pr = every.Pr


def over(body):
    return total(body, i, 0, n - 1)


# 1. Bernstein's inequality for any weights, and the radius at which both tails have chance delta.

Y = X(z) - mu
MEASURED = [forall(z, abs(Y) <= M), eq(one.E(X(z)), mu), one.E(Y**2) <= v, v > 0, M > 0]
SIZES = [forall(i, implies(i >= 0, abs(a(i)) <= b)), over(a(i) ** 2) <= V, V > 0, b > 0]
WEIGHTED = [*MEASURED, n >= 0, *SIZES]
S = define("S", over(a(i) * (X(path(i)) - mu)), "the weighted sum of the deviations")
SPREAD, LEVEL = v * V + b * M * t / 3, log(2 / delta)
TAIL, RADIUS = exp(-(t**2) / (2 * SPREAD)), sqrt(2 * v * V * L) + 2 * b * M * L / 3

inversion = theorem(
    "inversion", t**2 / (2 * SPREAD) >= L, given=[v > 0, V > 0, b > 0, M > 0, L > 0, t >= RADIUS]
)

with section(given=WEIGHTED):

    @theorem("Bernstein", (Pr(S >= t) <= TAIL) & (Pr(abs(S) >= t) <= 2 * TAIL), given=t > 0)
    def bernstein(p):
        centred = p.calc(one.E(a(i) * Y)).eq(a(i) * (one.E(X(z)) - mu)).eq(0)
        each = p.calc(one.E((a(i) * Y) ** 2)).eq(a(i) ** 2 * one.E(Y**2)).le(v * a(i) ** 2)
        added = p.calc(over(one.E((a(i) * Y) ** 2))).le(v * over(a(i) ** 2), by=each).le(v * V)
        samples = [library.independent_samples, rules.marginal]
        return [library.bernstein, *samples, centred, added]

    @theorem("both tails", Pr(abs(S) >= t) <= 2 * exp(-L), given=[L > 0, t >= RADIUS])
    def both_tails(p):
        p.have(t > 0)
        return p.calc(Pr(abs(S) >= t)).le(2 * TAIL, by=bernstein).le(2 * exp(-L), by=inversion)


# 2. Exponential weights.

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

# 3. Code for the radius, from the very term that the theorem is about.

radius = vcforget.generate(reach / MASS, given=DOMAIN, name="radius")

if __name__ == "__main__":
    print(radius.remark)
    for variance in (0.25, 0.01):
        width = radius(alpha=0.001, n=5000, v=variance, M=1, delta=0.05)
        print(f"v = {variance}: the mean is within {width:.4f} of mu, with chance 0.95 or more")
