"""Bounds on a sum, a product or a series, from what the hypotheses say of each of its terms."""

import itertools
from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, function
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, fresh, subterms, term, variable
from vcforget.syntax.matching import INEQUALITIES, parts, replace, same
from vcforget.tactics import polynomials, prover, sum_lemmas
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.loop import first_of, subgoal
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences import lemmas
from vcforget.tactics.sequences.indices import (
    Span,
    direction,
    distinct,
    entered,
    entries,
    folds,
    is_opaque,
    places,
    ranged,
    simplest,
    tidied,
)
from vcforget.tactics.sequences.instantiating import instances
from vcforget.tactics.sequences.terms import ByTerms, by_terms
from vcforget.tactics.sequences.termwise import summed, sums_in_play
from vcforget.tactics.sums import moves, potentials
from vcforget.tactics.sums.summands import Estimate

_MOST_CORNERS, _MOST_SINGLES = 16, 6
_QUICKLY = ByTerms(thoroughly=False)


def bounds(context: Context, t: Term, *beside: Term) -> list[tuple[Term, Term]]:
    """Each part of `t` that a hypothesis can be solved for, and what it then compares that with."""
    own = [x for x in reversed(parts(tidied(t))) if is_opaque(x) and x.op not in INEQUALITIES]
    found = []
    for fact in instances(context, [t, *beside], unrolling=not _has_functions(t)):
        if (claim := tidied(fact.claim)).op in ("eq", *INEQUALITIES):
            found += [pair for part in own for pair in _solved(claim, part)]
    return [*dict.fromkeys(found)]


def _has_functions(t: Term) -> bool:
    return any(entry.args[1].sort == REAL for entry in entries(t))


def _solved(claim: Term, part: Term) -> Iterator[tuple[Term, Term]]:
    y = fresh(variable("y"), claim)
    for side, other in (claim.args, claim.args[::-1]):
        if same(side, part):
            yield part, other
            return
        if side.op == "abs" and (inside := replace(side.args[0], part, y)) is not side.args[0]:
            gaps = [inside - other, inside + other]
            break
    else:
        gaps = [replace(prover.gap(claim), part, y)]
    for gap in (gap for gap in gaps if y in gap.free):
        if (line := attempt(polynomials.linear, gap, y)) is not None:
            yield part, simplest(-line[1] / line[0])


def _shorter(t: Term) -> Term:
    return min(t, simplest(t), key=lambda each: len(parts(each)))


def _varying(t: Term, i: Term) -> set[Hashable]:
    """The unknown functions whose arguments vary with the index. A bound must take one away."""
    return {family for family, argument in places(t) if i in argument.free}


def _corners(context: Context, body: Term) -> Iterator[Term]:
    """The term with all of its unknowns at the ends of their ranges."""
    found, unknown = bounds(context, body), entries(tidied(body))
    ends = [
        [end for part, end in found if part is x and not is_opaque(end)] or [x] for x in unknown
    ]
    for values in itertools.islice(itertools.product(*ends), _MOST_CORNERS):
        new = tidied(body)
        for x, value in reversed([*zip(unknown, values, strict=True)]):
            new = replace(new, x, value)
        if not is_opaque(new):
            yield _shorter(new)


def _other_terms(context: Context, fold: Term, *beside: Term) -> Iterator[tuple[Term, bool]]:
    """Terms that may bound its own, as functions, and whether each is at a corner."""
    inner, i = entered(context, fold, *beside)
    body = tidied(fold.args[0](i))
    if not is_opaque(body):
        guesses = {*map(simplest, potentials.simpler_terms(body, i, [*fold.args[1:]]))}
        plainest = sorted(guesses - {simplest(body)}, key=lambda t: (len(parts(t)), repr(t)))
        yield from ((function(i, new), False) for new in plainest)
        return
    corners = distinct(_corners(inner, body))
    changed = ((old, replace(body, old, new)) for old, new in bounds(inner, body, *beside))
    singles = [_shorter(new) for old, new in changed if _varying(old, i) - _varying(new, i)]
    if term(0) in singles and attempt(_QUICKLY, inner, eq(body, 0)) is not None:
        corners = [term(0)]
    yield from ((function(i, new), True) for new in sorted(corners, key=lambda t: t is not term(0)))
    singles = [new for new in distinct(singles) if new not in corners]
    yield from ((function(i, new), False) for new in singles[:_MOST_SINGLES])


