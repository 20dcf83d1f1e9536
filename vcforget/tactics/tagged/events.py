"""Other means that a mean may be compared with, point by point. They are only proposals."""

from collections.abc import Iterator

from vcforget.kernel.language import all_of, conjuncts, exists, expect, indicator
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms, same
from vcforget.tactics.context import Context
from vcforget.tactics.tagged.matching import sides
from vcforget.tactics.tagged.splitting import added

_MOST_EVENTS = 4
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


def is_chance(t: Term) -> bool:
    return t.op == "expect" and t.args[1].args[1].op == "indicator"


def _chance(like: Term, event: Term) -> Term:
    return expect(like.args[0], like.args[1].args[0], indicator(event))


def _event(chance: Term) -> Term:
    return chance.args[1].args[1].args[0]


def _denied(event: Term) -> Term:
    match event.op, event.args:
        case "not", [inner]:
            return inner
        case "and" | "or", parts:
            return Term("or" if event.op == "and" else "and", *map(_denied, parts))
        case "implies", [guard, rest]:
            return all_of(*conjuncts(guard), _denied(rest))
        case "forall", [f]:
            return exists(f.args[0], _denied(f.args[1]))
    return Term(_OPPOSITE[event.op], *event.args) if event.op in _OPPOSITE else ~event


def complement(chance: Term) -> Term:
    return _chance(chance, _denied(_event(chance)))


def covers(context: Context, chance: Term) -> Iterator[Term]:
    """Upper bounds, by its form or by the chances that the hypotheses speak of."""
    stated = [atom for atom in atoms(*context.given) if is_chance(atom)]
    if not any(same(chance, other) for other in stated):
        yield from _by_form(chance)
        yield from stated[:_MOST_EVENTS]
        yield from [added(stated)] if 1 < len(stated) <= _MOST_EVENTS else []


def _by_form(chance: Term) -> Iterator[Term]:
    """The sum over the ways in which the event can happen, or one of its parts."""
    event = _event(chance)
    if event.op == "not":
        event = _denied(event.args[0])
        yield from [_chance(chance, event)] if event.op != "not" else []
    elif event.op == "and":
        yield from (_chance(chance, part) for part in conjuncts(event))
    elif event.op == "or":
        yield added(_chance(chance, part) for part in event.args)
    elif event.op in ("lt", "le", "gt", "ge") and (pair := sides(event))[1].op in ("abs", "max"):
        (small, large), relation = pair, "gt" if event.op in ("lt", "gt") else "ge"
        cases = large.args if large.op == "max" else (large.args[0], -large.args[0])
        yield added(_chance(chance, Term(relation, case, small)) for case in cases)
