"""Rearrangements of a term. None is believed until the kernel has seen that it is equal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import is_atom, replace
from vcforget.tactics import polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.rewriting import Normaliser, Rewritten

Powers: TypeAlias = Sequence[tuple[Term, int]]
GIVING_UP = (StuckError, RefusedError, MalformedError, sympy_bridge.UntranslatableError)
_SMALL = variable("y°")


def simplified(context: Context, t: Term, *, normalising: bool = True) -> Rewritten:
    """A normal form, in which what is zero is usually the number 0."""
    if (number := rational(t)) is not None:
        return term(number), []
    normaliser = Normaliser(context, prover.side_condition, split_exp=False)
    t, reasons = normaliser.normalise(t) if normalising else (t, [])
    with suppress(*GIVING_UP):
        plain = polynomials.canonical(t)
        reasons, t = [*reasons, *normaliser.identity(t, plain)], plain
    return t if (number := rational(t)) is None else term(number), reasons


def hidden(t: Term, x: Term) -> Term:
    """With a name for x^(−1), the distance to a finite point, so that it is not multiplied out."""
    return replace(t, x**-1, _SMALL)


def restored(t: Term, x: Term) -> Term:
    return substitute(t, {_SMALL: x**-1})


def factored(t: Term, x: Term) -> tuple[Fraction, Powers]:
    inside = hidden(t, x)
    if _SMALL in inside.free:
        inside = _outside_atoms(inside, x)
    constant, powers = polynomials.factors(inside)
    return constant, [(restored(factor, x), n) for factor, n in powers]


def _outside_atoms(t: Term, x: Term) -> Term:
    """A derivative brings x itself back, which must cancel against its reciprocal."""
    if t is x:
        return 1 / _SMALL
    if t.op in sympy_bridge.ARITHMETIC or (t.op == "pow" and not is_atom(t)):
        return Term(t.op, *(_outside_atoms(arg, x) for arg in t.args))
    return t


def multiplied(constant: Fraction | int, powers: Powers) -> Term:
    factors = (factor if n == 1 else factor**n for factor, n in powers)
    return sympy_bridge.product([term(constant), *factors])


def addends(t: Term) -> Iterator[Term]:
    match t.op, t.args:
        case "add", [u, v]:
            yield from (*addends(u), *addends(v))
        case "sub", [u, v]:
            yield from (*addends(u), *(-each for each in addends(v)))
        case "neg", [u]:
            yield from (-each for each in addends(u))
        case _:
            yield t


def sign_of_product(op: str, constant: Fraction, powers: Powers, signs: Sequence[Term]) -> Fact:
    """That the product stands in this relation to 0, if its factors have these signs."""
    names = [variable(f"factor{place}") for place in range(len(powers))]
    given = (Term(sign.op, name, 0) for sign, name in zip(signs, names, strict=True))
    bare = multiplied(constant, [(name, n) for name, (_, n) in zip(names, powers, strict=True)])
    rule = Context(tuple(given)).solve(Term(op, bare, 0))
    return facts.instantiate(rule, {name: f for name, (f, _) in zip(names, powers, strict=True)})
