"""Hypotheses that bound or define each term of a sequence by the one before it."""

from collections.abc import Iterator
from dataclasses import dataclass

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import conjuncts, function
from vcforget.kernel.terms import Term, fresh, substitute, variable
from vcforget.syntax.matching import replace
from vcforget.tactics.sequences.indices import distance, entries, outline, ranged, simplest
from vcforget.tactics.sequences.numbers import slope

_MIRRORED = {"eq": "eq", "le": "ge", "ge": "le"}


@dataclass(frozen=True)
class Recursion:
    """a(i + 1) stands in the relation to step(i, a(i)), among the terms from `start` to `end`."""

    sequence: Term
    relation: str
    step: Term
    start: Term
    end: Term | None


def _arranged(claim: Term, i: Term) -> Iterator[Term]:
    """Relations that the claim implies, each with its latest term alone on one side."""
    if claim.op == "le" and claim.args[0].op == "abs":
        inside, bound = claim.args[0].args[0], claim.args[1]
        yield from (p for side in (inside, -inside) for p in _arranged(side <= bound, i))
    elif claim.op in _MIRRORED:
        found = [t for t in entries(claim) if distance(t.args[1], i) is not None]
        latest = max(found, key=lambda t: distance(t.args[1], i) or 0, default=None)
        if latest is None or any(side.op == "apply" for side in claim.args):
            yield claim
            return
        y = fresh(variable("y"), claim)
        gap = replace(claim.args[0] - claim.args[1], latest, y)
        if (rate := slope(gap, y)) is not None and (size := rational(rate)):
            relation = claim.op if size > 0 else _MIRRORED[claim.op]
            yield Term(relation, latest, simplest(y - gap / rate))


def recursions(hypothesis: Term) -> Iterator[Recursion]:
    if (parsed := ranged(hypothesis)) is None:
        return
    i, low, high, body = parsed
    for p in (each for part in conjuncts(body) for each in _arranged(part, i)):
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
