"""The search's way into calculus: a goal with the value of each derivative, integral and limit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, conjuncts, eq, ne
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, subterms, term, variable
from vcforget.tactics import analysis, polynomials, prover
from vcforget.tactics.calculus import improper, indeterminate, integrals, special
from vcforget.tactics.calculus.limits import Limits
from vcforget.tactics.calculus.tails import Tail, as_eventually
from vcforget.tactics.context import Context, StuckError, Tactic, attempt, introduce
from vcforget.tactics.reals import cases, ranges
from vcforget.tactics.rewriting import Normaliser, rewrite

OPERATIONS = ("slope", "integral", "limit")
_NO_RULE = {
    "slope": "no rule differentiates Abs, Max, Min, Piecewise, floor, a product, a series, an "
    "integral or a limit",
    "integral": "an integrand must be continuous by its form, with no Piecewise, floor, product, "
    "series, derivative, integral or limit that varies",
}
_METHODS = (
    special.supposed,
    special.rewritten,
    special.squeezed,
    indeterminate.over_the_reals,
    indeterminate.resolved,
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
    return attempt(analysis.slope, Context(), body, x) is None


def limits_in(context: Context, x: Term) -> Limits:
    return Limits(Tail(context, x), _METHODS)


def bearing_on(context: Context, t: Term) -> Context:
    """Without the hypotheses that would send the search back here."""
    is_abstract = any(part.op == "apply" for part in subterms(t))
    kept = (p for p in context.given if not occurring(p) or (is_abstract and p.op == "forall"))
    return Context(tuple(kept), context.budget).about(t)


def known(context: Context, atom: Term) -> Fact:
    """Its value, and of a limit that it exists; or else only whether the limit exists."""
    context = bearing_on(context, atom)
    find = {"limit": _limit, "integral": integrals.exactly, "slope": _slope}[atom.op]
    return context.remembered(("value", atom), partial(find, context, atom))


def _limit(context: Context, atom: Term) -> Fact:
    curve = atom.args[0]
    limits = limits_in(context, context.fresh(variable("x°", curve.args[0].sort), curve))
    if (found := attempt(limits.of, curve(limits.x))) is not None:
        return limits.settled(found)
    if not improper.is_improper(atom):
        raise context.stuck(FALSE)
    return improper.converges(limits, curve(limits.x))


def _slope(context: Context, atom: Term) -> Fact:
    with context.expecting(FALSE, RefusedError):
        rule = facts.differentiation(*atom.args)
    shown = integrals.met(context, rule)
    with suppress(StuckError):
        value = polynomials.canonical(formula := rule.claim.args[1])
        same = Normaliser(context, prover.side_condition).identity(formula, value)
        return context.conclude(eq(atom, value), shown, *same)
    return shown


def with_values(claim: Term, shown: Sequence[Fact]) -> tuple[Term, list[Fact]]:
    reasons = []
    for equation in (p for fact in shown[::-1] for p in conjuncts(fact.claim) if p.op == "eq"):
        claim, congruence = rewrite(claim, *equation.args)
        reasons.append(congruence)
    return claim, reasons


def all_known(context: Context, found: Sequence[Term]) -> list[Fact]:
    return [fact for atom in found if (fact := attempt(known, context, atom)) is not None]


def by_values(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    shown = all_known(context, occurring(goal, *context.given))
    with suppress(StuckError):
        return context.conclude(goal, *shown, *_instances(goal, shown))
    changed = [with_values(claim, shown) for claim in (goal, *context.given)]
    new, *given = (claim for claim, _ in changed)
    if (new, *given) != (goal, *context.given):
        inner = Context(budget=context.budget, known=context.known).supposing(*given)
        reasons = [fact for _, why in changed for fact in why]
        return context.conclude(goal, rest(inner, new, hints), *shown, *reasons)
    if (predicate := as_eventually(goal)) is None or occurring(goal):
        raise context.stuck(goal)
    return _eventually(bearing_on(context, goal), goal, predicate)


def _eventually(context: Context, goal: Term, predicate: Term) -> Fact:
    """The lemmas of a tail cannot take a claim about all reals, so that is given a start."""
    x = context.fresh(variable("x°", predicate.args[0].sort), predicate)
    if x.sort == REAL and any(part.op == "forall" for part in subterms(predicate)):
        start = sum((abs(v) for v in goal.free if v.sort in (REAL, INT)), term(2))
        each = integrals.shown(context, goal.args[0](start))
        return context.conclude(goal, each, introduce(goal, start))
    return limits_in(context, x).holds(predicate(x)).fact


def _instances(goal: Term, shown: Sequence[Fact]) -> Iterator[Fact]:
    """The search has opened "for each ε" by the time that it asks whether a limit exists."""
    if (predicate := as_eventually(goal)) is not None and predicate.args[1].op == "le":
        for part in (p for fact in shown for p in conjuncts(fact.claim) if p.op == "forall"):
            if predicate.args[0] not in (within := predicate.args[1].args[1]).free:
                yield facts.specialise(part.args[0], within)


def at_special_values(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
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
