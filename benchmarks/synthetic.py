"""Seeded streams with five features and a tenth of the labels flipped."""

import numpy as np

KINDS = ("stationary", "abrupt", "gradual")


def stream(kind, rows=20_000, features=5, seed=0):
    """The label is whether one feature is over a threshold: fixed, jumping, or swinging slowly."""
    chance, time = np.random.default_rng(seed), np.arange(rows)
    table = chance.random((rows, features))
    concept = time // 2500 if kind == "abrupt" else np.zeros(rows, int)
    threshold = 0.5 + 0.35 * np.sin(time / 1000) * (kind == "gradual")
    over = (table[time, concept % features] > threshold) ^ (concept % 2 == 1)
    return table, np.where(over ^ (chance.random(rows) < 0.1), 1.0, -1.0)
