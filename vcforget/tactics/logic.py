"""The rules with which every search begins: what is known, what is computed, and connectives."""

from collections.abc import Sequence
from functools import lru_cache

from vcforget.kernel import facts
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import same
from vcforget.tactics.context import Context, Tactic
from vcforget.tactics.loop import Rule, Stop, is_a, leaf

COMPOUND = ("and", "implies", "forall")
_PRECISIONS = (128, 2048)


def _by_hint(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    for fact in hints:
        if same(fact.claim, goal) and all(p in context.given for p in fact.given):
            return fact
    raise context.stuck(goal)


@lru_cache(maxsize=2**12)
def _value(goal: Term) -> tuple[bool | None, int]:
    """Of a claim about numbers alone, with the bits that it took."""
    for bits in _PRECISIONS:
        if (value := Evaluator(bits).value(goal, {})) is not None:
            break
    return value, bits


def _is_true(context: Context, goal: Term) -> bool:
    return not goal.free and _value(goal)[0] is True


def _is_false(context: Context, goal: Term) -> bool:
    return not goal.free and not context.given and _value(goal)[0] is False


def _by_evaluation(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    return facts.evaluate(goal, _value(goal)[1])


def _by_logic(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    return context.conclude(goal, *hints, *context.known)


def by_parts(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """The one rule that takes a connective or a quantifier apart."""
    if goal.op == "and":
        return context.conclude(goal, *(rest(context, part, hints) for part in conjuncts(goal)))
    if goal.op == "implies":
        return context.conclude(goal, rest(context.supposing(goal.args[0]), goal.args[1], hints))
    arbitrary = context.fresh(goal.args[0].args[0], goal)
    return context.closing(rest(context, goal.args[0](arbitrary), hints), arbitrary)


AT_SIGHT = (Rule(0, leaf(_by_hint)), Rule(0, leaf(_by_evaluation), _is_true), Stop(_is_false))
CONNECTIVES = (
    Rule(0, leaf(_by_logic), is_a(*COMPOUND, "exists", "summable")),
    Rule(0, by_parts, is_a(*COMPOUND), safe=True),
)
