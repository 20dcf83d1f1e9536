"""Signs of life on standard error: one line that changes on a terminal, and a few in a log."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_QUIET_SECONDS = 1  # a quicker run shows nothing
_REDRAW_SECONDS = 0.25


@contextmanager
def shown(line: Callable[[int], str], *, logged_after: float | None) -> Iterator[None]:
    """`line` is given the seconds so far. A log, if wanted, gets it whenever they have doubled."""
    over, start, stream = threading.Event(), time.monotonic(), sys.stderr

    def now() -> str:
        return line(int(time.monotonic() - start))

    def on_terminal() -> None:
        if over.wait(_QUIET_SECONDS):
            return
        while not over.is_set():
            print(f"\r{(text := now())}", end="", file=stream, flush=True)
            over.wait(_REDRAW_SECONDS)
        print(f"\r{'':{len(text)}}\r", end="", file=stream, flush=True)

    def in_log() -> None:
        while logged_after and not over.wait(max(logged_after, time.monotonic() - start)):
            print(now(), file=stream, flush=True)

    def show() -> None:
        with suppress(OSError):  # nobody is reading
            (on_terminal if stream.isatty() else in_log)()

    (thread := threading.Thread(target=show, daemon=True)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()
