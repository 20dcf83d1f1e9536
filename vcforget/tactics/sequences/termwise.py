"""Comparing sums term by term, once their ranges are moved or cut so that they agree."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

import sympy

from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import INEQUALITIES, same
from vcforget.syntax.sympy_bridge import Bridge
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.loop import first_of
from vcforget.tactics.rewriting import Rewritten
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.adding import Combination
from vcforget.tactics.sequences.indices import (
    EXTREMES,
    FOLDS,
    Span,
    by_span,
    folds,
    is_opaque,
    is_quantified,
    simplest,
)
from vcforget.tactics.sequences.instantiating import instances
from vcforget.tactics.sequences.terms import by_terms
from vcforget.tactics.sums import moves

_AGAINST_ZERO = {"eq": "eq", "le": "ge", "ge": "ge", "lt": "gt", "gt": "gt"}


def _plain_hypotheses(context: Context, goal: Term) -> list[Term]:
    plain = [p for p in context.given if not is_quantified(p)]
    return plain + [fact.claim for fact in instances(context, [goal])]


def sums_in_play(context: Context, goal: Term) -> dict[Span, list[Term]]:
    return by_span(folds(goal, *_plain_hypotheses(context, goal), ops=["sum"]))


def opened(goal: Term, sums: Sequence[Term], i: Term) -> tuple[Combination, Term]:
    """What the goal compares with 0, as a combination of the terms of these sums, and the rest."""
    bridge, found = Bridge(polynomial=True), []
    rest = polynomials.cancelled(bridge, prover.gap(goal))
    for fold in sums:
        symbol = bridge.to_sympy(fold)
        if rest.has(symbol) and not sympy.denom(sympy.together(rest)).has(symbol):
            without = rest.subs(symbol, 0)
            found.append((bridge.to_term(sympy.cancel((rest - without) / symbol)), fold.args[0](i)))
            rest = sympy.cancel(without)
    return found, bridge.to_term(rest)


def summed(
    context: Context, span: Span, i: Term, parts: Combination, by: Tactic, op: str = "ge"
) -> Fact:
    """That a combination of sums is 0 or at least 0, because that of their terms is."""
    inner = context.supposing(span.holding(i))
    each = inner.conclude(claim := Term(op, adding.combined(parts), 0), by(inner, claim, ()))
    return adding.added(context, span, i, parts, each)


def by_each_term(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    def finished(aligned: Term, reasons: list[Fact], left: Term, *told: Fact) -> Fact:
        """What is left of the gap is a new goal, if it has sums over other ranges."""
        if not told or {*by_span(folds(left))} - {*by_span(folds(told[0].claim))}:
            if len(folds(left)) > len(folds(goal)):
                raise context.stuck(goal)
            told = (*told, rest(context, Term(_AGAINST_ZERO[goal.op], left, 0), ()))
        return context.conclude(goal, by_terms(context, aligned, told), *reasons)

    def compared(
        aligned: Term, reasons: list[Fact], span: Span, i: Term, parts: Combination
    ) -> Fact:
        each = adding.combined(parts)
        is_plain = is_opaque(each) and not any(
            i in t.free for t in folds(each, ops=FOLDS + EXTREMES)
        )
        op = "eq" if goal.op == "eq" else "ge"
        shown = summed(context, span, i, parts, by_terms if is_plain else rest, op)
        return finished(
            aligned, reasons, simplest(prover.gap(aligned) - shown.claim.args[0]), shown
        )

    def ways() -> Iterator[partial[Fact]]:
        for aligned, reasons in _alignments(context, goal):
            if reasons and len(folds(left := simplest(prover.gap(aligned)))) < len(folds(goal)):
                yield partial(finished, aligned, reasons, left)
            yield from (
                partial(compared, aligned, reasons, *x) for x in _comparisons(context, aligned)
            )

    return first_of(context, goal, ways())


def _alignments(context: Context, goal: Term) -> Iterator[Rewritten]:
    """The goal with its sums of one length over one range, either way, or cut where others end."""
    first, *others = sums = folds(goal, ops=["sum"])
    spans, seen = [*by_span(sums)], set[Term]()
    alike = [fold for fold in others if Span.of(fold).count is spans[0].count]
    ways = [
        [
            partial(
                moves.moved, context, fold, moves.starting_at(first.args[1], *fold.args[1:])[way]
            )
            for fold in alike
            if Span.of(fold) != spans[0]
        ]
        for way in (0, 1)
    ]
    cuts = [partial(moves.cut, context, fold, moves.borders(spans)) for fold in sums]
    ways.insert(2 if ways[0] else 0, cuts)
    for way in ways:
        found = moves.substituted(goal, [fact for fact in map(attempt, way) if fact is not None])
        if found[0] not in seen:
            seen.add(found[0])
            yield found


def _comparisons(context: Context, goal: Term) -> Iterator[tuple[Span, Term, Combination]]:
    """A range, an index in it, and terms whose sum over it would account for some of the gap."""
    in_play, spans = sums_in_play(context, goal), by_span(folds(goal, ops=["sum"]))
    for span, sums in sorted(spans.items(), key=lambda item: -len(item[1])):
        i = span.entered(context, goal)[1]
        inside, outside = attempt(opened, goal, sums, i) or ([], goal)
        known = [(fold.args[0](i), value) for fold, value in _known(context, goal, in_play[span])]
        for share in _shares(outside, known, span) if inside else ():
            yield span, i, [*inside, *share]


def _shares(outside: Term, known: Combination, span: Span) -> Iterator[Combination]:
    """What is outside the sums is left there, or shared out by a sum that is known, or evenly.

    Two sums that are known may also be set against each other, as Lagrange's multipliers are.
    """
    yield []
    if outside is not term(0):
        yield from ([(simplest(outside / value), f)] for f, value in known)
    if outside is not term(0) and not folds(outside, ops=["sum"]):
        yield [(simplest(outside / span.count), term(1))]
    for (f, first), (g, second) in itertools.permutations(known, 2):
        yield [(simplest(1 / first), f), (simplest((outside - 1) / second), g)]


def _known(context: Context, goal: Term, sums: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Each sum that a hypothesis compares with something other than 0, and that."""
    for p in (p for p in _plain_hypotheses(context, goal) if p.op in ("eq", *INEQUALITIES)):
        for side, other in (p.args, p.args[::-1]):
            if rational(other) != 0 and any(same(side, fold) for fold in sums):
                yield side, other
