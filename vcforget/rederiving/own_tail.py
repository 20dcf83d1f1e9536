"""A user's tail inequality: assumed, tried on finite models, and solved for the deviation."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

import sympy

from vcforget.derivations.general import A, V, head, k, over_choices, u, x
from vcforget.derivations.repaired.ghosts import ROWS, process
from vcforget.derivations.setting import i, n, w
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import eq, exp, function, indicator
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.proofs.legacy import Step, assumption
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError

level = variable("ell")
_CHANCE = over_choices(indicator(process(u) > x))
_MOST_CASES = 4096
_TITLE = "Your tail inequality, for independent losses whose squared weights sum to at most V"


def premise(tail: Term) -> Step:
    """Refuted if some finite model breaks it, and otherwise assumed: no model can prove it."""
    given, claim = [*ROWS, head(u(i) ** 2) <= V, V > 0, x > 0], _CHANCE <= tail
    if (witness := next(_counterexamples(tail), None)) is None:
        note = "It holds on the finite models that were tried, which is no proof."
        return assumption("your.tail", _TITLE, given=given, claim=claim, note=note)
    return Step("your.tail", _TITLE, "refuted", given, claim, lambda p: witness)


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


def inverse(tail: Term) -> Step | None:
    """The step that the tail is at most exp(−ℓ) at a closed-form x, if one is found and proved."""
    if (equation := _as_parabola(tail)) is None:
        return None
    try:
        root = derive.roots(equation, x)[0]
    except UntranslatableError:
        return None
    claim = (root > 0) & (substitute(tail, {x: root}) <= exp(-level))
    step = Step(
        "your.root", "Your tail, solved for x", "proved", [V > 0, level > 0], claim, lambda p: []
    )
    return step if step.ok else None


def _as_parabola(tail: Term) -> Term | None:
    """tail = exp(−ℓ), perhaps in logarithms, if at most quadratic: SymPy may hang on more."""
    bridge = Bridge(positive=[x, V, level])
    unknown, e = bridge.to_sympy(x), bridge.to_sympy(tail)
    for left, right in ((sympy.expand_log(sympy.log(e), force=True), -level), (e, exp(-level))):
        top, _ = sympy.fraction(sympy.together(left - bridge.to_sympy(right)))
        if left.is_rational_function(unknown) and 0 < sympy.degree(top, unknown) <= 2:
            return eq(bridge.to_term(left), right)
    return None
