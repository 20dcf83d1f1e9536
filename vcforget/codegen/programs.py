"""The one back end: a term as Python that does its operations in the order written.

`sympy.lambdify` writes the code, from an unevaluated expression. It sees only names made here.
"""

import ast
import inspect
import textwrap
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy.printing.pycode import PythonCodePrinter

from vcforget.codegen.operations import ARITHMETIC, RELATIONS, computed, operation
from vcforget.kernel.evaluation import rational
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.sympy_bridge import as_sympy

_LONGEST = 48  # characters of a part, roughly, before it gets a line of its own


class _Printer(PythonCodePrinter):  # type: ignore[misc]
    def _print_Function(self, call: Any) -> str:
        name, operands = call.func.__name__, [self._print(arg) for arg in call.args]
        if name in RELATIONS:
            return f"(({operands[0]}) {RELATIONS[name]} ({operands[1]}))"
        if name == "where":  # a branch that no point takes is not computed
            operands[1:] = [f"lambda: {branch}" for branch in operands[1:]]
        return f"m.{name}({', '.join(operands)})"


class Program:
    """Call it with an arithmetic, such as `ROUNDED`, and one of its numbers for each variable.

    `safe` are sums that cannot cancel. Without `fusing`, log(1 + x) and the like are computed as
    they are written.
    """

    def __init__(
        self,
        t: Term,
        variables: Sequence[Term],
        safe: Collection[Term] = (),
        *,
        fusing: bool = True,
    ) -> None:
        self._safe = safe
        self._fusing, self._steps = fusing, list[tuple[Any, Any]]()
        self._arguments = [sympy.Symbol(f"v{place}") for place in range(len(variables))]
        self._known: dict[Term, Any] = dict(zip(variables, self._arguments, strict=True))
        self._name_long_and_shared(t)
        number = rational(t)
        result = self._expression(t) if number is None else _ratio(number)
        self._function = sympy.lambdify(
            [sympy.Symbol("m"), *self._arguments],
            result,
            modules=[{}],
            printer=_Printer({"order": "none"}),
            cse=lambda _: (self._steps, result),
            use_imps=False,
            docstring_limit=0,
        )

    def __call__(self, arithmetic: Any, *values: Any) -> Any:
        return self._function(arithmetic, *values)

    def code(self, name: str, names: Sequence[str], *, typed: bool = False) -> str:
        """Its definition, with these identifiers for the function and the variables."""
        stem, arithmetic = "part", "m"
        while any(each.startswith(stem) for each in names):
            stem += "_"
        while arithmetic in names:
            arithmetic += "_"
        new = {"m": arithmetic} | dict(zip(map(str, self._arguments), names, strict=True))
        new |= {symbol.name: f"{stem}{place}" for place, (symbol, _) in enumerate(self._steps, 1)}
        body = ast.parse(textwrap.dedent(inspect.getsource(self._function).split("\n", 1)[1]))
        for node in ast.walk(body):
            if isinstance(node, ast.Name):
                node.id = new[node.id]
        parameters = ", ".join(each + ": Any" * typed for each in (arithmetic, *names))
        head = f"def {name}({parameters}){' -> Any' * typed}:"
        *steps, last = body.body
        assert isinstance(last, ast.Return)
        lines = [*map(ast.unparse, steps), *f"return {_in_pieces(last.value)}".splitlines()]
        return "\n    ".join([head, *lines])

    def _name_long_and_shared(self, whole: Term) -> None:
        """Only among the parts that every point needs."""
        parts = computed(whole, fusing=self._fusing)
        operations = {t: operation(t, fusing=self._fusing) for t in parts}
        needed = {whole}
        for t in reversed(parts):
            name, operands = operations[t]
            if t in needed:
                needed.update(operands[:1] if name == "where" else operands)
        uses = Counter(operand for _, operands in operations.values() for operand in operands)
        lengths: dict[Term, int] = {}
        for t in parts[:-1]:
            name, operands = operations[t]
            own = 4 if name in (*ARITHMETIC, "variable", "number") else len(name) + 5
            lengths[t] = own + sum(lengths[operand] for operand in operands)
            is_shared = uses[t] > 1 and bool(t.free) and bool(operands)
            if t in needed and (lengths[t] > _LONGEST or is_shared):
                self._steps.append((sympy.Symbol(f"p{len(self._steps)}"), self._expression(t)))
                self._known[t], lengths[t] = self._steps[-1][0], 5

    def _expression(self, t: Term) -> Any:
        if t in self._known:
            return self._known[t]
        name, operands = operation(t, fusing=self._fusing)
        if name == "number":
            return _number(rational(t) or Fraction())
        inner = [self._expression(operand) for operand in operands]
        if name in (*ARITHMETIC, *RELATIONS) and None not in (
            numbers := [*map(rational, operands)]
        ):
            inner[0] = _ratio(numbers[0] or Fraction())  # or Python would do the arithmetic
        if t in self._safe:
            name = f"safe_{name}"
        if name not in ARITHMETIC:
            return sympy.Function(name)(*inner) if inner else sympy.Symbol(f"m.{name}")
        slots = [variable(f"slot{place}") for place in range(len(inner))]
        with sympy.evaluate(False):
            filled = dict(zip(map(as_sympy, slots), inner, strict=True))
            return as_sympy(Term(name, *slots)).xreplace(filled)


def _in_pieces(node: Any) -> str:
    """An expression, with each piece on a line of its own."""
    match node:
        case ast.Call(ast.Attribute(attr="where"), parts):
            lines = "".join(f"{_in_pieces(part)},\n" for part in parts)
            return f"{ast.unparse(node.func)}(\n{textwrap.indent(lines, '    ')})"
        case ast.Lambda(body=piece):
            return f"lambda: {_in_pieces(piece)}"
    return ast.unparse(node)


def _number(number: Fraction) -> Any:
    """As a symbol, since SymPy's printer moves the numbers in a product."""
    if number.denominator == 1 and abs(number) <= 2**53:
        return sympy.Symbol(f"({number})")
    return _ratio(number)


def _ratio(number: Fraction) -> Any:
    return sympy.Symbol(f"m.ratio({number.numerator}, {number.denominator})")
