"""Rules that put a bound in the place of a part of the goal, or conclude it by a lemma."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, eq
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, variable
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.loop import first_of
from vcforget.tactics.tagged import clauses, events, grounding
from vcforget.tactics.tagged.abstracting import has_foreign, is_opaque
from vcforget.tactics.tagged.applying import Bound, related
from vcforget.tactics.tagged.clauses import DOWN, EQUAL, ORDERS, UP, Trigger
from vcforget.tactics.tagged.congruence import on_surface
from vcforget.tactics.tagged.estimating import Estimator, Source, is_unknown, positions
from vcforget.tactics.tagged.matching import matches, sides
from vcforget.tactics.tagged.opening import rewritten
from vcforget.tactics.tagged.splitting import solved
from vcforget.tactics.tagged.tidying import tidy

_A_TURN = 1000  # of the budget
_WEAK = {"lt": "le", "gt": "ge"}
_VALUE = variable("(value)")


def _positions(goal: Term) -> list[tuple[Term, int]]:
    if goal.op not in (*ORDERS, "ne"):
        return []
    ways = (EQUAL, EQUAL) if goal.op in ("eq", "ne") else (UP, DOWN)
    return [
        *dict.fromkeys(x for pair in zip(sides(goal), ways, strict=True) for x in positions(*pair))
    ]


def _wanted(goal: Term, part: Term) -> Term | None:
    """The value of this part at which the two sides are equal."""
    goal = on_surface(goal, part, _VALUE) if part.sort == REAL else goal
    for left, right in (goal.args, goal.args[::-1]):
        if _VALUE in left.free and _VALUE not in right.free:
            value = solved(left, right, _VALUE)
            return value if value is None or left is _VALUE else tidy(value)
    return None


def by_bounds(
    context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic, reach: int = 0
) -> Fact:
    """A mean, or a sum of means, gives way to a bound on it."""
    estimator, unknown = Estimator(reach), [x for x in _positions(goal) if is_unknown(x[0])]
    sources = [
        (part, way, source)
        for part, way in unknown
        for source in estimator.sources(context, part, way, _wanted(goal, part))
    ]
    sources += [(*x, source) for x in unknown for source in estimator.inside(context, *x)]
    spent = context.memo.setdefault(("bounds", goal, reach), Counter())

    def through(place: int) -> Fact:
        before = context.budget.left
        try:
            return _through(context, goal, *sources[place], rest)
        finally:
            spent[place] += before - context.budget.left

    # When the rule is run again, what has taken long so far goes to the back.
    order = sorted(range(len(sources)), key=lambda place: spent[place] // _A_TURN)
    return first_of(context, goal, (partial(through, place) for place in order))


def by_instance(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """What a lemma says of a mean, though it is no bound on that mean alone."""
    ways = (
        partial(_with_instance, context, goal, part, trigger, rest)
        for part, _, trigger in _triggered(context, goal)
        if trigger.bound is None
    )
    return first_of(context, goal, ways)


def by_definition(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A mean gives way to the sum or the integral that its law makes of it."""
    ways = (
        partial(_through, context, goal, part, EQUAL, source, rest)
        for part, _ in _positions(goal)
        for trigger in clauses.from_lemmas(context, part, costly=True)
        for source in [partial(Estimator().bounds, context, part, EQUAL, trigger)]
    )
    return first_of(context, goal, ways)


def _triggered(context: Context, goal: Term) -> Iterator[tuple[Term, int, Trigger]]:
    for part, way in _positions(goal):
        for trigger in clauses.from_lemmas(context, part):
            if trigger.way in (way, EQUAL) and matches(trigger.part, part):
                yield part, trigger.way, trigger


def has_lemma(context: Context, goal: Term) -> bool:
    concluding = clauses.concluding(context, goal)
    return any(_triggered(context, goal)) or any(
        matches(each.conclusion, goal) for each in concluding
    )


