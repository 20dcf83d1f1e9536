"""A witness that follows a recursion for ever, where no formula gives its terms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, forall, function, implies, iterate
from vcforget.kernel.terms import Term, fresh, substitute, variable
from vcforget.kernel.verdicts import Statement
from vcforget.kernel.writing_out import Writer
from vcforget.syntax.tables import INDEX
from vcforget.tactics.context import Budget, Context
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.rules import search
from vcforget.tactics.sequences.indices import simplest
from vcforget.tactics.sequences.recursions import Recursion, recursions
from vcforget.tactics.witnesses import replaying


@dataclass(frozen=True)
class Trajectory:
    """The sequence that starts at `first`, and meets a recursion with equality."""

    recursion: Recursion
    first: Term

    def _values(self, point: Mapping[Term, Term]) -> dict[str, Term]:
        k = fresh(variable("k", INDEX.sort), self.recursion.step)
        step = function(k, self.recursion.step(k + self.recursion.start))
        return {"step": substitute(step, point), "c": self.first}

    def sequence(self, point: Mapping[Term, Term]) -> Term:
        """`point` has a value for each other variable of the recursion."""
        steps = simplest(INDEX - self.recursion.start)
        return function(INDEX, iterate(*self._values(point).values(), steps))

    @property
    def equations(self) -> tuple[Term, Term]:
        a, start, step = self.recursion.sequence, self.recursion.start, self.recursion.step
        i = fresh(INDEX, step)
        onwards = forall(i, implies(start <= i, eq(a(i + 1), step(i, a(i)))))
        return eq(a(start), self.first), onwards

    def shown(self, context: Context, point: Mapping[Term, Term]) -> Iterator[Fact]:
        """The equations, at a point that has this sequence."""
        first, onwards = (substitute(p, point) for p in self.equations)
        i, start, values = onwards.args[0].args[0], self.recursion.start, self._values(point)
        yield context.conclude(first, axiom("iterate", **values, n=0))
        step = substitute(self.recursion.step, point)
        here = function(j := fresh(INDEX, onwards, i), step(j, point[self.recursion.sequence](i)))
        reasons = (
            axiom("iterate", **values, n=i - start),
            facts.congruence(here, i - start + start, i),
        )
        yield facts.generalise(context.conclude(onwards.args[0](i), *reasons), i)


def followed(
    given: Sequence[Term], point: Mapping[Term, Term]
) -> tuple[dict[Term, Term], list[Trajectory]]:
    """The point, with each sequence of an endless recursion carried on from its first term."""
    waiting = {r.sequence: r for p in given for r in recursions(p) if r.end is None}
    values, found = {v: x for v, x in point.items() if v not in waiting}, []
    for _ in range(len(waiting)):  # one may drive another
        for a, recursion in waiting.items():
            if a not in values and {*recursion.step.free} <= {*values} and not recursion.start.free:
                first = Writer().write(point[a](recursion.start))
                found.append(Trajectory(recursion, first))
                values[a] = found[-1].sequence(values)
    return {**point, **values}, found


def replay(
    statement: Statement,
    status: str,
    point: Mapping[Term, Term],
    trajectories: Sequence[Trajectory],
    budget: Budget,
) -> Fact:
    """What cannot be evaluated is proved of any sequences that meet the same equations."""
    context, goal = Context(budget=budget), statement.showing(status, point)
    if not trajectories or replaying.plainly_fails(goal):
        raise context.stuck(goal)
    own = {each.recursion.sequence: point[each.recursion.sequence] for each in trajectories}
    others = {v: x for v, x in point.items() if v not in own}
    equations = (substitute(p, others) for each in trajectories for p in each.equations)
    general = context.supposing(*equations)
    shown = [fact for each in trajectories for fact in each.shown(context, point)]
    for part in conjuncts(statement.showing(status, others)):
        try:
            shown.append(facts.evaluate(substitute(part, own)))
        except RefusedError:
            if own.keys().isdisjoint(part.free):
                shown.append(replaying.shown(context, part))
            else:
                shown.append(facts.instantiate(search(general, part), own))
    return context.conclude(goal, *shown)
