"""The time of `vcforget verify`, beside that of another checkout in the same run."""

import argparse
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def timed(checkout):
    """Seconds on the clock, seconds of processor time, and the number of steps."""
    command = [sys.executable, "-m", "vcforget", "verify"]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True)
    elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return elapsed, busy, int(re.findall(rb"(\d+) steps  ", done.stdout)[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="another checkout, such as the last release")
    parser.add_argument("--rounds", type=int, default=3, help="the best of so many counts")
    arguments = parser.parse_args()
    if not (arguments.peer / "vcforget" / "__main__.py").is_file():
        parser.error(f"{arguments.peer} is not a checkout of vcforget")
    checkouts = CHECKOUT, arguments.peer.resolve()
    # In turn, so that both meet the same load.
    rounds = [[*map(timed, checkouts)] for _ in range(max(arguments.rounds, 1))]
    ours, peer = map(min, zip(*rounds, strict=True))
    for name, (elapsed, busy, steps) in (("this checkout", ours), ("the peer", peer)):
        print(f"{name:14}{steps} steps in {elapsed:5.1f} s, with {busy:5.1f} s of processor time")
    for place, measure in enumerate(("on the clock", "in processor time")):
        ratio = peer[place] / ours[place]
        print(f"{ratio:.2f} times as fast {measure}, or {ratio * ours[2] / peer[2]:.2f} per step")


if __name__ == "__main__":
    main()
