"""Polynomial bounds on exp and log, added wherever z3's counterexample strays from their graphs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Context as Rounding
from fractions import Fraction

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, log, unfold
from vcforget.kernel.sorts import REAL, fits
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import atoms
from vcforget.tactics import instances, lemmas, screening
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.lemmas import u, v, x, y
from vcforget.tactics.reals import approximations, models, ranges, relatives
from vcforget.tactics.reals.approximations import ORDERS

_MAX_ROUNDS, _MAX_GRAPHS, _MAX_UNKNOWNS = 30, 6, 12
_EFFORT = 100_000
_DIGITS = (3, 6, 12, 24, 48)
_FAR = 4  # past this exponent each function is better bounded through its inverse
_FAMILIES = {
    "exp": (approximations.taylor_claim, approximations.taylor),
    "log": (approximations.pade_claim, approximations.pade),
}
_Pair = tuple[Term, Term]  # t and exp(t), or numbers that are nearly so
_ORIGIN = (term(0), term(1))
Values = Mapping[Term, Fraction]


@dataclass(frozen=True)
class _Bound:
    family: str
    order: int
    under: _Pair
    over: _Pair

    @property
    def _values(self) -> dict[Term, Term]:
        return dict(zip((x, y, u, v), (*self.under, *self.over), strict=True))

    def excludes(self, model: Values) -> bool:
        claim = substitute(_FAMILIES[self.family][0](self.order), self._values)
        return models.value(claim, model) is False

    def outdoes(self, other: "_Bound") -> bool:
        return replace(other, order=self.order) == self and other.order < self.order

    def fact(self, context: Context) -> Fact:
        rule = facts.instantiate(_FAMILIES[self.family][1](self.order), self._values)
        reasons = [facts.evaluate(p, 512) for p in rule.given if _is_certain(p)]
        domain = []
        for power, value in (self.under, self.over):
            reasons.append(lemmas.axiom("exp_positive", x=power))
            if power == log(value):
                reasons.append(lemmas.axiom("exp_log", x=value))
                domain.append(value > 0)
        return Context(tuple(domain), context.budget).conclude(rule.claim, rule, *reasons)


def _is_certain(claim: Term) -> bool:
    return not claim.free and Evaluator(512).value(claim, {}) is True


def _rounded(number: Fraction, digits: int) -> Fraction:
    return Fraction(Rounding(prec=digits).divide(number.numerator, number.denominator))


def _pair(atom: Term) -> _Pair:
    return (atom.args[0], atom) if atom.op == "exp" else (atom, atom.args[0])


def _centres(atom: Term, argument: Fraction, digits: int) -> tuple[_Pair, _Pair]:
    """Rational points just under and just over the graph of exp, near where the model is."""
    centre = term(_rounded(argument, digits))
    near = screening.middle(Evaluator(512).value(Term(atom.op, centre), {}))
    places = 2 * digits + 4
    near, slack = _rounded(near, places), _rounded(abs(near), 1) / 10 ** (places - 2)
    low, high = term(near - slack), term(near + slack)
    if max(abs(low.value.numerator), low.value.denominator).bit_length() > 2000:
        raise RefusedError("too far out")
    return ((centre, low), (centre, high)) if atom.op == "exp" else ((high, centre), (low, centre))


def _candidates(
    atom: Term, others: Sequence[Term], model: Values, highest: int
) -> Iterator[_Bound]:
    """Bounds that are exact somewhere come first: only they can show that two sides touch."""

    def both(family: str, order: int, under: _Pair, over: _Pair) -> list[_Bound]:
        return [_Bound(family, order, under, own), _Bound(family, order, own, over)]

    own = _pair(atom)
    power, value = (screening.middle(models.value(t, model)) for t in own)
    if value <= 0:
        return
    inverse = "log" if atom.op == "exp" else "exp"
    if atom.free:
        for order in ORDERS[:highest]:
            if order == 1 or abs(power) < _FAR:
                yield from both(atom.op, order, _ORIGIN, _ORIGIN)
            for other in (
                others if order <= max(1, highest - (2 if atom.op == "log" else 3)) else ()
            ):
                if order == 1 or other.op == atom.op:
                    yield from both(atom.op, order, _pair(other), _pair(other))
        for order in ORDERS[:highest] if abs(power) >= _FAR else ():
            yield from both("exp", order, _ORIGIN, _ORIGIN)
    for digits in _DIGITS:
        centres = _centres(atom, power if atom.op == "exp" else value, digits)
        yield from both(atom.op, 2 if highest > 2 and atom.free else 1, *centres)
        yield from both(inverse, 1, *centres)


def _highest_order(unknowns: Sequence[Term]) -> int:
    """z3's time explodes with the degree and the dimension, and it does not count all of it."""
    primitive = [t for t in unknowns if t == unfold(t)]
    dimension = sum(1 if t.op in ("exp", "log", "sqrt") and t.free else 2 for t in primitive)
    return 5 if dimension <= 4 else 3 if dimension == 5 else 2 if dimension == 6 else 1


def is_small(context: Context, goal: Term) -> bool:
    whole = all_of(goal, *context.given)
    return _highest_order([*whole.free, *relatives.all_atoms(whole)]) > 2


def _error(atom: Term, model: Values) -> Fraction:
    """How far the model is from the graph, on the scale of the exponent."""
    try:
        power, value = [screening.middle(models.value(t, model)) for t in _pair(atom)]
    except RefusedError:  # a part of it has no value there
        return Fraction(0)
    true = ranges.enclosure(log(value), 256)
    return Fraction(0) if true is None else abs(screening.middle(true) - power)


def refine(context: Context, goal: Term, known: list[Fact]) -> Iterator[Values]:
    """z3's counterexamples to the goal. After each, `known` gains bounds that exclude it."""
    known += relatives.definitions(context, atoms(goal, *context.given))
    found = relatives.all_atoms(goal, *context.given, *(fact.claim for fact in known))
    known += instances.signs(found, digits=6)
    graphs = [atom for atom in found if atom.op in ("exp", "log")][:_MAX_GRAPHS]
    unknowns = [t for t in (*all_of(goal, *context.given).free, *found) if fits(t.sort, REAL)]
    highest, added = _highest_order(unknowns), dict[_Bound, Fact]()
    for _ in range(_MAX_ROUNDS if len(unknowns) <= _MAX_UNKNOWNS else 0):
        model = models.approximate(context, ~goal, known, unknowns, _EFFORT)
        if model is None:
            return
        yield model
        errors, mended = {atom: _error(atom, model) for atom in graphs}, False
        # Mending a small error beside a large one would only add digits.
        for atom in (a for a in graphs if errors[a] * 100 > max(errors.values())):
            others = [other for other in graphs if other != atom]
            context.budget.spend(2 + len(others))
            bound, candidates = None, _candidates(atom, others, model, highest)
            with suppress(RefusedError):  # the model is too far out
                bound = next((each for each in candidates if each.excludes(model)), None)
            if bound is not None and (fact := attempt(bound.fact, context)) is not None:
                outdone = [each for old, each in added.items() if bound.outdoes(old)]
                known[:] = [*(each for each in known if each not in outdone), fact]
                added[bound], mended = fact, True
        if not mended:
            break
    raise context.stuck(goal)


def by_bounds(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    known, failure = list(hints), all_of(*context.given, ~goal)
    for model in refine(context, goal, known):
        if all(t in model for t in failure.free) and screening.truth(failure, model):
            raise context.stuck(goal)
    return context.solve(goal, *known, effort=_EFFORT)
