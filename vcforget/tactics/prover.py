"""The everyday prover: it takes a goal apart, tells z3 about its atoms, and normalises them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, implies, log, ne
from vcforget.kernel.terms import Term
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import COMPARISONS, atoms, same
from vcforget.tactics import formal, geometric, instances, lemmas, logic, polynomials
from vcforget.tactics.context import (
    QUICK,
    THOROUGH,
    Context,
    Prove,
    StuckError,
    Tactic,
    attempt,
)
from vcforget.tactics.loop import Rule, Search, in_order, is_a, leaf
from vcforget.tactics.rewriting import Normaliser

Ways = Iterator[Callable[[], Fact]]


def by_its_form(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    if not (shown := by_form(context, goal)):
        raise context.stuck(goal)
    return context.conclude(goal, *shown)


LOGIC = (*logic.AT_SIGHT, Rule(0, leaf(by_its_form), is_a(*formal.GOALS)), *logic.CONNECTIVES)


@cache
def _ending_in(last: Tactic) -> Search:
    return Search(*LOGIC, Rule(0, leaf(last)))


def take_apart(context: Context, goal: Term, hints: Sequence[Fact], last: Tactic) -> Fact:
    """Deal with the connectives and quantifiers of a goal, and give what is left to `last`."""
    return _ending_in(last)(context, goal, hints)


def prove(context: Context, goal: Term, hints: Sequence[Fact] = ()) -> Fact:
    return take_apart(context, goal, hints, comparison)


def by_form(context: Context, goal: Term) -> list[Fact]:
    """Facts that show by its form that a term is bounded, or a mean or a series finite, if any."""
    return formal.reasons(context, goal, prove, side_condition)


def supporting(context: Context, need: Term, by: Prove) -> list[Fact]:
    """Facts from which logic sees that a hypothesis of some rule holds."""
    if any(same(need, p) for p in context.given):
        return []
    return by_form(context, need) or [by(context, need)]


def side_condition(context: Context, goal: Term) -> Fact:
    """A small goal, such as a sign. It gives up early, because many that are tried are false."""
    return take_apart(context, goal, (), _by_signs)


def _by_signs(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    hints = [*hints, *offered(context, goal, hints)]

    def ways() -> Ways:
        if goal.op in ("gt", "ne") and goal.args[1].value == 0:
            yield partial(_positive_product, context, goal)
        own = [*hints, *instances.signs(atoms(goal))]
        yield partial(context.conclude, goal, *own)
        yield partial(context.solve, goal, *own, effort=QUICK)
        if (found := _relevant_atoms(context, goal, hints)) != atoms(goal):
            yield partial(context.solve, goal, *hints, *instances.signs(found), effort=QUICK)

    return in_order(context, goal, ways())


def _positive_product(context: Context, goal: Term) -> Fact:
    """A large product is positive if its factors are, which spares z3 their details."""
    t = goal.args[0]
    if t.op not in ("mul", "div") or len(atoms(t)) < 2:
        raise context.stuck(goal)
    signs = [side_condition(context, factor > 0) for factor in t.args]
    return context.conclude(goal, *signs, lemmas.same_sign(x=t.args[0], y=t.args[1]))


def _relevant_atoms(context: Context, goal: Term, hints: Sequence[Fact]) -> list[Term]:
    return atoms(goal, *(hint.claim for hint in hints), *context.given)


def offered(context: Context, goal: Term, hints: Sequence[Fact]) -> Iterator[Fact]:
    """What the context knows about the atoms of a goal and of its hints."""
    found = atoms(goal, *(hint.claim for hint in hints), *context.given)
    for claim in (*context.given, *(fact.claim for fact in (*hints, *context.known))):
        for part in conjuncts(claim):
            if part.op == "forall":
                yield from instances.specialised(part, found)
    for fact in context.known:
        own = atoms(fact.claim)
        general = any(part.op == "forall" for part in conjuncts(fact.claim))
        if not own or general or any(same(a, b) for a in own for b in found):
            yield fact


def discharged(context: Context, fact: Fact, hints: Sequence[Fact] = ()) -> Fact:
    """The claim of a fact, with each of its hypotheses proved."""
    unmet = [p for p in fact.given if p not in context.given]
    shown = [prove(context, hypothesis, hints) for hypothesis in unmet]
    return context.conclude(fact.claim, fact, *shown) if unmet else fact


def comparison(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A goal without quantifiers, by each method in order of cost."""
    return in_order(context, goal, _methods(context, goal, hints))


def _methods(context: Context, goal: Term, hints: Sequence[Fact]) -> Ways:
    hints = [*hints, *offered(context, goal, hints)]
    yield partial(context.conclude, goal, *hints)
    yield partial(by_algebra, context, goal)
    if series := geometric.values(context, atoms(goal, *context.given), discharged):
        hints += [*series, *offered(context, goal, series)]
    found = _relevant_atoms(context, goal, hints)
    yield partial(context.conclude, goal, *hints, *instances.signs(found))
    yield partial(context.solve, goal, *hints, *instances.signs(found), effort=QUICK)

    def in_form(by: Tactic, inner: Context, new: Term, told: list[Fact], why: list[Fact]) -> Fact:
        return context.conclude(goal, by(inner, new, told), *why)

    forms = [*normal_forms(context, goal, hints)] if found else []
    forms.append((context, goal, hints, []))
    for by in (_cheaply, _dearly):
        yield from (partial(in_form, by, *form) for form in forms)


def by_algebra(context: Context, goal: Term) -> Fact:
    if goal.op not in ("eq", "le", "ge"):
        raise context.stuck(goal)
    return context.conclude(goal, *Normaliser(context, side_condition).identity(*goal.args))


