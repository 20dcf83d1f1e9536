"""How a few listed terms may go on, so that hypotheses without an end hold of them too."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from vcforget.kernel.definedness import defined
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import TRUE, choose, conjuncts
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.listed_sequences import INDEX, listing
from vcforget.tactics.sequences.indices import ranged, simplest

HALVING = term(Fraction(1, 2)) ** INDEX


def exact(t: Term) -> Term:
    return t if (value := rational(t)) is None else term(value)


def continued(
    a: Term, terms: Mapping[int, Term], endless: Sequence[Term], point: Mapping[Term, Term]
) -> Iterator[Term]:
    """The sequences that go on from these terms of `a` in a plain way."""
    own = [p for p in endless if a in p.free]
    if not own or not terms:
        yield listing(terms, term(0))
        return
    for tail in dict.fromkeys([*_extrapolations(terms), *_formulas(a, own, point)]):
        is_total = defined(tail) is TRUE
        yield listing(terms, tail if is_total else choose(INDEX > max(terms), tail, 0))


def _extrapolations(terms: Mapping[int, Term]) -> Iterator[Term]:
    last = max(terms)
    yield from (terms[last], term(0))
    x, y, z = (rational(terms.get(index, terms[last])) for index in range(last - 2, last + 1))
    if x is not None and y is not None and z is not None and x != y != z:
        if (ratio := (z - y) / (y - x)) == 1:
            yield simplest(z + (z - y) * (INDEX - last))
        else:
            centre = z + (z - y) * ratio / (1 - ratio)
            decay = (z - centre) / ratio**last * term(ratio) ** INDEX
            yield centre + decay if centre else decay
    yield exact(terms[last] * term(2) ** last) * HALVING
    for shift in (shift for shift in (0, 1) if last + shift > 0):
        yield exact(terms[last] * (last + shift)) / simplest(INDEX + shift)


def _formulas(a: Term, hypotheses: Sequence[Term], point: Mapping[Term, Term]) -> Iterator[Term]:
    """What a hypothesis compares a(i) with."""
    for i, _, _, body in filter(None, map(ranged, hypotheses)):
        for p in (p for p in conjuncts(body) if a(i) in p.args and len(p.args) == 2):
            formula = substitute(p.args[p.args[0] is a(i)], {**point, i: INDEX})
            yield from [formula] if formula.free == (INDEX,) else []
