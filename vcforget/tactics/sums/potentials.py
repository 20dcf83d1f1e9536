"""Functions G whose steps G(i + 1) - G(i) stay on one side of the terms of a sum."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

import sympy

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function, sqrt
from vcforget.kernel.terms import Term, fresh, substitute, variable
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import atoms, parts, replace
from vcforget.tactics import analysis, neighbours, polynomials
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sums import gosper
from vcforget.tactics.sums.summands import Prover

_MAX_PARTS, _MAX_ATOMS, _MAX_DEGREE = 30, 2, 4


@dataclass(frozen=True)
class Potential:
    value: Term  # a function of the index
    proof: Callable[[Context, Prover], list[Fact]]  # of how its step stands to the term


def potentials(context: Context, summand: Term, index: Term, side: str) -> Iterator[Potential]:
    """Those with summand <= step for the side "le", or >= for "ge", wherever the context allows."""
    context.budget.spend(3)
    for found in _proposed(summand, index, side):
        step = found.value(index + 1) - found.value(index)
        if not looks_false(context, defined(step) & Term(side, summand, step)):
            yield found


@lru_cache(maxsize=256)
def _proposed(summand: Term, index: Term, side: str) -> list[Potential]:
    """Gosper's, which is exact; or else that of the ratio test, and those of the integral test."""
    addends, found = attempt(gosper.addends, summand, index) or (), []
    parts = [attempt(gosper.antidifference, addend, index) for addend in addends]
    if parts and None not in parts:
        exact = function(index, gosper.added(part.whole for part in parts if part))
        step = exact(index + 1) - exact(index)
        return [Potential(exact, lambda inner, _: [neighbours.identity(inner, summand, step)])]
    if side == "le" and len(addends) == 1 and addends[0].only("factorial", "binomial").powers:
        ratio = attempt(lambda: polynomials.factored(addends[0].whole_ratio(index)))
        for rest in [] if ratio is None else [function(index, summand / (ratio - 1))]:
            claim = summand <= rest(index + 1) - rest(index)
            found.append(Potential(rest, partial(_by_claim, claim)))
    x = fresh(variable(f"{index.value}'"), summand)
    if (curve := _curve(summand, index, x)) is not None:
        for low in (index - 1, index):
            by = partial(_by_area, curve=curve[0], area=curve[1], index=index, low=low, side=side)
            found.append(Potential(function(index, curve[1](low)), by))
    return found


def _curve(summand: Term, index: Term, x: Term) -> tuple[Term, Term] | None:
    """The term at any real index, and its antiderivative."""
    try:
        curve = function(x, replace(summand, index, x))
    except MalformedError:  # it needs an integer
        return None
    with suppress(sympy_bridge.UntranslatableError):
        return curve, _antiderivative(curve)
    return None


def _by_claim(claim: Term, context: Context, by: Prover) -> list[Fact]:
    return [by(context, claim)]


def _antiderivative(curve: Term) -> Term:
    """SymPy cannot be interrupted, so it is asked only about a few simple atoms."""
    x, integrand = curve.args
    varying = [atom for atom in atoms(integrand) if x in atom.free]
    simple = all(atom.op in ("log", "sqrt", "pow", "exp") for atom in varying)
    grows = [a for a in varying if a.op == "exp" or (a.op == "pow" and x in a.args[1].free)]
    nested = [a for a in varying if any(x in inner.free for inner in atoms(*a.args))]
    large = len(parts(integrand)) > _MAX_PARTS or polynomials.degree(integrand) > 4 * _MAX_DEGREE
    if not simple or large or len(varying) > _MAX_ATOMS or nested or (grows and varying[1:]):
        raise sympy_bridge.UntranslatableError("too hard to integrate")
    divisors = [f for f, power in polynomials.factors(integrand)[1] if power < 0]
    inside = [*divisors, *(atom.args[0] for atom in varying if atom not in grows)]
    if not all(_is_simple(t, x) for t in inside) or (grows and _divides(x, divisors, grows)):
        raise sympy_bridge.UntranslatableError("too hard to integrate")
    fixed = [atom for atom in atoms(integrand) if x not in atom.free]
    bridge = sympy_bridge.Bridge(positive=[x], whole=fixed)
    e, symbol = bridge.to_sympy(integrand), bridge.to_sympy(x)
    e = sympy.apart(e, symbol) if e.is_rational_function(symbol) else e
    found = sympy.integrate(e, symbol, manual=True)
    return function(x, bridge.to_term(found.replace(sympy.Piecewise, lambda usual, *_: usual[0])))


