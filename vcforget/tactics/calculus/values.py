"""The search's way into calculus: a goal with the value of each derivative, integral and limit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, conjuncts, eq, limit, ne, tends_to
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, subterms, term, variable
from vcforget.syntax.matching import atoms
from vcforget.tactics import lemmas
from vcforget.tactics.calculus import bounding, improper, indeterminate, integrals, special
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.proposals import GIVING_UP, simplified
from vcforget.tactics.calculus.tails import Event, Tail, as_eventually
from vcforget.tactics.context import Context, StuckError, introduce
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.search import cases, ranges

OPERATIONS = ("slope", "integral", "limit")
_NO_RULE = {
    "slope": "no rule differentiates Abs, Max, Min, Piecewise, floor, a product, a series, an "
    "integral or a limit",
    "integral": "an integrand must be continuous by its form, with no Piecewise, floor, product, "
    "series, derivative, integral or limit that varies",
}
_METHODS = (
    special.rewritten,
    special.squeezed,
    special.of_factorial,
    indeterminate.over_the_reals,
    indeterminate.resolved,
    special.supposed,
)


def occurring(*terms: Term) -> list[Term]:
    """The derivatives, integrals and limits whose variables are all free, innermost first."""
    found = (part for t in terms for part in _free_parts(t) if part.op in OPERATIONS)
    return list(dict.fromkeys(found))


@lru_cache(maxsize=2**12)
def _free_parts(t: Term) -> tuple[Term, ...]:
    inner = (part for arg in t.args for part in _free_parts(arg))
    if t.op == "lambda":
        inner = (part for part in inner if t.args[0] not in part.free)
    return (*dict.fromkeys(inner), *([t] if t.op in OPERATIONS else []))


def applies(context: Context, goal: Term) -> bool:
    return bool(occurring(goal, *context.given)) or as_eventually(goal) is not None


def out_of_reach(claim: Term) -> str:
    """What to add to "it was not shown to be defined", if the kernel has no rule that could."""
    for part in subterms(claim):
        if part.op in ("slope", "integral") and _has_no_rule(part):
            return f": {_NO_RULE[part.op]}"
    return ""


def _has_no_rule(atom: Term) -> bool:
    x, body = atom.args[0].args
    if atom.op == "integral":
        return any(part is FALSE for part in subterms(defined(body, continuous_in=x)))
    with suppress(RefusedError):
        derivative(body, x)
        return False
    return True


def _limits(context: Context, curve: Term, rest: Tactic) -> tuple[Limits, Term]:
    x = context.fresh(variable("x°", curve.args[0].sort), curve)
    return Limits(Tail(context, x), rest, _METHODS), curve(x)


def _bearing_on(context: Context, atom: Term) -> Context:
    """Without the hypotheses that would send the search back here. Its memo lasts."""
    is_abstract = any(part.op == "apply" for part in subterms(atom))
    kept = (p for p in context.given if not occurring(p) or (is_abstract and p.op == "forall"))
    return Context(tuple(kept), context.budget).about(atom)


def known(context: Context, atom: Term, rest: Tactic) -> Fact:
    """Its value, and of a limit that it exists; or else that the limit does not exist."""
    context = _bearing_on(context, atom)
    if atom not in context.memo:
        if atom.op == "limit":
            limits, body = _limits(context, atom.args[0], rest)
            context.memo[atom] = _settled(limits, limits.of(body))
        elif atom.op == "integral":
            context.memo[atom] = integrals.exactly(context, atom, rest)
        else:
            context.memo[atom] = _slope(context, atom, rest)
    fact: Fact = context.memo[atom]
    return fact


def _slope(context: Context, atom: Term, rest: Tactic) -> Fact:
    rule = facts.differentiation(*atom.args)
    smooth = integrals.shown(context, rule.given[0], rest)
    value, reasons = simplified(context, rule.claim.args[1], normalising=False)
    return context.conclude(eq(atom, value), rule, smooth, *reasons)


def _settled(limits: Limits, found: Tends) -> Fact:
    context, x, body = limits.context, limits.x, found.term
    atom = limit(body, x)
    exists = tends_to(body, x, atom)
    if not isinstance(found.value, Term):
        stays = facts.specialise(exists.args[0], 1)
        tail = limits.tail.supposing(exists)
        close = Event(abs(body - atom) <= 1, tail.context.conclude(stays.claim.args[1], stays))
        return context.conclude(
            ~exists, tail.concluding(FALSE, [close, found.within(abs(atom) + 2)])
        )
    converges = context.closing(found.fact, EPSILON, EPSILON > 0)
    name, letter = ("sequence_limit", "F") if x.sort == INT else ("limit", "f")
    rule = lemmas.axiom(name, c=found.value, **{letter: atom.args[0]})
    moved = rewrite(exists, atom, found.value)[1]
    return context.conclude(eq(atom, found.value) & exists, converges, rule, moved)


def with_values(claim: Term, shown: Sequence[Fact]) -> tuple[Term, list[Fact]]:
    reasons = []
    for equation in (p for fact in shown[::-1] for p in conjuncts(fact.claim) if p.op == "eq"):
        claim, congruence = rewrite(claim, *equation.args)
        reasons.append(congruence)
    return claim, reasons


def all_known(context: Context, found: Sequence[Term], rest: Tactic) -> list[Fact]:
    shown = []
    for atom in found:
        with suppress(*GIVING_UP):
            shown.append(known(context, atom, rest))
    return shown


def by_values(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    shown = all_known(context, occurring(goal, *context.given), rest)
    instances = [*_instances(goal, shown)]
    with suppress(StuckError):
        return context.conclude(goal, *shown, *instances)
    new, reasons = with_values(goal, shown)
    plain = Context(tuple(p for p in context.given if not occurring(p)), context.budget)
    if new is not goal and any(atom.op == "integral" and atom.free for atom in atoms(new)):
        with suppress(*GIVING_UP), context.rationed(goal, context.budget.left / 2):
            told = context.supposing(*(fact.claim for fact in shown))
            return context.conclude(goal, bounding.by_bounds(told, plain, goal, rest), *shown)
    given = [with_values(p, shown) for p in context.given]
    if new is not goal or any(p is not q for p, (q, _) in zip(context.given, given, strict=True)):
        inner = Context(budget=context.budget, known=context.known).supposing(
            *(p for p, _ in given)
        )
        reasons += [fact for _, why in given for fact in why]
        return context.conclude(goal, rest(inner, new, hints), *shown, *reasons)
    with suppress(*GIVING_UP), context.rationed(goal, context.budget.left * 0.7):
        if (predicate := as_eventually(goal)) is None:
            return bounding.by_bounds(context, plain, goal, rest)
        if not occurring(goal):
            return _eventually(plain, goal, predicate, rest)
        for atom in filter(improper.finite_end, occurring(goal)):
            for fact in bounding.converging(plain.about(atom), atom, None, rest):
                return context.conclude(goal, fact, *_instances(goal, [fact]))
    return _at_special_values(context, goal, hints, rest)


def _eventually(context: Context, goal: Term, predicate: Term, rest: Tactic) -> Fact:
    """The lemmas of a tail cannot take a claim about all reals, so that is given a start."""
    x = predicate.args[0]
    if x.sort == REAL and any(part.op == "forall" for part in subterms(predicate)):
        start = sum((abs(v) for v in goal.free if v.sort in (REAL, INT)), term(2))
        with suppress(StuckError):
            each = integrals.shown(context, goal.args[0](start), rest)
            return context.conclude(goal, each, introduce(goal, start))
    limits, claim = _limits(context, predicate, rest)
    return limits.holds(claim).fact


def _instances(goal: Term, shown: Sequence[Fact]) -> Iterator[Fact]:
    """The search has opened "for each ε" by the time that it asks whether a limit exists."""
    if (predicate := as_eventually(goal)) is not None and predicate.args[1].op == "le":
        for part in (p for fact in shown for p in conjuncts(fact.claim) if p.op == "forall"):
            if predicate.args[0] not in (within := predicate.args[1].args[1]).free:
                yield facts.specialise(part.args[0], within)


def _at_special_values(context: Context, goal: Term, hints: Sequence[Fact], rest: Tactic) -> Fact:
    """A closed form may fail at one value of a parameter, such as 0 or the end of its range."""
    for v in dict.fromkeys(
        v for atom in occurring(goal) for v in atom.free if v.sort in (REAL, INT)
    ):
        edges = [end for end, op in ranges.ends(context, v) if op in ("le", "ge") and not end.free]
        for value in (*edges, term(0)):
            if (v.sort != INT or value.sort == INT) and not ranges.follows(context, ne(v, value)):
                sides = [p for p in (v < value, v > value) if not ranges.follows(context, ~p)]
                shown = [rest(context.supposing(side), goal, hints) for side in sides]
                return context.conclude(goal, *shown, cases.at_value(context, goal, v, value, rest))
    raise context.stuck(goal)
