"""Bounds on exp and on powers: `convexity`, `two_points`, `exp_parabola` and `bernoulli`."""

from vcforget.library.symbols import c, m, n, s, x, y
from vcforget.proofs import (
    Lemma,
    Proof,
    all_of,
    exists,
    exp,
    floor,
    log,
    maximum,
    rules,
    theorem,
    variable,
)


@theorem(
    "lemma.convexity",
    exp((1 - c) * x + c * y) <= (1 - c) * exp(x) + c * exp(y),
    given=[c >= 0, c <= 1],
    title="exp is convex",
)
def convexity(p: Proof) -> list[Lemma]:
    return [rules.exp_convex.at(x=(1 - c) * x + c * y, y=end) for end in (x, y)]


chance = variable("p", meaning="a chance")


@theorem(
    "hoeffding.two_points",
    1 - chance + chance * exp(s) <= exp(chance * s + s**2 / 8),
    given=[chance >= 0, chance <= 1],
    title="Hoeffding's lemma for a variable that is 0 or 1",
)
def two_points(p: Proof) -> Lemma:
    mean, exponent = 1 - chance + chance * exp(s), chance * s + s**2 / 8
    p.have(mean > 0)
    return p.calc(mean).eq(exp(log(mean))).le(exp(exponent), by=log(mean) <= exponent)


exp_quadratic = theorem(
    "hoeffding.quadratic",
    exp(-x) <= 1 - x + x**2 / 2,
    given=x >= 0,
    title="exp(−x) below its parabola",
)
exp_parabola = theorem(
    "lemma.exp_parabola",
    exp(x) <= 1 + x + x**2 / (2 - 2 * c / 3),
    given=[x <= c, c < 3],
    title="exp below a parabola, up to c",
    via=[exp(x) <= 1 + x + x**2 / (2 - 2 * x / 3)],
)


@theorem(
    "lemma.bernoulli",
    (x + n + 1) * x**n <= (x + 1) ** (n + 1),
    given=[x > 0, n >= 0],
    title="The first two terms of the binomial theorem",
)
def bernoulli(p: Proof) -> Lemma:
    return p.induction(p.goal, on=n, start=0, step=rules.power_next)


exp_excess = theorem(
    "lemma.exp_excess",
    title="(exp(x) − 1 − x)/x² increases",
    given=[x >= 0, 0 <= c, c <= 1],
    claim=exp(c * x) - 1 - c * x <= c**2 * (exp(x) - 1 - x),
)


@theorem(
    "geometric.powers",
    title="Powers keep the order of numbers between 0 and 1",
    given=[0 <= x, x <= y, y <= 1, m >= 0],
    claim=all_of(0 <= x ** (m + 1), x ** (m + 1) <= y ** (m + 1), y ** (m + 1) <= y),
)
def powers_ordered(p: Proof) -> Lemma:
    step = [rules.power_next.at(x=each, n=m + 1) for each in (x, y)]
    return p.induction(p.goal, on=m, start=0, step=step)


@theorem(
    "geometric.vanishing",
    title="Those powers tend to 0",
    given=[0 < x, x < 1, y > 0],
    claim=exists(n, (n >= 0) & (x ** (n + 1) < y)),
)
def powers_vanish(p: Proof) -> Lemma:
    last = maximum(0, floor(log(y) / log(x)))
    p.have(log(x) < 0)
    p.have((last + 1) * log(x) < log(y))
    small = p.calc(x ** (last + 1)).eq(exp((last + 1) * log(x))).lt(exp(log(y))).eq(y)
    return p.have(p.goal, by=small, choosing={n: last})
