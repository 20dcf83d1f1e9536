"""`check`: a verdict on one claim given as text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.verdicts import Statement
from vcforget.parser import NotAnIntegerError, parse
from vcforget.report.printing import as_text
from vcforget.tactics.deciding import ContradictionError, Undecided, decide
from vcforget.tactics.symbolic import Bridge

MAX_HYPOTHESES = 50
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

    def __bool__(self) -> NoReturn:
        raise TypeError('a verdict has no truth value: compare its status with "proved"')


def check(claim: str, given: Iterable[str] = (), integers: Iterable[str] = ()) -> Verdict:
    """Decide whether `claim` is defined and true at every point that `given` allows.

    A point at which a hypothesis is undefined is not allowed.
    Text is in SymPy's spelling, and variables are real unless named in `integers`. Text that
    cannot be read, and hypotheses that contradict each other, raise a `ValueError`.
    """
    hypotheses, whole = _texts(given, "given"), _texts(integers, "integers")
    if len(hypotheses) > MAX_HYPOTHESES:
        raise InputError(f"a claim may have {MAX_HYPOTHESES} hypotheses, not {len(hypotheses)}")
    if odd := [name for name in whole if not name.isidentifier()]:
        raise InputError(f"`integers` lists names of variables, and {odd[0]!r} is not one")
    try:
        statement = Statement(tuple(parse(p, whole) for p in hypotheses), parse(claim, whole))
        outcome = decide(statement)
    except (NotAnIntegerError, RefusedError) as error:
        return Verdict("unknown", str(error))
    except ContradictionError:
        raise InputError(f"the hypotheses contradict each other: {'; '.join(hypotheses)}") from None
    if isinstance(outcome, Undecided):
        stuck = "" if outcome.goal is None else f"; stuck on {as_text(outcome.goal)}"
        return Verdict("unknown", outcome.reason + stuck)
    witness = {v.value: Bridge().to_sympy(value) for v, value in outcome.point.items()}
    status = outcome.status
    return Verdict(status, _REASONS[status], None if status == "proved" else witness)


def _texts(values: Iterable[str] | None, argument: str) -> list[str]:
    if values is None or isinstance(values, str):
        return [] if values is None else [values]
    listed = [*values] if isinstance(values, Iterable) else [values]
    if not all(isinstance(text, str) for text in listed):
        raise InputError(f"`{argument}` must be a list of strings")
    return [text.strip() for text in listed]
