"""A goal from bounds on its integrals, where they have no closed form."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from vcforget.kernel import facts
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, function
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax.matching import COMPARISONS, INEQUALITIES, atoms, replace, same
from vcforget.tactics import polynomials, prover
from vcforget.tactics.calculus import antiderivatives, improper, integrals, quadrature
from vcforget.tactics.calculus.proposals import GIVING_UP
from vcforget.tactics.context import Context
from vcforget.tactics.prover import Tactic
from vcforget.tactics.screening import looks_false

_MAX_NUMBERS = 3  # integrals that are enclosed at once


def converging(context: Context, atom: Term, bound: Term | None, rest: Tactic) -> Iterator[Fact]:
    """That an integral to infinity exists, with bounds on it."""
    with suppress(*GIVING_UP):
        for start, tail in improper.guesses(atom, bound):
            with suppress(*GIVING_UP):
                with context.rationed(atom, context.budget.left / 2):
                    found = improper.enclosed(context, atom, start, tail, rest)
                yield found


def by_bounds(context: Context, plain: Context, goal: Term, rest: Tactic) -> Fact:
    """`plain` has the hypotheses without calculus."""
    found = [a for a in atoms(goal) if a.op == "integral" or improper.finite_end(a)]
    if found and not any(atom.free for atom in found):
        shown = [next(converging(plain, a, None, rest), None) for a in found if a.op == "limit"]
        return _by_numbers(context, goal, [fact for fact in shown if fact is not None], rest)
    for atom in found if goal.op in INEQUALITIES else ():
        op, bound = _wanted(plain, goal, atom)
        if atom.op == "limit":
            attempts = converging(plain, atom, bound if op[0] == "l" else None, rest)
        else:
            attempts = _bounds(plain, atom, op, bound, rest)
        for fact in attempts:
            with suppress(*GIVING_UP), context.rationed(goal, context.budget.left / 2):
                return _with_names(context, goal, [fact], rest)
    raise context.stuck(goal)


def _wanted(context: Context, goal: Term, atom: Term) -> tuple[str, Term]:
    """The relation of an integral to a bound, to which an inequality comes down."""
    gap = prover.gap(goal)
    size = polynomials.leading_coefficient(gap, atom)
    bound = polynomials.canonical(atom - gap / size)
    if atom in atoms(bound):
        raise context.stuck(goal)
    return ("l" if looks_false(context, size > 0) else "g") + goal.op[1], bound


def _bounds(context: Context, atom: Term, op: str, bound: Term, rest: Tactic) -> Iterator[Fact]:
    _, low, high = atom.args
    z = context.fresh(variable("z°"), atom)
    for guess in _guesses(context, atom, bound, z):
        rising = function(z, guess)
        if not looks_false(context, Term(op[0] + "e", rising(high) - rising(low), bound)):
            for relation in dict.fromkeys((op, op[0] + "e")):
                with suppress(*GIVING_UP):
                    with context.rationed(atom, context.budget.left / 3):
                        found = integrals.in_any_order(context, atom, relation, rising, rest)
                    yield found
                    break


def _guesses(context: Context, atom: Term, bound: Term, z: Term) -> Iterator[Term]:
    """The bound as a function of one end, or spread evenly; or the integral of something plainer:
    another integrand, or this one with a part held at its value at one end."""
    curve, low, high = atom.args
    others = [a.args[0](z) for a in atoms(bound) if a.op == "integral"]
    if not others:
        moved = (sign * replace(bound, end, z) for sign, end in ((1, high), (-1, low)) if end.free)
        yield from (each for each in moved if z in each.free)
        with suppress(*GIVING_UP):
            yield polynomials.canonical(bound / (high - low)) * z
    varying = [a for a in atoms(curve(z)) if z in a.free]
    held = (replace(curve(z), a, substitute(a, {z: end})) for a in varying for end in (low, high))
    for body in (*others, *held):
        with suppress(*GIVING_UP):
            yield antiderivatives.propose(context.supposing(low < z, z < high), body, z)


def _comparisons(shown: Sequence[Fact]) -> list[Term]:
    return [p for fact in shown for p in conjuncts(fact.claim) if p.op in COMPARISONS]


def _named(claims: Sequence[Term], values: dict[Term, Term]) -> list[Term]:
    for atom, value in values.items():
        claims = [replace(claim, atom, value) for claim in claims]
    return [*claims]


def _names(claims: Sequence[Term]) -> dict[Term, Term]:
    opaque = [atom for atom in atoms(*claims) if atom.op in ("integral", "limit")]
    return {atom: variable(f"I{place}°") for place, atom in enumerate(opaque)}


def _with_names(context: Context, goal: Term, shown: Sequence[Fact], rest: Tactic) -> Fact:
    """Each integral is a variable of which only its bounds are known."""
    claims = [goal, *_comparisons(shown), *context.given]
    named, *given = _named(claims, names := _names(claims))
    given = [p for p in given if p.op not in ("forall", "exists")]
    fact = rest(Context(budget=context.budget).supposing(*given), named, ())
    return context.conclude(goal, facts.instantiate(fact, {v: a for a, v in names.items()}), *shown)


def _by_numbers(context: Context, goal: Term, shown: list[Fact], rest: Tactic) -> Fact:
    """Only a partition that is fine enough is proved."""
    claims = [goal, *_comparisons(shown)]
    proper = [atom for atom in _names(claims) if atom.op == "integral"]
    rising = []
    for atom in proper:
        curve, low, high = atom.args
        if Evaluator().value(low < high, {}) is not True:
            shown = [
                *shown,
                *(integrals.split(context, curve, low, end, low, rest) for end in (low, high)),
            ]
        rising.append(
            atom if Evaluator().value(low < high, {}) else Term("integral", curve, high, low)
        )
    rising = list(dict.fromkeys(rising))
    if not 0 < len(rising) <= _MAX_NUMBERS:
        raise context.stuck(goal)
    claims = [goal, *_comparisons(shown)]
    for partitions in zip(*(quadrature.plans(context, atom) for atom in rising), strict=False):
        ranges = [*map(quadrature.ends, partitions)]
        verdicts = [
            _seems_false(context, claims, dict(zip(rising, corner, strict=True)))
            for corner in product(*ranges)
        ]
        if all(verdicts) and all(atom.op != "limit" for atom in atoms(goal)):
            break
        if not any(verdicts):
            enclosures = (
                quadrature.enclosure(context, *pair, rest)
                for pair in zip(rising, partitions, strict=True)
            )
            return _with_names(context, goal, [*shown, *enclosures], rest)
    raise context.stuck(goal)


def _seems_false(context: Context, claims: Sequence[Term], values: dict[Term, Term]) -> bool:
    """With these values for the rising integrals, and each other one at either of its bounds."""
    values |= {Term("integral", a.args[0], *a.args[:0:-1]): -value for a, value in values.items()}
    goal, *bounds = _named(claims, values)
    choices = {
        atom: [side for p in bounds for side, other in (p.args, p.args[::-1]) if same(other, atom)]
        for atom in _names([goal])
    }
    corners = (dict(zip(choices, corner, strict=True)) for corner in product(*choices.values()))
    return any(looks_false(context, _named([goal], corner)[0]) for corner in corners)
