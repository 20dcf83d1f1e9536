"""SymPy classes for the operations that SymPy lacks, so that any term can be handed to it.

They print as mathematics and respect bound variables. They simplify next to nothing.
"""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

import sympy
from sympy.logic.boolalg import Boolean
from sympy.printing.pretty.stringpict import prettyForm

from vcforget.kernel.sorts import NAMED_LAWS, Sort
from vcforget.syntax.forms import FORMS, MARK, SUM, call_form
from vcforget.syntax.letters import UNSPOKEN

Expression: TypeAlias = Any  # SymPy ships no type information
_Forms: TypeAlias = tuple[str, str, str]  # ASCII, Unicode and LaTeX, with @0, @1... for the parts


class SortedSymbol(sympy.Symbol):
    """A variable that is not a number: a sample, a classifier, a law, a function or a claim."""

    __slots__ = ("sort",)
    sort: Sort

    def __new__(cls, name: str, sort: Sort) -> Expression:
        self = sympy.Symbol.__xnew__(cls, name)
        self.sort = sort
        return self

    def _sympystr(self, printer: Any) -> str:
        return str(UNSPOKEN.get(self.name, self.name))

    def _latex(self, printer: Any) -> str:
        return str(printer._print_Symbol(sympy.Symbol(self._sympystr(printer))))

    def __getnewargs_ex__(self) -> tuple[tuple[str, Sort], dict[str, bool]]:
        return (self.name, self.sort), {}

    def _hashable_content(self) -> tuple[Any, ...]:
        return (*super()._hashable_content(), str(self.sort))


def untouched(kind: Expression, *args: Expression) -> Expression:
    """Even with evaluate=False, some constructors sort, merge or drop their arguments."""
    e = sympy.Basic.__new__(kind, *args)
    if kind in (sympy.Add, sympy.Mul, sympy.Sum, sympy.Product, sympy.Integral):
        e.is_commutative = True
    elif issubclass(kind, sympy.core.operations.LatticeOp):
        e._argset = frozenset(args)
    return e


class Operation(sympy.Basic):
    """The kernel's operation `op`, on the same arguments."""

    op: ClassVar[str]
    plain: ClassVar[str] = ""  # in ASCII, if that is not as in our own text

    def __new__(cls, *args: Expression) -> Expression:
        args = tuple(sympy.S(arg, strict=True) for arg in args)
        value = cls._at_once(*args)
        return sympy.Basic.__new__(cls, *args) if value is None else value

    @classmethod
    def _at_once(cls, *args: Expression) -> Expression | None:
        return None

    def _layout(self) -> tuple[_Forms, Sequence[Expression]]:
        are_functions = [type(arg) is MapsTo for arg in self.args]
        text, latex, own, bindings = FORMS.get(self.op) or call_form(self.op, are_functions)
        text, latex = (MARK.sub("", form) for form in (text, latex))
        # SymPy does not know how tightly these bind, so whatever may need brackets has them.
        for hole in (f"@{place}" for place, binding in enumerate(bindings) if binding > SUM):
            text = text.replace(hole, f"({hole})")
            latex = latex.replace(hole, rf"\left({hole}\right)")
        if own < SUM:
            text, latex = f"({text})", rf"\left({latex}\right)"
        return (self.plain or text.replace("↦", "->"), text, latex), self._parts()

    def _parts(self) -> list[Expression]:
        """A function among the arguments counts as two parts: its variable and its body."""
        return [x for a in self.args for x in (a.args if type(a) is MapsTo else [a])]

    def _pieces(self, form: int, printer: Any) -> list[Any]:
        forms, parts = self._layout()
        pieces = filter(None, re.split(r"(@\d+)", forms[form]))
        return [printer._print(parts[int(p[1:])]) if p[0] == "@" else p for p in pieces]

    def _sympystr(self, printer: Any) -> str:
        return "".join(self._pieces(0, printer))

    def _latex(self, printer: Any) -> str:
        return "".join(self._pieces(2, printer))

    def _pretty(self, printer: Any) -> Any:
        return prettyForm(*prettyForm.next(*self._pieces(int(printer._use_unicode), printer)))


class _Value(Operation, sympy.Expr):
    is_commutative = True
    is_number = False


class _Claim(Operation, Boolean):
    pass


class MapsTo(_Value):
    """A function. Unlike in `sympy.Lambda`, `subs` leaves its variable alone."""

    op = "lambda"

    @property
    def bound_symbols(self) -> list[Expression]:
        return [self.args[0]]

    @property
    def free_symbols(self) -> set[Expression]:
        return set(self.args[1].free_symbols - {self.args[0]})

    def _parts(self) -> list[Expression]:
        return [*self.args]

    def _eval_subs(self, old: Expression, new: Expression) -> Expression:
        bound, body = self.args
        if bound in old.free_symbols or not old.free_symbols <= body.free_symbols:
            return self
        name, taken = bound.name, {s.name for s in new.free_symbols | self.free_symbols}
        while name in taken:
            name += "'"
        if isinstance(bound, SortedSymbol):
            renamed = SortedSymbol(name, bound.sort)
        else:
            renamed = sympy.Symbol(name, **bound._assumptions_orig)
        return MapsTo(renamed, body._subs(bound, renamed)._subs(old, new))


