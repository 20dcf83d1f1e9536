"""The lemmas that the search in hand may use."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from vcforget.kernel.facts import Fact
from vcforget.kernel.sorts import Sort
from vcforget.kernel.verdicts import Statement


@dataclass(frozen=True, eq=False)
class Tagged:
    """A lemma. Only to ask for one of its facts, for some sort of sample, runs its proof."""

    statement: Statement
    claim: Callable[[Sort], Fact]
    domain: Callable[[Sort], Fact] | None = None  # that its claim is defined, unless it is assumed


_source: ContextVar[Callable[[], Sequence[Tagged]]] = ContextVar("lemmas", default=tuple)


@contextmanager
def handing(source: Callable[[], Sequence[Tagged]]) -> Iterator[None]:
    """Within it, a search has these lemmas and no others. Many a search never asks for them."""
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)


def handed() -> tuple[Tagged, ...]:
    return tuple(_source.get()())
