"""Least squares at 14 rates beside padasip's RLS (`pip install padasip`), in processor time."""

from time import process_time
from timeit import repeat

import numpy as np
from padasip.filters import FilterRLS
from synthetic import drifting_line

from vcforget.streams import ForgettingRegressor
from vcforget.streams.rates import GRID


def with_padasip(rows, labels):
    """Its own loop over the rows, once for each rate, with no choosing to pay for."""
    inputs = np.column_stack([rows, np.ones(len(rows))])
    with np.errstate(all="ignore"):  # it overflows at the fastest rates
        for rate in GRID:
            FilterRLS(inputs.shape[1], mu=rate.keep, w="zeros").run(labels, inputs)


def compare(features):
    rows, labels = drifting_line(10_000, features)
    ours = min(
        repeat(
            lambda: ForgettingRegressor().fit(rows, labels), timer=process_time, repeat=3, number=1
        )
    )
    peer = min(repeat(lambda: with_padasip(rows, labels), timer=process_time, repeat=3, number=1))
    print(f"{features} features: {ours:.2f} s, which is {peer / ours:.1f} times padasip's speed")


if __name__ == "__main__":
    for features in (2, 5, 10, 20):
        compare(features)
