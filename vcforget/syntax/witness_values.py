"""The value of one variable at a witness, as text and as a SymPy object."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term
from vcforget.syntax import tables
from vcforget.syntax.declarations import signature
from vcforget.syntax.printing import as_text
from vcforget.syntax.sympy_bridge import as_expression
from vcforget.syntax.sympy_notation import Apply, Expression, Iterate


def _is_indexed(value: Term) -> bool:
    *arguments, _ = signature(value.sort)
    return value.op == "lambda" and {*arguments} == {INT}


def _braced(
    terms: Mapping[Any, Any], indices: Any, others: Any, shown: Callable[[Any], str]
) -> str:
    def at(parts: Any) -> str:
        return f"({', '.join(map(str, parts))})" if len(parts) > 1 else str(parts[0])

    rest = f"{'other' if terms else 'each'} {at(indices)}: {shown(others)}"
    return (
        "{" + ", ".join([*(f"{at(index)}: {shown(x)}" for index, x in terms.items()), rest]) + "}"
    )


def value_as_text(value: Term) -> str:
    """A sequence with no listed term is a formula, and is shown as any function is."""
    terms, others = tables.as_tabulated(value) if _is_indexed(value) else ({}, value)
    indices = [x.value for x in tables.arguments(value.sort)] if terms else []
    return _braced(terms, indices, others, as_text) if terms else as_text(value)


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

    def __call__(self, *indices: Any) -> Expression:
        return super().__call__(*indices).replace(Iterate, _iterated).doit()

    def __getitem__(self, index: Any) -> Expression:
        return self(*index) if isinstance(index, tuple) else self(index)

    def _sympystr(self, printer: Any) -> str:
        terms, others = {}, self.expr
        if isinstance(others, sympy.Piecewise):
            pieces = [*others.args]
            while {*map(type, cases := sympy.And.make_args(pieces[0].cond))} == {sympy.Eq}:
                at = {case.lhs: case.rhs for case in cases}
                terms[tuple(at[i] for i in self.signature)] = pieces.pop(0).expr
            others = sympy.Piecewise(*pieces)
        return _braced(terms, self.signature, others, printer._print)


def value_as_expression(value: Term) -> Expression:
    if value.op == "lambda" and {*signature(value.sort)[:-1]} == {REAL}:
        bound = tables.arguments(value.sort)
        return sympy.Lambda(tuple(map(as_expression, bound)), as_expression(value(*bound)))
    if not _is_indexed(value):
        return as_expression(value)
    terms, others = tables.as_tabulated(value)
    indices = [*map(as_expression, tables.arguments(value.sort))]
    pieces = [(as_expression(x), sympy.And(*map(sympy.Eq, indices, at))) for at, x in terms.items()]
    body = as_expression(others)
    body = sympy.Piecewise(*pieces, (body, True), evaluate=False) if pieces else body
    return SequenceValue(sympy.Tuple(*indices), body)


def random_values(space: Table | Draws | None, point: Mapping[Term, Term]) -> dict[str, Any]:
    """For a table, the chances as `Pr`, and each variable's values there. Else each one's law."""
    if isinstance(space, Table):
        columns = tables.columns(space, point).items()
        return {name: sympy.Tuple(*map(as_expression, column)) for name, column in columns}
    return {} if space is None else tables.laws(space, point)
