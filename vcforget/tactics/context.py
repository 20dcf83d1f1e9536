"""The hypotheses in force, and the counted budget that a search may spend under them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, function, implies
from vcforget.kernel.terms import Operand, Term, fresh
from vcforget.syntax.matching import parts
from vcforget.tactics import clock

# In z3's resource units, which do not depend on the machine or its load.
QUICK, THOROUGH = 40_000, 400_000
_LINEAR_EFFORT = 4_000_000
_PARTS_A_UNIT = 200


class StuckError(Exception):
    """No proof was found. The goal may still be true."""

    def __init__(self, goal: Term, given: tuple[Term, ...]) -> None:
        super().__init__(goal)
        self.goal, self.given = goal, given


class OutOfBudgetError(Exception):
    """The search has done as much counted work as it may."""


@dataclass
class Budget:
    """Work is counted in units of very roughly a millisecond."""

    left: float
    contexts: dict[Any, Context] = field(default_factory=dict)
    ran_out: bool = False  # if only for one method's share

    def spend(self, cost: float = 1) -> None:
        clock.heed()
        self.left -= cost
        if self.left < 0:
            self.ran_out = True
            raise OutOfBudgetError


@dataclass(frozen=True, eq=False)
class Context:
    given: tuple[Term, ...] = ()
    budget: Budget = field(default_factory=lambda: Budget(30_000))
    known: tuple[Fact, ...] = ()  # offered to every goal that shares an atom with one
    memo: dict[Any, Any] = field(default_factory=dict)

    def supposing(self, *hypotheses: Term) -> Context:
        added = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
        given = tuple(dict.fromkeys([*self.given, *added]))
        return Context(given, self.budget, self.known)

    def knowing(self, *known: Fact) -> Context:
        return Context(self.given, self.budget, (*self.known, *known))

    def about(self, t: Term) -> Context:
        """Only what is linked to the variables of `t`. Its memo lasts as long as the budget."""
        linked, given = set(t.free), self.given
        for _ in range(2):
            given = tuple(p for p in self.given if not linked.isdisjoint(p.free))
            linked.update(v for p in given for v in p.free)
        narrow = Context(given, self.budget, self.known)
        return self.budget.contexts.setdefault((given, self.known), narrow)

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

    def _size(self, goal: Term, premises: tuple[Fact, ...]) -> float:
        claims = (goal, *self.given, *(fact.claim for fact in premises))
        return sum(len(parts(claim)) for claim in claims) / _PARTS_A_UNIT

    def conclude(self, goal: Term, *premises: Fact) -> Fact:
        """The goal from these facts by logic and linear arithmetic."""
        self.budget.spend(1 + self._size(goal, premises))
        try:
            return facts.arithmetic(self.given, goal, premises, _LINEAR_EFFORT, linear=True)
        except RefusedError:
            raise self.stuck(goal) from None

    def solve(self, goal: Term, *premises: Fact, effort: int = THOROUGH) -> Fact:
        """The goal from these facts by polynomial arithmetic."""
        self.budget.spend(1 + effort / 30_000 + 2 * self._size(goal, premises))
        try:
            return facts.arithmetic(self.given, goal, premises, effort)
        except RefusedError:
            raise self.stuck(goal) from None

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
