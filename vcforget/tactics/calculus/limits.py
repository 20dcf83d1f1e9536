"""The limit of a term from those of its parts, and from limits, what holds eventually."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, conjuncts, ne, unfold
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Operand, Term, substitute, term
from vcforget.syntax.constructs import ABOVE, End
from vcforget.syntax.matching import INEQUALITIES
from vcforget.tactics import prover, screening
from vcforget.tactics.calculus import laws
from vcforget.tactics.calculus.laws import EPSILON, LAWS, Law, near
from vcforget.tactics.calculus.proposals import (
    GIVING_UP,
    factored,
    multiplied,
    sign_of_product,
    simplified,
)
from vcforget.tactics.calculus.tails import Event, Tail
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.prover import Tactic
from vcforget.tactics.screening import looks_false

_MAX_DEPTH = 7  # of rewritings within rewritings
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_FAR = 10**15
_FOR_A_SIGN = 250  # of the budget


@dataclass(frozen=True)
class Tends:
    """`fact` says that if ε > 0, the term is eventually within ε of the value."""

    term: Term
    value: End
    fact: Fact

    def within(self, delta: Operand) -> Event:
        fact = facts.instantiate(self.fact, {EPSILON: delta})
        return Event(near(self.term, self.value, delta), fact)


@dataclass(frozen=True)
class Limits:
    """`methods` are tried where the laws do not apply, and `rest` proves what is not a limit."""

    tail: Tail
    rest: Tactic
    methods: Sequence[Callable[[Limits, Term], Tends]]
    depth: int = 0
    _found: dict[Term, Tends | None] = field(default_factory=dict)
    _events: dict[Term, Event | None] = field(default_factory=dict)

    @property
    def context(self) -> Context:
        return self.tail.context

    @property
    def x(self) -> Term:
        return self.tail.x

    def over(self, tail: Tail) -> Limits:
        return Limits(tail, self.rest, self.methods, self.depth)

    def tends(self, t: Term, value: End, events: Sequence[Event], *reasons: Fact) -> Tends:
        shown = self.tail.supposing(EPSILON > 0).follows(near(t, value, EPSILON), events, *reasons)
        return Tends(t, value, shown.fact)

    def as_other(self, t: Term, other: Term, events: Sequence[Event], *reasons: Fact) -> Tends:
        """The limit of a term to which `t` is equal, given these events and facts."""
        found = self.of(other)
        return self.tends(t, found.value, [found.within(EPSILON), *events], *reasons)

    def equal(self, left: Term, right: Term) -> tuple[list[Event], Fact]:
        """An identity of rational functions, and that its divisors are eventually not zero."""
        identity = facts.algebra(left, right)
        return [*map(self.holds, identity.given)], identity

    def rearranged(self, t: Term, other: Term) -> Tends:
        return self.as_other(t, other, *self.equal(t, other))

    def of(self, t: Term) -> Tends:
        if t not in self._found:
            self._found[t] = None  # while it is being tried
            try:
                self._found[t] = self._first(t)
            finally:
                if self._found[t] is None and self.depth:
                    del self._found[t]  # with fewer rewritings before it, it may yet be found
        if (found := self._found[t]) is None:
            raise self.context.stuck(t)
        return found

    def remember(self, t: Term, otherwise: Callable[[], Tends]) -> None:
        """Settle `t` by its parts, or else in this way."""
        if self._found.get(t) is None:
            try:
                self._found[t] = self._by_parts(t)
            except GIVING_UP:
                self._found[t] = otherwise()

    def _first(self, t: Term) -> Tends:
        with suppress(*GIVING_UP):
            return self._by_parts(t)
        for method in self.methods if self.depth < _MAX_DEPTH else ():
            with suppress(*GIVING_UP):
                return method(replace(self, depth=self.depth + 1), t)
        raise self.context.stuck(t)

    def _by_parts(self, t: Term) -> Tends:
        if self.x not in t.free:
            value, reasons = simplified(self.context, t)
            return self.tends(t, value, [], *reasons)
        if t is self.x:
            return self.tends(t, ABOVE, [self.tail.past(EPSILON)])
        if unfold(t) is not t:
            return self.as_other(t, unfold(t), [])
        if t.op == "div" and rational(t.args[0]) != 1:
            u, v = t.args
            return self.as_other(t, u * (1 / v), [self.holds(ne(v, 0))])
        if (n := small_power(t)) is not None:
            u = t.args[0]
            lower = term(1) if n == 0 else u if n == 1 else u ** (n - 1) * u
            return self.as_other(t, 1 / u**-n if n < 0 else lower, [])
        arguments = t.args[1:] if t.op == "div" else t.args
        fitting = [law for law in LAWS if law.result.op == t.op]
        found = [*map(self.of, arguments)] if fitting else []
        for law in fitting:
            for order in (found, found[::-1])[: len(found)]:
                with suppress(StuckError):
                    return self._by_law(t, law, order)
        raise self.context.stuck(t)

    def _by_law(self, t: Term, law: Law, found: Sequence[Tends]) -> Tends:
        values, reasons = dict(zip((laws.u, laws.v), (f.term for f in found), strict=False)), []
        for wanted, each in zip(law.limits, found, strict=True):
            if wanted in (laws.a, laws.b) and isinstance(each.value, Term):
                values[wanted] = each.value
            elif wanted is not each.value:
                raise self.context.stuck(t)
        if law.provided is not TRUE:
            reasons.append(self.proved(substitute(law.provided, values)))
        events = [
            each.within(substitute(d, values)) for each, d in zip(found, law.deltas, strict=True)
        ]
        if law.eventually is not TRUE:
            events.append(self.holds(substitute(law.eventually, values)))
        rule, value = facts.instantiate(law.fact, values), law.value
        positive = rule.claim.args[:-1]
        sizes = self.context.supposing(EPSILON > 0).conclude(Term("and", *positive), rule, *reasons)
        if isinstance(value, Term):
            value, more = simplified(self.context, substitute(value, values))
            reasons += more
        return self.tends(t, value, events, rule, sizes, *reasons)

    def proved(self, claim: Term) -> Fact:
        """A claim without x."""
        if looks_false(self.context, claim):
            raise self.context.stuck(claim)
        with suppress(StuckError):
            return prover.side_condition(self.context, claim)
        with self.context.rationed(claim, _FOR_A_SIGN):
            return self.rest(self.context, claim, ())

    def holds(self, claim: Term) -> Event:
        if claim not in self._events:
            self._events[claim] = None
            try:
                for method in self._ways(claim):
                    with suppress(*GIVING_UP):
                        self._events[claim] = method(claim)
                        break
            finally:
                if self._events[claim] is None and self.depth:
                    del self._events[claim]
        if (event := self._events.get(claim)) is None:
            raise self.context.stuck(claim)
        return event

    def _ways(self, claim: Term) -> Iterator[Callable[[Term], Event]]:
        if self.x not in claim.free:
            yield lambda p: self.tail.follows(p, [], self.proved(p))
        elif claim.op == "and":
            yield lambda p: self.tail.follows(p, [*map(self.holds, conjuncts(p))])
        elif not self._looks_false(claim):
            yield self._plainly
            if claim.op in ("or", "implies", "not"):
                yield self._by_a_part
            if claim.op in (*INEQUALITIES, "ne"):
                yield from (self._by_limit, self._by_factors)
            yield self._far_out

    def _far(self, claim: Term) -> list[Event]:
        sizes = [abs(v) + 2 for v in claim.free if v is not self.x and v.sort in (REAL, INT)]
        return [*map(self.tail.past, (term(100), *sizes))]

    def _looks_false(self, claim: Term) -> bool:
        """At one far point, so this can lose a proof of what sets in later still."""
        far, given = substitute(claim, {self.x: _FAR}), self.context.about(claim).given
        allowed = (
            p for p in screening.points(given, far, 60) if screening.truth(all_of(*given), p)
        )
        point = next(allowed, None)
        return point is not None and screening.truth(far, point, self.context.budget) is False

    def _plainly(self, claim: Term) -> Event:
        start = self.tail.past(2)
        shown = prover.side_condition(self.context.supposing(start.claim), claim)
        return self.tail.follows(claim, [start], shown)

    def _far_out(self, claim: Term) -> Event:
        events = self._far(claim)
        inner = self.context.supposing(*(each.claim for each in events))
        with self.context.rationed(claim, _FOR_A_SIGN):
            return self.tail.follows(claim, events, self.rest(inner, claim, ()))

    def _by_a_part(self, claim: Term) -> Event:
        for part in unfold(claim).args if claim.op != "not" else [claim]:
            if part.op == "not" and (inner := part.args[0]).op in _OPPOSITE:
                part = Term(_OPPOSITE[inner.op], *inner.args)
            with suppress(StuckError):
                return self.tail.follows(claim, [self.holds(part)])
        raise self.context.stuck(claim)

    def _by_limit(self, claim: Term) -> Event:
        left, right = claim.args
        gap = left if right.value == 0 else left - right
        return self.away_from_zero(claim, self.of(gap))

    def away_from_zero(self, claim: Term, gap: Tends) -> Event:
        """A claim that follows from the sign of a term, whose limit is not 0."""
        if not isinstance(gap.value, Term):
            return self.tail.follows(claim, [gap.within(1)])
        op = claim.op if claim.op == "ne" else "gt" if claim.op in ("gt", "ge") else "lt"
        sign = self.proved(Term(op, gap.value, 0))
        return self.tail.follows(claim, [gap.within(abs(gap.value) / 2)], sign)

    def _by_factors(self, claim: Term) -> Event:
        left, right = claim.args
        constant, powers = factored(left - right, self.x)
        if [n for _, n in powers] == [1]:
            raise self.context.stuck(claim)
        signs = [self.sign(factor)[1] for factor, _ in powers]
        events, identity = self.equal(left - right, multiplied(constant, powers))
        rule = sign_of_product(claim.op, constant, powers, [each.claim for each in signs])
        return self.tail.follows(claim, [*signs, *events], identity, rule)

    def sign(self, t: Term) -> tuple[int, Event]:
        with suppress(StuckError):
            return 1, self.holds(t > 0)
        return -1, self.holds(t < 0)
