"""A ForAll whose range runs backwards, as (t, T, 1) does, says nothing and so would pass."""

from contextlib import suppress

from vcforget.errors import InputError
from vcforget.kernel import solver
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.terms import Term, fresh
from vcforget.syntax.constructs import as_written
from vcforget.syntax.printing import as_text

_EFFORT = 100_000  # of z3


def refuse_empty_ranges(t: Term, given: tuple[Term, ...]) -> None:
    """`given` holds wherever the proposition `t` is asked about."""
    match as_written(t):
        case "ForAll", [Term() as i, _, Term() as low, Term() as high]:
            if _falls(low, high, given):
                ends = as_text(low), as_text(high)
                raise InputError(
                    f"the range of {i.value} is empty where {' > '.join(ends)}, so this ForAll "
                    f"says nothing. A range rises: write ({i.value}, {ends[1]}, {ends[0]})"
                )
    if t.op == "forall":
        refuse_empty_ranges(t.args[0](fresh(t.args[0].args[0], t, *given)), given)
    elif t.op == "implies":
        refuse_empty_ranges(t.args[0], given)
        refuse_empty_ranges(t.args[1], (*given, t.args[0]))
    elif t.op in ("and", "or", "not"):
        for part in t.args:
            refuse_empty_ranges(part, given)


def _falls(low: Term, high: Term, given: tuple[Term, ...]) -> bool:
    """For T ≥ 1 the range from T to 1 has a value only at T = 1, which is as good as none."""
    rises = low < high if low.free else low <= high
    return _excluded(rises, given) and not _excluded(low > high, given)


def _excluded(case: Term, given: tuple[Term, ...]) -> bool:
    with suppress(RefusedError):
        return solver.unsatisfiable((*given, case), _EFFORT, False)
    return False
