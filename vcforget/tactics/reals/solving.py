"""Exact points at which something vanishes. They are proposals, for anchors and for witnesses."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

import sympy

from vcforget.kernel.language import exp, log, unfold
from vcforget.kernel.terms import Term, term
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import atoms
from vcforget.tactics import analysis, polynomials
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.reals import ranges

Solver = Callable[[Term, Term], Iterator[Term]]


def zeros(t: Term, x: Term) -> Iterator[Term]:
    """Values of x that make a factor of `t` zero, where x can be isolated in it."""
    with suppress(StuckError):  # it is too large
        for factor, power in polynomials.factors(t)[1]:
            if power > 0 and x in factor.free:
                yield from map(plain, _isolated(factor, x))


def stationary(t: Term, x: Term) -> Iterator[Term]:
    if (found := attempt(analysis.slope, Context(), t, x)) is not None:
        yield from zeros(found[0], x)


def _isolated(factor: Term, x: Term) -> Iterator[Term]:
    bridge = sympy_bridge.Bridge(polynomial=True)
    e = polynomials.cancelled(bridge, factor)
    holders = [s for s in sorted(e.free_symbols, key=str) if x in bridge.to_term(s).free]
    if len(holders) == 2 and (root := _as_square(factor, x)) is not None:
        yield from zeros(root, x)
    if len(holders) != 1:
        return
    holder = unfold(bridge.to_term(holders[0]))
    for value in _roots(bridge, sympy.Poly(e, holders[0])):
        match holder.op, holder.args:
            case "variable", []:
                yield value
            case "exp", [inside]:
                yield from zeros(inside - log(value), x)
            case "log", [inside]:
                yield from zeros(inside - exp(value), x)
            case "sqrt", [inside]:
                yield from zeros(inside - value**2, x)
            case "pow", [base, power] if x not in power.free:
                yield from zeros(base - value ** (1 / power), x)
            case "pow", [base, power] if x not in base.free:
                yield from zeros(power - log(value) / log(base), x)


def _as_square(factor: Term, x: Term) -> Term | None:
    """A polynomial without the factor's one square root, and with all of its zeros."""
    match [atom for atom in atoms(factor) if x in atom.free]:
        case [root] if root.op == "sqrt":
            bridge = sympy_bridge.Bridge(polynomial=True)
            e, r, square = map(bridge.to_sympy, (factor, root, root.args[0]))
            return bridge.to_term(sympy.resultant(e, sympy.together(r**2 - square), r))
    return None


def _roots(bridge: sympy_bridge.Bridge, polynomial: sympy.Poly) -> list[Term]:
    degree = polynomial.degree()
    if degree > 2:
        if len(polynomial.terms()) != 2:
            return []
        power, root = -polynomial.TC() / polynomial.LC(), Fraction(1, degree)
        return [bridge.to_term(power) ** root, -(bridge.to_term(-power) ** root)]
    found = sorted(sympy.roots(polynomial), key=str)
    return [bridge.to_term(root) for root in found if not root.has(sympy.I)]


def plain(t: Term) -> Term:
    """With each part that is a rational number written as one."""
    known = None if t.free or not t.args else ranges.enclosure(t, 128)
    return t if known is None or known.exact is None else term(known.exact)
