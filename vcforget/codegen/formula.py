"""A formula to be generated, and the step that proves its stable form equal and defined."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq
from vcforget.kernel.terms import Term, subterms
from vcforget.proofs.legacy import Step
from vcforget.syntax.matching import match, parts, replace
from vcforget.tactics.proof import Proof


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
    source: Step  # whose claim mentions the expression
    expression: Callable[[], Term]
    arguments: Sequence[Argument]
    rewritings: Sequence[Step]  # equations, applied wherever their left sides match
    standing: Sequence[Step] = ()  # other steps whose verdicts the docstring reports
    conditions: Mapping[str, Term] = field(default_factory=dict)  # by their error messages
    reasons: Callable[[], Sequence[Fact]] = tuple  # for why the expression is defined

    @cached_property
    def original(self) -> Term:
        expression = self.expression()
        claim = self.source.statement.claim
        # A variable of the expression may stand for more in the claim, as r_emp does for (4).
        holes = [v for v in expression.free if not any(v is part for part in subterms(claim))]
        if all(match(expression, part, holes) is None for part in subterms(claim)):
            raise ValueError(f"{self.source.id} does not mention the formula {self.name}")
        return expression

    def rewritten(self, t: Term) -> tuple[Term, list[Fact]]:
        """The stable form of `t`, and the instances of the rewritings that lead to it."""
        used = []
        for step in self.rewritings:
            old = step.statement.claim.args[0]
            for part in parts(t):
                if (values := match(old, part, old.free)) is not None:
                    used.append(facts.instantiate(step(), values))
                    t = replace(t, *used[-1].claim.args)
        return t, used

    @cached_property
    def step(self) -> Step:
        def argument(p: Proof) -> list[Fact]:
            p.keep(*self.reasons())
            return [
                p.use(fact) for fact in self.rewritten(all_of(eq(self.original, 0), *conditions))[1]
            ]

        def claim() -> Term:
            checks = [self.rewritten(condition)[0] for condition in conditions]
            same = [
                eq(old, new)
                for c, d in zip(conditions, checks, strict=True)
                for old, new in zip(c.args, d.args, strict=True)
                if old != new
            ]
            return all_of(eq(self.original, self.rewritten(self.original)[0]), *same)

        conditions = list(self.conditions.values())
        given = [*(limit for a in self.arguments for limit in a.limits), *conditions]
        title = f"{self.module}.{self.name} is defined on its domain and equals its stable form"
        return Step(
            f"formula.{self.module.strip('_')}.{self.name}", title, "proved", given, claim, argument
        )
