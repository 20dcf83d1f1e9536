"""Inequalities between sums of monomials."""

import itertools
from collections.abc import Sequence

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, log
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.lemmas import lemma, log_concave, product_sign, u, x, y
from vcforget.tactics.reals import forms, ranges
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.screening import looks_false

_MAX_MEANT, _MAX_ADDENDS = 6, 130  # terms of a mean, and of a polynomial
_MAX_ORDERED = 4  # variables, since each order of them is a case


def by_terms(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A gap that is multiplied out into a sum of terms, none of them negative."""
    gap = prover.gap(goal) if goal.op in INEQUALITIES else term(0)
    groups = polynomials.grouped(gap, found) if (found := polynomials.unknowns(gap)) else []
    if not 1 < len(groups) <= _MAX_ADDENDS or any(size.free for size, _ in groups):
        raise context.stuck(goal)
    addends = [size * monomial for size, monomial in groups]
    reasons = [prover.side_condition(context, t >= 0) for t in addends]
    reasons += Normaliser(context, prover.side_condition).identity(gap, sum(addends, term(0)))
    for t in addends if goal.op in ("lt", "gt") else ():
        if (strict := attempt(prover.side_condition, context, t > 0)) is not None:
            return context.conclude(goal, *reasons, strict)
    return context.conclude(goal, *reasons)


def by_differences(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A polynomial in variables that are not negative. In each order of them, it is written in the
    least and the steps from one to the next, and then has no negative coefficient."""
    xs = goal.free
    if goal.op not in INEQUALITIES or atoms(goal) or not 0 < len(xs) <= _MAX_ORDERED:
        raise context.stuck(goal)
    if not ranges.follows(context, all_of(*(v >= 0 for v in xs))):
        raise context.stuck(goal)
    steps, cases = [variable(f"step{k}°") for k in range(len(xs))], []
    for order in itertools.permutations(xs):
        if not ranges.follows(context, ~all_of(*(a < b for a, b in itertools.pairwise(order)))):
            sums = dict(zip(order, itertools.accumulate(steps), strict=True))
            groups = polynomials.grouped(gap := substitute(prover.gap(goal), sums), steps)
            if any((rational(size) or 0) < 0 for size, _ in groups):
                raise context.stuck(goal)
            cases.append((order, polynomials.canonical(gap)))
    least = steps[0] > 0 if ranges.follows(context, all_of(*(v > 0 for v in xs))) else steps[0] >= 0
    inner, reasons = Context((least, *(step >= 0 for step in steps[1:])), context.budget), []
    normaliser = Normaliser(context, prover.side_condition)
    for order, gap in cases:
        differences = (order[0], *(b - a for a, b in itertools.pairwise(order)))
        values = dict(zip(steps, differences, strict=True))
        reasons.append(facts.instantiate(by_terms(inner, forms.larger(goal, gap), ()), values))
        reasons += normaliser.identity(prover.gap(goal), substitute(gap, values))
    return context.conclude(goal, *reasons)


def by_mean(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """Weighted AM-GM: a gap with one negative term, at which log has its tangent."""
    powers = [atom for atom in atoms(goal) if atom.op in ("pow", "sqrt") and atom.free]
    if not powers or goal.op not in ("le", "ge"):
        raise context.stuck(goal)
    gap = prover.gap(goal)
    bases = [v for atom in powers for v in atom.args[0].free if v.sort in (REAL, INT)]
    groups = polynomials.grouped(gap, [*dict.fromkeys([*powers, *bases])])
    few = groups if 2 < len(groups) <= _MAX_MEANT else []
    if len(negative := [group for group in few if looks_false(context, group[0] >= 0)]) != 1:
        raise context.stuck(goal)
    (left, least), others = negative[0], [g for g in groups if g != negative[0]]
    rules = [_above_tangent(u=size, x=least, y=t) for size, t in others]
    reasons = [prover.side_condition(context, p) for rule in rules for p in rule.given]
    slack = sum((size * (1 + log(t) - log(least)) for size, t in others), left)
    shown = forms.normalised(context, slack >= 0, hints, rest=prover.comparison)
    whole = sum((rule.claim.args[0] for rule in rules), least * slack)
    reasons += Normaliser(context, prover.side_condition).identity(gap, whole)
    return context.conclude(goal, shown, product_sign(x=least, y=slack), *rules, *reasons)


@lemma(u >= 0, x > 0, y > 0, claim=u * (y - x * (1 + log(y) - log(x))) >= 0)
def _above_tangent() -> list[Fact]:
    return [log_concave()]
