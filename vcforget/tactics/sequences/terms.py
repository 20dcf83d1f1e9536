"""A goal from the hypotheses at the indices that it mentions, and from the signs of its sums."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, shape
from vcforget.syntax.matching import same
from vcforget.tactics import functional_lemmas, sum_lemmas
from vcforget.tactics.context import Context, attempt, contents
from vcforget.tactics.sequences import lemmas, numbers
from vcforget.tactics.sequences.indices import (
    Span,
    distance,
    entries,
    folds,
    is_opaque,
    is_quantified,
    places,
    solved,
)
from vcforget.tactics.sequences.instantiating import instances
from vcforget.tactics.sequences.tidying import Tidied
from vcforget.tactics.sum_lemmas import applied

_TURNS, _MOST_CLAIMS = 14, 60


@dataclass(frozen=True)
class ByTerms:
    """A tactic. Its fields say how far it goes."""

    thoroughly: bool = True  # whether the whole search for numbers may be used
    expanding: bool = False  # whether sums are multiplied out
    naming: bool = False  # whether sums of known terms are taken for unknown numbers too
    unrolling: int = 0  # how many steps back a recursion is followed
    depth: int = 3  # of sums within sums whose signs are looked for

    def __call__(self, context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        key = (self, goal, contents(hints))
        return context.remembered(key, lambda: self._proved(context, goal, hints), goal)

    def _proved(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        if (shown := attempt(context.conclude, goal, *hints)) is not None:
            return shown
        # Most goals with no sum need nothing that is known of sums.
        is_aside = self.depth == ByTerms.depth and not folds(goal) and folds(*context.given)
        if is_aside and (shown := attempt(self.quickly, context, goal, hints)) is not None:
            return shown
        told = [part for hint in hints for part in conjuncts(hint.claim)]
        problem = Tidied(context, [goal, *told], [*hints])
        plain = [p for p in context.given if not is_quantified(p)]
        # A hypothesis on sums is of no use for the sign of a term, and has signs of its own.
        problem.terms += [p for p in plain if self.depth == ByTerms.depth or not folds(p)]
        self._gather(problem)
        if self.expanding:
            problem.expand(self.quickly)
            problem.recount()
            self._gather(problem)
        inner = Context(budget=context.budget).supposing(*problem.terms[1:])
        shown = numbers.prove(inner, problem.terms[0], self.thoroughly, self.naming)
        return context.conclude(goal, shown, *problem.reasons)

    def _gather(self, problem: Tidied) -> None:
        """Add what is known of the problem's terms and sums, and of those that this brings in."""
        seen = {*map(shape, problem.terms[1:])}
        for turn in range(_TURNS):
            problem.tidy()
            found = instances(problem.context, problem.terms, unrolling=turn < self.unrolling)
            signs = self._signs(problem.context, problem.terms)
            found += [fact for fact in signs if fact is not None]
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

    def _signs(self, context: Context, claims: Sequence[Term]) -> Iterator[Fact | None]:
        for fold in folds(*claims) if self.depth > 0 else ():
            key, work = ("sign", self.depth, shape(fold)), partial(self._sign, context, fold)
            if (found := attempt(context.remembered, key, work)) is not None:
                sign, i, each = found
                yield sign
                if each is not None:
                    below = self._parts_below(fold, claims)
                    yield from (attempt(_within_range, context, rule, i, each) for rule in below)

    def _parts_below(self, fold: Term, claims: Sequence[Term]) -> Iterator[Fact]:
        """The rules by which a sum of terms ≥ 0 is at least a shorter one, or than one term."""
        body, low, high = fold.args
        kin = [t for t in folds(*claims, ops=["sum"]) if t.args[1] is low and same(t.args[0], body)]
        ends = [other.args[2] for other in kin if other.args[2] is not high]
        i, present = body.args[0], [place for entry in entries(*claims) for place in places(entry)]
        own = [(family, index) for family, index in places(body.args[1]) if i in index.free]
        singles = [solved(index, i, t) for family, index in own for f, t in present if f == family]
        if self.naming and not is_opaque(fold) and distance(high, low) is None:
            ends, singles = [*ends, low + 1], [low, high]
        yield from (sum_lemmas.prefix(F=body, m=low, n=high, k=k) for k in ends)
        for k in dict.fromkeys(k for k in singles if k is not None and k.sort == INT):
            yield functional_lemmas.sum_term(F=body, m=low, n=high, k=k)

    def _sign(self, context: Context, fold: Term) -> tuple[Fact, Term, Fact | None]:
        """With an arbitrary index, and for a sum of terms ≥ 0 the fact that the term there is."""
        (body, low, high), (inner, i) = fold.args, Span.of(fold).entered(context, fold)
        values = {"F": body, "m": low, "n": high}
        if fold.op == "product":
            for holds, kept in zip(lemmas.PRODUCT_RANGES, lemmas.product_ranges, strict=True):
                if (each := attempt(self.quickly, inner, holds(body(i)))) is not None:
                    return applied(context, kept(**values), i, each), i, None
            raise context.stuck(fold >= 0)
        each = self.quickly(inner, body(i) >= 0)
        if (strictly := attempt(self.quickly, inner, body(i) > 0)) is None:
            sign = applied(context, functional_lemmas.sum_term(k=low, **values), i, each)
        else:
            sign = applied(context, lemmas.sum_positive(**values), i, strictly)
        positive = attempt(context.conclude, fold > 0, sign)
        return context.conclude(fold >= 0, sign) if positive is None else positive, i, each


def _within_range(context: Context, rule: Fact, i: Term, each: Fact) -> Fact:
    guard, claim = [*conjuncts(rule.claim)][-1].args
    context.conclude(guard)
    return context.conclude(claim, applied(context, rule, i, each))


by_terms, expanded, by_size = ByTerms(), ByTerms(expanding=True), ByTerms(naming=True)
