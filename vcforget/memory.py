"""Settings for a process whose main work is ours: the command's, or a notebook's kernel."""

import ctypes
import gc
import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def tune() -> None:
    gc.set_threshold(100_000, 20, 100)  # the prover keeps most of what it makes
    if sys.platform == "linux":
        # z3 takes and frees megabytes for each context, and glibc would return them each time.
        with suppress(OSError, AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_TRIM_THRESHOLD, 2**28)
            mallopt(_M_MMAP_THRESHOLD, 2**25)
