"""Sauer's sum S(n, h) of binomial coefficients: `pascal`, `by_power` and `chernoff`."""

from typing import Any

from vcforget.library.functions import bernoulli
from vcforget.library.sums import pascal_induction
from vcforget.library.symbols import j, k, m, n, x
from vcforget.proofs import (
    INTEGER,
    Lemma,
    Proof,
    Term,
    binomial,
    define,
    eq,
    exp,
    factorial,
    function,
    log,
    number,
    rules,
    section,
    theorem,
    total,
    variable,
)

h = variable("h", INTEGER, "a dimension")
S = define("S", function(n, h, total(binomial(n, j), j, 0, h)), "Sauer's sum")


def power_bound(points: Term | int, dimension: Term | int = h) -> Term:
    return number(points) ** dimension / factorial(dimension)


@theorem("sauer.first_column", eq(S(n, 0), 1), given=n >= 0)
def first_column(p: Proof) -> Lemma:
    """S in dimension 0"""
    return p.calc(S(n, 0)).eq(binomial(n, 0)).eq(1)


@theorem("sauer.first_row", eq(S(0, h), 1), given=h >= 0)
def first_row(p: Proof) -> Lemma:
    """S on no points"""
    return p.induction(p.goal, on=h, start=0, step=rules.sum_next)


@theorem(
    "sauer.step",
    power_bound(x, h + 1) + power_bound(x) <= power_bound(x + 1, h + 1),
    given=[x > 0, h >= 0],
)
def power_step(p: Proof) -> list[Lemma]:
    """Pascal's rule for xʰ/h!"""
    return [rules.power_next, rules.factorial_next, bernoulli]


factorial_bound = theorem(
    "growth.factorial", power_bound(h + 1) >= 1, given=h >= 0, title="h! is at most hʰ"
)


def by_pascal(p: Proof, claim: Term, edges: Any = (), step: Any = ()) -> Lemma:
    """A claim about S(n, h), by reasons for its edges and for carrying it to S(m + 1, k + 1)."""
    holds = function(n, h, claim)
    top = p.supposing(k >= 0).have(holds(0, k), by=[first_row, *edges])
    side = p.supposing(m >= 0).have(holds(m, 0), by=[first_column, *edges])
    q = p.supposing(m >= 0, k >= 0, holds(m, k), holds(m, k + 1))
    onwards = q.have(holds(m + 1, k + 1), by=[pascal, *step])
    return p.have(claim, by=[pascal_induction.at(holds=holds, j=h), top, side, onwards])


with section(given=[n >= 0, h >= 0]):

    @theorem("sauer.pascal", eq(S(n + 1, h + 1), S(n, h + 1) + S(n, h)))
    def pascal(p: Proof) -> Lemma:
        """S follows Pascal's rule"""
        base = [rules.sum_next, first_column, first_column.at(n=n + 1), rules.pascal.at(k=0)]
        step = [rules.sum_next, rules.pascal.at(k=h + 1)]
        return p.induction(p.goal, on=h, start=0, base=base, step=step)

    @theorem("sauer.all_subsets", S(n, h) <= 2**n)
    def all_subsets(p: Proof) -> Lemma:
        """S is at most 2ⁿ"""
        return by_pascal(p, p.goal, step=[rules.power_next])

    @theorem("growth.sauer", S(n, h) <= power_bound(n + h + 1))
    def by_power(p: Proof) -> Lemma:
        """A bound on Sauer's sum that holds for every n and h"""
        order = rules.log_order
        q = p.supposing(m >= 0, k >= 0)
        rises = q.have(power_bound(m + k + 1, k) <= power_bound(m + k + 2, k), by=order)
        step = [rises, power_step]
        return by_pascal(p, p.goal, edges=[factorial_bound], step=step)

    @theorem("sauer.chernoff", S(n, h) <= exp(log(1 + 1 / x) * n) * x**h, given=x >= 1)
    def chernoff(p: Proof) -> None:
        """Chernoff's bound on Sauer's sum"""
        by_pascal(p, S(n, h) <= (1 + 1 / x) ** n * x**h, step=[rules.power_next])
        p.have(eq((1 + 1 / x) ** n, exp(log(1 + 1 / x) * n)))
