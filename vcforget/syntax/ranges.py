"""A ForAll whose range runs backwards, as (t, T, 1) does, says nothing and so would pass."""

from collections.abc import Iterator

from vcforget.errors import InputError
from vcforget.kernel.terms import Term, fresh
from vcforget.syntax.constructs import as_written, excluded
from vcforget.syntax.printing import as_text

Terms = tuple[Term, ...]


def guarded(t: Term, given: Terms, bound: Terms = ()) -> Iterator[tuple[Term, Terms, Terms]]:
    """Each part of a proposition, with what holds where it matters and what is bound around it."""
    yield t, given, bound
    if t.op == "forall":
        x = fresh(t.args[0].args[0], t, *given)
        yield from guarded(t.args[0](x), given, (*bound, x))
    elif t.op == "implies":
        yield from guarded(t.args[0], given, bound)
        yield from guarded(t.args[1], (*given, t.args[0]), bound)
    elif t.op in ("and", "or", "not"):
        for part in t.args:
            yield from guarded(part, given, bound)


def refuse_empty_ranges(t: Term, given: Terms) -> None:
    """`given` holds wherever the proposition `t` is asked about."""
    for part, guards, _ in guarded(t, given):
        match as_written(part):
            case "ForAll", [Term() as i, _, Term() as low, Term() as high]:
                if _falls(low, high, guards):
                    ends = as_text(low), as_text(high)
                    raise InputError(
                        f"the range of {i.value} is empty where {' > '.join(ends)}, so this ForAll "
                        f"says nothing. A range rises: write ({i.value}, {ends[1]}, {ends[0]})"
                    )


def _falls(low: Term, high: Term, given: tuple[Term, ...]) -> bool:
    """For T ≥ 1 the range from T to 1 has a value only at T = 1, which is as good as none."""
    rises = low < high if low.free else low <= high
    return excluded(rises, given) and not excluded(low > high, given)
