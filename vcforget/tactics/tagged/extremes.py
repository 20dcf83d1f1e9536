"""The ends of the range of a random term, by interval arithmetic. They are only proposals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vcforget.kernel.language import function, maximum
from vcforget.kernel.solver import small_power
from vcforget.kernel.terms import Term
from vcforget.tactics import linearity
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.tagged import clauses, grounding
from vcforget.tactics.tagged.applying import Applier
from vcforget.tactics.tagged.clauses import DOWN, UP
from vcforget.tactics.tagged.splitting import ONE, ZERO, minus, over, times
from vcforget.tactics.tagged.tidying import tidy

_INCREASING = ("exp", "log", "sqrt", "max", "min", "floor", "ceiling", "sinh", "tanh")
_A_LOOK = 0.3  # of the budget
_FOLDS = ("sum", "largest", "smallest")


@dataclass(frozen=True)
class Range:
    """An end has none of the `samples`."""

    context: Context
    samples: Sequence[Term]
    hops: int = 2  # through other random terms, as in X ≤ Y ≤ 1

    def is_fixed(self, t: Term) -> bool:
        return not any(v in self.samples for v in t.free)

    def holds(self, claim: Term) -> bool:
        return attempt(grounding.quickly, self.context, claim) is not None

    def stated(self, t: Term, way: int) -> Iterator[Term]:
        """The bounds that hypotheses give it, and lemmas if it is a random variable."""
        lemmas = clauses.from_lemmas(self.context, t) if t.op == "apply" else []
        for trigger in (*clauses.from_hypotheses(self.context, t), *lemmas):
            yield from (bound.term for bound in Applier().bounds(self.context, t, way, trigger))

    def end(self, t: Term, way: int) -> Term | None:
        if self.is_fixed(t):
            return t
        key = ("end", t, way, tuple(self.samples), self.hops)
        return self.context.remembered(key, lambda: [self._end(t, way)])[0]

    def _end(self, t: Term, way: int) -> Term | None:
        self.context.budget.spend(_A_LOOK)
        further = Range(self.context, self.samples, self.hops - 1)
        stated = [*self.stated(t, way)]
        found = [*filter(self.is_fixed, stated)]
        if not found and self.hops:
            found = [end for other in stated if (end := further.end(other, way)) is not None]
        if not found:
            return None if (end := self._by_form(t, way)) is None else tidy(end)
        best = found[0]
        for other in found[1:]:
            best = other if self.holds(other <= best if way == UP else other >= best) else best
        return best

    def of_mean(self, mean: Term, way: int) -> Term | None:
        z = self.context.fresh(mean.args[1].args[0], mean, *self.samples)
        return Range(self.context, [*self.samples, z]).end(mean.args[1](z), way)

    def size(self, t: Term) -> Term | None:
        if (low := self.end(t, DOWN)) is None or (high := self.end(t, UP)) is None:
            return None
        if (tidy(low + high) is ZERO and low is not high) or self.holds(low + high >= 0):
            return high
        if low is high:
            return minus(low) if self.holds(low <= 0) else abs(low)
        return minus(low) if self.holds(low + high <= 0) else maximum(minus(low), high)

    def _is_positive(self, t: Term) -> bool:
        return (low := self.end(t, DOWN)) is not None and self.holds(low >= 0)

    def _by_form(self, t: Term, way: int) -> Term | None:
        if t.op == "indicator":
            return ONE if way == UP else ZERO
        if t.op in ("mul", "div", "pow", "abs"):
            return self._of_product(t, way)
        if t.op in _FOLDS and self.is_fixed(t.args[1] + t.args[2]):
            i = self.context.fresh(t.args[0].args[0], t, *self.samples)
            inner = Range(self.context.supposing(*linearity.range_of(t, i)), self.samples)
            if (end := inner.end(t.args[0](i), way)) is None or (
                t.op != "sum" and i not in end.free
            ):
                return end
            return Term(t.op, function(i, end), *t.args[1:])
        if t.op == "expect":
            return self.of_mean(t, way)
        if t.op not in ("add", "sub", "neg", *_INCREASING):
            return None
        ways = {"sub": (way, -way), "neg": (-way,)}.get(t.op, (way, way))
        ends = [
            end for pair in zip(t.args, ways, strict=False) if (end := self.end(*pair)) is not None
        ]
        if len(ends) == len(t.args):
            return Term(t.op, *ends)
        if (t.op, way) in (("max", DOWN), ("min", UP)) and ends:
            return ends[0]
        return ZERO if (t.op, way) in (("exp", DOWN), ("sqrt", DOWN)) else None

    def _of_product(self, t: Term, way: int) -> Term | None:
        a, b, n = t.args[0], t.args[-1], small_power(t)
        if t.op == "abs" or (n is not None and n > 0 and n % 2 == 0 and not self._is_positive(a)):
            size = self.size(a) if way == UP else ZERO
            return None if size is None else size ** (n or 1)
        if t.op == "pow":
            end = None if n is None else self.end(a, way if n > 0 else -way)
            return None if end is None else end**b
        join = times if t.op == "mul" else over
        for constant, other in ((b, a), (a, b))[: 1 + (t.op == "mul")]:
            for sign in (1, -1) if self.is_fixed(constant) else ():
                if self.holds(sign * constant >= 0):
                    end = self.end(other, sign * way)
                    return None if end is None else join(end, constant)
        if self._is_positive(a) and self._is_positive(b):
            first, second = self.end(a, way), self.end(b, way if t.op == "mul" else -way)
        else:
            first, second = self.size(a), self.size(b) if t.op == "mul" else self.end(abs(b), DOWN)
            first = first if first is None or way == UP else minus(first)
        if first is None or second is None or (t.op == "div" and second is ZERO):
            return None
        return join(first, second)
