"""Any finitely many weights meet the general conditions, and so does a sliding window."""

from vcforget import library
from vcforget.derivations.general import WEIGHTS, V, a, risk_at, t, u
from vcforget.derivations.repaired.definitions import EXAMPLE, WEIGHT_CONDITIONS, T, theorem
from vcforget.derivations.setting import i, loss, n, omega, w
from vcforget.proofs import (
    Proof,
    Term,
    eq,
    forall,
    function,
    indicator,
    number,
    substitute,
    summable,
    total,
    variable,
)

Z = variable("Z", meaning="the sum of the weights before they are scaled")
_SCALED = indicator(i < T) * (abs(u(i)) / Z)
SCALED = {a: function(i, _SCALED), n: T, t: number(0)}


def over_history(body: Term) -> Term:
    return total(body, i, 0, T - 1)


@theorem(
    "weights.any_finite",
    title="Any T weights, scaled to sum to 1",
    given=[
        T >= 1,
        Z > 0,
        eq(over_history(abs(u(i))), Z),
        over_history(u(i) ** 2) <= V * Z**2,
        V > 0,
    ],
    claim=substitute(WEIGHT_CONDITIONS, SCALED),
    example=EXAMPLE.at({T: 4, Z: 4}),
)
def any_finite(p: Proof) -> None:
    for each in (_SCALED, _SCALED**2):
        p.use(library.finite_series.at(F=function(i, each), n=T))
    p.calc(over_history(_SCALED)).eq(over_history(abs(u(i))) / Z).eq(1)
    p.calc(over_history(_SCALED**2)).eq(over_history(u(i) ** 2) / Z**2).le(V)
    p.use(library.partial_sum.at(F=function(i, _SCALED), n=T))


_EQUAL = {u: function(i, 1), Z: T, V: 1 / T}
WINDOW = {v: substitute(value, _EQUAL) for v, value in SCALED.items()} | {V: 1 / T}

window = theorem(
    "weights.window",
    title="A sliding window of T samples",
    given=[T >= 1],
    claim=substitute(WEIGHT_CONDITIONS, WINDOW),
    using=any_finite.at(_EQUAL),
)

risks_exist = theorem(
    "weights.risks_exist",
    title="Under the general conditions the weighted risks exist",
    given=WEIGHTS,
    claim=forall(w, summable(a(i) * risk_at(i, w), i))
    & forall(omega, w, summable(a(i) * loss(w, omega(i)), i)),
)
