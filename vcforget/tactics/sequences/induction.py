"""Induction up to the end of a range, so that the hypotheses on that range stay in force."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, function, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.prover import Tactic
from vcforget.tactics.search import ranges
from vcforget.tactics.sequences.indices import (
    FOLDS,
    distance,
    entries,
    folds,
    is_recursion,
    ranged,
    simplest,
)
from vcforget.tactics.sequences.terms import ByTerms, by_terms, expanded

_QUICKLY = ByTerms(thoroughly=False)


def step(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """From the terms in play, and if that fails with the sums multiplied out."""
    try:
        with context.rationed(goal, context.budget.left * 0.7):
            return by_terms(context, goal, hints)
    except StuckError:
        if not folds(goal):
            raise
    return expanded(context, goal, hints)


def _reached(index: Term, end: Term | None) -> Term:
    return TRUE if end is None else index <= end


def bounded_induction(
    context: Context, holds: Term, k: Term, ends: tuple[Term, Term | None], base: Fact, *step: Fact
) -> Fact:
    """∀k. start ≤ k ≤ end → holds(k), from facts that may suppose the end not to be passed."""
    start, end = ends
    claim = function(k, implies(_reached(k, end), holds(k)))
    first = context.conclude(claim(start), base)
    onwards = context.supposing(start <= k, claim(k)).conclude(claim(k + 1), *step)
    shown = lemmas.induction(context, claim(k), k, start, first, onwards)
    whole = implies(all_of(start <= k, _reached(k, end)), holds(k))
    return facts.generalise(context.conclude(whole, shown), k)


def up_to(
    context: Context, holds: Term, start: Term, end: Term | None, by: Tactic, *, apart: bool = False
) -> Fact:
    """The same by a tactic. The first step may be taken `apart` from the others."""
    k = context.fresh(variable("k", INT), holds, start, start if end is None else end)

    def at(value: Term) -> Fact:
        return by(context.supposing(_reached(value, end)), holds(value), ())

    base, onwards = at(start), context.supposing(_reached(k + 1, end))
    steps = [by(onwards.supposing(start + int(apart) <= k, holds(k)), holds(k + 1), ())]
    if apart:
        steps += [at(start + 1), facts.congruence(holds, start + 1, k + 1)]
        steps.append(context.conclude((k <= start) | (k > start)))
    return bounded_induction(context, holds, k, (start, end), base, *steps)


def at_the_end(context: Context, holds: Term, start: Term, end: Term, by: Tactic) -> Fact:
    """holds(end), by induction from a start that is known to be no later."""
    context.conclude(start <= end)
    shown = up_to(context, holds, start, end, by)
    return context.conclude(holds(end), shown, facts.specialise(shown.claim.args[0], end))


def counters(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Each integer that ends a sum or indexes a sequence, with each start that it is known past."""
    ends = [atom.args[-1] for atom in (*folds(goal), *entries(goal))]
    for n in dict.fromkeys(v for end in ends for v in end.free if v.sort == INT):
        bounds = [(end, op) for end, op in ranges.ends(context, n) if end.sort == INT]
        starts = [simplest(end + int(op == "gt")) for end, op in bounds if op in ("ge", "gt")]
        empty = (simplest(n - high + low - 1) for _, low, high in (f.args for f in folds(goal)))
        starts += [start for start in empty if n not in start.free and not starts]
        yield from ((n, start) for start in dict.fromkeys(starts))


def generalisations(goal: Term, n: Term) -> list[Term]:
    """The goal as a claim about n, with the n that is inside its sums varying too, or held."""
    k = variable(f"{n.value}'", INT)
    while k in goal.free:
        k = variable(f"{k.value}'", INT)

    def moved(t: Term, outside: bool) -> Term:
        if t.op == "apply":
            return substitute(t, {n: k})
        if t.op in FOLDS:
            return Term(t.op, *t.args[:2], substitute(t.args[2], {n: k}))
        if t.op == "lambda" or not t.args:
            return k if t is n and outside else t
        return Term(t.op, *(moved(arg, outside) for arg in t.args))

    forms = [substitute(goal, {n: k}), moved(goal, True), moved(goal, False)]
    return [function(k, form) for form in dict.fromkeys(forms)]


def by_induction(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    recursions = [p for p in context.given if p.op == "forall" and is_recursion(p)]
    for n, start in counters(context, goal):
        for holds in generalisations(goal, n):
            with suppress(StuckError), context.rationed(goal, context.budget.left * 0.7):
                return at_the_end(context, holds, start, n, rest)
        if recursions:
            holds = function(n, goal)
            with suppress(StuckError):  # for a step that divides by n, or looks two terms back
                shown = up_to(context, holds, start, n, rest, apart=True)
                return context.conclude(goal, shown, facts.specialise(shown.claim.args[0], n))
            if any(_order(p) > 1 for p in recursions):
                with suppress(StuckError):
                    return context.conclude(goal, _two_back(context, holds, start, n, rest))
    raise context.stuck(goal)


def _two_back(context: Context, holds: Term, start: Term, n: Term, by: Tactic) -> Fact:
    """Induction on the claim at two neighbours."""
    pair = function(n, holds(n - 1) & holds(n))
    later = at_the_end(context.supposing(start + 1 <= n), pair, simplest(start + 1), n, by)
    first = by(context, holds(start), ()), facts.congruence(holds, start, n)
    return context.conclude(holds(n), later, *first, context.conclude((n <= start) | (n > start)))


def _offsets(hypothesis: Term, a: Term) -> list[int]:
    i = hypothesis.args[0].args[0]
    indices = (t.args[1] for t in entries(hypothesis.args[0].args[1]) if t.args[0] is a)
    return sorted({step for index in indices if (step := distance(index, i)) is not None})


def _order(hypothesis: Term) -> int:
    spreads = (_offsets(hypothesis, a) for a in is_recursion(hypothesis))
    return max((steps[-1] - steps[0] for steps in spreads if steps), default=0)


def invariants(context: Context) -> list[Fact]:
    """The signs and the directions that the recursions keep. Each may suppose those before it."""
    found: list[Fact] = []
    for hypothesis in context.given:
        if (parsed := ranged(hypothesis)) is not None:
            _, low, high, _ = parsed
            for a in is_recursion(hypothesis):
                if len(steps := _offsets(hypothesis, a)) > 1:
                    start = simplest(low + steps[0])
                    end = None if high is None else simplest(high + steps[-1])
                    for kept in (_kept_range, _kept_direction):
                        with suppress(StuckError):
                            found.append(kept(context, a, start, end))
                            context = context.supposing(found[-1].claim)
    return found


def _kept_range(context: Context, a: Term, start: Term, end: Term | None) -> Fact:
    k = context.fresh(variable("k", INT), start)
    for claim in ((a(k) > 0) & (a(k) < 1), (a(k) >= 0) & (a(k) <= 1), a(k) >= 1, a(k) > 0):
        with suppress(StuckError):
            return up_to(context, function(k, claim), start, end, _QUICKLY)
    return up_to(context, function(k, a(k) >= 0), start, end, _QUICKLY)


def _kept_direction(context: Context, a: Term, start: Term, end: Term | None) -> Fact:
    j, k = (context.fresh(variable(name, INT), start) for name in "jk")
    later = context.supposing(start <= j)
    try:
        shown = up_to(later, function(k, a(k) <= a(j)), j, end, _QUICKLY)
    except StuckError:
        shown = up_to(later, function(k, a(k) >= a(j)), j, end, _QUICKLY)
    return context.closing(shown, j, start <= j)
