"""A witness for any statement. One with sequences, functions or random variables is sketched."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, all_of, conjuncts, eq
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, subterms, term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.kernel.writing_out import Writer
from vcforget.syntax.matching import COMPARISONS
from vcforget.tactics import screening
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, attempt
from vcforget.tactics.witnesses import climbing, iterating, numbers, sketches, tails
from vcforget.tactics.witnesses.climbing import Point
from vcforget.tactics.witnesses.replaying import replay
from vcforget.tactics.witnesses.sketches import Sketch, Space

_FOR_PROOFS = 4000  # a budget apart, since a point that seems to be a witness nearly always is one
_CLIMBING = 30, 120  # the work on one sketch at a glance, and in a thorough search
_CLEARLY = Fraction(1, 50)  # by this share two rough values must differ
_LIMITS = ("series", "summable", "limit")


class Found(NamedTuple):
    """A witness, with the fact that the kernel asks for of it."""

    point: Point
    shown: Fact
    space: Space | None = None

    def certified(self, statement: Statement, status: str, *general: Fact) -> Certificate:
        scene = None if self.space is None else Scene(self.space)
        return certify(statement, status, self.point, *general, self.shown, scene=scene)


def find(statement: Statement, status: str, budget: Budget, *, thoroughly: bool) -> Found | None:
    if all(v.sort in (INT, REAL) for v in statement.variables):
        found = numbers.find(statement, status, budget, thoroughly=thoroughly)
        return found and Found(*found)
    if not all(map(sketches.can_sketch, statement.variables)):
        return None
    hunt, seen = _Hunt(statement, status, budget, thoroughly), set()
    for sketch in _in_turns(map(hunt.sketches, hunt.sizes())):
        if (problem := sketch.problem(budget)) is not None and problem not in seen:
            seen.add(problem)
            for values in hunt.solutions(sketch, problem):
                if (witness := attempt(hunt.replayed, sketch, values)) is not None:
                    return witness
    return None


def _in_turns(waiting: Iterator[Iterator[Sketch]]) -> Iterator[Sketch]:
    """One more joins in each round, so that larger sizes and richer sketches take turns."""
    queues = [*itertools.islice(waiting, 1)]
    while queues:
        heads = [(queue, next(queue, None)) for queue in queues]
        yield from (sketch for _, sketch in heads if sketch is not None)
        queues = [*(queue for queue, sketch in heads if sketch), *itertools.islice(waiting, 1)]


@dataclass(frozen=True)
class _Hunt:
    statement: Statement
    status: str
    budget: Budget
    thorough: bool
    for_proofs: Budget = field(default_factory=lambda: Budget(_FOR_PROOFS))

    def sizes(self) -> list[Point | None]:
        """The smallest values that the integers may have. None leaves them open."""
        counters = [v for v in self.statement.variables if v.sort == INT]
        given = [p for p in conjuncts(all_of(*self.statement.given)) if {*p.free} <= {*counters}]
        points = [*screening.points(given, all_of(*(eq(n, n) for n in counters)), 400)]
        points += [{n: Fraction(size)} for n in counters for size in (4, 6, 8) if not counters[1:]]
        allowed = [p for p in points if screening.truth(all_of(*given), p)]
        allowed.sort(key=lambda p: sum(abs(n) + 3 * (n <= 0) for n in p.values()))
        kept = dict.fromkeys(tuple((n, term(value)) for n, value in p.items()) for p in allowed)
        listed = [*map(dict, kept)][: (9 if self.thorough else 3) * max(len(counters), 1)]
        return [*listed[:3], None, *listed[3:]]

    def sketches(self, sizes: Point | None) -> Iterator[Sketch]:
        claim, writer = self.statement.claim, Writer()
        sought = {"proved": TRUE, "refuted": ~claim, "undefined": ~defined(claim, generous=True)}
        whole = (claim, sought[self.status], *self.statement.given)
        try:
            claim, wanted, *given = (writer.write(substitute(p, sizes or {})) for p in whole)
        except RefusedError:
            return
        if FALSE not in (wanted, *given):
            plain = Sketch.of(self.statement.variables, sizes or {}, given, claim, wanted)
            kinds = plain.by_formulas() if sizes is None else plain.varied(self.status == "proved")
            yield from (sketch for sketch in kinds if self.thorough or not sketch.is_rich)

    def solutions(self, sketch: Sketch, problem: Statement) -> Iterator[Point]:
        """Points where the claim of this problem about numbers seems to hold."""
        given, sought = problem.given, problem.claim
        if sketch.dice is None and sought.op == "not" and sought.args[0].op in COMPARISONS:
            x, y = sought.args[0].args
            sought &= abs(x - y) > _CLEARLY * (abs(x) + abs(y))
        yield from climbing.points(given, sought, self.budget, _CLIMBING[self.thorough])
        has_limit = not sketch.sizes and any(t.op in _LIMITS for t in subterms(sketch.sought))
        has_equation = self.thorough and any(p.op == "eq" for p in conjuncts(all_of(*given)))
        if sketch.dice is not None and (has_limit or has_equation):
            share = Budget(most := self.budget.left / 4)
            try:
                denied = replace(problem, claim=~sought)
                found = numbers.find(
                    denied, "refuted", share, thoroughly=has_limit and self.thorough
                )
            except OutOfBudgetError:
                found = None
            self.budget.spend(most - share.left)
            yield from [found[0]] if found else []

    def replayed(self, sketch: Sketch, values: Point) -> Found:
        context = Context(budget=self.for_proofs)
        with context.expecting(sketch.sought, RefusedError, MalformedError):
            point, space = sketch.at(values)
        with context.rationed(sketch.sought, self.for_proofs.left * 0.8):
            if sketch.cut:
                return self._continued(point, sketch.listed(point), sketch.cut)
            shown = replay(self.statement, self.status, point, self.for_proofs, space)
            return Found(point, shown, space)

    def _continued(
        self, point: Point, terms: dict[Term, dict[int, Term]], endless: Sequence[Term]
    ) -> Found:
        """The listed terms go on by a plain formula, or else by their recursion."""
        arguments = self.statement, self.status
        for each in tails.continuations(point, terms, endless):
            if (shown := attempt(replay, *arguments, each, self.for_proofs)) is not None:
                return Found(each, shown)
        whole, trajectories = iterating.followed(self.statement.given, point)
        return Found(whole, iterating.replay(*arguments, whole, trajectories, self.for_proofs))
