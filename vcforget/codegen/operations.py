"""Which machine operation computes a term, and from what.

This table is trusted, not proved: each entry must mean exactly its pattern.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import TypeAlias

from vcforget.errors import InputError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import PI, eq, exp, factorial, floor, log, sqrt
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.constructs import NO_VALUE
from vcforget.syntax.matching import match
from vcforget.syntax.printing import as_text

Path: TypeAlias = tuple[int, ...]  # from a term down to one of its parts
x, y, n, k = variable("x"), variable("y"), variable("n", INT), variable("k", INT)
ARITHMETIC = ("add", "sub", "mul", "div", "neg", "pow")
RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
IN_SCIPY = ("gamma", "gammaln", "ndtr")
EXP_REMAINDER, LOG_REMAINDER = exp(x) - 1 - x, log(1 + x) - x
EXP_CUBIC_REMAINDER = EXP_REMAINDER - x**2 / 2
STIRLING = n * log(n) - n + log(2 * PI * n) / 2
STIRLING_REMAINDER = log(factorial(n)) - STIRLING

# Each is computed without forming the inner parts of its pattern.
_FUSED: tuple[tuple[Term, str, tuple[Term, ...]], ...] = (
    (log(1 + x), "log1p", (x,)),
    (log(x + 1), "log1p", (x,)),
    (log(1 - x), "log1p", (-x,)),
    (log(x) / log(2), "log2", (x,)),
    (log(x) / log(10), "log10", (x,)),
    (exp(x) - 1, "expm1", (x,)),
    (1 - exp(x), "neg", (exp(x) - 1,)),
    (sqrt(x**2 + y**2), "hypot", (x, y)),
    (floor(n / k), "floor_divide", (n, k)),
    (log(factorial(n)), "gammaln", (n + 1,)),
    (EXP_REMAINDER, "exp_remainder", (x,)),
    (EXP_CUBIC_REMAINDER, "exp_cubic_remainder", (x,)),
    (LOG_REMAINDER, "log_remainder", (x,)),
    (STIRLING_REMAINDER, "stirling_remainder", (n,)),
)
_NAMES = {
    **{op: op for op in (*ARITHMETIC, *RELATIONS, "variable", "e", "pi", "abs", "floor")},
    **{op: op for op in ("exp", "log", "sqrt", "cosh", "sinh", "tanh")},
    **{"max": "maximum", "min": "minimum", "ceiling": "ceil", "binomial": "comb"},
    **{"choose": "where", "not": "logical_not", "eq": "equal"},
}


@lru_cache(maxsize=2**14)
def operation(t: Term, *, fusing: bool = True) -> tuple[str, tuple[Term, ...]]:
    """The last operation in computing `t`, and its operands."""
    if rational(t) is not None:
        return "number", ()
    if fusing and (found := _fused(t)) is not None:
        (_, name, operands), values = found
        return name, tuple(substitute(operand, values) for operand in operands)
    match t.op, t.args:
        case "pow", [base, power] if (exponent := rational(power)) is not None:
            if exponent < 0:
                return "div", (term(1), base if exponent == -1 else base**-exponent)
            if exponent in (Fraction(1, 2), Fraction(1, 3)):
                return "sqrt" if exponent.denominator == 2 else "cbrt", (base,)
        case "factorial", [count]:
            return "gamma", (count + 1,)
        case "normal_tail", [point]:
            return "ndtr", (-point,)
        case "indicator", [event]:
            return "where", (event, term(1), term(0))
        case "ne", [left, right]:
            return "logical_not", (eq(left, right),)
        case "choose", [condition, yes, no] if t.sort == BOOL:
            return "logical_or", (condition & yes, ~condition & no)
        case "choose", [condition, value, other] if other is NO_VALUE:  # proved never to be reached
            return "where", (condition, value, term(0))
        case "implies", [premise, conclusion]:
            return "logical_or", (~premise, conclusion)
        case "and" | "or", [*parts]:
            *first, last = parts or [term(0) < int(t.op == "and")]
            return f"logical_{t.op}", (reduce(lambda p, q: Term(t.op, p, q), first or [last]), last)
    if t.op not in _NAMES:
        raise InputError(f"no code can be generated for {as_text(t)}: give a closed form")
    return _NAMES[t.op], t.args


def computed(t: Term, *, fusing: bool = True) -> list[Term]:
    """Each term that is computed on the way to `t`, once, innermost first."""
    seen: dict[Term, None] = {}

    def visit(part: Term) -> None:
        if part not in seen:
            for operand in operation(part, fusing=fusing)[1]:
                visit(operand)
            seen[part] = None

    visit(t)
    return list(seen)


def fused_in(t: Term) -> list[str]:
    """The names of the fused operations that computing `t` uses."""
    return sorted({operation(part)[0] for part in computed(t) if _fused(part)} - {"neg"})


def fused_inputs(t: Term) -> list[Path]:
    """Where `t` may change and stay the same fused operation."""
    if (found := _fused(t)) is None or is_remainder(t):
        return []
    return list(_holes(found[0][0]))


def is_remainder(t: Term) -> bool:
    """Whether `t` is a difference that is computed whole, and so must not be taken apart."""
    return t.op == "sub" and operation(t)[0].endswith("_remainder")


def _fused(t: Term) -> tuple[tuple[Term, str, tuple[Term, ...]], dict[Term, Term]] | None:
    if t.op == "div" and _fused(t.args[0]):  # log1p(x)/log(2) is better than log2(1 + x)
        return None
    for entry in _FUSED:
        if entry[0].op == t.op and (values := match(entry[0], t, entry[0].free)) is not None:
            return entry, values
    return None


def _holes(pattern: Term) -> Iterator[Path]:
    if pattern.op == "variable":
        yield ()
    for place, arg in enumerate(pattern.args):
        yield from ((place, *path) for path in _holes(arg))
