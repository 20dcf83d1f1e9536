"""A derived bound as terms, and what its variables are called for the user."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from vcforget.derivations.general import x
from vcforget.derivations.repaired.definitions import T, c
from vcforget.derivations.symbols import n
from vcforget.kernel.terms import variable
from vcforget.proofs import INTEGER, REAL, Step, Term, all_of, substitute
from vcforget.rederiving.counts import G

_KEYWORDS = {n: "lags", c: "ghosts", T: "samples", G: "size"}


@dataclass(frozen=True)
class Bound:
    step: Step
    kappa: Term
    inequality: Term | None = None  # that x must satisfy, where κ has no closed form
    symbols: Mapping[Term, Any] = field(default_factory=dict)  # the user's own

    @cached_property
    def hypotheses(self) -> list[Term]:
        """Those about numbers, but for the inequality."""
        given = self.step.statement.given
        return [
            p for p in given if x not in p.free and all(v.sort in (REAL, INTEGER) for v in p.free)
        ]

    @cached_property
    def keywords(self) -> dict[Term, str]:
        """A name that the user has taken stays theirs, and ours gives way."""
        taken, found = {symbol.name for symbol in self.symbols.values()}, {}
        solved = [] if self.inequality is None else [self.inequality]
        for v in all_of(self.kappa >= 0, *self.hypotheses, *solved).free:
            name = self.symbols[v].name if v in self.symbols else _KEYWORDS.get(v, v.value)
            while name in taken and v not in self.symbols:
                name = f"our_{name}"
            found[v] = name
        return found

    def shown(self, t: Term) -> Term:
        """With the names that the user knows. Each of ours keeps its letter, if that is free."""
        taken = {symbol.name for symbol in self.symbols.values()}
        renamed = [v for v in self.keywords if v in self.symbols or v.value in taken]
        return substitute(t, {v: variable(self.keywords[v], v.sort) for v in renamed})
