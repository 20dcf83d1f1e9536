"""The weights, as values for the symbols of the general theorems."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Integral
from typing import Any, NamedTuple

import sympy

from vcforget.derivations.general import V, a, t, u
from vcforget.derivations.repaired import definitions, finite_history, forgetting, other_weights
from vcforget.derivations.repaired.definitions import WEIGHT_CONDITIONS, T, largest
from vcforget.derivations.repaired.other_weights import Q, Z, rest
from vcforget.derivations.setting import RATE
from vcforget.derivations.symbols import alpha, i, n
from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.library.estimates import added, each
from vcforget.proofs import (
    INTEGER,
    Lemma,
    Proof,
    Step,
    Term,
    all_of,
    derive,
    exp,
    function,
    log,
    maximum,
    minimum,
    number,
    rules,
    series,
    sqrt,
    substitute,
    summable,
    variable,
    variables,
)
from vcforget.rederiving.reading import SUFFIX, Parameters, as_window, require_expression
from vcforget.rederiving.summands import at, either_side, estimate, lags_from, rounded
from vcforget.rederiving.sums import FIRST_TERMS, ZERO, Bounds, DivergenceError, Summing, one_by_one
from vcforget.syntax.matching import atoms, parts
from vcforget.syntax.subscripts import refuse_false_sequences
from vcforget.syntax.sympy_bridge import UntranslatableError, as_expression, as_term, product
from vcforget.tactics import polynomials, screening

MAX_SAMPLES, MAX_ADDED = 10**15, 20_000  # in all, and where each weight has to be added
_NAMED = '"exponential", "finite", "window"'
_FIRST_LAGS = 20  # at which weights with parameters are tried


class Unscaled(NamedTuple):
    weight: Term  # at any lag
    peak: Term  # which is proposed as a bound on it
    total: Term
    low: Term  # a proved bound on the total


@dataclass(frozen=True)
class Weights:
    values: dict[Term, Term]  # for a, V and t, and for n if the cutoff is not free
    given: Sequence[Term]
    conditions: Step  # that they meet the hypotheses of the general theorems
    unscaled: Unscaled | None = None

    def largest(self) -> tuple[Term, Lemma]:
        """A bound on every weight, and why it is one."""
        if largest in self.values:
            return self.values[largest], self.conditions
        assert self.unscaled is not None
        weight, peak, whole, low = self.unscaled
        most = _tidied(peak / low)

        def argument(p: Proof) -> Lemma:
            x, y, z, w = variables("x y z w")
            share = p.lemma(x / y <= z / w, given=[0 <= x, x <= z, 0 < w, w <= y])
            p.use(self.conditions.at({n: 0}))
            q = p.supposing(i >= 0)
            known = q.have((0 <= weight) & (weight <= peak))
            divided = q.use(share.at(x=weight, y=whole, z=peak, w=low), by=known)
            return q.calc(self.values[a](i)).le(peak / low, by=divided).le(most)

        claim = substitute(definitions.BELOW_LARGEST, {a: self.values[a], largest: most})
        step = Step("your.largest", "Your largest weight", "proved", self.given, claim, argument)
        if step.ok:
            return most, step
        return sqrt(self.values[V]), other_weights.below_root.at(self.values)


@dataclass(frozen=True)
class Own:
    """A user's weights before they are scaled, and how many there are."""

    weight: Term
    length: Term | None


def read_weights(choice: Any, samples: Any, parameters: Parameters) -> Own | Weights:
    if isinstance(choice, str) and choice in ("exponential", "finite", "window"):
        if samples is not None:
            raise InputError("`samples` is for your own weights: pass it to the result's function")
        if choice == "window":
            even = Unscaled(number(1), number(1), T, T)
            return Weights(other_weights.WINDOW, [T >= 1], other_weights.window, even)
        if choice == "finite":
            return Weights(definitions.finite(), definitions.HISTORY, finite_history.conditions)
        return Weights(definitions.exponential(), RATE, forgetting.conditions)
    if type(choice) in (int, float) and samples is not None:  # equal weights
        choice = sympy.Number(choice)
    require_expression("weights", choice, _NAMED)
    if samples is None and (window := as_window(choice)) is not None:
        choice, samples = window
    length = None if samples is None else _length(samples, parameters)
    weight = parameters.read("weights", choice, {"i": i}, _NAMED)
    as_typed = {
        v: variable(s.name, v.sort) for v, s in parameters.symbols.items() if s.name.isidentifier()
    }
    refuse_false_sequences([series(substitute(weight, as_typed), i)])
    return Own(weight, length)


