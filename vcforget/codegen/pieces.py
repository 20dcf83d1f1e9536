"""Choosing among forms by their measured errors, with different forms on different ranges."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from vcforget.codegen.estimates import LOST, Estimates
from vcforget.codegen.forms import Form, size
from vcforget.codegen.references import ulps
from vcforget.kernel.language import TRUE, all_of, choose
from vcforget.kernel.terms import Term, subterms
from vcforget.syntax.matching import atoms

_FREE = 3  # ulps, below which one form is as good as another
_SLOW = 2**14  # ulps, which is what a point on the slow path counts as at least
_WORTH = 6  # bits, over all the points, that a further piece must save
_MAX_DEPTH = 3
# Each is a double, so a variable is compared with it exactly. The earlier wins a tie.
_SIZES: tuple[int | Fraction, ...] = (1, Fraction(1, 2), 2, Fraction(1, 4), 4, 10, Fraction(1, 16))
_SIZES += (20, 50, 100, 170, 300, 700, Fraction(1, 1024), 1000, 10**4, 10**6, 10**9, 10**12, 10**15)
_CUTS = (0, *(sign * each for each in _SIZES for sign in (1, -1)))


@dataclass(frozen=True)
class Split:
    condition: Term
    yes: Form | Split
    no: Form | Split

    @property
    def term(self) -> Term:
        return choose(self.condition, self.yes.term, self.no.term)


def pieces(choice: Form | Split, *within: Term) -> Iterator[tuple[tuple[Term, ...], Form]]:
    """Each form, after the conditions under which it is used."""
    if isinstance(choice, Form):
        yield within, choice
    else:
        yield from pieces(choice.yes, *within, choice.condition)
        yield from pieces(choice.no, *within, ~choice.condition)


class Judge:
    def __init__(self, original: Term, estimates: Estimates, reference: Any) -> None:
        self._estimates, self._reference = estimates, reference
        self._guarded = set[Form]()
        exponents = [t.args[0] for t in subterms(original) if t.op == "exp" and t.free]
        pairs = list(combinations(original.free[:6], 2))
        quantities = dict.fromkeys([*original.free, *exponents])
        sides = [*((quantity, cut) for cut in _CUTS for quantity in quantities), *pairs]
        self._tests = [Term(op, *pair) for pair in sides for op in ("lt", "le")]
        self._tests += [abs(v) < cut for cut in _SIZES for v in original.free]
        self._tests += [abs(x * y) < 1 for x, y in pairs]

    def is_accurate(self, choice: Form | Split) -> bool:
        is_quick = not self._estimates.is_slow(choice.term).any()
        return is_quick and bool(self._errors(choice.term).max() <= _FREE + 0.5)

    def guard(self, form: Form) -> bool:
        """Use it only behind a test of its conditions. Whether that is possible, and new."""
        if is_new := form not in self._guarded and self._validity(form) is not TRUE:
            self._guarded.add(form)
        return is_new

    def best(self, forms: Sequence[Form]) -> Form | Split:
        """The first form, unless another is clearly better."""
        validities = {form: self._validity(form) for form in forms}
        usual = min((f for f in forms if validities[f] is TRUE), key=lambda f: self._bits(f).sum())
        choices: list[Form | Split] = [form for form in forms if form not in self._guarded]
        choices += [Split(test, f, usual) for f, test in validities.items() if test is not TRUE]
        bits = np.array([self._bits(choice) for choice in choices])
        lengths = np.array([size(choice.term) / 4 + 1 for choice in choices])
        lengths[0] = 0
        passing = np.array([self._estimates.value(test) for test in self._tests])

        def within(points: Any, depth: int) -> Form | Split:
            own, holds = bits[:, points], passing[:, points]
            whole = own.sum(axis=1) + lengths
            yes = holds @ own.T + lengths
            split = yes.min(axis=1) + (whole - yes + lengths).min(axis=1)
            test = int((split <= split.min() + 0.5).argmax())
            if depth == _MAX_DEPTH or split[test] > whole.min() - _WORTH * (1 + depth):
                return choices[int(whole.argmin())]
            sides = (within(points & (passing[test] == side), depth + 1) for side in (1, 0))
            return Split(self._tests[test], *sides)

        return within(np.ones(bits.shape[1], bool), 0)

    def _validity(self, form: Form) -> Term:
        """Those conditions of its rules that fail somewhere, if doubles can decide them exactly."""
        conditions = (p for rewriting in form.rewritings for p in rewriting.conditions)
        failing = [p for p in conditions if self._estimates.failing([p]).any()]
        is_plain = all(size(side) <= 3 and not atoms(side) for p in failing for side in p.args)
        return all_of(*failing) if is_plain else TRUE

    def _errors(self, t: Term) -> Any:
        return ulps(self._estimates.value(t), self._reference)

    def _bits(self, form: Form | Split) -> Any:
        """The bits lost at each point. A share of the bound stands in where rounding was lucky."""
        if isinstance(form, Split):
            holds = self._estimates.value(form.condition)
            return np.where(holds, self._bits(form.yes), self._bits(form.no))
        usual = np.where(
            abs(self._reference[0]) > 1e-280, self._estimates.roundings(form.term) / 4, 0
        )
        usual = np.maximum(usual, _SLOW * self._estimates.is_slow(form.term))
        errors = np.clip(np.maximum(self._errors(form.term), usual), _FREE, LOST)
        return np.where(self._estimates.invalid(form), 1e4, np.log2(errors / _FREE))
