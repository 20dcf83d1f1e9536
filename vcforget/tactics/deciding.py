"""From a statement to a certificate, by alternating the searches for a witness and a proof."""

from collections.abc import Callable
from dataclasses import dataclass

from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.tactics import analysis, prover, witnesses
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError

_WITNESS_BUDGET, _PROOF_BUDGET = 300, 1500


class ContradictionError(Exception):
    """The hypotheses are proved to allow no point."""


@dataclass(frozen=True)
class Undecided:
    reason: str
    goal: Term | None = None


def find_witness(
    statement: Statement, status: str, tries: int
) -> tuple[witnesses.Point, Fact] | None:
    try:
        return witnesses.find(statement, status, Budget(_WITNESS_BUDGET), tries=tries)
    except OutOfBudgetError:
        return None


def counterexample(statement: Statement, status: str, tries: int) -> Certificate | None:
    found = find_witness(statement, status, tries)
    return None if found is None else certify(statement, status, *found)


def _attempt(
    statement: Statement, goal: Term, tactic: Callable[[Context, Term], Fact]
) -> Fact | Undecided:
    context = Context(budget=Budget(_PROOF_BUDGET)).supposing(*statement.hypotheses)
    try:
        fact = tactic(context, goal)
        return Context(statement.hypotheses).glue(goal, fact)
    except StuckError as stuck:
        return Undecided("no proof or counterexample was found", stuck.goal)
    except OutOfBudgetError:
        return Undecided("the search used up its budget", goal)


def decide(statement: Statement) -> Certificate | Undecided:
    """Definedness is settled first, from the hypotheses alone."""
    domain = _attempt(statement, defined(statement.claim), prover.prove)
    if isinstance(domain, Undecided):
        if (found := counterexample(statement, "undefined", 1000)) is not None:
            return found
        domain = _attempt(statement, defined(statement.claim), analysis.search)
    example = find_witness(statement, "proved", 200)
    if example is None and isinstance(_attempt(statement, FALSE, prover.prove), Fact):
        raise ContradictionError
    proof: Fact | Undecided = domain
    for tries, tactic in ((100, prover.prove), (1500, analysis.search)):
        if (found := counterexample(statement, "refuted", tries)) is not None:
            return found
        if isinstance(domain, Fact):
            proof = _attempt(statement, statement.claim, tactic)
            if isinstance(proof, Fact):
                if example is None:
                    return Undecided("no point was found that satisfies the hypotheses")
                return certify(statement, "proved", example[0], proof, domain, example[1])
    assert isinstance(proof, Undecided)
    return proof
