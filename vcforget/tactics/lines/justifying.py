"""Which method to try on a line, and in which order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, conjuncts, function, iff, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, shape
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.matching import INEQUALITIES, as_boundedness, atoms, same
from vcforget.tactics import linearity, prover
from vcforget.tactics.calculus import values
from vcforget.tactics.context import Context, OutOfBudgetError, StuckError
from vcforget.tactics.instances import ROUTINE_TERMS
from vcforget.tactics.lines import arithmetic, events, monotone
from vcforget.tactics.lines.arithmetic import Problem
from vcforget.tactics.lines.monotone import Prove
from vcforget.tactics.lines.reasons import Instance, Reason
from vcforget.tactics.rules import search
from vcforget.tactics.search.deciding import BudgetedSearch
from vcforget.tactics.sequences import combining
from vcforget.tactics.sequences.indices import is_about_functions, is_quantified

Method = tuple[str, Callable[[], Fact]]  # what a listing calls it, and the attempt
_FOR_A_HYPOTHESIS, _FOR_CALCULUS = 1500, 6000  # of the budget
PLAIN, NORMAL_FORMS, SEQUENCES, SEARCH = range(4)  # how far an attempt reaches
_ORDERS = ("eq", *INEQUALITIES)


@dataclass
class Notes:
    """What the attempts on one line have to tell its author."""

    unmet: dict[tuple[str, Term], None] = field(default_factory=dict)  # a reason, and its need
    methods: dict[str, None] = field(default_factory=dict)
    matched: set[str] = field(default_factory=set)  # the reasons that bore on some goal


@dataclass(frozen=True, eq=False)
class Justifier:
    reasons: Sequence[Reason] = ()
    earlier: Sequence[Fact] = ()  # lines that need not be named
    choices: Mapping[str, Term] = field(default_factory=dict)  # witnesses, by bound variable
    notes: Notes = field(default_factory=Notes)
    reach: int = PLAIN
    _tried: dict[object, tuple[Fact, dict[str, None]] | StuckError] = field(default_factory=dict)

    def escalating(
        self, attempt: Callable[[Justifier], Fact], most: int = SEARCH, *, indexed: bool = False
    ) -> Fact:
        """With cheap methods everywhere first, since many of the subgoals that arise are false.

        The search for sequences has a turn only if the line is `indexed`.
        """
        for reach in (each for each in range(most) if indexed or each != SEQUENCES):
            with suppress(StuckError, OutOfBudgetError):
                return attempt(replace(self, reach=reach))
            self.notes.unmet.clear()
        return attempt(replace(self, reach=most))

    def __call__(self, context: Context, goal: Term) -> Fact:
        key = (context.given, goal, *self.reasons)
        if key not in self._tried and (key, self.reach) not in self._tried:
            self._tried[key, self.reach] = context.stuck(goal)  # while it is being tried
            outer, self.notes.methods = self.notes.methods, {}
            try:
                self._tried[key] = self._justified(context, goal), self.notes.methods
            except StuckError as stuck:
                self._tried[key, self.reach] = stuck
            finally:
                self.notes.methods = outer
        if isinstance(found := self._tried.get(key) or self._tried[key, self.reach], StuckError):
            raise found
        self.notes.methods = self.notes.methods | found[1]
        return found[0]

    def without(self, reason: Reason) -> Justifier:
        return replace(self, reasons=[each for each in self.reasons if each is not reason])

    def _justified(self, context: Context, goal: Term) -> Fact:
        if not goal.free and Evaluator(max_terms=ROUTINE_TERMS).value(goal, {}) is True:
            return facts.evaluate(goal)
        if goal in context.given or goal is TRUE:
            return context.conclude(goal)
        if goal.op in prover.FORMAL and (shown := prover.by_form(context, goal)):
            return context.conclude(goal, *shown)
        scope = all_of(goal, *context.given).free
        found = [each for reason in self.reasons for each in reason.instances(goal, scope)]
        self.notes.matched.update(each.reason.name for each in found)
        failures: list[StuckError] = []
        for words, attempt in self._methods(context, goal, found):
            self.notes.methods = {words: None} if words else {}
            try:
                return attempt()
            except StuckError as stuck:
                failures.append(stuck)
        raise next((each for each in failures if each.goal is not goal), context.stuck(goal))

    def _methods(self, context: Context, goal: Term, found: list[Instance]) -> Iterator[Method]:
        for each in found:
            if each.is_the_goal:
                yield "", lambda each=each: context.conclude(goal, self.discharged(context, each))  # type: ignore[misc]
        if self.reach == SEQUENCES and is_about_functions(goal, *context.given):
            yield "search", partial(self._by_sequences, context, goal, found)
            return
        hints = [each.fact for each in found]
        if goal.op != "and" or not found:
            yield "", partial(self._by_logic, context, goal, hints)
        if not found and self.reach >= NORMAL_FORMS and values.occurring(goal):
            yield "calculus", partial(self._by_calculus, context, goal)
        if goal.op in ("and", "forall") or (goal.op == "implies" and goal.args[0].op != "exists"):
            yield "", partial(self._by_parts, context, goal)
            return
        opening = [*self._opening(context, goal, found)]
        problem = cache(partial(self._narrowed, context, goal, found))
        quick: Method = (
            "",
            lambda: self._by_arithmetic(context, goal, problem(), arithmetic.quickly),
        )
        slow: list[Method] = [
            ("", lambda: self._by_arithmetic(context, goal, problem(), prover.prove))
        ]
        slow = slow if self.reach >= NORMAL_FORMS else []
        if opening and self._must_open(context, goal, hints):
            yield from (*opening, quick, *slow)
        elif opening and goal.op in _ORDERS and monotone.is_aligned(goal):
            yield from (quick, *opening, *slow)
        else:
            yield from (quick, *slow, *opening)
        if self.reach >= SEARCH:
            yield "search", lambda: self._by_search(context, goal, problem())

    def _must_open(self, context: Context, goal: Term, hints: Sequence[Fact]) -> bool:
        """Whether the goal has a sum, mean, supremum or event of which nothing else speaks."""
        if goal.op in _ORDERS and monotone.is_aligned(goal) and goal.args[0].op == "exp":
            return True
        told = [
            fact.claim
            for fact in (*hints, *self.earlier, *monotone.upper_bounds(goal, matched=True))
        ]
        known = {shape(atom) for atom in atoms(*told, *context.given)}
        uses = Counter(map(shape, _occurrences(goal)))  # what is there twice may cancel
        return any(
            shape(atom) not in known and uses[shape(atom)] < 2
            for atom in atoms(goal)
            if any(arg.op == "lambda" for arg in atom.args) and not _needs_no_opening(atom)
        )

    def _opening(self, context: Context, goal: Term, found: list[Instance]) -> Iterator[Method]:
        if any(events.quantifiers(goal, self.choices)):
            yield "", partial(events.by_witness, context, goal, self, self.choices)
        if pinned := _pinned(context, goal):
            yield "", partial(self._at_value, context, goal, *pinned)
        if goal.op not in _ORDERS:
            return
        small, large = monotone.oriented(goal)
        if small.op == large.op == "indicator" and goal.op in ("eq", "le", "ge"):
            included = (iff if goal.op == "eq" else implies)(small.args[0], large.args[0])
            yield "", lambda: context.conclude(goal, self(context, included))
        for each, low, high in _bridges(goal, found):
            yield "", partial(self._through, context, goal, each, low, high)
        if small.op == large.op == "product" and goal.op in ("eq", "le", "ge"):
            yield "factor by factor", partial(monotone.by_each_factor, context, goal, self)
        if small.op == "sup":
            yield "for each member", partial(monotone.by_least_bound, context, goal, self)
        elif monotone.suprema(large):
            yield "", partial(monotone.by_same_member, context, goal, self, self._without_reasons)
        alike = partial(
            monotone.by_congruence if goal.op == "eq" else monotone.by_monotonicity,
            context,
            goal,
            self,
        )
        termwise = partial(self._termwise, context, goal, found)
        pairs = [*monotone.differences(small, large)]
        if len(pairs) == 1 or (monotone.is_aligned(goal) and not linearity.opens(goal)):
            yield "", alike
        if linearity.opens(goal):
            yield "termwise", termwise
            if len(pairs) > 1 and monotone.is_aligned(goal):
                yield "", alike

    def _by_logic(self, context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        hints = [*hints, *monotone.upper_bounds(goal)]
        needs = dict.fromkeys(p for hint in hints for p in hint.given if p not in context.given)
        formal = [p for p in needs if p.op in ("summable", "integrable") or as_boundedness(p)]
        support = [fact for p in formal for fact in prover.by_form(context, p)]
        earlier = _bearing_on([goal, *(hint.claim for hint in hints), *needs], self.earlier)
        return context.conclude(
            goal, *hints, *support, *earlier, *prover.offered(context, goal, hints)
        )

    def _by_parts(self, context: Context, goal: Term) -> Fact:
        if goal.op == "and":
            return context.conclude(goal, *(self(context, part) for part in conjuncts(goal)))
        if goal.op == "implies":
            return context.conclude(goal, self(context.supposing(goal.args[0]), goal.args[1]))
        arbitrary = context.fresh(goal.args[0].args[0], goal)
        return context.closing(self(context, goal.args[0](arbitrary)), arbitrary)

    def discharged(self, context: Context, instance: Instance) -> Fact:
        """The claim of an instance, with each of its hypotheses proved from the other reasons."""
        fact, rest, shown = instance.fact, self.without(instance.reason), []
        if not (unmet := [p for p in (*fact.given, *instance.guards) if p not in context.given]):
            return fact
        claim = all_of(fact.claim, *instance.guards)
        with suppress(StuckError):
            return self._by_logic(context, claim, [fact])
        methods = self.notes.methods
        for need in unmet:
            try:
                with context.rationed(need, _FOR_A_HYPOTHESIS):
                    shown.append(rest(context, need))
            except StuckError:
                self.notes.unmet[instance.reason.name, need] = None
                raise
        self.notes.methods = methods
        return context.conclude(claim, fact, *shown)

    def _usable(self, context: Context, found: Sequence[Instance]) -> list[Fact]:
        """An instance whose hypotheses are not proved stays, as an implication."""

        def usable(instance: Instance) -> Fact:
            with suppress(StuckError):
                if not instance.reason.is_line or instance.fact is not instance.reason.fact:
                    return self.discharged(context, instance)
            return instance.fact

        return [*map(usable, found)]

    def _at_value(self, context: Context, goal: Term, v: Term, value: Term) -> Fact:
        claim = function(v, goal)
        return context.conclude(
            goal, self(context, claim(value)), facts.congruence(claim, v, value)
        )

    def _termwise(self, context: Context, goal: Term, found: list[Instance]) -> Fact:
        return linearity.compare_inside(context, goal, self)

    def _through(
        self, context: Context, goal: Term, instance: Instance, low: Term, high: Term
    ) -> Fact:
        """a ≤ d from a reason that says b ≤ c, by a ≤ b and c ≤ d."""
        (small, large), rest = monotone.oriented(goal), self.without(instance.reason)
        relation = "eq" if goal.op == "eq" else "le"
        links = [Term(relation, *pair) for pair in ((small, low), (high, large)) if not same(*pair)]
        middle = self.discharged(context, instance)
        return context.conclude(goal, middle, *(rest(context, link) for link in links))

    def _narrowed(self, context: Context, goal: Term, found: Sequence[Instance] = ()) -> Problem:
        hints = self._usable(context, found)
        for bound in monotone.upper_bounds(goal):
            shown = prover.by_form(context, bound.given[0])
            hints += [context.conclude(bound.claim, bound, *shown)] if shown else []
        hints += arithmetic.routine(goal, hints)
        return arithmetic.narrowed(context, goal, hints, self.earlier)

    def _by_arithmetic(self, context: Context, goal: Term, problem: Problem, by: Prove) -> Fact:
        return context.conclude(goal, by(problem.context, goal), *problem.sources)

    def _without_reasons(self, context: Context, goal: Term) -> Fact:
        return self._by_arithmetic(context, goal, self._narrowed(context, goal), arithmetic.quickly)

    def _by_sequences(self, context: Context, goal: Term, found: Sequence[Instance]) -> Fact:
        """That search chooses its own indices, so it is given a claim about all of them whole."""
        scope = all_of(goal, *context.given).free
        whole = [Instance(reason.as_it_stands(scope), reason) for reason in self.reasons]
        general = [each for each in whole if is_quantified(each.fact.claim)]
        told = [*self._usable(context, [*found, *general]), *self.earlier]
        with suppress(StuckError), context.rationed(goal, context.budget.left / 5):
            return combining.plainly(context, goal, told)
        if BudgetedSearch().witness(Statement(context.given, goal), "refuted", thoroughly=False):
            raise context.stuck(goal)
        return search(context, goal, told)

    def _by_calculus(self, context: Context, goal: Term) -> Fact:
        with context.rationed(goal, _FOR_CALCULUS):
            return search(context, goal, self.earlier)

    def _by_search(self, context: Context, goal: Term, problem: Problem) -> Fact:
        if all(v.sort in (REAL, INT) for v in all_of(goal, *context.given).free):
            return search(context, goal, [*problem.hints, *self.earlier])
        with suppress(StuckError):
            return prover.prove(context, goal, [*problem.hints, *self.earlier])
        return self._by_arithmetic(context, goal, problem, arithmetic.by_search)


def _occurrences(t: Term) -> Iterator[Term]:
    if any(arg.op == "lambda" for arg in t.args):
        yield t
    else:
        yield from (atom for arg in t.args for atom in _occurrences(arg))


def _pinned(context: Context, goal: Term) -> tuple[Term, ...]:
    """An integer inside an atom, where z3 cannot see it, and the value that a hypothesis gives."""
    hidden = {v for atom in atoms(goal) for v in atom.free}
    equations = (p.args for p in context.given if p.op == "eq" and p.args[1].sort == INT)
    return next(((v, x) for v, x in equations if v in hidden and v not in x.free), ())


def _bearing_on(claims: Sequence[Term], earlier: Sequence[Fact]) -> list[Fact]:
    """The lines that share an atom with these claims, or with a line that does."""
    found: list[Fact] = []
    for _ in range(2):
        in_play = {*map(shape, atoms(*claims, *(fact.claim for fact in found)))}
        found = [
            f
            for f in earlier
            if not (own := atoms(f.claim)) or any(shape(a) in in_play for a in own)
        ]
    return found


def _needs_no_opening(atom: Term) -> bool:
    if atom.op in ("series", "summable"):
        return prover.ratio(atom.args[0]) is not None
    return atom.op == "growth" or (
        atom.op == "sum" and atom.args[0].args[0] not in atom.args[0].args[1].free
    )


def _bridges(goal: Term, found: Sequence[Instance]) -> Iterator[tuple[Instance, Term, Term]]:
    """The reasons that compare something like one side of the goal with something else."""
    small, large = monotone.oriented(goal)

    def likeness(low: Term, high: Term) -> int:
        pairs = ((small, low), (large, high))
        return sum(2 if same(a, b) else linearity.is_alike(a, b) for a, b in pairs if a.args)

    options = []
    for each in found:
        for part in conjuncts(each.fact.claim):
            if part.op == "eq" or (part.op in INEQUALITIES and goal.op != "eq"):
                low, high = monotone.oriented(part)
                options += [(each, low, high), *([(each, high, low)] * (part.op == "eq"))]
    ranked = sorted(options, key=lambda option: -likeness(*option[1:]))
    yield from (option for option in ranked[:2] if likeness(*option[1:]))
