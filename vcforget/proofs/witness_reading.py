"""A witness as a user writes it: by names, and with a table of outcomes as verdicts show one."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import SPACE
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.sorts import INT, REAL, fits
from vcforget.kernel.spaces import Draws, Table
from vcforget.kernel.terms import Term, substitute
from vcforget.kernel.verdicts import Statement
from vcforget.kernel.writing_out import Writer
from vcforget.proofs.witnessing import Witness
from vcforget.syntax import tables
from vcforget.syntax.printing import as_text
from vcforget.syntax.probability import RANDOM_SEQUENCE
from vcforget.syntax.reading import Reading, read
from vcforget.tactics.deciding import BudgetedSearch
from vcforget.tactics.witnesses.sketches import can_sketch
from vcforget.tactics.witnesses.uses import Uses

_ENTRY = re.compile(r"(?:other )?(.+?)\[([-\d\s,]+|i(?:, j)?)\]")  # X[1], or X[i] for the others
_LAW = re.compile(r"[A-Z][a-z]+\(")  # as a verdict's witness names a draw


def by_names(witness: Witness, step: str, reading: Reading) -> Witness:
    """With its variables found by name, and its numbers read as the claim's are."""
    statement, given = reading.statement, dict[Any, Any](witness.values)
    variables = {v.value: v for v in statement.variables if v is not SPACE}
    model = witness.model
    if "Pr" in given:
        model = _table(given.pop("Pr"), reading)
    elif isinstance(model, FiniteModel) and SPACE in statement.variables:
        model = (
            _table(model.laws[0], reading) if all(map(can_sketch, variables.values())) else model
        )
    has_laws = any(isinstance(x, str) and _LAW.match(x) for x in given.values())
    found: dict[Term, Any] = {}
    listed: dict[Term, dict[tuple[int, ...], Term]] = {}
    for key, value in given.items():
        entry = None if isinstance(key, Term) else _ENTRY.fullmatch(str(key))
        name = entry[1] if entry else key
        if (v := name if isinstance(name, Term) else variables.get(str(name))) is None:
            raise InputError(f"{step} has no variable {name}: it has {', '.join(variables)}")
        if v.sort in (REAL, INT) and not entry:
            found[v] = reading.number(value)
            if not fits(found[v].sort, v.sort):
                raise InputError(f"{key} is an integer in {step}, and {value} may not be one")
        elif isinstance(value, str) and tables.is_random_variable(v) and has_laws:
            continue  # the hypotheses say so, and the rest is searched for
        elif entry or _is_by_entries(v, value, model):
            cases = {tuple(map(int, re.findall(r"-?\d+", entry[2]))): value} if entry else value
            for at, x in (cases if isinstance(cases, Mapping) else {(): cases}).items():
                indices = at if isinstance(at, tuple) else (at,)
                listed.setdefault(v, {})[indices] = _formula(v, indices, x, model, reading)
        else:
            found[v] = value
    found |= {v: tables.tabulated(v.sort, cases) for v, cases in listed.items()}
    return replace(
        witness, values=found, model=model, about="" if model != witness.model else witness.about
    )


def _is_by_entries(v: Term, value: Any, model: object) -> bool:
    if not can_sketch(v) or not isinstance(v.sort, tuple):
        return False
    if isinstance(value, list | tuple | sympy.Tuple):
        if v.sort == RANDOM_SEQUENCE and isinstance(model, Table):
            raise InputError(f"{v.value} is a sequence: give {v.value}[1] and so on their values")
        return tables.is_random_variable(v) and not isinstance(model, FiniteModel)
    return not isinstance(value, Term) or value.sort in (REAL, INT)


def _table(chances: Any, reading: Reading) -> Table:
    is_listed = isinstance(chances, list | tuple | sympy.Tuple)
    exact = [rational(reading.number(p)) or Fraction(0) for p in chances] if is_listed else []
    if sum(exact) != 1 or min(exact) <= 0:
        raise InputError(
            f'Pr lists exact positive chances with the sum 1, as ["1/3", "2/3"] does, not {chances}'
        )
    return Table(tuple(exact))


def _formula(v: Term, at: tuple[Any, ...], value: Any, model: object, reading: Reading) -> Term:
    """The value at these indices, or with none at all of them, in terms of i, j, x and y."""
    bound = tables.arguments(v.sort)
    wanted = sum(x.sort == INT for x in bound)
    if at and (len(at) != wanted or any(type(index) is not int for index in at)):
        raise InputError(f"{v.value} takes {wanted} whole indices, and {[*at]} was given")
    if isinstance(value, list | tuple | sympy.Tuple):
        count = len(model.chances) if isinstance(model, Table) else 0
        if not tables.is_random_variable(v) or len(value) != count:
            name = f"{v.value}{[1] * wanted or ''}"
            raise InputError(
                "a random variable lists one value for each chance in Pr, as in "
                f'{{"Pr": ["1/2", "1/2"], "{name}": [-1, 1]}}, and {v.value} has {value}'
            )
        return tables.by_place([reading.number(x) for x in value])
    if isinstance(value, sympy.Lambda):
        value = value(*(sympy.Symbol(x.value) for x in bound))
    body = value if isinstance(value, Term) else _parsed(value, bound)
    body = body(*bound) if body.op == "lambda" else body
    if unknown := [x.value for x in body.free if x not in bound]:
        names = " and ".join(x.value for x in bound if x.sort in (REAL, INT)) or "no variable"
        raise InputError(f"the value of {v.value} is a formula in {names}, and has {unknown[0]}")
    return body


def _parsed(value: Any, bound: list[Term]) -> Term:
    integers = [x.value for x in bound if x.sort == INT]
    return read("0 <= 0", (), integers).number(value)


def completed(witness: Witness, statement: Statement, status: str) -> Witness:
    """With random variables that are searched for, or else drawn as the hypotheses say."""
    point = witness.point(statement.variables)
    claim, *given = (substitute(p, point) for p in (statement.claim, *statement.given))
    if (found := BudgetedSearch().witness(Statement(tuple(given), claim), status)) is not None:
        return replace(witness, values=point | found.point, model=found.space)
    if not (laws := Uses.of([*map(Writer().write, given)], claim).laws):
        raise RefusedError(f"no random variables were found with which {witness} shows it {status}")
    return replace(witness, values=point, model=Draws(laws))


def fault(witness: Witness, statement: Statement) -> str:
    """Why a witness with random variables shows nothing, if evaluation can tell."""
    missing = [v for v in statement.variables if v not in witness.values and v is not SPACE]
    if missing and isinstance(witness.model, Table):
        return f": it has no value for {missing[0].value}"
    for p in statement.given:
        if witness.evaluate(p) is False:
            return f": it does not meet {as_text(p)}"
    return ": the claim holds there" * (witness.evaluate(statement.claim) is True)
