"""Which operations exist, and the sorts that each takes and gives."""

from typing import TypeAlias

from vcforget.kernel.errors import MalformedError

Sort: TypeAlias = "str | tuple[Sort, Sort]"  # a pair is a function: (argument, result)

REAL, INT, BOOL = "real", "integer", "proposition"
POINT = "point"  # a possible sample
LAW = "law"  # a probability distribution of points
MEMBER = "member"  # one function of a class, which is countable and not empty
PATH: Sort = (INT, POINT)  # one sample for each lag

_SEQUENCE: Sort = (INT, REAL)
_SIGNATURES: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    **dict.fromkeys(["e", "pi"], ((), REAL)),
    **dict.fromkeys(["neg", "abs", "exp", "log", "sqrt", "cosh", "sinh", "tanh"], ((REAL,), REAL)),
    **dict.fromkeys(["add", "sub", "mul", "div", "pow", "max", "min"], ((REAL, REAL), REAL)),
    **dict.fromkeys(["floor", "ceiling"], ((REAL,), INT)),
    **dict.fromkeys(["lt", "le", "gt", "ge", "eq", "ne"], ((REAL, REAL), BOOL)),
    "factorial": ((INT,), INT),
    "binomial": ((INT, INT), INT),
    "not": ((BOOL,), BOOL),
    "implies": ((BOOL, BOOL), BOOL),
    "indicator": ((BOOL,), INT),
    # F(low) + ... + F(high), and the limit of that as high grows, which exists if it is summable.
    "sum": ((_SEQUENCE, INT, INT), REAL),
    "series": ((_SEQUENCE, INT), REAL),
    "summable": ((_SEQUENCE, INT), BOOL),
    # The mean of F(path) when the points of the path are independent and point i has law laws(i).
    "expect": (((INT, LAW), (PATH, REAL)), REAL),
    "sup": (((MEMBER, REAL),), REAL),
    # How many vectors (F(w)(0), ..., F(w)(n - 1)) the members w give.
    "patterns": (((MEMBER, _SEQUENCE), INT), INT),
    # Whether some n points take all 2**n truth patterns under F(w) as w varies.
    "shatters": (((MEMBER, (POINT, BOOL)), INT), BOOL),
}
_KEEP_INTEGERS = ("neg", "abs", "add", "sub", "mul", "max", "min")


def fits(sort: Sort, wanted: Sort) -> bool:
    """Whether a term of one sort may stand where another is wanted."""
    if isinstance(sort, tuple) and isinstance(wanted, tuple):
        return sort[0] == wanted[0] and fits(sort[1], wanted[1])
    return sort == wanted or (sort, wanted) == (INT, REAL)


def result_sort(op: str, sorts: tuple[Sort, ...]) -> Sort:
    """The sort of an operation on arguments of these sorts."""
    if op in ("and", "or") and all(sort == BOOL for sort in sorts):
        return BOOL
    if op == "lambda" and len(sorts) == 2:
        return (sorts[0], sorts[1])
    if sorts and isinstance(function := sorts[0], tuple):
        if op == "apply" and len(sorts) == 2 and fits(sorts[1], function[0]):
            return function[1]
        if op in ("forall", "exists") and len(sorts) == 1 and function[1] == BOOL:
            return BOOL
    if op not in _SIGNATURES:
        raise MalformedError(f"{op} cannot take {sorts}")
    wanted, result = _SIGNATURES[op]
    if len(sorts) != len(wanted) or not all(map(fits, sorts, wanted)):
        raise MalformedError(f"{op} takes ({_names(wanted)}), not ({_names(sorts)})")
    return INT if op in _KEEP_INTEGERS and all(sort == INT for sort in sorts) else result


def _names(sorts: tuple[Sort, ...]) -> str:
    return ", ".join(map(str, sorts))
