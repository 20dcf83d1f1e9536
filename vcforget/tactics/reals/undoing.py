"""The normal form of a comparison: without whatever was done to both of its sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term, term
from vcforget.syntax.matching import COMPARISONS
from vcforget.tactics import lemmas, prover
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.reals import forms, ranges

_ZERO, _ONE = term(0), term(1)
_ORDERS = {"exp": lemmas.exp_order, "log": lemmas.log_order, "sqrt": lemmas.root_order}
_AT: dict[object, Term] = {("exp", 1): _ZERO, ("log", 0): _ONE}  # where each has that value


def by_undoing(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Terms that were only moved across are moved back at the root alone, since rules move them."""
    plain, reasons = goal, list[Fact]()
    while plain.op in COMPARISONS and (step := next(_steps(context, plain), None)) is not None:
        plain, reasons = step[0], [*reasons, *step[1]]
    if plain is goal or (context.budget.depth and not reasons):
        raise context.stuck(goal)
    needs = dict.fromkeys(p for fact in reasons for p in fact.given if p not in context.given)
    shown = rest(_forgetting(context, {*goal.free} - {*plain.free}), plain, hints)
    return context.conclude(goal, shown, *(rest(context, need, hints) for need in needs), *reasons)


def _forgetting(context: Context, gone: set[Term]) -> Context:
    """The sign of a cancelled factor would only be one more variable for every rule to carry."""
    own = [p for p in context.given if not gone.isdisjoint(p.free)]
    if not all(gone.issuperset(p.free) for p in own):
        return context
    return replace(context, given=tuple(p for p in context.given if p not in own))


def _steps(context: Context, goal: Term) -> Iterator[tuple[Term, list[Fact]]]:
    for op, (left, right) in ((goal.op, goal.args), (_flipped(goal.op), goal.args[::-1])):
        if left.op == "sub" and rational(right) == 0:
            yield Term(op, *left.args), []
        if left.op == "neg" and (right.op == "neg" or rational(right) == 0):
            yield Term(op, right.args[0] if right.op == "neg" else right, left.args[0]), []
        if left.op in _ORDERS and left.free:
            known = _AT.get((left.op, rational(right)))
            if (other := right.args[0] if right.op == left.op else known) is not None:
                value = [] if known is None else [_value(left.op)]
                order = _ORDERS[left.op](x=left.args[0], y=other)
                yield Term(op, left.args[0], other), [order, *value]
        for factor, divides in _factors(left):
            is_shared = (factor, divides) in _factors(right) or rational(right) == 0
            if is_shared and factor is not left and (sign := _sign(context, factor)):
                sides = (_without(side, factor, divides) for side in (left, right))
                plain = Term(op, *[*sides][::sign])
                size = sign / factor if divides else sign * factor
                if why := attempt(forms.scaled, context, Term(op, left, right), plain, size):
                    yield plain, why


def _flipped(op: str) -> str:
    return ranges.FLIPPED.get(op, op)


def _value(function: str) -> Fact:
    return lemmas.axiom("exp_zero") if function == "exp" else lemmas.log_sign(x=1)


def _sign(context: Context, t: Term) -> int:
    signs = (k for k in (1, -1) if attempt(prover.side_condition, context, k * t > 0) is not None)
    return next(signs, 0)


def _factors(t: Term) -> list[tuple[Term, bool]]:
    """Each as it is written, and whether it divides."""
    if t.op == "mul":
        return [*_factors(t.args[0]), *_factors(t.args[1])]
    if t.op == "div":
        return [*_factors(t.args[0]), (t.args[1], True)]
    return [] if t is _ONE else [(t, False)]


def _without(t: Term, factor: Term, divides: bool) -> Term:
    if (factor, divides) not in _factors(t):
        return t
    if t.op not in ("mul", "div"):
        return _ONE
    first, second = t.args
    if (factor, divides) in _factors(first):
        first = _without(first, factor, divides)
    else:
        second = _ONE if t.op == "div" else _without(second, factor, divides)
    if second is _ONE or (first is _ONE and t.op == "mul"):
        return first if second is _ONE else second
    return Term(t.op, first, second)
