"""Names for building terms, and the definitions of the operations that are not primitive."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from vcforget.kernel.sorts import INT, POINT, Law
from vcforget.kernel.terms import Operand, Term, fresh, term, variable

exp, log, sqrt = partial(Term, "exp"), partial(Term, "log"), partial(Term, "sqrt")
floor, maximum = partial(Term, "floor"), partial(Term, "max")
factorial, binomial = partial(Term, "factorial"), partial(Term, "binomial")
eq, ne, implies = partial(Term, "eq"), partial(Term, "ne"), partial(Term, "implies")
indicator, function = partial(Term, "indicator"), partial(Term, "lambda")
minimum, choose, slope = partial(Term, "min"), partial(Term, "choose"), partial(Term, "slope")
iterate = partial(Term, "iterate")
uniform, normal_tail = partial(Term, "uniform"), partial(Term, "normal_tail")
E, PI, TRUE, FALSE = Term("e"), Term("pi"), Term("and"), Term("or")
# Random variables that have names are functions on this one probability space.
SPACE, OUTCOME = variable("(space)", Law(POINT)), variable("(outcome)", POINT)


def all_of(*parts: Term) -> Term:
    kept = [part for part in dict.fromkeys(parts) if part != TRUE]
    return kept[0] if len(kept) == 1 else Term("and", *kept)


def conjuncts(claim: Term) -> Iterator[Term]:
    if claim.op == "and":
        for arg in claim.args:
            yield from conjuncts(arg)
    else:
        yield claim


def iff(left: Term, right: Term) -> Term:
    return implies(left, right) & implies(right, left)


def forall(bound: Term, claim: Term) -> Term:
    return Term("forall", function(bound, claim))


def exists(bound: Term, claim: Term) -> Term:
    return Term("exists", function(bound, claim))


def total(body: Operand, index: Term, low: Operand, high: Operand) -> Term:
    return Term("sum", function(index, body), low, high)


def product(body: Operand, index: Term, low: Operand, high: Operand) -> Term:
    return Term("product", function(index, body), low, high)


def largest(body: Operand, index: Term, low: Operand, high: Operand) -> Term:
    return Term("largest", function(index, body), low, high)


def smallest(body: Operand, index: Term, low: Operand, high: Operand) -> Term:
    return Term("smallest", function(index, body), low, high)


def series(body: Operand, index: Term, low: Operand = 0) -> Term:
    return Term("series", function(index, body), low)


def summable(body: Operand, index: Term, low: Operand = 0) -> Term:
    return Term("summable", function(index, body), low)


def integral(body: Operand, x: Term, low: Operand, high: Operand) -> Term:
    return Term("integral", function(x, body), low, high)


def limit(body: Operand, x: Term) -> Term:
    return Term("limit", function(x, body))


def eventually(claim: Term, x: Term) -> Term:
    start = fresh(variable("N", x.sort), claim, x)
    return exists(start, forall(x, implies(start <= x, claim)))


def tends_to(body: Operand, x: Term, value: Operand) -> Term:
    curve, value = function(x, body), term(value)
    x = fresh(x, curve, value)
    gap = fresh(variable("epsilon"), curve, value, x)
    return forall(gap, implies(gap > 0, eventually(abs(curve(x) - value) <= gap, x)))


def masses(body: Operand, index: Term, high: Operand) -> Term:
    return Term("masses", function(index, body), high)


def are_masses(body: Term, high: Term) -> Term:
    i = fresh(body.args[0], body, high)
    signs = forall(i, implies((0 <= i) & (i <= high), body(i) >= 0))
    return all_of(high >= 0, signs, eq(Term("sum", body, 0, high), 1))


def independent(index: Term, law: Term) -> Term:
    return Term("independent", function(index, law))


def expect(law: Term, sample: Term, body: Operand) -> Term:
    return Term("expect", law, function(sample, body))


def integrable(law: Term, sample: Term, body: Operand) -> Term:
    return Term("integrable", law, function(sample, body))


def are_independent(law: Term, index: Term, sample: Term, body: Operand) -> Term:
    return Term("are_independent", law, function(index, function(sample, body)))


def conditioned(law: Term, seen: Term, time: Operand, sample: Term) -> Term:
    """The law of a sample that agrees with this one in seen(j)(i), for all j and all i ≤ time."""
    return Term("conditioned", law, seen, time, sample)


def history(*sequences: Term) -> Term:
    """What `conditioned` has seen: sequence j, at index i, of the sample."""
    j, i = (fresh(variable(name, INT), *sequences) for name in "ji")
    seen = term(0)
    for place, sequence in reversed([*enumerate(sequences)]):
        seen = choose(eq(j, place), sequence(i, OUTCOME), seen)
    return function(j, function(i, function(OUTCOME, seen)))


def sup(member: Term, body: Term) -> Term:
    return Term("sup", function(member, body))


def lists_all(vectors: Term, length: Term, listed: Term, place: Term, count: Term) -> Term:
    """The vector of each member w is at place(w) in a list of `count` vectors."""
    w = fresh(vectors.args[0], vectors, length, listed, place, count)
    i = fresh(variable("i", INT), vectors, w, length, listed, place)
    same = forall(i, implies((0 <= i) & (i < length), eq(vectors(w, i), listed(place(w), i))))
    return forall(w, all_of(0 <= place(w), place(w) < count, same))


def bounded(body: Operand, *over: Term) -> Term:
    bound = fresh(variable("M"), term(body), *over)
    claim = abs(term(body)) <= bound
    for varying in reversed(over):
        claim = forall(varying, claim)
    return exists(bound, claim)


_DEFINITIONS: dict[str, Callable[..., Term]] = {
    "sub": lambda x, y: x + -y,
    "abs": lambda x: maximum(x, -x),
    "min": lambda x, y: -maximum(-x, -y),
    "smallest": lambda f, low, high: -largest(-f.args[1], f.args[0], low, high),
    "ceiling": lambda x: -floor(-x),
    "e": lambda: exp(1),
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "sinh": lambda x: (exp(x) - exp(-x)) / 2,
    "tanh": lambda x: 1 + -2 / (exp(2 * x) + 1),
    "gt": lambda x, y: y < x,
    "ge": lambda x, y: y <= x,
    "ne": lambda x, y: ~eq(x, y),
    "implies": lambda p, q: ~p | q,
    "exists": lambda f: ~forall(f.args[0], ~f.args[1]),
}


@lru_cache(maxsize=2**14)
def unfold(t: Term) -> Term:
    """The same term with a primitive operation at its top."""
    return _DEFINITIONS[t.op](*t.args) if t.op in _DEFINITIONS else t
