"""Judging steps on two cores.

A fact cannot leave its process, so a worker sends back plain data. A lemma is proved by the worker
that wants it first, and the other gets a voucher for it. They start from opposite ends of the list,
where they wait least for each other.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from vcforget.commands.sharing import Ledger, Voucher
from vcforget.proofs.findings import Finding, with_all_beneath
from vcforget.proofs.judging import Outcome, judge
from vcforget.proofs.steps import Step

Details = TypeVar("Details")
_Key = int | str  # a place in the list, or the id of a step that is only beneath the list
_Judged = dict[_Key, tuple[Finding[Details], list[_Key]]]  # each with the keys that it rests on


class UnfinishedError(Exception):
    """A step got no verdict at all."""


def can_fork() -> bool:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    return cores > 1 and threading.active_count() == 1  # elsewhere fork is missing or unsafe


class Judging(Generic[Details]):
    """`describe` gives the details that the report needs of a judged step, as plain data."""

    def __init__(self, steps: Sequence[Step], describe: Callable[[Step], Details]) -> None:
        self._steps, self._describe = steps, describe
        self._places = {step: place for place, step in enumerate(steps)}
        self._judged: _Judged[Details] = {}
        self._taken: list[Step] = []  # by this worker, and not yet reported

    def progress(self, *, forking: bool) -> Generator[int, None, None]:
        """Judges every step, and keeps saying how many are done. Close it to stop early.

        It says so first before any is judged, and after any fork, which a thread would not survive.
        """
        if forking and len(self._steps) > 1:
            yield from self._in_workers()
        yield self._done()
        for place in range(len(self._steps)):
            if place not in self._judged:
                self._judge(place)
                yield self._done()

    def findings(self) -> list[Finding[Details]]:
        """On the steps in their order, and then on every other that they rest on."""
        keys: list[_Key] = [*range(len(self._steps))]
        for key in keys:
            keys += [each for each in self._judged[key][1] if each not in keys]
        return [self._judged[key][0] for key in keys]

    def _done(self) -> int:
        return sum(isinstance(key, int) for key in self._judged)

    def _key(self, step: Step) -> _Key:
        return self._places.get(step, step.id)

    def _judge(self, place: int) -> _Judged[Details]:
        """The findings that are new to this process."""
        try:
            found = with_all_beneath([self._steps[place]])
            found += with_all_beneath(self._taken)
            self._taken.clear()
            new = {
                self._key(step): (
                    Finding.on(step, self._describe(step)),
                    [*map(self._key, step.outcome.rests_on)],
                )
                for step in dict.fromkeys(found)
                if self._key(step) not in self._judged and not step.outcome.vouched
            }
        except SystemExit:
            raise UnfinishedError(f"the proof of {self._steps[place].id} called exit") from None
        self._judged |= new
        return new

    def _in_workers(self) -> Iterator[int]:
        waiting, ledger = deque(range(len(self._steps))), Ledger()
        busy: dict[Connection, int] = {}
        with _forked(self._serve) as first, _forked(self._serve) as second:
            take = {first: waiting.popleft, second: waiting.pop}
            yield 0
            while waiting or busy:
                for worker in take:
                    while waiting and worker not in busy:
                        place = take[worker]()
                        if place not in self._judged and place not in ledger.taken:
                            busy[worker] = place
                            with self._alive(place):
                                worker.send(place)
                ready = wait(list(busy)) if busy else []
                for worker in (each for each in take if each in ready):
                    with self._alive(busy[worker]):
                        kind, *said = worker.recv()
                    answers = []
                    if kind == "failed":  # it is met again in this process, with its traceback
                        name = self._steps[busy[worker]].id
                        alone = "the rest is judged in one process"
                        print(f"a worker failed on {name} ({said[0]}): {alone}", file=sys.stderr)
                        return
                    if kind == "wanted":
                        answers = ledger.wanted(said[0], worker)
                    elif kind == "judged":
                        answers = ledger.judged(*said)
                    else:
                        del busy[worker]
                        for key, entry in said[0].items():
                            if key not in self._judged or not entry[0].ok:
                                self._judged[key] = entry
                        yield self._done()
                    for asker, voucher in answers:
                        with self._alive(busy[asker]):
                            asker.send(voucher)

    @contextmanager
    def _alive(self, place: int) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            name = self._steps[place].id
            raise UnfinishedError(f"the process that was judging {name} died") from None

    def _serve(self, parent: Connection) -> None:
        def once_in_the_run(step: Step) -> Outcome:
            parent.send(("wanted", place := self._places[step]))
            voucher: Voucher | None = parent.recv()
            if voucher is not None:
                return voucher.outcome(self._steps)
            outcome = judge(step)
            self._taken.append(step)
            parent.send(("judged", place, Voucher.of(outcome, self._places)))
            return outcome

        for step in self._steps:
            if step.is_ours and step.expected == "proved":
                step._judged_by = once_in_the_run
        while True:
            place = parent.recv()
            try:
                parent.send(("found", self._judge(place)))
            except Exception as error:
                parent.send(("failed", f"{type(error).__name__}: {error}"))


@contextmanager
def _forked(serve: Callable[[Connection], None]) -> Iterator[Connection]:
    """A worker that outlives neither this block nor this process."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    def work() -> None:
        threading.Thread(target=follow_parent, daemon=True).start()
        serve(theirs)

    worker = context.Process(target=work)
    gc.freeze()  # or the worker's collections would copy every page
    # The worker inherits this mask and keeps it: Ctrl-C is for this process to handle.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        try:
            worker.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()
        yield ours
    finally:
        if worker.pid is not None:
            worker.kill()
            worker.join()
        ours.close()
