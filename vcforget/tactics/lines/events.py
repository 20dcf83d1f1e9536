"""Goals with ∃ or ∀ inside them, as when one event is included in another."""

from collections.abc import Container, Iterator, Mapping

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE
from vcforget.kernel.sorts import fits
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import as_boundedness, replace
from vcforget.tactics.context import Context, Prove, eliminate, introduce

# Whether a larger or truer argument helps (1) or hurts (−1). Factors are taken to be positive.
_EFFECTS = {
    **dict.fromkeys(["le", "lt", "implies"], (-1, 1)),
    **dict.fromkeys(["ge", "gt", "sub"], (1, -1)),
    **dict.fromkeys(["not", "neg"], (-1,)),
    **dict.fromkeys(["add", "mul"], (1, 1)),
    "indicator": (1,),
}


def quantifiers(t: Term, chosen: Container[str], effect: int = 1) -> Iterator[tuple[Term, bool]]:
    """Each outermost ∃ and ∀, and whether it hands the proof a witness or asks for one.

    That a term is bounded counts only if the author has chosen the bound.
    """
    if t.op in ("exists", "forall"):
        if as_boundedness(t) is None or t.args[0].args[0].value.rstrip("'") in chosen:
            yield t, (t.op == "exists") == (effect < 0)
        return
    effects = (1,) * len(t.args) if t.op in ("and", "or") else _EFFECTS.get(t.op, ())
    for arg, own in zip(t.args, effects, strict=False):
        yield from quantifiers(arg, chosen, effect * own)


def _at(goal: Term, quantified: Term, value: Term) -> tuple[Term, Fact]:
    (body,) = quantified.args
    is_some = quantified.op == "exists"
    why = introduce(quantified, value) if is_some else facts.specialise(body, value)
    return replace(goal, quantified, body(value)), why


def by_witness(context: Context, goal: Term, prove: Prove, choices: Mapping[str, Term]) -> Fact:
    """A witness that the goal hands over serves wherever it asks for one, unless one is chosen."""
    found = dict(quantifiers(goal, choices))
    source = next((t for t, gives in found.items() if gives), None)
    name = None if source is None else context.fresh(source.args[0].args[0], goal)
    reduced, reasons = goal, []
    for quantified in (t for t, gives in found.items() if not gives):
        own = quantified.args[0].args[0]
        default = name if name is not None and fits(name.sort, own.sort) else own
        reduced, why = _at(reduced, quantified, choices.get(own.value.rstrip("'"), default))
        reasons.append(why)
    if source is None or name is None:
        if not reasons:
            raise context.stuck(goal)
        return context.conclude(goal, prove(context, reduced), *reasons)
    is_some, body = source.op == "exists", source.args[0](name)
    value, otherwise = (TRUE, FALSE) if is_some else (FALSE, TRUE)
    inner = context.supposing(body if is_some else ~body)
    value = body if body.op == source.op else value  # the next witness is still to come
    case = prove(inner, _simplified(replace(reduced, source, value)))
    if is_some:
        case = inner.conclude(goal, case, introduce(source, name), *reasons)
        some = eliminate(context, source, name, goal, case)
    else:
        case = inner.conclude(goal, case, facts.specialise(source.args[0], name), *reasons)
        some = facts.generalise(context.supposing(~goal).conclude(body, case), name)
    return context.conclude(
        goal, some, prove(context, _simplified(replace(goal, source, otherwise)))
    )


def _simplified(goal: Term) -> Term:
    """Without the constants that a case leaves, so that a lemma can match what remains."""
    match goal.op, goal.args:
        case "implies", [p, q] if p in (TRUE, FALSE):
            return q if p is TRUE else TRUE
        case "le", [a, b] if a.op == b.op == "indicator":
            return _simplified(Term("implies", *a.args, *b.args))
    return goal
