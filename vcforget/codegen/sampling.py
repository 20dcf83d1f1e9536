"""Seeded points at which to try a formula: anywhere that its hypotheses allow, or in a box."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from vcforget.codegen.estimates import Estimates
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import Term, subterms

_TRIES = 40  # draws for each point wanted
# Powers of ten between which a size is drawn, and how often. Past 10**2.85 exp overflows.
_SIZES = {(-20, 20): 0.46, (-3, 3): 0.25, (-1, 1): 0.15, (1, 3): 0.08, (-100, 100): 0.06}


def anywhere(variables: Sequence[Term], given: Sequence[Term], count: int, seed: int = 0) -> Any:
    """A row for each variable, with values of all sizes, and near the edges and one another."""
    chance, draws = np.random.default_rng(seed), count * _TRIES
    rows: list[Any] = []
    for v in variables:
        spans = chance.choice([*_SIZES], draws, p=[*_SIZES.values()])
        powers = chance.uniform(spans[:, 0], spans[:, 1])
        if v.sort == INT:
            powers = abs(powers) % 15
        signs, kind = chance.choice([-1, 1], draws), chance.random(draws)
        edges = chance.choice(_edges(v, given), draws)
        row = np.where(kind < 0.7, 0, edges) + np.where(kind < 0.97, signs * 10**powers, 0)
        if rows:
            other, third = np.take_along_axis(
                np.array(rows), chance.integers(len(rows), size=(2, draws)), 0
            )
            ratio = other / np.where(third == 0, 1, third)  # as a chance is near a share of counts
            other = np.where((ratio != 1) & (chance.random(draws) < 0.5), ratio, other)
            near = other * (1 + signs * 10 ** -chance.uniform(0, 17, draws))
            row = np.where(chance.random(draws) < 0.12, near, row)
        rows.append(np.rint(row) if v.sort == INT else row)
    return _allowed(np.array(rows), variables, given)[:, :count]


def in_box(box: Mapping[Term, tuple[float, float]], given: Sequence[Term], count: int) -> Any:
    """Most values are spread evenly over the orders of size, some evenly, and some at the ends."""
    chance, draws = np.random.default_rng(1), count * _TRIES
    rows = []
    for v, (low, high) in box.items():
        share, kind = chance.random((2, draws))
        even = low * (1 - share) + high * share
        signs = np.sign(even) if low * high >= 0 else chance.choice([-1, 1], draws)
        far = np.maximum(abs(np.where(signs > 0, high, low)), 1e-280)
        near = np.minimum(far, 1) * (1 if v.sort == INT else 1e-20)
        near = min(abs(low), abs(high)) if low > 0 or high < 0 else near
        spread = signs * near ** (1 - share) * far**share
        row = np.select([kind < 0.7, kind < 0.94, kind < 0.97], [spread, even, low], high)
        if v.sort == INT:
            row, low, high = np.rint(row), np.ceil(low), np.floor(high)
        rows.append(np.clip(row, low, high))
    return _allowed(np.array(rows), list(box), given)[:, :count]


def _edges(v: Term, given: Sequence[Term]) -> list[float]:
    """0, 1, and the numbers with which the hypotheses compare the variable."""
    found = [0.0, 1.0]
    for part in subterms(all_of(*given)):
        if part.sort == BOOL and v in part.args:
            found += [Estimates({}).value(side).item() for side in part.args if not side.free]
    return sorted(set(found))


def _allowed(rows: Any, variables: Sequence[Term], given: Sequence[Term]) -> Any:
    rows = rows[:, np.isfinite(rows).all(axis=0)]
    return rows[:, Estimates(dict(zip(variables, rows, strict=True))).holds(all_of(*given))]
