"""The condition under which every subexpression of a term is a finite real.

Inside the kernel an operation outside its domain has some unspecified value, and no rule says
which. A verdict therefore needs this condition as well as the claim.
"""

from functools import lru_cache, partial

from vcforget.kernel.boundedness import FOLDS, Scope
from vcforget.kernel.calculus import slope_at
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.language import (
    FALSE,
    TRUE,
    all_of,
    are_masses,
    bounded,
    conjuncts,
    eq,
    eventually,
    exists,
    floor,
    forall,
    implies,
    lists_all,
    maximum,
    minimum,
    ne,
    tends_to,
)
from vcforget.kernel.laws import LAWS
from vcforget.kernel.sorts import INT, MEMBER, SEQUENCE, Sort
from vcforget.kernel.terms import Term, fresh, variable

_CONTINUOUS = {"variable", "neg", "add", "sub", "mul", "div", "pow", "sum", "abs", "max", "min"}
_CONTINUOUS |= {"exp", "log", "sqrt", "cosh", "sinh", "tanh", "normal_tail"}


@lru_cache(maxsize=2**14)
def defined(
    t: Term, *, generous: bool = False, continuous_in: Term | None = None, asserted: bool = True
) -> Term:
    """A proposition that makes `t` defined, or if `generous`, one without which it is undefined.

    They differ where conventions do: a sum whose limits are reversed, a binomial coefficient of a
    negative number, an integral of what is not continuous. A claim that needs one of these is
    neither proved nor called undefined. On the set of `continuous_in` where the proposition holds,
    `t` is also continuous.

    A part that settles a connective excuses the others: b = 0 or a/b < c is defined everywhere.
    But an `asserted` conjunction matters only where it is true, so it needs all of its parts.
    """
    x = continuous_in if continuous_in in t.free else None
    part = partial(defined, generous=generous, continuous_in=x, asserted=False)
    alike = partial(part, asserted=asserted)

    def provided(guard: Term, condition: Term) -> Term:
        return TRUE if condition == TRUE else implies(guard, condition)

    def within(condition: Term, *guards: Term, bound: Term) -> Term:
        return TRUE if condition == TRUE else forall(bound, implies(all_of(*guards), condition))

    if x is not None and t.op not in _CONTINUOUS:
        return FALSE
    match t.op, t.args:
        case "lambda", [bound, body]:
            needs = [*conjuncts(part(body))]
            varying = all_of(*(need for need in needs if bound in need.free))
            return all_of(*(p for p in needs if bound not in p.free), within(varying, bound=bound))
        case "and", parts if asserted:
            return all_of(*map(alike, parts))
        case "and", parts:
            return _unless_settled([(part(p), p) for p in parts], generous)
        case "or", parts:
            return _unless_settled([(alike(p), ~p) for p in parts], generous)
        case "implies", [guard, rest]:
            return _unless_settled([(part(guard), guard), (alike(rest), ~rest)], generous)
        case (("forall" | "exists"), [f]):
            (bound, body), is_all = f.args, t.op == "forall"
            each = alike(body) if is_all else part(body)
            everywhere = within(each, bound=bound)
            if not generous or bound not in each.free or (is_all and asserted):
                return everywhere
            return implies(forall(bound, implies(each, body if is_all else ~body)), everywhere)
        case "choose", [guard, yes, no]:
            return all_of(part(guard), provided(guard, part(yes)), provided(~guard, part(no)))
        case op, [f, low, *high] if op in (*FOLDS, "series", "summable"):
            i = fresh(f.args[0], t)
            inner = [within(part(f(i)), low <= i, *(i <= end for end in high), bound=i)]
            inner += map(part, (low, *high))
        case "masses", [f, high]:
            inner = [part(Term("sum", f, 0, high))]
        case "slope", [f, at]:
            inner = [part(at), part(f(at))]
        case "integral", [_, low, high]:
            inner = [part(low), part(high)]
        case "iterate", [_, first, n]:  # only an example uses it, where any real terms will do
            inner = [part(first), part(n)]
        case "limit", [f]:
            bound, body = f.args
            inner = [] if generous or part(body) == TRUE else [eventually(part(body), bound)]
        case "pow", [base, exponent] if x in exponent.free:  # 0**y jumps at y = 0
            inner = [part(base), part(exponent), base > 0]
        case _:
            inner = [*map(part, t.args)]
    own = _own_condition(t, generous)
    return all_of(*inner, TRUE if not own.free and Evaluator().value(own, {}) else own)


