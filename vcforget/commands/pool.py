"""Searching on every core. A worker hands over a proof as data, and whoever needs it replays it."""

from __future__ import annotations

import gc
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from vcforget.certificates import nodes
from vcforget.certificates.nodes import UnusableError
from vcforget.certificates.store import Entry
from vcforget.files import write_atomically
from vcforget.proofs import judging, stored
from vcforget.proofs.judging import Outcome
from vcforget.proofs.steps import Step

_MOST_WORKERS = 8
_WORTH_A_NEW_PYTHON = 8  # steps, where a worker is not forked and must import SymPy
_TASKS_A_WORKER = 12  # neighbours tend to use each other, so they go to one worker in a run
_steps: list[Step] = []  # a forked worker inherits them


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def searching(
    steps: Sequence[Step], load: Callable[[], Sequence[Step]]
) -> Iterator[dict[Step, Future[None]]]:
    """Starts on the steps that have no stored proof. Each is quick to judge once its task is done.

    `load` gives the same steps in a new process.
    """
    places = [place for place, step in enumerate(steps) if stored.is_lacking(step)]
    workers = min(cores(), len(places), _MOST_WORKERS)
    is_forked = multiprocessing.get_start_method() == "fork"
    if workers < 2 or (len(places) < _WORTH_A_NEW_PYTHON and not is_forked):
        yield {}
        return
    with ExitStack() as ending:
        folder = Path(ending.enter_context(TemporaryDirectory(prefix="vcforget-")))
        ending.callback(stored.searching.reset, stored.searching.set(partial(_shared, folder)))
        setting = (load, folder, gc.get_threshold())
        pool = ending.enter_context(ProcessPoolExecutor(workers, None, _prepare, setting))
        ending.callback(_kill_workers)
        _steps[:], size = steps, len(places) // (workers * _TASKS_A_WORKER) + 1
        gc.freeze()  # or a forked worker's collections would copy every page
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # which the workers inherit
        try:
            runs = [places[start : start + size] for start in range(0, len(places), size)]
            tasks = [(run, pool.submit(_judge, run)) for run in runs]
        finally:
            signal.signal(signal.SIGINT, usual)
        yield {steps[place]: task for run, task in tasks for place in run}


def _kill_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


def _prepare(load: Callable[[], Sequence[Step]], folder: Path, collecting: tuple[int, ...]) -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*collecting)
    sys.set_int_max_str_digits(0)
    sys.stdout = sys.stderr  # standard output is the report's
    stored.searching.set(partial(_shared, folder))
    _steps[:] = _steps or load()


def _judge(places: list[int]) -> None:
    for place in places:
        _ = _steps[place].outcome


def _shared(folder: Path, step: Step) -> Outcome:
    """Searches unless another process has. Only a failure is taken on that one's word."""
    try:
        path = folder / stored.fingerprint(step).digest
    except UnusableError:
        return judging.judge(step)
    with suppress(OSError, UnusableError):
        failure, found = json.loads(path.read_bytes())
        if not failure:
            return stored.replayed(step, Entry(*found))
        lines, names = nodes.replayed(found, stored.RECORDS)
        return Outcome("unknown", failure=failure, lines=lines, definitions=names)
    outcome = judging.judge(step)
    with suppress(OSError, UnusableError):
        if outcome.status == "unknown" and outcome.failure:
            so_far = nodes.written((outcome.lines, outcome.definitions), stored.RECORDS)
            write_atomically(path, json.dumps([outcome.failure, so_far]))
        elif outcome.status == step.expected and outcome.certificate is not None:
            write_atomically(path, json.dumps(["", stored.written(step, outcome)]))
    return outcome
