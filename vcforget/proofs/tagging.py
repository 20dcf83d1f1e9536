"""Tagged lemmas, which the search uses unasked, and which of them each step may see."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, partial
from types import FrameType
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.sorts import POINT, Sort
from vcforget.proofs import support
from vcforget.proofs.declared import AnyStep, Declared
from vcforget.proofs.lemmas import Lemma
from vcforget.proofs.vocabulary import authors_frame
from vcforget.tactics.tagged.handed import Tagged, handing

_LIBRARY = "vcforget.library"
_IN_A_FILE = "__vcforget_tagged__"  # kept among its globals, so a file that is run again forgets
_USABLE = ("proved", *support.ON_TRUST)
_in_library: list[Declared] = []


def tagged(step: AnyStep) -> AnyStep:
    """Let the search use this step, unasked, for the steps that are declared below in this file.

    It serves as a decorator above `@theorem(…)`, and for a step that is imported. `check` is
    handed its lemmas by `using`. Both also have the lemmas that the library has tagged.

    The lemma matches best with the complicated part alone on the left, as in `E[exp(s*X)] <= …`.
    An equation is used from left to right.
    """
    _require_lemma(step, "tagged")
    if _is_library(frame := authors_frame()):
        _in_library.append(step)
    else:  # by name, so that a cell that is run again replaces its lemma
        frame.f_globals.setdefault(_IN_A_FILE, {})[step.id] = step
    return step


def _require_lemma(step: Any, taker: str) -> None:
    if not isinstance(step, Declared):
        raise InputError(f"`{taker}` takes what theorem or assumption returned, not {step!r}")
    if step.expected not in _USABLE:
        raise InputError(f"{step.id} is {step.expected}, so the search cannot use it")


def _is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(_LIBRARY)


@dataclass(frozen=True)
class Visible:
    """The lemmas that the search for one claim has."""

    own: tuple[Declared, ...] = ()
    has_library: bool = True

    @staticmethod
    def here() -> Visible:
        """For the step that is being declared. One of the library's sees only earlier ones."""
        if _is_library(frame := authors_frame()):
            return Visible(tuple(_in_library), has_library=False)
        return Visible(tuple(frame.f_globals.get(_IN_A_FILE, {}).values()))

    @staticmethod
    def established(steps: Iterable[Declared]) -> Visible:
        """For `check`, whose verdict has no place for a condition."""
        for step in (own := tuple(steps)):
            _require_lemma(step, "using")
            if step.status != "proved" or step.conditional_on:
                fault = step.status if step.status != "proved" else "conditional"
                raise InputError(
                    f"`check` uses only what is proved outright, and {step.id} is {fault}: "
                    "make it a hypothesis, or state the claim as a theorem"
                )
        return Visible(own)

    def beside(self, reasons: Iterable[Lemma]) -> Visible:
        """With the steps that a theorem names in `using`, which are then matched as tagged ones."""
        named = (x for x in reasons if isinstance(x, Declared) and x.expected in _USABLE)
        return Visible((*named, *self.own), self.has_library)

    @property
    def steps(self) -> Sequence[Declared]:
        if not self.has_library:
            return self.own
        importlib.import_module(_LIBRARY)  # it is written in this language
        return [*dict.fromkeys([*self.own, *_in_library])]

    def handed(self) -> AbstractContextManager[None]:
        return handing(cache(lambda: [_for_search(s) for s in self.steps if s.is_stated]))


@cache
def _for_search(step: Declared) -> Tagged:
    claim = cache(partial(_for_samples, step, is_domain=False))
    domain = cache(partial(_for_samples, step, is_domain=True))
    return Tagged(step.statement, claim, domain if step.expected == "proved" else None)


def _for_samples(step: Declared, sort: Sort, *, is_domain: bool) -> Fact:
    fact = support.definedness_of(step) if is_domain else step.fact
    if sort == POINT:
        return fact
    if support.conditions([step]):
        raise support.UnavailableError(f"{step.id} is not proved, so it holds only as it is stated")
    return facts.resort(fact, sort)
