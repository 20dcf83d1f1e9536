"""A goal from the hypotheses at the indices that it mentions, and from the signs of its sums."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import Term, shape
from vcforget.syntax.matching import same
from vcforget.tactics import functional_lemmas
from vcforget.tactics.context import Context, StuckError, contents
from vcforget.tactics.sequences import adding, lemmas, numbers
from vcforget.tactics.sequences.indices import (
    Span,
    entries,
    folds,
    is_quantified,
    solved,
)
from vcforget.tactics.sequences.instantiating import instances
from vcforget.tactics.sequences.tidying import Tidied

_TURNS, _MOST_CLAIMS = 14, 60


@dataclass(frozen=True)
class ByTerms:
    """A tactic. Its fields say how far it goes."""

    thoroughly: bool = True  # whether the whole search for numbers may be used
    expanding: bool = False  # whether sums are multiplied out
    unrolling: int = 0  # how many steps back a recursion is followed
    depth: int = 3  # of sums within sums whose signs are looked for

    def __call__(self, context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        key = (self, goal, contents(hints))
        return context.remembered(key, lambda: self._proved(context, goal, hints), goal)

    def _proved(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        with suppress(StuckError):
            return context.conclude(goal, *hints)
        if self.depth == ByTerms.depth and not folds(goal) and folds(*context.given):
            with suppress(StuckError):  # most such goals need nothing that is known of sums
                return self.quickly(context, goal, hints)
        told = [part for hint in hints for part in conjuncts(hint.claim)]
        problem = Tidied(context, [goal, *told], [*hints])
        plain = [p for p in context.given if not is_quantified(p)]
        # A hypothesis on sums is of no use for the sign of a term, and has signs of its own.
        problem.terms += [p for p in plain if self.depth == ByTerms.depth or not folds(p)]
        self._gather(problem)
        if self.expanding:
            problem.expand(self.quickly)
            problem.align(self.quickly)
            self._gather(problem)
        inner = Context(budget=context.budget).supposing(*problem.terms[1:])
        shown = numbers.prove(inner, problem.terms[0], thoroughly=self.thoroughly)
        return context.conclude(goal, shown, *problem.reasons)

    def _gather(self, problem: Tidied) -> None:
        """Add what is known of the problem's terms and sums, and of those that this brings in."""
        seen = {*map(shape, problem.terms[1:])}
        for turn in range(_TURNS):
            problem.tidy()
            found = instances(problem.context, problem.terms, unrolling=turn < self.unrolling)
            found += self._signs(problem.context, problem.terms)
            new = {shape(fact.claim): fact for fact in found if shape(fact.claim) not in seen}
            if not new or len(problem.terms) > _MOST_CLAIMS or turn == _TURNS - 1:
                return
            seen.update(new)
            problem.terms += [fact.claim for fact in new.values()]
            problem.reasons += new.values()

    @property
    def quickly(self) -> "ByTerms":
        """For a side condition."""
        return ByTerms(thoroughly=False, depth=self.depth - 1)

    def _signs(self, context: Context, claims: Sequence[Term]) -> Iterator[Fact]:
        found = folds(*claims) if self.depth > 0 else []
        for fold in found:
            if (key := ("sign", shape(fold))) not in context.memo:
                context.memo[key] = self._sign(context, fold)
            if context.memo[key] is not None:
                sign, i, each = context.memo[key]
                yield sign
                for rule in _parts_below(fold, found, entries(*claims)) if each is not None else ():
                    if (key := ("below", rule.claim)) not in context.memo:
                        context.memo[key] = None
                        with suppress(StuckError):
                            context.memo[key] = _within_range(context, rule, i, each)
                    yield from [] if context.memo[key] is None else [context.memo[key]]

    def _sign(self, context: Context, fold: Term) -> tuple[Fact, Term, Fact | None] | None:
        """With an arbitrary index, and for a sum of terms ≥ 0 the fact that the term there is."""
        span, body = Span.of(fold), fold.args[0]
        inner, i = span.entered(context, fold)
        ends = {"m": span.low, "n": span.high}
        if fold.op == "product":
            for holds, kept in zip(lemmas.PRODUCT_RANGES, lemmas.product_ranges, strict=True):
                with suppress(StuckError):
                    each = self.quickly(inner, holds(body(i)))
                    return adding.applied(context, kept(F=body, **ends), i, each), i, None
            return None
        with suppress(StuckError):
            each = self.quickly(inner, body(i) >= 0)
            with suppress(StuckError):
                strictly = self.quickly(inner, body(i) > 0)
                sign = adding.applied(context, lemmas.sum_positive(F=body, **ends), i, strictly)
                with suppress(StuckError):
                    sign = context.conclude(fold > 0, sign)
                return sign, i, each
            rule = functional_lemmas.sum_term(F=body, k=span.low, **ends)
            return context.conclude(fold >= 0, adding.applied(context, rule, i, each)), i, each
        return None


def _parts_below(fold: Term, others: Sequence[Term], terms: Sequence[Term]) -> Iterator[Fact]:
    """The rules by which a sum of terms ≥ 0 is at least a shorter one, or than one term."""
    body, low, high = fold.args
    for other in others:
        is_kin = other is not fold and other.op == "sum" and other.args[1] is low
        if is_kin and same(other.args[0], body):
            yield lemmas.sum_prefix(F=body, m=low, n=high, k=other.args[2])
    i = body.args[0]
    patterns = [p for p in entries(body.args[1]) if i in p.free]
    places = (
        solved(p.args[1], i, t.args[1]) for p in patterns for t in terms if t.args[0] is p.args[0]
    )
    for k in dict.fromkeys(k for k in places if k is not None):
        yield functional_lemmas.sum_term(F=body, m=low, n=high, k=k)


def _within_range(context: Context, rule: Fact, i: Term, each: Fact) -> Fact:
    guard, claim = [*conjuncts(rule.claim)][-1].args
    context.conclude(guard)
    return context.conclude(claim, adding.applied(context, rule, i, each))


by_terms, expanded = ByTerms(), ByTerms(expanding=True)
