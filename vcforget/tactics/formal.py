"""That a term is bounded, or a mean or a series finite, from the form of the term."""

from collections.abc import Callable, Iterator
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, function
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import as_boundedness, same
from vcforget.tactics import finite_means, functional_lemmas, lemmas, sizes
from vcforget.tactics.context import Context, Prove, attempt

GOALS = ("exists", "summable", "integrable")


def reasons(context: Context, goal: Term, prove: Prove, signs: Prove) -> list[Fact]:
    """Facts from which the goal follows by logic, or none. `signs` is the quicker prover."""
    return next(filter(None, map(attempt, _ways(context, goal, prove, signs))), [])


def _ways(
    context: Context, goal: Term, prove: Prove, signs: Prove
) -> Iterator[Callable[[], list[Fact]]]:
    if goal.op == "integrable" and not any(same(goal, p) for p in context.given):
        yield lambda: [_finite(context, goal, prove=prove, signs=signs)]
    elif goal.op == "summable":
        body, low = goal.args
        for claim in (*context.given, *(fact.claim for fact in context.known)):
            for part in conjuncts(claim):
                if part.op == "summable" and same(part.args[0], body) and part.args[1] != low:
                    yield partial(_from_other_start, context, goal, part.args[1])
        yield partial(_weighted, context, goal, prove)
        yield partial(_by_rule, context, goal, prove, partial(facts.domination, body, low))
    elif (parsed := as_boundedness(goal)) is not None:
        yield partial(_by_rule, context, goal, prove, partial(facts.boundedness, *parsed))
        yield partial(sizes.bounding, context, goal, prove)


def _finite(context: Context, goal: Term, *, prove: Prove, signs: Prove) -> Fact:
    """That a mean is finite, or what a rule for that needs of the parts of its term."""
    again = partial(_finite, prove=prove, signs=signs)
    if (told := attempt(finite_means.as_told, context, goal)) is not None:
        return told
    if as_boundedness(goal):
        return context.conclude(goal, *reasons(context, goal, prove, signs))
    if goal.op == "forall":
        arbitrary = context.fresh(goal.args[0].args[0], goal)
        guard, claim = goal.args[0](arbitrary).args
        return context.closing(again(context.supposing(guard), claim), arbitrary, guard)
    if goal.op != "integrable":
        return signs(context, goal)
    rule = lemmas.axiom("integrable_bounded", law=goal.args[0], X=goal.args[1])
    if (bounded := attempt(again, context, rule.given[0])) is not None:
        return context.conclude(goal, rule, bounded)
    return finite_means.by_parts(context, goal, again)


def _by_rule(context: Context, goal: Term, prove: Prove, infer: Callable[[], Fact]) -> list[Fact]:
    with context.expecting(goal, RefusedError):
        rule = infer()
    if any(same(goal, condition) for condition in rule.given):
        raise context.stuck(goal)
    return [rule, *(_condition(context, p, prove) for p in rule.given)]


def _condition(context: Context, goal: Term, prove: Prove) -> Fact:
    """An earlier line may have been proved under hypotheses that have no bearing on its claim."""
    for fact in context.known:
        if same(fact.claim, goal) and all(p in context.given for p in fact.given):
            return fact
    return prove(context.about(goal), goal)


def _from_other_start(context: Context, goal: Term, start: Term) -> list[Fact]:
    body, low = goal.args
    split = lemmas.axiom("series_split", F=body, m=start, n=low - 1)
    return [context.conclude(goal, split, *context.known)]


def _weighted(context: Context, goal: Term, prove: Prove) -> list[Fact]:
    """Σ a(i)·X(i) converges if Σ a(i) does, and only a hypothesis says that X is bounded."""
    i, summand = goal.args[0].args
    supposed = [parsed[0] for parsed in map(as_boundedness, context.given) if parsed]
    functions = {v for t in supposed for v in t.free if isinstance(v.sort, tuple)}
    if summand.op != "mul" or functions.isdisjoint(summand.args[1].free):
        raise context.stuck(goal)
    weights, values = (function(i, factor) for factor in summand.args)
    rule = functional_lemmas.series_of_bounded(G=weights, F=values, m=goal.args[1])
    return [rule, *(prove(context.about(p), p) for p in rule.given[::-1])]
