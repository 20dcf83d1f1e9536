"""The former way to write a proof, while the derivations move to the public language."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from vcforget.kernel.definedness import defined
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement, certify
from vcforget.proofs import judging, steps
from vcforget.proofs.judging import Outcome
from vcforget.proofs.scopes import Record
from vcforget.proofs.support import UnavailableError as UnavailableError
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.reading import Reading
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.proof import Proof, directly
from vcforget.tactics.search.deciding import Effort

Lazy = Any


class Step(steps.Step):
    @cached_property
    def reading(self) -> Reading:
        *given, claim = (
            t if isinstance(t, Term) else t() for t in (*self.hypotheses, self.conclusion)
        )
        return Reading(Statement(tuple(given), claim), frozenset(), {})

    @cached_property
    def fact(self) -> Any:
        from vcforget.kernel import facts
        from vcforget.proofs import support

        if self.expected == "proved":
            return support.claim_of(self)
        fact = facts.assume(self.id, self.statement.given, self.statement.claim)
        support._owners[fact] = self
        return fact

    @cached_property
    def outcome(self) -> Outcome:
        if self.argument is None:
            return Outcome(self.expected)
        try:
            return self._argued(self.argument)
        except Exception as error:
            return Outcome("unknown", failure=repr(error))

    def _argued(self, argument: Any) -> Outcome:
        statement, record = self.statement, Record(self.reading)
        if self.expected != "proved":
            witness = argument(Proof(Context()))
            point, shown = witness.replay(statement, self.expected, witness.by)
            certificate = certify(statement, self.expected, point, shown, scene=witness.scene)
            return judging.Judge(self)._outcome(certificate, witness, record)
        proof = Proof(Context().supposing(*statement.given))
        reached = argument(proof)
        if isinstance(reached, Sequence):
            reached = proof.have(statement.claim, *reached)
        claim = Context(statement.given).glue(statement.claim, proof.conclude(reached))
        domain = defined(statement.claim)
        in_range = directly(
            proof.context.supposing(*statement.hypotheses).knowing(claim), domain, ()
        )
        domain_fact = Context(statement.hypotheses).glue(domain, in_range)
        witness = self.example or Witness()
        try:
            point, shown = witness.replay(statement, "proved")
        except StuckError:
            point, shown = Effort().witness(statement, "proved")  # type: ignore[misc]
        certificate = certify(
            statement, "proved", point, claim, domain_fact, shown, scene=witness.scene
        )
        return judging.Judge(self)._outcome(certificate, witness, record)


def _declaring(expected: str) -> Callable[..., Callable[[Callable[[Proof], Any]], Step]]:
    def declare(id: str, title: str, *, given: Any = (), claim: Any, **details: Any) -> Any:
        return lambda argument: Step(id, title, expected, given, claim, argument, **details)

    return declare


theorem, refutation = _declaring("proved"), _declaring("refuted")


def assumption(id: str, title: str, *, given: Any, claim: Any, note: str = "") -> Step:
    return Step(id, title, "assumed", given, claim, note=note)


def citation(id: str, title: str, *, given: Any, claim: Any, source: str) -> Step:
    return Step(id, title, "cited", given, claim, note=source)
