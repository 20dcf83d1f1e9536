"""Handing a method the same goal in another form."""

import itertools
from collections.abc import Sequence
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import exp, iff, log
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import lemmas, polynomials, prover
from vcforget.tactics.context import Context, StuckError, Tactic
from vcforget.tactics.loop import first_of
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.screening import looks_false

_GROWING = ("exp", "pow", "factorial")
_ELEMENTARY = ("exp", "log", "pow", "sqrt", "e", "pi", "cosh", "sinh", "tanh")


def larger(goal: Term, left: Term, right: Term | int = 0) -> Term:
    """The claim that the left is larger, strictly if the goal is strict."""
    return left > right if goal.op in ("lt", "gt") else left >= right


def positive(context: Context, t: Term) -> Term:
    """Whichever of t and −t may be positive."""
    return -t if looks_false(context, t > 0) else t


def scaled(context: Context, goal: Term, new: Term, size: Term) -> list[Fact]:
    """Why two comparisons agree, if the gap of the first is `size` times that of the second."""
    gap, sign = prover.gap(new), prover.side_condition(context, size > 0)
    same = Normaliser(context, prover.side_condition).identity(prover.gap(goal), gap * size)
    return [context.conclude(iff(goal, new), sign, lemmas.same_sign(x=gap, y=size), *same)]


def cancelled(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """An inequality as one quotient against 0. Derivatives would otherwise grow without end."""
    try:
        gap = polynomials.canonical(prover.gap(goal))
        same = Normaliser(context, prover.side_condition).identity(prover.gap(goal), gap)
    except StuckError:
        return rest(context, goal, hints)
    return context.conclude(goal, rest(context, larger(goal, gap), hints), *same)


def cleared(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """An inequality times its denominator. Each divisor is one more dimension to z3."""
    if goal.op not in INEQUALITIES:
        return rest(context, goal, hints)
    try:
        top, bottom = polynomials.fraction(gap := prover.gap(goal))
        if looks_false(context, bottom > 0):
            top, bottom = -top, -bottom
        reasons = [prover.side_condition(context, bottom > 0), lemmas.same_sign(x=top, y=bottom)]
        reasons += Normaliser(context, prover.side_condition).identity(gap, top / bottom)
    except StuckError:
        return rest(context, goal, hints)
    return context.conclude(goal, rest(context, larger(goal, top), hints), *reasons)


def normalised(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The same after its atoms are normalised, so that those that cancel are gone."""
    simpler, reasons = Normaliser(context, prover.side_condition).normalise(goal)
    return context.conclude(goal, cancelled(context, simpler, hints, rest=rest), *reasons)


def solved_for(context: Context, goal: Term, part: Term) -> tuple[Term, list[Fact]]:
    """An inequality that is linear in this part, with that alone on one side."""
    size, remainder = polynomials.linear(prover.gap(goal), part)
    bound, by = polynomials.factored(-remainder / size), positive(context, size)
    new = larger(goal, part, bound) if by is size else larger(goal, bound, part)
    return new, scaled(context, goal, new, by)


def by_logarithms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A gap that is one multiple of powers less another, wherever its terms stand."""
    found = polynomials.unknowns(prover.gap(goal)) if goal.op in INEQUALITIES else []
    powers = [part for part in found if part.op in _GROWING and part.free]
    if not powers or len(groups := polynomials.grouped(prover.gap(goal), powers)) != 2:
        raise context.stuck(goal)
    groups.sort(key=lambda group: looks_false(context, group[0] > 0))
    (size, first), (other, second) = groups
    sides = size * first, polynomials.factored(-other) * second
    reasons = [prover.side_condition(context, side > 0) for side in sides]
    reasons += scaled(context, goal, larger(goal, *sides), term(1))
    shown = normalised(context, larger(goal, *map(log, sides)), hints, rest=rest)
    return context.conclude(goal, shown, lemmas.log_order(x=sides[0], y=sides[1]), *reasons)


def by_exponentials(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Solve for a logarithm and undo it, if there are only logarithms or it hides a sum's like."""
    found = polynomials.unknowns(prover.gap(goal)) if goal.op in INEQUALITIES else []
    logs = [part for part in found if part.op == "log" and part.free]
    hiding = [part for part in logs if any(a.op not in _ELEMENTARY for a in atoms(part))]
    if not (hiding or (logs and all(part in logs or not part.free for part in found))):
        raise context.stuck(goal)
    solved, reasons = solved_for(context, goal, part := (hiding or logs)[0])
    inverse = lemmas.axiom("exp_log", x=part.args[0])
    sides = (part.args[0] if side is part else exp(side) for side in solved.args)
    new, why = Normaliser(context, prover.side_condition).normalise(Term(solved.op, *sides))
    reasons += [inverse, lemmas.exp_order(x=solved.args[0], y=solved.args[1]), *why]
    shown = rest(context, new, hints), rest(context, inverse.given[0], hints)
    return context.conclude(goal, *shown, *reasons)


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

    def through(inner: Context, form: Term, told: list[Fact], reasons: list[Fact]) -> Fact:
        return context.conclude(goal, rest(inner, form, told), *reasons)

    return first_of(context, goal, (partial(through, *form) for form in forms))
