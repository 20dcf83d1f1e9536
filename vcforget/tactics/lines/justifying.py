"""Which method to try on a line, and in which order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, conjuncts, iff, implies
from vcforget.kernel.terms import Term, shape
from vcforget.syntax.matching import INEQUALITIES, as_boundedness, atoms, same
from vcforget.tactics import linearity, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lines import arithmetic, events, monotone
from vcforget.tactics.lines.reasons import Instance, Reason

Method = tuple[str, Callable[[], Fact]]  # what a listing calls it, and the attempt
_FOR_A_HYPOTHESIS = 1500  # of the budget
_ORDERS = ("eq", *INEQUALITIES)


@dataclass
class Notes:
    """What the attempts on one line have to tell its author."""

    unmet: dict[tuple[str, Term], None] = field(default_factory=dict)  # a reason, and its need
    methods: dict[str, None] = field(default_factory=dict)
    unmatched: dict[str, None] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Justifier:
    reasons: Sequence[Reason] = ()
    earlier: Sequence[Fact] = ()  # lines that need not be named
    choices: Mapping[str, Term] = field(default_factory=dict)  # witnesses, by bound variable
    thorough: bool = False
    notes: Notes = field(default_factory=Notes)
    _tried: dict[object, Fact | StuckError] = field(default_factory=dict)

    def __call__(self, context: Context, goal: Term) -> Fact:
        key = (context.given, goal, *self.reasons)
        if key not in self._tried:
            self._tried[key] = context.stuck(goal)  # while it is being tried
            try:
                self._tried[key] = self._justified(context, goal)
            except StuckError as stuck:
                self._tried[key] = stuck
        if isinstance(found := self._tried[key], StuckError):
            raise found
        return found

    def without(self, reason: Reason) -> Justifier:
        return replace(self, reasons=[each for each in self.reasons if each is not reason])

    def _justified(self, context: Context, goal: Term) -> Fact:
        if not goal.free and Evaluator().value(goal, {}) is True:
            return facts.evaluate(goal)
        if goal in context.given or goal is TRUE:
            return context.glue(goal)
        if goal.op in ("exists", "summable") and (shown := prover.by_form(context, goal)):
            return context.glue(goal, *shown)
        scope = all_of(goal, *context.given).free
        found = [each for reason in self.reasons for each in reason.instances(goal, scope)]
        failures: list[StuckError] = []
        for words, attempt in self._methods(context, goal, found):
            before = dict(self.notes.methods)
            self.notes.methods.update({words: None} if words else {})
            try:
                return attempt()
            except StuckError as stuck:
                failures.append(stuck)
                self.notes.methods = before
        raise next((each for each in failures if each.goal is not goal), context.stuck(goal))

    def _methods(self, context: Context, goal: Term, found: list[Instance]) -> Iterator[Method]:
        for each in found:
            if each.is_the_goal:
                yield "", lambda each=each: context.glue(goal, self.discharged(context, each))  # type: ignore[misc]
        hints = [each.fact for each in found]
        if goal.op != "and" or not found:
            yield "", partial(self._by_logic, context, goal, hints)
        if goal.op in ("and", "forall") or (goal.op == "implies" and goal.args[0].op != "exists"):
            yield "", partial(self._by_parts, context, goal)
            return
        opening = [*self._opening(context, goal, found)]
        closed: Method = ("", partial(self._by_arithmetic, context, goal, found))
        if self._must_open(context, goal, hints):
            yield from (*opening, closed)
        else:
            yield from (closed, *opening)

    def _must_open(self, context: Context, goal: Term, hints: Sequence[Fact]) -> bool:
        """Whether the goal has a sum, mean, supremum or event of which nothing else speaks."""
        if goal.op in _ORDERS and monotone.is_aligned(goal) and goal.args[0].op == "exp":
            return True
        told = [fact.claim for fact in (*hints, *self.earlier)]
        known = {shape(atom) for atom in atoms(*told, *context.given)}
        sides = (
            [{*map(shape, atoms(side))} for side in goal.args] if goal.op in _ORDERS else [set()]
        )
        return any(
            shape(atom) not in known | set.intersection(*sides)
            for atom in atoms(goal)
            if any(arg.op == "lambda" for arg in atom.args) and not _needs_no_opening(atom)
        )

    def _opening(self, context: Context, goal: Term, found: list[Instance]) -> Iterator[Method]:
        if any(events.quantifiers(goal)):
            yield "", partial(events.by_witness, context, goal, self, self.choices)
        if goal.op not in _ORDERS:
            return
        small, large = monotone.oriented(goal)
        if small.op == large.op == "indicator" and goal.op in ("eq", "le", "ge"):
            included = (iff if goal.op == "eq" else implies)(small.args[0], large.args[0])
            yield "", lambda: context.glue(goal, self(context, included))
        for each, low, high in _bridges(goal, found):
            yield "", partial(self._through, context, goal, each, low, high)
        if small.op == "sup":
            yield "for each member", partial(monotone.by_least_bound, context, goal, self)
        elif monotone.suprema(large):
            quietly = replace(self, reasons=())._by_arithmetic
            yield "", partial(monotone.by_same_member, context, goal, self, quietly)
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
        formal = [p for p in needs if p.op == "summable" or as_boundedness(p)]
        support = [fact for p in formal for fact in prover.by_form(context, p)]
        own = {*map(shape, atoms(goal, *(hint.claim for hint in hints), *needs))}
        earlier = [f for f in self.earlier if _bears_on(f, own)]
        return context.glue(goal, *hints, *support, *earlier, *prover.offered(context, goal, hints))

    def _by_parts(self, context: Context, goal: Term) -> Fact:
        if goal.op == "and":
            return context.glue(goal, *(self(context, part) for part in conjuncts(goal)))
        if goal.op == "implies":
            return context.glue(goal, self(context.supposing(goal.args[0]), goal.args[1]))
        arbitrary = context.fresh(goal.args[0].args[0], goal)
        return context.closing(self(context, goal.args[0](arbitrary)), arbitrary)

    def discharged(self, context: Context, instance: Instance) -> Fact:
        """The claim of an instance, with each of its hypotheses proved from the other reasons."""
        fact, rest, shown = instance.fact, self.without(instance.reason), []
        if not (unmet := [p for p in fact.given if p not in context.given]):
            return fact
        with suppress(StuckError):
            return self._by_logic(context, fact.claim, [fact])
        methods = dict(self.notes.methods)
        for need in unmet:
            try:
                with context.rationed(need, _FOR_A_HYPOTHESIS):
                    shown.append(rest(context, need))
            except StuckError:
                self.notes.unmet[instance.reason.name, need] = None
                raise
        self.notes.methods = methods
        return context.glue(fact.claim, fact, *shown)

    def _usable(self, context: Context, found: Sequence[Instance]) -> list[Fact]:
        """An instance whose hypotheses are not proved stays, as an implication."""

        def usable(instance: Instance) -> Fact:
            with suppress(StuckError):
                if not instance.reason.is_line or instance.fact is not instance.reason.fact:
                    return self.discharged(context, instance)
            return instance.fact

        return [*map(usable, found)]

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
        return context.glue(goal, middle, *(rest(context, link) for link in links))

    def _by_arithmetic(self, context: Context, goal: Term, found: Sequence[Instance] = ()) -> Fact:
        hints = self._usable(context, found)
        for bound in monotone.upper_bounds(goal):
            shown = prover.by_form(context, bound.given[0])
            hints += [context.glue(bound.claim, bound, *shown)] if shown else []
        hints += arithmetic.routine(goal, hints)
        if hints:
            with suppress(StuckError):
                return self._by_logic(context, goal, hints)
        narrow, sources = arithmetic.narrowed(context, goal, hints, self.earlier)
        for method in (arithmetic.quickly, prover.prove):
            with suppress(StuckError):
                return context.glue(goal, method(narrow, goal), *sources)
        if self.thorough:
            with suppress(StuckError):
                return prover.prove(context, goal, [*hints, *self.earlier])
            return context.glue(goal, arithmetic.by_search(narrow, goal), *sources)
        raise context.stuck(goal)


def _bears_on(fact: Fact, in_play: set[object]) -> bool:
    own = atoms(fact.claim)
    return not own or any(shape(atom) in in_play for atom in own)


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
