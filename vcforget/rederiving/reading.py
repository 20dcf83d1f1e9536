"""A user's SymPy expressions as terms, with the user's symbols kept apart from ours."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import sympy

from vcforget.derivations.symbols import alpha, h
from vcforget.errors import InputError
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, variable
from vcforget.syntax import sympy_symbols
from vcforget.syntax.declarations import listed
from vcforget.syntax.matching import replace
from vcforget.syntax.parser import parse
from vcforget.syntax.printing import as_text
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError, as_term

MAX_OPERATIONS = 100
SUFFIX = "_own"  # of the variable that stands for a user's symbol
_SHARED = {"alpha": alpha, "h": h}  # these two mean in a user's expression what they mean in ours


class Parameters:
    """The user's symbols. Each gets a variable that none of our theorems mentions."""

    def __init__(self) -> None:
        self.symbols: dict[Term, Any] = {}
        self._by_name: dict[str, Term] = {}

    def read(
        self,
        what: str,
        expression: Any,
        names: Mapping[str, Term],
        choices: str,
        *,
        whole: bool = False,
    ) -> Term:
        """Symbols in `names` are ours. The others are parameters, and integers if `whole`."""
        require_expression(what, expression, choices)
        for symbol in sorted(expression.free_symbols, key=str):
            if symbol.name not in names and symbol.name not in self._by_name:
                own = variable(symbol.name + SUFFIX, INT if whole or symbol.is_integer else REAL)
                v = self._by_name[symbol.name] = _SHARED.get(symbol.name, own)
                self.symbols[v] = symbol
        return translated(what, expression, {**self._by_name, **names})

    def named(self, point: Mapping[Term, Term]) -> str:
        return ", ".join(f"{self.symbols[v].name} = {as_text(x)}" for v, x in point.items())

    def ranges(self, given: Iterable[Any]) -> list[Term]:
        """What the symbols were declared to be, and what `given` says of them."""
        found: list[Term] = []
        for v, symbol in self.symbols.items():
            with suppress(InputError):  # a declaration that cannot be stated is not relied on
                found += [*sympy_symbols.assumed(symbol.name, symbol._assumptions_orig, v)]
        for value in listed(given):
            if value is not sympy.true:  # what SymPy makes of r > 0 for a positive r
                found += conjuncts(self._range(value))
        return found

    def _range(self, value: Any) -> Term:
        # Naming them as integers makes even E and pi variables. They get their sorts below.
        names = frozenset([*self._by_name, "h"])
        claim = as_term(value, names) if sympy_symbols.is_sympy(value) else parse(value, names)
        if claim.sort != BOOL:
            raise InputError(f"`given` lists relations such as 0 < r < 1, and {value} is not one")
        marks = {name: variable(f"?{name}", v.sort) for name, v in self._by_name.items()}
        try:
            for name, mark in marks.items():
                claim = replace(claim, variable(name, INT), mark)
        except MalformedError:
            raise InputError(f"{value} needs an integer where it has a real parameter") from None
        for name, mark in marks.items():
            claim = replace(claim, mark, self._by_name[name])
        return claim


def require_expression(what: str, expression: Any, choices: str) -> None:
    if not isinstance(expression, sympy.Expr):
        raise InputError(f"{what} must be {choices} or a SymPy expression, not {expression!r}")
    if not all(
        type(symbol) in (sympy.Symbol, sympy.Dummy)
        for symbol in sympy_symbols.symbols_of(expression)
    ):
        raise InputError(f"{what} may have only plain symbols")
    if expression.count_ops() > MAX_OPERATIONS:
        raise InputError(f"{what} may have {MAX_OPERATIONS} operations")


def translated(what: str, expression: Any, names: Mapping[str, Term]) -> Term:
    try:
        return Bridge().read(expression, names)
    except (UntranslatableError, MalformedError) as error:
        raise InputError(
            f"{what} may use arithmetic, powers, exp, log, Abs, Max, Min, and factorials of "
            f"integers: {error}"
        ) from None


def as_window(weight: Any) -> tuple[Any, Any] | None:
    """The weight inside a window and its length, for Max(0, T - i) or Piecewise((…, i < T), 0)."""
    lag = next((symbol for symbol in weight.free_symbols if symbol.name == "i"), None)
    for factor in sympy.Mul.make_args(weight) if lag is not None else ():
        part, exponent = factor.as_base_exp()
        if type(part) is sympy.Max and len(part.args) == 2 and 0 in part.args:
            inside = room = part.args[part.args[0] == 0]
            closed = False
        elif type(part) is sympy.Piecewise and part.args[1:] == ((0, sympy.true),):
            inside, condition = part.args[0]
            if not isinstance(condition, sympy.Lt | sympy.Le | sympy.Gt | sympy.Ge):
                continue
            room, closed = condition.gts - condition.lts, "=" in condition.rel_op
        else:
            continue
        slope = room.diff(lag)
        if exponent.is_positive and not slope.has(lag) and sympy.posify(slope)[0].is_negative:
            edge = sympy.cancel(-room.subs(lag, 0) / slope)
            if edge.is_number:
                edge = sympy.floor(edge) if closed else sympy.ceiling(edge)
            return weight.xreplace({part: inside}), edge + int(closed)
    return None
