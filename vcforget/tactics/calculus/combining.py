"""Linearity, monotonicity and integration by parts, for proper and improper integrals alike.

The ends of a goal's integrals cut the line into cells. On each cell the goal has one combined
integrand, which is compared with the slope of some function. An improper end moves with a variable,
and what is shown for its large values passes to the limit.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, limit, tends_to
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, replace
from vcforget.tactics import analysis, polynomials, prover
from vcforget.tactics.calculus import antiderivatives, integrals, values
from vcforget.tactics.calculus.improper import is_improper
from vcforget.tactics.calculus.limits import Limits, simplified
from vcforget.tactics.context import Context, StuckError, Tactic, attempt
from vcforget.tactics.loop import first_of
from vcforget.tactics.rewriting import rewrite

DECAY = 4  # times f²/f′, which is the tail of an exponential and half that of 1/x²
_Z = variable("z°")
_MAX_ENDS, _MAX_CHOICES = 5, 40


def integrals_in(t: Term) -> list[Term]:
    return [atom for atom in atoms(t) if atom.op == "integral" or is_improper(atom)]


@dataclass(frozen=True)
class _Combination:
    """`part`, the goal's combination of integrals, is eventually the sum of the `cells`."""

    limits: Limits
    moving: Context  # in which the ends are in order
    part: Term
    cells: Sequence[Term]
    reasons: Sequence[Fact]


