"""Differentiation, with the conditions under which it is valid. SymPy's `diff` is not trusted."""

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import TRUE, all_of, log, ne, unfold
from vcforget.kernel.solver import small_power
from vcforget.kernel.terms import Term, term


def derivative(t: Term, x: Term) -> tuple[Term, Term]:
    """The slope of `t` in `x`, and a condition on `x` under which `t` has that slope there."""
    if x not in t.free:
        return term(0), TRUE
    if t == x:
        return term(1), TRUE
    t = unfold(t)
    if t.op not in ("add", "neg", "mul", "div", "pow", "exp", "log", "sqrt"):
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
        case "pow" if n is not None and n > 0:
            slope = n * u ** (n - 1) * du
        case "pow" if n is not None:
            slope, own = n * t * du / u, ne(u, 0)
        case _:
            slope, own = t * (dv * log(u) + v * du / u), u > 0
    return slope, all_of(*conditions, own)
