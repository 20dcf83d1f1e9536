"""Hypotheses that bound or define each term of a sequence by the one before it."""

from collections.abc import Iterator
from dataclasses import dataclass

from vcforget.kernel.language import conjuncts, function
from vcforget.kernel.terms import Term, fresh, substitute, variable
from vcforget.syntax.matching import replace
from vcforget.tactics.sequences.indices import distance, entries, outline, ranged, simplest

_MIRRORED = {"eq": "eq", "le": "ge", "ge": "le"}


@dataclass(frozen=True)
class Recursion:
    """a(i + 1) stands in the relation to step(i, a(i)), among the terms from `start` to `end`."""

    sequence: Term
    relation: str
    step: Term
    start: Term
    end: Term | None


def recursions(hypothesis: Term) -> Iterator[Recursion]:
    if (parsed := ranged(hypothesis)) is None:
        return
    i, low, high, body = parsed
    for p in (p for p in conjuncts(body) if p.op in _MIRRORED):
        for relation, (new, formula) in ((p.op, p.args), (_MIRRORED[p.op], p.args[::-1])):
            if new.op != "apply" or (ahead := distance(new.args[1], i)) is None:
                continue
            a, x = new.args[0], fresh(variable("x"), hypothesis)
            old = [t for t in entries(formula) if outline(t) is outline(a(i + (ahead - 1)))]
            for each in old:
                formula = replace(formula, each, x)
            if old and a not in formula.free:
                moved = substitute(formula, {i: simplest(i + (1 - ahead))})
                end = None if high is None else simplest(high + ahead)
                step = function(i, function(x, moved))
                yield Recursion(a, relation, step, simplest(low + (ahead - 1)), end)
