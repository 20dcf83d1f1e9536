"""The limit of a term from those of its parts, and from limits, what holds eventually."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, all_of, conjuncts, eq, limit, ne, tends_to, unfold
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Operand, Term, substitute, term
from vcforget.syntax.constructs import ABOVE, End
from vcforget.syntax.matching import COMPARISONS, INEQUALITIES
from vcforget.tactics import lemmas, loop, polynomials, prover, screening
from vcforget.tactics.calculus import laws
from vcforget.tactics.calculus.laws import EPSILON, LAWS, Law, near
from vcforget.tactics.calculus.tails import Event, Tail
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.reals import ranges
from vcforget.tactics.rewriting import Normaliser, Rewritten, rewrite

Found = TypeVar("Found")
_FAR = 10**15


@dataclass(frozen=True)
class Tends:
    """`fact` says that if ε > 0, the term is eventually within ε of the value."""

    term: Term
    value: End
    fact: Fact

    def within(self, delta: Operand) -> Event:
        fact = facts.instantiate(self.fact, {EPSILON: delta})
        return Event(near(self.term, self.value, delta), fact)


def simplified(context: Context, t: Term) -> Rewritten:
    """A normal form, in which what is zero is usually the number 0."""
    normaliser = Normaliser(context, prover.side_condition, split_exp=False)
    t, reasons = normaliser.normalise(t)
    with suppress(StuckError):
        plain = polynomials.canonical(t)
        reasons, t = [*reasons, *normaliser.identity(t, plain)], plain
    return t if (number := rational(t)) is None else term(number), reasons


@dataclass(frozen=True)
class Limits:
    """`methods` are tried where the laws do not apply."""

    tail: Tail
    methods: Sequence[Callable[[Limits, Term], Tends]]

    @property
    def context(self) -> Context:
        return self.tail.context

    @property
    def x(self) -> Term:
        return self.tail.x

    @property
    def normaliser(self) -> Normaliser:
        """For what is eventually equal."""
        return Normaliser(self.context, lambda _, claim: self.later(claim), eventually=self.x)

    def first(self, ways: Iterable[Callable[[], Found]]) -> Found:
        for way in ways:
            with suppress(StuckError):
                return way()
        raise self.context.stuck(FALSE)

    def later(self, claim: Term) -> Fact:
        """What holds eventually, as a reason for `follows`: the claim, supposing itself."""
        if self.x not in claim.free:
            return self.proved(claim)
        self.holds(claim)
        return Context((claim,)).conclude(claim)

    def met(self, rule: Fact) -> list[Fact]:
        return [rule, *(self.later(p) for p in rule.given if p not in self.context.given)]

    def needed(self, reasons: Sequence[Fact]) -> list[Event]:
        """The events for which those reasons stand that come from `later`."""
        supposed = (f.claim for f in reasons if f.rule == "z3" and f.given == (f.claim,))
        return [*map(self.holds, dict.fromkeys(p for p in supposed if self.x in p.free))]

    def follows(self, claim: Term, events: Sequence[Event], *reasons: Fact) -> Event:
        """The claim may speak of a positive ε."""
        tail = self.tail.supposing(EPSILON > 0) if EPSILON in claim.free else self.tail
        return tail.follows(claim, [*events, *self.needed(reasons)], *reasons)

    def tends(self, t: Term, value: End, events: Sequence[Event], *reasons: Fact) -> Tends:
        return Tends(t, value, self.follows(near(t, value, EPSILON), events, *reasons).fact)

    def like(self, t: Term, other: Tends, *reasons: Fact) -> Tends:
        """The limit of a term that is eventually equal to another, for these reasons."""
        return self.tends(t, other.value, [other.within(EPSILON)], *reasons)

    def rearranged(self, t: Term, other: Tends) -> Tends:
        return self.like(t, other, *self.normaliser.identity(t, other.term))

    def of(self, t: Term) -> Tends:
        return self.context.remembered(("limit", self.x, t), partial(self._of, t))

    def _of(self, t: Term) -> Tends:
        with suppress(StuckError):
            return self._by_parts(t)
        if self.context.budget.depth >= loop.DEEPEST:
            raise self.context.stuck(FALSE)
        with self.context.budget.deeper(1, self.context.budget.search or prover.prove):
            return self.first(partial(method, self, t) for method in self.methods)

    def _by_parts(self, t: Term) -> Tends:
        if self.x not in t.free:
            value, reasons = simplified(self.context, t)
            return self.tends(t, value, [], *reasons)
        if t is self.x:
            return self.tends(t, ABOVE, [self.tail.past(EPSILON)])
        if unfold(t) is not t:
            return self.like(t, self._by_parts(unfold(t)))
        if t.op == "div" and rational(t.args[0]) != 1:
            u, v = t.args
            return self.like(t, self._by_parts(u * (1 / v)), self.later(ne(v, 0)))
        if (n := small_power(t)) is not None:
            u = t.args[0]
            lower = term(1) if n == 0 else u if n == 1 else u ** (n - 1) * u
            return self.like(t, self.of(1 / u**-n if n < 0 else lower))
        arguments = t.args[1:] if t.op == "div" else t.args
        if all(law.result.op != t.op for law in LAWS):
            raise self.context.stuck(FALSE)
        return self.by_laws(t, [*map(self.of, arguments)])

    def by_laws(self, t: Term, found: Sequence[Tends]) -> Tends:
        """From the limits of its arguments."""
        fitting = [law for law in LAWS if law.result.op == t.op]
        orders = (found, found[::-1])[: len(found)]
        return self.first(partial(self._by_law, t, law, each) for law in fitting for each in orders)

    def _by_law(self, t: Term, law: Law, found: Sequence[Tends]) -> Tends:
        values = dict(zip((laws.u, laws.v), (f.term for f in found), strict=False))
        for wanted, each in zip(law.limits, found, strict=True):
            if wanted in (laws.a, laws.b) and isinstance(each.value, Term):
                values[wanted] = each.value
            elif wanted is not each.value:
                raise self.context.stuck(FALSE)
        needs = conjuncts(substitute(law.provided & law.eventually, values))
        reasons = [*map(self.later, needs)]
        events = [f.within(substitute(d, values)) for f, d in zip(found, law.deltas, strict=True)]
        rule, value = facts.instantiate(law.fact, values), law.value
        positive = Term("and", *rule.claim.args[:-1])
        reasons += [rule, self.context.supposing(EPSILON > 0).conclude(positive, rule, *reasons)]
        if isinstance(value, Term):
            value, more = simplified(self.context, substitute(value, values))
            reasons += more
        return self.tends(t, value, events, *reasons)

    def settled(self, found: Tends) -> Fact:
        """In the kernel's words: the value of the limit and that it exists, or that it does not."""
        x, body = self.x, found.term
        exists = tends_to(body, x, atom := limit(body, x))
        if not isinstance(found.value, Term):
            stays, tail = facts.specialise(exists.args[0], 1), self.tail.supposing(exists)
            close = Event(abs(body - atom) <= 1, tail.context.conclude(stays.claim.args[1], stays))
            absurd = tail.concluding(FALSE, [close, found.within(abs(atom) + 2)])
            return self.context.conclude(~exists, absurd)
        converges = self.context.closing(found.fact, EPSILON, EPSILON > 0)
        name, letter = ("sequence_limit", "F") if x.sort == INT else ("limit", "f")
        rule = lemmas.axiom(name, c=found.value, **{letter: atom.args[0]})
        moved = rewrite(exists, atom, found.value)[1]
        return self.context.conclude(eq(atom, found.value) & exists, converges, rule, moved)

    def in_the_limit(self, event: Event) -> Fact:
        """From `t >= c` or `t == c` eventually, the same of the limit of t."""
        t, level = event.claim.args
        if not isinstance(value := (found := self.of(t)).value, Term):
            raise self.context.stuck(FALSE)
        claim = Term(event.claim.op, value, level)
        events = [event, found.within(abs(value - level) / 2)]
        return self.context.conclude(claim, self.tail.supposing(~claim).concluding(FALSE, events))

    def proved(self, claim: Term) -> Fact:
        """A claim without x."""
        return _plainly(self.context, claim)

    def holds(self, claim: Term) -> Event:
        key = ("eventually", self.x, claim)
        return self.context.remembered(key, lambda: self.first(self._ways(claim)))

    def _ways(self, claim: Term) -> Iterator[Callable[[], Event]]:
        if self.x not in claim.free:
            yield lambda: self.follows(claim, [], self.proved(claim))
        elif claim.op == "and":
            yield lambda: self.follows(claim, [*map(self.holds, conjuncts(claim))])
        elif not self._looks_false(claim):
            yield partial(self._past, claim, [term(2)], prover.side_condition)
            if claim.op in ("or", "implies", "not"):
                parts = unfold(claim).args if claim.op != "not" else [claim]
                yield from (partial(self._by_a_part, claim, part) for part in parts)
            if claim.op in (*INEQUALITIES, "ne"):
                yield from (partial(way, claim) for way in (self._by_limit, self._by_factors))
            sizes = [abs(v) + 2 for v in claim.free if v is not self.x and v.sort in (REAL, INT)]
            yield partial(self._past, claim, [term(100), *sizes], _plainly)

    def _looks_false(self, claim: Term) -> bool:
        """At one far point, so this can lose a proof of what sets in later still."""
        far, given = substitute(claim, {self.x: _FAR}), self.context.about(claim).given
        points = screening.points(given, far, 60)
        point = next((p for p in points if screening.truth(all_of(*given), p)), None)
        return point is not None and screening.truth(far, point, self.context.budget) is False

    def _past(self, claim: Term, starts: list[Term], by: Callable[[Context, Term], Fact]) -> Event:
        events = [*map(self.tail.past, starts)]
        shown = by(self.context.supposing(*(each.claim for each in events)), claim)
        return self.tail.follows(claim, events, shown)

    def _by_a_part(self, claim: Term, part: Term) -> Event:
        if part.op == "not" and part.args[0].op in COMPARISONS:
            part = ranges.opposite(part.args[0])
        return self.follows(claim, [self.holds(part)])

    def _by_limit(self, claim: Term) -> Event:
        """The difference of the sides has a limit other than 0."""
        left, right = claim.args
        gap = self.of(left if right.value == 0 else left - right)
        if not isinstance(gap.value, Term):
            return self.follows(claim, [gap.within(1)])
        sign = self.proved(Term({"ge": "gt", "le": "lt"}.get(claim.op, claim.op), gap.value, 0))
        return self.follows(claim, [gap.within(abs(gap.value) / 2)], sign)

    def _by_factors(self, claim: Term) -> Event:
        constant, powers = polynomials.factors(gap := claim.args[0] - claim.args[1])
        if [n for _, n in powers] == [1]:
            raise self.context.stuck(claim)
        factors, whole = [f for f, _ in powers], polynomials.multiplied(constant, powers)
        signs = [self.first(partial(self.later, p) for p in (f > 0, f < 0)) for f in factors]
        rule = lemmas.in_general([s.claim for s in signs], Term(claim.op, whole, 0), factors)
        return self.follows(claim, [], rule, *signs, *self.normaliser.identity(gap, whole))


def _plainly(context: Context, claim: Term) -> Fact:
    if screening.looks_false(context, claim):
        raise context.stuck(claim)
    with suppress(StuckError):
        return prover.side_condition(context, claim)
    return prover.prove(context, claim)
