"""The largest or the smallest term over a range is some term, and no other goes beyond it."""

from collections.abc import Sequence

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import forall, function, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.matching import replace
from vcforget.tactics import sum_lemmas
from vcforget.tactics.context import Context, Tactic, eliminate
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.sequences.indices import EXTREMES, Span, folds, is_opaque


def by_attaining(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The problem with that term in its place, at an index of which nothing else is known."""
    extreme, *_ = folds(goal, *context.given, ops=EXTREMES)
    (body, low, high), span = extreme.args, Span.of(extreme)
    context.conclude(low <= high)
    told = [p for fact in (*hints, *context.known) for p in (fact.claim, *fact.given)]
    k = context.fresh(variable("k", INT), goal, *told)
    i = context.fresh(body.args[0], goal, k)
    is_largest = extreme.op == "largest"
    values = {"F": body if is_largest else function(i, -body(i)), "m": low, "n": high}
    attained = axiom("largest_attained", **values)
    there = context.supposing(attained.claim.args[0](k))
    beyond = forall(
        i, implies(span.holding(i), Term("le" if is_largest else "ge", body(i), body(k)))
    )
    known = [sum_lemmas.for_each(there, beyond, axiom("largest_upper", **values, k=i), index=i)]
    for end in () if is_opaque(body) else (low, high):
        instance = sum_lemmas.instance(beyond, end)
        known.append(there.conclude(instance.claim.args[1], instance, known[0]))
    given = [replace(p, extreme, body(k)) for p in context.given]
    reasons = [rewrite(p, extreme, body(k))[1] for p in (goal, *context.given) if p not in given]
    inner = Context((), context.budget, context.known).supposing(
        *given, span.holding(k), *(fact.claim for fact in known)
    )
    shown = there.conclude(
        goal, rest(inner, replace(goal, extreme, body(k)), hints), *known, *reasons
    )
    return context.conclude(goal, attained, eliminate(context, attained.claim, k, goal, shown))
