"""An inequality whose gap falls for ever, and is not negative in the limit."""

from collections.abc import Sequence
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function
from vcforget.kernel.terms import Term, variable
from vcforget.tactics import analysis, prover
from vcforget.tactics.calculus import values
from vcforget.tactics.context import Context, Tactic
from vcforget.tactics.loop import first_of
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import forms, slopes

_FAR = 10**6


def from_infinity(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    def falling(x: Term) -> Fact:
        f, far = function(x, -prover.gap(goal)), context.fresh(variable("x°"), goal)
        slope = analysis.slope(context, f(x), x)[0]
        if not looks_false(context, x <= _FAR) or looks_false(context, slope >= 0):
            raise context.stuck(goal)
        limits, strictly = values.limits_in(context, far), goal.op in ("lt", "gt")
        limits.of(f(far))
        by = partial(slopes.moved, x=x, rest=partial(forms.cancelled, rest=rest))
        rise = partial(analysis.increasing, f=f, strictly=strictly, slope_by=by)
        later = limits.later(x + 1 <= far)
        onwards = rise(context.supposing(later.claim), low=x + 1, high=far)
        passed = limits.in_the_limit(limits.follows(f(far) >= f(x + 1), [], onwards, later))
        shown = rise(context, low=x, high=x + 1), rest(context, passed.claim.args[0] <= 0, ())
        return context.conclude(goal, passed, *shown)

    return first_of(context, goal, (partial(falling, x) for x in slopes.varying(goal)))
