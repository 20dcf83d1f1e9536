"""Comparing two terms of the same form by comparing the parts in which they differ."""

from collections.abc import Iterator

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, is_atom, parts, replace, same
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context, Prove
from vcforget.tactics.lines.unifying import unify
from vcforget.tactics.sequences.lemmas import product_equal, product_ordered
from vcforget.tactics.tagged.matching import sides

_LINEAR = ("add", "sub", "neg")


def _differing(a: Term, b: Term) -> list[tuple[Term, Term]]:
    return [(x, y) for x, y in zip(a.args, b.args, strict=True) if not same(x, y)]


def differences(a: Term, b: Term) -> Iterator[tuple[Term, Term]]:
    """The pairs of parts that stand in the same place, under arithmetic alone, and differ."""
    if a.op == b.op and a.op in (*_LINEAR, "mul", "div"):
        for x, y in _differing(a, b):
            yield from differences(x, y)
    elif not same(a, b):
        yield a, b


def is_aligned(goal: Term) -> bool:
    """Whether the sides differ only inside functions that they share."""
    pairs = [*differences(*goal.args)]
    return bool(pairs) and all(
        a.op == b.op and (is_atom(a) or a.op == "indicator") for a, b in pairs
    )


def by_congruence(context: Context, goal: Term, prove: Prove) -> Fact:
    a, b = goal.args
    if a.op != b.op or not a.args or any(x.sort not in (REAL, INT) for x, _ in _differing(a, b)):
        raise context.stuck(goal)
    pairs = [*differences(a, b)] if not is_atom(a) else _differing(a, b)
    if pairs == [(a, b)]:
        pairs = _differing(a, b)
    return context.conclude(goal, *(prove(context, eq(x, y)) for x, y in pairs))


def by_monotonicity(context: Context, goal: Term, prove: Prove) -> Fact:
    """f(x) ≤ f(y) from x ≤ y, through one increasing operation."""
    a, b = sides(goal)
    relation = "lt" if goal.op in ("lt", "gt") else "le"
    if a.op != b.op or goal.op not in INEQUALITIES:
        raise context.stuck(goal)
    x, y = variable("x"), variable("y")
    if a.op in ("exp", "log"):
        order = (lemmas.exp_order if a.op == "exp" else lemmas.log_order)(x=a.args[0], y=b.args[0])
        needs = [Term(relation, a.args[0], b.args[0]), *order.given[:1]]
        return context.conclude(goal, order, *(prove(context, need) for need in needs))
    if a.op in (*_LINEAR, "max", "min"):
        pairs = [*zip(a.args, b.args, strict=True)]
        if a.op in ("sub", "neg"):
            pairs[-1] = pairs[-1][::-1]
        needs = [Term(relation, *pair) for pair in pairs if not same(*pair)]
        return context.conclude(goal, *(prove(context, need) for need in needs))
    if a.op not in ("mul", "div", "sqrt") and (small_power(a) or 0) < 1:
        raise context.stuck(goal)
    if len(pairs := _differing(a, b)) != 1 or (a.op in ("div", "pow") and a.args[1] != b.args[1]):
        raise context.stuck(goal)
    ((small, large),), c = pairs, variable("c")
    if a.op in ("mul", "div"):
        shared = a.args[1] if a.args[0] is small else a.args[0]
        sign = c > 0 if a.op == "div" or relation == "lt" else c >= 0
        outer = function(x, Term(a.op, *((x, c) if a.args[0] is small else (c, x))))
    else:
        shared, sign, outer = small, x >= 0, function(x, Term(a.op, x, *a.args[1:]))
    roots = [lemmas.axiom("square_root", x=v) for v in (x, y) if a.op == "sqrt"]
    rule = Context((sign, Term(relation, x, y))).solve(Term(relation, outer(x), outer(y)), *roots)
    rule = lemmas.at(rule, x=small, y=large, **({"c": shared} if c in sign.free else {}))
    return context.conclude(goal, rule, *(prove(context, need) for need in rule.given[::-1]))


def by_each_factor(context: Context, goal: Term, prove: Prove) -> Fact:
    """Products over one range are equal if their factors are, and ordered if those are too."""
    (small, low, high), (large, *limits) = (side.args for side in sides(goal))
    if not all(map(same, (low, high), limits)):
        raise context.stuck(goal)
    compared = product_equal if goal.op == "eq" else product_ordered
    rule = compared(F=small, G=large, m=low, n=high)
    return context.conclude(goal, rule, *(prove(context, need) for need in rule.given))


def suprema(t: Term) -> list[Term]:
    return [atom for atom in atoms(t) if atom.op == "sup"]


def upper_bounds(goal: Term, *, matched: bool = False) -> Iterator[Fact]:
    """That each supremum is at least its body, at each member for which the goal has that body."""
    for supremum in suprema(goal):
        body = supremum.args[0]
        hole = variable("?member", body.args[0].sort)
        found = (unify(body(hole), part, [hole], {}) for part in parts(goal))
        members = dict.fromkeys(values[hole] for values in found if values)
        for member in members or ([] if matched else [body.args[0]]):
            yield lemmas.axiom("supremum_upper", H=body, w=member)


def by_least_bound(context: Context, goal: Term, prove: Prove) -> Fact:
    """sup f ≤ c from f(w) ≤ c for each w."""
    small, large = sides(goal)
    if small.op != "sup" or goal.op not in ("le", "ge"):
        raise context.stuck(goal)
    member = context.fresh(small.args[0].args[0], goal)
    each = context.closing(prove(context, small.args[0](member) <= large), member)
    return context.conclude(goal, each, lemmas.axiom("supremum_least", H=small.args[0], c=large))


def by_same_member(context: Context, goal: Term, prove: Prove, quietly: Prove) -> Fact:
    """t ≤ c·sup f from t ≤ c·f(w), where w is the member that `t` speaks of."""
    small, large = sides(goal)
    found = [each for each in suprema(large) if each not in atoms(small)]
    members = [v for v in small.free if found and v.sort == found[0].args[0].args[0].sort]
    if not members or goal.op not in INEQUALITIES:
        raise context.stuck(goal)
    member, lowered = next((v for v in members if v not in large.free), members[0]), large
    for supremum in found:
        lowered = replace(lowered, supremum, supremum.args[0](member))
    relation = "lt" if goal.op in ("lt", "gt") else "le"
    below = prove(context, Term(relation, small, lowered))
    return context.conclude(goal, below, quietly(context, lowered <= large))
