"""The one search for an induction: what to count, what to claim at each count, and how to step."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import TRUE, all_of, function, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, subterms, variable
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import lemmas, prover
from vcforget.tactics.context import Context, Tactic
from vcforget.tactics.loop import first_of
from vcforget.tactics.reals import forms, ranges
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences.indices import FOLDS, distance, folds, is_opaque, places, tidied
from vcforget.tactics.sequences.terms import by_terms, expanded
from vcforget.tactics.sums import recurrences

_LATER = (0, 1, 2, 3, 4, 6, 9)  # how many first cases may be checked one by one
_Way = Callable[[], Fact]


def step(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """From the terms in play, or else with the sums multiplied out."""
    tactics = (by_terms, expanded) if folds(goal) else (by_terms,)
    return first_of(context, goal, (partial(by, context, goal, hints) for by in tactics))


def _reached(index: Term, end: Term | None) -> Term:
    return TRUE if end is None else index <= end


def bounded_induction(
    context: Context, holds: Term, k: Term, ends: tuple[Term, Term | None], base: Fact, *step: Fact
) -> Fact:
    """∀k. start ≤ k ≤ end → holds(k), from facts that may suppose the end not to be passed."""
    start, end = ends
    claim = function(k, implies(_reached(k, end), holds(k)))
    first = context.conclude(claim(start), base)
    onwards = context.supposing(start <= k, claim(k)).conclude(claim(k + 1), *step)
    shown = lemmas.induction(context, claim(k), k, start, first, onwards)
    whole = implies(all_of(start <= k, _reached(k, end)), holds(k))
    return facts.generalise(context.conclude(whole, shown), k)


def up_to(
    context: Context,
    holds: Term,
    start: Term,
    end: Term | None,
    by: Tactic,
    step_by: Tactic | None = None,
    later: int = 0,
) -> Fact:
    """The same by tactics. The steps may start `later`, after some cases of their own."""
    k = context.fresh(holds.args[0], holds, start, start if end is None else end)
    counts = [start, *(tidied(start + count + 1) for count in range(later))]

    def at(value: Term) -> Fact:
        return by(context.supposing(_reached(value, end)), holds(value), ())

    base = at(start)
    onwards = context.supposing(_reached(k + 1, end), counts[-1] <= k, holds(k))
    steps = [(step_by or by)(onwards, holds(k + 1), ())]
    for value in counts[1:]:
        steps += [at(value), facts.congruence(holds, value, k + 1)]
        steps.append(context.conclude((k < value) | (k >= value)))
    return bounded_induction(context, holds, k, (start, end), base, *steps)


def _at(context: Context, goal: Term, n: Term, every: _Way) -> Fact:
    shown = every()
    return context.conclude(goal, shown, facts.specialise(shown.claim.args[0], n))


def at_the_end(context: Context, holds: Term, start: Term, end: Term, by: Tactic) -> Fact:
    """holds(end), by induction from a start that is known to be no later."""
    context.conclude(start <= end)
    return _at(context, holds(end), end, partial(up_to, context, holds, start, end, by))


def by_induction(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    if is_opaque(all_of(goal, *context.given)):
        return for_sequences(context, goal)
    return _searched(context, goal, partial(_for_numbers, rest=rest))


def for_sequences(context: Context, goal: Term) -> Fact:
    return _searched(context, goal, _for_sequences)


def _searched(
    context: Context, goal: Term, ways: Callable[[Context, Term, Term, Term], Iterator[_Way]]
) -> Fact:
    found = (
        (n, way) for n, start in _counters(context, goal) for way in ways(context, goal, n, start)
    )
    return first_of(context, goal, (partial(_at, context, goal, *each) for each in found))


def by_recurrence(context: Context, goal: Term) -> Fact:
    """With no search for the steps, which are by identities among neighbouring terms."""
    return by_induction(context, goal, (), rest=recurrences.directly)


def _counters(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Each integer that some atom has, and a start that it is known past."""
    ends = {v for _, index in places(goal) for v in index.free}
    whole = {v for a in atoms(goal) if a.op in ("factorial", "binomial", *FOLDS) for v in a.free}
    inside = [v for v in goal.free if v.sort == INT and any(v in a.free for a in atoms(goal))]
    for n in sorted(inside, key=lambda v: (v not in ends, v not in whole)):
        if is_opaque(goal) and n not in ends:
            continue
        bounds = [(end, op) for end, op in ranges.ends(context, n) if end.sort == INT]
        starts = [end + int(op == "gt") for end, op in bounds if op in ("ge", "gt")]
        empty = [n - f.args[2] + f.args[1] - 1 for f in folds(goal) if n in f.args[2].free]
        for start in dict.fromkeys(map(tidied, starts or empty)):
            if ranges.follows(context, start <= n):
                yield n, start


