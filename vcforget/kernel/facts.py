"""Facts, and the rules that are the only way to make one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import Any, ParamSpec

from vcforget.kernel import solver
from vcforget.kernel.algebra import divisors_of_identity
from vcforget.kernel.axioms import axioms
from vcforget.kernel.boundedness import Scope
from vcforget.kernel.calculus import derivative, slope_at
from vcforget.kernel.definedness import continuous, defined
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import (
    all_of,
    bounded,
    conjuncts,
    eq,
    exists,
    forall,
    iff,
    implies,
    integral,
    ne,
    slope,
)
from vcforget.kernel.sorts import BOOL, CURVE, POINT, Sort, fits, with_points
from vcforget.kernel.terms import Frozen, Operand, Term, fresh, substitute, subterms, term, variable

Arguments = ParamSpec("Arguments")
RULES: dict[str, Callable[..., Fact]] = {}  # by name; `assume` and `named` infer nothing


class Fact(Frozen):
    """For all values of its variables, `claim` holds where `given` does, if its assumptions do."""

    __slots__ = ("call", "claim", "given", "label", "premises", "rule")
    given: tuple[Term, ...]
    claim: Term
    rule: str
    premises: tuple[Fact, ...]
    label: str  # of a named step or an assumption, else empty
    call: tuple[Any, ...]  # unless it has a label: a name in RULES, the options, the arguments

    def __init__(self, *_: object) -> None:
        raise TypeError("only a kernel rule makes a Fact")

    def history(self, *, past_labels: bool = True) -> Iterator[Fact]:
        """This fact and all that it was made from, each once, premises first."""
        seen: set[Fact] = set()
        stack = [(self, False)]
        while stack:
            fact, finished = stack.pop()
            if finished:
                yield fact
            elif fact not in seen:
                seen.add(fact)
                stack.append((fact, True))
                if past_labels or not fact.label:
                    stack.extend((premise, False) for premise in reversed(fact.premises))

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f.label for f in self.history() if f.rule == "assumption"))


def _fact(rule: str, given: Iterable[Term], claim: Term, *premises: Fact, label: str = "") -> Fact:
    given = tuple(dict.fromkeys(given))
    if any(type(p) is not Term or p.sort != BOOL for p in (*given, claim)):
        raise MalformedError("hypotheses and claims are propositions")
    if any(type(premise) is not Fact for premise in premises):
        raise MalformedError("a premise must be a Fact")
    fact = object.__new__(Fact)
    fact._fill(rule=rule, given=given, claim=claim, premises=premises, label=label, call=())
    return fact


def _copied(argument: Any) -> Any:
    if isinstance(argument, Mapping):
        return dict(argument)
    is_several = isinstance(argument, Iterable) and not isinstance(argument, str)
    return tuple(argument) if is_several else argument


def _rule(infer: Callable[Arguments, Fact]) -> Callable[Arguments, Fact]:
    """The fact remembers the call that made it, so that another process can make it again."""

    @wraps(infer)
    def recorded(*arguments: Arguments.args, **options: Arguments.kwargs) -> Fact:
        kept: Any = [a if type(a) in (Term, Fact, tuple, int) else _copied(a) for a in arguments]
        fact = infer(*kept, **options)
        fact._fill(call=(infer.__name__, options, *kept))
        return fact

    RULES[infer.__name__] = recorded
    return recorded


@_rule
def axiom(name: str, sort: Sort = POINT, other: Sort = POINT) -> Fact:
    """An axiom. The sorts are those of the samples, if it is about expectation."""
    *given, claim = axioms(sort, other)[name]
    return _fact(name, given, claim)


def assume(label: str, given: Iterable[Term], claim: Term) -> Fact:
    """Take a claim on trust. Everything made from it lists `label` among its assumptions."""
    return _fact("assumption", given, claim, label=label)


def named(label: str, fact: Fact) -> Fact:
    return _fact("name", fact.given, fact.claim, fact, label=label)


@_rule
def instantiate(fact: Fact, values: Mapping[Term, Operand]) -> Fact:
    given = [substitute(hypothesis, values) for hypothesis in fact.given]
    return _fact("instantiation", given, substitute(fact.claim, values), fact)


@_rule
def resort(fact: Fact, points: Sort) -> Fact:
    """No rule knows what a point is, so what holds of points holds of samples of any sort."""
    old = {v for v in subterms(all_of(*fact.given, fact.claim)) if v.op == "variable"}
    new = {v: variable(v.value, with_points(v.sort, points)) for v in old}
    if len({*new.values()}) < len(old):
        raise RefusedError("two variables of one name would become one")

    def changed(t: Term) -> Term:
        return Term(t.op, *map(changed, t.args)) if t.args else new.get(t, t)

    return _fact("resorting", map(changed, fact.given), changed(fact.claim), fact)


@_rule
def generalise(fact: Fact, over: Term) -> Fact:
    """What holds for a variable of which nothing is supposed holds for all of its values."""
    if any(over in hypothesis.free for hypothesis in fact.given):
        raise RefusedError(f"a hypothesis mentions {over}")
    return _fact("generalisation", fact.given, forall(over, fact.claim), fact)


@_rule
def specialise(predicate: Term, value: Operand) -> Fact:
    """What holds for all values holds for this one."""
    return _fact("specialisation", [Term("forall", predicate)], predicate(value))


@_rule
def congruence(context: Term, left: Operand, right: Operand) -> Fact:
    """A function gives equal results on equal numbers."""
    before, after = term(context)(left), context(right)
    same = iff(before, after) if before.sort == BOOL else eq(before, after)
    return _fact("congruence", [eq(left, right)], same)


@_rule
def algebra(left: Term, right: Term) -> Fact:
    """An identity of rational functions, wherever no divisor is zero."""
    nonzero = [ne(divisor, 0) for divisor in divisors_of_identity(term(left), term(right))]
    return _fact("algebra", nonzero, eq(left, right))


@_rule
def arithmetic(
    given: Iterable[Term], claim: Term, facts: Iterable[Fact], effort: int, *, linear: bool = False
) -> Fact:
    """A consequence of hypotheses and facts by logic and polynomial arithmetic alone."""
    result = _fact("z3", given, claim, *facts)
    asked = question(result)
    if not (is_evident(asked) or solver.unsatisfiable(asked, effort, linear)):
        raise RefusedError("z3 found no proof")
    return result


def question(fact: Fact) -> tuple[Term, ...]:
    """What cannot all hold if the fact follows from its premises."""
    known = dict.fromkeys(fact.given)
    for premise in fact.premises:
        unmet = [p for p in premise.given if p not in known]
        known[implies(all_of(*unmet), premise.claim) if unmet else premise.claim] = None
    return (*known, ~fact.claim)


def is_evident(asked: tuple[Term, ...]) -> bool:
    """Whether a `question` already has each part of its claim, as a third of them do."""
    *known, denial = asked
    return {*conjuncts(denial.args[0])} <= {part for each in known for part in conjuncts(each)}


@_rule
def evaluate(claim: Term, bits: int = 128, box: Iterable[tuple[Term, Term, Term]] = ()) -> Fact:
    """A claim certified in exact fractions and Arb, each variable being between its two ends."""
    box, evaluator = tuple(box), Evaluator(bits)
    result = _fact("arb", [(low <= v) & (v <= high) for low, v, high in box], claim)
    values = {
        v: Enclosure(evaluator.value(low, {}).low, evaluator.value(high, {}).high)
        for low, v, high in box
    }
    if evaluator.value(claim, values) is not True:
        raise RefusedError("evaluation does not show it")
    return result


@_rule
def differentiation(function: Term, at: Term) -> Fact:
    """The derivative is what the rules of calculus give, where they apply."""
    formula, smooth = slope_at(_curve(function), term(at))
    return _fact("differentiation", [smooth], eq(slope(function, at), formula))


@_rule
def mean_value(function: Term, low: Term, high: Term, *, closed: bool = True) -> Fact:
    """The mean value theorem. Unless `closed`, the function need only be continuous at the ends."""
    x = fresh(_curve(function).args[0], function, low, high)
    rate, smooth = derivative(function(x), x)
    inside = (low <= x) & (x <= high) if closed else (low < x) & (x < high)
    given = [low < high, forall(x, implies(inside, smooth))]
    given += [] if closed else [continuous(function, low, high)]
    rise = eq(function(high) - function(low), rate * (high - low))
    return _fact("mean_value", given, exists(x, all_of(low < x, x < high, rise)))


@_rule
def integration(integrand: Term, function: Term, low: Term, high: Term) -> Fact:
    """The mean value theorem for an integral less a function, such as an antiderivative."""
    x = fresh(_curve(integrand).args[0], integrand, function, low, high)
    given = [*mean_value(function, low, high, closed=False).given, continuous(integrand, low, high)]
    gap = Term("integral", integrand, low, high) - (function(high) - function(low))
    rise = eq(gap, (integrand(x) - derivative(function(x), x)[0]) * (high - low))
    return _fact("integration", given, exists(x, all_of(low < x, x < high, rise)))


@_rule
def integral_split(integrand: Term, low: Term, middle: Term, high: Term) -> Fact:
    """Integrals add up, in whatever order the three points lie."""
    ends = (low, middle), (middle, high), (low, high)
    first, second, whole = (Term("integral", _curve(integrand), *pair) for pair in ends)
    return _fact("integral_split", map(defined, (first, second)), eq(first + second, whole))


@_rule
def integral_linear(factor: Term, first: Term, second: Term, low: Term, high: Term) -> Fact:
    """The integral of factor·first + second, in whatever order the ends lie."""
    x = fresh(_curve(first).args[0], term(factor), first, _curve(second))
    one, other = (Term("integral", curve, low, high) for curve in (first, second))
    whole = integral(factor * first(x) + second(x), x, low, high)
    return _fact("integral_linear", map(defined, (one, other)), eq(whole, factor * one + other))


def _curve(function: Term) -> Term:
    if term(function).op != "lambda" or not fits(function.sort, CURVE):
        raise MalformedError("calculus needs a function of a real variable")
    return function


@_rule
def boundedness(body: Term, *over: Term) -> Fact:
    """A term is bounded if it is built continuously from bounded parts."""
    claim = bounded(body, *over)
    return _fact("boundedness", Scope().varied(*over).bounding(body), claim)


@_rule
def domination(body: Term, low: Term) -> Fact:
    """The comparison test: bounded multiples of the terms of a convergent positive series."""
    claim = Term("summable", body, low)
    return _fact("domination", Scope().dominating(body, low), claim)
