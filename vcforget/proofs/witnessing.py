"""Witnesses as their authors give them, and the replay that the kernel asks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from vcforget.kernel.errors import MalformedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.models import FiniteModel, Memoriser
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import MEMBER
from vcforget.kernel.terms import Term, substitute, term
from vcforget.kernel.verdicts import Statement
from vcforget.tactics.context import Context
from vcforget.tactics.proof import directly


@dataclass(frozen=True)
class Witness:
    """Values for a statement's variables. A member is its row, and a path lists its points."""

    values: Mapping[Term, Any] = field(default_factory=dict)
    model: FiniteModel | Memoriser | None = None
    about: str = ""  # the model, in words
    shows: Mapping[str, Term] = field(default_factory=dict)  # quantities to evaluate for a reader
    facts: Sequence[Fact] = ()  # what evaluation alone cannot show

    def but(self, values: Mapping[Term, Any], **changes: Any) -> Witness:
        return replace(self, values={**self.values, **values}, **changes)

    def point(self, variables: Sequence[Term]) -> dict[Term, Term]:
        listed = [v for v in variables if v in self.values and not self._is_in_model(v)]
        return {v: term(self.values[v]) for v in listed}

    def _is_in_model(self, v: Term) -> bool:
        value = self.values[v]
        return isinstance(value, tuple) or (v.sort == MEMBER and isinstance(value, int))

    @property
    def scene(self) -> Scene:
        plain = {v: value for v, value in self.values.items() if not isinstance(value, Term)}
        return Scene(self.model or FiniteModel(((False,),), ((1,),), horizon=0), plain)

    def evaluate(self, t: Term) -> Any:
        return self.scene.evaluate(substitute(t, self.point(t.free)))

    def replay(self, statement: Statement, status: str) -> tuple[dict[Term, Term], Fact]:
        """The point, and the fact that it shows the status if some evaluations come out true."""
        point = self.point(statement.variables)
        goal = statement.showing(status, point)
        supposed = [part for fact in self.facts for p in fact.given for part in conjuncts(p)]
        evaluated = [p for p in dict.fromkeys([*conjuncts(goal), *supposed]) if self.shows_true(p)]
        context = Context(tuple(evaluated))
        rest = [p for p in conjuncts(goal) if p not in evaluated]
        shown = [
            directly(context, p, self.facts) if p.free or self.facts else _closed(p) for p in rest
        ]
        return point, context.glue(goal, *shown)

    def shows_true(self, claim: Term) -> bool:
        with suppress(MalformedError):  # a variable has no value, so it is for a proof
            return self.scene.evaluate(claim) is True
        return False


@cache
def _closed(claim: Term) -> Fact:
    """Many examples share their hypotheses."""
    return directly(Context(), claim, ())
