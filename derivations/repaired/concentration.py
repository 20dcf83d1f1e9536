"""Markov's inequality, the union bound and Hoeffding's lemma, from the rules of expectation."""

from typing import Any

from vcforget.derivations import lemmas
from vcforget.derivations.general import RECENT, recent_sum, s, x
from vcforget.derivations.paper import exponents
from vcforget.derivations.repaired.definitions import theorem
from vcforget.derivations.setting import PATH, TYPICAL, i, n, omega
from vcforget.proofs import (
    INTEGER,
    POINT,
    PROPOSITION,
    REAL,
    Draw,
    Law,
    Lemma,
    Proof,
    Step,
    Term,
    all_of,
    bounded,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    independent,
    indicator,
    log,
    rules,
    uniform,
    variable,
)

low, high = variable("low", meaning="a lower end"), variable("high", meaning="an upper end")
m = variable("m", meaning="a mean")
law = variable("law", Law(PATH), "any distribution of the samples")
paths = Draw(omega, law)
Y = variable("X", (PATH, REAL), "a function of the samples")
events = variable("events", (INTEGER, PATH, PROPOSITION), "a list of events")

markov = theorem(
    "probability.markov",
    title="Markov's inequality",
    given=[bounded(Y(omega), omega), forall(omega, Y(omega) >= 0), x > 0],
    claim=paths.Pr(Y(omega) >= x) <= paths.E(Y(omega)) / x,
    example={Y: function(omega, 0), x: 1},
)

ANY_EVENT = exists(i, all_of(*RECENT, events(i, omega)))


@theorem(
    "probability.union",
    title="The union bound, over a list of events that is fixed in advance",
    given=[n >= 0],
    claim=paths.Pr(ANY_EVENT) <= recent_sum(paths.Pr(events(i, omega))),
)
def union(p: Proof) -> Lemma:
    count = recent_sum(indicator(events(i, omega)))
    counted = p.have(implies(ANY_EVENT, count >= 1), by=rules.sum_term.at(k=i))
    return (
        p.calc(paths.Pr(ANY_EVENT))
        .le(paths.E(count), by=[counted, count >= 0])
        .eq(recent_sum(paths.Pr(events(i, omega))), by=rules.expectation_sum)
    )


_share = function(m, (high - m) / (high - low))
_chord = function(x, (1 - _share(x)) * exp(s * (m - high)) + _share(x) * exp(s * (m - low)))
_HOEFFDING = exp(s**2 * (high - low) ** 2 / 8)


@theorem(
    "hoeffding.chord",
    title="Hoeffding's lemma for two values with mean m",
    given=[low <= m, m <= high, low < high],
    claim=_chord(m) <= _HOEFFDING,
    example={low: 0, m: 0, high: 1, s: 1},
)
def chord(p: Proof) -> Lemma:
    spread, start, share = s * (high - low), s * (m - high), _share(m)
    return (
        p.calc(_chord(m))
        .eq(exp(start) * (1 - share + share * exp(spread)))
        .le(exp(start) * exp(share * spread + spread**2 / 8), by=exponents.two_points)
        .eq(_HOEFFDING)
    )


quadratic = theorem(
    "hoeffding.quadratic",
    title="exp(−x) below its parabola",
    given=[x >= 0],
    claim=exp(-x) <= 1 - x + x**2 / 2,
)


def _for_samples_of(sort: str, suffix: str, of_what: str) -> tuple[Step, Step]:
    z, X = variable("z", sort), variable("X", (sort, REAL))
    one = Draw(z, variable("law", Law(sort)))
    generating, has_mean = one.E(exp(s * (m - X(z)))), (bounded(X(z), z), eq(one.E(X(z)), m))
    example = TYPICAL.at({X: function(z, 0), low: 0, m: 0, high: 1, s: 1})
    example = example.at({one.law: uniform(1)}) if sort == INTEGER else example

    @theorem(
        f"hoeffding.lemma{suffix}",
        title=f"Hoeffding's lemma, for any bounded function of {of_what}",
        given=[*has_mean, forall(z, (low <= X(z)) & (X(z) <= high))],
        claim=generating <= _HOEFFDING,
        example=example,
    )
    def lemma(p: Proof) -> list[Lemma]:
        p.have((low <= m) & (m <= high), by=(low <= one.E(X(z))) & (one.E(X(z)) <= high))
        constant = p.supposing(eq(low, high)).have(p.goal)
        q = p.supposing(low < high)
        convex = lemmas.convexity.at(c=_share(X(z)), x=s * (m - high), y=s * (m - low))
        spread_out = q.calc(generating).le(_chord(one.E(X(z))), by=convex).eq(_chord(m))
        return [constant, spread_out.le(_HOEFFDING, by=chord)]

    @theorem(
        f"hoeffding.relative{suffix}",
        title=f"Its lower-tail form, for a function of {of_what} between 0 and 1",
        given=[*has_mean, forall(z, (0 <= X(z)) & (X(z) <= 1)), s >= 0],
        claim=generating <= exp(s**2 * m / 2),
        example=example,
    )
    def relative(p: Proof) -> Lemma:
        slope = s**2 / 2 - s
        below = p.have(exp(-(s * X(z))) <= 1 + slope * X(z), by=quadratic)
        return (
            p.calc(generating)
            .eq(exp(s * m) * one.E(exp(-(s * X(z)))))
            .le(exp(s * m) * (1 + slope * one.E(X(z))), by=below)
            .le(exp(s * m) * exp(slope * m), by=rules.exp_tangent.at(x=slope * m))
            .eq(exp(s**2 * m / 2))
        )

    return lemma, relative


lemma, relative = _for_samples_of(POINT, "", "a sample")
lemma_for_index, relative_for_index = _for_samples_of(INTEGER, "_for_index", "a random index")


def product(p: Proof, one: Draw, path: Term, exponent: Term, bound: Term, by: Any) -> Lemma:
    """Generating functions multiply: at each recent lag i, the reasons put E exp(exponent) over
    the draw `one` below exp(bound), and the path has a draw of its own for each lag."""
    each, term = one.E(exp(exponent)), function(one.sample, exponent)
    values = {"laws": function(i, one.law), "T": function(i, term), "m": 0, "n": n - 1}
    factors = p.use(rules.independent_product.at(values))
    in_logs = p.supposing(*RECENT).calc(log(each)).le(log(exp(bound)), by=[*by, factors]).eq(bound)
    return (
        p.calc(Draw(path, independent(i, one.law)).E(exp(recent_sum(term(path(i))))))
        .eq(exp(recent_sum(log(each))), by=factors)
        .le(exp(recent_sum(bound)), by=in_logs)
    )
