"""SymPy's guess at an antiderivative, in the form that has real values on the range."""

from collections.abc import Callable
from functools import lru_cache

import sympy

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import log, sqrt, unfold
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import parts
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics import polynomials
from vcforget.tactics.context import Context
from vcforget.tactics.screening import looks_false

_MAX_PARTS, _MAX_DEGREE, _PRICE = 40, 40, 60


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
    if len(parts(body)) > _MAX_PARTS or polynomials.degree(body) > _MAX_DEGREE:
        return None
    bridge = Bridge(positive=positive)
    plain = _mapped(body, lambda t: unfold(t) if t.op in ("cosh", "sinh", "tanh") else t)
    e, symbol = bridge.to_sympy(plain), bridge.to_sympy(x)
    if any(s != symbol and x in bridge.to_term(s).free for s in e.free_symbols):
        return None
    for options in ({"heurisch": False, "meijerg": False}, {"manual": True}):
        try:
            found = sympy.integrate(e, symbol, conds="none", **options)
            found = found.replace(sympy.Piecewise, lambda *pieces: _generic(pieces))
            if found.has(sympy.asinh, sympy.acosh, sympy.atanh):
                found = found.rewrite(sympy.log)
            return bridge.to_term(found)
        except (UntranslatableError, NotImplementedError, sympy.PolynomialError):
            continue
    return None


def _generic(pieces: tuple[sympy.Tuple, ...]) -> sympy.Expr:
    """The piece that is not for one special value of a parameter."""
    return next((value for value, case in pieces if not case.has(sympy.Eq)), pieces[0][0])
