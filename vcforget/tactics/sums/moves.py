"""The same terms of a sum or a product, counted in another way or cut into pieces."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, function
from vcforget.kernel.terms import Term, term
from vcforget.tactics import neighbours, sum_lemmas
from vcforget.tactics.context import Context
from vcforget.tactics.reals.ranges import follows
from vcforget.tactics.rewriting import Rewritten, rewrite
from vcforget.tactics.sequences.indices import Span, distance, entered, tidied

Simplifier = Callable[[Context, Term], Rewritten]


class Move(NamedTuple):
    """The new term at i is the old one at sign·i + offset."""

    sign: int = 1
    offset: Term = term(0)

    def __call__(self, i: Term) -> Term:
        return tidied(self.offset + i if self.sign > 0 else self.offset - i)

    def ends(self, *old: Term) -> list[Term]:
        return [tidied(self.sign * (end - self.offset)) for end in old[:: self.sign]]


def starting_at(low: Term, first: Term, last: Term) -> list[Move]:
    """The two ways to count the range from `first` to `last` so that it starts at `low`."""
    return [Move(1, tidied(first - low)), Move(-1, tidied(last + low))]


def _tidy(context: Context, t: Term) -> Rewritten:
    return neighbours.tidy(t)


def moved(context: Context, fold: Term, move: Move, simplify: Simplifier = _tidy) -> Fact:
    """That it equals the one over the moved range, whose term is simplified within that range."""
    body, (low, high) = fold.args[0], move.ends(*fold.args[1:])
    context.conclude(low <= high + 1)
    inside, i = entered(context, Term(fold.op, body, low, high), fold)
    old = move.sign * i + move.offset
    new, reasons = simplify(inside, body(move(i)))
    rule = sum_lemmas.moved[fold.op, move.sign](
        F=body, G=function(i, new), k=move.offset, m=low, n=high
    )
    shown = sum_lemmas.applied(context, rule, i, facts.congruence(body, old, move(i)), *reasons)
    return context.conclude(eq(fold, shown.claim.args[0]), shown)


def cut(context: Context, fold: Term, places: Sequence[Term]) -> Fact:
    """That a sum is its pieces. One starts at each of these places that is known to be in order."""
    body, low, high = fold.args
    starts = [low, tidied(high + 1)]
    for place in places:
        for rank, (before, after) in enumerate(pairwise(starts), 1):
            is_new = 0 not in (distance(place, before), distance(place, after))
            if is_new and follows(context, (before <= place) & (place <= after)):
                starts.insert(rank, place)
                break
    if len(starts) == 2:
        raise context.stuck(eq(fold, fold))
    first, *others = (Term("sum", body, a, tidied(b - 1)) for a, b in pairwise(starts))
    rules = [sum_lemmas.split["sum"](F=body, k=a, m=b, n=high) for a, b in pairwise(starts[:-1])]
    return context.conclude(eq(fold, sum(others, first)), *rules)


def borders(spans: Sequence[Span]) -> list[Term]:
    """Where these ranges start, and where what follows them does."""
    return [*dict.fromkeys(tidied(end) for span in spans for end in (span.low, span.high + 1))]


def substituted(t: Term, equations: Sequence[Fact]) -> Rewritten:
    """With the right side of each equation in place of its left."""
    reasons = [*equations]
    for equation in (p for fact in equations for p in conjuncts(fact.claim) if p.op == "eq"):
        t, congruence = rewrite(t, *equation.args)
        reasons.append(congruence)
    return t, reasons
