"""`expression`: the mathematics behind a generated function, in SymPy."""

import importlib
from typing import Any

from vcforget.codegen.generating import Generated
from vcforget.derivations.exports import FORMULAS
from vcforget.errors import InputError
from vcforget.kernel.terms import substitute, variable
from vcforget.syntax.sympy_bridge import as_expression


def expression(function: Any) -> Any:
    """A function of `vcforget.formulas` or of `generate` as it was derived, not as it is computed.

    Its Symbols have no assumptions, and are named as the function's arguments.
    """
    if isinstance(function, Generated):
        return as_expression(function.original)
    for formula in FORMULAS:
        module = importlib.import_module(f"vcforget.formulas.{formula.module}")
        twins = [
            getattr(module, name)
            for name in dir(module)
            if name.removesuffix("_mp") == formula.name
        ]
        if any(function is twin for twin in twins):
            names = {a.variable: variable(a.name, a.variable.sort) for a in formula.arguments}
            return as_expression(substitute(formula.original, names))
    shown = getattr(function, "__name__", repr(function)[:80])
    raise InputError(f"{shown} is not a function of vcforget.formulas, such as printed.kappa")
