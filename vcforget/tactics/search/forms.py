"""Handing a method the same goal in another form."""

import itertools
from collections.abc import Sequence

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import iff
from vcforget.kernel.terms import Term
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import lemma, x, y
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.screening import looks_false


def cancelled(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """An inequality as one quotient against 0. Derivatives would otherwise grow without end."""
    try:
        gap = polynomials.canonical(prover.gap(goal))
        same = Normaliser(context, prover.side_condition).identity(prover.gap(goal), gap)
    except (StuckError, RefusedError, sympy_bridge.UntranslatableError):
        return rest(context, goal, hints)
    return context.conclude(goal, rest(context, against_zero(goal, gap), hints), *same)


def cleared(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """An inequality times its denominator. Each divisor is one more dimension to z3."""
    try:
        if goal.op not in INEQUALITIES:
            raise context.stuck(goal)
        gap = prover.gap(goal)
        top, bottom = polynomials.fraction(gap)
        if looks_false(context, bottom > 0):
            top, bottom = -top, -bottom
        reasons = [prover.side_condition(context, bottom > 0), quotient_sign(x=top, y=bottom)]
        reasons += Normaliser(context, prover.side_condition).identity(gap, top / bottom)
    except (StuckError, RefusedError, sympy_bridge.UntranslatableError):
        return rest(context, goal, hints)
    return context.conclude(goal, rest(context, against_zero(goal, top), hints), *reasons)


def divided(context: Context, goal: Term, hints: Sequence[Fact], by: Term, rest: Tactic) -> Fact:
    gap, by = prover.gap(goal), -by if looks_false(context, by > 0) else by
    positive = prover.side_condition(context, by > 0)
    shown = rest(context, against_zero(goal, gap / by), hints)
    return context.conclude(goal, shown, positive, quotient_sign(x=gap, y=by))


def with_power_alone(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The inequality solved for its one power with a variable exponent, ready for logarithms."""
    powers = [atom for atom in atoms(goal) if atom.op == "pow" and atom.args[1].free]
    if len(powers) != 1 or goal.op not in INEQUALITIES or powers[0] in goal.args:
        raise context.stuck(goal)
    if prover.take_logarithms(context, goal)[0] != goal:
        raise context.stuck(goal)
    power, gap, relation = powers[0], prover.gap(goal), against_zero(goal, x).op
    try:
        size = polynomials.leading_coefficient(gap, power)
        other = polynomials.canonical(power - gap / size)
        sides = (other, power) if looks_false(context, size > 0) else (power, other)
        by = -size if sides[0] is other else size
        if power in atoms(other):
            raise context.stuck(goal)
        same = Normaliser(context, prover.side_condition).identity(gap / by, sides[0] - sides[1])
    except (RefusedError, sympy_bridge.UntranslatableError):
        raise context.stuck(goal) from None
    reasons = [prover.side_condition(context, by > 0), quotient_sign(x=gap, y=by), *same]
    return context.conclude(goal, rest(context, Term(relation, *sides), hints), *reasons)


def against_zero(goal: Term, gap: Term) -> Term:
    return gap > 0 if goal.op in ("lt", "gt") else gap >= 0


@lemma(y > 0, claim=iff(x / y > 0, x > 0) & iff(x / y < 0, x < 0))
def quotient_sign() -> list[Fact]:
    return []


def normalised(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The same after its atoms are normalised, so that those that cancel are gone."""
    simpler, reasons = Normaliser(context, prover.side_condition).normalise(goal)
    return context.conclude(goal, cancelled(context, simpler, hints, rest=rest), *reasons)


def _weight(goal: Term) -> int:
    return sum({"pow": 20, "exp": 11}.get(atom.op, 10) for atom in atoms(goal))


def in_each(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The goal as it stands, normalised, and with logarithms taken: the simplest first."""
    forms = [(context, goal, list(hints), []), *prover.normal_forms(context, goal, hints)]
    inner, last, _, reasons = forms[-1]
    if len(forms) > 2:  # under a logarithm, a sum of exponentials may have a common factor
        for again in itertools.islice(prover.normal_forms(inner, last, ()), 1):
            if _weight(again[1]) < _weight(last):
                forms[-1] = (*again[:3], [*reasons, *again[3]])
    forms.sort(key=lambda form: _weight(form[1]))
    for place, (inner, new_goal, new_hints, reasons) in enumerate(forms):
        try:
            with context.rationed(goal, context.budget.left * 3 / (2 + len(forms) - place)):
                return context.conclude(goal, rest(inner, new_goal, new_hints), *reasons)
        except StuckError:
            continue
    raise context.stuck(goal)
