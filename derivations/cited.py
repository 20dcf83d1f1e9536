"""The textbook results that are trusted and not proved. None of them is about forgetting."""

from vcforget import proofs
from vcforget.library.sauer import S as sauer_sum
from vcforget.proofs import EULER, Term, citation, eq, exists, forall, indicator, series, summable

from . import arrays
from .arrays import ROWS, STAND_IN, cell_loss, in_every_cell, is_placed, k, listed, place, row_sum
from .general import SEQUENCE, N, a, recent_sum, s, x, y
from .setting import VC_AT_MOST, Pr, growth, one_sample
from .symbols import epsilon, h, i, n, omega, w, z

AGREES = in_every_cell(eq(cell_loss(w), cell_loss(STAND_IN)))

representatives = citation(
    "cited.growth_function",
    title="On N points or fewer, a list as long as the growth function has every pattern",
    given=[n >= 0, forall(i, k(i) >= -1), arrays.CELLS <= N],  # a row may be empty
    claim=exists(listed, place, forall(w, is_placed(growth(N)) & AGREES)),
    source="The definition of the growth function: Vapnik and Chervonenkis (1971).",
)

sauer_shelah = citation(
    "cited.sauer_shelah",
    growth(N) <= sauer_sum(N, h),
    given=[*VC_AT_MOST, N >= 0],
    source="Sauer (1972), On the density of families of sets; Shelah (1972).",
    title="The Sauer–Shelah lemma",
)

mass = proofs.variable("mass", SEQUENCE, "the mass of each cell of row i")
PACKING = EULER * (h + 1) * (2 * EULER / epsilon) ** h


def is_near(member: Term, other: Term, distance: Term, mass: Term = mass) -> Term:
    """They disagree on at most this share of the mass."""
    disagreement = recent_sum(mass(i) * row_sum(abs(cell_loss(member) - cell_loss(other))))
    return disagreement <= distance * recent_sum(mass(i) * (k(i) + 1))


haussler = citation(
    "cited.haussler",
    exists(listed, place, forall(w, is_placed(PACKING) & is_near(w, STAND_IN, epsilon))),
    given=[*VC_AT_MOST, *ROWS, forall(i, mass(i) >= 0), epsilon > 0, epsilon <= 1],
    source="Haussler (1995), Sphere packing numbers for subsets of the Boolean n-cube with "
    "bounded Vapnik–Chervonenkis dimension, Corollary 1.",
    title="Haussler's packing bound: a largest ε-packing, which is an ε-cover, is short",
)

g = proofs.variable("g", (proofs.POINT, proofs.REAL), "a function of one sample")
COEFFICIENTS = (forall(i, a(i) >= 0), summable(a(i), i))
BERRY_ESSEEN_CONSTANT = proofs.number("0.56")

berry_esseen = citation(
    "cited.berry_esseen",
    abs(Pr(series(a(i) * g(omega(i)), i) >= x * s) - proofs.normal_tail(x))
    <= BERRY_ESSEEN_CONSTANT * (series(a(i) ** 3, i) * one_sample.E(abs(g(z)) ** 3) / s**3),
    given=[
        *COEFFICIENTS,
        *(summable(a(i) ** power, i) for power in (2, 3)),
        proofs.bounded(g(z), z),
        eq(one_sample.E(g(z)), 0),
        s > 0,
        eq(s**2, series(a(i) ** 2, i) * one_sample.E(g(z) ** 2)),
    ],
    source="Esseen (1942), with the constant of Shevtsova (2010). It passes from finite sums to "
    "a series because the normal distribution function is continuous.",
    title="The Berry–Esseen theorem for independent terms of different sizes",
)

first, second = (
    proofs.variable(name, (proofs.POINT, proofs.PROPOSITION)) for name in ("first", "second")
)
_FEW_FIRST = series(a(i) * indicator(first(omega(i))), i) <= x
_FEW_SECOND = series(a(i) * indicator(second(omega(i))), i) <= y
_BOTH = one_sample.Pr(first(z) & second(z))

lehmann = citation(
    "cited.lehmann",
    Pr(_FEW_FIRST & _FEW_SECOND) <= Pr(_FEW_FIRST) * Pr(_FEW_SECOND),
    given=[*COEFFICIENTS, _BOTH <= one_sample.Pr(first(z)) * one_sample.Pr(second(z))],
    source="Lehmann (1966), Some concepts of dependence, Theorem 1.",
    title="Negative quadrant dependence survives independent sums",
)