def _generalisations(context: Context, goal: Term, n: Term) -> list[Term]:
    """The goal as a claim about a count. Some n in it, as in the start of a range, may be held."""
    k = context.fresh(variable("k", INT), goal)

    def counted(t: Term, varying: set[str], place: str = "outside", around: Term = k) -> Term:
        if t.op == "apply" or not t.args:
            is_entry = t.op == "apply" and place == "outside"
            return substitute(t, {n: k}) if is_entry or place in varying else t
        if t.op in FOLDS and (place == "outside" or around in t.free):
            i = context.fresh(t.args[0].args[0], t, k, n)
            body = function(i, counted(t.args[0](i), varying, "terms", i))
            return Term(
                t.op, body, counted(t.args[1], varying, "starts"), substitute(t.args[2], {n: k})
            )
        if any(arg.op == "lambda" for arg in t.args):
            return substitute(t, {n: k}) if place in varying else t
        return Term(t.op, *(counted(arg, varying, place, around) for arg in t.args))

    kinds = ["starts", "terms", "outside"]
    return [function(k, p) for p in dict.fromkeys(counted(goal, {*kinds[c:]}) for c in range(4))]


def _order(context: Context) -> int:
    """How many terms back the recursions among the hypotheses look."""
    ranged = (t.args[1] for p in context.given for t in subterms(p) if t.op == "lambda")
    pairs = ((a, b) for body in ranged for a in places(body) for b in places(body) if a[0] == b[0])
    return max((distance(a[1], b[1]) or 0 for a, b in pairs), default=0)


def _for_sequences(context: Context, goal: Term, n: Term, start: Term) -> Iterator[_Way]:
    """Up to n, so that the hypotheses on ranges that end there stay in force."""
    claims = _generalisations(context, goal, n)
    if n in start.free:
        claims = claims[1:]
    yield from (partial(up_to, context, holds, start, n, step) for holds in claims)
    if claims and (
        order := _order(context)
    ):  # a step may divide by the count, or look further back
        holds, k = claims[0], claims[0].args[0]
        if order > 1:
            holds = function(k, holds(k) & implies(start < k, holds(k - 1)))
        yield partial(up_to, context, holds, start, n, step, later=1)


def _for_numbers(
    context: Context, goal: Term, n: Term, start: Term, *, rest: Tactic
) -> Iterator[_Way]:
    """The hypotheses on n go into the claim, which leaves the step with one variable less."""
    if n in start.free:
        return
    outer = Context(tuple(p for p in context.given if n not in p.free), context.budget)
    onwards = outer.supposing(start <= n)
    others = [p for p in context.given if n in p.free and not ranges.follows(onwards, p)]
    holds = function(n, implies(all_of(*others), goal) if others else goal)
    every = partial(up_to, outer, holds, start, None)
    if recurrences.is_suited(goal):
        yield partial(every, recurrences.directly, partial(recurrences.step, before=goal, count=n))
    yield partial(every, rest, prover.prove)
    if goal.op in INEQUALITIES:  # the ratio of the two sides may be monotone, or else their gap
        for form, reasons in dict([prover.take_logarithms(context, goal), (goal, [])]).items():
            grows = substitute(prover.gap(form), {n: n + 1}) - prover.gap(form) >= 0
            reasons = [*reasons, *(facts.instantiate(fact, {n: n + 1}) for fact in reasons)]
            for count in _LATER:
                if not looks_false(context.supposing(start + count <= n), grows):
                    yield partial(every, rest, partial(_by_growth, grows, reasons, rest), count)
                    break


def _by_growth(
    grows: Term, reasons: list[Fact], rest: Tactic, context: Context, goal: Term, hints: object
) -> Fact:
    plain = Context(tuple(p for p in context.given if not atoms(p)), context.budget)
    return context.conclude(goal, forms.normalised(plain, grows, (), rest=rest), *reasons)
