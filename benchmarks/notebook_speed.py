"""The processor time to rerun the ten notebooks, as a ratio to another checkout's.

Usage: python benchmarks/notebook_speed.py OTHER_CHECKOUT
"""

import os
import subprocess
import sys
from pathlib import Path

RERUN = """
import pathlib, sys
from vcforget.book.refresh import rerun
for path in sorted(pathlib.Path("notebooks").glob("*.ipynb")):
    rerun(path.read_text(encoding="utf-8"))
"""


def seconds(checkout: Path) -> float:
    before = os.times()
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    subprocess.run([sys.executable, "-c", RERUN], cwd=checkout, env=environment, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # of the children, kernels included


if __name__ == "__main__":
    ours, other = seconds(Path(__file__).resolve().parents[1]), seconds(Path(sys.argv[1]).resolve())
    print(f"this checkout {ours:.0f} s, the other {other:.0f} s: a ratio of {ours / other:.2f}")
