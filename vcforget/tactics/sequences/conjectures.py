"""Claims that an induction can carry, where the goal itself is too weak for one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import sympy

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function, total
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.matching import replace
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.sequences import adding, numbers
from vcforget.tactics.sequences.indices import (
    Span,
    direction,
    distance,
    entries,
    folds,
    is_quantified,
    is_recursion,
    outline,
    ranged,
    shifted,
    simplest,
    tidied,
)
from vcforget.tactics.sequences.induction import at_the_end, step, up_to
from vcforget.tactics.sequences.majorants import bounds
from vcforget.tactics.sequences.recursions import Recursion, recursions
from vcforget.tactics.sequences.terms import ByTerms, by_terms
from vcforget.tactics.sequences.tidying import monomials
from vcforget.tactics.sums.summands import Estimate

_QUICKLY = ByTerms(thoroughly=False)


def invariants(context: Context) -> list[Fact]:
    """The signs and the directions that the recursions keep. Each may suppose those before it."""
    found: list[Fact] = []
    for hypothesis in context.given:
        for a, start, end in _stretches(hypothesis):
            j, k = (context.fresh(variable(name, INT), start) for name in "jk")
            signs = [
                (a(k) > 0) & (a(k) < 1),
                (a(k) >= 0) & (a(k) <= 1),
                a(k) >= 1,
                a(k) > 0,
                a(k) >= 0,
            ]
            for claims, first in ((signs, start), ([a(k) <= a(j), a(k) >= a(j)], j)):
                inner = context if first is start else context.supposing(start <= j)
                tried = (
                    attempt(up_to, inner, function(k, p), first, end, _QUICKLY) for p in claims
                )
                if (kept := next((fact for fact in tried if fact is not None), None)) is not None:
                    found.append(kept if first is start else context.closing(kept, j, start <= j))
                    context = context.supposing(found[-1].claim)
    return found


def _stretches(hypothesis: Term) -> Iterator[tuple[Term, Term, Term | None]]:
    """Each sequence that it ties to its neighbouring terms, with the first and last that it has."""
    if (parsed := ranged(hypothesis)) is not None:
        i, low, high, body = parsed
        for a in is_recursion(hypothesis):
            indices = (t.args[1] for t in entries(body) if t.args[0] is a)
            steps = sorted({step for index in indices if (step := distance(index, i)) is not None})
            if len(steps) > 1:
                yield a, tidied(low + steps[0]), None if high is None else tidied(high + steps[-1])


def solved_recursions(context: Context, goal: Term) -> Iterator[Fact]:
    """Each term in play, against the solution of a linear recursion that bounds or defines it."""
    in_play = entries(goal, *(p for p in context.given if not is_quantified(p)))
    k = context.fresh(variable("k", INT), goal)
    for recursion in (each for p in context.given for each in recursions(p)):
        a, start = recursion.sequence, recursion.start
        for index in (t.args[1] for t in in_play if t.args[0] is a):
            if distance(index, start) is None and (bound := _solution(recursion, k)) is not None:
                holds = function(k, Term(recursion.relation, a(k), bound))
                with suppress(StuckError):
                    yield at_the_end(context, holds, start, index, by_terms)


def _solution(recursion: Recursion, k: Term) -> Term | None:
    i, (x, formula) = recursion.step.args[0], recursion.step.args[1].args
    if (ratio := numbers.slope(formula, x)) is None or i in ratio.free:
        return None
    added, first = simplest(formula - ratio * x), recursion.sequence(recursion.start)
    steps = simplest(k - recursion.start)
    if i in added.free:
        return first + total(added, i, recursion.start, k - 1) if ratio is term(1) else None
    if ratio is term(1):
        return first + steps * added
    limit = simplest(added / (1 - ratio))
    return ratio**steps * first if limit is term(0) else limit + ratio**steps * (first - limit)


def partial_sums(context: Context, goal: Term) -> Iterator[Estimate]:
    """For each sum, bounds that an induction may show of all of its starts."""
    for fold in folds(goal, ops=["sum"]):
        span, i = Span.of(fold), Span.of(fold).entered(context, goal)[1]
        relation = "eq" if goal.op == "eq" else "ge" if direction(goal, fold) > 0 else "le"
        found = [(bound, span.low) for bound in _telescoped(context, fold, i)]
        for inner in (t for t in folds(fold.args[0](i), ops=["sum"]) if i in t.args[2].free):
            for bound in () if i in inner.args[0].free else _integrals(fold, inner, i):
                has_first = folds(bound)[0].args[2] is span.low
                found.append((bound, span.low if has_first else tidied(span.low - 1)))
        for bound, start in found:
            holds = function(i, Term(relation, Term("sum", fold.args[0], span.low, i), bound))
            proof = partial(at_the_end, context, holds, start, span.high, step)
            yield Estimate(fold, holds(span.high).args[1], proof)


def _telescoped(context: Context, fold: Term, i: Term) -> Iterator[Term]:
    """For a sum with a term of a sequence and the next, as in the regret of gradient descent.

    The first and the last half term are left, and what a growing weight adds between them.
    """
    span, found = Span.of(fold), entries(body := outline(fold.args[0](i)))
    for x in (x for x in found if i in x.free and shifted(x, i, 1) in found):
        pieces = attempt(monomials, body, i) or []
        halves = [[p for p in pieces if each in entries(p[1])] for each in (x, shifted(x, i, 1))]
        now, following = (function(i, adding.combined(half)) for half in halves)
        ends = now(span.low) + following(i)
        if others := [p for p in pieces if not any(p in half for half in halves)]:
            ends += total(simplest(adding.combined(others)), i, span.low, i)
        limits = (
            end for _, end in bounds(context.supposing(span.holding(i)), x) if i not in end.free
        )
        peaks = [simplest(replace(now(i), x, end)) for end in limits]
        rises = [peak - function(i, peak)(span.low) for peak in peaks if i in peak.free]
        yield from (ends + more for more in dict.fromkeys([*rises, term(0)]))


def _integrals(fold: Term, inner: Term, i: Term) -> list[Term]:
    with suppress(UntranslatableError):
        return [*_by_sympy(fold, inner, i)]
    return []


def _by_sympy(fold: Term, inner: Term, i: Term) -> Iterator[Term]:
    """Σ a(i)·f(S(i)), where S adds up a, is near the integral of f, as in the proofs of AdaGrad."""
    low, x = fold.args[1], variable(f"{i.value} total")
    bridge = Bridge()
    rate = sympy.powsimp(bridge.to_sympy(replace(fold.args[0](i), inner, x) / inner.args[0](i)))
    scale, varying = rate.as_independent(symbol := bridge.to_sympy(x), as_Add=False)
    base, power = varying.as_base_exp()
    growth = base.diff(symbol)
    if i in bridge.to_term(rate).free or power.has(symbol) or growth == 0 or growth.has(symbol):
        return
    area = sympy.log(base) if power == -1 else base ** (power + 1) / (power + 1)
    potential = function(x, bridge.to_term(scale * area / growth))
    first, last = (Term("sum", *inner.args[:2], end) for end in (low, i))
    if inner.args[1] is low and base.subs(symbol, 0) != 0:
        yield potential(last) - bridge.to_term((scale * area / growth).subs(symbol, 0))
    else:
        yield -potential(first) + fold.args[0](low) + potential(last)
