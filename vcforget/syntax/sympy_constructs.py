"""SymPy's sequences, ranges, limits and pieces, as the terms that the same text would give."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import sympy
from sympy.codegen import cfunctions
from sympy.core.function import AppliedUndef
from sympy.functions.elementary.piecewise import ExprCondPair
from sympy.matrices.expressions.matexpr import MatrixElement

from vcforget.errors import InputError
from vcforget.kernel.language import TRUE
from vcforget.kernel.sorts import INT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.syntax import constructs, sympy_stats
from vcforget.syntax.constructs import ABOVE, BELOW, NO_VALUE, BadIndexError, End, NotAnIntegerError
from vcforget.syntax.declarations import taking
from vcforget.syntax.sympy_notation import Expression, untouched
from vcforget.syntax.sympy_symbols import require_plain_index, require_plain_variable

Read: TypeAlias = Callable[[Expression, frozenset[str]], Term]  # with these names as integers
Write: TypeAlias = Callable[[Term], Expression]

_ABBREVIATED = {sympy.gamma: "gamma"} | {
    getattr(cfunctions, name): name for name in ("log2", "log10", "log1p", "expm1")
}
_RANGED = {sympy.Sum: "Sum", sympy.Product: "Product", sympy.Integral: "Integral"}
_KERNEL_RANGED = {"sum": sympy.Sum, "series": sympy.Sum}
_KERNEL_RANGED |= {"product": sympy.Product, "integral": sympy.Integral}
_INFINITIES = {ABOVE: sympy.oo, BELOW: -sympy.oo}
_ENDS = {e: end for end, e in _INFINITIES.items()}
_RELATIONS = {getattr(sympy, op.title()): op for op in ("eq", "ne", "lt", "le", "gt", "ge")}


def meaning(e: Expression, integers: frozenset[str], read: Read) -> Term | None:
    """The term for one of these constructs, and None for anything else."""
    kind = type(e)
    if e in _ENDS:
        raise InputError(constructs.NOT_REAL.format(e))
    if kind in _RELATIONS and any(side in _ENDS for side in e.args):
        return constructs.compared(_RELATIONS[kind], *(_end(x, integers, read) for x in e.args))
    if kind in _ABBREVIATED:
        return constructs.ABBREVIATIONS[_ABBREVIATED[kind]](read(e.args[0], integers))
    if isinstance(e, sympy.Indexed):
        return constructs.entry(e.base.name, [read(i, integers) for i in e.indices])
    if isinstance(e, AppliedUndef):
        if {name for name, held in e.func._kwargs.items() if held is not None} - {"real"}:
            raise InputError(f"{e.func} is declared to be more than real: say that with ForAll")
        f = variable(kind.__name__, taking([REAL] * len(e.args), REAL))
        return f(*(read(x, integers) for x in e.args))
    if isinstance(e, sympy.MatrixExpr | MatrixElement | sympy.Trace | sympy.Determinant):
        raise InputError(constructs.NO_VECTORS)
    if (chance := sympy_stats.meaning(e, lambda x: read(x, integers))) is not None:
        return chance
    if kind is sympy.Idx:
        return read(e.label, integers | {e.name} if e.label.is_Symbol else integers)
    if kind is sympy.Piecewise:
        return constructs.piecewise([(read(x, integers), read(p, integers)) for x, p in e.args])
    if kind in _RANGED:
        return _ranged(_RANGED[kind], e.function, e.limits, integers, read)
    if kind is sympy.Limit:
        return _limit(e, integers, read)
    if kind is sympy.Derivative:
        if not all(order.is_Integer for _, order in e.variable_count):
            raise InputError("the order of a derivative must be a number")
        most = constructs.MAX_ORDER + 1
        by = [read(x, integers) for x, order in e.variable_count for _ in range(min(order, most))]
        return constructs.derivative(read(e.expr, integers), by)
    if kind is sympy.Subs:
        for symbol, value in zip(e.variables, e.point, strict=True):
            _require_one_symbol(symbol, e.expr)
            require_plain_variable(symbol, value, closed=True)
        inner = integers - {symbol.name for symbol in e.variables}
        values = zip(e.variables, e.point, strict=True)
        return substitute(
            read(e.expr, inner), {read(x, inner): read(y, integers) for x, y in values}
        )
    return None


def _end(e: Expression, integers: frozenset[str], read: Read) -> End:
    return _ENDS[e] if e in _ENDS else read(e, integers)


def _require_one_symbol(symbol: Expression, body: Expression) -> None:
    if not isinstance(symbol, sympy.Symbol | sympy.Idx):
        raise InputError(f"only a symbol can be bound, and {symbol} is not one")
    if any(other.name == symbol.name and other != symbol for other in body.free_symbols):
        raise InputError(f"two different symbols are named {symbol.name}")


def bound(symbol: Expression, body: Expression, integers: frozenset[str], read: Read) -> list[Term]:
    """A bound variable, and the term that it is bound in."""
    _require_one_symbol(symbol, body)
    return [read(symbol, integers), read(body, integers)]


def _ranged(
    kind: str, body: Expression, limits: Expression, integers: frozenset[str], read: Read
) -> Term:
    *inner, outermost = limits
    if len(outermost) != 3:
        raise InputError(f"each {kind} needs both ends of its range")
    symbol, low, high = outermost
    _require_one_symbol(symbol, sympy.Tuple(body, *(end for each in inner for end in each[1:])))
    if kind == "Integral":
        require_plain_variable(symbol, low, high)
    else:
        require_plain_index(symbol, low, high)
    names = integers - {symbol.name} if kind == "Integral" else integers | {symbol.name}
    inside = _ranged(kind, body, inner, names, read) if inner else read(body, names)
    if inner:
        uses = [(r[0].name, {s.name for end in r[1:] for s in end.free_symbols}) for r in limits]
        constructs.inside_out(kind, uses)
    ends = (_end(end, integers, read) for end in (low, high))
    return constructs.over_range(kind, inside, read(symbol, names), *ends)


def _limit(e: Expression, integers: frozenset[str], read: Read) -> Term:
    body, symbol, point, side = e.args
    _require_one_symbol(symbol, body)
    if symbol.is_integer and point is sympy.oo:
        require_plain_index(symbol, sympy.S.One, point)
    else:
        is_open = point in _ENDS or side.name == "+"
        require_plain_variable(symbol, point, closed=not is_open)
    try:
        x, inside = bound(symbol, body, integers, read)
    except (NotAnIntegerError, BadIndexError):  # as in Limit(a[n], n, oo)
        if point not in _ENDS or symbol.name in integers:
            raise
        x, inside = bound(symbol, body, integers | {symbol.name}, read)
    return constructs.limit_at(inside, x, _end(point, integers, read), side.name)


def spelled(t: Term, write: Write, *, indexed: bool) -> Expression | None:
    """SymPy's own construct for a term, unevaluated, if there is one."""

    def end(each: End) -> Expression:
        return write(each) if isinstance(each, Term) else _INFINITIES[each]

    if indexed and constructs.is_entry(t):
        return sympy.IndexedBase(t.args[0].value)[write(t.args[1])]
    match constructs.as_written(t):
        case (("lt" | "gt" | "eq") as op, sides):
            return getattr(sympy, op.title())(*map(end, sides), evaluate=False)
        case (("Product" | "Integral") as kind, [Term() as x, Term() as body, *ends]):
            x, body = constructs.apart(x, body)
            return untouched(getattr(sympy, kind), write(body), sympy.Tuple(*map(end, (x, *ends))))
        case str(kind), [Term() as x, Term() as body, point] if kind.startswith("Limit"):
            x, body = constructs.apart(x, body, *t.free)
            symbol = sympy.Symbol(x.value, integer=True) if x.sort == INT else write(x)
            inside = write(body)
            inside = inside if symbol == write(x) else inside.xreplace({write(x): symbol})
            return sympy.Limit(inside, symbol, end(point), kind.removeprefix("Limit") or "+")
    if t.op in _KERNEL_RANGED:
        x, body = constructs.apart(*t.args[0].args)
        ends = [*map(write, (x, *t.args[1:])), sympy.oo][:3]
        return untouched(_KERNEL_RANGED[t.op], write(body), sympy.Tuple(*ends))
    if t.op == "slope":
        (x, body), at = constructs.apart(*t.args[0].args), t.args[1]
        slope = untouched(sympy.Derivative, write(body), sympy.Tuple(write(x), 1))
        return slope if at is x else sympy.Subs(slope, write(x), write(at))
    if t.op == "choose" and t.sort in (REAL, INT) and t.args[0] is not TRUE and is_numeric(t):
        pieces = (untouched(ExprCondPair, write(x), write(p)) for x, p in _pieces(t))
        return untouched(sympy.Piecewise, *pieces)
    return None


def is_about_numbers(variables: Iterable[Term]) -> bool:
    return all(v.sort in (REAL, INT, SEQUENCE) for v in variables)


def is_numeric(t: Term) -> bool:
    """Whether it speaks only of numbers and sequences, so that SymPy can work with it."""
    is_foreign = (part.op in ("forall", "exists", "summable", "expect") for part in subterms(t))
    return is_about_numbers(t.free) and not any(is_foreign)


def _pieces(t: Term) -> Iterator[tuple[Term, Term]]:
    while t.op == "choose" and t.args[0] is not TRUE and constructs.as_written(t) is None:
        condition, value, t = t.args
        yield value, condition
    if t is not NO_VALUE:
        yield t, TRUE
