"""A proof as its author writes it: one claim and its reasons to a line."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, function
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.proofs.lemmas import Lemma
from vcforget.proofs.scopes import LineError, Obtained, Scope, Shown
from vcforget.proofs.vocabulary import Definition
from vcforget.syntax.declarations import listed
from vcforget.syntax.printing import as_text
from vcforget.tactics import lemmas
from vcforget.tactics.context import Context
from vcforget.tactics.sequences.induction import bounded_induction


class Proof:
    """Lines under common hypotheses. A line may use those above it without naming them.

    `by` takes one reason or a list: steps, rules, earlier lines, hypotheses, and claims that are
    to be proved on the way.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope, self._reading = scope, scope.record.reading

    @property
    def goal(self) -> Term:
        """The claim of the step."""
        return self._reading.statement.claim

    def have(self, claim: Any, by: Any = (), *, choosing: Mapping[Any, Any] | None = None) -> Lemma:
        """Prove a claim. `choosing` gives a value for each variable that it says exists."""
        line = self._scope.line(self._reading.proposition(claim), by, self._choices(choosing))
        return self._scope.kept(line)

    def use(self, lemma: Lemma, by: Any = ()) -> Lemma:
        """State what a lemma concludes, after proving its hypotheses."""
        if not isinstance(lemma, Lemma):
            raise InputError(f"{lemma!r} is not a step, a rule or a line: `have` proves a claim")
        scope, others = self._scope, self._scope.lemmas(by)
        return scope.kept(scope.written(scope.concluded(lemma, others), [lemma, *others]))

    def calc(self, start: Any) -> Chain:
        """Begin a run of =, ≤ and <, or of =, ≥ and >."""
        return Chain(self._scope, self._reading.number(start))

    def supposing(self, *hypotheses: Any) -> Proof:
        """A proof within this one. Its lines, used outside it, hold under these hypotheses."""
        return Proof(self._scope.supposing([*map(self._reading.proposition, hypotheses)]))

    def lemma(
        self,
        claim: Any,
        given: Iterable[Any] = (),
        by: Any = (),
        *,
        choosing: Mapping[Any, Any] | None = None,
    ) -> Lemma:
        """Prove a claim from `given` alone, to be used at any values of its variables."""
        record = self._scope.record
        blank = Scope(record, Context(budget=record.budget), depth=self._scope.depth)
        inner = blank.supposing([*map(self._reading.proposition, listed(given))])
        line = inner.line(self._reading.proposition(claim), by, self._choices(choosing))
        return Shown(line._fact, line._number, (), general=True)

    def obtain(self, *names: Term, by: Any) -> Lemma:
        """Name what the first reason says exists. Gives the line that describes it."""
        scope = self._scope
        source, *others = scope.lemmas(by)
        fact = scope.concluded(source, others)
        for name in names:
            existence = next((p for p in conjuncts(fact.claim) if p.op == "exists"), None)
            if existence is None:
                raise InputError(f"{as_text(fact.claim)} does not say that some {name} exists")
            if any(name in p.free for p in (existence, *scope.context.given)):
                raise InputError(f"{name} is already in use here: obtain a new variable")
            scope.obtained.append(
                Obtained(scope.context, scope.context.conclude(existence, fact), name)
            )
            scope.context = scope.context.supposing(described := existence.args[0](name))
            fact = Context(tuple(conjuncts(described))).conclude(described)
        scope.note(fact.claim, [source, *others], "", "obtain", *names)
        return Shown(fact, len(scope.record.lines), scope.obtained)

    def induction(
        self, claim: Any, on: Any, start: Any, base: Any = (), step: Any = (), *, end: Any = None
    ) -> Lemma:
        """The claim for each `on` from `start`, by the reasons for the base and for the step.

        The step may use the claim at `on` and that `on` ≥ `start`, but no other hypothesis on it.
        With an `end`, such as the n of hypotheses on the range from 1 to n, it stops there.
        """
        scope, (index, first) = self._scope, map(self._reading.number, (on, start))
        if index.op != "variable" or index.sort != INT:
            raise InputError(f"induction is on an integer variable, and {index} is not one")
        last = None if end is None else self._reading.number(end)
        if last is not None and (index in last.free or last.sort != INT):
            raise InputError(f"`end` is an integer that does not vary with {index}, not {last}")
        holds = function(index, self._reading.proposition(claim))
        given = tuple(p for p in scope.context.given if index not in p.free)
        outer = replace(scope, context=replace(scope.context, given=given))
        role = "the base of the induction"
        try:
            begun = outer if last is None else outer.supposing([first <= last])
            at_start, role = begun.line(holds(first), base), "the step of the induction"
            supposed = [first <= index, *([] if last is None else [index < last]), holds(index)]
            onwards = outer.supposing(supposed).line(holds(index + 1), step)
        except LineError as error:
            error.role = role
            raise
        cases = (at_start._fact, onwards._fact)
        if last is None:
            fact = lemmas.induction(outer.context, holds(index), index, first, *cases)
        else:
            fact = bounded_induction(outer.context, holds, index, (first, last), *cases)
        return scope.kept(
            scope.written(fact, [at_start, onwards], f"induction on {as_text(index)}")
        )

    def define(self, name: str, value: Any, meaning: str = "", *, latex: str | None = None) -> Term:
        """As `define`, for the listing of this proof alone."""
        named = self._reading.number(value)
        self._scope.record.definitions.append(Definition.of(name, named, meaning, latex))
        return named

    def _choices(self, choosing: Mapping[Any, Any] | None) -> dict[str, Term]:
        return {str(v): self._reading.number(x) for v, x in (choosing or {}).items()}


