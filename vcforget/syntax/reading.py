"""A claim and its hypotheses, each given as text or as a SymPy object, read as one statement."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.language import PI, E, all_of, conjuncts
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, subterms, variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax import sympy_objects
from vcforget.syntax.parser import parse, parse_number
from vcforget.syntax.printing import as_text

MAX_HYPOTHESES, MAX_VARIABLES = 50, 40
_EVALUATED = (
    "{} is already {}: Python or SymPy decided it while it was built, perhaps wrongly. "
    "Give it as text, or as Eq, Ne, Le and so on with evaluate=False"
)


@dataclass(frozen=True)
class Reading:
    statement: Statement
    integers: frozenset[str]
    typed: Mapping[Term, str]  # the claim and each hypothesis, in the user's words

    def proposition(self, value: Any) -> Term:
        return _proposition(value, self.integers)

    def number(self, value: Any) -> Term:
        if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
            value = sympy.Float(value) if isinstance(value, float) else sympy.Rational(value)
        if isinstance(value, sympy.Expr):
            sympy_objects.symbols_of(value)
            return sympy_objects.as_term(value, self.integers)
        return parse_number(value, self.integers)

    def __str__(self) -> str:
        variables, given = self.statement.variables, self.statement.given
        kinds = ((kind, [v for v in variables if v.sort == kind]) for kind in (REAL, INT))
        ranges = [f"{kind} {', '.join(map(as_text, some))}" for kind, some in kinds if some]
        text = as_text(self.statement.claim) + f", for {' and '.join(ranges)}" * bool(ranges)
        return text + f", given {'; '.join(map(as_text, given))}" * bool(given)

    def contradiction(self, culprits: Sequence[Term]) -> str:
        listed = "".join(f"\n  {self.typed[hypothesis]}" for hypothesis in culprits)
        several = "these hypotheses contradict each other"
        return f"{several if culprits[1:] else 'this hypothesis contradicts itself'}:{listed}"


def read(claim: Any, given: Any = (), integers: Any = ()) -> Reading:
    if isinstance(claim, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(_EVALUATED.format("the claim", claim))
    hypotheses = listed(given)
    if len(hypotheses) > MAX_HYPOTHESES:
        raise InputError(f"a claim may have {MAX_HYPOTHESES} hypotheses, not {len(hypotheses)}")
    symbols = _symbols([claim, *hypotheses])
    if symbols:  # SymPy turns x > 0 into True for a positive x, whose declaration is kept below
        hypotheses = [p for p in hypotheses if p is not sympy.true]
    if any(isinstance(p, str) for p in (claim, *hypotheses)):
        for name in {"E", "pi", "π"} & {symbol.name for symbol in symbols}:
            raise InputError(f"{name} is a symbol, and in text it would be a constant: rename it")
    whole = frozenset([*map(_name, listed(integers)), *(s.name for s in symbols if s.is_integer)])
    typed: dict[Term, str] = {}
    for symbol in symbols:
        v = variable(symbol.name, INT if symbol.name in whole else REAL)
        typed |= {p: f"{as_text(p)}, as it was declared" for p in sympy_objects.assumed(symbol, v)}
    typed |= {_proposition(p, whole): str(p).strip() for p in hypotheses}
    statement = Statement(tuple(typed), _proposition(claim, whole))
    _refuse_confusion(statement)
    return Reading(statement, whole, {**typed, statement.claim: str(claim).strip()})


def listed(values: Any) -> list[Any]:
    if values is None:
        return []
    is_one = isinstance(values, str | bytes | sympy.Basic) or not isinstance(values, Iterable)
    return [values] if is_one else [*values]


def _name(value: Any) -> str:
    name = value.name if isinstance(value, sympy.Symbol) else value
    if not isinstance(name, str) or not name.strip().isidentifier():
        raise InputError(f"`integers` lists names of variables, and {value!r} is not one")
    return name.strip()


def _symbols(values: Sequence[Any]) -> list[Any]:
    by_name: dict[str, Any] = {}
    for value in filter(sympy_objects.is_sympy, values):
        for symbol in sympy_objects.symbols_of(value):
            if by_name.setdefault(symbol.name, symbol) != symbol:
                raise InputError(f"two different symbols are named {symbol.name}")
    return list(by_name.values())


def _proposition(value: Any, integers: frozenset[str]) -> Term:
    if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(_EVALUATED.format("a hypothesis", value))
    if not sympy_objects.is_sympy(value):
        return parse(value, integers)
    sympy_objects.symbols_of(value)
    if (result := sympy_objects.as_term(value, integers)).sort != BOOL:
        raise InputError(f"{value} is a number, where a relation such as x <= 1 is needed")
    return result


def _refuse_confusion(statement: Statement) -> None:
    """Each of these has a meaning, and it is hardly ever the one that was meant."""
    if len(statement.variables) > MAX_VARIABLES:
        raise InputError(f"a claim may have {MAX_VARIABLES} variables")
    names = {v.value for v in statement.variables}
    for name in sorted(names):
        words = unicodedata.name(name, "").lower().split() if len(name) == 1 else []
        if words[:2] == ["greek", "small"] and words[-1] in names:
            raise InputError(f"{name} and {words[-1]} would be two variables: use one spelling")
    for part in conjuncts(all_of(*statement.given)):
        defines = part.op == "eq" and part.args[0] in (E, PI)
        if defines or (not part.free and {E, PI} & {*part.args}):
            name = "E" if E in part.args else "pi"
            raise InputError(f"{name} is a constant, and {as_text(part)} takes it for a variable")
    e, whole = variable("e"), all_of(*statement.given, statement.claim)
    raised = any(t.op == "pow" and t.args[0] is e and t.args[1].free for t in subterms(whole))
    if raised and not any(e in part.args for part in conjuncts(all_of(*statement.given))):
        raise InputError("e would be a variable: write exp(x) or E^x for Euler's number")