def by_lemmas(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A tagged lemma concludes the goal, rewrites or bounds a part of it, or speaks of one."""

    def onwards(inner: Context, subgoal: Term, told: Sequence[Fact] = ()) -> Fact:
        return rest(inner, subgoal, [*hints, *told])

    def ways() -> Iterator[partial[Fact]]:
        for clause in clauses.concluding(context, goal):
            yield partial(Estimator().concluded, context, goal, clause)
        for part, way, trigger in _triggered(context, goal):
            source = partial(Estimator(1).bounds, context, part, way, trigger, _wanted(goal, part))
            if trigger.bound is None:
                yield partial(_with_instance, context, goal, part, trigger, onwards)
            else:
                yield partial(_through, context, goal, part, way, source, onwards)

    return first_of(context, goal, ways())


def _with_instance(
    context: Context, goal: Term, part: Term, trigger: Trigger, rest: Tactic
) -> Fact:
    applier, clause = Estimator(), trigger.clause
    for match in applier.instances(context, clause, trigger.part, part):
        claim = match.filled(clause.conclusion)
        if claim not in context.given:
            gap = rest(context.supposing(claim), goal, ())
            return context.conclude(goal, gap, applier.proof(context, claim, clause, match))
    raise context.stuck(goal)


def _through(
    context: Context, goal: Term, part: Term, way: int, source: Source, rest: Tactic
) -> Fact:
    ways = (partial(_with_bound, context, goal, part, way, bound, rest) for bound in source())
    return first_of(context, goal, ways)


def _with_bound(
    context: Context, goal: Term, part: Term, way: int, bound: Bound, rest: Tactic
) -> Fact:
    """The lemma behind the bound is replayed last, when all else has been shown."""
    value = context.fresh(
        variable("bound", INT if bound.term.sort == part.sort == INT else REAL), goal
    )
    general = on_surface(goal, part, value)
    general = Term(_WEAK.get(goal.op, goal.op), *general.args) if bound.is_strict else general
    supposed = [related(part, way, value, strictly=bound.is_strict), general]
    low = value if way == DOWN else part
    for signs in ([], [low >= 0], [low > 0]):
        inner = context.supposing(*supposed, *signs)
        step: Fact | None
        if way == EQUAL:
            step = inner.conclude(
                goal, facts.congruence(Term("lambda", value, general), part, value)
            )
        else:
            step = attempt(grounding.quickly, inner, goal)
        if step is not None:
            step = facts.instantiate(inner.conclude(goal, step), {value: bound.term})
            needs = [_at(p, value, bound.term) for p in (*signs, general)]
            told = [sign for sign in bound.signs if is_opaque(sign.claim)]
            met = [rest(context, need, told) for need in needs]
            return context.conclude(goal, step, *met, bound.shown())
    # The goal may rise with the part only as far as this bound, as a square does.
    near = grounding.quickly(context.supposing(related(part, way, bound.term)), goal)
    return context.conclude(goal, near, bound.shown())


def _at(claim: Term, value: Term, t: Term) -> Term:
    return Term("lambda", value, claim)(t)


def by_complement(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """Lemmas bound chances from above, so one that must be large gives way to its complement."""
    for part, way in _positions(goal):
        if events.is_chance(part) and way == DOWN:
            claim = eq(part, 1 - events.complement(part))
            equation = Estimator().linked(context, claim)
            new, congruence = rewritten(goal, equation)
            return context.conclude(goal, rest(context, new, ()), equation, congruence)
    raise context.stuck(goal)


def by_small_bound(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A chance is at most exp(x) unless x < 0, which may be all that a lemma lacks."""
    small, large = sides(goal)
    if goal.op in ("le", "ge") and events.is_chance(small) and not has_foreign(large):
        growth = large.args[1] if large.op == "mul" and rational(large.args[0]) else large
        is_small = growth.args[0] < 0 if growth.op == "exp" else TRUE
        if attempt(grounding.quickly, context, is_small) is None and not is_opaque(is_small):
            trivial = grounding.quickly(context.supposing(~is_small), goal)
            return context.conclude(goal, trivial, rest(context.supposing(is_small), goal, ()))
    raise context.stuck(goal)
