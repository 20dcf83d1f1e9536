"""That a function is bounded, from a hypothesis that gives its range."""

from collections.abc import Iterator
from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import atoms, same
from vcforget.tactics import instances
from vcforget.tactics.context import Context, StuckError, introduce


def from_range(context: Context, goal: Term) -> list[Fact]:
    """As from 0 ≤ X(z) ≤ 1 or |X(z) − μ| ≤ M for all z. Empty if there is no such hypothesis."""
    if any(same(goal, p) for p in context.given):
        return []
    each, over = goal.args[0].args[1], list[Term]()
    while each.op == "forall":
        over.append(context.fresh(each.args[0].args[0], goal, *over))
        each = each.args[0](over[-1])
    value = each.args[0].args[0]
    universal = [p for p in context.given if p.op == "forall"]
    known = [fact for p in universal for fact in instances.specialised(p, [value])]
    said = [p for fact in known for p in conjuncts(fact.claim) if value in atoms(p)]
    ends = dict.fromkeys(t for p in said if p.op != "forall" for t in _constants(p, over))
    with suppress(StuckError):
        if ends:
            size = sum(map(abs, ends), term(0))
            shown = context.conclude(abs(value) <= size, *known)
            for v in reversed(over):
                shown = facts.generalise(shown, v)
            return [context.conclude(goal, shown, introduce(goal, size))]
    return []


def _constants(t: Term, over: list[Term]) -> Iterator[Term]:
    if t.sort in (REAL, INT) and {*over}.isdisjoint(t.free):
        yield t
    elif t.op != "lambda":
        yield from (part for arg in t.args for part in _constants(arg, over))
