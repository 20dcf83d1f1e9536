"""SymPy's guess at an antiderivative, in the form that has real values on the range."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import sympy

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import log, sqrt, unfold
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms, parts
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics import polynomials
from vcforget.tactics.context import Context
from vcforget.tactics.screening import looks_false

_MAX_PARTS, _MAX_DEGREE, _MAX_POWER, _MAX_DIVISOR = 40, 40, 8, 3
_PRICE = 60


def propose(context: Context, body: Term, x: Term) -> Term:
    """`context` says where x lies."""
    context.budget.spend(_PRICE)
    positive = tuple(v for v in body.free if not looks_false(context, v > 0))
    if (found := _integrated(body, x, positive)) is None:
        raise UntranslatableError("no antiderivative was found")

    def real(t: Term) -> Term:
        if t.op == "log" and x in t.free and looks_false(context, t.args[0] >= 0):
            return log(-t.args[0])
        if t.op == "pow" and (power := rational(t.args[1])) and power.denominator == 2:
            return sqrt(t.args[0]) ** power.numerator
        return t

    return _mapped(found, real)


def _mapped(t: Term, change: Callable[[Term], Term]) -> Term:
    if not t.args or t.op == "lambda":
        return t
    return change(Term(t.op, *(_mapped(arg, change) for arg in t.args)))


@lru_cache(maxsize=256)
def _integrated(body: Term, x: Term, positive: tuple[Term, ...]) -> Term | None:
    if _is_too_hard(body, x):
        return None
    bridge = Bridge(positive=positive)
    plain = _mapped(body, lambda t: unfold(t) if t.op in ("cosh", "sinh", "tanh") else t)
    e, symbol = bridge.to_sympy(plain), bridge.to_sympy(x)
    if any(s != symbol and x in bridge.to_term(s).free for s in e.free_symbols):
        return None
    for method in (_by_algorithm, _in_powers, _by_rules):
        with suppress(UntranslatableError, NotImplementedError, sympy.PolynomialError):
            found = method(e, symbol).replace(sympy.Piecewise, lambda *pieces: _generic(pieces))
            if found.has(sympy.asinh, sympy.acosh, sympy.atanh):
                found = found.rewrite(sympy.log)
            return bridge.to_term(found)
    return None


def _is_too_hard(body: Term, x: Term) -> bool:
    """SymPy labours at high powers, and at the roots of a divisor, which would need arctan."""
    if len(parts(body)) > _MAX_PARTS or polynomials.degree(body) > _MAX_DEGREE:
        return True
    powers = [rational(t.args[1]) or 0 for t in parts(body) if t.op == "pow" and x in t.free]
    if any(n > _MAX_POWER or n < -_MAX_POWER for n in powers) and body.op != "pow":
        return any(x in atom.free for atom in atoms(body))
    degrees = [(polynomials.degree(f), n) for f, n in polynomials.factors(body)[1] if x in f.free]
    top = sum(degree * n for degree, n in degrees if n > 0)
    return any(n < 0 and degree > max(_MAX_DIVISOR, top + 1) for degree, n in degrees)


def _by_algorithm(e: sympy.Expr, x: sympy.Symbol) -> sympy.Expr:
    return sympy.integrate(e, x, conds="none", heurisch=False, meijerg=False, manual=False)


def _by_rules(e: sympy.Expr, x: sympy.Symbol) -> sympy.Expr:
    return sympy.integrate(e, x, conds="none", manual=True)


def _in_powers(e: sympy.Expr, x: sympy.Symbol) -> sympy.Expr:
    """A polynomial times a power of a linear term, such as x·(1 − x)^n, in powers of that term."""
    for power in sorted(e.atoms(sympy.Pow), key=str):
        pace, rest, u = power.base.diff(x), e / power, sympy.Dummy()
        if pace != 0 and not pace.has(x) and not power.exp.has(x) and rest.is_polynomial(x):
            terms = sympy.Poly(rest.subs(x, (u - power.base.subs(x, 0)) / pace), u).terms()
            raised = ((c, power.exp + k + 1) for (k,), c in terms)
            return sympy.Add(*(c * power.base**k / (k * pace) for c, k in raised))
    raise UntranslatableError("no such power")


def _generic(pieces: tuple[sympy.Tuple, ...]) -> sympy.Expr:
    """The piece that is not for one special value of a parameter."""
    return next((value for value, case in pieces if not case.has(sympy.Eq)), pieces[0][0])
