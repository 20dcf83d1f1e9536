"""`check`: a verdict on one claim."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.proofs.constants import refuse_constant_as_variable
from vcforget.syntax.constructs import NotAnIntegerError
from vcforget.syntax.reading import read
from vcforget.syntax.sympy_bridge import as_expression
from vcforget.tactics.search.deciding import ContradictionError, Undecided, decide

_REASONS = {
    "proved": "it is defined and true wherever the hypotheses hold",
    "refuted": "it is false at the witness",
    "undefined": "some part of it has no real value at the witness",
}


@dataclass(frozen=True)
class Verdict:
    """`status` is proved, refuted, undefined or unknown. Unknown is never a pass."""

    status: str
    reason: str
    witness: Mapping[str, Any] | None = None  # exact SymPy numbers, if refuted or undefined
    read_as: str = ""  # the statement that was judged

    def __bool__(self) -> NoReturn:
        raise TypeError('a verdict has no truth value: compare its status with "proved"')


def check(claim: Any, given: Iterable[Any] = (), integers: Iterable[Any] = ()) -> Verdict:
    """Decide whether `claim` is defined and true at every point that `given` allows.

    Each is text or a SymPy relation, whose symbols' assumptions are hypotheses too. Variables are
    real unless named in `integers`. A point at which a hypothesis is undefined is not allowed.
    Input that cannot be read, and hypotheses that contradict each other, raise a `ValueError`.
    """
    try:
        reading = read(claim, given, integers)
        refuse_constant_as_variable(reading, unaided=True)
        outcome = decide(reading.statement)
    except (NotAnIntegerError, RefusedError) as error:
        return Verdict("unknown", str(error))
    except ContradictionError as error:
        raise InputError(reading.contradiction(error.culprits)) from None
    if isinstance(outcome, Undecided):
        return Verdict("unknown", str(outcome), read_as=str(reading))
    if outcome.status == "proved":
        return Verdict("proved", _REASONS["proved"], read_as=str(reading))
    witness = {v.value: as_expression(value) for v, value in outcome.point.items()}
    note = "; e is a variable here, and E is Euler's number" if "e" in witness else ""
    return Verdict(outcome.status, _REASONS[outcome.status] + note, witness, str(reading))
