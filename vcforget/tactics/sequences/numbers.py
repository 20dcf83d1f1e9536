"""A claim about a few terms of sequences, as one about so many unknown numbers."""

import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, function
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, parts, replace
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import instances, polynomials, prover, screening
from vcforget.tactics.context import QUICK, Context, StuckError
from vcforget.tactics.lemmas import lemma, x, y
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.search import models
from vcforget.tactics.search.strategy import search
from vcforget.tactics.sequences.indices import FOLDS, distinct, is_opaque, simplest

_MOST_REDUCTIONS, _TRIALS = 14, 60
_SIZES = [Fraction(size) for size in ("1/100", "1/7", "1/3", "1/2", "4/5", 1, "3/2", 3, 11, 90, 0)]


def prove(context: Context, goal: Term, *, thoroughly: bool) -> Fact:
    """By z3, or if `thoroughly` by the whole search. No hypothesis may have a quantifier."""
    whole = all_of(goal, *context.given)
    opaque = distinct(t for t in atoms(whole) if t.op in ("apply", *FOLDS) and is_opaque(t))
    names = {t: context.fresh(variable(f"term{place}"), goal) for place, t in enumerate(opaque)}

    def named(t: Term) -> Term:
        for part, name in sorted(names.items(), key=lambda item: -len([*subterms(item[0])])):
            t = replace(t, part, name)
        return t

    inner = Context(budget=context.budget).supposing(*map(named, context.given))
    try:
        shown = _without_equations(inner, named(goal), [*names.values()], thoroughly)
    except StuckError:
        raise context.stuck(goal) from None
    return context.conclude(goal, facts.instantiate(shown, {v: t for t, v in names.items()}))


def definitions(context: Context, names: Sequence[Term]) -> Iterator[tuple[Term, Term, Term]]:
    """An equation among the hypotheses, a variable, and the value that it gives the variable."""
    for p in (p for p in context.given if p.op == "eq"):
        gap = p.args[0] - p.args[1]
        for v in sorted(p.free, key=lambda v: (v not in p.args, v not in names)):
            slope = _slope(gap, v)
            if v.sort == REAL and slope is not None and rational(slope):
                other = p.args[p.args[0] is v]
                yield (
                    p,
                    v,
                    other if v in p.args and v not in other.free else simplest(v - gap / slope),
                )


def _without_equations(context: Context, goal: Term, names: list[Term], thoroughly: bool) -> Fact:
    for equation, v, value in definitions(context, names):
        with suppress(StuckError):
            same = context.about(equation).solve(Term("eq", v, value), effort=QUICK)
            others = [p for p in context.given if p is not equation]
            moved = [
                facts.congruence(function(v, p), v, value) for p in (goal, *others) if v in p.free
            ]
            inner = Context(budget=context.budget).supposing(
                *(substitute(p, {v: value}) for p in others)
            )
            break
    else:
        shown = [_inequality(context, part, names, thoroughly) for part in conjuncts(goal)]
        return context.conclude(goal, *shown)
    fact = _without_equations(inner, substitute(goal, {v: value}), names, thoroughly)
    return context.conclude(goal, fact, same, *moved)


def _linked(context: Context, goal: Term) -> Context:
    """Without the hypotheses that no chain of variables ties to the goal."""
    linked = {*goal.free}
    for _ in context.given:
        linked.update(v for p in context.given if not linked.isdisjoint(p.free) for v in p.free)
    return Context(tuple(p for p in context.given if linked >= {*p.free}), context.budget)


def _inequality(context: Context, goal: Term, names: Sequence[Term], thoroughly: bool) -> Fact:
    signs = [*instances.signs(atoms(goal, *context.given))]
    with suppress(StuckError):
        return context.conclude(goal, *signs)
    context = _linked(context, goal)
    if _fails_somewhere(context, goal):
        raise context.stuck(goal)
    with suppress(StuckError):
        return prover.by_algebra(context, goal)
    with suppress(StuckError):
        return prover.side_condition(_own(context, goal), goal)
    with suppress(StuckError):
        return context.solve(goal, *instances.signs(atoms(goal, *context.given)), effort=QUICK)
    _require_no_model(context, goal)
    rest = search if thoroughly else prover.side_condition
    reductions = _reductions(context, goal, names) if goal.op in INEQUALITIES else iter(())
    for reduced, reasons in itertools.islice(reductions, _MOST_REDUCTIONS):
        own = _own(context, reduced)
        if not _fails_somewhere(own, reduced):
            with suppress(StuckError), context.rationed(goal, context.budget.left / 2):
                return context.conclude(goal, rest(own, reduced), *reasons)
    return rest(context, goal)


