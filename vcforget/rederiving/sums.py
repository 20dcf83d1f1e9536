"""Bounds on the sum of a sequence, each with the lines that prove it.

A sequence is split into parts that telescope, that are powers, or that lie between two multiples
of such a part. Where that is not exact, the first terms are added up one by one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import pairwise

from vcforget.derivations.symbols import i
from vcforget.errors import InputError
from vcforget.kernel.evaluation import rational
from vcforget.library import estimates as lemmas
from vcforget.library import sum_split, symbols
from vcforget.library.estimates import added, each, within
from vcforget.proofs import (
    Lemma,
    Proof,
    Step,
    Term,
    all_of,
    derive,
    eq,
    function,
    log,
    ne,
    number,
    rules,
    substitute,
)
from vcforget.rederiving import summands
from vcforget.rederiving.summands import Power, Summand, at, either_side, estimate, rounded
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import screening

_BLOCK, FIRST_TERMS = 500, 1000
ZERO = number(0)


class DivergenceError(InputError):
    """The series diverges, perhaps only at this point."""

    def __init__(self, point: dict[Term, Term]) -> None:
        super().__init__("the weights do not converge")
        self.point = point


@dataclass(frozen=True)
class Bounds:
    """On the sum from `start` to just before `end`, or with no end."""

    summand: Term
    start: Term
    end: Term | None
    low: Term
    high: Term
    reasons: Callable[[Proof], list[Lemma]]

    @property
    def is_exact(self) -> bool:
        return self.low is self.high

    def shown(self, p: Proof) -> Lemma:
        claim = within(self.summand, self.start, self.end, self.low, self.high)
        return p.have(claim, by=self.reasons(p))


def one_by_one(summand: Term, count: int) -> Bounds:
    """The kernel evaluates only so many terms at once, so they are taken in blocks."""
    cuts = [*map(number, (*range(0, count, _BLOCK), count))]
    sums = [either_side(added(summand, *block), digits=12) for block in pairwise(cuts)]
    lows, highs = ([end.value for end in ends] for ends in zip(*sums, strict=True))

    def reasons(p: Proof) -> list[Lemma]:
        return [up_to(p, 0, len(sums))]

    def up_to(p: Proof, first: int, last: int) -> Lemma:
        low, high = (number(sum(ends[first:last])) for ends in (lows, highs))
        claim, middle = within(summand, cuts[first], cuts[last], low, high), (first + last) // 2
        if middle == first:
            return p.have(claim)
        inner = p.supposing()  # so that later lines are not offered every block
        split = sum_split.at(
            F=function(i, summand), m=cuts[first], k=cuts[middle] - 1, n=cuts[last] - 1
        )
        return p.have(
            claim, by=[up_to(inner, first, middle), up_to(inner, middle, last), inner.use(split)]
        )

    return Bounds(summand, ZERO, number(count), number(sum(lows)), number(sum(highs)), reasons)


@dataclass(frozen=True)
class Summing:
    """Sums up to one end, for parameters in these ranges."""

    ranges: Sequence[Term]
    end: Term | None = None

    def whole(self, summand: Term) -> Bounds:
        if (plain := self.onwards(summand, ZERO)).is_exact:
            return plain
        sequence = function(i, summand)
        if summand.free == (i,) and not (self.end is not None and self.end.free):
            first = one_by_one(summand, FIRST_TERMS)
        else:
            only = [
                rules.sum_next.at(F=sequence, m=0, n=-1),
                rules.sum_empty.at(F=sequence, m=0, n=-1),
            ]
            value = at(summand, 0)
            first = Bounds(summand, ZERO, number(1), value, value, lambda p: only)
        assert first.end is not None
        rest = self.onwards(summand, first.end)
        if self.end is None:
            split = rules.series_split.at(F=sequence, m=0, n=first.end - 1)
        else:
            split = sum_split.at(F=sequence, m=0, k=first.end - 1, n=self.end - 1)

        def reasons(p: Proof) -> list[Lemma]:
            return [first.shown(p), rest.shown(p), p.use(split)]

        return Bounds(
            summand, ZERO, self.end, first.low + rest.low, first.high + rest.high, reasons
        )

    def onwards(self, summand: Term, start: Term) -> Bounds:
        parts = [self._part(part, start) for part in summands.summands(summand)]
        return self._scaled(summand, number(1), number(1), reduce(self._joined, parts))

    def _joined(self, first: Bounds, second: Bounds) -> Bounds:
        summand, start = 1 * first.summand + second.summand, first.start
        F, G = (function(i, part.summand) for part in (first, second))

        def reasons(p: Proof) -> list[Lemma]:
            both = [first.shown(p), second.shown(p)]
            if self.end is None:
                return [*both, p.use(rules.series_linear.at(F=F, G=G, c=1, m=start))]
            whole, left, right = (added(t, start, self.end) for t in (summand, F(i), G(i)))
            return [*both, p.have(eq(whole, left + right))]

        return Bounds(
            summand, start, self.end, first.low + second.low, first.high + second.high, reasons
        )

    def _scaled(self, summand: Term, c: Term, d: Term, inner: Bounds) -> Bounds:
        """The summand lies between c and d times the one in `inner`."""
        if summand is inner.summand:
            return inner
        start, low, high = inner.start, inner.low, inner.high
        lemma = lemmas.series_compared if self.end is None else lemmas.sum_compared.at(n=self.end)
        F, G = function(i, summand), function(i, inner.summand)

        def reasons(p: Proof) -> list[Lemma]:
            known = [inner.shown(p), p.have(each(start, self.end, 0 <= summand))]
            if c is d:
                known.append(p.have(each(start, self.end, eq(summand, c * inner.summand))))
            return [p.use(lemma.at(F=F, G=G, c=c, d=d, m=start, low=low, high=high), by=known)]

        ends = (low, high) if c is d is number(1) else (c * low, d * high)
        return Bounds(summand, start, self.end, *ends, reasons)

    def _part(self, part: Summand, start: Term) -> Bounds:
        summand = part.whole
        if self.end is None and part.geometric:
            self._require(abs(part.ratio) < 1)
        if (whole := summands.antidifference(part)) is not None:
            return self._telescoped(part, whole, start)
        if not part.geometric and (found := summands.as_power(summand)) is not None:
            return self._scaled(summand, found[0], found[0], self._power(found[1], start))
        if not part.geometric and summand.free == (i,) and (power := summands.like_power(summand)):
            return self._compared(summand, self._power(power, start))
        if part.geometric:
            inner = self._part(Summand(number(1), part.geometric, ()), start)
            if part.plain.free == (i,):
                return self._compared(summand, inner, part.plain)
            return self._scaled(summand, ZERO, at(part.plain, 0), inner)
        if self.end is not None:
            raise UntranslatableError("no bound on their sum was found")
        closed = derive.summed(added(summand, start, None))
        return self._searched(summand, start, closed)

    def _searched(self, summand: Term, start: Term, value: Term) -> Bounds:
        """A closed form that is left to the search of `check`."""
        given = [*self.ranges, *([start >= 0] if start.free else [])]
        claim = within(summand, start, None, value, value)
        step = Step("your.series", "The sum of a series", "proved", given, claim)
        return Bounds(summand, start, None, value, value, lambda p: [p.use(step)])

    def _compared(self, summand: Term, inner: Bounds, ratio: Term | None = None) -> Bounds:
        """With the least and the greatest ratio that a sample of lags shows."""
        ratio = summand / inner.summand if ratio is None else ratio
        lags = summands.lags_from(int(rational(inner.start) or 0))
        seen = [estimate(at(ratio, lag)) for lag in lags]
        least = (
            ZERO
            if min(seen) * 1000 < max(seen)
            else rounded(min(seen) * 99 / 100, up=False, digits=3)
        )
        return self._scaled(
            summand, least, rounded(max(seen) * 101 / 100, up=True, digits=3), inner
        )

    def _telescoped(self, part: Summand, whole: Term, start: Term) -> Bounds:
        summand, F, G = part.whole, function(i, part.whole), function(i, whole)
        if self.end is None and not part.geometric:
            raise DivergenceError({})
        if self.end is None and part.others:
            return self._searched(summand, start, G(start))
        if part.geometric and self._failure(ne(part.ratio, 1)) is not None:
            raise UntranslatableError("their ratio may be 1, which `given` should exclude")

        def ratios(p: Proof) -> list[Lemma]:
            return [
                p.have(each(start, None, eq(at(f, i + 1), q * f)))
                for f, q in dict(part.geometric).items()
            ]

        def reasons(p: Proof) -> list[Lemma]:
            if self.end is not None:
                falls = p.have(each(start, None, eq(summand, G(i) - G(i + 1))), by=ratios(p))
                return [
                    p.use(
                        lemmas.telescoping.at(F=F, below=G, above=G, m=start, n=self.end), by=falls
                    )
                ]
            return [p.use(lemmas.geometric_series.at(F=F, q=part.ratio, m=start), by=ratios(p))]

        value = F(start) / (1 - part.ratio) if self.end is None else G(start) - G(self.end)
        return Bounds(summand, start, self.end, value, value, reasons)

    def _power(self, power: Power, start: Term) -> Bounds:
        values = {lemmas.b: power.offset, symbols.s: power.slope, lemmas.power: power.exponent}
        F, area = function(i, power.decay), substitute(lemmas.AREA, values)
        if self.end is None:
            self._require(power.exponent > 1)
            is_steep = self._failure(power.exponent >= 2) is None
            lemma = (lemmas.power_series if is_steep else _integral_test()).at(values, m=start)
            ends = area(start), area(start) + F(start)
            return Bounds(F(i), start, None, *ends, lambda p: [p.use(lemma)])
        if rational(power.exponent) == 1:
            area = function(i, -log(power.offset + power.slope * i) / power.slope)
        elif self._failure(ne(power.exponent, 1)) is not None:
            raise UntranslatableError("their power may be 1, or 1/2, which `given` should exclude")
        above, end = function(i, area(i) + F(i)), self.end

        def reasons(p: Proof) -> list[Lemma]:
            fall = area(i) - area(i + 1)
            why = [lemmas.power_step.at(values)] * (rational(power.exponent) != 1)
            steps = p.have(each(start, None, (F(i + 1) <= fall) & (fall <= F(i))), by=why)
            return [
                p.use(lemmas.telescoping.at(F=F, below=area, above=above, m=start, n=end), by=steps)
            ]

        return Bounds(F(i), start, end, area(start) - area(end), above(start) - above(end), reasons)

    def _failure(self, claim: Term) -> dict[Term, Term] | None:
        """A point in the ranges at which the claim is false, if one of a few is."""
        for point in screening.points(self.ranges, claim, 200):
            if (
                screening.truth(all_of(*self.ranges), point)
                and screening.truth(claim, point) is False
            ):
                return {v: number(x) for v, x in point.items() if v in claim.free}
        return None

    def _require(self, convergence: Term) -> None:
        if (point := self._failure(convergence)) is not None:
            raise DivergenceError(point)


@cache
def _integral_test() -> Step:
    return Step(
        "your.convergence",
        "The integral test for a power between 1 and 2",
        "assumed",
        [lemmas.b > 0, symbols.s > 0, lemmas.power > 1, symbols.m >= 0],
        lemmas.INTEGRAL_TEST,
        note="It is in every textbook, but the kernel can sum only tails that fall as fast as 1/n.",
    )
