"""Which lemmas to tell z3 about the atoms of a goal, in order of rising cost."""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import MAX_TERMS, Evaluator
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, unfold
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, fresh, term, variable
from vcforget.syntax.matching import atoms, match
from vcforget.tactics import binomials, functional_lemmas, lemmas

_MAX_PAIRED = 6  # atoms of one kind, since pairs grow quadratically
ROUTINE_TERMS = 2000  # of a sum that is added up in passing, since a long one takes seconds
_THOROUGH = 30  # digits, which only a last attempt asks for
_UNFOLDED = ("e", "ceiling", "cosh", "sinh", "tanh")


def signs(found: Sequence[Term], *, digits: int = 4) -> Iterator[Fact]:
    """The sign or defining property of each atom, and bounds on each constant."""
    for atom in found:
        if not atom.free and atom.sort != BOOL:
            yield from _bounds(atom, digits)
        if atom.op in _UNFOLDED:
            yield from signs(atoms(unfold(atom)), digits=digits)
        match atom.op, atom.args:
            case "exp", [x]:
                yield lemmas.exp_sign(x=x) if _is_plain(x) else lemmas.axiom("exp_positive", x=x)
            case "log", [x]:
                yield lemmas.log_sign(x=x)
            case "sqrt", [x]:
                yield lemmas.axiom("square_root", x=x)
            case "pow", [x, y]:
                yield lemmas.power_sign(x=x, y=y)
                yield lemmas.power_size(x=x, y=y)
            case "floor", [x]:
                yield lemmas.axiom("floor", x=x)
            case "normal_tail", [x]:
                yield lemmas.tail_range(x=x)
            case "factorial", [n]:
                yield lemmas.factorial_size(n=n)
            case "binomial", [n, k]:
                yield lemmas.axiom("binomial_edges", n=n, k=k)
                yield binomials.sign(n=n, k=k)
            case "expect", [law, body] if body.args[0] not in body.args[1].free:
                yield lemmas.axiom("expectation_constant", law=law, c=body.args[1])
            case "expect", [law, body] if body.args[1].op == "indicator":
                yield functional_lemmas.probability_range(law, body)


def _is_plain(t: Term) -> bool:
    return len(t.free) <= 2


@lru_cache(maxsize=2**10)
def _bounds(constant: Term, digits: int) -> tuple[Fact, ...]:
    bits, terms = 64 + 8 * digits, MAX_TERMS if digits >= _THOROUGH else ROUTINE_TERMS
    try:
        enclosure = Evaluator(bits, terms).value(constant, {})
    except RefusedError:
        return ()
    if enclosure.low.height_bits() > 4000 or enclosure.high.height_bits() > 4000:
        return ()
    if enclosure.exact is not None:
        return (facts.evaluate(eq(constant, enclosure.exact), bits),)
    scale = 10**digits
    low = Fraction(math.floor(enclosure.low * scale).__index__() - 1, scale)
    high = Fraction(math.ceil(enclosure.high * scale).__index__() + 1, scale)
    return (facts.evaluate((constant > low) & (constant < high), bits),)


def _pairs(found: Sequence[Term], op: str) -> Iterator[tuple[Term, Term]]:
    return itertools.combinations([atom for atom in found if atom.op == op][:_MAX_PAIRED], 2)


def orders(found: Sequence[Term]) -> Iterator[Fact]:
    """exp and log are increasing, and any function is equal on equal arguments."""
    for a, b in _pairs(found, "exp"):
        yield lemmas.exp_order(x=a.args[0], y=b.args[0])
    for a, b in _pairs(found, "log"):
        yield lemmas.log_order(x=a.args[0], y=b.args[0])
    for op in ("floor", "factorial", "binomial", "pow", "sum", "apply"):
        for a, b in _pairs(found, op):
            yield from _congruences(a, b)


def _congruences(a: Term, b: Term) -> Iterator[Fact]:
    if any(x != y and x.sort not in (REAL, INT) for x, y in zip(a.args, b.args, strict=True)):
        return
    for place, (x, y) in enumerate(zip(a.args, b.args, strict=True)):
        if x != y and a.sort in (REAL, INT, BOOL):
            hole = fresh(variable("hole", INT if x.sort == y.sort == INT else REAL), a, b)
            context = Term(a.op, *b.args[:place], hole, *a.args[place + 1 :])
            yield facts.congruence(function(hole, context), x, y)


def tangents(found: Sequence[Term]) -> Iterator[Fact]:
    """exp lies above its tangent at 0, and log below its tangent at 1."""
    for atom in found:
        if atom.op == "exp":
            yield lemmas.exp_tangent(x=atom.args[0])
        if atom.op == "log":
            yield lemmas.log_tangent(x=atom.args[0])


def chords(found: Sequence[Term]) -> Iterator[Fact]:
    """The same for the tangent at each other atom."""
    for op, origin, lemma in (("exp", 0, lemmas.exp_convex), ("log", 1, lemmas.log_concave)):
        points = [atom.args[0] for atom in found if atom.op == op][:_MAX_PAIRED]
        for x, y in itertools.permutations(points, 2):
            yield lemma(x=x, y=y)
        for x in points:
            yield lemma(x=x, y=term(origin))
    yield lemmas.axiom("exp_zero")
    yield lemmas.log_sign(x=1)


def specialised(claim: Term, found: Sequence[Term]) -> Iterator[Fact]:
    """The instances of a universal claim in which one of its atoms becomes one of these."""
    holes, body = [], claim
    while body.op == "forall":
        holes.append(body.args[0].args[0])
        body = body.args[0].args[1]
    patterns = [atom for atom in atoms(body) if all(hole in atom.free for hole in holes)]
    matched = (match(pattern, atom, holes) for pattern in patterns for atom in found)
    for values in dict.fromkeys(tuple(map(m.get, holes)) for m in matched if m):
        rest = claim
        for value in values:
            assert value is not None
            yield (instance := facts.specialise(rest.args[0], value))
            rest = instance.claim
