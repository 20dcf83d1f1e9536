"""Shortening a proof before it is stored, since it is saved once and replayed on every run.

The search hands z3 all that might help, in many small steps. Here a chain of linear steps becomes
one, and keeps only the premises that it needs. The kernel makes each new fact, so none is trusted.
A step about polynomials keeps all of its premises, since cvc5 may need those that z3 does not.
"""

from collections import Counter
from collections.abc import Sequence

import z3

from vcforget.kernel import facts, solver
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import RULES, Fact
from vcforget.kernel.language import all_of, implies
from vcforget.kernel.sorts import BOOL
from vcforget.kernel.terms import fresh, variable

_EFFORT = 200_000  # for one unsatisfiable core, in z3's units
_MOST_PREMISES = 16  # z3 takes longer on a larger question than on its parts


def trimmed(conclusions: Sequence[Fact]) -> list[Fact]:
    """Facts with the same hypotheses and claims, which name the same lemmas and rules."""
    history = dict.fromkeys(f for last in conclusions for f in last.history(past_labels=False))
    uses = Counter([*conclusions, *(p for f in history if f.call for p in {*f.premises})])
    context = z3.Context()  # a new one, so that a core depends on no other step's
    new: dict[Fact, Fact] = {}
    for fact in history:
        try:
            if _is_linear(fact):
                premises = [new[p] for p in fact.premises]
                unshared = {new[p] for p in fact.premises if uses[p] == 1 and _is_linear(p)}
                new[fact] = _cut(fact, _merged(premises, unshared), context)
            else:
                new[fact] = _remade(fact, new)
        except RefusedError:
            new[fact] = fact
    return [_in_place_of(last, new[last]) for last in conclusions]


def _is_linear(fact: Fact) -> bool:
    return fact.rule == "z3" and bool(fact.call[1].get("linear"))


def _remade(fact: Fact, new: dict[Fact, Fact]) -> Fact:
    """By the same rule, from the new premises."""

    def renewed(argument: object) -> object:
        if isinstance(argument, tuple):
            return tuple(map(renewed, argument))
        return new[argument] if isinstance(argument, Fact) else argument

    if not (fact.call and fact.premises):
        return fact
    rule, options, *arguments = fact.call
    return RULES[rule](*map(renewed, arguments), **options)


def _merged(premises: Sequence[Fact], unshared: set[Fact]) -> list[Fact]:
    """A linear step that nothing else uses gives way to its own premises."""
    merged = dict.fromkeys(premises)
    for premise in premises:
        if premise in unshared and _is_linear(premise):
            wider = {p: None for p in (*merged, *premise.premises) if p is not premise}
            merged = wider if len(wider) <= _MOST_PREMISES else merged
    return [*merged]


def _cut(fact: Fact, premises: Sequence[Fact], context: z3.Context) -> Fact:
    """The same claim from those of the hypotheses and premises that are in z3's core."""
    offered = {p: p for p in fact.given} | {p: implies(all_of(*p.given), p.claim) for p in premises}
    whole = all_of(fact.claim, *offered.values())
    flags = {each: fresh(variable(f"use{n}", BOOL), whole) for n, each in enumerate(offered)}
    problem = solver.Problem(
        [~fact.claim, *(implies(flags[each], p) for each, p in offered.items())], linear=True
    )
    asking = z3.SimpleSolver(ctx=context)
    asking.set(rlimit=_EFFORT, ctrl_c=False, **{"core.minimize": True})
    asking.from_string(problem.text)
    if asking.check([z3.Bool(problem.names[flag], context) for flag in flags.values()]) != z3.unsat:
        raise RefusedError("z3 found no core")
    core = {flag.decl().name() for flag in asking.unsat_core()}
    given = [p for p in fact.given if problem.names[flags[p]] in core]
    needed = [p for p in premises if problem.names[flags[p]] in core]
    for premise in needed:
        if premise.claim is fact.claim and {*premise.given} <= {*fact.given}:
            return premise
    return facts.arithmetic(given, fact.claim, needed, fact.call[-1], linear=True)


def _in_place_of(old: Fact, new: Fact) -> Fact:
    """A report must not change when a proof is saved, so no lemma or rule drops out altogether."""
    before, after = ([*each.history(past_labels=False)] for each in (old, new))
    lemmas, kept = ([f for f in history if f.label] for history in (before, after))
    rules = {f.rule for f in after}
    lost = {f.rule: f for f in reversed(before) if f.rule not in rules}  # the first use of each
    if not lost and (new.given, kept) == (old.given, lemmas):
        return new
    premises = [*lemmas, *lost.values(), new]
    return facts.arithmetic(old.given, old.claim, premises, _EFFORT, linear=True)
