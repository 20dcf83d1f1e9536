"""The fact that the kernel asks for of a witness: by evaluation, and by proof where that ends."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, conjuncts, eq, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term, subterms
from vcforget.kernel.verdicts import Statement
from vcforget.kernel.writing_out import Writer
from vcforget.syntax.matching import atoms, parts
from vcforget.tactics import prover, screening
from vcforget.tactics.calculus import values as calculus
from vcforget.tactics.context import Budget, Context, StuckError
from vcforget.tactics.loop import first_of
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.rules import search
from vcforget.tactics.search import relatives
from vcforget.tactics.sequences.indices import is_opaque, ranged
from vcforget.tactics.sequences.tidying import Tidied
from vcforget.tactics.sums import estimates, finite, normal, summands
from vcforget.tactics.witnesses import tails
from vcforget.tactics.witnesses.floats import SOME_REALS

_MOST_CASES, _LOOK_AHEAD, _MOST_EVALUATED = 60, 24, 5000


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
    if all(v.sort in (INT, REAL) for v in statement.variables) and not is_opaque(goal):
        return prover.take_apart(context, goal, (), _at_a_point)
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
        writer = space.writer()
        plain = {p: writer.write(p) for p in conjuncts(goal)}
    if FALSE in plain.values():
        raise context.stuck(goal)
    vouched = [p if x is TRUE else implies(x, p) for p, x in plain.items()]
    left = dict.fromkeys(p for x in plain.values() for p in conjuncts(x))
    if isinstance(space, Draws):
        context = context.supposing(*(Writer().write(p) for p, x in plain.items() if x is TRUE))
        proofs = [search(context, p, hints) for p in left]
    else:
        proofs = [shown(context, p) for p in left]
    return context.supposing(*vouched).conclude(goal, *proofs)


def _at_a_point(context: Context, goal: Term, hints: object) -> Fact:
    if calculus.applies(context, goal):
        return search(context, goal)
    found = atoms(goal)
    if _is_tie(goal) and any(map(summands.is_sum, found)):
        raise context.stuck(goal)
    # A sum is undefined if one term is, and the first few are the likely ones.
    ranges = [a.args[0] for a in found if a.op == "forall" and a.args[0].args[0].sort == INT]
    known = [facts.specialise(body, index) for body in ranges for index in range(-1, 4)]
    with suppress(StuckError):
        return prover.comparison(context, goal, known)
    closed = [*finite.closed_forms(context, found)]
    if more := [*relatives.definitions(context, found), *closed]:
        with suppress(StuckError):
            return prover.comparison(context, goal, known + more)
    if len({atom.args for atom in found if summands.is_sum(atom)}) > len(closed):
        return _estimated(context, goal)
    raise context.stuck(goal)


def _estimated(context: Context, goal: Term) -> Fact:
    """A claim about sums of numbers that are too long to add up."""
    plain, reasons = normal.normal(context, goal)
    way = partial(estimates.by_estimates, context, plain, (), rest=search)
    ways = (partial(way, loosely=loosely) for loosely in (False, True))
    return context.conclude(goal, first_of(context, plain, ways), *reasons)


def _is_tie(goal: Term) -> bool:
    """Whether it would part two numbers that Arb cannot. z3 can take minutes to find them equal."""
    if goal.op == "not" and goal.args[0].op in ("eq", "le", "ge"):
        with suppress(RefusedError):
            sides = [screening.evaluator(None, goal).value(side, {}) for side in goal.args[0].args]
            return all(side.low > 0 or side.high < 0 for side in sides)
    return False


def shown(context: Context, goal: Term) -> Fact:
    """A claim about explicit sequences."""
    if not goal.free:
        with suppress(RefusedError):
            return facts.evaluate(goal)
    if goal.op == "and":
        return context.conclude(goal, *(shown(context, part) for part in conjuncts(goal)))
    if (parsed := ranged(goal)) is not None and (low := rational(parsed[1])) is not None:
        return _by_cases(context, goal, int(low))
    return prover.take_apart(context, goal, (), _resolved)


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


def _resolved(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """With short sums written out, and each term of a sequence replaced by its value."""
    if universals := [atom for atom in atoms(goal) if atom.op == "forall"]:
        return context.conclude(goal, *(f for p in universals for f in _failure(p)))
    problem = Tidied(context, [goal], [])
    problem.tidy()
    (plain,), reasons = problem.terms, problem.reasons
    while (
        choice := next((t for t in reversed(parts(plain)) if t.op == "choose"), None)
    ) is not None:
        for value in choice.args[1:]:
            with suppress(StuckError):
                reasons.append(context.conclude(eq(choice, value)))
                plain, congruence = rewrite(plain, choice, value)
                reasons.append(congruence)
                break
        else:
            break
    return context.conclude(goal, search(context, plain), *reasons)


def _failure(universal: Term) -> list[Fact]:
    """That a claim about all numbers fails at a plain one, or early in its range, if it does."""
    low = rational(parsed[1]) if (parsed := ranged(universal)) is not None else None
    first, sort = int(-_LOOK_AHEAD if low is None else low), universal.args[0].args[0].sort
    tried = {INT: range(first, first + _MOST_CASES), REAL: map(Fraction, SOME_REALS)}
    for value in tried.get(sort, ()):
        instance = facts.specialise(universal.args[0], value)
        with suppress(RefusedError):
            return [instance, facts.evaluate(~instance.claim)]
        inside = (atom for atom in atoms(instance.claim) if atom.op == "forall")
        if inner := [fact for atom in inside for fact in _failure(atom)]:
            return [instance, *inner]
    return []
