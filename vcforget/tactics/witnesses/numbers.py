"""Points for a statement about numbers: listed, climbed to, or solved for exactly."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import sympy
import z3

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import MAX_TERMS, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, all_of, conjuncts, eq
from vcforget.kernel.sorts import INT, REAL, fits
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import COMPARISONS, atoms, parts
from vcforget.tactics import instances, prover, screening
from vcforget.tactics.calculus import stand_ins
from vcforget.tactics.calculus import values as calculus
from vcforget.tactics.context import Budget, Context, StuckError, attempt
from vcforget.tactics.reals import models, solving
from vcforget.tactics.rules import search
from vcforget.tactics.sums import summands
from vcforget.tactics.witnesses import climbing
from vcforget.tactics.witnesses.climbing import Point
from vcforget.tactics.witnesses.replaying import replay

_MAX_UNSURE = 6  # points that evaluation cannot settle, each of which costs a proof search
_FAR, _TERMS_A_UNIT = (400, 3000, 10**6, 10**12, 10**100), 40
_CLIMBING = 5, 500  # the work of a glance, and of a thorough search
_MAX_ROUNDINGS, _MAX_ATOMS, _EFFORT = 4, 16, 100_000


def find(
    statement: Statement, status: str, budget: Budget, *, thoroughly: bool
) -> tuple[Point, Fact] | None:
    """A point that shows the status, with its replay."""
    sought = {
        "proved": TRUE,
        "refuted": all_of(defined(statement.claim), ~statement.claim),
        "undefined": ~defined(statement.claim, generous=True),
    }[status]
    if sought == ~TRUE:
        return None
    context = Context(budget=budget).supposing(*statement.hypotheses)
    is_exact = True
    if calculus.occurring(sought, *statement.given):
        context, sought, is_exact = stand_ins.problem(statement, status, budget, search)
    hunt = _Hunt(statement, context, sought, thoroughly)
    sources = [hunt.listed, hunt.climbed, hunt.modelled, hunt.solved]
    if thoroughly:
        sources = [hunt.climbed, hunt.listed, *sources[2:], hunt.scaled, hunt.far, hunt.unsure]
    is_summed = any(map(summands.is_sum, atoms(sought)))
    if is_summed and not statement.variables:
        sources = [hunt.only]
    if not is_exact:  # there is nothing to solve in a rough stand-in, and z3 drowns in it
        sources = [lambda: itertools.islice(hunt.listed(), _MAX_UNSURE // 2)]
    for place, source in enumerate(sources):
        most = 2 * budget.left // (len(sources) + 1 - place)
        if is_summed and source in (hunt.far, hunt.unsure):
            most = budget.left * 0.8  # each of their points takes a proof
        with suppress(StuckError), context.rationed(sought, most):
            for point in source():
                is_likely = hunt.might_show(status, point)
                if (
                    is_likely
                    and (shown := attempt(replay, statement, status, point, budget)) is not None
                ):
                    return point, shown
    return None


def _as_terms(values: Mapping[Term, Fraction]) -> Point:
    return {v: term(value) for v, value in values.items()}


@dataclass(frozen=True)
class _Hunt:
    """Sources of points, in order of cost."""

    statement: Statement
    context: Context
    sought: Term
    thorough: bool

    def might_show(self, status: str, point: Point) -> bool:
        if any(v not in point or not fits(point[v].sort, v.sort) for v in self.statement.variables):
            return False
        claim = self.statement.showing(status, point)
        return screening.evaluator(self.context.budget, claim).value(claim, {}) is not False

    def _points(self, limit: int, given: Sequence[Term]) -> Iterator[dict[Term, Fraction]]:
        mentioned = all_of(self.statement.claim, *self.statement.given)
        for values in screening.points(given, mentioned, limit):
            if self._truth(all_of(*given), values) is not False:
                yield values

    def _truth(self, claim: Term, values: Mapping[Term, Fraction]) -> bool | None:
        return screening.truth(claim, values, self.context.budget)

    def _tried(self, limit: int, truth: bool | None) -> Iterator[Point]:
        for values in self._points(limit, self.context.given):
            if self._truth(all_of(*self.context.given, self.sought), values) is truth:
                yield _as_terms(values)

    def only(self) -> Iterator[Point]:
        yield {}

    def listed(self) -> Iterator[Point]:
        return self._tried(1500 if self.thorough else 100, True)

    def unsure(self) -> Iterator[Point]:
        return itertools.islice(self._tried(100, None), _MAX_UNSURE)

    def far(self) -> Iterator[Point]:
        """Sums too long to screen. The kernel adds up the shorter, and the rest are estimated."""
        lengths = {
            v for a in atoms(self.sought) if a.op in ("sum", "product") for v in a.args[2].free
        }
        for length in _FAR if lengths else ():
            starts = self._points(60, self.context.given)
            for values in itertools.islice(starts, 2 if len(self.statement.variables) > 1 else 1):
                self.context.budget.spend(length / _TERMS_A_UNIT if length < MAX_TERMS else 0)
                yield _as_terms(values) | dict.fromkeys(lengths, term(length))

    def modelled(self) -> Iterator[Point]:
        yield from self._models(self.context, self.sought, _MAX_ROUNDINGS)
        if atoms(*self.context.given, self.sought):
            denied = ~self.sought if self.sought != TRUE else FALSE
            for inner, goal, _, _ in prover.normal_forms(self.context, denied, ()):
                yield from self._on_zeros(inner.given, _sides(inner.given, ("eq",)), solving.zeros)
                yield from self._models(inner, ~goal, 0)

    def solved(self) -> Iterator[Point]:
        """Points where two sides meet or come closest, which a blind search would hardly meet."""
        gaps = _sides([*self.context.given, self.sought], COMPARISONS)
        for solve in (solving.zeros, solving.stationary):
            yield from self._on_zeros(self.context.given, gaps, solve)

    def _on_zeros(
        self, given: Sequence[Term], gaps: Sequence[Term], solve: solving.Solver
    ) -> Iterator[Point]:
        others = [p for p in given if p.op != "eq"]
        for gap, x in [(each, v) for each in gaps for v in each.free]:
            for values in itertools.islice(self._points(200, others), 3 if gap.free[1:] else 1):
                self.context.budget.spend(5)
                point = {v: term(value) for v, value in values.items() if v != x}
                yield from ({**point, x: root} for root in solve(substitute(gap, point), x))

    def scaled(self) -> Iterator[Point]:
        """Points where a ray meets an equation, which may be easier to solve for its length."""
        others = [p for p in self.context.given if p.op != "eq"]
        for gap in _sides(self.context.given, ("eq",)):
            real, length = (
                [v for v in gap.free if v.sort == REAL],
                self.context.fresh(variable("s"), gap),
            )
            for values in itertools.islice(self._points(200, others), 6 if real[1:] else 0):
                self.context.budget.spend(5)
                ray = _as_terms(values) | {v: values[v] * length for v in real}
                for root in solving.zeros(substitute(gap, ray), length):
                    yield {v: solving.plain(substitute(t, {length: root})) for v, t in ray.items()}

    def climbed(self) -> Iterator[Point]:
        given, budget = self.context.given, self.context.budget
        for point in climbing.points(given, self.sought, budget, _CLIMBING[self.thorough]):
            yield {v: point.get(v, term(1)) for v in self.statement.variables}

    def _models(self, context: Context, sought: Term, roundings: int) -> Iterator[Point]:
        """z3 solves for reals. An integer that it misses is held to each side of that value."""
        if len(found := atoms(*context.given, sought)) > _MAX_ATOMS:
            return
        known = [*instances.signs(found, digits=30)]
        model = (
            attempt(models.exact, context, sought, known, self.statement.variables, _EFFORT) or {}
        )
        try:
            near = {n: models.fraction(value) for n, value in model.items() if n.sort == INT}
        except RefusedError:
            return
        if (missed := next((n for n in near if near[n].denominator != 1), None)) is None:
            with suppress(RefusedError, sympy_bridge.UntranslatableError):
                yield {v: _in_radicals(value) for v, value in model.items()}
        elif roundings:
            n, low, high = missed, math.floor(near[missed]), math.ceil(near[missed])
            for side in (eq(n, high), eq(n, low), n > high, n < low):
                yield from self._models(context.supposing(side), sought, roundings - 1)


def _sides(claims: Sequence[Term], relations: Sequence[str]) -> list[Term]:
    """The difference of the two sides of each such relation, those of equations first."""
    found = [t for p in claims for part in conjuncts(p) for t in parts(part) if t.op in relations]
    found.sort(key=lambda t: t.op not in ("eq", "ne"))
    return list(dict.fromkeys(t.args[0] - t.args[1] for t in found))


def _in_radicals(value: z3.ExprRef) -> Term:
    if z3.is_rational_value(value):
        return term(models.fraction(value))
    coefficients = [sympy.Rational(c.as_string()) for c in reversed(value.poly())]
    if len(coefficients) > 13 or max(abs(c.p) for c in coefficients).bit_length() > 1200:
        raise sympy_bridge.UntranslatableError("a root of high degree")
    nearby = sympy.Rational(value.approx(40).as_string())
    found = sympy.roots(sympy.Poly(coefficients, sympy.Dummy()), quartics=False)
    if not (roots := [root for root in found if not root.has(sympy.I)]):
        raise sympy_bridge.UntranslatableError("no root in real radicals")
    root = sympy_bridge.Bridge().to_term(min(roots, key=lambda r: abs((r - nearby).evalf(60))))
    return root if (number := rational(root)) is None else term(number)
