"""That an explicit sequence shows a status, where evaluation alone cannot say so."""

from collections.abc import Sequence
from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, function
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, subterms
from vcforget.syntax.listed_sequences import INDEX, as_listed
from vcforget.syntax.matching import atoms, parts
from vcforget.tactics import prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.rules import search
from vcforget.tactics.sequences.indices import ranged
from vcforget.tactics.sequences.tidying import Tidied

_MOST_CASES = 60


def entry(sequence: Term, index: Term) -> Term:
    """A term of a listed sequence, at a constant index."""
    terms, others = as_listed(sequence)
    return next(
        (x for at, x in terms.items() if at == rational(index)), function(INDEX, others)(index)
    )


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
        return context.conclude(goal, *(f for p in universals for f in _failure(context, p)))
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


def _failure(context: Context, universal: Term) -> list[Fact]:
    """That a claim on a range fails at one of its first indices, if it does."""
    low = rational(parsed[1]) if (parsed := ranged(universal)) is not None else None
    for index in range(int(low), int(low) + _MOST_CASES) if low is not None else ():
        instance = facts.specialise(universal.args[0], index)
        with suppress(RefusedError):
            return [instance, facts.evaluate(~instance.claim)]
    return []
