"""That a term is bounded, from hypotheses on its functions that may depend on an index."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce

from vcforget.kernel import facts
from vcforget.kernel.axioms import c, i, k, m, n
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import bounded, conjuncts, forall, function, implies
from vcforget.kernel.sorts import INT, REAL, Sort
from vcforget.kernel.terms import Term, fresh, substitute, term, variable
from vcforget.syntax.matching import as_boundedness, atoms, same
from vcforget.tactics import finite_means, instances
from vcforget.tactics.context import Context, attempt, eliminate, introduce
from vcforget.tactics.lemmas import at, axiom, induction

_FOLDS = ("sum", "product")


def bounding(context: Context, goal: Term, prove: Callable[[Context, Term], Fact]) -> list[Fact]:
    """Facts that show a claim of boundedness, where the kernel's rule asks for too much.

    That rule wants one bound for all of X(i, z). A finite sum needs only one for each i.
    """
    if any(same(goal, p) for p in context.given):
        return []
    body, *over = as_boundedness(goal) or ()
    if body.op in _FOLDS and _is_constant(body.args[1] + body.args[2], over):
        summand, low, high = body.args
        index = fresh(summand.args[0], body, *over)
        rule = _fold_bounded(body.op, *(v.sort for v in over))
        rule = at(rule, T=_function(summand(index), index, *over), m=low, n=high)
    else:
        parts: dict[Term, Term] = {}
        with context.expecting(goal, RefusedError):
            rule = facts.boundedness(_named(body, over, parts), *over)
        rule = facts.instantiate(rule, parts)
    if not any(same(goal, p) for p in rule.given):
        return [rule, *(prove(context, p) for p in rule.given)]
    told = attempt(finite_means.as_told, context, goal)
    return _from_range(context, goal, body, over) if told is None else [told]


def _is_constant(t: Term, over: Sequence[Term]) -> bool:
    return {*over}.isdisjoint(t.free)


def _function(body: Term, *over: Term) -> Term:
    return reduce(lambda inner, v: function(v, inner), reversed(over), body)


def _named(t: Term, over: Sequence[Term], parts: dict[Term, Term]) -> Term:
    """`t` with a new function for each finite sum, and for each such X(i) as X(i, z) has."""

    def name(value: Term) -> Term:
        parts[v := variable(f"part {len(parts)}", value.sort)] = value
        return v

    if _is_constant(t, over) or not t.args or t.op == "indicator":
        return t
    if t.op in _FOLDS:
        varying = [v for v in over if v in t.free]
        return name(_function(t, *varying))(*varying)
    if t.op == "apply":
        head, argument = t.args
        return (name(head) if _is_constant(head, over) else _named(head, over, parts))(argument)
    if t.op == "lambda":
        return function(t.args[0], _named(t.args[1], [*over, t.args[0]], parts))
    return Term(t.op, *(_named(x, over, parts) for x in t.args))


@cache
def _fold_bounded(op: str, *sorts: Sort) -> Fact:
    """A finite sum or product of bounded terms is bounded, by induction on its end."""
    over = [variable(f"z{place}", sort) for place, sort in enumerate(sorts)]
    T = variable("T", _function(c, i, *over).sort)
    summand = function(i, T(i, *over))
    each = forall(i, implies((m <= i) & (i <= n), bounded(summand(i), *over)))
    so_far, context = function(k, Term(op, summand, m, k)), Context((each,))

    def like(whole: Term, simpler: Term, equation: Fact, parts: dict[Term, Term]) -> Fact:
        """That a term is bounded if the one that it equals is."""
        rule = facts.instantiate(facts.boundedness(simpler, *over), parts)
        inner = Context((*equation.given, within := rule.claim.args[0](c)))
        steps = [equation]
        for v in over:
            steps.append(facts.specialise(within.args[0], v))
            within = steps[-1].claim
        size = reduce(facts.generalise, over[::-1], inner.conclude(abs(whole) <= c, *steps))
        goal, outer = bounded(whole, *over), Context((*equation.given, *rule.given))
        found = inner.conclude(goal, size, introduce(goal, c))
        return outer.conclude(goal, rule, eliminate(outer, rule.claim, c, goal, found))

    X, Y = (variable(name, _function(c, *over).sort) for name in "XY")
    parts = {X: _function(so_far(k), *over), Y: _function(summand(k + 1), *over)}
    joined = Term("add" if op == "sum" else "mul", X(*over), Y(*over))
    none = like(so_far(m - 1), term(int(op != "sum")), axiom(f"{op}_empty", F=summand, n=m - 1), {})
    more = like(so_far(k + 1), joined, axiom(f"{op}_next", F=summand, n=k), parts)
    claim = implies(k <= n, bounded(so_far(k), *over))
    base = context.conclude(substitute(claim, {k: m - 1}), none)
    step = context.supposing(m - 1 <= k, claim).conclude(
        substitute(claim, {k: k + 1}), more, facts.specialise(each.args[0], k + 1)
    )
    shown = at(induction(context, claim, k, m - 1, base, step), k=n)
    return Context((m <= n + 1, each)).conclude(bounded(so_far(n), *over), shown)


def _from_range(context: Context, goal: Term, body: Term, over: Sequence[Term]) -> list[Fact]:
    """As from 0 ≤ X(z) ≤ 1 or |X(z) − μ| ≤ M for all z. Empty if there is no such hypothesis."""
    renamed = [context.fresh(variable(f"z{place}", v.sort), goal) for place, v in enumerate(over)]
    value = substitute(body, dict(zip(over, renamed, strict=True)))
    universal = [p for p in context.given if p.op == "forall"]
    known = [fact for p in universal for fact in instances.specialised(p, [value])]
    said = [p for fact in known for p in _concluded(fact.claim) if value in atoms(p)]
    ends = dict.fromkeys(t for p in said for t in _constants(p, renamed))
    if not ends:
        return []
    size = sum(map(abs, ends), term(0))
    shown = reduce(facts.generalise, renamed[::-1], context.conclude(abs(value) <= size, *known))
    return [context.conclude(goal, shown, introduce(goal, size))]


def _concluded(claim: Term) -> Iterator[Term]:
    for part in conjuncts(claim):
        if part.op == "implies":
            yield from _concluded(part.args[1])
        elif part.op != "forall":
            yield part


def _constants(t: Term, over: list[Term]) -> Iterator[Term]:
    if t.sort in (REAL, INT) and _is_constant(t, over):
        yield t
    elif t.op != "lambda":
        yield from (part for arg in t.args for part in _constants(arg, over))
