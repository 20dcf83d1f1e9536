"""Putting questions to cvc5, in a process that is replaced whenever it has been killed."""

import json
import signal
import subprocess
import sys
from pathlib import Path


class Cvc5:
    """`seconds` is the processor time for one question."""

    def __init__(self, seconds):
        self._command = [sys.executable, Path(__file__).with_name("answering.py"), str(seconds)]
        self._process = None

    def answer(self, text):
        """One of unsat, sat, unknown, killed and failed."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = self._process or subprocess.Popen(self._command, **pipes)
        print(json.dumps(text), file=self._process.stdin, flush=True)
        if said := self._process.stdout.readline().strip():
            return said
        return "killed" if self.close() == -signal.SIGPROF else "failed"

    def close(self):
        process, self._process = self._process, None
        if process is not None:
            process.communicate()
            return process.returncode
