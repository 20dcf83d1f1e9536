"""Square roots, which z3 handles far better once it knows that they are defined."""

from collections.abc import Iterator
from contextlib import suppress

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms
from vcforget.tactics import prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import axiom, lemma, x, y
from vcforget.tactics.rewriting import Normaliser


def equations(context: Context, *claims: Term) -> Iterator[Fact]:
    """√x·√x = x without its condition, by which z3 can eliminate a variable of x."""
    for root in (atom for atom in atoms(*claims) if atom.op == "sqrt"):
        with suppress(StuckError):
            rule = axiom("square_root", x=root.args[0])
            sign = prover.side_condition(context, rule.given[0])
            yield from (context.conclude(p, rule, sign) for p in conjuncts(rule.claim))


def _squared(t: Term, *, cancelling: bool) -> Term:
    if t.op in ("mul", "div"):
        return Term(t.op, *(_squared(arg, cancelling=cancelling) for arg in t.args))
    return t.args[0] if cancelling and t.op == "sqrt" else t**2


def squared(context: Context, goal: Term) -> tuple[Term, list[Fact]]:
    """An inequality between products of roots without them, and why that implies the goal."""
    if goal.op not in ("le", "ge"):
        raise context.stuck(goal)
    small, large = goal.args if goal.op == "le" else goal.args[::-1]
    squares = _squared(small, cancelling=True) <= _squared(large, cancelling=True)
    if any(atom.op == "sqrt" for atom in atoms(squares)) or atoms(squares) == atoms(goal):
        raise context.stuck(goal)
    identity = Normaliser(context, prover.side_condition).identity
    same = [fact for x in (small, large) for fact in identity(x**2, _squared(x, cancelling=False))]
    reasons = [prover.side_condition(context, large >= 0), *equations(context, goal)]
    return squares, [_root_order(x=small, y=large), *same, *reasons]


@lemma(y >= 0, x**2 <= y**2, claim=x <= y)
def _root_order() -> list[Fact]:
    return []