def _ordered(context: Context, fold: Term, body: Term, way: int) -> Fact:
    """That one with these terms is smaller for the way 1, larger for −1, and equal for 0."""
    other, (inner, i) = Term(fold.op, body, *fold.args[1:]), entered(context, fold, body)
    if fold.op == "sum":
        both = [(term(way or 1), fold.args[0](i)), (term(-way or -1), body(i))]
        return summed(context, Span.of(fold), i, both, by_terms, "ge" if way else "eq")
    small, large = (other, fold) if way > 0 else (fold, other)
    values = {
        "F": small.args[0],
        "G": large.args[0],
        **dict(zip("mn", fold.args[1:], strict=False)),
    }
    is_series = fold.op == "series"
    rule = axiom("series_monotone", **values) if is_series else lemmas.product_ordered(**values)
    if looks_false(inner, claim := rule.given[-1].args[0](i).args[1]):
        raise context.stuck(claim)
    each = sum_lemmas.for_each(context, rule.given[-1], by_terms(inner, claim), index=i)
    converging = [subgoal(context, p) for p in rule.given if p.op == "summable"]
    return context.conclude(rule.claim, rule, each, *converging)


def _estimates(context: Context, fold: Term, way: int, *beside: Term) -> Iterator[Estimate]:
    """Of the corners, only the first that is on the right side."""
    is_cornered = False
    for body, is_corner in _other_terms(context, fold, *beside):
        if is_corner and is_cornered:
            continue
        if (shown := attempt(_ordered, context, fold, body, way)) is not None:
            is_cornered |= is_corner
            yield Estimate(fold, Term(fold.op, body, *fold.args[1:]), partial(_known, shown))


def _known(fact: Fact) -> Fact:
    return fact


def majorants(context: Context, goal: Term) -> Iterator[Estimate]:
    for fold in filter(is_opaque, folds(goal, ops=["sum", "product", "series"])):
        way = 0 if goal.op == "eq" else direction(goal, fold) or 1
        if fold.op == "sum" and (found := attempt(_piecewise, context, fold, way)) is not None:
            yield found
        yield from _estimates(context, fold, way, goal)


def _piecewise(context: Context, fold: Term, way: int) -> Estimate:
    """A bound on each stretch of its range over which the same hypotheses hold."""
    used = {t.args[0] for t in subterms(fold) if t.op == "apply"}
    own = [ranged(p) for p in context.given if not used.isdisjoint(p.free)]
    spans = [Span(low, low - 1 if high is None else high) for _, low, high, _ in filter(None, own)]
    pieces = moves.cut(context, fold, moves.borders(spans))
    bound, reasons = pieces.claim.args[1], [pieces]
    for piece in folds(bound):
        if (found := next(_estimates(context, piece, way), None)) is not None:
            bound, reasons = replace(bound, piece, found.bound), [*reasons, found.proof()]
    if is_opaque(bound):
        raise context.stuck(eq(fold, bound))
    shown = context.conclude(Term(("eq", "ge", "le")[way], fold, bound), *reasons)
    return Estimate(fold, bound, partial(_known, shown))


def bounded_entries(context: Context, goal: Term) -> Iterator[Estimate]:
    """Exchanges after which an induction may carry the claim.

    A term gives way to a sum of those before it, as in Grönwall's lemma, and a constant to the
    last term of a sequence, as a descent is bounded by f(1) − s since it is by f(1) − f(n + 1).
    """
    found = [(x, other) for x, other in bounds(context, goal) if folds(other) and not folds(x)]
    for p in (p for p in context.given if p.op in INEQUALITIES):
        found += [(v, x) for v, x in (p.args, p.args[::-1]) if v in goal.free and x.op == "apply"]
    for part, other in found:
        if way := direction(goal, part):
            yield Estimate(part, other, partial(by_terms, context, way * (part - other) >= 0))


def enclosures(context: Context, goal: Term) -> Iterator[Fact]:
    """Each sum between two known ones; and within a constant times another, if that is given."""
    sums = [fold for fold in folds(goal, ops=["sum"]) if is_opaque(fold)]
    found = (next(_estimates(context, fold, way), None) for fold in sums for way in (1, -1))
    if shown := [each.proof() for each in found if each is not None and not is_opaque(each.bound)]:
        yield context.conclude(all_of(*(fact.claim for fact in shown)), *shown)
    for span, alike in sums_in_play(context, goal).items():
        inner, i = span.entered(context, goal)
        for fold, other in itertools.permutations(alike, 2):
            if way := direction(goal, fold):
                f, g = fold.args[0](i), other.args[0](i)
                ends = [end for x, end in bounds(inner, f) if i in x.free and i not in end.free]
                for c in distinct([term(1), *(end for end in ends if rational(end) != 0)]):
                    both = [(term(way), f), (-way * c, g)]
                    if (fact := attempt(summed, context, span, i, both, _QUICKLY)) is not None:
                        yield fact
                        break


def by_domination(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """That a series converges, by the comparison test."""

    def under(larger: Term) -> Fact:
        rule = axiom("series_dominated", F=body, G=larger, m=low)
        each = by_terms(inner, abs(body(i)) <= larger(i))
        everywhere = sum_lemmas.for_each(context, rule.given[-1], each, index=i)
        return context.conclude(goal, rule, everywhere, rest(context, rule.given[0], ()))

    (body, low), (inner, i) = goal.args, entered(context, goal)
    return first_of(context, goal, (partial(under, f) for f, _ in _other_terms(context, goal)))
