"""A hard limit on the time that a search takes, on any thread and any system.

The work stays on the caller's thread. It stops at the next `heed`, and where SymPy or the kernel
keeps it from getting there, a watching thread raises an exception in it, as Ctrl-C would. No cache
keeps the result of a call that raised, so a search that was stopped changes no later verdict.
A process of its own could simply be killed, but a fact cannot leave its process.
"""

from __future__ import annotations

import ctypes
import math
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from numbers import Real
from types import FrameType
from typing import Any, TypeVar

from vcforget.errors import InputError
from vcforget.kernel import solver

USUAL_SECONDS = 20
_VARIABLE = "VCFORGET_TIMEOUT"
_ADVICE = f"to give it longer, raise timeout=, --timeout or {_VARIABLE}"
_TICK = 0.05  # seconds between two looks at the work
# An exception there would be dropped or replaced by another, or leave something half done.
_DELICATE_FUNCTIONS = ("__del__", "__enter__", "__exit__")
_DELICATE_PACKAGES = ("_weakrefset", "importlib", "threading", "weakref", "z3")

Result = TypeVar("Result")
_running: ContextVar[Clock | None] = ContextVar("clock", default=None)


class OutOfTimeError(Exception):
    """The clock stopped the work."""


class _Stop(BaseException):
    """No `except Exception` on the way out can take it for a method's failure."""


def seconds(timeout: Any, usual: float = USUAL_SECONDS) -> float:
    """The caller's limit, or else the environment's, or else the usual one."""
    name, value = "timeout", timeout
    if timeout is None:
        name, value = _VARIABLE, os.environ.get(_VARIABLE) or usual
        with suppress(ValueError):
            value = float(value)
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise InputError(f"{name} is a positive number of seconds, or inf for none, not {value!r}")
    return float(value)


@contextmanager
def limited(timeout: float | None) -> Iterator[None]:
    """A flag's limit takes the place of the environment's, so threads and workers have it too."""
    limit, before = seconds(timeout), os.environ.get(_VARIABLE, "")
    if timeout is not None:
        os.environ[_VARIABLE] = str(limit)
    try:
        yield
    finally:
        if timeout is not None:
            os.environ[_VARIABLE] = before


def running() -> Clock | None:
    return _running.get()


def heed() -> None:
    """A good place to stop."""
    if (clock := running()) is not None and clock.is_up:
        raise _Stop


def restart() -> None:
    if (clock := running()) is not None:
        clock.deadline = time.monotonic() + clock.seconds


class Clock:
    """It times one `run`, and stands still while another clock runs inside that."""

    def __init__(self, timeout: float | None = None, usual: float = USUAL_SECONDS) -> None:
        self.seconds, self.deadline = seconds(timeout, usual), math.inf
        # How many times the usual work it allows. Without a limit, the usual counts end a search.
        self.scale = max(self.seconds / USUAL_SECONDS, 1) if self.seconds < math.inf else 1
        self._patience = solver.Patience(solver.PATIENCE_SECONDS * self.scale)
        self._is_working = self._was_interrupted = False
        self._over = threading.Event()

    @property
    def is_up(self) -> bool:
        return self._was_interrupted or time.monotonic() > self.deadline

    @property
    def remark(self) -> str:
        """What to add to the reason for a failure, if time had a part in it."""
        said = f"; z3 was cut off after {self._patience.seconds:g} s on one question: {_ADVICE}"
        return said if self._patience.ran_out else ""

    def run(self, work: Callable[[], Result]) -> Result:
        """The result of the work, or else `OutOfTimeError`, or Ctrl-C's `KeyboardInterrupt`."""
        if (outer := running()) is None:
            return self._with_ctrl_c(work, signal.default_int_handler)
        left, outer.deadline = outer.deadline - time.monotonic(), math.inf
        try:
            heed()
            return self._with_ctrl_c(work, outer._on_ctrl_c)
        finally:
            outer.deadline = time.monotonic() + left

    def _with_ctrl_c(self, work: Callable[[], Result], usual: Callable[..., Any]) -> Result:
        """Python's own handler raises wherever it is, and z3's destructors drop the exception."""
        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or signal.getsignal(signal.SIGINT) != usual:
            return self._watched(work)
        signal.signal(signal.SIGINT, self._on_ctrl_c)
        try:
            return self._watched(work)
        finally:
            signal.signal(signal.SIGINT, usual)
            if self._was_interrupted:
                raise KeyboardInterrupt from None

    def _on_ctrl_c(self, _: int, frame: FrameType | None) -> None:
        self._was_interrupted = True
        if self._is_working and _can_stop(frame):
            raise KeyboardInterrupt

    def _watched(self, work: Callable[[], Result]) -> Result:
        watcher = threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True)
        tokens = _running.set(self), solver.patience.set(self._patience)
        restart()
        try:
            try:
                watcher.start()
                self._is_working = True
                return work()
            finally:
                self._is_working = False
                self._over.set()
                watcher.join()  # after which nothing more can be raised in this thread
        except _Stop as stop:
            error = OutOfTimeError(f"the clock stopped the search at {self.seconds:g} s: {_ADVICE}")
            raise error.with_traceback(stop.__traceback__) from None
        finally:
            _running.reset(tokens[0])
            solver.patience.reset(tokens[1])

    def _watch(self, thread: int) -> None:
        while not self._over.wait(_TICK / 10 if self.is_up else _TICK):
            if self.is_up and _can_stop(sys._current_frames().get(thread)) and self._is_working:
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(_Stop))
                self._over.wait(_TICK)  # to let it unwind


def _can_stop(innermost: FrameType | None) -> bool:
    for frame, _ in traceback.walk_stack(innermost):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if frame.f_code is Clock._watched.__code__:
            return True
        if package in _DELICATE_PACKAGES or frame.f_code.co_name in _DELICATE_FUNCTIONS:
            return False
    return False
