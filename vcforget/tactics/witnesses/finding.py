"""Witnesses with sequences, functions or random variables: sketches of them, smallest first."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, all_of, conjuncts, eq, implies
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.spaces import Draws
from vcforget.kernel.terms import Term, substitute, term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.kernel.writing_out import Writer
from vcforget.syntax.matching import COMPARISONS
from vcforget.tactics import screening
from vcforget.tactics.context import Budget, Context, StuckError
from vcforget.tactics.rules import search
from vcforget.tactics.sequences import replaying
from vcforget.tactics.witnesses import climbing, dice
from vcforget.tactics.witnesses.climbing import Point
from vcforget.tactics.witnesses.sketches import CURVES, Sketch, Space
from vcforget.tactics.witnesses.uses import Uses, is_random, signature

_FEW_STEPS, _MANY_STEPS = 6, 40
_FOR_PROOFS = 4000  # a budget apart, since a point that seems to be a witness nearly always is one
_CLEARLY = Fraction(1, 50)  # by this share two rough values must differ


class Found(NamedTuple):
    """A witness, with the fact that the kernel asks for of it."""

    point: Point
    shown: Fact
    space: Space | None = None

    def certified(self, statement: Statement, status: str, *general: Fact) -> Certificate:
        scene = None if self.space is None else Scene(self.space)
        return certify(statement, status, self.point, *general, self.shown, scene=scene)


def replay(
    statement: Statement,
    status: str,
    point: Mapping[Term, Term],
    space: Space | None,
    budget: Budget,
) -> Fact:
    """The space says what each part of the goal comes to, and that is proved if it is not plain."""
    goal, context = statement.showing(status, point), Context(budget=budget)
    if space is None:
        return replaying.shown(context, goal)
    writer = space.writer()
    try:
        plain = {p: writer.write(p) for p in conjuncts(goal)}
    except RefusedError:
        raise context.stuck(goal) from None
    if FALSE in plain.values():
        raise context.stuck(goal)
    vouched = [p if x is TRUE else implies(x, p) for p, x in plain.items()]
    left = dict.fromkeys(p for x in plain.values() for p in conjuncts(x))
    if isinstance(space, Draws):
        said = (Writer().write(p) for p, x in plain.items() if x is TRUE)
        context = context.supposing(*said)
        shown = [search(context, p) for p in left]
    else:
        shown = [replaying.shown(context, p) for p in left]
    return context.supposing(*vouched).conclude(goal, *shown)


def find(statement: Statement, status: str, budget: Budget, *, thoroughly: bool) -> Found | None:
    hunt = _Hunt(statement, status, budget, thoroughly)
    for sizes, sketch, given, sought in hunt.problems():
        if (found := hunt.solved(sizes, sketch, given, sought)) is not None:
            return found
    return None


@dataclass(frozen=True)
class _Hunt:
    statement: Statement
    status: str
    budget: Budget
    thorough: bool
    for_proofs: Budget = field(default_factory=lambda: Budget(_FOR_PROOFS))

    def _sizes(self) -> list[Point]:
        """The smallest values that the integers may have, and if thorough some larger ones."""
        counters = [v for v in self.statement.variables if v.sort == INT]
        given = [p for p in conjuncts(all_of(*self.statement.given)) if {*p.free} <= {*counters}]
        points = [*screening.points(given, all_of(*(eq(n, n) for n in counters)), 400)]
        points += [{n: Fraction(size)} for n in counters for size in (4, 6, 8) if not counters[1:]]
        allowed = [p for p in points if screening.truth(all_of(*given), p)]
        allowed.sort(key=lambda p: sum(abs(n) + 3 * (n <= 0) for n in p.values()))
        kept = dict.fromkeys(tuple((n, term(value)) for n, value in p.items()) for p in allowed)
        return [*map(dict, kept)][: (9 if self.thorough else 3) * max(len(counters), 1)]

    def _sketches(self, uses: Uses) -> list[Sketch]:
        variables = self.statement.variables
        is_chancy, kinds = any(map(is_random, variables)), list[dice.Dice | None]()
        kinds += [dice.CONSTANT] if self.status == "proved" or not is_chancy else []
        kinds += [*dice.PLAIN, *dice.RICHER * self.thorough] if is_chancy else []
        if any(op not in ("is_bernoulli", "is_binomial") for op, _ in uses.laws.values()):
            kinds = [None]
        elif uses.laws:
            kinds.append(None)
        kinds = [x for x in kinds if x is None or x.kind != "past" or uses.is_conditional]
        has_curves = any(REAL in signature(v.sort)[:-1] for v in variables)
        pairs = itertools.product(enumerate(kinds), enumerate(CURVES[: None if has_curves else 1]))
        ranked = sorted(pairs, key=lambda pair: pair[0][0] + pair[1][0])
        return [Sketch(variables, uses, kind, curve) for (_, kind), (_, curve) in ranked]

    def problems(self) -> Iterator[tuple[Point, Sketch, tuple[Term, ...], Term]]:
        """Larger sizes and richer sketches take turns."""
        claim, writer, seen = self.statement.claim, Writer(), set()
        sought = {"proved": TRUE, "refuted": ~claim, "undefined": ~defined(claim, generous=True)}
        queues = []
        for sizes in [*self._sizes(), *[None] * 40]:
            if sizes is not None:
                with suppress(RefusedError):
                    whole = (claim, sought[self.status], *self.statement.given)
                    own, wanted, *given = (writer.write(substitute(p, sizes)) for p in whole)
                    uses = Uses()
                    for p in (*given, own):
                        uses.note(p, supposed=p is not own)
                    queues.append((sizes, given, wanted, iter(self._sketches(uses))))
            for sizes_, given, wanted, sketches in queues:
                for sketch in itertools.islice(sketches, 1):
                    with suppress(RefusedError):
                        problem = sketch.problem(given, wanted)
                        self.budget.spend(sketch.work)
                        if problem not in seen and FALSE not in (*problem[0], problem[1]):
                            seen.add(problem)
                            yield sizes_, sketch, *problem

    def solved(
        self, sizes: Point, sketch: Sketch, given: tuple[Term, ...], sought: Term
    ) -> Found | None:
        steps = _MANY_STEPS if self.thorough else _FEW_STEPS
        if sketch.dice is None and sought.op == "not" and sought.args[0].op in COMPARISONS:
            x, y = sought.args[0].args
            sought, steps = sought & (abs(x - y) > _CLEARLY * (abs(x) + abs(y))), steps // 6
        for values in climbing.points(given, sought, steps, self.budget):
            share = Context(budget=self.for_proofs).rationed(sought, self.for_proofs.left * 0.8)
            with suppress(StuckError, RefusedError, MalformedError), share:
                point, space = sketch.at(values | sizes)
                shown = replay(self.statement, self.status, point, space, self.for_proofs)
                return Found(point, shown, space)
        return None
