"""The names that text knows without a declaration, and advice on those that it does not."""

from collections.abc import Callable, Collection
from functools import partial, reduce

from vcforget.kernel.language import PI, E, log
from vcforget.kernel.terms import Term
from vcforget.syntax import constructs, probability
from vcforget.syntax.constructs import NO_VECTORS
from vcforget.syntax.sizes import MAX_LENGTH

CONSTANTS = {"E": E, "pi": PI, "π": PI, "𝜋": PI}
NOT_REAL = ("oo", "inf", "infinity", "zoo", "nan", "I")
UNKNOWN_CONSTANTS = ("Catalan", "EulerGamma", "GoldenRatio", "TribonacciConstant")
_PLAIN = ("exp", "sqrt", "floor", "ceiling", "cosh", "sinh", "tanh", "abs", "factorial")
NEVER_SEQUENCES = (*_PLAIN, "log", "ln", "log2", "log10", "log1p", "expm1", "sin", "cos", "tan")
COUNTS = ("i", "j", "k", "l", "m", "n")  # only ever a reason to ask
_MANY = range(1, MAX_LENGTH)
COMPARISONS = ("Eq", "Ne", "Lt", "Le", "Gt", "Ge")
EXTREMES = ("Max", "Min", "max", "min")
SYNONYMS = {
    **{"summation": "Sum", "product": "Product", "integrate": "Integral", "limit": "Limit"},
    "Derivative": "diff",
}
USAGE = {
    "Sum": "a sum as Sum(term, (index, low, high))",
    "Product": "a product as Product(term, (index, low, high))",
    "Integral": "an integral as Integral(term, (x, low, high))",
    "ForAll": "ForAll(claim, (index, low, high)), which is over integers, or ForAll(claim, x, y)",
    "Exists": "Exists(claim, (index, low, high)), which is over integers",
    "Independent": "Independent(term, (index, low, high))",
    **{kind: f"{kind}(a, b), or {kind}(term, (index, low, high))" for kind in ("Max", "Min")},
}
MEANT = {
    "E": "E(x) may be a mean, which is E[x], or a product with Euler's number, which is E*(x)",
    "P": "a probability is Pr(event)",
    "Past": "Past(t) stands after a bar, as in E[x | Past(t)]",
    **{law: f"a law stands after ~, as in X ~ {law}(...)" for law in probability.LAWS},
    **dict.fromkeys(["Matrix", "dot", "norm", "Norm", "inner", "transpose", "det"], NO_VECTORS),
    **dict.fromkeys(["trace", "Trace", "tr", "Transpose", "Inverse", "Determinant"], NO_VECTORS),
}
MEANS = {"E": probability.mean, "Var": probability.variance, "Pr": probability.chance}
NOT_GIVEN = (
    "after | only Past(t) can stand. For the mean given an event A, write E[x*Indicator(A)]/Pr(A). "
    "For the mean given Y, make Y a term of a sequence, up to which Past(t) has seen",
    "here | could mean `given`, or join two events. Write Pr(And(A, B))/Pr(B) for A given B, "
    "Pr(Or(A, B)) for either, and Pr(And(A, B)) for both",
)


def _folded(op: str) -> Callable[..., Term]:
    return lambda *args: reduce(partial(Term, op), args)


NUMERIC: dict[str, tuple[Collection[int], Callable[..., Term]]] = {
    **{name: ([1], partial(Term, name)) for name in _PLAIN},
    **{name: ([2], partial(constructs.compared, name.lower())) for name in COMPARISONS},
    **{name: ([1], meaning) for name, meaning in constructs.ABBREVIATIONS.items()},
    **{name: (_MANY, _folded(name.lower())) for name in EXTREMES},
    "Abs": ([1], abs),
    "ln": ([1], log),
    "log": ([1, 2], lambda x, *base: log(x) / log(*base) if base else log(x)),
    "binomial": ([2], partial(Term, "binomial")),
    "Cov": ([2], probability.covariance),
    "Pow": ([2], partial(Term, "pow")),
    "Rational": ([1, 2], _folded("div")),
}
LOGICAL: dict[str, tuple[Collection[int], Callable[..., Term]]] = {
    "And": (_MANY, partial(Term, "and")),
    "Or": (_MANY, partial(Term, "or")),
    "Not": ([1], partial(Term, "not")),
    "Implies": ([2], partial(Term, "implies")),
    "Indicator": ([1], partial(Term, "indicator")),
    "AlmostSurely": ([1], probability.almost_surely),
}
# A declaration cannot give these another meaning.
RESERVED = {*NUMERIC, *LOGICAL, *MEANS, *CONSTANTS, *constructs.RANGED, "Past", "oo"}
RESERVED -= {"gamma"}
