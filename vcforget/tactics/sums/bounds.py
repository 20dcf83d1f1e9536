"""Bounds on a sum or a series. Each is proposed first, and proved only if it is of use."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.matching import atoms
from vcforget.tactics import neighbours, sum_lemmas
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.reals import ranges
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences.indices import Span, tidied
from vcforget.tactics.sequences.terms import by_size
from vcforget.tactics.sum_lemmas import for_each
from vcforget.tactics.sums import moves, potentials, series, summands
from vcforget.tactics.sums.potentials import Potential
from vcforget.tactics.sums.summands import Estimate, Prover

# How many first terms may be kept as they are: always, for a close bound, and if they are numbers.
_FEW, _SEVERAL, _MANY = (0, 1, 2), (5, 12), (40, 150)
_VERY_MANY = 10**9  # a partial sum that is itself to be estimated


@dataclass(frozen=True)
class Estimator:
    context: Context
    by: Prover
    loosely: bool  # whether the terms are first changed for simpler ones

    def bounds(self, atom: Term, side: str) -> Iterator[Estimate]:
        """Upper bounds for the side "le", and lower ones for "ge"."""
        body, low, *high = atom.args
        if side == "le" and not self._may_be_negative(body, low):
            yield from self._of_any_length(atom)
            if high and not self.loosely:
                yield from self._by_its_series(atom)
        if side == "ge" and not (high or self.loosely or self._may_be_negative(body, low)):
            yield from self._partial_sums(atom)
        if high and side == "le" and not self.loosely:
            yield from self._by_its_row(atom)
        if high:
            yield from self._over_its_range(atom, side)

    def _by_its_row(self, atom: Term) -> Iterator[Estimate]:
        """Some of the terms of a binomial expansion are at most all of them."""
        body, index = atom.args[0], atom.args[0].args[0]
        tops = (t.args[0] for t in atoms(body.args[1]) if t.op == "binomial" and t.args[1] is index)
        for row in (Term("sum", body, 0, top) for top in tops if index not in top.free):
            borders = moves.borders([Span.of(atom)])
            if (pieces := attempt(moves.cut, self.context, row, borders)) is not None:
                yield Estimate(atom, row, partial(by_size, self.context, atom <= row, [pieces]))

    def _range(self, body: Term, low: Term, *high: Term) -> tuple[Context, Term]:
        index = self.context.fresh(body.args[0], body, low, *high)
        return self.context.supposing(low <= index, *(index <= end for end in high)), index

    def _may_be_negative(self, body: Term, *ends: Term) -> bool:
        inside, index = self._range(body, *ends)
        return looks_false(inside, defined(body(index)) & (body(index) >= 0))

    def _kept(self, atom: Term) -> tuple[int, ...]:
        numbers = not (atom.args[0].free or atom.args[1].free)
        return _FEW + _SEVERAL * (not self.loosely) + _MANY * numbers

    def _potentials(self, body: Term, side: str, *ends: Term) -> Iterator[Potential]:
        inside, index = self._range(body, *ends)
        if not self.loosely:
            yield from potentials.potentials(inside, body(index), index, side)
            return
        for other in dict.fromkeys(potentials.simpler_terms(body(index), index, [*ends])):
            ordered = Term(side, body(index), other)
            if other != body(index) and not looks_false(inside, defined(other) & ordered):
                for found in potentials.potentials(inside, other, index, side):
                    yield Potential(found.value, partial(_after, ordered, found))

    def _of_any_length(self, atom: Term) -> Iterator[Estimate]:
        body, low, *_ = atom.args
        for kept in self._kept(atom):
            inside, index = self._range(body, start := tidied(low + kept))
            for found in self._potentials(body, "le", start):
                if not looks_false(inside, found.value(index) <= 0):
                    bound = -found.value(start)
                    bound = Term("sum", body, low, tidied(start - 1)) + bound if kept else bound
                    yield Estimate(atom, bound, partial(self._capped, atom, bound, found, start))

    def _capped(self, atom: Term, bound: Term, found: Potential, start: Term) -> Fact:
        context, (body, low, *high) = self.context, atom.args
        inside, index = self._range(body, start)
        last = high[0] if high else context.fresh(variable("last", INT), atom)
        rule = at(sum_lemmas.capped(), F=body, G=found.value, m=low, n=last, k=start)
        steps = [*found.proof(inside, self.by), self.by(inside, found.value(index) <= 0)]
        reasons = [rule, axiom("sum_empty", F=body, m=low, n=low - 1)]
        reasons.append(for_each(context, rule.given[-1], *steps, index=index))
        reasons.append(summands.termwise(context, rule.given[-2], self.by))
        if not high:
            whole = at(sum_lemmas.series_capped(), F=body, m=low, c=bound)
            reasons += [whole, for_each(context, whole.given[1], *reasons, index=last)]
            return context.conclude(whole.claim, *reasons)
        return context.conclude(atom <= bound, *reasons, self.by(context, low <= last + 1))

    def _by_its_series(self, atom: Term) -> Iterator[Estimate]:
        """The whole series, and that less the next term."""
        body, low, high = atom.args
        if any(a.op in ("pow", "exp", "factorial") for a in atoms(body.args[1])):
            with suppress(StuckError):
                whole = series.closed_form(self.context, Term("series", body, low))
                value = whole.claim.args[1].args[1]
                for bound, last in ((value, high), (value - body(high + 1), high + 1)):
                    yield Estimate(
                        atom, bound, partial(self._under_series, atom, bound, last, whole)
                    )

    def _under_series(self, atom: Term, bound: Term, last: Term, whole: Fact) -> Fact:
        body, low, high = atom.args
        rule = at(sum_lemmas.series_above(), F=body, m=low, n=last)
        signs = summands.termwise(self.context, rule.given[1], self.by)
        longer = axiom("sum_next", F=body, m=low, n=high)
        return self.context.conclude(atom <= bound, whole, rule, signs, longer)

    def _partial_sums(self, atom: Term) -> Iterator[Estimate]:
        body, low = atom.args
        for kept in (*self._kept(atom), _VERY_MANY):
            rule = at(sum_lemmas.series_above(), F=body, m=low, n=tidied(low + kept - 1))
            yield Estimate(
                atom, rule.claim.args[1], partial(summands.applied, self.context, rule, self.by)
            )

    def _over_its_range(self, atom: Term, side: str) -> Iterator[Estimate]:
        body, low, high = atom.args
        for kept in self._kept(atom):
            if not ranges.follows(self.context, (start := tidied(low + kept)) <= high + 1):
                return
            for found in self._potentials(body, side, start, high):
                bound = neighbours.tidy(found.value(high + 1) - found.value(start))[0]
                bound = Term("sum", body, low, tidied(start - 1)) + bound if kept else bound
                claim = Term(side, atom, bound)
                yield Estimate(atom, bound, partial(self._telescoped, claim, found, start))

    def _telescoped(self, claim: Term, found: Potential, start: Term) -> Fact:
        context, (body, low, high) = self.context, claim.args[0].args
        inside, index = self._range(body, start, high)
        rule = sum_lemmas.telescoping[claim.op](F=body, G=found.value, m=start, n=high)
        steps = for_each(context, rule.given[1], *found.proof(inside, self.by), index=index)
        parts = sum_lemmas.split["sum"](F=body, k=low, m=start, n=high)
        empty = axiom("sum_empty", F=body, m=low, n=low - 1)
        return context.conclude(
            claim, rule, steps, parts, empty, *neighbours.tidy(rule.claim.args[1])[1]
        )


def _after(ordered: Term, found: Potential, context: Context, by: Prover) -> list[Fact]:
    return [by(context, ordered), *found.proof(context, by)]
