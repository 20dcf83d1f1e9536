"""Proving an inequality by putting a bound in place of a sum or a series."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, replace
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.lemmas import product_sign
from vcforget.tactics.loop import first_of
from vcforget.tactics.reals import integers, ranges
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences.terms import by_size
from vcforget.tactics.sums import series, summands
from vcforget.tactics.sums.bounds import Estimator
from vcforget.tactics.sums.summands import Estimate

_MAX_ATTEMPTS = 4
_DENIALS = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


def by_estimates(
    context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic, loosely: bool
) -> Fact:
    """`loosely` allows bounds that first change the terms, of which there are many to screen."""
    plain = summands.plain(context)
    estimator = Estimator(plain, lambda inner, claim: rest(inner, claim, ()), loosely)
    if goal.op == "summable":
        attempts = (each.proof for each in estimator.bounds(Term("series", *goal.args), "le"))
    elif goal.op == "not" and (denied := [a for a in atoms(goal) if a.op == "summable"]):
        attempts = (partial(series.divergence, plain, atom, estimator.by) for atom in denied)
    else:
        attempts = (
            partial(through, context, claim, estimate, rest)
            for claim in _inequalities(goal)
            for atom in [a for a in atoms(claim) if a.op in ("sum", "series")][-1:]
            for side in [_side(plain, claim, atom)]
            for estimate in estimator.bounds(atom, side)
            if not looks_false(
                plain, defined(estimate.bound) & replace(claim, atom, estimate.bound)
            )
        )
    return context.conclude(goal, first_of(context, goal, islice(attempts, _MAX_ATTEMPTS)))


def after_first_cases(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    later = partial(by_estimates, rest=rest, loosely=False)
    return integers.after_first_cases(context, goal, hints, rest=later)


def _inequalities(goal: Term) -> list[Term]:
    """Any one of these implies the goal."""
    denied = goal.args[0] if goal.op == "not" else goal
    if (goal.op, denied.op) in (("not", "eq"), ("ne", "ne")):
        return [Term(op, *denied.args) for op in ("lt", "gt")]
    if denied.op not in INEQUALITIES:
        return []
    return [Term(_DENIALS[denied.op], *denied.args) if goal.op == "not" else goal]


def _side(context: Context, goal: Term, atom: Term) -> str:
    """ "le" if the goal needs an upper bound on the atom, and "ge" if a lower one."""
    s = context.fresh(variable("s"), goal)
    gap = replace(prover.gap(goal), atom, s)
    for other in filter(summands.is_sum, atoms(gap)):
        gap = replace(gap, other, term(1))
    falls = substitute(gap, {s: 2}) <= substitute(gap, {s: 1})
    return "ge" if looks_false(context, falls) else "le"


def through(context: Context, goal: Term, estimate: Estimate, rest: Tactic) -> Fact:
    """The goal from the same with the bound in place of the part."""
    known = estimate.proof()
    shown = rest(context, replace(goal, estimate.part, estimate.bound), ())
    ways = (partial(_linearly, estimate), by_size)
    return first_of(context, goal, (partial(way, context, goal, [known, shown]) for way in ways))


def _linearly(estimate: Estimate, context: Context, goal: Term, told: Sequence[Fact]) -> Fact:
    """If the goal is linear in the part, only the sign of its coefficient matters."""
    if (shown := attempt(context.conclude, goal, *told)) is not None:
        return shown
    if goal.op not in INEQUALITIES:
        raise context.stuck(goal)
    gap, change = prover.gap(goal), estimate.part - estimate.bound
    size = polynomials.linear(gap, estimate.part)[0]
    sign = 1 if ranges.follows(context.supposing(told[0].claim), change >= 0) else -1
    rule = product_sign(x=sign * size, y=sign * change)
    weaker = replace(gap, estimate.part, estimate.bound)
    same = Normaliser(context, prover.side_condition).identity(gap, weaker + rule.claim.args[0])
    positive = prover.prove(summands.plain(context), rule.given[0])
    return context.conclude(goal, *told, rule, *same, positive)
