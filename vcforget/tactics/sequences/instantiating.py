"""The instances of universal hypotheses that speak of the terms in a problem."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, implies
from vcforget.kernel.sorts import INT, REAL, fits
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.tactics import polynomials
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.reals import ranges
from vcforget.tactics.sequences.indices import (
    distance,
    is_opaque,
    is_quantified,
    places,
    ranged,
    simplest,
    solved,
)

_MOST_UNROLLED = 12  # the highest constant index from which a recursion is followed back
_MOST_INSTANCES = 100  # of one hypothesis
_Present = Mapping[Hashable, Sequence[Term]]  # the arguments that the problem has in each place
_Clause = tuple[tuple[Term, ...], tuple[Term, ...], Term]  # variables, conditions, conclusion


@lru_cache(maxsize=2**10)
def _clauses(
    claim: Term, variables: tuple[Term, ...] = (), conditions: tuple[Term, ...] = ()
) -> list[_Clause]:
    """What it says, in parts with no quantifier. No problem has a variable named as theirs are."""
    if claim.op == "forall" and claim.args[0].args[0].sort in (INT, REAL):
        v = variable(f"any {len(variables)}", claim.args[0].args[0].sort)
        return _clauses(claim.args[0](v), (*variables, v), conditions)
    if claim.op == "and":
        return [each for part in claim.args for each in _clauses(part, variables, conditions)]
    if claim.op == "implies":
        return _clauses(claim.args[1], variables, (*conditions, claim.args[0]))
    return [] if is_quantified(claim) else [(variables, conditions, claim)]


def _indices(
    i: Term, family: Hashable, index: Term, claim: Term, present: _Present, unrolling: bool
) -> Iterator[Term | None]:
    """A recursion is used only between terms that are there already, unless it is `unrolling`."""
    kin = [other for place, other in places(claim) if place == family]
    steps = [step for other in kin if (step := distance(other, index))]
    for target in (there := present.get(family, ())):
        is_closed = all(any(distance(t, target) == step for t in there) for step in steps)
        is_early = target.op == "number" and target.value <= _MOST_UNROLLED
        if is_closed or (max(steps) < 0 and (unrolling or is_early)):
            yield solved(index, i, target)


def _solution(argument: Term, v: Term, target: Term) -> Term:
    if argument is v:
        return target
    size, remainder = polynomials.linear(argument - target, v)
    return simplest(-remainder / size)


def _assignments(
    unknown: Sequence[Term], claim: Term, present: _Present, unrolling: bool
) -> Iterator[dict[Term, Term]]:
    """Values for the variables, each of which makes some argument one that is present."""
    if not unknown:
        yield {}
    for v in unknown:
        values: list[Term | None] = []
        for family, argument in places(claim):
            if [x for x in unknown if x in argument.free] != [v]:
                continue
            if v.sort == INT:
                values += _indices(v, family, argument, claim, present, unrolling)
            else:
                points = [x for there in present.values() for x in there if x.sort == REAL]
                targets = present.get(family, points)
                values += [attempt(_solution, argument, v, target) for target in targets]
        for value in dict.fromkeys(x for x in values if x is not None and fits(x.sort, v.sort)):
            others, rest = [x for x in unknown if x is not v], substitute(claim, {v: value})
            yield from (
                {v: value, **more} for more in _assignments(others, rest, present, unrolling)
            )
        if values:
            return


def _is_of_use(values: Mapping[Term, Term], claim: Term, present: _Present) -> bool:
    """A law of functions could go on for ever, so an instance may bring in no new argument."""
    varying = (x for _, x in places(claim) if any(v.sort == REAL and v in values for v in x.free))
    own = {simplest(substitute(x, values)) for x in varying}
    is_trivial = len(own) == 1 < len(values)
    return not is_trivial and own <= {x for there in present.values() for x in there}


def instances(context: Context, claims: Sequence[Term], *, unrolling: bool = False) -> list[Fact]:
    """Each is within its ranges, and has no quantifier left."""
    present: dict[Hashable, list[Term]] = {}
    for family, argument in dict.fromkeys((f, simplest(x)) for p in claims for f, x in places(p)):
        present.setdefault(family, []).append(argument)
    found = []
    for p in (p for p in context.given if p.op == "forall"):
        for variables, conditions, conclusion in _clauses(p):
            whole = implies(all_of(*conditions), conclusion)
            proposed = _assignments(variables, whole, present, unrolling)
            for values in islice(proposed, _MOST_INSTANCES):
                if unrolling or _is_of_use(values, whole, present):
                    claim, chosen = substitute(whole, values), [values[v] for v in variables]
                    work = partial(_instance, context, p, claim, chosen)
                    found.append(attempt(context.remembered, (_instance, claim), work))
    return [fact for fact in found if fact is not None]


def _instance(context: Context, hypothesis: Term, claim: Term, values: Sequence[Term]) -> Fact:
    """Conditions on integers must be known to hold. Any others may stay, as an implication."""
    steps, (condition, conclusion) = [*_specialised(hypothesis, values)], claim.args
    if (shown := attempt(context.conclude, conclusion, *steps)) is not None:
        return shown
    kept = [p for p in conjuncts(condition) if is_opaque(p) or any(v.sort != INT for v in p.free)]
    return context.conclude(implies(all_of(*kept), conclusion), *steps)


def _specialised(claim: Term, values: Sequence[Term]) -> Iterator[Fact]:
    if claim.op == "forall" and values and fits(values[0].sort, claim.args[0].args[0].sort):
        yield (fact := facts.specialise(claim.args[0], values[0]))
        yield from _specialised(fact.claim, values[1:])
    for part in {"and": claim.args, "implies": claim.args[1:]}.get(claim.op, ()):
        yield from _specialised(part, values)


def implied_signs(context: Context) -> Iterator[Fact]:
    """Of the constants in hypotheses over a range, as |g(i)| ≤ G says that G ≥ 0."""
    for hypothesis in context.given:
        if (parsed := ranged(hypothesis)) is not None:
            first = facts.specialise(hypothesis.args[0], parsed[1])
            for v in hypothesis.free:
                if v.sort == REAL and not ranges.follows(context, v >= 0):
                    signs = (attempt(context.conclude, p, first) for p in (v > 0, v >= 0))
                    yield from islice((sign for sign in signs if sign is not None), 1)
