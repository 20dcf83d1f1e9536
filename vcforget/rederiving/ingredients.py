"""The weights and the count, each as values for the symbols of the general theorems."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from vcforget.derivations.general import N, V, a, t, u
from vcforget.derivations.repaired import finite, forgetting, other_weights
from vcforget.derivations.repaired.finite import T
from vcforget.derivations.repaired.other_weights import CONDITIONS, SCALED, Z, over_history
from vcforget.derivations.setting import RATE, VC_AT_MOST, alpha, growth, h, i, n
from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, function, log, maximum, minimum, series, total
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.proofs import derive
from vcforget.proofs.legacy import Step
from vcforget.rederiving.reading import read
from vcforget.syntax.printing import named_values
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import screening
from vcforget.tactics.lemmas import axiom, log_sign
from vcforget.tactics.proof import Proof

MAX_SAMPLES = 500  # of the user's own weights, each of which is added up exactly
_FIRST_LAGS = 20  # at which endless weights are tried
G = variable("G", INT)  # the size of a finite class


@dataclass(frozen=True)
class Weights:
    values: dict[Term, Term]  # for a, V and t, and for n if the cutoff is not free
    given: Sequence[Term]
    conditions: Step  # that they meet the hypotheses of the general theorems


def weights_from(choice: Any, samples: int | None, given: Sequence[Term]) -> Weights:
    if isinstance(choice, str) and choice in ("exponential", "finite", "window"):
        if samples is not None:
            raise InputError("`samples` is for your own weights: pass it to the result's function")
        if choice == "window":
            return Weights(other_weights.WINDOW, [T >= 1], other_weights.window)
        if choice == "finite":
            return Weights(finite.finite(), finite.HISTORY, finite.conditions)
        return Weights(forgetting.exponential(), RATE, forgetting.conditions)
    names = '"exponential", "finite", "window"'
    weight = read("weights", choice, {"i": i}, names, parameters=samples is None)
    return _endless(weight, given) if samples is None else _listed(weight, samples)


def _refuse_negative(weight: Term, lags: int, point: Mapping[Term, Fraction]) -> None:
    for lag in range(lags):
        if Evaluator().value(substitute(weight >= 0, {**point, i: lag}), {}) is not True:
            at = "".join(f", at {v.value} = {value}" for v, value in point.items())
            raise InputError(f"the weight at lag i = {lag} is negative or undefined{at}")


def _listed(weight: Term, samples: int) -> Weights:
    if type(samples) is not int or not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"samples must be a whole number in [1, {MAX_SAMPLES}], not {samples!r}")
    _refuse_negative(weight, samples, {})
    weight = substitute(weight, {i: maximum(0, minimum(i, samples - 1))})  # defined at every lag
    whole, squares = (substitute(over_history(f), {T: samples}) for f in (abs(weight), weight**2))
    try:
        enclosed = Evaluator().value(squares / whole**2, {}).high
    except RefusedError as error:
        raise InputError(f"the weights are all 0, or too large to add up ({error})") from None
    above = term(Fraction(math.floor(enclosed * 10**8).__index__() + 1, 10**8))
    own = {u: function(i, weight), Z: whole, T: term(samples), V: above}
    values = {v: substitute(value, own) for v, value in SCALED.items()} | {V: above}
    rule = other_weights.any_finite
    step = Step(
        "your.weights",
        "Your weights meet the general conditions",
        "proved",
        [],
        substitute(CONDITIONS, values),
        lambda p: p.use(rule(**{v.value: value for v, value in own.items()})),
    )
    return Weights(values, [], step)


def _endless(weight: Term, given: Sequence[Term]) -> Weights:
    ranges = [
        *(RATE if alpha in weight.free else ()),
        *(p for p in given if {*p.free} <= {*weight.free}),
    ]
    named = all_of(*(v <= v for v in weight.free if v != i))
    tried = (p for p in screening.points(ranges, named, 200) if screening.truth(all_of(*ranges), p))
    if not (examples := [*itertools.islice(tried, 6)]):
        raise InputError("no values of the weights' parameters were found that `given` allows")
    for point in examples:
        _refuse_negative(weight, _FIRST_LAGS, point)
    try:
        scale = derive.simplified(1 / derive.summed(series(weight, i)))
        sums = {V: series((weight * scale) ** 2, i), t: series(weight * scale, i, n)}
        closed = {v: derive.summed(whole) for v, whole in sums.items()}
    except (UntranslatableError, TypeError, ValueError):
        raise InputError(
            "the weights do not converge, or SymPy cannot sum them in elementary terms: "
            "give `samples` to use only the latest ones"
        ) from None

    first = total(weight * scale, i, 0, _FIRST_LAGS)
    for point in examples:  # SymPy sums a series outside its range of convergence too
        if screening.truth((first > 0) & (first < 2), point) is not True:
            at = named_values({v: term(value) for v, value in point.items()})
            raise InputError(f"the weights do not converge at {at}: narrow that down with `given`")

    def stated(summand: Term) -> Weights:
        values = {a: function(i, summand), **closed}
        title, claim = "Your weights meet the general conditions", substitute(CONDITIONS, values)
        return Weights(
            values,
            ranges,
            Step("your.weights", title, "proved", [*ranges, n >= 0], claim, lambda p: []),
        )

    if (checked := stated(weight * scale)).conditions.ok:
        return checked
    unchecked = stated(abs(weight * scale))
    note = "SymPy gave these sums, and the kernel could not confirm them."
    return replace(
        unchecked,
        conditions=replace(unchecked.conditions, expected="assumed", argument=None, note=note),
    )


@dataclass(frozen=True)
class Count:
    logarithm: Term  # of a bound on the growth function at N points
    given: Sequence[Term]
    reasons: Callable[[Proof, Term], list[Fact]]  # why growth(N) <= exp(logarithm), which is >= 1


def count_from(choice: Any) -> Count:
    if isinstance(choice, str) and choice == "sauer":
        return Count(
            forgetting.log_growth(N),
            [*VC_AT_MOST, h >= 1],
            lambda p, points: [p.use(forgetting.growth_by_dimension(N=points))],
        )
    is_finite = isinstance(choice, str) and choice == "finite"
    size = G if is_finite else read("count", choice, {"N": N}, '"sauer", "finite"', parameters=True)

    def reasons(p: Proof, points: Term) -> list[Fact]:
        there = substitute(size, {N: points})
        return [p.use(axiom("exp_log", x=there)), p.use(log_sign(x=there))]

    return Count(log(size), [growth(N) <= size, size >= 1], reasons)
