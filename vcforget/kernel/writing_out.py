"""An equal term with short sums and ranges written out, and what can be computed computed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import FALSE, TRUE, all_of, function, unfold
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, shape, term

Places = Mapping[Term, Any]  # the number that each bound variable stands for
ZERO, ONE = term(0), term(1)
MOST_WRITTEN = 128  # terms of one sum or range; a longer one stays as it is
_JOINS = {"sum": "add", "product": "mul", "largest": "max", "smallest": "min"}


class Writer(Evaluator):
    def __init__(self, max_terms: int = 20_000) -> None:
        super().__init__(max_terms=max_terms)
        self.written: dict[tuple[Any, ...], Term] = {}

    def write(self, t: Term, at: Places | None = None) -> Term:
        at = at or {}
        key = (t, *map(at.get, t.free))
        if key not in self.written:
            self.written[key] = self._write(t, at)
        return self.written[key]

    def _write(self, t: Term, at: Places) -> Term:
        match t.op, t.args:
            case (("variable" | "number"), _):
                return at[t] if type(at.get(t)) is Term else t
            case "lambda", [bound, body]:
                return function(bound, self.write(body, {**at, bound: None}))
            case "choose", [guard, yes, no] if (is_met := self.write(guard, at)) in (TRUE, FALSE):
                return self.write(yes if is_met is TRUE else no, at)
            case op, [f, low, high] if op in _JOINS:
                low, high = self.write(low, at), self.write(high, at)
                if low.op == high.op == "number" and -1 <= high.value - low.value < MOST_WRITTEN:
                    each = self.each(f, range(int(low.value), int(high.value) + 1), at)
                    if each or op in ("sum", "product"):
                        return self.joined(_JOINS[op], each or [ZERO if op == "sum" else ONE])
            case (("forall" | "exists"), [f]) if f.args[0].sort == INT:
                if (indices := self._short_range(unfold(t), at)) is not None:
                    return self.made(
                        "and" if t.op == "forall" else "or", *self.each(f, indices, at)
                    )
        return self.made(t.op, *(self.write(arg, at) for arg in t.args))

    def _short_range(self, claim: Term, at: Places) -> range | None:
        (f,) = claim.args if claim.op == "forall" else claim.args[0].args
        known = {v: Enclosure.of(n.value) for v, n in at.items() if type(n) is Term}
        try:
            indices = self._guarded(f, known)
        except RefusedError:
            return None
        return indices if indices.stop - indices.start <= MOST_WRITTEN else None

    def each(self, f: Term, numbers: range, at: Places) -> list[Term]:
        self._spend(len(numbers))
        return [self.write(f.args[1], {**at, f.args[0]: term(n)}) for n in numbers]

    def joined(self, op: str, parts: Iterable[Term]) -> Term:
        return reduce(lambda x, y: self.made(op, x, y), parts)

    def made(self, op: str, *args: Term) -> Term:
        """The operation on terms that are written out already."""
        match op, args:
            case "apply", [f, x]:
                return f(x)
            case "choose", [guard, yes, no] if guard in (TRUE, FALSE):
                return yes if guard is TRUE else no
            case (("add" | "sub"), [x, y]) if y is ZERO or (op, x) == ("add", ZERO):
                return x if y is ZERO else y
            case "mul", [x, y] if ZERO in args or ONE in args:
                return ZERO if ZERO in args else x if y is ONE else y
            case "eq", [x, y] if x is y:
                return TRUE
            case "and", _:
                return FALSE if FALSE in args else all_of(*args)
            case "implies", [p, q] if p is TRUE:
                return q
            case "implies", [p, q] if p is FALSE or q is TRUE or shape(p) == shape(q):
                return TRUE
            case (("forall" | "exists"), [f]) if f.args[1] is TRUE:
                return TRUE
        t = Term(op, *args)
        if not t.free and t.sort in (BOOL, INT, REAL):
            with suppress(RefusedError):
                return _as_term(self.value(t, {}), t)
        return t


def _as_term(value: Any, t: Term) -> Term:
    if t.sort == BOOL:
        return t if value is None else TRUE if value else FALSE
    return t if value.exact is None else term(value.exact)
