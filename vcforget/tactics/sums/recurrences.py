"""Claims about binomial coefficients, factorials and whole powers: directly, or by induction."""

import itertools
from collections.abc import Sequence
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import atoms
from vcforget.tactics import neighbours, polynomials, prover
from vcforget.tactics.context import Context, StuckError, Tactic
from vcforget.tactics.lemmas import at, lemma, x, y
from vcforget.tactics.reals import ranges
from vcforget.tactics.rewriting import Rewritten, rewrite
from vcforget.tactics.sequences.indices import entered
from vcforget.tactics.sums import gosper, summands


def by_neighbours(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The goal with its atoms written by each other, if that changes them."""
    simpler, reasons = neighbours.related(context, goal)
    if len(reasons) == len(neighbours.tidy(goal)[1]):
        raise context.stuck(goal)
    return context.conclude(goal, _settled(context, simpler, hints, rest), *reasons)


def _settled(context: Context, goal: Term, hints: Sequence[Fact], rest: Tactic) -> Fact:
    if goal.op == "eq":
        with suppress(StuckError):
            return summands.by_identity(context, goal)
    return rest(context, goal, [*hints, *_known(atoms(goal))])


def directly(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """By the everyday prover, after the atoms are written by each other."""
    if goal.op == "implies":
        return context.conclude(goal, directly(context.supposing(goal.args[0]), goal.args[1]))
    simpler, reasons = neighbours.related(context, goal)
    return context.conclude(goal, _settled(context, simpler, hints, prover.prove), *reasons)


def is_suited(goal: Term) -> bool:
    """Whether it has atoms that plain induction would not relate."""
    return any(
        atom.op in ("binomial", "factorial")
        or (atom.op == "pow" and atom.args[1].sort == INT and bool(atom.args[0].free))
        or (atom.op == "sum" and is_suited(atom.args[0].args[1]))
        or (atom.op == "sum" and not {*atom.args[1].free}.isdisjoint(atom.args[2].free))
        or (atom.op == "sum" and not {*atom.args[0].free}.isdisjoint(atom.args[2].free))
        for atom in atoms(goal)
    )


def step(context: Context, goal: Term, hints: object, *, before: Term, count: Term) -> Fact:
    """That of an induction, with its atoms written by those of its hypothesis."""
    after = substitute(before, {count: count + 1})
    inner = context if goal == after else context.supposing(goal.args[0])
    if not ranges.follows(inner, before):
        raise context.stuck(goal)
    bare = summands.plain(Context(tuple(p for p in inner.given if p != before), context.budget))
    reasons = []
    for atom in atoms(before):
        if atom.op == "sum" and count in atom.args[0].free:
            reasons.append(recurrence := _recurrence(bare, atom, count))
            after, congruence = rewrite(after, *recurrence.claim.args)
            reasons.append(congruence)
    both, more = neighbours.related(bare, implies(before, after))
    return context.conclude(goal, _implied(bare, *both.args), *reasons, *more)


def _implied(context: Context, old: Term, new: Term) -> Fact:
    """An equation for a sum is likely to be a multiple of the one before."""
    inner = context.supposing(old)
    for atom in filter(summands.is_sum, atoms(old) if old.op == "eq" else ()):
        with suppress(StuckError):
            gaps = [claim.args[0] - claim.args[1] for claim in (old, new)]
            sizes = [polynomials.leading_coefficient(gap, atom) for gap in gaps]
            scale = polynomials.canonical(sizes[1] / sizes[0])
            same = neighbours.identity(context, gaps[1], scale * gaps[0])
            return inner.conclude(new, same, _vanishing(x=scale, y=gaps[0]))
    return prover.prove(inner, new, _known(atoms(old, new)))


def _known(found: Sequence[Term]) -> list[Fact]:
    """Bases that are alike are in the order of their powers."""
    known = []
    powers = [a.args for a in found if a.op == "pow" and a.args[0].free]
    for (base, power), (other, same) in itertools.permutations(powers, 2):
        alike = base.op == other.op == "variable" or neighbours.whole_number(other - base) == 1
        if alike and power.sort == INT and neighbours.whole_number(same - power) in (0, 1):
            known.append(at(neighbours.power_within(), x=base, y=other, n=power))
    return known


@lemma(eq(y, 0), claim=eq(x * y, 0))
def _vanishing() -> list[Fact]:
    return []


def _recurrence(context: Context, atom: Term, count: Term) -> Fact:
    """The sum at count + 1 by the sum at count, as Zeilberger's method proposes."""
    context.budget.spend(2 * summands.PROPOSAL)
    index, after = entered(context, atom)[1], substitute(atom, {count: count + 1})
    body, low, high = atom.args
    now, *more = gosper.addends(body(index), index)
    if more or count in low.free:
        raise context.stuck(atom)
    later = now.at(count, count + 1)
    multiple, rest = gosper.reduced(later, index, now.coefficient / now.ratio(count))
    potential = function(index, rest.whole + multiple * Term("sum", body, low, index - 1))
    try:
        shown = summands.telescoped(context, Term("sum", after.args[0], low, high), potential)
    except StuckError:  # the proposal may have a pole at the end
        shown = summands.telescoped(context, Term("sum", after.args[0], low, high - 1), potential)
    shorter, value = shown.claim.args
    extra, reasons = neighbours.related(context, after - shorter + value - multiple * atom)
    extra, regrouped = _without_sums(context, extra)
    return context.conclude(eq(after, multiple * atom + extra), shown, *reasons, *regrouped)


def _without_sums(context: Context, t: Term) -> Rewritten:
    """A term whose sums cancel."""
    bare = t
    for atom in filter(summands.is_sum, atoms(t)):
        bare = rewrite(bare, atom, term(0))[0]
    return bare, [neighbours.identity(context, t, bare)]
