"""The one back end: a term as Python that does its operations in the order written.

`sympy.lambdify` writes the code, from an unevaluated expression. It sees only names made here.
"""

import ast
import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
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
        return f"m.{name}({', '.join(operands)})"


class Program:
    """Call it with a library of functions, such as `ARRAYS`, and a value for each variable.

    It checks nothing. Without `fusing`, log(1 + x) and the like are computed as they are written.
    """

    def __init__(self, t: Term, variables: Sequence[Term], *, fusing: bool = True) -> None:
        self._fusing, self._steps = fusing, list[tuple[Any, Any]]()
        self._arguments = [sympy.Symbol(f"v{place}") for place in range(len(variables))]
        self._known: dict[Term, Any] = dict(zip(variables, self._arguments, strict=True))
        parts = computed(t, fusing=fusing)
        self.calls = {operation(part, fusing=fusing)[0] for part in parts}
        self.is_piecewise = t.op == "choose"
        self._name_long_and_shared(parts[:-1], whole=t)
        result = self._expression(t)
        self._function = sympy.lambdify(
            [sympy.Symbol("m"), *self._arguments],
            result,
            modules=[{}],
            printer=_Printer({"order": "none"}),
            cse=lambda _: (self._steps, result),
            use_imps=False,
            docstring_limit=0,
        )

    def __call__(self, library: Any, *values: Any) -> Any:
        return self._function(library, *values)

    def lines(
        self, names: Sequence[str], spelled: Callable[[ast.expr], ast.expr] = lambda node: node
    ) -> list[str]:
        """Its statements, with these identifiers for the variables and `m` for the library."""
        stem = "part"
        while any(name.startswith(stem) for name in names):
            stem += "_"
        new = {symbol.name: name for symbol, name in zip(self._arguments, names, strict=True)}
        new |= {symbol.name: f"{stem}{place}" for place, (symbol, _) in enumerate(self._steps, 1)}

        class Respelling(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                if isinstance(node, ast.Name):
                    return ast.Name(new.get(node.id, node.id))
                return self.generic_visit(spelled(node) if isinstance(node, ast.expr) else node)

        body = textwrap.dedent(inspect.getsource(self._function).split("\n", 1)[1])
        return ast.unparse(Respelling().visit(ast.parse(body))).splitlines()

    def _name_long_and_shared(self, parts: Sequence[Term], whole: Term) -> None:
        operations = {t: operation(t, fusing=self._fusing) for t in (*parts, whole)}
        uses = Counter(operand for _, operands in operations.values() for operand in operands)
        lengths: dict[Term, int] = {}
        for t in parts:
            name, operands = operations[t]
            own = 4 if name in (*ARITHMETIC, "variable", "number") else len(name) + 5
            lengths[t] = own + sum(lengths[operand] for operand in operands)
            if lengths[t] > _LONGEST or (uses[t] > 1 and t.free and lengths[t] > 11):
                self._steps.append((sympy.Symbol(f"p{len(self._steps)}"), self._expression(t)))
                self._known[t], lengths[t] = self._steps[-1][0], 5

    def _expression(self, t: Term) -> Any:
        if t in self._known:
            return self._known[t]
        name, operands = operation(t, fusing=self._fusing)
        if name == "number":
            return _number(rational(t) or Fraction())
        inner = [self._expression(operand) for operand in operands]
        if name not in ARITHMETIC:
            return sympy.Function(name)(*inner) if inner else sympy.Symbol(f"m.{name}")
        slots = [variable(f"slot{place}") for place in range(len(inner))]
        with sympy.evaluate(False):
            filled = dict(zip(map(as_sympy, slots), inner, strict=True))
            return as_sympy(Term(name, *slots)).xreplace(filled)


def _number(number: Fraction) -> Any:
    """As a symbol, since SymPy's printer moves the numbers in a product."""
    if number.denominator == 1 and abs(number) <= 2**53:
        return sympy.Symbol(f"({number})")
    return sympy.Symbol(f"m.ratio({number.numerator}, {number.denominator})")
