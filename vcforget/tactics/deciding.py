"""From a statement to a certificate, by alternating the searches for a witness and a proof."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, SPACE, TRUE, conjuncts
from vcforget.kernel.laws import LAWS
from vcforget.kernel.terms import Term, subterms
from vcforget.kernel.verdicts import Certificate, Statement
from vcforget.syntax.printing import as_text
from vcforget.tactics import clock, prover, relevance
from vcforget.tactics.calculus.values import out_of_reach
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError, Tactic
from vcforget.tactics.rules import search
from vcforget.tactics.screening import is_numeric
from vcforget.tactics.sequences.indices import is_about_functions
from vcforget.tactics.witnesses.finding import Found, find

BUDGET = 8000  # for one claim
_FOR_SEQUENCES = 11_000  # whose search tries many claims about numbers
_DEEPER = 3  # times the budget of the round before
_NO_EXAMPLE = "no point was found that satisfies the hypotheses"
_GLANCE, _HUNT = 400, 2000  # the most that one search for a witness may take of it
_HEAD_START = 500  # of the search for a proof


class ContradictionError(Exception):
    """These hypotheses are proved to allow no point."""

    def __init__(self, culprits: Sequence[Term]) -> None:
        super().__init__(*culprits)
        self.culprits = culprits


@dataclass(frozen=True)
class Undecided:
    reason: str
    stuck: StuckError | None = None

    def __str__(self) -> str:
        if self.stuck is None or is_dead_end(self.stuck):
            return self.reason
        return f"{self.reason}; one attempt was stuck on {as_text(self.stuck.goal)}"


def is_dead_end(stuck: StuckError) -> bool:
    """A method may ask for more than its goal needs, and no lemma would help with what is false."""
    asked = Statement(stuck.given, stuck.goal)
    return BudgetedSearch().witness(asked, "refuted", thoroughly=False) is not None


@dataclass
class BudgetedSearch:
    """Searches that draw on one budget."""

    budget: Budget = field(default_factory=lambda: Budget(BUDGET))

    def witness(
        self, statement: Statement, status: str, *, thoroughly: bool = True
    ) -> Found | None:
        rationed = Context(budget=self.budget).rationed(FALSE, _HUNT if thoroughly else _GLANCE)
        with suppress(OutOfBudgetError, StuckError, RecursionError), rationed:
            return find(statement, status, self.budget, thoroughly=thoroughly)
        return None

    def counterexample(
        self, statement: Statement, status: str, *, thoroughly: bool = True
    ) -> Certificate | None:
        found = self.witness(statement, status, thoroughly=thoroughly)
        return None if found is None else found.certified(statement, status)

    def proof(
        self,
        statement: Statement,
        goal: Term,
        tactic: Tactic,
        most: float,
        hints: Sequence[Fact] = (),
    ) -> Fact | Undecided:
        context = Context(budget=self.budget).supposing(*statement.hypotheses)
        try:
            with context.rationed(goal, most):
                fact = tactic(context, goal, hints)
            return Context(statement.hypotheses).conclude(goal, fact)
        except StuckError as stuck:
            return Undecided("no proof or counterexample was found", stuck)
        except RecursionError:
            return Undecided("the formulas grew too deep", context.stuck(goal))
        except OutOfBudgetError:
            return Undecided("the search used up its budget", context.stuck(goal))

    def settle(
        self, statement: Statement, goal: Term, failing: str, hints: Sequence[Fact]
    ) -> Fact | Certificate | Undecided:
        """The goal, or else a witness for the status that its failure gives.

        The two searches take turns, and that for a proof goes on where it stopped.
        """
        stronger = [*relevance.closest(statement)]

        def proof(of: Statement, most: float) -> Fact | Undecided:
            return self.proof(of, goal, search, most, hints)

        def turns() -> Iterator[Fact | Certificate | Undecided | None]:
            # Between numbers the search soon sees what is false. Under a named law, rough means
            # make what is true look false.
            has_law = any(t.op in LAWS for p in statement.given for t in subterms(p))
            if has_law or is_numeric(*statement.hypotheses, goal):
                yield proof([*stronger, statement][0], _HEAD_START)
            yield self.counterexample(statement, failing, thoroughly=False)
            yield from (proof(each, _HUNT) for each in stronger)
            yield proof(statement, (self.budget.left - _HUNT) / 2)
            yield self.counterexample(statement, failing)

        found = next((each for each in turns() if isinstance(each, Fact | Certificate)), None)
        return proof(statement, self.budget.left) if found is None else found

    def example(self, statement: Statement) -> Found | None:
        """A point that the hypotheses allow."""
        if (found := self.witness(statement, "proved", thoroughly=False)) is not None:
            return found
        if self._contradict(statement.given, search):
            culprits = statement.given
            for hypothesis in statement.given:
                others = tuple(p for p in culprits if p != hypothesis)
                culprits = others if self._contradict(others, prover.prove) else culprits
            raise ContradictionError(culprits)
        return self.witness(statement, "proved")

    def _contradict(self, given: tuple[Term, ...], tactic: Tactic) -> bool:
        return isinstance(self.proof(Statement(given, FALSE), FALSE, tactic, _GLANCE), Fact)


def decide(statement: Statement, hints: Sequence[Fact] = ()) -> Certificate | Undecided:
    """The usual budget comes first, so that more time never loses a verdict that less has found."""
    if (timer := clock.running()) is None:
        try:
            again = partial(decide, statement, hints)
            return clock.Clock().run(again)
        except clock.OutOfTimeError as error:
            return Undecided(str(error))
    indexed = is_about_functions(statement.claim, *statement.given)
    scale, usual = 1.0, _FOR_SEQUENCES if indexed else BUDGET
    while True:
        searches = BudgetedSearch(Budget(usual * scale))
        found = _by_groups(searches, statement, hints)
        is_complete = not searches.budget.shortfalls
        if not isinstance(found, Undecided) or is_complete or scale >= timer.scale:
            return found
        scale = min(_DEEPER * scale, timer.scale)


def _by_groups(
    searches: BudgetedSearch, statement: Statement, hints: Sequence[Fact]
) -> Certificate | Undecided:
    """Hypotheses that are not linked to the claim need only an example."""
    linked, *others = relevance.groups(statement, hints)
    examples = []
    for group in others:
        if (example := searches.example(Statement(group, TRUE))) is None:
            return Undecided(_NO_EXAMPLE)
        examples.append(example)
    found = _decided(searches, Statement(linked, statement.claim), hints)
    if isinstance(found, Undecided) or not others:
        return found
    try:
        return relevance.widened(found, statement, examples)
    except (StuckError, OutOfBudgetError):
        return Undecided(_NO_EXAMPLE)


def _infinite(statement: Statement) -> str:
    """Which hypothesis would make the claim's means finite, if that is what they lack."""
    lacking = [
        as_text(need)
        for need in conjuncts(defined(statement.claim))
        if any(t.op == "integrable" for t in subterms(need))
        and not isinstance(BudgetedSearch().proof(statement, need, search, _GLANCE), Fact)
    ]
    advice = f": a mean may not be finite, so add the hypothesis {' and '.join(lacking)}"
    return advice if lacking else ""


