"""A written proof, read through with nothing proved, so that a slip of the pen is found at once."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.terms import Term
from vcforget.proofs import cells
from vcforget.proofs.lemmas import Applied, Lemma
from vcforget.proofs.vocabulary import is_machinery
from vcforget.syntax.declarations import listed
from vcforget.syntax.reading import Reading


class UnreadableLineError(InputError):
    """Its message has the author's file and line."""


def rehearse(argument: Callable[[Any], Any], reading: Reading) -> None:
    """Any other fault of the function is left for the real run, which can explain it."""
    try:
        stand_in = _StandIn(reading)
        stand_in.have(reading.statement.claim, argument(stand_in))
    except UnreadableLineError as error:
        calls = [
            each for each in traceback.walk_tb(error.__traceback__) if not is_machinery(each[0])
        ]
        code, line = (calls[-1][0].f_code, calls[-1][1]) if calls else (argument.__code__, 0)
        place = cells.place(Path(code.co_filename), line or code.co_firstlineno)
        raise UnreadableLineError(f"{place}: {error}") from None
    except Exception:
        return


class _StandIn(Lemma):
    """It takes the calls of a proof, of a chain and of a line."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self.goal = reading, reading.statement.claim

    def have(self, claim: Any = (), by: Any = (), *, choosing: Any = None) -> _StandIn:
        for each in (*listed(claim), *listed(by)):
            if isinstance(each, Applied):
                self._numbers(each.named)
            elif isinstance(each, str | Term):
                _read(self._reading.proposition, each)
        return self._numbers(choosing or {})

    use = have

    def calc(self, start: Any) -> _StandIn:
        _read(self._reading.number, start)
        return self

    def eq(self, to: Any, by: Any = ()) -> _StandIn:
        return self.calc(to).have(by)

    le = lt = ge = gt = eq

    def supposing(self, *hypotheses: Any) -> _StandIn:
        return self.have(hypotheses)

    def lemma(self, claim: Any, given: Any = (), by: Any = (), **choices: Any) -> _StandIn:
        return self.have(given).have(claim, by, **choices)

    def obtain(self, *_: Term, by: Any) -> _StandIn:
        return self.have(by)

    def induction(
        self, claim: Any, on: Any, start: Any, base: Any = (), step: Any = (), *, end: Any = 0
    ) -> _StandIn:
        return self.calc(on).calc(start).calc(end or 0).have(claim, base).have(step)

    def define(self, name: str, value: Any, *_: Any, **__: Any) -> Term:
        return _read(self._reading.number, value)

    def _numbers(self, values: Mapping[Any, Any]) -> _StandIn:
        for text in (value for value in values.values() if isinstance(value, str)):
            self.calc(text)
        return self


def _read(reader: Callable[[Any], Term], value: Any) -> Term:
    try:
        return reader(value)
    except InputError as error:
        raise UnreadableLineError(str(error)) from None
