"""Comparing sums term by term: with each other, and with what the hypotheses bound them by."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

import sympy

from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import INEQUALITIES, parts, replace, same
from vcforget.syntax.sympy_bridge import Bridge
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.prover import Tactic
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.adding import Combination
from vcforget.tactics.sequences.indices import (
    Span,
    by_span,
    distinct,
    entries,
    folds,
    is_opaque,
    is_quantified,
    outline,
    simplest,
)
from vcforget.tactics.sequences.instantiating import instances
from vcforget.tactics.sequences.terms import ByTerms, by_terms

_MOST_BOUNDS = 6
Replacement = tuple[Term, Term, Fact]  # a part, a bound on it, and the fact that it is one


def sums_in_play(context: Context, goal: Term) -> dict[Span, list[Term]]:
    plain = (p for p in context.given if not is_quantified(p))
    return by_span(folds(goal, *plain, ops=["sum"]))


def direction(t: Term, part: Term) -> int:
    """1 if a larger part would help the claim, and −1 if a smaller. A guess from its form."""
    if same(t, part):
        return 1
    turned = {"neg": 0, "le": 0, "lt": 0, "sub": 1, "div": 1, "ge": 1, "gt": 1}.get(t.op)
    for place, arg in enumerate(t.args):
        if any(same(part, each) for each in parts(arg)):
            others = (x for x in t.args if t.op in ("mul", "div") and x is not arg)
            is_negated = any(x.op == "neg" or (rational(x) or 0) < 0 for x in others)
            return direction(arg, part) * (1 if (place == turned) == is_negated else -1)
    return 0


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
    inner = context.supposing(span.holding(i))
    each = inner.conclude(claim := Term(op, adding.combined(parts), 0), by(inner, claim, ()))
    return adding.added(context, span, i, parts, each)


def termwise(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    in_play, relation = sums_in_play(context, goal), "eq" if goal.op == "eq" else "ge"
    for span, sums in by_span(folds(goal, ops=["sum"])).items():
        i = span.entered(context, goal)[1]
        inside, outside = opened(goal, sums, i)
        known = [(fold.args[0](i), value) for fold, value in _known(context, in_play[span])]
        for share in _shares(outside, known, span) if inside else ():
            with suppress(StuckError), context.rationed(goal, context.budget.left * 0.6):
                shown = summed(context, span, i, [*inside, *share], rest, relation)
                return by_terms(context, goal, [shown])
    raise context.stuck(goal)


def _shares(outside: Term, known: Combination, span: Span) -> Iterator[Combination]:
    """What is outside the sums is left there, or shared out by a sum that is known, or evenly.

    Two sums that are known may also be set against each other, as Lagrange's multipliers are.
    """
    yield []
    if outside is not term(0):
        yield from ([(simplest(outside / value), f)] for f, value in known)
        yield [(simplest(outside / span.count), term(1))]
    for (f, first), (g, second) in itertools.permutations(known, 2):
        yield [(simplest(1 / first), f), (simplest((outside - 1) / second), g)]


def _known(context: Context, sums: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Each sum that a hypothesis compares with something other than 0, and that."""
    for p in (p for p in context.given if p.op in ("eq", *INEQUALITIES)):
        for side, other in (p.args, p.args[::-1]):
            if rational(other) != 0 and any(same(side, fold) for fold in sums):
                yield side, other


def bounds(context: Context, t: Term, i: Term | None = None) -> Iterator[tuple[Term, Term]]:
    """Each part of `t` that a hypothesis compares with something, and that. It varies with `i`."""
    own = [x for x in parts(t) if is_opaque(x) and (i is None or i in x.free)]
    for fact in instances(context, [t], unrolling=True):
        if fact.claim.op in ("eq", *INEQUALITIES):
            for side, other in (fact.claim.args, fact.claim.args[::-1]):
                for part in own:
                    if same(outline(side), outline(part)):
                        yield part, other
                    elif side.op == "abs" and same(outline(side.args[0]), outline(part)):
                        yield from ((part, other), (part, -other))


def majorants(context: Context, goal: Term) -> Iterator[Replacement]:
    """A sum of the goal, one that may replace it, and the fact that compares them."""
    for fold in filter(is_opaque, folds(goal, ops=["sum"])):
        span, way = Span.of(fold), term(direction(goal, fold) or 1)
        inner, i = span.entered(context, goal)
        body = fold.args[0](i)
        found = sorted(dict.fromkeys(bounds(inner, body, i)), key=lambda b: rational(b[1]) == 0)
        for part, other in found[:_MOST_BOUNDS]:
            new = replace(body, part, other)
            both, relation = [(way, body), (simplest(-way), new)], "eq" if goal.op == "eq" else "ge"
            try:
                with context.rationed(goal, context.budget.left * 0.3):
                    shown = summed(context, span, i, both, by_terms, relation)
            except StuckError:
                continue
            yield fold, span.total(new, i), shown


def by_bounded_entry(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A term that is bounded by a sum of those before it, as in Grönwall's lemma."""
    for part, other in dict.fromkeys(bounds(context, goal)):
        if folds(other) and not folds(part):
            with suppress(StuckError):
                return by_terms(context, goal, [rest(context, replace(goal, part, other), ())])
    raise context.stuck(goal)


def proportions(context: Context, goal: Term) -> Iterator[Fact]:
    """That a sum of the goal is within a constant times another, for a constant that is given."""
    for span, sums in sums_in_play(context, goal).items():
        inner, i = span.entered(context, goal)
        for fold, other in itertools.permutations(sums, 2):
            if way := direction(goal, fold):
                f, g = fold.args[0](i), other.args[0](i)
                ends = [end for _, end in bounds(inner, f, i) if i not in end.free]
                for c in distinct([term(1), *(end for end in ends if rational(end) != 0)]):
                    with suppress(StuckError):
                        yield summed(context, span, i, [(term(way), f), (-way * c, g)], _QUICKLY)
                        break


def summed_hypotheses(context: Context, goal: Term) -> Iterator[Fact]:
    """Each hypothesis that ties the terms of a sum to other terms, added up over its range."""
    for span, sums in by_span(folds(goal, ops=["sum"])).items():
        inner, i = span.entered(context, goal)
        bodies = [fold.args[0](i) for fold in sums]
        for fact in instances(inner, bodies, unrolling=True):
            claim = fact.claim
            if claim.op in ("eq", *INEQUALITIES) and sum(i in x.free for x in entries(claim)) > 1:
                whole = [(term(1), prover.gap(claim))]
                relation = Term("eq" if claim.op == "eq" else "ge", adding.combined(whole), 0)
                with suppress(StuckError):
                    yield adding.added(context, span, i, whole, inner.conclude(relation, fact))


_QUICKLY = ByTerms(thoroughly=False)
