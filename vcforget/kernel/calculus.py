"""Differentiation, with the conditions under which it is valid. SymPy's `diff` is not trusted."""

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import (
    PI,
    TRUE,
    all_of,
    exp,
    forall,
    implies,
    log,
    ne,
    sqrt,
    total,
    unfold,
)
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, fresh, substitute, term


def derivative(t: Term, x: Term) -> tuple[Term, Term]:
    """The slope of `t` in `x`, and a condition on `x` under which `t` has that slope there.

    Where the condition holds, it holds nearby too.
    """
    if x not in t.free:
        return term(0), TRUE
    if t == x:
        return term(1), TRUE
    t = unfold(t)
    if t.op == "slope":
        formula, smooth = slope_at(*t.args)
        (slope, again), (_, inner) = derivative(formula, x), derivative(t.args[1], x)
        _, whole = derivative(t.args[0](t.args[1]), x)  # x may be a parameter of the function
        return slope, all_of(smooth, again, inner, whole)
    if t.op == "sum" and x not in (t.args[1] + t.args[2]).free:
        body, low, high = t.args
        i = fresh(body.args[0], t)
        slope, smooth = derivative(body(i), x)
        each = smooth if smooth == TRUE else forall(i, implies((low <= i) & (i <= high), smooth))
        return total(slope, i, low, high), all_of(low <= high + 1, each)
    if t.op not in ("add", "neg", "mul", "div", "pow", "exp", "log", "sqrt", "normal_tail"):
        raise RefusedError(f"no rule differentiates {t.op}")
    u, v = t.args[0], t.args[-1]
    slopes, conditions = zip(*(derivative(arg, x) for arg in t.args), strict=True)
    du, dv = slopes[0], slopes[-1]
    own, n = TRUE, small_power(t)
    match t.op:
        case "add":
            slope = du + dv
        case "neg":
            slope = -du
        case "mul":
            slope = du * v + u * dv
        case "div":
            slope, own = (du * v - u * dv) / v**2, ne(v, 0)
        case "exp":
            slope = t * du
        case "log":
            slope, own = du / u, u > 0
        case "sqrt":
            slope, own = du / (2 * t), u > 0
        case "normal_tail":
            slope = -exp(-(u**2) / 2) / sqrt(2 * PI) * du
        case "pow" if n is not None and n > 0:
            slope = n * u ** (n - 1) * du
        case "pow" if n is not None:
            slope, own = n * t * du / u, ne(u, 0)
        case "pow" if v.sort == INT and x not in v.free:
            slope, own = v * u ** (v - 1) * du, ne(u, 0) | (v >= 1)
        case _:
            slope, own = t * (dv * log(u) + v * du / u), u > 0
    return slope, all_of(*conditions, own)


def slope_at(curve: Term, at: Term) -> tuple[Term, Term]:
    """`derivative` for a function, at a point."""
    x = fresh(curve.args[0], curve)
    slope, smooth = derivative(curve(x), x)
    return substitute(slope, {x: at}), substitute(smooth, {x: at})
