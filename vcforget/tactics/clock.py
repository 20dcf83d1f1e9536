"""A hard limit on the processor time that a search takes, on any thread and any system.

The work stays on the caller's thread, and only that thread ever stops it: at the next `heed`, or
where SymPy or the kernel keeps it from getting there, when a watching thread makes it look at the
clock. The main thread is made to look by a signal's handler, and any other by a trace function.
No cache keeps the result of a call that raised, so a stopped search changes no later verdict.
"""

from __future__ import annotations

import _thread
import math
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from numbers import Real
from types import FrameType
from typing import Any, TypeVar

from vcforget.errors import InputError
from vcforget.kernel import solver

USUAL_SECONDS = 20
_VARIABLE = "VCFORGET_TIMEOUT"
_ADVICE = f"to give it longer, raise timeout=, --timeout or {_VARIABLE}"
_TICK = 0.02  # seconds between two looks at the work
_NUDGE = getattr(signal, "SIGVTALRM", signal.SIGABRT)  # only simulated, so any rare one will do
# An exception there would be dropped or replaced by another, or leave something half done.
_DELICATE_FUNCTIONS = ("__del__", "__enter__", "__exit__")
_DELICATE_PACKAGES = ("_weakrefset", "importlib", "threading", "weakref", "z3")

Result = TypeVar("Result")
_running: ContextVar[Clock | None] = ContextVar("clock", default=None)


class OutOfTimeError(Exception):
    """The clock stopped the work."""


class _Stop(BaseException):
    """No `except Exception` on the way out can take it for a method's failure."""


def seconds(timeout: Any) -> float:
    """The caller's limit, or else the environment's, or else the usual one."""
    name, value = "timeout", timeout
    if timeout is None:
        name, value = _VARIABLE, os.environ.get(_VARIABLE) or USUAL_SECONDS
        with suppress(ValueError):
            value = float(value)
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise InputError(f"{name} is a positive number of seconds, or inf for none, not {value!r}")
    return float(value)


def limited(timeout: float | None) -> AbstractContextManager[None]:
    limit = seconds(timeout)
    return in_environment(_VARIABLE, None if timeout is None else str(limit))


@contextmanager
def in_environment(variable: str, value: str | None) -> Iterator[None]:
    """A flag takes the place of the environment's value, so threads and workers have it too."""
    before = os.environ.get(variable, "")
    os.environ[variable] = before if value is None else value
    try:
        yield
    finally:
        os.environ[variable] = before


def running() -> Clock | None:
    return _running.get()


def heed() -> None:
    """A good place to stop."""
    if (clock := running()) is not None and clock.is_up():
        raise _Stop


def restart() -> None:
    if (clock := running()) is not None:
        clock.allow(clock.seconds)


class Clock:
    """It times one `run`, and stands still while another clock runs inside that."""

    def __init__(self, timeout: float | None = None) -> None:
        self.seconds = seconds(timeout)
        # How many times the usual work it allows. Without a limit, the usual counts end a search.
        self.scale = max(self.seconds / USUAL_SECONDS, 1) if self.seconds < math.inf else 1
        self._patience = solver.Patience(solver.PATIENCE_SECONDS * self.scale)
        self._deadline = math.inf  # in the processor time of the work
        self._due = math.inf  # on the wall, the earliest at which the deadline can have passed
        self._is_working = self._was_interrupted = False
        self._over = threading.Event()

    @property
    def remark(self) -> str:
        """What to add to the reason for a failure, if time had a part in it."""
        said = f"; z3 was cut off after {self._patience.seconds:g} s on one question: {_ADVICE}"
        return said if self._patience.ran_out else ""

    def allow(self, left: float) -> None:
        self._deadline, self._due = self._spent() + left, time.monotonic() + left

    def is_up(self) -> bool:
        """Only the thread that does the work can tell."""
        if time.monotonic() > self._due:
            self._due = time.monotonic() + (left := self._deadline - self._spent())
            return self._was_interrupted or left < 0
        return self._was_interrupted

    def _spent(self) -> float:
        return time.thread_time() + self._patience.spent

    def run(self, work: Callable[[], Result]) -> Result:
        """The result of the work, or else `OutOfTimeError`, or Ctrl-C's `KeyboardInterrupt`."""
        heed()
        is_main = threading.current_thread() is threading.main_thread()
        with ExitStack() as undoing:
            if (outer := running()) is not None:
                undoing.callback(outer.allow, outer._deadline - outer._spent())
                outer.allow(math.inf)
            if not is_main:
                return self._watched(work, undoing.enter_context(self._traced()))
            undoing.enter_context(_handled(_NUDGE, self._look))
            usual = signal.default_int_handler if outer is None else outer._on_ctrl_c
            if signal.getsignal(signal.SIGINT) == usual:
                undoing.callback(self._pass_on_ctrl_c)
                undoing.enter_context(_handled(signal.SIGINT, self._on_ctrl_c))
            return self._watched(work, partial(_thread.interrupt_main, _NUDGE))

    def _look(self, _: object, frame: FrameType | None) -> None:
        if self._is_working and self.is_up() and _can_stop(frame):
            raise _Stop

    def _on_ctrl_c(self, _: int, frame: FrameType | None) -> None:
        """Python's own handler raises wherever it is, and z3's destructors drop the exception."""
        self._was_interrupted = True
        if self._is_working and _can_stop(frame):
            raise KeyboardInterrupt

    def _pass_on_ctrl_c(self) -> None:
        if self._was_interrupted:
            raise KeyboardInterrupt from None

    @contextmanager
    def _traced(self) -> Iterator[Callable[[], None]]:
        """Gives a function by which another thread makes this one look, at its next line."""
        thread, before, profiler = threading.get_ident(), sys.gettrace(), sys.getprofile()
        tracer = before or (None if self.seconds == math.inf else lambda *_: None)

        def resume(*_: object) -> None:
            sys.setprofile(profiler)
            sys.settrace(tracer)

        def on_line(frame: FrameType, event: str, _: object) -> None:
            frame.f_trace = None
            try:
                self._look(event, frame)
            except _Stop:  # Python now stops tracing, and the work might swallow the exception
                sys.setprofile(resume)
                raise

        def nudge() -> None:
            for frame, _ in traceback.walk_stack(sys._current_frames()[thread]):
                if frame.f_code is Clock._watched.__code__:
                    break
                frame.f_trace = on_line

        sys.settrace(tracer)
        try:
            yield nudge
        finally:
            sys.settrace(before)

    def _watched(self, work: Callable[[], Result], nudge: Callable[[], None]) -> Result:
        watcher = threading.Thread(target=self._watch, args=[nudge], daemon=True)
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
                watcher.join()
        except _Stop as stop:
            error = OutOfTimeError(f"the clock stopped the search at {self.seconds:g} s: {_ADVICE}")
            raise error.with_traceback(stop.__traceback__) from None
        finally:
            _running.reset(tokens[0])
            solver.patience.reset(tokens[1])

    def _watch(self, nudge: Callable[[], None]) -> None:
        while not self._over.wait(_TICK):
            if self._was_interrupted or time.monotonic() > self._due:
                nudge()


@contextmanager
def _handled(number: int, handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before or signal.SIG_DFL)  # None if it was set outside Python


def _can_stop(innermost: FrameType | None) -> bool:
    for frame, _ in traceback.walk_stack(innermost):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if frame.f_globals is globals():  # the work's own frames are all above `_watched`
            return frame.f_code is Clock._watched.__code__ and frame is not innermost
        if package in _DELICATE_PACKAGES or frame.f_code.co_name in _DELICATE_FUNCTIONS:
            return False
    return False
