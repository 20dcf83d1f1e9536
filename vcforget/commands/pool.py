"""Judging steps on every core.

A worker reports only on steps that its own kernel has certified, with every lemma beneath them.
What one has searched for, the others replay.
"""

from __future__ import annotations

import gc
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, MutableSequence, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from vcforget.certificates.nodes import UnusableError
from vcforget.certificates.store import Entry
from vcforget.commands import progress, schedule
from vcforget.files import write_atomically
from vcforget.proofs import judging, saving, stored
from vcforget.proofs.declared import Outcome
from vcforget.proofs.findings import Finding, with_all_beneath
from vcforget.proofs.steps import Step

_MOST_WORKERS = 8
_WORTH_A_NEW_PYTHON = 8  # steps, where a worker is not forked and must import SymPy
_USUAL_RUN_SECONDS = 30
_BEGUN, _DONE = 1, 2
_Key = int | str  # a place in the list, or the id of a step that is only beneath the list
_worker: dict[str, Any] = {}  # a forked worker inherits the steps


class UnfinishedError(Exception):
    """A step got no verdict at all."""


@dataclass(frozen=True)
class Job:
    load: Callable[[], Sequence[Step]]  # gives the same steps in any process
    describe: Callable[[Step], Any]  # the details that the report needs, as plain data
    is_saving: bool = False


@dataclass
class _Share:
    """What one process has found, each finding with the steps that it rests on."""

    findings: dict[_Key, tuple[Finding[Any], list[_Key]]] = field(default_factory=dict)
    kept: saving.Gathered = field(default_factory=saving.Gathered)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def judged(
    steps: Sequence[Step], job: Job, own_process: bool
) -> tuple[list[Finding[Any]], saving.Gathered]:
    """Findings on the steps in their order, and then on every other that they rest on.

    A caller in this process keeps what is judged here, and would lose what workers judged.
    """
    workers = min(cores(), len(steps), _MOST_WORKERS) if own_process else 1
    if workers > 1 and multiprocessing.get_start_method() != "fork":
        workers = workers if len(steps) >= _WORTH_A_NEW_PYTHON else 1
    with redirect_stdout(sys.stderr):  # standard output is the report's
        if workers > 1:
            shares = _in_workers(steps, job, workers)
        else:
            with _shown(states := [0] * len(steps), own_process):
                shares = [_share(steps, range(len(steps)), states, job, own_process)]
    whole = _Share()
    for share in shares:
        whole.kept.add(share.kept)
        for key, found in share.findings.items():
            if key not in whole.findings or not found[0].ok:
                whole.findings[key] = found
    keys: dict[_Key, None] = dict.fromkeys(queue := [*range(len(steps))])
    for key in queue:
        queue += [each for each in whole.findings[key][1] if each not in keys]
        keys |= dict.fromkeys(whole.findings[key][1])
    return [whole.findings[key][0] for key in keys], whole.kept


def _shown(states: Sequence[int], is_logged: bool) -> AbstractContextManager[None]:
    def line(seconds: int) -> str:
        return f"Judging: {[*states].count(_DONE)} of {len(states)} steps after {seconds} s"

    return progress.shown(line, logged_after=_USUAL_RUN_SECONDS if is_logged else None)


def _share(
    steps: Sequence[Step],
    order: Sequence[int],
    states: MutableSequence[int],
    job: Job,
    own_process: bool = True,
) -> _Share:
    """Judges each step that no process has begun, and reports on all beneath it too."""
    places, reported = {step: place for place, step in enumerate(steps)}, dict[Step, _Key]()
    stored.take_fingerprints(step for step in steps if job.is_saving or not step.is_ours)
    for step in steps:
        if not step.is_ours and not stored.is_stored(step):
            judging.refuse_slips(step)  # or one in the last step would wait for all the searches
    for place in (place for place in order if not states[place]):
        states[place] = _BEGUN
        try:
            beneath = with_all_beneath([steps[place]])
        except SystemExit:
            raise UnfinishedError(f"the proof of {steps[place].id} called exit") from None
        if own_process and steps[place].outcome.stored is not None:
            gc.freeze()  # a replay keeps nearly all that it makes, so to collect is wasted work
        for step in beneath:
            if step not in places:
                reported[step] = step.id
            elif states[places[step]] != _DONE or not step.ok:
                reported[step], states[places[step]] = places[step], _DONE
    findings = {
        key: (
            Finding.on(step, job.describe(step)),
            [places.get(lemma, lemma.id) for lemma in step.outcome.rests_on],
        )
        for step, key in reported.items()
    }
    is_ours = all(step.is_ours for step in steps)
    saved = [step for step in reported if step.is_ours == is_ours] if job.is_saving else []
    return _Share(findings, saving.Gathered.of(reported, saved))


def _in_workers(steps: Sequence[Step], job: Job, workers: int) -> list[_Share]:
    states: Any = multiprocessing.RawArray("b", len(steps))
    orders = [*schedule.orders(steps, workers)]
    with ExitStack() as ending:
        folder = Path(ending.enter_context(TemporaryDirectory(prefix="vcforget-")))
        setting = (job, states, folder, gc.get_threshold())
        pool = ending.enter_context(ProcessPoolExecutor(workers, None, _prepare, setting))
        ending.callback(_kill_workers)
        _worker["steps"] = steps
        gc.freeze()  # or a forked worker's collections would copy every page
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # which the workers inherit
        try:
            tasks = [pool.submit(_work, order) for order in orders]
        finally:
            signal.signal(signal.SIGINT, usual)
        try:
            with _shown(states, is_logged=True):  # only now, since a fork wants no other thread
                return [task.result() for task in as_completed(tasks)]
        except BrokenExecutor:
            begun = [step.id for step, state in zip(steps, states, strict=True) if state == _BEGUN]
            doing = f" on {' or '.join(begun)}" if begun else ""
            raise UnfinishedError(f"a worker died{doing}") from None


def _kill_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


def _prepare(job: Job, states: Any, folder: Path, collecting: tuple[int, ...]) -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*collecting)
    sys.set_int_max_str_digits(0)
    sys.stdout = sys.stderr
    stored.searching.set(partial(_searched_once, folder, job.is_saving))
    _worker.update(job=job, states=states, steps=_worker.get("steps") or job.load())


def _work(order: Sequence[int]) -> _Share:
    if len(_worker["steps"]) != len(order):
        raise UnfinishedError("the files declare other steps each time that they are run")
    return _share(order=order, **_worker)


def _searched_once(folder: Path, is_saving: bool, step: Step) -> Outcome:
    with suppress(OSError, UnusableError):
        path = folder / stored.fingerprint(step).digest
        return stored.replayed(step, Entry(*json.loads(path.read_bytes())))
    outcome = judging.judge(step)
    if outcome.status == step.expected == "proved":
        with suppress(OSError, UnusableError):
            path = folder / stored.fingerprint(step).digest
            entry = stored.written(step, outcome, is_kept=is_saving)
            write_atomically(path, json.dumps(entry))
            return replace(outcome, stored=entry)
    return outcome
