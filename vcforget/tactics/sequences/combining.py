"""Rules for sequences that join a source of facts or of bounds to a way of using them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, implies
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import replace
from vcforget.tactics import prover
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.loop import Rule, Search, first_of, leaf
from vcforget.tactics.sequences import (
    comparing,
    convexity,
    induction,
    instantiating,
    strengthening,
    telescoping,
)
from vcforget.tactics.sequences.comparing import Replacement
from vcforget.tactics.sequences.indices import is_opaque
from vcforget.tactics.sequences.terms import ByTerms, by_terms, expanded

Source = Callable[[Context, Term], Iterable[Fact]]
Bounds = Callable[[Context, Term], Iterable[Replacement]]


def by_supposing(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The rules for sequences look only at hypotheses, so all else that is known becomes one."""
    told = [*hints, *context.known, *instantiating.implied_signs(context)]
    return _supposing(context, goal, told, rest)


def by_invariants(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    return _supposing(context, goal, induction.invariants(context), rest)


def _supposing(context: Context, goal: Term, told: Sequence[Fact], rest: Tactic) -> Fact:
    said = [part for fact in told for part in conjuncts(_said(context, fact))]
    if {*said} <= {*context.given}:
        raise context.stuck(goal)
    inner = Context(context.given, context.budget).supposing(*said)
    return context.conclude(goal, rest(inner, goal, ()), *told)


def _said(context: Context, fact: Fact) -> Term:
    unmet = [p for p in fact.given if p not in context.given]
    return implies(all_of(*unmet), fact.claim) if unmet else fact.claim


def by_both_signs(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    if goal.op not in ("le", "lt") or goal.args[0].op != "abs" or not is_opaque(goal.args[0]):
        raise context.stuck(goal)
    inside, bound = goal.args[0].args[0], goal.args[1]
    sides = (rest(context, Term(goal.op, x, bound), ()) for x in (inside, -inside))
    return context.conclude(goal, *sides)


def _closing(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    ways = (partial(way, context, goal, hints) for way in (induction.step, by_each_term))
    return first_of(context, goal, ways)


def _replacing(
    source: Bounds, context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic
) -> Fact:
    """The goal from one that has a bound in place of one of its parts."""

    def through(old: Term, new: Term, shown: Fact) -> Fact:
        return by_terms(context, goal, [shown, rest(context, replace(goal, old, new), ())])

    return first_of(context, goal, (partial(through, *each) for each in source(context, goal)))


def _with(source: Source, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """The goal from one of the facts that a source finds, or else from all of them."""

    def choices() -> Iterator[list[Fact]]:
        found = []
        for fact in source(context, goal):
            found.append(fact)
            yield [fact]
        if len(found) > 1:
            yield found

    ways = (partial(induction.step, context, goal, chosen) for chosen in choices())
    return first_of(context, goal, ways)


def by_summing(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    def telescoped(fact: Fact, old: Term, new: Term, shown: Fact) -> Fact:
        weaker = by_terms(context, replace(fact.claim, old, new), [fact, shown])
        return induction.step(context, goal, [weaker])

    for fact in comparing.summed_hypotheses(context, goal):
        if (found := attempt(expanded, context, goal, [fact])) is not None:
            return found
        for bound in telescoping.telescoped(context, fact.claim, supposed=True):
            if (found := attempt(telescoped, fact, *bound)) is not None:
                return found
    raise context.stuck(goal)


def by_logarithms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    if not (found := [*convexity.logarithms(context, goal)]):
        raise context.stuck(goal)
    new = goal
    for fact in found:
        new = replace(new, *fact.claim.args)
    inner = context.supposing(*(fact.claim for fact in found))
    return context.conclude(goal, by_terms(inner, goal, [rest(inner, new, ())]), *found)


by_each_term = partial(comparing.termwise, rest=by_terms)
by_cauchy_schwarz = partial(_with, convexity.cauchy_schwarz)
by_jensen = partial(_with, convexity.jensen)
by_jensen_in_logarithms = partial(by_logarithms, rest=by_jensen)
by_solved_recursions = partial(_with, strengthening.solved_recursions)
by_proportions = partial(_with, comparing.proportions)
by_tangent = partial(convexity.by_tangent, rest=by_each_term)
by_telescoping = partial(_replacing, telescoping.telescoped, rest=_closing)
by_splitting = partial(_replacing, convexity.split_by_cauchy_schwarz, rest=by_terms)
by_last_terms = partial(
    _replacing, strengthening.last_terms, rest=partial(induction.by_induction, rest=induction.step)
)
by_nested_sums = partial(_replacing, strengthening.nested_sums)
by_majorants = partial(_replacing, comparing.majorants)

# From the hypotheses at the indices that the goal mentions, and little else.
plainly = Search(
    Rule(0, by_supposing, safe=True),
    *prover.LOGIC,
    Rule(0, leaf(ByTerms(thoroughly=False))),
    Rule(0, by_both_signs),
)
