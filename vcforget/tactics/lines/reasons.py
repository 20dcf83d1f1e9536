"""A general fact given as a reason, and the instances of it that bear on a goal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import fits
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax.matching import COMPARISONS, atoms, is_atom, parts, same
from vcforget.tactics.context import Context
from vcforget.tactics.lines.unifying import MIRRORED, alike, from_hypotheses, unify
from vcforget.tactics.tagged.matching import Values

_MOST_INSTANCES = 8  # of one part of one reason


@dataclass(frozen=True)
class Instance:
    fact: Fact
    reason: Reason
    is_the_goal: bool = False
    guards: tuple[Term, ...] = ()  # of the implication in its claim that concludes the goal


@dataclass(frozen=True, eq=False)
class Reason:
    """Matching fills the `open` variables and those under ∀. The rest keep their names."""

    fact: Fact
    name: str
    open: frozenset[Term] = frozenset()
    values: Mapping[str, Term] = field(default_factory=dict)  # those that the author gave
    is_line: bool = False  # an earlier line is meant as it stands, whatever else it matches
    known: Sequence[Term] = ()  # claims that may settle what the goal leaves open

    @cached_property
    def _patterns(self) -> list[_Pattern]:
        return [_Pattern(self, fact, bound) for fact, bound in _opened(self.fact)]

    def as_it_stands(self, scope: Sequence[Term] = ()) -> Fact:
        """With each ∀ opened for which the author gave a value."""
        return [each for each in self._patterns if each.is_given][-1].filled({}, scope)

    def instances(self, goal: Term, scope: Sequence[Term]) -> list[Instance]:
        """`scope` has the variables of the goal and its hypotheses."""
        for pattern in self._patterns:
            if (whole := pattern.whole(goal, scope)) is not None:
                return [Instance(whole[0], self, True, whole[1])]
        found = [fact for pattern in self._patterns for fact in pattern.partial(goal, scope)]
        return [Instance(fact, self) for fact in dict.fromkeys(found)]

    def mismatch(self, goal: Term) -> tuple[Term, Term] | None:
        """The first part of its conclusion that the goal does not fit, and the goal's part."""
        pattern = self._patterns[-1]
        claim = [part for part, _ in _conclusions(pattern.claim)][-1]
        if self.is_line or any(each.is_the_goal for each in self.instances(goal, goal.free)):
            return None
        if claim.op in MIRRORED and goal.op in MIRRORED:  # the sides say more than the relation
            sides = goal.args[::-1] if claim.op[0] + goal.op[0] in ("lg", "gl") else goal.args
            same_way = Term(claim.op, *sides)
            return _mismatch(claim, same_way, pattern.defaults, {}) or (self.fact.claim, goal)
        return _mismatch(claim, goal, pattern.defaults, {})


def _mismatch(
    pattern: Term, t: Term, holes: Mapping[Term, Term], found: dict[Term, Term]
) -> tuple[Term, Term] | None:
    if (more := unify(pattern, t, holes, found)) is not None:
        found.update(more)
        return None
    if pattern.op != t.op or len(pattern.args) != len(t.args) or t.op == "apply":
        return substitute(pattern, {**holes, **found}), t
    if t.op == "lambda" and pattern.args[0].sort == t.args[0].sort:
        return _mismatch(pattern(t.args[0]), t.args[1], holes, found)
    pairs = [_mismatch(*pair, holes, found) for pair in zip(pattern.args, t.args, strict=True)]
    return next(filter(None, pairs), (substitute(pattern, {**holes, **found}), t))


def names_in(given: Sequence[Term], claim: Term) -> dict[str, Term]:
    """The variables that an author may give values: the free ones, and those under ∀."""

    def quantified(t: Term) -> Iterator[Term]:
        if t.op == "forall":
            yield t.args[0].args[0]
            yield from quantified(t.args[0].args[1])
        for part in {"and": t.args, "implies": t.args[1:]}.get(t.op, ()):
            yield from quantified(part)

    free = {v.value: v for v in all_of(*given, claim).free}
    return {v.value.rstrip("'"): v for v in quantified(claim)} | free


@lru_cache(maxsize=2**10)
def _opened(fact: Fact) -> list[tuple[Fact, dict[Term, Term]]]:
    """The fact, and each part of it that is under ∀, with a hole for each bound variable."""

    def inside(
        claim: Term, guards: tuple[Term, ...], steps: tuple[Fact, ...], bound: dict[Term, Term]
    ) -> Iterator[tuple[Fact, dict[Term, Term]]]:
        if claim.op == "forall":
            own = claim.args[0].args[0]
            hole = variable(f"?{len(bound)}", own.sort)
            step = facts.specialise(claim.args[0], hole)
            steps, bound = (*steps, step), {**bound, hole: own}
            if step.claim.op != "forall":
                context = Context((*fact.given, *guards))
                yield context.conclude(step.claim, fact, *steps), bound
            yield from inside(step.claim, guards, steps, bound)
        elif claim.op == "implies":
            yield from inside(claim.args[1], (*guards, claim.args[0]), steps, bound)
        elif claim.op == "and":
            for part in claim.args:
                yield from inside(part, guards, steps, bound)

    return [(fact, {}), *inside(fact.claim, (), (), {})]


def _conclusions(claim: Term, *guards: Term) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    for part in conjuncts(claim):
        yield part, guards
        if part.op == "implies":
            yield from _conclusions(part.args[1], *guards, part.args[0])


@lru_cache(maxsize=2**14)
def size(t: Term) -> int:
    return 1 + sum(map(size, t.args))


