"""The order in which the methods for sequences are tried, and the share that each may spend."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, implies
from vcforget.kernel.terms import Term
from vcforget.syntax import matching
from vcforget.syntax.matching import INEQUALITIES
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics.calculus import values
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.prover import Tactic
from vcforget.tactics.search import strategy
from vcforget.tactics.sequences import (
    comparing,
    convexity,
    induction,
    instantiating,
    series,
    strengthening,
    telescoping,
)
from vcforget.tactics.sequences.comparing import Replacement
from vcforget.tactics.sequences.indices import folds, is_about_sequences, is_opaque, is_quantified
from vcforget.tactics.sequences.terms import ByTerms, by_terms, expanded

Source = Callable[[Context, Term], Iterable[Fact]]
Bounds = Callable[[Context, Term], Iterable[Replacement]]
_GIVING_UP = (StuckError, RefusedError, MalformedError, UntranslatableError)


def search(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """The search of `check`, for any claim."""
    if not is_about_sequences(goal, *context.given):
        return strategy.search(context, goal, hints)
    if values.occurring(goal):
        with suppress(StuckError), context.rationed(goal, context.budget.left * 0.6):
            return strategy.search(context, goal, hints)
    inner, told = _informed(context, hints)
    with suppress(*_GIVING_UP), context.rationed(goal, context.budget.left * 0.2):
        return context.conclude(goal, _by_parts(inner, goal, by_terms), *told)
    with suppress(*_GIVING_UP), context.rationed(goal, context.budget.left * 0.2):
        kept = induction.invariants(inner)
        inner, told = inner.supposing(*(fact.claim for fact in kept)), [*told, *kept]
    return context.conclude(goal, _Search()(inner, goal), *told)


def plainly(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """From the hypotheses at the indices that the goal mentions, and little else."""
    inner, told = _informed(context, hints)
    with suppress(*_GIVING_UP):
        return context.conclude(goal, _by_parts(inner, goal, ByTerms(thoroughly=False)), *told)
    raise context.stuck(goal)


def _informed(context: Context, hints: Sequence[Fact]) -> tuple[Context, list[Fact]]:
    """A context that supposes what the hints say, and the facts that it follows from."""
    told = [*hints, *context.known, *instantiating.implied_signs(context)]
    said = (_said(context, fact) for fact in told)
    return Context(context.given, context.budget).supposing(*said), told


def _said(context: Context, fact: Fact) -> Term:
    unmet = [p for p in fact.given if p not in context.given]
    return implies(all_of(*unmet), fact.claim) if unmet else fact.claim


def _by_parts(context: Context, goal: Term, leaf: Tactic) -> Fact:
    """A conjunction is also tried whole, since its parts may need each other in an induction."""
    if goal.op == "forall":
        arbitrary = context.fresh(goal.args[0].args[0], goal)
        return context.closing(_by_parts(context, goal.args[0](arbitrary), leaf), arbitrary)
    if goal.op == "implies":
        return context.conclude(
            goal, _by_parts(context.supposing(goal.args[0]), goal.args[1], leaf)
        )
    if goal.op in ("le", "lt") and goal.args[0].op == "abs" and is_opaque(goal.args[0]):
        with suppress(StuckError), context.rationed(goal, context.budget.left * 0.4):
            return leaf(context, goal, ())
        inside, bound = goal.args[0].args[0], goal.args[1]
        sides = (leaf(context, Term(goal.op, x, bound), ()) for x in (inside, -inside))
        return context.conclude(goal, *sides)
    if goal.op != "and":
        return leaf(context, goal, ())
    if not is_quantified(goal) and not folds(goal):
        with suppress(StuckError), context.rationed(goal, context.budget.left * 0.4):
            return leaf(context, goal, ())
    shown: list[Fact] = []
    for part in conjuncts(goal):
        shown.append(_by_parts(context.supposing(*(fact.claim for fact in shown)), part, leaf))
    return context.conclude(goal, *shown)


@dataclass(frozen=True)
class _Search:
    """A tactic. Its fields say which methods are still open to a subgoal."""

    replacements: int = 2  # of a sum by a bound on it
    openings: int = 1  # of sums whose terms have sums of their own

    def __call__(self, context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        return _by_parts(context, goal, self._leaf)

    def _leaf(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        for method, share in self._methods(context, goal):
            with suppress(*_GIVING_UP), context.rationed(goal, context.budget.left * share):
                return method(context, goal, ())
        raise context.stuck(goal)

    def _methods(self, context: Context, goal: Term) -> Iterator[tuple[Tactic, float]]:
        yield by_terms, 0.3 if is_opaque(goal) else 0.9
        if goal.op == "summable":
            yield series.converges, 0.9
        sums = folds(goal, ops=["sum"]) if goal.op in ("eq", *INEQUALITIES) else []
        simpler = replace(self, replacements=self.replacements - 1)
        if sums:
            yield expanded, 0.2
            yield partial(comparing.termwise, rest=by_terms), 0.25
            yield partial(_with, convexity.cauchy_schwarz), 0.2
            yield partial(_with, convexity.jensen), 0.15
            yield partial(_by_logarithms, rest=partial(_with, convexity.jensen)), 0.2
            yield partial(_replacing, telescoping.telescoped, rest=_closing), 0.4
            yield partial(_replacing, convexity.split_by_cauchy_schwarz, rest=by_terms), 0.3
        yield (by_induction := partial(induction.by_induction, rest=induction.step)), 0.3
        yield partial(convexity.by_weierstrass, rest=strategy.search), 0.3
        yield partial(_with, strengthening.solved_recursions), 0.4
        yield partial(_replacing, strengthening.last_terms, rest=by_induction), 0.3
        if sums:
            yield partial(_with, comparing.proportions), 0.15
            yield _by_summing, 0.2
        yield ByTerms(unrolling=2), 0.2
        if self.replacements:
            yield partial(series.by_comparison, rest=simpler), 0.9
            yield partial(comparing.by_bounded_entry, rest=simpler), 0.5
        if self.replacements and sums:
            yield partial(_replacing, strengthening.nested_sums, rest=simpler), 0.7
            yield (
                partial(convexity.by_tangent, rest=partial(comparing.termwise, rest=by_terms)),
                0.5,
            )
            yield partial(_replacing, comparing.majorants, rest=simpler), 0.8
        if self.replacements:
            yield partial(_by_logarithms, rest=simpler), 0.6
        if sums and self.openings:
            yield partial(comparing.termwise, rest=_Search(0, 0)), 1


def _closing(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    with suppress(StuckError), context.rationed(goal, context.budget.left * 0.6):
        return induction.step(context, goal, hints)
    return comparing.termwise(context, goal, hints, rest=by_terms)


def _replacing(
    source: Bounds, context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic
) -> Fact:
    """The goal from one that has a bound in place of one of its parts."""
    for old, new, shown in source(context, goal):
        stronger = matching.replace(goal, old, new)
        with suppress(StuckError), context.rationed(goal, context.budget.left * 0.7):
            return by_terms(context, goal, [shown, rest(context, stronger, ())])
    raise context.stuck(goal)


def _with(source: Source, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """The goal from one of the facts that a source finds, or else from all of them."""
    found: list[Fact] = []
    for fact in source(context, goal):
        found.append(fact)
        with suppress(StuckError):
            return induction.step(context, goal, [fact])
    if len(found) < 2:
        raise context.stuck(goal)
    return induction.step(context, goal, found)


def _by_summing(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    for fact in comparing.summed_hypotheses(context, goal):
        with suppress(StuckError):
            return expanded(context, goal, [fact])
        for old, new, shown in telescoping.telescoped(context, fact.claim, supposed=True):
            with suppress(StuckError):
                weaker = by_terms(context, matching.replace(fact.claim, old, new), [fact, shown])
                return induction.step(context, goal, [weaker])
    raise context.stuck(goal)


def _by_logarithms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    if not (found := [*convexity.logarithms(context, goal)]):
        raise context.stuck(goal)
    new = goal
    for fact in found:
        new = matching.replace(new, *fact.claim.args)
    inner = context.supposing(*(fact.claim for fact in found))
    return context.conclude(goal, by_terms(inner, goal, [rest(inner, new, ())]), *found)
