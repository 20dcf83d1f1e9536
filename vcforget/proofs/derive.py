"""Asking SymPy for a sum, a root, a minimum or a limit. The answer is only a proposal."""

from collections.abc import Iterable
from typing import Any

import sympy

from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.syntax.sympy_notation import Expression

_TYPICAL = sympy.Rational(1, 10)  # a rate or a probability, for choosing 2 - α over α - 2


class _Tidy(Bridge):
    """Takes every symbol as positive, and writes each factor so that it is typically positive."""

    def __init__(self, *terms: Term, whole: Iterable[Term] = ()) -> None:
        variables = [v for t in terms for v in t.free]
        super().__init__(positive=[*variables, *atoms(*terms), *whole], whole=whole)

    def to_sympy(self, t: Term) -> Expression:
        if t.op == "sum" and t not in self._whole:
            index, summand, low, high = map(self.to_sympy, (*t.args[0].args, *t.args[1:]))
            return sympy.summation(summand, (index, low, high))
        return super().to_sympy(t)

    def _quotient(self, e: Expression) -> Term:
        coefficient, rest = e.as_coeff_Mul()
        flipped = []
        for factor in rest.as_ordered_factors():
            base, exponent = factor.as_base_exp()
            if base.is_Add and exponent.is_Integer and _typical(base) < 0:
                coefficient, factor = coefficient * (-1) ** exponent, (-base) ** exponent
            flipped.append(factor)
        return self._product(coefficient, flipped)

    def tidied(self, e: Expression) -> Term:
        """Factored, and under one root if it is a product of roots."""
        factors = [f for f in e.as_ordered_factors() if f.free_symbols]
        if factors and all(f.is_Pow and f.exp.is_Rational and f.exp.q == 2 for f in factors):
            square = _factored(sympy.expand_log(e**2))
            root = Term("sqrt", self.to_term(square))
            return -root if e.could_extract_minus_sign() else root
        return self.to_term(_factored(e))


def _factored(e: Expression) -> Expression:
    """Factored around powers such as (1 - α)**n, which SymPy would turn into (-1)**n*(α - 1)**n."""
    e = sympy.powsimp(e, combine="exp")
    hidden = {power: sympy.Dummy() for power in e.atoms(sympy.Pow) if not power.exp.is_Integer}
    return sympy.factor(e.xreplace(hidden)).xreplace(
        {name: power for power, name in hidden.items()}
    )


def _typical(e: Expression) -> Any:
    return e.subs(
        {s: 3 if s.is_integer else _TYPICAL if s.name[0] != "~" else 30 for s in e.free_symbols}
    )


def simplified(t: Term, whole: Iterable[Term] = ()) -> Term:
    """`t` factored. The parts in `whole` are not taken apart."""
    bridge = _Tidy(t, whole=tuple(whole))
    return bridge.tidied(bridge.to_sympy(t))


def summed(series: Term) -> Term:
    """The closed form of a series, where SymPy believes that it converges."""
    body, low = series.args
    bridge = _Tidy(series)
    index, summand = map(bridge.to_sympy, body.args)
    start = bridge.to_sympy(low)
    shifted = sympy.expand_power_exp(summand.subs(index, index + start))
    constant, rest = sympy.expand_power_base(shifted).as_independent(index, as_Add=False)
    added = sympy.summation(sympy.powsimp(rest, combine="base"), (index, 0, sympy.oo))
    answer = sympy.piecewise_fold(constant * added)
    return bridge.tidied(answer.args[0].expr if answer.is_Piecewise else answer)


def roots(equation: Term, unknown: Term, whole: Iterable[Term] = ()) -> list[Term]:
    """The real solutions that SymPy offers, typically the largest first."""
    bridge = _Tidy(equation, whole=tuple(whole))
    left, right = map(bridge.to_sympy, equation.args)
    x = sympy.Dummy()
    found = sympy.solve(
        (left - right).subs(bridge.to_sympy(unknown), x), x, check=False, simplify=False
    )
    real = [e for e in found if not e.has(sympy.I)]
    if not real:
        raise UntranslatableError(f"SymPy found no real root of {left} = {right}")
    return [bridge.tidied(e) for e in sorted(real, key=_rank)]


def _rank(e: Expression) -> tuple[bool, Any]:
    return bool(e.as_coeff_Mul()[0] < 0), -sympy.re(_typical(e))


def slope(t: Term, x: Term, whole: Iterable[Term] = ()) -> Term:
    bridge = _Tidy(t, whole=tuple(whole))
    return bridge.to_term(sympy.diff(bridge.to_sympy(t), bridge.to_sympy(x)))


def limit_at_zero(t: Term, x: Term) -> Term:
    bridge = _Tidy(t)
    return bridge.tidied(sympy.limit(bridge.to_sympy(t), bridge.to_sympy(x), 0, "+"))


def expanded(t: Term, whole: Iterable[Term] = ()) -> Term:
    bridge = _Tidy(t, whole=tuple(whole))
    return bridge.to_term(sympy.expand(bridge.to_sympy(t)))
