"""Monotonicity, convexity and induction, and the search that tries them unaided."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, function, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Operand, Term, substitute, term, variable
from vcforget.tactics import lemmas, prover
from vcforget.tactics.context import Context, StuckError, eliminate
from vcforget.tactics.matching import COMPARISONS, atoms
from vcforget.tactics.prover import Tactic
from vcforget.tactics.screening import looks_false

_INEQUALITIES = ("lt", "le", "gt", "ge")
_MAX_DERIVATIVES = 4


def increasing(
    context: Context,
    f: Term,
    low: Term,
    high: Term,
    hints: Sequence[Fact] = (),
    *,
    strictly: bool = False,
    slope_by: Tactic = prover.comparison,
) -> Fact:
    """f(low) <= f(high), for low <= high, because the slope of f between them is not negative."""
    theorem = facts.mean_value(f, low, high)
    x = context.fresh(f.args[0], f, low, high)
    *between, rise = theorem.claim.args[0](x).args
    slope = rise.args[1].args[0]
    smooth = prover.prove(context, theorem.given[1], hints)
    inner = context.supposing(*between)
    sign = slope_by(inner, slope > 0 if strictly else slope >= 0, hints)
    goal = f(low) <= f(high)
    if strictly:
        goal = goal & implies(low < high, f(low) < f(high))
    a, b = variable("a"), variable("b")
    positive = Context((a >= 0, b > 0)).solve((a * b >= 0) & implies(a > 0, a * b > 0))
    instance = inner.supposing(rise).glue(goal, sign, lemmas.at(positive, a=slope, b=high - low))
    apart = eliminate(context, theorem.claim, x, goal, instance)
    ordered = prover.prove(context, low <= high, hints)
    return context.glue(goal, theorem, smooth, apart, ordered, facts.congruence(f, low, high))


def from_anchor(
    context: Context,
    goal: Term,
    x: Term,
    anchor: Operand,
    hints: Sequence[Fact] = (),
    *,
    derivatives: int = 1,
) -> Fact:
    """An inequality that holds at x = anchor and whose gap grows as x moves away on either side.

    With two derivatives this is convexity: the slope of the gap is itself bounded the same way.
    """
    anchor, f = term(anchor), function(x, prover.gap(goal))
    strict = goal.op in ("lt", "gt")

    def slope_by(inner: Context, claim: Term, hints: Sequence[Fact]) -> Fact:
        try:
            if derivatives > 1 and looks_false(inner, claim):
                raise inner.stuck(claim)
            return prover.comparison(inner, claim, hints)
        except StuckError:
            if derivatives == 1 or looks_false(inner, claim):
                raise
        moved = inner.given[-1].args[0]  # the point between, which `increasing` supposed last
        again = partial(_anchored, x=moved, anchor=anchor, derivatives=derivatives - 1)
        return _simplified(inner, claim, hints, again)

    shown = [prover.prove(context, f(anchor) >= 0, hints)]
    if strict:
        with suppress(StuckError):
            shown.append(prover.prove(context, f(anchor) > 0, hints))
    strictly = strict and len(shown) == 1
    for case, g, low, high in (
        (x >= anchor, f, anchor, x),
        (x <= anchor, function(x, -f(x)), x, anchor),
    ):
        other = x <= anchor if low == anchor else x >= anchor
        with suppress(StuckError):
            shown += [prover.side_condition(context, other), facts.congruence(f, x, anchor)]
            continue
        inner = context.supposing(case)
        shown.append(increasing(inner, g, low, high, hints, strictly=strictly, slope_by=slope_by))
    return context.glue(goal, *shown)


def _anchored(
    context: Context, goal: Term, hints: Sequence[Fact], *, x: Term, anchor: Term, derivatives: int
) -> Fact:
    try:
        return from_anchor(context, goal, x, anchor, hints, derivatives=derivatives)
    except RefusedError:
        raise context.stuck(goal) from None


def _simplified(context: Context, goal: Term, hints: Sequence[Fact], tactic: Tactic) -> Fact:
    """The tactic on the goal itself, or else on the one factor of its gap whose sign is unclear."""
    with suppress(StuckError):
        return tactic(context, goal, hints)
    return prover.by_factors(context, goal, hints, tactic)


def search(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    """The everyday prover, and where it is stuck, induction and derivatives."""
    return prover.take_apart(context, goal, hints, _search)


def _search(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    with suppress(StuckError):
        return prover.comparison(context, goal, hints)
    if goal.op not in COMPARISONS:
        raise context.stuck(goal)
    for n, start in _starts(context, goal):
        with suppress(StuckError):
            return _by_induction(context, goal, n, start)
    forms = [(context, goal, list(hints), []), *prover.normal_forms(context, goal, hints)]
    for inner, new_goal, new_hints, reasons in forms if goal.op in _INEQUALITIES else []:
        for x, anchor in _anchors(inner, new_goal):
            tactic = partial(_anchored, x=x, anchor=anchor, derivatives=_MAX_DERIVATIVES)
            with suppress(StuckError):
                return context.glue(goal, _simplified(inner, new_goal, new_hints, tactic), *reasons)
    raise context.stuck(goal)


def _ends(context: Context, x: Term) -> Iterator[tuple[Term, str]]:
    """Each term that a hypothesis compares with x, and how x stands to it."""
    flipped = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
    for hypothesis in context.given:
        if hypothesis.op in _INEQUALITIES:
            left, right = hypothesis.args
            if left == x and x not in right.free:
                yield right, hypothesis.op
            if right == x and x not in left.free:
                yield left, flipped[hypothesis.op]


def _anchors(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    for x in goal.free:
        if x.sort == REAL and any(x in atom.free for atom in atoms(goal)):
            with suppress(RefusedError):
                derivative(prover.gap(goal), x)
                for anchor in dict.fromkeys([*(e for e, _ in _ends(context, x)), term(0), term(1)]):
                    there = substitute(prover.gap(goal), {x: anchor})
                    if there.free or Evaluator().value(there < 0, {}) is not True:
                        yield x, anchor


def _starts(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    for n in goal.free:
        if n.sort == INT and any(n in atom.free for atom in atoms(goal)):
            for end, relation in _ends(context, n):
                if relation in ("ge", "gt") and end.sort == INT:
                    start = end + int(relation == "gt")
                    yield n, start if (value := rational(start)) is None else term(value)


def _by_induction(context: Context, goal: Term, n: Term, start: Term) -> Fact:
    outer = Context(tuple(p for p in context.given if n not in p.free), context.budget)
    others = [p for p in context.given if n in p.free and not _follows(outer, start <= n, p)]
    claim = implies(all_of(*others), goal) if others else goal
    base = prover.prove(outer, substitute(claim, {n: start}))
    step = prover.prove(outer.supposing(start <= n, claim), substitute(claim, {n: n + 1}))
    return context.glue(goal, lemmas.induction(outer, claim, n, start, base, step))


def _follows(context: Context, premise: Term, claim: Term) -> bool:
    try:
        context.supposing(premise).glue(claim)
    except StuckError:
        return False
    return True


def anchored(x: Term, anchor: Operand, *, derivatives: int = 1) -> Tactic:
    """`from_anchor` as a tactic."""
    return partial(_anchored, x=x, anchor=term(anchor), derivatives=derivatives)
