"""Proving an inequality by putting a bound in place of a sum or a series."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, replace
from vcforget.tactics import binomials, functional_lemmas, polynomials, prover
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import product_sign
from vcforget.tactics.neighbours import GIVING_UP
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import integers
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
            partial(_through, context, claim, atom, side, estimate, rest)
            for claim in _inequalities(goal)
            for atom in [a for a in atoms(claim) if a.op in ("sum", "series", "binomial")][-1:]
            for side in [_side(plain, claim, atom)]
            for estimate in estimator.bounds(atom, side)
            if not looks_false(
                plain, defined(estimate.bound) & replace(claim, atom, estimate.bound)
            )
        )
    for attempt in islice(attempts, _MAX_ATTEMPTS):
        with suppress(*GIVING_UP), context.rationed(goal, context.budget.left * 0.5):
            return context.conclude(goal, attempt())
    raise context.stuck(goal)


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


def _through(
    context: Context, goal: Term, atom: Term, side: str, estimate: Estimate, rest: Tactic
) -> Fact:
    weaker, gap = replace(goal, atom, estimate.bound), prover.gap(goal)
    known = context.conclude(Term(side, atom, estimate.bound), estimate.proof())
    shown = rest(context, weaker, ())
    with suppress(*GIVING_UP):
        size, sign = polynomials.leading_coefficient(gap, atom), 1 if side == "ge" else -1
        rule = product_sign(x=sign * size, y=sign * (atom - estimate.bound))
        same = Normaliser(context, prover.side_condition).identity(
            gap, prover.gap(weaker) + rule.claim.args[0]
        )
        positive = prover.prove(summands.plain(context), rule.given[0])
        return context.conclude(goal, known, shown, rule, *same, positive)
    signs = []
    if atom.op == "binomial":
        signs.append(binomials.sign(n=atom.args[0], k=atom.args[1]))
    with suppress(*GIVING_UP):
        rule = functional_lemmas.sum_term(F=atom.args[0], m=atom.args[1], n=atom.args[-1])
        signs.append(summands.applied(summands.plain(context), rule, prover.prove))
    return prover.prove(context, goal, [known, shown, *signs])
