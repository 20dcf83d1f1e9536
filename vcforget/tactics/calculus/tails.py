"""What holds eventually, as a variable grows: the logic beneath every limit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eventually, floor, forall, function, implies, maximum
from vcforget.kernel.sorts import BOOL, INT, REAL, Sort
from vcforget.kernel.terms import Operand, Term, term, variable
from vcforget.syntax.matching import same
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context, eliminate, introduce


def obtaining(
    context: Context, claim: Term, goal: Term, by: Callable[[Context, Term], Fact]
) -> Fact:
    """The fact `claim → goal`, where `by` proves the goal of a name for what is said to exist."""
    name = context.fresh(claim.args[0].args[0], claim, goal)
    return eliminate(context, claim, name, goal, by(context.supposing(claim.args[0](name)), name))


def as_eventually(claim: Term) -> Term | None:
    """The predicate that the claim says holds eventually."""
    if claim.op == "exists" and (inner := claim.args[0].args[1]).op == "forall":
        x, body = inner.args[0].args
        if body.op == "implies" and same(eventually(body.args[1], x), claim):
            return function(x, body.args[1])
    return None


@dataclass(frozen=True)
class Event:
    """`fact` says that `claim` holds eventually."""

    claim: Term
    fact: Fact


@dataclass(frozen=True)
class Tail:
    """The variable `x` grows, under hypotheses that do not mention it."""

    context: Context
    x: Term

    def supposing(self, *hypotheses: Term) -> Tail:
        return replace(self, context=self.context.supposing(*hypotheses))

    def past(self, start: Operand) -> Event:
        rule = lemmas.at(_past(self.x.sort), c=start)
        return Event(term(start) <= self.x, rule)

    def follows(self, claim: Term, events: Sequence[Event], *reasons: Fact) -> Event:
        """A claim that follows at each x from these events and facts, by linear arithmetic."""
        events = events or [self.past(0)]
        predicates = {f"P{k}": function(self.x, each.claim) for k, each in enumerate(events)}
        rule = lemmas.at(
            _together(len(events), self.x.sort), Q=function(self.x, claim), **predicates
        )
        step = self.context.conclude(rule.given[-1].args[0](self.x), *reasons)
        constant = [fact for fact in reasons if self.x not in fact.claim.free]
        known = [facts.generalise(step, self.x), *(each.fact for each in events), *constant]
        return Event(claim, self.context.conclude(rule.claim, rule, *known))

    def concluding(self, claim: Term, events: Sequence[Event], *reasons: Fact) -> Fact:
        """The same for a claim without x, which then simply holds."""
        rule = lemmas.at(_constant(self.x.sort), p=claim)
        return self.context.conclude(claim, rule, self.follows(claim, events, *reasons).fact)

    def from_reals(self, event: Event, real: Term) -> Event:
        """What holds for all large reals holds for all large integers."""
        predicate = function(real, event.claim)
        rule = lemmas.at(_restricted(), P=predicate)
        return Event(predicate(self.x), self.context.conclude(rule.claim, rule, event.fact))


def from_start(context: Context, goal: Term, start: Term, by: Callable[[Term], list[Fact]]) -> Fact:
    """An eventual goal, which holds from `start` because of the facts that `by` gives at each x."""
    whole = goal.args[0](start)
    x = context.fresh(whole.args[0].args[0], whole)
    each = context.conclude(whole.args[0](x), *by(x))
    return context.conclude(goal, facts.generalise(each, x), introduce(goal, start))


@cache
def _past(sort: Sort) -> Fact:
    c, x = variable("c"), variable("x", sort)
    start = floor(c) + 1
    return from_start(
        Context(), eventually(c <= x, x), start, lambda _: [lemmas.axiom("floor", x=c)]
    )


@cache
def _together(count: int, sort: Sort) -> Fact:
    x = variable("x", sort)
    parts = [variable(f"P{k}", (sort, BOOL))(x) for k in range(count)]
    goal = eventually(claim := variable("Q", (sort, BOOL))(x), x)
    step = forall(x, implies(Term("and", *parts), claim))
    premises = [eventually(part, x) for part in parts]

    def named(context: Context, starts: list[Term]) -> Fact:
        if len(starts) < count:
            premise = premises[len(starts)]
            shown = obtaining(context, premise, goal, lambda inner, n: named(inner, [*starts, n]))
            return context.conclude(goal, shown)
        known = [step, *(p.args[0](n) for p, n in zip(premises, starts, strict=True))]
        latest = sum((maximum(n, 0) for n in starts[1:]), maximum(starts[0], 0))
        return from_start(
            context, goal, latest, lambda y: [facts.specialise(p.args[0], y) for p in known]
        )

    return named(Context((*premises, step)), [])


@cache
def _constant(sort: Sort) -> Fact:
    p = variable("p", BOOL)
    premise = eventually(p, variable("x", sort))

    def at_the_start(context: Context, start: Term) -> Fact:
        return context.conclude(p, facts.specialise(premise.args[0](start).args[0], start))

    return Context((premise,)).conclude(p, obtaining(Context(), premise, p, at_the_start))


@cache
def _restricted() -> Fact:
    holds, x, n = variable("P", (REAL, BOOL)), variable("x"), variable("n", INT)
    premise, goal = eventually(holds(x), x), eventually(holds(n), n)

    def rounded(context: Context, start: Term) -> Fact:
        each, whole = premise.args[0](start).args[0], lemmas.axiom("floor", x=start)
        return from_start(
            context, goal, floor(start) + 1, lambda k: [whole, facts.specialise(each, k)]
        )

    return Context((premise,)).conclude(goal, obtaining(Context(), premise, goal, rounded))
