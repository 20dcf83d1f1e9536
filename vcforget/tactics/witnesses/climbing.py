"""Numbers that meet some conditions, by many random walks at once in floating point.

An unknown that a hypothesis is linear in is moved to where that hypothesis is just met, so
equations hold, and a claim is tried where it is weakest. What is found is made plain and exact.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import all_of, choose, conjuncts, floor
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term
from vcforget.kernel.writing_out import Writer
from vcforget.syntax.matching import parts
from vcforget.tactics.context import Budget
from vcforget.tactics.witnesses.floats import RELATIONS, Array, Floats, added

Point = dict[Term, Term]
_WALKS, _MOST_FOUND, _UNKNOWNS_A_UNIT = 400, 3, 20
_FEWEST_STEPS, _CREEPS = 2, 4
_SHORT = 20  # the most for an integer at a glance, since long sums are rough, and slow to check
_THOROUGH = 100  # the work from which a climb goes to large integers too
_NOT_ALLOWED = 100  # more than a claim is missed by
_AT_THE_EDGE = 0.3  # the share of draws that leave an unknown to its hypotheses
_MARGIN = Fraction(1, 100)  # by which a strict inequality is met
_PLAIN = [0, 1, -1, 2, 1 / 2, -2, -1 / 2, 3, 1 / 4, 3 / 4, 1 / 3, 2 / 3, 4, 0.1, 0.9, 1.5, -3, 5]
_PLAIN += [0.2, 10, -1 / 4, 1 / 8, 6, 8, -4, -10, 0.05, 20, -0.1, 0.01, 0.99, 50, 100, -100]
_PLAIN += [0.001, 1000, 10_000, 1e-6]


def _is_linear(t: Term, v: Term) -> bool:
    if t is v or v not in t.free:
        return True
    if t.op == "mul" and all(v in x.free for x in t.args):
        return False
    if t.op == "div" and v in t.args[1].free:
        return False
    return t.op in ("add", "sub", "neg", "mul", "div") and all(_is_linear(x, v) for x in t.args)


@lru_cache(maxsize=2**13)
def _can_settle(v: Term, p: Term) -> bool:
    is_suited = p.op in RELATIONS and p.op != "ne" and (p.op, v.sort) != ("eq", INT)
    return is_suited and all(_is_linear(side, v) for side in p.args)


@dataclass(frozen=True)
class _Edge:
    """The hypothesis slope·v + rest `relation` 0, and the value of v that just meets it."""

    relation: str
    slope: Term
    rest: Term
    value: Term

    @staticmethod
    def of(v: Term, p: Term, writer: Writer) -> "_Edge":
        rest, at_one = (writer.write(p.args[0] - p.args[1], {v: term(x)}) for x in (0, 1))
        slope = writer.made("sub", at_one, rest)
        root, is_strict = -rest / slope, p.op in ("lt", "gt")
        if v.sort == INT:
            above, below = floor(root) + 1, -floor(-root) - 1
            ends = (above, below) if is_strict else (below + 1, above - 1)
        else:
            ends = (root + _MARGIN, root - _MARGIN) if is_strict else (root, root)
        is_above = slope > 0 if p.op in ("gt", "ge") else slope < 0
        return _Edge(p.op, slope, rest, root if ends[0] is root else choose(is_above, *ends))


def _ordered(unknowns: Sequence[Term], given: Sequence[Term]) -> dict[Term, list[Term]]:
    """Each unknown with the hypotheses that it settles, in which only earlier ones occur too."""
    left, order = {v: [p for p in given if v in p.free] for v in unknowns}, {}

    def loss(v: Term) -> tuple[int, int, int]:
        settled = [p for p in left[v] if _can_settle(v, p)]
        unsolved = sum(p.op == "eq" for p in left[v]) - any(p.op == "eq" for p in settled)
        return unsolved, len(left[v]) - len(settled), sum(v not in p.args for p in settled)

    while left:
        due = left.pop(last := min(reversed(left), key=loss))
        order[last] = sorted((p for p in due if _can_settle(last, p)), key=lambda p: p.op == "eq")
        left = {v: [p for p in own if p not in due] for v, own in left.items()}
    return dict(reversed(order.items()))


def _exact(x: float) -> Term:
    short = Fraction(x).limit_denominator(1000)
    return term(short if abs(short - x) <= 1e-12 * abs(x) else Fraction(f"{x:.12g}"))


class _Climb:
    """A walk is at a column of `draws`, which has a row for each unknown. NaN means its edge."""

    def __init__(self, given: Sequence[Term], sought: Term, budget: Budget, thorough: bool) -> None:
        self.sought, self.budget, self.thorough = sought, budget, thorough
        self.chance, self.writer = np.random.default_rng(0), Writer()
        given = [*dict.fromkeys(conjuncts(all_of(*given)))]
        unknowns = all_of(sought, *given).free
        self.plain = {v: self._plain(v, [p for p in given if p.free == (v,)]) for v in unknowns}
        trial = Floats({v: self._drawn(v) for v in unknowns}, budget)
        tried = {
            p: trial.attempted(p) for p in given
        }  # what has no value is left to the exact check
        known = {p: miss.any() for p, miss in tried.items() if miss is not None}
        self.given = [p for p in known if known[p] or p.op != "eq" or not p.free[1:]]  # no identity
        binding = [p for p in self.given if p.free[1:] or p.op == "eq"]
        order = _ordered(unknowns, binding)
        self.edges = {v: [_Edge.of(v, p, self.writer) for p in order[v]] for v in order}

    def _plain(self, v: Term, own: Sequence[Term]) -> Array:
        """Plain numbers that its own hypotheses allow, and those at and near their constants."""
        ends = [float(t.value) for p in own for t in parts(p) if t.op == "number"]
        steps = (0, 1, -1) if v.sort == INT else (0, 0.1, -0.1, 0.01, -0.01, 0.001, -0.001)
        near = (float(f"{end + step:.12g}") for step in steps for end in ends)
        plain = (x for x in _PLAIN if self.thorough or v.sort != INT or abs(x) <= _SHORT)
        numbers = np.array([*dict.fromkeys([*plain, *near])], dtype=float)
        numbers = numbers[numbers % 1 == 0] if v.sort == INT else numbers
        misses = map(Floats({v: numbers}, self.budget).attempted, own)
        allowed = numbers[sum((x for x in misses if x is not None), 0 * numbers) == 0]
        return allowed if allowed.size else numbers

    def _drawn(self, v: Term) -> Array:
        """The plainer, the likelier."""
        numbers = self.plain[v]
        return np.take(numbers, (len(numbers) * self.chance.random(_WALKS) ** 2).astype(int))

    def _fresh(self) -> Array:
        rows = [self._drawn(v) for v in self.edges]
        for row, edges in zip(rows, self.edges.values(), strict=True):
            row[self.chance.random(_WALKS) < _AT_THE_EDGE * bool(edges)] = np.nan
        return np.reshape(rows, (-1, _WALKS))

    def _moved(self, draws: Array, finely: float) -> Array:
        """About two unknowns of each walk change: by a little with this chance, or else afresh."""
        sizes = 10 ** self.chance.uniform(-2, 0, draws.shape)
        near = draws * np.exp(sizes * self.chance.standard_normal(draws.shape))
        unit = 10 ** (np.floor(np.log10(np.abs(near))) - 2)
        unit = np.maximum(unit, [[v.sort == INT] for v in self.edges])
        near = np.where(np.isfinite(near / unit), np.rint(near / unit) * unit, draws)
        new = np.where(self.chance.random(_WALKS) < finely, near, self._fresh())
        return np.where(self.chance.random(draws.shape) * (len(draws) + 1) < 2, new, draws)

    def _settled(self, draws: Array) -> Floats:
        floats = Floats({}, self.budget)
        for (v, edges), x in zip(self.edges.items(), draws, strict=True):
            for edge in edges:
                gap = added(floats(edge.slope) * x, floats(edge.rest))
                x = np.where(RELATIONS[edge.relation](gap, 0), x, floats(edge.value))
            floats.values[v] = x
        return floats

    def missed(self, draws: Array) -> Array:
        floats = self._settled(draws)
        outside = sum((floats.miss(p) for p in self.given), np.zeros(draws.shape[1]))
        return np.where(outside > 0, _NOT_ALLOWED + outside, floats.miss(self.sought))

    def arrived(self, work: float) -> Array:
        """The first walks to miss nothing.

        Those that may jump all end in the widest valley, so others creep from large integers.
        """
        walks = self._walked(self._fresh(), work, [0] * 3 + [0.6] * 57)
        is_whole = np.array([[v.sort == INT] for v in self.edges], dtype=bool)
        for _ in range(_CREEPS if self.thorough and is_whole.any() else 0):
            if not len(walks):
                large = np.rint(10 ** self.chance.uniform(1, 4.3, (len(is_whole), _WALKS)))
                is_large = is_whole & (self.chance.random(large.shape) < 1 / 2)
                walks = self._walked(np.where(is_large, large, self._fresh()), work / 4, [1] * 25)
        return walks

    def _walked(self, draws: Array, work: float, steps: Sequence[float]) -> Array:
        """No step is taken that misses by more."""
        spent, least = self.budget.left - work, self.missed(draws)
        for count, finely in enumerate(steps if len(draws) else ()):
            if not least.all() or (count >= _FEWEST_STEPS and self.budget.left < spent):
                break
            self.budget.spend(len(draws) / _UNKNOWNS_A_UNIT + 1 / 2)
            missed = self.missed(moved := self._moved(draws, finely))
            draws, least = np.where(missed <= least, moved, draws), np.fmin(missed, least)
        return draws[:, least == 0].T

    def plainer(self, walk: Array) -> Array:
        """Each unknown in turn takes the plainest value that will do, and its edge if none will."""
        for row, v in [*enumerate(self.edges)] * 2:
            numbers = np.array([*self.plain[v], *(float(f"{walk[row]:.{n}g}") for n in (1, 2))])
            if v.sort == INT and abs(walk[row]) > _SHORT:  # the shorter a sum, the quicker to check
                smaller = [float(f"{walk[row] * 0.8**n:.2g}") // 1 for n in range(_SHORT)]
                numbers = np.array(sorted([*numbers, *smaller], key=abs))
            trials = np.repeat(walk[:, None], len(numbers), axis=1)
            trials[row] = numbers
            stays = self._settled(trials).values[v] == numbers if self.edges[v] else True
            will_do = np.flatnonzero((self.missed(trials) == 0) & stays)
            walk = trials[:, will_do[0]] if will_do.size else walk
        return walk

    def exactly(self, walk: Array) -> Point:
        floats, point = self._settled(walk[:, None]), Point()
        for (v, edges), drawn in zip(self.edges.items(), walk, strict=True):
            (x,) = floats.values[v]
            met = [edge.value for edge in edges if x != drawn and floats(edge.value) == x]
            value = substitute(met[0], point) if met else _exact(float(np.nan_to_num(x)))
            point[v] = self.writer.write(value)
        return point


def points(
    given: Sequence[Term], sought: Term, budget: Budget, work: float, *, plainly: bool = True
) -> Iterator[Point]:
    """Values for all the variables, at which the hypotheses and what is sought seem to hold."""
    with np.errstate(all="ignore"):
        try:
            walks = (climb := _Climb(given, sought, budget, work >= _THOROUGH)).arrived(work)
        except (RefusedError, OverflowError):
            return
    found = list[Point]()
    for walk in walks[:_MOST_FOUND]:
        with np.errstate(all="ignore"):
            plain = climb.plainer(walk) if plainly else walk
            holds = not climb.missed(plain[:, None]).any()  # alone, it gets every term of a sum
            point = climb.exactly(plain)
        if holds and point not in found:
            found.append(point)
            yield point
