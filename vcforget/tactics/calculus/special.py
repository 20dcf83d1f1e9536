"""Limits of terms with parts that no law covers: each is rewritten, or squeezed between bounds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    eq,
    exp,
    factorial,
    function,
    implies,
    limit,
    log,
    maximum,
    minimum,
    tends_to,
    unfold,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.constructs import ABOVE
from vcforget.syntax.matching import atoms, is_atom, parts, replace, same
from vcforget.tactics import lemmas, polynomials
from vcforget.tactics.calculus import integrals, products
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.proposals import GIVING_UP, simplified
from vcforget.tactics.calculus.tails import Event
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import n, x, y
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.search import cases
from vcforget.tactics.sums import finite

_Form = tuple[Term, Sequence[Event], Sequence[Fact]]  # and why it is eventually equal


def supposed(limits: Limits, t: Term) -> Tends:
    """A hypothesis says that it converges."""
    value = limit(t, limits.x)
    claim = tends_to(t, limits.x, value)
    if not any(same(claim, p) for p in limits.context.given):
        raise limits.context.stuck(t)
    instance = facts.specialise(claim.args[0], EPSILON)
    shown = limits.context.supposing(EPSILON > 0).conclude(instance.claim.args[1], instance)
    return Tends(t, value, shown)


def rewritten(limits: Limits, t: Term) -> Tends:
    """With every part in terms of exp, log, roots and arithmetic."""
    plain, events, reasons = t, list[Event](), list[Fact]()
    for part in reversed(parts(t)):
        if part.args and part in parts(plain):
            with suppress(*GIVING_UP):
                other, needs, why = _form(limits, part)
                plain, congruence = rewrite(plain, part, other)
                events, reasons = [*events, *needs], [*reasons, *why, congruence]
    if plain is t:
        raise limits.context.stuck(t)
    return limits.as_other(t, plain, events, *reasons)


def _form(limits: Limits, t: Term) -> _Form:
    if limits.x not in t.free:
        value, reasons = simplified(limits.context, t) if is_atom(t) else (t, [])
        if value.op != "number":
            raise limits.context.stuck(t)
        return value, [], reasons
    match t.op, t.args:
        case "cosh" | "sinh" | "tanh" | "ceiling", [_]:
            return unfold(t), [], []
        case "pow", [base, power] if is_atom(t):
            with suppress(StuckError):
                rule = lemmas.axiom("power_positive_base", x=base, y=power)
                return exp(power * log(base)), [limits.holds(base > 0)], [rule]
            at_zero = facts.congruence(function(x, x**power), base, 0)
            rule = lemmas.axiom("power_zero_base", y=power)
            return term(0), [limits.holds(eq(base, 0) & (power > 0))], [rule, at_zero]
        case "abs" | "max" | "min" | "choose", [*_]:
            for case, value in cases.branches(t):
                with suppress(StuckError):
                    return value, [limits.holds(case)], []
        case "slope", [curve, at]:
            rule = facts.differentiation(curve, at)
            return rule.claim.args[1], [limits.holds(rule.given[0])], [rule]
        case "integral", [_, low, high]:
            ordered = limits.holds(low < high if limits.sign(high - low)[0] > 0 else low > high)
            return _under(limits, ordered, lambda c: integrals.exactly(c, t, limits.rest))
        case "sum", [_, low, high]:
            return _under(limits, limits.holds(low <= high), lambda c: _closed_sum(c, t))
        case "product", [_, low, high] if high is limits.x:
            shown = products.closed_form(limits.context, t, limits.rest)
            return shown.claim.args[1], [limits.holds(low - 1 <= high)], [shown]
    raise limits.context.stuck(t)


def _under(limits: Limits, event: Event, by: Callable[[Context], Fact]) -> _Form:
    events = [event, limits.tail.past(2)]
    shown = by(limits.context.supposing(*(each.claim for each in events)))
    return shown.claim.args[1], events, [shown]


def _closed_sum(context: Context, t: Term) -> Fact:
    closed = [*finite.closed_forms(context, [t])]
    value, _ = finite.substituted(t, closed)
    if value is t:
        raise context.stuck(t)
    return context.conclude(eq(t, value), *closed)


def of_factorial(limits: Limits, t: Term) -> Tends:
    if t.op != "factorial" or (count := limits.of(t.args[0])).value is not ABOVE:
        raise limits.context.stuck(t)
    return limits.tends(t, ABOVE, [count.within(EPSILON)], _factorial_grows(n=t.args[0]))


@lemmas.lemma(n >= 1, claim=factorial(n) >= n)
def _factorial_grows() -> list[Fact]:
    step = facts.congruence(function(lemmas.m, factorial(lemmas.m)), n - 1 + 1, n)
    return [lemmas.axiom("factorial_next", n=n - 1), lemmas.factorial_size(n=n - 1), step]


def squeezed(limits: Limits, t: Term) -> Tends:
    """A term that is monotone in a floor or an alternating power lies between two plainer ones."""
    for atom in (a for a in atoms(t) if limits.x in a.free):
        with suppress(*GIVING_UP):
            low, high, needs, bounded = _bounds(limits, atom)
            name = variable("part°")
            curve = function(name, replace(t, atom, name))
            ends = [limits.of(curve(end)) for end in (low, high)]
            if ends[0].value is ends[1].value:
                nonzero, between = _between(limits, curve, low, atom, high)
                events = [*(end.within(EPSILON) for end in ends), *needs, *nonzero]
                return limits.tends(t, ends[0].value, events, bounded, *between)
    raise limits.context.stuck(t)


def _bounds(limits: Limits, atom: Term) -> tuple[Term, Term, list[Event], Fact]:
    match atom.op, atom.args:
        case "floor", [inside]:
            return inside - 1, inside, [], lemmas.axiom("floor", x=inside)
        case "pow", [base, power] if power.sort == INT and limits.x not in base.free:
            size = -base if (number := rational(base)) is None else term(-number)
            needs = [limits.holds((base < 0) & (power >= 0))]
            return (
                -(size**power),
                size**power,
                needs,
                lemmas.at(_power_size(), x=base, y=size, n=power),
            )
    raise limits.context.stuck(atom)


@cache
def _power_size() -> Fact:
    context, claim = Context((abs(x) <= y,)), function(n, abs(x**n) <= y**n)
    powers = [lemmas.axiom("power_next", x=base) for base in (x, y)]
    step = context.supposing(n >= 0, claim(n)).solve(claim(n + 1), *powers)
    return lemmas.induction(context, claim(n), n, 0, context.solve(claim(0)), step)


def _between(
    limits: Limits, curve: Term, low: Term, middle: Term, high: Term
) -> tuple[list[Event], list[Fact]]:
    """For a curve (a·z + b)/(c·z + d), whose divisor keeps its sign from `low` to `high`."""
    z = curve.args[0]
    top, bottom = polynomials.fraction(curve(z))
    a, b, c, d, p, q, r = map(variable, "abcdpqr")
    values = {p: low, q: middle, r: high}
    for slope, start, line in ((a, b, top), (c, d, bottom)):
        values[start] = polynomials.canonical(substitute(line, {z: 0}))
        values[slope] = polynomials.canonical(substitute(line, {z: 1}) - values[start])
    rule = facts.instantiate(_monotone(), values)
    events, reasons = [limits.holds(rule.given[-1])], [rule]
    for point in (p, q, r):
        identity = facts.algebra(
            curve(values[point]), substitute((a * point + b) / (c * point + d), values)
        )
        events += map(limits.holds, identity.given)
        reasons.append(identity)
    return events, reasons


@cache
def _monotone() -> Fact:
    a, b, c, d, p, q, r = map(variable, "abcdpqr")
    first, middle, last = ((a * z + b) / (c * z + d) for z in (p, q, r))
    claim = (minimum(first, last) <= middle) & (middle <= maximum(first, last))
    context = Context((p <= q, q <= r, (c * p + d) * (c * r + d) > 0))
    u, v, k = map(variable, "uvk")
    steps = [
        facts.algebra(
            after - before, (a * d - b * c) * (high - low) / ((c * low + d) * (c * high + d))
        )
        for before, after, low, high in ((first, middle, p, q), (middle, last, q, r))
    ]
    apart = context.solve(((c * p + d) * (c * q + d) > 0) & ((c * q + d) * (c * r + d) > 0))
    nonzero = context.solve(Term("and", *(p for step in steps for p in step.given)))
    rule = Context((u >= 0, v > 0)).solve(
        implies(k >= 0, k * u / v >= 0) & implies(k <= 0, k * u / v <= 0)
    )
    signs = [
        lemmas.at(rule, k=a * d - b * c, u=high - low, v=(c * low + d) * (c * high + d))
        for low, high in ((p, q), (q, r))
    ]
    return context.conclude(claim, *steps, apart, nonzero, *signs)