def _decided(
    searches: BudgetedSearch, statement: Statement, hints: Sequence[Fact]
) -> Certificate | Undecided:
    """Definedness is settled before the claim, which would be no proof of it."""
    example = searches.example(statement)
    condition = defined(statement.claim)
    plain = searches.proof(statement, condition, prover.prove, _GLANCE)
    is_random = SPACE in statement.variables
    if is_random and not isinstance(plain, Fact):  # a mean that is not finite has no witness
        for status in ("undefined", "refuted"):
            if (found := searches.counterexample(statement, status, thoroughly=False)) is not None:
                return found
    domain = (
        plain
        if isinstance(plain, Fact)
        else searches.settle(statement, condition, "undefined", hints)
    )
    if isinstance(domain, Certificate):
        return domain
    if isinstance(domain, Undecided):
        found = BudgetedSearch().counterexample(statement, "refuted", thoroughly=is_random)
        why = out_of_reach(statement.claim) or _infinite(statement)
        unsure = Undecided(f"it was not shown to be defined{why}", None if why else domain.stuck)
        return unsure if found is None else found
    proof = searches.settle(statement, statement.claim, "refuted", hints)
    if isinstance(proof, Certificate):
        return proof
    if example is None:
        return Undecided(_NO_EXAMPLE)
    if isinstance(proof, Undecided):
        return proof
    return example.certified(statement, "proved", proof, domain)
