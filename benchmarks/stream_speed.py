"""One pass at 14 rates beside river (`pip install river`), in processor time."""

import argparse
from pathlib import Path
from time import process_time
from timeit import repeat

from river import linear_model, optim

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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("label")
    options = parser.parse_args()
    table = tables.read(options.file, options.label)
    ours = min(
        repeat(
            lambda: choosing.run(table.rows, table.labels), timer=process_time, repeat=3, number=1
        )
    )
    peer = min(repeat(lambda: with_river(table), timer=process_time, repeat=3, number=1))
    print(f"{len(table.rows)} rows: {ours:.2f} s, which is {peer / ours:.1f} times river's speed")


if __name__ == "__main__":
    main()