def _unless_settled(parts: list[tuple[Term, Term]], generous: bool) -> Term:
    """Each pair says when a part is defined, and when it leaves the value of the whole open."""
    needs = []
    for place, (own, _) in enumerate(parts):
        others = [is_open for _, is_open in parts[:place]]  # defined, by their own needs
        for known, is_open in parts[place + 1 :]:
            if known == TRUE or generous:
                others.append(is_open if known == TRUE else implies(known, is_open))
        if own != TRUE:
            needs.append(implies(all_of(*others), own) if others else own)
    return all_of(*needs)


def continuous(curve: Term, low: Term, high: Term) -> Term:
    """A proposition that makes a function defined and continuous from `low` up to `high`."""
    x = fresh(curve.args[0], curve, low, high)
    each = defined(curve(x), continuous_in=x)
    return TRUE if each == TRUE else forall(x, implies((low <= x) & (x <= high), each))


def _own_condition(t: Term, generous: bool) -> Term:
    match t.op, t.args:
        case "div", [_, y]:
            return ne(y, 0)
        case "log", [x]:
            return x > 0
        case ("sqrt" | "factorial" | "uniform", [x]) | ("growth", [_, x]):
            return x >= 0
        case "patterns", [vectors, n]:
            return all_of(n >= 0, TRUE if generous else _finitely_many(vectors, n))
        case "pow", [x, y]:
            return _power_condition(x, y)
        case "binomial", [n, _] if not generous:
            return n >= 0
        case (("sum" | "product"), [_, low, high]) if not generous:
            return low <= high + 1
        case (("largest" | "smallest"), [_, low, high]):
            return low <= high
        case "series", [body, low]:
            return Term("summable", body, low)
        case "masses", [body, high]:
            return are_masses(body, high)
        case "slope", [curve, at] if not generous:
            try:
                return slope_at(curve, at)[1]
            except RefusedError:
                return FALSE
        case "integral", [curve, a, b] if not generous:
            return continuous(curve, minimum(a, b), maximum(a, b))
        case "limit", [f]:
            return tends_to(f.args[1], f.args[0], t)
        case "sup", [body] if body.args[1].op != "indicator" and not generous:
            return bounded(body.args[1], body.args[0])
        case "expect", [law, body] if body.args[1].op != "indicator":
            # As in the textbooks, a conditional mean is that of a variable with a finite mean.
            return Term("integrable", law.args[0] if law.op == "conditioned" else law, body)
        case op, [_, _, *parameters] if op in LAWS:
            return LAWS[op].allows(*parameters)
    return TRUE


def _finitely_many(vectors: Term, n: Term) -> Term:
    """A class that is not finite could give endless vectors, which have no count."""
    member, vector = vectors.args
    if vector.op == "lambda" and Scope().varied(member).takes_few_values(vector.args[1]):
        return TRUE
    sorts: dict[str, Sort] = {"listed": (INT, SEQUENCE), "place": (MEMBER, INT), "m": INT}
    listed, place, m = (fresh(variable(*each), vectors, n) for each in sorts.items())
    return exists(listed, exists(place, exists(m, lists_all(vectors, n, listed, place, m))))


def _power_condition(x: Term, y: Term) -> Term:
    """0**0 is 1, and a negative base takes only integer powers."""
    if (n := rational(y)) is not None:
        if n.denominator == 1:
            return TRUE if n >= 0 else ne(x, 0)
        return x >= 0 if n > 0 else x > 0
    return all_of(ne(x, 0) | (y >= 0), TRUE if y.sort == INT else (x >= 0) | eq(y, floor(y)))
