"""What `rederive` returns: a bound, its standing, and ways to use it."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from vcforget.derivations.general import x
from vcforget.proofs import Step, Term, findings
from vcforget.proofs.markdown import quoted, step_as_markdown
from vcforget.rederiving.bound import Bound
from vcforget.rederiving.function import Width
from vcforget.syntax.printing import as_latex, as_text, paired, without_weaker
from vcforget.syntax.sympy_bridge import as_expression


class Derivation:
    """With probability at least 1 − δ, no member's risk exceeds its weighted risk by over κ."""

    def __init__(self, bound: Bound) -> None:
        self._bound, self._step, self.function = bound, bound.step, Width(bound)
        self.chosen, self.mp = self.function.chosen, self.function.mp
        self.accuracy = self.function.accuracy

    @property
    def status(self) -> str:
        """proved; conditional, if it rests on something assumed or refuted; or unknown."""
        return findings.standing(self._step)

    @property
    def rests_on(self) -> dict[str, str]:
        """The status of each step beneath it that is not proved, by id."""
        beneath = findings.with_all_beneath([self._step])[1:]
        return {step.id: step.outcome.status for step in beneath if step.expected != "proved"}

    @cached_property
    def step(self) -> Step:
        """The theorem with its proof, in your own symbols. `latex` and `proof` show it."""
        return self._renamed(self._step)

    def _renamed(self, step: Step) -> Step:
        """A copy for a reader. It has the same outcome, since only the variables' names differ."""
        if not step.id.startswith("your."):
            return step
        shown, outcome = self._bound.shown, step.outcome
        given, claim = [*map(shown, step.statement.given)], shown(step.statement.claim)
        copy = replace(step, hypotheses=given, conclusion=claim)
        copy.outcome = replace(
            outcome,
            lines=[replace(line, claim=shown(line.claim)) for line in outcome.lines],
            rests_on=tuple(map(self._renamed, outcome.rests_on)),
        )
        return copy

    @property
    def closed_form(self) -> bool:
        return self._bound.inequality is None

    @property
    def kappa(self) -> Any:
        """A SymPy expression, in your own symbols and plain ones. For `x`, see `bracket`."""
        bound = self._bound
        own = {as_expression(bound.shown(v)): symbol for v, symbol in bound.symbols.items()}
        return as_expression(bound.shown(bound.kappa)).xreplace(own)

    @property
    def latex(self) -> str:
        return rf"\kappa = {self._typeset(self._bound.kappa)}"

    def bracket(self, /, **arguments: Any) -> tuple[float, float]:
        """Two values of x, certified in Arb: the first is too small, and the second is enough."""
        return self.function.bracket(**arguments)

    def _typeset(self, t: Term) -> str:
        return as_latex(self._bound.shown(t), self._step.vocabulary.notations)

    def _repr_markdown_(self) -> str:
        step, bound = self._step, self._bound
        needed = paired(without_weaker(step.statement.given))
        given = [f"${self._typeset(p)}$" for p in needed if x not in p.free]
        parts = [
            step_as_markdown(step, briefly=True),
            f"Given {', '.join(given)}:",
            f"$${self.latex}$$",
        ]
        if bound.inequality is not None:
            parts += [f"There is no closed form. Take any ${self._typeset(x > 0)}$ with"]
            parts += [f"$${self._typeset(bound.inequality)}$$"]
        cited = [f"`{name}`" for name, status in self.rests_on.items() if status == "cited"]
        parts.append(f"Cited lemmas beneath it: {', '.join(cited) or 'none'}.")
        premises = [step_as_markdown(each, briefly=True) for each in step.outcome.conditional_on]
        return quoted("\n\n".join(parts), *premises)

    def __repr__(self) -> str:
        bound, remark = self._bound, ""
        if bound.inequality is not None:
            remark = (
                f", for any {as_text(bound.shown(x))} with {as_text(bound.shown(bound.inequality))}"
            )
        failure = self._step.outcome.failure or findings.caveat(self._step)
        return f"{self.status}: κ = {as_text(bound.shown(bound.kappa))}{remark}. {failure}".strip()
