"""Applying a rule about sums, by proving what it asks of each term."""

from collections.abc import Callable
from dataclasses import dataclass

from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms
from vcforget.tactics import neighbours, prover, sum_lemmas
from vcforget.tactics.context import Context

Prover = Callable[[Context, Term], Fact]
PROPOSAL = 30  # what a question to SymPy costs


@dataclass(frozen=True)
class Estimate:
    """A bound on a part of a goal, which is proposed first and proved only if it is of use."""

    part: Term
    bound: Term
    proof: Callable[[], Fact]


def is_sum(t: Term) -> bool:
    return t.op in ("sum", "series", "summable")


def plain(context: Context) -> Context:
    """Without the hypotheses that speak of sums, or of every index."""
    kept = (p for p in context.given if not any(is_sum(a) or a.op == "forall" for a in atoms(p)))
    return Context(tuple(kept), context.budget)


def termwise(context: Context, universal: Term, by: Prover) -> Fact:
    """A claim about every index of a range."""
    index = context.fresh(universal.args[0].args[0], universal)
    guard, claim = universal.args[0](index).args
    return context.closing(by(context.supposing(guard), claim), index, guard)


def applied(context: Context, rule: Fact, by: Prover) -> Fact:
    shown = [
        termwise(context, p, by)
        if p.op == "forall"
        else by(context, p)
        if p.op == "summable"
        else prover.prove(context, p)
        for p in rule.given
    ]
    return context.conclude(rule.claim, rule, *shown)


def by_identity(context: Context, goal: Term) -> Fact:
    return neighbours.identity(context, *goal.args)


def telescoped(context: Context, atom: Term, potential: Term) -> Fact:
    """The value of a sum whose terms are the steps of this function."""
    body, low, high = atom.args
    rule = sum_lemmas.telescoping["eq"](F=body, G=potential, m=low, n=high)
    return applied(context, rule, by_identity)
