"""SymPy's guess at an antiderivative, in the form that has real values on the range."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

import sympy

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import FALSE, PI, log, normal_tail, sqrt, unfold
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms, parts
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics import polynomials
from vcforget.tactics.context import Context
from vcforget.tactics.screening import looks_false

_MAX_PARTS, _MAX_DEGREE, _MAX_POWER, _MAX_DIVISOR, _MAX_KERNELS = 60, 40, 8, 3, 3
_PRICE = 60
_ROOT = sqrt(2 * PI)


def propose(context: Context, body: Term, x: Term) -> Term:
    """`context` says where x lies."""
    context.budget.spend(_PRICE)
    numbers = (v for v in body.free if v.sort in (REAL, INT))
    positive = tuple(v for v in numbers if not looks_false(context, v > 0))
    if (found := _integrated(body, x, positive)) is None:
        raise context.stuck(FALSE)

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
    bridge = Bridge(positive=positive, whole=[_ROOT])
    plain = _mapped(body, lambda t: unfold(t) if t.op in ("cosh", "sinh", "tanh") else t)
    e, symbol = bridge.to_sympy(plain), bridge.to_sympy(x)
    if any(s != symbol and x in bridge.to_term(s).free for s in e.free_symbols):
        return None
    for method in (partial(_by_ansatz, bridge), _by_algorithm, _by_rules):
        with suppress(UntranslatableError, NotImplementedError, sympy.PolynomialError):
            return bridge.to_term(_plain(method(e, symbol)))
    return None


def _plain(e: sympy.Expr) -> sympy.Expr:
    e = e.replace(sympy.Piecewise, lambda *pieces: _generic(pieces))
    return e.rewrite(sympy.log) if e.has(sympy.asinh, sympy.acosh, sympy.atanh) else e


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


def _by_ansatz(bridge: Bridge, e: sympy.Expr, x: sympy.Symbol) -> sympy.Expr:
    """Integration by parts, all at once: each product of powers, exponentials and logarithms in the
    integrand times an unknown polynomial, and for a bell curve an unknown multiple of its area."""
    addends = sympy.Add.make_args(sympy.expand(e, deep=False, power_exp=False, power_base=False))
    factors = [sympy.Mul.make_args(addend) for addend in addends]
    kernels = {sympy.Mul(*(f for f in each if not f.is_rational_function(x))) for each in factors}
    if kernels == {1} or len(kernels) > _MAX_KERNELS:
        raise NotImplementedError
    degree = max(sum(sympy.degree(f, x) for f in each if f.is_polynomial(x)) for each in factors)
    guesses = [x**k * t for t in sorted(kernels, key=str) for k in range(-1, degree + 3)]
    slopes = {guess: guess.diff(x) for guess in guesses}
    for t in sorted(kernels, key=str):
        slopes |= _bell(bridge, t, x)
    sizes = [sympy.Dummy() for _ in slopes]
    error = sum(size * slope for size, slope in zip(sizes, slopes.values(), strict=True)) - e
    names: dict[sympy.Expr, sympy.Expr] = defaultdict(sympy.Dummy)

    def named(t: sympy.Expr) -> sympy.Expr:
        """Powers whose exponents are a whole number apart share a name."""
        base, power = t.as_base_exp()
        whole = power.as_coeff_Add()[0] // 1 if t.is_Pow else 0
        inside = base.xreplace({a: named(a) for a in _transcendental(base, x)}) if whole else 1
        return inside**whole * names[base, power - whole]

    error = sympy.together(error.xreplace({t: named(t) for t in _transcendental(error, x)}))
    equations = sympy.Poly(sympy.numer(error), x, *names.values()).coeffs()
    for solution in sympy.linsolve(equations, sizes):
        found = solution.subs(dict.fromkeys(sizes, 0))
        return sum(size * guess for size, guess in zip(found, slopes, strict=True))
    raise NotImplementedError


def _transcendental(e: sympy.Expr, x: sympy.Symbol) -> list[sympy.Expr]:
    found = (t for t in e.atoms(sympy.Function, sympy.Pow) if t.has(x))
    return sorted((t for t in found if not (t.is_Pow and t.exp.is_Integer)), key=str)


def _bell(bridge: Bridge, t: sympy.Expr, x: sympy.Symbol) -> dict[sympy.Expr, sympy.Expr]:
    """The area under the exponential of a parabola, and its slope."""
    base, power = sympy.powsimp(t).as_base_exp()
    if base is not sympy.E or not power.is_polynomial(x) or sympy.degree(power, x) != 2:
        return {}
    a, b, c = sympy.Poly(power, x).all_coeffs()
    scale, peak = sympy.sqrt(-2 * a), sympy.exp(sympy.factor(c - b**2 / (4 * a)))
    if not scale.is_positive:
        return {}
    tail = normal_tail(bridge.to_term(scale * (x + b / (2 * a))))
    return {-peak * bridge.to_sympy(_ROOT) * bridge.to_sympy(tail) / scale: t}


def _generic(pieces: tuple[sympy.Tuple, ...]) -> sympy.Expr:
    """The piece that is not for one special value of a parameter."""
    return next((value for value, case in pieces if not case.has(sympy.Eq)), pieces[0][0])
