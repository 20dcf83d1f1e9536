"""Claims that an induction can carry, where the goal itself is too weak for one."""

from collections.abc import Iterator
from contextlib import suppress

import sympy

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function, total
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.matching import replace
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics import prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.sequences import numbers
from vcforget.tactics.sequences.comparing import Replacement, direction
from vcforget.tactics.sequences.indices import (
    Span,
    distance,
    entries,
    folds,
    is_quantified,
    outline,
    simplest,
)
from vcforget.tactics.sequences.induction import at_the_end, step
from vcforget.tactics.sequences.instantiating import instances
from vcforget.tactics.sequences.recursions import Recursion, recursions
from vcforget.tactics.sequences.terms import by_terms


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


def last_terms(context: Context, goal: Term) -> Iterator[Replacement]:
    """A constant of the goal, and the last term of a recursion that a hypothesis compares it with.

    A descent is bounded by f(1) − s because it is bounded by f(1) − f(n + 1).
    """
    for recursion in (each for p in context.given for each in recursions(p)):
        ends = (
            [recursion.end] if recursion.end is not None else [f.args[2] + 1 for f in folds(goal)]
        )
        for last in (recursion.sequence(simplest(end)) for end in dict.fromkeys(ends)):
            for p in (*context.given, *(fact.claim for fact in instances(context, [last]))):
                sides = [*map(outline, p.args)] if p.op in ("le", "ge") else []
                if last in sides and (v := sides[sides[0] is last]) in goal.free:
                    yield v, last, by_terms(context, Term(p.op, *sides))


def nested_sums(context: Context, goal: Term) -> Iterator[Replacement]:
    """A sum whose terms have partial sums in them, a bound on it, and the fact that it is one."""
    for fold in folds(goal, ops=["sum"]):
        span = Span.of(fold)
        i = span.entered(context, goal)[1]
        relation = "ge" if direction(goal, fold) > 0 else "le"
        for inner in (t for t in folds(fold.args[0](i), ops=["sum"]) if i in t.args[2].free):
            for bound in (_decayed if i in inner.args[0].free else _integrals)(fold, inner, i):
                partial = Term("sum", fold.args[0], span.low, i)
                holds = function(i, Term(relation, partial, bound))
                start = span.low if folds(bound)[0].args[2] is span.low else simplest(span.low - 1)
                try:
                    with context.rationed(goal, context.budget.left * 0.6):
                        shown = at_the_end(context, holds, start, span.high, step)
                except StuckError:
                    continue
                yield fold, shown.claim.args[1], shown


def _integrals(fold: Term, inner: Term, i: Term) -> Iterator[Term]:
    """Σ a(i)·f(S(i)), where S adds up a, is near the integral of f, as in the proofs of AdaGrad."""
    low, x = fold.args[1], variable(f"{i.value} total")
    with suppress(UntranslatableError):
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


def _decayed(fold: Term, inner: Term, i: Term) -> Iterator[Term]:
    """Σ M(i), where M(i) = Σ q^(i − j)·a(j) is a moving average, by the sum of a."""
    j = variable(f"{i.value} before", INT)
    ratio = prover.ratio(function(i, inner.args[0](j)))
    if ratio is not None and j not in ratio.free and ratio is not term(1):
        scale = numbers.slope(replace(fold.args[0](i), inner, x := variable("x total")), x)
        if scale is not None and i not in scale.free:
            newest = total(outline(substitute(inner.args[0](j), {i: j})), j, inner.args[1], i)
            yield scale * (newest - ratio * inner) / (1 - ratio)
