"""What SymPy's constructs mean as terms, and how such terms are recognised again.

The kernel has one limit, at +∞. Every other is written with it, around the literal −1. Typed
text has no negative literal, so nothing that a user wrote is mistaken for one of these.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import TypeAlias

from vcforget.errors import InputError
from vcforget.kernel import language, solver
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.language import all_of, choose, eq, exp, function, limit, log
from vcforget.kernel.sorts import INT, REAL, SEQUENCE, Sort
from vcforget.kernel.terms import Term, fresh, shape, substitute, subterms, term, variable
from vcforget.syntax import probability
from vcforget.syntax.declarations import taking
from vcforget.syntax.matching import replace
from vcforget.syntax.probability import require_fixed


class Infinite(Enum):
    BELOW, ABOVE = -1, 1


End: TypeAlias = Term | Infinite
BELOW, ABOVE = Infinite
NO_VALUE = term(0) / 0  # of a Piecewise where no condition holds
MAX_ORDER = 8  # of a derivative, whose formula grows severalfold with each
_MARK = term(-1)
_NEAR, _NEAR_BITS = term(Fraction(3, 7**100)), 2048  # no claim has a feature at this distance
_EFFORT = 100_000  # of z3


NO_VECTORS = "vectors and matrices are not supported: write sums over their entries"
NOT_WHOLE = (
    "{} takes integers only, so no half-integer or other fraction: "
    "use sums and products of names that are in `integers`"
)


class NotAnIntegerError(InputError):
    """The text has a meaning in SymPy, but the kernel needs an integer where it has a real."""


class BadIndexError(InputError):
    """`names` are the real variables in an index."""

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.names = tuple(names)


def entry(name: str, indices: Sequence[Term], result: Sort = REAL) -> Term:
    """A term of a sequence or an array, whose terms are of the sort `result`."""
    if name == "E":
        raise InputError("E is Euler's number, and E[x] a mean: rename the sequence")
    for index in indices:
        if require_fixed(index, "an index").sort == INT:
            continue
        if reals := [v.value for v in index.free if v.sort == REAL]:
            advice = f"list {reals[0]} in `integers`, or bind it with Sum or ForAll"
        else:
            advice = "use sums and products of integers, or floor(...)"
        raise BadIndexError(f"an index must be an integer: {advice}", reals)
    return variable(name, taking([INT] * len(indices), result))(*indices)


def is_entry(t: Term) -> bool:
    return t.op == "apply" and t.args[0].op == "variable" and t.args[0].sort == SEQUENCE


def gamma(n: Term) -> Term:
    if n.sort != INT:
        raise NotAnIntegerError(NOT_WHOLE.format("gamma(...)") + ", or put a * after gamma")
    return language.factorial(n - 1)


ABBREVIATIONS: dict[str, Callable[[Term], Term]] = {
    "log2": lambda x: log(x) / log(2),
    "log10": lambda x: log(x) / log(10),
    "log1p": lambda x: log(1 + x),
    "expm1": lambda x: exp(x) - 1,
    "gamma": gamma,
}


def piecewise(pieces: Sequence[tuple[Term, Term]]) -> Term:
    """The value of the first piece whose condition holds."""
    result = NO_VALUE
    for value, condition in reversed(pieces):
        result = value if condition is language.TRUE else choose(condition, value, result)
    return result


def derivative(body: Term, by: Sequence[Term]) -> Term:
    if len(by) > MAX_ORDER:
        raise InputError(f"a derivative may be of order {MAX_ORDER}")
    for x in by:
        if x.op != "variable" or x.sort != REAL:
            raise InputError(f"a derivative is in a real variable, and {x} is not one")
        if body.free and x not in body.free:
            raise InputError(f"{body} does not vary with {x}: write it as a formula in {x}")
        body = language.slope(function(x, body), x)
    return body


def apart(x: Term, body: Term, *ends: End) -> tuple[Term, Term]:
    """`x` and the body, with `x` renamed if the body or an end has another use for its name."""
    terms = [end for end in ends if isinstance(end, Term)]
    renamed = fresh(x, function(x, body), *terms)
    return renamed, substitute(body, {x: renamed})


def summed(body: Term, i: Term, low: End, high: End) -> Term:
    if isinstance(low, Term):
        if isinstance(high, Term):
            return language.total(body, i, low, high)
        return language.series(body, i, low)
    backwards = substitute(body, {i: -i})
    if isinstance(high, Term):
        return language.series(backwards, i, -high)
    return language.series(backwards, i, 1) + language.series(body, i, 0)


def multiplied(body: Term, i: Term, low: End, high: End) -> Term:
    if not isinstance(low, Term):
        raise InputError("a product must start at an integer")
    if isinstance(high, Term):
        return language.product(body, i, low, high)
    n = fresh(variable("N", INT), body, low, i)
    return limit(language.product(body, i, low, n), n)


def extreme(op: str, body: Term, i: Term, low: End, high: End) -> Term:
    if not isinstance(low, Term) or not isinstance(high, Term):
        raise InputError(f"endless terms may have no {op}: say ForAll(term <= M, ...) of a bound M")
    return Term(op, function(i, body), low, high)


def independent_over(body: Term, i: Term, low: End, high: End) -> Term:
    i, body = apart(i, body, low, high)
    return probability.independent_terms(body, i, _within(i, low, high))


def _within(i: Term, low: End, high: End) -> Term:
    guards = [low <= i] if isinstance(low, Term) else []
    return all_of(*guards, *([i <= high] if isinstance(high, Term) else []))


def quantified(op: str, claim: Term, i: Term, low: End, high: End) -> Term:
    if any(isinstance(end, Term) and end.sort != INT for end in (low, high)):
        raise BadIndexError(
            "with a range, ForAll is over integers, and so are the ends of the range: "
            "is a name missing from `integers`?"
        )
    i, claim = apart(i, claim, low, high)
    if (guard := _within(i, low, high)) is not language.TRUE:
        both = Term("and", *language.conjuncts(guard), claim)
        claim = language.implies(guard, claim) if op == "forall" else both
    return Term(op, function(i, claim))


def stands_as_integer(i: Term, t: Term) -> bool:
    """Whether `i` is somewhere an index, an end of a sum or product, or under a factorial."""
    needs = ("apply", "factorial", "binomial", "sum", "series", "product", "largest", "smallest")
    uses = (x for x in subterms(t) if x.op in (*needs, "conditioned") and not _takes_real(x))
    places = (x for part in uses for x in part.args)
    return any(x.sort == INT and i in x.free for x in places)


def _takes_real(t: Term) -> bool:
    return t.op == "apply" and isinstance(t.args[0].sort, tuple) and t.args[0].sort[0] == REAL


def require_evident_index(kind: str, claim: Term, i: Term) -> None:
    """ForAll(x**2 >= x, (x, 0, n)) is true, and whoever typed it may be thinking of a real x."""
    if i in claim.free and not stands_as_integer(i, claim):
        raise InputError(
            f"with a range, {kind} is over integers. If {i.value} is one, list it in `integers`. "
            f"If it is real, write ForAll(Implies(low <= {i.value} <= high, ...), {i.value})"
        )


def integrated(body: Term, x: Term, low: End, high: End) -> Term:
    """An end is improper if it is infinite, or if the integrand plainly has no value there."""
    ends = [end for end in (low, high) if isinstance(end, Term)]
    far = fresh(variable("X"), body, x, *ends)
    open_low, open_high = (_is_improper(body, x, end) for end in (low, high))
    if open_low and open_high:
        middle = _between(low, high)
        if not _is_improper(body, x, middle):
            return integrated(body, x, low, middle) + integrated(body, x, middle, high)
        raise InputError(f"the integrand has no value at {x} = {middle}: split the integral there")
    start, stop = _towards(low, high, far, open_low), _towards(high, low, far, open_high)
    proper = language.integral(body, x, start, stop)
    return limit(proper, far) if open_low or open_high else proper


def _between(low: End, high: End) -> Term:
    if isinstance(low, Term):
        middle = (low + high) / 2 if isinstance(high, Term) else low + 1
    else:
        middle = high - 1 if isinstance(high, Term) else term(0)
    return middle if (value := rational(middle)) is None else term(value)


def _is_improper(body: Term, x: Term, end: End) -> bool:
    return isinstance(end, Infinite) or any(
        not need.free and Evaluator().value(need, {}) is False for need in _needs(body, x, end)
    )


def _needs(body: Term, x: Term, point: Term) -> list[Term]:
    """What must hold for it to have a value at the point."""
    return [*language.conjuncts(defined(substitute(body, {x: point}), generous=True))]


def _towards(end: End, other: End, far: Term, is_open: bool) -> Term:
    if isinstance(end, Infinite):
        return far if end is ABOVE else _MARK * far
    return end + (other - end) * far**_MARK if is_open and isinstance(other, Term) else end


def limit_at(body: Term, x: Term, point: End, side: str | None) -> Term:
    """A finite point is approached from above, below or both: +, - or +-. With no `side`, it is
    from each on which the body is defined."""
    if isinstance(point, Infinite):
        return limit(body if point is ABOVE else substitute(body, {x: _MARK * x}), x)
    if x.sort == INT:
        raise InputError(f"the integer {x} can tend only to oo or -oo")
    if x not in body.free and defined(point) is not language.TRUE:  # the point would be lost
        raise InputError(f"{body} does not vary with {x}: write it as a formula in {x}")
    if (side := side or _sides(body, x, point)) == "+-":
        above, below = (limit_at(body, x, point, each) for each in "+-")
        return choose(eq(above, below), above, NO_VALUE)
    x, body = apart(x, body, point)
    near = Term("add" if side == "+" else "sub", point, x**_MARK)
    return limit(substitute(body, {x: near}), x)


def _sides(body: Term, x: Term, point: Term) -> str:
    """A side is left out only if the body has no value there, whatever its parameters are."""
    above, below = (_needs(body, x, point + step) for step in (_NEAR, -_NEAR))
    if _cannot_hold(below) or _cannot_hold(above):
        return "+" if _cannot_hold(below) else "-"
    if _cannot_hold([*above, *below]):
        raise InputError(
            f"the side on which {body} is defined depends on its parameters: "
            'give the limit dir="+" or dir="-"'
        )
    return "+-"


def _cannot_hold(needs: Sequence[Term]) -> bool:
    """A real power, as in x**a, is a function of a base that is not negative."""
    whole = all_of(*needs)
    for p in subterms(whole):
        if p.op == "eq" and p.args[1] is language.floor(p.args[0]) and p.free:
            whole = replace(whole, p, language.FALSE)
    closed = (p for p in language.conjuncts(whole) if not p.free)
    if any(Evaluator(_NEAR_BITS).value(p, {}) is False for p in closed):
        return True
    return excluded(whole)


def excluded(case: Term, given: tuple[Term, ...] = ()) -> bool:
    """Whether z3 soon sees that it cannot hold."""
    with suppress(RefusedError):
        return solver.unsatisfiable((*given, case), _EFFORT, False)
    return False


def compared(op: str, left: End, right: End) -> Term:
    """A relation, in which ±∞ may say that a value is finite, or that a limit is infinite."""
    if isinstance(left, Term) and isinstance(right, Term):
        return Term(op, left, right)
    if isinstance(left, Infinite):
        op, left, right = {"lt": "gt", "gt": "lt"}.get(op, op), right, left
    if isinstance(left, Term) and isinstance(right, Infinite):
        if left.op == "expect" and left.args[0] is language.SPACE:
            if (op, right) == ("lt", ABOVE):
                return Term("integrable", *left.args)
            if op == "eq":
                raise InputError("a mean is defined only if it is finite: write Not(E[x] < oo)")
        if (op, right) in (("lt", ABOVE), ("gt", BELOW)):
            return Term(op, left, Term("sub" if op == "lt" else "add", left, _MARK))
        if op == "eq" and (written := as_written(left)) and written[0] == "Limit+-":
            return all_of(*(compared(op, side, right) for side in left.args[0].args))
        if op == "eq" and left.op == "limit":
            x, body = left.args[0].args
            return eq(limit(exp(_MARK * (body if right is ABOVE else _MARK * body)), x), 0)
    raise InputError(NOT_REAL.format("oo"))


NOT_REAL = "{} is not a real number (oo may end a range, or stand in x < oo and Eq(Limit(...), oo))"
QUANTIFIERS = {"forall": "ForAll", "exists": "Exists"}
_GUARDED = ("implies", "and")
RANGED: dict[str, Callable[[Term, Term, End, End], Term]] = {
    "Sum": summed,
    "Product": multiplied,
    "Integral": integrated,
    **{kind: partial(quantified, op) for op, kind in QUANTIFIERS.items()},
    "Max": partial(extreme, "largest"),
    "Min": partial(extreme, "smallest"),
    "Independent": independent_over,
}


def over_range(kind: str, body: Term, bound: Term, low: End, high: End) -> Term:
    if low is ABOVE or high is BELOW:
        raise InputError("a range may start at -oo and end at oo, and not the other way round")
    for end in (low, high) if kind != "Integral" else ():
        if isinstance(end, Term):
            require_fixed(end, "the end of a range")
    return RANGED[kind](body, bound, low, high)


def inside_out(kind: str, ranges: Sequence[tuple[str, set[str]]]) -> list[int]:
    """The order in which ranges nest, given the name that each binds and those in its ends.

    SymPy's first range is the innermost. ForAll is not SymPy's, and takes either order.
    """
    places = [*range(len(ranges))]
    if len({name for name, _ in ranges}) < len(ranges):
        raise InputError(f"two ranges of this {kind} have one variable")
    for order in (places, places[::-1]) if kind in QUANTIFIERS.values() else (places,):
        if not any(ranges[a][0] in ranges[b][1] for a, b in combinations(order, 2)):
            return order
    raise InputError(
        f"the first range of a {kind} is the innermost, as in SymPy, so a later one cannot use its "
        "variable: swap them"
    )


Written: TypeAlias = tuple[str, tuple[End, ...]]


def as_written(t: Term) -> Written | None:
    """The construct that gives this term, and its parts: the variable, the body and the ends."""
    match t.op, t.args:
        case op, [f] if op in QUANTIFIERS and f.args[0].sort == INT and f.args[1].op in _GUARDED:
            i, (*guards, claim) = f.args[0], f.args[1].args or [f]
            sides = [p.args for p in language.conjuncts(all_of(*guards)) if p.op == "le"]
            low = next((x for x, y in sides if y is i and x.sort == INT), BELOW)
            high = next((y for x, y in sides if x is i and y.sort == INT), ABOVE)
            if sides and quantified(op, claim, i, low, high) is t:
                return QUANTIFIERS[op], (i, claim, low, high)
        case "limit", [f]:
            return _as_limit(*f.args)
        case "choose", [same, above, other] if other is NO_VALUE and above.op == "limit":
            kind, (x, body, point, *_) = _as_limit(*above.args[0].args)
            is_pair = kind == "Limit+" and same.op == "eq" and same.args[0] is above
            if is_pair and as_written(same.args[1]) == ("Limit-", (x, body, point)):
                return "Limit+-", (x, body, point)
        case "lt", [x, y] if y.op == "sub" and y.args == (x, _MARK):
            return "lt", (x, ABOVE)
        case "gt", [x, y] if y.op == "add" and y.args == (x, _MARK):
            return "gt", (x, BELOW)
        case "eq", [x, y] if x.op == "limit" and y is term(0):
            bound, body = x.args[0].args
            if body.op == "exp" and (up := _marked(body.args[0])) is not None:
                down = _marked(up)
                return "eq", (limit(up, bound), ABOVE) if down is None else (
                    limit(down, bound),
                    BELOW,
                )
    return None


def _marked(t: Term) -> Term | None:
    return t.args[1] if t.op == "mul" and t.args[0] is _MARK else None


def _as_limit(x: Term, body: Term) -> Written:
    if body.op in ("integral", "product") and x not in body.args[0].free:
        (bound, inner), ends = body.args[0].args, body.args[1:]
        low, high = (_as_end(end, x) for end in ends)
        if not any(isinstance(end, Term) and x in end.free for end in (low, high)):
            with suppress(InputError):
                kind = body.op.title()
                if shape(over_range(kind, inner, bound, low, high)) == shape(limit(body, x)):
                    return kind, (bound, inner, low, high)
    point: End
    for part in subterms(body):
        if part is _MARK * x:
            kind, point = "Limit", BELOW
        elif part.op in ("add", "sub") and part.args[1] is x**_MARK and x not in part.args[0].free:
            kind, point = "Limit+" if part.op == "add" else "Limit-", part.args[0]
        else:
            continue
        if x not in replace(body, part, term(0)).free:
            return kind, (x, replace(body, part, x), point)
    return "Limit", (x, body, ABOVE)


def _as_end(end: Term, far: Term) -> End:
    if far not in end.free:
        return end
    return ABOVE if end is far else BELOW if end is _MARK * far else end.args[0]
