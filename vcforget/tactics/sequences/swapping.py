"""A sum of sums, added up by columns in place of rows."""

from collections.abc import Iterator, Sequence
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, total
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import replace
from vcforget.tactics import polynomials
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.loop import first_of
from vcforget.tactics.sequences import induction
from vcforget.tactics.sequences.indices import distance, entered, folds, tidied
from vcforget.tactics.sums import moves


def by_swapping(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    def swapped(fold: Term, other: Term) -> Fact:
        shown = rest(context, replace(goal, fold, other), hints)
        same = induction.for_sequences(context, eq(fold, other))
        return context.conclude(goal, shown, *moves.substituted(goal, [same])[1])

    sums = folds(goal, ops=["sum"])
    ways = (partial(swapped, fold, other) for fold in sums for other in _proposed(context, fold))
    return first_of(context, goal, ways)


def _proposed(context: Context, fold: Term) -> Iterator[Term]:
    """For a rectangle of terms, or a triangle."""
    (body, low, high), (inside, i) = fold.args, entered(context, fold)
    for row in folds(body(i), ops=["sum"]):
        line, j = attempt(polynomials.linear, body(i), row), entered(inside, row)[1]
        if line is None or line[1] is not term(0) or i not in row.free:
            continue
        entry = row.args[0](j) if line[0] is term(1) else line[0] * row.args[0](j)
        first, last = row.args[1:]
        if i not in (first + last).free:
            yield total(total(entry, i, low, high), j, first, last)
        elif i not in first.free and distance(substitute(last, {i: i + 1}), last) == 1:
            column = total(entry, i, tidied(j - last + i), high)
            yield total(column, j, first, tidied(last - i + high))
        elif i not in last.free and distance(substitute(first, {i: i + 1}), first) == 1:
            column = total(entry, i, low, tidied(j - first + i))
            yield total(column, j, tidied(first - i + low), last)
