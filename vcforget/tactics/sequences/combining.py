"""Rules for sequences that join a source of facts or of bounds to a way of using them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, implies
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import INEQUALITIES, atoms, parts, replace
from vcforget.tactics import prover
from vcforget.tactics.context import Context, Tactic
from vcforget.tactics.loop import Rule, Search, first_of, leaf
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences import conjectures, convexity, induction, instantiating, majorants
from vcforget.tactics.sequences.indices import direction, is_opaque, is_quantified
from vcforget.tactics.sequences.terms import ByTerms
from vcforget.tactics.sums import moves
from vcforget.tactics.sums.estimates import through
from vcforget.tactics.sums.summands import Estimate

Source = Callable[[Context, Term], Iterable[Fact]]
Bounds = Callable[[Context, Term], Iterable[Estimate]]


def by_supposing(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The rules for sequences look only at hypotheses, so all else that is known becomes one."""
    told = [*hints, *context.known, *instantiating.implied_signs(context)]
    return _supposing(context, goal, told, rest)


def by_invariants(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    return _supposing(context, goal, conjectures.invariants(context), rest)


def _supposing(context: Context, goal: Term, told: Sequence[Fact], rest: Tactic) -> Fact:
    said = [part for fact in told for part in conjuncts(_said(context, fact))]
    if {*said} <= {*context.given}:
        raise context.stuck(goal)
    inner = Context(context.given, context.budget).supposing(*said)
    return context.conclude(goal, rest(inner, goal, ()), *told)


def _said(context: Context, fact: Fact) -> Term:
    unmet = [p for p in fact.given if p not in context.given]
    return implies(all_of(*unmet), fact.claim) if unmet else fact.claim


def by_forgetting(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A goal from which the unknown terms have gone, without the hypotheses on them."""
    kept = tuple(p for p in context.given if not is_quantified(p))
    if not atoms(goal) or any(map(is_opaque, (goal, *kept))):
        raise context.stuck(goal)
    return context.conclude(goal, rest(Context(kept, context.budget), goal, hints))


def by_both_signs(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A size that must be small is so if both the term and its negative are."""
    for size in reversed(parts(goal)) if goal.op in INEQUALITIES else ():
        if size.op == "abs" and is_opaque(size) and direction(goal, size) < 0:
            sides = [replace(goal, size, x) for x in (size.args[0], -size.args[0])]
            return context.conclude(goal, *(rest(context, side, ()) for side in sides))
    raise context.stuck(goal)


def _replacing(
    source: Bounds, context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic
) -> Fact:
    """The goal from one that has a bound in place of one of its parts."""
    found = (
        e for e in source(context, goal) if not looks_false(context, replace(goal, e.part, e.bound))
    )
    return first_of(context, goal, (partial(through, context, goal, each, rest) for each in found))


def _with(source: Source, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """The goal from one of the facts that a source finds, or else from all of them."""

    def choices() -> Iterator[list[Fact]]:
        found = []
        for fact in source(context, goal):
            found.append(fact)
            yield [fact]
        if len(found) > 1:
            yield found

    ways = (partial(induction.step, context, goal, chosen) for chosen in choices())
    return first_of(context, goal, ways)


def by_logarithms(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    found = [*convexity.logarithms(context, goal)]
    new, reasons = moves.substituted(goal, found)
    if not found:
        raise context.stuck(goal)
    inner = context.supposing(
        *(fact.claim for fact in found if fact.claim.args[0] not in atoms(goal))
    )
    return context.conclude(goal, rest(inner, new, ()), *reasons)


by_cauchy_schwarz = partial(_with, convexity.cauchy_schwarz)
by_jensen = partial(_with, convexity.jensen)
by_solved_recursions = partial(_with, conjectures.solved_recursions)
by_enclosures = partial(_with, majorants.enclosures)
by_splitting = partial(_replacing, convexity.split_by_cauchy_schwarz)
by_tangent = partial(_replacing, convexity.tangents)
by_partial_sums = partial(_replacing, conjectures.partial_sums)
by_majorants = partial(_replacing, majorants.majorants)
by_bounded_entry = partial(_replacing, majorants.bounded_entries)

# From the hypotheses at the indices that the goal mentions, and little else.
plainly = Search(
    Rule(0, by_supposing, safe=True),
    *prover.LOGIC,
    Rule(0, leaf(ByTerms(thoroughly=False))),
    Rule(0, by_both_signs),
)
