"""A series of unknown terms, by one of known terms that the hypotheses compare it with."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.matching import atoms, replace
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.prover import Tactic
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.comparing import bounds
from vcforget.tactics.sequences.indices import is_opaque
from vcforget.tactics.sequences.terms import by_terms


def _neighbours(context: Context, body: Term, low: Term) -> Iterator[tuple[Context, Term, Term]]:
    """The term at an arbitrary index, with a bound in place of one of its parts."""
    i = context.fresh(variable("i", INT), body, low)
    inner = context.supposing(low <= i)
    for part, other in dict.fromkeys(bounds(inner, body(i), i)):
        yield inner, i, function(i, replace(body(i), part, other))


def converges(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """By the comparison test."""
    body, low = goal.args
    for inner, i, larger in _neighbours(context, body, low):
        rule = axiom("series_dominated", F=body, G=larger, m=low)
        with suppress(StuckError):
            each = by_terms(inner, abs(body(i)) <= larger(i))
            summed = context.supposing(rule.given[0])
            shown = adding.applied(summed, rule, i, each)
            return context.conclude(goal, shown, by_terms(context, rule.given[0]))
    raise context.stuck(goal)


def by_comparison(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    for whole in (atom for atom in atoms(goal) if atom.op == "series" and is_opaque(atom)):
        body, low = whole.args
        for inner, i, other in _neighbours(context, body, low):
            for small, large in ((body, other), (other, body)):
                with suppress(StuckError), context.rationed(goal, context.budget.left * 0.5):
                    rule = axiom("series_monotone", F=small, G=large, m=low)
                    each = by_terms(inner, small(i) <= large(i))
                    shown = rest(context, replace(goal, whole, Term("series", other, low)), ())
                    both = [rest(context, p, ()) for p in rule.given[:2]]
                    order = adding.applied(context.supposing(*rule.given[:2]), rule, i, each)
                    return by_terms(
                        context, goal, [shown, context.conclude(rule.claim, order, *both)]
                    )
    raise context.stuck(goal)
