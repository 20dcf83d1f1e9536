"""Claims about integers: by induction, or as claims about all the reals in the same range."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, floor
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.matching import COMPARISONS, atoms, replace
from vcforget.tactics import instances, lemmas, neighbours, prover
from vcforget.tactics.context import QUICK, Context, Tactic
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.reals import cases, ranges
from vcforget.tactics.screening import looks_false

_LATER = (0, 1, 2, 3, 4, 6, 9)  # how many first cases may be checked one by one
_MANY_FIRST = 40


def starts(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """First the variables that must stay integers."""
    discrete = {v for a in atoms(goal) if a.op in ("factorial", "binomial", "sum") for v in a.free}
    for n in sorted(goal.free, key=lambda v: v not in discrete):
        if n.sort == INT and any(n in atom.free for atom in atoms(goal)):
            for end, relation in ranges.ends(context, n):
                if relation in ("ge", "gt") and end.sort == INT:
                    yield n, _plus(end, int(relation == "gt"))


def _plus(t: Term, k: int) -> Term:
    return t if k == 0 else t + k if (value := rational(t)) is None else term(value + k)


def _first_cases(
    context: Context, goal: Term, n: Term, start: Term, count: int, by: Tactic
) -> list[Fact]:
    values = [_plus(start, k) for k in range(count)]
    shown = [cases.at_value(context, goal, n, value, by) for value in values]
    return shown + [context.conclude((n <= value) | (n > value)) for value in values]


def after_first_cases(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A claim about one integer, whose first values are only numbers to compare."""
    for n, start in starts(context, goal) if len(goal.free) == 1 else ():
        later = rest(context.supposing(_plus(start, _MANY_FIRST) <= n), goal, hints)
        first = _first_cases(context, goal, n, start, _MANY_FIRST, prover.prove)
        return context.conclude(goal, later, *first)
    raise context.stuck(goal)


def as_reals(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """All its integers at once, or else one of them, whose first values may be apart."""
    found = [*starts(context, goal)]
    ordered = context.supposing(*(start <= n for n, start in found))
    whole = [n for n in all_of(goal, *context.given).free if n.sort == INT]
    is_inside = any(n in atom.free for atom in atoms(goal, *context.given) for n in whole)
    if is_inside and (fact := _relaxed(ordered, goal, whole, rest)) is not None:
        return context.conclude(goal, fact)
    for (n, start), count in itertools.product(found, _LATER):
        later = context.supposing(_plus(start, count) <= n)
        if (fact := _relaxed(later, goal, [n], rest)) is not None:
            return context.conclude(goal, fact, *_first_cases(context, goal, n, start, count, rest))
    raise context.stuck(goal)


def _relaxed(context: Context, goal: Term, whole: Sequence[Term], rest: Tactic) -> Fact | None:
    """With reals in their place. None if that has no meaning, or looks false."""
    reals = {context.fresh(variable(f"{n.value}'"), goal): n for n in whole}
    claims = [*context.given, goal]
    for x, n in reals.items():
        try:
            claims = [replace(claim, n, x) for claim in claims]
        except MalformedError:
            return None
    if looks_false(inner := Context(tuple(claims[:-1]), context.budget), claims[-1]):
        return None
    return facts.instantiate(rest(inner, claims[-1], ()), reals)


def by_wholeness(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """z3 takes a power of integers for a real, so each is compared as its floor."""
    whole = [
        a
        for a in atoms(goal, *context.given)
        if a.op == "pow" and {t.sort for t in a.args} == {INT}
    ]
    reasons = [at(_whole_power(), m=atom.args[0], n=atom.args[1]) for atom in whole]
    for claim in (goal, *context.given):
        for atom in whole:
            claim = replace(claim, atom, floor(atom)) if claim.op in COMPARISONS else claim
        if claim.op in COMPARISONS and {t.sort for t in claim.args} == {INT}:
            left, right = claim.args
            reasons.append(
                context.conclude(eq(left, right) | (left + 1 <= right) | (right + 1 <= left))
            )
    if not whole or reasons[len(whole) :] == []:
        raise context.stuck(goal)
    return context.solve(goal, *hints, *reasons, *instances.signs(whole), effort=QUICK)


@cache
def _whole_power() -> Fact:
    m, n = lemmas.m, lemmas.n
    start = [axiom("floor", x=m**0), Context().conclude((floor(m**0) <= 0) | (floor(m**0) >= 1))]
    after, product = floor(m ** (n + 1)), floor(m**n) * m
    apart = Context().conclude((after < product) | (after >= product))
    apart = Context().conclude((after + 1 <= product) | (after >= product), apart)
    step = [axiom("power_next", x=m), axiom("floor", x=m ** (n + 1)), apart]
    return neighbours.for_every_power(Context(), eq(floor(m**n), m**n), start, step)
