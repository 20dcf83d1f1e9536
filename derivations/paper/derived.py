"""What SymPy derives from the paper's formulas. Each is a proposal until a step has proved it."""

from dataclasses import dataclass
from functools import cache, cached_property

from vcforget import proofs
from vcforget.proofs import EULER, Term, define, derive, eq, exp, function, log, series, sqrt

from ..general import V, s, x
from ..setting import E, R, R_emp, weight
from ..symbols import alpha, cutoff, delta, h, i, kappa, n, r_emp, w
from .printed import COUNT, EXPONENT, RELATIVE_EXPONENT, SHIFT

closed_form = cache(derive.summed)
TOTAL, SQUARES, CUBES = series(weight(i), i), series(weight(i) ** 2, i), series(weight(i) ** 3, i)
UNNORMALISED, OLDER = series((1 - alpha) ** i, i), series(weight(i), i, n)
VARIANCE = define("Var", function(w, E((R_emp - R) ** 2)), "the variance of the weighted risk")(w)
SPREAD = R * (1 - R)
p_ = proofs.variable("p", meaning="a risk")
B, C, c, risk_value = proofs.variables("B C c R")


def adds_up(body: Term, start: Term | int = 0) -> Term:
    whole = series(body, i, start)
    return proofs.summable(body, i, start) & eq(whole, closed_form(whole))


def variance_factor() -> Term:
    """V, the sum of the squared weights."""
    return closed_form(SQUARES)


@cache
def effective_size() -> Term:
    """So many equally weighted samples have the same variance."""
    size = proofs.variable("size")
    return derive.roots(eq(1 / size, variance_factor()), size)[0]


def mean_lag() -> Term:
    return closed_form(series(i * weight(i), i))


def in_deviations(claim: Term, multiple: Term | int) -> Term:
    """At κ = multiple·√V, the scale on which the central limit theorem speaks."""
    return claim.where({kappa: multiple * sqrt(variance_factor())})


@dataclass(frozen=True)
class Chernoff:
    """The exponent that Markov's inequality gives for each s, and its least value."""

    exponent: Term

    @cached_property
    def best(self) -> Term:
        return derive.roots(eq(derive.slope(self.exponent, s), 0), s)[0]

    @cached_property
    def least(self) -> Term:
        return derive.simplified(self.exponent.where({s: self.best}))

    @cached_property
    def with_forgetting(self) -> Term:
        return derive.simplified(self.least.where({V: variance_factor()}))


ABSOLUTE = Chernoff(s**2 * V / 8 - s * kappa)
RELATIVE = Chernoff(s**2 * V * p_ / 2 - s * (kappa * sqrt(p_)))


@cache
def shifted_roots_of_17() -> list[Term]:
    """Both solutions of (17) = δ for κ′, since SymPy gets nowhere with κ itself."""
    return derive.roots(eq(COUNT * exp(-(EXPONENT * x**2)), delta), x, whole=[COUNT])


def solved_kappa() -> Term:
    return shifted_roots_of_17()[0] + SHIFT


def kappa_at_h() -> Term:
    return solved_kappa().where({cutoff: h})


@cache
def quadratic_root() -> Term:
    """The largest risk that (18) allows at κ² = B."""
    return derive.roots(eq((risk_value - r_emp) ** 2, B * risk_value), risk_value)[0]


@cache
def kappa_squared_for_18() -> Term:
    """Solved from the count of (7) times (18) = δ."""
    capacity = h * log(2 * EULER)
    return derive.roots(eq(capacity - RELATIVE_EXPONENT * B, log(delta)), B, whole=[capacity])[0]


def inverted_18() -> Term:
    return quadratic_root().where({B: kappa_squared_for_18()})
