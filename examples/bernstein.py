"""Bernstein's inequality for an exponentially weighted mean, and its confidence radius.

    vcforget verify examples/bernstein.py
    python examples/bernstein.py

The measurements X[0], X[1], … are independent, the newest first. Each has mean mu and variance at
most v, and is never further than M from mu. Of n measurements, the one at lag i gets the weight
α(1 − α)^i, and the weights are then scaled to sum to 1.
"""

import vcforget
from vcforget import library
from vcforget.proofs import refutation, section, theorem


def over(body):
    return f"Sum({body}, (i, 0, n - 1))"


def each(claim):
    return f"ForAll({claim}, (i, 0, n - 1))"


def reach(V, b, L):
    return f"(sqrt(2*v*{V}*{L}) + 2*{b}*M*{L}/3)"


# 1. Bernstein's inequality for any weights, and the radius at which both tails have chance delta.

MOMENTS = [each("E[X[i]] == mu"), each("E[(X[i] - mu)**2] <= v"), "v > 0", "M > 0"]
MEASURED = ["Independent(X)", "ForAll(Abs(X[i] - mu) <= M, i)", *MOMENTS]
SIZES = ["n >= 0", each("Abs(a[i]) <= b"), f"{over('a[i]**2')} <= V", "V > 0", "b > 0"]
S, SPREAD = over("a[i]*(X[i] - mu)"), "(v*V + b*M*t/3)"
TAIL, FAR = f"2*exp(-(t**2)/(2*{SPREAD}))", ["L > 0", f"t >= {reach('V', 'b', 'L')}"]

inversion = theorem(
    "inversion", f"t**2/(2*{SPREAD}) >= L", given=["v > 0", "V > 0", "b > 0", "M > 0", *FAR]
)

with section(given=[*MEASURED, *SIZES], integers=["i", "n"], random="X"):

    @theorem("Bernstein", f"Pr(Abs({S}) >= t) <= {TAIL}", given="t > 0")
    def bernstein(p):
        for weight in ("a[i]", "(-a[i])"):
            variance = p.calc(over(f"{weight}**2*E[(X[i] - mu)**2]")).le(f"v*{over('a[i]**2')}")
            rule = library.bernstein_weighted.at(V="v*V", M="b*M")
            tail = f"Pr({over(f'{weight}*(X[i] - mu)')} >= t) <= exp(-(t**2)/(2*{SPREAD}))"
            p.have(tail, by=[rule, variance.le("v*V")])
        opposite = over("(-a[i])*(X[i] - mu)")
        sides = f"Pr(Abs({S}) >= t) <= Pr({S} >= t) + Pr({opposite} >= t)"
        return p.have(sides, by=f"{opposite} == -{S}")

    @theorem("both tails", f"Pr(Abs({S}) >= t) <= 2*exp(-L)", given=FAR)
    def both_tails(p):
        p.have("t > 0")
        return p.calc(f"Pr(Abs({S}) >= t)").le(TAIL, by=bernstein).le("2*exp(-L)", by=inversion)

    # Why the range M is there: with the variance alone, a rare large value breaks the bound.
    refutation("Gaussian tail", f"Pr({S} >= t) <= exp(-(t**2)/(2*v*V))", given="t > 0")

# 2. Exponential weights.

W, MASS, V = "(alpha*(1 - alpha)**i)", "(1 - (1 - alpha)**n)", "(alpha/(2 - alpha))"
MEAN, LEVEL = f"{over(f'{W}*X[i]')}/{MASS}", "log(2/delta)"
REACH = reach(V, "alpha", LEVEL)
MISSES = f"Pr(Abs({MEAN} - mu) >= {REACH}/{MASS})"
RATE, CHANCE = ["0 < alpha < 1", "n >= 1"], "0 < delta < 1"

with section(given=RATE, integers=["i", "n"], random="X"):
    largest = theorem("largest weight", f"Abs({W}) <= alpha", given="i >= 0")
    mass = theorem("total weight", f"And({over(W)} == {MASS}, {MASS} > 0)")
    squares = theorem("squared weights", f"{over(f'{W}**2')} <= {V}")

    @theorem("confidence", f"{MISSES} <= delta", given=[*MEASURED, CHANCE])
    def confidence(p):
        deviations = over(f"{W}*(X[i] - mu)")
        centred = p.calc(deviations).eq(f"{over(f'{W}*X[i]')} - mu*{over(W)}")
        centred = centred.eq(f"{MASS}*({MEAN} - mu)", by=mass)
        return (
            p.calc(MISSES)
            .le(f"Pr(Abs({deviations}) >= {REACH})", by=[centred, mass])
            .le(f"2*exp(-{LEVEL})", by=[both_tails.at(V=V, b="alpha"), largest, squares])
            .eq("delta")
        )


# 3. Code for the radius, from the very text that the theorem is about.

DOMAIN = [*RATE, "v > 0", "M > 0", CHANCE]
radius = vcforget.generate(f"{REACH}/{MASS}", given=DOMAIN, integers="n", name="radius")

if __name__ == "__main__":
    print(radius.remark)
    for variance in (0.25, 0.01):
        width = radius(alpha=0.001, n=5000, v=variance, M=1, delta=0.05)
        print(f"v = {variance}: the mean is within {width:.4f} of mu, with chance 0.95 or more")
