"""A formula of ours, its tie to a step, and the step that proves its stable form equal to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vcforget.proofs import Lemma, Proof, Step, Term, all_of, eq, theorem

from .stable import rewritten


@dataclass(frozen=True)
class Argument:
    name: str
    variable: Term
    limits: tuple[Term, ...]  # each compares the variable with a number


@dataclass(frozen=True, eq=False)
class Formula:
    module: str
    name: str
    summary: str
    source: Step  # whose claim contains the expression
    expression: Callable[[], Term]
    arguments: Sequence[Argument]
    standing: Sequence[Step] = ()  # other steps whose verdicts the docstring reports
    meanings: Mapping[Term, Term] = field(default_factory=dict)  # of arguments, in that claim
    conditions: Mapping[str, Term] = field(default_factory=dict)  # by their error messages
    reasons: Sequence[Lemma] = ()  # for why the expression is defined

    @cached_property
    def original(self) -> Term:
        """The expression, which must be a part of its source's claim, symbol for symbol."""
        expression = self.expression()
        if not _contains(self.source.statement.claim, expression.where(self.meanings)):
            raise ValueError(f"{self.source.id} does not state the formula {self.name}")
        return expression

    @cached_property
    def step(self) -> Step:
        conditions = list(self.conditions.values())

        def claim() -> Term:
            sides = [side for p in conditions for side in p.args if rewritten(side)[0] is not side]
            return all_of(*(eq(t, rewritten(t)[0]) for t in (self.original, *sides)))

        step = theorem(
            f"formula.{self.module.strip('_')}.{self.name}",
            claim,
            given=[*(limit for a in self.arguments for limit in a.limits), *conditions],
            title=f"{self.module}.{self.name} is defined on its domain and equals its stable form",
        )

        def argument(p: Proof) -> list[Lemma]:
            _, used = rewritten(all_of(eq(self.original, 0), *conditions))
            for condition in conditions:  # the stable formula is defined by its stable form
                if (stable := rewritten(condition)[0]) is not condition:
                    p.have(stable, by=used)
            return [*map(p.use, self.reasons), *used]

        return step.proof(argument)


def _contains(whole: Term, part: Term) -> bool:
    return whole is part or any(_contains(arg, part) for arg in whole.args)
