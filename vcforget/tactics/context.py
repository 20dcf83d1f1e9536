"""The hypotheses in force, and the counted budget that a search may spend under them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ParamSpec, TypeVar, cast

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, conjuncts, function, implies
from vcforget.kernel.terms import Operand, Term, fresh
from vcforget.syntax.matching import parts
from vcforget.tactics import clock

# In z3's resource units, which do not depend on the machine or its load.
QUICK, THOROUGH = 40_000, 400_000
_LINEAR_EFFORT = 4_000_000
_PARTS_A_UNIT = 200
_RECALLING = 0.05  # the cost of an answer that is remembered

Tactic = Callable[["Context", Term, Sequence[Fact]], Fact]
Prove = Callable[["Context", Term], Fact]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class StuckError(Exception):
    """No proof was found. The goal may still be true."""

    def __init__(self, goal: Term, given: tuple[Term, ...]) -> None:
        super().__init__(goal)
        self.goal, self.given = goal, given


class OutOfBudgetError(Exception):
    """The search has done as much counted work as it may."""


def attempt(
    work: Callable[Arguments, Result], *arguments: Arguments.args, **options: Arguments.kwargs
) -> Result | None:
    """The result, or None if the work is stuck."""
    try:
        return work(*arguments, **options)
    except StuckError:
        return None


def contents(shown: Sequence[Fact]) -> Hashable:
    """A key for facts, which is the same however they were found."""
    return tuple((fact.claim, fact.given) for fact in shown)


@dataclass
class Budget:
    """The state of one search. Work is counted in units of very roughly a millisecond."""

    left: float
    shortfalls: int = 0  # how often a ration ran out, and its work was not taken up again
    depth: int = 0  # the cost of the rules that led to the present goal
    search: Tactic | None = None  # which those rules are from
    memos: dict[Hashable, dict[Any, Any]] = field(default_factory=dict)

    def spend(self, cost: float = 1) -> None:
        clock.heed()
        self.left -= cost
        if self.left < 0:
            self.shortfalls += 1
            raise OutOfBudgetError

    @contextmanager
    def deeper(self, cost: int, search: Tactic) -> Iterator[None]:
        """While a rule runs. A search whose rules cost nothing only serves the one around it."""
        before = self.depth, self.search
        self.depth, self.search = self.depth + cost, search if cost else self.search or search
        try:
            yield
        finally:
            self.depth, self.search = before


@dataclass(frozen=True)
class _Failure:
    goal: Term
    given: tuple[Term, ...]
    depth: int = 0  # nearer to the root, more rules may be open


@dataclass(frozen=True, eq=False)
class Context:
    given: tuple[Term, ...] = ()
    budget: Budget = field(default_factory=lambda: Budget(30_000))
    known: tuple[Fact, ...] = ()  # offered to every goal that shares an atom with one

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """It is shared by the contexts that say the same, and lasts as long as the budget."""
        return self.budget.memos.setdefault((self.given, contents(self.known)), {})

    def remembered(self, key: object, work: Callable[[], Result], goal: Term = FALSE) -> Result:
        """Work is done once, unless it failed for want of budget. Within itself, it is stuck."""
        budget, shortfalls = self.budget, self.budget.shortfalls
        if (found := self.memo.get(key)) is not None:
            budget.spend(_RECALLING)
            if not isinstance(found, _Failure):
                return cast(Result, found)
            if found.depth <= budget.depth:
                raise StuckError(found.goal, found.given)
        self.memo[key] = _Failure(goal, self.given)
        try:
            found = work()
        except StuckError as stuck:
            if budget.shortfalls == shortfalls:
                found = _Failure(stuck.goal, stuck.given, budget.depth)
            raise
        finally:
            self.memo[key] = found
        budget.shortfalls = shortfalls
        return found

    def supposing(self, *hypotheses: Term) -> Context:
        added = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
        given = tuple(dict.fromkeys([*self.given, *added]))
        return Context(given, self.budget, self.known)

    def knowing(self, *known: Fact) -> Context:
        return Context(self.given, self.budget, (*self.known, *known))

    def about(self, t: Term) -> Context:
        """Only what is linked to the variables of `t`."""
        linked, given = set(t.free), self.given
        for _ in range(2):
            given = tuple(p for p in self.given if not linked.isdisjoint(p.free))
            linked.update(v for p in given for v in p.free)
        return Context(given, self.budget, self.known)

    def fresh(self, like: Term, *avoid: Term) -> Term:
        return fresh(like, *self.given, *avoid)

    def stuck(self, goal: Term) -> StuckError:
        return StuckError(goal, self.given)

    @contextmanager
    def rationed(self, goal: Term, most: float) -> Iterator[None]:
        """Spend only this much on one method, so that the others still get their turn."""
        held = max(self.budget.left - most, 0)
        self.budget.left -= held
        try:
            yield
        except OutOfBudgetError:
            if not held:
                raise
            raise self.stuck(goal) from None
        finally:
            self.budget.left += held

    def within(self, most: float, tactic: Tactic, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        """The goal for no more than this much work. Unlike a ration, that is not asked again."""

        def capped() -> Fact:
            shortfalls, is_binding = self.budget.shortfalls, most < self.budget.left
            try:
                with self.rationed(goal, most):
                    return tactic(self, goal, hints)
            finally:
                self.budget.shortfalls = shortfalls if is_binding else self.budget.shortfalls

        return self.remembered((most, tactic, goal, contents(hints)), capped, goal)

    @contextmanager
    def expecting(self, goal: Term, *errors: type[Exception]) -> Iterator[None]:
        """Round the one call that may refuse its input. Anywhere else, such an error is a bug."""
        try:
            yield
        except errors:
            raise self.stuck(goal) from None

    def conclude(self, goal: Term, *premises: Fact) -> Fact:
        """The goal from these facts by logic and linear arithmetic."""
        return self._asked(goal, premises, None)

    def solve(self, goal: Term, *premises: Fact, effort: int = THOROUGH) -> Fact:
        """The goal from these facts by polynomial arithmetic."""
        return self._asked(goal, premises, effort)

    def _asked(self, goal: Term, premises: Sequence[Fact], effort: int | None) -> Fact:
        if (key := (goal, contents(premises), effort)) in self.memo:
            self.budget.spend(_RECALLING)
        else:
            claims = (goal, *self.given, *(fact.claim for fact in premises))
            size = sum(len(parts(claim)) for claim in claims) / _PARTS_A_UNIT
            self.budget.spend(1 + size if effort is None else 1 + effort / 30_000 + 2 * size)
            try:
                self.memo[key] = facts.arithmetic(
                    self.given, goal, premises, effort or _LINEAR_EFFORT, linear=effort is None
                )
            except RefusedError:
                self.memo[key] = None
        if (fact := self.memo[key]) is None:
            raise self.stuck(goal)
        return cast(Fact, fact)

    def closing(self, fact: Fact, over: Term, guard: Term | None = None) -> Fact:
        """From a fact proved under `guard` for an arbitrary `over`, the universal claim."""
        if guard is not None:
            fact = self.conclude(implies(guard, fact.claim), fact)
        elif any(over in hypothesis.free for hypothesis in fact.given):
            fact = self.conclude(fact.claim, fact)
        return facts.generalise(fact, over)


def introduce(claim: Term, value: Operand) -> Fact:
    """The step from an instance to the existential `claim`, as a fact for `conclude`."""
    bound, body = claim.args[0].args
    return facts.specialise(function(bound, ~body), value)


def eliminate(context: Context, claim: Term, name: Term, goal: Term, instance: Fact) -> Fact:
    """The fact `claim → goal`, for an existential claim, from `goal` proved of a `name` for it."""
    body = claim.args[0](name)
    denied = Context((*context.given, ~goal), context.budget)
    nothing = facts.generalise(denied.conclude(~body, instance), name)
    return context.conclude(implies(claim, goal), nothing)
