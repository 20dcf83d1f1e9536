"""A label's values, as classes or as numbers to predict."""

from typing import Any

import numpy as np
import pandas as pd

from vcforget.errors import InputError
from vcforget.streams.columns import FEW, Column, codes
from vcforget.streams.tournament import MAX_CLASSES


def are_numbers(label: Column, task: str | None) -> bool:
    """Whole numbers could also be the codes of classes, unless they are too many to recur."""
    if task or not label.is_numeric:
        return task == "regression"
    counts, values = np.unique(codes(label.cells), return_counts=True)[1], label.course
    if len(counts) > 2 and (values % 1).any():
        return True
    if len(counts) <= FEW:
        return False
    if len(counts) > min(MAX_CLASSES, len(label.cells) / 2):
        return True
    if not _are_rare(counts).any():
        return False
    if values.min() not in (0, 1) and np.ptp(values) < 2 * len(counts):  # as codes seldom are
        return True
    raise InputError(
        f"the label {label.name!r} has {len(counts)} whole numbers, which could be amounts or "
        "classes: give --task regression or --task classification"
    )


def _are_rare(counts: Any) -> Any:
    return (counts < FEW) & (FEW * counts < counts.max())


def as_classes(label: Column, order: Any) -> tuple[Any, list[str], list[str]]:
    """The labels in time order, the classes as they are first written, and warnings."""
    places = pd.factorize(codes(label.cells)[order])[0]
    _, firsts, counts = np.unique(places, return_index=True, return_counts=True)
    written = label.cells.iloc[order].iloc[firsts]
    said, count = f"the label {label.name!r}", len(counts)
    if (
        not 1 < count <= min(MAX_CLASSES, max(2, len(places) / 2))
        or (counts > 1).sum() <= 2 < count
    ):
        found = "only one" if count == 1 else count
        raise InputError(
            f"{said} needs 2 to {MAX_CLASSES} classes that recur, or --task regression, and has "
            f"{found}: {_origins(written)}"
        )
    if count == 2:
        return 1.0 - 2 * places, written.tolist(), []
    rare = written[_are_rare(counts)]
    warning = f"{said} has rare classes, which may be slips: {_origins(rare)}"
    return places.astype(float), written.tolist(), [warning] if len(rare) else []


def _origins(written: Any) -> str:
    shown = ", ".join(f"{text[:30]!r} (from row {row})" for row, text in written[:4].items())
    return shown + ", ..." * (len(written) > 4)
