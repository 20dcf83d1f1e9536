"""A statement at given sizes, written out as one about a few unknown numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import all_of, forall, function, implies
from vcforget.kernel.terms import Term, subterms, term, variable
from vcforget.tactics import screening
from vcforget.tactics.sequences.indices import FOLDS, ranged

_MOST_TERMS = 400
LOOK_AHEAD = 12  # terms of an endless range that are tried before a proof is


def cut(t: Term, last: int) -> Term:
    """`t`, with each endless range ending a few terms after `last`."""
    if (parsed := ranged(t)) is not None and parsed[2] is None:
        i, low, _, body = parsed
        end = Term("max", low, last) + LOOK_AHEAD
        return forall(i, implies((low <= i) & (i <= end), cut(body, last)))
    return Term(t.op, *(cut(arg, last) for arg in t.args)) if t.args else t


def endless(*claims: Term) -> list[Term]:
    found = (t for claim in claims for t in subterms(claim))
    return [t for t in found if (parsed := ranged(t)) is not None and parsed[2] is None]


@dataclass
class Unrolling:
    """Writes out sums, products and ranges, with a variable for each term of a sequence."""

    last: int | None = None  # the index at which an endless range is cut, or None to leave it out
    steady: Mapping[Term, int] = field(default_factory=dict)  # from where a sequence is constant
    names: dict[tuple[Term, int], Term] = field(default_factory=dict)
    written: int = 0

    def __call__(self, t: Term) -> Term:
        if t.op == "apply":
            a, index = t.args[0], _whole(self(t.args[1]))
            name = f"{a.value}[{min(index, self.steady.get(a, index))}]"
            return self.names.setdefault((a, index), variable(name))
        if t.op in FOLDS:
            low, high = map(_whole, t.args[1:])
            if low > high + 1:
                raise RefusedError("a reversed range")
            join, empty = (Term.__add__, 0) if t.op == "sum" else (Term.__mul__, 1)
            return reduce(join, self._each(t.args[0], low, high) or [term(empty)])
        if (parsed := ranged(t)) is not None:
            i, first, end, body = parsed
            low = _whole(first)
            high = low - 1 if self.last is None else max(self.last, low)
            return all_of(*self._each(function(i, body), low, high if end is None else _whole(end)))
        if any(arg.op == "lambda" for arg in t.args):
            raise RefusedError("it cannot be written out")
        return Term(t.op, *map(self, t.args)) if t.args else t

    def _each(self, body: Term, low: int, high: int) -> list[Term]:
        self.written += max(high + 1 - low, 0)
        if self.written > _MOST_TERMS:
            raise RefusedError("too many terms to write out")
        return [self(body(index)) for index in range(low, high + 1)]


def _whole(t: Term) -> int:
    if t.free:
        raise RefusedError("an index is not known")
    return int(screening.evaluator(None, t).value(t, {}).integer())
