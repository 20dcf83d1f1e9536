"""Limits of terms with parts that no law covers: each is rewritten, or squeezed between bounds."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    eq,
    exp,
    factorial,
    function,
    limit,
    log,
    tends_to,
    unfold,
)
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, subterms, term, variable
from vcforget.syntax.matching import atoms, is_atom, parts, replace, same
from vcforget.tactics import instances, lemmas, rewriting
from vcforget.tactics.calculus import integrals, products
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends, simplified
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.lemmas import n, u, x
from vcforget.tactics.reals import cases
from vcforget.tactics.rewriting import MAX_SPLIT, Rewritten
from vcforget.tactics.sums import finite, moves

_HOLE = variable("part°")
_LOW, _MIDDLE, _HIGH = map(variable, "pqr")


def supposed(limits: Limits, t: Term) -> Tends:
    """A hypothesis says that it converges."""
    value = limit(t, limits.x)
    claim = tends_to(t, limits.x, value)
    if not any(same(claim, p) for p in limits.context.given):
        raise limits.context.stuck(claim)
    instance = facts.specialise(claim.args[0], EPSILON)
    shown = limits.context.supposing(EPSILON > 0).conclude(instance.claim.args[1], instance)
    return Tends(t, value, shown)


def rewritten(limits: Limits, t: Term) -> Tends:
    """With every part in terms of exp, log, roots and arithmetic."""
    plain, reasons = rewriting.rewritten(t, lambda part: attempt(_form, limits, part))
    return limits.like(t, limits.of(plain), *reasons)


def _form(limits: Limits, t: Term) -> Rewritten | None:
    if limits.x not in t.free:
        value, reasons = simplified(limits.context, t) if is_atom(t) else (t, [])
        return (value, reasons) if value.op == "number" != t.op else None
    match t.op, t.args:
        case "cosh" | "sinh" | "tanh" | "ceiling", [_]:
            return unfold(t), []
        case "factorial", [_]:
            return limits.normaliser.equation(t)
        case "pow", [base, power] if is_atom(t) or abs(small_power(t) or 0) > MAX_SPLIT:
            if attempt(limits.holds, base > 0) is not None:
                rule = lemmas.axiom("power_positive_base", x=base, y=power)
                return rule.claim.args[1], limits.met(rule)
            at_zero = limits.met(facts.congruence(function(x, x**power), base, 0))
            return term(0), [*at_zero, *limits.met(lemmas.axiom("power_zero_base", y=power))]
        case "abs" | "max" | "min" | "choose", [*_]:
            for case, value in cases.branches(t):
                if (shown := attempt(limits.later, case)) is not None:
                    return value, [shown]
        case "slope", [curve, at]:
            with limits.context.expecting(FALSE, RefusedError):
                rule = facts.differentiation(curve, at)
            return rule.claim.args[1], limits.met(rule)
        case "integral", [_, low, high]:
            order = low < high if attempt(limits.holds, low < high) else low > high
            return _under(limits, order, lambda inner: integrals.exactly(inner, t))
        case "sum", [_, low, high]:
            return _under(limits, low <= high, lambda inner: _closed_sum(inner, t))
        case "product", [_, low, high] if high is limits.x:
            shown = products.closed_form(limits.context, t)
            return shown.claim.args[1], limits.met(shown)
    return None


def _under(limits: Limits, condition: Term, by: Callable[[Context], Fact]) -> Rewritten:
    later = [*map(limits.later, (condition, 2 <= limits.x))]
    shown = by(limits.context.supposing(*(fact.claim for fact in later)))
    return shown.claim.args[1], [shown, *later]


def _closed_sum(context: Context, t: Term) -> Fact:
    closed = [*finite.closed_forms(context, [t])]
    value, _ = moves.substituted(t, closed)
    if value is t:
        raise context.stuck(FALSE)
    return context.conclude(eq(t, value), *closed)


def squeezed(limits: Limits, t: Term) -> Tends:
    """A term with one floor, factorial or alternating power lies between two plainer ones."""
    found = (atom for atom in atoms(t) if limits.x in atom.free)
    return limits.first(partial(_squeezed, limits, t, atom) for atom in found)


def _squeezed(limits: Limits, t: Term, atom: Term) -> Tends:
    low, high, reasons = _bounds(limits, atom)
    with limits.context.expecting(FALSE, MalformedError):  # its place needs an integer
        curve = replace(t, atom, _HOLE)
    if sum(part is _HOLE for part in subterms(curve)) != 1:
        raise limits.context.stuck(FALSE)
    ends = [limits.of(substitute(curve, {_HOLE: end})) for end in (low, high)]
    if ends[0].value is not ends[1].value:
        raise limits.context.stuck(FALSE)
    path = [part for part in parts(curve) if _HOLE in part.free]
    for inner, outer in pairwise(path):
        kept = [a for a in outer.args if a is not inner and outer.op != "pow"]
        step = Term(outer.op, *(x if a is inner else u if kept else a for a in outer.args))
        points = (substitute(inner, {_HOLE: end}) for end in (low, atom, high))
        values = dict(zip((_LOW, _MIDDLE, _HIGH), points, strict=True)) | {u: (*kept, u)[0]}
        reasons += limits.met(facts.instantiate(_monotone(function(x, step)), values))
    return limits.tends(t, ends[0].value, [end.within(EPSILON) for end in ends], *reasons)


@cache
def _monotone(f: Term) -> Fact:
    """What is between two numbers stays between their images under one operation."""

    def between(low: Term, middle: Term, high: Term) -> Term:
        return ((low <= middle) & (middle <= high)) | ((high <= middle) & (middle <= low))

    points, step = (_LOW, _MIDDLE, _HIGH), f.args[1]
    given = [defined(f(_LOW)), defined(f(_HIGH))]
    if step.op in ("pow", "abs") or (step.op == "div" and step.args[1] is x):
        given.append(((_LOW > 0) & (_HIGH > 0)) | ((_LOW < 0) & (_HIGH < 0)))
    found = atoms(*map(f, points))
    claim = ~between(*points) | between(*map(f, points))
    told = [*instances.signs(found), *instances.orders(found)]
    return Context().supposing(*given).solve(claim, *told)


def _bounds(limits: Limits, atom: Term) -> tuple[Term, Term, list[Fact]]:
    match atom.op, atom.args:
        case "floor", [inside]:
            return inside - 1, inside, [lemmas.axiom("floor", x=inside)]
        case "factorial", [count]:
            rule = lemmas.at(_stirling(), n=count)
            return rule.claim.args[0].args[0], rule.claim.args[1].args[1], limits.met(rule)
        case "pow", [base, power] if power.sort == INT and limits.x not in base.free:
            size = (rule := lemmas.at(lemmas.size_of_power(), x=base, n=power)).claim.args[1]
            return -size, size, [limits.proved(base < 0), *limits.met(rule)]
    raise limits.context.stuck(FALSE)


@cache
def _stirling() -> Fact:
    """A factorial to within a factor of n, by induction on its logarithm."""
    low, middle = n * log(n) - n + 1, log(factorial(n))
    claim = function(n, (low <= middle) & (middle <= low + log(n)))
    positive, longer = lemmas.factorial_size(), lemmas.axiom("factorial_next")
    reasons = [positive, longer, lemmas.log_product(x=n + 1, y=factorial(n))]
    reasons += [lemmas.log_concave(x=a, y=b) for a, b in ((n, n + 1), (n + 1, n))]
    reasons.append(facts.congruence(function(u, log(u)), *longer.claim.args))
    step = Context((n >= 1, claim(n))).solve(claim(n + 1), *reasons)
    logs = lemmas.induction(Context(), claim(n), n, 1, facts.evaluate(claim(1)), step)
    orders = [lemmas.exp_order(x=end, y=middle) for end in (low, low + log(n))]
    bounds = (exp(low) <= factorial(n)) & (factorial(n) <= exp(low + log(n)))
    back = lemmas.axiom("exp_log", x=factorial(n))
    return Context((n >= 1,)).conclude(bounds, logs, positive, back, *orders)
