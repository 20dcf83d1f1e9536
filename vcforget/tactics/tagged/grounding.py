"""What the hypotheses say about the parts of a goal that arithmetic cannot look into."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, function, implies
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, shape, substitute, subterms
from vcforget.syntax.matching import atoms, same
from vcforget.tactics import instances, prover
from vcforget.tactics.context import QUICK, Context, attempt
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.screening import looks_false
from vcforget.tactics.tagged import clauses, congruence
from vcforget.tactics.tagged.abstracting import abstracted, has_foreign, is_foreign, is_opaque
from vcforget.tactics.tagged.applying import Applier
from vcforget.tactics.tagged.clauses import DOWN, UP, Clause
from vcforget.tactics.tagged.matching import Match, Values, holes, matches, sides

_MOST_INSTANCES = 16  # of one clause


def _opaque(*claims: Term) -> list[Term]:
    found = (a for a in atoms(*claims) if is_opaque(a) and a.op not in ("forall", "exists"))
    return [*{shape(atom): atom for atom in found if not _is_elementary(atom)}.values()]


def _is_elementary(atom: Term) -> bool:
    return atom.op in ("exp", "log", "sqrt", "pow")


def _covering(context: Context, clause: Clause, targets: Sequence[Term]) -> list[Values]:
    """Values for all the holes, at which parts of the conclusion are among the targets."""
    patterns = [p for p in _opaque(clause.conclusion) if holes(p)]

    def extended(match: Match) -> Iterator[Values]:
        if not (left := [x for x in clause.holes if x not in match.values]):
            yield match.values
            return
        found = [
            paid
            for pattern in patterns
            if left[0] in pattern.free
            for target in targets
            if target.op == pattern.op
            for more in matches(pattern, target, match)[:1]
            if (paid := Applier().paid(context, more)) is not None and left[0] in paid.values
        ]
        # A variable that only chooses between cases, as that of a history does, takes each.
        cases = (t.args for t in subterms(clause.conclusion) if t.op == "eq")
        found += [match.giving(x, n) for x, n in cases if x is left[0] and n.op == "number"]
        for more in dict.fromkeys(found):
            yield from extended(more)

    distinct = {frozenset(v.items()): v for v in itertools.islice(extended(Match()), 99)}
    return [*distinct.values()][:_MOST_INSTANCES]


def instance(context: Context, clause: Clause, values: Values) -> Fact:
    """Its claim is an implication, unless its needs plainly hold."""
    claim, guard = (substitute(p, values) for p in (clause.conclusion, all_of(*clause.needs)))
    if clause.needs and attempt(context.conclude, guard) is None:
        claim = implies(guard, claim)
    return context.conclude(claim, *clause.reasons(values))


def _aligned(context: Context, fact: Fact, targets: Sequence[Term]) -> Fact:
    """With each index written as in the target that has the same one."""
    for own in _opaque(fact.claim):
        for target in targets if not any(same(own, t) for t in targets) else ():
            reasons = congruence.reasons(context, own, target) if own.op == target.op else []
            equal = all_of(
                *(p for reason in reasons if reason.call[0] == "congruence" for p in reason.given)
            )
            if reasons and attempt(context.conclude, equal, *reasons) is not None:
                new = congruence.on_surface(fact.claim, own, target)
                fact = context.conclude(new, fact, *reasons)
                break
    return fact


def told(context: Context, goal: Term) -> list[Fact]:
    """The instances of the hypotheses that speak of the goal's parts, and what any chance is."""
    if not (own := _opaque(goal)):
        return []
    stated = _opaque(*(p for p in context.given if p.op != "forall"))
    found = [*instances.signs([atom for atom in own if atom.op == "expect"])]
    for clause in clauses.supposed(context):
        for values in _covering(context, clause, own) if clause.holes else ():
            found.append(_aligned(context, instance(context, clause, values), own))
    for a, b in itertools.product(own, stated):
        if a.op == b.op != "apply":
            found += congruence.reasons(context, a, b, indices=True)
    return found


def _supports(context: Context, goal: Term) -> Iterator[Fact]:
    """What lemmas say of the values that a random variable takes."""
    for atom in (a for a in _opaque(goal) if a.op == "apply" and is_foreign(a)):
        for trigger, way in itertools.product(clauses.from_lemmas(context, atom), (UP, DOWN)):
            yield from (b.shown() for b in Applier().bounds(context, atom, way, trigger))


