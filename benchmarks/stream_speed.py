"""One pass at 14 rates beside river (`pip install river`), and how the command scales (POSIX)."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from river import linear_model, optim
from synthetic import stream

from vcforget.streams import choosing, tables
from vcforget.streams.rates import GRID


def with_river(table):
    """One logistic regression for each rate, with no scaling and no choosing to pay for."""
    models = [linear_model.LogisticRegression(optim.SGD(rate.alpha)) for rate in GRID]
    mistakes = 0
    for row, label in zip(table.rows.tolist(), (table.labels > 0).tolist(), strict=True):
        features = dict(zip(table.features, row, strict=True))
        for model in models:
            mistakes += model.predict_one(features) != label
            model.learn_one(features, label)
    return mistakes


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command_on(rows, folder):
    """The seconds and the megabytes that `vcforget choose` takes on a file with ten features."""
    path, header = Path(folder) / "stream.csv", ",".join([*"abcdefghij", "label"])
    table = np.column_stack(stream("abrupt", rows, features=10))
    np.savetxt(path, table, "%.6g", ",", header=header, comments="")
    command = [sys.executable, "-m", "vcforget", "choose", path, "--label", "label"]
    start, child = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("the command failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("label")
    options = parser.parse_args()
    table = tables.read(options.file, options.label)
    ours = min(seconds(lambda: choosing.run(table.rows, table.labels)) for _ in range(3))
    peer = min(seconds(lambda: with_river(table)) for _ in range(3))
    print(f"{len(table.rows)} rows: {ours:.2f} s, which is {peer / ours:.1f} times river's speed")
    with tempfile.TemporaryDirectory() as folder:
        small, (spent, memory) = command_on(10**5, folder)[0], command_on(10**6, folder)
    print(f"1e6 rows: {spent:.0f} s and {memory:.0f} MB; {spent / small:.1f} times as long as 1e5")


if __name__ == "__main__":
    main()
