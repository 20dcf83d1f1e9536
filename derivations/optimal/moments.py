"""The second and fourth moments of a weighted sum of independent terms, one term at a time."""

import math

from vcforget import library
from vcforget.derivations.general import a, recent_sum, x
from vcforget.derivations.setting import TYPICAL, E, i, n, omega, one_sample, z
from vcforget.proofs import (
    POINT,
    REAL,
    Lemma,
    Proof,
    Term,
    bounded,
    eq,
    function,
    if_else,
    rules,
    substitute,
    theorem,
    variable,
)

xi = variable("xi", (POINT, REAL), "a function of a sample")
m2, m4 = variable("m_2", meaning="its mean square"), variable("m_4", meaning="its fourth moment")
MOMENTS = (
    bounded(xi(z), z),
    *(eq(one_sample.E(xi(z) ** power), mean) for power, mean in ((2, m2), (3, 0), (4, m4))),
    eq(one_sample.E(xi(z)), 0),
)
SUM = recent_sum(a(i) * xi(omega(i)))
SQUARES, FOURTHS = recent_sum(a(i) ** 2), recent_sum(a(i) ** 4)
_EXAMPLE = TYPICAL.at({xi: function(z, 0), m2: 0, m4: 0, a: function(i, 1)})
_NEXT = SUM + a(n) * xi(omega(n))
_SECOND = function(x, x**2 + a(n) ** 2 * m2)
_FOURTH = function(x, x**4 + 6 * a(n) ** 2 * m2 * x**2 + a(n) ** 4 * m4)


@theorem(
    "moments.one_more",
    title="What one more independent term adds to the moments",
    given=[*MOMENTS, n >= 0],
    claim=eq(E(_NEXT**2), E(_SECOND(SUM))) & eq(E(_NEXT**4), E(_FOURTH(SUM))),
    example=_EXAMPLE,
)
def one_more(p: Proof) -> list[Lemma]:
    redrawn = substitute(_NEXT, {omega: function(i, if_else(eq(i, n), z, omega(i)))})
    same = p.have(eq(redrawn, SUM + a(n) * xi(z)))
    lines: list[Lemma] = []
    for power, mean in ((2, _SECOND), (4, _FOURTH)):
        coefficients = [
            math.comb(power, k) * x ** (power - k) * a(n) ** k for k in range(power + 1)
        ]
        opened = sum(
            (c * one_sample.E(xi(z) ** k) for k, c in enumerate(coefficients) if k > 1),
            coefficients[0] + coefficients[1] * one_sample.E(xi(z)),
        )
        last = p.calc(one_sample.E((x + a(n) * xi(z)) ** power)).eq(opened).eq(mean(x))
        lines.append(
            p.calc(E(_NEXT**power))
            .eq(E(one_sample.E(redrawn**power)), by=library.redraw)
            .eq(E(one_sample.E((SUM + a(n) * xi(z)) ** power)), by=same)
            .eq(E(mean(SUM)), by=last)
        )
    return lines


@theorem(
    "moments.weighted_sum",
    title="The second and fourth moments of a weighted sum",
    given=[*MOMENTS, n >= 0],
    claim=eq(E(SUM**2), m2 * SQUARES)
    & eq(E(SUM**4), 3 * (m2 * SQUARES) ** 2 + (m4 - 3 * m2**2) * FOURTHS),
    example=_EXAMPLE,
)
def weighted_sum(p: Proof) -> Lemma:
    def at(t: Term, count: Term | int) -> Term:
        return substitute(t, {n: count})

    empty = p.have(eq(at(SUM, 0), 0), by=rules.sum_empty)
    base = [p.have(eq(E(at(SUM, 0) ** power), 0), by=empty) for power in (2, 4)]
    base += [p.have(eq(at(t, 0), 0), by=rules.sum_empty) for t in (SQUARES, FOURTHS)]
    longer = p.have(eq(at(SUM, n + 1), _NEXT), by=rules.sum_next)
    step = [
        p.calc(E(at(SUM, n + 1) ** 2))
        .eq(E(_NEXT**2), by=longer)
        .eq(E(_SECOND(SUM)), by=one_more)
        .eq(E(SUM**2) + a(n) ** 2 * m2),
        p.calc(E(at(SUM, n + 1) ** 4))
        .eq(E(_NEXT**4), by=longer)
        .eq(E(_FOURTH(SUM)), by=one_more)
        .eq(E(SUM**4) + 6 * a(n) ** 2 * m2 * E(SUM**2) + a(n) ** 4 * m4),
        p.have(eq(at(SQUARES, n + 1), SQUARES + a(n) ** 2), by=rules.sum_next),
        p.have(eq(at(FOURTHS, n + 1), FOURTHS + a(n) ** 4), by=rules.sum_next),
    ]
    return p.induction(p.goal, on=n, start=0, base=base, step=step)