def _cheaply(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    def ways() -> Ways:
        yield partial(by_algebra, context, goal)
        found = _relevant_atoms(context, goal, hints)
        told = [*hints, *instances.signs(found)]
        yield partial(context.solve, goal, *told, effort=QUICK)
        for more in filter(None, ([*instances.orders(found)], [*instances.tangents(found)])):
            yield partial(context.conclude, goal, *told, *more)
            yield partial(context.solve, goal, *told, *more, effort=QUICK)

    return in_order(context, goal, ways())


def _dearly(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    found = _relevant_atoms(context, goal, hints)
    # With more atoms a long search hardly ever succeeds, and z3 counts less of its work.
    effort = THOROUGH if len(found) <= 2 else 2 * QUICK
    solve = partial(context.solve, goal, *hints, effort=effort)

    def ways() -> Ways:
        yield partial(by_factors, context, goal, hints, _cheaply)
        yield partial(solve, *instances.signs(found, digits=30))
        if any(atom.op in ("exp", "log") for atom in found):
            bounds = *instances.tangents(found), *instances.chords(found)
            yield partial(solve, *instances.signs(found), *bounds)

    return in_order(context, goal, ways())


def normal_forms(
    context: Context, goal: Term, hints: Sequence[Fact]
) -> Iterator[tuple[Context, Term, list[Fact], list[Fact]]]:
    """The problem with its atoms normalised, and then with logarithms taken where that can be.

    Each is a context, a goal, no hints, and the facts that lead back to the original goal.
    """
    plain = [p for p in context.given if not atoms(p)]
    usable = [_without_hypotheses(context, hint) for hint in hints]
    premises = [p for p in context.given if p not in plain] + [claim for claim, _ in usable]
    used = [fact for _, reasons in usable for fact in reasons]
    seen = []
    for logarithms in (False, True):
        if logarithms and not any(_has_exponential_factor(p) for p in (goal, *premises)):
            break
        normaliser = Normaliser(context, side_condition, split_exp=not logarithms)
        claims, reasons = [], list(used)
        for claim in (goal, *premises):
            if logarithms:
                claim, why = take_logarithms(context, claim)
                reasons += why
            claim, why = normaliser.normalise(claim)
            claims.append(claim)
            reasons += why
        if claims != [goal, *premises] and claims not in seen:
            seen.append(claims)
            inner = Context(tuple(plain), context.budget, context.known)
            yield inner.supposing(*claims[1:]), claims[0], [], reasons


def _without_hypotheses(context: Context, hint: Fact) -> tuple[Term, list[Fact]]:
    """What a hint says under the context, as one proposition, and the facts that show it."""
    unmet, reasons = [], [hint]
    for hypothesis in hint.given:
        if hypothesis not in context.given:
            try:
                reasons.append(side_condition(context, hypothesis))
            except StuckError:
                unmet.append(hypothesis)
    return implies(all_of(*unmet), hint.claim) if unmet else hint.claim, reasons


def _has_exponential_factor(claim: Term) -> bool:
    def multiplies(t: Term) -> bool:
        if t.op in ("mul", "div"):
            return any(map(multiplies, t.args))
        return t.op in ("exp", "pow", "factorial") and t in atoms(t) and bool(t.free)

    return claim.op in COMPARISONS and any(map(multiplies, claim.args))


def take_logarithms(context: Context, claim: Term) -> tuple[Term, list[Fact]]:
    if _has_exponential_factor(claim):
        left, right = claim.args
        if signs := attempt(lambda: [side_condition(context, side > 0) for side in claim.args]):
            order = lemmas.log_order(x=left, y=right)
            return Term(claim.op, log(left), log(right)), [*signs, order]
    return claim, []


def gap(goal: Term) -> Term:
    """What an inequality says is not negative."""
    left, right = goal.args
    return right - left if goal.op in ("lt", "le") else left - right


def by_factors(context: Context, goal: Term, hints: Sequence[Fact], rest: Tactic) -> Fact:
    """An inequality from the signs of the factors of its gap, one of which is left to `rest`."""
    if goal.op not in ("lt", "le", "gt", "ge"):
        raise context.stuck(goal)
    relation = "gt" if goal.op in ("lt", "gt") else "ge"
    constant, powers = polynomials.factors(gap(goal))
    whole = sympy_bridge.product([Term("number", value=constant), *(f**n for f, n in powers)])
    reasons = Normaliser(context, side_condition).identity(gap(goal), whole)
    sign, hard, shown = 1 if constant > 0 else -1, [], {}
    for factor, n in powers:
        if n % 2 == 0 and n > 0 and relation == "ge":
            continue
        weak = "gt" if n < 0 else relation
        for direction in (1, -1):
            claim = ne(factor, 0) if n % 2 == 0 else Term(weak, direction * factor, 0)
            if (fact := attempt(side_condition, context, claim)) is not None:
                shown[factor] = fact
                sign *= direction ** (n % 2)
                break
        else:
            hard.append((factor, n))
    if len(hard) > 1 or (not hard and sign < 0):
        raise context.stuck(goal)
    for factor, n in hard:
        if [abs(n) for _, n in powers] == [1] and rest is _cheaply:
            raise context.stuck(goal)
        shown[factor] = rest(context, Term("gt" if n < 0 else relation, sign * factor, 0), hints)
    signs = [fact.claim for fact in shown.values()]
    rule = lemmas.in_general(signs, Term(relation, whole, 0), [f for f, _ in powers])
    return context.conclude(goal, rule, *shown.values(), *reasons)
