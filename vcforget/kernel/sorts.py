"""Which operations exist, and the sorts that each takes and gives."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from vcforget.kernel.errors import MalformedError

Sort: TypeAlias = "str | Law | tuple[Sort, Sort]"  # a pair is a function: (argument, result)


@dataclass(frozen=True)
class Law:
    """The sort of a probability distribution."""

    of: Sort


REAL, INT, BOOL = "real", "integer", "proposition"
POINT = "point"  # a possible sample
MEMBER = "member"  # one function of a class, which is countable and not empty
PATH: Sort = (INT, POINT)  # one sample for each lag
CLASS: Sort = (MEMBER, (POINT, BOOL))
SEQUENCE: Sort = (INT, REAL)
CURVE: Sort = (REAL, REAL)

_SIGNATURES: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    **dict.fromkeys(["e", "pi"], ((), REAL)),
    **dict.fromkeys(["neg", "abs", "exp", "log", "sqrt", "cosh", "sinh", "tanh"], ((REAL,), REAL)),
    **dict.fromkeys(["add", "sub", "mul", "div", "pow", "max", "min"], ((REAL, REAL), REAL)),
    **dict.fromkeys(["floor", "ceiling"], ((REAL,), INT)),
    **dict.fromkeys(["lt", "le", "gt", "ge", "eq", "ne"], ((REAL, REAL), BOOL)),
    "normal_tail": ((REAL,), REAL),  # the chance that a standard normal variable is larger
    "factorial": ((INT,), INT),
    "binomial": ((INT, INT), INT),
    "not": ((BOOL,), BOOL),
    "implies": ((BOOL, BOOL), BOOL),
    "indicator": ((BOOL,), INT),
    # F(low) + ... + F(high), and the limit of that as high grows, which exists if it is summable.
    "sum": ((SEQUENCE, INT, INT), REAL),
    "series": ((SEQUENCE, INT), REAL),
    "summable": ((SEQUENCE, INT), BOOL),
    **dict.fromkeys(["product", "largest", "smallest"], ((SEQUENCE, INT, INT), REAL)),
    # Term n of the sequence that starts at the given value, and goes from x to step(i, x).
    "iterate": (((INT, CURVE), REAL, INT), REAL),
    "slope": ((CURVE, REAL), REAL),  # the derivative at a point
    "integral": ((CURVE, REAL, REAL), REAL),
    "uniform": ((INT,), Law(INT)),  # on 0, 1, ..., k
    "masses": ((SEQUENCE, INT), Law(INT)),  # on the same, with the chances F(0), ..., F(k)
    "sup": (((MEMBER, REAL),), REAL),
    # How many vectors (F(w)(0), ..., F(w)(n - 1)) the members w give.
    "patterns": (((MEMBER, SEQUENCE), INT), INT),
    # The most truth patterns that the members give on any n points.
    "growth": ((CLASS, INT), INT),
}
# That a function of a sample has a named law, with parameters of these sorts.
NAMED_LAWS: dict[str, tuple[Sort, ...]] = {
    **dict.fromkeys(["is_bernoulli", "is_poisson", "is_exponential"], (REAL,)),
    **dict.fromkeys(["is_uniform", "is_normal"], (REAL, REAL)),
    "is_binomial": (INT, REAL),
}
_KEEP_INTEGERS = ("neg", "abs", "add", "sub", "mul", "max", "min")


def fits(sort: Sort, wanted: Sort) -> bool:
    """Whether a term of one sort may stand where another is wanted."""
    if isinstance(sort, tuple) and isinstance(wanted, tuple):
        return sort[0] == wanted[0] and fits(sort[1], wanted[1])
    return sort == wanted or (sort, wanted) == (INT, REAL)


def with_points(sort: Sort, points: Sort) -> Sort:
    """The sort with `points` wherever it has POINT."""
    if isinstance(sort, tuple):
        return (with_points(sort[0], points), with_points(sort[1], points))
    if isinstance(sort, Law):
        return Law(with_points(sort.of, points))
    return points if sort == POINT else sort


@lru_cache(maxsize=2**12)
def result_sort(op: str, sorts: tuple[Sort, ...]) -> Sort:
    """The sort of an operation on arguments of these sorts."""
    match op, *sorts:
        case (("and" | "or"), *_) if all(sort == BOOL for sort in sorts):
            return BOOL
        case "lambda", argument, result:
            return (argument, result)
        case "apply", (wanted, result), argument if fits(argument, wanted):
            return result
        case (("forall" | "exists"), (_, "proposition")):
            return BOOL
        case "choose", "proposition", yes, no if fits(yes, no) or fits(no, yes):
            return no if fits(yes, no) else yes
        case "limit", body if fits(body, SEQUENCE) or fits(body, CURVE):  # at plus infinity
            return REAL
        case "independent", ("integer", Law(of=sort)):  # term i of the sequence has law i
            return Law((INT, sort))
    under_law = _under(sorts[0]) if sorts and isinstance(sorts[0], Law) else {}
    if op not in under_law and op not in _SIGNATURES:
        raise MalformedError(f"{op} cannot take ({_names(sorts)})")
    signature, result = under_law.get(op) or _SIGNATURES[op]
    if len(sorts) != len(signature) or not all(map(fits, sorts, signature)):
        raise MalformedError(f"{op} takes ({_names(signature)}), not ({_names(sorts)})")
    return INT if op in _KEEP_INTEGERS and all(sort == INT for sort in sorts) else result


def _under(law: Law) -> dict[str, tuple[tuple[Sort, ...], Sort]]:
    """The operations that take a law first, and then functions of its sample."""
    variate = (law.of, REAL)
    return {
        "expect": ((law, variate), REAL),
        "integrable": ((law, variate), BOOL),  # its mean is finite
        "are_independent": ((law, (INT, variate)), BOOL),  # mutually, for all integers
        "conditioned": ((law, (INT, (INT, variate)), INT, law.of), law),
        **{op: ((law, variate, *more), BOOL) for op, more in NAMED_LAWS.items()},
    }


def _names(sorts: tuple[Sort, ...]) -> str:
    return ", ".join(map(str, sorts))
