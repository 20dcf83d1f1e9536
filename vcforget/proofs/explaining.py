"""Why a proof failed: the author's file and line, the goal, and what was missing."""

import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path

from vcforget.errors import InputError
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import all_of
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs import cells
from vcforget.proofs.guessing import guess
from vcforget.proofs.scopes import LineError
from vcforget.proofs.suggesting import lemmas_like
from vcforget.proofs.support import UnavailableError
from vcforget.proofs.vocabulary import is_machinery
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.printing import Notation, as_text
from vcforget.tactics.clock import OutOfTimeError
from vcforget.tactics.context import OutOfBudgetError, StuckError
from vcforget.tactics.deciding import BudgetedSearch, is_dead_end
from vcforget.tactics.lines.reasons import Reason

_OURS = (InputError, MalformedError, RefusedError, UnavailableError, OutOfTimeError)
_MOST_SHOWN = 12  # hypotheses


def failure(error: Exception, place: str, notations: Sequence[Notation]) -> str:
    """`place` is that of the step, for a failure that belongs to no one line."""
    calls = [call for call in traceback.walk_tb(error.__traceback__) if not is_machinery(call[0])]
    if calls:
        place = cells.place(Path(calls[-1][0].f_code.co_filename), calls[-1][1])
    if isinstance(error, LineError):
        said = "\n  ".join(_unproved(error, notations))
    elif isinstance(error, StuckError):
        said = f"could not show {as_text(error.goal, notations)}"
    elif isinstance(error, OutOfBudgetError):
        said = "the search used up its budget"
    else:
        said = str(error) if isinstance(error, _OURS) else f"{type(error).__name__}: {error}"
    return f"{place}: {said}"


def _unproved(error: LineError, notations: Sequence[Notation]) -> Iterator[str]:
    def shown(t: Term) -> str:
        return as_text(t, notations)

    role, where = error.role or "this line", _counterexample(Statement(error.given, error.claim))
    verdict = "was not proved" if where is None else f"is false{where}"
    yield f"{role} {verdict}: {shown(error.claim)}"
    if where is None:
        if error.stuck is None:
            yield "the search used up its budget: add a line in between"
        elif error.stuck.goal is not error.claim and not is_dead_end(error.stuck):
            yield f"one attempt was stuck on {shown(error.stuck.goal)}"
        yield from mismatches(error.claim, error.reasons, notations)
        cited = {reason.name for reason in error.reasons}
        if near := [k for k, x in lemmas_like(error.claim).items() if x._name not in cited]:
            yield f"these lemmas of vcforget.library look like it: {', '.join(near)}"
    for name, need in [*error.notes.unmet][:3]:
        yield f"{name} needs {shown(need)}, which was not shown"
    linked = set(all_of(error.claim, *(need for _, need in error.notes.unmet)).free)
    given = [p for p in error.given if linked & {*p.free}]
    yield from (f"given {shown(p)}" for p in given[:_MOST_SHOWN])


def mismatches(
    goal: Term, reasons: Sequence[Reason], notations: Sequence[Notation] | None = None
) -> Iterator[str]:
    """A rule has a form for each sort of sample, and the first is enough."""
    for name, reason in {each.name: each for each in reversed(reasons)}.items():
        if (pair := reason.mismatch(goal)) is not None:
            own, needed = (as_text(part, notations) for part in pair)
            yield (
                f"{name} does not match the whole line: it has {own} where that has {needed}. "
                "To use it on a part, give its values with .at(…)"
            )


def _counterexample(statement: Statement) -> str | None:
    if (found := BudgetedSearch().counterexample(statement, "refuted")) is not None:
        return f" at {Witness.of(found)}" if found.point else ""
    if (guessed := guess(statement, "refuted")) is not None:
        return f" at {guessed[0]}"
    return None
