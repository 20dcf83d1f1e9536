"""z3's models. It sees exp and log as unknowns, so a model is only a suggestion."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import z3

from vcforget.kernel import solver
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator, Values
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, implies, unfold
from vcforget.kernel.terms import Term
from vcforget.tactics.context import Context

_MAX_DIGITS = 2000
_CHEAP_EFFORT = 12_000  # each unit of z3's effort takes longer as its numbers grow


def exact(
    context: Context, sought: Term, known: Sequence[Fact], unknowns: Sequence[Term], effort: int
) -> dict[Term, z3.ExprRef] | None:
    """Rational or algebraic values for variables and atoms, or None if z3 says there are none."""
    told = [implies(all_of(*fact.given), fact.claim) for fact in known]
    context.budget.spend(2 + len(told) // 8)
    with context.expecting(~sought, RefusedError):  # it may be too large
        problem = solver.Problem([*context.given, sought, *told, *(eq(t, t) for t in unknowns)])
    with context.expecting(~sought, RefusedError):  # or take too long
        answer = solver.checked(search := solver.prepared(problem.text, effort))
    context.budget.spend((search.statistics().get_key_value("rlimit count") / _CHEAP_EFFORT) ** 3)
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise context.stuck(~sought)
    model = search.model()
    return {t: model.eval(z3.Real(problem.names[t], search.ctx), True) for t in unknowns}


def approximate(
    context: Context, sought: Term, known: Sequence[Fact], unknowns: Sequence[Term], effort: int
) -> dict[Term, Fraction] | None:
    found = exact(context, sought, known, [t for t in unknowns if unfold(t) == t], effort)
    try:
        return None if found is None else {t: fraction(number) for t, number in found.items()}
    except RefusedError:
        raise context.stuck(~sought) from None


def fraction(number: z3.ExprRef) -> Fraction:
    text = (number if z3.is_rational_value(number) else number.approx(80)).as_string()
    if len(text) > _MAX_DIGITS:
        raise RefusedError("a very long number")
    return Fraction(text)


class _Believing(Evaluator):
    """Takes the model's word for the value of each atom."""

    def _compute(self, t: Term, values: Values) -> Any:
        return values[t] if t in values else super()._compute(t, values)


def value(t: Term, model: Mapping[Term, Fraction]) -> Any:
    return _Believing().value(t, {part: Enclosure.of(number) for part, number in model.items()})
