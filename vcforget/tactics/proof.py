"""The language in which proofs are written: one claim and its reasons to a line."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, implies
from vcforget.kernel.terms import Operand, Term, term
from vcforget.syntax.matching import as_boundedness
from vcforget.tactics import lemmas, linearity, prover
from vcforget.tactics.context import Context, StuckError, eliminate, introduce
from vcforget.tactics.prover import Tactic


def _at_a_leaf(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    supported = list(hints)
    for need in dict.fromkeys(p for hint in hints for p in hint.given if p not in context.given):
        if need.op in ("summable", "forall") or as_boundedness(need) is not None:
            with suppress(StuckError):
                others = [hint for hint in hints if need not in hint.given]
                supported += prover.supporting(context, need, partial(prover.prove, hints=others))
    return prover.comparison(context, goal, supported)


def directly(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """The everyday prover, after proving what the reasons suppose of bounds and convergence."""
    return prover.take_apart(context, goal, hints, _at_a_leaf)


def termwise(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """Open one sum, series or expectation. The reasons may speak of its variable."""
    return inside(1)(context, goal, hints)


def inside(levels: int, then: Tactic = directly) -> Tactic:
    """Open several, one within another."""
    if levels == 0:
        return then

    def leaf(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        def prove(within: Context, part: Term) -> Fact:
            is_need = part.op in ("exists", "summable")
            return (prover.prove if is_need else inside(levels - 1, then))(within, part, hints)

        return linearity.compare_inside(context, goal, prove)

    return lambda context, goal, hints: prover.take_apart(context, goal, hints, leaf)


def choosing(*values: Operand, then: Tactic = directly) -> Tactic:
    """Prove that something exists by giving it."""

    def leaf(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
        if goal.op != "exists":
            return then(context, goal, hints)
        rest = choosing(*values[1:], then=then) if values[1:] else then
        example = rest(context, goal.args[0](values[0]), hints)
        return context.glue(goal, example, introduce(goal, values[0]))

    return lambda context, goal, hints: prover.take_apart(context, goal, hints, leaf)


def in_isolation(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """From the claims of the reasons and nothing else, which keeps a hard goal small."""
    alone = Context(budget=context.budget).supposing(*(hint.claim for hint in hints))
    return context.glue(goal, prover.prove(alone, goal), *hints)


@dataclass(frozen=True)
class Line:
    depth: int
    word: str  # suppose, take, have, or so (the next link of a chain)
    claim: Term
    reasons: tuple[Fact, ...] = ()


@dataclass
class Proof:
    """Claims proved under common hypotheses. Its lines are kept for whoever reads the proof."""

    context: Context
    lines: list[Line] = field(default_factory=list)
    depth: int = 0
    _taken: list[tuple[Context, Term, Term, tuple[Fact, ...]]] = field(default_factory=list)

    def have(self, claim: Term, *reasons: Fact, by: Tactic = directly, word: str = "have") -> Fact:
        fact = by(self.context, claim, reasons)
        self.lines.append(Line(self.depth, word, claim, reasons))
        return fact

    def use(self, fact: Fact, *reasons: Fact) -> Fact:
        """The claim of a fact, with each of its hypotheses proved."""
        unmet = [p for p in fact.given if p not in self.context.given]
        shown = [
            f
            for p in unmet
            for f in prover.supporting(self.context, p, partial(directly, hints=reasons))
        ]
        if all(line.claim != fact.claim for line in self.lines):
            self.lines.append(Line(self.depth, "have", fact.claim, (fact, *reasons)))
        return self.context.glue(fact.claim, fact, *shown)

    def keep(self, *known: Fact) -> None:
        """Offer these facts to every later line that they bear on."""
        self.context = self.context.knowing(*known)

    def supposing(self, *hypotheses: Term) -> Proof:
        """A proof within this one. Its facts, used as reasons here, are implications."""
        self.lines += [Line(self.depth, "suppose", hypothesis) for hypothesis in hypotheses]
        return Proof(self.context.supposing(*hypotheses), self.lines, self.depth + 1)

    def apart(self, *hypotheses: Term) -> Proof:
        """A lemma under these hypotheses alone, to be used at any values of its variables."""
        blank = Proof(Context(budget=self.context.budget), self.lines, self.depth)
        return blank.supposing(*hypotheses)

    def take(self, existence: Fact | Term, *names: Term) -> None:
        """Name what a fact or a hypothesis says exists, until `conclude`."""
        claim = existence.claim if isinstance(existence, Fact) else existence
        reasons = (existence,) if isinstance(existence, Fact) else ()
        for name in names:
            self._taken.append((self.context, claim, name, reasons))
            claim, reasons = claim.args[0](name), ()
            self.context = self.context.supposing(claim)
        self.lines.append(Line(self.depth, "take", claim))

    def conclude(self, fact: Fact) -> Fact:
        """Free a fact of the names that were taken, which its claim must not mention."""
        while self._taken:
            self.context, claim, name, reasons = self._taken.pop()
            freed = eliminate(self.context, claim, name, fact.claim, fact)
            fact = self.context.glue(fact.claim, freed, *reasons)
        return fact

    def for_some(self, weak: Term, strong: Term, *reasons: Fact, by: Tactic = directly) -> Fact:
        """One existential claim implies another, with the same witness."""
        name = self.context.fresh(weak.args[0].args[0], weak, strong)
        inner = Proof(self.context.supposing(weak))
        inner.take(weak, name)
        shown = inner.conclude(inner.have(strong, *reasons, by=choosing(name, then=by)))
        self.lines.append(Line(self.depth, "have", implies(weak, strong), reasons))
        return self.context.glue(implies(weak, strong), shown)

    def induction(self, claim: Term, index: Term, start: Operand, base: Fact, step: Fact) -> Fact:
        """The claim from `start` on. The step may suppose it, and that start <= index."""
        outer = Context(tuple(p for p in self.context.given if index not in p.free))
        fact = lemmas.induction(outer, claim, index, start, base, step)
        self.lines.append(Line(self.depth, "have", claim, (facts.axiom("induction"),)))
        return fact

    def calc(self, start: Operand) -> Chain:
        return Chain(self, term(start), term(start))


@dataclass(frozen=True)
class Chain:
    """A run of =, <= and <, as on a blackboard."""

    proof: Proof
    start: Term
    end: Term
    links: tuple[Fact, ...] = ()

    def _link(self, claim: Term, reasons: tuple[Fact, ...], by: Tactic) -> Chain:
        link = self.proof.have(claim, *reasons, by=by, word="so" if self.links else "have")
        return Chain(self.proof, self.start, claim.args[1], (*self.links, link))

    def eq(self, to: Operand, *reasons: Fact, by: Tactic = directly) -> Chain:
        return self._link(eq(self.end, to), reasons, by)

    def le(self, to: Operand, *reasons: Fact, by: Tactic = directly) -> Chain:
        return self._link(self.end <= to, reasons, by)

    def lt(self, to: Operand, *reasons: Fact, by: Tactic = directly) -> Chain:
        return self._link(self.end < to, reasons, by)

    @property
    def fact(self) -> Fact:
        relations = [link.claim.op for link in self.links]
        weakest = next(op for op in ("lt", "le", "eq") if op in relations)
        return self.proof.context.glue(Term(weakest, self.start, self.end), *self.links)


def instance(universal: Fact | Term, *values: Operand) -> Fact:
    """An instance of a universal fact or hypothesis."""
    claim = universal.claim if isinstance(universal, Fact) else universal
    chain = [universal] if isinstance(universal, Fact) else []
    context = Context(universal.given if isinstance(universal, Fact) else (claim,))
    for value in values:
        chain.append(facts.specialise(claim.args[0], value))
        claim = chain[-1].claim
    return context.glue(claim, *chain)
