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
from vcforget.syntax.declarations import listed
from vcforget.syntax.dependence import narrow_hypothesis
from vcforget.syntax.reading import Reading, read
from vcforget.syntax.tables import as_rows
from vcforget.syntax.witness_values import random_values, value_as_expression
from vcforget.tactics.clock import Clock, OutOfTimeError
from vcforget.tactics.deciding import ContradictionError, Undecided, decide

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

    **Text.** `0**0` is 1, and a negative base takes only whole powers. A name is a function only
    before `(`, so `gamma` can be a variable. Of several ranges the first is the innermost, as in
    SymPy. In a `Piecewise` the first condition that holds decides. A part that settles `or`, `and`
    or `Implies` excuses the others from being defined: `b == 0 or a/b < c` allows b = 0.

    **Probability.** As a hypothesis, `Or(X == 0, X == 1)` is one event. `Past(t)` does not know a
    random variable that has no index. `Independent(X[i], (i, 1, n))` is read as `Independent(X)`
    if no other terms are mentioned. Indices, ends of ranges and parameters of laws are not random.

    **Calculus.** A derivative, of order up to 8, is defined where the rules of differentiation
    apply. An integral is signed, and needs a continuous integrand; at `oo`, or at an end where that
    plainly has no value, it is a limit. A limit is from both sides, less one on which its term has
    no value, as a real power has none at a negative base; `read_as` shows which. It must be finite,
    except in `Eq(Limit(f, x, a), oo)`.

    **SymPy.** Assumptions about sign, integrality and parity become hypotheses, for each term of an
    `IndexedBase`, and any other is an error. A `Function` is any function. A symbol of
    `sympy.stats` brings its law, and is independent of the others. A `Limit` keeps its own
    direction. A float is the decimal that it shows, of 12 digits at most. A relation that SymPy has
    already turned into `True` or `False` is refused, unless it is a true hypothesis and every
    variable arrives as a symbol.

    **Size.** A claim may have 2,000 characters, 5,000 operations, 60 levels of nesting (4 of
    limits), 40 variables and 50 hypotheses. A literal may have 1,000 digits, and a computed
    constant about 39,000. A term may have 150 levels and a million operations.

    **Time.** After `timeout` seconds the verdict is unknown. That is 20 unless the environment
    variable VCFORGET_TIMEOUT says otherwise, and with `math.inf` SymPy may never come back. Neither
    the clock nor Ctrl-C can cut short one call into compiled code other than z3. Off the main
    thread the clock needs a trace function, which is slower, and under a tracer written in C, such
    as coverage's, it cannot stop SymPy.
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
    model = "\n".join(as_rows(found.columns)) or found.model_in_words()
    return Verdict(outcome.status, _REASONS[outcome.status] + note, witness, str(reading), model)