def _divides(x: Term, divisors: list[Term], grows: list[Term]) -> bool:
    """An exponential over a polynomial has no elementary integral."""
    return any(x in divisor.free for divisor in divisors if divisor not in grows)


def _is_simple(t: Term, x: Term) -> bool:
    """Whether it is a product of factors that are linear in x, and in one place only."""
    bridge = sympy_bridge.Bridge(polynomial=True)
    varying = [f for f, _ in polynomials.factors(t)[1] if x in f.free]
    return len(varying) < 2 and all(
        sympy.degree(bridge.to_sympy(f), bridge.to_sympy(x)) < 2 for f in varying
    )


def _by_area(
    context: Context, by: Prover, *, curve: Term, area: Term, index: Term, low: Term, side: str
) -> list[Fact]:
    """Between the index and its neighbour, the curve stays on one side of the term."""
    x, sign = curve.args[0], 1 if side == "le" else -1

    def by_slope(inner: Context, goal: Term, hints: object) -> Fact:
        return by(inner, goal)

    def by_order(inner: Context, goal: Term, hints: object) -> Fact:
        point = analysis.point_between(inner)
        same = neighbours.identity(inner, goal.args[0], sign * (curve(point) - curve(index)))
        ends, rising = ((index, point), sign) if low == index else ((point, index), -sign)
        ordered = analysis.increasing(
            inner, function(x, rising * curve(x)), *ends, slope_by=by_slope
        )
        return inner.conclude(goal, same, ordered)

    gap = function(x, sign * (area(x) - curve(index) * x))
    shown = analysis.increasing(context, gap, low, low + 1, slope_by=by_order)
    width = neighbours.identity(
        context, curve(index) * (low + 1), curve(index) * low + curve(index)
    )
    after = substitute(low, {index: index + 1})
    return [shown, width, facts.congruence(area, after, low + 1)]


def simpler_terms(summand: Term, index: Term, ends: list[Term]) -> Iterator[Term]:
    """Guesses at terms that are larger or smaller, and easier to add up."""
    varying = [atom for atom in atoms(summand) if index in atom.free]
    for part in varying:
        yield from (replace(summand, part, substitute(part, {index: end})) for end in ends)
    with suppress(StuckError):
        constant, powers = polynomials.factors(summand)
        leading = (Term("mul", *polynomials.grouped(f, [index])[0]) ** power for f, power in powers)
        yield polynomials.factored(constant * sympy_bridge.product(leading))
        for factor, _ in powers:
            for other in _simpler_factors(factor, index, ends) if index in factor.free else ():
                swapped = ((other if f == factor else f) ** power for f, power in powers)
                yield constant * sympy_bridge.product(swapped)
    yield from (substitute(summand, {index: end}) for end in ends)
    for atom in varying:
        yield from (replace(summand, atom, line) for line in _lines(atom, varying, index))


def _simpler_factors(factor: Term, index: Term, ends: list[Term]) -> Iterator[Term]:
    if factor.op in ("add", "sub"):
        bridge = sympy_bridge.Bridge(polynomial=True)
        yield from map(bridge.to_term, polynomials.cancelled(bridge, factor).as_ordered_terms()[:3])
    if factor not in atoms(factor):
        yield from (substitute(factor, {index: end}) for end in ends)


def _lines(atom: Term, others: list[Term], index: Term) -> Iterator[Term]:
    """Tangents and their like. Beside a geometric weight, one touches at the mean lag."""
    match atom.op, atom.args:
        case "sqrt", [u]:
            yield u
            for other in others:
                with suppress(StuckError):
                    if index not in (ratio := gosper.ratio(other, index)).free:
                        yield (u * sqrt(1 - ratio) + 1 / sqrt(1 - ratio)) / 2
        case "log", [u]:
            yield from (u - 1, 1 - 1 / u)
        case "floor", [u]:
            yield from (u, u - 1)
        case "ceiling", [u]:
            yield from (u, u + 1)
