"""Statements in which a name or a sign is hardly what its author took it for."""

import re
from collections.abc import Iterable, Sequence

from vcforget.errors import InputError
from vcforget.kernel.definedness import defined
from vcforget.kernel.language import PI, TRUE, E, all_of, conjuncts
from vcforget.kernel.sorts import INT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, subterms, variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.constructs import ABBREVIATIONS, as_written
from vcforget.syntax.declarations import Declared, kind_of
from vcforget.syntax.printing import as_text
from vcforget.syntax.probability import RANDOM, RANDOM_SEQUENCE
from vcforget.syntax.subscripts import refuse_false_sequences, refuse_two_spellings

MAX_VARIABLES = 40


def refuse_misdeclared(variables: Iterable[Term], declared: Declared) -> None:
    for v in variables:
        for keyword, kind in (("random", "random"), ("functions", "function")):
            if v.value in vars(declared)[keyword] and not kind_of(v.sort).startswith(kind):
                raise InputError(
                    f"{v.value} is listed in `{keyword}`, and here it is no such thing"
                )


def refuse_namesakes(variables: Iterable[Term]) -> None:
    by_name: dict[str, Term] = {}
    for v in variables:
        if (first := by_name.setdefault(v.value, v)) is not v:
            if {first.sort, v.sort} in ({REAL, SEQUENCE}, {INT, SEQUENCE}):
                raise InputError(
                    f"{v.value} is both a number and a sequence: give it an index everywhere, as "
                    f"in {v.value}[i], or rename one of them"
                )
            if {first.sort, v.sort} == {RANDOM, RANDOM_SEQUENCE}:
                raise InputError(
                    f"{v.value} is both one random variable and a sequence of them: give it an "
                    f"index everywhere, or nowhere. Independent({v.value}) is about the terms of a "
                    f"sequence, and Independent({v.value}, Y) about single variables"
                )
            if kind_of(first.sort) and kind_of(v.sort) and isinstance(v.sort, tuple):
                raise InputError(f"{v.value} must have as many indices and arguments everywhere")
            sorts = f"one of sort {first.sort} and one of sort {v.sort}"
            raise InputError(f"two different variables are named {v.value}: {sorts}")


def refuse_confusion(statement: Statement, typed: Sequence[Term]) -> None:
    """Each of these has a meaning, and it is hardly ever the one that was meant."""
    if len(all_of(*typed).free) > MAX_VARIABLES:
        raise InputError(f"a claim may have {MAX_VARIABLES} variables")
    refuse_two_spellings({v.value for v in statement.variables})
    for part in conjuncts(all_of(*(p for p in statement.given if p in typed))):
        defines = part.op == "eq" and part.args[0] in (E, PI)
        if defines or (not part.free and {E, PI} & {*part.args}):
            name = "E" if E in part.args else "pi"
            advice = ", or write exp(1) for Euler's number" if name == "E" else ""
            raise InputError(
                f"{name} is a constant, and {as_text(part)} takes it for a variable: "
                f"rename it{advice}"
            )
    refuse_false_sequences(typed)


def refuse_bare_e(statement: Statement) -> None:
    """A hypothesis on e alone, or one that defines it, shows that a variable is meant."""
    e, given = variable("e"), [*conjuncts(all_of(*statement.given))]
    is_declared = any(p.free == (e,) or (p.op == "eq" and p.args[0] is e) for p in given)
    if e in statement.variables and not is_declared:
        raise InputError(
            "e could be Euler's number or a variable. Write E or exp(x) for the number. "
            "For a variable, rename it, or give a hypothesis on it alone, such as e > 0"
        )


def refuse_asking_if_finite(proposition: Term) -> None:
    """x < oo is undefined wherever it is not true, so it cannot serve as a condition."""
    asked = {"not": 1, "implies": 1, "choose": 1, "or": None}  # how many of the arguments
    conditions = {p for t in subterms(proposition) for p in t.args[: asked.get(t.op, 0)]}
    for p in (p for each in conditions for p in subterms(each) if p.op in ("lt", "gt", "eq")):
        if as_written(p) is not None and defined(p) is not TRUE:
            raise InputError(
                f"{as_text(p)} says that a value exists, so it cannot be a condition, or "
                "stand under Not or Or: make it a claim or a hypothesis of its own"
            )


def refuse_called_variables(statement: Statement, texts: Sequence[str]) -> None:
    for name in (v.value for v in statement.variables if v.value in ABBREVIATIONS):
        if any(re.search(rf"\b{name}\s*\(", text) for text in texts):
            raise InputError(f"{name} is both a variable and a function: a product needs *")
