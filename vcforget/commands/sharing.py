"""What one worker tells the other of a step that it has proved, so that it is proved once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from multiprocessing.reduction import ForkingPickler
from typing import Any

from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.judging import Outcome
from vcforget.proofs.steps import Step
from vcforget.proofs.witnessing import Witness


def _rebuilt(op: str, args: tuple[Term, ...], value: Any, sort: Any) -> Term:
    return Term(op, *args, value=value, sort=sort if op == "variable" else REAL)


ForkingPickler.register(Term, lambda t: (_rebuilt, (t.op, t.args, t.value, t.sort)))


@dataclass(frozen=True)
class Voucher:
    """All that a proof needs of a lemma, with each step as its place in the list."""

    certified: Sequence[tuple[tuple[Term, ...], Term]]
    conditional_on: Sequence[int]
    example: Witness | None

    @staticmethod
    def of(outcome: Outcome, places: Mapping[Step, int]) -> Voucher | None:
        if outcome.status != "proved" or outcome.certificate is None:
            return None
        if any(step not in places for step in outcome.conditional_on):
            return None
        example = outcome.example
        return Voucher(
            [(tuple(fact.given), fact.claim) for fact in outcome.certificate.facts[:2]],
            [places[step] for step in outcome.conditional_on],
            example and Witness(dict(example.values), example.model, example.about),
        )

    def outcome(self, steps: Sequence[Step]) -> Outcome:
        return Outcome(
            "proved",
            conditional_on=tuple(steps[place] for place in self.conditional_on),
            example=self.example,
            vouched=[Statement(given, claim) for given, claim in self.certified],
        )


class Ledger:
    """Which worker has taken which step. Each method gives the answers that are now due."""

    def __init__(self) -> None:
        self.taken: dict[int, Any] = {}
        self._vouchers: dict[int, Voucher | None] = {}
        self._waiting: dict[Any, int] = {}

    def wanted(self, place: int, worker: Any) -> list[tuple[Any, Voucher | None]]:
        """No voucher means that the worker must judge the step itself."""
        owner = self.taken.setdefault(place, worker)
        # Two workers can wait for each other only if proofs go in a circle, which judging reports.
        if owner is worker or place in self._vouchers or owner in self._waiting:
            return [(worker, self._vouchers.get(place))]
        self._waiting[worker] = place
        return []

    def judged(self, place: int, voucher: Voucher | None) -> list[tuple[Any, Voucher | None]]:
        self._vouchers[place] = voucher
        due = [worker for worker, wanted in self._waiting.items() if wanted == place]
        for worker in due:
            del self._waiting[worker]
        return [(worker, voucher) for worker in due]
