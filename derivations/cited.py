"""The textbook results that are trusted and not proved. None of them is about forgetting."""

from fractions import Fraction

from vcforget.derivations.general import (
    CELLS,
    N,
    a,
    cell_loss,
    head,
    in_every_cell,
    is_placed,
    k,
    listed,
    place,
    row_sum,
    s,
    x,
    y,
)
from vcforget.derivations.setting import (
    VC_AT_MOST,
    P,
    chance,
    epsilon,
    growth,
    h,
    i,
    n,
    omega,
    sauer_sum,
    w,
    z,
)
from vcforget.kernel.language import (
    E,
    bounded,
    eq,
    exists,
    expect,
    forall,
    indicator,
    normal_tail,
    series,
    summable,
)
from vcforget.kernel.sorts import BOOL, POINT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, variable
from vcforget.proofs.legacy import citation

ARRAY_OF_POINTS = (n >= 0, forall(i, k(i) >= 0))
STAND_IN = listed(place(w))
AGREES = in_every_cell(eq(cell_loss(), cell_loss(STAND_IN)))

representatives = citation(
    "cited.growth_function",
    "On N points or fewer, a list as long as the growth function has every pattern",
    given=[*ARRAY_OF_POINTS, CELLS <= N],
    claim=exists(listed, exists(place, forall(w, is_placed(growth(N)) & AGREES))),
    source="The definition of the growth function: Vapnik and Chervonenkis (1971).",
)

sauer_shelah = citation(
    "cited.sauer_shelah",
    "The Sauer–Shelah lemma",
    given=[*VC_AT_MOST, N >= 0],
    claim=growth(N) <= sauer_sum(N),
    source="Sauer (1972), On the density of families of sets; Shelah (1972).",
)

mass = variable("mass", SEQUENCE)
PACKING = E * (h + 1) * (2 * E / epsilon) ** h


def is_near(member: Term, other: Term, distance: Term) -> Term:
    """They disagree on at most this share of the mass, where each cell of row i has mass(i)."""
    disagreement = head(mass(i) * row_sum(abs(cell_loss(member) - cell_loss(other))))
    return disagreement <= distance * head(mass(i) * (k(i) + 1))


haussler = citation(
    "cited.haussler",
    "Haussler's packing bound: a largest ε-packing, which is an ε-cover, is short",
    given=[*VC_AT_MOST, *ARRAY_OF_POINTS, forall(i, mass(i) >= 0), epsilon > 0, epsilon <= 1],
    claim=exists(
        listed, exists(place, forall(w, is_placed(PACKING) & is_near(w, STAND_IN, epsilon)))
    ),
    source="Haussler (1995), Sphere packing numbers for subsets of the Boolean n-cube with "
    "bounded Vapnik–Chervonenkis dimension, Corollary 1.",
)

g = variable("g", (POINT, REAL))
COEFFICIENTS = (forall(i, a(i) >= 0), summable(a(i), i))
BERRY_ESSEEN_CONSTANT = Fraction(56, 100)

berry_esseen = citation(
    "cited.berry_esseen",
    "The Berry–Esseen theorem for independent terms of different sizes",
    given=[
        *COEFFICIENTS,
        *(summable(a(i) ** power, i) for power in (2, 3)),
        bounded(g(z), z),
        eq(expect(P, z, g(z)), 0),
        s > 0,
        eq(s**2, series(a(i) ** 2, i) * expect(P, z, g(z) ** 2)),
    ],
    claim=abs(chance(series(a(i) * g(omega(i)), i) >= x * s) - normal_tail(x))
    <= BERRY_ESSEEN_CONSTANT * (series(a(i) ** 3, i) * expect(P, z, abs(g(z)) ** 3) / s**3),
    source="Esseen (1942), with the constant of Shevtsova (2010). It passes from finite sums to "
    "a series because the normal distribution function is continuous.",
)

first, second = variable("first", (POINT, BOOL)), variable("second", (POINT, BOOL))
_FEW_FIRST = series(a(i) * indicator(first(omega(i))), i) <= x
_FEW_SECOND = series(a(i) * indicator(second(omega(i))), i) <= y


def _share(event: Term) -> Term:
    return expect(P, z, indicator(event))


lehmann = citation(
    "cited.lehmann",
    "Negative quadrant dependence survives independent sums",
    given=[*COEFFICIENTS, _share(first(z) & second(z)) <= _share(first(z)) * _share(second(z))],
    claim=chance(_FEW_FIRST & _FEW_SECOND) <= chance(_FEW_FIRST) * chance(_FEW_SECOND),
    source="Lehmann (1966), Some concepts of dependence, Theorem 1.",
)
