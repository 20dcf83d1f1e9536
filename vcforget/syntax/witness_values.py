"""The value of one variable at a witness, as text and as a SymPy object."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term
from vcforget.syntax import tables
from vcforget.syntax.listed_sequences import INDEX, as_listed, is_sequence
from vcforget.syntax.printing import as_text
from vcforget.syntax.sympy_bridge import as_expression
from vcforget.syntax.sympy_notation import Apply, Expression, Iterate


def _braced(terms: Mapping[Any, Any], others: Any, shown: Callable[[Any], str]) -> str:
    rest = f"{'other' if terms else 'each'} i: {shown(others)}"
    return "{" + ", ".join([*(f"{index}: {shown(x)}" for index, x in terms.items()), rest]) + "}"


def value_as_text(value: Term) -> str:
    """A sequence with no listed term is a formula, and is shown as any function is."""
    terms, others = as_listed(value) if is_sequence(value) else ({}, value)
    return _braced(terms, others, as_text) if terms else as_text(value)


def named_values(point: Mapping[Term, Term]) -> str:
    return ", ".join(f"{as_text(v)} = {value_as_text(value)}" for v, value in point.items())


def _iterated(step: Expression, value: Expression, count: Expression) -> Expression:
    if not count.is_Integer or count < 0:
        return Iterate(step, value, count)
    for k in range(count):
        value = Apply(Apply(step, k), value).doit()
    return value


class SequenceValue(sympy.Lambda):  # type: ignore[misc]
    """`a[2]` and `a(2)` are its term at 2. It prints as {1: 1, 2: 1/2, other i: 0}."""

    __iter__ = None  # or Python would count from 0 for ever
    _iterable = False

    def __new__(cls, signature: Expression, body: Expression) -> Any:
        return sympy.Expr.__new__(cls, signature, body)  # Lambda would turn i ↦ i into another type

    def __call__(self, index: Any) -> Expression:
        return super().__call__(index).replace(Iterate, _iterated).doit()

    __getitem__ = __call__

    def _sympystr(self, printer: Any) -> str:
        terms, others = {}, self.expr
        if isinstance(others, sympy.Piecewise):
            pieces = [*others.args]
            while isinstance(pieces[0].cond, sympy.Eq):
                value, condition = pieces.pop(0)
                terms[condition.rhs] = value
            others = sympy.Piecewise(*pieces)
        return _braced(terms, others, printer._print)


def value_as_expression(value: Term) -> Expression:
    if not is_sequence(value):
        return as_expression(value)
    (terms, others), i = as_listed(value), as_expression(INDEX)
    pieces = [(as_expression(x), sympy.Eq(i, index)) for index, x in terms.items()]
    body = as_expression(others)
    body = sympy.Piecewise(*pieces, (body, True), evaluate=False) if pieces else body
    return SequenceValue(sympy.Tuple(i), body)


def random_values(space: Table | Draws | None, point: Mapping[Term, Term]) -> dict[str, Any]:
    """For a table, the chances as `Pr`, and each variable's values there. Else each one's law."""
    if isinstance(space, Table):
        columns = tables.columns(space, point).items()
        return {name: sympy.Tuple(*map(as_expression, column)) for name, column in columns}
    return {} if space is None else tables.laws(space)
