"""The condition under which every subexpression of a term is a finite real.

Inside the kernel an operation outside its domain has some unspecified value, and no rule says
which. A verdict therefore needs this condition as well as the claim.
"""

from functools import lru_cache

from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.language import TRUE, all_of, bounded, eq, floor, forall, implies, ne
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, fresh


@lru_cache(maxsize=2**14)
def defined(t: Term, *, generous: bool = False) -> Term:
    """A proposition that makes `t` defined, or if `generous`, one without which it is undefined.

    They differ where conventions do: a sum whose limits are reversed, and a binomial coefficient
    of a negative number. A claim that needs either is neither proved nor called undefined.
    """

    def within(body: Term, *guards: Term, bound: Term) -> Term:
        inner = defined(body, generous=generous)
        return inner if inner == TRUE else forall(bound, implies(all_of(*guards), inner))

    if t.op == "lambda":
        return within(t.args[1], bound=t.args[0])
    if t.op == "exists" and (body := t.args[0].args[1]).op == "and" and body.args:
        # "Some x > 0 has ..." says nothing of any other x.
        return within(implies(body.args[0], all_of(*body.args[1:])), bound=t.args[0].args[0])
    if t.op == "implies":
        guard, rest = (defined(arg, generous=generous) for arg in t.args)
        return guard if rest == TRUE else all_of(guard, implies(t.args[0], rest))
    if t.op in ("sum", "series", "summable"):
        body, low, *high = t.args
        i = fresh(body.args[0], t)
        inner = [within(body(i), low <= i, *(i <= end for end in high), bound=i)]
        inner += [defined(end, generous=generous) for end in (low, *high)]
    else:
        inner = [defined(arg, generous=generous) for arg in t.args]
    own = _own_condition(t, generous)
    return all_of(*inner, TRUE if not own.free and Evaluator().value(own, {}) else own)


def _own_condition(t: Term, generous: bool) -> Term:
    match t.op, t.args:
        case "div", [_, y]:
            return ne(y, 0)
        case "log", [x]:
            return x > 0
        case ("sqrt" | "factorial" | "uniform", [x]) | ("growth" | "patterns", [_, x]):
            return x >= 0
        case "pow", [x, y]:
            return _power_condition(x, y)
        case "binomial", [n, _] if not generous:
            return n >= 0
        case "sum", [_, low, high] if not generous:
            return low <= high + 1
        case "series", [body, low]:
            return Term("summable", body, low)
        case "expect" | "sup", [*_, body] if body.args[1].op != "indicator" and not generous:
            return bounded(body.args[1], body.args[0])
    return TRUE


def _power_condition(x: Term, y: Term) -> Term:
    """0**0 is 1, and a negative base takes only integer powers."""
    if (n := rational(y)) is not None:
        if n.denominator == 1:
            return TRUE if n >= 0 else ne(x, 0)
        return x >= 0 if n > 0 else x > 0
    return all_of(ne(x, 0) | (y >= 0), TRUE if y.sort == INT else (x >= 0) | eq(y, floor(y)))
