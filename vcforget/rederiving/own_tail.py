"""A user's tail inequality: assumed, tried on finite models, and solved for the deviation."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy

from vcforget.derivations.arrays import ROWS, A, k, picks, process
from vcforget.derivations.general import V, recent_sum, u, x
from vcforget.derivations.repaired.definitions import largest
from vcforget.derivations.repaired.other_weights import VARIANCE
from vcforget.derivations.symbols import i, n, w
from vcforget.errors import InputError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.models import FiniteModel
from vcforget.library.estimates import each
from vcforget.proofs import (
    Step,
    Term,
    Witness,
    derive,
    eq,
    exp,
    function,
    number,
    substitute,
    variable,
)
from vcforget.rederiving.reading import require_expression, translated
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError

level, variance = variable("ell"), variable("variance")
_NAMES = {"x": x, "V": V, "variance": variance, "largest": largest}
_CHANCE = picks.Pr(process(u) > x)
_MEANINGS = {
    V: recent_sum(u(i) ** 2) <= V,
    variance: VARIANCE <= variance,
    largest: each(number(0), n, abs(u(i)) <= largest),
}
_MOST_CASES = 4096
_TITLE = "Your tail inequality, for a weighted sum of independent losses"


def read_tail(choice: Any) -> Term:
    require_expression("tail", choice, '"hoeffding"')
    if odd := sorted({symbol.name for symbol in choice.free_symbols} - {*_NAMES}):
        raise InputError(f"tail may use only x and V, or also variance and largest, not {odd[0]}")
    return translated("tail", choice, _NAMES)


def _sizes(tail: Term) -> list[Term]:
    return [v for v in _MEANINGS if v is V or v in tail.free]


def premise(tail: Term) -> Step:
    """Refuted if some finite model breaks it, and otherwise assumed: no model can prove it."""
    given = [*ROWS, *(p for v in _sizes(tail) for p in (_MEANINGS[v], v > 0)), x > 0]
    if (witness := next(_counterexamples(tail), None)) is None:
        note = "It holds on the finite models that were tried, which is no proof."
        return Step("your.tail", _TITLE, "assumed", given, _CHANCE <= tail, note=note)
    return Step("your.tail", _TITLE, "refuted", given, _CHANCE <= tail, example=witness)


def _counterexamples(tail: Term) -> Iterator[Witness]:
    """Equal weights on a few samples, at each x just below a jump of the exact tail."""
    for lags, entries in itertools.product(range(1, 13), (2, 4, 10)):
        for wrong, most in itertools.product(
            range(1, entries if entries**lags <= _MOST_CASES else 0), range(lags)
        ):
            risk = Fraction(wrong, entries)
            chance = sum(
                math.comb(lags, m) * risk**m * (1 - risk) ** (lags - m) for m in range(most + 1)
            )
            point = {x: risk - Fraction(most, lags) - Fraction(1, 1000), V: Fraction(1, lags)}
            sizes = {variance: risk * (1 - risk) / lags, largest: Fraction(1, lags)}
            point |= {v: size for v, size in sizes.items() if v in tail.free}
            if point[x] > 0 and Evaluator().value(substitute(tail < chance, point), {}):
                array = {
                    k: function(i, entries - 1),
                    A: (0,) * wrong + (1,) * (entries - wrong),
                    w: 0,
                }
                yield Witness(
                    {**point, n: lags, u: function(i, Fraction(1, lags)), **array},
                    FiniteModel(((True, False),), ((1, 0),), horizon=0),
                    f"n equal weights, and mistakes with probability {risk}",
                    {"the probability": _CHANCE, "your bound": tail},
                )


@dataclass(frozen=True)
class Inverse:
    root: Term
    step: Step  # that the tail is at most exp(−ℓ) there


def inverse(tail: Term) -> Inverse | None:
    """The tail solved for x, if a closed form is found and proved."""
    if (equation := _as_parabola(tail)) is None:
        return None
    try:
        roots = derive.roots(equation, x)
    except UntranslatableError:
        return None
    typical = dict.fromkeys([*_MEANINGS, level], 1)
    for root in (r for r in roots if Evaluator().value(substitute(r > 0, typical), {})):
        claim = (root > 0) & (substitute(tail, {x: root}) <= exp(-level))
        given = [v > 0 for v in (*_sizes(tail), level)]
        if (step := Step("your.root", "Your tail, solved for x", "proved", given, claim)).ok:
            return Inverse(root, step)
    return None


def _as_parabola(tail: Term) -> Term | None:
    """tail = exp(−ℓ), perhaps in logarithms, if at most quadratic: SymPy may hang on more."""
    bridge = Bridge(positive=[*_NAMES.values(), level])
    unknown, e = bridge.to_sympy(x), bridge.to_sympy(tail)
    for left, right in ((sympy.expand_log(sympy.log(e), force=True), -level), (e, exp(-level))):
        top, _ = sympy.fraction(sympy.together(left - bridge.to_sympy(right)))
        if left.is_rational_function(unknown) and 0 < sympy.degree(top, unknown) <= 2:
            return eq(bridge.to_term(left), right)
    return None
