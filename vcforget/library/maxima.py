"""The largest of finitely many variables: `maximal` and `massart`.

A supremum runs over the members w of a class, and place(w) says which of N variables is w's.
"""

from vcforget.library.generating import hoeffding_lemma
from vcforget.library.independence import exp_sum
from vcforget.library.symbols import (
    IN_RANGE,
    c,
    each,
    every,
    i,
    ith,
    j,
    m,
    n,
    omega,
    one,
    over,
    s,
    z,
)
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    POINT,
    REAL,
    Lemma,
    Proof,
    bounded,
    eq,
    exp,
    forall,
    function,
    implies,
    log,
    number,
    rules,
    sqrt,
    substitute,
    sup,
    theorem,
    total,
    variable,
)

w, place = variable("w", MEMBER), variable("place", (MEMBER, INTEGER), "a member's place in a list")
N = variable("N", INTEGER, "the length of the list")
X = variable("X", (INTEGER, POINT, REAL), "the variables")
_LISTED = (1 <= j) & (j <= N)
_PLACED = forall(w, substitute(_LISTED, {j: place(w)}))
_SMALL = forall(j, implies(_LISTED, one.E(exp(s * X(j, z))) <= exp(c)))


@theorem(
    "probability.maximal",
    one.E(sup(w, X(place(w), z))) <= (log(N) + c) / s,
    given=[bounded(X(j, z), j, z), N >= 1, _PLACED, s > 0, _SMALL],
    title="The mean of the largest, from a bound on each generating function",
)
def maximal(p: Proof) -> Lemma:
    own, scale = X(place(w), z), 1 / (N * exp(c))
    added = total(exp(s * X(j, z)), j, 1, N)
    among = p.have(exp(s * own) <= added, by=[rules.sum_term.at(k=place(w)), _PLACED])
    tangent = (
        p.calc(1 + (s * own - (log(N) + c)))
        .le(exp(s * own - (log(N) + c)), by=rules.exp_tangent)
        .eq(scale * exp(s * own))
        .le(scale * added, by=among)
    )
    means = p.calc(one.E(added)).eq(
        total(one.E(exp(s * X(j, z))), j, 1, N), by=rules.expectation_sum
    )
    means = means.le(total(exp(c), j, 1, N), by=_SMALL).eq(N * exp(c))
    return (
        p.calc(one.E(sup(w, own)))
        .le(one.E((log(N) + c - 1 + scale * added) / s), by=tangent)
        .eq((log(N) + c - 1 + scale * one.E(added)) / s)
        .le((log(N) + c) / s, by=means)
    )


sign = variable("sigma", (POINT, REAL), "a random sign, or any centred variable between −1 and 1")
v, r = variable("v", (INTEGER, INTEGER, REAL), "v(j, i) is entry i of vector j"), variable("r")
_SIGNS = (forall(z, (-1 <= sign(z)) & (sign(z) <= 1)), each(eq(ith.E(sign(z)), 0)))
_SHORT = forall(j, implies(_LISTED, over(v(j, i) ** 2) <= r**2))
_signed = function(j, over(v(j, i) * sign(omega(i))))


@theorem(
    "probability.massart",
    every.E(sup(w, _signed(place(w)))) <= r * sqrt(2 * log(N)),
    given=[m <= n + 1, *_SIGNS, N >= 2, _PLACED, bounded(v(j, i), j, i), _SHORT, r > 0],
    title="Massart's lemma for N vectors of length at most r",
)
def massart(p: Proof) -> Lemma:
    q, entry = p.supposing(_LISTED, s > 0), s * v(j, i)
    one_term = (
        q.supposing(IN_RANGE)
        .calc(ith.E(exp(entry * sign(z))))
        .eq(ith.E(exp(entry * (sign(z) - 0))))
        .le(exp(entry**2 * (number(1) - -1) ** 2 / 8), by=hoeffding_lemma)
        .eq(exp(entry**2 / 2))
    )
    one_vector = (
        q.calc(every.E(exp(s * _signed(j))))
        .eq(every.E(exp(over(entry * sign(omega(i))))))
        .le(exp(over(entry**2 / 2)), by=[exp_sum, one_term])
        .eq(exp(s**2 * over(v(j, i) ** 2) / 2))
        .le(exp(s**2 * r**2 / 2), by=_SHORT)
    )
    largest = p.supposing(s > 0).calc(every.E(sup(w, _signed(place(w)))))
    any_s = largest.le(
        (log(N) + s**2 * r**2 / 2) / s,
        by=[maximal.at(place=place, X=function(j, omega, _signed(j))), one_vector],
    )
    p.have(log(N) > 0)
    return any_s.at(s=sqrt(2 * log(N)) / r)
