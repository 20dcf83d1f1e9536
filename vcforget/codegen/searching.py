"""The search for forms of a term that lose fewer digits. It proposes, and proves nothing."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import permutations, product
from typing import Any

import numpy as np

from vcforget.codegen import algebra, rules
from vcforget.codegen.algebra import Quotient, TooLargeError
from vcforget.codegen.estimates import LOST, Estimates
from vcforget.codegen.forms import Form, Rule, open_parts, operations_in, part_at, size
from vcforget.codegen.operations import fused_inputs, operation
from vcforget.kernel.language import exp, maximum
from vcforget.kernel.sorts import fits
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import match

_FINE = 6  # roundings, within which a part is left alone
_TRIFLE = 0.1  # bits a point, a gain too small to be worth another round
_KEPT = 3  # forms of each part, each being the best somewhere
_MAX_MULTIPLE = 8  # of one exponent by another, for them to share a base
_MAX_UNKNOWNS = 8  # of a term, for them to be shifted or matched in every order
_BUDGET = 2500  # forms weighed in one round. It is counted, so load does not change the result


class Search:
    def __init__(self, original: Term, estimates: Estimates) -> None:
        self._estimates, self._left = estimates, 0
        self._found: dict[tuple[Term, int], list[Form]] = {}
        self._moves: dict[Term, list[tuple[Form, int]]] = {}
        self._passes: dict[Hashable, Form] = {}
        self._quotient = cache(partial(Quotient, is_negative=cache(estimates.is_negative)))
        self._largest = 4 * size(original) + 130
        self._start = self._everywhere(Form(original), rules.SPELLING)

    def rounds(self) -> Iterator[list[Form]]:
        """Candidates from longer and longer runs of rewritings, and then from the best so far."""
        best, idle = [self._start], 0
        for depth, onwards in ((1, False), (2, False), (3, False), (2, True), (3, True)):
            if onwards and idle >= 2:
                return
            self._left, found = _BUDGET, list[Form]()
            for start in best[:2] if onwards else [self._start]:
                found += [start.then(form) for form in self._candidates(start.term, depth)]
            before, best = self._lost(best), self._selected([*best, *found], 4 * _KEPT)
            idle = idle + 1 if self._lost(best) > before - _TRIFLE else 0
            finalists = [*best, *sorted(found, key=lambda form: self._bits(form).sum())[:20]]
            yield [self._everywhere(form, ()) for form in finalists]

    def _lost(self, forms: Sequence[Form]) -> float:
        return float(np.min([self._bits(form) for form in forms], axis=0).mean())

    def _forms(self, t: Term, depth: int) -> list[Form]:
        if (t, depth) not in self._found:
            self._found[t, depth] = [Form(t)]  # rewritings may lead back to it
            found = self._selected(self._candidates(t, depth), _KEPT)
            if self._left <= 0:  # unfinished, so a later round must look again
                del self._found[t, depth]
                return found
            self._found[t, depth] = found
        return self._found[t, depth]

    def _candidates(self, t: Term, depth: int) -> list[Form]:
        found = [Form(t)]
        if self._left <= 0 or self._is_fine(found[0]):
            return found
        for paths in filter(None, (fused_inputs(t), list(open_parts(t)))):
            for parts in product(*(self._forms(part_at(t, path), depth) for path in paths)):
                form = Form(t)
                for path, part in zip(paths, parts, strict=True):
                    form = form.then(part, path)
                found.append(form)
        for start in dict.fromkeys([found[0], *self._selected(found, 1)]):
            for move, cost in self._moves_from(start.term):
                if cost <= depth and not self._is_fine(found[-1]):
                    moved = start.then(move)
                    found += [moved.then(form) for form in self._forms(move.term, depth - cost)]
        self._left -= len(found)
        return found

    def _is_fine(self, form: Form) -> bool:
        within = self._estimates.roundings(form.term).max() <= _FINE + min(size(form.term) // 8, 4)
        return bool(within) and not self._estimates.invalid(form).any()

    def _bits(self, form: Form) -> Any:
        """The bits lost at each point, and a little for its length, which decides a tie."""
        roundings = self._estimates.roundings(form.term)
        lost = np.where(self._estimates.invalid(form), 2 * LOST, roundings)
        return np.log2(lost + _FINE / 2) + size(form.term) / 200

    def _selected(self, forms: Sequence[Form], most: int) -> list[Form]:
        """The best on the whole, and then those that add most where the others are poor."""
        distinct: dict[Term, Form] = {}
        for form in sorted(forms, key=lambda form: len(form.rewritings)):
            distinct.setdefault(form.term, form)
        forms = list(distinct.values())
        if len(forms) == 1:
            return forms
        bits = np.array([self._bits(form) for form in forms])
        chosen = [int(bits.sum(axis=1).argmin())]
        while len(chosen) < most:
            gains = np.maximum(bits[chosen].min(axis=0) - bits - 0.3, 0).sum(axis=1)
            if gains.max() < 2:
                break
            chosen.append(int(gains.argmax()))
        return [forms[place] for place in chosen]

    def _moves_from(self, t: Term) -> list[tuple[Form, int]]:
        """Each form that one move gives, and the depth that the move costs."""
        if t not in self._moves:
            found: dict[Term, tuple[Form, int]] = {}
            name, operands = operation(t)
            blameless = name in ("mul", "div", "neg", "sqrt") and t.op != "sub"
            if not blameless or any(map(self._estimates.out_of_range, operands)):
                self._left -= size(t) // 2
                by_cost = (self._simplified(Form(t)), self._rewritten(t), self._by_remainders(t))
                for form, cost in ((f, cost) for cost, forms in enumerate(by_cost) for f in forms):
                    possible = not self._estimates.invalid(form).all()
                    if form.term is not t and size(form.term) <= self._largest and possible:
                        found.setdefault(form.term, (form, cost))
            self._moves[t] = sorted(found.values(), key=lambda move: self._bits(move[0]).sum())
        return self._moves[t]

    def _rewritten(self, t: Term) -> Iterator[Form]:
        form, present = Form(t), operations_in(t)
        for rule in rules.SINGLE:
            if (rewriting := rule.applied(t)) is not None:
                yield self._everywhere(form.by(rewriting), rules.FOLLOWING)
        yield from map(form.by_algebra, algebra.regrouped(t))
        if t.op in ("add", "sub"):
            with suppress(TooLargeError):
                yield from map(form.by_algebra, self._quotient(t).collected())
        plain = self._everywhere(form, rules.HYPERBOLIC)
        bases = [partial(self._to_base, plain.term, s) for s in (1, -1)]
        opened = [
            self._everywhere(plain, (), to) for to in bases if "exp" in operations_in(plain.term)
        ]
        opened.append(self._everywhere(form, rules.FACTORS_APART))
        opened.append(self._everywhere(plain, rules.LOGARITHMS_APART))
        opened.append(self._everywhere(form, rules.LOGARITHMS_TOGETHER))
        exponents = [u.args[0] for u in algebra.unknowns(t) if u.op == "exp"]
        if 1 < len(exponents) <= _MAX_UNKNOWNS:
            shifted = self._everywhere(form, (), partial(self._shifted, exponents))
            shifted = self._simplified(shifted)[-1]
            if exp(reduce(maximum, exponents)) not in algebra.unknowns(shifted.term):
                yield shifted
        if not present.isdisjoint(("factorial", "binomial")):
            for rule in rules.PRODUCTS:
                with suppress(TooLargeError):
                    yield from self._among_factors(rule, t)
            apart = self._everywhere(form, (rules.BY_FACTORIALS, *rules.LOGARITHMS_APART))
            stirling = self._everywhere(apart, (), partial(self._once, rules.BY_STIRLING))
            opened.append(self._everywhere(stirling, rules.LOGARITHMS_APART))
        for each in opened:
            if each.term is not t:
                yield self._simplified(each)[-1]

    def _by_remainders(self, t: Term) -> Iterator[Form]:
        """With the leading terms of each exp or log split off, for them to cancel exactly."""
        if t.op in ("add", "sub") and self._estimates.cancels(t):
            plain = self._everywhere(Form(t), rules.HYPERBOLIC)
            for group in rules.LEADING_TERMS:
                yield self._simplified(self._in_unknowns(plain, group))[-1]

    def _simplified(self, form: Form) -> list[Form]:
        """Over a common denominator and factored, and again without the squares of roots."""
        found = [form]
        with suppress(TooLargeError):
            if algebra.is_arithmetic(form.term):
                quotient = self._quotient(form.term)
                found.append(form.by_algebra(quotient.factored))
                if any(unknown.op == "sqrt" for unknown in algebra.unknowns(form.term)):
                    expanded = form.by_algebra(quotient.expanded())
                    rootless = self._everywhere(expanded, (rules.SQUARED_ROOT,))
                    if any(r.rule for r in rootless.rewritings[len(expanded.rewritings) :]):
                        found.append(rootless.by_algebra(self._quotient(rootless.term).factored))
        return found

    def _everywhere(
        self, form: Form, group: tuple[Rule, ...], last: Callable[[Term], Form] = Form
    ) -> Form:
        """With each part tidied, rewritten until no rule of the group fits, and given to `last`."""
        key = (form.term, group, last)
        if key not in self._passes:
            own = Form(form.term)
            for path in open_parts(own.term):
                inner = self._everywhere(Form(part_at(own.term, path)), group, last)
                own = own.then(inner, path) if inner.rewritings else own
            own = own.by_algebra(algebra.tidied(own.term))
            if own.term.op in ("factorial", "exp") and group:  # so that equal ones look alike
                inner = min(
                    self._simplified(Form(own.term.args[0]))[1::-1], key=lambda f: size(f.term)
                )
                own = own.then(inner, (0,)) if fits(inner.term.sort, own.term.sort) else own
            if (changed := self._once(group, own.term)).rewritings:
                self._passes[key] = self._everywhere(own.then(changed), group, last)
            else:
                self._passes[key] = own.then(last(own.term))
        return form.then(self._passes[key])

    def _once(self, group: Sequence[Rule], t: Term) -> Form:
        for rewriting in filter(None, (rule.applied(t) for rule in group)):
            if self._estimates.failing(rewriting.conditions).mean() < 0.3:
                return Form(t).by(rewriting)
        return Form(t)

    def _in_unknowns(self, form: Form, group: Sequence[Rule]) -> Form:
        """With each unknown of a rational function rewritten once."""
        if not algebra.is_arithmetic(form.term):
            return form.then(self._once(group, form.term))
        for path in open_parts(form.term):
            form = form.then(self._in_unknowns(Form(part_at(form.term, path)), group), path)
        return form

    def _shifted(self, exponents: Sequence[Term], t: Term) -> Form:
        """An exponential with the largest of several taken out, to cancel as it does in softmax."""
        if t.op != "exp" or t.args[0] not in exponents:
            return Form(t)
        largest = reduce(maximum, exponents)
        split = Form(t).then(Form(t.args[0]).by_algebra(t.args[0] - largest + largest), (0,))
        return split.then(self._once([rules.EXP_OF_SUM], split.term))

    def _among_factors(self, rule: Rule, t: Term) -> Iterator[Form]:
        """With a rule applied to some factors of a product, wherever they stand in it."""
        wanted, found = algebra.unknowns(rule.old), algebra.unknowns(t)
        found = [unknown for unknown in found if unknown.op in {each.op for each in wanted}]
        for chosen in permutations(found[:_MAX_UNKNOWNS], len(wanted)):
            if [each.op for each in chosen] != [each.op for each in wanted]:
                continue
            if values := match(reduce(maximum, wanted), reduce(maximum, chosen), rule.old.free):
                part = substitute(rule.old, values)
                rest = self._quotient(t / part).factored
                if {*chosen}.isdisjoint(algebra.unknowns(rest)) and (step := rule.applied(part)):
                    yield Form(t).by_algebra(part * rest).then(Form(part).by(step), (0,))

    def _to_base(self, whole: Term, sign: int, t: Term) -> Form:
        """An exponential as a power of one that it shares with the others in `whole`."""
        with suppress(TooLargeError):
            if t.op == "exp" and t in (others := algebra.unknowns(whole)):
                own, unit = self._quotient(t.args[0]).multiple
                found = [self._quotient(u.args[0]).multiple for u in others if u.op == "exp"]
                numbers = [number for number, other in found if other is unit]
                shared = sign * Fraction(
                    math.gcd(*(number.numerator for number in numbers)),
                    math.lcm(*(number.denominator for number in numbers)),
                )
                if own and abs(own / shared) <= _MAX_MULTIPLE:
                    exponent = term(own / shared) * algebra.tidied(shared * unit)
                    regrouped = Form(t).then(Form(t.args[0]).by_algebra(exponent), (0,))
                    return regrouped.then(self._once([rules.POWER_OF_EXP], exp(exponent)))
        return Form(t)
