"""The one search: memoised, best first, over a table of rules.

A rule is given a goal. It asks `rest` for subgoals, and returns the fact that they justify, or else
is stuck. Each rule has a first turn in the order of the table, with a small ration of work. One
that runs out waits, and the next turn goes to whichever has had the least work for its cost. It
then starts afresh, but all that it has asked is remembered, so in effect it goes on where it was.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.tactics.context import (
    Context,
    OutOfBudgetError,
    StuckError,
    Tactic,
    attempt,
    contents,
)

Test = Callable[[Context, Term], bool]
DEEPEST = 12  # the most that the rules along one branch may cost
_FIRST_RATION = 600


class Step(Protocol):
    def __call__(
        self, context: Context, goal: Term, hints: Sequence[Fact], /, *, rest: Tactic
    ) -> Fact: ...


def leaf(tactic: Tactic) -> Step:
    """A tactic that asks for no subgoals, as a rule."""

    def step(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
        return tactic(context, goal, hints)

    step.__name__ = getattr(tactic, "__name__", step.__name__)
    return step


def always(context: Context, goal: Term) -> bool:
    return True


def is_a(*operations: str) -> Test:
    return lambda _, goal: goal.op in operations


@dataclass(frozen=True)
class Rule:
    """One of cost 0 has no ration, so it must be quick or `safe`.

    A `safe` rule loses nothing: once it has asked for a subgoal, no rule below it is tried.
    """

    cost: int
    step: Step
    when: Test = always
    safe: bool = False


@dataclass(frozen=True)
class Stop:
    """A row of a table. No rule below it is tried on a goal that passes the test."""

    when: Test


@dataclass(eq=False)
class _Attempt:
    run: Callable[[], Fact]
    cost: int = 1
    spent: float = 0
    failure: StuckError | None = None
    is_final: bool = False  # whether more work would not mend it

    @property
    def priority(self) -> float:
        return self.cost * (self.spent + _FIRST_RATION)

    def __lt__(self, other: _Attempt) -> bool:
        return self.priority < other.priority

    def turn(self, context: Context, goal: Term, *, alone: bool = False) -> Fact | None:
        """The fact, if this turn finds it. Raises if the ration of some rule above runs out."""
        budget = context.budget
        before, shortfalls = budget.left, budget.shortfalls
        ration = math.inf if alone or not self.cost else _FIRST_RATION + 2 * self.spent
        try:
            with context.rationed(goal, ration):
                return self.run()
        except StuckError as stuck:
            self.is_final = budget.shortfalls == shortfalls
            if self.is_final or not self.cost:
                self.failure = stuck
            elif ration >= before:
                raise OutOfBudgetError from None
            else:
                budget.shortfalls = shortfalls  # it will have another turn
            return None
        finally:
            self.spent += max(before - budget.left, min(ration, before) / 2)


def _best_first(context: Context, goal: Term, attempts: Iterable[_Attempt]) -> Fact | None:
    waiting: list[_Attempt] = []

    def turns() -> Iterator[tuple[_Attempt, bool]]:
        for new in (each for each in attempts if each.failure is None):
            if new.spent:
                heapq.heappush(waiting, new)
                continue
            while waiting and waiting[0] < new:
                yield heapq.heappop(waiting), False
            yield new, False
        while waiting:
            yield heapq.heappop(waiting), not waiting

    for due, alone in turns():
        if (fact := due.turn(context, goal, alone=alone)) is not None:
            return fact
        if due.failure is None:
            heapq.heappush(waiting, due)
    return None


def first_of(context: Context, goal: Term, ways: Iterable[Callable[[], Fact]]) -> Fact:
    """The fact from the first way that works. One that takes long does not hold up the others."""
    if (fact := _best_first(context, goal, map(_Attempt, ways))) is None:
        raise context.stuck(goal)
    return fact


def in_order(context: Context, goal: Term, ways: Iterable[Callable[[], Fact]]) -> Fact:
    """The same for ways that are quick: each is followed to its end."""
    for way in ways:
        if (fact := attempt(way)) is not None:
            return fact
    raise context.stuck(goal)


@dataclass
class _Progress:
    """How far the rules have got with one goal. It outlasts an interruption."""

    attempts: dict[int, _Attempt] = field(default_factory=dict)  # by their places in the table
    safe: float = math.inf  # the place of a safe rule that has asked for a subgoal

    def obstacles(self, goal: Term) -> Iterator[StuckError]:
        """The subgoals to tell an author of: those of the rules that were no guess."""
        for place, each in sorted(self.attempts.items(), key=lambda item: item[0] != self.safe):
            is_sure = place == self.safe or not each.cost
            if is_sure and each.failure is not None and each.failure.goal is not goal:
                yield each.failure


class Search:
    """A tactic, made of a table of rules."""

    def __init__(self, *table: Rule | Stop) -> None:
        self.table = table

    def __call__(self, context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        key = (self, goal, contents(hints))
        return context.remembered(key, partial(self._searched, context, goal, hints, key), goal)

    def _searched(self, context: Context, goal: Term, hints: Sequence[Fact], key: object) -> Fact:
        progress = context.memo.setdefault((key, context.budget.depth), _Progress())
        attempts = self._attempts(context, goal, hints, progress)
        if (fact := _best_first(context, goal, attempts)) is not None:
            return fact
        raise next(progress.obstacles(goal), context.stuck(goal))

    def _attempts(
        self, context: Context, goal: Term, hints: Sequence[Fact], progress: _Progress
    ) -> Iterator[_Attempt]:
        def run(place: int, rule: Rule) -> Fact:
            def committing(inner: Context, subgoal: Term, told: Sequence[Fact] = ()) -> Fact:
                progress.safe = min(progress.safe, place)
                return self(inner, subgoal, told)

            if place > progress.safe:
                raise context.stuck(goal)
            with context.budget.deeper(rule.cost, self):
                return rule.step(context, goal, hints, rest=committing if rule.safe else self)

        for place, row in enumerate(self.table):
            if place > progress.safe or (isinstance(row, Stop) and row.when(context, goal)):
                return
            if (earlier := progress.attempts.get(place)) and (earlier.cost or earlier.is_final):
                yield earlier
            elif isinstance(row, Rule) and _is_open(row, context, goal):
                progress.attempts[place] = _Attempt(partial(run, place, row), row.cost)
                yield progress.attempts[place]


def _is_open(rule: Rule, context: Context, goal: Term) -> bool:
    return context.budget.depth + rule.cost <= DEEPEST and rule.when(context, goal)


def subgoal(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """By the search that is running, for code that lies too deep to be handed it as `rest`."""
    if context.budget.search is None:
        raise context.stuck(goal)
    return context.budget.search(context, goal, hints)
