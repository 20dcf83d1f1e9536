"""The kernel's word that an expression is defined, and that a form is equal to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from vcforget.codegen.forms import Form, Rewriting, Rule, part_at, with_part
from vcforget.codegen.pieces import Split, pieces
from vcforget.errors import InputError
from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, eq, function, implies
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, fresh, subterms, variable
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.syntax.matching import match
from vcforget.syntax.printing import as_text
from vcforget.syntax.sympy_bridge import as_expression
from vcforget.syntax.witness_values import named_values
from vcforget.tactics import prover
from vcforget.tactics.binomials import binomial_by_factorials
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError
from vcforget.tactics.deciding import Undecided, decide
from vcforget.tactics.rules import search

_RULE_BUDGET, _CONDITION_BUDGET, _BUDGET = 3000, 500, 6000
_FAILURES = (StuckError, OutOfBudgetError, RefusedError, MalformedError, RecursionError)


class NotProvedError(InputError):
    """`witness` has exact values at which the claim fails, if any were found."""

    def __init__(self, message: str, witness: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.witness = witness


class RejectedFormError(Exception):
    """A form was not proved. `rewriting` is the first one that failed, if the fault lies there."""

    def __init__(self, form: Form, rewriting: Rewriting | None = None) -> None:
        self.form, self.rewriting = form, rewriting


def equality(
    expression: Term, form: Term, given: Sequence[Term], hints: Sequence[Fact]
) -> Certificate:
    """That both are defined and equal wherever `given` holds."""
    claim = eq(expression, form)
    statement = Statement(tuple(given), claim)
    with suppress(StuckError):  # the hints may say so outright
        context = Context(statement.hypotheses)
        shown_by = [context.conclude(p, *hints) for p in (claim, defined(claim))]
        if isinstance(example := decide(Statement(statement.given, all_of())), Certificate):
            return certify(statement, "proved", example.point, *shown_by, example.facts[-1])
    outcome = decide(statement, [*hints, *_binomials(claim)])
    shown = as_text(expression if form is expression else claim)
    if isinstance(outcome, Undecided):
        raise NotProvedError(f"{shown}: {outcome}. Further hypotheses in `given` may help")
    if outcome.status != "proved":
        witness = {v.value: as_expression(value) for v, value in outcome.point.items()}
        fault = "undefined" if outcome.status == "undefined" else "false"
        place = f" at {named_values(outcome.point)}, which `given` allows" if witness else ""
        raise NotProvedError(f"{shown} is {fault}{place}", witness)
    return outcome


def follows(claim: Term, given: Sequence[Term]) -> bool:
    """Whether a brief search proves it."""
    with suppress(*_FAILURES):
        context = Context(budget=Budget(_CONDITION_BUDGET / 4)).supposing(*given)
        return prover.prove(context, claim, [*_binomials(claim)]) is not None
    return False


class Prover:
    """Replays the rewritings that lead from an expression, which `known` shows to be defined."""

    def __init__(self, known: Certificate, hints: Sequence[Fact] = ()) -> None:
        self._known, self._original = known, known.statement.claim.args[0]
        self._budget, self._hints = Budget(_BUDGET), [*hints, known.facts[1]]
        self._contexts: dict[tuple[Term, ...], Context] = {}

    def certificate(self, choice: Form | Split) -> Certificate:
        """That each piece is defined and equal to the original, on all of its range."""
        claims, equal, in_domain = [], [], []
        for within, form in pieces(choice):
            claim = eq(self._original, form.term)
            claims.append(implies(all_of(*within), claim) if within else claim)
            equal.append(self._equal(within, form))
            try:
                in_domain += [
                    self._shown((), p) for test in within for p in conjuncts(defined(test))
                ]
                in_domain += [self._shown(within, p) for p in conjuncts(defined(form.term))]
            except _FAILURES:
                raise RejectedFormError(form) from None
        statement = Statement(self._known.statement.given, all_of(*claims))
        whole = Context(statement.hypotheses)
        shown = whole.conclude(statement.claim, *equal)
        domain = whole.conclude(defined(statement.claim), self._known.facts[1], *in_domain)
        return certify(statement, "proved", self._known.point, shown, domain, self._known.facts[2])

    def _context(self, within: tuple[Term, ...]) -> Context:
        if within not in self._contexts:
            hypotheses = (*self._known.statement.hypotheses, *within)
            self._contexts[within] = Context(budget=self._budget).supposing(*hypotheses)
        return self._contexts[within]

    def _equal(self, within: tuple[Term, ...], form: Form) -> Fact:
        context, t, links = Context(self._context(within).given), self._original, []
        for rewriting in form.rewritings:
            try:
                old, new = part_at(t, rewriting.path), rewriting.new
                law = _instance(rewriting.rule, old) if rewriting.rule else facts.algebra(old, new)
                conditions = [self._shown(within, p) for p in law.given]
                hole = fresh(variable("hole", old.sort if old.sort == new.sort else REAL), t, new)
                lifted = facts.congruence(
                    function(hole, with_part(t, rewriting.path, hole)), old, new
                )
                links.append(context.conclude(lifted.claim, lifted, law, *conditions))
                t = lifted.claim.args[1]
            except _FAILURES:
                raise RejectedFormError(form, rewriting) from None
        try:
            return context.conclude(eq(self._original, form.term), *links)
        except _FAILURES:
            raise RejectedFormError(form) from None

    def _shown(self, within: tuple[Term, ...], condition: Term) -> Fact:
        context, hints = self._context(within), [*self._hints, *_binomials(condition)]
        with suppress(StuckError):
            return context.conclude(condition, *hints)
        with suppress(StuckError):
            return prover.side_condition(context, condition)
        if condition.op == "ne":  # a sign is often easier
            for sign in ("gt", "lt"):
                with suppress(StuckError), context.rationed(condition, _CONDITION_BUDGET / 2):
                    return context.conclude(
                        condition, search(context, Term(sign, *condition.args), hints)
                    )
        with context.rationed(condition, _CONDITION_BUDGET):
            return search(context, condition, hints)


@cache
def proved(rule: Rule) -> Fact:
    context, claim = Context(rule.given, Budget(_RULE_BUDGET)), eq(rule.old, rule.new)
    if not rule.via:
        return search(context, claim, [prover.discharged(context, f) for f in _binomials(claim)])
    return context.conclude(claim, *(search(context, p, [*_binomials(p)]) for p in rule.via))


def _instance(rule: Rule, t: Term) -> Fact:
    return facts.instantiate(proved(rule), match(rule.old, t, rule.old.free) or {})


def _binomials(t: Term) -> Iterator[Fact]:
    for part in dict.fromkeys(subterms(t)):
        if part.op == "binomial":
            yield binomial_by_factorials(*part.args)
