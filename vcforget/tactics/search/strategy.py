"""The order in which the methods are tried, and the share of the budget that each may spend."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import prover
from vcforget.tactics.calculus import values
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.prover import Tactic
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import (
    bisection,
    cases,
    forms,
    integers,
    monomials,
    refinement,
    slopes,
    substitutions,
)
from vcforget.tactics.sums import estimates, finite, recurrences, rows, summands, tails

_Shares = Iterator[tuple[Tactic, float]]
_MAX_DERIVATIVES = 6
_by_bounds = partial(forms.cleared, rest=refinement.by_bounds)


@dataclass(frozen=True)
class Search:
    """A tactic. Its fields say which methods are still open to a subgoal."""

    derivatives: int = _MAX_DERIVATIVES
    inductions: int = 1
    closed_forms: int = 3  # a sum may first be re-indexed, or have its terms simplified
    estimates: int = 2
    neighbours: bool = True

    def __call__(self, context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        return prover.take_apart(context, goal, hints, self._leaf)

    def _leaf(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        if not looks_false(context, goal):
            for method, share in self._methods(context, goal):
                most = int(context.budget.left * share)
                with suppress(StuckError), context.rationed(goal, most):
                    return method(context, goal, hints)
        raise context.stuck(goal)

    def _methods(self, context: Context, goal: Term) -> _Shares:
        yield prover.comparison, 0.4
        if values.applies(context, goal):
            yield partial(values.by_values, rest=self), 0.9
            if values.occurring(goal):
                return
        found = atoms(goal, *context.given)
        if len(goal.free) > 2:
            yield partial(forms.cleared, rest=cases.by_terms), 0.3
        if not found:
            return
        yield integers.by_wholeness, 0.1
        yield from self._for_sums_and_integers(goal, summed=any(map(summands.is_sum, found)))
        yield monomials.by_mean, 0.2
        yield partial(substitutions.by_equation, rest=self), 0.6
        yield partial(cases.by_listing, rest=self), 0.5
        yield partial(integers.as_reals, rest=self), 0.7
        yield from self._for_reals(context, goal)

    def _for_sums_and_integers(self, goal: Term, *, summed: bool) -> _Shares:
        rest = replace(self, estimates=self.estimates - 1)
        by_estimates = partial(estimates.by_estimates, rest=rest)
        if self.closed_forms and summed:
            yield self._summed, 0.7
        if self.neighbours:
            yield partial(recurrences.by_neighbours, rest=replace(self, neighbours=False)), 0.5
        if self.estimates and summed:
            yield partial(finite.by_terms, rest=self), 0.3
            yield partial(by_estimates, loosely=False), 0.4
            yield tails.by_tail, 0.2
        yield rows.by_one_term, 0.2
        if self.estimates and not summed and any(atom.op == "binomial" for atom in atoms(goal)):
            yield partial(by_estimates, loosely=False), 0.2
        if self.inductions and recurrences.is_suited(goal):
            yield recurrences.by_recurrence, 0.3
        if self.inductions:
            simpler = replace(self, inductions=self.inductions - 1)
            yield partial(integers.by_induction, rest=simpler), 0.5
        if self.estimates and summed:
            yield partial(by_estimates, loosely=True), 0.7
            yield (
                partial(integers.after_first_cases, rest=partial(by_estimates, loosely=False)),
                0.6,
            )

    def _for_reals(self, context: Context, goal: Term) -> _Shares:
        if self.derivatives == _MAX_DERIVATIVES and refinement.is_small(context, goal):
            yield _by_bounds, 0.1
        yield partial(cases.by_order, rest=self), 0.7
        yield partial(cases.by_branches, rest=self), 0.8
        yield monomials.as_two_products, 0.3
        if self.derivatives == _MAX_DERIVATIVES:
            yield partial(substitutions.by_edge, rest=self), 0.98
            yield partial(substitutions.by_scaling, rest=replace(self, derivatives=3)), 0.2
            yield partial(forms.with_power_alone, rest=replace(self, derivatives=2)), 0.4
        yield partial(forms.in_each, rest=self._differentiated), 0.7
        yield partial(forms.in_each, rest=_by_bounds), 0.6
        yield bisection.by_bisection, 1

    def _summed(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        closed = [*finite.closed_forms(context, atoms(goal, *context.given))]
        if not closed:
            raise context.stuck(goal)
        new, reasons = finite.substituted(goal, closed)
        inner = context.supposing(*(fact.claim for fact in closed)) if new == goal else context
        left = self.closed_forms - 1 if new != goal else 0
        shown = replace(self, closed_forms=left)(inner, new, hints)
        return context.conclude(goal, shown, *closed, *reasons)

    def _differentiated(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        if not self.derivatives or goal.op not in INEQUALITIES:
            raise context.stuck(goal)
        deeper = partial(
            forms.cancelled, rest=replace(self, derivatives=self.derivatives - 1, estimates=0)
        )
        by_slope = partial(slopes.by_slope, rest=deeper)
        by_signs = partial(cases.by_signs, rest=replace(self, derivatives=self.derivatives - 1))
        for method in (by_signs, by_slope):
            with suppress(StuckError), context.rationed(goal, context.budget.left * 0.8):
                return method(context, goal, hints)
        return slopes.isolating(context, goal, hints, rest=by_slope)


search = Search()


def estimated(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A claim about sums of numbers that are too long to add up."""
    rest = Search(derivatives=1, inductions=0, estimates=1)
    with suppress(StuckError), context.rationed(goal, context.budget.left * 0.8):
        return estimates.by_estimates(context, goal, hints, rest=rest, loosely=False)
    return estimates.by_estimates(context, goal, hints, rest=rest, loosely=True)
