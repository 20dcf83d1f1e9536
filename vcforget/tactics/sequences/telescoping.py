"""Sums that telescope but for a weight, as in the regret of gradient descent with falling steps."""

from collections.abc import Iterator
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function, total
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import replace
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.comparing import Replacement, bounds, direction
from vcforget.tactics.sequences.indices import Span, entries, folds, outline, shifted, simplest
from vcforget.tactics.sequences.induction import at_the_end
from vcforget.tactics.sequences.terms import by_terms
from vcforget.tactics.sequences.tidying import monomials


def telescoped(context: Context, claim: Term, *, supposed: bool = False) -> Iterator[Replacement]:
    """A bound on each sum that has a term of a sequence and the next one.

    It is on the side that strengthens the claim, or that weakens one that is `supposed`.
    """
    for fold in folds(claim, ops=["sum"]):
        i = Span.of(fold).entered(context, claim)[1]
        found = entries(outline(fold.args[0](i)))
        is_lower = (direction(claim, fold) > 0) != supposed
        relation = "eq" if claim.op == "eq" else "ge" if is_lower else "le"
        for x in (x for x in found if i in x.free and shifted(x, i, 1) in found):
            with suppress(UntranslatableError, StuckError):
                shown = _bound(context, fold, relation, i, x)
                yield fold, shown.claim.args[1], shown


def _bound(context: Context, fold: Term, relation: str, i: Term, x: Term) -> Fact:
    """The first and the last half term are left, and what a growing weight adds between them."""
    span, pieces = Span.of(fold), monomials(outline(fold.args[0](i)), i)
    halves = [[p for p in pieces if each in entries(p[1])] for each in (x, shifted(x, i, 1))]
    now, following = (function(i, adding.combined(half)) for half in halves)
    ends = now(span.low) + following(i)
    if others := [p for p in pieces if not any(p in half for half in halves)]:
        ends += total(simplest(adding.combined(others)), i, span.low, i)
    inner = context.supposing(span.holding(i))
    peaks = [
        simplest(replace(now(i), x, end)) for _, end in bounds(inner, x, i) if i not in end.free
    ]
    rises = [peak - function(i, peak)(span.low) for peak in peaks if i in peak.free]
    for more in dict.fromkeys([term(0), *rises]):
        holds = function(i, Term(relation, Term("sum", fold.args[0], span.low, i), ends + more))
        with suppress(StuckError):
            return at_the_end(context, holds, span.low, span.high, by_terms)
    raise context.stuck(fold >= 0)
