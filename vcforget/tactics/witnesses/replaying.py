"""The fact that the kernel asks for of a witness: by evaluation, and by proof where that ends."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, conjuncts, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term, subterms
from vcforget.kernel.verdicts import Statement
from vcforget.kernel.writing_out import Writer
from vcforget.syntax.matching import atoms, replace
from vcforget.tactics import functional_lemmas, prover, screening
from vcforget.tactics.context import Budget, Context, StuckError, attempt
from vcforget.tactics.rules import search
from vcforget.tactics.sequences.indices import ranged
from vcforget.tactics.sums import moves, summands
from vcforget.tactics.witnesses import tails
from vcforget.tactics.witnesses.floats import SOME_REALS
from vcforget.tactics.witnesses.integrating import roughly

_MOST_CASES, _LOOK_AHEAD, _MOST_EVALUATED, _LONG = 60, 24, 500, 1000


def replay(
    statement: Statement,
    status: str,
    point: Mapping[Term, Term],
    budget: Budget,
    space: Table | Draws | None = None,
    hints: Sequence[Fact] = (),
) -> Fact:
    goal, context = statement.showing(status, point), Context(budget=budget)
    if space is not None:
        return _in_space(context, goal, space, hints)
    if plainly_fails(goal):
        raise context.stuck(goal)
    return shown(context, goal)


def plainly_fails(goal: Term) -> bool:
    """At one of the first cases of its endless ranges, which spares a search for a proof."""
    closed = (p for p in conjuncts(tails.cut(goal, _LOOK_AHEAD)) if not p.free and p.op != "not")
    return any(Evaluator(max_terms=_MOST_EVALUATED).value(p, {}) is False for p in closed)


def _in_space(context: Context, goal: Term, space: Table | Draws, hints: Sequence[Fact]) -> Fact:
    """The space says what each part of the goal comes to, and that is proved if it is not plain."""
    with context.expecting(goal, RefusedError, MalformedError):
        plain = dict(zip(conjuncts(goal), map(space.writer().write, conjuncts(goal)), strict=True))
    if FALSE in plain.values():
        raise context.stuck(goal)
    vouched = [p if x is TRUE else implies(x, p) for p, x in plain.items()]
    left = dict.fromkeys(p for x in plain.values() for p in conjuncts(x))
    if isinstance(space, Draws):
        context = context.supposing(*(Writer().write(p) for p, x in plain.items() if x is TRUE))
        proofs = [search(context, _pointed(p, space), hints) for p in left]
    else:
        proofs = [shown(context, p) for p in left]
    return context.supposing(*vouched).conclude(goal, *proofs)


def _pointed(goal: Term, draws: Draws) -> Term:
    """A lemma bounds a mean on one side, so two values are shown to differ in their direction."""
    if goal.op == "not" and goal.args[0].op == "eq":
        x, y = goal.args[0].args
        return goal if not (gap := roughly(x - y, draws)) else x > y if gap > 0 else x < y
    return goal


def _is_tie(goal: Term) -> bool:
    """Whether it would part two numbers that Arb cannot. z3 can take minutes to find them equal."""
    if goal.op == "not" and goal.args[0].op in ("eq", "le", "ge"):
        sides = (screening.evaluator(None, goal).value(side, {}) for side in goal.args[0].args)
        with suppress(RefusedError):
            return all(side.low > 0 or side.high < 0 for side in sides)
    return False


def shown(context: Context, goal: Term) -> Fact:
    """A claim about explicit numbers and sequences."""
    for fold in atoms(goal):
        if (fact := attempt(_by_first_terms, context, goal, fold)) is not None:
            return fact
    if not goal.free:
        with suppress(RefusedError):
            return facts.evaluate(goal)
    if goal.op == "and":
        return context.conclude(goal, *(shown(context, part) for part in conjuncts(goal)))
    if (parsed := ranged(goal)) is not None and (low := rational(parsed[1])) is not None:
        return _by_cases(context, goal, int(low))
    return prover.take_apart(context, goal, (), _compared)


def _by_first_terms(context: Context, goal: Term, fold: Term) -> Fact:
    """A long sum may be large enough after a few terms, as the tail of a distribution is."""
    length = rational(fold.args[2] - fold.args[1]) if fold.op == "sum" and not goal.free else None
    if length is None or length < _LONG:
        raise context.stuck(goal)
    (body, low, high), start = fold.args, fold.args[1] + _MOST_CASES
    with context.expecting(goal, RefusedError):
        enough = facts.evaluate(replace(goal, fold, Term("sum", body, low, start - 1)))
    rule = functional_lemmas.sum_term(F=body, m=start, n=high)
    guard, sign = rule.given[1].args[0](i := context.fresh(body.args[0], goal)).args
    signs = context.closing(prover.prove(context.supposing(guard), sign), i, guard)
    return context.conclude(goal, enough, rule, signs, moves.cut(context, fold, [start]))


def _listed(t: Term) -> list[int]:
    """The constants in the conditions of its sequences."""
    conditions = (part.args[0] for part in subterms(t) if part.op == "choose")
    return [
        int(n.value) for p in conditions for n in subterms(p) if n.op == "number" and n.sort == INT
    ]


def _by_cases(context: Context, goal: Term, low: int) -> Fact:
    """Each index that may touch a listed term is a case, and those after them are one more."""
    predicate = goal.args[0]
    i, last = context.fresh(predicate.args[0], goal), max(_listed(goal), default=low - 3) + 2
    if last - low > _MOST_CASES:
        raise context.stuck(goal)
    cases = [context.conclude((i < low) | (i >= low))]
    for index in range(low, last + 1):
        cases += [shown(context, predicate(index)), facts.congruence(predicate, i, index)]
        cases.append(context.conclude((i <= index) | (i > index)))
    later = context.supposing(i >= last + 1)
    try:
        cases.append(later.conclude(predicate(i)))
    except StuckError:
        cases.append(shown(later, predicate(i)))
    return facts.generalise(context.conclude(predicate(i), *cases), i)


def _compared(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    if failures := [fact for p in atoms(goal) if p.op == "forall" for fact in _failure(p)]:
        return context.conclude(goal, *failures)
    if _is_tie(goal) and any(map(summands.is_sum, atoms(goal))):
        raise context.stuck(goal)
    return search(context, goal)


def _failure(universal: Term) -> list[Fact]:
    """That a claim about all numbers fails at a plain one, or early in its range, if it does."""
    low = rational(parsed[1]) if (parsed := ranged(universal)) is not None else None
    first, sort = int(-_LOOK_AHEAD if low is None else low), universal.args[0].args[0].sort
    tried = range(first, first + _MOST_CASES) if sort == INT else SOME_REALS
    for value in map(Fraction, tried if sort in (INT, REAL) else ()):
        instance = facts.specialise(universal.args[0], value)
        with suppress(RefusedError):
            return [instance, facts.evaluate(~instance.claim)]
        inside = (atom for atom in atoms(instance.claim) if atom.op == "forall")
        if inner := [fact for atom in inside for fact in _failure(atom)]:
            return [instance, *inner]
    return []
