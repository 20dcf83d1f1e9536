"""Sequences that allow, refute or undefine a statement: a few listed terms, or a plain formula."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from fractions import Fraction

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, TRUE, all_of, choose, conjuncts, eq, function, sqrt
from vcforget.kernel.sorts import INT, REAL, SEQUENCE
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax import sympy_bridge
from vcforget.syntax.listed_sequences import INDEX
from vcforget.tactics import screening
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError
from vcforget.tactics.search import witnesses
from vcforget.tactics.sequences import combining, iterating, numbers, plainer, replaying, tails
from vcforget.tactics.sequences.indices import is_about_sequences, is_recursion
from vcforget.tactics.sequences.unrolling import LOOK_AHEAD, Unrolling, cut, endless
from vcforget.tactics.witnesses import finding, sketches

_MOST_TAILS, _MOST_SOLVED, _MOST_EVALUATED, _LONG = 60, 20, 5000, 100
_FOR_A_PLAINER_ONE = 300  # a budget of its own, so that tidying never loses a witness
_SHAPES = (
    *(term(1), tails.HALVING, INDEX, term(-1) ** INDEX),
    *(choose(INDEX >= 1, 1 / growing, 0) for growing in (INDEX, sqrt(INDEX))),
)
Point = witnesses.Point
Found = tuple[Point, Fact]


def replay(statement: Statement, status: str, point: Mapping[Term, Term], budget: Budget) -> Fact:
    """The fact that the kernel asks for of a witness, for any statement."""
    if not is_about_sequences(statement.claim, *statement.given):
        return witnesses.replay(statement, status, point, budget)
    return replaying.shown(Context(budget=budget), statement.showing(status, point))


def find(
    statement: Statement, status: str, budget: Budget, *, thoroughly: bool
) -> finding.Found | None:
    """A point that shows the status, with its replay, for any statement."""
    found = None
    if is_about_sequences(statement.claim, *statement.given) or all(
        v.sort in (INT, REAL) for v in statement.variables
    ):
        found = _find(statement, status, budget, thoroughly=thoroughly)
    elif all(map(sketches.can_sketch, statement.variables)):
        return finding.find(statement, status, budget, thoroughly=thoroughly)
    return found and finding.Found(*found)


def _find(statement: Statement, status: str, budget: Budget, *, thoroughly: bool) -> Found | None:
    if not is_about_sequences(statement.claim, *statement.given):
        return witnesses.find(statement, status, budget, thoroughly=thoroughly)
    if status == "undefined" and _is_plainly_defined(statement, budget):
        return None
    hunt = _Hunt(statement, status, budget, thoroughly)
    short = [hunt.listed(sizes) for sizes in hunt.sizes()]
    constant, *shaped = [hunt.shaped(shape) for shape in _SHAPES[: None if thoroughly else 2]]
    sources = [*short[:3], *shaped, *short[3:]]
    sources.insert(0 if status == "proved" else 3, constant)
    for place, source in enumerate(sources):
        most = 2 * budget.left / (len(sources) + 1 - place)
        with suppress(StuckError, RefusedError), Context(budget=budget).rationed(FALSE, most):
            for found in source:
                return found if status == "proved" else hunt.plainest(found)
    return None


def _is_plainly_defined(statement: Statement, budget: Budget) -> bool:
    context = Context(budget=budget).supposing(*statement.hypotheses)
    goal = defined(statement.claim, generous=True)
    with suppress(StuckError), context.rationed(goal, budget.left / 2):
        return combining.plainly(context, goal) is not None
    return False


@dataclass(frozen=True)
class _Hunt:
    statement: Statement
    status: str
    budget: Budget
    thorough: bool

    @property
    def _sequences(self) -> list[Term]:
        return [v for v in self.statement.variables if v.sort == SEQUENCE]

    @property
    def _claims(self) -> tuple[Term, ...]:
        return (self.statement.claim, *self.statement.given)

    def _truths(self, point: Point) -> Iterator[bool | None]:
        claim = cut(self.statement.showing(self.status, point), 2 * LOOK_AHEAD)
        self.budget.spend(5)
        return (Evaluator(max_terms=_MOST_EVALUATED).value(p, {}) for p in conjuncts(claim))

    def _replayed(self, point: Point) -> Iterator[Found]:
        point = {v: point.get(v, term(1)) for v in self.statement.variables}
        with suppress(StuckError, MalformedError):
            if False not in self._truths(point):
                yield point, replay(self.statement, self.status, point, self.budget)

    def plainest(self, found: Found) -> Found:
        """With smaller numbers and fewer listed terms, if these will do as well."""
        point = plainer.simplified(self.statement, self.status, found[0])
        with suppress(StuckError, OutOfBudgetError):
            return point, replay(self.statement, self.status, point, Budget(_FOR_A_PLAINER_ONE))
        return found

    def sizes(self) -> list[Point]:
        """The smallest values that the integers may have, and if thorough some larger ones."""
        counters = [v for v in self.statement.variables if v.sort == INT]
        given = [p for p in conjuncts(all_of(*self.statement.given)) if {*p.free} <= {*counters}]
        points = [*screening.points(given, all_of(*(eq(n, n) for n in counters)), 400)]
        points += [{n: Fraction(size)} for n in counters for size in (4, 6, 8) if not counters[1:]]
        allowed = [p for p in points if screening.truth(all_of(*given), p)]
        allowed.sort(key=lambda p: sum(abs(n) + 3 * (n <= 0) for n in p.values()))
        kept = dict.fromkeys(tuple((n, term(value)) for n, value in p.items()) for p in allowed)
        return [*map(dict, kept)][: (9 if self.thorough else 3) * max(len(counters), 1)]

    def _numbers(self, claim: Term, given: Sequence[Term], solving: bool = True) -> Point | None:
        """A point for a statement about numbers. What an equation defines is computed."""
        context = Context(budget=self.budget).supposing(*given)
        names = [v for v in reversed(all_of(*given).free) if "[" in v.value]
        for equation, v, value in numbers.definitions(context, names) if solving else ():
            others = [substitute(p, {v: value}) for p in context.given if p is not equation]
            point = self._numbers(substitute(claim, {v: value}), [*others, defined(value)])
            if point is None:
                return None
            point = {**dict.fromkeys(value.free, term(1)), **point}
            return {**point, v: tails.exact(substitute(value, point))}
        plain = Statement(context.given, TRUE if self.status == "proved" else claim)
        found = witnesses.find(plain, self.status, self.budget, thoroughly=self.thorough)
        if found is None or self.status == "proved":
            return None if found is None else found[0]
        return plainer.simplified(plain, self.status, found[0])

    def shaped(self, shape: Term) -> Iterator[Found]:
        """Each sequence is a multiple of one shape. The integers may then be large."""
        if self.thorough:  # too long for the search for numbers to screen
            long = {v: term(_LONG) for v in self.statement.variables if v.sort == INT}
            yield from self._replayed(long | dict.fromkeys(self._sequences, function(INDEX, shape)))
        scales = {a: variable(f"{a.value}[]") for a in self._sequences}
        multiples = {a: function(INDEX, scale * shape) for a, scale in scales.items()}
        claim, *given = (cut(substitute(p, multiples), 0) for p in self._claims)
        if (point := self._numbers(claim, given)) is not None:
            for a, scale in scales.items():
                size = point.get(scale, term(1))
                body = size if size is term(0) else sympy_bridge.product([size, shape])
                point[a] = function(INDEX, body)
            yield from self._replayed(point)

    def listed(self, sizes: Point) -> Iterator[Found]:
        """Each term that is touched is an unknown number."""
        claims = [substitute(p, sizes) for p in self._claims]
        lasting, finite = endless(*claims), Unrolling()
        for claim in claims:
            finite(claim)
        last = max((index for _, index in finite.names), default=0)
        recursive = {a for p in lasting for a in is_recursion(p)}
        driving = {v for p in lasting if is_recursion(p) for v in p.free} - recursive
        steady = {a: last + 1 for a in driving if a.sort == SEQUENCE}
        for held in [steady, {}] if steady else [{}]:
            unrolling = Unrolling(last + 3 if recursive else last, held)
            claim, *given = map(unrolling, claims)
            point = self._numbers(claim, given, solving=len(unrolling.names) <= _MOST_SOLVED)
            if point is not None:
                terms: dict[Term, dict[int, Term]] = {a: {} for a in self._sequences}
                for (a, index), name in unrolling.names.items():
                    terms[a][index] = point.get(name, term(1))
                yield from self._continued({**point, **sizes}, terms, lasting)

    def _continued(
        self, point: Point, terms: Mapping[Term, Mapping[int, Term]], lasting: Sequence[Term]
    ) -> Iterator[Found]:
        options = [[*tails.continued(a, terms[a], lasting, point)] for a in terms]
        points = [{**point, **dict(zip(terms, each, strict=True))} for each in _plainest(options)]
        found: list[Found] = []
        half = Context(budget=self.budget).rationed(FALSE, self.budget.left / 2)
        with suppress(StuckError), half if lasting else nullcontext():
            found = [*itertools.islice((x for each in points for x in self._replayed(each)), 1)]
        yield from found
        whole = {v: points[0].get(v, term(1)) for v in self.statement.variables}
        whole, trajectories = iterating.followed(self.statement.given, whole)
        if trajectories and False not in self._truths(whole):
            arguments = self.statement, self.status, whole, trajectories, self.budget
            yield whole, iterating.replay(*arguments)


def _plainest(options: Sequence[Sequence[Term]]) -> Iterator[list[Term]]:
    places = itertools.islice(itertools.product(*(range(len(each)) for each in options)), 10_000)
    for chosen in sorted(places, key=sum)[:_MOST_TAILS]:
        yield [each[place] for each, place in zip(options, chosen, strict=True)]
