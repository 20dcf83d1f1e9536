"""The limits of size, past which a claim is refused before anything works on it."""

from functools import lru_cache

from vcforget.errors import InputError
from vcforget.kernel.enclosures import TooLargeError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.terms import Term

MAX_LENGTH = 2000  # characters
MAX_DEPTH, MAX_DIGITS, MAX_OPERATIONS = 60, 1000, 5000  # of text and SymPy objects
MAX_TERM_DEPTH, MAX_TERM_OPERATIONS = 150, 1_000_000  # a term has its definitions written out
_TWICE = ("cosh", "sinh", "abs")  # whose definitions mention their argument twice


@lru_cache(maxsize=2**16)
def _operations(t: Term) -> int:
    return 1 + sum(map(_operations, t.args)) * (2 if t.op in _TWICE else 1)


def past_limits(t: Term) -> str | None:
    """Why a term whose parts are within the limits of size is not, if it is not."""
    if _operations(t) > MAX_OPERATIONS:
        return f"written out, this has more than {MAX_OPERATIONS} operations"
    try:
        if t.op in ("pow", "factorial", "binomial") and not t.free:
            Evaluator().value(t, {})
    except TooLargeError as error:
        return f"this is too large: {error}"
    except RefusedError:
        pass  # perhaps undefined, which is for the verdict to say
    return None


def refuse_huge(t: Term) -> Term:
    """For a term built in Python. Depth comes first, since everything else recurses."""
    level = {t}
    for _ in range(MAX_TERM_DEPTH):
        if not (level := {arg for part in level for arg in part.args}):
            break
    else:
        raise InputError(f"a term may nest {MAX_TERM_DEPTH} operations deep; a + b + c is two")
    if _operations(t) > MAX_TERM_OPERATIONS:
        raise InputError(f"written out, a term may have {MAX_TERM_OPERATIONS:,} operations")
    return t