class _Pattern:
    """A fact with its open variables renamed apart from those of any goal."""

    def __init__(self, reason: Reason, fact: Fact, bound: Mapping[Term, Term]) -> None:
        self.fact, self.is_line, self.is_inner = fact, reason.is_line, bool(bound)
        self.variables: dict[Term, Term] = {}  # of the fact, by hole
        self.defaults: dict[Term, Term] = {}
        self.given: dict[Term, Term] = {}
        for v in all_of(*fact.given, fact.claim).free:
            own = bound.get(v, v)
            name = own.value.rstrip("'") if v in bound else own.value
            if name in reason.values:
                self.given[v] = reason.values[name]
            elif v in bound or v in reason.open:
                hole = v if v in bound else variable(f"?{name}", v.sort)
                self.variables[hole], self.defaults[hole] = v, variable(name, v.sort)
        self.is_given = not any(hole in self.variables for hole in bound)
        renaming = {v: hole for hole, v in self.variables.items()}
        self.claim, *self.needs = (
            substitute(p, {**renaming, **self.given}) for p in (fact.claim, *fact.given)
        )
        self.known = reason.known

    def _completed(self, found: Values, scope: Sequence[Term]) -> dict[Term, Term]:
        def default(v: Term) -> Term:
            alike = (x for x in scope if x.value == v.value and fits(x.sort, v.sort))
            return v if v in scope else next(alike, v)

        return {
            hole: found[hole] if hole in found else default(v) for hole, v in self.defaults.items()
        }

    def filled(self, found: Values, scope: Sequence[Term]) -> Fact:
        chosen = self._completed(found, scope)
        if unsettled := [h for h, x in chosen.items() if h not in found and x not in scope]:
            settled = {h: x for h, x in chosen.items() if h not in unsettled}
            needs = (substitute(p, settled) for p in self.needs)
            chosen |= from_hypotheses(needs, self.known, unsettled)
        values = {self.variables[h]: x for h, x in chosen.items()}
        changed = {v: x for v, x in {**values, **self.given}.items() if v is not x}
        return _instance(self.fact, tuple(changed.items())) if changed else self.fact

    def _match(self, part: Term, t: Term, known: Values, scope: Sequence[Term]) -> Values | None:
        if part.op != t.op and part.op != "apply":
            return None
        if (found := unify(part, t, self.variables, known)) is None:
            return None
        try:
            return found if alike(substitute(part, self._completed(found, scope)), t) else None
        except MalformedError:
            return None

    def whole(self, goal: Term, scope: Sequence[Term]) -> tuple[Fact, tuple[Term, ...]] | None:
        """The instance that concludes the goal itself."""
        forms = [goal, Term(MIRRORED[goal.op], *goal.args[::-1])] if goal.op in MIRRORED else [goal]
        for part, guards in dict.fromkeys([(self.claim, ()), *_conclusions(self.claim)]):
            for form in forms:
                if (found := self._match(part, form, {}, scope)) is not None:
                    values = self._completed(found, scope)
                    return self.filled(found, scope), tuple(substitute(p, values) for p in guards)
        return None

    @cached_property
    def _triggers(self) -> list[Term]:
        """The parts of the claim to look for in a goal, the most telling first."""
        relations = [p for p, _ in _conclusions(self.claim) if p.op in COMPARISONS]
        sides = [side for p in relations for side in p.args if not self.is_line or is_atom(side)]
        found = [*sides, *(t for t in atoms(self.claim) if t.op != "forall")]
        telling = [t for t in found if t.args and any(v in self.variables for v in t.free)]
        # F(i), for an open F, would match anything that is applied.
        specific = [t for t in telling if t.op != "apply" or t.free[0] not in self.variables]
        return sorted(dict.fromkeys(specific or telling), key=size, reverse=True)

    def partial(self, goal: Term, scope: Sequence[Term]) -> list[Fact]:
        """Instances that speak of some part of the goal."""
        targets = sorted((t for t in parts(goal) if t.args), key=size, reverse=True)
        matched: list[Fact] = []
        covered: set[Term] = set()
        is_telling = False
        for trigger in self._triggers:
            if (
                any(trigger in parts(larger) for larger in self._triggers if larger is not trigger)
                and matched
            ):
                continue
            for target in targets:
                if target in covered or len(matched) >= _MOST_INSTANCES:
                    continue
                if (found := self._match(trigger, target, {}, scope)) is not None:
                    is_telling |= 2 * size(trigger) >= size(self._triggers[0])
                    found = self._extended(found, targets, {*parts(target)}, scope)
                    matched.append(self.filled(found, scope))
                    covered.update(
                        t for t in targets if any(same(t, x) for x in self._shown(found, scope))
                    )
        in_scope = all(v in scope for v in self._completed({}, scope).values())
        as_written = not matched if self.is_inner else self.is_line
        if as_written or (in_scope and not is_telling):
            matched.append(self.filled({}, scope))
        return matched

    def _shown(self, found: Values, scope: Sequence[Term]) -> list[Term]:
        values = self._completed(found, scope)
        return [substitute(trigger, values) for trigger in self._triggers[:2]]

    def _extended(
        self, found: Values, targets: Sequence[Term], used: set[Term], scope: Sequence[Term]
    ) -> Values:
        """With the holes that one trigger leaves filled from the others."""
        for trigger in self._triggers:
            if any(v in self.variables and v not in found for v in trigger.free):
                for target in (t for t in targets if t not in used):
                    if (more := self._match(trigger, target, found, scope)) is not None:
                        found, used = more, used | {target}
                        break
        return found


@lru_cache(maxsize=2**12)
def _instance(fact: Fact, values: tuple[tuple[Term, Term], ...]) -> Fact:
    return facts.instantiate(fact, dict(values))
