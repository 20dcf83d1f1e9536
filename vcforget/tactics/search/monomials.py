"""Inequalities between products of powers, whose logarithms are linear."""

from collections.abc import Sequence
from contextlib import suppress

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import log
from vcforget.kernel.terms import Term, term
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import lemma, log_concave, log_order, product_sign, u, x, y
from vcforget.tactics.neighbours import GIVING_UP
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import forms

_MAX_MEANT = 6  # terms of a mean


def as_two_products(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A gap that is one multiple of powers less another, by the logarithms of the two."""
    powers = [atom for atom in atoms(goal) if atom.op in ("pow", "exp") and atom.free]
    if len(powers) < 2 or goal.op not in INEQUALITIES:
        raise context.stuck(goal)
    try:
        gap = prover.gap(goal)
        groups = polynomials.grouped(gap, powers)
        if len(groups) != 2:
            raise context.stuck(goal)
        (size, first), (other, second) = groups[
            :: -1 if looks_false(context, groups[0][0] > 0) else 1
        ]
        sides = size * first, polynomials.factored(-other) * second
        same = Normaliser(context, prover.side_condition).identity(gap, sides[0] - sides[1])
    except (RefusedError, sympy_bridge.UntranslatableError):
        raise context.stuck(goal) from None
    logarithmic, reasons = prover.take_logarithms(
        context, Term(forms.against_zero(goal, x).op, *sides)
    )
    if not reasons:
        raise context.stuck(goal)
    shown = forms.normalised(context, logarithmic, hints, rest=_of_logarithms)
    return context.conclude(goal, shown, *reasons, *same)


def _of_logarithms(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    with suppress(StuckError):
        return prover.by_factors(context, goal, hints, _recombined)
    return prover.comparison(context, goal, hints)


def _recombined(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """Whole multiples of logarithms, as the logarithms of two products."""
    found, sides = atoms(goal), [term(1), term(1)]
    if not found or any(atom.op != "log" for atom in found):
        raise context.stuck(goal)
    for size, atom in polynomials.grouped(prover.gap(goal), found):
        if atom not in found or (count := rational(size)) not in range(-8, 9):
            raise context.stuck(goal)
        assert count is not None
        sides[count < 0] *= atom.args[0] ** abs(count)
    normaliser = Normaliser(context, prover.side_condition)
    reasons = [prover.side_condition(context, side > 0) for side in sides]
    reasons += normaliser.normalise(log(sides[0]) - log(sides[1]))[1]
    ordered = prover.comparison(context, Term(goal.op, *sides), hints)
    return context.conclude(goal, ordered, log_order(x=sides[0], y=sides[1]), *reasons)


def by_mean(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """Weighted AM-GM: a gap with one negative term, at which log has its tangent."""
    powers = [atom for atom in atoms(goal) if atom.op in ("pow", "sqrt") and atom.free]
    if not powers or goal.op not in ("le", "ge"):
        raise context.stuck(goal)
    bases = [v for atom in powers for v in atom.args[0].free]
    with suppress(*GIVING_UP):
        gap, normaliser = prover.gap(goal), Normaliser(context, prover.side_condition)
        groups = polynomials.grouped(gap, [*dict.fromkeys([*powers, *bases])])
        few = groups if 2 < len(groups) <= _MAX_MEANT else []
        negative = [group for group in few if looks_false(context, group[0] >= 0)]
        if len(negative) == 1:
            (left, least), rest = negative[0], [g for g in groups if g != negative[0]]
            rules = [_above_tangent(u=size, x=least, y=t) for size, t in rest]
            reasons = [prover.side_condition(context, p) for rule in rules for p in rule.given]
            slack = sum((size * (1 + log(t) - log(least)) for size, t in rest), left)
            shown = forms.normalised(context, slack >= 0, hints, rest=prover.comparison)
            whole = sum((rule.claim.args[0] for rule in rules), least * slack)
            reasons += [*normaliser.identity(gap, whole), product_sign(x=least, y=slack)]
            return context.conclude(goal, shown, *rules, *reasons)
    raise context.stuck(goal)


@lemma(u >= 0, x > 0, y > 0, claim=u * (y - x * (1 + log(y) - log(x))) >= 0)
def _above_tangent() -> list[Fact]:
    return [log_concave()]
