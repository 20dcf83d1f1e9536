"""Rules for goals about means and random variables."""

from collections.abc import Sequence
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, expect
from vcforget.kernel.sorts import INT, REAL, Law
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import linearity
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.loop import first_of, subgoal
from vcforget.tactics.tagged import clauses, grounding
from vcforget.tactics.tagged.abstracting import abstracted, is_foreign, is_opaque
from vcforget.tactics.tagged.applying import shown
from vcforget.tactics.tagged.clauses import ORDERS, Clause
from vcforget.tactics.tagged.estimating import Estimator
from vcforget.tactics.tagged.matching import sides
from vcforget.tactics.tagged.opening import Opener


def by_instances(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    return context.conclude(goal, *hints, *grounding.told(context, goal))


def by_arithmetic(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    return grounding.quickly(context, goal)


def by_naming(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """As a claim about unknown numbers, or else about unknown sequences."""

    def afresh(inner: Context, claim: Term, told: Sequence[Fact]) -> Fact:
        with context.budget.deeper(-context.budget.depth, rest):
            return rest(inner, claim, told)

    def as_sequences() -> Fact:
        general = [*known, *grounding.at_samples(context, goal)]
        return abstracted(context, goal, general, afresh, families=True)

    known = grounding.known(context, goal)
    ways = [partial(abstracted, context, goal, known, afresh)]
    return first_of(context, goal, [*ways, as_sequences] if is_opaque(goal) else ways)


def by_values(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Each mean that a hypothesis or a lemma gives the value of is replaced by that."""
    new, reasons = Opener(Estimator()).opened(context, goal)
    if not reasons:
        raise context.stuck(goal)
    return context.conclude(goal, rest(context, new, ()), *reasons)


def by_linearity(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The means of the goal and of the hypotheses become combinations of those of monomials."""
    new, reasons = Opener(Estimator(), expanding=True).opened(context, goal)
    said = (c for c in clauses.supposed(context) if c.conclusion.op in ORDERS)
    found = (attempt(_consequence, context, c) for c in said if _bears_on(c.conclusion, goal))
    told = [fact for fact in found if fact is not None and fact.claim not in context.given]
    if not reasons and not told:
        raise context.stuck(goal)
    inner = context.supposing(*(fact.claim for fact in told))
    return context.conclude(goal, rest(inner, new, ()), *reasons, *told)


def _bears_on(claim: Term, goal: Term) -> bool:
    return any(isinstance(v.sort, tuple) and v in goal.free for v in claim.free)


def _consequence(context: Context, clause: Clause) -> Fact:
    """A hypothesis with its means expanded, after taking means if it ties random terms together."""
    claim = clause.conclusion
    samples = [x for x in clause.holes if x.sort not in (REAL, INT)]
    random = [a for a in atoms(claim) if is_foreign(a) and not {*samples}.isdisjoint(a.free)]
    laws = [law for law in all_of(*context.given).free if law.sort == _law_of(samples)]
    is_tied = len(random) > 1 or any(a.op == "expect" for a in random)
    if not (laws and is_tied if samples else any(a.op == "expect" for a in atoms(claim))):
        raise context.stuck(claim)

    def infer(inner: Context, fact: Fact) -> Fact:
        if samples:
            z = next(v for v in fact.claim.free if v.sort == samples[0].sort)
            means = (expect(laws[0], z, side) for side in fact.claim.args)
            relation = {"lt": "le", "gt": "ge"}.get(claim.op, claim.op)
            fact = linearity.compare_inside(inner, Term(relation, *means), shown)
        # A hypothesis that gives a value is not to be rewritten by itself.
        new, reasons = Opener(Estimator(), True, but=clause).opened(inner, fact.claim)
        if not reasons and not samples:
            raise context.stuck(claim)
        return inner.conclude(new, fact, *reasons)

    return grounding.derived(context, clause, infer, {})


def _law_of(samples: Sequence[Term]) -> Law | None:
    return Law(samples[0].sort) if samples else None


def by_monotonicity(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    return linearity.compare_inside(context, goal, subgoal)


def by_stronger_bound(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """From a hypothesis on another mean that leaves less room, outcome by outcome."""

    def through(p: Term) -> Fact:
        (low, high), (small, large) = sides(p), sides(goal)
        closer = linearity.compare_inside(context, high - low <= large - small, subgoal)
        return context.conclude(goal, closer)

    bounds = (p for p in context.given if p.op in INEQUALITIES and _bears_on(p, goal))
    if goal.op not in INEQUALITIES:
        raise context.stuck(goal)
    return first_of(context, goal, (partial(through, p) for p in bounds))


def by_both_ways(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """An equation, or a bound on a size, as two inequalities, and an inequation as one."""
    small, large = goal.args[::-1] if goal.op in ("ge", "gt") else goal.args
    if goal.op == "ne":
        either = (partial(rest, context, p, ()) for p in (small > large, small < large))
        return context.conclude(goal, first_of(context, goal, either))
    if goal.op == "eq":
        halves = [small <= large, small >= large]
    elif small.op == "abs":
        relation = "lt" if goal.op in ("lt", "gt") else "le"
        halves = [Term(relation, side, large) for side in (small.args[0], -small.args[0])]
    else:
        raise context.stuck(goal)
    return context.conclude(goal, *(rest(context, half, ()) for half in halves))
