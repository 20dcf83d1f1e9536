"""Means under named laws as integrals and sums, roughly, for floating point to compute."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction

import numpy as np

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import TRUE, choose, exp, integral, total
from vcforget.kernel.laws import LAWS, k
from vcforget.kernel.sorts import INT
from vcforget.kernel.spaces import Draws
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.kernel.writing_out import ONE, ZERO, Writer
from vcforget.syntax.matching import replace
from vcforget.syntax.probability import head
from vcforget.tactics.context import Budget
from vcforget.tactics.witnesses.floats import Floats
from vcforget.tactics.witnesses.uses import NamedLaw

_U = variable("(u)")
# A draw as a function of its parameters and of u between 0 and 1, and how likely each u is.
_STANDARD: dict[str, tuple[Callable[..., Term], Term]] = {
    "is_uniform": (lambda a, b: a + (b - a) * _U, ONE),
    "is_exponential": (lambda rate: 64 * _U**3 / rate, _U**2 * exp(-64 * _U**3)),
    "is_normal": (lambda mean, sd: mean + sd * (20 * _U - 10), exp(-((20 * _U - 10) ** 2) / 2)),
}
# The last value that is added up. A sum that is not short is too rough, and is left undefined.
_LAST: dict[str, Callable[..., Term]] = {
    "is_bernoulli": lambda _: ONE,
    "is_binomial": lambda n, _: choose(n < 48, n, -2),
    "is_poisson": lambda mean: choose(mean <= 10, 47, -2),
}


class Integrating(Writer):
    def __init__(self, laws: Mapping[Term, NamedLaw]) -> None:
        super().__init__()
        self.laws = laws

    def made(self, op: str, *args: Term) -> Term:
        if op in LAWS:
            return self.write(LAWS[op].allows(*args[2:]))
        if op in ("integrable", "are_independent"):
            return TRUE
        if op != "expect":
            return super().made(op, *args)
        z, body = args[1].args
        for x in dict.fromkeys(t for t in subterms(body) if t.args[1:] == (z,)):
            law = self.laws.get(x.args[0], self.laws.get(head(x)[0]))
            body = replace(body, x, ZERO) if law is None else _mean(body, x, *law)
        return body


def roughly(t: Term, draws: Draws) -> Fraction | None:
    """The value to four digits, for a reader."""
    floats = Floats({}, Budget(math.inf))
    with np.errstate(all="ignore"), suppress(RefusedError, ValueError, OverflowError):
        return Fraction(f"{floats(Integrating(draws.laws).write(t)).item():.4g}")
    return None


def _mean(body: Term, x: Term, op: str, given: tuple[Term, ...]) -> Term:
    if op in _STANDARD:
        u, (value, weight) = variable(f"u of {x}"), _STANDARD[op]
        drawn, weight = (substitute(t, {_U: u}) for t in (value(*given), weight))
        return integral(weight * replace(body, x, drawn), u, 0, 1) / integral(weight, u, 0, 1)
    n, law = variable(f"k of {x}", INT), LAWS[op]
    chance = substitute(law.chance, {k: n, **dict(zip(law.parameters, given, strict=True))})
    return total(chance * replace(body, x, n), n, 0, _LAST[op](*given))
