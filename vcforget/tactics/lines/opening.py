"""When to go inside the parts of a line, and the small rules that do so."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, function, iff, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, shape
from vcforget.syntax.matching import INEQUALITIES, atoms, same
from vcforget.tactics import geometric, linearity
from vcforget.tactics.context import Context, Prove
from vcforget.tactics.lines import monotone
from vcforget.tactics.lines.reasons import Instance
from vcforget.tactics.tagged.matching import sides

BRIDGES = 2  # how many are tried


def is_no_order(context: Context, goal: Term) -> bool:
    return goal.op not in ("eq", *INEQUALITIES)


def is_aligned(context: Context, goal: Term) -> bool:
    return not is_no_order(context, goal) and monotone.is_aligned(goal)


def differs_once(context: Context, goal: Term) -> bool:
    """Or else only inside functions, none of which is linear."""
    is_lone = len([*monotone.differences(*goal.args)]) == 1
    return is_lone or (monotone.is_aligned(goal) and not linearity.opens(goal))


def compares_products(context: Context, goal: Term) -> bool:
    return _compares(goal, "product")


def _compares(goal: Term, operation: str) -> bool:
    return goal.op in ("eq", "le", "ge") and all(side.op == operation for side in goal.args)


def is_below_supremum(context: Context, goal: Term) -> bool:
    small, large = sides(goal)
    return small.op != "sup" and bool(monotone.suprema(large))


def must_open(context: Context, goal: Term, told: Sequence[Fact]) -> bool:
    """Whether the goal has a sum, mean, supremum or event of which nothing else speaks."""
    if is_aligned(context, goal) and goal.args[0].op == "exp":
        return True
    uses = Counter(map(shape, _occurrences(goal)))  # what is there twice may cancel
    lone = [a for a in atoms(goal) if _binds(a) and uses[shape(a)] < 2 and not _is_routine(a)]
    if not lone:
        return False
    claims = [fact.claim for fact in (*told, *monotone.upper_bounds(goal, matched=True))]
    return not {*map(shape, lone)} <= {*map(shape, atoms(*claims, *context.given))}


def _binds(t: Term) -> bool:
    return any(arg.op == "lambda" for arg in t.args)


def _occurrences(t: Term) -> Iterator[Term]:
    yield from [t] if _binds(t) else (atom for arg in t.args for atom in _occurrences(arg))


def _is_routine(atom: Term) -> bool:
    if atom.op in ("series", "summable"):
        return geometric.ratio(atom.args[0]) is not None
    return (
        atom.op == "sum" and atom.args[0].args[0] not in atom.args[0].args[1].free
    ) or atom.op == "growth"


def at_given_value(context: Context, goal: Term, prove: Prove) -> Fact:
    """An integer inside an atom, where z3 cannot see it, gets the value that a hypothesis gives."""
    hidden = {v for atom in atoms(goal) for v in atom.free}
    for v, value in (p.args for p in context.given if p.op == "eq" and p.args[1].sort == INT):
        if v in hidden and v not in value.free:
            claim = function(v, goal)
            shown = prove(context, claim(value))
            return context.conclude(goal, shown, facts.congruence(claim, v, value))
    raise context.stuck(goal)


def by_inclusion(context: Context, goal: Term, prove: Prove) -> Fact:
    if not _compares(goal, "indicator"):
        raise context.stuck(goal)
    small, large = (side.args[0] for side in sides(goal))
    return context.conclude(
        goal, prove(context, (iff if goal.op == "eq" else implies)(small, large))
    )


def by_likeness(context: Context, goal: Term, prove: Prove) -> Fact:
    rule = monotone.by_congruence if goal.op == "eq" else monotone.by_monotonicity
    return rule(context, goal, prove)


def bridges(goal: Term, found: Sequence[Instance]) -> list[tuple[Instance, list[Term]]]:
    """The reasons that compare something like a side of the goal, and the links that they leave."""
    (small, large), relation = sides(goal), "eq" if goal.op == "eq" else "le"

    def likeness(low: Term, high: Term) -> int:
        pairs = ((small, low), (large, high))
        return sum(2 if same(a, b) else linearity.is_alike(a, b) for a, b in pairs if a.args)

    options = []
    for each in found:
        for part in conjuncts(each.fact.claim):
            if part.op == "eq" or (part.op in INEQUALITIES and goal.op != "eq"):
                low, high = sides(part)
                options += [(each, low, high), *([(each, high, low)] * (part.op == "eq"))]
    return [
        (each, [Term(relation, *pair) for pair in ((small, low), (high, large)) if not same(*pair)])
        for each, low, high in sorted(options, key=lambda option: -likeness(*option[1:]))
        if likeness(low, high)
    ]
