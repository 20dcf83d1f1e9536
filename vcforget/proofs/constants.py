"""E and pi are constants, and a hypothesis such as m*c^2 = E takes one for a variable."""

from collections.abc import Iterator

from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import PI, E, all_of
from vcforget.kernel.terms import Term, fresh, subterms, variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.matching import premises_and_conclusions
from vcforget.syntax.reading import Reading
from vcforget.tactics.deciding import ContradictionError, Undecided, decide

_ADVICE = {
    E: ("E", "Euler's number", "write exp(1), in text,"),
    PI: ("pi", "the constant π", "write 1*pi in that equation"),
}


def refuse_constant_as_variable(reading: Reading, *, unaided: bool = False) -> None:
    """Raises if a hypothesis equates E or pi to something, the claim uses it too, and the verdict
    would differ if it were a variable. Only then is anything searched for.

    Two unknown verdicts agree only if the claim is `unaided`: lemmas or a point might part them.
    """
    statement = reading.statement
    if statement.claim in reading.as_terms:
        return
    premises, conclusions = premises_and_conclusions(statement.claim)
    premises += [p for p in statement.given if p not in reading.as_terms]
    sides = {side for premise in premises for side in _equated(premise)}
    suspects = [c for c in _ADVICE if c in sides and c in subterms(all_of(*conclusions))]
    if not suspects:
        return
    status = _status(statement)
    for constant in suspects:
        name, meaning, spelling = _ADVICE[constant]
        free = fresh(variable(name), *statement.variables)
        given = tuple(_replaced(p, constant, free) for p in statement.given)
        otherwise = _status(Statement(given, _replaced(statement.claim, constant, free)))
        if otherwise != status or (status == "unknown" and not unaided):
            raise InputError(
                f"{name} is {meaning}, but a hypothesis equates it to something as if it were a "
                "variable, and the verdict may depend on which you mean. Rename it if it is a "
                f"variable, or {spelling} if it is the constant"
            )


def _equated(p: Term, *, denied: bool = False) -> Iterator[Term]:
    """The sides of each equation that the proposition asserts, if only as one alternative."""
    if p.op == ("ne" if denied else "eq"):
        yield from p.args
    elif p.op in ("and", "or", "not"):
        for part in p.args:
            yield from _equated(part, denied=denied != (p.op == "not"))


def _replaced(t: Term, old: Term, new: Term) -> Term:
    if not t.args:
        return new if t is old else t
    return Term(t.op, *(_replaced(arg, old, new) for arg in t.args))


def _status(statement: Statement) -> str:
    try:
        found = decide(statement)
    except ContradictionError:
        return "contradictory"
    except RefusedError:
        return "unknown"
    return "unknown" if isinstance(found, Undecided) else found.status
