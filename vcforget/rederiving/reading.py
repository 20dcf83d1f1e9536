"""A user's SymPy expression as a term."""

from collections.abc import Mapping
from typing import Any

import sympy

from vcforget.derivations.setting import alpha, h
from vcforget.errors import InputError
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError

MAX_OPERATIONS = 100
_TAKEN = {
    *"aAcGiJjkKLNnPsTtuVwxyZz",
    "delta",
    "eta",
    "sigma",
    "omega",
    "errs",
    "lags",
    "ghosts",
    "samples",
    "size",
}


def read(
    what: str, expression: Any, names: Mapping[str, Term], choices: str, *, parameters: bool
) -> Term:
    """Symbols are known by name. Any others are real parameters, if `parameters` are allowed."""
    if not isinstance(expression, sympy.Expr):
        raise InputError(f"{what} must be {choices} or a SymPy expression, not {expression!r}")
    if expression.count_ops() > MAX_OPERATIONS:
        raise InputError(f"{what} may have {MAX_OPERATIONS} operations")
    known = {"alpha": alpha, "h": h, **names} if parameters else dict(names)
    for name in sorted(symbol.name for symbol in expression.free_symbols):
        if name not in known:
            if not parameters:
                raise InputError(f"{what} may use only {' and '.join(names)} here, not {name}")
            if name in _TAKEN or not name.isidentifier():
                raise InputError(
                    f"{what} cannot have a parameter named {name!r}: choose another name"
                )
            known[name] = variable(name)
    try:
        return Bridge().read(expression, known)
    except (UntranslatableError, MalformedError) as error:
        raise InputError(
            f"{what} may use arithmetic, powers, exp, log, Abs, and factorials of integers: {error}"
        ) from None