def _own(context: Context, goal: Term) -> Context:
    """With only the hypotheses on the variables of the goal, and the signs that the rest imply."""
    given = [p for p in context.given if {*p.free} <= {*goal.free}]
    return Context(tuple(given), context.budget)


def _require_no_model(context: Context, goal: Term) -> None:
    """z3 often finds a counterexample where many hypotheses leave a blind search no room."""
    failure = all_of(*context.given, ~goal)
    signs = [*instances.signs(atoms(failure))]
    try:
        model = models.approximate(context, ~goal, signs, failure.free, QUICK)
    except StuckError:
        return
    is_whole = model is not None and all(model[v].denominator == 1 for v in model if v.sort == INT)
    if is_whole and screening.truth(failure, model or {}, context.budget):
        raise context.stuck(goal)


def _fails_somewhere(context: Context, goal: Term) -> bool:
    """Each variable in turn is given a value that the hypotheses on those so far allow."""
    chance, variables = random.Random(0), all_of(*context.given, goal).free
    latest = {p: max(map(variables.index, p.free), default=0) for p in context.given}
    due = [all_of(*(p for p in latest if latest[p] == place)) for place in range(len(variables))]
    choices = [_choices(v, tuple(p for p in context.given if p.free == (v,))) for v in variables]
    for _ in range(_TRIALS // 3 if all(choices) else 0):
        point: dict[Term, Fraction] = {}
        for v, values, allowed in zip(variables, choices, due, strict=True):
            tried = ({**point, v: value} for value in chance.sample(values, min(6, len(values))))
            if not (
                point := next((p for p in tried if screening.truth(allowed, p, context.budget)), {})
            ):
                break
        if len(point) == len(variables) and screening.truth(goal, point, context.budget) is False:
            return True
    return False


@lru_cache(maxsize=2**10)
def _choices(v: Term, own: tuple[Term, ...]) -> list[Fraction]:
    sizes = map(Fraction, (0, 1, 2, 3, 4, 7, 12)) if v.sort == INT else _SIZES
    values = dict.fromkeys(sign * size for size in sizes for sign in (1, -1))
    return [value for value in values if screening.truth(all_of(*own), {v: value})]


def _slope(gap: Term, v: Term) -> Term | None:
    """The coefficient of `v`, if the gap is linear in it."""
    if any(v in t.free for t in parts(gap) if t.op in ("abs", "max", "min") or t in atoms(gap)):
        return None
    try:
        slope = polynomials.leading_coefficient(gap, v)
        return slope if v not in polynomials.canonical(gap - slope * v).free else None
    except UntranslatableError:
        return None


def _reductions(
    context: Context, goal: Term, names: Sequence[Term], used: Sequence[Term] = ()
) -> Iterator[tuple[Term, list[Fact]]]:
    """Goals that imply this one, with bounds in place of the unknowns that it is linear in."""
    yield goal, []
    gap = prover.gap(goal)
    bounds = [p for p in reversed(context.given) if p.op in INEQUALITIES and p not in used]
    for bound in sorted(bounds, key=lambda p: -len(p.free)):
        for v in (v for v in names if v in goal.free and v in bound.free and bound.free[1:]):
            slack = prover.gap(bound)
            if (ours := _slope(gap, v)) is None or (theirs := _slope(slack, v)) is None:
                continue
            weight = simplest(ours / theirs)
            try:
                new = Term(
                    "gt" if goal.op in ("lt", "gt") else "ge", simplest(gap - weight * slack), 0
                )
                reasons = [prover.side_condition(context.about(weight), weight >= 0)]
                same = gap, new.args[0] + weight * slack
                reasons += Normaliser(context, prover.side_condition).identity(*same)
            except (StuckError, RefusedError):
                continue
            if not _fails_somewhere(context, new):
                reasons.append(both_positive(x=weight, y=slack))
                for reduced, more in _reductions(context, new, names, [*used, bound]):
                    yield reduced, [*reasons, *more]


@lemma(x >= 0, y >= 0, claim=x * y >= 0)
def both_positive() -> list[Fact]:
    return []
