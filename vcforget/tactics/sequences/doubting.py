"""Quick signs that a claim about numbers is false. Most that the search for sequences tries are."""

from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute
from vcforget.syntax.matching import atoms
from vcforget.tactics import instances, screening
from vcforget.tactics.context import QUICK, Context, StuckError
from vcforget.tactics.reals import models
from vcforget.tactics.witnesses import climbing


def has_model(context: Context, goal: Term) -> bool:
    """z3 often finds a counterexample where many hypotheses leave a blind search no room."""
    failure = all_of(*context.given, ~goal)
    signs = [*instances.signs(atoms(failure))]
    try:
        model = models.approximate(context, ~goal, signs, failure.free, QUICK)
    except StuckError:
        return False
    if model is None or any(model[v].denominator != 1 for v in model if v.sort == INT):
        return False
    return screening.truth(failure, model, context.budget) is True


def fails_somewhere(context: Context, goal: Term) -> bool:
    failure = all_of(*context.given, ~goal)
    points = climbing.points(context.given, ~goal, context.budget, work=1, plainly=False)
    return any(screening.truth(substitute(failure, point), {}) for point in points)
