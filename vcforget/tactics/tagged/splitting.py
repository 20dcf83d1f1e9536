"""A term as a combination of the parts that vary with one variable. Each result is a proposal."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, reduce

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import exp, log, sqrt, total
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, fresh, term
from vcforget.tactics.tagged.tidying import is_arithmetic, numerator, tidy

Piece = tuple[tuple[Term, int], ...]  # a product: its factors, with their exponents
Pieces = Mapping[Piece, Term]  # the coefficient of each. That of () is what does not vary
ZERO, ONE = term(0), term(1)
_MOST_PIECES = 24


def plus(a: Term, b: Term) -> Term:
    if a is ZERO or b is ZERO:
        return b if a is ZERO else a
    return _folded(a - b.args[0] if b.op == "neg" else a + b)


def minus(a: Term) -> Term:
    return a.args[0] if a.op == "neg" else _folded(-a)


def times(a: Term, b: Term) -> Term:
    for x, y in ((a, b), (b, a)):
        if rational(x) in (0, 1, -1):
            return ZERO if rational(x) == 0 else y if rational(x) == 1 else minus(y)
    return _folded(a * b)


def over(a: Term, b: Term) -> Term:
    return times(a, b) if rational(b) in (1, -1) else a if a is ZERO else _folded(a / b)


def _folded(t: Term) -> Term:
    return t if (value := rational(t)) is None else term(value)


def added(terms: Iterable[Term]) -> Term:
    return reduce(plus, terms, ZERO)


def multiplied(piece: Iterable[tuple[Term, int]]) -> Term:
    result = ONE
    for factor, n in sorted(piece, key=lambda each: each[1] < 0):
        result = (times if n > 0 else over)(result, factor if abs(n) == 1 else factor ** abs(n))
    return result


def joined(pieces: Pieces) -> Term:
    return added(times(c, multiplied(piece)) for piece, c in pieces.items())


@lru_cache(maxsize=2**12)
def split(t: Term, x: Term, expanding: bool = False) -> Pieces:
    """Unless `expanding`, a product of sums that vary stays as it is."""
    if x not in t.free:
        return {} if rational(t) == 0 else {(): t}
    if t.op == "sum" and x.sort == REAL and (pulled := _through_sum(t, x, expanding)):
        return pulled
    if not is_arithmetic(t):
        return {((t, 1),): ONE}
    first, last = (split(arg, x, expanding) for arg in (t.args[0], t.args[-1]))
    if t.op in ("add", "sub", "neg"):
        signed = [(piece, c if t.op == "add" else minus(c)) for piece, c in last.items()]
        return _collected([*(first.items() if t.op != "neg" else ()), *signed])
    if t.op == "div" and x not in t.args[1].free:
        return {piece: over(c, t.args[1]) for piece, c in first.items()}
    if t.op == "pow":
        return _power(t.args[0], first, small_power(t) or 0, expanding)
    if t.op == "div":
        last = _power(t.args[1], last, -1, expanding)
    if all(x in arg.free for arg in t.args) and not (expanding and _are_few(first, last)):
        first, last = _as_one(t.args[0], first), _as_one(t.args[1], last)
    return _product(first, last)


def _are_few(a: Pieces, b: Pieces) -> bool:
    return len(a) * len(b) <= _MOST_PIECES


def _as_one(t: Term, pieces: Pieces) -> Pieces:
    return pieces if len(pieces) <= 1 else {((t, 1),): ONE}


def _power(base: Term, pieces: Pieces, n: int, expanding: bool) -> Pieces:
    if expanding and n > 0 and len(pieces) > 1 and len(pieces) ** n <= _MOST_PIECES:
        return reduce(_product, [pieces] * n)
    return {
        tuple((factor, k * n) for factor, k in piece if n): _folded(multiplied([(c, n)]))
        for piece, c in _as_one(base, pieces).items()
    }


def _product(a: Pieces, b: Pieces) -> Pieces:
    def both(first: Piece, second: Piece) -> Piece:
        exponents = dict(first)
        for factor, n in second:
            exponents[factor] = exponents.get(factor, 0) + n
        return tuple(sorted(((f, n) for f, n in exponents.items() if n), key=repr))

    return _collected((both(p, q), times(c, d)) for p, c in a.items() for q, d in b.items())


def _collected(found: Iterable[tuple[Piece, Term]]) -> Pieces:
    pieces: dict[Piece, Term] = {}
    for piece, c in found:
        pieces[piece] = tidy(plus(pieces[piece], c)) if piece in pieces else c
    return {piece: c for piece, c in pieces.items() if c is not ZERO}


def _through_sum(t: Term, x: Term, expanding: bool) -> Pieces:
    """A sum of polynomials in x is a polynomial in x."""
    body, low, high = t.args
    i = fresh(body.args[0], t)
    pieces = split(body(i), x, expanding)
    if any(i in factor.free for piece in pieces for factor, _ in piece):
        return {}
    return {piece: total(c, i, low, high) for piece, c in pieces.items()}


def separated(t: Term, x: Term) -> Term:
    """An exponential of a sum as a product, with one factor for each piece."""
    pieces = split(t.args[0], x) if t.op == "exp" else {}
    factors = [(exp(joined({piece: c})), 1) for piece, c in pieces.items()]
    return multiplied(factors) if len(factors) > 1 else t


def as_sum(piece: Piece) -> Term | None:
    return piece[0][0] if [(f.op, n) for f, n in piece] == [("sum", 1)] else None


def fixed_part(t: Term, x: Term) -> Term:
    """What does not vary with x, in the terms of sums too."""
    found = []
    for piece, c in split(t, x).items():
        if not piece:
            found.append(c)
        elif (fold := as_sum(piece)) is not None:
            i = fresh(fold.args[0].args[0], t)
            if (inner := fixed_part(fold.args[0](i), x)) is not ZERO:
                found.append(times(c, total(inner, i, *fold.args[1:])))
    return added(found)


def solved(left: Term, right: Term, unknown: Term) -> Term | None:
    """The value of the unknown, which is only on the left, at which the two sides are equal."""
    if left is unknown:
        return right
    inside = [arg for arg in left.args if unknown in arg.free]
    if len(inside) != 1:
        return _by_coefficients(left - right, unknown)
    (inner,), is_first = inside, inside[0] is left.args[0]
    other = left.args[-1 if is_first else 0]
    match left.op:
        case "neg":
            value = minus(right)
        case "add":
            value = plus(right, minus(other))
        case "sub":
            value = plus(right, other) if is_first else plus(other, minus(right))
        case "mul" if rational(other) != 0:
            value = over(right, other)
        case "div" if is_first or rational(right) != 0:
            value = times(right, other) if is_first else over(other, right)
        case "exp":
            right = tidy(right)
            value = right.args[0] if right.op == "exp" else log(right)
        case "log":
            value = right.args[0] if right.op == "log" else exp(right)
        case "sqrt":
            value = right.args[0] if right.op == "sqrt" else right**2
        case "pow" if small_power(left) == 2:
            right = tidy(right)
            value = right.args[0] if small_power(right) == 2 else sqrt(right)
        case _:
            return None
    return solved(inner, value, unknown)


def _by_coefficients(gap: Term, unknown: Term) -> Term | None:
    pieces = {} if (top := numerator(gap)) is None else split(top, unknown, True)
    if {*pieces} - {()} != {alone := ((unknown, 1),)}:
        return None
    return over(minus(pieces.get((), ZERO)), pieces[alone])