class _Call(Operation):
    op = "apply"

    @classmethod
    def _at_once(cls, *args: Expression) -> Expression | None:
        function, argument = args
        if type(function) is MapsTo:
            return function.args[1].subs(function.args[0], argument)
        return function(argument) if isinstance(function, sympy.Lambda) else None

    def _layout(self) -> tuple[_Forms, Sequence[Expression]]:
        parts = list(self.args)
        while isinstance(parts[0], _Call):
            parts[:1] = parts[0].args
        listed = ", ".join(f"@{place}" for place in range(1, len(parts)))
        return (f"@0({listed})", f"@0({listed})", rf"@0{{\left({listed}\right)}}"), parts


class Apply(_Call, _Value):
    """A function at an argument. Substitute a `sympy.Lambda` for the function to evaluate it."""


class Holds(_Call, _Claim):
    """A predicate at an argument."""


class _Choice(Operation):
    op, plain = "choose", "(@1 if @0 else @2)"

    @classmethod
    def _at_once(cls, *args: Expression) -> Expression | None:
        return {sympy.true: args[1], sympy.false: args[2]}.get(args[0])


class Choose(_Choice, _Value):
    def _eval_derivative(self, x: Expression) -> Expression:
        """As for `Piecewise`, this is the derivative away from the jumps."""
        return Choose(self.args[0], *(branch.diff(x) for branch in self.args[1:]))


class ChooseClaim(_Choice, _Claim):
    pass


class Indicator(_Value):
    op, plain = "indicator", "Indicator(@0)"
    is_integer = is_nonnegative = True

    @classmethod
    def _at_once(cls, *args: Expression) -> Expression | None:
        return {sympy.true: sympy.S.One, sympy.false: sympy.S.Zero}.get(args[0])

    def _eval_derivative(self, x: Expression) -> Expression:
        return sympy.S.Zero  # away from its jumps


class NormalTail(_Value):
    """The chance that a standard normal variable is larger."""

    op = "normal_tail"

    def doit(self, **hints: Any) -> Expression:
        return sympy.erfc(self.args[0].doit(**hints) / sympy.sqrt(2)) / 2

    def _eval_derivative(self, x: Expression) -> Expression:
        return self.doit().diff(x)

    def _eval_evalf(self, precision: int) -> Expression:
        return self.doit()._eval_evalf(precision)


class Expectation(_Value):
    """The mean of a function under a law. That of an indicator is shown as a probability."""

    op = "expect"

    def _layout(self) -> tuple[_Forms, Sequence[Expression]]:
        law, sample, body = self._parts()
        name, symbol = "E", r"\mathbb{E}"
        if type(body) is Indicator:
            name, symbol, body = "Pr", r"\Pr", body.args[0]
        text = f"{name}[@1 ~ @0](@2)"
        return (text, text, symbol + r"_{@1 \sim @0}\left[@2\right]"), (law, sample, body)


def _inert(kind: type[Operation], op: str, plain: str = "", **assumptions: bool) -> Any:
    """The class of an operation that is only printed."""
    name = op.title().replace("_", "")
    fields = {"op": op, "plain": plain, "__module__": __name__, **assumptions}
    return globals().setdefault(name, type(name, (kind,), fields))  # where pickle looks


Iterate = _inert(_Value, "iterate")
_VALUES = [
    *(MapsTo, Apply, Choose, Indicator, NormalTail, Expectation, Iterate),
    _inert(_Value, "independent", "Independent(@0, @1)"),
    _inert(_Value, "uniform", "Uniform(0..@0)"),
    _inert(_Value, "masses", "Masses(@1, (@0, 0, @2))"),
    _inert(_Value, "conditioned"),
    _inert(_Value, "sup", "sup[@0](@1)"),
    _inert(_Value, "largest", "Max(@1, (@0, @2, @3))"),
    _inert(_Value, "smallest", "Min(@1, (@0, @2, @3))"),
    _inert(_Value, "growth", is_integer=True),
    _inert(_Value, "patterns", "patterns(@0 -> @1; @2)", is_integer=True),
]
_CLAIMS = [
    *(Holds, ChooseClaim),
    _inert(_Claim, "forall", "ForAll(@0, @1)"),
    _inert(_Claim, "exists", "Exists(@0, @1)"),
    _inert(_Claim, "summable", "Converges(@1, (@0, @2, oo))"),
    *(_inert(_Claim, op) for op in ("integrable", "are_independent", *NAMED_LAWS)),
]
VALUES, CLAIMS = ({kind.op: kind for kind in kinds} for kinds in (_VALUES, _CLAIMS))
