"""Sums that telescope but for a weight, as in the regret of gradient descent with falling steps."""

from collections.abc import Iterator
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import replace
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.comparing import bounds, sums_in_play
from vcforget.tactics.sequences.indices import Span, entries, outline, shifted
from vcforget.tactics.sequences.induction import at_the_end
from vcforget.tactics.sequences.terms import by_terms
from vcforget.tactics.sequences.tidying import monomials


def telescoped(context: Context, goal: Term) -> Iterator[Fact]:
    """Bounds on the part of each sum that has a term of a sequence and the next one."""
    for span, sums in sums_in_play(context, goal).items():
        i = span.entered(context, goal)[1]
        for body in (outline(fold.args[0](i)) for fold in sums):
            found = entries(body)
            for x in (x for x in found if i in x.free and shifted(x, i, 1) in found):
                with suppress(UntranslatableError, StuckError):
                    yield _bound(context, span, i, body, x)


def _bound(context: Context, span: Span, i: Term, body: Term, x: Term) -> Fact:
    """The first and the last half term are left, and what a growing weight adds between them."""
    now, following = (
        function(i, adding.combined([p for p in monomials(body, i) if each in entries(p[1])]))
        for each in (x, shifted(x, i, 1))
    )
    inner = context.supposing(span.holding(i))
    limits = [end for part, end in bounds(inner, x, i) if i not in end.free]
    peaks = [function(i, replace(now(i), x, end)) for end in limits]
    added = [term(0), *(peak(i) - peak(span.low) for peak in peaks)]
    partial = Term("sum", function(i, now(i) + following(i)), span.low, i)
    for relation in ("eq", "le", "ge"):
        for more in added:
            holds = function(i, Term(relation, partial, now(span.low) + following(i) + more))
            with suppress(StuckError):
                return at_the_end(context, holds, span.low, span.high, by_terms)
    raise context.stuck(partial >= 0)
