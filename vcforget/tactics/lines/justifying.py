"""The rules that the search has on a line: those that use its reasons, and then all the others."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.matching import as_boundedness
from vcforget.tactics import formal, linearity, logic, prover
from vcforget.tactics.calculus import values
from vcforget.tactics.context import Context, OutOfBudgetError, Prove, StuckError, attempt
from vcforget.tactics.deciding import BudgetedSearch
from vcforget.tactics.instances import ROUTINE_TERMS
from vcforget.tactics.lines import arithmetic, events, monotone, opening
from vcforget.tactics.lines.arithmetic import Problem
from vcforget.tactics.lines.reasons import Instance, Reason
from vcforget.tactics.loop import Rule, Search, Stop, Test, always, first_of, is_a, leaf
from vcforget.tactics.rules import search
from vcforget.tactics.screening import is_numeric
from vcforget.tactics.sequences.indices import is_about_functions, is_quantified
from vcforget.tactics.tagged.abstracting import abstracted

_FOR_A_LOOK, _FOR_A_HYPOTHESIS, _FOR_A_SEARCH = 500, 1500, 7000  # of the budget
PLAIN, NORMAL_FORMS, SEQUENCES, SEARCH = range(4)  # how far an attempt reaches


@dataclass
class Notes:
    """What the attempts on one line have to tell its author."""

    unmet: dict[tuple[str, Term], None] = field(default_factory=dict)  # a reason, and its need
    words: dict[Fact, str] = field(default_factory=dict)  # what a listing calls its method
    asides: set[Fact] = field(default_factory=set)  # the hypotheses of reasons

    def methods(self, fact: Fact) -> list[str]:
        """Those that a proof ended up with, from the outside in."""
        found, seen, stack = [], set(self.asides), [fact] if self.words else []
        while stack:
            if (fact := stack.pop()) not in seen and not fact.label:
                seen.add(fact)
                found += [self.words[fact]] if fact in self.words else []
                stack += reversed(fact.premises)
        return [*dict.fromkeys(found)]


@dataclass(frozen=True, eq=False)
class Justifier:
    reasons: Sequence[Reason] = ()
    earlier: Sequence[Fact] = ()  # lines that need not be named
    choices: Mapping[str, Term] = field(default_factory=dict)  # witnesses, by bound variable
    notes: Notes = field(default_factory=Notes)
    reach: int = PLAIN
    _proved: dict[object, Fact] = field(default_factory=dict)  # at any reach
    _kin: dict[object, Justifier] = field(default_factory=dict)  # with fewer reasons

    def escalating(
        self, work: Callable[[Justifier], Fact], most: int = SEARCH, *, indexed: bool = False
    ) -> Fact:
        """With cheap rules everywhere first, since many of the subgoals that arise are false.

        The rules for sequences have a round of their own only if the line is `indexed`.
        """
        for reach in (each for each in range(most) if indexed or each != SEQUENCES):
            try:
                return work(replace(self, reach=reach))
            except (StuckError, OutOfBudgetError):
                self.notes.unmet.clear()
        return work(replace(self, reach=most))

    def __call__(self, context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
        if (key := (context.given, goal, *self.reasons)) not in self._proved:
            self._proved[key] = self._search(context, goal)
        return self._proved[key]

    @cached_property
    def _search(self) -> Search:
        row, is_far, is_last = self._row, self.reach >= NORMAL_FORMS, self.reach == SEARCH
        return Search(
            row(_at_sight),
            Rule(0, leaf(prover.by_its_form), is_a(*formal.GOALS)),
            row(self._by_a_reason),
            row(self._by_sequences, self._is_indexed, "search"),
            Stop(self._is_indexed),
            row(self._by_logic, lambda c, goal: goal.op != "and" or not self._found(c, goal)),
            row(self._by_calculus, self._has_calculus, "calculus"),
            row(partial(logic.by_parts, hints=(), rest=self), _is_compound),
            Stop(_is_compound),
            row(self._opened, self._must_open),
            row(partial(self._by_arithmetic, arithmetic.quickly)),
            row(self._opened, opening.is_aligned),
            row(partial(self._by_arithmetic, prover.prove), lambda *_: is_far),
            row(partial(self._by_search, _FOR_A_LOOK), lambda *_: is_last, "search"),
            row(self._opened),
            row(partial(self._by_search, _FOR_A_SEARCH), lambda *_: is_last, "search"),
        )

    @cached_property
    def _opened(self) -> Search:
        """The rules that go inside a quantifier, a sum, a mean, a supremum or a function."""

        def row(rule: Callable[..., Fact], when: Test = always, words: str = "") -> Rule:
            return self._row(partial(rule, prove=self), when, words)

        quietly = self._without_reasons
        return Search(
            row(partial(events.by_witness, choices=self.choices)),
            row(opening.at_given_value),
            Stop(opening.is_no_order),
            row(opening.by_inclusion),
            *(self._row(partial(self._through, rank)) for rank in range(opening.BRIDGES)),
            row(monotone.by_each_factor, opening.compares_products, "factor by factor"),
            row(monotone.by_least_bound, words="for each member"),
            row(partial(monotone.by_same_member, quietly=quietly), opening.is_below_supremum),
            row(opening.by_likeness, opening.differs_once),
            row(linearity.compare_inside, words="termwise"),
            row(opening.by_likeness, opening.is_aligned),
        )

    def _row(self, rule: Prove, when: Test = always, words: str = "") -> Rule:
        def noted(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
            fact = rule(context, goal)
            self.notes.words |= {fact: words} if words else {}
            return fact

        return Rule(0, leaf(noted), when)

    def _without(self, reason: Reason) -> Justifier:
        others = tuple(each for each in self.reasons if each is not reason)
        return self._kin.setdefault((others, self.reach), replace(self, reasons=others))

    def _found(self, context: Context, goal: Term) -> list[Instance]:
        """The instances of the reasons that bear on a goal."""

        def matched() -> list[Instance]:
            scope = all_of(goal, *context.given).free
            return [each for reason in self.reasons for each in reason.instances(goal, scope)]

        return context.remembered((Instance, goal, *self.reasons), matched)

    def _is_indexed(self, context: Context, goal: Term) -> bool:
        return self.reach == SEQUENCES and is_about_functions(goal, *context.given)

    def _has_calculus(self, context: Context, goal: Term) -> bool:
        is_far = self.reach >= NORMAL_FORMS
        return is_far and bool(values.occurring(goal)) and not self._found(context, goal)

    def _must_open(self, context: Context, goal: Term) -> bool:
        told = [*(each.fact for each in self._found(context, goal)), *self.earlier]
        return opening.must_open(context, goal, told)

    def _by_a_reason(self, context: Context, goal: Term) -> Fact:
        failure = context.stuck(goal)
        for each in (each for each in self._found(context, goal) if each.is_the_goal):
            try:
                return context.conclude(goal, self.discharged(context, each))
            except StuckError as stuck:
                failure = stuck if failure.goal is goal else failure
        raise failure

    def _by_logic(self, context: Context, goal: Term) -> Fact:
        return self._from(context, goal, [each.fact for each in self._found(context, goal)])

    def _from(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        hints = [*hints, *monotone.upper_bounds(goal)]
        needs = dict.fromkeys(p for hint in hints for p in hint.given if p not in context.given)
        formal = [p for p in needs if p.op in ("summable", "integrable") or as_boundedness(p)]
        support = [fact for p in formal for fact in prover.by_form(context, p)]
        claims = [goal, *(hint.claim for hint in hints), *needs]
        earlier = arithmetic.bearing_on(claims, self.earlier)
        return context.conclude(
            goal, *hints, *support, *earlier, *prover.offered(context, goal, hints)
        )

    def discharged(self, context: Context, instance: Instance) -> Fact:
        """The claim of an instance, with each of its hypotheses proved from the other reasons."""
        fact, rest, shown = instance.fact, self._without(instance.reason), []
        if not (unmet := [p for p in (*fact.given, *instance.guards) if p not in context.given]):
            return fact
        claim = all_of(fact.claim, *instance.guards)
        if (plain := attempt(self._from, context, claim, [fact])) is not None:
            return plain
        for need in unmet:
            try:
                shown.append(context.within(_FOR_A_HYPOTHESIS, rest, need))
            except StuckError:
                self.notes.unmet[instance.reason.name, need] = None
                raise
        self.notes.asides.update(shown)
        return context.conclude(claim, fact, *shown)

    def _usable(self, context: Context, found: Sequence[Instance]) -> Iterator[Fact]:
        """An instance whose hypotheses are not proved stays, as an implication."""
        for each in found:
            is_as_written = each.reason.is_line and each.fact is each.reason.fact
            shown = None if is_as_written else attempt(self.discharged, context, each)
            yield each.fact if shown is None else shown

    def _through(self, rank: int, context: Context, goal: Term) -> Fact:
        """a ≤ d from a reason that says b ≤ c, by a ≤ b and c ≤ d."""
        if len(bridges := opening.bridges(goal, self._found(context, goal))) <= rank:
            raise context.stuck(goal)
        instance, links = bridges[rank]
        middle, rest = self.discharged(context, instance), self._without(instance.reason)
        return context.conclude(goal, middle, *(rest(context, link) for link in links))

    def _problem(self, context: Context, goal: Term) -> Problem:
        def narrowed() -> Problem:
            hints = [*self._usable(context, self._found(context, goal))]
            return arithmetic.narrowed(context, goal, hints, self.earlier)

        return context.remembered((Problem, self, goal), narrowed, goal)

    def _by_arithmetic(self, by: Prove, context: Context, goal: Term) -> Fact:
        return self._problem(context, goal).solved(context, goal, by)

    def _without_reasons(self, context: Context, goal: Term) -> Fact:
        problem = arithmetic.narrowed(context, goal, [], self.earlier)
        return problem.solved(context, goal, arithmetic.quickly)

    def _by_sequences(self, context: Context, goal: Term) -> Fact:
        """Those rules choose their own indices, so they are given a claim about all of them."""
        scope = all_of(goal, *context.given).free
        whole = [Instance(reason.as_it_stands(scope), reason) for reason in self.reasons]
        general = [each for each in whole if is_quantified(each.fact.claim)]
        told = [*self._usable(context, [*self._found(context, goal), *general]), *self.earlier]
        if (fact := attempt(context.within, _FOR_A_HYPOTHESIS, search, goal, told)) is not None:
            return fact
        if BudgetedSearch().witness(Statement(context.given, goal), "refuted", thoroughly=False):
            raise context.stuck(goal)
        return context.within(_FOR_A_SEARCH, search, goal, told)

    def _by_calculus(self, context: Context, goal: Term) -> Fact:
        return context.within(_FOR_A_SEARCH, search, goal, self.earlier)

    def _by_search(self, most: int, context: Context, goal: Term) -> Fact:
        told = [*self._problem(context, goal).hints, *self.earlier]
        if is_numeric(goal, *context.given):
            return context.within(most, search, goal, told)
        if (fact := attempt(prover.prove, context, goal, told)) is not None:
            return fact
        return context.within(most, self._named_or_not, goal, told)

    def _named_or_not(self, context: Context, goal: Term, told: Sequence[Fact]) -> Fact:
        """Most lines need only names for their means, sums and suprema."""
        named = partial(self._by_arithmetic, partial(abstracted, told=(), by=search), context, goal)
        return first_of(context, goal, [named, partial(search, context, goal, told)])


def _at_sight(context: Context, goal: Term) -> Fact:
    if not goal.free and Evaluator(max_terms=ROUTINE_TERMS).value(goal, {}) is True:
        return facts.evaluate(goal)
    if goal in context.given or goal is TRUE:
        return context.conclude(goal)
    raise context.stuck(goal)


def _is_compound(context: Context, goal: Term) -> bool:
    """What follows from ∃ is left whole, so that its witness can be named."""
    return goal.op in logic.COMPOUND and (goal.op != "implies" or goal.args[0].op != "exists")