def by_combining(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    if goal.op not in ("eq", *INEQUALITIES) or not (found := integrals_in(goal)):
        raise context.stuck(goal)
    gap, plain = prover.gap(goal), values.bearing_on(context, goal)
    limits = values.limits_in(plain, plain.fresh(variable("x°"), goal))
    sizes = {atom: polynomials.linear(gap, atom)[0] for atom in found}
    if any(map(integrals_in, sizes.values())):
        raise context.stuck(goal)
    pieces = [(c, a.args[0](limits.x) if a.op == "limit" else a) for a, c in sizes.items()]
    ends = [*dict.fromkeys(end for _, atom in pieces for end in atom.args[1:])]
    if goal.op in ("lt", "gt") and len(ends) == 2:  # only a proper cell keeps an order strict
        ends += [_next_to(limits, *pair) for pair in (ends, ends[::-1]) if limits.x in pair[1].free]
    if len(ends) > _MAX_ENDS:
        raise context.stuck(goal)
    below = {q: [p for p in ends if attempt(limits.holds, p <= q)] for q in ends}
    for p, q in itertools.combinations(ends, 2):
        if p not in below[q] and q not in below[p]:
            if limits.x in (p + q).free:
                raise context.stuck(goal)
            sides = (rest(context.supposing(case), goal, hints) for case in (p <= q, p > q))
            return context.conclude(goal, *sides)
    combination = _in_cells(limits, pieces, sorted(ends, key=lambda end: len(below[end])))
    other = polynomials.canonical(gap - sum(c * atom for atom, c in sizes.items()))
    exist = [values.known(context, atom) for atom in found if atom.op == "limit"]
    choices = itertools.islice(_choices(combination, combination.cells, other, ends), _MAX_CHOICES)
    strict = [None, *range(len(combination.cells) if goal.op in ("lt", "gt") else 0)]
    way = partial(_through, context, goal, combination, exist, rest)
    return first_of(context, goal, (partial(way, each, k) for each in choices for k in strict))


def _next_to(limits: Limits, fixed: Term, moving: Term) -> Term:
    if isinstance(end := limits.of(moving).value, Term):
        return (fixed + end) / 2
    return fixed + end.value


def _in_cells(limits: Limits, pieces: list[tuple[Term, Term]], ends: list[Term]) -> _Combination:
    spans = [*itertools.pairwise(ends)]
    reasons = [limits.later(p) for p in (2 <= limits.x, *(low <= high for low, high in spans))]
    moving = limits.context.supposing(*(fact.claim for fact in reasons))
    part = cut = sum((size * atom for size, atom in pieces), term(0))
    covering: list[list[tuple[Term, Term]]] = [[] for _ in spans]
    for size, atom in pieces:
        curve, (start, stop) = atom.args[0], map(ends.index, atom.args[1:])
        sign, places = 1 if start < stop else -1, range(min(start, stop), max(start, stop))
        first, last = ends[places.start], ends[places.stop]
        joined = [integrals.split(moving, curve, first, *spans[k]) for k in places[1:]]
        joined += integrals.reversal(moving, curve, first, last) if sign < 0 else []
        cells = sum((sign * Term("integral", curve, *spans[k]) for k in places), term(0))
        cut, congruence = rewrite(cut, atom, cells)
        reasons += [moving.conclude(eq(atom, cells), *joined), congruence]
        for k in places:
            covering[k].append((size if sign > 0 else -size, curve))
    merged = [_merged(moving, each, *span) for each, span in zip(covering, spans, strict=True)]
    whole = sum((fact.claim.args[1] for fact in merged), term(0))
    reasons += [*merged, *limits.normaliser.identity(cut, whole)]
    return _Combination(limits, moving, part, [fact.claim.args[0] for fact in merged], reasons)


def _merged(context: Context, pieces: list[tuple[Term, Term]], low: Term, high: Term) -> Fact:
    """That the integral of a combination is the combination of the integrals."""
    whole, total = Term("integral", function(_Z, 0), low, high), term(0)
    reasons = [integrals.compared(context, whole, "eq", function(_Z, 0))]
    for size, curve in pieces:
        rule = facts.integral_linear(size, curve, whole.args[0], low, high)
        whole, total = rule.claim.args[0], rule.claim.args[1].args[0] + total
        reasons.append(integrals.met(context, rule))
    return context.conclude(eq(whole, total), *reasons)


def _choices(
    combination: _Combination, cells: Sequence[Term], other: Term, ends: Sequence[Term]
) -> Iterator[list[Term]]:
    """A function for each cell. Each is worked out only when those before it have failed."""
    if not cells:
        yield []
    for guess in _guesses(combination, cells[0], other, ends) if cells else ():
        for later in _choices(combination, cells[1:], other, ends):
            yield [function(_Z, guess), *later]


def _guesses(
    combination: _Combination, cell: Term, other: Term, ends: Sequence[Term]
) -> Iterator[Term]:
    """Functions whose slope may bound the integrand: 0, the rest of the goal as a function of one
    end or spread evenly, and the integral of the integrand, or of that with a part held fixed."""
    (curve, low, high), x = cell.args, combination.limits.x
    within, body = combination.moving.supposing(low < _Z, _Z < high), curve(_Z)
    yield term(0)
    if attempt(polynomials.canonical, body) is term(0):
        return
    for end in ends:
        if end.free and _Z in (moved := replace(other, end, _Z)).free:
            yield from (moved, -moved)
    if x not in cell.free:
        yield -other / (high - low) * _Z
    fixed = [end for end in (low, high) if x not in end.free]
    factors = [f for f, _ in polynomials.factors(body)[1]]
    varying = [part for part in dict.fromkeys([*atoms(body), *factors]) if _Z in part.free]
    whole = polynomials.factored(body)
    held = [replace(whole, part, substitute(part, {_Z: end})) for part in varying for end in fixed]
    for each in (body, *held):
        with suppress(StuckError):
            yield antiderivatives.propose(within, each, _Z)
        if each is body and x in cell.free:
            with suppress(StuckError):
                yield tail(within, curve)(_Z)


def tail(context: Context, curve: Term) -> Term:
    """A function whose size may bound what is left of an integral to infinity."""
    slope = analysis.slope(context, curve(_Z), _Z)[0]
    return function(_Z, polynomials.factored(DECAY * curve(_Z) ** 2 / slope))


def _through(
    context: Context,
    goal: Term,
    combination: _Combination,
    exist: Sequence[Fact],
    rest: Tactic,
    functions: Sequence[Term],
    strict: int | None,
) -> Fact:
    """Each cell is at least the rise of its function, and the one at place `strict` is more."""
    limits, op = combination.limits, "eq" if goal.op == "eq" else "ge"
    bounds, excess, margin = [], combination.part, term(0)
    for place, (cell, f) in enumerate(zip(combination.cells, functions, strict=True)):
        if (is_moving := limits.x in cell.free) and place == strict:
            raise context.stuck(goal)
        there = combination.moving if is_moving else limits.context
        bounds.append(integrals.compared(there, cell, "gt" if place == strict else op, f))
        excess -= (rise := bounds[-1].claim.args[1])
        margin += 0 if is_moving else cell - rise
    event = limits.follows(Term(op, excess, margin), [], *combination.reasons, *bounds)
    moving = [a for a in atoms(combination.part) if a.op == "integral" and limits.x in a.free]
    claims = [tends_to(atom, limits.x, limit(atom, limits.x)) for atom in moving]
    passed = Limits(limits.tail.supposing(*claims), limits.methods).in_the_limit(event)
    left, reasons = simplified(limits.context, prover.gap(goal) - passed.claim.args[0])
    if integrals_in(left):
        raise context.stuck(goal)
    relation = "gt" if goal.op in ("lt", "gt") and strict is None else op
    shown = rest(limits.context, Term(relation, left, 0), ())
    return context.conclude(goal, shown, passed, *exist, *bounds, *reasons)
