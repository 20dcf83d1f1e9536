"""`weighted_sum`: the second and fourth moments of a sum of symmetric terms with one law."""

import math

from vcforget.library.independence import redraw, redrawn
from vcforget.library.symbols import SEQUENCE, i, n, omega, one, x, z
from vcforget.proofs import (
    POINT,
    REAL,
    Draw,
    Lemma,
    Proof,
    bounded,
    eq,
    function,
    independent,
    rules,
    section,
    theorem,
    total,
    variable,
)

xi, a = variable("xi", (POINT, REAL), "a function of a sample"), variable("a", SEQUENCE, "weights")
m2, m4 = variable("m_2", meaning="its mean square"), variable("m_4", meaning="its fourth moment")
E = Draw(omega, independent(i, one.law)).E
MOMENTS = (
    *(eq(one.E(xi(z) ** k), mean) for k, mean in ((2, m2), (3, 0), (4, m4))),
    eq(one.E(xi(z)), 0),
)
SUM, SQUARES, FOURTHS = (total(t, i, 0, n - 1) for t in (a(i) * xi(omega(i)), a(i) ** 2, a(i) ** 4))

_NEXT = SUM + a(n) * xi(omega(n))
_SECOND = function(x, x**2 + a(n) ** 2 * m2)
_FOURTH = function(x, x**4 + 6 * a(n) ** 2 * m2 * x**2 + a(n) ** 4 * m4)
_EXAMPLE = {xi: function(z, 0), m2: 0, m4: 0, a: [1], n: 1}

with section(given=[bounded(xi(z), z), *MOMENTS, n >= 0], example=_EXAMPLE):

    @theorem(
        "moments.one_more", eq(E(_NEXT**2), E(_SECOND(SUM))) & eq(E(_NEXT**4), E(_FOURTH(SUM)))
    )
    def one_more(p: Proof) -> None:
        """What one more independent term adds to the moments"""
        same = p.have(eq(redrawn(_NEXT, n), SUM + a(n) * xi(z)))
        for power, mean in ((2, _SECOND), (4, _FOURTH)):
            c = [math.comb(power, k) * x ** (power - k) * a(n) ** k for k in range(power + 1)]
            higher = (c[k] * one.E(xi(z) ** k) for k in range(2, power + 1))
            opened = sum(higher, c[0] + c[1] * one.E(xi(z)))
            last = p.calc(one.E((x + a(n) * xi(z)) ** power)).eq(opened).eq(mean(x))
            whole = p.calc(E(_NEXT**power)).eq(E(one.E(redrawn(_NEXT, n) ** power)), by=redraw)
            whole.eq(E(one.E((SUM + a(n) * xi(z)) ** power)), by=same).eq(E(mean(SUM)), by=last)

    _KURTOSIS = 3 * (m2 * SQUARES) ** 2 + (m4 - 3 * m2**2) * FOURTHS

    @theorem("moments.weighted_sum", eq(E(SUM**2), m2 * SQUARES) & eq(E(SUM**4), _KURTOSIS))
    def weighted_sum(p: Proof) -> Lemma:
        """The second and fourth moments of a weighted sum"""
        up_to, squares, fourths = (function(n, t) for t in (SUM, SQUARES, FOURTHS))
        empty = p.have(eq(up_to(0), 0), by=rules.sum_empty)
        base = [p.have(eq(E(up_to(0) ** power), 0), by=empty) for power in (2, 4)]
        base += [p.have(eq(t(0), 0), by=rules.sum_empty) for t in (squares, fourths)]
        longer = p.have(eq(up_to(n + 1), _NEXT), by=rules.sum_next)
        second, fourth = (p.calc(E(up_to(n + 1) ** k)).eq(E(_NEXT**k), by=longer) for k in (2, 4))
        opened = E(SUM**4) + 6 * a(n) ** 2 * m2 * E(SUM**2) + a(n) ** 4 * m4
        step = [
            second.eq(E(_SECOND(SUM)), by=one_more).eq(E(SUM**2) + a(n) ** 2 * m2),
            fourth.eq(E(_FOURTH(SUM)), by=one_more).eq(opened),
            p.have(eq(squares(n + 1), SQUARES + a(n) ** 2), by=rules.sum_next),
            p.have(eq(fourths(n + 1), FOURTHS + a(n) ** 4), by=rules.sum_next),
        ]
        return p.induction(p.goal, on=n, start=0, base=base, step=step)
