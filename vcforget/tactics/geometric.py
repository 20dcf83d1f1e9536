"""Series whose terms have a constant ratio, for which a proof need give no reason."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import sympy

from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import atoms
from vcforget.tactics import lemmas
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError

Discharge = Callable[[Context, Fact], Fact]  # proves the hypotheses of a rule
_BUDGET = 400
_ELEMENTARY = ("exp", "log", "pow", "sqrt", "e", "cosh", "sinh", "tanh", "factorial")


def values(context: Context, found: Sequence[Term], discharged: Discharge) -> list[Fact]:
    """For each series whose terms have a constant ratio, when it converges and to what."""
    shown = []
    for body, low in dict.fromkeys(a.args for a in found if _is_series(a)):
        if (step := ratio(body)) is not None:
            plain = [p for p in context.given if not any(map(_is_series, atoms(p)))]
            own = [p for p in plain if {*p.free} <= {*body.free, *low.free}]
            for given in (own, plain):
                if (fact := _value(body, low, step, tuple(given), discharged)) is not None:
                    shown.append(fact)
                    break
    return shown


@lru_cache(maxsize=256)
def _value(
    body: Term, low: Term, ratio: Term, given: tuple[Term, ...], discharged: Discharge
) -> Fact | None:
    """It has a budget of its own, so that no verdict depends on what is already in this cache."""
    rule = lemmas.axiom("geometric_series", F=body, m=low, q=ratio)
    try:
        return discharged(Context(given, Budget(_BUDGET)), rule)
    except (StuckError, OutOfBudgetError):
        return None


def _is_series(t: Term) -> bool:
    return t.op in ("series", "summable")


@lru_cache(maxsize=256)
def ratio(body: Term) -> Term | None:
    """The constant ratio of each term of a sequence to the one before, if SymPy finds one."""
    index, summand = body.args
    bridge = sympy_bridge.Bridge()
    if any(index in atom.free and atom.op not in _ELEMENTARY for atom in atoms(summand)):
        return None
    e, i = bridge.to_sympy(summand), bridge.to_sympy(index)
    found = sympy.S.One if e == 0 else sympy.powsimp(sympy.expand_power_exp(e.subs(i, i + 1) / e))
    found = sympy.factor(sympy.simplify(found)) if found.has(i) else found
    try:
        return None if found.has(i) else bridge.to_term(found)
    except sympy_bridge.UntranslatableError:
        return None
