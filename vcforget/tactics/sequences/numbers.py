"""A claim about a few terms of sequences, as one about so many unknown numbers."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, function
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, subterms, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, parts, replace
from vcforget.tactics import instances, polynomials, prover
from vcforget.tactics.context import QUICK, THOROUGH, Context, StuckError, attempt
from vcforget.tactics.lemmas import product_sign
from vcforget.tactics.loop import first_of, subgoal
from vcforget.tactics.rewriting import Normaliser
from vcforget.tactics.sequences import doubting, roots
from vcforget.tactics.sequences.indices import EXTREMES, FOLDS, distinct, is_opaque, simplest

_MOST_REDUCTIONS, _MOST_SEARCHED, _FOR_A_FIRST_TRY = 14, 3, 150
_FEW = 3  # variables; with more, z3 does much work that it does not count


def prove(context: Context, goal: Term, thoroughly: bool, naming: bool = False) -> Fact:
    """By z3, or if `thoroughly` by the whole search. No hypothesis may have a quantifier.

    Each part with unknown terms gets a name, and if `naming`, so does each sum of known ones.
    """
    found = (
        t for t in atoms(goal, *context.given) if t.op in ("apply", "series", *FOLDS, *EXTREMES)
    )
    opaque = distinct(t for t in found if naming or is_opaque(t))
    names = {t: context.fresh(variable(f"term{place}"), goal) for place, t in enumerate(opaque)}

    def named(t: Term) -> Term:
        for part, name in sorted(names.items(), key=lambda item: -len([*subterms(item[0])])):
            t = replace(t, part, name)
        return t

    if not _is_numeric(named(goal)):
        raise context.stuck(goal)
    inner = Context(budget=context.budget).supposing(
        *filter(_is_numeric, map(named, context.given))
    )
    try:
        shown = _without_equations(inner, named(goal), [*names.values()], thoroughly)
    except StuckError:
        raise context.stuck(goal) from None
    return context.conclude(goal, facts.instantiate(shown, {v: t for t, v in names.items()}))


def _is_numeric(claim: Term) -> bool:
    return all(v.sort in (REAL, INT) for v in claim.free)


def definitions(context: Context, names: Sequence[Term]) -> Iterator[tuple[Term, Term, Term]]:
    """An equation among the hypotheses, a variable, and the value that it gives the variable."""
    for p in (p for p in context.given if p.op == "eq"):
        gap = p.args[0] - p.args[1]
        for v in sorted(p.free, key=lambda v: (v not in p.args, v not in names)):
            rate = slope(gap, v)
            if v.sort == REAL and rate is not None and rational(rate):
                other = p.args[p.args[0] is v]
                yield (
                    p,
                    v,
                    other if v in p.args and v not in other.free else simplest(v - gap / rate),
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
    if doubting.fails_somewhere(context, goal):
        raise context.stuck(goal)
    with suppress(StuckError):
        return prover.by_algebra(context, goal)
    with suppress(StuckError):
        return prover.side_condition(_own(context, goal), goal)
    known = [*instances.signs(atoms(goal, *context.given))]
    with suppress(StuckError):
        return context.solve(goal, *known, effort=QUICK)
    if doubting.has_model(context, goal):
        raise context.stuck(goal)
    if equations := [*roots.equations(context, goal, *context.given)]:
        with suppress(StuckError):
            is_small = thoroughly and len(all_of(goal, *context.given).free) <= _FEW
            return context.solve(goal, *equations, effort=THOROUGH if is_small else 2 * QUICK)
    problems: dict[tuple[tuple[Term, ...], Term], list[Fact]] = {}  # and why each implies the goal
    for reduced, reasons in itertools.islice(_reductions(context, goal, names), _MOST_REDUCTIONS):
        if not doubting.fails_somewhere(own := _own(context, reduced), reduced):
            problems[own.given, reduced] = reasons
            with suppress(StuckError), context.rationed(goal, _FOR_A_FIRST_TRY):
                first = prover.prove if thoroughly else prover.side_condition
                return context.conclude(goal, first(own, reduced), *reasons)
    if not thoroughly:
        return prover.side_condition(context, goal)
    smallest = sorted(problems, key=lambda problem: len(problem[1].free))[:_MOST_SEARCHED]

    def searched(given: tuple[Term, ...], reduced: Term) -> Fact:
        shown = _searched(Context(given, context.budget), reduced)
        return context.conclude(goal, shown, *problems.get((given, reduced), ()))

    chosen = dict.fromkeys([*smallest, (context.given, goal)])
    return first_of(context, goal, (partial(searched, *problem) for problem in chosen))


def _searched(context: Context, goal: Term) -> Fact:
    """The search for numbers finds the signs of its sums itself, and is slowed by being told."""
    kept = (
        p for p in context.given if not (p.args and p.args[0].op == "sum" and p.args[-1] is term(0))
    )
    plain = Context(tuple(kept), context.budget)
    stronger, reasons = attempt(roots.squared, context, goal) or (goal, [])
    return context.conclude(goal, subgoal(plain, stronger), *reasons)


def _own(context: Context, goal: Term) -> Context:
    """With only the hypotheses on the variables of the goal."""
    given = [p for p in context.given if {*p.free} <= {*goal.free}]
    return Context(tuple(given), context.budget)


def slope(gap: Term, v: Term) -> Term | None:
    """The coefficient of `v`, if the gap is linear in it."""
    if any(v in t.free for t in parts(gap) if t.op in ("abs", "max", "min") or t in atoms(gap)):
        return None
    line = attempt(polynomials.linear, gap, v)
    return None if line is None else line[0]


def _reductions(
    context: Context, goal: Term, names: Sequence[Term], used: Sequence[Term] = ()
) -> Iterator[tuple[Term, list[Fact]]]:
    """Goals that imply this one, with bounds in place of the unknowns that it is linear in."""
    yield goal, []
    if goal.op not in INEQUALITIES:
        return
    gap = prover.gap(goal)
    bounds = [p for p in reversed(context.given) if p.op in INEQUALITIES and p not in used]
    for bound in sorted(bounds, key=lambda p: -len(p.free)):
        for v in (v for v in names if v in goal.free and v in bound.free and bound.free[1:]):
            slack = prover.gap(bound)
            if (ours := slope(gap, v)) is None or (theirs := slope(slack, v)) is None:
                continue
            weight = simplest(ours / theirs)
            try:
                new = Term(
                    "gt" if goal.op in ("lt", "gt") else "ge", simplest(gap - weight * slack), 0
                )
                reasons = [prover.side_condition(context.about(weight), weight >= 0)]
                same = gap, new.args[0] + weight * slack
                reasons += Normaliser(context, prover.side_condition).identity(*same)
            except StuckError:
                continue
            if not doubting.fails_somewhere(context, new):
                reasons.append(product_sign(x=weight, y=slack))
                for reduced, more in _reductions(context, new, names, [*used, bound]):
                    yield reduced, [*reasons, *more]
