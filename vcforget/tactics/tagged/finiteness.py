"""Rules that show a mean to be finite, or a random term to be bounded."""

from collections.abc import Sequence
from functools import partial, reduce

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import implies, integrable
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute
from vcforget.syntax.matching import as_boundedness, same
from vcforget.tactics import finite_means, sizes
from vcforget.tactics.context import Context, Tactic, attempt, introduce
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.loop import first_of
from vcforget.tactics.tagged import clauses, grounding
from vcforget.tactics.tagged.applying import shown
from vcforget.tactics.tagged.clauses import DOWN, UP, Clause
from vcforget.tactics.tagged.estimating import Estimator
from vcforget.tactics.tagged.extremes import Range
from vcforget.tactics.tagged.matching import holes, matches, sides
from vcforget.tactics.tagged.splitting import joined, separated, split


def _opened(context: Context, goal: Term) -> tuple[Term, Term, Term]:
    """The law, an arbitrary sample, and the term there."""
    law, f = goal.args
    return law, (z := context.fresh(f.args[0], goal)), f(z)


def by_range(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A term is bounded if its parts are, or if it lies between two ends."""
    if goal.op == "integrable":
        rule = axiom("integrable_bounded", law=goal.args[0], X=goal.args[1])
        return context.conclude(goal, rule, by_range(context, rule.given[0], (), rest=rest))
    body, *over = as_boundedness(goal) or ()
    samples: list[Term] = []
    for v in over:
        samples.append(context.fresh(v, goal, *samples))
    body = substitute(body, dict(zip(over, samples, strict=True)))
    low, high = (Range(context, samples).end(body, way) for way in (DOWN, UP))
    if (
        fact := attempt(_by_parts, context, goal, low is not None and high is not None)
    ) is not None:
        return fact
    if low is None or high is None:
        raise context.stuck(goal)
    size, ends = abs(low) + abs(high), [rest(context, p, ()) for p in (low <= body, body <= high)]
    each = reduce(facts.generalise, samples[::-1], context.conclude(abs(body) <= size, *ends))
    return context.conclude(goal, each, introduce(goal, size))


def _by_parts(context: Context, goal: Term, is_likely: bool) -> Fact:
    def prove(inner: Context, need: Term) -> Fact:
        return shown(inner, need) if is_likely else inner.conclude(need)

    with context.expecting(goal, RefusedError):
        reasons = sizes.bounding(context, goal, prove)
    return context.conclude(goal, *reasons)


def by_parts(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    return finite_means.by_parts(context, goal, shown)


def is_linear(context: Context, goal: Term) -> bool:
    """Whether it is about a sum or a multiple, whose parts are then all that matters."""
    if goal.op != "integrable":
        return False
    z, body = goal.args[1].args
    is_scaled = body.op in ("mul", "div") and not all(z in arg.free for arg in body.args)
    return is_scaled or body.op in ("add", "sub", "neg", "abs", "sum")


def _fits_anything(clause: Clause) -> bool:
    return clauses.fits_any_mean(clause.conclusion)


def by_clauses(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """By a hypothesis, or by a lemma about terms of this form."""
    found = (c for c in clauses.concluding(context, goal) if not _fits_anything(c))
    return first_of(
        context, goal, (partial(Estimator().concluded, context, goal, c) for c in found)
    )


def by_stronger(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """By a lemma about any variable, as X from X². Its first need is not to lead on to another."""

    def by(clause: Clause) -> Fact:
        for match in matches(clause.conclusion, goal):
            for need in map(match.filled, clause.needs[:1]):
                if need.op == "integrable" and not holes(need):
                    by_clauses(context, need)
        return Estimator().concluded(context, goal, clause)

    found = filter(_fits_anything, clauses.concluding(context, goal))
    return first_of(context, goal, (partial(by, clause) for clause in found))


def by_first_index(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """A hypothesis about each step may show it of every term but the first."""
    for low, i in (sides(p) for p in context.given if p.op in ("le", "ge")):
        if i.sort == INT and i in goal.free and i not in low.free:
            inner = context.supposing(first := substitute(goal, {i: low}))
            if (others := attempt(inner.conclude, goal, *grounding.told(inner, goal))) is not None:
                return context.conclude(goal, others, rest(context, first, ()))
    raise context.stuck(goal)


def by_domination(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    """By the term multiplied out, or by two random terms that it lies between."""
    law, z, body = _opened(context, goal)
    pieces = split(separated(body, z), z, True)
    if not same(expanded := joined(pieces), body) and (len(pieces) > 1 or body.op == "exp"):
        claim = implies(finite := integrable(law, z, expanded), goal)
        return context.conclude(goal, rest(context, finite, ()), Estimator().linked(context, claim))
    between = Range(context, [z])
    ends = [
        end
        if (end := between.end(body, way)) is not None
        else next(between.stated(body, way), None)
        for way in (DOWN, UP)
    ]
    low, high = ends
    if low is None or high is None:
        raise context.stuck(goal)
    major = Term("lambda", z, abs(low) + abs(high))
    rule = axiom("integrable_dominated", law=law, X=goal.args[1], Y=major)
    is_finite = rest(context, rule.given[0], ())
    each = context.conclude(
        rule.given[1].args[0](z), *(rest(context, p, ()) for p in (low <= body, body <= high))
    )
    return context.conclude(goal, rule, is_finite, facts.generalise(each, z))
