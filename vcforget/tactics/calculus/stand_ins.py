"""A statement that can be evaluated, in which to look for a witness to one with calculus in it."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from vcforget.kernel.calculus import slope_at
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import TRUE, all_of, conjuncts
from vcforget.kernel.terms import Term, subterms, term
from vcforget.kernel.verdicts import Statement
from vcforget.tactics.calculus import values
from vcforget.tactics.context import Budget, Context, StuckError, Tactic

_PANELS = 8  # of Simpson's rule
_FAR = 40  # what stands for infinity


class Problem(NamedTuple):
    context: Context  # what a witness should meet
    sought: Term  # and what it should show
    is_exact: bool


def problem(statement: Statement, status: str, budget: Budget, rest: Tactic) -> Problem:
    context = Context(budget=budget).supposing(*statement.hypotheses)
    claims = [*statement.given, statement.claim if status == "refuted" else TRUE]
    exact = [_with_values(context, claim, rest) for claim in claims]
    *given, claim = map(_rough, exact)
    is_exact = all(atom.op == "slope" for atom in values.occurring(*exact))
    if status == "proved" or not (is_exact or statement.variables):
        sought = TRUE
    elif status == "refuted":
        sought = all_of(defined(claim), ~claim)
    else:
        conditions = conjuncts(defined(statement.claim, generous=True))
        sought = ~all_of(*(p if p.op == "forall" else _rough(p) for p in conditions))
    allowed = Statement(tuple(given), TRUE).hypotheses
    return Problem(Context(budget=budget).supposing(*allowed), sought, is_exact)


def _with_values(context: Context, claim: Term, rest: Tactic) -> Term:
    found = [atom for atom in values.occurring(claim) if atom.op != "slope"]
    most = context.budget.left * 0.7
    with suppress(StuckError), context.rationed(claim, most), context.budget.deeper(1, rest):
        return values.with_values(claim, values.all_known(context, found))[0]
    return claim


def _rough(t: Term) -> Term:
    if not any(part.op in values.OPERATIONS for part in subterms(t)):
        return t
    match t.op, [*map(_rough, t.args)]:
        case "slope", [curve, at]:
            with suppress(RefusedError):
                return slope_at(curve, at)[0]
        case "integral", [curve, low, high]:
            parts = [Fraction(k, 2 * _PANELS) for k in range(2 * _PANELS + 1)]
            weights = [1, *[4, 2] * (_PANELS - 1), 4, 1]
            heights = (
                w * curve(low + (high - low) * part) for w, part in zip(weights, parts, strict=True)
            )
            return sum(heights, term(0)) * (high - low) / (6 * _PANELS)
        case "limit", [curve]:
            return curve(_FAR)
        case op, args:
            return Term(op, *args)
    return t
