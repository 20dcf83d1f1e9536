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


def drifting_line(rows=20_000, features=5, drift=0.01, seed=0):
    """The label is linear in the features, with noise of 0.5 and coefficients that wander."""
    chance = np.random.default_rng(seed)
    table = chance.normal(size=(rows, features))
    slopes = 1 + np.cumsum(chance.normal(0, drift, table.shape), axis=0)
    return table, 3 + (table * slopes).sum(axis=1) + chance.normal(0, 0.5, rows)


PROCESSES = ("coin", "bursts", "urn", "rare")


def losses(kind, runs, rows, seed=0):
    """By run and row: 0/1 losses, and the chance of each given the earlier ones.

    A coin is independent. In bursts a loss tends to repeat, in Pólya's urn its chance is the share
    of losses so far, and rare losses come in short bursts.
    """
    draws = np.random.default_rng(seed).random((rows, runs))
    lost, chances = np.zeros((2, rows, runs))
    last, count = np.zeros((2, runs))
    for row in range(rows):
        by_kind = 0.5, 0.1 + 0.8 * last, (count + 1) / (row + 2), 0.01 + 0.5 * last
        chances[row] = by_kind[PROCESSES.index(kind)]
        lost[row] = last = draws[row] < chances[row]
        count = count + last
    return lost.T, chances.T
