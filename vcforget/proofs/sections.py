"""Sections: hypotheses that are said once for several steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

from vcforget.proofs.vocabulary import authors_frame, is_ours
from vcforget.syntax.declarations import listed


@dataclass(frozen=True, eq=False)
class Section:
    given: list[Any]
    integers: list[Any]
    random: list[Any]
    functions: list[Any]
    example: Any


_open: dict[Section, FrameType] = {}


@contextmanager
def section(
    *,
    given: Any = (),
    integers: Iterable[Any] = (),
    random: Iterable[Any] = (),
    functions: Iterable[Any] = (),
    example: Any = None,
) -> Iterator[None]:
    """Each step that is declared within `with section(…):` has these hypotheses before its own.

    Sections nest. `example` serves for each theorem that has none of its own.
    """
    own = Section(listed(given), listed(integers), listed(random), listed(functions), example)
    _open[own] = authors_frame()
    try:
        yield
    finally:
        del _open[own]


def in_force() -> Section:
    """The open sections as one. They reach neither into an import nor into our own steps."""
    calls = [frame := authors_frame()]
    while frame.f_code.co_name != "<module>" and frame.f_back is not None:
        calls.append(frame := frame.f_back)
    around = [s for s, at in [*_open.items()] if at in calls and is_ours(at) == is_ours(calls[0])]
    return Section(
        [p for each in around for p in each.given],
        [name for each in around for name in each.integers],
        [name for each in around for name in each.random],
        [name for each in around for name in each.functions],
        next((each.example for each in reversed(around) if each.example is not None), None),
    )