def _length(samples: Any, parameters: Parameters) -> Term:
    if isinstance(samples, sympy.Expr) and samples.free_symbols:
        length = parameters.read("samples", samples, {"i": i}, "a number", whole=True)
        if length.sort == INTEGER and i not in length.free:
            return length
    elif (
        isinstance(samples, Integral)
        and not isinstance(samples, bool)
        and 1 <= int(samples) <= MAX_SAMPLES
    ):
        return number(int(samples))
    raise InputError(
        f"samples must be a whole number in [1, {MAX_SAMPLES:.0e}], or symbols that make one, "
        f"not {samples!r}"
    )


def scaled(own: Own, given: Sequence[Term], parameters: Parameters) -> Weights:
    """Proved if one of the ways to bound their sums is confirmed, and otherwise assumed."""
    used = (own.weight + (0 if own.length is None else own.length) >= 0).free
    ranges = [p for p in given if {*p.free} <= {*used}]
    if alpha in used and not any(alpha in p.free for p in ranges):
        ranges += RATE
    if own.length is not None and own.length.free:
        ranges.append(own.length >= 1)
    trial = _Trial(own, ranges, parameters)
    trial.refuse_negative()
    try:
        for weights in trial.attempts():
            if weights.conditions.ok:
                return weights
    except DivergenceError as error:
        where = parameters.named(error.point)
        advice = f" at {where}: narrow that down with `given`" if where else ": give `samples`"
        raise InputError(f"the weights do not converge{advice}") from None
    except (UntranslatableError, RefusedError, TypeError) as error:
        reason = str(error).replace(SUFFIX, "")
        raise InputError(
            f"the weights do not converge, or no bound on their sum was found ({reason}): give "
            f"numbers for their parameters, and `samples` of at most {MAX_ADDED}"
        ) from None
    note = "These bounds on their sums were proposed, and the kernel could not confirm them."
    unchecked = replace(weights.conditions, expected="assumed", argument=None, note=note)
    return replace(weights, conditions=unchecked)


