"""Whether a step's proof accepts a mutant, and if it does, why the mutant is still true."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from mutation.evaluating import evaluations, is_probabilistic, witnessed
from vcforget.derivations import chain
from vcforget.errors import InputError
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import REAL
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.declared import Outcome
from vcforget.proofs.judging import Judge
from vcforget.proofs.scopes import LineError
from vcforget.proofs.support import UnavailableError
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError
from vcforget.tactics.deciding import ContradictionError
from vcforget.tactics.lines.justifying import NORMAL_FORMS, Justifier

_REFUSALS = (
    *(StuckError, OutOfBudgetError, RefusedError, MalformedError),
    *(UnavailableError, UntranslatableError, LineError, InputError, ContradictionError),
)


@dataclass(frozen=True)
class Judgement:
    accepted: bool
    why: str | None  # what stopped the proof, or why the mutant is still true
    evaluations: Counter

    @property
    def fault(self):
        if self.evaluations[False]:
            return "accepted, and false"
        return "accepted for no known reason" if self.why is None else None


def proved_steps():
    return [step for step in chain.STEPS.values() if step.expected == "proved"]


def judge(mutant):
    outcome = attempt(mutant.step, mutant.statement)
    if outcome.status != "proved":
        return Judgement(False, outcome.failure, Counter())
    found = evaluations(mutant.novelty, mutant.step.outcome.example)
    if not found[True] and not found[False]:
        stronger = witnessed(mutant.novelty, outcome.certificate.facts[0])
        if _holds(again := evaluations(stronger, mutant.step.outcome.example)):
            found = again
    # That the proof went through is never the reason, since that is what is being tested.
    if mutant.kind == "hypothesis":
        return Judgement(True, _why_unneeded(mutant, found), found)
    return Judgement(True, _why_true(mutant, found, outcome.lines), found)


def attempt(step, statement):
    """The outcome of the step's proof on another statement."""
    if step.outcome.status != "proved":
        raise AssertionError(f"{step.id} is {step.outcome.status} before any mutation")
    mutant = replace(step, hypotheses=statement.given, conclusion=statement.claim)
    try:
        outcome = Judge(mutant).attempt()  # unlike `outcome`, it does not explain a failure
    except _REFUSALS as error:
        return Outcome("unknown", failure=type(error).__name__)
    if outcome.status != "proved":
        return outcome
    if (outcome.status, outcome.certificate.statement) != ("proved", statement):
        raise AssertionError(f"the certificate for a mutant of {step.id} is of something else")
    return outcome


def _why_unneeded(mutant, found):
    dropped, rest = mutant.change[0], mutant.statement
    if _follows(dropped, rest.hypotheses):
        return "the hypothesis follows from the others"
    if _holds(found):
        return "it evaluates as true where the hypothesis fails"
    # Comparisons only: the random models take convergence and boundedness for granted.
    may_be_implied = not found and dropped.op in ("lt", "le", "gt", "ge")
    if may_be_implied and _holds(
        evaluations(Statement(rest.given, dropped), mutant.step.outcome.example)
    ):
        return "the hypothesis evaluates as true where the others do"
    return None


def _why_true(mutant, found, lines):
    if _is_weaker(mutant):
        return "it follows from the original"
    if _holds(found):
        return "it evaluates as true"
    # No model can list the paths at a tiny α, but the proof's numerical margins can be evaluated.
    statement, known = mutant.statement, {line.claim for line in mutant.step.outcome.lines}
    changed = [line.claim for line in lines if line.depth == 0 and line.claim not in known]
    margins = [claim for claim in changed if not is_probabilistic(Statement((), claim))]
    numerical = Statement(statement.given, all_of(*margins))
    if margins and _holds(evaluations(numerical, mutant.step.outcome.example)):
        return "the numerical lines that it changes in the proof evaluate as true"
    return None


def _is_weaker(mutant):
    old, new = mutant.step.statement, mutant.statement
    known = (*old.hypotheses, defined(old.claim), old.claim)
    if _follows(new.claim, known):
        return True
    # A changed side may be smaller or larger term by term.
    pairs = zip(conjuncts(old.claim), conjuncts(new.claim), strict=False)
    sides = [side for p, q in pairs for side in zip(p.args, q.args, strict=False)]
    orders = [
        o for x, y in sides if x is not y and x.sort == y.sort == REAL for o in (x <= y, y <= x)
    ]
    shown = [order for order in orders if _follows(order, known)]
    return bool(shown) and _follows(new.claim, (*known, *shown))


def _holds(found):
    return found[True] and not found[False]


def _follows(goal, hypotheses):
    with suppress(*_REFUSALS):
        Justifier(reach=NORMAL_FORMS)(Context(budget=Budget(300)).supposing(*hypotheses), goal)
        return True
    return False
