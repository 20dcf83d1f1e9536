"""The time and memory of `vcforget choose` on long files, beside another checkout (POSIX)."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from synthetic import stream

CHECKOUT = Path(__file__).resolve().parents[1]
HEADER = ",".join([*"abcdefghij", "label"])


def measured(checkout, path):
    """Seconds of processor time, and megabytes at the peak."""
    command = [sys.executable, "-m", "vcforget", "choose", path, "--label", "label"]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    child = subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"the command failed in {checkout}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="another checkout, such as one of 8703e99")
    peer = parser.parse_args().peer.resolve()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "stream.csv"
        for rows in (10**5, 10**6):
            table = np.column_stack(stream("abrupt", rows, features=10))
            np.savetxt(path, table, "%.6g", ",", header=HEADER, comments="")
            ours, theirs = measured(CHECKOUT, path), measured(peer, path)
            print(f"{rows:,} rows, {path.stat().st_size / 1e6:.0f} MB")
            for unit, x, y in zip(("s", "MB"), ours, theirs, strict=True):
                print(f"  {x:.0f} {unit}, which is {x / y:.2f} times the peer's {y:.0f} {unit}")


if __name__ == "__main__":
    main()
