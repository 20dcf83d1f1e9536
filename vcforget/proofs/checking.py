"""`check`: a verdict on one claim."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.proofs import sides
from vcforget.proofs.constants import refuse_constant_as_variable
from vcforget.proofs.steps import Step
from vcforget.proofs.support import UnavailableError
from vcforget.proofs.tagging import Visible
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.constructs import NotAnIntegerError
from vcforget.syntax.dependence import narrow_hypothesis
from vcforget.syntax.reading import Reading, listed, read
from vcforget.syntax.witness_values import random_values, value_as_expression
from vcforget.tactics.clock import Clock, OutOfTimeError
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
    witness: Mapping[str, Any] | None = None  # exact SymPy values, if refuted or undefined
    read_as: str = ""  # the statement that was judged
    model: str = ""  # the witness's table of outcomes and chances, or the laws that it draws from

    def __bool__(self) -> NoReturn:
        raise TypeError('a verdict has no truth value: compare its status with "proved"')


def check(
    claim: Any,
    given: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    *,
    random: Iterable[Any] = (),
    functions: Iterable[Any] = (),
    using: Iterable[Step] | Step = (),
    timeout: float | None = None,
) -> Verdict:
    """Decide whether `claim` is defined and true at every point that `given` allows.

    Each is text or a SymPy relation, whose symbols' assumptions are hypotheses too. Variables are
    real unless named in `integers`, `random` or `functions`. Outside E and Pr, a relation about a
    random variable holds almost surely. A point at which a hypothesis is undefined is not allowed.
    Input that cannot be read, and hypotheses that contradict each other, raise a `ValueError`.

    The search has the lemmas that the library has tagged, and the proved steps in `using`.

    After `timeout` seconds the verdict is unknown. That is 20 unless the environment variable
    VCFORGET_TIMEOUT says otherwise, and `math.inf` is no limit.
    """
    clock, readings = Clock(timeout), list[Reading]()

    def judged() -> Verdict:
        names = listed(random), listed(functions)
        readings.append(read(claim, given, integers, *names))
        readings[0].require_used(*names[0], *names[1])
        return _verdict(readings[0])

    try:
        with Visible.established(listed(using)).handed():
            verdict = clock.run(judged)
    except (NotAnIntegerError, RefusedError, OutOfTimeError, UnavailableError) as error:
        return Verdict("unknown", str(error), read_as="".join(map(str, readings)))
    is_unknown = verdict.status == "unknown"
    return replace(verdict, reason=verdict.reason + clock.remark) if is_unknown else verdict


def _verdict(reading: Reading) -> Verdict:
    try:
        refuse_constant_as_variable(reading, unaided=True)
        outcome = decide(reading.statement)
    except ContradictionError as error:
        raise InputError(reading.contradiction(error.culprits)) from None
    if isinstance(outcome, Undecided):
        return Verdict("unknown", str(outcome), read_as=str(reading))
    if outcome.status == "proved":
        return Verdict("proved", _REASONS["proved"], read_as=str(reading))
    found = Witness.of(outcome)
    witness = {v.value: value_as_expression(value) for v, value in found.plain.items()}
    witness |= random_values(found.space, outcome.point)
    is_false = outcome.status == "refuted"
    there = sides.values(reading.statement.claim, found, None) if is_false else {}
    note = " and ".join(f"{side} is {value}" for side, value in there.items())
    note = note and f", where {note}"
    given = {p: reading.typed[p] for p in reading.statement.given}
    if (warning := narrow_hypothesis(reading.statement.claim, given)) is not None:
        note += f"; {warning}"
    return Verdict(
        outcome.status, _REASONS[outcome.status] + note, witness, str(reading), found.randomness
    )