@dataclass(frozen=True)
class _Trial:
    own: Own
    ranges: Sequence[Term]
    parameters: Parameters

    def _points(self, about: Term) -> list[dict[Term, Fraction]]:
        named = all_of(*(v <= v for v in about.free if v is not i))
        tried = screening.points(self.ranges, named, 200)
        allowed = (p for p in tried if screening.truth(all_of(*self.ranges), p))
        if not (points := [*itertools.islice(allowed, 6)]):
            raise InputError("no values of the weights' parameters were found that `given` allows")
        return points

    def _where(self, point: dict[Term, Fraction]) -> str:
        return f", at {self.parameters.named({v: number(x) for v, x in point.items()})}" * bool(
            point
        )

    def refuse_negative(self) -> None:
        weight, length = self.own.weight, self.own.length
        for point in self._points(weight):
            lags = [*range(_FIRST_LAGS), *(lag for lag in lags_from(0) if lag < 10**4)]
            if length is not None:
                end = int(rational(substitute(length, point)) or 0)
                lags = [
                    *(lag for lag in (*lags, *range(FIRST_TERMS * (not point))) if lag < end),
                    end - 1,
                ]
            for lag in sorted({*lags}):
                holds = screening.truth(weight >= 0, {**point, i: Fraction(lag)})
                if holds is False or (holds is None and lag < _FIRST_LAGS):
                    raise InputError(
                        f"the weight at lag i = {lag} is negative or undefined{self._where(point)}"
                    )

    def attempts(self) -> Iterator[Weights]:
        weight, length = self.own.weight, self.own.length
        count = None if length is None else rational(length)
        can_add = count is not None and count <= MAX_ADDED and {*weight.free} <= {i}
        summing = Summing(self.ranges, length)
        if count is not None or (length is None and not summing.onwards(weight, ZERO).is_exact):
            weight = _without_long_powers(weight)
        if not can_add or (count or 0) > FIRST_TERMS:
            with suppress(*[UntranslatableError, RefusedError] * can_add):
                tail = summing.onwards(weight, n) if length is None else None
                yield self._stated(weight, summing.whole(weight), summing.whole(weight**2), tail)
        if can_add:  # the absolute value spares a proof that each weight is positive
            sums = [one_by_one(x, int(count or 0)) for x in (abs(weight), abs(weight) ** 2)]
            if one_by_one(weight, int(count or 0)).low is not sums[0].low:
                raise InputError("some of the weights are negative")
            yield self._stated(abs(weight), sums[0], sums[1], None)

    def _stated(self, weight: Term, whole: Bounds, squares: Bounds, tail: Bounds | None) -> Weights:
        length, low, high = self.own.length, whole.low, squares.high
        in_numbers = not (low + high).free and not (whole.is_exact and squares.is_exact and tail)
        if in_numbers:
            low, high = either_side(low)[0], either_side(high)[1]
        self._refuse_wrong_total(whole)
        factor = either_side(high / low**2)[1] if in_numbers else _tidied(high / low**2)
        own = {u: function(i, weight), Z: low, Q: high, V: factor}
        if tail is not None:
            own |= {rest: tail.high, t: _tidied(tail.high / low)}
            lemma, values = other_weights.any_endless, {a: other_weights.NORMALISED, V: V, t: t}
            clamped, given = at(weight, maximum(i, 0)), [*self.ranges, n >= 0]
        else:
            assert length is not None
            own[T] = length
            lemma, values = other_weights.any_window, {**other_weights.WINDOWED, V: V}
            clamped, given = at(weight, maximum(0, minimum(i, length - 1))), [*self.ranges]
        values = {v: substitute(x, own) for v, x in values.items()}
        total = added(weight, ZERO, length)

        def argument(p: Proof) -> list[Lemma]:
            known = [p.have(each(ZERO, length, weight >= 0))]
            known += [bounds.shown(p.supposing()) for bounds in (whole, squares, tail) if bounds]
            for bounds in (whole, squares):
                if length is None or not length.free:
                    break
                first = at(bounds.summand, 0) > 0  # a closed form may not show its sign
                is_bound = bounds.is_exact or bounds is squares  # of which `high` is used
                if is_bound and all(screening.truth(first, x) for x in self._points(first)):
                    term = rules.sum_term.at(F=function(i, bounds.summand), m=0, n=length - 1, k=0)
                    known.append(p.have(bounds.high > 0, by=[*known, p.use(term), p.have(first)]))
            apart = [0 < low, 0 < high, high / low**2 <= own[V]]
            apart += [low <= whole.low, squares.high <= high] * in_numbers
            apart += [] if tail is None else [tail.high / low <= own[t]]
            known += [p.have(claim, by=known[3:] * (claim in apart[:2])) for claim in apart]
            return [*known, p.use(lemma.at(own), by=known)]

        converges = [summable(weight, i)] * (length is None)
        claim = all_of(
            *converges, 0 < low, low <= total, total > 0, substitute(WEIGHT_CONDITIONS, values)
        )
        title = "Your weights meet the general conditions"
        step = Step("your.weights", title, "proved", given, claim, argument)
        return Weights(
            values, self.ranges, step, Unscaled(clamped, _peak(weight, length), total, low)
        )

    def _refuse_wrong_total(self, whole: Bounds) -> None:
        for point in self._points(whole.low):
            if screening.truth(whole.high > 0, point) is False or (not point and whole.low is ZERO):
                raise InputError(f"the weights are all 0{self._where(point)}")
            # SymPy sums a series outside its range of convergence too.
            first = added(whole.summand, ZERO, number(_FIRST_LAGS))
            if whole.end is None and screening.truth(first <= 2 * whole.high, point) is False:
                raise DivergenceError({v: number(x) for v, x in point.items()})


def _peak(weight: Term, length: Term | None) -> Term:
    """The first weight, unless a sample of the others shows a larger one."""
    first = _folded(at(weight, 0))
    if weight.free == (i,):
        end = (length is not None and rational(length)) or 10**6
        with suppress(RefusedError):
            most = max(
                estimate(at(weight, lag)) for lag in (*lags_from(0), int(end) - 1) if lag < end
            )
            return first if most <= estimate(first) else rounded(most * 21 / 20, up=True, digits=3)
    return first


def _tidied(x: Term) -> Term:
    """In factors, if that is shorter."""
    x = _folded(x)
    with suppress(UntranslatableError):
        polynomials.fraction(x)  # which refuses what is too large for SymPy
        return min(derive.simplified(x, whole=atoms(x)), x, key=lambda y: len(parts(y)))
    return x


def _folded(x: Term) -> Term:
    """Without the r**0 and the exp(0) that the first lag leaves."""
    if (value := as_expression(x)).is_Rational:
        return as_term(value)
    args = [*map(_folded, x.args)]
    if x.op == "add" and ZERO in args:
        return args[args[0] is ZERO]
    if x.op == "div" and args[1] is number(1):
        return args[0]
    return product(args) if x.op == "mul" else Term(x.op, *args) if args else x


def _without_long_powers(x: Term) -> Term:
    """0.99**i as exp(i·log 0.99), since the kernel would work out each power to its last digit."""
    if x.op == "pow" and i in x.args[1].free and (rational(x.args[0]) or 0) > 0:
        return exp(x.args[1] * log(x.args[0]))
    return Term(x.op, *map(_without_long_powers, x.args)) if x.args else x