def _signs(context: Context, hypothesis: Term) -> Iterator[Fact]:
    """What it says of its constants, as |X[i]| ≤ c for all i from 1 says that c ≥ 0."""
    found = []
    for clause in clauses.clauses_of(hypothesis):
        values = clause.arbitrary(context)
        starts = (sides(p) for p in clause.needs if p.op in ("le", "ge"))
        values |= {x: low for low, x in starts if x in values and not holes(low)}
        if clause.conclusion.op in clauses.ORDERS:
            found.append(instance(context, clause, values))
    claims = [fact.claim for fact in found]
    found += [sign for atom in _opaque(*claims) for sign in mean_sign(context, atom)]
    constants = [v for v in hypothesis.free if v.sort == REAL]
    options = [p for p in claims if not is_opaque(p) and {*p.free} <= {*hypothesis.free}]
    options += [p for v in constants for p in (v > 0, v >= 0)]
    options += [u <= v for u, v in itertools.permutations(constants, 2)]
    for option in options:
        is_new = attempt(context.conclude, option) is None
        if is_new and (fact := attempt(context.conclude, option, *found)) is not None:
            yield fact


def implied(context: Context, goal: Term) -> list[Fact]:
    """Plain consequences of the hypotheses that the search for numbers would not be shown."""
    found = []
    for p in context.given:
        own = {v for v in p.free if v.sort == REAL}
        if (has_foreign(p) or p.op == "forall") and not own.isdisjoint(goal.free):
            near = (q for q in context.given if {*q.free} <= {*p.free} and _is_background(q))
            inner = Context((*near, p), context.budget)
            found += inner.remembered(("implied", p), lambda: [*_signs(inner, p)])  # noqa: B023
    return found


def _is_background(claim: Term) -> bool:
    return not is_opaque(claim) or all(
        clause.conclusion.op == "integrable" for clause in clauses.clauses_of(claim)
    )


def mean_sign(context: Context, atom: Term) -> list[Fact]:
    """That the mean of what is plainly not negative is not, if a hypothesis says it is finite."""
    if atom.op != "expect" or atom.args[1].args[1].op not in ("pow", "abs", "exp"):
        return [*instances.signs([atom] if atom.op == "expect" else [])]
    law, f = atom.args
    z = context.fresh(f.args[0], atom)
    rule = axiom("expectation_monotone", law=law, X=function(z, 0), Y=f)
    each = rule.given[-1].args[0](z)
    if (sign := attempt(prover.side_condition, Context(budget=context.budget), each)) is None:
        return []
    reasons = [rule, facts.generalise(sign, z), axiom("expectation_constant", law=law, c=0)]
    reasons += [*prover.by_form(context, rule.given[0]), *told(context, rule.given[1])]
    fact = attempt(context.conclude, atom >= 0, *reasons)
    return [] if fact is None else [fact]


def known(context: Context, goal: Term) -> list[Fact]:
    """All that is told to the search for numbers. Each fact supposes only what the context does."""
    found = [*told(context, goal), *_supports(context, goal), *implied(context, goal)]
    found += [sign for atom in _opaque(goal) for sign in mean_sign(context, atom)]
    return [fact for fact in found if all(p in context.given for p in fact.given)]


def quickly(context: Context, goal: Term) -> Fact:
    """By the everyday prover, from what is known of the goal's parts."""

    def everyday(inner: Context, claim: Term, hints: Sequence[Fact]) -> Fact:
        signs = instances.signs(atoms(claim))
        if (fact := attempt(inner.solve, claim, *signs, effort=QUICK)) is not None:
            return fact
        if looks_false(inner, claim):
            raise inner.stuck(claim)
        return prover.prove(inner, claim, hints)

    for at_once in (Context.conclude, prover.by_algebra):
        if (fact := attempt(at_once, context, goal)) is not None:
            return fact
    return abstracted(context, goal, known(context, goal), everyday)


def derived(
    context: Context, clause: Clause, infer: Callable[[Context, Fact], Fact], chosen: Values
) -> Fact:
    """What follows from a part of a hypothesis, for all values of the holes that are not chosen."""
    values = {**clause.arbitrary(context, *chosen.values()), **chosen}
    inner = context.supposing(*(guards := [substitute(p, values) for p in clause.needs]))
    fact = infer(inner, instance(inner, clause, values))
    claim = implies(all_of(*guards), fact.claim) if guards else fact.claim
    over = [v for x, v in values.items() if x not in chosen and v in claim.free]
    return reduce(facts.generalise, reversed(over), context.conclude(claim, fact))


def at_samples(context: Context, goal: Term) -> Iterator[Fact]:
    """The hypotheses about every sample, at the goal's, and still about every index."""
    for clause in clauses.supposed(context):
        samples = [x for x in clause.holes if x.sort not in (REAL, INT)]
        options = [[v for v in goal.free if v.sort == x.sort] for x in samples]
        for chosen in itertools.product(*options) if samples else ():
            yield derived(
                context, clause, lambda _, fact: fact, dict(zip(samples, chosen, strict=True))
            )