class Chain(Shown):
    """A run of relations, as on a blackboard. As a reason it relates its first term to its last."""

    def __init__(self, scope: Scope, start: Term, links: tuple[Fact, ...] = ()) -> None:
        super().__init__(None, len(scope.record.lines), scope.obtained)
        self._scope, self._context, self._start, self._links = scope, scope.context, start, links

    def eq(self, to: Any, by: Any = ()) -> Chain:
        return self._link("eq", to, by)

    def le(self, to: Any, by: Any = ()) -> Chain:
        return self._link("le", to, by)

    def lt(self, to: Any, by: Any = ()) -> Chain:
        return self._link("lt", to, by)

    def ge(self, to: Any, by: Any = ()) -> Chain:
        return self._link("ge", to, by)

    def gt(self, to: Any, by: Any = ()) -> Chain:
        return self._link("gt", to, by)

    @property
    def _end(self) -> Term:
        return self._links[-1].claim.args[1] if self._links else self._start

    def _link(self, relation: str, to: Any, by: Any) -> Chain:
        relations, scope = {relation, *(link.claim.op for link in self._links)}, self._scope
        if relations & {"le", "lt"} and relations & {"ge", "gt"}:
            raise InputError("a chain goes one way: it cannot have both ≤ and ≥")
        scope.shown[:] = [line for line in scope.shown if line is not self]
        claim, reasons = (
            Term(relation, self._end, scope.record.reading.number(to)),
            scope.lemmas(by),
        )
        link, method = scope.proved(claim, reasons)
        follows_on = self._links and self._number == len(scope.record.lines)
        scope.note(claim, reasons, method, "so" if follows_on else "have")
        scope.shown.append(longer := Chain(scope, self._start, (*self._links, link)))
        return longer

    @cached_property
    def _fact(self) -> Fact:
        if not self._links:
            raise InputError("a chain needs a link, such as .le(…)")
        relations = [link.claim.op for link in self._links]
        weakest = next(op for op in ("lt", "gt", "le", "ge", "eq") if op in relations)
        return self._context.conclude(Term(weakest, self._start, self._end), *self._links)
